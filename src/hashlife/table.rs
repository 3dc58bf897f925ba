//! A list in which equal entries are stored once, with a hash index to find them.
//!
//! Entries lie in the order in which they were made, so those that are used together are near each
//! other. The index is at most half full and is probed linearly. A slot is 0, or else holds an
//! entry's position in its low bits and some of its hash in the rest, which rules out nearly all
//! other entries without a look at them. A library's hash table would not let its slots be
//! prefetched, or be rebuilt a piece at a time.

use alloc::vec::Vec;

use super::node::{Leaf, NONE, Node, Quadrants};
use crate::error::Error;
use crate::memory::{advise_huge_pages, prefetch, reserve_exact};

/// Positions must leave a bit free in a slot and in an id.
pub const MOST_ENTRIES: usize = (1 << 31) - 1;
const SLOTS_PER_ENTRY: usize = 2;
/// Set in every slot that is taken.
const TAKEN: u32 = 1 << 31;

pub trait Entry: Copy {
    type Key: Copy + PartialEq;

    fn new(key: Self::Key) -> Self;
    fn key(&self) -> &Self::Key;
    fn hash(key: &Self::Key) -> u64;
}

#[inline]
fn hash_words<const N: usize>(words: [u64; N]) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let mix = |hash: u64, word: u64| (hash ^ hash >> 32 ^ word).wrapping_mul(ODD);
    mix(words.into_iter().fold(0, mix), 0)
}

impl Entry for Node {
    type Key = Quadrants;

    #[inline]
    fn new(quadrants: Quadrants) -> Node {
        Node { quadrants, result: NONE }
    }

    #[inline]
    fn key(&self) -> &Quadrants {
        &self.quadrants
    }

    #[inline]
    fn hash(quadrants: &Quadrants) -> u64 {
        let [nw, ne, sw, se] = quadrants.map(u64::from);
        hash_words([nw | ne << 32, sw | se << 32])
    }
}

impl Entry for Leaf {
    type Key = Leaf;

    #[inline]
    fn new(leaf: Leaf) -> Leaf {
        leaf
    }

    #[inline]
    fn key(&self) -> &Leaf {
        self
    }

    #[inline]
    fn hash(leaf: &Leaf) -> u64 {
        hash_words(leaf.0)
    }
}

pub struct Table<T> {
    pub entries: Vec<T>,
    capacity: usize,
    slots: Vec<u32>,
    /// The bits of a slot that hold a position.
    position_mask: u32,
    /// How far the rebuilding of the index has come, while that lasts.
    indexed: Option<usize>,
}

impl<T: Entry> Table<T> {
    pub const BYTES_PER_ENTRY: usize = size_of::<T>() + SLOTS_PER_ENTRY * size_of::<u32>();

    pub fn new() -> Table<T> {
        let (entries, slots) = (Vec::new(), Vec::new());
        Table { entries, capacity: 0, slots, position_mask: 0, indexed: Some(0) }
    }

    pub fn capacity(&self) -> usize {
        self.capacity
    }

    /// Makes room for just this many entries, which must be no fewer than it has.
    pub fn resize(&mut self, capacity: usize) -> Result<(), Error> {
        if capacity == self.capacity {
            return Ok(());
        }
        self.drop_index();
        if capacity < self.capacity {
            self.entries.shrink_to(capacity);
            self.slots.shrink_to(SLOTS_PER_ENTRY * capacity);
        } else {
            reserve_exact(&mut self.entries, capacity)?;
            reserve_exact(&mut self.slots, SLOTS_PER_ENTRY * capacity)?;
            advise_huge_pages(self.entries.as_ptr(), capacity);
            advise_huge_pages(self.slots.as_ptr(), SLOTS_PER_ENTRY * capacity);
        }
        self.capacity = capacity;
        self.position_mask = (capacity.next_power_of_two() - 1) as u32;
        Ok(())
    }

    /// Nothing may be looked up until the index has been rebuilt.
    fn drop_index(&mut self) {
        self.slots.clear();
        self.indexed = Some(0);
    }

    #[inline]
    pub fn is_indexed(&self) -> bool {
        self.indexed.is_none()
    }

