//! Where the bubbles are, and what holds them up.

use super::Bubble;
use crate::{
    Hex,
    wire::{BubbleBoard, PlacedBubble},
};

pub(super) const MAX_WIDTH: u8 = 24;

/// The rows from the ceiling down. Each has a bit mask of its full cells, which keeps shots and drops cheap.
#[derive(Clone, Debug)]
pub(crate) struct Grid {
    width: i16,
    top: i16,
    cells: Vec<Option<Bubble>>,
    rows: Vec<Row>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Row {
    full: u32,
    anchors: u32,
}

/// The positions of a mask's bits, lowest first.
pub(super) fn bits(mut mask: u32) -> impl Iterator<Item = i16> + Clone {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as i16)?;
        mask &= mask - 1;
        Some(bit)
    })
}

impl Grid {
    pub(crate) fn new(width: u8, top: i16) -> Self {
        Self { width: width.into(), top, cells: Vec::new(), rows: Vec::new() }
    }

    /// A view can come from anywhere, and between walls with no space a shot would bounce for ever.
    pub(crate) fn from_view(board: &BubbleBoard) -> Self {
        let mut grid = Self::new(board.width.clamp(2, MAX_WIDTH), board.top);
        board.bubbles.iter().for_each(|placed| grid.put(placed.cell, placed.bubble));
        grid
    }

    pub(crate) fn width(&self) -> i16 {
        self.width
    }

    pub(crate) fn top(&self) -> i16 {
        self.top
    }

    pub(crate) fn row_length(&self, r: i16) -> i16 {
        self.width - (r & 1)
    }

    pub(crate) fn has_cell(&self, cell: Hex) -> bool {
        cell.r >= self.top && (0..self.row_length(cell.r)).contains(&cell.col())
    }

    fn slot(&self, cell: Hex) -> usize {
        (cell.r - self.top) as usize * self.width as usize + cell.col() as usize
    }

    pub(crate) fn get(&self, cell: Hex) -> Option<Bubble> {
        if self.has_cell(cell) { *self.cells.get(self.slot(cell))? } else { None }
    }

    /// Does nothing for a cell that is off the board.
    pub(crate) fn put(&mut self, cell: Hex, bubble: Bubble) {
        if !self.has_cell(cell) {
            return;
        }
        let (row, slot) = ((cell.r - self.top) as usize, self.slot(cell));
        if row >= self.rows.len() {
            self.rows.resize(row + 1, Row::default());
            self.cells.resize((row + 1) * self.width as usize, None);
        }
        self.cells[slot] = Some(bubble);
        self.rows[row].full |= 1 << cell.col();
        self.rows[row].anchors |= u32::from(bubble.is_anchor()) << cell.col();
    }

    pub(crate) fn take(&mut self, cell: Hex) -> Option<Bubble> {
        let bubble = self.get(cell)?;
        let (row, slot) = ((cell.r - self.top) as usize, self.slot(cell));
        self.cells[slot] = None;
        self.rows[row].full &= !(1 << cell.col());
        self.rows[row].anchors &= !(1 << cell.col());
        Some(bubble)
    }

    /// Adds an empty row above the top one.
    pub(super) fn raise_top(&mut self) {
        self.top -= 1;
        self.rows.insert(0, Row::default());
        self.cells.splice(0..0, std::iter::repeat_n(None, self.width as usize));
    }

    /// The full cells of row `r`, a bit a column.
    pub(super) fn mask(&self, r: i16) -> u32 {
        self.rows.get((r - self.top) as usize).map_or(0, |row| row.full)
    }

    /// The lowest row that holds anything.
    pub(crate) fn lowest(&self) -> Option<i16> {
        self.rows.iter().rposition(|row| row.full != 0).map(|index| self.top + index as i16)
    }

    /// How many bubbles there are, anchors aside.
    pub(crate) fn count(&self) -> u32 {
        self.rows.iter().map(|row| (row.full & !row.anchors).count_ones()).sum()
    }

    /// In reading order.
    pub(crate) fn bubbles(&self) -> impl Iterator<Item = PlacedBubble> + Clone {
        self.cells.chunks(self.width as usize).zip(self.top..).flat_map(|(row, r)| {
            let placed = move |(bubble, col): (&Option<Bubble>, i16)| {
                Some(PlacedBubble { cell: Hex::in_row(col, r), bubble: (*bubble)? })
            };
            row.iter().zip(0..).filter_map(placed)
        })
    }

    pub(crate) fn ghost(&self) -> Option<Hex> {
        let anchors =
            self.rows.iter().zip(self.top..).flat_map(|(row, r)| bits(row.anchors).map(move |col| Hex::in_row(col, r)));
        anchors.into_iter().find(|&cell| self.get(cell) == Some(Bubble::Ghost))
    }

    /// The set of colours on the board.
    pub(super) fn colors(&self) -> u8 {
        self.cells.iter().flatten().fold(0, |set, bubble| set | bubble.colors())
    }

    /// `start`, and the bubbles that join it through the colour `color_bit`, nearest first.
    pub(crate) fn group(&self, start: Hex, color_bit: u8) -> Vec<Hex> {
        let mut group = Vec::with_capacity(16);
        group.push(start);
        let mut visited = 0;
        while let Some(&cell) = group.get(visited) {
            for neighbor in cell.neighbors() {
                if self.get(neighbor).is_some_and(|bubble| bubble.colors() & color_bit != 0)
                    && !group.contains(&neighbor)
                {
                    group.push(neighbor);
                }
            }
            visited += 1;
        }
        group
    }

    /// The bubbles with no path to the top row or to an anchor, in reading order.
    pub(crate) fn loose(&self) -> Vec<Hex> {
        let mut held: Vec<u32> = self.rows.iter().map(|row| row.anchors).collect();
        if let Some(first) = held.first_mut() {
            *first = self.rows[0].full;
        }
        // Support spreads down in one sweep; further sweeps find what hangs from below.
        let mut grew = true;
        while std::mem::take(&mut grew) {
            for (index, row) in self.rows.iter().enumerate() {
                let beside = held.get(index.wrapping_sub(1)).unwrap_or(&0) | held.get(index + 1).unwrap_or(&0);
                let is_long = (self.top + index as i16) & 1 == 0;
                let mut reached = (held[index] | beside | if is_long { beside << 1 } else { beside >> 1 }) & row.full;
                while let wider = (reached | reached << 1 | reached >> 1) & row.full
                    && wider != reached
                {
                    reached = wider;
                }
                grew |= reached != std::mem::replace(&mut held[index], reached);
            }
        }
        let rows = self.rows.iter().zip(held).zip(self.top..);
        rows.flat_map(|((row, held), r)| bits(row.full & !held).map(move |col| Hex::in_row(col, r))).collect()
    }
}
