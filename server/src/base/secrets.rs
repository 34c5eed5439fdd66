//! Ids and tokens, from the operating system's randomness.

use popfall_protocol::PlayerId;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

pub(crate) fn random_bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the operating system provides randomness");
    bytes
}

pub(crate) fn random_number() -> u64 {
    u64::from_le_bytes(random_bytes())
}

pub(crate) fn new_player_id() -> PlayerId {
    PlayerId::from_bits(random_number())
}

pub(crate) fn new_token() -> String {
    hex::encode(random_bytes::<32>())
}

/// All that is kept of a token. It has 256 random bits, so a fast hash is enough.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct TokenHash(pub(crate) [u8; 32]);

impl TokenHash {
    pub(crate) fn of(token: &str) -> Self {
        Self(Sha256::digest(token).into())
    }
}
