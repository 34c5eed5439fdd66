//! The counts that goals, scores and attacks are made from.

/// What a move achieved.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    /// False for a move that costs nothing.
    pub(crate) spent: bool,
    pub(crate) points: u32,
    /// Pieces cleared, garbage and blockers not counted.
    pub(crate) cleared: u32,
    /// Garbage and blockers cleared or damaged.
    pub(crate) broken: u32,
    /// Swap: how many of `cleared` went before anything fell.
    pub(crate) first_wave: u32,
    /// Bubble: how many fell, garbage included.
    pub(crate) dropped: u32,
    /// Bubble: the shot met a wall.
    pub(crate) banked: bool,
    pub(crate) colors: [u32; 8],
    pub(crate) rescued: u32,
    pub(crate) damage: u32,
    pub(crate) climbed: u32,
    pub(crate) jelly: u32,
    pub(crate) ingredients: u32,
}
