//! What is known of where a board has settled, and the choice between visiting tiles and computing
//! every cell.
//!
//! Generations are done six at a time where they can be, since that lets blinkers sleep. What is
//! left over is done one at a time, which only still lifes sleep through. Each of these two *paces*
//! has its own set of due tiles, and a step at one pace widens the set of the other.

use core::ops::Range;

use super::journal::Journal;
use super::pass::{Kernel, Passes};
use super::set::TileSet;
use super::thresholds::Thresholds;
use super::tiling::{TileIndex, Tiling};
use super::visit::Purpose;
use crate::board::Board;
use crate::error::Error;
use crate::geometry::Edges;
use crate::kernel::lanes::tile::{Directions, REACH};

type View<'a> = Board<&'a mut [u64]>;

/// The paces, as indices, and the generations in a visit at each.
const SHORT: usize = 0;
const LONG: usize = 1;
const GENERATIONS: [usize; 2] = [1, REACH];

/// After more short steps than this, the long pace's set would be too wide to be of use.
const MOST_LAG: u64 = 4 * REACH as u64;

struct Pace {
    /// If it `is_known`, a visit at this pace would change no tile but these.
    due: TileSet,
    is_known: bool,
    /// Otherwise, the generations at this pace until the next probe.
    wait: u64,
}

pub struct Skipper {
    tiling: Tiling,
    thresholds: Thresholds,
    /// Tiles know nothing of twisted edges, so such a board has only the journal.
    can_visit: bool,
    paces: [Pace; 2],
    /// The generations of short steps that the long pace's set has yet to be widened for.
    lag: u64,
    /// Whether every tile's populations are those of the last six generations.
    is_counted: bool,
    /// A multiple of the whole board's period.
    period: Option<u64>,
    journal: Journal,
    passes: Passes,
    spare: TileSet,
    /// Where the sequence of probed tiles has got to.
    sample: u64,
    /// The tiles that have been advanced, by up to [`REACH`] generations each time. It wraps round.
    pub visits: u64,
}

/// What [`Skipper::advance`] has done.
pub enum Advance {
    /// It has visited the due tiles, for this many generations.
    Visited(u64),
    /// Nothing: the caller must compute every cell, for this many generations.
    Dense(u64),
}

impl Skipper {
    /// The most memory that [`new`](Skipper::new) and the counting of populations take.
    pub fn bytes(tiling: &Tiling, thresholds: &Thresholds, threads: usize) -> usize {
        let (threads, journal_tiles) = fit(tiling, thresholds, threads);
        (TileSet::bytes(tiling).saturating_mul(3))
            .saturating_add(Journal::bytes(tiling, journal_tiles))
            .saturating_add(Passes::bytes(tiling, threads))
    }

    pub fn new(
        tiling: Tiling,
        thresholds: Thresholds,
        edges: Edges,
        threads: usize,
    ) -> Result<Skipper, Error> {
        let (can_visit, wraps) = match edges {
            Edges::Dead => (true, false),
            Edges::Torus => (true, true),
            Edges::ShiftedTorus { .. } | Edges::Klein { .. } => (false, true),
            Edges::CrossSurface | Edges::Sphere => (false, false),
        };
        let (threads, journal_tiles) = fit(&tiling, &thresholds, threads);
        let pace = || TileSet::new(tiling).map(|due| Pace { due, is_known: false, wait: 0 });
        let mut skipper = Skipper {
            tiling,
            thresholds,
            can_visit,
            paces: [pace()?, pace()?],
            lag: 0,
            is_counted: false,
            period: None,
            journal: Journal::new(tiling, journal_tiles)?,
            passes: Passes::new(tiling, wraps, threads)?,
            spare: TileSet::new(tiling)?,
            sample: 0,
            visits: 0,
        };
        skipper.forget();
        Ok(skipper)
    }

    /// Must be called whenever something else may have changed the board.
    pub fn forget(&mut self) {
        for pace in &mut self.paces {
            (pace.is_known, pace.wait) = (false, self.thresholds.first_wait);
        }
        self.period = None;
        self.journal.reset(self.thresholds.wait);
    }

    /// Forgets only what it knew around these cells, which may have changed.
    pub fn disturb(&mut self, columns: Range<usize>, rows: Range<usize>) {
        let Tiling { across, down } = self.tiling;
        for Pace { due, .. } in self.paces.iter_mut().filter(|pace| pace.is_known) {
            for row in down.tiles_of(&rows) {
                for column in across.tiles_of(&columns) {
                    due.insert_around(TileIndex { row, column }, Directions::MAX);
                }
            }
        }
        self.period = None;
        self.journal.reset(self.thresholds.wait);
    }

    /// A multiple of the whole board's period, once it has been seen to repeat.
    pub fn period(&self) -> Option<u64> {
        self.period
    }

    /// Whether it has found anything to skip.
    pub fn is_skipping(&self) -> bool {
        self.period.is_some() || self.paces.iter().any(|pace| pace.is_known)
    }

    /// Takes on some of the generations `left`, which are not 0. Once they have been done, either
    /// way, [`finish`](Skipper::finish) must follow.
    pub fn advance(&mut self, kernel: &mut Kernel<'_>, board: &mut View<'_>, left: u64) -> Advance {
        let pace = if left >= REACH as u64 { LONG } else { SHORT };
        if self.is_worth_visiting(kernel, board, pace, left) {
            self.visit(kernel, board, pace, Purpose::Step(GENERATIONS[pace]));
            return Advance::Visited(GENERATIONS[pace] as u64);
        }
        let wait = &mut self.paces[pace].wait;
        // A short rest of a call would run slowly on its own.
        let takes_all = pace == SHORT || left <= *wait + self.thresholds.first_wait;
        let generations = if takes_all { left } else { *wait };
        *wait = wait.saturating_sub(generations);
        match pace {
            SHORT => self.lag = self.lag.saturating_add(generations),
            _ => self.paces[SHORT].is_known = false,
        }
        self.is_counted = false;
        if self.period.is_none() {
            self.journal.save(&board.view(), None);
        }
        let visits = generations.div_ceil(REACH as u64).wrapping_mul(self.tiling.len() as u64);
        self.visits = self.visits.wrapping_add(visits);
        Advance::Dense(generations)
    }

