//! The rows of a large board that a smaller one holds.

use core::ops::Range;

/// A range of a board's rows, stored between two halos.
#[derive(Clone, Debug)]
pub struct HeldRows {
    /// The rows between the halos, numbered as on the whole board.
    pub own: Range<usize>,
    /// How many rows are stored above them, and how many below.
    pub halos: [usize; 2],
}

impl HeldRows {
    /// The rows that are stored.
    pub fn height(&self) -> usize {
        self.own.len().saturating_add(self.halos[0]).saturating_add(self.halos[1])
    }

    /// Where a row of the whole board is stored, if it is one of the own rows.
    #[inline]
    pub fn place_of(&self, row: usize) -> Option<usize> {
        self.own.contains(&row).then(|| row - self.own.start + self.halos[0])
    }
}
