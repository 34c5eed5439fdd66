//! Weighing Swap moves by what they are sure to do: new pieces cannot be foreseen.

use super::Candidate;
use crate::{
    random::Random,
    swap::{Grid, Piece, Swap},
    wire::{Action, GoalKind, SeatState, SwapBoard},
};

pub(super) fn candidate(swap: Swap, value: i64) -> Candidate {
    let [from, to] = swap.cells();
    Candidate { exchange: false, action: Action::Swap { from: from.into(), to: to.into() }, value }
}

/// The first legal swap from a random cell on.
pub(super) fn any_swap(board: &SwapBoard, random: &mut Random) -> Option<Candidate> {
    let grid = Grid::from_view(board);
    let start = random.index(usize::from(grid.cols()) * usize::from(grid.rows()));
    let mut cells = grid.squares().skip(start).chain(grid.squares().take(start));
    cells.find_map(|cell| grid.legal_swaps_from(cell).next()).map(|swap| candidate(swap, 0))
}

pub(super) fn candidates(seat: &SeatState, board: &SwapBoard) -> Vec<Candidate> {
    let grid = Grid::from_view(board);
    let open_goals = || seat.goals.iter().filter(|goal| goal.done < goal.target);
    // A special piece is no use once the moves have run out.
    let has_future = seat.moves_left.is_none_or(|left| left > 1);
    let before = potential(&grid, has_future);
    let weigh = |swap: Swap| {
        let mut after = grid.clone();
        let tally = after.preview(swap, board.specials);
        let goals = open_goals().map(|goal| match (goal.kind, goal.color) {
            (GoalKind::Collect, Some(color)) => 250 * tally.colors[color as usize].min(goal.target - goal.done),
            (GoalKind::Jelly, _) => tally.jelly * (300 + 2000 / (goal.target - goal.done)),
            (GoalKind::Ingredients, _) => 1500 * tally.ingredients,
            _ => 0,
        });
        // Low moves stir more of the board.
        let depth = 8 * u32::from(swap.cells()[1].row());
        let sure = i64::from(100 * tally.cleared + 200 * tally.broken + goals.sum::<u32>() + depth);
        candidate(swap, sure + potential(&after, has_future) - before)
    };
    grid.legal_swaps().map(weigh).collect()
}

/// What a board promises: its special pieces, and how little lies under its ingredients.
fn potential(grid: &Grid, has_future: bool) -> i64 {
    let worth = |cell| match grid.get(cell) {
        Piece::RowStriped(_) | Piece::ColumnStriped(_) if has_future => 500,
        Piece::Wrapped(_) if has_future => 800,
        Piece::ColorBomb if has_future => 1000,
        Piece::Ingredient => {
            let below = grid.column(cell.col()).take_while(|&other| other != cell);
            -350 * below.filter(|&other| grid.get(other) != Piece::Hole).count() as i64
        }
        _ => 0,
    };
    grid.squares().map(worth).sum()
}
