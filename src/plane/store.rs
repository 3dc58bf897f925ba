//! The tiles of a plane: finding, making, linking and freeing them, within a memory limit.

use core::hash::BuildHasher;
use core::ops::{Index, IndexMut};

use alloc::vec::Vec;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::tile::{DIRECTIONS, EAST, NO_TILE, Place, Tile, TileId, opposite};
use super::visit::Notes;
use crate::error::Error;
use crate::kernel::lanes::tile::{REACH, TileRows, recount};
use crate::memory::reserve_exact;

/// A tile, what a visit stages for it, its entries in the two lists, and then its share of the hash
/// table when that is at its emptiest, and of the list that saving sorts.
const BYTES_PER_TILE: usize =
    size_of::<Tile>() + size_of::<(TileRows, Notes)>() + 2 * size_of::<TileId>() + 24;

const MOST_SLOTS: usize = TileId::MAX as usize;

/// Every list has room for every slot, so only [`Store::find_or_make`] can run out of memory.
pub struct Store {
    /// Slot [`NO_TILE`] first, once there is any.
    pub slots: Vec<Tile>,
    /// The tiles that were visited last, or have been made or edited since.
    pub queue: Vec<TileId>,
    /// The next cells of the queued tiles, while their neighbours still need the present ones.
    pub staged: Vec<TileRows>,
    /// The notes on the queued tiles, which wait likewise.
    pub notes: Vec<Notes>,
    /// The sum of all tiles' populations.
    pub populations: [u64; REACH],
    free: Vec<TileId>,
    by_place: HashTable<TileId>,
    hasher: DefaultHashBuilder,
    /// Where [`Store::find_or_make_in_row`] starts to look. Never a free slot.
    cursor: TileId,
    capacity: usize,
    pub limit: usize,
}

impl Store {
    pub fn new(limit: usize) -> Store {
        Store {
            slots: Vec::new(),
            queue: Vec::new(),
            staged: Vec::new(),
            notes: Vec::new(),
            populations: [0; REACH],
            free: Vec::new(),
            by_place: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
            cursor: NO_TILE,
            capacity: 0,
            limit,
        }
    }

    pub fn bytes(&self) -> usize {
        self.capacity * BYTES_PER_TILE
    }

    pub fn len(&self) -> usize {
        self.by_place.len()
    }

    /// The tiles with live cells, in no order. A free slot has none.
    pub fn live_tiles(&self) -> impl Iterator<Item = &Tile> {
        self.slots.iter().filter(|tile| !tile.is_empty())
    }

    pub fn find(&self, place: Place) -> Option<TileId> {
        self.by_place.find(self.hasher.hash_one(place), |&id| self[id].place == place).copied()
    }

    /// Fails if the limit could not hold this many tiles even with nothing else.
    pub fn check_room_for(&self, tiles: u64) -> Result<(), Error> {
        let fits = tiles < self.most_slots() as u64;
        match self.most_slots() {
            _ if fits => Ok(()),
            MOST_SLOTS => {
                Err(Error::EngineFull { bytes: MOST_SLOTS.saturating_mul(BYTES_PER_TILE) })
            }
            _ => Err(Error::MemoryLimit { bytes: self.limit }),
        }
    }

    fn most_slots(&self) -> usize {
        (self.limit / BYTES_PER_TILE).min(MOST_SLOTS)
    }

    /// As [`find_or_make`](Store::find_or_make), for edits that move along a row: a tile a little
    /// east of the last one is reached by its links, which is cheaper than hashing.
    #[inline]
    pub fn find_or_make_in_row(&mut self, place: Place) -> Result<TileId, Error> {
        for _ in 0..4 {
            match self.cursor {
                NO_TILE => break,
                id if self[id].place == place => return Ok(id),
                id => self.cursor = self[id].neighbours[EAST],
            }
        }
        self.cursor = self.find_or_make(place)?;
        Ok(self.cursor)
    }

    /// A new tile is empty and queued.
    pub fn find_or_make(&mut self, place: Place) -> Result<TileId, Error> {
        if let Some(id) = self.find(place) {
            return Ok(id);
        }
        if !place.is_in_range() {
            return Err(Error::OutOfRange);
        }
        let id = self.vacant_slot()?;
        self[id] = Tile { place, ..Tile::default() };
        let Store { by_place, hasher, slots, .. } = self;
        let rehash = |&id: &TileId| hasher.hash_one(slots[id as usize].place);
        by_place.insert_unique(rehash(&id), id, rehash);
        for direction in 0..DIRECTIONS {
            if let Some(neighbour) = self.find(place.neighbour(direction)) {
                self[id].neighbours[direction] = neighbour;
                self[neighbour].neighbours[opposite(direction)] = id;
            }
        }
        self.enqueue(id);
        Ok(id)
    }

