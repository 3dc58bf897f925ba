//! The recursion, which finds the results of a batch of nodes at a time.
//!
//! It works on the top of the store's stack, like a calculator: each operation replaces the ids
//! from some position on with others. No id is kept anywhere else across a call of `make_room`, so
//! garbage can be collected at any depth. Each level keeps its other variables in a [`Frame`], so a
//! jump can pause at any depth too, and the next call goes straight back down to where it was.

use alloc::vec::Vec;

use super::leaves::Middles;
use super::node::{Id, LEAF_LEVEL, LEVELS, Leaf, NONE, Node, Quadrants};
use super::store::{Halt, Store, leaf_id};
use crate::error::Error;
use crate::kernel::circuit::any::AnyCircuit;
use crate::kernel::isa::Backend;
use crate::memory::reserve;

/// The most nodes whose results are sought together.
const BATCH: usize = 32;
/// The most look-ups that a batch makes at once.
const LOOKUPS: usize = 9 * BATCH;

/// Results found, which is what time follows.
#[derive(Clone, Copy, Default)]
pub struct Work {
    pub all: u64,
    /// Those of notes, which a longer jump would have spared.
    pub notes: u64,
}

/// What a level does next. The last six are the steps of one batch.
#[derive(Clone, Copy)]
enum Stage {
    Begin,
    ChooseBatch,
    StepLeaves,
    SplitInNine,
    FirstRound,
    GroupInFour,
    SecondRound,
    JoinFours,
}

/// Positions are those of the store's stack.
#[derive(Clone, Copy)]
struct Frame {
    stage: Stage,
    /// The first of the level's nodes that no batch has looked at, and the end of them all.
    next: usize,
    end: usize,
    /// Which of those wait for the present batch, counted from the first.
    waiting: [u16; BATCH],
    count: usize,
    /// The batch lies from `end` up to here, and the squares that it is worked out in from here on.
    squares: usize,
}

impl Frame {
    const UNUSED: Frame =
        Frame { stage: Stage::Begin, next: 0, end: 0, waiting: [0; _], count: 0, squares: 0 };
}

/// The working memory of a jump, besides the store's stack.
pub struct Scratch {
    frames: [Frame; LEVELS],
    /// The most nodes in a batch.
    batch: usize,
    keys: [Quadrants; LOOKUPS],
    hashes: [u64; LOOKUPS],
    middles: [Leaf; 4 * BATCH],
}

impl Scratch {
    pub fn new() -> Scratch {
        let (frames, middles) = ([Frame::UNUSED; _], [Leaf::default(); _]);
        Scratch { frames, batch: 1, keys: [[0; 4]; _], hashes: [0; _], middles }
    }

    /// Gets ready for a new jump of a node, which it pushes.
    pub fn begin(&mut self, store: &mut Store, id: Id, level: u32) -> Result<(), Error> {
        self.frames.iter_mut().for_each(|frame| frame.stage = Stage::Begin);
        // What is being worked on cannot be collected, so a small store takes small batches.
        self.batch = (store.limit >> 16).clamp(1, BATCH);
        // Each level holds a batch, and nine squares for each of its nodes.
        reserve(&mut store.stack, level as usize * 10 * self.batch)?;
        store.stack.push(id);
        Ok(())
    }
}

pub struct Jump<'a> {
    pub store: &'a mut Store,
    pub circuit: &'a AnyCircuit,
    pub backend: Backend,
    pub scratch: &'a mut Scratch,
    pub work: &'a mut Work,
    /// It pauses once this much work has been done in all.
    pub pause_at: u64,
}

/// The generations by which the result of a node of this level is ahead of it.
fn reach(level: u32) -> u64 {
    1_u64.checked_shl(level - 2).unwrap_or(u64::MAX)
}

