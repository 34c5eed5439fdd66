//! What the SDK does about requests and topics when a server is old, busy or gone. Each test plays the server's part.

use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use popfall_client::{
    Client, Event, Options,
    protocol::{
        Code, GameId, PlayerId, Refusal, Seat, Seed,
        game::{Game, Header},
        stage::Stage,
        wire::{ClientMessage as Ask, ServerMessage as Told, topic::ROOMS, *},
    },
};
use tokio::net::{TcpListener, TcpStream};
use tokio_tungstenite::{
    WebSocketStream, accept_hdr_async,
    tungstenite::{
        Message,
        handshake::server::{Callback, ErrorResponse, Request, Response},
        protocol::CloseFrame,
    },
};

/// Far longer than anything should take.
const PATIENCE: Duration = Duration::from_secs(90);

struct Script {
    listener: TcpListener,
    socket: WebSocketStream<TcpStream>,
    client: Client,
}

struct AgreeOnPostcard;

impl Callback for AgreeOnPostcard {
    fn on_request(self, _: &Request, mut response: Response) -> Result<Response, ErrorResponse> {
        response.headers_mut().insert("sec-websocket-protocol", Encoding::Postcard.subprotocol().parse().unwrap());
        Ok(response)
    }
}

fn game_id() -> GameId {
    GameId::from_bits(1)
}

async fn welcome(listener: &TcpListener, revision: u16) -> WebSocketStream<TcpStream> {
    let mut socket = accept_hdr_async(listener.accept().await.unwrap().0, AgreeOnPostcard).await.unwrap();
    assert!(matches!(read(&mut socket).await, Ask::Hello(_)));
    let welcome = Welcome {
        revision,
        account: Account { id: PlayerId::from_bits(1), name: "Ada".into(), registered: false },
        token: Some("abc".into()),
        games: vec![OpenGame { game: game_id(), stage: Some("one".into()) }],
        room: None,
        last_outcome: None,
        server: ServerInfo { version: String::new(), web_build: String::new(), public_url: None, chat: true },
    };
    write(&mut socket, Told::Welcome(welcome.into())).await;
    socket
}

async fn read(socket: &mut WebSocketStream<TcpStream>) -> Ask {
    loop {
        if let Message::Binary(bytes) = socket.next().await.unwrap().unwrap() {
            return Encoding::Postcard.decode(&bytes).unwrap();
        }
    }
}

async fn write(socket: &mut WebSocketStream<TcpStream>, message: Told) {
    socket.send(Message::binary(Encoding::Postcard.encode(&message))).await.unwrap();
}

async fn event(client: &mut Client) -> Event {
    tokio::time::timeout(PATIENCE, client.next()).await.unwrap().unwrap()
}

impl Script {
    async fn start(revision: u16) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let options = Options::new(format!("http://{}", listener.local_addr().unwrap()).parse().unwrap());
        let (socket, client) = tokio::join!(welcome(&listener, revision), Client::connect(options));
        let mut script = Self { listener, socket, client: client.unwrap() };
        assert!(matches!(script.heard().await, Told::Welcome(_)));
        script
    }

    /// What the program hears next.
    async fn heard(&mut self) -> Told {
        match event(&mut self.client).await {
            Event::Message(message) => message,
            other => panic!("{other:?}"),
        }
    }

    async fn refusal_of(&mut self, request: u32) -> Refusal {
        match self.heard().await {
            Told::Answer { id, refusal: Some(refusal) } if id == request => refusal,
            other => panic!("{other:?}"),
        }
    }

    /// What the server is sent next, while the program hears nothing.
    async fn asked(&mut self) -> Ask {
        tokio::select! {
            message = read(&mut self.socket) => message,
            event = event(&mut self.client) => panic!("{event:?}"),
        }
    }

    async fn asked_to_follow(&mut self) -> u32 {
        match self.asked().await {
            Ask::Request { id, message } if *message == Ask::Follow { topic: ROOMS.into() } => id,
            other => panic!("{other:?}"),
        }
    }

    async fn assert_nothing_more_is_asked(&mut self) {
        self.client.send(Ask::Ping { nonce: 99 });
        assert_eq!(self.asked().await, Ask::Ping { nonce: 99 });
    }

    async fn answer(&mut self, id: u32, code: Option<Code>) {
        write(&mut self.socket, Told::Answer { id, refusal: code.map(Refusal::from) }).await;
    }

    async fn grant(&mut self, id: u32) {
        self.answer(id, None).await;
        assert_eq!(self.heard().await, Told::Answer { id, refusal: None });
    }

    async fn follow_rooms(&mut self) {
        let id = self.client.follow(ROOMS);
        assert_eq!(self.asked_to_follow().await, id);
        self.grant(id).await;
    }

    async fn show_stage(&mut self) {
        let header = Header::for_stage(&Stage::parse(b"game = 'bubble'\nboard = '. R R .'").unwrap());
        let text = StageText { name: "One".into(), tip: None, translations: Vec::new() };
        let snapshot = Snapshot {
            game: game_id(),
            seed_hash: String::new(),
            mode: Mode::Stage { id: "one".into(), text, stars: Vec::new() },
            players: Vec::new(),
            you: Some(Seat(0)),
            pace: None,
            hold: None,
            state: Game::new(header.into(), Seed::from_number(1)).state(),
        };
        write(&mut self.socket, Told::Snapshot(snapshot.into())).await;
        assert!(matches!(self.heard().await, Told::Snapshot(_)));
    }

    async fn hang_up(&mut self, code: u16) {
        self.socket.close(Some(CloseFrame { code: code.into(), reason: "Bye.".into() })).await.unwrap();
        assert!(matches!(event(&mut self.client).await, Event::Disconnected(_)));
    }

    async fn come_back(&mut self, revision: u16) {
        let (socket, first) = tokio::join!(welcome(&self.listener, revision), event(&mut self.client));
        assert!(matches!(first, Event::Message(Told::Welcome(_))), "{first:?}");
        self.socket = socket;
    }
}

