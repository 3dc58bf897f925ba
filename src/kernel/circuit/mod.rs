//! The rules as gates.
//!
//! What a circuit keeps of a row serves three rows of output. Rows are produced in pairs, because
//! the two share two of their three input rows, and so can share the gates that read only those.
//! The tests prove each circuit on all of its inputs.

pub mod any;
mod conway;
pub mod general;
mod hexagonal;
mod life_like;
mod lookup;
mod polynomial;
pub mod sum;
mod table;

use super::vector::Vector;

/// A vector of cells, and in the same positions their left and right neighbours.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Neighbours<V> {
    pub left: V,
    pub centre: V,
    pub right: V,
}

impl<V: Vector> Neighbours<V> {
    /// For lanes that are unrelated to each other, and run on in the vectors on either side.
    #[inline(always)]
    pub fn between(before: V, centre: V, after: V) -> Self {
        let (left, right) = (centre.left_neighbours(before), centre.right_neighbours(after));
        Neighbours { left, centre, right }
    }
}

/// A vector of cells, and what a circuit keeps of the rows above, at and below them.
#[derive(Clone, Copy)]
pub struct Window<V, Row> {
    pub rows: [Row; 3],
    pub cells: V,
}

/// How many gates a circuit has, which decides how many copies of it are worth compiling.
#[derive(Clone, Copy)]
pub enum Length {
    /// So few gates that the cost of a loop around them would show.
    Short,
    Medium,
    /// So many gates that the cost of what surrounds them does not show.
    Long,
}

/// A rule, as a function of rows.
///
/// # Safety
/// [`Row<V>`](Circuit::Row) must be laid out as an array of `V`, and any bits must be a valid value of
/// it. The kernel keeps rows in scratch words, and takes them apart into vectors.
#[allow(unsafe_code)]
pub unsafe trait Circuit {
    const LENGTH: Length;

    /// What it keeps of a row, for the three rows of output that need it.
    type Row<V: Vector>: Copy;

    fn row<V: Vector>(cells: Neighbours<V>) -> Self::Row<V>;

    /// The next state of the cells of any two windows.
    fn next_of<V: Vector>(&self, windows: [Window<V, Self::Row<V>>; 2]) -> [V; 2];

    /// Takes in the two rows below `rows`, and keeps them in their place. Returns the next state of
    /// the middle two of those four, the upper of which holds `cells`.
    #[inline(always)]
    fn advance<V: Vector>(
        &self,
        rows: &mut [Self::Row<V>; 2],
        cells: V,
        incoming: [Neighbours<V>; 2],
    ) -> [V; 2] {
        let [lower, below] = [Self::row(incoming[0]), Self::row(incoming[1])];
        let [above, upper] = core::mem::replace(rows, [lower, below]);
        self.next_of([
            Window { rows: [above, upper, lower], cells },
            Window { rows: [upper, lower, below], cells: incoming[0].centre },
        ])
    }
}

/// Work that is written once, and compiled for each instruction set and circuit.
pub trait Job {
    /// Whether its time goes into shifts that carry from word to word. Only then is it compiled
    /// once more for the CPUs that do those in one instruction.
    #[allow(dead_code, reason = "only AVX-512 asks")]
    const SHIFTS_ACROSS_WORDS: bool = false;

    /// Must be `#[inline(always)]`.
    fn run<V: Vector, C: Circuit>(self, circuit: &C);
}

#[cfg(test)]
mod tests;
