use proptest::prelude::*;

use super::*;
use crate::{
    Code, Color, MatchTime,
    game::Input,
    random::Random,
    testing::{Trial, seeded, swap_action},
    wire::{Cause, Reason, Shape, Step},
};

/// Refills with pieces that match nothing on the boards below, so that each test sees one wave.
fn stage(keys: &str, board: &str) -> Trial {
    let goal = if keys.contains("goal") { "" } else { "goal = { score = 999999 }" };
    let queue =
        if keys.contains("queue") { String::new() } else { format!("queue = '{}'", "C W O P O C W ".repeat(12)) };
    Trial::new("swap", &format!("{keys}\n{goal}\n{queue}"), board)
}

impl Trial {
    fn swap(&mut self, from: (i32, i32), to: (i32, i32)) -> Vec<Step> {
        self.play(swap_action(from, to)).unwrap()
    }
}

fn first_clear(steps: &[Step]) -> Vec<(u8, u8)> {
    let cells = steps.iter().find_map(|step| if let Step::Clear { cells, .. } = step { Some(cells) } else { None });
    cells.unwrap().iter().map(|cell| (cell.col(), cell.row())).collect()
}

fn changes(steps: &[Step], wanted: Cause) -> Vec<String> {
    let pieces = steps.iter().flat_map(|step| match step {
        Step::Change { cause, pieces } if *cause == wanted => &pieces[..],
        _ => &[],
    });
    pieces.map(|new| format!("{} at {},{}", new.piece, new.cell.col(), new.cell.row())).collect()
}

fn shapes(steps: &[Step]) -> Vec<Shape> {
    steps.iter().filter_map(|step| if let Step::Fire { shape, .. } = step { Some(*shape) } else { None }).collect()
}

#[test]
fn illegal_swaps_are_refused_in_order_and_cost_nothing() {
    let mut trial = stage("moves = 3", "R R G R / B Y . [B] / Y B # G");
    for (from, to, code) in [
        ((0, 0), (0, 1), Code::NoMatch),
        ((0, 0), (1, 0), Code::NoMatch),
        ((0, 0), (-1, 0), Code::OutOfBounds),
        ((0, 0), (4, 2), Code::OutOfBounds),
        ((i32::MAX, 0), (i32::MIN, 0), Code::OutOfBounds),
        ((1, 1), (2, 1), Code::OutOfBounds),
        ((0, 0), (1, 1), Code::NotAdjacent),
        ((0, 0), (0, 0), Code::NotAdjacent),
        ((3, 0), (0, 1), Code::NotAdjacent),
        ((3, 0), (3, 1), Code::Immovable),
        ((1, 2), (2, 2), Code::Immovable),
    ] {
        assert_eq!(trial.play(swap_action(from, to)), Err(code), "{from:?} {to:?}");
    }
    assert_eq!(trial.seat().moves_left, Some(3));
}

#[test]
fn pieces_fall_and_the_queue_fills_columns_from_the_left_lowest_first() {
    let mut trial = stage("queue = 'W C O'", "B G Y G / G B Y B / R R G R / G G B Y");
    trial.swap((3, 2), (2, 2));
    assert_eq!(trial.board(), "W C O G / B G Y B / G B Y G / G G B Y");

    let mut trial = stage("queue = 'W C O'", "R G Y G / R B G Y / G R Y B");
    trial.swap((1, 2), (0, 2));
    assert_eq!(trial.board(), "O G Y G / C B G Y / W G Y B");
}

#[test]
fn waves_repeat_and_later_ones_score_more() {
    let mut trial = stage("queue = 'W W W C O C'", "R R G R / B Y B B");
    let steps = trial.swap((3, 0), (2, 0));
    let waves = steps
        .iter()
        .filter_map(|step| if let Step::Clear { wave, points, .. } = step { Some((*wave, *points)) } else { None });
    assert_eq!(waves.collect::<Vec<_>>(), [(1, 60), (2, 120)]);
}

