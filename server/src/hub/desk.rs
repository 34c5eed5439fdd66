//! What every room and game works with: the time, the timers, and the outbox.

use std::{
    collections::{BTreeSet, HashMap, HashSet},
    sync::Arc,
    time::Instant,
};

use bytes::Bytes;
use popfall_protocol::{GameKind, PlayerId, Refusal, game::Header, wire::ServerMessage};

use super::{Frame, JOURNAL_TRIMMED_EVERY_MS, Outlet, RoomCode, running::Thought};
use crate::{
    config::Config,
    metrics::Metrics,
    store::{Batch, StoredHeader, Write},
};

/// Milliseconds on the hub's clock, which stops while nothing can be stored.
pub(super) type Tick = i64;

pub(super) fn seconds(seconds: impl Into<i64>) -> Tick {
    seconds.into() * 1000
}

pub(super) struct Desk {
    pub(super) config: Arc<Config>,
    pub(super) metrics: Arc<Metrics>,
    pub(super) now: Tick,
    pub(super) timers: Timers,
    pub(super) out: Outbox,
    /// Bots whose turn it is, for the driver to run elsewhere.
    pub(super) thoughts: Vec<Thought>,
    match_headers: HashMap<(Vec<GameKind>, u8), Arc<StoredHeader>>,
    stored_headers: HashSet<i64>,
}

impl Desk {
    pub(super) fn new(config: Arc<Config>, metrics: Arc<Metrics>, next_batch: i64) -> Self {
        let out = Outbox {
            batch: Batch { number: next_batch, ..Batch::default() },
            mail: Mail::default(),
            trimmed_before: 0,
        };
        let (timers, thoughts, match_headers, stored_headers) = Default::default();
        Self { config, metrics, now: 0, timers, out, thoughts, match_headers, stored_headers }
    }

    pub(super) fn match_header(&mut self, seats: Vec<GameKind>, wins_needed: u8) -> Option<Arc<StoredHeader>> {
        let key = (seats, wins_needed);
        if !self.match_headers.contains_key(&key) {
            self.match_headers.insert(key.clone(), StoredHeader::new(Header::for_match(key.0.clone(), wins_needed)?));
        }
        self.match_headers.get(&key).cloned()
    }

    pub(super) fn store_header(&mut self, header: &Arc<StoredHeader>) {
        if self.stored_headers.insert(header.id) {
            self.out.write(Write::Header(header.clone()));
        }
    }

    pub(super) fn schedule_journal_trim(&mut self) {
        self.timers.wake_by(Timer::Journal, self.now + JOURNAL_TRIMMED_EVERY_MS);
    }

    pub(super) fn refuse(&mut self, outlet: &Outlet, refusal: Refusal) {
        self.metrics.count_refusal(refusal.code);
        self.out.send(outlet, &ServerMessage::Refused(refusal));
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Timer {
    Room(RoomCode),
    Solo(PlayerId),
    Matchmaking,
    Journal,
}

/// A timer only ever moves earlier. Waking too soon is harmless, and cheaper than moving it at every move.
#[derive(Default)]
pub(super) struct Timers {
    order: BTreeSet<(Tick, Timer)>,
    times: HashMap<Timer, Tick>,
}

impl Timers {
    pub(super) fn wake_by(&mut self, timer: Timer, time: Tick) {
        if self.times.get(&timer).is_none_or(|&set| time < set) {
            self.cancel(timer);
            self.times.insert(timer, time);
            self.order.insert((time, timer));
        }
    }

    pub(super) fn cancel(&mut self, timer: Timer) {
        if let Some(time) = self.times.remove(&timer) {
            self.order.remove(&(time, timer));
        }
    }

    pub(super) fn next(&self) -> Option<Tick> {
        self.order.first().map(|&(time, _)| time)
    }

    pub(super) fn pop_due(&mut self, now: Tick) -> Option<Timer> {
        let &(_, timer) = self.order.first().filter(|(time, _)| *time <= now)?;
        self.cancel(timer);
        Some(timer)
    }

    pub(super) fn len(&self) -> usize {
        self.order.len()
    }
}

/// What to store, and what to say once it is stored.
pub(super) struct Outbox {
    pub(super) batch: Batch,
    pub(super) mail: Mail,
    trimmed_before: i64,
}

#[derive(Default)]
pub(super) struct Mail {
    pub(super) frames: Vec<(Outlet, Frame)>,
    pub(super) replies: Vec<Box<dyn FnOnce() + Send>>,
    /// When each move that this acknowledges was read.
    pub(super) moves: Vec<Instant>,
}

impl Outbox {
    pub(super) fn write(&mut self, write: Write) {
        self.batch.writes.push(write);
    }

    /// Drops the journal's rows before `oldest_needed`, or all that are committed.
    pub(super) fn trim_journal(&mut self, oldest_needed: Option<i64>) {
        let before = oldest_needed.unwrap_or(self.batch.number);
        if before != std::mem::replace(&mut self.trimmed_before, before) {
            self.write(Write::TrimJournal { before });
        }
    }

    pub(super) fn send(&mut self, outlet: &Outlet, message: &ServerMessage) {
        self.broadcast([outlet], message);
    }

    /// Encodes once for each encoding in use, however many receive it.
    pub(super) fn broadcast<'a>(&mut self, outlets: impl IntoIterator<Item = &'a Outlet>, message: &ServerMessage) {
        let mut encoded: [Option<Bytes>; 2] = [None, None];
        for outlet in outlets {
            let bytes =
                encoded[outlet.encoding() as usize].get_or_insert_with(|| outlet.encoding().encode(message).into());
            self.mail.frames.push((outlet.clone(), Frame::Message(bytes.clone())));
        }
    }

    pub(super) fn close(&mut self, outlet: &Outlet, code: u16, reason: &'static str) {
        self.mail.frames.push((outlet.clone(), Frame::Close(code, reason)));
    }

    /// Takes everything so far, and starts the next batch.
    pub(super) fn seal(&mut self) -> (Batch, Mail) {
        let number = self.batch.number + i64::from(!self.batch.journal.is_empty());
        let next = Batch { number, journal: Vec::with_capacity(self.batch.journal.len()), writes: Vec::new() };
        let mail = Mail { frames: Vec::with_capacity(self.mail.frames.len()), ..Mail::default() };
        (std::mem::replace(&mut self.batch, next), std::mem::replace(&mut self.mail, mail))
    }
}

impl Mail {
    pub(super) fn is_empty(&self) -> bool {
        self.frames.is_empty() && self.replies.is_empty()
    }

    pub(super) fn release(self, metrics: &Metrics) {
        self.frames.into_iter().for_each(|(outlet, frame)| outlet.push(frame));
        self.replies.into_iter().for_each(|reply| reply());
        let now = Instant::now();
        metrics.moves.inc_by(self.moves.len() as u64);
        self.moves.into_iter().for_each(|read| metrics.move_seconds.observe((now - read).as_secs_f64()));
    }
}