    fn vacant_slot(&mut self) -> Result<TileId, Error> {
        self.check_room_for(self.len() as u64 + 1)?;
        let Store { by_place, hasher, slots, .. } = self;
        (by_place.try_reserve(1, |&id| hasher.hash_one(slots[id as usize].place)))
            .map_err(|_| Error::OutOfMemory { bytes: self.bytes() })?;
        if let Some(id) = self.free.pop() {
            return Ok(id);
        }
        let slots = self.slots.len().max(1) + 1;
        if slots > self.capacity {
            self.reserve((slots + slots / 2).min(self.most_slots()))?;
        }
        self.slots.resize_with(slots, Tile::default);
        Ok((slots - 1) as TileId)
    }

    fn reserve(&mut self, capacity: usize) -> Result<(), Error> {
        reserve_exact(&mut self.slots, capacity)?;
        reserve_exact(&mut self.queue, capacity)?;
        reserve_exact(&mut self.staged, capacity)?;
        reserve_exact(&mut self.notes, capacity)?;
        reserve_exact(&mut self.free, capacity)?;
        self.capacity = capacity;
        Ok(())
    }

    #[inline]
    pub fn enqueue(&mut self, id: TileId) {
        if !core::mem::replace(&mut self[id].is_queued, true) {
            self.queue.push(id);
        }
    }

    /// Makes every tile due.
    pub fn queue_everything(&mut self) {
        self.queue.clear();
        self.queue.extend(&self.by_place);
        // In the order of memory, and the same from run to run.
        self.queue.sort_unstable();
        for &id in &self.queue {
            let tile = &mut self.slots[id as usize];
            (tile.is_queued, tile.is_due) = (true, true);
        }
    }

    /// Frees the queued tiles that are not needed, and takes off the queue those not to `keep`.
    pub fn prune_queue(&mut self, keep: impl Fn(&Tile) -> bool) {
        let mut queue = core::mem::take(&mut self.queue);
        queue.retain(|&id| {
            let is_needed = self.is_needed(&self[id]);
            if !is_needed {
                self.release(id);
            }
            self[id].is_queued = is_needed && keep(&self[id]);
            self[id].is_queued
        });
        self.queue = queue;
    }

    /// Whether a tile has live cells, may get some from a neighbour, or has news for one.
    #[inline]
    fn is_needed(&self, tile: &Tile) -> bool {
        let mut neighbours = tile.neighbours.iter().enumerate();
        !tile.is_empty()
            || tile.disturbs != 0
            || neighbours.any(|(direction, &id)| self[id].touches >> opposite(direction) & 1 == 1)
    }

    fn release(&mut self, id: TileId) {
        let Tile { place, neighbours, .. } = self[id];
        for (direction, neighbour) in neighbours.into_iter().enumerate() {
            self[neighbour].neighbours[opposite(direction)] = NO_TILE;
        }
        if let Ok(entry) = self.by_place.find_entry(self.hasher.hash_one(place), |&at| at == id) {
            entry.remove();
        }
        recount(&mut self.populations, &mut self.slots[id as usize].populations, [0; REACH]);
        self.free.push(id);
        self.cursor = NO_TILE;
    }

    /// Whether most of a sizeable store is free slots.
    pub fn is_mostly_free(&self) -> bool {
        self.free.len() > 64 + 4 * self.len()
    }

    /// A store with just the live tiles of this one, all asleep.
    pub fn compacted(&self) -> Result<Store, Error> {
        // The copy is no larger than the original, which may be over a limit set after it grew.
        let mut copy = Store::new(usize::MAX);
        copy.reserve(self.slots.len().min(self.live_tiles().count() + 1))?;
        for tile in self.live_tiles() {
            let id = copy.find_or_make(tile.place)?;
            copy[id].cells = tile.cells;
        }
        copy.limit = self.limit;
        Ok(copy)
    }

    /// Forgets every tile, and keeps the memory.
    pub fn clear(&mut self) {
        self.slots.clear();
        self.queue.clear();
        self.populations = [0; REACH];
        self.free.clear();
        self.by_place.clear();
        self.cursor = NO_TILE;
    }
}

impl Index<TileId> for Store {
    type Output = Tile;

    #[inline]
    fn index(&self, id: TileId) -> &Tile {
        &self.slots[id as usize]
    }
}

impl IndexMut<TileId> for Store {
    #[inline]
    fn index_mut(&mut self, id: TileId) -> &mut Tile {
        &mut self.slots[id as usize]
    }
}
