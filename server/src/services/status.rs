//! How the server itself is doing.

use popfall_protocol::Code;

use super::Services;
use crate::{
    live::{Command, Reply},
    store::Trouble,
};

/// What is wrong, if anything is. The log has the cause.
pub(crate) fn trouble(services: &Services) -> Option<&'static str> {
    match services.database.trouble() {
        Some(Trouble::Damaged) => Some("the database is damaged"),
        _ if check_can_write(services).is_err() => Some("cannot write to the database"),
        trouble => trouble.map(|_| "the database is failing"),
    }
}

/// A change that could only wait for the database is refused at once.
pub(crate) fn check_can_write(services: &Services) -> Result<(), Code> {
    let is_stuck = services.node.is_stalled() || services.database.trouble() == Some(Trouble::Hanging);
    if is_stuck { Err(Code::Unavailable) } else { Ok(()) }
}

/// In Prometheus's text format.
pub(crate) async fn metrics(Services { node, metrics, limits, tasks, .. }: &Services) -> String {
    // A stalled node cannot count, and that is when the other figures matter most.
    if let Ok(Reply::Counts(counts)) = node.query(Command::Count).await {
        metrics.players.set(counts.players as i64);
        metrics.rooms.set(counts.rooms as i64);
        metrics.games.set(counts.games as i64);
        metrics.tickets.set(counts.tickets as i64);
        metrics.timers.set(counts.timers as i64);
    }
    metrics.sockets.set(limits.sockets.total() as i64);
    metrics.limiter_entries.set(limits.sweep() as i64);
    metrics.tasks.set(tasks.len() as i64);
    metrics.render()
}
