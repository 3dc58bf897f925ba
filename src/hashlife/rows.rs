//! A tree's live cells in the order of their rows, for the formats that are written so.
//!
//! A *layer* is the live squares of one level that lie side by side, from left to right. Their
//! upper quadrants are a layer of the next level, and so are their lower ones. That makes a stack of
//! layers, down to one of leaves, whose rows are read off.

use alloc::vec::Vec;

use super::node::{EMPTY, Id, LEAF_LEVEL, LEAF_SIDE};
use super::tree::Tree;
use crate::error::Error;
use crate::memory::reserve;

struct Layer {
    /// Where it starts among the squares. It ends where the next one starts.
    start: usize,
    top: i128,
    /// How many of its halves, or of its leaves' rows, are done.
    done: usize,
}

/// In `(x, y, bits)`, bit `i` is cell `(x + i, y)`, and `bits` is never 0.
pub struct LiveWords<'a> {
    tree: &'a Tree,
    /// Each with its first column.
    squares: Vec<(i64, Id)>,
    layers: Vec<Layer>,
    /// The next square of a layer of leaves.
    next: usize,
}

impl Tree {
    /// The memory that [`live_words`](Tree::live_words) takes.
    pub fn bytes_to_list(&self) -> usize {
        (self.summary().widest as usize).saturating_mul(size_of::<(i64, Id)>())
    }

    /// Takes all the memory that it needs at once.
    pub fn live_words(&self) -> Result<LiveWords<'_>, Error> {
        let (root, mut squares, mut layers) = (self.root(), Vec::new(), Vec::new());
        reserve(&mut squares, self.summary().widest.max(1) as usize)?;
        reserve(&mut layers, root.level as usize)?;
        squares.push((root.corner.0 as i64, root.id));
        layers.push(Layer { start: 0, top: root.corner.1, done: 0 });
        Ok(LiveWords { tree: self, squares, layers, next: 0 })
    }
}

impl Iterator for LiveWords<'_> {
    type Item = (i64, i64, u64);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let (level, end) = (self.tree.level + 1 - self.layers.len() as u32, self.squares.len());
            let layer = self.layers.last_mut()?;
            let Layer { start, top, done } = *layer;
            if start == end || done == if level == LEAF_LEVEL { LEAF_SIDE } else { 2 } {
                self.squares.truncate(start);
                self.layers.pop();
            } else if level > LEAF_LEVEL {
                layer.done += 1;
                let half = 1_u64 << (level - 1);
                for index in start..end {
                    let (x, id) = self.squares[index];
                    let ids = self.tree.store.quadrants(id);
                    let pair =
                        [(x, ids[2 * done]), (x.wrapping_add_unsigned(half), ids[2 * done + 1])];
                    self.squares.extend(pair.into_iter().filter(|&(_, id)| id != EMPTY));
                }
                let top = top + done as i128 * i128::from(half);
                self.layers.push(Layer { start: end, top, done: 0 });
                self.next = end;
            } else if let Some(&(x, id)) = self.squares.get(self.next) {
                self.next += 1;
                let bits = self.tree.leaf(id).row(done);
                if bits != 0 {
                    return Some((x, (top + done as i128) as i64, bits.into()));
                }
            } else {
                (layer.done, self.next) = (done + 1, start);
            }
        }
    }
}
