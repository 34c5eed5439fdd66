use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::{
    Code, Color, Hex,
    hex::ROW_HEIGHT,
    random::Random,
    testing::{Trial, seeded},
    wire::{Action, BlastKind, Board, BubbleBoard, Point, Reason, Step},
};

fn stage(keys: &str, board: &str) -> Trial {
    Trial::new("bubble", keys, board)
}

impl Trial {
    fn shoot(&mut self, angle: i32) -> Vec<Step> {
        self.play(Action::Shoot { angle }).unwrap()
    }

    fn bubbles(&self) -> BubbleBoard {
        let Board::Bubble(board) = self.seat().board else { unreachable!() };
        board
    }
}

#[test]
fn a_straight_shot_between_two_cells_takes_the_left() {
    let mut trial = stage("queue = 'B'", "R . . . . . . .");
    trial.shoot(0);
    assert_eq!(trial.board(), "R . . B . . . .");
}

#[test]
fn a_shot_mirrors_at_the_wall() {
    let steps = stage("queue = 'B'", "R . . . . . . .").shoot(4500);
    // At 45°, 3.5 across to the right wall and 7 back to the left; then it meets the red bubble.
    let Step::Shoot { path, .. } = &steps[0] else { unreachable!() };
    assert_eq!(path[0], Point { x: 750, y: 776 });
    assert_eq!(path.len(), 2);
    assert!(matches!(steps[1], Step::Land(placed) if placed.cell == Hex::in_row(0, 1)));
}

#[test]
fn an_angle_past_85_degrees_is_refused() {
    let mut trial = stage("", "R G B");
    for angle in [8501, -8501, i32::MAX, i32::MIN] {
        assert_eq!(trial.play(Action::Shoot { angle }), Err(Code::BadAngle));
    }
    trial.shoot(-8500);
}

#[test]
fn three_pop_two_do_not_and_what_hung_from_them_drops() {
    let mut pair = stage("queue = 'R'", "G . R . G");
    pair.shoot(0);
    assert_eq!(pair.board(), "G . R . G / . R . .");

    let mut trio = stage("queue = 'R'", "G R R . . / . . . . / . . . . .");
    trio.shoot(0);
    assert_eq!(trio.board(), "G . . . .");

    let mut hanging = stage("queue = 'R'", "Y . . R R . . / . . . . B . / . . . . B . .");
    let steps = hanging.shoot(-100);
    assert_eq!(hanging.board(), "Y . . . . . .");
    assert!(steps.iter().any(|step| matches!(step, Step::Drop { cells, points: 100 } if cells.len() == 2)));
}

#[test]
fn a_win_on_the_last_shot_is_a_win_and_a_miss_is_a_loss() {
    for (queue, ending) in [("R", Reason::GoalMet), ("G", Reason::OutOfMoves)] {
        let mut trial = stage(&format!("moves = 1\nqueue = '{queue}'"), ". R R .");
        trial.shoot(0);
        assert_eq!(trial.ending(), Some(ending));
        assert_eq!(trial.play(Action::Shoot { angle: 0 }), Err(Code::GameOver));
    }
}

#[test]
fn an_empty_board_ends_a_score_stage() {
    let mut trial = stage("goal = { score = 9999 }\nqueue = 'R'", ". R R .");
    trial.shoot(0);
    assert_eq!(trial.ending(), Some(Reason::BoardEmpty));
}

#[test]
fn a_bubble_left_below_the_safe_rows_loses_but_one_that_pops_there_does_not() {
    let tower = "G G G / B B / ".repeat(5) + "Y Y Y / R R";
    for (queue, ending) in [("P", Some(Reason::CrossedLine)), ("R", None)] {
        let mut trial = stage(&format!("queue = '{queue}'"), &tower);
        trial.shoot(0);
        assert_eq!(trial.ending(), ending);
    }
}

#[test]
fn exchanging_costs_nothing_and_random_shots_follow_the_board() {
    let mut trial = stage("moves = 5\nqueue = 'B R'", "G R R . .");
    trial.play(Action::Exchange {}).unwrap();
    assert_eq!((trial.bubbles().loaded, trial.seat().moves_left), (Bubble::Plain(Color::Red), Some(5)));
    trial.shoot(0);
    assert_eq!([trial.bubbles().loaded, trial.bubbles().next], [Color::Blue, Color::Green].map(Bubble::Plain));
}

#[test]
fn bombs_set_each_other_off_and_each_bubble_counts_once() {
    let mut trial = stage("queue = 'W'", "Y G B G B G P / G . ! ! . Y");
    let steps = trial.shoot(0);
    assert_eq!(trial.board(), "Y G . . . G P / G . . . . Y");
    let blasted =
        steps.iter().filter_map(|step| if let Step::Blast { cells, .. } = step { Some(cells.len()) } else { None });
    assert_eq!(blasted.collect::<Vec<_>>(), [5, 1]);
    assert_eq!(trial.seat().score, 6 * 20);
}

