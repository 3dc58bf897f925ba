//! Reading cells from a tree.

use core::convert::Infallible;

use hashbrown::HashMap;

use super::node::{EMPTY, Id, LEAF_LEVEL, LEAF_SIDE, Square};
use super::tree::{LOWEST_ROOT, Tree};
use crate::block::{Block, Region};
use crate::memory::reserve_in_map;
use crate::word::WORD;

/// A square of this level is a word wide.
const BLOCK_LEVEL: u32 = LOWEST_ROOT - 1;

impl Tree {
    /// Visits the squares of `level` that have live cells and reach into `region`. If the root is
    /// not above that level, they are its quadrants.
    pub fn for_each_square<E>(
        &self,
        region: &Region,
        level: u32,
        visit: &mut impl FnMut(Square) -> Result<(), E>,
    ) -> Result<(), E> {
        self.descend(self.root(), region, level.min(self.level - 1), visit)
    }

    fn descend<E>(
        &self,
        square: Square,
        region: &Region,
        level: u32,
        visit: &mut impl FnMut(Square) -> Result<(), E>,
    ) -> Result<(), E> {
        if square.level == level {
            return visit(square);
        }
        let quadrants = square.split(self.store.quadrants(square.id)).into_iter();
        let mut live = quadrants.filter(|it| it.id != EMPTY && region.overlaps(&it.region()));
        live.try_for_each(|square| self.descend(square, region, level, visit))
    }

    /// Visits the squares of 64x64 cells that have live ones and reach into `region`, without the
    /// dead rows at their tops and bottoms.
    pub fn for_each_block<E>(
        &self,
        region: &Region,
        mut visit: impl FnMut(Block<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.for_each_square(region, BLOCK_LEVEL, &mut |Square { id, corner: (x, y), .. }| {
            let mut rows = [0; WORD];
            self.fill(id, BLOCK_LEVEL, 0, &mut rows);
            let first = rows.iter().position(|&row| row != 0).unwrap_or(0);
            let last = rows.iter().rposition(|&row| row != 0).unwrap_or(0);
            visit(Block::of_rows((x, y + first as i128), &rows[first..=last]))
        })
    }

    fn fill(&self, id: Id, level: u32, column: usize, rows: &mut [u64]) {
        if id != EMPTY && level == LEAF_LEVEL {
            let leaf = self.leaf(id);
            (0..LEAF_SIDE).for_each(|y| rows[y] |= u64::from(leaf.row(y)) << column);
        } else if id != EMPTY {
            let half = 1 << (level - 1);
            for (index, id) in self.store.quadrants(id).into_iter().enumerate() {
                self.fill(id, level - 1, column + index % 2 * half, &mut rows[index / 2 * half..]);
            }
        }
    }

    pub fn get(&self, x: i64, y: i64) -> bool {
        let ((x, y), mut is_alive) = ((x.into(), y.into()), false);
        let Ok(()) = self.for_each_square(&Region::new((x, y), 1, 1), LEAF_LEVEL, &mut |leaf| {
            let row = self.leaf(leaf.id).row((y - leaf.corner.1) as usize);
            is_alive = row >> (x - leaf.corner.0) & 1 == 1;
            Ok::<(), Infallible>(())
        });
        is_alive
    }

    /// Whether a square has the same cells as one of `other`. `twins` has some of the nodes of this
    /// tree that are known to equal one of the other.
    fn is_twin(&self, other: &Tree, ids: [Id; 2], level: u32, twins: &mut HashMap<Id, Id>) -> bool {
        if ids.contains(&EMPTY) {
            return ids == [EMPTY; 2];
        } else if level == LEAF_LEVEL {
            return self.leaf(ids[0]) == other.leaf(ids[1]);
        } else if let Some(&twin) = twins.get(&ids[0]) {
            return twin == ids[1];
        }
        // Only nodes with a summary are dear to compare again, which keeps this far smaller than the
        // store. A mismatch ends the whole comparison, so it need not wait for the answer.
        if self.store.summaries.contains_key(&ids[0]) && reserve_in_map(twins).is_ok() {
            twins.insert(ids[0], ids[1]);
        }
        let mut pairs = self.store.quadrants(ids[0]).into_iter().zip(other.store.quadrants(ids[1]));
        pairs.all(|pair| self.is_twin(other, pair.into(), level - 1, twins))
    }
}

/// The same live cells.
impl PartialEq for Tree {
    fn eq(&self, other: &Tree) -> bool {
        let roots = [self.root().id, other.root().id];
        self.level == other.level && self.is_twin(other, roots, self.level, &mut HashMap::new())
    }
}
