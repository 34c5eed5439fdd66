//! The screen of a stage or a match.

use crossterm::event::{KeyCode, KeyEvent};
use popfall_client::protocol::{
    MatchTime,
    wire::{Board, ClientMessage, GameState, Hold, Mode, Outcome, Phase, Snapshot},
};
use ratatui::{
    Frame,
    layout::{Constraint, Layout, Rect, Size},
    style::{Style, Stylize},
    text::Line,
    widgets::{Block, Clear, Padding, Paragraph, Wrap},
};

use super::{
    app::{App, Prompt},
    board,
    cursor::Cursor,
    playback::{Playback, Reel},
    words,
};
use crate::output::{plain, stars};

/// What is kept for the panel beside the player's board, or for an opponent's.
const SIDE_WIDTH: u16 = 24;

pub(super) struct GameView {
    /// As it came; the SDK's mirror has the state as it is now.
    pub(super) snapshot: Snapshot,
    pub(super) playback: Playback,
    pub(super) cursor: Cursor,
    pub(super) outcome: Option<Outcome>,
    is_asking_to_leave: bool,
    /// Which opponent's board is shown first, when not all fit.
    first_shown: usize,
}

impl GameView {
    pub(super) fn new(snapshot: Snapshot, earlier: Option<Self>) -> Self {
        let cursor = earlier
            .filter(|earlier| earlier.snapshot.game == snapshot.game)
            .map(|earlier| earlier.cursor)
            .unwrap_or_default();
        Self {
            playback: Playback::new(&snapshot.state),
            snapshot,
            cursor,
            outcome: None,
            is_asking_to_leave: false,
            first_shown: 0,
        }
    }

    fn stage(&self) -> Option<&str> {
        if let Mode::Stage { id, .. } = &self.snapshot.mode { Some(id) } else { None }
    }

    fn own_reel(&self) -> Option<&Reel> {
        self.playback.0.get(self.snapshot.you?.index())
    }

    fn name(&self, seat: usize) -> String {
        self.snapshot.players.get(seat).map_or(String::new(), |player| plain(&player.name))
    }

    /// Draws one seat's board at the top left of `room`, and returns where.
    fn draw_seat(&self, seat: usize, room: Rect, frame: &mut Frame) -> Rect {
        let reel = &self.playback.0[seat];
        let (_, size) =
            board::measure(&reel.seat.board, Size::new(room.width.saturating_sub(2), room.height.saturating_sub(2)));
        let area = Rect { width: size.width + 2, height: size.height + 2, ..room }.intersection(room);
        let mut block = Block::bordered();
        if self.stage().is_none() {
            let state = match (reel.seat.out, reel.seat.incoming) {
                (Some(_), _) => " out ".red().bold(),
                (None, 0) => "".into(),
                (None, incoming) => format!(" {incoming} incoming ").white().on_red(),
            };
            block =
                block.title(format!("{}{}", "★".repeat(reel.seat.wins.into()), self.name(seat))).title_bottom(state);
        }
        let inner = block.inner(area);
        frame.render_widget(block, area);
        let is_own = self.snapshot.you.is_some_and(|you| you.index() == seat) && reel.seat.out.is_none();
        board::draw(reel, Some(&self.cursor).filter(|_| is_own), inner, frame.buffer_mut());
        area
    }

