use std::{collections::BTreeMap, time::Duration};

use rustix::process::Signal;
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;

use crate::harness::*;

const BRIEF: RoomSettings =
    RoomSettings { seats: 2, wins_needed: 1, only_game: None, public: false, chat: true, grace_seconds: 1 };

/// All that one client was told.
#[derive(Default)]
struct Diary {
    diffs: BTreeMap<(GameId, u32), Diff>,
    outcomes: BTreeMap<GameId, Outcome>,
}

/// Plays game after game, each about `length` moves long, until told to stop.
async fn play_on(mut guest: Guest, start: Ask, length: u32, stop: CancellationToken) -> (Guest, Diary) {
    let (mut diary, mut last_seen) = (Diary::default(), None);
    let mut pace = tokio::time::interval(Duration::from_millis(10));
    guest.send(start.clone());
    loop {
        let event = tokio::select! {
            () = stop.cancelled() => return (guest, diary),
            event = guest.client.next() => event.unwrap(),
            _ = pace.tick() => {
                match guest.can_move().then(|| (guest.seat().counter >= length, guest.game_id(), guest.legal_move())) {
                    Some((true, game, _)) => guest.send(Ask::Resign { game }),
                    Some((false, _, action)) => drop(guest.play(action)),
                    None => {}
                }
                continue;
            }
        };
        match event {
            Event::Desynced(desync) => panic!("{desync}"),
            Event::Message(Told::Diff(diff)) => {
                last_seen = Some((guest.game_id(), diff.seq));
                assert!(diary.diffs.insert((guest.game_id(), diff.seq), diff).is_none(), "a diff was told twice");
            }
            Event::Message(Told::Snapshot(snapshot)) => {
                assert!(
                    last_seen.is_none_or(|(game, seq)| game != snapshot.game || seq <= snapshot.state.seq),
                    "a game went back"
                );
            }
            Event::Message(Told::Finished(outcome)) => {
                assert!(diary.outcomes.insert(outcome.game, *outcome).is_none(), "a game finished twice");
                guest.send(start.clone());
            }
            Event::Message(Told::Welcome(welcome)) if welcome.games.is_empty() || guest.game().is_none() => {
                guest.send(start.clone())
            }
            _ => {}
        }
    }
}

/// `POPFALL_KILLS=100` runs it at length.
#[tokio::test(flavor = "multi_thread")]
async fn nothing_that_was_told_is_lost_or_doubled_by_kills_at_random_moments() {
    let kills = std::env::var("POPFALL_KILLS").map_or(4, |kills| kills.parse().unwrap());
    let mut server = Server::start("--no-rate-limits --rated-per-pair 100000").await;
    let (stop, mut players) = (CancellationToken::new(), JoinSet::new());
    for number in 0..16 {
        let start = match number % 4 {
            0 => Ask::PlayStage { stage: "open/endless".into(), restart: false },
            1 => Ask::PlayStage { stage: "bubble/boss".into(), restart: false },
            2 => Ask::Search { queue: Queue::Mixed, game: GameKind::Bubble },
            _ => Ask::Search { queue: Queue::Mixed, game: GameKind::Swap },
        };
        players.spawn(play_on(server.player().await, start, 10 + 5 * number, stop.clone()));
    }
    for kill in 0..=kills {
        // Stages alone make some 800 moves a second, so the larger counts reach past the matches' countdowns.
        let moves =
            if kill % 3 == 1 { getrandom::u32().unwrap() % 300 } else { 2500 + getrandom::u32().unwrap() % 1500 };
        server.until_metric("moves_total", |made| made >= f64::from(moves)).await;
        if kill < kills {
            server.crash_and_restart().await;
        }
    }
    stop.cancel();
    let diaries = players.join_all().await;

    let mut finishers = Vec::new();
    for (guest, diary) in diaries {
        let mut guest = server.relaunch(&guest.quit().await).await;
        for OpenGame { game, .. } in guest.welcome.games.clone() {
            guest.send(Ask::Resume { game });
            guest.send(Ask::Resign { game });
            hear!(guest, Told::Finished(_) | Told::Refused(_));
        }
        finishers.push((guest, diary));
    }
    let (mut compared, mut rated_in_all) = (0, 0);
    for (guest, diary) in finishers {
        let export = guest.api.export().await.unwrap();
        let mut replays = BTreeMap::new();
        for outcome in &export.games {
            replays.insert(outcome.game, server.api().replay(outcome.game).await.unwrap().verify().unwrap());
        }
        for ((game, seq), diff) in &diary.diffs {
            assert_eq!(&replays[game].diffs[*seq as usize - 1], diff);
        }
        diary.outcomes.iter().for_each(|(game, outcome)| assert_eq!(&replays[game].outcome, outcome));

        // Each rated match starts from the rating that the one before left, and the last leaves the stored one.
        let own_seats =
            export.games.iter().rev().flat_map(|game| &game.players).filter(|seat| seat.player.id == guest.id());
        let rated: Vec<_> =
            own_seats.filter_map(|seat| Some((seat.player.rating?.value, seat.new_rating?.value))).collect();
        assert!(rated.windows(2).all(|pair| pair[0].1 == pair[1].0), "{rated:?}");
        let stored = export.profile.ratings.first().map(|queue| (queue.matches as usize, queue.rating.value));
        assert_eq!(stored, rated.last().map(|last| (rated.len(), last.1)));
        let attempts: u32 = export.progress.iter().map(|stage| stage.attempts).sum();
        assert_eq!(attempts as usize, export.games.iter().filter(|game| game.stage.is_some()).count());
        (compared, rated_in_all) = (compared + diary.diffs.len(), rated_in_all + rated.len());
    }
    println!("{kills} kills: {compared} diffs and {rated_in_all} rating changes came back as they were told");
    assert!(compared > 1000 && rated_in_all > 0);
}

