//! `popfall simulate`: rounds between two bots.

use std::sync::Arc;

use anyhow::{Context, Result};
use popfall_client::protocol::{
    GameKind, Seed, Skill,
    bot::{Bot, simulate},
    game::{Game, Header},
    wire::{Event, Phase},
};
use rayon::prelude::*;
use serde::Serialize;

use crate::output::{Output, percentile, progress_bar};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// GAME:SKILL, such as bubble:hard
    #[arg(value_parser = contender)]
    first: (GameKind, Skill),
    /// GAME:SKILL, such as swap:easy
    #[arg(value_parser = contender)]
    second: (GameKind, Skill),
    /// How many rounds to play
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    rounds: u32,
    /// The same seed gives the same figures
    #[arg(long, default_value_t = 0)]
    seed: u32,
}

fn contender(text: &str) -> Result<(GameKind, Skill), String> {
    let (game, skill) = text.split_once(':').ok_or("write GAME:SKILL, such as bubble:hard")?;
    Ok((game.parse()?, skill.parse()?))
}

#[derive(Serialize)]
struct Report {
    wins: [usize; 2],
    draws: usize,
    median_seconds: f64,
    max_seconds: f64,
}

pub(crate) fn run(arguments: &Arguments, output: Output) -> Result<()> {
    let Arguments { first, second, rounds, seed } = *arguments;
    let header = Arc::new(Header::for_match(vec![first.0, second.0], 1).context("two seats make a match")?);
    let bar = progress_bar(rounds.into(), "Playing");
    let play = |round| first_round(&header, [first.1, second.1], u64::from(seed) << 32 | u64::from(round));
    let (winners, mut lengths): (Vec<_>, Vec<_>) =
        (0..rounds).into_par_iter().map(play).inspect(|_| bar.inc(1)).unzip();
    drop(bar);
    lengths.sort_unstable();
    let count = |seat| winners.iter().filter(|&&winner| winner == seat).count();
    let seconds = |percent| f64::from(percentile(&lengths, percent)) / 1000.0;
    let report = Report {
        wins: [count(Some(0)), count(Some(1))],
        draws: count(None),
        median_seconds: seconds(50),
        max_seconds: seconds(100),
    };
    output.print(&report, || {
        let Report { wins: [a, b], draws, median_seconds, max_seconds } = report;
        let score = format!("{}:{} won {a}, {}:{} won {b}, {draws} drawn", first.0, first.1, second.0, second.1);
        format!("{score}\nRounds took {median_seconds:.0} s at the median, and {max_seconds:.0} s at most")
    })
}

/// The winner of a match's first round, and its length in milliseconds.
fn first_round(header: &Arc<Header>, skills: [Skill; 2], number: u64) -> (Option<usize>, u32) {
    let mut bots = [Bot::new(skills[0], number.wrapping_mul(2)), Bot::new(skills[1], number.wrapping_mul(2) + 1)];
    let (mut start, mut end) = (None, None);
    simulate(&mut Game::new(header.clone(), Seed::from_number(number)), &mut bots, |_, _, diff| {
        for event in &diff.events {
            let winner = match event {
                Event::Phase { phase: Phase::Intermission { .. } } => None,
                Event::Phase { phase: Phase::Over { result } } => result.seats.iter().position(|seat| seat.won),
                _ => {
                    start.get_or_insert(diff.time);
                    continue;
                }
            };
            end.get_or_insert((winner, diff.time.since(start.unwrap_or_default())));
        }
    });
    end.unwrap_or_default()
}
