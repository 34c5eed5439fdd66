//! A token bucket that is told the time.

/// It keeps only the time at which it will be full again.
#[derive(Clone, Copy)]
pub(crate) struct Bucket {
    token_us: i64,
    capacity_us: i64,
    full_at_us: i64,
}

impl Bucket {
    pub(crate) fn new(per_second: u32, burst: u32) -> Self {
        let token_us = (1_000_000 / i64::from(per_second.max(1))).max(1);
        Self { token_us, capacity_us: token_us * i64::from(burst), full_at_us: i64::MIN }
    }

    /// Takes a token if there is one, and gives how many the bucket then lacks.
    pub(crate) fn take(&mut self, now_ms: i64) -> Option<i64> {
        let now_us = now_ms * 1000;
        let lacking_us = self.full_at_us.max(now_us) - now_us + self.token_us;
        (lacking_us <= self.capacity_us).then(|| {
            self.full_at_us = now_us + lacking_us;
            lacking_us / self.token_us
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_is_taken_at_once_and_then_only_the_rate() {
        let mut bucket = Bucket::new(4, 2);
        let taken = [0, 0, 0, 249, 250, 250, 9000, 9000, 9000].map(|now| bucket.take(now));
        assert_eq!(taken, [Some(1), Some(2), None, None, Some(2), None, Some(1), Some(2), None]);
    }
}