impl Jump<'_> {
    /// Replaces each node from `base` on with its middle, up to `2^(level - 2)` generations later,
    /// and no more than `2^62`. After a pause it must be called with the same arguments.
    pub fn advance(&mut self, base: usize, level: u32, generations: u64) -> Result<(), Halt> {
        if generations == 0 {
            return self.take_middles(base, level, 0);
        }
        let (at, are_notes) = (level as usize, generations < reach(level));
        let first_round = generations.min(reach(level - 1));
        loop {
            // Each step either is done whole or changes nothing, but for the two that recurse.
            let Frame { stage, squares, .. } = self.scratch.frames[at];
            self.scratch.frames[at].stage = match stage {
                Stage::Begin => {
                    if are_notes {
                        self.take_notes(base, generations)?;
                    }
                    let frame = &mut self.scratch.frames[at];
                    (frame.next, frame.end) = (base, self.store.stack.len());
                    Stage::ChooseBatch
                }
                Stage::ChooseBatch if self.work.all >= self.pause_at => return Err(Halt::Paused),
                Stage::ChooseBatch => match self.choose_batch(base, at, are_notes) {
                    true if level == LEAF_LEVEL + 1 => Stage::StepLeaves,
                    true => Stage::SplitInNine,
                    false => break,
                },
                Stage::StepLeaves => {
                    self.take_middles(squares, level, generations)?;
                    self.finish_batch(base, at, are_notes);
                    Stage::ChooseBatch
                }
                Stage::SplitInNine => {
                    self.split_in_nine(squares)?;
                    Stage::FirstRound
                }
                Stage::FirstRound => {
                    self.advance(squares, level - 1, first_round)?;
                    Stage::GroupInFour
                }
                Stage::GroupInFour => {
                    self.group_in_four(squares)?;
                    Stage::SecondRound
                }
                Stage::SecondRound => {
                    self.advance(squares, level - 1, generations - first_round)?;
                    Stage::JoinFours
                }
                Stage::JoinFours => {
                    self.join_fours(squares)?;
                    self.finish_batch(base, at, are_notes);
                    Stage::ChooseBatch
                }
            };
        }
        self.scratch.frames[at].stage = Stage::Begin;
        Ok(())
    }

    /// Pushes the nodes that have the first `count` keys of the scratch for quadrants.
    fn join(&mut self, count: usize) {
        let Scratch { keys, hashes, .. } = self.scratch;
        self.store.nodes.intern_all(&keys[..count], hashes, &mut self.store.stack);
    }

    /// Replaces each node from `base` on with its note for this many generations.
    fn take_notes(&mut self, base: usize, generations: u64) -> Result<(), Halt> {
        let count = self.store.stack.len() - base;
        self.store.make_room([count, 0])?;
        for (key, id) in self.scratch.keys.iter_mut().zip(self.store.stack.drain(base..)) {
            *key = Node::note(id, generations);
        }
        self.join(count);
        Ok(())
    }

    /// Replaces the level's next nodes with their results, until a batch of them lack one. It
    /// pushes those, and then their squares. Returns whether there are any.
    fn choose_batch(&mut self, base: usize, level: usize, are_notes: bool) -> bool {
        let (Store { nodes, stack, .. }, batch) = (&mut *self.store, self.scratch.batch);
        let frame = &mut self.scratch.frames[level];
        let (mut next, end, mut count) = (frame.next, frame.end, 0);
        // No branch waits for a node here, so their loads overlap.
        while next < end && count < batch {
            let (id, result) = (stack[next], nodes.entries[stack[next] as usize].result);
            stack[next] = core::hint::select_unpredictable(result == NONE, id, result);
            frame.waiting[count] = (next - base) as u16;
            count += usize::from(result == NONE);
            next += 1;
        }
        for &offset in &frame.waiting[..count] {
            let id = stack[base + usize::from(offset)];
            push_once(stack, end, id);
        }
        (frame.next, frame.count, frame.squares) = (next, count, stack.len());
        for index in end..frame.squares {
            let id = stack[index];
            stack.push(if are_notes { nodes.entries[id as usize].quadrants[0] } else { id });
        }
        count != 0
    }

    /// Pops the batch and its results, stores those, and gives them to the nodes that wait.
    fn finish_batch(&mut self, base: usize, level: usize, are_notes: bool) {
        let Store { nodes, stack, .. } = &mut *self.store;
        let Frame { end, squares, count, ref waiting, .. } = self.scratch.frames[level];
        for (&id, &result) in stack[end..squares].iter().zip(&stack[squares..]) {
            nodes.entries[id as usize].result = result;
        }
        stack.truncate(end);
        for &offset in &waiting[..count] {
            let id = &mut stack[base + usize::from(offset)];
            *id = nodes.entries[*id as usize].result;
        }
        let results = (squares - end) as u64;
        self.work.all += results;
        self.work.notes += if are_notes { results } else { 0 };
    }

    /// Replaces the nodes from `base` on with their overlapping squares: first the four quadrants
    /// of each, and then the other five of each.
    fn split_in_nine(&mut self, base: usize) -> Result<(), Halt> {
        let count = self.store.stack.len() - base;
        self.store.make_room([5 * count, 0])?;
        let store = &mut *self.store;
        store.stack.resize(base + 4 * count, NONE);
        for index in (0..count).rev() {
            let quadrants = store.quadrants(store.stack[base + index]);
            store.stack[base + 4 * index..][..4].copy_from_slice(&quadrants);
            let [nw, ne, sw, se] = quadrants.map(|id| store.quadrants(id));
            self.scratch.keys.as_chunks_mut().0[index] = [
                [nw[1], ne[0], nw[3], ne[2]],
                [nw[2], nw[3], sw[0], sw[1]],
                [nw[3], ne[2], sw[1], se[0]],
                [ne[2], ne[3], se[0], se[1]],
                [sw[1], se[0], sw[3], se[2]],
            ];
        }
        self.join(5 * count);
        Ok(())
    }

    /// Replaces each nine, in the order of [`split_in_nine`](Self::split_in_nine), with the four
    /// overlapping squares that they make up.
    fn group_in_four(&mut self, base: usize) -> Result<(), Halt> {
        let count = (self.store.stack.len() - base) / 9;
        self.store.make_room([4 * count, 0])?;
        let (corners, others) = self.store.stack[base..].split_at(4 * count);
        let nines = corners.as_chunks().0.iter().zip(others.as_chunks().0);
        for (keys, (&[nw, ne, sw, se], &[n, w, c, e, s])) in
            self.scratch.keys.as_chunks_mut().0.iter_mut().zip(nines)
        {
            *keys = [[nw, n, w, c], [n, ne, c, e], [w, c, sw, s], [c, e, s, se]];
        }
        self.store.stack.truncate(base);
        self.join(4 * count);
        Ok(())
    }

    /// Replaces each four with the node whose quadrants they are.
    fn join_fours(&mut self, base: usize) -> Result<(), Halt> {
        let count = (self.store.stack.len() - base) / 4;
        self.store.make_room([count, 0])?;
        self.scratch.keys[..count].copy_from_slice(self.store.stack[base..].as_chunks().0);
        self.store.stack.truncate(base);
        self.join(count);
        Ok(())
    }

    /// Replaces each node from `base` on with its middle. Only nodes of leaves can be stepped on the
    /// way; for the others `generations` must be 0.
    fn take_middles(&mut self, base: usize, level: u32, generations: u64) -> Result<(), Halt> {
        let (count, has_leaves) = (self.store.stack.len() - base, level == LEAF_LEVEL + 1);
        self.store.make_room(if has_leaves { [0, count] } else { [count, 0] })?;
        let (store, Scratch { keys, hashes, middles, .. }) = (&mut *self.store, &mut *self.scratch);
        for (key, &id) in keys.iter_mut().zip(&store.stack[base..]) {
            *key = if has_leaves { store.quadrants(id) } else { middle(store, id) };
        }
        store.stack.truncate(base);
        if has_leaves {
            let (squares, middles) = (&keys[..count], &mut middles[..count]);
            let generations = generations as usize;
            self.backend
                .run_in_lanes(self.circuit, Middles { store, squares, generations, middles });
            store.leaves.intern_all(middles, hashes, &mut store.stack);
            store.stack[base..].iter_mut().for_each(|id| *id = leaf_id(*id));
        } else {
            self.join(count);
        }
        Ok(())
    }
}

/// The quadrants of a node's middle.
#[inline]
pub fn middle(store: &Store, id: Id) -> Quadrants {
    let [nw, ne, sw, se] = store.quadrants(id).map(|id| store.quadrants(id));
    [nw[3], ne[2], sw[1], se[0]]
}

/// Pushes `id` unless it is among those from `base` on.
#[inline]
fn push_once(stack: &mut Vec<Id>, base: usize, id: Id) {
    if !stack[base..].contains(&id) {
        stack.push(id);
    }
}
