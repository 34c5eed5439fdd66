//! The queue from the hub to one socket.

use std::sync::{
    Arc,
    atomic::{AtomicBool, AtomicU64, Ordering},
};

use bytes::Bytes;
use popfall_protocol::{PlayerId, wire::Encoding};
use tokio::sync::mpsc::{self, error::TrySendError};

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

/// The hub's end. Giving it a frame never waits.
#[derive(Clone)]
pub(crate) struct Outlet(Arc<Shared>);

struct Shared {
    caller: Caller,
    encoding: Encoding,
    frames: mpsc::Sender<Frame>,
    overflowed: AtomicBool,
}

/// The socket's end.
pub(crate) struct Mailbox {
    pub(crate) frames: mpsc::Receiver<Frame>,
    outlet: Outlet,
}

impl Outlet {
    pub(crate) fn new(player: PlayerId, encoding: Encoding, capacity: usize) -> (Self, Mailbox) {
        static CONNECTIONS: AtomicU64 = AtomicU64::new(0);
        let caller = Caller { player, connection: CONNECTIONS.fetch_add(1, Ordering::Relaxed) };
        let (sender, frames) = mpsc::channel(capacity);
        let outlet = Self(Arc::new(Shared { caller, encoding, frames: sender, overflowed: AtomicBool::new(false) }));
        (outlet.clone(), Mailbox { frames, outlet })
    }

    pub(crate) fn caller(&self) -> Caller {
        self.0.caller
    }

    pub(super) fn encoding(&self) -> Encoding {
        self.0.encoding
    }

    /// After one frame is lost, so are all later ones: a client never sees a gap.
    pub(super) fn push(&self, frame: Frame) {
        if !self.0.overflowed.load(Ordering::Relaxed)
            && matches!(self.0.frames.try_send(frame), Err(TrySendError::Full(_)))
        {
            self.0.overflowed.store(true, Ordering::Relaxed);
        }
    }
}

impl Mailbox {
    pub(crate) fn has_overflowed(&self) -> bool {
        self.outlet.0.overflowed.load(Ordering::Relaxed)
    }
}
