//! Where a shot goes. Contacts are solved for, never stepped towards, so nothing is flown through.

use super::{Grid, grid::bits};
use crate::{
    Code, Hex,
    hex::ROW_HEIGHT,
    wire::{BubbleBoard, Point},
};

/// The widest shot, in hundredths of a degree to either side.
pub const MAX_ANGLE: i32 = 8500;

/// A shot stops this near to a bubble's centre. Less than 1, so that it slips through tight gaps.
const CONTACT: f64 = 0.82;
const TIE: f64 = 1e-9;

/// The direction of a legal shot, as a unit vector.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Aim {
    right: f64,
    up: f64,
}

impl Aim {
    pub(crate) const STRAIGHT: Self = Self { right: 0.0, up: 1.0 };

    pub(crate) fn new(angle: i32) -> Result<Self, Code> {
        if !(-MAX_ANGLE..=MAX_ANGLE).contains(&angle) {
            return Err(Code::BadAngle);
        }
        let (right, up) = libm::sincos(f64::from(angle) * std::f64::consts::PI / 18_000.0);
        Ok(Self { right, up })
    }
}

/// Where a shot would go, for an aim guide.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Flight {
    /// Each bounce, and then where it stops.
    pub path: Vec<Point>,
    /// Where it lands.
    pub cell: Hex,
}

impl Flight {
    /// Follows a shot at `angle` hundredths of a degree.
    pub fn on(board: &BubbleBoard, angle: i32) -> Result<Self, Code> {
        Ok(Grid::from_view(board).flight(board.line, Aim::new(angle)?))
    }
}

impl Grid {
    pub(crate) fn flight(&self, line: i16, aim: Aim) -> Flight {
        let mut path = Vec::new();
        let point = |x: f64, y: f64| Point { x: libm::round(x * 100.0) as i32, y: libm::round(y * 100.0) as i32 };
        let cell = self.cast(self.launcher_x(), line, aim, |x, y| path.push(point(x, y)));
        Flight { path, cell }
    }

    pub(crate) fn landing(&self, line: i16, aim: Aim) -> Hex {
        self.cast(self.launcher_x(), line, aim, |_, _| {})
    }

    fn launcher_x(&self) -> f64 {
        f64::from(self.width()) / 2.0
    }

    /// Flies from `x`, level with the launcher. Tells `visit` of each bounce and of the stop.
    pub(super) fn cast(&self, mut x: f64, line: i16, mut aim: Aim, mut visit: impl FnMut(f64, f64)) -> Hex {
        let mut y = f64::from(line + 1) * ROW_HEIGHT;
        let ceiling = f64::from(self.top()) * ROW_HEIGHT;
        let lowest = self.lowest().unwrap_or(self.top());
        loop {
            let wall = if aim.right > 0.0 { f64::from(self.width()) - 0.5 } else { 0.5 };
            let to_wall = if aim.right == 0.0 { f64::INFINITY } else { (wall - x) / aim.right };
            let to_ceiling = (y - ceiling) / aim.up;
            let reach = to_wall.min(to_ceiling);
            let stop = self.first_contact(x, y, aim, reach, lowest).or((to_ceiling <= to_wall).then_some(to_ceiling));
            let flown = stop.unwrap_or(reach);
            (x, y) = (if stop.is_some() { x + aim.right * flown } else { wall }, y - aim.up * flown);
            visit(x, y);
            if stop.is_some() {
                return self.nearest_cell(x, y);
            }
            aim.right = -aim.right;
        }
    }

    /// How far a straight flight of at most `reach` gets before it touches a bubble.
    fn first_contact(&self, x: f64, y: f64, aim: Aim, reach: f64, lowest: i16) -> Option<f64> {
        let mut nearest: Option<f64> = None;
        let first_row = lowest.min((y / ROW_HEIGHT) as i16 + 1);
        for r in (self.top()..=first_row).rev() {
            let rise = y - f64::from(r) * ROW_HEIGHT;
            if rise - CONTACT > aim.up * nearest.unwrap_or(reach) {
                break;
            }
            for col in bits(self.mask(r)) {
                let across = Hex::in_row(col, r).center().0 - x;
                let (along, aside) = (across * aim.right + rise * aim.up, across * aim.up - rise * aim.right);
                if aside.abs() <= CONTACT && along > 0.0 {
                    let distance = along - (CONTACT * CONTACT - aside * aside).sqrt();
                    if distance <= nearest.unwrap_or(reach) {
                        nearest = Some(distance);
                    }
                }
            }
        }
        nearest
    }

    /// Cube rounding, except that on a tie the upper cell wins, then the left, and never one off the board.
    fn nearest_cell(&self, x: f64, y: f64) -> Hex {
        let rounded = Hex::containing(x, y);
        let distance = |cell: Hex| {
            let (across, down) = (cell.center().0 - x, cell.center().1 - y);
            (across * across + down * down).sqrt()
        };
        // Inside the hexagon's inscribed circle there can be no tie.
        if self.has_cell(rounded) && distance(rounded) < 0.5 - TIE {
            return rounded;
        }
        let candidates = rounded.neighbors().into_iter().chain([rounded]).filter(|&cell| self.has_cell(cell));
        let least = candidates.clone().map(distance).fold(f64::INFINITY, f64::min);
        candidates.filter(|&cell| distance(cell) <= least + TIE).min().unwrap_or(rounded)
    }
}
