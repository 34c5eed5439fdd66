//! The task that runs the hub: it feeds it commands and the time, commits its batches, and releases its mail.

use std::{
    pin::pin,
    sync::{Arc, atomic::Ordering},
    time::Duration,
};

use anyhow::{Context, Result};
use futures_util::future::{BoxFuture, OptionFuture};
use popfall_protocol::{
    PlayerId,
    wire::{NoticeKind, ServerMessage, close},
};
use tokio::{
    sync::mpsc,
    time::{Instant, sleep, sleep_until},
};

use super::{
    Frame, Handle, Hub, Scope,
    desk::{Mail, Tick},
    handle::Command,
};
use crate::{
    config::Config,
    metrics::Metrics,
    store::{Batch, Store},
    workers::Workers,
};

const COMMANDS_AT_ONCE: usize = 256;
/// With this much mail waiting for a slow commit, the hub takes no more commands.
const MOST_UNRELEASED: usize = 200_000;
const RETRY_AFTER: Duration = Duration::from_millis(250);
const IDLE_WAKE: Duration = Duration::from_secs(3600);

pub(crate) struct Driver {
    hub: Hub,
    store: Store,
    bots: Workers,
    handle: Handle,
    commands: mpsc::UnboundedReceiver<Command>,
    /// When the hub's clock read 0. A stall moves it on.
    epoch: Instant,
    stalled_since: Option<Instant>,
    commit: Option<Commit>,
    /// No commit starts before this, which gives a busy server full batches and costs an idle one nothing.
    next_commit: Instant,
}

struct Commit {
    batch: Arc<Batch>,
    mail: Mail,
    started: Instant,
    attempt: BoxFuture<'static, sqlx::Result<Vec<PlayerId>>>,
}

impl Driver {
    /// Restores what was in play.
    pub(crate) async fn new(config: Arc<Config>, metrics: Arc<Metrics>, store: Store) -> Result<(Self, Handle)> {
        let recovered = store.recover().await.context("cannot read the games in progress")?;
        let hub = tokio::task::spawn_blocking(|| Hub::recover(config, metrics, recovered)).await?;
        let (sender, commands) = mpsc::unbounded_channel();
        let handle = Handle { commands: sender, status: Arc::default() };
        let (bots, now) = (Workers::new("popfall-bots", 4)?, Instant::now());
        Ok((
            Self {
                hub,
                store,
                bots,
                handle: handle.clone(),
                commands,
                epoch: now,
                stalled_since: None,
                commit: None,
                next_commit: now,
            },
            handle,
        ))
    }

    /// After `stop`, stores what was accepted, tells everyone, and returns.
    pub(crate) async fn run(mut self, stop: impl Future<Output = ()>) {
        self.epoch = Instant::now();
        let (mut stop, mut wake) = (pin!(stop), pin!(sleep(Duration::ZERO)));
        let mut commands = Vec::with_capacity(COMMANDS_AT_ONCE);
        loop {
            let takes_commands = self.stalled_since.is_none() && self.hub.desk.out.mail.frames.len() < MOST_UNRELEASED;
            tokio::select! {
                biased;
                Some(outcome) = OptionFuture::from(self.commit.as_mut().map(|commit| &mut commit.attempt)) => self.end_commit(outcome),
                () = &mut stop => break,
                _ = self.commands.recv_many(&mut commands, COMMANDS_AT_ONCE), if takes_commands => {}
                () = &mut wake => {}
            }
            let now = Instant::now();
            if self.stalled_since.is_none() {
                self.hub.advance_to((now - self.epoch).as_millis() as Tick);
                self.handle.status.waiting.fetch_sub(commands.len(), Ordering::Relaxed);
                commands.drain(..).for_each(|command| self.obey(command));
                self.send_bots_thinking();
                self.flush(now);
            }
            let next = self.next_wake().unwrap_or(now + IDLE_WAKE);
            if next < wake.deadline() || wake.is_elapsed() {
                wake.as_mut().reset(next);
            }
        }
        self.shut_down().await;
    }

    fn obey(&mut self, command: Command) {
        match command {
            Command::Request { caller, request, read_at } => {
                self.hub.guarded(Scope::Player(caller.player), |hub| hub.request(caller, request, read_at));
            }
            Command::Call(scope, work) => self.hub.guarded(scope, work),
        }
    }

    fn send_bots_thinking(&mut self) {
        for mut thought in self.hub.desk.thoughts.drain(..) {
            let (handle, code) = (self.handle.clone(), thought.room);
            self.bots.spawn(move || {
                thought.think();
                handle.call(Scope::Room(code), move |hub| {
                    hub.with_room(code, |room, desk| room.act_on(thought, desk)).unwrap_or(())
                });
            });
        }
    }

