//! A Swap board in play: one move from the swap until the board is still.

use super::{
    Grid, Piece, Scoring, Setup, Square, Swap,
    gravity::Supply,
    grid::is_pairing,
    wave::{Boost, Wave},
};
use crate::{
    Color,
    random::{Luck, Random},
    tally::Tally,
    wire::{Cause, Checksum, PlacedPiece, Reason, Step, SwapBoard},
};

/// A longer cascade is cut short by a reshuffle.
const MAX_WAVES: u8 = 50;

#[derive(Clone, Debug)]
pub(crate) struct Field {
    grid: Grid,
    supply: Supply,
    specials: bool,
    scoring: Scoring,
    /// Ingredients still to arrive, and how many the board holds at a time.
    ingredients_owed: u32,
    ingredients_at_once: u32,
    stone_limit: Option<u16>,
    has_moss: bool,
    stuck: bool,
}

impl Field {
    pub(crate) fn new(setup: &Setup, deal: &mut Random, luck: Luck) -> Self {
        // The check dealt from number 0, so that start exists even where another seed finds none.
        let grid = setup.deal(deal).or_else(|| setup.deal(&mut Random::from_number(0))).expect("the setup was checked");
        let queue = setup.queue.iter().rev().copied().collect();
        let written = grid.count(|piece| piece == Piece::Ingredient);
        let cells = grid.count(|piece| piece != Piece::Hole);
        Self {
            supply: Supply { queue, colors: setup.color_set(), calm: setup.calm, ingredient_due: false, luck },
            specials: setup.specials,
            scoring: setup.scoring,
            ingredients_owed: u32::from(setup.ingredients).saturating_sub(written),
            ingredients_at_once: written.max(1),
            stone_limit: setup.stone_limit_percent.map(|percent| (cells * u32::from(percent)).div_ceil(100) as u16),
            has_moss: grid.count(|piece| piece == Piece::Moss) > 0,
            stuck: false,
            grid,
        }
    }

    pub(crate) fn grid(&self) -> &Grid {
        &self.grid
    }

    pub(crate) fn swap(&mut self, swap: Swap, boost: Boost, steps: &mut Vec<Step>) -> Tally {
        let is_moss = |piece| piece == Piece::Moss;
        let moss = if self.has_moss { self.grid.count(is_moss) } else { 0 };
        if self.ingredients_owed > 0
            && !self.supply.ingredient_due
            && self.grid.count(|piece| piece == Piece::Ingredient) < self.ingredients_at_once
        {
            self.supply.ingredient_due = true;
            self.ingredients_owed -= 1;
        }
        let (tally, is_still) =
            self.grid.cascade(swap, self.specials, self.scoring, boost, Some(&mut self.supply), steps);
        if moss > 0 && self.grid.count(is_moss) == moss {
            self.spread_moss(steps);
        }
        if !is_still || !self.grid.has_move() {
            self.rearrange(steps);
        }
        tally
    }

    fn spread_moss(&mut self, steps: &mut Vec<Step>) {
        let grid = &self.grid;
        let is_exposed = |&cell: &Square| {
            matches!(grid.get(cell), Piece::Plain(_))
                && cell.neighbors().any(|neighbor| grid.get(neighbor) == Piece::Moss)
        };
        let grown = self.supply.luck.own.pick_from(grid.squares().filter(is_exposed));
        self.grid.change(
            Cause::Moss,
            grown.map(|cell| PlacedPiece { cell, piece: Piece::Moss }).into_iter().collect(),
            steps,
        );
    }

    fn rearrange(&mut self, steps: &mut Vec<Step>) {
        // Only a cascade that was cut short leaves fuses.
        let mut grid = self.grid.clone();
        for cell in self.grid.squares().filter(|&cell| matches!(self.grid.get(cell), Piece::Fuse | Piece::WideFuse)) {
            grid.set(
                cell,
                Piece::Plain(self.supply.luck.own.pick_from(Color::in_set(self.supply.colors)).unwrap_or(Color::Red)),
            );
        }
        let arranged = grid.rearranged(self.supply.colors, &mut self.supply.luck.own);
        self.stuck = arranged.is_none();
        let grid = arranged.unwrap_or(grid);
        let changed = grid.squares().filter(|&cell| grid.get(cell) != self.grid.get(cell));
        let pieces = changed.map(|cell| PlacedPiece { cell, piece: grid.get(cell) }).collect();
        self.grid.change(Cause::Shuffle, pieces, steps);
    }

