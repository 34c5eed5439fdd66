//! What travels on the socket. Postcard depends on the order of every field and variant.

use super::{Bubble, Id, Piece, Square};

words! {
    GameKind { Bubble, Swap }
    Skill { Easy, Normal, Hard }
    Queue { Bubble, Swap, Mixed }
    Emote { Hello, GoodLuck, Wow, Oops, Thanks, GoodGame }
    LeftReason { Left, Removed, Closed }
    NoticeKind { Announcement, Restarting, Stalled, Recovered }
    GoalKind { Score, Clear, Rescue, Ghost, Boss, Collect, Jelly, Ingredients }
    BlastKind { Bomb, Line, Orb, Fairy }
    Shape { Row, Column, Cross, WideCross, Burst, WideBurst, Color, Board }
    Cause { Special, Convert, Hit, Moss, Garbage, Shuffle }
    Reason {
        GoalMet, OutOfMoves, TimeUp, CrossedLine, BoardEmpty, NoMoves, Petrified, Resigned, Disconnected, RoundsWon,
        Forfeit, Drawn, Void, TooLong,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[rustfmt::skip]
pub(crate) enum Color { R, O, Y, G, C, B, P, W }

enums! {
    Ask {
        Hello { revision: u16, token: Option<String>, bot: bool },
        Ping { nonce: u32 },
        Move { game: Id, round: u8, counter: u32, seen: u32, action: Action },
        PlayStage { stage: String, restart: bool },
        Resume { game: Id },
        Resign { game: Id },
        Hint { game: Id },
        CreateRoom { settings: RoomSettings, game: Option<GameKind> },
        JoinRoom { code: String, game: Option<GameKind> },
        LeaveRoom {},
        Sit { game: GameKind },
        Stand {},
        Ready { ready: bool },
        Start {},
        Configure { settings: RoomSettings },
        AddBot { game: GameKind, skill: Skill },
        Remove { player: Id },
        Chat { text: String },
        Emote { emote: Emote },
        Mute { player: Id, muted: bool },
        Search { queue: Queue, game: GameKind },
        CancelSearch {},
        AcceptBot { skill: Skill },
    }
    Told {
        Welcome(Box<Welcome>),
        Pong { nonce: u32, server_time: u64 },
        Refused(Refusal),
        Snapshot(Box<Snapshot>),
        Diff(Diff),
        Finished(Box<Outcome>),
        Hint { seq: u32, from: Square, to: Square },
        Room(Box<Room>),
        Left { reason: LeftReason },
        Chat { from: Id, name: String, text: String },
        Emote { from: Id, emote: Emote },
        Searching { queue: Queue, bot_offered: bool },
        SearchEnded {},
        Notice { kind: NoticeKind, text: String },
    }
    Action { Shoot { angle: i32 }, Exchange {}, Feed {}, Swap { from: Spot, to: Spot } }
    Mode {
        Stage { id: String, text: StageText, stars: Vec<u32> },
        Versus { wins_needed: u8, queue: Option<Queue>, rated: bool },
    }
    Hold { Waiting { remaining_ms: u32 }, Resuming { remaining_ms: u32 } }
    Phase {
        Countdown { until: u32 },
        Playing { until: Option<u32> },
        Intermission { winner: Option<u8>, until: u32 },
        Over { result: GameResult },
    }
    Board { Bubble(BubbleBoard), Swap(SwapBoard) }
    Event { Phase { phase: Phase }, Round { round: u8, seats: Vec<SeatState> } }
    Step {
        Shoot { bubble: Bubble, path: Vec<Point>, auto: bool },
        Land(PlacedBubble),
        Pop { cells: Vec<Hex>, points: u32 },
        Blast { kind: BlastKind, origin: Hex, cells: Vec<Hex>, points: u32 },
        Drop { cells: Vec<Hex>, points: u32 },
        Strike { origin: Hex, damage: u32 },
        Climb { path: Vec<Hex> },
        Advance { lane: u8, bubbles: Vec<Bubble> },
        Garbage { bubbles: Vec<PlacedBubble> },
        Rows { bubbles: Vec<PlacedBubble> },
        View { top: i16, line: i16 },
        Load { loaded: Bubble, next: Bubble },
        Charge { charge: u16 },
        CeilingIn { shots: u16 },
        Swap { from: Square, to: Square },
        Fire { origin: Square, shape: Shape },
        Clear { cells: Vec<Square>, wave: u8, points: u32 },
        Change { cause: Cause, pieces: Vec<PlacedPiece> },
        Jelly { cells: Vec<Square> },
        Fall { runs: Vec<Run> },
        Spawn { pieces: Vec<PlacedPiece> },
        Deliver { cells: Vec<Square>, points: u32 },
        Moves { left: u16 },
        Goal { index: u8, done: u32 },
        Streak { count: u16 },
        Fever { until: u32 },
        Bonus { points: u32 },
        Cancel { amount: u16 },
        Attack { to: u8, amount: u16 },
        Incoming { amount: u16, lands_at: Option<u32> },
        PressureAt { time: u32 },
        AutoFireAt { time: u32 },
        Out { reason: Reason },
        RoundWon { wins: u8 },
    }
}

structs! {
    Refusal { code: String, message: String, counter: Option<u32> }
    Welcome {
        revision: u16, account: Account, token: Option<String>, games: Vec<OpenGame>, room: Option<String>,
        last_outcome: Option<Outcome>, server: ServerInfo,
    }
    Account { id: Id, name: String, registered: bool }
    ServerInfo { version: String, web_build: String, public_url: Option<String>, chat: bool }
    OpenGame { game: Id, stage: Option<String> }
    Snapshot {
        game: Id, seed_hash: String, mode: Mode, players: Vec<Player>, you: Option<u8>, pace: Option<Pace>,
        hold: Option<Hold>, state: GameState,
    }
    StageText { name: String, tip: Option<String>, translations: Vec<Translation> }
    Translation { language: String, name: Option<String>, tip: Option<String> }
    Pace { per_second: u16, burst: u16 }
    Outcome {
        game: Id, stage: Option<String>, queue: Option<Queue>, players: Vec<Participant>, result: GameResult,
        seed: String, finished_at: u64,
    }
    Participant { player: Player, game: GameKind, new_rating: Option<Rating> }

    RoomSettings {
        seats: u8, wins_needed: u8, only_game: Option<GameKind>, public: bool, chat: bool, grace_seconds: u16,
    }
    Room {
        code: String, owner: Option<Id>, queue: Option<Queue>, settings: RoomSettings, members: Vec<Member>,
        game: Option<Id>,
    }
    Member { player: Player, game: Option<GameKind>, ready: bool, connected: bool }
    Player { id: Id, name: String, bot: bool, skill: Option<Skill>, rating: Option<Rating> }
    Rating { value: i32, provisional: bool }

    GameState { seq: u32, time: u32, round: u8, phase: Phase, seats: Vec<SeatState> }
    GameResult { reason: Reason, seats: Vec<SeatResult> }
    SeatResult { won: bool, place: u8, score: u32, stars: u8, wins: u8, out: Option<Reason> }
    SeatState {
        counter: u32, wins: u8, score: u32, out: Option<Reason>, moves_left: Option<u16>, goals: Vec<GoalProgress>,
        streak: u16, fever_until: Option<u32>, incoming: u16, lands_at: Option<u32>, pressure_at: Option<u32>,
        auto_fire_at: Option<u32>, checksum: u32, board: Board,
    }
    GoalProgress { kind: GoalKind, color: Option<Color>, done: u32, target: u32 }
    BubbleBoard {
        width: u8, view_rows: u8, top: i16, line: i16, bubbles: Vec<PlacedBubble>, loaded: Bubble, next: Bubble,
        charge: u16, full_charge: u16, ceiling_in: Option<u16>, lanes: Vec<Lane>,
    }
    SwapBoard { rows: Vec<Vec<Piece>>, jelly: Vec<Vec<u8>>, specials: bool, stone_limit: Option<u16> }
    Lane { spawner: Hex, path: Vec<Hex> }

    Diff { seq: u32, time: u32, boards: Vec<BoardDiff>, events: Vec<Event> }
    BoardDiff { seat: u8, counter: u32, steps: Vec<Step>, score: u32, checksum: u32 }
    PlacedBubble { cell: Hex, bubble: Bubble }
    PlacedPiece { cell: Square, piece: Piece }
    Run { cell: Square, count: u8, by: u8 }
    Hex { q: i16, r: i16 }
    Point { x: i32, y: i32 }
    Spot { col: i32, row: i32 }
}
