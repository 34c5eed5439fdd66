//! What can go wrong.

use popfall_protocol::Refusal;

/// A failure that the SDK does not get past by itself.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not a server's address.
    #[error("{0:?} is not a server address, such as http://127.0.0.1:8080")]
    BadAddress(String),
    /// The server could not be reached, or the connection broke.
    #[error("cannot reach {server}: {cause}")]
    Unreachable {
        /// The address that was tried.
        server: String,
        /// What the network said.
        cause: String,
    },
    /// The server refused.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// The server closed the socket.
    #[error("the server closed the connection: {reason} ({code})")]
    Closed {
        /// One of [`close`](popfall_protocol::wire::close).
        code: u16,
        /// A sentence for people.
        reason: String,
    },
    /// What answered does not speak Popfall.
    #[error("the server's answer could not be read: {0}")]
    Protocol(String),
}
