//! Generations in which only some cells are updated: those of a mask, or those that chance picks.
//!
//! A copy of the board is stepped as a whole, and the board then takes from it the cells that are
//! updated. So every rule, kind of edges and method of the kernel serves as it is. A large board goes
//! through a small copy a *slab* at a time, so that it crosses memory only once.
//!
//! ```text
//!   ..........  the old last row of the slab before, which the board no longer has
//!   ##########
//!   ##########  the slab
//!   ..........  the row after it
//! ```

use rand::Rng;

use super::Stepper;
use super::batch::UPDATES_BETWEEN_POLLS;
use super::plan::CACHED_WORDS;
use crate::batch::Batch;
use crate::board::owned::{LINE, Owned};
use crate::board::soup::binary_digits;
use crate::board::stamp::Blend;
use crate::board::{Board, owned_stride};
use crate::error::{Error, ErrorKind};
use crate::geometry::Edges;
use crate::kernel::chance::{Draw, Generators};
use crate::kernel::isa::Backend;
use crate::kernel::rows::prefetch::Fetch;
use crate::word::words_for;

/// With the random cells and the copy, a generation takes about as long as this many plain ones.
const COST_FACTOR: u64 = 8;

type View<'a> = Board<&'a mut [u64]>;

impl Stepper {
    /// Advances only the cells that are alive in `mask`. Each other cell keeps its state, and still
    /// counts as a neighbour.
    ///
    /// The stepper keeps up to a copy of the board as scratch, and computes every cell even if it
    /// [skips](Stepper::with_skipping).
    ///
    /// # Errors
    /// [`Error::WrongSize`] unless the mask has the board's size, [`Error::Edges`] or
    /// [`Error::OutOfMemory`]. The board is left as it was.
    ///
    /// ```
    /// use lifebits::{Board, Stepper};
    ///
    /// let mut board: Board = "...\nOOO\n...".parse()?;
    /// let mask: Board = "OOO\n...\nOOO".parse()?; // the middle row is a wall
    /// Stepper::default().step_where(&mut board, &mask, 1)?;
    /// assert_eq!(board.to_string(), ".O.\nOOO\n.O.\n");
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn step_where<S: AsRef<[u64]> + AsMut<[u64]>, T: AsRef<[u64]>>(
        &mut self,
        board: &mut Board<S>,
        mask: &Board<T>,
        generations: u64,
    ) -> Result<(), Error> {
        if mask.size() != board.size() {
            return Err(Error::WrongSize { found: mask.size(), needed: board.size() });
        }
        self.step_partly(board.view_mut(), Some(mask.view()), None, generations)
    }

    /// Asynchronous Life: in each generation, each cell is updated with the probability `alpha`, and
    /// otherwise keeps its state.
    ///
    /// `rng` is any generator of [`rand`](crate::rand). Unless `alpha` is 1, each generation takes 32
    /// words from it, which seed eight of xoshiro256++ in the kernel, so a slow generator costs little.
    /// The cells that are updated depend only on its state, `alpha` and the board's size: not on the
    /// cells, the back end, the threads or how the generations are split into calls.
    ///
    /// The stepper keeps up to two copies of the board as scratch, and computes every cell even if it
    /// [skips](Stepper::with_skipping).
    ///
    /// # Errors
    /// An `alpha` outside `0.0..=1.0`, [`Error::Edges`] or [`Error::OutOfMemory`]. The board
    /// and the generator are left as they were.
    ///
    /// ```
    /// use lifebits::rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
    ///
    /// let mut board = lifebits::Board::soup(100, 100, 0, 0.5)?;
    /// let mut rng = Xoshiro256PlusPlus::seed_from_u64(7);
    /// lifebits::Stepper::default().step_by_chance(&mut board, 0.5, &mut rng, 500)?;
    /// assert!(board.population() > 3000); // a labyrinth
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn step_by_chance<S: AsRef<[u64]> + AsMut<[u64]>>(
        &mut self,
        board: &mut Board<S>,
        alpha: f64,
        mut rng: &mut (impl Rng + ?Sized),
        generations: u64,
    ) -> Result<(), Error> {
        let chance = Chance::new(alpha, &mut rng)?;
        self.step_partly(board.view_mut(), None, chance, generations)
    }

