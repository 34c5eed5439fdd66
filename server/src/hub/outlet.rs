//! The queue from the hub to one socket.
//!
//! A channel would do, but its blocks cost each player a few KiB and each message several cache misses.

use std::{
    collections::VecDeque,
    future::poll_fn,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicU64, Ordering},
    },
    task::{Poll, Waker},
};

use bytes::Bytes;
use popfall_protocol::{
    PlayerId,
    wire::{Encoding, close},
};

pub(crate) enum Frame {
    Message(Bytes),
    Close(u16, &'static str),
}

/// Which of an account's connections a request came from. One that has been replaced is ignored.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Caller {
    pub(crate) player: PlayerId,
    connection: u64,
}

/// The hub puts frames in, which never waits, and the socket takes them out.
#[derive(Clone)]
pub(crate) struct Outlet(Arc<Shared>);

struct Shared {
    caller: Caller,
    encoding: Encoding,
    capacity: usize,
    queue: Mutex<Queue>,
}

#[derive(Default)]
struct Queue {
    frames: VecDeque<Frame>,
    reader: Option<Waker>,
    has_overflowed: bool,
}

impl Outlet {
    pub(crate) fn new(player: PlayerId, encoding: Encoding, capacity: usize) -> Self {
        static CONNECTIONS: AtomicU64 = AtomicU64::new(0);
        let caller = Caller { player, connection: CONNECTIONS.fetch_add(1, Ordering::Relaxed) };
        Self(Arc::new(Shared { caller, encoding, capacity, queue: Mutex::default() }))
    }

    pub(crate) fn caller(&self) -> Caller {
        self.0.caller
    }

    pub(super) fn encoding(&self) -> Encoding {
        self.0.encoding
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.0.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A full queue is replaced by a close, so that a client never sees a gap.
    pub(super) fn push(&self, frame: Frame) {
        let mut queue = self.queue();
        if queue.frames.len() >= self.0.capacity {
            queue.has_overflowed = true;
            queue.frames = [Frame::Close(close::SLOW_READER, "Too many messages were left unread.")].into();
        } else if !queue.has_overflowed {
            queue.frames.push_back(frame);
        }
        let reader = queue.reader.take();
        drop(queue);
        reader.into_iter().for_each(Waker::wake);
    }

    pub(crate) fn try_take(&self) -> Option<Frame> {
        self.queue().frames.pop_front()
    }

    /// For the one task that reads. Safe to cancel.
    pub(crate) fn take(&self) -> impl Future<Output = Frame> {
        poll_fn(|context| {
            let mut queue = self.queue();
            queue.frames.pop_front().map(Poll::Ready).unwrap_or_else(|| {
                queue.reader.get_or_insert_with(|| context.waker().clone());
                Poll::Pending
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_queue_becomes_a_close_and_takes_nothing_more() {
        let outlet = Outlet::new(PlayerId::from_bits(1), Encoding::Json, 16);
        (0..40).for_each(|_| outlet.push(Frame::Message(Bytes::new())));
        assert!(matches!([outlet.try_take(), outlet.try_take()], [Some(Frame::Close(close::SLOW_READER, _)), None]));
    }
}
