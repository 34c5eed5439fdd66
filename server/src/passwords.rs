//! Passwords, hashed with argon2id.

use argon2::{
    Argon2,
    password_hash::{PasswordHasher, PasswordVerifier, phc::PasswordHash},
};
use popfall_protocol::Code;
use unicode_normalization::UnicodeNormalization;

use crate::workers::Workers;

const LENGTHS: std::ops::RangeInclusive<usize> = 8..=128;

/// Keyboards differ in how they compose the same letters.
fn normalised(password: &str) -> String {
    password.nfkc().collect()
}

pub(crate) async fn hash(workers: &Workers, password: &str) -> Result<String, Code> {
    let password = normalised(password);
    if !LENGTHS.contains(&password.chars().count()) {
        return Err(Code::BadPassword);
    }
    let hashed = workers.run(move || Argon2::default().hash_password(password.as_bytes()).map(|hash| hash.to_string()));
    hashed.await?.map_err(|_| Code::Unavailable)
}

pub(crate) async fn verify(workers: &Workers, password: &str, hash: String) -> Result<(), Code> {
    let password = normalised(password);
    let matches = move || {
        PasswordHash::new(&hash).is_ok_and(|hash| Argon2::default().verify_password(password.as_bytes(), &hash).is_ok())
    };
    if workers.run(matches).await? { Ok(()) } else { Err(Code::WrongPassword) }
}
