//! Threads for slow work. They run at a lower priority, so that on one core games still come first.

use anyhow::Result;
use popfall_protocol::Code;
use rayon::{ThreadPool, ThreadPoolBuilder};
use tokio::sync::oneshot;

use super::lane::Place;

pub(crate) struct Workers(ThreadPool);

/// One for each core, up to `most`.
pub(crate) fn threads(most: usize) -> usize {
    std::thread::available_parallelism().map_or(1, usize::from).min(most)
}

impl Workers {
    pub(crate) fn new(name: &'static str, most_threads: usize) -> Result<Self> {
        let builder = ThreadPoolBuilder::new().num_threads(threads(most_threads)).thread_name(move |_| name.into());
        // The panic hook has reported it; without a handler, the process would abort.
        Ok(Self(builder.start_handler(|_| lower_priority()).panic_handler(drop).build()?))
    }

    pub(crate) fn spawn(&self, job: impl FnOnce() + Send + 'static) {
        self.0.spawn_fifo(job);
    }

    /// The job keeps its place until it ends, even if the caller has gone.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        place: Place,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Code> {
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
