//! Keeping all that a proof holds within one memory limit, without ever aborting.

use core::cell::Cell;
use core::hash::Hash;
use core::ops::{Deref, DerefMut};

use alloc::rc::Rc;
use alloc::vec::Vec;

use hashbrown::DefaultHashBuilder;
use hashbrown::hash_map::{Entry, HashMap};

use crate::error::Error;
use crate::memory::{reserve_exact, reserve_in_map_within};

/// Small blocks cannot be asked for in a way that may fail. So the system must have this much to
/// spare, which is checked whenever a quarter of it has been charged.
const HEADROOM: usize = 256 << 10;
/// When addresses run short, the system gives a thread a whole page for each block.
const PAGE: usize = 4 << 10;

fn check_headroom() -> Result<(), Error> {
    reserve_exact(core::hint::black_box(&mut Vec::<u8>::new()), HEADROOM)
}

/// A part of some work knows only its own share of the memory limit. Its error must name the whole.
pub fn with_limit(error: Error, bytes: usize) -> Error {
    if matches!(error, Error::MemoryLimit { .. }) { Error::MemoryLimit { bytes } } else { error }
}

struct Account {
    limit: usize,
    used: Cell<usize>,
    unchecked: Cell<usize>,
}

/// A memory limit. Its clones draw on the same bytes.
#[derive(Clone)]
pub struct Budget(Rc<Account>);

impl Budget {
    pub fn new(limit: usize) -> Result<Budget, Error> {
        check_headroom()?;
        Ok(Budget(Rc::new(Account { limit, used: Cell::new(0), unchecked: Cell::new(0) })))
    }

    pub fn limit(&self) -> usize {
        self.0.limit
    }

    pub fn charge(&self, bytes: usize) -> Result<Charge, Error> {
        let mut charge = self.no_charge();
        charge.set(bytes).map(|()| charge)
    }

    fn no_charge(&self) -> Charge {
        Charge { budget: self.clone(), bytes: 0 }
    }

    pub fn map<K, V>(&self) -> Map<K, V> {
        Map { entries: HashMap::new(), charge: self.no_charge() }
    }

    pub fn list<T>(&self) -> List<T> {
        List { items: Vec::new(), charge: self.no_charge() }
    }

    pub fn collect<T>(&self, items: impl IntoIterator<Item = T>) -> Result<List<T>, Error> {
        let mut list = self.list();
        list.extend(items).map(|()| list)
    }
}

/// Some bytes of a budget, which go back to it when this is dropped.
pub struct Charge {
    budget: Budget,
    bytes: usize,
}

impl Charge {
    /// The most that it can be set to.
    pub fn room(&self) -> usize {
        self.budget.0.limit - self.budget.0.used.get() + self.bytes
    }

    pub fn set(&mut self, bytes: usize) -> Result<(), Error> {
        let Account { used, unchecked, .. } = &*self.budget.0;
        self.check(bytes <= self.room())?;
        used.set(used.get() - self.bytes + bytes);
        if bytes > self.bytes {
            unchecked.update(|sum| sum + PAGE.max(bytes - self.bytes));
        }
        self.bytes = bytes;
        if unchecked.get() > HEADROOM / 4 {
            unchecked.set(0);
            check_headroom()?;
        }
        Ok(())
    }

    /// Sets it to what an engine now has, after that has done some work within [`room`](Charge::room).
    pub fn settle<T>(&mut self, bytes: usize, work: Result<T, Error>) -> Result<T, Error> {
        self.set(bytes).and(work).map_err(|error| with_limit(error, self.budget.limit()))
    }

    fn check(&self, fits: bool) -> Result<(), Error> {
        if fits { Ok(()) } else { Err(Error::MemoryLimit { bytes: self.budget.limit() }) }
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.budget.0.used.update(|used| used - self.bytes);
    }
}

/// A `Vec` that a budget pays for.
pub struct List<T> {
    items: Vec<T>,
    charge: Charge,
}

impl<T> List<T> {
    /// Makes room for `more` items.
    pub fn reserve(&mut self, more: usize) -> Result<(), Error> {
        let (len, capacity) = (self.len().saturating_add(more), self.items.capacity());
        if len > capacity {
            let capacity = len.max(capacity + capacity / 2).max(4);
            let bytes = capacity.saturating_mul(size_of::<T>());
            self.charge.check(bytes <= self.charge.room())?;
            reserve_exact(&mut self.items, capacity)?;
            self.charge.set(bytes)?;
        }
        Ok(())
    }

    #[inline]
    pub fn push(&mut self, item: T) -> Result<(), Error> {
        if self.len() == self.items.capacity() {
            self.reserve(1)?;
        }
        self.items.push(item);
        Ok(())
    }

    #[inline]
    pub fn extend(&mut self, items: impl IntoIterator<Item = T>) -> Result<(), Error> {
        let mut items = items.into_iter();
        self.reserve(items.size_hint().0)?;
        items.try_for_each(|item| self.push(item))
    }

    pub fn resize(&mut self, len: usize, item: T) -> Result<(), Error>
    where
        T: Clone,
    {
        self.reserve(len.saturating_sub(self.len())).map(|()| self.items.resize(len, item))
    }

    pub fn pop(&mut self) -> Option<T> {
        self.items.pop()
    }

    pub fn truncate(&mut self, len: usize) {
        self.items.truncate(len);
    }
}

impl<T> Deref for List<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> DerefMut for List<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}

/// A `HashMap` that a budget pays for. Its own two methods are the ways to add to it.
pub struct Map<K, V> {
    entries: HashMap<K, V>,
    charge: Charge,
}

impl<K: Eq + Hash, V> Map<K, V> {
    #[inline]
    pub fn entry(&mut self, key: K) -> Result<Entry<'_, K, V, DefaultHashBuilder>, Error> {
        if self.len() == self.capacity() {
            self.charge.check(reserve_in_map_within(&mut self.entries, self.charge.room())?)?;
            self.charge.set(self.entries.allocation_size())?;
        }
        Ok(self.entries.entry(key))
    }

    pub fn insert(&mut self, key: K, value: V) -> Result<(), Error> {
        self.entry(key).map(|entry| _ = entry.insert(value))
    }
}

impl<K, V> Deref for Map<K, V> {
    type Target = HashMap<K, V>;

    fn deref(&self) -> &HashMap<K, V> {
        &self.entries
    }
}

impl<K, V> DerefMut for Map<K, V> {
    fn deref_mut(&mut self) -> &mut HashMap<K, V> {
        &mut self.entries
    }
}
