//! A game's header: everything but the seed that decides how it plays.
//!
//! It holds every tunable number, so that a balance change or an edited stage breaks no old game.
//! Only a change of logic needs a new [`RULES_VERSION`].

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::Goal;
use crate::{
    Color, GameKind, Queue, bubble,
    field::{Flaw, Setup},
    stage::Stage,
    swap,
    wire::{Mode, StageText},
};

const RULES_VERSION: u16 = 1;

/// The most seats in a match.
pub const MAX_SEATS: u8 = 6;
/// The most rounds that a match can take to win.
pub const MAX_WINS_NEEDED: u8 = 3;

/// The rules of one game. Reading one checks it, so any header can be played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Header {
    rules_version: u16,
    rules: Rules,
}

#[derive(Deserialize)]
struct Unchecked {
    rules_version: u16,
    rules: Rules,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Rules {
    Stage { text: StageText, stars: [u32; 3], rules: Box<StageRules> },
    Versus(Arc<VersusRules>),
}

/// The part of a stage that affects play and score.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct StageRules {
    pub(crate) setup: Setup,
    pub(crate) goals: Vec<Goal>,
    pub(crate) moves: Option<u16>,
    pub(crate) seconds: Option<u16>,
    pub(super) tuning: StageTuning,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct StageTuning {
    pub(super) countdown_ms: u16,
    pub(super) spare_move_points: u16,
    pub(super) spare_special_points: u16,
    /// A move this soon after the last one adds to the combo.
    pub(super) combo_ms: u16,
    pub(super) combo_percent: u8,
    pub(super) longest_combo: u8,
    /// A fever starts at each multiple of this combo.
    pub(super) fever_combo: u16,
    pub(super) fever_ms: u16,
}

impl StageRules {
    pub(crate) fn new(setup: Setup, goals: Vec<Goal>, moves: Option<u16>, seconds: Option<u16>) -> Self {
        let tuning = StageTuning {
            countdown_ms: 3000,
            spare_move_points: 400,
            spare_special_points: 200,
            combo_ms: 2500,
            combo_percent: 10,
            longest_combo: 10,
            fever_combo: 10,
            fever_ms: 5000,
        };
        Self { setup, goals, moves, seconds, tuning }
    }

    pub(crate) fn check(&self) -> Result<(), Flaw> {
        self.setup.check()?;
        Flaw::check_range("goal", self.goals.len() as u64, 1, 12)?;
        Flaw::check_range("moves", self.moves.unwrap_or(1), 1, 9999)?;
        Flaw::check_range("seconds", self.seconds.unwrap_or(1), 1, 600)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct VersusRules {
    pub(super) seats: Vec<GameKind>,
    pub(super) wins_needed: u8,
    pub(super) countdown_ms: u16,
    pub(super) intermission_ms: u16,
    pub(super) round_seconds: u16,
    pub(super) escalation_from_seconds: u16,
    /// From then on, attacks and pressure grow by this much of their base each minute.
    pub(super) escalation_percent: u16,
    /// Garbage shows for at least the first time, and lands by the second.
    pub(super) garbage_shown_ms: u16,
    pub(super) garbage_due_ms: u16,
    pub(super) garbage_at_once: u8,
    /// Pieces of a move that do not count towards its attack.
    pub(super) free_pieces: u8,
    pub(super) auto_fire_ms: u16,
    /// What emptying a Bubble board sends, and the rows that it brings.
    pub(super) empty_bonus: u8,
    pub(super) fresh_rows: u8,
    pub(super) bubble: Side,
    pub(super) swap: Side,
}

/// One game's part in a match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Side {
    pub(super) setup: Setup,
    /// The garbage that 100 counted pieces send.
    pub(super) attack_percent: u16,
    /// The most pieces of one move that count, so that one lucky cascade does not decide a round.
    pub(super) counted_at_most: u16,
    pub(super) pressure_ms: u16,
    /// The rows or stones that each pressure brings.
    pub(super) pressure: u8,
}

impl VersusRules {
    fn current(seats: Vec<GameKind>, wins_needed: u8) -> Self {
        use Color::{Blue, Green, Orange, Purple, Red, Yellow};
        let random_rows = |lengths: &[usize]| lengths.iter().map(|&length| vec!["?"; length].join(" ")).collect();
        let colors = vec![Red, Orange, Yellow, Green, Blue, Purple];
        let bubble =
            bubble::Setup { colors, bag: true, orb: 0, ..bubble::Setup::around(random_rows(&[10, 9, 10, 9, 10])) };
        let swap = swap::Setup { stone_limit_percent: Some(60), ..swap::Setup::around(random_rows(&[8; 8])) };
        Self {
            seats,
            wins_needed,
            countdown_ms: 3000,
            intermission_ms: 3000,
            round_seconds: 300,
            escalation_from_seconds: 90,
            escalation_percent: 160,
            garbage_shown_ms: 1000,
            garbage_due_ms: 3000,
            garbage_at_once: 7,
            free_pieces: 3,
            auto_fire_ms: 8000,
            empty_bonus: 6,
            fresh_rows: 3,
            bubble: Side {
                setup: Setup::Bubble(bubble),
                attack_percent: 97,
                counted_at_most: 8,
                pressure_ms: 8000,
                pressure: 1,
            },
            swap: Side {
                setup: Setup::Swap(swap),
                attack_percent: 34,
                counted_at_most: 6,
                pressure_ms: 3900,
                pressure: 3,
            },
        }
    }

