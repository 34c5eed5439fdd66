//! The terminal client's state: which screen shows, and what messages and keys do to it.

use std::time::{Duration, Instant};

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use popfall_client::{
    Address, Api, Client, Error, Event,
    protocol::{
        Code, GameKind, Queue, Skill,
        api::{Progress, RoomListing, StageInfo},
        wire::{ClientMessage, LeftReason, ServerMessage},
    },
};
use ratatui::{
    Frame,
    layout::{Constraint, Layout},
    style::Stylize,
    text::Line,
    widgets::{Paragraph, Wrap},
};
use tokio::task::JoinSet;

use super::{game::GameView, menu::Menu, words};
use crate::output::plain;

const LEAST_SIZE: (u16, u16) = (80, 24);
const NOTE_SHOWN_FOR: Duration = Duration::from_secs(6);
const CHAT_LINES_KEPT: usize = 50;

#[derive(Default)]
pub(super) struct Lists {
    pub(super) stages: Vec<StageInfo>,
    pub(super) progress: Vec<Progress>,
    pub(super) rooms: Vec<RoomListing>,
    pub(super) name: String,
}

/// What a line of typing is for.
#[derive(Clone, Copy)]
pub(super) enum Prompt {
    RoomCode,
    Chat,
    Nickname,
}

pub(super) struct App {
    pub(super) client: Client,
    pub(super) address: Address,
    pub(super) fetches: JoinSet<Result<Lists, Error>>,
    pub(super) lists: Lists,
    pub(super) menu: Menu,
    /// The game that the player brings to rooms and mixed matches.
    pub(super) favourite: GameKind,
    pub(super) game: Option<GameView>,
    /// The queue, and whether a bot is on offer.
    pub(super) search: Option<(Queue, bool)>,
    pub(super) typing: Option<(Prompt, String)>,
    pub(super) chat: Vec<String>,
    /// The member that a room's keys act on.
    pub(super) selected_member: usize,

    pub(super) has_quit: bool,
    api: Api,
    /// The room last asked for, to watch it instead if it is full.
    joining: Option<String>,
    note: Option<(String, Instant)>,
}

impl App {
    pub(super) fn new(client: Client, api: Api, address: Address) -> Self {
        Self {
            client,
            address,
            fetches: JoinSet::new(),
            lists: Lists::default(),
            menu: Menu::default(),
            favourite: GameKind::Bubble,
            game: None,
            search: None,
            typing: None,
            chat: Vec::new(),
            selected_member: 0,
            has_quit: false,
            api,
            joining: None,
            note: None,
        }
    }

    pub(super) fn say(&mut self, text: impl AsRef<str>) {
        self.note = Some((plain(text.as_ref()), Instant::now()));
    }

    /// In the background, so that the socket is still served.
    pub(super) fn fetch_lists(&mut self, new_name: Option<String>) {
        let api = self.api.clone();
        self.fetches.spawn(async move {
            if let Some(name) = new_name {
                api.rename(&name).await?;
            }
            let (stages, progress, rooms, me) = tokio::try_join!(api.stages(), api.progress(), api.rooms(), api.me())?;
            Ok(Lists { stages, progress, rooms, name: me.name })
        });
    }

    pub(super) fn take_lists(&mut self, lists: Result<Lists, Error>) {
        match lists {
            Ok(lists) => self.lists = lists,
            Err(Error::Refused(refusal)) => self.say(refusal.message),
            Err(error) => self.say(error.to_string()),
        }
    }

    pub(super) fn join(&mut self, code: String) {
        self.joining = Some(code.clone());
        self.client.send(ClientMessage::JoinRoom { code, game: Some(self.favourite) });
    }

    pub(super) fn hear(&mut self, event: Event) {
        let Event::Message(message) = event else { return };
        match message {
            ServerMessage::Welcome(_) => {
                self.search = None;
                self.game = self.game.take().filter(|game| self.client.game().is_some() || game.outcome.is_some());
                self.fetch_lists(None);
            }
            ServerMessage::Snapshot(snapshot) => {
                (self.game, self.search) = (Some(GameView::new(*snapshot, self.game.take())), None)
            }
            ServerMessage::Diff(diff) => self.game.iter_mut().for_each(|game| game.playback.push(&diff)),
            ServerMessage::Hint { from, to, .. } => {
                self.game.iter_mut().for_each(|game| game.cursor.suggest(from.into(), to.into()))
            }
            ServerMessage::Finished(outcome) => {
                match self.game.as_mut().filter(|game| game.snapshot.game == outcome.game) {
                    Some(game) => game.outcome = Some(*outcome),
                    None => self.say(format!("Your game ended: {}", words::reason(outcome.result.reason))),
                }
                self.fetch_lists(None);
            }
            ServerMessage::Refused(refusal) => match self.joining.take().filter(|_| refusal.code == Code::RoomFull) {
                Some(code) => {
                    self.say("Every seat is taken, so you are watching.");
                    self.client.send(ClientMessage::JoinRoom { code, game: None });
                }
                None if refusal.code == Code::AlreadyPlayed => {}
                None => self.say(refusal.message),
            },
            ServerMessage::Room(_) => self.joining = None,
            ServerMessage::Left { reason } => {
                (self.game, self.chat) = (None, Vec::new());
                match reason {
                    LeftReason::Removed => self.say(Code::RemovedFromRoom.sentence()),
                    LeftReason::Closed => self.say("The room was closed."),
                    _ => {}
                }
            }
            ServerMessage::Chat { name, text, .. } => self.add_chat(&format!("{name}: {text}")),
            ServerMessage::Emote { from, emote } => {
                let member =
                    self.client.room().and_then(|room| room.members.iter().find(|member| member.player.id == from));
                self.add_chat(&format!(
                    "{}: ({})",
                    member.map_or("Someone", |member| &member.player.name),
                    words::emote(emote)
                ));
            }
            ServerMessage::Searching { queue, bot_offered } => self.search = Some((queue, bot_offered)),
            ServerMessage::SearchEnded {} => self.search = None,
            ServerMessage::Notice { text, .. } => self.say(text),
            _ => {}
        }
    }