#[tokio::test]
async fn a_match_waits_for_its_players_after_a_restart_and_no_time_has_passed() {
    let mut server = Server::start("").await;
    let [mut owner, friend] = server.duel(RoomSettings::default()).await;
    owner.make_move().await;
    server.stop().await;
    hear!(owner, Told::Notice { kind: NoticeKind::Restarting, .. });
    assert_eq!(owner.closed().await, close::RESTARTING);
    assert!(!server.path("popfall.db-wal").exists() && !server.path("popfall.db.admin").exists());
    let before = owner.state().clone();

    server.launch().await;
    hear!(owner, Told::Snapshot(snapshot) if matches!(snapshot.hold, Some(Hold::Waiting { .. })));
    owner.play(STRAIGHT_UP);
    assert_eq!(owner.refusal().await, Code::OnHold);
    let _friend = server.relaunch(friend.token()).await;
    hear!(owner, Told::Snapshot(snapshot) if matches!(snapshot.hold, Some(Hold::Resuming { .. })));
    assert_eq!(hear!(owner, Told::Snapshot(snapshot) if snapshot.hold.is_none() => snapshot.state), before);
    owner.make_move().await;
}

#[tokio::test]
async fn if_nobody_returns_the_match_is_void() {
    let mut server = Server::start("").await;
    let guests = server.duel(BRIEF).await;
    server.crash_and_restart().await;
    server.until_metric("games", |games| games == 0.0).await;
    let result = server.relaunch(guests[0].token()).await.welcome.last_outcome.unwrap().result;
    assert!(result.reason == Reason::Void && result.seats.iter().all(|seat| !seat.won));
}

#[tokio::test]
async fn a_game_that_cannot_be_replayed_takes_no_other_down() {
    let mut server = Server::start("").await;
    let ([mut broken, _], mut sound) =
        (server.duel(RoomSettings::default()).await, server.duel(RoomSettings::default()).await);
    let mut soloist = server.player().await;
    soloist.play_stage("open/endless").await;
    soloist.make_move().await;
    broken.make_move().await;
    server.kill().await;
    let mut db = server.database().await;
    for game in [broken.game_id(), soloist.game_id()] {
        sqlx::query("UPDATE games SET seed = zeroblob(32) WHERE id = ?")
            .bind(game.bits() as i64)
            .execute(&mut db)
            .await
            .unwrap();
    }
    server.launch().await;

    assert_eq!(broken.outcome().await.result.reason, Reason::Void);
    assert_eq!(soloist.refusal().await, Code::GameOver);
    soloist.play_stage("open/endless").await;
    let [first, second] = &mut sound;
    tokio::join!(async { hear!(first, Told::Welcome(_)) }, async { hear!(second, Told::Welcome(_)) });
    first.make_move().await;
    assert!(server.log().contains("cannot be replayed"));
}

#[tokio::test]
async fn a_write_that_the_database_rejects_is_not_acknowledged_and_fails_no_other() {
    let server = Server::start("").await;
    server.execute("CREATE TRIGGER spoil BEFORE INSERT ON rooms BEGIN SELECT RAISE(ABORT, 'spoilt'); END").await;
    let (mut host, mut soloist) = (server.player().await, server.player().await);
    host.send(Ask::CreateRoom { settings: BRIEF, game: None });
    let (closed, _) = tokio::join!(host.closed(), soloist.win("easy/9"));
    assert_eq!((closed, host.room(), server.metric("rooms")), (close::TRY_LATER, None, 0.0));
    assert!(server.log().contains("spoilt") && server.get("/healthz", &[]).status() == 200);
}

#[tokio::test]
async fn the_sdk_notices_a_server_that_has_frozen() {
    let server = Server::start("").await;
    let mut guest = server.player().await;
    guest.play_stage("easy/9").await;
    server.signal(Signal::STOP);
    guest.play(STRAIGHT_UP);
    assert!(matches!(in_time(guest.next()).await, Ok(Event::Disconnected(_))) && !guest.is_connected());
    server.signal(Signal::CONT);
    assert!(guest.outcome().await.result.seats[0].won);
}
