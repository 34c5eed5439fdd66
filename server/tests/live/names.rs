//! Names in other scripts, and names that pass for another's.

use crate::harness::*;

#[tokio::test]
async fn a_persian_name_keeps_its_non_joiner_and_logs_in_without_it() {
    let server = Server::start("").await;
    let (ali, other) = (server.player().await, server.player().await);
    ali.register("علی\u{200c}رضا").await;
    assert_eq!(server.api().login("علیرضا", PASSWORD).await.unwrap().account.name, "علی\u{200c}رضا");
    assert_eq!(code_of(other.api.rename("علیرضا").await), Code::NameTaken);
    assert_eq!(code_of(other.api.rename("A\u{200c}li").await), Code::BadName);
}
