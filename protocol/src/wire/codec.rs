//! The two encodings of a message.

use serde::{Serialize, de::DeserializeOwned};

/// How messages are written, chosen by WebSocket subprotocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// In text frames. The default.
    Json,
    /// In binary frames.
    Postcard,
}

/// A frame is not exactly one message.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct DecodeError(String);

impl Encoding {
    /// The subprotocol that selects it.
    pub const fn subprotocol(self) -> &'static str {
        match self {
            Self::Json => "popfall.v1.json",
            Self::Postcard => "popfall.v1.postcard",
        }
    }

    /// Writes one frame.
    ///
    /// # Panics
    /// If `message` is of a type that serde cannot write, which none of this crate's is.
    pub fn encode(self, message: &impl Serialize) -> Vec<u8> {
        match self {
            Self::Json => {
                let mut frame = Vec::with_capacity(1024);
                serde_json::to_writer(&mut frame, message).expect("wire types have string keys");
                frame
            }
            Self::Postcard => {
                postcard::to_extend(message, Vec::with_capacity(128)).expect("wire types have known lengths")
            }
        }
    }

    /// Reads one frame, all of it.
    pub fn decode<T: DeserializeOwned>(self, frame: &[u8]) -> Result<T, DecodeError> {
        match self {
            Self::Json => serde_json::from_slice(frame).map_err(|error| DecodeError(error.to_string())),
            Self::Postcard => match postcard::take_from_bytes(frame) {
                Ok((message, [])) => Ok(message),
                Ok((_, rest)) => Err(DecodeError(format!("{} bytes follow the message", rest.len()))),
                Err(error) => Err(DecodeError(error.to_string())),
            },
        }
    }
}
