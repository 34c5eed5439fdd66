//! Helpers that the rule tests share.

use proptest::test_runner::{Config, RngSeed};

use crate::{
    Code, MatchTime, Seat, Seed,
    game::{Game, Header, Input},
    stage::Stage,
    swap::Spot,
    wire::{Action, Reason, SeatState, Step},
};

pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub(crate) fn swap_action((from_col, from_row): (i32, i32), (to_col, to_row): (i32, i32)) -> Action {
    Action::Swap { from: Spot { col: from_col, row: from_row }, to: Spot { col: to_col, row: to_row } }
}

/// A stage in play. Every move is also checked against a mirror that applies only diffs.
pub(crate) struct Trial(pub(crate) Game);

impl Trial {
    /// `board` has its rows separated by `/`.
    pub(crate) fn new(game: &str, keys: &str, board: &str) -> Self {
        let file = format!("game = '{game}'\n{keys}\nboard = '''\n{}\n'''", board.replace('/', "\n"));
        let stage = Stage::parse(file.as_bytes()).unwrap();
        Self(Game::new(Header::for_stage(&stage).into(), Seed::from_number(0)))
    }

    pub(crate) fn play_at(&mut self, time: u32, action: Action) -> Result<Vec<Step>, Code> {
        let mut mirror = self.0.state();
        let input = Input::Move { seat: Seat(0), counter: self.0.seq() + 1, action };
        let outcome = self.0.apply(MatchTime(time), input).inspect(|diff| mirror.apply(diff).unwrap());
        assert_eq!(mirror, self.0.state());
        outcome.map(|mut diff| diff.boards.remove(0).steps)
    }

    pub(crate) fn play(&mut self, action: Action) -> Result<Vec<Step>, Code> {
        self.play_at(0, action)
    }

    pub(crate) fn seat(&self) -> SeatState {
        self.0.state().seats.remove(0)
    }

    pub(crate) fn board(&self) -> String {
        self.seat().board.lines().join(" / ")
    }

    pub(crate) fn ending(&self) -> Option<Reason> {
        self.0.result().map(|result| result.reason)
    }
}