#[test]
fn shapes_clear_whole_and_make_their_special_on_the_moved_cell() {
    for (board, from, to, cleared, special) in [
        ("R R G R / B Y R B", (2, 1), (2, 0), 4, "R| at 2,0"),
        ("R B / R Y / G R / R B", (1, 2), (0, 2), 4, "R- at 0,2"),
        ("R R G R R / B Y R B Y", (2, 1), (2, 0), 5, "* at 2,0"),
        ("R B Y / R Y B / G R R / R B Y", (0, 3), (0, 2), 5, "R+ at 0,2"),
        ("B R Y / R G R / Y R B / B R Y", (1, 0), (1, 1), 5, "R+ at 1,1"),
    ] {
        let steps = stage("", board).swap(from, to);
        assert_eq!(
            (first_clear(&steps).len(), changes(&steps, Cause::Special)),
            (cleared, vec![special.into()]),
            "{board}"
        );
        let steps = stage("specials = false", board).swap(from, to);
        assert_eq!((first_clear(&steps).len(), changes(&steps, Cause::Special)), (cleared, vec![]), "{board}");
    }
}

#[test]
fn a_plus_shape_from_a_cascade_clears_whole() {
    let mut grid = Setup::around(["G R B", "R R R", "B R G"].map(String::from).into()).read_board().unwrap().0;
    let (mut tally, mut steps, lines) = (Default::default(), Vec::new(), grid.lines());
    let mut wave = wave::Wave::new(&mut grid, &mut tally, &mut steps);
    wave.clear_lines(&lines, &[], true, false);
    wave.finish(1, Scoring::DEFAULT, Boost::default());
    assert_eq!((first_clear(&steps).len(), changes(&steps, Cause::Special)), (5, vec!["R+ at 1,1".into()]));
}

#[test]
fn every_pairing_has_its_effect() {
    // Seven by seven with no red but the pair, which stands at 2,3 and 3,3.
    let board = |pair: [&str; 2]| {
        let cell = |col: usize, row: usize| match (col, row) {
            (2 | 3, 3) => pair[col - 2],
            _ => ["G", "B", "Y"][(col + row) % 3],
        };
        (0..7).map(|row| (0..7).map(|col| cell(col, row)).collect::<Vec<_>>().join(" ")).collect::<Vec<_>>().join("/")
    };
    for (pair, shape, cleared) in [
        (["R-", "R|"], Shape::Cross, 13),
        (["R-", "R+"], Shape::WideCross, 33),
        (["R+", "R+"], Shape::WideBurst, 24),
        (["*", "G"], Shape::Color, 18),
        (["*", "*"], Shape::Board, 49),
    ] {
        let steps = stage("", &board(pair)).swap((2, 3), (3, 3));
        assert_eq!((shapes(&steps)[0], first_clear(&steps).len()), (shape, cleared), "{pair:?}");
        assert_eq!(
            shapes(&steps).get(1) == Some(&Shape::WideBurst),
            shape == Shape::WideBurst,
            "only that one fires twice"
        );
    }
    for (special, fired) in [("G-", &[Shape::Row, Shape::Column][..]), ("G+", &[Shape::Burst])] {
        let steps = stage("", &board(["*", special])).swap((2, 3), (3, 3));
        assert_eq!(changes(&steps, Cause::Convert).len(), 16);
        assert!(shapes(&steps)[1..18].iter().all(|shape| fired.contains(shape)));
    }
}

#[test]
fn specials_set_each_other_off_and_a_wrapped_piece_blasts_twice() {
    let steps = stage("", "G B Y G B / R- R G R B+ / B Y B Y G").swap((3, 1), (2, 1));
    assert_eq!(shapes(&steps), [Shape::Row, Shape::Burst, Shape::Burst]);
}

#[test]
fn both_blasts_of_a_wrapped_piece_peel_the_jelly_under_it() {
    let mut trial = stage("goal = 'jelly'", "G B Y G B / B~~ Y~~ G~~ B Y / R~~ R+~~ G~~ R B");
    trial.swap((3, 2), (2, 2));
    assert_eq!(trial.seat().goals[0].done, 12, "{}", trial.board());
}

#[test]
fn blockers_break_from_beside_and_cells_under_them_refill() {
    let mut trial = stage("goal = 'jelly'\nqueue = 'W C O'", "G B G G / I2 . I1 Y / R~~ [R]~ G~ R");
    trial.swap((3, 2), (2, 2));
    assert_eq!(trial.board(), "W B O G / I1 . C Y / G~ R~ G G");
    assert_eq!(trial.seat().goals[0].done, 2);
}

