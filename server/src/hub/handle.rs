//! How the rest of the server reaches the hub.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicUsize, Ordering},
    },
    time::Instant,
};

use popfall_protocol::{Code, PlayerId, wire::ClientMessage};
use tokio::sync::{mpsc, oneshot};

use super::{Caller, Hub, Scope};

/// With this many commands waiting, new requests are refused. Departures are always taken.
const MOST_WAITING: usize = 65_536;

pub(super) enum Command {
    Request { caller: Caller, request: ClientMessage, read_at: Instant },
    Call(Scope, Box<dyn FnOnce(&mut Hub) + Send>),
}

#[derive(Default)]
pub(super) struct Status {
    pub(super) waiting: AtomicUsize,
    pub(super) is_stalled: AtomicBool,
}

#[derive(Clone)]
pub(crate) struct Handle {
    pub(super) commands: mpsc::UnboundedSender<Command>,
    pub(super) status: Arc<Status>,
}

impl Handle {
    /// False while commits fail, and once the hub has stopped.
    pub(crate) fn is_healthy(&self) -> bool {
        !self.status.is_stalled.load(Ordering::Relaxed) && !self.commands.is_closed()
    }

    fn send(&self, command: Command) {
        self.status.waiting.fetch_add(1, Ordering::Relaxed);
        // Fails only when the server is stopping.
        let _ = self.commands.send(command);
    }

    fn check_space(&self) -> Result<(), Code> {
        if self.status.waiting.load(Ordering::Relaxed) < MOST_WAITING { Ok(()) } else { Err(Code::Unavailable) }
    }

    pub(crate) fn request(&self, caller: Caller, request: ClientMessage) -> Result<(), Code> {
        self.check_space().map(|()| self.send(Command::Request { caller, request, read_at: Instant::now() }))
    }

    pub(crate) fn disconnect(&self, caller: Caller) {
        self.tell(Some(caller.player), move |hub| hub.disconnect(caller));
    }

    /// `player` is whose room or stage the work touches, if anyone's.
    pub(crate) fn tell(&self, player: Option<PlayerId>, work: impl FnOnce(&mut Hub) + Send + 'static) {
        self.call(player.map_or(Scope::Hub, Scope::Player), work);
    }

    pub(super) fn call(&self, scope: Scope, work: impl FnOnce(&mut Hub) + Send + 'static) {
        self.send(Command::Call(scope, Box::new(work)));
    }

    /// Answers once `work`, and all that the hub did before it, is stored.
    pub(crate) async fn ask<T: Send + 'static>(
        &self,
        player: Option<PlayerId>,
        work: impl FnOnce(&mut Hub) -> T + Send + 'static,
    ) -> Result<T, Code> {
        self.check_space()?;
        let (reply, answer) = oneshot::channel();
        self.tell(player, move |hub| {
            let value = work(hub);
            hub.desk.out.mail.replies.push(Box::new(move || drop(reply.send(value))));
        });
        answer.await.map_err(|_| Code::Unavailable)
    }
}
