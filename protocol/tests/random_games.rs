//! Thousands of random games, with every piece on, as a client with no rules would see them.

use std::{collections::BTreeSet, sync::Arc};

use popfall_protocol::{
    GameKind, Hex, MatchTime, Seat, Seed, Skill,
    bot::{Bot, hint, simulate},
    bubble::Bubble,
    game::{Entry, Game, Header, Input},
    stage::Stage,
    swap::Piece,
    wire::{Action, Board, BubbleBoard, Diff, Encoding, GameState, SeatState, ServerMessage, SwapBoard},
};
use proptest::{
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};

/// Follows a game through the wire, and checks it after every entry.
struct Witness {
    mirror: GameState,
    log: Vec<Entry>,
}

impl Witness {
    fn new(game: &Game) -> Self {
        game.state().seats.iter().for_each(assert_settled);
        Self { mirror: game.state(), log: Vec::new() }
    }

    fn observe(&mut self, game: &Game, entry: Entry, diff: &Diff) {
        let encoding = if diff.seq % 16 == 1 { Encoding::Json } else { Encoding::Postcard };
        let frame = encoding.encode(&ServerMessage::Diff(diff.clone()));
        let ServerMessage::Diff(received) = encoding.decode(&frame).unwrap() else { unreachable!() };
        self.mirror.apply(&received).unwrap();
        assert_eq!(self.mirror, game.state());
        diff.boards.iter().for_each(|board| assert_settled(&self.mirror.seats[board.seat.index()]));
        self.log.push(entry);
    }

    fn assert_replays(&self, header: &Header, seed: Seed) {
        let stored = serde_json::from_str(&serde_json::to_string(header).unwrap()).unwrap();
        let mut again = Game::new(stored, seed);
        for &entry in &self.log {
            again.replay(entry).unwrap();
        }
        assert_eq!(again.state(), self.mirror);
    }
}

fn assert_settled(seat: &SeatState) {
    match &seat.board {
        Board::Bubble(board) => assert_nothing_floats(board),
        Board::Swap(board) => {
            assert!(
                board.rows.iter().flatten().all(|piece| !matches!(piece, Piece::Gap | Piece::Fuse | Piece::WideFuse))
            );
            let is_over =
                seat.out.is_some() || !seat.goals.is_empty() && seat.goals.iter().all(|goal| goal.done == goal.target);
            assert!(is_over || !has_line(board) && hint(seat).is_some(), "{:#?}", seat.board.lines());
        }
    }
}

fn has_line(board: &SwapBoard) -> bool {
    let color = |col: usize, row: usize| board.rows.get(row)?.get(col)?.color();
    let starts_line = |col, row, (cols, rows): (usize, usize)| {
        color(col, row).is_some() && (1..3).all(|step| color(col + step * cols, row + step * rows) == color(col, row))
    };
    (0..board.rows.len())
        .any(|row| (0..board.rows[0].len()).any(|col| starts_line(col, row, (1, 0)) || starts_line(col, row, (0, 1))))
}

fn assert_nothing_floats(board: &BubbleBoard) {
    let mut loose: BTreeSet<_> = board.bubbles.iter().map(|placed| placed.cell).collect();
    assert!(loose.iter().all(|cell| cell.r >= board.top && (0..board.row_length(cell.r)).contains(&cell.col())));
    let holds = board
        .bubbles
        .iter()
        .filter(|placed| placed.cell.r == board.top || matches!(placed.bubble, Bubble::Ghost | Bubble::Spawner));
    let mut held: Vec<_> = holds.map(|placed| placed.cell).collect();
    while let Some(cell) = held.pop() {
        if loose.remove(&cell) {
            held.extend(
                [(1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1)].map(|(q, r)| Hex { q: cell.q + q, r: cell.r + r }),
            );
        }
    }
    assert_eq!(loose, BTreeSet::new());
}

fn table(tokens: &'static str, lengths: Vec<usize>) -> impl Strategy<Value = String> {
    let token = select(tokens.split(' ').collect::<Vec<_>>());
    let rows: Vec<_> = lengths.into_iter().map(|length| prop::collection::vec(token.clone(), length)).collect();
    rows.prop_map(|rows| rows.iter().map(|row| row.join(" ") + "\n").collect())
}

