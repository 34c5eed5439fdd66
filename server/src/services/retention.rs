//! Removing what has been kept for long enough.
//!
//! The system's clock may be wrong, and a jump cannot be told from a time when the server was off. So a record is
//! removed only if it is old by that clock, and also by the time that the server has run since.

use std::time::{Duration, Instant};

use super::Services;
use crate::{
    base::clock::{DAY_MS, HOUR_MS, wall_time},
    store::{self, Mark},
};

const CLOSED_ROOM_DAYS: u32 = 1;
const READ_CLOCK_EVERY: Duration = Duration::from_secs(60);
const PRUNE_EVERY_MS: i64 = HOUR_MS;

/// Runs until it is dropped.
pub(crate) async fn run(services: &Services) {
    let (mut readings, started) = (tokio::time::interval(READ_CLOCK_EVERY), Instant::now());
    let (mut ran_before, mut lowest_offset, mut next_prune) = (None, i64::MAX, 0);
    loop {
        readings.tick().await;
        services.limits.sweep();
        let pruning = async {
            let ran_before = match ran_before {
                Some(known) => known,
                None => *ran_before.insert(services.database.retention().running_ms().await?),
            };
            let running_ms = ran_before + started.elapsed().as_millis() as i64;
            lowest_offset = lowest_offset.min(wall_time() - running_ms);
            if running_ms >= next_prune {
                prune(services, Mark { running_ms, clock_offset: lowest_offset }).await?;
                (lowest_offset, next_prune) = (i64::MAX, running_ms + PRUNE_EVERY_MS);
            }
            store::Result::Ok(())
        };
        if let Err(error) = pruning.await {
            tracing::warn!(%error, "cannot remove old records");
        }
    }
}

async fn prune(Services { config, database, .. }: &Services, now: Mark) -> store::Result<()> {
    let (keep, store) = (&config.retention, database.retention());
    let days_ago = |days: u32| now.running_ms - i64::from(days) * DAY_MS;
    let longest = keep.keep_replay_days.max(keep.keep_abandoned_days).max(keep.keep_guest_days);
    store.add_mark(now, days_ago(longest)).await?;
    // The lowest time that the clock can have put on a record since the server's uptime was that many days less.
    let cutoff = async |days| store::Result::Ok(days_ago(days) + store.lowest_offset_since(days_ago(days)).await?);

    let removed = store.remove_results(cutoff(keep.keep_replay_days).await?).await?
        + store.remove_abandoned_stages(cutoff(keep.keep_abandoned_days).await?).await?
        + store.remove_closed_rooms(cutoff(CLOSED_ROOM_DAYS).await?).await?
        + store.remove_idle_guests(cutoff(keep.keep_guest_days).await?).await?;
    if removed > 0 {
        tracing::info!(removed, "removed what had been kept for long enough");
    }
    tracing::debug!("retention is up to date");
    Ok(())
}
