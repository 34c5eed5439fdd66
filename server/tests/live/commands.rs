//! The `popfall` command against a live server.

use std::{fs, process::Stdio};

use tokio::io::{AsyncBufReadExt, BufReader};

use crate::harness::*;

#[tokio::test]
async fn the_bot_plays_a_stage_whose_progress_and_replay_can_be_checked() {
    let mut server = Server::start("").await;
    assert_eq!(server.popfall_json("progress").await, json!([]));
    assert!(server.popfall("bot --stage easy/10 --fast").await.unwrap_err().contains("stage_locked"));
    let game = server.popfall_json("bot --stage swap/classic --skill normal --fast").await;
    server.popfall_json("bot --stage easy/9 --fast").await;

    // The login follows the server to another port.
    server.stop().await;
    server.url = "http://127.0.0.1:0".into();
    server.launch().await;
    assert_eq!(
        server.popfall_json("progress").await[0],
        json!({ "id": "easy/9", "stars": 3, "best_score": 460, "attempts": 1 })
    );

    let replay: Value = serde_json::from_slice(
        server.get(&format!("/api/v1/replays/{}", game["replay"].as_str().unwrap()), &[]).body(),
    )
    .unwrap();
    assert_eq!(replay["result"]["seats"][0]["score"], game["score"]);
    let verify = async |pointer: &str, value: Value| {
        let mut changed = replay.clone();
        *changed.pointer_mut(pointer).unwrap() = value;
        fs::write(server.path("replay.json"), changed.to_string()).unwrap();
        server.popfall("replay verify replay.json").await
    };
    assert!(verify("/seed", replay["seed"].clone()).await.unwrap().contains("is verified"));
    for (pointer, value, message) in [
        ("/seed", json!("00".repeat(32)), "does not match the hash"),
        ("/entries/2/checksum", json!(0), "entry 3 (move 3 of seat 0"),
        ("/entries/1/input/move/action/swap/to/col", json!(99), "entry 2 (move 2 of seat 0"),
        ("/players/0/game", json!("bubble"), "do not fit its rules"),
        ("/stage", Value::Null, "do not fit its rules"),
        ("/result/seats/0/score", json!(1), "the recorded result"),
        ("/header/rules/stage/rules/setup/swap/colors", json!([]), "at least 3 colours"),
    ] {
        let said = verify(pointer, value).await.unwrap_err();
        assert!(said.contains(message), "{said}");
    }
}

#[tokio::test]
async fn a_fast_bot_finishes_a_stage_that_is_longer_than_the_limit_on_messages() {
    let mut server = Server::prepare("");
    let stage = "game = 'swap'\nopen = true\nspecials = false\ngoal = { score = 9999999 }\nmoves = 200";
    fs::write(server.path("stages/long.toml"), stage).unwrap();
    server.launch().await;
    assert_eq!(server.popfall_json("bot --stage long --fast").await["won"], false);
    assert_eq!(server.metric("moves_total"), 200.0);
}

#[tokio::test]
async fn two_bots_meet_in_a_quick_match() {
    let server = Server::start("--no-rate-limits --bot-offer-seconds 1000").await;
    let (bubble, swap) = tokio::join!(
        server.popfall_json("bot --quick bubble --mixed --skill easy --fast --profile a.json"),
        server.popfall_json("bot --quick swap --mixed --profile b.json")
    );
    assert!(bubble["replay"] == swap["replay"] && bubble["won"] != swap["won"], "{bubble} {swap}");
}

#[tokio::test]
async fn the_load_tool_measures_in_json_and_survives_a_crash() {
    let mut server = Server::start("--no-rate-limits").await;
    let mut command = server.popfall_command("load --players 8 --game bubble --rate 5 --seconds 6 --wire json --json");
    let mut load = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut progress = BufReader::new(load.stderr.take().unwrap()).lines();
    assert!(in_time(progress.next_line()).await.unwrap().unwrap().contains("measuring"));
    let moves_so_far = server.metric("moves_total");
    server.until_metric("moves_total", |moves| moves > moves_so_far + 16.0).await;
    server.crash_and_restart().await;

    let report: Value = serde_json::from_slice(&in_time(load.wait_with_output()).await.unwrap().stdout).unwrap();
    let counts = ["errors", "lost_moves", "desyncs", "reconnects"].map(|key| report[key].as_u64().unwrap());
    assert_eq!(counts, [0, 0, 0, 8], "{report}");
    assert!(report["moves"].as_u64() > Some(0) && report["bytes_per_move"].as_f64() > Some(100.0), "{report}");
}

#[tokio::test]
async fn the_load_tool_counts_moves_that_a_server_loses() {
    let mut server = Server::start("--no-rate-limits").await;
    let mut command = server.popfall_command("load --players 2 --game swap --rate 10 --seconds 6 --json");
    let mut load = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut progress = BufReader::new(load.stderr.take().unwrap()).lines();
    in_time(progress.next_line()).await.unwrap();
    server.until_metric("moves_total", |moves| moves > 10.0).await;
    server.kill().await;
    server.execute("DELETE FROM journal").await;
    server.launch().await;
    let report: Value = serde_json::from_slice(&in_time(load.wait_with_output()).await.unwrap().stdout).unwrap();
    assert!(report["lost_moves"].as_u64() >= Some(9), "{report}");
}

#[tokio::test]
async fn an_account_is_managed_from_the_command_line() {
    let server = Server::start("").await;
    let with_input = async |arguments: &str| {
        fs::write(server.path("input"), format!("{PASSWORD}\n")).unwrap();
        let output = server
            .popfall_command(arguments)
            .stdin(fs::File::open(server.path("input")).unwrap())
            .output()
            .await
            .unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    server.popfall("account rename Ada").await.unwrap();
    assert!(with_input("account password").await.starts_with("Ada (registered"));
    server.popfall("bot --stage easy/9 --fast --profile laptop.json").await.unwrap();
    assert!(with_input("account login ada --profile laptop.json").await.contains("leave this guest's progress behind"));
    assert!(with_input("account login ada --leave-guest --profile laptop.json").await.starts_with("Ada"));
    assert_eq!(server.popfall_json("account export --profile laptop.json").await["profile"]["account"]["name"], "Ada");
    assert!(with_input("account login ada --profile laptop.json").await.starts_with("Ada"));
    server.popfall("account logout --profile laptop.json").await.unwrap();
    assert_eq!(server.popfall_json("account --profile laptop.json").await["registered"], false);
    assert!(with_input("account delete --yes").await.contains("deleted"));
    assert!(server.popfall("account logout").await.unwrap_err().contains("not logged in"));
}