    /// As [`step_batch_while`](Stepper::step_batch_while), but a cell is updated only if it is alive in
    /// `mask`, as for [`step_where`](Stepper::step_where), and is picked by `chance`, which is the
    /// `alpha` and the `rng` of [`step_by_chance`](Stepper::step_by_chance).
    ///
    /// The mask has one board for all, or one for each. Each board has random cells of its own,
    /// which depend on the size of the batch too. The boards do not share out threads.
    ///
    /// # Errors
    /// [`Error::WrongBoardCount`], and those of the three methods.
    ///
    /// ```
    /// let mut batch = lifebits::Batch::soups(1000, 2, 1, 0, 1.0)?;
    /// let mask = lifebits::Batch::from_cells(&[true, false], 2, 1)?;
    /// let mut stepper = lifebits::Stepper::default();
    /// stepper.step_batch_partly_while(&mut batch, Some(&mask), None, 5, |_| true)?;
    /// assert_eq!(batch.board(999)?.to_string(), ".O\n");
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn step_batch_partly_while(
        &mut self,
        batch: &mut Batch,
        mask: Option<&Batch>,
        chance: Option<(f64, &mut dyn Rng)>,
        generations: u64,
        mut go_on: impl FnMut(u64) -> bool,
    ) -> Result<(), Error> {
        let chance = chance.map_or(Ok(None), |(alpha, rng)| Chance::new(alpha, rng))?;
        self.step_blocks_partly(batch, mask, chance, generations, &mut go_on)
    }

    /// Not generic, so that the kernel is compiled in this crate, with this crate's profile.
    #[inline(never)]
    fn step_partly(
        &mut self,
        mut board: View<'_>,
        mask: Option<Board<&[u64]>>,
        mut chance: Option<Chance<'_>>,
        generations: u64,
    ) -> Result<(), Error> {
        self.edges.check(board.width(), board.height())?;
        if board.occupied_rows().is_empty() {
            return Ok(());
        }
        let mut copy = self.prepare_copy(board.size(), chance.is_some())?;
        for _ in 0..generations {
            let mut draws = chance.as_mut().map(Chance::next_generation);
            let step = &mut |slab: View<'_>, fetch| self.step_slab(slab, fetch);
            copy.advance(board.view_mut(), mask.clone(), draws.as_mut(), step);
        }
        self.snapshots = copy.room;
        Ok(())
    }

    #[inline(never)]
    fn step_blocks_partly(
        &mut self,
        batch: &mut Batch,
        mask: Option<&Batch>,
        mut chance: Option<Chance<'_>>,
        generations: u64,
        go_on: &mut dyn FnMut(u64) -> bool,
    ) -> Result<(), Error> {
        let layout = batch.layout();
        self.edges.check(layout.width, layout.height)?;
        let mask = mask.map(|mask| mask.blocks_to_match(batch)).transpose()?;
        if batch.blocks().len() == 0 {
            return Ok(());
        }
        let mut copy = if layout.is_sliced {
            self.prepare_blocks(&layout)?;
            self.take_copy(layout.block_size(), 0, chance.is_some())?
        } else {
            self.prepare_copy(layout.block_size(), chance.is_some())?
        };
        let cost = self.block_cost(&layout).saturating_mul(COST_FACTOR * layout.blocks() as u64);
        let (at_a_time, mut done) = ((UPDATES_BETWEEN_POLLS / cost).max(1), 0);
        while done < generations && (done == 0 || done % at_a_time != 0 || go_on(done)) {
            let mut draws = chance.as_mut().map(Chance::next_generation);
            let mut masks = mask.iter().flat_map(|it| it.chunks(layout.block_words)).cycle();
            for (index, block) in batch.blocks_mut().enumerate() {
                let step = &mut |slab: View<'_>, fetch| match layout.is_sliced {
                    true => {
                        let block = &mut slab.into_words()[..layout.block_words];
                        self.step_block(&layout, block, layout.boards_in(index), 1);
                    }
                    false => self.step_slab(slab, fetch),
                };
                let mask = masks.next().map(|mask| layout.block_as_board(mask));
                copy.advance(layout.block_as_board(block), mask, draws.as_mut(), step);
            }
            done += 1;
        }
        self.snapshots = copy.room;
        if done == generations { Ok(()) } else { Err(Error::Interrupted) }
    }

    fn step_slab(&mut self, slab: View<'_>, fetch: Fetch) {
        self.fetch = fetch;
        self.step_densely(slab, 1);
        self.fetch = Fetch::Nothing;
    }

    /// Cuts a board that has cells into slabs, and makes the plans to step their copy.
    fn prepare_copy(&mut self, size: (usize, usize), draws: bool) -> Result<SlabCopy, Error> {
        let (width, height) = size;
        let slabs =
            height.div_ceil((self.tuning.stack_words / 2).div_ceil(words_for(width)).max(1));
        // Each slab draws whole groups of words, so the cuts do not change the random cells.
        let rows = height.div_ceil(slabs).next_multiple_of(LINE);
        let is_cut = rows < height
            && matches!(self.edges, Edges::Dead | Edges::Torus)
            && self.threads_for(width, height, 1) == 1;
        let (rows, halo) = if is_cut { (rows, 1) } else { (height, 0) };
        self.prepare(width, rows + 2 * halo)?;
        self.take_copy((width, rows), halo, draws)
    }

    fn take_copy(
        &mut self,
        size: (usize, usize),
        halo: usize,
        draws: bool,
    ) -> Result<SlabCopy, Error> {
        let ((width, rows), [cells, picked]) = (size, &mut self.snapshots);
        cells.grow(owned_stride(width).saturating_mul(rows + 3 * halo))?;
        picked.grow(if draws { random_words(size) } else { 0 })?;
        let (backend, wraps) = (self.backend, self.edges == Edges::Torus);
        Ok(SlabCopy { room: core::mem::take(&mut self.snapshots), rows, halo, wraps, backend })
    }
}

