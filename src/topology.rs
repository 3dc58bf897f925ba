//! A board's edges, a tube's, or the plane's lack of them.

use core::fmt;
use core::num::NonZeroU32;
use core::ops::Range;
use core::str::FromStr;

use crate::geometry::{Edges, EdgesError, Sides};

/// What lies beyond a world's cells. It prints and parses as its [`Edges`] or its [`Tube`] do, or
/// as `unbounded`.
///
/// ```
/// use lifebits::{Edges, world::Topology};
///
/// assert_eq!("torus".parse(), Ok(Topology::Bounded(Edges::Torus)));
/// assert_eq!(Topology::Unbounded.to_string(), "unbounded");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Topology {
    /// A board with these edges.
    Bounded(Edges),
    /// The plane.
    Unbounded,
    /// Endless one way, and bounded the other. It needs the feature `generations`.
    Tube(Tube),
}

/// A band without ends. Golly's `:T0,30` prints as `tube-0x30`, and its `:P30,0` as `strip-30x0`.
///
/// As in Golly, the first of the cells between its sides has the coordinate `-(breadth / 2)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tube {
    /// The two sides that it has.
    pub sides: Sides,
    /// The cells between them.
    pub breadth: NonZeroU32,
    /// Whether they are joined. If not, dead cells lie beyond them.
    pub is_joined: bool,
}

impl Tube {
    /// The tube of this size, if just one of the two numbers is 0.
    pub(crate) fn of_size(width: u32, height: u32, is_joined: bool) -> Option<Tube> {
        let sides = if width == 0 { Sides::TopBottom } else { Sides::LeftRight };
        let breadth = NonZeroU32::new(width.max(height)).filter(|_| width.min(height) == 0)?;
        Some(Tube { sides, breadth, is_joined })
    }

    /// The width and the height, of which the endless one is 0.
    pub(crate) fn size(self) -> (usize, usize) {
        let breadth = self.breadth.get() as usize;
        if self.sides == Sides::TopBottom { (0, breadth) } else { (breadth, 0) }
    }

    /// These columns and rows, but with all of its own in place of those that it bounds.
    pub(crate) fn across(self, [columns, rows]: [Range<i128>; 2]) -> [Range<i128>; 2] {
        let breadth = i128::from(self.breadth.get());
        let own = -(breadth / 2)..breadth - breadth / 2;
        if self.sides == Sides::TopBottom { [columns, own] } else { [own, rows] }
    }
}

impl From<Edges> for Topology {
    fn from(edges: Edges) -> Self {
        Self::Bounded(edges)
    }
}

impl fmt::Display for Topology {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bounded(edges) => edges.fmt(f),
            Self::Unbounded => f.pad("unbounded"),
            Self::Tube(tube) => {
                let (name, size) = (if tube.is_joined { "tube" } else { "strip" }, tube.size());
                write!(f, "{name}-{}x{}", size.0, size.1)
            }
        }
    }
}

impl FromStr for Topology {
    type Err = EdgesError;

    fn from_str(text: &str) -> Result<Self, EdgesError> {
        let name = text.trim().to_ascii_lowercase();
        let tube = || {
            let (kind, size) =
                name.split_once('-').filter(|it| ["tube", "strip"].contains(&it.0))?;
            let (width, height) = size.split_once('x')?;
            Tube::of_size(width.parse().ok()?, height.parse().ok()?, kind == "tube")
        };
        match tube() {
            Some(tube) => Ok(Self::Tube(tube)),
            None if name == "unbounded" => Ok(Self::Unbounded),
            None => text.parse().map(Self::Bounded),
        }
    }
}
