//! The nodes and the leaves, within a memory limit.

use core::convert::Infallible;

use alloc::vec::Vec;

use hashbrown::HashMap;

use super::node::{EMPTY, Id, LEAF, LEAF_LEVEL, LEVELS, Leaf, NONE, Node, Quadrants};
use super::summary::{LOWEST_KEPT, Summary};
use super::table::{MOST_ENTRIES, Table};
use crate::error::Error;
use crate::memory::{reserve, reserve_in_map_within};

/// Why work ended early. The store is still sound.
pub enum Halt {
    /// A few milliseconds of it have been done. The same call carries it on.
    Paused,
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Halt {
        Halt::Failed(error)
    }
}

/// A number of nodes, and one of leaves.
pub type Counts = [usize; 2];

fn bytes_for([nodes, leaves]: Counts) -> usize {
    let leaf_bytes = leaves.saturating_mul(Table::<Leaf>::BYTES_PER_ENTRY);
    nodes.saturating_mul(Table::<Node>::BYTES_PER_ENTRY).saturating_add(leaf_bytes)
}

/// The first entry of each table is the empty one.
pub struct Store {
    pub nodes: Table<Node>,
    pub leaves: Table<Leaf>,
    /// The ids in use. A collection keeps what they lead to, and renumbers them; any other id is
    /// void after it.
    pub stack: Vec<Id>,
    pub limit: usize,
    /// Those that [are kept](Summary::is_kept). A collection drops them, but not their memory.
    pub summaries: HashMap<Id, Summary>,
    /// How many summaries of nodes have been worked out.
    pub summarised: u64,
    /// The collection that is under way.
    marking: Option<Marking>,
    /// Why the tables last could not grow.
    pub shortage: Option<Error>,
}

impl Store {
    /// A store that has only the empty square, which is the one id on its stack.
    pub fn new(limit: usize) -> Result<Store, Error> {
        let mut store = Store {
            nodes: Table::new(),
            leaves: Table::new(),
            stack: Vec::new(),
            limit,
            summaries: HashMap::new(),
            summarised: 0,
            marking: None,
            shortage: None,
        };
        store.grow([1, 1])?;
        reserve(&mut store.stack, 1)?;
        store.stack.push(EMPTY);
        store.nodes.entries.push(Node { quadrants: [EMPTY; 4], result: EMPTY });
        store.leaves.entries.push(Leaf::default());
        Ok(store)
    }

    #[inline]
    pub fn node(&self, id: Id) -> &Node {
        &self.nodes.entries[id as usize]
    }

    #[inline]
    pub fn quadrants(&self, id: Id) -> Quadrants {
        self.node(id).quadrants
    }

    #[inline]
    pub fn leaf(&self, id: Id) -> &Leaf {
        &self.leaves.entries[(id & !LEAF) as usize]
    }

    /// The id of a node. This collects no garbage, so other ids stay valid.
    pub fn join(&mut self, quadrants: Quadrants) -> Result<Id, Error> {
        self.prepare([1, 0])?;
        Ok(self.nodes.intern(&quadrants))
    }

    /// As [`join`](Store::join), for a leaf.
    pub fn add_leaf(&mut self, leaf: &Leaf) -> Result<Id, Error> {
        self.prepare([0, 1])?;
        Ok(leaf_id(self.leaves.intern(leaf)))
    }

    fn prepare(&mut self, more: Counts) -> Result<(), Error> {
        self.abandon_collection();
        if !self.has_room(more) {
            self.grow(more)?;
        }
        while !self.index_more() {}
        Ok(())
    }

    pub fn forget_results(&mut self) {
        self.nodes.entries[1..].iter_mut().for_each(|node| node.result = NONE);
    }

    /// The summary of a square of level 64 at most. It keeps those below it that are to be kept.
    pub fn summarise(&mut self, id: Id, level: u32) -> Result<Summary, Error> {
        if let Some(summary) = self.ready_summary(id, level) {
            return Ok(summary);
        }
        self.summarised += 1;
        let quadrants = self.quadrants(id);
        let summary = Summary::of_node(quadrants, level, |id| self.summarise(id, level - 1))?;
        if summary.is_kept() {
            let room = self.most_bytes().saturating_sub(self.table_bytes());
            if !reserve_in_map_within(&mut self.summaries, room)? {
                return Err(Error::MemoryLimit { bytes: self.limit });
            }
            self.summaries.insert(id, summary);
        }
        Ok(summary)
    }

