//! Remembering the database's failures, so that they do not pass for health.

use std::{
    sync::{
        Mutex,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use super::{Error, Result, result_code};
use crate::base::lock;

/// A server that is reported unhealthy may be sent no more requests, so a failure cannot wait for a success.
const FAILURE_REMEMBERED: Duration = Duration::from_secs(10);
const SQLITE_CORRUPT: u32 = 11;
const SQLITE_NOTADB: u32 = 26;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Trouble {
    Hanging,
    Failing,
    /// Until the server is restarted.
    Damaged,
}

#[derive(Default)]
pub(super) struct Health {
    is_damaged: AtomicBool,
    failed_at: Mutex<Option<Instant>>,
}

impl Health {
    pub(super) fn trouble(&self) -> Option<Trouble> {
        if self.is_damaged.load(Ordering::Relaxed) {
            return Some(Trouble::Damaged);
        }
        lock(&self.failed_at).filter(|time| time.elapsed() < FAILURE_REMEMBERED).map(|_| Trouble::Failing)
    }

    pub(super) fn note<T>(&self, outcome: sqlx::Result<T>) -> Result<T> {
        outcome.map_err(|error| {
            match error {
                _ if matches!(result_code(&error), Some(SQLITE_CORRUPT | SQLITE_NOTADB)) => {
                    self.note_damage(&error.to_string());
                }
                // One odd row says nothing of the rest.
                sqlx::Error::ColumnDecode { .. } => {}
                _ => *lock(&self.failed_at) = Some(Instant::now()),
            }
            Error(error.to_string())
        })
    }

    pub(super) fn note_write<T>(&self, outcome: sqlx::Result<T>) -> Result<T> {
        self.note(outcome).inspect(|_| *lock(&self.failed_at) = None)
    }

    pub(super) fn note_damage(&self, cause: &str) {
        if !self.is_damaged.swap(true, Ordering::Relaxed) {
            tracing::error!(cause, "the database is damaged; stop the server and restore a backup");
        }
    }
}
