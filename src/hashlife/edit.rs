//! Writing cells to a tree. An edit that fails changes no cell.

use super::node::{Id, LEAF_LEVEL, LEAF_SIDE, Square};
use super::tree::{Tree, centred};
use crate::block::{Block, Region};
use crate::board::stamp::Blend;
use crate::error::Error;
use crate::word::{low_bits, read_at};

impl Tree {
    pub fn blend(&mut self, block: &Block<'_>, blend: Blend) -> Result<(), Error> {
        self.with_room(|tree| {
            let root = tree.blended(block, blend)?;
            tree.replace_root(root)
        })
    }

    /// Brings a block's cells to life, which must be within the plane's range. It spares the summaries
    /// of a root that will not last, so the tree is not to be read until [`finish`](Tree::finish).
    pub fn add_block(&mut self, block: &Block<'_>) -> Result<(), Error> {
        self.with_room(|tree| {
            let root = tree.blended(block, Blend::Or)?;
            (tree.store.stack[0], tree.level) = (root.id, root.level);
            Ok(())
        })
    }

    pub fn finish(&mut self) -> Result<(), Error> {
        self.with_room(|tree| tree.replace_root(tree.root()))
    }

    /// The root with the block blended into it, as large as that needs.
    fn blended(&mut self, block: &Block<'_>, blend: Blend) -> Result<Square, Error> {
        let region = block.region();
        if !region.overlaps(&Region::EVERYWHERE) {
            return Ok(self.root());
        } else if region.columns.end.max(region.rows.end) - 1 > i64::MAX.into() {
            return Err(Error::OutOfRange);
        }
        let corners = [block.corner, (region.columns.end - 1, region.rows.end - 1)];
        let mut root = self.root();
        while !corners.iter().all(|&corner| Region::new(corner, 1, 1).overlaps(&root.region())) {
            root = self.padded(root)?;
        }
        Ok(centred(self.blend_into(root, block, &region, blend)?, root.level))
    }

    /// `square` with the block blended into it, which has this `region` and reaches into it.
    fn blend_into(
        &mut self,
        square: Square,
        block: &Block<'_>,
        region: &Region,
        blend: Blend,
    ) -> Result<Id, Error> {
        if square.level > LEAF_LEVEL {
            let old = self.store.quadrants(square.id);
            let mut ids = old;
            for (quadrant, id) in square.split(old).into_iter().zip(&mut ids) {
                if region.overlaps(&quadrant.region()) {
                    *id = self.blend_into(quadrant, block, region, blend)?;
                }
            }
            return if ids == old { Ok(square.id) } else { self.store.join(ids) };
        }
        // The block's first column and row here, those in the leaf, and how many there are.
        let shared = |cells: &core::ops::Range<i128>, start: i128| {
            let (first, end) = (cells.start.max(start), cells.end.min(start + LEAF_SIDE as i128));
            [first - cells.start, first - start, end - first].map(|count| count as usize)
        };
        let [column, x, width] = shared(&region.columns, square.corner.0);
        let [row, y, height] = shared(&region.rows, square.corner.1);
        let mut leaf = *self.leaf(square.id);
        for (row, y) in (row..).zip(y..y + height) {
            let old = u64::from(leaf.row(y)) >> x;
            let new = blend.apply(old, read_at(block.cells.row_words(row), column));
            leaf.flip(y, (((old ^ new) & low_bits(width)) << x) as u16);
        }
        if leaf == *self.leaf(square.id) { Ok(square.id) } else { self.store.add_leaf(&leaf) }
    }
}
