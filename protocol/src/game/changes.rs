//! Collecting what one input does into a diff.

use crate::{
    MatchTime, Seat,
    wire::{BoardDiff, Diff, Event, Phase, Step},
};

#[derive(Default)]
pub(super) struct Changes {
    boards: Vec<BoardDiff>,
    events: Vec<Event>,
}

impl Changes {
    /// The steps of one seat, which is thereby part of the diff.
    pub(super) fn steps(&mut self, seat: Seat) -> &mut Vec<Step> {
        let index = self.boards.iter().position(|board| board.seat == seat).unwrap_or_else(|| {
            self.boards.push(BoardDiff { seat, counter: 0, steps: Vec::with_capacity(8), score: 0, checksum: 0 });
            self.boards.len() - 1
        });
        &mut self.boards[index].steps
    }

    pub(super) fn touches(&self, seat: Seat) -> bool {
        self.boards.iter().any(|board| board.seat == seat)
    }

    pub(super) fn event(&mut self, event: Event) {
        self.events.push(event);
    }

    /// Moves a game into its next phase, and says so.
    pub(super) fn enter(&mut self, current: &mut Phase, phase: Phase) {
        *current = phase.clone();
        self.event(Event::Phase { phase });
    }

    /// `seal` fills in each changed seat's counter, score and checksum.
    pub(super) fn into_diff(mut self, seq: u32, time: MatchTime, seal: impl Fn(&mut BoardDiff)) -> Diff {
        self.boards.iter_mut().for_each(seal);
        Diff { seq, time, boards: self.boards, events: self.events }
    }
}
