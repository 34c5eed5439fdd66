//! How a move brings the goals of a stage nearer.

use crate::{
    field::Field,
    tally::Tally,
    wire::{GoalKind, GoalProgress},
};

/// A goal's count after a move.
pub(super) fn progress(goal: &GoalProgress, tally: &Tally, score: u32, field: &Field) -> u32 {
    let gained = match (goal.kind, field) {
        (GoalKind::Score, _) => return score.min(goal.target),
        (GoalKind::Clear, Field::Bubble(field)) => return goal.target.saturating_sub(field.grid().count()),
        (GoalKind::Clear, Field::Swap(_)) => 0,
        (GoalKind::Rescue, _) => tally.rescued,
        (GoalKind::Ghost, _) => tally.climbed,
        (GoalKind::Boss, _) => tally.damage,
        (GoalKind::Collect, _) => goal.color.map_or(0, |color| tally.colors[color as usize]),
        (GoalKind::Jelly, _) => tally.jelly,
        (GoalKind::Ingredients, _) => tally.ingredients,
    };
    goal.done.saturating_add(gained).min(goal.target)
}
