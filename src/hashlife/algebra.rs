//! Making a pattern out of others by their nodes: turned, shifted, cropped and combined.
//!
//! Each operation is a recursion that remembers its answers, so its time follows the distinct
//! squares and not the cells. All of them build in one new tree. That collects no garbage until the
//! end, so every [`Square`] stays valid.

use hashbrown::HashMap;

use super::node::{EMPTY, Id, LEAF_LEVEL, LEAF_SIDE, Leaf, Quadrants, Square};
use super::store::Halt;
use super::tree::{Part, Tree, centred};
use crate::block::{Point, Region};
use crate::board::orientation::Orientation;
use crate::board::stamp::Blend;
use crate::error::Error;
use crate::memory::reserve_in_map_within;
use crate::word::{WORD, low_bits};

/// A few milliseconds' worth.
const PARTS_BETWEEN_POLLS: u32 = 1 << 12;

/// Its squares lie around the tree's centre. [`Halt::Paused`] means that `go_on` has ended the work.
pub struct Algebra<'a> {
    tree: Tree,
    /// The answers of the present operation, by the ids that it was asked about.
    answers: HashMap<Quadrants, Id>,
    /// What the tree and the answers share.
    memory_limit: usize,
    parts: u32,
    go_on: &'a mut dyn FnMut() -> bool,
}

impl<'a> Algebra<'a> {
    pub fn new(memory_limit: usize, go_on: &'a mut dyn FnMut() -> bool) -> Result<Self, Error> {
        let (tree, answers) = (Tree::new(memory_limit)?, HashMap::new());
        Ok(Algebra { tree, answers, memory_limit, parts: 0, go_on })
    }

    /// The cells of another tree, turned about the cell `(0, 0)`.
    pub fn import(&mut self, source: &Tree, orientation: Orientation) -> Result<Square, Halt> {
        let id = source.fold(&mut |part| {
            self.poll()?;
            Ok::<_, Halt>(match part {
                Part::Leaf(leaf) => self.tree.store.add_leaf(&turned_leaf(leaf, orientation))?,
                Part::Node { quadrants, .. } => {
                    self.tree.store.join(turned_quadrants(quadrants, orientation))?
                }
            })
        })?;
        // That has turned about the root's centre, which is a corner and no cell.
        let root = centred(id, source.level);
        let ((left, top), side) = (root.corner, root.side());
        let (x, y) = orientation.place((-left, -top), 1, (side, side));
        self.shifted(root, (-left - x, -top - y))
    }

    pub fn shifted(&mut self, root: Square, (x, y): Point) -> Result<Square, Halt> {
        if (x, y) == (0, 0) {
            return Ok(root);
        }
        // The result has room for the shift on each side, and is cut out of a square of twice its side.
        let level = (root.level + 1).max(x.unsigned_abs().max(y.unsigned_abs()).ilog2() + 3);
        let around = self.padded(root, level + 1)?.id;
        let (quadrants, half) = (self.tree.store.quadrants(around), 1 << (level - 1));
        self.answers.clear();
        Ok(centred(self.cut_out(quadrants, level, (half - x, half - y))?, level))
    }

    pub fn cropped(&mut self, root: Square, region: &Region) -> Result<Square, Halt> {
        self.answers.clear();
        Ok(Square { id: self.crop(root, region)?, ..root })
    }

    pub fn combined(&mut self, old: Square, new: Square, blend: Blend) -> Result<Square, Halt> {
        let level = old.level.max(new.level);
        let ids = [self.padded(old, level)?.id, self.padded(new, level)?.id];
        self.answers.clear();
        Ok(centred(self.combine(ids, level, blend)?, level))
    }

    /// The tree of just this square.
    pub fn finish(self, root: Square) -> Result<Tree, Error> {
        let Algebra { mut tree, answers, memory_limit, .. } = self;
        drop(answers);
        tree.store.limit = memory_limit;
        tree.plant(root.id, root.level).map(|()| tree)
    }

    /// The square of `level` at this offset within four such squares.
    fn cut_out(&mut self, ids: Quadrants, level: u32, (x, y): Point) -> Result<Id, Halt> {
        if (x, y) == (0, 0) || ids == [EMPTY; 4] {
            return Ok(ids[0]);
        } else if level == LEAF_LEVEL {
            let row = |id, y| u32::from(self.tree.leaf(id).row(y % LEAF_SIDE));
            let leaf = Leaf::from_fn(|offset| {
                let y = y as usize + offset;
                let pair = &ids[y / LEAF_SIDE * 2..];
                ((row(pair[0], y) | row(pair[1], y) << LEAF_SIDE) >> x) as u16
            });
            return Ok(self.tree.store.add_leaf(&leaf)?);
        }
        // Each quadrant lies within four of the sixteen squares of the level below.
        let (below, half) = (ids.map(|id| self.tree.store.quadrants(id)), 1 << (level - 1));
        let at =
            |column: usize, row: usize| below[row / 2 * 2 + column / 2][row % 2 * 2 + column % 2];
        self.node(ids, |this, index| {
            let (column, row) =
                (usize::from(x >= half) + index % 2, usize::from(y >= half) + index / 2);
            let ids = [0, 1, 2, 3].map(|index| at(column + index % 2, row + index / 2));
            this.cut_out(ids, level - 1, (x % half, y % half))
        })
    }

