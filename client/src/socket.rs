//! One WebSocket to the server: the handshake, frames, and noticing that it has gone quiet.

use std::{future::poll_fn, pin::Pin, time::Duration};

use futures_util::{SinkExt, StreamExt};
use popfall_protocol::{
    Code, Refusal,
    wire::{ClientMessage, Encoding, Hello, REVISION, ServerMessage, Welcome},
};
use tokio::{
    net::TcpStream,
    time::{Instant, Sleep, sleep, timeout},
};
use tokio_tungstenite::{
    MaybeTlsStream, WebSocketStream, connect_async_with_config,
    tungstenite::{self, ClientRequestBuilder, Message, protocol::WebSocketConfig},
};

use crate::{Address, Error, Options, tls::choose_tls_provider};

const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(15);
/// The first period is partly silent at most. After the second the socket pings, and after the fourth it is dead.
const WATCH_PERIOD: Duration = Duration::from_secs(2);
const SILENT_PERIODS_TO_DEAD: u8 = 4;

pub(crate) struct Socket {
    stream: WebSocketStream<MaybeTlsStream<TcpStream>>,
    address: Address,
    encoding: Encoding,
    watch: Pin<Box<Sleep>>,
    silent_periods: u8,
    needs_flush: bool,
    pub(crate) last_frame_bytes: usize,
}

impl Socket {
    pub(crate) async fn open(options: &Options) -> Result<(Self, Box<Welcome>), Error> {
        let opening = timeout(HANDSHAKE_TIMEOUT, Self::handshake(options));
        opening.await.map_err(|_| options.address.unreachable("no answer in time"))?
    }

    async fn handshake(Options { address, token, encoding, bot }: &Options) -> Result<(Self, Box<Welcome>), Error> {
        choose_tls_provider();
        let uri = address.socket_url().parse().map_err(|_| Error::BadAddress(address.to_string()))?;
        let request = ClientRequestBuilder::new(uri).with_sub_protocol(encoding.subprotocol());
        // The default buffer of 128 KiB would be most of a load test's memory.
        let config = WebSocketConfig::default().read_buffer_size(2048);
        let (stream, _) =
            connect_async_with_config(request, Some(config), true).await.map_err(|error| match &error {
                tungstenite::Error::Http(response) => {
                    serde_json::from_slice::<Refusal>(response.body().as_deref().unwrap_or_default())
                        .map_or_else(|_| address.unreachable(&error), Error::Refused)
                }
                _ => address.unreachable(error),
            })?;
        let (address, watch) = (address.clone(), Box::pin(sleep(HANDSHAKE_TIMEOUT)));
        let mut socket = Self {
            stream,
            address,
            encoding: *encoding,
            watch,
            silent_periods: 0,
            needs_flush: false,
            last_frame_bytes: 0,
        };
        socket.feed(&ClientMessage::Hello(Hello { revision: REVISION, token: token.clone(), bot: *bot })).await?;
        match socket.receive().await? {
            ServerMessage::Welcome(welcome) => {
                socket.watch.as_mut().reset(Instant::now() + WATCH_PERIOD);
                Ok((socket, welcome))
            }
            ServerMessage::Refused(refusal) => Err(refusal.into()),
            _ => Err(Refusal::new(Code::Unknown, "the server did not answer the hello with a welcome").into()),
        }
    }

    /// Buffers a message. If this is cancelled, the message was not taken.
    pub(crate) async fn feed(&mut self, message: &ClientMessage) -> Result<(), Error> {
        let bytes = self.encoding.encode(message);
        let frame = match self.encoding {
            Encoding::Json => Message::text(String::from_utf8_lossy(&bytes).into_owned()),
            Encoding::Postcard => Message::binary(bytes),
        };
        poll_fn(|context| self.stream.poll_ready_unpin(context))
            .await
            .map_err(|error| self.address.unreachable(error))?;
        self.needs_flush = true;
        self.stream.start_send_unpin(frame).map_err(|error| self.address.unreachable(error))
    }

    /// Sends what is buffered, and waits for a message. Safe to cancel.
    pub(crate) async fn receive(&mut self) -> Result<ServerMessage, Error> {
        loop {
            if self.needs_flush {
                // A failed write shows again on reading, after any close frame that explains it.
                let _ = self.stream.flush().await;
                self.needs_flush = false;
            }
            let frame = tokio::select! {
                biased;
                frame = self.stream.next() => frame,
                () = &mut self.watch => {
                    self.note_silence().await?;
                    continue;
                }
            };
            self.silent_periods = 0;
            match frame {
                Some(Ok(frame @ (Message::Text(_) | Message::Binary(_)))) => {
                    self.last_frame_bytes = frame.len();
                    return self
                        .encoding
                        .decode(&frame.into_data())
                        .map_err(|error| Error::Protocol(error.to_string()));
                }
                Some(Ok(Message::Close(Some(frame)))) => {
                    return Err(Error::Closed { code: frame.code.into(), reason: frame.reason.to_string() });
                }
                Some(Ok(Message::Close(None))) | None => return Err(self.address.unreachable("the connection ended")),
                Some(Ok(_)) => {}
                Some(Err(error)) => return Err(self.address.unreachable(error)),
            }
        }
    }

    /// Counts periods rather than time, so that a program that was busy does not blame the server.
    async fn note_silence(&mut self) -> Result<(), Error> {
        self.watch.as_mut().reset(Instant::now() + WATCH_PERIOD);
        self.silent_periods += 1;
        if self.silent_periods >= SILENT_PERIODS_TO_DEAD {
            return Err(self.address.unreachable("the server went silent"));
        }
        if self.silent_periods == 2 {
            self.stream
                .feed(Message::Ping(Default::default()))
                .await
                .map_err(|error| self.address.unreachable(error))?;
            self.needs_flush = true;
        }
        Ok(())
    }

    /// Says goodbye, and waits briefly for the server to agree, which shows that it has read everything.
    pub(crate) async fn close(mut self) {
        let goodbye = async {
            let _ = self.stream.close(None).await;
            while let Some(Ok(_)) = self.stream.next().await {}
        };
        let _ = timeout(WATCH_PERIOD, goodbye).await;
    }
}
