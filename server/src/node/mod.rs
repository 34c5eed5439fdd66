//! Runs live play: one task gives it commands and the time, commits what it wrote, and only then sends what it said.

mod clock;
mod driver;
mod pending;
mod send_queue;
#[cfg(test)]
mod simulation;

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering},
};

use popfall_protocol::Code;
use tokio::{
    sync::{mpsc, oneshot, watch},
    time::Instant,
};

pub(crate) use self::{
    driver::Driver,
    send_queue::{Frame, SendQueue},
};
use crate::{
    base::share::Turn,
    live::{Command, Connection, Reply},
};

/// With this many commands waiting, clients' requests are refused.
const MOST_WAITING: usize = 65_536;

type Replier = oneshot::Sender<Result<Reply, Code>>;

struct Envelope {
    command: Command,
    turn: Turn,
    sent_at: Instant,
    replier: Option<Replier>,
    /// Where to send to a new connection.
    queue: Option<SendQueue>,
}

impl Envelope {
    fn new(command: Command, turn: Turn) -> Self {
        Self { command, turn, sent_at: Instant::now(), replier: None, queue: None }
    }
}

/// How the rest of the server reaches live play.
#[derive(Clone)]
pub(crate) struct Node {
    inbox: mpsc::UnboundedSender<Envelope>,
    waiting: Arc<AtomicUsize>,
    stall: watch::Receiver<bool>,
}

impl Node {
    /// True while commits fail or hang, and once the node has stopped.
    pub(crate) fn is_stalled(&self) -> bool {
        *self.stall.borrow() || self.inbox.is_closed()
    }

    pub(crate) fn check_space(&self) -> Result<(), Code> {
        if self.waiting.load(Ordering::Relaxed) < MOST_WAITING { Ok(()) } else { Err(Code::Unavailable) }
    }

    pub(crate) fn tell(&self, command: Command, turn: Turn) {
        self.post(Envelope::new(command, turn));
    }

    /// Sends the command at once. The reply comes when it, and all before it, is stored; so it waits out a stall.
    pub(crate) fn call(&self, command: Command, turn: Turn) -> impl Future<Output = Result<Reply, Code>> + use<> {
        self.post_for_reply(Envelope::new(command, turn))
    }

    pub(crate) async fn connect(&self, connection: Connection, queue: SendQueue, turn: Turn) -> Result<Reply, Code> {
        self.check_space()?;
        let envelope = Envelope { queue: Some(queue), ..Envelope::new(Command::Connect(connection.into()), turn) };
        self.unless_stalled(|| self.post_for_reply(envelope)).await
    }

    /// For a command that is not worth waiting for: it fails as soon as there is a stall.
    pub(crate) async fn query(&self, command: Command) -> Result<Reply, Code> {
        self.check_space()?;
        self.unless_stalled(|| self.call(command, Turn::default())).await
    }

    async fn unless_stalled<F: Future<Output = Result<Reply, Code>>>(&self, call: impl FnOnce() -> F) -> F::Output {
        let mut stall = self.stall.clone();
        tokio::select! {
            biased;
            _ = stall.wait_for(|&is_stalled| is_stalled) => Err(Code::Unavailable),
            reply = async { call().await } => reply,
        }
    }

    fn post(&self, envelope: Envelope) {
        self.waiting.fetch_add(1, Ordering::Relaxed);
        // Fails only when the server is stopping.
        let _ = self.inbox.send(envelope);
    }

    fn post_for_reply(&self, envelope: Envelope) -> impl Future<Output = Result<Reply, Code>> + use<> {
        let (replier, reply) = oneshot::channel();
        self.post(Envelope { replier: Some(replier), ..envelope });
        async { reply.await.unwrap_or(Err(Code::Unavailable)) }
    }
}
