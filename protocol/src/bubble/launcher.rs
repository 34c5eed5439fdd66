//! The two bubbles in hand, and where the next ones come from.

use super::Bubble;
use crate::{Color, random::Random, wire::Step};

/// How many of each colour a bag holds.
const BAG_COPIES: usize = 2;

#[derive(Clone, Copy, Debug)]
struct Held {
    bubble: Bubble,
    /// Its colour was drawn from the board, and follows the board. A written one stays as written.
    drawn: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Launcher {
    /// The loaded bubble, then the next.
    hand: [Held; 2],
    /// The stage's queue, or what is left of the bag; dealt from the end.
    upcoming: Vec<Bubble>,
    /// The colours to fill the bag with. Without them, colours are drawn from the board.
    bag: Option<u8>,
    charge: u16,
    full_charge: u16,
}

impl Launcher {
    pub(super) fn new(queue: &[Bubble], bag: Option<u8>, full_charge: u16, colors: u8, random: &mut Random) -> Self {
        let hand = [Held { bubble: Bubble::Stone, drawn: false }; 2];
        let mut launcher = Self { hand, upcoming: queue.iter().rev().copied().collect(), bag, charge: 0, full_charge };
        launcher.hand = [launcher.deal(colors, random), launcher.deal(colors, random)];
        launcher
    }

    pub(super) fn hand(&self) -> [Bubble; 2] {
        self.hand.map(|held| held.bubble)
    }

    pub(super) fn charge(&self) -> (u16, u16) {
        (self.charge, self.full_charge)
    }

    pub(super) fn can_feed(&self) -> bool {
        self.charge < self.full_charge && !self.hand().contains(&Bubble::Orb)
    }

    pub(super) fn exchange(&mut self, steps: &mut Vec<Step>) {
        self.hand.swap(0, 1);
        self.announce(steps);
    }

    /// Replaces the spent bubble. `colors` are those now on the board.
    pub(super) fn reload(&mut self, gained: u32, colors: u8, random: &mut Random, steps: &mut Vec<Step>) {
        let before = self.charge;
        // The orb does not charge the next one.
        if !self.hand().contains(&Bubble::Orb) {
            self.charge = (u32::from(self.charge) + gained).min(self.full_charge.into()) as u16;
        }
        self.hand = [self.hand[1], self.deal(colors, random)];
        if self.hand[0].drawn && self.hand[0].bubble.colors() & colors == 0 {
            self.hand[0] = draw(colors, random);
        }
        if self.charge != before {
            steps.push(Step::Charge { charge: self.charge });
        }
        self.announce(steps);
    }

    fn announce(&self, steps: &mut Vec<Step>) {
        let [loaded, next] = self.hand();
        steps.push(Step::Load { loaded, next });
    }

    fn deal(&mut self, colors: u8, random: &mut Random) -> Held {
        if let (Some(bag), true) = (self.bag, self.upcoming.is_empty()) {
            self.upcoming.extend(Color::in_set(bag).flat_map(|color| [Bubble::Plain(color); BAG_COPIES]));
            random.shuffle(&mut self.upcoming);
        }
        if let Some(bubble) = self.upcoming.pop() {
            Held { bubble, drawn: false }
        } else if self.full_charge > 0 && self.charge == self.full_charge {
            self.charge = 0;
            Held { bubble: Bubble::Orb, drawn: false }
        } else {
            draw(colors, random)
        }
    }
}

fn draw(colors: u8, random: &mut Random) -> Held {
    Held { bubble: Bubble::Plain(random.pick_from(Color::in_set(colors)).unwrap_or(Color::Red)), drawn: true }
}
