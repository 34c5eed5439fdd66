//! What the games show, against all that the schema and the pieces' codes allow.

use std::{collections::BTreeSet, fmt::Debug};

use popfall_protocol::{
    bubble::Bubble,
    swap::Piece,
    wire::{Board, Diff, Encoding, Event, GameState, Step},
};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::Sound;

/// Each is a type's name and one of its variants.
pub(super) type Kinds = BTreeSet<(&'static str, String)>;

pub(crate) fn missing(games: &[Sound]) -> Kinds {
    let mut shown = Kinds::new();
    for Sound { snapshot, diffs, .. } in games {
        let mut state = snapshot.state.clone();
        shown.extend(in_state(&state));
        for diff in diffs {
            // Some pieces are on a board only between steps.
            for board in &diff.boards {
                let mut seat = state.seats[board.seat.index()].clone();
                for step in &board.steps {
                    seat.apply(step).unwrap();
                    shown.extend(on_board(&seat.board));
                }
            }
            state.apply(diff).unwrap();
            shown.extend(in_diff(diff).into_iter().chain(in_state(&state)));
        }
    }
    &all() - &shown
}

fn all() -> Kinds {
    let schema: Value = popfall_protocol::json_schema().parse().unwrap();
    let mut kinds = Kinds::from_iter(every::<Bubble>().map(bubble).chain(every::<Piece>().map(piece)));
    for name in ["Step", "Event", "Phase", "GoalKind", "BlastKind", "Shape", "Cause"] {
        for variant in schema["$defs"][name]["oneOf"].as_array().unwrap() {
            kinds.insert((name, variant["const"].as_str().or(variant["required"][0].as_str()).unwrap().into()));
        }
    }
    kinds
}

fn every<T: DeserializeOwned>() -> impl Iterator<Item = T> {
    (0..=u8::MAX).filter_map(|byte| Encoding::Postcard.decode(&[byte]).ok())
}

pub(super) fn in_diff(diff: &Diff) -> Kinds {
    let mut kinds = Kinds::new();
    for step in diff.boards.iter().flat_map(|board| &board.steps) {
        kinds.insert(("Step", tag(step)));
        kinds.extend(match step {
            Step::Blast { kind, .. } => Some(("BlastKind", tag(kind))),
            Step::Fire { shape, .. } => Some(("Shape", tag(shape))),
            Step::Change { cause, .. } => Some(("Cause", tag(cause))),
            _ => None,
        });
    }
    for event in &diff.events {
        kinds.insert(("Event", tag(event)));
        if let Event::Phase { phase } = event {
            kinds.insert(("Phase", tag(phase)));
        }
    }
    kinds
}

fn in_state(state: &GameState) -> Kinds {
    let goals = state.seats.iter().flat_map(|seat| &seat.goals).map(|goal| ("GoalKind", tag(&goal.kind)));
    goals.chain(state.seats.iter().flat_map(|seat| on_board(&seat.board))).collect()
}

fn on_board(board: &Board) -> Kinds {
    match board {
        Board::Bubble(board) => {
            board.bubbles.iter().map(|placed| placed.bubble).chain([board.loaded, board.next]).map(bubble).collect()
        }
        Board::Swap(board) => board.rows.iter().flatten().copied().map(piece).collect(),
    }
}

fn bubble(bubble: Bubble) -> (&'static str, String) {
    ("Bubble", variant(bubble))
}

/// Each thickness of ice has a token of its own, and so counts as a kind.
fn piece(piece: Piece) -> (&'static str, String) {
    ("Piece", if piece.color().is_some() { variant(piece) } else { piece.to_string() })
}

fn variant(value: impl Debug) -> String {
    format!("{value:?}").split('(').next().unwrap().into()
}

fn tag(value: &impl Serialize) -> String {
    match serde_json::to_value(value).unwrap() {
        Value::String(word) => word,
        tagged => tagged.as_object().unwrap().keys().next().unwrap().clone(),
    }
}
