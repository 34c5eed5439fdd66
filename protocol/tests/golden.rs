//! What a release put on the wire and into replays. Add to these files; never change what is in them.

use std::{collections::BTreeSet, fs};

use popfall_protocol::{
    Code, Color, GameKind, Queue, Skill,
    bubble::Bubble,
    replay::{Replay, ReplayError},
    swap::Piece,
    wire::{
        BlastKind, Cause, ClientMessage, Emote, Encoding, GameState, GoalKind, LeftReason, NoticeKind, Reason,
        ServerMessage, Shape,
    },
};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

const WIRE: &str = include_str!("golden/wire.txt");
const MANUAL: &str = include_str!("../../docs/protocol.md");

/// Each sample: its direction, its JSON, and its postcard in hex.
fn samples() -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
    let lines = WIRE.split("\n\n").skip(1).map(|sample| sample.trim().split_once('\n').unwrap());
    lines
        .map(|(json, postcard)| (json.split_once(' ').unwrap(), postcard.trim()))
        .map(|((way, json), postcard)| (way, json, postcard))
}

fn assert_unchanged<T: Serialize + DeserializeOwned + PartialEq + std::fmt::Debug>(json: &str, postcard: &str) {
    let message: T = Encoding::Json.decode(json.as_bytes()).unwrap();
    assert_eq!(serde_json::to_value(&message).unwrap(), json.parse::<Value>().unwrap());
    assert_eq!(hex::encode(Encoding::Postcard.encode(&message)), postcard, "{json}");
    assert_eq!(Encoding::Postcard.decode::<T>(&hex::decode(postcard).unwrap()).unwrap(), message);
}

#[test]
fn every_sample_has_the_same_bytes_in_both_encodings() {
    for (way, json, postcard) in samples() {
        match way {
            "→" => assert_unchanged::<ClientMessage>(json, postcard),
            _ => assert_unchanged::<ServerMessage>(json, postcard),
        }
    }
}

/// A line for each value of a type that postcard writes as one byte: the type, the byte and the JSON.
fn codes_of<T: Serialize + DeserializeOwned>() -> Vec<String> {
    let name = std::any::type_name::<T>().rsplit("::").next().unwrap();
    let known = (0..=u8::MAX).filter_map(|byte| Some((byte, Encoding::Postcard.decode::<T>(&[byte]).ok()?)));
    known.map(|(byte, value)| format!("{name} {byte} {}", serde_json::to_string(&value).unwrap())).collect()
}

#[test]
fn every_word_and_piece_keeps_its_byte() {
    let codes = [
        codes_of::<BlastKind>(),
        codes_of::<Bubble>(),
        codes_of::<Cause>(),
        codes_of::<Color>(),
        codes_of::<Emote>(),
        codes_of::<GameKind>(),
        codes_of::<GoalKind>(),
        codes_of::<LeftReason>(),
        codes_of::<NoticeKind>(),
        codes_of::<Piece>(),
        codes_of::<Queue>(),
        codes_of::<Reason>(),
        codes_of::<Shape>(),
        codes_of::<Skill>(),
    ];
    assert_eq!(codes.concat(), include_str!("golden/codes.txt").lines().collect::<Vec<_>>());
}

fn kinds_of(name: &str) -> BTreeSet<String> {
    let schema: Value = popfall_protocol::json_schema().parse().unwrap();
    schema["$defs"][name]["oneOf"]
        .as_array()
        .unwrap()
        .iter()
        .map(|variant| variant["required"][0].as_str().unwrap().into())
        .collect()
}

#[test]
fn every_kind_has_a_sample_and_is_in_the_manual() {
    for name in ["ClientMessage", "ServerMessage", "Action", "Step", "Event", "Phase", "Hold", "Mode", "Board"] {
        for kind in kinds_of(name) {
            assert!(WIRE.contains(&format!("{{\"{kind}\":{{")), "{name} {kind} has no sample");
            assert!(MANUAL.contains(&format!("`{kind}`")), "{name} {kind} is not in the manual");
        }
    }
    for code in Code::ALL {
        assert!(MANUAL.contains(&format!("| `{code}` | {} |", code.sentence())), "{code} is not in the manual");
    }
}

#[test]
fn the_transcripts_in_the_manual_are_true() {
    let (mut mirror, mut diffs): (Option<GameState>, _) = (None, 0);
    for (way, json) in MANUAL.lines().filter_map(|line| line.split_once(' ')) {
        match way {
            "→" => drop(Encoding::Json.decode::<ClientMessage>(json.as_bytes()).unwrap()),
            "←" => match Encoding::Json.decode(json.as_bytes()).unwrap() {
                ServerMessage::Snapshot(snapshot) => mirror = Some(snapshot.state),
                ServerMessage::Diff(diff) => {
                    mirror.as_mut().unwrap().apply(&diff).unwrap();
                    diffs += 1;
                }
                _ => {}
            },
            _ => {}
        }
    }
    assert!(diffs >= 3);
}

fn replays() -> Vec<Replay> {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/golden/replays")).unwrap();
    files.map(|file| serde_json::from_slice(&fs::read(file.unwrap().path()).unwrap()).unwrap()).collect()
}

#[test]
fn old_replays_verify_and_between_them_use_every_step() {
    let mut kinds = BTreeSet::new();
    for replay in replays() {
        for board in replay.verify().unwrap().diffs.iter().flat_map(|diff| &diff.boards) {
            kinds.extend(board.steps.iter().flat_map(|step| {
                serde_json::to_value(step).unwrap().as_object().unwrap().keys().cloned().collect::<Vec<_>>()
            }));
        }
    }
    assert_eq!(kinds, kinds_of("Step"));
}

#[test]
fn a_corrupted_replay_names_the_first_entry_that_differs() {
    for mut replay in replays() {
        replay.entries[4].checksum ^= 1;
        replay.entries.pop();
        assert!(matches!(replay.verify(), Err(ReplayError::Diverged(divergence)) if divergence.number == 5));
        replay.entries[4].checksum ^= 1;
        assert_eq!(replay.verify(), Err(ReplayError::Result));
    }
}