    /// Turns pieces to stone, lowest first.
    pub(crate) fn add_stones(&mut self, count: u16, steps: &mut Vec<Step>) {
        let mut pieces: Vec<PlacedPiece> = Vec::with_capacity(count.into());
        for row in (0..self.grid.rows()).rev() {
            if pieces.len() == usize::from(count) {
                break;
            }
            let mut cells: Vec<_> = (0..self.grid.cols())
                .map(|col| Square::at(col, row))
                .filter(|&cell| self.grid.get(cell).is_movable())
                .collect();
            self.supply.luck.own.shuffle(&mut cells);
            let wanted = usize::from(count) - pieces.len();
            pieces.extend(cells.into_iter().take(wanted).map(|cell| PlacedPiece { cell, piece: Piece::Stone }));
        }
        self.grid.change(Cause::Garbage, pieces, steps);
        if self.lost().is_none() && !self.grid.has_move() {
            self.rearrange(steps);
        }
    }

    pub(crate) fn lost(&self) -> Option<Reason> {
        if self.stone_limit.is_some() && self.safety() == 0 {
            Some(Reason::Petrified)
        } else {
            self.stuck.then_some(Reason::NoMoves)
        }
    }

    /// From 0, at the limit of stones, to 1000 with none.
    pub(crate) fn safety(&self) -> u32 {
        let limit = u32::from(self.stone_limit.unwrap_or(u16::MAX));
        limit.saturating_sub(self.grid.count(|piece| piece == Piece::Stone)) * 1000 / limit
    }

    pub(crate) fn view(&self) -> SwapBoard {
        fn table<T>(grid: &Grid, cell: impl Fn(&Grid, Square) -> T) -> Vec<Vec<T>> {
            (0..grid.rows()).map(|row| (0..grid.cols()).map(|col| cell(grid, Square::at(col, row))).collect()).collect()
        }
        let (rows, jelly) = (table(&self.grid, Grid::get), table(&self.grid, Grid::jelly));
        SwapBoard { rows, jelly, specials: self.specials, stone_limit: self.stone_limit }
    }

    pub(crate) fn checksum(&self) -> u32 {
        Checksum::of_pieces(self.grid.squares().map(|cell| (self.grid.get(cell), self.grid.jelly(cell))))
    }
}

impl Grid {
    /// What a swap is sure to do: its cascade, with nothing new falling in.
    pub(crate) fn preview(&mut self, swap: Swap, specials: bool) -> Tally {
        self.cascade(swap, specials, Scoring::DEFAULT, Boost::default(), None, &mut Vec::with_capacity(8)).0
    }

    /// Plays waves until no line is left. Also returns whether that happened within [`MAX_WAVES`].
    fn cascade(
        &mut self,
        swap: Swap,
        specials: bool,
        scoring: Scoring,
        boost: Boost,
        mut supply: Option<&mut Supply>,
        steps: &mut Vec<Step>,
    ) -> (Tally, bool) {
        let [from, to] = swap.cells();
        let (moved, other) = (self.get(from), self.get(to));
        self.set(to, moved);
        self.set(from, other);
        steps.push(Step::Swap { from, to });
        let mut tally = Tally { spent: true, ..Tally::default() };
        let (mut lines, mut has_fuses) = (self.lines(), false);
        for number in 1..=MAX_WAVES {
            let mut wave = Wave::new(self, &mut tally, steps);
            if number == 1 && is_pairing(moved, other) {
                wave.pair(from, to);
            }
            if has_fuses {
                wave.burn_fuses();
            }
            wave.clear_lines(&lines, &[to, from][..if number == 1 { 2 } else { 0 }], specials, boost.fever);
            has_fuses = wave.finish(number, scoring, boost);
            if number == 1 {
                tally.first_wave = tally.cleared;
            }
            self.close_gaps(scoring, supply.as_deref_mut(), &mut tally, steps);
            lines = self.lines();
            if lines.is_empty() && !has_fuses {
                return (tally, true);
            }
        }
        (tally, false)
    }

    fn close_gaps(
        &mut self,
        scoring: Scoring,
        mut supply: Option<&mut Supply>,
        tally: &mut Tally,
        steps: &mut Vec<Step>,
    ) {
        loop {
            let open_columns = self.fall(steps);
            if let Some(supply) = &mut supply {
                self.refill(open_columns, supply, steps);
            }
            let cells = self.take_delivered();
            if cells.is_empty() {
                return;
            }
            let points = cells.len() as u32 * u32::from(scoring.ingredient);
            tally.ingredients += cells.len() as u32;
            tally.points = tally.points.saturating_add(points);
            steps.push(Step::Deliver { cells, points });
        }
    }
}