    fn facts(&self, reel: &Reel) -> Vec<Line<'static>> {
        let seat = &reel.seat;
        let mut lines: Vec<Line> = seat.goals.iter().map(|goal| words::goal(goal).bold().into()).collect();
        lines.extend(seat.moves_left.map(|left| format!("Moves left {left}").bold().into()));
        lines.push(
            format!(
                "Score {}{}",
                seat.score,
                if seat.streak > 1 { format!("  streak {}", seat.streak) } else { String::new() }
            )
            .into(),
        );
        if let Mode::Stage { stars: needed, .. } = &self.snapshot.mode {
            let earned = needed.iter().filter(|&&score| seat.score >= score).count();
            lines.push(
                format!(
                    "{}{}",
                    stars(earned as u8),
                    needed.get(earned).map_or(String::new(), |next| format!("  next at {next}"))
                )
                .yellow()
                .into(),
            );
        }
        match &seat.board {
            Board::Bubble(board) => {
                lines.push(
                    vec![
                        "Next ".into(),
                        board::bubble_span(board.next),
                        format!("  aim {:+.1}°", f64::from(self.cursor.angle) / 100.0).into(),
                    ]
                    .into(),
                );
                lines.extend(
                    (board.full_charge > 0).then(|| format!("Orb {}/{}", board.charge, board.full_charge).into()),
                );
                lines.extend(board.ceiling_in.map(|shots| format!("Ceiling drops in {shots}").into()));
            }
            Board::Swap(board) => {
                let stones = seat.board.lines().concat().matches('#').count();
                lines.extend(board.stone_limit.map(|limit| format!("Stones {stones}/{limit}").into()));
            }
        }
        lines
    }

    fn result_lines(&self, outcome: &Outcome) -> Vec<Line<'static>> {
        let own = self.snapshot.you.and_then(|you| outcome.result.seats.get(you.index()));
        let verdict = match own {
            Some(own) if own.won => "You won!".green(),
            Some(own) if self.stage().is_some() || own.place > 1 => "You lost".red(),
            _ => "Game over".into(),
        };
        let mut lines = vec![verdict.bold().into(), words::reason(outcome.result.reason).into(), Line::default()];
        let mut seats: Vec<_> = outcome.result.seats.iter().zip(&outcome.players).collect();
        seats.sort_by_key(|(result, _)| result.place);
        lines.extend(seats.into_iter().map(|(result, seat)| match seat.player.rating.zip(seat.new_rating) {
            _ if self.stage().is_some() => format!("{}  {} points", stars(result.stars), result.score).yellow().into(),
            Some((old, new)) => {
                plain(&format!("{}. {}  {} → {}", result.place, seat.player.name, old.value, new.value)).into()
            }
            None => plain(&format!("{}. {}", result.place, seat.player.name)).into(),
        }));
        lines.extend([Line::default(), format!("Replay {}", outcome.game).dim().into()]);
        lines
    }

    fn clock(&self, state: &GameState, now: MatchTime) -> String {
        let seconds = |until: MatchTime| until.since(now).div_ceil(1000);
        match (self.snapshot.hold, &state.phase) {
            (Some(Hold::Waiting { .. }), _) => "Waiting for the others to come back…".into(),
            (Some(_), _) => "Get ready…".into(),
            (_, Phase::Countdown { until }) => format!("Starting in {}", seconds(*until)),
            (_, Phase::Playing { until: Some(until) }) => {
                format!("{}:{:02}", seconds(*until) / 60, seconds(*until) % 60)
            }
            (_, Phase::Intermission { winner: Some(seat), .. }) => {
                format!("{} takes the round", self.name(seat.index()))
            }
            (_, Phase::Intermission { .. }) => "The round is drawn".into(),
            _ => String::new(),
        }
    }
}

impl App {
    fn next_stage(&self, after: &str) -> Option<String> {
        self.lists.stages.iter().find(|stage| stage.requires.as_deref() == Some(after)).map(|stage| stage.id.clone())
    }

    pub(super) fn press_in_game(&mut self, key: KeyEvent) {
        let Some(view) = &mut self.game else { return };
        let (game, stage) = (view.snapshot.game, view.stage().map(String::from));
        let is_playing_a_match = stage.is_none() && view.snapshot.you.is_some() && view.outcome.is_none();
        let has_won = view.outcome.as_ref().map(|outcome| outcome.result.seats.first().is_some_and(|seat| seat.won));
        if std::mem::take(&mut view.is_asking_to_leave) {
            if key.code == KeyCode::Char('y') {
                self.client.send(ClientMessage::Resign { game });
                // With more seats the match goes on, and the player watches it.
                view.snapshot.you = view.snapshot.you.filter(|_| view.playback.0.len() <= 2);
            }
            return;
        }
        match (key.code, stage, has_won) {
            (KeyCode::Esc | KeyCode::Char('q'), ..) if is_playing_a_match => view.is_asking_to_leave = true,
            (KeyCode::Esc | KeyCode::Char('q'), ..) => {
                self.game = None;
                self.client.put_stage_aside();
            }
            (KeyCode::Char('t'), None, _) => self.typing = Some((Prompt::Chat, String::new())),
            (KeyCode::Char('v'), None, _) => view.first_shown += 1,
            (KeyCode::Char('R'), Some(stage), _)
            | (KeyCode::Char('r'), Some(stage), Some(_))
            | (KeyCode::Enter, Some(stage), Some(false)) => {
                self.client.send(ClientMessage::PlayStage { stage, restart: true });
            }
            (KeyCode::Enter, Some(stage), Some(true)) => match self.next_stage(&stage) {
                Some(stage) => self.client.send(ClientMessage::PlayStage { stage, restart: false }),
                None => self.game = None,
            },
            (KeyCode::Enter, None, Some(_)) => {
                if view.snapshot.you.is_some() {
                    self.client.send(ClientMessage::Ready { ready: true });
                }
                self.game = None;
            }
            (KeyCode::Char('?'), Some(_), None) => self.client.send(ClientMessage::Hint { game }),
            (_, _, None) => {
                let Some(reel) = view.snapshot.you.and_then(|you| view.playback.0.get_mut(you.index())) else { return };
                if let Some(action) = view.cursor.press(key, &reel.seat.board) {
                    // An animation never holds a move back.
                    reel.finish();
                    self.client.play(action);
                }
            }
            _ => {}
        }
    }

