//! One address cannot take what others need. `scripts/fairness` measures the delays and the memory.

use std::fs;

use futures_util::{SinkExt, future::join_all};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpSocket,
};
use tokio_tungstenite::tungstenite::protocol::frame::{
    Frame,
    coding::{Data, OpCode},
};

use crate::harness::*;

const BEHIND_A_PROXY: &str = "--trusted-proxies 127.0.0.1";
const HEAVY: &str = "192.0.2.1";

/// With a stage whose every move is a cascade of hundreds of kilobytes.
async fn server_with_huge_stage(flags: &str) -> Server {
    let mut server = Server::prepare(flags);
    let board = vec![["?"; 16].join(" "); 16].join("\n");
    let stage = format!(
        "game = 'swap'\nopen = true\ngoal = {{ score = 4000000000 }}\ncolors = 'R Y B'\nboard = '''\n{board}\n'''"
    );
    fs::write(server.path("stages/huge.toml"), stage).unwrap();
    server.launch().await;
    server
}

/// Gives every diff that the player was sent.
async fn play_huge_stage(server: &Server, encoding: Encoding) -> (Outcome, Vec<Diff>) {
    let (mut guest, mut diffs) = (Guest::connect(server, server.options().encoding(encoding)).await, Vec::new());
    guest.play_stage("huge").await;
    for _ in 0..10 {
        diffs.push(guest.make_move().await);
    }
    (guest.resign().await, diffs)
}

#[tokio::test]
async fn a_huge_stage_plays_in_both_encodings_and_its_diffs_come_whole_in_pieces() {
    let server = server_with_huge_stage("").await;
    for encoding in [Encoding::Json, Encoding::Postcard] {
        let (outcome, diffs) = play_huge_stage(&server, encoding).await;
        let response = server.get(&format!("/api/v1/replays/{}/diffs", outcome.game), &[]);
        assert_eq!(response.headers()["transfer-encoding"], "chunked");
        let playback: api::Playback = serde_json::from_slice(response.body()).unwrap();
        assert!(
            playback.diffs[..diffs.len()] == diffs
                && playback == server.api().replay(outcome.game).await.unwrap().verify().unwrap()
        );
    }
}

#[tokio::test]
async fn downloads_that_are_never_read_hold_up_no_other_address() {
    let server = server_with_huge_stage(BEHIND_A_PROXY).await;
    let (game, address) =
        (play_huge_stage(&server, Encoding::Postcard).await.0.game, server.address().parse().unwrap());
    let request =
        format!("GET /api/v1/replays/{game}/diffs HTTP/1.1\r\nhost: here\r\nx-forwarded-for: {HEAVY}\r\n\r\n");
    let mut unread = join_all((0..300).map(async |_| {
        let socket = TcpSocket::new_v4().unwrap();
        socket.set_recv_buffer_size(4096).unwrap();
        let mut stream = socket.connect(address).await.unwrap();
        stream.write_all(request.as_bytes()).await.map(|()| stream).unwrap()
    }))
    .await;
    in_time(futures_util::future::select_all(unread.iter_mut().map(|stream| Box::pin(stream.read_u8()))))
        .await
        .0
        .unwrap();

    let mut guest = server.player().await;
    guest.register("Ada").await;
    guest.play_stage("open/endless").await;
    guest.win("easy/9").await;
    guest.play_stage("open/endless").await;
    guest.api.playback(game).await.unwrap();
    let begun = unread.iter().filter(|stream| stream.try_read(&mut [0; 12]).is_ok()).count();
    assert!((1..=8).contains(&begun), "{begun} downloads were begun for one address");
}

#[tokio::test]
async fn an_export_of_many_pages_has_every_game_once() {
    let server = Server::start("--no-rate-limits").await;
    let (mut guest, mut wins) = (server.player().await, Vec::new());
    for _ in 0..201 {
        wins.insert(0, guest.win("easy/9").await);
    }
    assert!(guest.api.export().await.unwrap().games == wins);
}

#[tokio::test]
async fn rooms_that_one_address_has_abandoned_give_way() {
    let server = Server::start(&format!("{BEHIND_A_PROXY} --max-rooms 5")).await;
    for _ in 0..5 {
        let mut raw = Raw::open_with(&server, |request| request.with_header("x-forwarded-for", HEAVY)).await.unwrap();
        raw.ask(json!({ "hello": { "revision": 1 } })).await;
        assert!(raw.ask(json!({ "create_room": { "game": "swap" } })).await["room"].is_object());
    }
    server.until_metric("players", |players| players == 0.0).await;
    let _lobby = server.lobby(RoomSettings::default()).await;
    let mut rivals = [server.player().await, server.player().await];
    all_ask(&mut rivals, Ask::Search { queue: Queue::Swap, game: GameKind::Swap }).await;
    assert_eq!(server.metric("rooms"), 5.0);
}

#[tokio::test]
async fn endless_empty_frames_and_pings_before_a_hello_are_cut_off() {
    let server = Server::start("").await;
    let (mut fragmenter, mut pinger) = (Raw::greeted(&server).await, Raw::open(&server).await);
    for data in [Data::Text].into_iter().chain([Data::Continue; 2000]) {
        fragmenter.0.feed(Message::Frame(Frame::message(Vec::new(), OpCode::Data(data), false))).await.unwrap();
    }
    fragmenter.0.flush().await.unwrap();
    assert_eq!(fragmenter.ending().await, (Some("too_large".into()), close::TOO_LARGE));
    for _ in 0..20 {
        pinger.send(Message::Pong(Vec::new().into())).await;
    }
    assert_eq!(pinger.ending().await, (Some("rate_limited".into()), close::RATE_LIMITED));
}

#[tokio::test]
async fn a_reader_who_has_stopped_delays_nobody_and_is_cut_off() {
    let server = server_with_huge_stage("--max-queued-messages 100").await;
    let ([mut owner, _friend], mut slow) = (server.duel(RoomSettings::default()).await, Raw::greeted(&server).await);
    let game = slow.ask(json!({ "play_stage": { "stage": "huge" } })).await["snapshot"]["game"].take();
    for counter in 1..=90 {
        let (from, to) = (
            json!({ "col": counter % 15, "row": counter / 15 }),
            json!({ "col": counter % 15 + 1, "row": counter / 15 }),
        );
        let request = json!({ "game": game, "round": 1, "counter": counter, "seen": 0, "action": { "swap": { "from": from, "to": to } } });
        slow.send(Message::text(json!({ "move": request }).to_string())).await;
    }
    // Those diffs are more than the system will buffer, so a write to its socket is stuck.
    server.until_metric("moves_total", |moves| moves >= 1.0).await;
    owner.make_move().await;
    for _ in 0..101 {
        server.run(&["announce", "One more for the queue"]).await.unwrap();
        hear!(owner, Told::Notice { .. });
    }
    owner.make_move().await;
    assert_eq!(server.metric("sockets"), 3.0);
    assert_eq!(slow.ending().await.1, close::SLOW_READER);
}

#[tokio::test]
async fn a_classroom_behind_one_address_plays_bots_and_meets_no_limit() {
    let server = Server::start("").await;
    let class = join_all((0..60).map(async |_| {
        let mut pupil = server.player().await;
        pupil.send(Ask::CreateRoom { settings: RoomSettings::default(), game: Some(GameKind::Swap) });
        pupil.send(Ask::AddBot { game: GameKind::Bubble, skill: Skill::Easy });
        pupil.send(Ask::Ready { ready: true });
        pupil.make_move().await;
        pupil
    }));
    let class = class.await;
    assert_eq!((server.metric("games"), class.len()), (60.0, 60));
}