    /// Does a few milliseconds of the rebuilding of the index.
    pub fn index_more(&mut self) {
        const SLOTS_AT_A_TIME: usize = 1 << 21;
        const ENTRIES_AT_A_TIME: usize = 1 << 18;
        const LOOKAHEAD: usize = 16;
        let Some(first) = self.indexed else { return };
        let slots = SLOTS_PER_ENTRY * self.capacity;
        self.slots.resize(slots.min(self.slots.len() + SLOTS_AT_A_TIME), 0);
        if self.slots.len() < slots {
            return;
        }
        let end = self.entries.len().min(first + ENTRIES_AT_A_TIME);
        for position in first..end {
            if let Some(later) = self.entries.get(position + LOOKAHEAD) {
                prefetch(&self.slots[self.home(T::hash(later.key()))]);
            }
            let hash = T::hash(self.entries[position].key());
            let mut slot = self.home(hash);
            while self.slots[slot] != 0 {
                slot = self.after(slot);
            }
            self.slots[slot] = self.tag(hash) | position as u32;
        }
        self.indexed = (end < self.entries.len()).then_some(end);
    }

    #[inline]
    fn home(&self, hash: u64) -> usize {
        (((hash >> 32) * self.slots.len() as u64) >> 32) as usize
    }

    #[inline]
    fn after(&self, slot: usize) -> usize {
        if slot + 1 == self.slots.len() { 0 } else { slot + 1 }
    }

    #[inline]
    fn tag(&self, hash: u64) -> u32 {
        hash as u32 & !self.position_mask | TAKEN
    }

    /// The position of the entry with this key, which is added if there is none. The table must be
    /// indexed, and have room.
    pub fn intern(&mut self, key: &T::Key) -> u32 {
        self.intern_hashed(key, T::hash(key))
    }

    #[inline(always)]
    fn intern_hashed(&mut self, key: &T::Key, hash: u64) -> u32 {
        let (mut slot, tag) = (self.home(hash), self.tag(hash));
        while self.slots[slot] != 0 {
            let position = self.slots[slot] ^ tag;
            if self.entries.get(position as usize).is_some_and(|entry| entry.key() == key) {
                return position;
            }
            slot = self.after(slot);
        }
        debug_assert!(self.is_indexed() && self.entries.len() < self.capacity);
        let position = self.entries.len() as u32;
        self.entries.push(T::new(*key));
        self.slots[slot] = tag | position;
        position
    }

    /// [`intern`](Table::intern) for many keys, whose cache misses overlap. `hashes` is scratch.
    #[inline]
    pub fn intern_all(&mut self, keys: &[T::Key], hashes: &mut [u64], positions: &mut Vec<u32>) {
        let hashes = &mut hashes[..keys.len()];
        for (hash, key) in hashes.iter_mut().zip(keys) {
            *hash = T::hash(key);
            prefetch(self.slots.as_ptr().wrapping_add(self.home(*hash)));
        }
        for &hash in &*hashes {
            let likely = self.slots[self.home(hash)] & self.position_mask;
            let entry = self.entries.as_ptr().wrapping_add(likely as usize);
            // An entry may lie in two cache lines.
            prefetch(entry);
            prefetch(entry.wrapping_add(1).wrapping_byte_sub(1));
        }
        positions
            .extend(keys.iter().zip(&*hashes).map(|(key, &hash)| self.intern_hashed(key, hash)));
    }
}

/// Dropping the entries that are not marked. Marks take the memory of the index, so this needs none
/// of its own: each 32 entries have a slot of marks, and one that counts the marks before those.
impl<T: Entry> Table<T> {
    /// Leaves only the first entry marked.
    pub fn clear_marks(&mut self) {
        self.drop_index();
        self.slots.resize(2 * self.entries.len().div_ceil(32), 0);
        self.mark(0);
    }

    #[inline]
    fn is_marked(&self, position: usize) -> bool {
        self.slots[position / 32 * 2] >> (position % 32) & 1 == 1
    }

    /// Returns whether the mark is new.
    #[inline]
    pub fn mark(&mut self, position: usize) -> bool {
        let is_new = !self.is_marked(position);
        self.slots[position / 32 * 2] |= 1 << (position % 32);
        is_new
    }

    /// Moves the marked entries to the front, in their order.
    pub fn compact(&mut self) {
        let mut kept = 0;
        for (group, [marks, before]) in self.slots.as_chunks_mut().0.iter_mut().enumerate() {
            *before = kept as u32;
            for bit in crate::word::ones((*marks).into()) {
                self.entries[kept] = self.entries[32 * group + bit];
                kept += 1;
            }
        }
        self.entries.truncate(kept);
    }

    /// Where [`compact`](Table::compact) put an entry, if it was marked.
    #[inline]
    pub fn moved(&self, position: usize) -> Option<u32> {
        let (marks, before) = (self.slots[position / 32 * 2], self.slots[position / 32 * 2 + 1]);
        let earlier = marks & ((1 << (position % 32)) - 1);
        self.is_marked(position).then(|| before + earlier.count_ones())
    }

    /// Must follow [`clear_marks`](Table::clear_marks) before the index is rebuilt.
    pub fn forget_marks(&mut self) {
        self.drop_index();
    }
}