    fn add_chat(&mut self, line: &str) {
        self.chat.drain(..self.chat.len().saturating_sub(CHAT_LINES_KEPT));
        self.chat.push(plain(line));
        if self.game.is_some() {
            self.say(line);
        }
    }

    pub(super) fn tick(&mut self) {
        self.game.iter_mut().for_each(|game| game.playback.tick());
        self.note.take_if(|(_, since)| since.elapsed() > NOTE_SHOWN_FOR);
    }

    pub(super) fn press(&mut self, key: KeyEvent) {
        if key.modifiers.contains(KeyModifiers::CONTROL) {
            self.has_quit |= key.code == KeyCode::Char('c');
        } else if let Some((prompt, text)) = self.typing.take() {
            self.type_key(prompt, text, key.code);
        } else if self.game.is_some() {
            self.press_in_game(key);
        } else if let Some((_, is_bot_offered)) = self.search {
            let skill = if let KeyCode::Char(digit) = key.code { skill_for(digit) } else { None };
            match skill.filter(|_| is_bot_offered) {
                Some(skill) => self.client.send(ClientMessage::AcceptBot { skill }),
                None if matches!(key.code, KeyCode::Esc | KeyCode::Char('q')) => {
                    self.client.send(ClientMessage::CancelSearch {})
                }
                None => {}
            }
        } else if self.client.room().is_some() {
            self.press_in_room(key.code);
        } else {
            self.press_in_menu(key.code);
        }
    }

    fn type_key(&mut self, prompt: Prompt, mut text: String, key: KeyCode) {
        match (key, prompt) {
            (KeyCode::Esc, _) => return,
            (KeyCode::Enter, _) if text.trim().is_empty() => return,
            (KeyCode::Enter, Prompt::RoomCode) => return self.join(text),
            (KeyCode::Enter, Prompt::Chat) => return self.client.send(ClientMessage::Chat { text }),
            (KeyCode::Enter, Prompt::Nickname) => return self.fetch_lists(Some(text)),
            (KeyCode::Backspace, _) => drop(text.pop()),
            (KeyCode::Char(letter), _) if text.chars().count() < 200 => text.push(letter),
            _ => {}
        }
        self.typing = Some((prompt, text));
    }

    pub(super) fn draw(&mut self, frame: &mut Frame) {
        let area = frame.area();
        if area.width < LEAST_SIZE.0 || area.height < LEAST_SIZE.1 {
            let advice = format!(
                "Popfall needs a terminal of {}×{}. Make this one larger, or press Ctrl-C.",
                LEAST_SIZE.0, LEAST_SIZE.1
            );
            return frame.render_widget(Paragraph::new(advice).wrap(Wrap { trim: true }), area);
        }
        let [body, status, help] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(1), Constraint::Length(1)]).areas(area);
        let keys = if let Some(game) = &self.game {
            self.draw_game(game, frame, body)
        } else if let Some((queue, is_bot_offered)) = self.search {
            let offer = if is_bot_offered { "Nobody yet. You can play an unrated match against a bot." } else { "" };
            let text = format!("\n\n\nLooking for a {queue} match…\n\n{offer}");
            frame.render_widget(Paragraph::new(text).centered(), body);
            if is_bot_offered { "1 easy bot · 2 normal bot · 3 hard bot · Esc cancel" } else { "Esc cancel" }
        } else if let Some(room) = self.client.room() {
            self.draw_room(room, frame, body)
        } else {
            self.draw_menu(frame, body)
        };
        frame.render_widget(self.status_line(), status);
        frame.render_widget(
            Line::from(if self.typing.is_some() { "Enter send · Esc cancel" } else { keys }).dim(),
            help,
        );
    }

    fn status_line(&self) -> Line<'_> {
        match (&self.typing, &self.note) {
            _ if !self.client.is_connected() => {
                Line::from(" Reconnecting… your game is saved ").white().on_red().bold()
            }
            (Some((prompt, text)), _) => {
                let label = match prompt {
                    Prompt::RoomCode => "Room code or link",
                    Prompt::Chat => "Say",
                    Prompt::Nickname => "Nickname",
                };
                // The end of a long line stays in view, even in a script of double width.
                let tail: String = text
                    .chars()
                    .skip(text.chars().count().saturating_sub(if text.is_ascii() { 58 } else { 29 }))
                    .collect();
                Line::from(format!("{label}: {tail}▏")).bold()
            }
            (_, Some((note, _))) => Line::from(note.as_str()).yellow(),
            _ => Line::default(),
        }
    }
}

/// The level that the keys 1, 2 and 3 stand for.
pub(super) fn skill_for(digit: char) -> Option<Skill> {
    Skill::ALL.get((digit.to_digit(10)? as usize).checked_sub(1)?).copied()
}
