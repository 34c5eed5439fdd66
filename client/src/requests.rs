//! Requests with ids, each of which gets one answer whatever becomes of its socket, and the topics that they follow.

use std::{
    collections::{BTreeSet, VecDeque},
    mem::take,
    time::Duration,
};

use popfall_protocol::{
    Code, Refusal,
    wire::{ClientMessage, ServerMessage},
};
use tokio::time::Instant;

const RENEWAL_RETRY: Duration = Duration::from_secs(1);
const LOST: &str = "The connection broke before the answer came. The request may or may not have been carried out.";

#[derive(Default)]
pub(crate) struct Requests {
    last_id: u32,
    /// On the socket and not yet answered, oldest first.
    sent: VecDeque<(u32, ClientMessage)>,
    /// What the server has agreed to, and a new socket must follow again.
    topics: BTreeSet<String>,
    /// Those of `topics` that this socket has yet to ask for.
    lapsed: BTreeSet<String>,
    /// The ids of the client's own requests for lapsed topics, whose answers the program does not expect.
    renewals: BTreeSet<u32>,
    /// When to ask for the lapsed topics.
    pub(crate) renew_at: Option<Instant>,
}

impl Requests {
    pub(crate) fn fresh_id(&mut self) -> u32 {
        self.last_id = self.last_id.wrapping_add(1);
        self.last_id
    }

    pub(crate) fn note_sent(&mut self, message: ClientMessage) {
        match message {
            ClientMessage::Request { id, message } => self.sent.push_back((id, *message)),
            ClientMessage::Unfollow { topic } => self.forget(&topic),
            _ => {}
        }
    }

    /// What is inside the requests that have no answer yet, whether they are sent or still queued.
    pub(crate) fn pending<'a>(
        &'a self,
        queued: &'a VecDeque<ClientMessage>,
    ) -> impl Iterator<Item = &'a ClientMessage> {
        let queued = queued.iter().filter_map(|message| match message {
            ClientMessage::Request { message, .. } => Some(&**message),
            _ => None,
        });
        self.sent.iter().map(|(_, message)| message).chain(queued)
    }

    /// Takes an answer, and gives what the program is to hear of it.
    pub(crate) fn answered(&mut self, id: u32, refusal: Option<Refusal>) -> Option<ServerMessage> {
        let place = self.sent.iter().position(|(sent, _)| *sent == id);
        let message = place.and_then(|place| self.sent.remove(place)).map(|(_, message)| message);
        match message {
            Some(ClientMessage::Follow { topic }) if self.renewals.remove(&id) => {
                return self.not_renewed(topic, refusal?);
            }
            Some(ClientMessage::Follow { topic }) if refusal.is_none() => {
                self.topics.insert(topic);
            }
            Some(ClientMessage::Unfollow { topic }) if refusal.is_none() => self.forget(&topic),
            _ => {}
        }
        Some(ServerMessage::Answer { id, refusal })
    }

    /// Refuses a message in the server's place, as the server would have.
    pub(crate) fn refuse(&mut self, message: ClientMessage, refusal: Refusal) -> Option<ServerMessage> {
        let ClientMessage::Request { id, message } = message else { return Some(ServerMessage::Refused(refusal)) };
        let refusal = Refusal { counter: counter_of(&message), ..refusal };
        self.sent.push_front((id, *message));
        self.answered(id, Some(refusal))
    }

    /// Gives the answers that will now never come. Topics are safe to ask about twice, so those requests go back into
    /// the queue if they `may_repeat`.
    pub(crate) fn disconnected(
        &mut self,
        queued: &mut VecDeque<ClientMessage>,
        may_repeat: bool,
    ) -> Vec<ServerMessage> {
        let renewals = take(&mut self.renewals);
        queued.retain(|message| !matches!(message, ClientMessage::Request { id, .. } if renewals.contains(id)));
        self.lapsed = self.topics.clone();
        self.renew_at = (!self.lapsed.is_empty()).then(Instant::now);

        let mut answers = Vec::new();
        for (id, message) in take(&mut self.sent).into_iter().rev().filter(|(id, _)| !renewals.contains(id)) {
            if may_repeat && matches!(message, ClientMessage::Follow { .. } | ClientMessage::Unfollow { .. }) {
                queued.push_front(ClientMessage::Request { id, message: message.into() });
            } else {
                let refusal = Refusal { counter: counter_of(&message), ..Refusal::new(Code::Unavailable, LOST) };
                answers.push(ServerMessage::Answer { id, refusal: Some(refusal) });
            }
        }
        answers.reverse();
        answers
    }

    /// Queues a `follow` for each lapsed topic, if that is due.
    pub(crate) fn renew(&mut self, queued: &mut VecDeque<ClientMessage>) {
        if self.renew_at.take_if(|due| *due <= Instant::now()).is_none() {
            return;
        }
        for topic in take(&mut self.lapsed) {
            // Behind an `unfollow`, it would undo that.
            let unfollow = ClientMessage::Unfollow { topic: topic.clone() };
            if self.pending(queued).chain(queued.iter()).any(|message| *message == unfollow) {
                self.renew_later(topic);
            } else {
                let id = self.fresh_id();
                self.renewals.insert(id);
                queued.push_back(ClientMessage::Request { id, message: ClientMessage::Follow { topic }.into() });
            }
        }
    }

    fn not_renewed(&mut self, topic: String, refusal: Refusal) -> Option<ServerMessage> {
        if matches!(refusal.code, Code::RateLimited | Code::Unavailable) {
            self.renew_later(topic);
            return None;
        }
        self.forget(&topic);
        let message = format!("The topic {topic:?} is no longer followed. {}", refusal.message);
        Some(ServerMessage::Refused(Refusal::new(refusal.code, message)))
    }

    fn renew_later(&mut self, topic: String) {
        if self.topics.contains(&topic) {
            self.lapsed.insert(topic);
            self.renew_at = Some(Instant::now() + RENEWAL_RETRY);
        }
    }

    fn forget(&mut self, topic: &str) {
        self.topics.remove(topic);
        self.lapsed.remove(topic);
    }
}

fn counter_of(message: &ClientMessage) -> Option<u32> {
    if let ClientMessage::Move(request) = message { Some(request.counter) } else { None }
}
