//! The files that are generated from the Rust types and rules have not drifted.

mod common;
mod mirror_vectors;

use popfall_protocol::{
    GameKind, Seed,
    bot::{Bot, simulate},
    bubble::Flight,
    game::{Game, Header},
    wire::Board,
};
use serde_json::json;

#[test]
fn the_json_schema_is_current() {
    common::assert_current("docs/schema.json", &popfall_protocol::json_schema());
}

/// The browser's aim guide is tested against these.
#[test]
fn the_shot_vectors_are_current() {
    let mut lines = Vec::new();
    let stage =
        popfall_protocol::stage::Stage::parse(b"game = 'bubble'\nceiling_every = 3\nboard = 'R . . G . . B'").unwrap();
    for header in [Header::for_version_1_match(vec![GameKind::Bubble; 2], 1).unwrap(), Header::for_stage(&stage)] {
        let mut boards = Vec::new();
        let mut bots = vec![Bot::hasty(1); header.seats().len()];
        simulate(&mut Game::new(header.into(), Seed::from_number(1)), &mut bots, |game, _, _| {
            boards.extend(game.result().is_none().then(|| game.state().seats.remove(0).board));
        });
        for board in boards.iter().step_by(boards.len().div_ceil(5)) {
            let Board::Bubble(board) = board else { unreachable!() };
            let angles = (-8500..=8500).step_by(607).chain([0, 3000, -3000, 6000, 8500]);
            let shots = angles.map(|angle| {
                let flight = Flight::on(board, angle).unwrap();
                json!({ "angle": angle, "path": flight.path, "cell": flight.cell })
            });
            lines.push(json!({ "board": board, "shots": shots.collect::<Vec<_>>() }).to_string());
        }
    }
    common::assert_current("client/e2e/shot-vectors.json", &format!("[\n{}\n]\n", lines.join(",\n")));
}

#[test]
fn the_mirror_vectors_are_current_complete_and_true_of_our_own_mirror() {
    let text = mirror_vectors::write();
    common::assert_current("protocol/vectors/mirror.json", &text);
    let mirror_vectors::Vectors { games, broken } = serde_json::from_str(&text).unwrap();
    for game in &games {
        let (mut mirror, mut states) = (game.snapshot.state.clone(), game.states.iter().peekable());
        for diff in &game.diffs {
            mirror.apply(diff).unwrap();
            if let Some(kept) = states.next_if(|kept| kept.seq == diff.seq) {
                assert_eq!(mirror, kept.state, "{}", game.name);
            }
        }
        assert!(states.next().is_none() && game.states.last().unwrap().seq == mirror.seq, "{}", game.name);
    }
    for mut case in broken {
        let rejected = case.diffs.iter().position(|diff| case.snapshot.state.apply(diff).is_err());
        assert_eq!(rejected, Some(case.fails_at), "{}", case.name);
    }
    let missing = mirror_vectors::missing(&games);
    assert!(missing.is_empty(), "add a game to tests/mirror_vectors that shows {missing:?}");
    assert!(text.len() < 400_000, "the vectors have grown to {} bytes", text.len());
}
