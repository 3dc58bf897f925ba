//! The recursion, which finds the results of a batch of nodes at a time.
//!
//! It works on the top of the store's stack, like a calculator: each operation replaces the ids
//! from some position on with others. No id is kept anywhere else across a call of `make_room`, so
//! garbage can be collected at any depth. A result is stored only when it is whole, so a jump can
//! be dropped at any point, and one that is begun again soon gets back to where it was.

use alloc::vec::Vec;

use super::leaves::Middles;
use super::node::{Id, LEAF_LEVEL, Leaf, NONE, Node, Quadrants};
use super::store::{Counts, Halt, Poll, Store, leaf_id};
use crate::kernel::circuit::any::AnyCircuit;
use crate::kernel::isa::Backend;
use crate::memory::reserve;

/// The most nodes whose results are sought together.
const BATCH: usize = 32;
/// The most look-ups that a batch makes at once.
const LOOKUPS: usize = 9 * BATCH;
/// About two milliseconds.
const WORK_BETWEEN_POLLS: u64 = 1 << 13;

/// Results found, which is what time follows.
#[derive(Clone, Copy, Default)]
pub struct Work {
    pub all: u64,
    /// Those of notes, which a longer jump would have spared.
    pub notes: u64,
}

/// Scratch for one batch of look-ups.
pub struct Scratch {
    keys: [Quadrants; LOOKUPS],
    hashes: [u64; LOOKUPS],
    middles: [Leaf; 4 * BATCH],
}

impl Default for Scratch {
    fn default() -> Self {
        Scratch { keys: [[0; 4]; _], hashes: [0; _], middles: [Leaf::default(); _] }
    }
}

pub struct Jump<'a> {
    pub store: &'a mut Store,
    pub circuit: &'a AnyCircuit,
    pub backend: Backend,
    pub scratch: &'a mut Scratch,
    pub work: &'a mut Work,
    /// It pauses once this much work has been done in all.
    pub most_work: u64,
    pub poll: Poll<'a>,
}

/// The generations by which the result of a node of this level is ahead of it.
fn reach(level: u32) -> u64 {
    1_u64.checked_shl(level - 2).unwrap_or(u64::MAX)
}

impl Jump<'_> {
    /// The middle of a node, from 1 to `2^(level - 2)` generations later, and no more than `2^62`.
    /// It leaves room for a node of each level, with which the result can be made a root.
    pub fn run(mut self, id: Id, level: u32, generations: u64) -> Result<Id, Halt> {
        let base = self.store.stack.len();
        // Each level holds a batch, and nine squares for each of its nodes.
        let deepest = level as usize * 10 * self.batch();
        reserve(&mut self.store.stack, deepest)?;
        self.store.stack.push(id);
        let outcome = (self.advance(base, level, generations))
            .and_then(|()| self.make_room([level as usize, 0]));
        let result = self.store.stack[base];
        self.store.stack.truncate(base);
        outcome.map(|()| result)
    }

    /// What is being worked on cannot be collected, so a small store takes small batches.
    fn batch(&self) -> usize {
        (self.store.limit >> 16).clamp(1, BATCH)
    }

    fn make_room(&mut self, more: Counts) -> Result<(), Halt> {
        self.store.make_room(more, self.poll)
    }

    /// Pushes the nodes that have the first `count` keys of the scratch for quadrants.
    fn join(&mut self, count: usize) {
        let Scratch { keys, hashes, .. } = self.scratch;
        self.store.nodes.intern_all(&keys[..count], hashes, &mut self.store.stack);
    }

    /// Replaces each node from `base` on with its middle, this many generations later.
    fn advance(&mut self, base: usize, level: u32, generations: u64) -> Result<(), Halt> {
        let end = self.store.stack.len();
        if generations == 0 {
            return self.take_middles(base, level, 0);
        } else if generations < reach(level) {
            self.make_room([end - base, 0])?;
            for (key, id) in self.scratch.keys.iter_mut().zip(self.store.stack.drain(base..)) {
                *key = Node::note(id, generations);
            }
            self.join(end - base);
        }
        let (mut next, batch) = (base, self.batch());
        loop {
            // No branch waits for a node here, so their loads overlap.
            let (mut waiting, mut count) = ([0_u16; BATCH], 0);
            let Store { nodes, stack, .. } = &mut *self.store;
            while next < end && count < batch {
                let (id, result) = (stack[next], nodes.entries[stack[next] as usize].result);
                stack[next] = core::hint::select_unpredictable(result == NONE, id, result);
                waiting[count] = (next - base) as u16;
                count += usize::from(result == NONE);
                next += 1;
            }
            if count == 0 {
                return Ok(());
            }
            let waiting = waiting[..count].iter().map(|&offset| base + usize::from(offset));
            for index in waiting.clone() {
                let id = stack[index];
                push_once(stack, end, id);
            }
            self.find_results(end, level, generations)?;
            let Store { nodes, stack, .. } = &mut *self.store;
            waiting.for_each(|index| stack[index] = nodes.entries[stack[index] as usize].result);
        }
    }

    /// Pops the nodes or notes from `base` on, and stores their results.
    fn find_results(&mut self, base: usize, level: u32, generations: u64) -> Result<(), Halt> {
        let (end, are_notes) = (self.store.stack.len(), generations < reach(level));
        for index in base..end {
            let id = self.store.stack[index];
            self.store.stack.push(if are_notes { self.store.quadrants(id)[0] } else { id });
        }
        if level == LEAF_LEVEL + 1 {
            self.take_middles(end, level, generations)?;
        } else {
            let first_round = generations.min(reach(level - 1));
            self.split_in_nine(end)?;
            self.advance(end, level - 1, first_round)?;
            self.group_in_four(end)?;
            self.advance(end, level - 1, generations - first_round)?;
            self.join_fours(end)?;
        }
        let Store { nodes, stack, .. } = &mut *self.store;
        for (&id, &result) in stack[base..end].iter().zip(&stack[end..]) {
            nodes.entries[id as usize].result = result;
        }
        stack.truncate(base);
        self.count((end - base) as u64, are_notes)
    }

    fn count(&mut self, results: u64, are_notes: bool) -> Result<(), Halt> {
        let before = self.work.all;
        self.work.all += results;
        self.work.notes += if are_notes { results } else { 0 };
        let is_due = before / WORK_BETWEEN_POLLS != self.work.all / WORK_BETWEEN_POLLS;
        if is_due && !((self.poll)() && self.work.all < self.most_work) {
            return Err(Halt::Paused);
        }
        Ok(())
    }

    /// Replaces the nodes from `base` on with their overlapping squares: first the four quadrants
    /// of each, and then the other five of each.
    fn split_in_nine(&mut self, base: usize) -> Result<(), Halt> {
        let count = self.store.stack.len() - base;
        self.make_room([5 * count, 0])?;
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
        self.make_room([4 * count, 0])?;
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
        self.make_room([count, 0])?;
        self.scratch.keys[..count].copy_from_slice(self.store.stack[base..].as_chunks().0);
        self.store.stack.truncate(base);
        self.join(count);
        Ok(())
    }

    /// Replaces each node from `base` on with its middle. Only nodes of leaves can be stepped on the
    /// way; for the others `generations` must be 0.
    fn take_middles(&mut self, base: usize, level: u32, generations: u64) -> Result<(), Halt> {
        let (count, has_leaves) = (self.store.stack.len() - base, level == LEAF_LEVEL + 1);
        self.make_room(if has_leaves { [0, count] } else { [count, 0] })?;
        let (store, Scratch { keys, hashes, middles }) = (&mut *self.store, &mut *self.scratch);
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
