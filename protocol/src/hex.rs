//! Pointy-top hexagons in axial coordinates. Lengths are in bubble diameters.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The distance between rows: √3 / 2.
pub(crate) const ROW_HEIGHT: f64 = 0.866_025_403_784_438_6;

/// A cell of a Bubble board. Its centre is at `x = q + r/2 + 0.5`, `y = r·√3/2`, in bubble diameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Hex {
    /// Grows to the right.
    pub q: i16,
    /// The row; grows downward. Rows pushed in on top are negative.
    pub r: i16,
}

impl Hex {
    /// Upper left, upper right, left, right, lower left, lower right.
    pub(crate) const DIRECTIONS: [(i16, i16); 6] = [(0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1)];

    /// The cell that is written `col`-th, from 0, in row `r`.
    pub fn in_row(col: i16, r: i16) -> Self {
        Self { q: col - r.div_euclid(2), r }
    }

    /// Its place in its row, from 0.
    pub fn col(self) -> i16 {
        self.q + self.r.div_euclid(2)
    }

    /// Its centre, `(x, y)`.
    pub fn center(self) -> (f64, f64) {
        (f64::from(self.q) + f64::from(self.r) / 2.0 + 0.5, f64::from(self.r) * ROW_HEIGHT)
    }

    pub(crate) fn offset(self, (q, r): (i16, i16)) -> Self {
        Self { q: self.q + q, r: self.r + r }
    }

    /// The six neighbours, in reading order.
    pub(crate) fn neighbors(self) -> [Self; 6] {
        Self::DIRECTIONS.map(|direction| self.offset(direction))
    }

    pub(crate) fn distance(self, other: Self) -> i16 {
        let (q, r) = (self.q - other.q, self.r - other.r);
        q.abs().max(r.abs()).max((q + r).abs())
    }

    /// The cell that contains a point.
    pub(crate) fn containing(x: f64, y: f64) -> Self {
        let r = y / ROW_HEIGHT;
        Self::round(x - 0.5 - r / 2.0, r)
    }

    /// Cube rounding: rounds all three coordinates, then recomputes the one that moved most.
    fn round(q: f64, r: f64) -> Self {
        let exact = [q, r, -q - r];
        let [mut q, mut r, s] = exact.map(libm::round);
        let [moved_q, moved_r, moved_s] = [(q - exact[0]).abs(), (r - exact[1]).abs(), (s - exact[2]).abs()];
        if moved_q > moved_r && moved_q > moved_s {
            q = -r - s;
        } else if moved_r > moved_s {
            r = -q - s;
        }
        Self { q: q as i16, r: r as i16 }
    }
}

/// Reading order: top row first, then from the left.
impl Ord for Hex {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        (self.r, self.q).cmp(&(other.r, other.q))
    }
}

impl PartialOrd for Hex {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    const ORIGIN: Hex = Hex { q: 0, r: 0 };

    #[test]
    fn agrees_with_the_values_published_by_red_blob_games() {
        assert_eq!(Hex { q: 3, r: -7 }.distance(ORIGIN), 7);
        assert_eq!(Hex::round(10.0 * 0.5, -20.0 * 0.5), Hex { q: 5, r: -10 });
        assert_eq!(Hex::round(0.499, -0.499), ORIGIN);
        assert_eq!(Hex::round(0.501, -0.501), Hex { q: 1, r: -1 });
    }

    #[test]
    fn agrees_with_hexx() {
        let mut random = Random::from_number(1);
        // Steps of 1/997 are never close enough to a tie for `f32` to decide it differently.
        let mut coordinate = || f64::from(random.below(40_000)) / 997.0 - 20.0 + 1e-4;
        for _ in 0..5000 {
            let (q, r) = (coordinate(), coordinate() + 1e-4);
            let (ours, theirs) = (Hex::round(q, r), hexx::Hex::round([q as f32, r as f32]));
            assert_eq!((i32::from(ours.q), i32::from(ours.r)), (theirs.x, theirs.y), "{q} {r}");
            assert_eq!(i32::from(ours.distance(ORIGIN)), theirs.length());
            assert!(
                ours.neighbors().iter().all(|n| theirs.all_neighbors().contains(&hexx::hex(n.q.into(), n.r.into())))
            );
        }
    }

    #[test]
    fn rows_above_the_first_keep_alternating() {
        let left_edges = [-2, -1, 0, 1, 2].map(|r| Hex::in_row(0, r).center().0);
        assert_eq!(left_edges, [0.5, 1.0, 0.5, 1.0, 0.5]);
    }
}
