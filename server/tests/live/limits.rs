use futures_util::SinkExt;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{TcpListener, TcpStream},
};

use crate::harness::*;

#[tokio::test]
async fn silent_connections_are_closed_but_one_that_only_answers_pings_is_kept() {
    let server = Server::start("--hello-seconds 2 --silence-seconds 2").await;
    let [mut background_tab, _half_open] = server.lobby(RoomSettings::default()).await;
    let (mut shy, mut mute) = (Raw::open(&server).await, TcpStream::connect(server.address()).await.unwrap());
    mute.write_all(b"GET / HTTP/1.1\r\n").await.unwrap();

    let (room, ending, _) = tokio::join!(
        async { hear!(background_tab, Told::Room(room) => room) },
        shy.ending(),
        in_time(async { mute.read_to_end(&mut Vec::new()).await })
    );
    assert_eq!(room.members.iter().map(|member| member.connected).collect::<Vec<_>>(), [true, false]);
    assert_eq!(ending, (None, close::TIMED_OUT));
}

#[tokio::test]
async fn a_spectator_who_never_reads_is_cut_off_and_the_match_goes_on() {
    let server = Server::start("--no-rate-limits --max-queued-messages 64 --silence-seconds 3").await;
    let [mut owner, _friend] = server.duel(RoomSettings::default()).await;
    let mut slow = Raw::greeted(&server).await;
    slow.ask(json!({ "join_room": { "code": owner.code() } })).await;
    let asks_for_snapshots = json!({ "resume": { "game": owner.game_id() } }).to_string();
    let flood = async { while slow.0.send(Message::text(&asks_for_snapshots)).await.is_ok() {} };
    let play = async {
        hear!(owner, Told::Room(room) if room.members.len() == 3 && !room.members[2].connected);
        owner.make_move().await;
    };
    tokio::join!(in_time(flood), play);
}

#[tokio::test]
async fn an_ordinary_burst_cuts_off_nobody() {
    let server = Server::start("").await;
    let mut guest = server.player().await;
    guest.play_stage("easy/9").await;
    let last = (0..80).filter_map(|_| guest.play(Action::Exchange {})).last().unwrap();
    hear!(guest, Told::Diff(diff) if diff.seq == last);
}

