//! `protocol/vectors/mirror.json`, against which the mirror of any SDK can be tested.

mod broken;
mod coverage;
mod games;

use popfall_protocol::wire::{Diff, GameState, Snapshot};
use serde::{Deserialize, Serialize};

pub(crate) use self::coverage::missing;

/// A state is kept after every so many diffs, as well as after each that shows something new, and after the last.
const STATE_EVERY: u32 = 10;

#[derive(Deserialize)]
pub(crate) struct Vectors {
    pub(crate) games: Vec<Sound>,
    pub(crate) broken: Vec<Broken>,
}

#[derive(Deserialize)]
pub(crate) struct Sound {
    pub(crate) name: String,
    pub(crate) snapshot: Snapshot,
    pub(crate) diffs: Vec<Diff>,
    pub(crate) states: Vec<Checkpoint>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Checkpoint {
    pub(crate) seq: u32,
    pub(crate) state: GameState,
}

#[derive(Deserialize)]
pub(crate) struct Broken {
    pub(crate) name: String,
    pub(crate) snapshot: Snapshot,
    pub(crate) diffs: Vec<Diff>,
    pub(crate) fails_at: usize,
}

impl Sound {
    /// As one who arrives after so many diffs sees it. The game must still have all of its states.
    fn joined_after(&self, diffs: usize) -> Self {
        let state = self.states[diffs - 1].state.clone();
        Self {
            name: format!("{}, joined part-way", self.name),
            snapshot: Snapshot { state, you: None, ..self.snapshot.clone() },
            diffs: self.diffs[diffs..].to_vec(),
            states: self.states[diffs..].to_vec(),
        }
    }

    /// What a step sets outside the checksum may soon be set again, so each kind's first use keeps its state.
    fn thin_out_states(&mut self) {
        let (mut seen, last) = (coverage::Kinds::new(), self.diffs.last().map(|diff| diff.seq));
        let mut diffs = self.diffs.iter();
        self.states.retain(|&Checkpoint { seq, .. }| {
            let known = seen.len();
            seen.extend(coverage::in_diff(diffs.next().unwrap()));
            seen.len() > known || seq % STATE_EVERY == 0 || Some(seq) == last
        });
    }
}

pub(crate) fn write() -> String {
    let mut games = games::all();
    let (broken, last) = (broken::from(&games), games.last().unwrap());
    games.push(last.joined_after(last.diffs.len() - 4));
    games.iter_mut().for_each(Sound::thin_out_states);

    let opening = |name: &str, snapshot: &Snapshot, diffs: &[Diff]| {
        let diffs = lines(diffs.iter().map(json));
        format!("{{\"name\":{},\n\"snapshot\":{},\n\"diffs\":{diffs}", json(&name), json(snapshot))
    };
    let games = games.iter().map(|Sound { name, snapshot, diffs, states }| {
        format!("{},\n\"states\":{}}}", opening(name, snapshot, diffs), lines(states.iter().map(json)))
    });
    let broken = broken.iter().map(|Broken { name, snapshot, diffs, fails_at }| {
        format!("{},\n\"fails_at\":{fails_at}}}", opening(name, snapshot, diffs))
    });
    format!("{{\"games\":{},\n\"broken\":{}}}\n", lines(games), lines(broken))
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap()
}

fn lines(items: impl Iterator<Item = String>) -> String {
    format!("[\n{}\n]", items.collect::<Vec<_>>().join(",\n"))
}