fn bubble_stage() -> impl Strategy<Value = String> {
    (4..=12usize, 1..=8usize, 0..5).prop_flat_map(|(width, pairs, kind)| {
        let empty = |count: usize| ". ".repeat(count);
        let lane = format!("lanes = [{{ from = '0,{}', path = '{} SE W' }}]", 2 * pairs, "E ".repeat(width - 2));
        let (keys, last_rows) = match kind {
            0 => ("goal = 'clear'".into(), String::new()),
            1 if pairs < 6 => ("goal = { score = 9000 }\nceiling_every = 4".into(), String::new()),
            2 => ("goal = 'ghost'".into(), format!("& {}", empty(width - 1))),
            3 => (format!("goal = 'boss'\n{lane}"), format!("$ {}\n{}", empty(width - 1), empty(width - 1))),
            _ => ("goal = 'rescue'".into(), format!("?@ {}", empty(width - 1))),
        };
        let board = table("? ? ? ? ? ? ? ? ? ? R G ?* ?@ RG GB # ! =", [width, width - 1].repeat(pairs));
        board.prop_map(move |board| {
            format!(
                "game = 'bubble'\n{keys}\nmoves = 25\norb = 15\ncolors = 'R G B'\nboard = '''\n{board}{last_rows}'''"
            )
        })
    })
}

fn swap_stage() -> impl Strategy<Value = String> {
    let keys = select(vec![
        "goal = { ingredients = 4 }",
        "goal = { collect = { R = 90 } }",
        "seconds = 20",
        "calm = true",
        "specials = false",
    ]);
    (3..=10usize, 3..=10usize, 3..=6usize, keys).prop_flat_map(|(cols, rows, colors, keys)| {
        let colors = &"R O Y G B P "[..2 * colors];
        let board =
            table("? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ?~ ?~~ . . ?- ?| ?+ * [?] [?]~ I1 I2~ I3 M #", vec![cols; rows]);
        board.prop_map(move |board| {
            format!("game = 'swap'\n{keys}\nmoves = 12\ncolors = '{colors}'\nboard = '''\n{board}'''")
        })
    })
}

fn play_out(header: Header, seed: u64, mut bots: Vec<Bot>) {
    let (header, seed) = (Arc::new(header), Seed::from_number(seed));
    let mut game = Game::new(header.clone(), seed);
    let mut witness = Witness::new(&game);
    simulate(&mut game, &mut bots, |game, entry, diff| witness.observe(game, entry, diff));
    assert!(game.result().is_some() && game.next_deadline().is_none());
    witness.assert_replays(&header, seed);
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(seeded(1200))]

    #[test]
    fn bubble_stages_settle_mirror_and_replay(file in bubble_stage(), seed: u64, actions in prop::collection::vec(-8600..9400, 60)) {
        let (header, seed) = (Arc::new(Header::for_stage(&Stage::parse(file.as_bytes()).unwrap())), Seed::from_number(seed));
        let mut game = Game::new(header.clone(), seed);
        let mut witness = Witness::new(&game);
        for (number, counter) in actions.into_iter().zip(1..) {
            let action = match number {
                9100.. => Action::Feed {},
                8600.. => Action::Exchange {},
                angle => Action::Shoot { angle },
            };
            let input = Input::Move { seat: Seat(0), counter, action };
            match game.apply(MatchTime(counter), input) {
                Ok(diff) => witness.observe(&game, Entry::new(input, &diff), &diff),
                Err(_) => prop_assert_eq!(&game.state(), &witness.mirror),
            }
        }
        witness.assert_replays(&header, seed);
    }

    #[test]
    fn swap_stages_settle_mirror_and_replay(file in swap_stage(), seed: u64) {
        let stage = Stage::parse(file.as_bytes());
        prop_assume!(!stage.as_ref().is_err_and(|error| error.cause.contains("no move in any colouring")));
        play_out(Header::for_stage(&stage.unwrap()), seed, vec![Bot::hasty(seed)]);
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn matches_settle_mirror_and_replay(seats in prop::collection::vec(select(GameKind::ALL), 2..=6), wins in 1..=2u8, seed: u64) {
        let bot = |seat: u64| if seat == 0 { Bot::new(Skill::Normal, seed) } else { Bot::hasty(seed ^ seat) };
        let bots = (0..seats.len() as u64).map(bot).collect();
        let header = if seed % 2 == 0 { Header::for_match } else { Header::for_version_1_match };
        play_out(header(seats, wins).unwrap(), seed, bots);
    }
}
