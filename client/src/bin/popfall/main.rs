//! The `popfall` command: a terminal client, a bot, and tools for hosts and stage authors.

mod account;
mod bot;
mod load;
mod login;
mod output;
mod progress;
mod replay;
mod simulate;
mod stage;
mod tui;

use std::{env, process::ExitCode};

use clap::{Arg, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::{login::Connection, output::Output};

/// Plays Popfall in a terminal. The subcommands are a bot and tools.
#[derive(Parser)]
#[command(name = "popfall", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    connection: Connection,
    #[command(flatten)]
    output: Output,
}

#[derive(Subcommand)]
enum Command {
    /// Lists your stars and best scores
    Progress,
    /// Shows or changes your account
    Account(account::Arguments),
    /// Lets a bot play a stage or a quick match
    Bot(bot::Arguments),
    /// Checks replays
    #[command(subcommand)]
    Replay(replay::Command),
    /// Plays rounds between bots, offline
    Simulate(simulate::Arguments),
    /// Measures a server under many real matches
    Load(load::Arguments),
    /// Checks, tries and imports stage files, offline
    #[command(subcommand)]
    Stage(stage::Command),
}

/// A blank variable is unset.
fn read_arguments() -> Arguments {
    let is_blank =
        |arg: &Arg| arg.get_env().and_then(|name| env::var(name).ok()).is_some_and(|value| value.trim().is_empty());
    let matches = Arguments::command().mut_args(|arg| if is_blank(&arg) { arg.env(None) } else { arg }).get_matches();
    Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
}

#[tokio::main]
async fn main() -> ExitCode {
    let Arguments { command, connection, output } = read_arguments();
    let outcome = match command {
        None => tui::run(&connection).await,
        Some(Command::Progress) => progress::run(&connection, output).await,
        Some(Command::Account(arguments)) => account::run(arguments, &connection, output).await,
        Some(Command::Bot(arguments)) => bot::run(arguments, &connection, output).await,
        Some(Command::Replay(command)) => replay::run(command, output),
        Some(Command::Simulate(arguments)) => simulate::run(&arguments, output),
        Some(Command::Load(arguments)) => load::run(arguments, &connection, output).await,
        Some(Command::Stage(command)) => stage::run(command, output),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {}", output::plain(&format!("{error:#}")));
            ExitCode::FAILURE
        }
    }
}