    /// Looks whether the generations just done have closed a cycle.
    pub fn finish(&mut self, board: &View<'_>, generations: u64) {
        self.period = self.period.or_else(|| self.journal.compare(&board.view(), generations));
    }

    /// Advances by [`REACH`] generations and returns their populations, unless the edges or a lack
    /// of memory forbid it. Even with every tile due, this beats counting the board each time.
    pub fn advance_counting(
        &mut self,
        kernel: &mut Kernel<'_>,
        board: &mut View<'_>,
    ) -> Option<[u64; REACH]> {
        if !self.can_visit || self.passes.reserve_populations().is_err() {
            return None;
        }
        if !(self.is_counted && self.paces[LONG].is_known) {
            self.wake_everything(LONG);
        }
        self.visit(kernel, board, LONG, Purpose::Count);
        self.finish(board, REACH as u64);
        Some(self.passes.populations())
    }

    /// Whether visits at this pace beat a dense step. Only then are its due tiles known afterwards.
    fn is_worth_visiting(
        &mut self,
        kernel: &mut Kernel<'_>,
        board: &mut View<'_>,
        pace: usize,
        left: u64,
    ) -> bool {
        if pace == LONG {
            self.catch_up();
        }
        let Thresholds { most_due, first_wait, wait: next_wait, .. } = self.thresholds;
        let Pace { due, is_known, wait } = &mut self.paces[pace];
        if *is_known {
            (*is_known, *wait) = (due.len() <= most_due[pace], next_wait);
        } else if *wait <= left.min(first_wait) {
            *wait = next_wait;
            // About twice as many tiles are due as change.
            if self.can_visit
                && most_due[pace] != 0
                && self.probe(kernel, board, pace) <= most_due[pace] / 2
            {
                self.wake_everything(pace);
            }
        }
        self.paces[pace].is_known
    }

    /// Widens the long pace's set for the short steps since its last visit. The cells that do not
    /// repeat after six generations spread by at most one cell in each.
    fn catch_up(&mut self) {
        let (long, lag) = (&mut self.paces[LONG], core::mem::take(&mut self.lag));
        long.is_known &= lag <= MOST_LAG;
        for _ in 0..if long.is_known { lag.div_ceil(REACH as u64) } else { 0 } {
            spread(&mut long.due, &mut self.spare, |_| Directions::MAX);
        }
    }

    fn wake_everything(&mut self, pace: usize) {
        self.paces[pace].due.fill();
        self.paces[pace].is_known = true;
    }

    /// Estimates how many tiles a visit at this pace would change.
    fn probe(&mut self, kernel: &mut Kernel<'_>, board: &mut View<'_>, pace: usize) -> usize {
        // Steps of the golden ratio spread evenly, and fall in with no pattern's grid.
        const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
        let tiles = self.tiling.len() as u128;
        self.spare.clear();
        for _ in 0..self.thresholds.samples {
            self.sample = self.sample.wrapping_add(GOLDEN);
            self.spare
                .insert(self.tiling.place(((u128::from(self.sample) * tiles) >> 64) as usize));
        }
        self.passes.run(kernel, board, (Purpose::Probe(GENERATIONS[pace]), &self.spare), 1);
        let changed = self.spare.places().filter(|&place| self.passes.disturbed_by(place) != 0);
        (changed.count() as u128 * tiles / self.spare.len().max(1) as u128) as usize
    }

    fn visit(
        &mut self,
        kernel: &mut Kernel<'_>,
        board: &mut View<'_>,
        pace: usize,
        purpose: Purpose,
    ) {
        let due = &mut self.paces[pace].due;
        if self.period.is_none() {
            self.journal.save(&board.view(), Some(due));
        }
        let count = due.len();
        let threads = count / self.thresholds.tiles_per_thread;
        self.visits = self.visits.wrapping_add(count as u64);
        self.passes.run(kernel, board, (purpose, due), threads);
        spread(due, &mut self.spare, |place| self.passes.disturbed_by(place));
        if due.places().next().is_none() {
            self.period = Some(purpose.generations() as u64);
        }
        self.is_counted = purpose == Purpose::Count;
        match (pace, &mut self.paces) {
            (SHORT, _) => self.lag = self.lag.saturating_add(1),
            // A still tile stays still unless it can see a change.
            (_, [short, long]) if short.is_known => short.due.insert_all(&long.due),
            _ => {}
        }
    }
}

/// Replaces each tile of a set with the tiles in some directions from it.
fn spread(set: &mut TileSet, spare: &mut TileSet, directions: impl Fn(TileIndex) -> Directions) {
    spare.clear();
    set.places().for_each(|place| spare.insert_around(place, directions(place)));
    core::mem::swap(set, spare);
}

/// The threads and the journal's tiles, lowered to what this board can use.
fn fit(tiling: &Tiling, thresholds: &Thresholds, threads: usize) -> (usize, usize) {
    let useful = (tiling.len() / thresholds.tiles_per_thread).clamp(1, tiling.down.tiles);
    (threads.min(useful), thresholds.journal_tiles.min(tiling.len()))
}
