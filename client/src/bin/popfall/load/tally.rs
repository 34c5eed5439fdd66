//! What a load run counts.

use std::{
    collections::BTreeMap,
    fmt,
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use anyhow::Result;
use hdrhistogram::Histogram;
use serde::Serialize;

pub(super) struct Tally {
    /// In microseconds.
    latency: Histogram<u64>,
    bytes: u64,
    pub(super) errors: BTreeMap<String, u64>,
    pub(super) counts: Counts,
}

#[derive(Clone, Copy, Default, Serialize)]
pub(super) struct Counts {
    /// Acknowledged, and missing from a later snapshot.
    pub(super) lost_moves: u64,
    pub(super) desyncs: u64,
    pub(super) reconnects: u64,
    /// Refused, rightly, because the board changed or the round ended while they were on their way.
    pub(super) overtaken_moves: u64,
    pub(super) matches_finished: u64,
}

#[derive(Serialize)]
pub(super) struct Report {
    moves: u64,
    moves_per_second: f64,
    errors: u64,
    errors_by_cause: BTreeMap<String, u64>,
    #[serde(flatten)]
    counts: Counts,
    p50_ms: f64,
    p99_ms: f64,
    max_ms: f64,
    bytes_per_move: f64,
}

pub(super) fn lock(tally: &Mutex<Tally>) -> MutexGuard<'_, Tally> {
    tally.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Tally {
    pub(super) fn new() -> Result<Self> {
        let latency = Histogram::new_with_max(3_600_000_000, 3)?;
        Ok(Self { latency, bytes: 0, errors: BTreeMap::new(), counts: Counts::default() })
    }

    pub(super) fn acknowledge(&mut self, latency: Duration, bytes: usize) {
        self.latency.saturating_record(latency.as_micros() as u64);
        self.bytes += bytes as u64;
    }

    pub(super) fn fail(&mut self, cause: impl ToString) {
        *self.errors.entry(cause.to_string()).or_default() += 1;
    }

    fn millis(&self, quantile: f64) -> f64 {
        self.latency.value_at_quantile(quantile) as f64 / 1000.0
    }

    pub(super) fn summary(&self) -> String {
        format!("s, {} moves, p99 {:.1} ms", self.latency.len(), self.millis(0.99))
    }

    pub(super) fn report(&self, seconds: u32) -> Report {
        let moves = self.latency.len();
        Report {
            moves,
            moves_per_second: moves as f64 / f64::from(seconds),
            errors: self.errors.values().sum(),
            errors_by_cause: self.errors.clone(),
            counts: self.counts,
            p50_ms: self.millis(0.5),
            p99_ms: self.millis(0.99),
            max_ms: self.millis(1.0),
            bytes_per_move: self.bytes as f64 / moves.max(1) as f64,
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Counts { lost_moves, desyncs, reconnects, overtaken_moves, matches_finished } = self.counts;
        writeln!(
            formatter,
            "{} moves, {:.0} a second, {:.1} bytes a diff",
            self.moves, self.moves_per_second, self.bytes_per_move
        )?;
        writeln!(
            formatter,
            "from due to diff: p50 {:.2} ms, p99 {:.2} ms, most {:.2} ms",
            self.p50_ms, self.p99_ms, self.max_ms
        )?;
        writeln!(
            formatter,
            "{matches_finished} matches finished, {overtaken_moves} moves overtaken, {reconnects} reconnects"
        )?;
        write!(formatter, "{lost_moves} lost moves, {desyncs} desyncs, {} errors", self.errors)?;
        self.errors_by_cause.iter().try_for_each(|(cause, count)| write!(formatter, "\n  {count} × {cause}"))
    }
}
