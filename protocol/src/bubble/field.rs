//! A Bubble board in play: one shot from launch to reload.

use super::{Aim, Bubble, Effects, Grid, Resolution, Setup, launcher::Launcher};
use crate::{
    Code, Color,
    random::{Luck, Random},
    tally::Tally,
    wire::{BubbleBoard, Checksum, Lane, Reason, Step},
};

/// A scrolling view keeps this many rows free above the line.
const SCROLL_MARGIN: i16 = 3;

#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub(super) grid: Grid,
    /// The first row that is not safe.
    pub(super) line: i16,
    pub(super) colors: u8,
    pub(super) luck: Luck,
    launcher: Launcher,
    effects: Effects,
    feed_charge: u16,
    view_rows: u8,
    motion: Motion,
    lanes: Lanes,
}

/// How the line moves relative to the bubbles.
#[derive(Clone, Copy, Debug)]
enum Motion {
    Still,
    Ceiling { every: u16, shots_left: u16 },
    Scroll { lowest_line: i16 },
}

#[derive(Clone, Debug)]
struct Lanes {
    paths: Vec<Lane>,
    fairy_percent: u32,
    bomb_percent: u32,
}

impl Lanes {
    fn spawn(&self, colors: u8, random: &mut Random) -> Bubble {
        let color = random.pick_from(Color::in_set(colors)).unwrap_or(Color::Red);
        match random.below(100) {
            roll if roll < self.fairy_percent => Bubble::Fairy(color),
            roll if roll < self.fairy_percent + self.bomb_percent => Bubble::Bomb,
            _ => Bubble::Plain(color),
        }
    }
}

impl Field {
    pub(crate) fn new(setup: &Setup, deal: &mut Random, mut luck: Luck) -> Self {
        let mut grid = setup.read_board(deal).expect("the setup was checked");
        let colors = Color::set_of(setup.colors.iter().copied());
        let (fairy_percent, bomb_percent) = (setup.lane_fairies.into(), setup.lane_bombs.into());
        let lanes = Lanes { paths: setup.lanes.clone(), fairy_percent, bomb_percent };
        for &cell in lanes.paths.iter().flat_map(|lane| &lane.path) {
            grid.put(cell, grid.get(cell).unwrap_or_else(|| lanes.spawn(colors, deal)));
        }
        let line = if setup.scroll { scrolled_line(&grid, setup.safe_rows) } else { setup.safe_rows.into() };
        let motion = match setup.ceiling_every {
            Some(every) => Motion::Ceiling { every, shots_left: every },
            None if setup.scroll => Motion::Scroll { lowest_line: line },
            None => Motion::Still,
        };
        let bag = setup.bag.then_some(colors);
        let launcher = Launcher::new(&setup.queue, bag, setup.orb, shot_colors(&grid, colors), luck.pieces());
        let effects = Effects { scoring: setup.scoring, streak: 0, fairy_damage: setup.fairy_damage };
        let (feed_charge, view_rows) = (setup.feed_charge, setup.safe_rows);
        Self { grid, line, colors, luck, launcher, effects, feed_charge, view_rows, motion, lanes }
    }

    pub(crate) fn grid(&self) -> &Grid {
        &self.grid
    }

    pub(crate) fn streak(&self) -> u16 {
        self.effects.streak
    }

    pub(crate) fn shoot(&mut self, aim: Aim, auto: bool, steps: &mut Vec<Step>) -> Tally {
        let [bubble, _] = self.launcher.hand();
        let flight = self.grid.flight(self.line, aim);
        let banked = flight.path.len() > 1;
        steps.push(Step::Shoot { bubble, path: flight.path, auto });
        let tally = Resolution::new(&mut self.grid, self.effects, &mut self.luck.own, steps).land(flight.cell, bubble);
        let streak = if tally.cleared + tally.broken > 0 { self.effects.streak.saturating_add(1) } else { 0 };
        if streak != std::mem::replace(&mut self.effects.streak, streak) {
            steps.push(Step::Streak { count: streak });
        }
        self.end_turn(tally.cleared, steps);
        Tally { banked, ..tally }
    }

