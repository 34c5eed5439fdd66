//! `/api/v1`, read into the frozen types.

use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;
use ureq::http::{Request, Response};

use super::{client::OldClient, release::*};
use crate::harness::Server;

pub(super) struct OldApi {
    base: String,
    token: Option<String>,
    /// The rules version that the matches it reads must have.
    match_rules: u16,
}

impl OldApi {
    pub(super) fn anonymous(server: &Server) -> Self {
        Self { base: format!("{}/api/v1", server.url), token: None, match_rules: 2 }
    }

    pub(super) fn with_token(server: &Server, token: &str) -> Self {
        Self { token: Some(token.into()), ..Self::anonymous(server) }
    }

    /// For matches that the release itself began.
    pub(super) fn for_released_matches(self) -> Self {
        Self { match_rules: 1, ..self }
    }

    /// `route` is a method and a path, and a null body is left out.
    pub(super) fn request(&self, route: &str, body: Value) -> Response<Vec<u8>> {
        let (method, path) = route.split_once(' ').unwrap();
        let mut request = Request::builder().method(method).uri(format!("{}{path}", self.base));
        if let Some(token) = &self.token {
            request = request.header("authorization", format!("Bearer {token}"));
        }
        let agent = ureq::Agent::from(ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build());
        let response = match body {
            Value::Null => agent.run(request.body(()).unwrap()),
            body => agent.run(request.header("content-type", "application/json").body(body.to_string()).unwrap()),
        };
        response.unwrap().map(|mut body| body.read_to_vec().unwrap())
    }

    #[track_caller]
    pub(super) fn call<T: Serialize + DeserializeOwned>(&self, route: &str, body: Value) -> T {
        let response = self.request(route, body);
        assert_eq!(response.status(), 200, "{route}: {}", String::from_utf8_lossy(response.body()));
        read(route, &response)
    }

    #[track_caller]
    pub(super) fn get<T: Serialize + DeserializeOwned>(&self, path: &str) -> T {
        self.call(&format!("GET {path}"), Value::Null)
    }

    /// The status and the code, as in `404 not_found`.
    #[track_caller]
    pub(super) fn refused(&self, route: &str, body: Value) -> String {
        let response = self.request(route, body);
        format!("{} {}", response.status().as_u16(), read::<Refusal>(route, &response).code)
    }

    /// Reads a finished game in both of its forms, and gives its diffs.
    pub(super) fn check_replay(&self, outcome: &Outcome) -> Vec<Diff> {
        let replay: Replay = self.get(&format!("/replays/{}", outcome.game));
        // A released verifier refuses a match by its version, which it must still be able to read.
        let version = if outcome.stage.is_some() { 1 } else { self.match_rules };
        assert_eq!((replay.header.rules_version, &replay.outcome), (version, outcome));

        let Playback { mut snapshot, diffs, outcome: shown } = self.get(&format!("/replays/{}/diffs", outcome.game));
        assert_eq!((&shown, &snapshot.seed_hash, diffs.len()), (outcome, &replay.seed_hash, replay.entries.len()));
        diffs.iter().for_each(|diff| snapshot.state.apply(diff));
        assert_eq!(snapshot.state.phase, Phase::Over { result: outcome.result.clone() });
        diffs
    }

    /// Also checks that the replay ends with all that a client was told since its last snapshot.
    pub(super) fn check_replay_seen_by(&self, outcome: &Outcome, client: &OldClient) {
        assert!(client.is_over());
        assert!(self.check_replay(outcome).ends_with(&client.diffs));
    }
}

#[track_caller]
fn read<T: Serialize + DeserializeOwned>(route: &str, response: &Response<Vec<u8>>) -> T {
    assert_eq!(response.headers()["content-type"], "application/json", "{route}");
    match Encoding::Json.decode(response.body()) {
        Ok(answer) => answer,
        Err(cause) => panic!("0.1.0 cannot read {route}: {cause} in {}", String::from_utf8_lossy(response.body())),
    }
}
