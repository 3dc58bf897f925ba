//! From a seed to a soup, as apgsearch does it.
//!
//! The SHA-256 of the seed fills a square of 16x16 cells, two bytes to a row and with the top bit
//! leftmost. A symmetric soup is the union of some images of that square, or of its triangles.
//! apgsearch holds the mirror image of that soup, which matters under a rule that a mirror changes.

use core::fmt;
use core::str::FromStr;

use sha2::{Digest, Sha256};

use super::orientation::Orientation;
use crate::board::Board;
use crate::error::Error;
use crate::proof::budget::Budget;
use crate::proof::points::{Point, displacement, in_word};
use crate::rule::Rule;

/// The side of the square, which lies in the bottom right quarter of a soup's rows.
pub const SIDE: usize = 16;

/// A soup's cells, with the leftmost in bit 0.
pub type SeedRows = [u32; 2 * SIDE];

/// A cell's column and row, counted from the square's top-left cell.
type Offset = (i32, i32);

const NAMES: [&str; 16] = [
    "C1", "C2_1", "C2_2", "C2_4", "C4_1", "C4_4", "D2_+1", "D2_+2", "D2_x", "D4_+1", "D4_+2",
    "D4_+4", "D4_x1", "D4_x4", "D8_1", "D8_4",
];

/// One of apgsearch's 16 symmetries of a soup. It parses from its name there, and prints as it.
///
/// ```
/// let symmetry: lifebits::census::Symmetry = "D4_+2".parse()?;
/// let soup = symmetry.soup("k_lifebits0")?;
/// assert_eq!((soup.width(), soup.height()), (32, 31));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry(&'static str);

impl Symmetry {
    /// All 16, starting with `C1`, which is none.
    pub fn all() -> impl Iterator<Item = Symmetry> {
        NAMES.into_iter().map(Symmetry)
    }

    /// The soup of a seed under Conway's rule, or any that is isotropic, cut to its live cells.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`].
    pub fn soup(self, seed: &str) -> Result<Board, Error> {
        self.soup_under(seed, Rule::CONWAY)
    }

    /// The soup of a seed under any rule. Under a hexagonal one, for example, it is mirrored.
    ///
    /// # Errors
    /// [`Error::Unsupported`] if the rule lacks the symmetry, or [`Error::OutOfMemory`].
    pub fn soup_under(self, seed: &str, rule: Rule) -> Result<Board, Error> {
        let rows = self.rows(seed, self.is_mirrored_under(rule, seed)?);
        let board = Board::from_words(rows.map(u64::from), 2 * SIDE, 2 * SIDE, 1)?;
        let bounds = board.bounding_box().unwrap_or_default();
        board.window(bounds.x as isize, bounds.y as isize, bounds.width, bounds.height)
    }

    /// Whether it matters that apgsearch holds the soups with this prefix otherwise. Fails if the
    /// rule would not keep their symmetry.
    pub(super) fn is_mirrored_under(self, rule: Rule, prefix: &str) -> Result<bool, Error> {
        let image =
            if self.is_transposed(prefix) { Orientation::TURN } else { Orientation::MIRROR };
        let is_mirrored = !image.keeps(rule);
        // The square of this seed has no symmetry of its own.
        let words = (0..).zip(self.rows("", is_mirrored)).map(|(y, row)| (0, y, row.into()));
        let soup: Vec<Point> = words.flat_map(in_word).collect();
        let budget = Budget::new(usize::MAX)?;
        for way in Orientation::square().filter(|way| !way.keeps(rule)) {
            if displacement(&way.image(&budget, &soup)?, &soup).is_some() {
                return Err(Error::Unsupported(format!(
                    "{rule} lacks the symmetry {self}, so its soups would lose it"
                )));
            }
        }
        Ok(is_mirrored)
    }

    /// Whether apgsearch also exchanges the rows and the columns of its mirror image.
    fn is_transposed(self, seed: &str) -> bool {
        self.0 == "C2_2" && !seed.starts_with("l_")
    }

    pub(super) fn rows(self, seed: &str, is_mirrored: bool) -> SeedRows {
        let is_transposed = is_mirrored && self.is_transposed(seed);
        let (digest, mut rows): ([u8; 32], SeedRows) = (Sha256::digest(seed).into(), [0; _]);
        let square = digest.as_chunks().0.iter().map(|&row| u16::from_be_bytes(row).reverse_bits());
        for (y, row) in square.enumerate() {
            if self == Symmetry::default() {
                rows[SIDE + y] = u32::from(row) << SIDE;
                continue;
            }
            for x in crate::word::ones(row.into()) {
                self.images(x as i32, y as i32, seed, &mut |images| {
                    for &(x, y) in images {
                        let (x, y) = if is_transposed { (y, x) } else { (x, y) };
                        rows[(SIDE as i32 + y) as usize] |= 1 << (SIDE as i32 + x);
                    }
                });
            }
        }
        if is_mirrored { rows.map(u32::reverse_bits) } else { rows }
    }

    /// Passes on the cells that a live cell of the square brings to life.
    fn images(self, x: i32, y: i32, seed: &str, set: &mut dyn FnMut(&[Offset])) {
        // The centre of a name that ends in 1 is a cell, and that of one in 4 is a corner.
        let k = if self.0.ends_with('4') { -1 } else { 0 };
        match self.0 {
            "C2_1" | "C2_4" => set(&[(x, y), (k - x, k - y)]),
            "C2_2" if !self.is_transposed(seed) => set(&[(x, y), (-1 - x, -y)]),
            "C2_2" => set(&[(x, y), (-x, -1 - y)]),
            "C4_1" | "C4_4" => set(&[(x, y), (y, k - x), (k - x, k - y), (k - y, x)]),
            "D2_+1" => set(&[(x, y), (x, -y)]),
            "D2_+2" => set(&[(x, y), (x, -1 - y)]),
            "D4_+1" | "D4_+4" => set(&[(x, y), (k - x, y), (x, k - y), (k - x, k - y)]),
            "D4_+2" => set(&[(x, y), (-1 - x, y), (x, -y), (-1 - x, -y)]),
            // The others mirror a triangle of the square in its diagonal.
            name => {
                for (u, v) in [(x, y), (y, x)] {
                    let (turned, flipped) = ([(u, v), (k - u, k - v)], [(k - u, v), (u, k - v)]);
                    if x >= y {
                        set(&turned[..if name == "D2_x" { 1 } else { 2 }]);
                    }
                    if (name.starts_with("D8") && x >= y) || (name.starts_with("D4") && x <= y) {
                        set(&flipped);
                    }
                }
            }
        }
    }
}

/// `C1`.
impl Default for Symmetry {
    fn default() -> Self {
        Symmetry(NAMES[0])
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0)
    }
}

impl FromStr for Symmetry {
    type Err = SymmetryError;

    fn from_str(name: &str) -> Result<Self, SymmetryError> {
        let known = Symmetry::all().find(|symmetry| symmetry.0.eq_ignore_ascii_case(name.trim()));
        known.ok_or_else(|| SymmetryError(name.into()))
    }
}

/// A name that is no [`Symmetry`]'s. Its message lists those that are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SymmetryError(String);

impl fmt::Display for SymmetryError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "there is no symmetry {:?}; available: {}", self.0, NAMES.join(" "))
    }
}

impl core::error::Error for SymmetryError {}