#[test]
fn moss_grows_only_after_a_move_that_breaks_none() {
    let board = "R R G R / B Y B Y / Y B Y B / G G M G";
    assert_eq!(changes(&stage("", board).swap((3, 0), (2, 0)), Cause::Moss).len(), 1);
    assert!(changes(&stage("", &format!("{board} / M B Y M")).swap((1, 1), (1, 2)), Cause::Moss).is_empty());
}

#[test]
fn an_ingredient_leaves_at_the_bottom_and_the_next_one_follows() {
    let board = "@ G B G / R B G Y / R Y B G / G R Y B";
    let mut one = stage("goal = 'ingredients'", board);
    one.swap((1, 3), (0, 3));
    assert_eq!(one.ending(), Some(Reason::GoalMet));

    let mut two = stage("goal = { ingredients = 2 }\nqueue = ''", board);
    two.swap((1, 3), (0, 3));
    assert!(!two.board().contains('@'));
    let [from, to] = crate::bot::hint(&two.seat()).unwrap();
    two.play(crate::wire::Action::Swap { from: from.into(), to: to.into() }).unwrap();
    assert!(two.board().contains('@') || two.ending() == Some(Reason::GoalMet));
}

#[test]
fn the_goal_is_judged_after_the_cascade_and_before_the_moves() {
    for (target, ending) in [(180, Reason::GoalMet), (181, Reason::OutOfMoves)] {
        let mut trial =
            stage(&format!("moves = 1\ngoal = {{ score = {target} }}\nqueue = 'W W W C O C'"), "R R G R / B Y B B");
        trial.swap((3, 0), (2, 0));
        assert_eq!(trial.ending(), Some(ending));
    }
}

fn sorted_tokens(board: &str) -> Vec<&str> {
    let mut tokens: Vec<_> = board.split([' ', '/']).filter(|token| !token.is_empty()).collect();
    tokens.sort();
    tokens
}

#[test]
fn a_deadlock_is_reshuffled_into_the_same_pieces() {
    let mut trial = stage("queue = 'R G B'", "W W Y W / G B R G / B R G B / R G B R");
    let steps = trial.swap((3, 0), (2, 0));
    assert!(!changes(&steps, Cause::Shuffle).is_empty());
    assert_eq!(sorted_tokens(&trial.board()), sorted_tokens("R G B Y / G B R G / B R G B / R G B R"));
    assert!(crate::bot::hint(&trial.seat()).is_some());
}

#[test]
fn a_deadlock_that_no_shuffle_solves_is_recoloured() {
    let mut trial = stage("queue = 'W C O'", "R R G R");
    trial.swap((3, 0), (2, 0));
    assert!(trial.ending().is_none() && crate::bot::hint(&trial.seat()).is_some());
}

#[test]
fn a_board_with_no_move_in_any_colouring_is_lost() {
    let mut trial = stage("", "R R G R . G M");
    trial.swap((3, 0), (2, 0));
    assert_eq!(trial.ending(), None);
    let mut trial = stage("", "R R G R M");
    trial.swap((3, 0), (2, 0));
    assert_eq!(trial.ending(), Some(Reason::NoMoves));
}

#[test]
fn an_endless_cascade_stops_after_fifty_waves() {
    let mut trial = stage(&format!("queue = '{}'", "W ".repeat(600)), "R R G R / B Y B B");
    let steps = trial.swap((3, 0), (2, 0));
    assert_eq!(steps.iter().filter(|step| matches!(step, Step::Clear { .. })).count(), 50);
    assert!(!changes(&steps, Cause::Shuffle).is_empty());
}

