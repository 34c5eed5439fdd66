//! `popfall account`.

use std::io::{IsTerminal, stdin};

use anyhow::{Context, Result, bail, ensure};
use popfall_client::{Api, protocol::wire::Account};

use crate::{login::Connection, output::Output};

#[derive(clap::Args)]
#[command(after_help = "Passwords are asked for, or read from standard input a line each.")]
pub(crate) struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Picks a nickname
    Rename { name: String },
    /// Sets a password, so that you can log in elsewhere, or changes it
    Password,
    /// Logs in to a registered account
    Login {
        name: String,
        /// Go on even though that leaves a guest's progress behind
        #[arg(long)]
        leave_guest: bool,
    },
    /// Revokes this login
    Logout,
    /// Prints all that the server keeps about you
    Export,
    /// Deletes the account for good
    Delete {
        /// Confirms it
        #[arg(long, required = true)]
        yes: bool,
    },
}

pub(crate) async fn run(arguments: Arguments, connection: &Connection, output: Output) -> Result<()> {
    let api = async || anyhow::Ok(connection.identify().await?.api);
    let saved_api =
        async || anyhow::Ok(connection.saved_identity().await?.context("you are not logged in to this server")?.api);
    let account = match arguments.command {
        None => api().await?.me().await?,
        Some(Command::Rename { name }) => api().await?.rename(&name).await?,
        Some(Command::Password) => {
            let api = api().await?;
            api.set_password(current_password(&api).await?.as_deref(), &ask("New password")?).await?
        }
        Some(Command::Login { name, leave_guest }) => log_in(connection, &name, leave_guest).await?,
        Some(Command::Logout) => {
            let api = saved_api().await?;
            ensure!(
                api.me().await?.registered,
                "a guest could never log in again; set a password first, or delete the account"
            );
            api.logout().await?;
            return output.print(&serde_json::json!({}), || "Logged out.".into());
        }
        Some(Command::Export) => {
            let export = serde_json::to_value(saved_api().await?.export().await?)?;
            return output.print(&export, || format!("{export:#}"));
        }
        Some(Command::Delete { .. }) => {
            let api = saved_api().await?;
            api.delete_account(current_password(&api).await?.as_deref()).await?;
            return output.print(&serde_json::json!({}), || "The account is deleted.".into());
        }
    };
    output.print(&account, || {
        format!("{} ({}, id {})", account.name, if account.registered { "registered" } else { "guest" }, account.id)
    })
}

async fn log_in(connection: &Connection, name: &str, leave_guest: bool) -> Result<Account> {
    let mut replaced = None;
    if let Some(current) = connection.saved_identity().await? {
        if current.api.me().await?.registered {
            replaced = Some(current.api);
        } else if !leave_guest && !current.api.export().await?.games.is_empty() {
            bail!(
                "logging in would leave this guest's progress behind; give it a password first, or pass --leave-guest"
            );
        }
    }
    let login = Api::new(connection.server.clone()).login(name, &ask("Password")?).await?;
    connection.save(&login.token)?;
    // The profile falls back on older tokens, so one left alive would undo a later logout.
    if let Some(earlier) = replaced {
        earlier.logout().await?;
    }
    Ok(login.account)
}

async fn current_password(api: &Api) -> Result<Option<String>> {
    api.me().await?.registered.then(|| ask("Current password")).transpose()
}

fn ask(prompt: &str) -> Result<String> {
    if stdin().is_terminal() {
        return Ok(rpassword::prompt_password(format!("{prompt}: "))?);
    }
    Ok(stdin().lines().next().with_context(|| format!("{prompt} was expected on standard input"))??)
}
