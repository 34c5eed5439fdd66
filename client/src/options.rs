//! What a client is told before it connects.

use popfall_protocol::wire::Encoding;

use crate::Address;

/// How to connect.
#[derive(Clone)]
pub struct Options {
    pub(crate) address: Address,
    pub(crate) token: Option<String>,
    pub(crate) encoding: Encoding,
    pub(crate) bot: bool,
}

impl Options {
    /// A new guest, a person, in postcard.
    pub fn new(address: Address) -> Self {
        Self { address, token: None, encoding: Encoding::Postcard, bot: false }
    }

    /// Plays as the account that the token belongs to.
    pub fn token(self, token: impl Into<String>) -> Self {
        Self { token: Some(token.into()), ..self }
    }

    /// Chooses the encoding.
    pub fn encoding(self, encoding: Encoding) -> Self {
        Self { encoding, ..self }
    }

    /// Declares that a program plays, as every bot should.
    pub fn bot(self, bot: bool) -> Self {
        Self { bot, ..self }
    }
}