#[test]
fn blitz_builds_a_combo_and_a_fever_and_plays_out_its_clock() {
    let mut trial = Trial::new("swap", "seconds = 60\ngoal = { score = 1 }", &"? ? ? ? ? ? ? ? /".repeat(8));
    let best = |trial: &Trial| {
        let [from, to] = crate::bot::hint(&trial.seat()).unwrap();
        crate::wire::Action::Swap { from: from.into(), to: to.into() }
    };
    assert_eq!(trial.play(best(&trial)), Err(Code::NotStarted));
    trial.0.apply(MatchTime(3000), Input::Advance {}).unwrap();
    let mut steps = Vec::new();
    for second in 4..14 {
        steps = trial.play_at(second * 1000, best(&trial)).unwrap();
    }
    assert_eq!((trial.seat().streak, trial.seat().fever_until), (10, Some(MatchTime(18_000))));
    assert!(first_clear(&steps).len() >= 7, "a fever clears a match's neighbours too");
    trial.play_at(30_000, best(&trial)).unwrap();
    assert_eq!((trial.seat().streak, trial.ending()), (1, None));
    assert_eq!(trial.play_at(63_000, best(&trial)), Err(Code::Stale));
    trial.0.apply(MatchTime(63_000), Input::Advance {}).unwrap();
    assert_eq!(trial.ending(), Some(Reason::GoalMet));
}

/// OEIS A204699: grids of `n`×2 in at most 3 colours with no line of three, up to renaming the colours.
#[test]
fn counts_of_grids_without_a_line_match_the_published_ones() {
    let count = |cols: u8, rows: u8| {
        let is_counted = |number: u32| {
            let (mut grid, mut used) = (Grid::new(cols, rows), 0);
            for (place, cell) in grid.squares().enumerate() {
                let color = number / 3u32.pow(place as u32) % 3;
                if color > used {
                    return false;
                }
                used = used.max(color + 1);
                grid.set(cell, Piece::Plain(Color::from_code(color as u8)));
            }
            grid.lines().is_empty()
        };
        (0..3u32.pow(u32::from(cols * rows))).filter(|&number| is_counted(number)).count()
    };
    assert_eq!([1, 2, 3, 4, 5].map(|n| count(2, n)), [2, 14, 96, 726, 5400]);
    assert_eq!([1, 2, 3, 4, 5].map(|n| count(n, 2)), [2, 14, 96, 726, 5400]);
}

fn random_field(seed: u64, cols: usize, rows: usize, colors: usize, calm: bool) -> Field {
    let setup = Setup::around(vec![vec!["?"; cols].join(" "); rows]);
    let setup = Setup { colors: Color::ALL[..colors].into(), specials: false, calm, ..setup };
    Field::new(&setup, &mut Random::from_number(seed), Random::from_number(!seed).into())
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn check_accepts_exactly_the_swaps_that_make_a_line(seed: u64, cols in 3..=16usize, rows in 3..=16usize, colors in 3..=8usize) {
        let field = random_field(seed, cols, rows, colors, false);
        let grid = field.grid();
        prop_assert!(grid.is_playable());
        let mut accepted = Vec::new();
        for (from, to) in grid.squares().flat_map(|from| from.neighbors().map(move |to| (from, to))) {
            let mut swapped = grid.clone();
            swapped.set(from, grid.get(to));
            swapped.set(to, grid.get(from));
            let checked = grid.check(from.into(), to.into());
            prop_assert_eq!(checked.is_ok(), grid.get(to) != Piece::Hole && !swapped.lines().is_empty());
            accepted.extend(checked.ok().filter(|_| from < to));
        }
        prop_assert_eq!(accepted, grid.legal_swaps().collect::<Vec<_>>());
    }

    #[test]
    fn a_calm_piece_never_completes_the_line_to_its_left_or_below(seed: u64, colors in 3..=6usize) {
        let mut field = random_field(seed, 10, 10, colors, true);
        let mut mirror = Trial::new("swap", "", "R R G R").seat();
        mirror.board = crate::wire::Board::Swap(field.view());
        let (swap, mut steps) = (field.grid().legal_swaps().next().unwrap(), Vec::new());
        field.swap(swap, Boost::default(), &mut steps);
        for step in &steps {
            mirror.apply(step).unwrap();
            let (Step::Spawn { pieces }, crate::wire::Board::Swap(board)) = (step, &mirror.board) else { continue };
            let grid = Grid::from_view(board);
            for new in pieces {
                let same = |cols, rows| new.cell.offset(cols, rows).is_some_and(|cell| grid.get(cell) == new.piece);
                prop_assert!(!(same(-1, 0) && same(-2, 0) || same(0, 1) && same(0, 2)));
            }
        }
    }
}
