//! Playing whole games between bots, with no waiting.

use super::Bot;
use crate::{
    MatchTime, Seat,
    game::{Entry, Game, Input},
    wire::Diff,
};

/// A bot gives up an untimed stage after this many moves.
const PATIENCE: u32 = 1500;

/// Plays `game` to its end, with one bot a seat, each at its own pace. `observe` sees every entry.
///
/// # Panics
/// If there is not one bot for each seat.
pub fn simulate(game: &mut Game, bots: &mut [Bot], mut observe: impl FnMut(&Game, Entry, &Diff)) {
    assert_eq!(bots.len(), game.header().seats().len(), "each seat needs a bot");
    let mut turns: Vec<_> = bots.iter_mut().map(|bot| game.time() + bot.pause_ms()).collect();
    let mut apply = |game: &mut Game, time: MatchTime, input: Input| {
        if let Ok(diff) = game.apply(time, input) {
            observe(game, Entry::new(input, &diff), &diff);
        }
    };
    while game.result().is_none()
        && let Some((index, &now)) = turns.iter().enumerate().min_by_key(|(_, time)| **time)
    {
        if let Some(deadline) = game.next_deadline().filter(|&deadline| deadline <= now) {
            apply(game, deadline, Input::Advance {});
            continue;
        }
        let (seat, state) = (Seat(index as u8), game.state());
        if game.seq() >= PATIENCE && game.next_deadline().is_none() {
            return apply(game, now, Input::Resign { seat });
        }
        for (action, counter) in bots[index].choose(&state, seat).into_iter().zip(state.seats[index].counter + 1..) {
            apply(game, now, Input::Move { seat, counter, action });
        }
        turns[index] = now + bots[index].pause_ms();
    }
}
