//! A socket after its welcome: decode, limit, forward in order, and send what the node has released.

use std::{collections::VecDeque, pin::pin, time::Duration};

use futures_util::future::{BoxFuture, OptionFuture};
use popfall_protocol::{
    Code, Refusal,
    wire::{ClientMessage, ServerMessage, close},
};
use tokio::time::{Instant, sleep, timeout};

use super::transport::{Ending, LINGER, Received, Transport};
use crate::{
    base::{bucket::Bucket, clock::wall_time},
    live::{self, Request},
    node::{Frame, SendQueue},
    services::{Caller, play::Session},
};

/// What may wait behind a request that is not yet done, counted in the largest messages.
const BACKLOG_FRAMES: usize = 8;
/// A smaller request counts as this much, for what it takes in memory.
const LEAST_BYTES: usize = 256;
/// Messages past the limit, less those within it, that end a socket.
const MOST_EXCESS: u32 = 200;
/// After this many messages at once, the socket lets others run between its own.
const QUIET_BURST: i64 = 4;

pub(super) async fn serve(caller: &Caller, session: Session, transport: &mut Transport) -> Ending {
    let ending = Connection::new(caller, &session).run(transport).await;
    let _ = Box::pin(timeout(LINGER, session.close())).await;
    ending
}

struct Connection<'a> {
    caller: &'a Caller,
    session: &'a Session,
    opened_at: Instant,
    messages: Option<Bucket>,
    excess: u32,
    /// A request that is not yet done. Later ones wait in `backlog`, so that their order holds.
    current: Option<BoxFuture<'a, ()>>,
    backlog: VecDeque<(Request, usize)>,
    backlog_bytes: usize,
}

/// What the socket says by itself. None of it tells of a game, so it comes even when the node cannot answer.
type Direct = Vec<ServerMessage>;

impl<'a> Connection<'a> {
    fn new(caller: &'a Caller, session: &'a Session) -> Self {
        let (limits, opened_at) = (&caller.config.limits, Instant::now());
        let rate = limits.messages_per_second.get();
        let messages = (!limits.no_rate_limits).then(|| Bucket::new(rate, rate.saturating_mul(2)));
        Self {
            caller,
            session,
            opened_at,
            messages,
            excess: 0,
            current: None,
            backlog: VecDeque::new(),
            backlog_bytes: 0,
        }
    }

    async fn run(mut self, transport: &mut Transport) -> Ending {
        // A ping goes halfway through the silence that ends a socket.
        let half_silence = Duration::from_secs(self.caller.config.limits.silence_seconds.into()) / 2;
        let (queue, mut watch, mut has_pinged) = (self.session.queue(), pin!(sleep(half_silence)), false);
        let ending = loop {
            let step = tokio::select! {
                biased;
                frame = queue.take() => deliver(transport, frame, queue).await,
                Some(()) = OptionFuture::from(self.current.as_mut()) => {
                    self.go_on_with_backlog();
                    Ok(())
                }
                received = transport.receive() => {
                    let now = Instant::now();
                    watch.as_mut().reset(now + half_silence);
                    has_pinged = false;
                    match received.and_then(|received| self.take(received, now)) {
                        Ok((direct, is_flood)) if is_flood || !direct.is_empty() => Box::pin(self.say(direct, transport)).await,
                        taken => taken.map(drop),
                    }
                }
                () = &mut watch => {
                    watch.as_mut().reset(Instant::now() + half_silence);
                    match std::mem::replace(&mut has_pinged, true) {
                        false => transport.ping().await,
                        true => Err(Ending::Close(close::TIMED_OUT, "The connection went silent.")),
                    }
                }
            };
            if let Err(ending) = step {
                break ending;
            }
        };
        if matches!(ending, Ending::Gone) {
            // A client may send its last requests and hang up at once.
            let _ = Box::pin(timeout(LINGER, self.finish_requests())).await;
        }
        ending
    }

    /// Also says whether the message is one of many at once.
    fn take(&mut self, received: Received, now: Instant) -> Result<(Direct, bool), Ending> {
        let time = (now - self.opened_at).as_millis() as i64;
        let burst = self.messages.as_mut().map_or(Some(0), |bucket| bucket.take(time));
        self.excess = if burst.is_none() { self.excess + 1 } else { self.excess.saturating_sub(1) };
        if self.excess > MOST_EXCESS {
            return Err(Refusal::from(Code::RateLimited).into());
        }
        let direct = match received {
            Received::Control => Vec::new(),
            Received::Unreadable(id, refusal) => Vec::from_iter(live::answer(id, Err(refusal))),
            Received::Message(message, bytes) => self.take_message(message, bytes, burst.is_some()),
        };
        Ok((direct, burst.is_none_or(|burst| burst > QUIET_BURST)))
    }

    fn take_message(&mut self, message: ClientMessage, bytes: usize, is_within_limit: bool) -> Direct {
        let revision = message.revision();
        let request = match message {
            ClientMessage::Request { id, message } => Request { id: Some(id), message: *message },
            message => Request { id: None, message },
        };
        let (id, bytes) = (request.id, bytes.max(LEAST_BYTES));
        let counter = if let ClientMessage::Move(request) = &request.message { Some(request.counter) } else { None };
        let most_backlog = BACKLOG_FRAMES * self.caller.config.limits.max_frame_bytes.max(4096) as usize;
        let refusal = match request.message {
            _ if !is_within_limit => Code::RateLimited.into(),
            _ if revision > self.session.queue().revision() => {
                Refusal::new(Code::ClientTooOld, format!("That message needs a hello with revision {revision}."))
            }
            ClientMessage::Ping { nonce } => {
                let pong = ServerMessage::Pong { nonce, server_time: wall_time() as u64 };
                return [pong].into_iter().chain(live::answer(id, Ok(()))).collect();
            }
            _ if self.backlog_bytes + bytes > most_backlog => Code::RateLimited.into(),
            _ => match self.session.check(&request.message) {
                Ok(()) => return self.forward(request, bytes),
                Err(code) => code.into(),
            },
        };
        Vec::from_iter(live::answer(id, Err(Refusal { counter, ..refusal })))
    }

    fn forward(&mut self, request: Request, bytes: usize) -> Direct {
        if self.current.is_none() {
            self.current = self.session.submit(request);
        } else {
            self.backlog_bytes += bytes;
            self.backlog.push_back((request, bytes));
        }
        Direct::new()
    }

    fn go_on_with_backlog(&mut self) {
        self.current = None;
        while self.current.is_none()
            && let Some((request, bytes)) = self.backlog.pop_front()
        {
            self.backlog_bytes -= bytes;
            self.current = self.session.submit(request);
        }
    }

    async fn finish_requests(&mut self) {
        while let Some(current) = &mut self.current {
            current.await;
            self.go_on_with_backlog();
        }
    }

    async fn say(&mut self, direct: Direct, transport: &mut Transport) -> Result<(), Ending> {
        for message in direct {
            self.caller.metrics.count_if_refusal(&message);
            if let Some(heard) = message.for_revision(self.session.queue().revision()) {
                transport.send(&heard).await?;
            }
        }
        tokio::task::yield_now().await;
        Ok(())
    }
}

/// Sends `first` and whatever else is ready, in one write if it fits.
async fn deliver(transport: &mut Transport, first: Frame, queue: &SendQueue) -> Result<(), Ending> {
    let mut next = Some(first);
    while let Some(frame) = next {
        match frame {
            Frame::Message(bytes) => transport.feed(bytes).await?,
            Frame::Close(cause) => return Err(cause.into()),
        }
        next = queue.try_take();
    }
    transport.flush().await
}
