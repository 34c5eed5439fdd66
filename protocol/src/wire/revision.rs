//! Which revision has which message. No match here has a wildcard, so a new message must be placed.

use std::borrow::Cow;

use super::{ClientMessage, Diff, ServerMessage, Step};

impl ClientMessage {
    /// The first revision that has this message, and any that it holds.
    pub fn revision(&self) -> u16 {
        match self {
            Self::Hello(_)
            | Self::Ping { .. }
            | Self::Move(_)
            | Self::PlayStage { .. }
            | Self::Resume { .. }
            | Self::Resign { .. }
            | Self::Hint { .. }
            | Self::CreateRoom { .. }
            | Self::JoinRoom { .. }
            | Self::LeaveRoom {}
            | Self::Sit { .. }
            | Self::Stand {}
            | Self::Ready { .. }
            | Self::Start {}
            | Self::Configure { .. }
            | Self::AddBot { .. }
            | Self::Remove { .. }
            | Self::Chat { .. }
            | Self::Emote { .. }
            | Self::Mute { .. }
            | Self::Search { .. }
            | Self::CancelSearch {}
            | Self::AcceptBot { .. } => 1,
            Self::Request { message, .. } => message.revision().max(2),
            Self::Follow { .. } | Self::Unfollow { .. } | Self::Skip { .. } => 2,
        }
    }
}

impl ServerMessage {
    /// What a connection of that revision hears of this message: itself, an older stand-in, or nothing.
    pub fn for_revision(&self, revision: u16) -> Option<Cow<'_, Self>> {
        match self {
            Self::Welcome(_)
            | Self::Pong { .. }
            | Self::Refused(_)
            | Self::Snapshot(_)
            | Self::Finished(_)
            | Self::Hint { .. }
            | Self::Room(_)
            | Self::Left { .. }
            | Self::Chat { .. }
            | Self::Emote { .. }
            | Self::Searching { .. }
            | Self::SearchEnded {}
            | Self::Notice { .. } => Some(Cow::Borrowed(self)),
            Self::Diff(diff) => Some(match diff.for_revision(revision) {
                Cow::Borrowed(_) => Cow::Borrowed(self),
                Cow::Owned(older) => Cow::Owned(Self::Diff(older)),
            }),
            Self::Answer { .. } | Self::Update { .. } if revision >= 2 => Some(Cow::Borrowed(self)),
            Self::Answer { refusal, .. } => refusal.clone().map(|refusal| Cow::Owned(Self::Refused(refusal))),
            Self::Update { .. } => None,
        }
    }
}

impl Diff {
    /// The diff without the steps that are newer than a revision. None of those changes a game's state.
    pub fn for_revision(&self, revision: u16) -> Cow<'_, Self> {
        let is_known = |step: &Step| revision >= 2 || !matches!(step, Step::Worth { .. });
        if self.boards.iter().flat_map(|board| &board.steps).all(is_known) {
            return Cow::Borrowed(self);
        }
        let mut older = self.clone();
        older.boards.iter_mut().for_each(|board| board.steps.retain(is_known));
        Cow::Owned(older)
    }
}
