//! Golly's rule suffix, which names a bounded grid, and the frame in which it places cells.

use std::fmt;

use super::error::{Error, Result};
use super::fields::number;
use super::text::{quote, trim};
use crate::geometry::{Edges, Sides};
use crate::topology::{Topology, Tube};

/// The board that a rule's suffix names: `:P8,6` has dead edges, `:T8,6` is a torus, `:T8+2,6` a
/// shifted one, `:K8*,6` a Klein bottle, `:C8,6` a cross-surface and `:S8` a sphere.
///
/// It comes from [`parse_rule`](crate::format::parse_rule), which has an example, and prints as that suffix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    // Within the crate one side may be 0, as in Golly, which makes it a tube or a strip.
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) edges: Edges,
}

impl Grid {
    /// The number of columns, at least 1.
    pub fn width(self) -> usize {
        self.width
    }

    /// The number of rows, at least 1.
    pub fn height(self) -> usize {
        self.height
    }

    /// What lies beyond the last row and column.
    pub fn edges(self) -> Edges {
        self.edges
    }

    /// The grid of a tube, or of a board of this size. The plane has none, and nor has a board without
    /// cells, since a side of 0 would mean an endless one.
    pub(crate) fn of(topology: Topology, (width, height): (usize, usize)) -> Option<Self> {
        match topology {
            Topology::Bounded(edges) if width > 0 && height > 0 => {
                Some(Grid { width, height, edges })
            }
            Topology::Tube(tube) => {
                let (width, height) = tube.size();
                let edges = if tube.is_joined { Edges::Torus } else { Edges::Dead };
                Some(Grid { width, height, edges })
            }
            _ => None,
        }
    }

    pub(crate) fn size(self) -> (usize, usize) {
        (self.width, self.height)
    }

    pub(crate) fn tube(self) -> Option<Tube> {
        let (width, height) = (self.width.try_into().ok()?, self.height.try_into().ok()?);
        let has_plain_edges = matches!(self.edges, Edges::Dead | Edges::Torus);
        Tube::of_size(width, height, self.edges == Edges::Torus).filter(|_| has_plain_edges)
    }

    /// Refuses a tube.
    pub(crate) fn as_board(self) -> Result<Self> {
        if self.tube().is_none() {
            return Ok(self);
        }
        let cause = "is an infinite strip or tube; to put its cells on a board, choose edges too";
        Err(Error::unsupported(format_args!("the grid `{self}` {cause}")))
    }

    /// The coordinates that Golly gives the top-left cell.
    pub(crate) fn top_left(self) -> (i128, i128) {
        (-(self.width as i128 / 2), -(self.height as i128 / 2))
    }

    /// Parses what follows a rule's `:`. `None` is the unbounded plane.
    pub(crate) fn parse(suffix: &str) -> Result<Option<Self>> {
        let quoted = quote(&format!(":{suffix}"));
        let mut characters = suffix.chars();
        let letter = characters.next().map_or('T', |letter| letter.to_ascii_uppercase());
        if !"PTKCS".contains(letter) {
            return Err(Error::malformed(format_args!("{quoted} names no grid; try `:T8,6`")));
        }
        let sizes = characters.as_str();
        if sizes.is_empty() {
            return Ok(None);
        }
        let (first, second) = sizes.split_once(',').unwrap_or((sizes, ""));
        let across = Side::parse(first, "the grid's width")?;
        let down = match second {
            "" => Side { twisted: false, shift: 0, ..across },
            _ => Side::parse(second, "the grid's height")?,
        };
        let (width, height) = (across.length, down.length);
        let malformed =
            |cause: &dyn fmt::Display| Error::malformed(format_args!("{quoted}: {cause}"));
        let edges = edges_of(letter, across, down).map_err(|cause| malformed(&cause))?;
        edges.check(width, height).map_err(|cause| malformed(&cause))?;
        let grid = Grid { width, height, edges };
        match (width, height) {
            (0, 0) if matches!(edges, Edges::Dead | Edges::Torus) => Ok(None),
            (0, _) | (_, 0) if grid.tube().is_none() => Err(Error::unsupported(format_args!(
                "the grid {quoted} has a dimension of 0, but an infinite strip or tube has no twist or shift"
            ))),
            _ => Ok(Some(grid)),
        }
    }