#[tokio::test]
async fn moves_past_the_pace_are_refused_and_a_flood_is_closed() {
    let server = Server::start("--moves-per-second 1 --messages-per-second 10").await;
    let [mut owner, _friend] = server.duel(RoomSettings::default()).await;
    assert_eq!(owner.game().unwrap().pace, Some(Pace { per_second: 1, burst: 5 }));
    owner.until_playing().await;
    for _ in 0..12 {
        owner.play(Action::Shoot { angle: 9000 });
    }
    for _ in 0..5 {
        assert_eq!(owner.refusal().await, Code::BadAngle);
    }
    hear!(owner, Told::Refused(refusal) if refusal.code == Code::TooFast);

    let mut flooder = Raw::greeted(&server).await;
    for _ in 0..400 {
        flooder.0.feed(Message::text(r#"{"ping":{}}"#)).await.unwrap();
    }
    flooder.0.flush().await.unwrap();
    assert_eq!(flooder.ending().await, (Some("rate_limited".into()), close::RATE_LIMITED));
}

#[tokio::test]
async fn past_a_limit_comes_a_coded_refusal_and_games_go_on() {
    let flags = "--max-connections-per-address 3 --guests-per-hour 3 --max-rooms 1 --joins-per-minute 2 --logins-per-minute 2 --starts-per-minute 1";
    let server = Server::start(flags).await;
    let [mut owner, _friend] = server.duel(RoomSettings::default()).await;
    let mut third = server.player().await;
    assert_eq!(code_of(Client::connect(server.options().token(third.token())).await), Code::TooManyConnections);
    assert_eq!(code_of(server.api().create_guest().await), Code::RateLimited);
    let create = Ask::CreateRoom { settings: RoomSettings::default(), game: None };
    assert_eq!(
        [third.refused(create.clone()).await, third.refused(create).await],
        [Code::TooManyRooms, Code::RateLimited]
    );
    assert_eq!(
        [third.refused(join("BBBBBB", None)).await, third.refused(join("CCCCCC", None)).await],
        [Code::UnknownRoom, Code::RateLimited]
    );
    for code in [Code::UnknownPlayer, Code::UnknownPlayer, Code::RateLimited] {
        assert_eq!(code_of(server.api().login("Nobody", PASSWORD).await), code);
    }
    owner.make_move().await;
    assert_eq!(server.metric("refusals_total{code=\"rate_limited\"}"), 4.0);
}

#[tokio::test]
async fn a_spectator_cannot_flood_a_room_with_changes() {
    let server = Server::start("--actions-per-minute 1").await;
    let settings = RoomSettings { seats: 3, ..RoomSettings::default() };
    let ([mut owner, _friend], mut pest) = (server.lobby(settings).await, server.player().await);
    pest.send(join(&owner.code(), None));
    for _ in 0..30 {
        pest.send(Ask::Sit { game: GameKind::Swap });
        pest.send(Ask::Stand {});
    }
    assert_eq!(pest.refusal().await, Code::RateLimited);
    assert!(owner.drain().await.len() <= 42);
}

#[tokio::test]
async fn the_sdk_asks_again_for_a_snapshot_that_a_limit_refused() {
    let server = Server::start("--actions-per-minute 20").await;
    let mut guest = server.player().await;
    guest.play_stage("open/endless").await;
    let game = guest.game_id();
    (0..45).for_each(|_| guest.send(Ask::Hint { game }));
    assert_eq!(guest.refusal().await, Code::RateLimited);
    guest.send(Ask::Chat { text: "A frame this large ends the socket. ".repeat(200) });
    in_time(async { while !matches!(guest.next().await.unwrap(), Event::Message(Told::Snapshot(_))) {} }).await;
    guest.make_move().await;
}

#[tokio::test]
async fn guessing_a_password_locks_out_only_the_guesser() {
    let server = Server::start("--trusted-proxies 127.0.0.1 --logins-per-minute 10").await;
    server.player().await.register("Ada").await;
    let guess = || {
        let request = ureq::post(format!("{}/api/v1/login", server.url)).header("x-forwarded-for", "192.0.2.1");
        let request = request.config().proxy(None).http_status_as_error(false).build();
        request.send_json(json!({ "name": "Ada", "password": "a guess" })).unwrap().status().as_u16()
    };
    assert_eq!([guess(), guess()], [403, 429]);
    server.api().login("Ada", PASSWORD).await.unwrap();
}

#[tokio::test]
async fn lifting_the_rate_limits_lifts_no_other() {
    let server =
        Server::start("--no-rate-limits --max-connections 2 --max-connections-per-address 1 --guests-per-hour 1").await;
    let _both = (server.player().await, server.player().await);
    assert_eq!(Raw::open(&server).await.ending().await, (Some("server_full".into()), close::TRY_LATER));
}

#[tokio::test]
async fn a_classroom_behind_one_address_meets_no_limit() {
    let server = Server::start("").await;
    let mut class = futures_util::future::join_all((0..20).map(|_| server.duel(RoomSettings::default()))).await;
    futures_util::future::join_all(class.iter_mut().flatten().map(async |pupil| {
        pupil.api.set_password(None, PASSWORD).await.unwrap();
        pupil.api.stages().await.unwrap();
    }))
    .await;
    assert_eq!(server.metric("players"), 40.0);
}

#[tokio::test]
async fn forwarded_addresses_count_only_from_a_trusted_proxy() {
    for (flags, second_status) in [("", 429), ("--trusted-proxies 127.0.0.1", 200)] {
        let server = Server::start(&format!("--requests-per-minute 1 {flags}")).await;
        let status = |forwarded| server.get("/api/v1/server", &[("x-forwarded-for", forwarded)]).status().as_u16();
        assert_eq!(
            [status("192.0.2.1"), status("192.0.2.2"), status("192.0.2.3, 192.0.2.1")],
            [200, second_status, 429]
        );
    }
}

#[tokio::test]
async fn any_origin_is_welcome_unless_the_host_lists_some() {
    for (flags, is_stranger_welcome) in [("", true), ("--allowed-origins https://friend.example", false)] {
        let server = Server::start(flags).await;
        for (origin, is_welcome) in
            [("https://friend.example", true), (&server.url, true), ("https://stranger.example", is_stranger_welcome)]
        {
            let response = server.get("/api/v1/server", &[("origin", origin)]);
            assert_eq!(
                (response.status() == 200, response.headers().contains_key("access-control-allow-origin")),
                (is_welcome, is_welcome)
            );
            assert_eq!(
                Raw::open_with(&server, |request| request.with_header("origin", origin)).await.is_some(),
                is_welcome
            );
        }
    }
}

/// Serves the server under `/games/popfall`, and nowhere else.
async fn prefix_proxy(server: String) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}/games/popfall/", listener.local_addr().unwrap());
    tokio::spawn(async move {
        while let Ok((mut client, _)) = listener.accept().await {
            let mut upstream = TcpStream::connect(&server).await.unwrap();
            let mut head = Vec::new();
            while !head.ends_with(b"\r\n") {
                head.push(client.read_u8().await.unwrap());
            }
            let line = String::from_utf8(head).unwrap();
            let (method, rest) = line.split_once(" /games/popfall/").expect("every request keeps the prefix");
            let close = if rest.starts_with("ws ") { "" } else { "connection: close\r\n" };
            upstream.write_all(format!("{method} /{rest}{close}").as_bytes()).await.unwrap();
            tokio::spawn(async move { tokio::io::copy_bidirectional(&mut client, &mut upstream).await });
        }
    });
    url
}

#[tokio::test]
async fn the_sdk_works_under_a_path_prefix() {
    let server = Server::start("").await;
    let address: popfall_client::Address = prefix_proxy(server.address().into()).await.parse().unwrap();
    let won = Guest::connect(&server, Options::new(address.clone())).await.win("easy/9").await;
    assert_eq!(Api::new(address).replay(won.game).await.unwrap().outcome, won);
}

#[tokio::test]
async fn the_sdk_speaks_tls_to_a_secure_address() {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let options = Options::new(format!("wss://{}", listener.local_addr().unwrap()).parse().unwrap());
    let first_byte = async { listener.accept().await.unwrap().0.read_u8().await.unwrap() };
    let (first_byte, outcome) = in_time(async { tokio::join!(first_byte, Client::connect(options)) }).await;
    assert_eq!(first_byte, 22, "a TLS handshake");
    assert!(matches!(outcome.err(), Some(Error::Unreachable { .. })));
}

#[tokio::test]
async fn the_api_speaks_tls_before_any_socket_has() {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let api = Api::new(format!("https://{}", listener.local_addr().unwrap()).parse().unwrap());
    let first_byte = async { listener.accept().await.unwrap().0.read_u8().await.unwrap() };
    assert_eq!(in_time(async { tokio::join!(first_byte, api.server()) }).await.0, 22, "a TLS handshake");
}
