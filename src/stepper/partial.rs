//! Generations in which only some cells are updated: those of a mask, or those that chance picks.
//!
//! The board is copied and stepped as a whole, and then the other cells are put back from the copy.
//! So every rule, kind of edges and method of the kernel serves as it is.

use rand::Rng;

use super::Stepper;
use crate::batch::Batch;
use crate::board::owned::{LINE, Owned};
use crate::board::soup::binary_digits;
use crate::board::stamp::Blend;
use crate::board::{Board, owned_stride};
use crate::error::Error;
use crate::kernel::chance::{Draw, Generators};
use crate::word::words_for;

/// With the random cells and the copies, a generation takes about as long as this many plain ones.
const COST_FACTOR: u64 = 8;

type View<'a> = Board<&'a mut [u64]>;

impl Stepper {
    /// Advances only the cells that are alive in `mask`. Each other cell keeps its state, and still
    /// counts as a neighbour.
    ///
    /// The stepper keeps a copy of the board as scratch, and computes every cell even if it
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
        check_size(mask.size(), board.size())?;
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
    /// The stepper keeps two copies of the board as scratch, and computes every cell even if it
    /// [skips](Stepper::with_skipping).
    ///
    /// # Errors
    /// [`Error::BadAlpha`] outside `0.0..=1.0`, [`Error::Edges`] or [`Error::OutOfMemory`]. The board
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
    /// which depend on the size of the batch too. Only large boards use threads.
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
        self.prepare(board.width(), board.height())?;
        let mut copies = self.take_copies(board.size(), chance.is_some())?;
        for generation in 0..generations {
            // What a mask leaves out never changes, so one copy serves all generations.
            if generation == 0 || chance.is_some() {
                copies.save(self, &board);
            }
            self.step_densely(board.view_mut(), 1);
            let mut draws = chance.as_mut().map(Chance::next_generation);
            copies.put_back(self, board.view_mut(), mask.clone(), draws.as_mut());
        }
        self.snapshots = copies.0;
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
        self.prepare_blocks(&layout)?;
        let mut copies = self.take_copies(layout.block_size(), chance.is_some())?;
        let cost = self.block_cost(&layout).saturating_mul(COST_FACTOR * layout.blocks() as u64);
        let (at_a_time, mut done) = ((super::batch::UPDATES_BETWEEN_POLLS / cost).max(1), 0);
        while done < generations && (done == 0 || done % at_a_time != 0 || go_on(done)) {
            let mut draws = chance.as_mut().map(Chance::next_generation);
            let mut masks = mask.iter().flat_map(|it| it.chunks(layout.block_words)).cycle();
            for (index, block) in batch.blocks_mut().enumerate() {
                copies.save(self, &layout.block_as_board(&mut *block));
                self.step_block(&layout, block, layout.boards_in(index), 1);
                let mask = masks.next().map(|mask| layout.block_as_board(mask));
                copies.put_back(self, layout.block_as_board(block), mask, draws.as_mut());
            }
            done += 1;
        }
        self.snapshots = copies.0;
        if done == generations { Ok(()) } else { Err(Error::Interrupted) }
    }

    fn take_copies(&mut self, size: (usize, usize), draws: bool) -> Result<Copies, Error> {
        let ((width, height), [old, picked]) = (size, &mut self.snapshots);
        let bytes = Board::bytes_needed(width, height).ok_or(Error::TooLarge { width, height })?;
        old.grow(bytes / size_of::<u64>())?;
        picked.grow(if draws { random_words(size) } else { 0 })?;
        Ok(Copies(core::mem::take(&mut self.snapshots)))
    }
}

fn check_size(found: (usize, usize), needed: (usize, usize)) -> Result<(), Error> {
    if found == needed { Ok(()) } else { Err(Error::WrongSize { found, needed }) }
}

/// The words that are drawn for a board: its rows without gaps, in whole groups.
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
            return Err(Error::BadAlpha);
        }
        Ok(binary_digits(alpha).map(|digits| Chance { digits, rng }))
    }

    fn next_generation(&mut self) -> (u64, Generators) {
        (self.digits, Generators::new(|| self.rng.next_u64()))
    }
}

/// Room for a board's old cells, and for the cells that chance has picked.
struct Copies([Owned; 2]);

impl Copies {
    fn save(&mut self, stepper: &Stepper, board: &View<'_>) {
        let mut old = laid_out(self.0[0].as_mut(), board, owned_stride(board.width()));
        old.blend_on(stepper.backend, &board.view(), (0, 0), Blend::Copy);
    }

    /// Gives their saved state to the cells that are outside the mask, or that are not drawn.
    fn put_back(
        &mut self,
        stepper: &Stepper,
        board: View<'_>,
        mask: Option<Board<&[u64]>>,
        draws: Option<&mut (u64, Generators)>,
    ) {
        let (backend, [old, picked]) = (stepper.backend, &mut self.0);
        let old = laid_out(old.as_ref(), &board, owned_stride(board.width()));
        let Some(&mut (digits, ref mut generators)) = draws else {
            return mask.map_or((), |mask| board.keep_where(backend, mask, old));
        };
        let words = &mut picked.as_mut()[..random_words(board.size())];
        backend.run_without_circuit(Draw { generators, digits, groups: words.as_chunks_mut().0 });
        let mut picked = laid_out(words, &board, words_for(board.width()));
        mask.inspect(|mask| picked.blend_on(backend, mask, (0, 0), Blend::And));
        board.keep_where(backend, picked.view(), old);
    }
}

fn laid_out<S: AsRef<[u64]>>(words: S, like: &View<'_>, stride: usize) -> Board<S> {
    Board::from_words(words, like.width(), like.height(), stride).expect("the room was reserved")
}
