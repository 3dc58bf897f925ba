//! Seeded random boards.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::Board;
use crate::error::Error;

impl Board {
    /// A random board on which each cell is alive with probability `density`.
    ///
    /// It depends on nothing but the arguments, on every machine and in every release:
    ///
    /// - The generator is xoshiro256++, with its state filled from `seed` by SplitMix64.
    /// - The density is rounded down to a multiple of 2^-64.
    /// - Words are made row by row and left to right. A row's last word is made whole, and cut.
    /// - A word takes one draw for each binary digit of the density, highest first. At a 1, the
    ///   undecided cells whose bit of the draw is set become alive; at a 0, dead. The word ends
    ///   when all 64 cells are decided or no 1 is left, and undecided cells are dead.
    ///
    /// So at density 0.5 the words are the generator's output itself.
    ///
    /// # Errors
    /// [`Error::BadDensity`] outside `0.0..=1.0`, and those of [`Board::new`].
    ///
    /// ```
    /// let board = lifebits::Board::soup(1000, 1000, 7, 0.25)?;
    /// assert!((248_000..252_000).contains(&board.population()));
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn soup(width: usize, height: usize, seed: u64, density: f64) -> Result<Board, Error> {
        let mut board = Board::new(width, height)?;
        board.fill_soup(seed, density)?;
        Ok(board)
    }
}

impl<S: AsRef<[u64]> + AsMut<[u64]>> Board<S> {
    /// Replaces the cells with those of [`Board::soup`], without allocating.
    ///
    /// # Errors
    /// [`Error::BadDensity`] outside `0.0..=1.0`. The board is left as it was.
    ///
    /// ```
    /// use lifebits::Board;
    ///
    /// let mut panel = Board::from_words([0; 32], 32, 32, 1)?;
    /// panel.fill_soup(7, 0.5)?;
    /// assert_eq!(panel, Board::soup(32, 32, 7, 0.5)?);
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn fill_soup(&mut self, seed: u64, density: f64) -> Result<(), Error> {
        SoupRows::new(seed, density).map(|mut soup| soup.fill(self))
    }
}

/// The rows of a soup, from the top down.
pub struct SoupRows {
    generator: Xoshiro256PlusPlus,
    /// Those of the density, after the binary point. A density of 1 has none.
    digits: Option<u64>,
}

impl SoupRows {
    pub fn new(seed: u64, density: f64) -> Result<SoupRows, Error> {
        if !(0.0..=1.0).contains(&density) {
            return Err(Error::BadDensity);
        }
        let digits = binary_digits(density);
        Ok(SoupRows { generator: Xoshiro256PlusPlus::seed_from_u64(seed), digits })
    }

    /// Replaces the cells of `board` with the next rows.
    #[inline]
    pub fn fill<S: AsRef<[u64]> + AsMut<[u64]>>(&mut self, board: &mut Board<S>) {
        // A local copy stays in registers.
        let (mut generator, digits) = (self.generator.clone(), self.digits);
        for y in board.occupied_rows() {
            board.write_row(y, |_| digits.map_or(u64::MAX, |bits| draw_word(&mut generator, bits)));
        }
        self.generator = generator;
    }
}

/// The first 64 digits of a probability after the binary point, or `None` for 1.
pub fn binary_digits(probability: f64) -> Option<u64> {
    (probability < 1.0).then_some((probability * (1u128 << 64) as f64) as u64)
}

/// 64 cells, each alive with the probability that has these digits after the binary point.
#[inline]
fn draw_word(generator: &mut Xoshiro256PlusPlus, mut digits: u64) -> u64 {
    let (mut alive, mut undecided) = (0, u64::MAX);
    while digits != 0 && undecided != 0 {
        let decided = undecided & generator.next_u64();
        if digits >> 63 == 1 {
            alive |= decided;
        }
        undecided ^= decided;
        digits <<= 1;
    }
    alive
}
