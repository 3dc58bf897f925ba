//! Turning and mirroring, a square of 64x64 cells at a time.

use core::str::FromStr;

use super::Board;
use super::stamp::Blend;
use crate::error::{Error, find_by_name};
use crate::geometry::{Edges, EdgesError, Sides};
use crate::word::{WORD, words_for};

/// One of the eight rotations and reflections. [`Board::oriented`] has an example.
///
/// It parses from its name in lower case with hyphens, such as `rotate90` or `flip-left-right`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Orientation {
    /// No change.
    #[default]
    Identity,
    /// A quarter turn clockwise, so that the top becomes the right side.
    Rotate90,
    /// A half turn.
    Rotate180,
    /// A quarter turn anticlockwise.
    Rotate270,
    /// Left and right change places.
    FlipLeftRight,
    /// Top and bottom change places.
    FlipTopBottom,
    /// Rows become columns, and the top-left corner stays.
    Transpose,
    /// Rows become columns, and the top-right corner stays.
    AntiTranspose,
}

impl Orientation {
    /// All eight, with the rotations first.
    pub const ALL: [Orientation; 8] = [
        Self::Identity,
        Self::Rotate90,
        Self::Rotate180,
        Self::Rotate270,
        Self::FlipLeftRight,
        Self::FlipTopBottom,
        Self::Transpose,
        Self::AntiTranspose,
    ];

    /// Whether to reverse `x`, whether to reverse `y`, and then whether to exchange them.
    fn steps(self) -> (bool, bool, bool) {
        match self {
            Self::Identity => (false, false, false),
            Self::Rotate90 => (false, true, true),
            Self::Rotate180 => (true, true, false),
            Self::Rotate270 => (true, false, true),
            Self::FlipLeftRight => (true, false, false),
            Self::FlipTopBottom => (false, true, false),
            Self::Transpose => (false, false, true),
            Self::AntiTranspose => (true, true, true),
        }
    }

    /// What becomes of a width and a height.
    pub(crate) fn size<T>(self, (width, height): (T, T)) -> (T, T) {
        if self.steps().2 { (height, width) } else { (width, height) }
    }

    /// Where a square of this `side` lies, once the rectangle of this `size` that holds it has turned.
    pub(crate) fn place(
        self,
        (x, y): (i128, i128),
        side: i128,
        size: (i128, i128),
    ) -> (i128, i128) {
        let (reverses_x, reverses_y, _) = self.steps();
        let along = |at, len, reverses| if reverses { len - side - at } else { at };
        self.size((along(x, size.0, reverses_x), along(y, size.1, reverses_y)))
    }

    pub(crate) fn turn_square(self, rows: &mut [u64; WORD]) {
        let (reverses_x, reverses_y, transposes) = self.steps();
        if reverses_x {
            *rows = rows.map(u64::reverse_bits);
        }
        if reverses_y {
            rows.reverse();
        }
        if transposes {
            transpose(rows);
        }
    }

    /// The edges that join the same cells after a board of this size has turned. A sphere and a
    /// Klein bottle's shift have no mirror image among the grids.
    pub(crate) fn edges(
        self,
        edges: Edges,
        (width, height): (usize, usize),
    ) -> Result<Edges, EdgesError> {
        let (reverses_x, reverses_y, _) = self.steps();
        let turned = |sides| match sides {
            Sides::TopBottom => self.size((Sides::TopBottom, Sides::LeftRight)).0,
            Sides::LeftRight => self.size((Sides::TopBottom, Sides::LeftRight)).1,
        };
        // Along two cells, a shift of 1 is also one of -1.
        let reverses_shift = |sides: Sides| {
            sides.length(width, height) > 2
                && if sides == Sides::TopBottom { reverses_x } else { reverses_y }
        };
        Ok(match edges {
            Edges::Sphere if reverses_x != reverses_y => return Err(EdgesError::NoImage(edges)),
            Edges::Klein { sides, shifted: true } if reverses_shift(sides) => {
                return Err(EdgesError::NoImage(edges));
            }
            Edges::ShiftedTorus { sides, shift } => {
                let back = -(i128::from(shift) % sides.length(width, height).max(1) as i128);
                let shift = if reverses_x == reverses_y { shift } else { back as i32 };
                Edges::ShiftedTorus { sides: turned(sides), shift }
            }
            Edges::Klein { sides, shifted } => Edges::Klein { sides: turned(sides), shifted },
            _ => edges,
        })
    }
}

/// Exchanges the two quadrants off the diagonal, then does so within each quadrant, and so on.
fn transpose(rows: &mut [u64; WORD]) {
    for half in [32, 16, 8, 4, 2, 1] {
        let left_columns = u64::MAX / ((1 << half) + 1);
        for squares in rows.chunks_mut(2 * half) {
            let (upper, lower) = squares.split_at_mut(half);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differences = (*upper >> half ^ *lower) & left_columns;
                (*upper, *lower) = (*upper ^ differences << half, *lower ^ differences);
            }
        }
    }
}

/// Fails with [`Error::UnknownName`].
impl FromStr for Orientation {
    type Err = Error;

    fn from_str(name: &str) -> Result<Orientation, Error> {
        let names = "identity rotate90 rotate180 rotate270 flip-left-right flip-top-bottom \
                     transpose anti-transpose";
        find_by_name("orientation", names, Orientation::ALL, name)
    }
}

impl<S: AsRef<[u64]>> Board<S> {
    /// A rotated or reflected copy.
    ///
    /// # Errors
    /// As for [`Board::new`].
    ///
    /// ```
    /// let board: lifebits::Board = "OOO\nO..".parse()?;
    /// assert_eq!(board.oriented(lifebits::Orientation::Rotate90)?.to_string(), "OO\n.O\n.O\n");
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn oriented(&self, orientation: Orientation) -> Result<Board, Error> {
        let (width, height) = orientation.size((self.width, self.height));
        let (mut copy, size) =
            (Board::new(width, height)?, (self.width as i128, self.height as i128));
        for top in self.occupied_rows().step_by(WORD) {
            for index in 0..words_for(self.width) {
                let mut rows = [0; WORD];
                (top..self.height).zip(&mut rows).for_each(|(y, row)| *row = self.word(index, y));
                orientation.turn_square(&mut rows);
                let corner = ((index * WORD) as i128, top as i128);
                let (x, y) = orientation.place(corner, WORD as i128, size);
                copy.view_mut().blend(
                    &Board::from_words(&rows[..], WORD, WORD, 1)?,
                    x,
                    y,
                    Blend::Or,
                );
            }
        }
        Ok(copy)
    }
}