    pub(super) fn side(&self, kind: GameKind) -> &Side {
        match kind {
            GameKind::Bubble => &self.bubble,
            GameKind::Swap => &self.swap,
        }
    }

    fn check(&self) -> Result<(), Flaw> {
        Flaw::check_range("seats", self.seats.len() as u64, 2, MAX_SEATS.into())?;
        Flaw::check_range("wins_needed", self.wins_needed, 1, MAX_WINS_NEEDED.into())?;
        Flaw::check_range("round_seconds", self.round_seconds, 1, 3600)?;
        Flaw::check_range("escalation_percent", self.escalation_percent, 0, 1000)?;
        Flaw::check_range("garbage_at_once", self.garbage_at_once, 1, 100)?;
        Flaw::check_range("garbage_due_ms", self.garbage_due_ms, self.garbage_shown_ms.max(1).into(), 60_000)?;
        Flaw::check_range("auto_fire_ms", self.auto_fire_ms, 100, 60_000)?;
        Flaw::check_range("fresh_rows", self.fresh_rows, 1, 3)?;
        GameKind::ALL.iter().try_for_each(|&kind| {
            let side = self.side(kind);
            Flaw::check_range("pressure_ms", side.pressure_ms, 1000, 60_000)?;
            Flaw::check_range("pressure", side.pressure, 1, 16)?;
            if side.setup.kind() == kind {
                side.setup.check()
            } else {
                Err(Flaw::new("setup", "a side has the other game's board"))
            }
        })
    }
}

impl TryFrom<Unchecked> for Header {
    type Error = String;

    fn try_from(Unchecked { rules_version, rules }: Unchecked) -> Result<Self, String> {
        if rules_version != RULES_VERSION {
            return Err(format!(
                "the game has rules version {rules_version}, and this program plays version {RULES_VERSION}"
            ));
        }
        let checked = match &rules {
            Rules::Stage { rules, .. } => rules.check(),
            Rules::Versus(rules) => rules.check(),
        };
        checked.map(|()| Self { rules_version, rules }).map_err(|flaw| flaw.cause)
    }
}

impl Header {
    /// The header of an attempt at a stage.
    pub fn for_stage(stage: &Stage) -> Self {
        let rules =
            Rules::Stage { text: stage.text().clone(), stars: stage.stars(), rules: Box::new(stage.rules().clone()) };
        Self { rules_version: RULES_VERSION, rules }
    }

    /// The header of a match under today's numbers. `None` unless it has 2 to 6 seats and is first to 1, 2 or 3.
    pub fn for_match(seats: Vec<GameKind>, wins_needed: u8) -> Option<Self> {
        let rules = Rules::Versus(Arc::new(VersusRules::current(seats, wins_needed)));
        Unchecked { rules_version: RULES_VERSION, rules }.try_into().ok()
    }

    pub(super) fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(super) fn seat_count(&self) -> usize {
        match &self.rules {
            Rules::Stage { .. } => 1,
            Rules::Versus(rules) => rules.seats.len(),
        }
    }

    /// The game in each seat.
    pub fn seats(&self) -> Vec<GameKind> {
        match &self.rules {
            Rules::Stage { rules, .. } => vec![rules.setup.kind()],
            Rules::Versus(rules) => rules.seats.clone(),
        }
    }

    /// Whether the clock matters.
    pub fn is_timed(&self) -> bool {
        !matches!(&self.rules, Rules::Stage { rules, .. } if rules.seconds.is_none())
    }

    /// How a snapshot describes the game, given what the header does not know.
    pub fn mode(&self, stage_id: Option<&str>, queue: Option<Queue>, rated: bool) -> Mode {
        match &self.rules {
            Rules::Stage { text, stars, .. } => {
                Mode::Stage { id: stage_id.unwrap_or_default().into(), text: text.clone(), stars: stars.to_vec() }
            }
            Rules::Versus(rules) => Mode::Versus { wins_needed: rules.wins_needed, queue, rated },
        }
    }

    /// The same for two headers exactly when their scores can be compared: names, tips and stars do not count.
    pub fn scoring_fingerprint(&self) -> u64 {
        let json = match &self.rules {
            Rules::Stage { rules, .. } => serde_json::to_vec(rules),
            Rules::Versus(rules) => serde_json::to_vec(rules),
        };
        Sha256::digest(json.unwrap_or_default()).iter().take(8).fold(0, |number, &byte| number << 8 | u64::from(byte))
    }
}