    pub(crate) fn exchange(&mut self, steps: &mut Vec<Step>) -> Tally {
        self.launcher.exchange(steps);
        Tally::default()
    }

    pub(crate) fn feed(&mut self, steps: &mut Vec<Step>) -> Result<Tally, Code> {
        if !self.launcher.can_feed() {
            return Err(Code::NoOrb);
        }
        self.end_turn(self.feed_charge.into(), steps);
        Ok(Tally { spent: true, ..Tally::default() })
    }

    fn end_turn(&mut self, charge: u32, steps: &mut Vec<Step>) {
        self.advance_lanes(steps);
        self.move_line(steps);
        self.launcher.reload(charge, shot_colors(&self.grid, self.colors), self.luck.pieces(), steps);
    }

    /// A lane ends full, and so held by its spawner: this leaves nothing loose.
    fn advance_lanes(&mut self, steps: &mut Vec<Step>) {
        for (Lane { path, .. }, lane) in self.lanes.paths.iter().zip(0..) {
            let kept: Vec<_> = path.iter().filter_map(|&cell| self.grid.take(cell)).collect();
            let bubbles: Vec<_> =
                (kept.len()..path.len()).map(|_| self.lanes.spawn(self.colors, &mut self.luck.own)).collect();
            path.iter().zip(bubbles.iter().chain(&kept)).for_each(|(&cell, &bubble)| self.grid.put(cell, bubble));
            if !bubbles.is_empty() {
                steps.push(Step::Advance { lane, bubbles });
            }
        }
    }

    fn move_line(&mut self, steps: &mut Vec<Step>) {
        let line = match &mut self.motion {
            Motion::Still => return,
            Motion::Scroll { lowest_line } => scrolled_line(&self.grid, self.view_rows).min(*lowest_line),
            Motion::Ceiling { every, shots_left } => {
                let is_due = *shots_left == 1;
                *shots_left = if is_due { *every } else { *shots_left - 1 };
                steps.push(Step::CeilingIn { shots: *shots_left });
                self.line - i16::from(is_due)
            }
        };
        if line != std::mem::replace(&mut self.line, line) {
            steps.push(Step::View { top: self.grid.top(), line });
        }
    }

    pub(crate) fn lost(&self) -> Option<Reason> {
        if self.grid.lowest() >= Some(self.line) {
            Some(Reason::CrossedLine)
        } else {
            (self.grid.count() == 0).then_some(Reason::BoardEmpty)
        }
    }

    /// From 0, for a board that has lost, to 1000 for an empty one.
    pub(crate) fn safety(&self) -> u32 {
        let rows_to_go = self.line - self.grid.lowest().unwrap_or(self.grid.top() - 1);
        rows_to_go.max(0) as u32 * 1000 / (u32::from(self.view_rows) + 1)
    }

    pub(crate) fn view(&self) -> BubbleBoard {
        let ([loaded, next], (charge, full_charge)) = (self.launcher.hand(), self.launcher.charge());
        BubbleBoard {
            width: self.grid.width() as u8,
            view_rows: self.view_rows,
            top: self.grid.top(),
            line: self.line,
            bubbles: self.grid.bubbles().collect(),
            loaded,
            next,
            charge,
            full_charge,
            ceiling_in: if let Motion::Ceiling { shots_left, .. } = self.motion { Some(shots_left) } else { None },
            lanes: self.lanes.paths.clone(),
        }
    }

    pub(crate) fn checksum(&self) -> u32 {
        Checksum::of_bubbles(self.grid.bubbles(), self.grid.top(), self.line, self.launcher.hand())
    }
}

fn scrolled_line(grid: &Grid, view_rows: u8) -> i16 {
    (grid.lowest().unwrap_or(0) + 1 + SCROLL_MARGIN).max(view_rows.into())
}

/// The colours on the board, or the stage's own when only colourless bubbles are left.
fn shot_colors(grid: &Grid, fallback: u8) -> u8 {
    match grid.colors() {
        0 => fallback,
        colors => colors,
    }
}