    fn crop(&mut self, square: Square, region: &Region) -> Result<Id, Halt> {
        let (Region { columns, rows }, (x, y), side) = (region, square.corner, square.side());
        let margins =
            [columns.start - x, rows.start - y, x + side - columns.end, y + side - rows.end];
        let cuts = margins.iter().fold(0, |cuts, &margin| 2 * cuts + Id::from(margin > 0));
        if square.id == EMPTY || !region.overlaps(&square.region()) {
            return Ok(EMPTY);
        } else if cuts == 0 {
            return Ok(square.id);
        } else if square.level == LEAF_LEVEL {
            let [left, top, right, bottom] = margins.map(|margin| margin.max(0) as usize);
            let (old, kept) =
                (self.tree.leaf(square.id), low_bits(LEAF_SIDE - right) >> left << left);
            let is_kept = |y| (top..LEAF_SIDE - bottom).contains(&y);
            let leaf = Leaf::from_fn(|y| if is_kept(y) { old.row(y) & kept as u16 } else { 0 });
            return Ok(self.tree.store.add_leaf(&leaf)?);
        }
        // A side of the region cuts all squares of one level in the same place.
        let quadrants = square.split(self.tree.store.quadrants(square.id));
        self.node([square.id, cuts, 0, 0], |this, index| this.crop(quadrants[index], region))
    }

    fn combine(&mut self, [old, new]: [Id; 2], level: u32, blend: Blend) -> Result<Id, Halt> {
        if old == new || old == EMPTY || new == EMPTY {
            let lives = blend.apply((old != EMPTY).into(), (new != EMPTY).into()) == 1;
            return Ok(if lives { old | new } else { EMPTY });
        } else if level == LEAF_LEVEL {
            let [old, new] = [old, new].map(|id| self.tree.leaf(id).0);
            let leaf = Leaf(core::array::from_fn(|index| blend.apply(old[index], new[index])));
            return Ok(self.tree.store.add_leaf(&leaf)?);
        }
        let [olds, news] = [old, new].map(|id| self.tree.store.quadrants(id));
        self.node([old, new, 0, 0], |this, at| this.combine([olds[at], news[at]], level - 1, blend))
    }

    /// The answer to `question`. The first time, `quadrant` gives each of its quadrants.
    fn node(
        &mut self,
        question: Quadrants,
        mut quadrant: impl FnMut(&mut Self, usize) -> Result<Id, Halt>,
    ) -> Result<Id, Halt> {
        if let Some(&answer) = self.answers.get(&question) {
            return Ok(answer);
        }
        self.poll()?;
        let mut quadrants = [EMPTY; 4];
        for (index, id) in quadrants.iter_mut().enumerate() {
            *id = quadrant(self, index)?;
        }
        let answer = self.tree.store.join(quadrants)?;
        let room = self.memory_limit.saturating_sub(self.tree.memory_used());
        if !reserve_in_map_within(&mut self.answers, room)? {
            return Err(Error::MemoryLimit { bytes: self.memory_limit }.into());
        }
        self.tree.store.limit = self.memory_limit.saturating_sub(self.answers.allocation_size());
        self.answers.insert(question, answer);
        Ok(answer)
    }

    fn padded(&mut self, mut root: Square, level: u32) -> Result<Square, Error> {
        while root.level < level {
            root = self.tree.padded(root)?;
        }
        Ok(root)
    }

    pub fn poll(&mut self) -> Result<(), Halt> {
        self.parts = (self.parts + 1) % PARTS_BETWEEN_POLLS;
        if self.parts != 0 || (self.go_on)() { Ok(()) } else { Err(Halt::Paused) }
    }
}

fn turned_quadrants(quadrants: Quadrants, orientation: Orientation) -> Quadrants {
    let mut turned = quadrants;
    for (index, id) in (0..).zip(quadrants) {
        let (x, y) = orientation.place((index % 2, index / 2), 1, (2, 2));
        turned[(2 * y + x) as usize] = id;
    }
    turned
}

fn turned_leaf(leaf: &Leaf, orientation: Orientation) -> Leaf {
    let mut rows = [0; WORD];
    (0..LEAF_SIDE).for_each(|y| rows[y] = leaf.row(y).into());
    orientation.turn_square(&mut rows);
    let (x, y) = orientation.place((0, 0), LEAF_SIDE as i128, (WORD as i128, WORD as i128));
    Leaf::from_fn(|offset| (rows[y as usize + offset] >> x) as u16)
}
