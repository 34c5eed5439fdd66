//! The screen of a stage or a match.

mod draw;
mod keys;
mod panels;

use popfall_client::protocol::wire::{Mode, Outcome, Snapshot};

use super::{
    cursor::Cursor,
    playback::{Playback, Reel},
};
use crate::output::plain;

pub(super) struct GameView {
    /// As it came; the SDK's mirror has the state as it is now.
    pub(super) snapshot: Snapshot,
    pub(super) playback: Playback,
    pub(super) cursor: Cursor,
    pub(super) outcome: Option<Outcome>,
    is_asking_to_leave: bool,
    /// Which opponent's board is shown first, when not all fit.
    first_shown: usize,
}

impl GameView {
    pub(super) fn new(snapshot: Snapshot, earlier: Option<Self>) -> Self {
        let cursor = earlier
            .filter(|earlier| earlier.snapshot.game == snapshot.game)
            .map(|earlier| earlier.cursor)
            .unwrap_or_default();
        Self {
            playback: Playback::new(&snapshot.state),
            snapshot,
            cursor,
            outcome: None,
            is_asking_to_leave: false,
            first_shown: 0,
        }
    }

    fn stage(&self) -> Option<&str> {
        if let Mode::Stage { id, .. } = &self.snapshot.mode { Some(id) } else { None }
    }

    fn own_reel(&self) -> Option<&Reel> {
        self.playback.0.get(self.snapshot.you?.index())
    }

    fn name(&self, seat: usize) -> String {
        self.snapshot.players.get(seat).map_or(String::new(), |player| plain(&player.name))
    }
}
