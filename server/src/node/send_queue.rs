//! The queue from the node to one socket.
//!
//! A channel would do, but its blocks cost each player a few KiB and each message several cache misses.

use std::{
    collections::VecDeque,
    future::poll_fn,
    sync::{
        Arc, Mutex,
        atomic::{AtomicU64, Ordering},
    },
    task::{Poll, Waker},
};

use bytes::Bytes;
use popfall_protocol::{PlayerId, wire::Encoding};

use crate::{
    base::{gate::Pass, lock},
    live::{ConnectionId, Kick},
};

/// Only what a socket has waiting beyond this counts against its address, so that ordinary play takes no shared lock.
const UNCOUNTED_BYTES: usize = 16 * 1024;

pub(crate) enum Frame {
    Message(Bytes),
    Close(Kick),
}

impl Frame {
    fn len(&self) -> usize {
        if let Self::Message(bytes) = self { bytes.len() } else { 0 }
    }
}

/// The node puts frames in, which never waits, and the socket takes them out.
#[derive(Clone)]
pub(crate) struct SendQueue(Arc<Shared>);

struct Shared {
    id: ConnectionId,
    revision: u16,
    encoding: Encoding,
    most_frames: usize,
    state: Mutex<State>,
}

struct State {
    frames: VecDeque<Frame>,
    /// Of `frames`, and of the frame that was last taken, which may still be on its way out.
    bytes: usize,
    last_taken: usize,
    unread: Pass,
    reader: Option<Waker>,
    has_overflowed: bool,
}

impl State {
    fn count(&mut self, bytes: usize) -> bool {
        self.bytes = bytes;
        self.unread.resize(bytes.saturating_sub(UNCOUNTED_BYTES)).is_ok()
    }

    fn take(&mut self) -> Option<Frame> {
        let frame = self.frames.pop_front();
        let sent = std::mem::replace(&mut self.last_taken, frame.as_ref().map_or(0, Frame::len));
        self.count(self.bytes - sent);
        frame
    }
}

impl SendQueue {
    pub(crate) fn new(player: PlayerId, revision: u16, encoding: Encoding, most_frames: usize, unread: Pass) -> Self {
        static CONNECTIONS: AtomicU64 = AtomicU64::new(0);
        let id = ConnectionId { player, number: CONNECTIONS.fetch_add(1, Ordering::Relaxed) };
        let state =
            State { frames: VecDeque::new(), bytes: 0, last_taken: 0, unread, reader: None, has_overflowed: false };
        Self(Arc::new(Shared { id, revision, encoding, most_frames, state: state.into() }))
    }

    pub(crate) fn id(&self) -> ConnectionId {
        self.0.id
    }

    pub(crate) fn revision(&self) -> u16 {
        self.0.revision
    }

    pub(super) fn encoding(&self) -> Encoding {
        self.0.encoding
    }

    /// A full queue is replaced by a close, so that a client never sees a gap.
    pub(super) fn push(&self, frame: Frame) {
        let mut guard = lock(&self.0.state);
        let state = &mut *guard;
        if state.has_overflowed {
            return;
        }
        if state.frames.len() < self.0.most_frames && state.count(state.bytes + frame.len()) {
            state.frames.push_back(frame);
        } else {
            (state.has_overflowed, state.frames) = (true, [Frame::Close(Kick::SlowReader)].into());
            state.count(state.last_taken);
        }
        let reader = state.reader.take();
        drop(guard);
        reader.into_iter().for_each(Waker::wake);
    }

    /// Also says that the frame before has been sent.
    pub(crate) fn try_take(&self) -> Option<Frame> {
        lock(&self.0.state).take()
    }

    /// For the one task that reads. Safe to cancel.
    pub(crate) fn take(&self) -> impl Future<Output = Frame> {
        poll_fn(|context| {
            let mut state = lock(&self.0.state);
            state.take().map(Poll::Ready).unwrap_or_else(|| {
                state.reader.get_or_insert_with(|| context.waker().clone());
                Poll::Pending
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::gate::Gate;

    fn queue(gate: &Arc<Gate>) -> SendQueue {
        SendQueue::new(PlayerId::from_bits(1), 1, Encoding::Json, 16, gate.empty_pass(None))
    }

    fn is_cut_off(queue: &SendQueue) -> bool {
        matches!([queue.try_take(), queue.try_take()], [Some(Frame::Close(Kick::SlowReader)), None])
    }

    #[test]
    fn a_full_queue_becomes_a_close_and_takes_nothing_more() {
        let queue = queue(&Gate::new(0, 0));
        (0..40).for_each(|_| queue.push(Frame::Message(Bytes::new())));
        assert!(is_cut_off(&queue));
    }

    #[test]
    fn queues_share_a_bound_on_bytes_and_a_frame_counts_until_it_has_been_sent() {
        let (gate, large) = (Gate::new(1_000_000, 0), || Frame::Message(vec![0; 700_000].into()));
        let [first, second, third] = [(); 3].map(|()| queue(&gate));
        first.push(large());
        first.try_take().unwrap();
        second.push(large());
        assert!(is_cut_off(&second) && first.try_take().is_none());
        third.push(large());
        assert!(!is_cut_off(&third));
        assert_eq!(gate.total(), 0);
    }
}
