//! Real diffs, each spoilt in one way that the protocol tells a client to notice.

use popfall_protocol::{
    Seat,
    wire::{Diff, Step},
};

use super::{Broken, Sound};

pub(super) fn from(games: &[Sound]) -> Vec<Broken> {
    let spoil = |name: &str, has: fn(&Step) -> bool, change: &dyn Fn(&mut Vec<Diff>)| {
        let is_wanted = |diffs: &[Diff]| diffs[2].boards.first().is_some_and(|board| board.steps.iter().any(has));
        let found = games.iter().find_map(|game| Some((game, game.diffs.windows(4).position(is_wanted)?)));
        let (game, before) = found.unwrap_or_else(|| panic!("no game suits: {name}"));
        let Sound { snapshot, mut diffs, .. } = game.joined_after(before + 1);
        // A sound diff comes first, so that a client which rejects everything fails too.
        diffs.truncate(3);
        change(&mut diffs);
        Broken { name: name.into(), snapshot, diffs, fails_at: 1 }
    };
    let without = |name, is_lost| spoil(name, is_lost, &|diffs| diffs[1].boards[0].steps.retain(|step| !is_lost(step)));
    vec![
        spoil("a diff is missed", |_| true, &|diffs| drop(diffs.remove(1))),
        spoil("a diff comes twice", |_| true, &|diffs| diffs.insert(1, diffs[0].clone())),
        spoil("only the seq is wrong", |_| true, &|diffs| diffs[1].seq += 1),
        spoil("only the checksum is wrong", |_| true, &|diffs| diffs[1].boards[0].checksum ^= 1 << 31),
        spoil("a seat does not exist", |_| true, &|diffs| diffs[1].boards[0].seat = Seat(5)),
        without("a pop is lost", |step| matches!(step, Step::Pop { .. })),
        without("a view is lost", |step| matches!(step, Step::View { .. })),
        without("a spawn is lost", |step| matches!(step, Step::Spawn { .. })),
        without("a jelly step is lost", |step| matches!(step, Step::Jelly { .. })),
    ]
}
