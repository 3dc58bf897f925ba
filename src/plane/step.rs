//! Which tiles to visit.
//!
//! A tile needs a visit only if something within its reach has changed since its last one:
//! otherwise the visit would repeat that one, which changed nothing. That holds only between visits
//! of the same kind, so a change of kind wakes everything.
//!
//! A missing tile stays empty until a live cell borders on it. So it is made only when a visit to
//! its neighbour shows that to happen, and then joins the same visit. An empty tile is kept as long
//! as any neighbour touches it, even a sleeping one.

use super::Plane;
use super::store::Store;
use super::tile::{NO_TILE, Tile, TileId};
use super::visit::{Notes, Visit, VisitKind};
use crate::error::{Error, StepError};
use crate::kernel::lanes::tile::{REACH, TileRows, recount};
use crate::kernel::vector::MAX_LANES;
use crate::stepper::threads::join;
use crate::word::ones;

impl Plane {
    /// Advances by this many generations.
    ///
    /// The time follows the area that changes. Still lifes cost nothing, and in calls of a multiple
    /// of 6 generations, nor do oscillators of period 2 or 3. A longer call of any other count
    /// computes the whole live area twice, however little of it changes.
    ///
    /// # Errors
    /// If the pattern would outgrow the memory limit or the coordinate range. The error says how
    /// many generations were done, and the plane holds the whole of that generation.
    ///
    /// ```
    /// let mut plane = lifebits::Plane::default();
    /// plane.paste(&".OO\nOO.\n.O.".parse::<lifebits::Board>()?, 0, 0)?;
    /// plane.step(1103)?;
    /// assert_eq!(plane.population(), 116);
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn step(&mut self, generations: u64) -> Result<(), StepError> {
        self.advance(generations, &mut [], u64::MAX).map(drop)
    }

    /// Whether the pattern has been seen to repeat every 1, 2, 3 or 6 generations. In calls of
    /// any length, that is seen soon after it begins. It stays true until a cell is edited, and
    /// meanwhile any number of generations takes no longer than a few.
    ///
    /// ```
    /// let mut blinker = lifebits::Plane::default();
    /// blinker.set_run(0, 0, 3)?;
    /// assert!(!blinker.is_settled());
    /// blinker.step(6)?;
    /// assert!(blinker.is_settled());
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn is_settled(&self) -> bool {
        self.is_settled
    }

    /// Advances by this many generations, or by fewer once it has made `visits` visits, and returns
    /// how many. `populations` is empty, or has an entry for each generation.
    pub(crate) fn advance(
        &mut self,
        generations: u64,
        populations: &mut [u64],
        visits: u64,
    ) -> Result<u64, StepError> {
        let (mut done, last_visit) = (0, self.visits.saturating_add(visits));
        let goes_on = |plane: &Plane, done| done < generations && plane.visits < last_visit;
        while goes_on(self, done) {
            if self.useful_threads() > 1 && self.pool.start(self.threads).is_err() {
                self.threads = 1;
            }
            let (threads, mut result) = (self.useful_threads(), Ok(()));
            self.pool.clone().install(threads, || {
                while goes_on(self, done) && result.is_ok() && self.useful_threads() == threads {
                    let rest = populations.get_mut(done as usize..).unwrap_or_default();
                    result =
                        self.advance_once(generations - done, rest, threads).map(|n| done += n);
                }
            });
            result.map_err(|cause| StepError { generations_done: done, cause })?;
        }
        // Giving memory back is optional, so a failure to make the smaller copy is no error.
        if self.store.is_mostly_free()
            && let Ok(store) = self.store.compacted()
        {
            (self.store, self.last_visit) = (store, None);
        }
        Ok(done)
    }

    /// Does at most one visit, and returns how many of the generations `left` that took care of.
    /// A failure changes no cell.
    fn advance_once(
        &mut self,
        left: u64,
        populations: &mut [u64],
        threads: usize,
    ) -> Result<u64, Error> {
        let counts = !populations.is_empty();
        if self.is_settled && !counts && left >= REACH as u64 {
            return Ok(left - left % REACH as u64);
        }
        let kind = VisitKind { generations: left.min(REACH as u64) as usize, counts };
        self.stage(kind, threads).inspect_err(|_| self.abandon_visit())?;
        let is_unchanged = self.is_staged_unchanged();
        self.is_settled |= is_unchanged && REACH.is_multiple_of(kind.generations);
        let may_have_settled = !self.is_settled
            && kind.generations < REACH
            && self.recurrence.advance(kind.generations, &self.store);
        self.commit(kind, threads);
        // At once, since a tile that is freed takes its counts with it.
        populations.iter_mut().zip(self.store.populations).for_each(|(to, from)| *to = from);
        if is_unchanged {
            self.store.prune_queue(|_| false);
        }
        if may_have_settled {
            let trial = self.stage(VisitKind { generations: REACH, counts: false }, threads);
            self.is_settled = trial.is_ok() && self.is_staged_unchanged();
            self.abandon_visit();
        }
        Ok(kind.generations as u64)
    }

