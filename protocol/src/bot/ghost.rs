//! Finding the ghost's way up, which may first lead sideways round stone.

use std::collections::{BTreeMap, VecDeque};

use crate::{
    Hex,
    bubble::{Bubble, Grid},
};

/// The bubbles on the way to the top that has the fewest, nearest first. `None` without a ghost or a way.
pub(super) fn obstacles(grid: &Grid) -> Option<Vec<Hex>> {
    let start = grid.ghost()?;
    let (mut came_from, mut frontier) = (BTreeMap::from([(start, None)]), VecDeque::from([start]));
    while let Some(cell) = frontier.pop_front() {
        if cell.r == grid.top() {
            let way = std::iter::successors(Some(cell), |cell| came_from[cell]);
            let mut bubbles: Vec<_> = way.filter(|&cell| cell != start && grid.get(cell).is_some()).collect();
            bubbles.reverse();
            return Some(bubbles);
        }
        for next in cell.neighbors().into_iter().filter(|&next| next.r <= cell.r && grid.has_cell(next)) {
            if grid.get(next) != Some(Bubble::Stone) && !came_from.contains_key(&next) {
                came_from.insert(next, Some(cell));
                // An empty cell costs nothing, so it is searched before any that costs a bubble.
                if grid.get(next).is_none() { frontier.push_front(next) } else { frontier.push_back(next) }
            }
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{testing::Trial, wire::Board};

    #[test]
    fn the_way_leads_round_stone_and_through_gaps() {
        let trial = Trial::new("bubble", "goal = 'ghost'", "R R R R G / # # # . / & B Y . .");
        let Board::Bubble(board) = trial.seat().board else { unreachable!() };
        let way = obstacles(&Grid::from_view(&board)).unwrap();
        assert_eq!((&way[..2], way.len()), (&[Hex::in_row(1, 2), Hex::in_row(2, 2)][..], 3));
    }
}
