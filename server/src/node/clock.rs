//! The clock that games run on. It counts only the time in which the server could serve.

use std::time::Duration;

use tokio::time::Instant;

use crate::live::Tick;

/// The clock is read at least this often, so a much longer gap means that the process stood still.
pub(super) const READ_EVERY: Duration = Duration::from_millis(500);
const FROZEN_AFTER: Duration = Duration::from_secs(2);

pub(super) struct GameClock {
    time: Duration,
    read_at: Instant,
}

impl GameClock {
    pub(super) fn new(now: Instant) -> Self {
        Self { time: Duration::ZERO, read_at: now }
    }

    /// If the process has stood still since the last reading, gives for how long. None of that time counts.
    pub(super) fn read(&mut self, now: Instant, has_been_stalled: bool) -> Option<Duration> {
        let gap = now - std::mem::replace(&mut self.read_at, now);
        if gap <= FROZEN_AFTER && !has_been_stalled {
            self.time += gap;
        }
        (gap > FROZEN_AFTER).then_some(gap)
    }

    pub(super) fn tick(&self) -> Tick {
        self.time.as_millis() as Tick
    }

    /// When it will read `tick`, if nothing stops it.
    pub(super) fn instant_of(&self, tick: Tick) -> Instant {
        self.read_at + Duration::from_millis(tick.max(0) as u64).saturating_sub(self.time)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neither_a_stall_nor_a_freeze_counts() {
        let start = Instant::now();
        let mut clock = GameClock::new(start);
        let readings = [(400, false), (900, true), (1300, false), (41_300, false), (41_400, false)];
        let read =
            |(ms, is_stalled)| (clock.read(start + Duration::from_millis(ms), is_stalled).is_some(), clock.tick());
        assert_eq!(readings.map(read), [(false, 400), (false, 400), (false, 800), (true, 800), (false, 900)]);
        assert_eq!(clock.instant_of(1000), start + Duration::from_millis(41_500));
    }
}