    fn next_wake(&self) -> Option<Instant> {
        let timer = self.hub.desk.timers.next().map(|tick| self.epoch + Duration::from_millis(tick.max(0) as u64));
        let commit = (self.commit.is_none() && !self.hub.desk.out.batch.is_empty()).then_some(self.next_commit);
        timer.into_iter().chain(commit).min().filter(|_| self.stalled_since.is_none())
    }

    /// Starts a commit if one is due. Mail that waits for no write, its own or an earlier one, leaves at once.
    fn flush(&mut self, now: Instant) {
        let desk = &mut self.hub.desk;
        if self.commit.is_some() {
            return;
        }
        if desk.out.batch.is_empty() {
            if !desk.out.mail.is_empty() {
                desk.out.seal().1.release(&desk.metrics);
            }
        } else if now >= self.next_commit {
            self.next_commit = now + Duration::from_millis(desk.config.commit_window_ms.into());
            let (batch, mail) = desk.out.seal();
            self.attempt(Arc::new(batch), mail, now);
        }
    }

    fn attempt(&mut self, batch: Arc<Batch>, mail: Mail, started: Instant) {
        let (store, own_batch, is_retry) = (self.store.clone(), batch.clone(), self.stalled_since.is_some());
        let attempt = Box::pin(async move {
            if is_retry {
                sleep_until(started).await;
            }
            store.commit(own_batch).await
        });
        self.commit = Some(Commit { batch, mail, started, attempt });
    }

    /// A failed commit is never undone in memory: it is retried, with the clock stopped.
    fn end_commit(&mut self, outcome: sqlx::Result<Vec<PlayerId>>) {
        let Some(Commit { batch, mut mail, started, .. }) = self.commit.take() else { return };
        let (now, metrics) = (Instant::now(), self.hub.desk.metrics.clone());
        self.handle.status.is_stalled.store(outcome.is_err(), Ordering::Relaxed);
        if let Err(error) = &outcome {
            metrics.commit_failures.inc();
            if self.stalled_since.is_none() {
                tracing::error!(%error, "cannot write to the database; play is paused until that clears");
                self.stalled_since = Some(now);
                self.interrupt(NoticeKind::Stalled, "The server cannot save moves right now. Clocks are stopped.");
            }
            return self.attempt(batch, mail, now + RETRY_AFTER);
        }
        metrics.commit_seconds.observe((now - started).as_secs_f64());
        for player in outcome.unwrap_or_default() {
            for unsent in [&mut mail, &mut self.hub.desk.out.mail] {
                unsent.frames.retain(|(outlet, _)| outlet.caller().player != player);
            }
            self.hub.kick(player, |_| true, close::TRY_LATER, "The server could not store your game.");
            self.hub.discard(Scope::Player(player));
        }
        mail.release(&metrics);
        if let Some(since) = self.stalled_since.take() {
            tracing::info!("the database can be written again; play goes on");
            self.epoch += now - since;
            self.hub.announce(NoticeKind::Recovered, "The server is saving moves again.".into());
            self.hub.resend_clocks();
        }
    }

    /// Tells everyone at once, past the mail that is waiting.
    fn interrupt(&self, kind: NoticeKind, text: &str) {
        let notice = ServerMessage::Notice { kind, text: text.into() };
        for online in self.hub.online.values() {
            online.outlet.push(Frame::Message(online.outlet.encoding().encode(&notice).into()));
        }
    }

    /// Commands not yet taken are dropped: nothing of them was acknowledged, and clients send moves again.
    async fn shut_down(mut self) {
        self.commands.close();
        while self.stalled_since.is_none() {
            self.flush(self.next_commit.max(Instant::now()));
            let Some(commit) = &mut self.commit else { break };
            let outcome = (&mut commit.attempt).await;
            self.end_commit(outcome);
        }
        self.interrupt(NoticeKind::Restarting, "The server is restarting. Your game is saved.");
        self.hub
            .online
            .values()
            .for_each(|online| online.outlet.push(Frame::Close(close::RESTARTING, "The server is restarting.")));
    }
}

impl Hub {
    /// After a stall, clients' clocks have run ahead of the games'.
    fn resend_clocks(&mut self) {
        self.rooms.values().for_each(|room| room.send_snapshots(&mut self.desk));
        for solo in self.solos.values().filter(|solo| solo.table.game.header().is_timed()) {
            solo.outlet.iter().for_each(|outlet| solo.table.send_snapshot(outlet, None, &mut self.desk));
        }
    }
}
