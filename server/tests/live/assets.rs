//! The files of the browser client and the JavaScript SDK.

use std::{fs, path::Path};

use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

use crate::harness::*;

#[tokio::test]
async fn the_sdk_is_served_script_by_script_and_nothing_else_of_its_package() {
    let server = Server::start("").await;
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../client/js/src");
    let entries = walkdir::WalkDir::new(&folder).into_iter().map(Result::unwrap);
    let mut scripts = 0;
    for file in entries.filter(|entry| entry.file_type().is_file()) {
        let name = file.path().strip_prefix(&folder).unwrap().to_str().unwrap();
        let answer = server.get(&format!("/sdk/{name}"), &[]);
        if name.ends_with(".js") {
            let (served, written) = (String::from_utf8_lossy(answer.body()), fs::read_to_string(file.path()).unwrap());
            assert_eq!(served.lines().count(), written.lines().count(), "{name}");
            let is_commented = |text: &str| text.lines().any(|line| line.starts_with("//") || line.starts_with("/*"));
            assert!(is_commented(&written) && !is_commented(&served), "{name} is served without its comments");
            let exports = |text: &str| text.lines().filter(|line| line.starts_with("export ")).count();
            assert_eq!(exports(&served), exports(&written), "{name}");
            assert_eq!(answer.headers()["content-type"], "text/javascript; charset=utf-8");
            scripts += 1;
        } else {
            assert_eq!(answer.status(), 404, "{name}");
        }
    }
    assert!(scripts > 0);
    for path in ["/sdk/", "/sdk/package.json", "/sdk/../package.json", "/sdk/missing.js"] {
        assert_eq!(server.get(path, &[]).status(), 404, "{path}");
    }
}

#[tokio::test]
async fn the_only_inline_script_allowed_is_the_import_map_as_served() {
    let page = Server::start("").await.get("/", &[]);
    let html = String::from_utf8_lossy(page.body());
    let map = html.split(r#"<script type="importmap">"#).nth(1).and_then(|rest| rest.split("</script>").next());
    let hash = map.map(|map| format!(" 'sha256-{}'", BASE64_STANDARD.encode(Sha256::digest(map))));
    let policy = page.headers()["content-security-policy"].to_str().unwrap();
    assert!(policy.contains(&format!("script-src 'self'{};", hash.unwrap_or_default())), "{policy}");
}

#[tokio::test]
async fn a_page_of_any_origin_may_ask_whether_the_server_is_up() {
    let server = Server::start("--allowed-origins https://a.example").await;
    let health = server.get("/healthz", &[("origin", "https://b.example")]);
    assert_eq!(health.status(), 200);
    assert_eq!(health.headers()["access-control-allow-origin"], "*");
}
