//! What `/api/v1` answers.

use super::*;

structs! {
    StageInfo {
        id: String, game: GameKind, #[serde(flatten)] text: StageText, goals: Vec<GoalProgress>, moves: Option<u16>,
        seconds: Option<u16>, stars: Vec<u32>, open: bool, requires: Option<String>,
    }
    Progress { id: String, stars: u8, best_score: u32, attempts: u32 }
    Login { token: String, account: Account }
    RoomListing {
        code: String, owner: Option<String>, queue: Option<Queue>, settings: RoomSettings, seated: Vec<String>,
        spectators: u32, playing: bool,
    }
    Leaderboard { rows: Vec<Standing>, offset: u32, more: bool }
    Standing {
        rank: u32, id: Id, name: String, rating: Option<Rating>, matches: Option<u32>, score: Option<u32>,
        replay: Option<Id>,
    }
    Profile { account: Account, created_at: u64, stars: u32, ratings: Vec<QueueRating> }
    QueueRating { queue: Queue, rating: Rating, matches: u32, wins: u32 }
    History { games: Vec<Outcome>, next: Option<String> }
    Export { profile: Profile, progress: Vec<Progress>, games: Vec<Outcome> }
    Playback { snapshot: Snapshot, diffs: Vec<Diff>, outcome: Outcome }
    OrderDone { message: String, password: Option<String> }

    Replay { header: Header, seed_hash: String, #[serde(flatten)] outcome: Outcome, entries: Vec<Entry> }
    Entry { time: u32, input: Input, checksum: u32 }
    Header { rules_version: u16, rules: Rules }
    StageRules { setup: Setup, goals: Vec<Goal>, moves: Option<u16>, seconds: Option<u16>, tuning: StageTuning }
    Goal { kind: GoalKind, color: Option<Color>, target: u32 }
    StageTuning {
        countdown_ms: u16, spare_move_points: u16, spare_special_points: u16, combo_ms: u16, combo_percent: u8,
        longest_combo: u8, fever_combo: u16, fever_ms: u16,
    }
    VersusRules {
        seats: Vec<GameKind>, wins_needed: u8, countdown_ms: u16, intermission_ms: u16, round_seconds: u16,
        escalation_from_seconds: u16, escalation_percent: u16, garbage_shown_ms: u16, garbage_due_ms: u16,
        garbage_at_once: u8, free_pieces: u8, auto_fire_ms: u16, empty_bonus: u8, fresh_rows: u8, bubble: Side,
        swap: Side,
    }
    Side { setup: Setup, attack_percent: u16, counted_at_most: u16, pressure_ms: u16, pressure: u8 }
    BubbleSetup {
        board: Vec<String>, colors: Vec<Color>, queue: Vec<Bubble>, bag: bool, safe_rows: u8, scroll: bool,
        ceiling_every: Option<u16>, orb: u16, feed_charge: u16, lanes: Vec<Lane>, lane_fairies: u8, lane_bombs: u8,
        fairy_damage: Option<u16>, scoring: BubbleScoring,
    }
    BubbleScoring { pop: u16, blast: u16, drop: u16, rescue: u16, strike: u16, streak_percent: u8, longest_streak: u8 }
    SwapSetup {
        board: Vec<String>, colors: Vec<Color>, queue: Vec<Piece>, specials: bool, calm: bool, ingredients: u16,
        stone_limit_percent: Option<u8>, scoring: SwapScoring,
    }
    SwapScoring { piece: u16, longest_cascade: u8, blocker: u16, jelly: u16, special: u16, ingredient: u16 }
}

enums! {
    Input {
        Move { seat: u8, counter: u32, action: Action }, Advance {}, Resign { seat: u8 }, Abandon { seat: u8 }, Void {},
    }
    Rules { Stage { text: StageText, stars: [u32; 3], rules: Box<StageRules> }, Versus(Box<VersusRules>) }
    Setup { Bubble(BubbleSetup), Swap(SwapSetup) }
}