    /// The same for a part of a square that has been [summarised](Store::summarise).
    pub fn summary(&self, id: Id, level: u32) -> Summary {
        self.ready_summary(id, level).unwrap_or_else(|| {
            let of = |id| Ok::<_, Infallible>(self.summary(id, level - 1));
            let Ok(summary) = Summary::of_node(self.quadrants(id), level, of);
            summary
        })
    }

    #[inline]
    fn ready_summary(&self, id: Id, level: u32) -> Option<Summary> {
        match level {
            _ if id == EMPTY => Some(Summary::default()),
            LEAF_LEVEL => Some(Summary::of_leaf(self.leaf(id))),
            LOWEST_KEPT.. => self.summaries.get(&id).copied(),
            _ => None,
        }
    }
}

#[inline]
pub fn leaf_id(position: u32) -> Id {
    if position == 0 { EMPTY } else { position | LEAF }
}

/// Finding room.
impl Store {
    pub fn bytes(&self) -> usize {
        self.table_bytes() + self.summaries.allocation_size()
    }

    fn table_bytes(&self) -> usize {
        bytes_for(self.capacities())
    }

    /// The rest of the limit is for saving, which gives each node and leaf a number.
    fn most_bytes(&self) -> usize {
        self.limit - self.limit / 8
    }

    fn capacities(&self) -> Counts {
        [self.nodes.capacity(), self.leaves.capacity()]
    }

    #[inline]
    fn counts_with(&self, [nodes, leaves]: Counts) -> Counts {
        [self.nodes.entries.len() + nodes, self.leaves.entries.len() + leaves]
    }

    #[inline]
    fn has_room(&self, more: Counts) -> bool {
        let [nodes, leaves] = self.counts_with(more);
        nodes <= self.nodes.capacity() && leaves <= self.leaves.capacity()
    }

    /// Gets ready to take this many more entries, by collecting garbage if it cannot grow.
    #[inline]
    pub fn make_room(&mut self, more: Counts) -> Result<(), Halt> {
        let is_ready = self.has_room(more) && self.nodes.is_indexed() && self.leaves.is_indexed();
        if is_ready { Ok(()) } else { self.find_room(more) }
    }

    #[cold]
    fn find_room(&mut self, more: Counts) -> Result<(), Halt> {
        if self.marking.is_none() && !self.has_room(more) {
            self.shortage = self.grow(more).err();
            if self.shortage.is_some() {
                self.begin_collection(Keep::Results);
            }
        }
        while let Some(keep) = self.marking.as_ref().map(|marking| marking.keep) {
            self.collect_more()?;
            // Collections that free little would follow each other too closely to get work done.
            let fills = |quarters: usize| {
                bytes_for(self.counts_with(more)) > self.table_bytes() / 4 * quarters
            };
            match &self.shortage {
                _ if keep == Keep::Results && fills(2) => self.begin_collection(Keep::Cells),
                Some(shortage) if fills(3) => return Err(shortage.clone().into()),
                _ if !self.has_room(more) => self.grow(more)?,
                _ => {}
            }
        }
        if self.index_more() { Ok(()) } else { Err(Halt::Paused) }
    }

    /// Doubles the table that is full. Near the limit, it shares that out by what each holds.
    fn grow(&mut self, more: Counts) -> Result<(), Error> {
        let (needed, old) = (self.counts_with(more), self.capacities());
        let for_summaries = (self.limit / 32).max(self.summaries.allocation_size());
        let (allowed, possible) =
            (self.most_bytes().saturating_sub(for_summaries), bytes_for([MOST_ENTRIES, 0]));
        let most = allowed.min(possible);
        if bytes_for(needed) > most - most / 8 {
            return Err(match most == allowed {
                true => Error::MemoryLimit { bytes: self.limit },
                false => Error::EngineFull { bytes: possible },
            });
        }
        let mut new =
            [0, 1].map(|i| if needed[i] > old[i] { needed[i].max(2 * old[i]) } else { old[i] });
        if bytes_for(new) > most {
            new = needed
                .map(|count| (count as u128 * most as u128 / bytes_for(needed) as u128) as usize);
        }
        // What shrinks goes first.
        self.leaves.resize(new[1].min(old[1]))?;
        self.nodes.resize(new[0])?;
        self.leaves.resize(new[1])
    }

