//! The numbers of a match.

use serde::{Deserialize, Serialize};

use crate::{Color, GameKind, bubble, field::Setup, flaw::Flaw, plays::BigPlays, swap};

/// The most seats in a match.
pub const MAX_SEATS: u8 = 6;
/// The most rounds that a match can take to win.
pub const MAX_WINS_NEEDED: u8 = 3;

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
    /// Rules version 2. It keeps the fields above, which older programs read before they refuse the version.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) big_plays: Option<BigPlays>,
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
    pub(super) fn version_2(seats: Vec<GameKind>, wins_needed: u8) -> Self {
        let first = Self::version_1(seats, wins_needed);
        Self {
            garbage_shown_ms: first.garbage_due_ms,
            garbage_at_once: 5,
            escalation_from_seconds: 60,
            escalation_percent: 120,
            bubble: Side { attack_percent: 28, counted_at_most: u16::MAX, pressure_ms: 14_600, ..first.bubble },
            swap: Side { attack_percent: 21, counted_at_most: u16::MAX, pressure_ms: 7700, ..first.swap },
            big_plays: Some(BigPlays::STANDARD),
            ..first
        }
    }

    pub(super) fn version_1(seats: Vec<GameKind>, wins_needed: u8) -> Self {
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
            big_plays: None,
        }
    }

    pub(super) fn side(&self, kind: GameKind) -> &Side {
        match kind {
            GameKind::Bubble => &self.bubble,
            GameKind::Swap => &self.swap,
        }
    }

    pub(super) fn check(&self) -> Result<(), Flaw> {
        Flaw::check_range("seats", self.seats.len() as u64, 2, MAX_SEATS.into())?;
        Flaw::check_range("wins_needed", self.wins_needed, 1, MAX_WINS_NEEDED.into())?;
        Flaw::check_range("round_seconds", self.round_seconds, 1, 3600)?;
        Flaw::check_range("escalation_percent", self.escalation_percent, 0, 1000)?;
        Flaw::check_range("garbage_at_once", self.garbage_at_once, 1, 100)?;
        Flaw::check_range("garbage_due_ms", self.garbage_due_ms, self.garbage_shown_ms.max(1).into(), 60_000)?;
        Flaw::check_range("auto_fire_ms", self.auto_fire_ms, 100, 60_000)?;
        Flaw::check_range("fresh_rows", self.fresh_rows, 1, 3)?;
        self.big_plays.as_ref().map_or(Ok(()), BigPlays::check)?;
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
