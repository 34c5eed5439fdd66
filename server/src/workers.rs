//! Threads for slow work. They run at a lower priority, so that on one core rooms still come first.

use std::sync::Arc;

use anyhow::Result;
use popfall_protocol::Code;
use rayon::{ThreadPool, ThreadPoolBuilder};
use tokio::sync::{Semaphore, oneshot};

const MOST_WAITING: usize = 256;

pub(crate) struct Workers {
    pool: ThreadPool,
    places: Arc<Semaphore>,
}

impl Workers {
    /// At most `most_threads` jobs run at once, which also bounds the memory that password hashes take.
    pub(crate) fn new(name: &'static str, most_threads: usize) -> Result<Self> {
        let threads = std::thread::available_parallelism().map_or(1, usize::from).min(most_threads);
        let builder = ThreadPoolBuilder::new().num_threads(threads).thread_name(move |_| name.into());
        // The panic hook has reported it; without a handler, the process would abort.
        let pool = builder.start_handler(|_| lower_priority()).panic_handler(drop).build()?;
        Ok(Self { pool, places: Arc::new(Semaphore::new(MOST_WAITING)) })
    }

    pub(crate) fn spawn(&self, job: impl FnOnce() + Send + 'static) {
        self.pool.spawn_fifo(job);
    }

    /// Refuses at once when too many jobs are waiting.
    pub(crate) async fn run<T: Send + 'static>(&self, job: impl FnOnce() -> T + Send + 'static) -> Result<T, Code> {
        let place = self.places.clone().try_acquire_owned().map_err(|_| Code::Unavailable)?;
        let (sender, receiver) = oneshot::channel();
        self.spawn(move || {
            let _place = place;
            if !sender.is_closed() {
                let _ = sender.send(job());
            }
        });
        receiver.await.map_err(|_| Code::Unavailable)
    }
}

/// Only on Linux is a priority a thread's own.
fn lower_priority() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(10);
}
