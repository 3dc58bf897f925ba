//! What is known of a square's cells without a look at them.
//!
//! A square's summary follows from those of its quadrants. The store keeps the summaries of the
//! nodes that would take long to work out again, and a root has them all before it is put in place.
//! So a query takes no memory, and its time follows neither the cells nor the nodes.

use super::node::{EMPTY, Id, LEAF_LEVEL, LEAF_SIDE, Leaf, Quadrants};

/// A summary is kept if working it out takes this many others.
const KEPT_COST: u32 = 32;
/// A lower node has too few below it for that.
pub const LOWEST_KEPT: u32 = LEAF_LEVEL + 3;

/// The default is that of an empty square. Counts saturate.
#[derive(Clone, Copy, Default)]
pub struct Summary {
    pub population: u128,
    pub in_last_row: u64,
    /// The squares of 32x32 cells that hold a live one.
    pub live_squares: u64,
    /// The most live nodes and leaves that one row passes through.
    pub widest: u32,
    /// The first and the last live column and row, as left, top, right and bottom.
    pub extent: [u64; 4],
    /// The summaries that it takes to work this one out, itself included.
    cost: u32,
}

impl Summary {
    pub fn of_leaf(leaf: &Leaf) -> Summary {
        let halves = leaf.0.iter().fold(0, |all, word| all | word | word >> 32);
        let columns = (halves | halves >> 16) as u16;
        let rows = (0..LEAF_SIDE).fold(0, |all, y| all | u16::from(leaf.row(y) != 0) << y);
        let ends = [columns.trailing_zeros(), rows.trailing_zeros(), columns.ilog2(), rows.ilog2()];
        Summary {
            population: leaf.0.iter().map(|word| word.count_ones()).sum::<u32>().into(),
            in_last_row: leaf.row(LEAF_SIDE - 1).count_ones().into(),
            live_squares: 1,
            widest: 1,
            extent: ends.map(u64::from),
            cost: 1,
        }
    }

    /// That of a node with live cells, of level 64 at most. `of` gives those of its live quadrants.
    #[inline]
    pub fn of_node<E>(
        quadrants: Quadrants,
        level: u32,
        mut of: impl FnMut(Id) -> Result<Summary, E>,
    ) -> Result<Summary, E> {
        let mut sum = Summary { extent: [u64::MAX, u64::MAX, 0, 0], cost: 1, ..Summary::default() };
        let mut widths = [1_u32; 2];
        for (index, id) in quadrants.into_iter().enumerate().filter(|&(_, id)| id != EMPTY) {
            let (part, column, row) = (of(id)?, index as u64 % 2, index as u64 / 2);
            sum.population = sum.population.saturating_add(part.population);
            sum.in_last_row = sum.in_last_row.saturating_add(row * part.in_last_row);
            sum.live_squares = sum.live_squares.saturating_add(part.live_squares);
            sum.cost += if part.is_kept() { 1 } else { part.cost };
            widths[index / 2] = widths[index / 2].saturating_add(part.widest);
            let (x, y) = (column << (level - 1), row << (level - 1));
            let ([left, top, right, bottom], [l, t, r, b]) = (sum.extent, part.extent);
            sum.extent = [left.min(x + l), top.min(y + t), right.max(x + r), bottom.max(y + b)];
        }
        let live_squares = if level == LEAF_LEVEL + 1 { 1 } else { sum.live_squares };
        Ok(Summary { live_squares, widest: widths[0].max(widths[1]), ..sum })
    }

    /// This depends on the square alone, so the same root always needs the same summaries kept.
    pub fn is_kept(&self) -> bool {
        self.cost >= KEPT_COST
    }
}
