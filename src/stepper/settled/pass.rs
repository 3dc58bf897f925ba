//! One visit to all due tiles of a board: save every slab's halos, then visit the slabs independently.

use core::ops::Range;

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use super::set::TileSet;
use super::slab::Slab;
use super::tiling::{TileIndex, Tiling};
use super::visit::{Change, Purpose, Visit};
use crate::board::Board;
use crate::error::Error;
use crate::kernel::circuit::any::AnyCircuit;
use crate::kernel::isa::Backend;
use crate::kernel::lanes::tile::{Directions, Populations, REACH};
use crate::kernel::vector::MAX_LANES;
use crate::memory::refusal;
use crate::memory::zeros;
use crate::stepper::threads::{Pool, join};
use crate::word::words_for;

/// What a pass borrows of its stepper.
pub struct Kernel<'a> {
    pub backend: Backend,
    pub circuit: &'a AnyCircuit,
    pub pool: &'a mut Pool,
}

/// The working memory of passes over one board, and what they leave behind.
pub struct Passes {
    tiling: Tiling,
    wraps: bool,
    /// One for each thread.
    workers: Vec<Worker>,
    /// For each tile, the neighbours that its last visit disturbed.
    disturbs: Vec<Directions>,
    /// For each tile, from its last visit that counted. Empty until there is one.
    populations: Vec<Populations>,
}

#[derive(Clone, Default)]
struct Worker {
    /// The rows of tiles in its slab.
    rows: Range<usize>,
    halos: Vec<u64>,
    held: VecDeque<Change>,
    /// The sum of all changes that it has made to `populations`.
    totals: [u64; REACH],
}

impl Worker {
    /// The lengths of its two buffers.
    fn lengths(tiling: &Tiling) -> [usize; 2] {
        let held = tiling.across.tiles * tiling.down.tiles.min(2) + MAX_LANES;
        [2 * REACH * words_for(tiling.across.cells), held]
    }
}

impl Passes {
    pub fn bytes(tiling: &Tiling, threads: usize) -> usize {
        let [halos, held] = Worker::lengths(tiling);
        let lists = [
            (halos.saturating_mul(threads), size_of::<u64>()),
            (held.saturating_mul(threads), size_of::<Change>()),
            (tiling.len(), size_of::<(Directions, Populations)>()),
        ];
        lists.iter().fold(0, |sum, (len, size)| len.saturating_mul(*size).saturating_add(sum))
    }

    pub fn new(tiling: Tiling, wraps: bool, threads: usize) -> Result<Passes, Error> {
        let ([halos, held], mut workers) = (Worker::lengths(&tiling), zeros::<Worker>(threads)?);
        for worker in &mut workers {
            worker.halos = zeros(halos)?;
            worker.held.try_reserve_exact(held).map_err(|_| refusal::<Change>(held))?;
        }
        let disturbs = zeros(tiling.len())?;
        Ok(Passes { tiling, wraps, workers, disturbs, populations: Vec::new() })
    }

    /// Must succeed before a pass of [`Purpose::Count`].
    pub fn reserve_populations(&mut self) -> Result<(), Error> {
        if self.populations.is_empty() {
            self.populations = zeros(self.tiling.len())?;
        }
        Ok(())
    }

    /// The sum of all tiles' populations.
    pub fn populations(&self) -> [u64; REACH] {
        let totals = self.workers.iter().map(|worker| worker.totals);
        core::array::from_fn(|at| {
            totals.clone().fold(0, |sum, totals| totals[at].wrapping_add(sum))
        })
    }

    pub fn disturbed_by(&self, place: TileIndex) -> Directions {
        self.disturbs[self.tiling.index(place)]
    }

    /// Uses up to this many threads.
    pub fn run(
        &mut self,
        kernel: &mut Kernel<'_>,
        board: &mut Board<&mut [u64]>,
        (purpose, due): (Purpose, &TileSet),
        threads: usize,
    ) {
        let most = self.workers.len();
        let threads =
            if threads > 1 && kernel.pool.start(most).is_ok() { threads.min(most) } else { 1 };
        self.share_rows(due, threads);
        (0..threads).for_each(|index| self.save_halos(index, &board.view()));

        let Passes { tiling, wraps, workers, disturbs, populations } = self;
        let (backend, circuit, stride) = (kernel.backend, kernel.circuit, board.stride());
        let pass = Pass { backend, circuit, tiling: *tiling, wraps: *wraps, stride, purpose, due };
        let words = board.view_mut().into_words();
        kernel.pool.install(threads, || {
            pass.visit_slabs(&mut workers[..threads], words, disturbs, populations);
        });
    }

    /// Gives each thread at least one row of tiles, and about as many due ones as the others.
    fn share_rows(&mut self, due: &TileSet, threads: usize) {
        let rows = self.tiling.down.tiles;
        let (mut row, mut left) = (0, if threads > 1 { due.len() } else { 0 });
        for (worker, later) in self.workers.iter_mut().zip((0..threads).rev()) {
            let (first, left_for_later) = (row, left / (later + 1) * later);
            while later != 0 && row + later < rows && (row == first || left > left_for_later) {
                left -= due.len_in(row..row + 1);
                row += 1;
            }
            worker.rows = first..if later == 0 { rows } else { row };
        }
    }

    fn save_halos(&mut self, worker: usize, board: &Board<&[u64]>) {
        let (Worker { rows, halos, .. }, down) = (&mut self.workers[worker], self.tiling.down);
        let [top, end] = [rows.start, rows.end].map(|row| down.start(row) as isize);
        let sources = (top - REACH as isize..top).chain(end..end + REACH as isize);
        for (y, copy) in sources.zip(halos.chunks_exact_mut(words_for(board.width()))) {
            match y.rem_euclid(down.cells as isize) {
                wrapped if wrapped != y && !self.wraps => copy.fill(0),
                wrapped => copy.copy_from_slice(board.row_words(wrapped as usize)),
            }
        }
    }
}

/// What all slabs of a pass have in common.
struct Pass<'a> {
    backend: Backend,
    circuit: &'a AnyCircuit,
    tiling: Tiling,
    wraps: bool,
    stride: usize,
    purpose: Purpose,
    due: &'a TileSet,
}

impl Pass<'_> {
    /// Halves the workers and all that they write to, until each thread has its own.
    fn visit_slabs(
        &self,
        workers: &mut [Worker],
        words: &mut [u64],
        disturbs: &mut [Directions],
        populations: &mut [Populations],
    ) {
        let Pass { backend, circuit, tiling, wraps, stride, purpose, due } = *self;
        let cells_of =
            |rows: &Range<usize>| tiling.down.start(rows.start)..tiling.down.start(rows.end);
        if let [Worker { rows, halos, held, totals }] = workers {
            let slab = Slab { tiling, wraps, rows: cells_of(rows), words, stride, halos };
            let rows = rows.clone();
            return backend.run_in_lanes(
                circuit,
                Visit { purpose, slab, due, rows, disturbs, populations, totals, held },
            );
        }
        let workers = workers.split_at_mut(workers.len() / 2);
        let upper = workers.0[0].rows.start..workers.1[0].rows.start;
        let tiles = upper.len() * tiling.across.tiles;
        let words = words.split_at_mut(cells_of(&upper).len() * stride);
        let disturbs = disturbs.split_at_mut(tiles);
        let populations = populations.split_at_mut(tiles.min(populations.len()));
        join(
            || self.visit_slabs(workers.0, words.0, disturbs.0, populations.0),
            || self.visit_slabs(workers.1, words.1, disturbs.1, populations.1),
        );
    }
}
