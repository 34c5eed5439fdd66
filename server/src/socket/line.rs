//! Frames in and out of one socket, and how it ends.

use std::time::Duration;

use axum::extract::ws::{CloseFrame, Message, WebSocket};
use bytes::Bytes;
use futures_util::{FutureExt, SinkExt};
use popfall_protocol::{
    Code, Refusal,
    wire::{ClientMessage, Encoding, ServerMessage, close},
};
use tokio::time::timeout;

use crate::app::App;

/// How long a closing socket may take to read its last words.
const LINGER: Duration = Duration::from_secs(1);
const LONGEST_CLOSE_REASON: usize = 123;

const SLOW_READER: Ending = Ending::Close(close::SLOW_READER, "Messages were left unread for too long.");

pub(super) enum Ending {
    /// The other side has gone.
    Gone,
    Close(u16, &'static str),
    /// A refusal, and then the close that goes with it.
    Refuse(Refusal),
}

impl From<Refusal> for Ending {
    fn from(refusal: Refusal) -> Self {
        Self::Refuse(refusal)
    }
}

pub(super) enum Received {
    Message(ClientMessage),
    Unreadable(Refusal),
    /// A ping or a pong.
    Control,
}

pub(super) struct Line {
    socket: WebSocket,
    encoding: Encoding,
    patience: Duration,
}

impl Line {
    pub(super) fn new(socket: WebSocket, encoding: Encoding, app: &App) -> Self {
        Self { socket, encoding, patience: Duration::from_secs(app.config.limits.silence_seconds.into()) }
    }

    pub(super) fn encoding(&self) -> Encoding {
        self.encoding
    }

    /// Safe to cancel.
    pub(super) async fn receive(&mut self) -> Result<Received, Ending> {
        let malformed = |cause: &str| {
            // The decoder quotes what it could not read, so keep it short and harmless.
            let cause: String = cause.chars().filter(|letter| !letter.is_control()).take(200).collect();
            Received::Unreadable(Refusal::new(Code::Malformed, format!("The message could not be read: {cause}")))
        };
        let decode = |frame: &[u8]| {
            self.encoding.decode(frame).map_or_else(|error| malformed(&error.to_string()), Received::Message)
        };
        match (self.socket.recv().await, self.encoding) {
            (Some(Ok(Message::Text(text))), Encoding::Json) => Ok(decode(text.as_bytes())),
            (Some(Ok(Message::Binary(bytes))), Encoding::Postcard) => Ok(decode(&bytes)),
            (Some(Ok(Message::Text(_) | Message::Binary(_))), _) => {
                Ok(malformed("JSON goes in text frames, and postcard in binary ones"))
            }
            (Some(Ok(Message::Ping(_) | Message::Pong(_))), _) => Ok(Received::Control),
            (Some(Ok(Message::Close(_))) | None, _) => Err(Ending::Gone),
            (Some(Err(error)), _) => Err(match error.into_inner().downcast_ref() {
                Some(tungstenite::Error::Capacity(_)) => Refusal::from(Code::TooLarge).into(),
                Some(tungstenite::Error::Protocol(_) | tungstenite::Error::Utf8(_)) => {
                    Ending::Close(close::PROTOCOL, "A frame was not valid WebSocket.")
                }
                _ => Ending::Gone,
            }),
        }
    }

    /// Waits for the socket, but not for ever. The timer is made only if there is a wait.
    async fn patiently(
        patience: Duration,
        write: impl Future<Output = Result<(), axum::Error>> + Unpin,
    ) -> Result<(), Ending> {
        let mut write = write;
        let written = match (&mut write).now_or_never() {
            Some(written) => written,
            None => Box::pin(timeout(patience, write)).await.map_err(|_| SLOW_READER)?,
        };
        written.map_err(|_| Ending::Gone)
    }

    /// Buffers an encoded message until the next flush.
    pub(super) async fn feed(&mut self, bytes: Bytes) -> Result<(), Ending> {
        let message = match self.encoding {
            Encoding::Json => Message::Text(bytes.try_into().map_err(|_| Ending::Gone)?),
            Encoding::Postcard => Message::Binary(bytes),
        };
        Self::patiently(self.patience, self.socket.feed(message)).await
    }

    pub(super) async fn flush(&mut self) -> Result<(), Ending> {
        Self::patiently(self.patience, self.socket.flush()).await
    }

    pub(super) async fn send(&mut self, message: &ServerMessage) -> Result<(), Ending> {
        self.feed(self.encoding.encode(message).into()).await?;
        self.flush().await
    }

    pub(super) async fn ping(&mut self) -> Result<(), Ending> {
        Self::patiently(self.patience, SinkExt::send(&mut self.socket, Message::Ping(Bytes::new()))).await
    }

    pub(super) async fn end(&mut self, ending: Ending, app: &App) {
        let _ = timeout(LINGER, self.say_goodbye(ending, app)).await;
    }

    async fn say_goodbye(&mut self, ending: Ending, app: &App) -> Result<(), Ending> {
        let (code, reason) = match ending {
            // Sends the answer to the other side's close frame.
            Ending::Gone => return self.flush().await,
            Ending::Close(code, reason) => (code, reason),
            Ending::Refuse(refusal) => {
                let code = refusal.code;
                app.metrics.count_refusal(code);
                self.send(&ServerMessage::Refused(refusal)).await?;
                (close_code(code), code.sentence())
            }
        };
        let reason = &reason[..reason.floor_char_boundary(LONGEST_CLOSE_REASON)];
        self.socket
            .send(Message::Close(Some(CloseFrame { code, reason: reason.into() })))
            .await
            .map_err(|_| Ending::Gone)?;
        while let Some(Ok(_)) = self.socket.recv().await {}
        if code == close::TOO_LARGE {
            // The rest of the frame is unread, so closing now would reset the connection over the reason.
            std::future::pending::<()>().await;
        }
        Ok(())
    }
}

fn close_code(code: Code) -> u16 {
    match code {
        Code::TooLarge => close::TOO_LARGE,
        Code::BadToken => close::BAD_TOKEN,
        Code::Banned => close::BANNED,
        Code::UnsupportedVersion => close::UNSUPPORTED_VERSION,
        Code::RateLimited => close::RATE_LIMITED,
        Code::ServerFull | Code::TooManyConnections | Code::Unavailable => close::TRY_LATER,
        _ => close::PROTOCOL,
    }
}