    /// Works out the next cells of every tile that could change, and makes the tiles that they need.
    fn stage(&mut self, kind: VisitKind, threads: usize) -> Result<(), Error> {
        self.wake(kind);
        let job_tiles = if threads > 1 { self.job_tiles } else { usize::MAX };
        let (store, mut done) = (&mut self.store, 0);
        while done < store.queue.len() {
            // A part of a batch costs as much as a whole one, so it waits for the tiles made here.
            let left = store.queue.len() - done;
            let tiles = done..done + if left < MAX_LANES { left } else { left - left % MAX_LANES };
            done = tiles.end;
            let Store { slots, queue, staged, notes, .. } = store;
            if staged.len() < done {
                staged.resize(done, TileRows::default());
                notes.resize(done, Notes::default());
            }
            let (staged, notes) = (&mut staged[tiles.clone()], &mut notes[tiles.clone()]);
            Visit { kind, slots, queue: &queue[tiles.clone()], staged, notes }.run_in_jobs(
                job_tiles,
                self.backend,
                &self.circuit,
            );
            for index in tiles {
                for direction in ones(store.notes[index].lacks.into()) {
                    store.find_or_make(store[store.queue[index]].place.neighbour(direction))?;
                }
            }
        }
        self.visits += done.max(MAX_LANES) as u64;
        Ok(())
    }

    fn is_staged_unchanged(&self) -> bool {
        self.store.notes[..self.store.queue.len()].iter().all(|notes| notes.disturbs == 0)
    }

    /// Gives the tiles what was staged for them.
    fn commit(&mut self, kind: VisitKind, threads: usize) {
        let Store { slots, queue, staged, notes, populations, .. } = &mut self.store;
        if kind.counts {
            for (&id, notes) in queue.iter().zip(&*notes) {
                recount(populations, &mut slots[id as usize].populations, notes.populations);
            }
        }
        let parts = if threads > 1 { threads.min(queue.len() / self.job_tiles) } else { 1 };
        Commit { queue, staged, notes }.write(slots, 0, parts);
    }

    /// Drops what was staged. No cell has changed, but the tiles have been woken for nothing.
    fn abandon_visit(&mut self) {
        self.last_visit = None;
        self.abandon_new_tiles();
    }

    /// Leaves in the queue exactly the existing tiles that a visit of this kind could change.
    fn wake(&mut self, kind: VisitKind) {
        let store = &mut self.store;
        if self.last_visit.replace(kind) != Some(kind) {
            store.queue_everything();
        }
        for index in 0..store.queue.len() {
            let id = store.queue[index];
            for direction in ones(core::mem::take(&mut store[id].disturbs).into()) {
                let neighbour = store[id].neighbours[direction];
                if neighbour != NO_TILE {
                    store[neighbour].is_due = true;
                    store.enqueue(neighbour);
                }
            }
        }
        store.prune_queue(|tile| tile.is_due);
    }

    /// Frees the tiles that were made for a step or an edit that then failed.
    pub(super) fn abandon_new_tiles(&mut self) {
        self.store.prune_queue(|_| true);
    }
}

/// The queued tiles, and what was staged for each.
struct Commit<'a> {
    queue: &'a [TileId],
    staged: &'a [TileRows],
    notes: &'a [Notes],
}

impl Commit<'_> {
    /// Writes to those that are among `slots`, which start at the slot `first`. Each of the `parts`
    /// that they are cut into goes to a thread.
    fn write(&self, slots: &mut [Tile], first: usize, parts: usize) {
        if parts > 1 {
            let middle = slots.len() / parts * (parts / 2);
            let (low, high) = slots.split_at_mut(middle);
            join(
                || self.write(low, first, parts / 2),
                || self.write(high, first + middle, parts - parts / 2),
            );
            return;
        }
        for ((&id, cells), notes) in self.queue.iter().zip(self.staged).zip(self.notes) {
            if let Some(tile) = slots.get_mut((id as usize).wrapping_sub(first)) {
                (tile.disturbs, tile.touches, tile.is_due) = (notes.disturbs, notes.touches, false);
                tile.cells = *cells;
            }
        }
    }
}