/// The words that are drawn for a slab: its rows without gaps, in whole groups.
fn random_words((width, height): (usize, usize)) -> usize {
    (words_for(width) * height).next_multiple_of(LINE)
}

/// A probability below 1, as its binary digits, and the caller's generator.
struct Chance<'a> {
    digits: u64,
    rng: &'a mut dyn Rng,
}

impl<'a> Chance<'a> {
    /// `None` if every cell is sure to be updated.
    fn new(alpha: f64, rng: &'a mut dyn Rng) -> Result<Option<Chance<'a>>, Error> {
        if !(0.0..=1.0).contains(&alpha) {
            let message = "alpha is a probability, so it must be between 0 and 1".into();
            return Err(Error::Other { kind: ErrorKind::BadArgument, message });
        }
        Ok(binary_digits(alpha).map(|digits| Chance { digits, rng }))
    }

    fn next_generation(&mut self) -> (u64, Generators) {
        (self.digits, Generators::new(|| self.rng.next_u64()))
    }
}

/// Where a board is stepped, a slab at a time.
struct SlabCopy {
    /// For the slab, its halos and the row below the board; and for the cells that chance picks.
    room: [Owned; 2],
    /// The rows in each slab but the last.
    rows: usize,
    /// The rows in each halo: 1, or 0 if the slab is the whole board.
    halo: usize,
    /// Whether the top of the board meets its bottom.
    wraps: bool,
    backend: Backend,
}

impl SlabCopy {
    /// One generation of the cells that are in the mask, and that are drawn. `step` advances the copy.
    fn advance(
        &mut self,
        mut board: View<'_>,
        mask: Option<Board<&[u64]>>,
        mut draws: Option<&mut (u64, Generators)>,
        step: &mut dyn FnMut(View<'_>, Fetch),
    ) {
        let SlabCopy { room: [ref mut cells, ref mut picked], rows, halo, wraps, backend } = *self;
        let ((width, height), stride) = (board.size(), owned_stride(board.width()));
        let (cells, below) = cells.as_mut().split_at_mut((rows + 2 * halo) * stride);
        let mut copy = laid_out(cells, (width, rows + 2 * halo), stride);
        let below = &mut below[..halo * words_for(width)];
        if halo != 0 {
            for (beyond, opposite) in [(copy.row_words_mut(0), height - 1), (&mut *below, 0)] {
                if wraps {
                    beyond.copy_from_slice(board.row_words(opposite))
                } else {
                    beyond.fill(0)
                }
            }
        }
        for start in (0..height).step_by(rows) {
            let slab = start..height.min(start + rows);
            let known = board.rows(start..height.min(slab.end + halo));
            copy.blend_on(backend, &known, (0, halo as i128), Blend::Copy);
            if halo != 0 && slab.end == height {
                copy.row_words_mut(slab.len() + 1).copy_from_slice(below);
            }
            // The next slab and this one's mask arrive while the kernel is busy.
            let next = board.row_words(slab.end % height).as_ptr();
            let of_mask = mask.as_ref().map_or(next, |mask| mask.row_words(start).as_ptr());
            let fetch = Fetch::Elsewhere([next.addr(), of_mask.addr()]);
            let is_cached = words_for(width) * height <= CACHED_WORDS;
            step(copy.view_mut(), if is_cached { Fetch::Nothing } else { fetch });
            if halo != 0 {
                copy.row_words_mut(0).copy_from_slice(board.row_words(slab.end - 1));
            }

            let (size, mask) = ((width, slab.len()), mask.as_ref().map(|it| it.rows(slab.clone())));
            let drawn = draws.as_deref_mut().map(|&mut (digits, ref mut generators)| {
                let words = &mut picked.as_mut()[..random_words(size)];
                let groups = words.as_chunks_mut().0;
                backend.run_without_circuit(Draw { generators, digits, groups });
                let mut drawn = laid_out(words, size, words_for(width));
                mask.iter().for_each(|mask| drawn.blend_on(backend, mask, (0, 0), Blend::And));
                drawn
            });
            let (next, mut slab) = (copy.rows(halo..halo + slab.len()), board.rows_mut(slab));
            match drawn.as_ref().map(Board::view).or(mask) {
                Some(updated) => slab.take_where(backend, updated, next),
                None => slab.blend_on(backend, &next, (0, 0), Blend::Copy),
            }
        }
    }
}

fn laid_out(words: &mut [u64], (width, height): (usize, usize), stride: usize) -> View<'_> {
    Board::from_words(words, width, height, stride).expect("the room was reserved")
}