fn exchange(counter: u32) -> Ask {
    Ask::Move(Move { game: game_id(), round: 1, counter, seen: 0, action: Action::Exchange {} })
}

#[tokio::test]
async fn a_revision_1_server_is_sent_nothing_new_and_the_program_learns_why() {
    let mut script = Script::start(1).await;
    let client = &mut script.client;
    assert_eq!(client.revision(), 1);
    for id in [client.request(Ask::Stand {}), client.follow(ROOMS), client.unfollow(ROOMS)] {
        assert_eq!(script.refusal_of(id).await.code, Code::UnsupportedVersion);
    }
    script.client.send(Ask::Follow { topic: ROOMS.into() });
    assert!(matches!(script.heard().await, Told::Refused(Refusal { code: Code::UnsupportedVersion, .. })));
    script.assert_nothing_more_is_asked().await;
}

#[tokio::test]
async fn a_request_on_a_broken_socket_is_answered_and_a_queued_one_waits() {
    let mut script = Script::start(2).await;
    let lost = [script.client.request(Ask::Stand {}), script.client.request(Ask::Start {})];
    script.asked().await;
    script.hang_up(close::RESTARTING).await;
    let id = script.client.request(Ask::LeaveRoom {});
    for id in lost {
        let refusal = script.refusal_of(id).await;
        assert!(refusal.code == Code::Unavailable && refusal.message.contains("may or may not"), "{refusal}");
    }
    script.come_back(2).await;
    assert_eq!(script.asked().await, Ask::Request { id, message: Ask::LeaveRoom {}.into() });
    script.grant(id).await;
}

#[tokio::test]
async fn a_follow_on_a_broken_socket_is_sent_again_unless_it_may_have_broken_it() {
    let mut script = Script::start(2).await;
    let id = script.client.follow(ROOMS);
    script.asked().await;
    script.hang_up(close::RESTARTING).await;
    script.come_back(2).await;
    assert_eq!(script.asked_to_follow().await, id);
    script.hang_up(close::TOO_LARGE).await;
    assert_eq!(script.refusal_of(id).await.code, Code::Unavailable);
    script.come_back(2).await;
    script.assert_nothing_more_is_asked().await;
}

#[tokio::test]
async fn a_topic_is_followed_again_quietly_however_busy_the_server_until_it_is_unfollowed() {
    let mut script = Script::start(2).await;
    script.follow_rooms().await;
    script.hang_up(close::RESTARTING).await;
    script.come_back(2).await;
    for code in [Some(Code::RateLimited), None] {
        let id = script.asked_to_follow().await;
        script.answer(id, code).await;
    }
    script.hang_up(close::RESTARTING).await;

    let id = script.client.unfollow(ROOMS);
    script.come_back(2).await;
    assert_eq!(script.asked().await, Ask::Request { id, message: Ask::Unfollow { topic: ROOMS.into() }.into() });
    script.grant(id).await;
    script.hang_up(close::RESTARTING).await;
    script.come_back(2).await;
    script.assert_nothing_more_is_asked().await;
    script.assert_nothing_more_is_asked().await;
}

#[tokio::test]
async fn a_topic_that_a_later_server_lacks_is_reported() {
    let mut script = Script::start(2).await;
    script.follow_rooms().await;
    script.hang_up(close::RESTARTING).await;
    script.come_back(1).await;
    let Told::Refused(refusal) = script.heard().await else { panic!("no refusal") };
    assert!(refusal.code == Code::UnsupportedVersion && refusal.message.contains(ROOMS), "{refusal}");
    script.assert_nothing_more_is_asked().await;
}

#[tokio::test]
async fn a_wrapped_move_takes_its_counter_and_never_overtakes_moves_that_are_resent() {
    let mut script = Script::start(2).await;
    script.show_stage().await;
    let id = script.client.request(exchange(5));
    assert!(!script.client.can_move());
    script.asked().await;
    assert!(!script.client.can_move());
    script.answer(id, Some(Code::Stale)).await;
    script.refusal_of(id).await;
    assert!(script.client.can_move());

    assert_eq!(script.client.play(Action::Exchange {}), Some(6));
    script.asked().await;
    script.hang_up(close::RESTARTING).await;
    let id = script.client.request(exchange(7));
    script.come_back(2).await;
    let refusal = script.refusal_of(id).await;
    assert_eq!((refusal.code, refusal.counter), (Code::Unavailable, Some(7)));
    assert_eq!(script.asked().await, Ask::Resume { game: game_id() });

    // The program's own `resume` is refused, which says nothing about the client's.
    let id = script.client.request(Ask::Resume { game: game_id() });
    script.asked().await;
    script.answer(id, Some(Code::RateLimited)).await;
    script.refusal_of(id).await;
    script.show_stage().await;
    assert_eq!(script.asked().await, exchange(6));
}
