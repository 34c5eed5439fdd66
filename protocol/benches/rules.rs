//! The rules alone: what one move in a match costs, from checking it to its finished diff.

use divan::Bencher;
use popfall_protocol::{
    GameKind, Seed,
    bot::{Bot, simulate},
    game::{Entry, Game, Header, Input},
    wire::{Diff, Step},
};

fn main() {
    divan::main();
}

/// Moves from the first minute of many matches, each with the game as it stood before.
fn moves(kind: GameKind, is_wanted: fn(&Diff) -> bool) -> Vec<(Game, Entry)> {
    let mut moves = Vec::new();
    for number in 0..20 {
        let mut game = Game::new(Header::for_match(vec![kind; 2], 1).unwrap().into(), Seed::from_number(number));
        let mut before = game.clone();
        simulate(&mut game, &mut [Bot::hasty(number), Bot::hasty(!number)], |game, entry, diff| {
            let before = std::mem::replace(&mut before, game.clone());
            if matches!(entry.input, Input::Move { .. }) && entry.time.0 < 60_000 && is_wanted(diff) {
                moves.push((before, entry));
            }
        });
    }
    moves
}

fn time(bencher: Bencher, moves: &[(Game, Entry)]) {
    let mut moves = moves.iter().cycle();
    bencher
        .with_inputs(|| moves.next().unwrap().clone())
        .bench_local_refs(|(game, entry)| game.apply(entry.time, entry.input));
}

/// A shot, or a swap of one wave, with no special piece and no garbage.
#[divan::bench(args = GameKind::ALL, sample_size = 100, sample_count = 1000)]
fn plain_move(bencher: Bencher, kind: &GameKind) {
    let is_plain = |diff: &Diff| {
        let is_fancy = |step: &Step| {
            matches!(
                step,
                Step::Fire { .. } | Step::Change { .. } | Step::Garbage { .. } | Step::Clear { wave: 2.., .. }
            )
        };
        !diff.boards[0].steps.iter().any(is_fancy)
    };
    time(bencher, &moves(*kind, is_plain));
}

#[divan::bench(args = GameKind::ALL, sample_size = 100, sample_count = 1000)]
fn any_move(bencher: Bencher, kind: &GameKind) {
    time(bencher, &moves(*kind, |_| true));
}
