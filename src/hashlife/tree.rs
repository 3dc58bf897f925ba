//! A pattern as a quadtree.

use alloc::vec::Vec;

use super::jump::middle;
use super::node::{EMPTY, Id, LEAF, LEAF_LEVEL, Leaf, Quadrants, Square};
use super::store::Store;
use super::summary::Summary;
use crate::block::Point;
use crate::error::Error;
use crate::geometry::Rect;
use crate::memory::zeros;
use crate::plane::Plane;

/// The top-left cell of the root's south-east quadrant. It is where macrocell files have it.
pub const CENTRE: Point = (0, 1);
/// The least level of a root, whose quadrants are then a word wide.
pub const LOWEST_ROOT: u32 = 7;
/// A root of this level is as wide as `i64`.
const HIGHEST_ROOT: u32 = 64;

/// The root is the first id on the store's stack. It is as small as its cells allow, so equal
/// patterns have equal trees, and all of those cells are within the plane's range.
pub struct Tree {
    pub(super) store: Store,
    pub(super) level: u32,
    /// The root's. The store has all those below it that are to be kept.
    summary: Summary,
    /// How many summaries the store may keep before those of earlier roots are dropped.
    most_summaries: usize,
}

/// A node or a leaf, with an id or another number for each quadrant.
pub enum Part<'a> {
    Leaf(&'a Leaf),
    Node {
        #[cfg_attr(not(feature = "std"), expect(dead_code, reason = "only files need it"))]
        level: u32,
        quadrants: [u32; 4],
    },
}

impl Tree {
    /// An empty tree whose tables may take this many bytes.
    pub fn new(limit: usize) -> Result<Tree, Error> {
        let (store, summary) = (Store::new(limit)?, Summary::default());
        Ok(Tree { store, level: LOWEST_ROOT, summary, most_summaries: 0 })
    }

    pub fn memory_used(&self) -> usize {
        self.store.bytes()
    }

    /// Gives back the memory that the cells do not need.
    pub fn shrink(&mut self) {
        self.store.shrink();
        self.restore_summaries();
    }

    /// Must follow whatever may have dropped the store's summaries.
    pub(super) fn restore_summaries(&mut self) {
        if self.store.summaries.is_empty() {
            // They were all there before, and their memory still is, so this cannot fail.
            let _ = self.store.summarise(self.root().id, self.level);
            self.most_summaries = 4 * self.store.summaries.len() + 1024;
        }
    }

    /// Does `work`, which collects no garbage. If it lacks memory, collects and tries again.
    pub(super) fn with_room(
        &mut self,
        mut work: impl FnMut(&mut Tree) -> Result<(), Error>,
    ) -> Result<(), Error> {
        match work(self) {
            Err(error) if error.is_lack_of_memory() => {
                self.shrink();
                work(self)
            }
            outcome => outcome,
        }
    }

    /// Kills every cell.
    pub fn clear(&mut self) {
        (self.store.stack[0], self.level, self.summary) = (EMPTY, LOWEST_ROOT, Summary::default());
    }

    pub(super) fn root(&self) -> Square {
        centred(self.store.stack[0], self.level)
    }

    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// That of one of its squares.
    pub fn summary_of(&self, square: Square) -> Summary {
        self.store.summary(square.id, square.level)
    }

    pub fn bounds(&self) -> Option<Rect<i64, u64>> {
        let ([left, top, right, bottom], (x, y)) = (self.summary.extent, self.root().corner);
        let (x, y) = ((x + i128::from(left)) as i64, (y + i128::from(top)) as i64);
        let bounds = Rect { x, y, width: right - left + 1, height: bottom - top + 1 };
        (self.summary.population != 0).then_some(bounds)
    }

    /// About the least memory that the cells would take on a [`Plane`], saturating.
    pub fn bytes_as_tiles(&self) -> usize {
        const BYTES_PER_SQUARE: u64 = 320;
        let bytes = self.summary.live_squares.saturating_mul(BYTES_PER_SQUARE);
        bytes.try_into().unwrap_or(usize::MAX)
    }

    /// The id of a part, for building a tree from the bottom up. It is valid until the tree is next
    /// stepped or edited.
    pub fn add(&mut self, part: Part) -> Result<Id, Error> {
        match part {
            Part::Leaf(leaf) => self.store.add_leaf(leaf),
            Part::Node { quadrants, .. } => self.store.join(quadrants),
        }
    }

    /// Makes a node that has been [added](Tree::add) the whole pattern, around the [`CENTRE`].
    pub fn plant(&mut self, id: Id, level: u32) -> Result<(), Error> {
        self.replace_root(centred(id, level))
    }