#[test]
fn a_line_blast_takes_its_row_stones_included() {
    let mut trial = stage("queue = 'W'", "R G B G R / Y Y Y Y / # G = B #");
    trial.shoot(0);
    assert_eq!(trial.board(), "R G B G R / Y Y Y Y");
}

#[test]
fn a_duo_joins_either_colour_but_not_the_two_together() {
    for (queue, left) in [("R", "Y . . G Y"), ("G", "Y R . . Y")] {
        let mut trial = stage(&format!("queue = '{queue}'"), "Y R RG G Y");
        trial.shoot(0);
        assert_eq!(trial.board(), left);
    }
}

#[test]
fn a_freed_fairy_goes_for_a_captive() {
    let mut trial = stage("goal = 'rescue'\nqueue = 'R'", "B@ G R* R G G");
    let steps = trial.shoot(0);
    assert!(steps.iter().any(|step| matches!(step, Step::Blast { kind: BlastKind::Fairy, .. })));
    assert_eq!((trial.board().as_str(), trial.ending()), (". G . . G G", Some(Reason::GoalMet)));
}

#[test]
fn feeding_spends_shots_and_deals_an_orb_that_blasts_radius_two() {
    let mut trial = stage("moves = 9\norb = 20", "R G B Y R G B Y R / G B Y R G B Y R");
    trial.play(Action::Feed {}).unwrap();
    trial.play(Action::Feed {}).unwrap();
    assert_eq!((trial.bubbles().next, trial.seat().moves_left), (Bubble::Orb, Some(7)));
    assert_eq!(trial.play(Action::Feed {}), Err(Code::NoOrb));
    trial.play(Action::Exchange {}).unwrap();
    trial.shoot(0);
    assert_eq!(trial.board(), "R G B . . . B Y R / G B . . . . Y R");
}

#[test]
fn the_ghost_climbs_as_the_way_opens() {
    let mut trial = stage("goal = 'ghost'\nqueue = 'R'", "G G R G G / G R R G / & . . . .");
    trial.shoot(0);
    assert_eq!((trial.board().as_str(), trial.ending()), ("G G & G G / G . . G", Some(Reason::GoalMet)));
}

#[test]
fn the_ceiling_comes_down_and_can_push_a_bubble_over_the_line() {
    let mut trial =
        stage("safe_rows = 4\nceiling_every = 2\nqueue = 'W P'", "R . . . . / G . . . / B . . . . / Y . . .");
    trial.shoot(0);
    assert_eq!((trial.bubbles().line, trial.bubbles().ceiling_in, trial.ending()), (4, Some(1), None));
    trial.shoot(2000);
    assert_eq!((trial.bubbles().line, trial.ending()), (3, Some(Reason::CrossedLine)));
}

#[test]
fn a_tall_stage_scrolls_with_its_lowest_bubble() {
    let mut trial = stage("queue = 'R'", &("G G G / B B / ".repeat(9) + "R R R / R R"));
    assert_eq!(trial.bubbles().line, 23);
    trial.shoot(0);
    assert_eq!(trial.bubbles().line, 21);
}

#[test]
fn a_lane_closes_its_gaps_refills_and_its_fairies_strike_the_boss() {
    let keys = "goal = { boss = 20 }\ncolors = 'W'\nlane_fairies = 0\nlane_bombs = 0\nqueue = 'R'\n\
                lanes = [{ from = '0,2', path = 'E E E E E' }]";
    let mut trial = stage(keys, ". . . . . . / . . . . . / $ G R* R B* Y");
    trial.shoot(0);
    // The far end dropped with its fairy, the green slid there, and three new whites did not pop.
    assert_eq!(trial.bubbles().bubbles.iter().map(|placed| placed.bubble.to_string()).collect::<String>(), "$WWWWG");
    assert_eq!(trial.seat().goals[0].done, 20);
}

/// A ragged board with nothing floating. An odd `top` makes the first row a short one.
fn random_grid(seed: u64, width: u8, top: i16) -> Grid {
    let (mut grid, mut random) = (Grid::new(width, top), Random::from_number(seed));
    let density = 45 + random.below(50);
    for r in top..top + 1 + random.below(12) as i16 {
        for col in 0..grid.row_length(r) {
            if random.below(100) < density {
                grid.put(Hex::in_row(col, r), Bubble::Plain(Color::from_code(random.below(3) as u8)));
            }
        }
    }
    grid
}

fn attached(grid: &Grid) -> BTreeSet<Hex> {
    let mut open: Vec<_> = grid.bubbles().map(|placed| placed.cell).filter(|cell| cell.r == grid.top()).collect();
    let mut held = BTreeSet::new();
    while let Some(cell) = open.pop() {
        if held.insert(cell) {
            open.extend(cell.neighbors().into_iter().filter(|&neighbor| grid.get(neighbor).is_some()));
        }
    }
    held
}