    /// Does a piece of any rebuilding of the indices, and returns whether they are whole.
    #[inline]
    fn index_more(&mut self) -> bool {
        self.nodes.index_more();
        self.leaves.index_more();
        self.nodes.is_indexed() && self.leaves.is_indexed()
    }

    /// Gives back the memory of the tables, but for that of the cells in use.
    pub fn shrink(&mut self) {
        self.begin_collection(Keep::Cells);
        while self.collect_more().is_err() {}
        let [nodes, leaves] = self.counts_with([0, 0]);
        // Shrinking cannot fail.
        let _ = (self.nodes.resize(nodes), self.leaves.resize(leaves));
    }
}

/// What a collection keeps of the nodes in use.
#[derive(Clone, Copy, PartialEq)]
enum Keep {
    Cells,
    Results,
}

/// How far a collection has come in marking what it keeps.
struct Marking {
    keep: Keep,
    /// The ids of the store's stack that it has begun on.
    begun: usize,
    /// What marked nodes lead to. Those are a level lower each time, which bounds this.
    waiting: [Id; 5 * LEVELS],
    count: usize,
}

/// Collecting garbage.
impl Store {
    fn begin_collection(&mut self, keep: Keep) {
        self.nodes.clear_marks();
        self.leaves.clear_marks();
        self.marking = Some(Marking { keep, begun: 0, waiting: [EMPTY; _], count: 0 });
    }

    #[inline]
    pub fn abandon_collection(&mut self) {
        if self.marking.is_some() {
            self.marking = None;
            self.nodes.forget_marks();
            self.leaves.forget_marks();
        }
    }

    /// Marks a few milliseconds' worth. If that was all, it drops whatever is not marked.
    fn collect_more(&mut self) -> Result<(), Halt> {
        // A small store pauses too, so that pausing is as well tried as the rest.
        let most = (self.nodes.entries.len() / 4).clamp(1, 1 << 16);
        let Some(Marking { keep, begun, waiting, count }) = &mut self.marking else {
            return Ok(());
        };
        let mut marked = 0;
        while *count > 0 || *begun < self.stack.len() {
            if marked == most {
                return Err(Halt::Paused);
            } else if *count == 0 {
                (waiting[0], *count, *begun) = (self.stack[*begun], 1, *begun + 1);
            }
            *count -= 1;
            let id = waiting[*count];
            if id & LEAF != 0 {
                self.leaves.mark((id & !LEAF) as usize);
            } else if self.nodes.mark(id as usize) {
                let node = &self.nodes.entries[id as usize];
                waiting[*count..][..4].copy_from_slice(&node.quadrants);
                *count += node.links();
                waiting[*count] = node.result;
                *count += usize::from(*keep == Keep::Results && node.result != NONE);
                marked += 1;
            }
        }
        self.nodes.compact();
        self.leaves.compact();
        self.renumber();
        self.summaries.clear();
        self.abandon_collection();
        Ok(())
    }

    fn renumber(&mut self) {
        let moved = |store: &Store, id: Id| match id {
            NONE => NONE,
            LEAF.. => store.leaves.moved((id & !LEAF) as usize).map_or(NONE, leaf_id),
            _ => store.nodes.moved(id as usize).unwrap_or(NONE),
        };
        for index in 0..self.stack.len() {
            self.stack[index] = moved(self, self.stack[index]);
        }
        for index in 0..self.nodes.entries.len() {
            let mut node = self.nodes.entries[index];
            for link in 0..node.links() {
                node.quadrants[link] = moved(self, node.quadrants[link]);
            }
            node.result = moved(self, node.result);
            self.nodes.entries[index] = node;
        }
    }
}
