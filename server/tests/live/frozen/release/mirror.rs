//! What each step means. Panics wherever the released SDK reports a desync.

use super::*;

const GAP: Piece = Piece(40);
const HOLE: Piece = Piece(41);

impl GameState {
    pub(crate) fn apply(&mut self, diff: &Diff) {
        assert_eq!(diff.seq, self.seq + 1, "a diff came out of order");
        (self.seq, self.time) = (diff.seq, diff.time);
        for change in &diff.boards {
            let seat = &mut self.seats[usize::from(change.seat)];
            change.steps.iter().for_each(|step| seat.apply(step));
            (seat.counter, seat.score, seat.checksum) = (change.counter, change.score, change.checksum);
            assert_eq!(seat.board.checksum(), change.checksum, "after {change:?}");
        }
        for event in diff.events.clone() {
            match event {
                Event::Phase { phase } => self.phase = phase,
                Event::Round { round, seats } => (self.round, self.seats) = (round, seats),
            }
        }
    }
}

impl SeatState {
    fn apply(&mut self, step: &Step) {
        match *step {
            Step::Moves { left } => self.moves_left = Some(left),
            Step::Goal { index, done } => self.goals[usize::from(index)].done = done,
            Step::Streak { count } => self.streak = count,
            Step::Fever { until } => self.fever_until = Some(until),
            Step::Incoming { amount, lands_at } => (self.incoming, self.lands_at) = (amount, lands_at),
            Step::PressureAt { time } => self.pressure_at = Some(time),
            Step::AutoFireAt { time } => self.auto_fire_at = Some(time),
            Step::RoundWon { wins } => self.wins = wins,
            Step::Out { reason } => {
                (self.out, self.incoming) = (Some(reason), 0);
                (self.lands_at, self.pressure_at, self.auto_fire_at) = (None, None, None);
            }
            Step::Bonus { .. } | Step::Cancel { .. } | Step::Attack { .. } => {}
            _ => match &mut self.board {
                Board::Bubble(board) => board.apply(step),
                Board::Swap(board) => board.apply(step),
            },
        }
    }
}

impl Board {
    fn checksum(&self) -> u32 {
        let mut bytes = Vec::new();
        match self {
            Self::Bubble(board) => {
                for PlacedBubble { cell, bubble } in &board.bubbles {
                    bytes.extend([cell.q as u8, cell.r as u8]);
                    bytes.extend(bubble.spell().unwrap().bytes());
                }
                bytes.extend([board.top as u8, board.line as u8]);
                bytes.extend([board.loaded, board.next].iter().flat_map(|bubble| bubble.spell().unwrap().bytes()));
            }
            Self::Swap(board) => {
                for (piece, &jelly) in board.rows.iter().flatten().zip(board.jelly.iter().flatten()) {
                    bytes.extend(piece.spell().unwrap().bytes().chain([jelly]));
                }
            }
        }
        bytes.into_iter().fold(0x811c_9dc5, |sum, byte| (sum ^ u32::from(byte)).wrapping_mul(0x0100_0193))
    }
}

impl BubbleBoard {
    fn apply(&mut self, step: &Step) {
        match step {
            Step::Shoot { .. } | Step::Strike { .. } => {}
            Step::Land(new) => self.put(&new.cell, new.bubble),
            Step::Pop { cells, .. } | Step::Blast { cells, .. } | Step::Drop { cells, .. } => {
                cells.iter().for_each(|cell| assert!(self.take(cell).is_some(), "{cell:?} is empty"));
            }
            Step::Climb { path } => {
                let bubble = self.take(&path[0]).unwrap();
                self.put(path.last().unwrap(), bubble);
            }
            Step::Advance { lane, bubbles } => {
                let path = self.lanes[usize::from(*lane)].path.clone();
                let kept: Vec<_> = path.iter().filter_map(|cell| self.take(cell)).collect();
                path.iter().zip(bubbles.iter().chain(&kept)).for_each(|(cell, &bubble)| self.put(cell, bubble));
            }
            Step::Garbage { bubbles } | Step::Rows { bubbles } => {
                bubbles.iter().for_each(|new| self.put(&new.cell, new.bubble));
            }
            Step::View { top, line } => (self.top, self.line) = (*top, *line),
            Step::Load { loaded, next } => (self.loaded, self.next) = (*loaded, *next),
            Step::Charge { charge } => self.charge = *charge,
            Step::CeilingIn { shots } => self.ceiling_in = Some(*shots),
            _ => panic!("{step:?} on a Bubble board"),
        }
    }

    fn position(&self, cell: &Hex) -> Result<usize, usize> {
        self.bubbles.binary_search_by_key(&(cell.r, cell.q), |placed| (placed.cell.r, placed.cell.q))
    }

    fn put(&mut self, cell: &Hex, bubble: Bubble) {
        let index = self.position(cell).expect_err("the cell is full");
        self.bubbles.insert(index, PlacedBubble { cell: cell.clone(), bubble });
    }

    fn take(&mut self, cell: &Hex) -> Option<Bubble> {
        self.position(cell).ok().map(|index| self.bubbles.remove(index).bubble)
    }
}

impl SwapBoard {
    fn apply(&mut self, step: &Step) {
        match step {
            Step::Fire { .. } => {}
            Step::Swap { from, to } => {
                let moved = self.take(*from);
                let other = std::mem::replace(at(&mut self.rows, *to), moved);
                self.fill(*from, other);
            }
            Step::Clear { cells, .. } | Step::Deliver { cells, .. } => {
                for &cell in cells {
                    self.take(cell);
                }
            }
            Step::Change { pieces, .. } => pieces.iter().for_each(|new| *at(&mut self.rows, new.cell) = new.piece),
            Step::Spawn { pieces } => pieces.iter().for_each(|new| self.fill(new.cell, new.piece)),
            Step::Jelly { cells } => cells.iter().for_each(|&cell| *at(&mut self.jelly, cell) -= 1),
            Step::Fall { runs } => {
                for run in runs {
                    for from in (0..run.count).map(|above| run.cell.0 - 16 * above) {
                        let piece = self.take(Square(from));
                        self.fill(Square(from + 16 * run.by), piece);
                    }
                }
            }
            _ => panic!("{step:?} on a Swap board"),
        }
    }

    fn take(&mut self, cell: Square) -> Piece {
        let piece = std::mem::replace(at(&mut self.rows, cell), GAP);
        assert!(piece != GAP && piece != HOLE, "{cell:?} is empty");
        piece
    }

    fn fill(&mut self, cell: Square, piece: Piece) {
        assert_eq!(std::mem::replace(at(&mut self.rows, cell), piece), GAP, "{cell:?} is full");
    }
}

fn at<T>(rows: &mut [Vec<T>], cell: Square) -> &mut T {
    let Spot { col, row } = cell.spot();
    &mut rows[row as usize][col as usize]
}