fn hanging_grid(seed: u64, width: u8, top: i16) -> Grid {
    let mut grid = random_grid(seed, width, top);
    for cell in grid.loose() {
        grid.take(cell);
    }
    grid
}

fn distance(cell: Hex, (x, y): (f64, f64)) -> f64 {
    (cell.center().0 - x).hypot(cell.center().1 - y)
}

/// Where a shot stops, found the slow way: by creeping along the unfolded line.
fn crept_stop(grid: &Grid, angle: i32) -> (f64, f64) {
    let (right, up) = (f64::from(angle) / 100.0).to_radians().sin_cos();
    let (span, cells) = (f64::from(grid.width()) - 1.0, grid.bubbles().map(|placed| placed.cell).collect::<Vec<_>>());
    let mut flown = 0.0;
    loop {
        let unfolded = (span / 2.0 + right * flown).rem_euclid(2.0 * span);
        let point = (0.5 + span - (unfolded - span).abs(), f64::from(grid.top() + 13) * ROW_HEIGHT - up * flown);
        let to_ceiling = point.1 - f64::from(grid.top()) * ROW_HEIGHT;
        match cells.iter().map(|&cell| distance(cell, point) - 0.82).fold(to_ceiling, f64::min) {
            ..1e-7 => return point,
            room => flown += room,
        }
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn exactly_the_unattached_bubbles_are_loose(seed: u64, width in 2..=24u8, top in -3..=0i16) {
        let grid = random_grid(seed, width, top);
        let held = attached(&grid);
        let expected: Vec<_> = grid.bubbles().map(|placed| placed.cell).filter(|cell| !held.contains(cell)).collect();
        prop_assert_eq!(grid.loose(), expected);
    }

    #[test]
    fn a_shot_lands_in_the_empty_attached_cell_nearest_its_first_contact(
        seed: u64, width in 2..=12u8, top in -3..=0i16, angle in prop_oneof![Just(0), -MAX_ANGLE..=MAX_ANGLE],
    ) {
        let mut grid = hanging_grid(seed, width, top);
        let cell = grid.landing(top + 12, Aim::new(angle).unwrap());
        let stop = crept_stop(&grid, angle);
        prop_assert!(grid.has_cell(cell) && grid.get(cell).is_none());
        let rivals = cell.neighbors().into_iter().filter(|&other| grid.has_cell(other));
        prop_assert!(rivals.into_iter().all(|other| distance(cell, stop) <= distance(other, stop) + 1e-4));
        grid.put(cell, Bubble::Stone);
        prop_assert!(attached(&grid).contains(&cell));
    }

    #[test]
    fn a_mirrored_shot_on_a_mirrored_board_lands_mirrored(seed: u64, width in 2..=12u8, top in -3..=0i16, angle in 1..=MAX_ANGLE) {
        let grid = hanging_grid(seed, width, top);
        let flip = |cell: Hex| Hex::in_row(grid.row_length(cell.r) - 1 - cell.col(), cell.r);
        let mut mirrored = Grid::new(width, top);
        grid.bubbles().for_each(|placed| mirrored.put(flip(placed.cell), placed.bubble));
        let cell = grid.landing(top + 12, Aim::new(angle).unwrap());
        let other = flip(mirrored.landing(top + 12, Aim::new(-angle).unwrap()));
        let stop = crept_stop(&grid, angle);
        prop_assert!(cell == other || (distance(cell, stop) - distance(other, stop)).abs() < 1e-5, "only a tie may differ");
    }

    #[test]
    fn garbage_never_overwrites_floats_or_kills_while_a_column_is_safe(seed: u64, count in 1..=7u16) {
        let setup = Setup::around(vec!["? ? ? ? ? ? ? ?".into()]);
        let mut field = Field::new(&setup, &mut Random::from_number(seed), Random::from_number(seed).into());
        field.grid = hanging_grid(seed, 8, 0);
        let (before, mut steps) = (field.grid.count(), Vec::new());
        field.add_garbage(count, &mut steps);
        let [Step::Garbage { bubbles }] = &steps[..] else { unreachable!() };
        prop_assert_eq!(field.grid.count(), before + bubbles.len() as u32);
        prop_assert_eq!(attached(&field.grid).len() as u32, field.grid.count());
        if field.lost().is_some() {
            field.grid.take(bubbles[bubbles.len() - 1].cell);
            let rise = |col: u8| field.grid.cast(f64::from(col) + 0.5, 12, Aim::STRAIGHT, |_, _| ());
            prop_assert!((0..8).all(|col| rise(col).r >= 12));
        } else {
            prop_assert_eq!(bubbles.len(), usize::from(count));
        }
    }
}

#[test]
fn an_aim_guide_ends_on_a_view_of_any_width() {
    let board = stage("", "R G B").bubbles();
    for width in [0, 1, 33, 255] {
        assert!(Flight::on(&BubbleBoard { width, ..board.clone() }, MAX_ANGLE).unwrap().path.len() < 200);
    }
}