    pub fn leaf(&self, id: Id) -> &Leaf {
        self.store.leaf(id)
    }

    /// Makes a node around the centre the whole pattern. A failure changes nothing.
    pub(super) fn replace_root(&mut self, mut root: Square) -> Result<(), Error> {
        while root.level < LOWEST_ROOT {
            root = self.padded(root)?;
        }
        while root.level > LOWEST_ROOT && self.is_padded(root.id) {
            root = centred(self.store.join(middle(&self.store, root.id))?, root.level - 1);
        }
        if root.level > HIGHEST_ROOT {
            return Err(Error::OutOfRange);
        } else if self.store.summaries.len() > self.most_summaries {
            self.store.summaries.clear();
        }
        self.restore_summaries();
        let summary = self.store.summarise(root.id, root.level)?;
        let is_in_range = |&[x, y]: &[u64; 2]| {
            Plane::is_in_range(root.corner.0 + i128::from(x), root.corner.1 + i128::from(y))
        };
        if root.level == HIGHEST_ROOT && !summary.extent.as_chunks().0.iter().all(is_in_range) {
            return Err(Error::OutOfRange);
        }
        (self.store.stack[0], self.level, self.summary) = (root.id, root.level, summary);
        Ok(())
    }

    /// Whether all of a node's live cells are in its middle.
    fn is_padded(&self, id: Id) -> bool {
        let corners = self.store.quadrants(id).map(|id| self.store.quadrants(id));
        corners == surround(middle(&self.store, id))
    }

    /// The square of the next level that has `root` for its middle, and nothing else.
    pub(super) fn padded(&mut self, root: Square) -> Result<Square, Error> {
        let mut quadrants = [EMPTY; 4];
        for (quadrant, corner) in quadrants.iter_mut().zip(surround(self.store.quadrants(root.id)))
        {
            *quadrant = self.store.join(corner)?;
        }
        Ok(centred(self.store.join(quadrants)?, root.level + 1))
    }

    /// The memory that [`fold`](Tree::fold) takes, for which the store leaves room in its limit.
    pub fn bytes_to_fold(&self) -> usize {
        (self.store.nodes.entries.len() + self.store.leaves.entries.len()) * size_of::<u32>()
    }

    /// Has `number` give a number other than 0 to each distinct part that has live cells, quadrants
    /// before their node, and returns the root's. An empty part has 0.
    pub fn fold<E: From<Error>>(
        &self,
        number: &mut impl FnMut(Part) -> Result<u32, E>,
    ) -> Result<u32, E> {
        let mut known: Vec<u32> = zeros(self.bytes_to_fold() / size_of::<u32>())?;
        self.fold_from(self.root().id, self.level, &mut known, number)
    }

    /// `known` has a place for each node, and then for each leaf.
    fn fold_from<E>(
        &self,
        id: Id,
        level: u32,
        known: &mut [u32],
        number: &mut impl FnMut(Part) -> Result<u32, E>,
    ) -> Result<u32, E> {
        let first = if id & LEAF == 0 { 0 } else { self.store.nodes.entries.len() };
        let place = first + (id & !LEAF) as usize;
        if id != EMPTY && known[place] == 0 {
            known[place] = if level == LEAF_LEVEL {
                number(Part::Leaf(self.store.leaf(id)))?
            } else {
                let mut quadrants = self.store.quadrants(id);
                for id in &mut quadrants {
                    *id = self.fold_from(*id, level - 1, known, number)?;
                }
                number(Part::Node { level, quadrants })?
            };
        }
        Ok(known[place])
    }

    /// A copy of the cells, without the results.
    pub fn try_clone(&self) -> Result<Tree, Error> {
        // The cells fit here, but a copy could share out the limit less luckily as it grows.
        let mut copy = Tree::new(usize::MAX)?;
        let id = self.fold(&mut |part| copy.add(part))?;
        copy.plant(id, self.level)?;
        copy.shrink();
        copy.store.limit = self.store.limit;
        Ok(copy)
    }
}

/// The square of this level around the [`CENTRE`].
pub fn centred(id: Id, level: u32) -> Square {
    let half = 1 << (level - 1);
    Square { id, level, corner: (CENTRE.0 - half, CENTRE.1 - half) }
}

/// The quadrants of the four quadrants of a node that is empty but for its middle.
fn surround([nw, ne, sw, se]: Quadrants) -> [Quadrants; 4] {
    const E: Id = EMPTY;
    [[E, E, E, nw], [E, E, ne, E], [E, sw, E, E], [se, E, E, E]]
}
