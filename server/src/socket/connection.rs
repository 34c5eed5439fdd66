//! A socket after its welcome: decode, limit, forward, and send what the hub has released.

use std::{collections::VecDeque, num::NonZeroU32, pin::pin, sync::Arc, time::Duration};

use futures_util::future::{BoxFuture, OptionFuture};
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use popfall_protocol::{
    Code, Refusal,
    wire::{ClientMessage, ServerMessage, close},
};
use tokio::time::{Instant, sleep};

use super::{
    errands,
    line::{Ending, Line, Received},
};
use crate::{
    app::App,
    clock::wall_time,
    hub::{Caller, Frame, Handle, Outlet},
    limits::Origin,
};

/// Requests that may wait behind one that needs the database.
const MOST_BACKLOG: usize = 64;
/// Messages past the limit, less those within it, that end a socket.
const MOST_EXCESS: u32 = 200;

/// Tells the hub that a connection has gone, however its task ends.
pub(super) struct Departure {
    pub(super) hub: Handle,
    pub(super) caller: Caller,
}

impl Drop for Departure {
    fn drop(&mut self) {
        self.hub.disconnect(self.caller);
    }
}

pub(super) struct Connection<'a> {
    app: &'a Arc<App>,
    departure: Departure,
    origin: Origin,
    limiter: Option<DefaultDirectRateLimiter>,
    excess: u32,
    /// A request that needs the database. Later ones wait in `backlog`, so that their order holds.
    errand: Option<BoxFuture<'static, ()>>,
    backlog: VecDeque<ClientMessage>,
}

impl<'a> Connection<'a> {
    pub(super) fn new(app: &'a Arc<App>, departure: Departure, origin: Origin) -> Self {
        let rate = app.config.limits.messages_per_second;
        let quota = Quota::per_second(rate).allow_burst(rate.saturating_mul(NonZeroU32::MIN.saturating_add(1)));
        let limiter = (!app.config.limits.no_rate_limits).then(|| RateLimiter::direct(quota));
        Self { app, departure, origin, limiter, excess: 0, errand: None, backlog: VecDeque::new() }
    }

    pub(super) async fn run(mut self, line: &mut Line, outlet: &Outlet) -> Ending {
        // A ping goes halfway through the silence that ends a socket.
        let half_silence = Duration::from_secs(self.app.config.limits.silence_seconds.into()) / 2;
        let (mut watch, mut has_pinged) = (pin!(sleep(half_silence)), false);
        loop {
            let step = tokio::select! {
                biased;
                frame = outlet.take() => deliver(line, frame, outlet).await,
                Some(()) = OptionFuture::from(self.errand.as_mut()) => {
                    self.errand = None;
                    self.work_through_backlog();
                    Ok(())
                }
                received = line.receive() => {
                    watch.as_mut().reset(Instant::now() + half_silence);
                    has_pinged = false;
                    match received.and_then(|received| self.take(received)) {
                        Ok(Some(answer)) => Box::pin(async { line.send(&answer).await }).await,
                        taken => taken.map(drop),
                    }
                }
                () = &mut watch => {
                    watch.as_mut().reset(Instant::now() + half_silence);
                    match std::mem::replace(&mut has_pinged, true) {
                        false => line.ping().await,
                        true => Err(Ending::Close(close::TIMED_OUT, "The connection went silent.")),
                    }
                }
            };
            if let Err(ending) = step {
                return ending;
            }
        }
    }

    /// Returns an answer that need not wait for the hub.
    fn take(&mut self, received: Received) -> Result<Option<Box<ServerMessage>>, Ending> {
        let is_excess = self.limiter.as_ref().is_some_and(|limiter| limiter.check().is_err());
        self.excess = if is_excess { self.excess + 1 } else { self.excess.saturating_sub(1) };
        if self.excess > MOST_EXCESS {
            return Err(Refusal::from(Code::RateLimited).into());
        }
        let refusal = match received {
            Received::Control => return Ok(None),
            Received::Unreadable(refusal) => refusal,
            Received::Message(request) if is_excess => refusal_of(&request, Code::RateLimited),
            Received::Message(ClientMessage::Ping { nonce }) => {
                return Ok(Some(ServerMessage::Pong { nonce, server_time: wall_time() as u64 }.into()));
            }
            Received::Message(request) if self.backlog.len() >= MOST_BACKLOG => refusal_of(&request, Code::RateLimited),
            Received::Message(request) if self.errand.is_some() => {
                self.backlog.push_back(request);
                return Ok(None);
            }
            Received::Message(request) => match self.forward(request) {
                Ok(()) => return Ok(None),
                Err(refusal) => refusal,
            },
        };
        // These tell of no game, so they need not wait their turn, and come even when the hub cannot answer.
        self.app.metrics.count_refusal(refusal.code);
        Ok(Some(ServerMessage::Refused(refusal).into()))
    }

    fn work_through_backlog(&mut self) {
        while self.errand.is_none()
            && let Some(request) = self.backlog.pop_front()
        {
            if let Err(refusal) = self.forward(request) {
                let caller = self.departure.caller;
                self.app.hub.tell(None, move |hub| hub.refuse(caller, refusal));
            }
        }
    }

    fn forward(&mut self, request: ClientMessage) -> Result<(), Refusal> {
        let (caller, limits) = (self.departure.caller, &self.app.limits);
        match request {
            ClientMessage::Hello(_) => Err(Code::HelloFirst),
            ClientMessage::Chat { .. } | ClientMessage::Emote { .. } => limits.chats.check(caller.player),
            ClientMessage::JoinRoom { .. } => limits.joins.check(self.origin),
            ClientMessage::PlayStage { .. } | ClientMessage::CreateRoom { .. } | ClientMessage::Search { .. } => {
                limits.starts.check(caller.player)
            }
            ClientMessage::Move(_) => Ok(()),
            _ => limits.actions.check(caller.player),
        }?;
        let counter = counter_of(&request);
        match errands::start(self.app, caller, request) {
            Ok(errand) => self.errand = Some(errand),
            Err(request) => self.app.hub.request(caller, request).map_err(|code| Refusal { counter, ..code.into() })?,
        }
        Ok(())
    }
}

fn counter_of(request: &ClientMessage) -> Option<u32> {
    if let ClientMessage::Move(request) = request { Some(request.counter) } else { None }
}

fn refusal_of(request: &ClientMessage, code: Code) -> Refusal {
    Refusal { counter: counter_of(request), ..code.into() }
}

/// Sends `first` and whatever else is ready, in one write if it fits.
async fn deliver(line: &mut Line, first: Frame, outlet: &Outlet) -> Result<(), Ending> {
    let mut next = Some(first);
    while let Some(frame) = next {
        match frame {
            Frame::Message(bytes) => line.feed(bytes).await?,
            Frame::Close(code, reason) => return Err(Ending::Close(code, reason)),
        }
        next = outlet.try_take();
    }
    line.flush().await
}
