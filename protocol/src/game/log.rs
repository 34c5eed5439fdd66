//! A game's log: its inputs, and how a replay can differ from it.

use serde::{Deserialize, Serialize};

use crate::{
    Code, MatchTime, Seat,
    wire::{Action, Checksum, Diff},
};

/// Something that changes a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Input {
    /// A seat plays.
    Move {
        /// Who.
        seat: Seat,
        /// Higher than that of the seat's last move.
        counter: u32,
        /// What.
        action: Action,
    },
    /// The clock reaches the game's next deadline.
    Advance {},
    /// A seat gives up.
    Resign {
        /// Who.
        seat: Seat,
    },
    /// A seat's player dropped out and did not return.
    Abandon {
        /// Who.
        seat: Seat,
    },
    /// The game ends and counts for nothing.
    Void {},
}

/// One line of a game's log.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    /// When.
    pub time: MatchTime,
    /// What.
    pub input: Input,
    /// A digest of the boards and scores that it changed.
    pub checksum: u32,
}

impl Entry {
    /// The record of an input and the diff that it made.
    pub fn new(input: Input, diff: &Diff) -> Self {
        let mut sum = Checksum::new();
        for board in &diff.boards {
            sum.add(board.seat.0);
            [board.checksum, board.score].iter().flat_map(|word| word.to_le_bytes()).for_each(|byte| sum.add(byte));
        }
        Self { time: diff.time, input, checksum: sum.value() }
    }
}

/// A log does not play out as it was recorded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("entry {number} ({} at {} ms) {}", describe(.entry.input), .entry.time.0, explain(*.refusal))]
#[non_exhaustive]
pub struct Divergence {
    /// The first entry that differs, from 1.
    pub number: u32,
    /// That entry.
    pub entry: Entry,
    /// Why the rules refuse it; without a code, they accept it but it leaves a different board or score.
    pub refusal: Option<Code>,
}

fn describe(input: Input) -> String {
    match input {
        Input::Move { seat, counter, .. } => format!("move {counter} of seat {}", seat.0),
        Input::Advance {} => "a deadline".into(),
        Input::Resign { seat } | Input::Abandon { seat } => format!("the forfeit of seat {}", seat.0),
        Input::Void {} => "the voiding".into(),
    }
}

fn explain(refusal: Option<Code>) -> String {
    refusal.map_or("leaves a different board or score than was recorded".into(), |code| format!("is refused as {code}"))
}
