//! Plays the first Bubble stage on a local server, and prints the score.

use popfall_client::{
    Client, Event, Options,
    protocol::{
        Seat, Skill,
        bot::Bot,
        wire::{ClientMessage, ServerMessage},
    },
};

#[tokio::main]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut client = Client::connect(Options::new("http://127.0.0.1:8080".parse()?).bot(true)).await?;
    let mut bot = Bot::new(Skill::Hard, 1);
    client.send(ClientMessage::PlayStage { stage: "bubble/01".into(), restart: false });
    loop {
        match client.next().await? {
            Event::Message(ServerMessage::Finished(outcome)) => {
                println!("scored {}", outcome.result.seats[0].score);
                return Ok(());
            }
            Event::Message(ServerMessage::Refused(refusal)) => return Err(refusal.into()),
            _ => {}
        }
        if let Some(game) = client.game().filter(|_| client.can_move()) {
            // A socket may send 50 messages a second.
            tokio::time::sleep(std::time::Duration::from_millis(50)).await;
            for action in bot.choose(&game.state, Seat(0)) {
                client.play(action);
            }
        }
    }
}
