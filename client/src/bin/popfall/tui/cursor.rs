//! Turning keys into moves.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use popfall_client::protocol::{
    bubble::MAX_ANGLE,
    swap::Spot,
    wire::{Action, Board},
};

/// In hundredths of a degree.
const COARSE_TURN: i32 = 300;
const FINE_TURN: i32 = 50;

pub(super) struct Cursor {
    pub(super) angle: i32,
    pub(super) spot: Spot,
    /// The piece under the cursor is picked up, so an arrow swaps it.
    pub(super) is_holding: bool,
    pub(super) hinted: Option<Spot>,
}

impl Default for Cursor {
    fn default() -> Self {
        Self { angle: 0, spot: Spot { col: 0, row: 0 }, is_holding: false, hinted: None }
    }
}

/// Columns and rows.
fn direction(key: KeyCode) -> Option<(i32, i32)> {
    match key {
        KeyCode::Left | KeyCode::Char('h' | 'H') => Some((-1, 0)),
        KeyCode::Right | KeyCode::Char('l' | 'L') => Some((1, 0)),
        KeyCode::Up | KeyCode::Char('k' | 'K') => Some((0, -1)),
        KeyCode::Down | KeyCode::Char('j' | 'J') => Some((0, 1)),
        _ => None,
    }
}

impl Cursor {
    pub(super) fn suggest(&mut self, from: Spot, to: Spot) {
        (self.spot, self.hinted, self.is_holding) = (from, Some(to), true);
    }

    pub(super) fn press(&mut self, key: KeyEvent, board: &Board) -> Option<Action> {
        let is_shifted = key.modifiers.contains(KeyModifiers::SHIFT);
        match (board, direction(key.code), key.code) {
            (Board::Bubble(_), Some((0, -1)), _) | (Board::Bubble(_), _, KeyCode::Char(' ')) => {
                Some(Action::Shoot { angle: self.angle })
            }
            (Board::Bubble(_), Some((0, 1)), _) | (Board::Bubble(_), _, KeyCode::Tab) => Some(Action::Exchange {}),
            (Board::Bubble(_), _, KeyCode::Char('f')) => Some(Action::Feed {}),
            (Board::Bubble(_), Some((way, _)), _) => self.turn(way * if is_shifted { FINE_TURN } else { COARSE_TURN }),
            (Board::Bubble(_), _, KeyCode::Char(',')) => self.turn(-FINE_TURN),
            (Board::Bubble(_), _, KeyCode::Char('.')) => self.turn(FINE_TURN),
            (Board::Swap(_), _, KeyCode::Char(' ')) => {
                (self.is_holding, self.hinted) = (!self.is_holding, None);
                None
            }
            (Board::Swap(board), Some((cols, rows)), _) => {
                let (last_col, last_row) = (board.rows.first()?.len() as i32 - 1, board.rows.len() as i32 - 1);
                let (from, to) = (
                    self.spot,
                    Spot {
                        col: (self.spot.col + cols).min(last_col).max(0),
                        row: (self.spot.row + rows).min(last_row).max(0),
                    },
                );
                (self.spot, self.hinted) = (to, None);
                ((std::mem::take(&mut self.is_holding) || is_shifted) && from != to)
                    .then_some(Action::Swap { from, to })
            }
            _ => None,
        }
    }

    fn turn(&mut self, by: i32) -> Option<Action> {
        self.angle = (self.angle + by).clamp(-MAX_ANGLE, MAX_ANGLE);
        None
    }
}
