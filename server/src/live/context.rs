//! What every room and game works with: the settings, the time, randomness, the timers and the outbox.

use std::{collections::HashSet, sync::Arc};

use popfall_protocol::{GameKind, Seed, game::Header};
use rand_chacha::{
    ChaCha20Rng,
    rand_core::{Rng, SeedableRng},
};

use super::{
    Map, Outbox,
    timers::{Timer, Timers},
};
use crate::{
    base::config::Config,
    model::{StoredHeader, Write},
};

const JOURNAL_TRIMMED_EVERY_MS: Tick = 1000;
/// Whoever drops out this soon after an interruption was most likely cut off by it.
pub(super) const CUT_OFF_WITHIN_MS: Tick = 3000;
/// The warning before a clock that the server stopped runs again.
pub(super) const RESUME_COUNTDOWN_MS: Tick = 3000;

/// Milliseconds on the clock that games run on. It stands still whenever the server does.
pub(crate) type Tick = i64;

#[derive(Clone, Copy)]
pub(crate) struct Now {
    pub(crate) tick: Tick,
    /// Milliseconds since 1970, for records only.
    pub(crate) calendar: i64,
}

pub(super) fn seconds(seconds: impl Into<i64>) -> Tick {
    seconds.into() * 1000
}

pub(super) struct Context {
    pub(super) config: Arc<Config>,
    pub(super) now: Now,
    pub(super) timers: Timers,
    pub(super) out: Outbox,
    random: ChaCha20Rng,
    match_headers: Map<(Vec<GameKind>, u8), Arc<StoredHeader>>,
    stored_headers: HashSet<i64>,
}

impl Context {
    pub(super) fn new(config: Arc<Config>, seed: [u8; 32], now: Now, next_batch: i64) -> Self {
        let (timers, match_headers, stored_headers) = Default::default();
        let (out, random) = (Outbox::new(next_batch), ChaCha20Rng::from_seed(seed));
        Self { config, now, timers, out, random, match_headers, stored_headers }
    }

    pub(super) fn random_number(&mut self) -> u64 {
        self.random.next_u64()
    }

    pub(super) fn random_seed(&mut self) -> Seed {
        let mut seed = Seed([0; 32]);
        self.random.fill_bytes(&mut seed.0);
        seed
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
        self.timers.wake_by(Timer::Journal, self.now.tick + JOURNAL_TRIMMED_EVERY_MS);
    }
}