    /// A grid with `edges` and the size in `suffix`, whatever else the suffix says.
    pub(crate) fn with_size_of(suffix: &str, edges: Edges) -> Option<Self> {
        let side = |text: &str| text.split(['*', '+', '-']).next()?.trim().parse().ok();
        let sizes = suffix.get(1..)?;
        let (width, height) = sizes.split_once(',').unwrap_or((sizes, sizes));
        Grid::of(edges.into(), (side(width)?, side(height)?))
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Grid { width, height, edges } = *self;
        // A twist or a shift follows the length of the sides that it belongs to.
        let (letter, sides, marks) = match edges {
            Edges::Sphere => return write!(f, ":S{width}"),
            Edges::Dead => ('P', Sides::TopBottom, String::new()),
            Edges::Torus => ('T', Sides::TopBottom, String::new()),
            Edges::CrossSurface => ('C', Sides::TopBottom, String::new()),
            Edges::Klein { sides, shifted } => {
                ('K', sides, if shifted { "*+1" } else { "*" }.into())
            }
            Edges::ShiftedTorus { sides, shift } => {
                let shift = i128::from(shift) % sides.length(width, height) as i128;
                ('T', sides, if shift == 0 { String::new() } else { format!("{shift:+}") })
            }
        };
        match sides {
            Sides::TopBottom => write!(f, ":{letter}{width}{marks},{height}"),
            Sides::LeftRight => write!(f, ":{letter}{width},{height}{marks}"),
        }
    }
}

/// What a suffix says of a pair of opposite sides, as in `30*+1`.
#[derive(Clone, Copy)]
struct Side {
    length: usize,
    twisted: bool,
    /// Less than a whole turn.
    shift: i32,
}

impl Side {
    fn parse(text: &str, name: &str) -> Result<Side> {
        // A sign in front belongs to the length.
        let sign = text.rfind(['+', '-']).filter(|&at| !trim(&text[..at]).is_empty());
        let (length, shift) = sign.map_or((text, "0"), |at| text.split_at(at));
        let untwisted = trim(length).strip_suffix('*');
        let length: usize = number(untwisted.unwrap_or(length), name)?;
        let shift = i128::from(number::<i64>(shift, "the grid's shift")?);
        let shift = i32::try_from(shift.checked_rem(length as i128).unwrap_or(shift))
            .map_err(|_| Error::too_large("the grid's shift is too large: the limit is 32 bits"))?;
        Ok(Side { length, twisted: untwisted.is_some(), shift })
    }
}

/// The edges that a suffix names, from its letter and the sides that run across and down.
fn edges_of(letter: char, across: Side, down: Side) -> std::result::Result<Edges, &'static str> {
    // As in Golly, a Klein bottle without a star is twisted at the left and right.
    let (sides, marked, plain) = if across.twisted || across.shift != 0 {
        (Sides::TopBottom, across, down)
    } else {
        (Sides::LeftRight, down, across)
    };
    match (letter, marked.twisted, marked.shift) {
        _ if plain.twisted || plain.shift != 0 => {
            Err("only one pair of sides can have a twist or a shift")
        }
        ('K', true, shift) | ('K', false, shift @ 0) => {
            Ok(Edges::Klein { sides, shifted: shift != 0 && marked.length % 2 == 0 })
        }
        ('K', ..) => Err("a Klein bottle's shift must follow its twist, as in `:K8*+1,6`"),
        (_, true, _) => Err("only a Klein bottle takes a `*`"),
        ('P', _, 0) => Ok(Edges::Dead),
        ('T', _, 0) => Ok(Edges::Torus),
        ('C', _, 0) => Ok(Edges::CrossSurface),
        ('S', _, 0) => Ok(Edges::Sphere),
        ('T', _, shift) => Ok(Edges::ShiftedTorus { sides, shift }),
        _ => Err("only a torus or a Klein bottle can have a shift"),
    }
}

/// The column and row at which a pattern of size `extent` starts on a board: centred as Golly does
/// it, or in the corner if the extent is empty or the larger.
pub(crate) fn centre(extent: (u128, u128), board: (usize, usize)) -> (i128, i128) {
    let start = |extent: u128, side: usize| {
        (extent > 0 && (extent <= side as u128 || side == 0))
            .then(|| side as i128 / 2 - extent as i128 / 2)
    };
    start(extent.0, board.0).zip(start(extent.1, board.1)).unwrap_or((0, 0))
}