    /// Returns the keys to show.
    pub(super) fn draw_game(&self, view: &GameView, frame: &mut Frame, area: Rect) -> &'static str {
        let [head, body] = Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(area);
        let state = self.client.game().map_or(&view.snapshot.state, |game| &game.state);
        let (title, tip) = match &view.snapshot.mode {
            Mode::Stage { id, text, .. } => (format!("{id} · {}", text.name), text.tip.as_deref()),
            Mode::Versus { wins_needed, rated, .. } => (
                format!("Round {} · first to {wins_needed}{}", state.round, if *rated { " · rated" } else { "" }),
                None,
            ),
            _ => (String::new(), None),
        };
        frame.render_widget(Line::from(plain(&title)).bold(), head);
        frame.render_widget(
            Line::from(view.clock(state, self.client.match_time().unwrap_or_default())).cyan().bold().right_aligned(),
            head,
        );

        let (mut rest, own_seat) = (body, view.snapshot.you.map(|you| you.index()));
        if let Some((seat, reel)) = own_seat.zip(view.own_reel()) {
            let mut facts = view.facts(reel);
            let room_for_facts = if view.stage().is_some() { 0 } else { facts.len() as u16 };
            let own = view.draw_seat(
                seat,
                Rect { width: body.width - SIDE_WIDTH, height: body.height - room_for_facts, ..body },
                frame,
            );
            rest = Rect { x: own.right() + 1, width: body.width - own.width - 1, ..body };
            facts.extend(tip.into_iter().flat_map(|tip| [Line::default(), plain(tip).italic().into()]));
            let panel = if view.stage().is_some() {
                rest
            } else {
                Rect { y: own.bottom(), height: body.height - own.height, ..own }
            };
            frame.render_widget(
                Paragraph::new(facts).wrap(Wrap { trim: true }).block(Block::new().padding(Padding::left(1))),
                panel,
            );
        }
        self.draw_others(view, own_seat, rest, frame);

        let popup = match &view.outcome {
            Some(outcome) if view.playback.is_still() => view.result_lines(outcome),
            None if view.is_asking_to_leave => {
                vec!["Forfeit the match?".bold().into(), "y yes · any other key no".into()]
            }
            _ => Vec::new(),
        };
        if !popup.is_empty() {
            let area = body.centered(Constraint::Length(44), Constraint::Length(popup.len() as u16 + 4));
            frame.render_widget(Clear, area);
            frame.render_widget(
                Paragraph::new(popup)
                    .centered()
                    .block(Block::bordered().border_style(Style::new().cyan()).padding(Padding::vertical(1))),
                area,
            );
        }
        match (view.own_reel().map(|reel| &reel.seat.board), view.stage(), &view.outcome) {
            (_, Some(_), Some(_)) => "Enter go on · r play again · Esc menu",
            (Some(_), None, Some(_)) => "Enter rematch · t chat · Esc room",
            (None, ..) => "v other boards · t chat · Esc room",
            (Some(Board::Bubble(_)), Some(_), _) => {
                "←→ aim · , . fine · Space shoot · ↓ exchange · f feed orb · R restart · Esc menu"
            }
            (Some(Board::Bubble(_)), None, _) => {
                "←→ aim · , . fine · Space shoot · ↓ exchange · v boards · t chat · Esc forfeit"
            }
            (Some(Board::Swap(_)), Some(_), _) => {
                "Arrows move · Space+arrow or Shift+arrow swap · ? hint · R restart · Esc menu"
            }
            (Some(Board::Swap(_)), None, _) => {
                "Arrows move · Space+arrow or Shift+arrow swap · v boards · t chat · Esc forfeit"
            }
        }
    }

    /// As many small boards as fit, and a line for each seat that is left over.
    fn draw_others(&self, view: &GameView, own_seat: Option<usize>, area: Rect, frame: &mut Frame) {
        let mut others: Vec<_> = (0..view.playback.0.len()).filter(|&seat| Some(seat) != own_seat).collect();
        let first = view.first_shown % others.len().max(1);
        others.rotate_left(first);
        let shown = others.len().min((area.width / SIDE_WIDTH).max(1).into());
        let unshown = others.split_off(shown);
        let [boards, list] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(unshown.len() as u16)]).areas(area);
        for (seat, &room) in
            others.into_iter().zip(Layout::horizontal(vec![Constraint::Fill(1); shown]).split(boards).iter())
        {
            view.draw_seat(seat, room, frame);
        }
        let line = |seat: usize| {
            let state = &view.playback.0[seat].seat;
            let status = if state.out.is_some() { "out".into() } else { format!("+{}", state.incoming) };
            Line::from(format!("{status:>3} {}{}", "★".repeat(state.wins.into()), view.name(seat)))
        };
        frame.render_widget(Paragraph::new(unshown.into_iter().map(line).collect::<Vec<_>>()), list);
    }
}
