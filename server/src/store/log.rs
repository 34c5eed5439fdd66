//! A game's log as it is stored: entries in postcard, one after another.
//!
//! These types are a stored format. Variants may be appended; nothing else may change.

use popfall_protocol::{
    GameId, MatchTime, Seat,
    game::{Entry, Input},
    swap::Spot,
    wire::Action,
};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
struct StoredEntry {
    time: u32,
    input: StoredInput,
    checksum: [u8; 4],
}

#[derive(Serialize, Deserialize)]
enum StoredInput {
    Advance,
    Shoot { seat: u8, counter: u32, angle: i32 },
    Exchange { seat: u8, counter: u32 },
    Feed { seat: u8, counter: u32 },
    Swap { seat: u8, counter: u32, from: (i32, i32), to: (i32, i32) },
    Resign { seat: u8 },
    Abandon { seat: u8 },
    Void,
}

impl From<Entry> for StoredEntry {
    fn from(Entry { time, input, checksum }: Entry) -> Self {
        let input = match input {
            Input::Advance {} => StoredInput::Advance,
            Input::Move { seat: Seat(seat), counter, action } => match action {
                Action::Shoot { angle } => StoredInput::Shoot { seat, counter, angle },
                Action::Exchange {} => StoredInput::Exchange { seat, counter },
                Action::Feed {} => StoredInput::Feed { seat, counter },
                Action::Swap { from, to } => {
                    StoredInput::Swap { seat, counter, from: (from.col, from.row), to: (to.col, to.row) }
                }
                _ => unreachable!("{action:?} has no stored form"),
            },
            Input::Resign { seat } => StoredInput::Resign { seat: seat.0 },
            Input::Abandon { seat } => StoredInput::Abandon { seat: seat.0 },
            Input::Void {} => StoredInput::Void,
            _ => unreachable!("{input:?} has no stored form"),
        };
        Self { time: time.0, input, checksum: checksum.to_le_bytes() }
    }
}

impl From<StoredEntry> for Entry {
    fn from(StoredEntry { time, input, checksum }: StoredEntry) -> Self {
        let play = |seat, counter, action| Input::Move { seat: Seat(seat), counter, action };
        let spot = |(col, row)| Spot { col, row };
        let input = match input {
            StoredInput::Advance => Input::Advance {},
            StoredInput::Shoot { seat, counter, angle } => play(seat, counter, Action::Shoot { angle }),
            StoredInput::Exchange { seat, counter } => play(seat, counter, Action::Exchange {}),
            StoredInput::Feed { seat, counter } => play(seat, counter, Action::Feed {}),
            StoredInput::Swap { seat, counter, from, to } => {
                play(seat, counter, Action::Swap { from: spot(from), to: spot(to) })
            }
            StoredInput::Resign { seat } => Input::Resign { seat: Seat(seat) },
            StoredInput::Abandon { seat } => Input::Abandon { seat: Seat(seat) },
            StoredInput::Void => Input::Void {},
        };
        Self { time: MatchTime(time), input, checksum: u32::from_le_bytes(checksum) }
    }
}

/// One entry in a row of the journal.
#[derive(Serialize, Deserialize)]
pub(super) struct Line<'a> {
    pub(super) game: [u8; 8],
    /// The entry's place in its game's log, from 1.
    pub(super) number: u32,
    pub(super) entry: &'a [u8],
}

fn append(bytes: &mut Vec<u8>, value: &impl Serialize) {
    postcard::to_io(value, bytes).expect("a vector takes any bytes");
}

#[derive(Clone, Default)]
pub(crate) struct Log {
    pub(super) bytes: Vec<u8>,
    pub(super) length: u32,
}

impl Log {
    /// Adds an entry here, and to the journal row that is being filled.
    pub(crate) fn push(&mut self, game: GameId, entry: Entry, journal: &mut Vec<u8>) {
        let start = self.bytes.len();
        append(&mut self.bytes, &StoredEntry::from(entry));
        self.length += 1;
        append(journal, &Line { game: game.bits().to_le_bytes(), number: self.length, entry: &self.bytes[start..] });
    }

    /// Takes a journal line if it is the next one, and says whether it was. Earlier ones are here already.
    pub(super) fn extend(&mut self, line: &Line) -> bool {
        let is_next = line.number == self.length + 1;
        if is_next {
            self.bytes.extend_from_slice(line.entry);
            self.length += 1;
        }
        is_next
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = postcard::Result<Entry>> {
        read_all::<StoredEntry>(&self.bytes).map(|entry| entry.map(Entry::from))
    }
}

/// Stops after the first error.
pub(super) fn read_all<'a, T: Deserialize<'a>>(mut bytes: &'a [u8]) -> impl Iterator<Item = postcard::Result<T>> {
    std::iter::from_fn(move || {
        let read = (!bytes.is_empty()).then(|| postcard::take_from_bytes(std::mem::take(&mut bytes)))?;
        Some(read.map(|(value, rest)| {
            bytes = rest;
            value
        }))
    })
}
