//! The menus: home, the stage list, quick match and public rooms.

use crossterm::event::KeyCode;
use popfall_client::protocol::{
    GameKind, Queue,
    api::StageInfo,
    wire::{ClientMessage, RoomSettings},
};
use ratatui::{
    Frame,
    layout::Rect,
    style::{Style, Stylize},
    text::Line,
    widgets::{Block, List, ListState, Padding},
};

use super::app::{App, Prompt};
use crate::output::{plain, stars};

#[derive(Clone, Copy, Default)]
pub(super) struct Menu {
    page: Page,
    selected: usize,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Home,
    Stages(GameKind),
    QuickMatch,
    Rooms,
}

enum Choice {
    Open(Page),
    Send(ClientMessage),
    Type(Prompt),
    Join(String),
    SwitchGame,
    Quit,
}

impl App {
    fn stars_of(&self, stage: &str) -> u8 {
        self.lists.progress.iter().find(|progress| progress.id == stage).map_or(0, |progress| progress.stars)
    }

    fn stage_item(&self, stage: &StageInfo) -> (Line<'static>, Choice) {
        let was_started = self.lists.progress.iter().any(|progress| progress.id == stage.id);
        let is_locked = !was_started && stage.requires.as_ref().is_some_and(|requires| self.stars_of(requires) == 0);
        let mark = if is_locked { "locked".into() } else { format!("{}   ", stars(self.stars_of(&stage.id))) };
        let line = Line::from(plain(&format!("{mark}  {:<16} {}", stage.id, stage.text.name)));
        (
            if is_locked { line.dim() } else { line },
            Choice::Send(ClientMessage::PlayStage { stage: stage.id.clone(), restart: false }),
        )
    }

    fn items(&self) -> Vec<(Line<'static>, Choice)> {
        let item = |label: &str, choice| (Line::from(plain(label)), choice);
        let search = |queue, game| Choice::Send(ClientMessage::Search { queue, game });
        match self.menu.page {
            Page::Home => vec![
                item("Bubble stages", Choice::Open(Page::Stages(GameKind::Bubble))),
                item("Swap stages", Choice::Open(Page::Stages(GameKind::Swap))),
                item("Quick match", Choice::Open(Page::QuickMatch)),
                item(
                    "Create a room",
                    Choice::Send(ClientMessage::CreateRoom {
                        settings: RoomSettings::default(),
                        game: Some(self.favourite),
                    }),
                ),
                item("Join a room by code", Choice::Type(Prompt::RoomCode)),
                item("Public rooms", Choice::Open(Page::Rooms)),
                item(&format!("Your game in rooms: {}", self.favourite), Choice::SwitchGame),
                item(&format!("Your nickname: {}", self.lists.name), Choice::Type(Prompt::Nickname)),
                item("Quit", Choice::Quit),
            ],
            Page::Stages(game) => self
                .lists
                .stages
                .iter()
                .filter(|stage| stage.game == game)
                .map(|stage| self.stage_item(stage))
                .collect(),
            Page::QuickMatch => vec![
                item("Bubble against Bubble", search(Queue::Bubble, GameKind::Bubble)),
                item("Swap against Swap", search(Queue::Swap, GameKind::Swap)),
                item("Mixed, playing Bubble", search(Queue::Mixed, GameKind::Bubble)),
                item("Mixed, playing Swap", search(Queue::Mixed, GameKind::Swap)),
            ],
            Page::Rooms => {
                let rooms = self.lists.rooms.iter().map(|room| {
                    let state = if room.playing { "playing" } else { "waiting" };
                    let label = format!(
                        "{}  {state}  {}/{}  {}",
                        room.code,
                        room.seated.len(),
                        room.settings.seats,
                        room.seated.join(", ")
                    );
                    item(&label, Choice::Join(room.code.clone()))
                });
                rooms
                    .chain([item(
                        if self.lists.rooms.is_empty() { "No room is open. Look again" } else { "Look again" },
                        Choice::Open(Page::Rooms),
                    )])
                    .collect()
            }
        }
    }

    pub(super) fn press_in_menu(&mut self, key: KeyCode) {
        let items = self.items();
        let (count, selected) = (items.len().max(1), self.menu.selected.min(items.len().saturating_sub(1)));
        match key {
            KeyCode::Up | KeyCode::Char('k') => self.menu.selected = (selected + count - 1) % count,
            KeyCode::Down | KeyCode::Char('j') => self.menu.selected = (selected + 1) % count,
            KeyCode::Char('q') if self.menu.page == Page::Home => self.has_quit = true,
            KeyCode::Esc | KeyCode::Char('q') => self.menu = Menu::default(),
            KeyCode::Enter | KeyCode::Char(' ') => {
                items.into_iter().skip(selected).take(1).for_each(|(_, choice)| self.choose(choice))
            }
            _ => {}
        }
    }

    fn choose(&mut self, choice: Choice) {
        match choice {
            Choice::Open(page) => {
                self.fetch_lists(None);
                let mut stages = self.lists.stages.iter().filter(|stage| page == Page::Stages(stage.game));
                self.menu =
                    Menu { page, selected: stages.position(|stage| self.stars_of(&stage.id) == 0).unwrap_or(0) };
            }
            Choice::Send(request) => self.client.send(request),
            Choice::Type(prompt) => self.typing = Some((prompt, String::new())),
            Choice::Join(code) => self.join(code),
            Choice::SwitchGame => self.favourite = self.favourite.other(),
            Choice::Quit => self.has_quit = true,
        }
    }

    /// Returns the keys to show.
    pub(super) fn draw_menu(&self, frame: &mut Frame, area: Rect) -> &'static str {
        let title = match self.menu.page {
            Page::Home => format!(" Popfall · {} ", self.address),
            Page::Stages(game) => format!(" Stages · {game} "),
            Page::QuickMatch => " Quick match ".into(),
            Page::Rooms => " Public rooms ".into(),
        };
        let list = List::new(self.items().into_iter().map(|(line, _)| line))
            .highlight_symbol("▸ ")
            .highlight_style(Style::new().cyan().bold());
        let block = Block::bordered().title(title.bold()).padding(Padding::symmetric(2, 1));
        frame.render_stateful_widget(
            list.scroll_padding(3).block(block),
            area,
            &mut ListState::default().with_selected(Some(self.menu.selected)),
        );
        if self.menu.page == Page::Home {
            "↑↓ choose · Enter open · q quit"
        } else {
            "↑↓ choose · Enter open · Esc back"
        }
    }
}
