//! Edges and rectangles.

use core::fmt;
use core::str::FromStr;

use alloc::format;
use alloc::string::String;

/// What lies beyond the edge of a board. These are Golly's finite grids, with its meanings.
///
/// They parse from, and print as, `dead`, `torus`, `klein`, `cross-surface` and `sphere`. A shift
/// follows the name, as in `torus+5`, `torus-2` and `klein+1`. A twist or a shift is at the top and
/// bottom, unless the name says otherwise, as `klein-sides` and `torus-sides+5` do.
///
/// ```
/// use lifebits::{Board, Edges, Rule, Sides, Stepper};
///
/// let mut board: Board = "OOO\n...\n...".parse()?;
/// Stepper::new(Rule::CONWAY, Edges::Torus).step(&mut board, 1);
/// assert_eq!(board.population(), 9);
/// assert_eq!("klein".parse::<Edges>()?, Edges::Klein { sides: Sides::TopBottom, shifted: false });
/// # Ok::<(), lifebits::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edges {
    /// Cells that are always dead.
    #[default]
    Dead,
    /// The opposite edge. This is literal: on a 1x1 torus a cell is its own neighbour eight times.
    Torus,
    /// A torus on which one pair of sides is joined with an offset.
    ShiftedTorus {
        /// That pair.
        sides: Sides,
        /// What leaves by the bottom comes in at the top this many cells further right. What
        /// leaves by the right comes in at the left this many cells further down.
        shift: i32,
    },
    /// A Klein bottle: a torus on which one side is reversed before it is joined to its opposite.
    Klein {
        /// The pair that is joined with a twist.
        sides: Sides,
        /// Whether they are also offset by a cell. They must then have an even length.
        shifted: bool,
    },
    /// Both pairs of sides are joined with a twist. Diagonally beyond a corner is that corner.
    CrossSurface,
    /// The top is joined to the left, and the bottom to the right, so the board must be square.
    /// Diagonally beyond a corner is that corner.
    Sphere,
}

/// Two opposite sides of a board. [`Edges`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sides {
    /// The first row and the last.
    TopBottom,
    /// The first column and the last.
    LeftRight,
}

impl Sides {
    /// The cells along each of them.
    pub(crate) fn length(self, width: usize, height: usize) -> usize {
        match self {
            Sides::TopBottom => width,
            Sides::LeftRight => height,
        }
    }

    /// What they add to the name of their edges.
    fn suffix(self) -> &'static str {
        match self {
            Sides::TopBottom => "",
            Sides::LeftRight => "-sides",
        }
    }
}

impl Edges {
    /// Checks that these edges can join the sides of a board of this size.
    ///
    /// [`Stepper::reserve`](crate::Stepper::reserve) checks this too. Stepping does not, and never
    /// panics over it: on a sphere that is not square, a cell without a partner has a dead one.
    ///
    /// # Errors
    /// If a sphere is not square, or if a Klein bottle is shifted along sides of an odd length.
    ///
    /// ```
    /// let error = lifebits::Edges::Sphere.check(30, 20).unwrap_err();
    /// assert_eq!(error.to_string(), "a sphere must be square, but the board is 30x20");
    /// ```
    pub fn check(self, width: usize, height: usize) -> Result<(), EdgesError> {
        match self {
            Edges::Sphere if width != height => Err(EdgesError::NotSquare { width, height }),
            Edges::Klein { sides, shifted: true } if sides.length(width, height) % 2 == 1 => {
                Err(EdgesError::OddShiftedSides { length: sides.length(width, height) })
            }
            _ => Ok(()),
        }
    }
}

impl fmt::Display for Edges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Edges::Dead => f.pad("dead"),
            Edges::Torus => f.pad("torus"),
            Edges::ShiftedTorus { sides, shift } => {
                f.pad(&format!("torus{}{shift:+}", sides.suffix()))
            }
            Edges::Klein { sides, shifted } => {
                f.pad(&format!("klein{}{}", sides.suffix(), if shifted { "+1" } else { "" }))
            }
            Edges::CrossSurface => f.pad("cross-surface"),
            Edges::Sphere => f.pad("sphere"),
        }
    }
}

impl FromStr for Edges {
    type Err = EdgesError;

    fn from_str(text: &str) -> Result<Self, EdgesError> {
        let text = text.trim();
        let edges = match text.to_ascii_lowercase().as_str() {
            "dead" => Some(Edges::Dead),
            "torus" => Some(Edges::Torus),
            "cross-surface" => Some(Edges::CrossSurface),
            "sphere" => Some(Edges::Sphere),
            name => parse_with_sides(name),
        };
        edges.ok_or_else(|| EdgesError::Unknown(text.chars().take(48).collect()))
    }
}

/// Parses `torus` or `klein`, then the sides, then the shift.
fn parse_with_sides(name: &str) -> Option<Edges> {
    let (surface, rest) = name.split_at_checked("torus".len())?;
    let (sides, shift) = match rest.strip_prefix(Sides::LeftRight.suffix()) {
        Some(shift) => (Sides::LeftRight, shift),
        None => (Sides::TopBottom, rest),
    };
    match (surface, shift) {
        ("klein", "" | "+1") => Some(Edges::Klein { sides, shifted: !shift.is_empty() }),
        ("torus", _) if shift.starts_with(['+', '-']) => {
            Some(Edges::ShiftedTorus { sides, shift: shift.parse().ok()? })
        }
        _ => None,
    }
}

/// Text that names no [`Edges`], or edges that do not fit a board.
///
/// ```
/// let error = "round".parse::<lifebits::Edges>().unwrap_err();
/// assert!(error.to_string().contains("torus"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EdgesError {
    /// No edges have this name.
    Unknown(String),
    /// A sphere's board is not square.
    #[non_exhaustive]
    NotSquare {
        /// The board's width.
        width: usize,
        /// The board's height.
        height: usize,
    },
    /// A Klein bottle is shifted along sides of an odd length.
    #[non_exhaustive]
    OddShiftedSides {
        /// The cells along each of those sides.
        length: usize,
    },
    /// No edges join the same cells as these, once their board is turned or mirrored as asked.
    NoImage(Edges),
}

impl fmt::Display for EdgesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown(name) => write!(
                f,
                "there are no edges {name:?}; a board's are dead, torus, klein, cross-surface or sphere, \
         or a variant such as torus+5, torus-sides-2, klein+1 or klein-sides; only a world can be \
         unbounded, or a band such as tube-0x30 or strip-30x0"
            ),
            Self::NotSquare { width, height } => {
                write!(f, "a sphere must be square, but the board is {width}x{height}")
            }
            Self::OddShiftedSides { length } => write!(
                f,
                "the shifted sides of a Klein bottle must have an even length, not {length}"
            ),
            Self::NoImage(edges) => {
                write!(f, "no grid matches {edges} in that orientation, so the future would change")
            }
        }
    }
}

impl core::error::Error for EdgesError {}

/// A rectangle of cells, with positions of type `P` and sizes of type `S`.
///
/// ```
/// use lifebits::{Board, Rect};
///
/// let board: Board = "...\n.OO".parse()?;
/// assert_eq!(board.bounding_box(), Some(Rect { x: 1, y: 1, width: 2, height: 1 }));
/// # Ok::<(), lifebits::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect<P = usize, S = usize> {
    /// The leftmost column.
    pub x: P,
    /// The top row.
    pub y: P,
    /// The number of columns.
    pub width: S,
    /// The number of rows.
    pub height: S,
}
