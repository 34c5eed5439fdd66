//! What is stored as JSON. These are formats: a new field needs a default, and none is renamed.

use std::sync::Arc;

use popfall_protocol::{
    GameId, GameKind, PlayerId, Queue, Seed, Skill,
    game::Header,
    wire::{GameResult, Outcome, Participant, Player, Reason, RoomSettings, SeatResult},
};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::ratings::Glicko;

pub(super) fn to_json(record: &impl Serialize) -> String {
    serde_json::to_string(record).expect("records have string keys")
}

/// A header, and the key that it is stored under.
pub(crate) struct StoredHeader {
    pub(crate) id: i64,
    pub(crate) header: Arc<Header>,
    /// Which score table its games belong in.
    pub(crate) content: i64,
}

impl StoredHeader {
    pub(crate) fn new(header: Header) -> Arc<Self> {
        let id = Sha256::digest(to_json(&header)).iter().take(8).fold(0, |id, &byte| id << 8 | i64::from(byte));
        Self::with_id(id, header)
    }

    pub(super) fn with_id(id: i64, header: Header) -> Arc<Self> {
        Arc::new(Self { id, content: header.scoring_fingerprint() as i64, header: Arc::new(header) })
    }
}

/// Who plays a game, and where it came from.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct GameRecord {
    pub(crate) stage: Option<String>,
    pub(crate) queue: Option<Queue>,
    pub(crate) seats: Vec<SeatRecord>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct SeatRecord {
    pub(crate) player: PlayerId,
    /// Left out of a result, where it would outlive a rename or a deleted account.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) name: String,
    pub(crate) game: GameKind,
    pub(crate) bot: bool,
    /// Only the server's own bots have one.
    pub(crate) skill: Option<Skill>,
    /// Before the game, if it is rated.
    pub(crate) rating: Option<Glicko>,
}

impl SeatRecord {
    pub(crate) fn shown(&self) -> Player {
        Player {
            id: self.player,
            name: self.name.clone(),
            bot: self.bot,
            skill: self.skill,
            rating: self.rating.map(Glicko::shown),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct ResultRecord {
    pub(crate) game: GameRecord,
    reason: Reason,
    pub(super) finishes: Vec<Finish>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Finish {
    pub(super) won: bool,
    place: u8,
    pub(super) score: u32,
    pub(super) stars: u8,
    wins: u8,
    out: Option<Reason>,
    pub(super) new_rating: Option<Glicko>,
}

impl ResultRecord {
    /// `new_ratings` is by seat, or empty.
    pub(crate) fn new(game: GameRecord, result: &GameResult, new_ratings: &[Glicko]) -> Self {
        let finish = |(seat, &SeatResult { won, place, score, stars, wins, out })| Finish {
            won,
            place,
            score,
            stars,
            wins,
            out,
            new_rating: new_ratings.get::<usize>(seat).copied(),
        };
        Self { game, reason: result.reason, finishes: result.seats.iter().enumerate().map(finish).collect() }
    }

    pub(crate) fn outcome(&self, game: GameId, seed: Seed, finished_at: i64) -> Outcome {
        let participant = |(seat, finish): (&SeatRecord, &Finish)| Participant {
            player: seat.shown(),
            game: seat.game,
            new_rating: finish.new_rating.map(Glicko::shown),
        };
        let result =
            |&Finish { won, place, score, stars, wins, out, .. }| SeatResult { won, place, score, stars, wins, out };
        Outcome {
            game,
            stage: self.game.stage.clone(),
            queue: self.game.queue,
            players: self.game.seats.iter().zip(&self.finishes).map(participant).collect(),
            result: GameResult { reason: self.reason, seats: self.finishes.iter().map(result).collect() },
            seed: seed.reveal(),
            finished_at: finished_at as u64,
        }
    }

    pub(crate) fn forget_names(&mut self) {
        self.game.seats.iter_mut().filter(|seat| seat.skill.is_none()).for_each(|seat| seat.name.clear());
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct RoomRecord {
    pub(crate) owner: Option<PlayerId>,
    pub(crate) queue: Option<Queue>,
    #[serde(with = "SettingsRecord")]
    pub(crate) settings: RoomSettings,
    pub(crate) members: Vec<MemberRecord>,
    pub(crate) barred: Vec<PlayerId>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "RoomSettings")]
struct SettingsRecord {
    seats: u8,
    wins_needed: u8,
    only_game: Option<GameKind>,
    public: bool,
    chat: bool,
    grace_seconds: u16,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct MemberRecord {
    pub(crate) player: PlayerId,
    pub(crate) name: String,
    pub(crate) bot: bool,
    pub(crate) skill: Option<Skill>,
    /// None for the audience.
    pub(crate) game: Option<GameKind>,
    pub(crate) muted: Vec<PlayerId>,
}

impl MemberRecord {
    pub(crate) fn seated(&self, game: GameKind, rating: Option<Glicko>) -> SeatRecord {
        SeatRecord { player: self.player, name: self.name.clone(), game, bot: self.bot, skill: self.skill, rating }
    }
}
