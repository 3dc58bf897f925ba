//! One process's rows of a board that several share.
//!
//! ```text
//!   ..........  halo: a copy of the bottom rows of the strip above
//!   ##########  \
//!   ##########   | own rows
//!   ##########  /
//!   ..........  halo: a copy of the top rows of the strip below
//! ```
//!
//! All three parts are stepped as one ordinary board. What that assumes beyond the halos is wrong,
//! but the error moves inward by only a row per generation. So with `k` fresh rows in each halo,
//! the own rows are right for `k` generations. At a dead edge there is no halo.

#[cfg(feature = "std")]
mod file;

use alloc::boxed::Box;
use alloc::string::ToString;
use core::fmt;
use core::ops::Range;

use crate::board::Board;
use crate::board::held::HeldRows;
use crate::board::soup::SoupRows;
use crate::error::Error;
use crate::geometry::Edges;
use crate::kernel::slab::share;
use crate::rule::Rule;
use crate::stepper::Stepper;
use crate::topology::Topology;
use crate::world::options::Options;

/// A stepper is at full speed in calls of this many generations, so a taller halo gains little.
const TALLEST_USUAL_HALO: usize = 64;

/// Which of a board's [`Strip`]s to make. Strips count from the top, and their heights differ by one
/// row at most.
#[derive(Clone, Copy, Debug)]
pub struct Share {
    index: usize,
    count: usize,
    halo: Option<usize>,
}

impl Share {
    /// Strip `index` out of `count`.
    ///
    /// # Panics
    /// Unless `index` is less than `count`.
    pub fn new(index: usize, count: usize) -> Share {
        assert!(index < count, "there is no strip {index} out of {count}");
        Share { index, count, halo: None }
    }

    /// Gives each halo this many rows, but at least one and no more than the shortest strip has.
    /// All strips of a board need the same. The default is the square root of that strip's height,
    /// up to 64.
    #[must_use]
    pub fn with_halo(self, rows: usize) -> Share {
        Share { halo: Some(rows), ..self }
    }

    fn rows_of(self, edges: Edges, height: usize) -> Result<HeldRows, Error> {
        let Share { index, count, halo } = self;
        if !matches!(edges, Edges::Dead | Edges::Torus) {
            return Err(Error::NoStrips(edges.to_string()));
        }
        let shortest = height / count;
        if shortest == 0 {
            return Err(Error::TooManyStrips { height, count });
        }
        // A taller halo needs fewer exchanges, but its rows are computed twice.
        let halo = halo.unwrap_or(shortest.isqrt().min(TALLEST_USUAL_HALO)).clamp(1, shortest);
        let is_ring = edges == Edges::Torus && count > 1;
        let has_neighbours = [index > 0 || is_ring, index + 1 < count || is_ring];
        let halos = has_neighbours.map(|has_one| if has_one { halo } else { 0 });
        Ok(HeldRows { own: share(height, index, count), halos })
    }
}

/// Some consecutive rows of a board that is too large for one process. The board has dead edges or
/// is a torus. [`Options::soup_strip`] and `Options::read_strip` make one.
///
/// Before each step, every strip needs the nearest rows of its neighbours. How those travel is up
/// to the caller.
///
/// ```
/// use lifebits::world::{Options, Share};
///
/// let strip = |index| Options::new().soup_strip(Share::new(index, 2), 100, 51, 7, 0.5);
/// let (mut upper, mut lower) = (strip(0)?, strip(1)?);
/// for _ in 0..10 {
///     let ([_, bottom], [top, _]) = (upper.borders(3), lower.borders(3));
///     bottom.halo.copy_from_slice(top.own);
///     top.halo.copy_from_slice(bottom.own);
///     upper.step(3);
///     lower.step(3);
/// }
///
/// let mut whole = lifebits::World::soup(100, 51, 7, 0.5)?;
/// whole.step(30)?;
/// assert_eq!(lower.rows(), 26..51);
/// assert_eq!(lower.cells(), whole.window(0, 26, 100, 25)?);
/// # Ok::<(), lifebits::Error>(())
/// ```
pub struct Strip {
    /// The own rows between the halos.
    board: Board,
    held: HeldRows,
    /// That of the whole board.
    height: usize,
    /// It has reserved its working rows, so stepping cannot fail.
    stepper: Box<Stepper>,
    generation: u64,
    /// That of the file that it was read from.
    #[cfg(feature = "std")]
    header: Option<crate::format::Header>,
}

/// What crosses the top or the bottom of a [`Strip`]. Both slices are empty where no strip lies
/// beyond, and otherwise have the same length in every strip of the board.
#[derive(Debug)]
#[non_exhaustive]
pub struct Border<'a> {
    /// The words that the neighbour needs.
    pub own: &'a [u64],
    /// Where the neighbour's words go.
    pub halo: &'a mut [u64],
}

impl Strip {
    /// The width and the height of the whole board.
    pub fn size(&self) -> (usize, usize) {
        (self.board.width(), self.height)
    }

    /// Which rows of the whole board are its own.
    pub fn rows(&self) -> Range<usize> {
        self.held.own.clone()
    }

    /// Its own rows, the first of which is row 0 here.
    pub fn cells(&self) -> Board<&[u64]> {
        self.board.rows(self.own_places())
    }

    /// Its own rows, to change.
    pub fn cells_mut(&mut self) -> Board<&mut [u64]> {
        self.board.rows_mut(self.own_places())
    }

    /// The generation that it has reached.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The stepper, which tells the rule, the edges and the back end.
    pub fn stepper(&self) -> &Stepper {
        &self.stepper
    }

    /// The threads that a step of this length uses.
    pub fn threads_for(&self, generations: u64) -> usize {
        self.stepper.threads_for(self.board.width(), self.board.height(), generations)
    }

    /// The most generations between two exchanges, which is the height of a halo. It is the same
    /// for all strips of a board. A board's only strip has no limit.
    pub fn longest_step(&self) -> u64 {
        match self.held.halos {
            [0, 0] => u64::MAX,
            [above, below] => above.max(below) as u64,
        }
    }

    /// The top and the bottom border, with the rows that a step of this length needs. On a torus,
    /// the first strip's top meets the last one's bottom.
    pub fn borders(&mut self, generations: u64) -> [Border<'_>; 2] {
        let (stride, own) = (self.board.stride(), self.own_places());
        let [top, bottom] =
            self.held.halos.map(|rows| generations.min(rows as u64) as usize * stride);
        let (above, rest) = self.board.view_mut().into_words().split_at_mut(own.start * stride);
        let (own, below) = rest.split_at_mut(own.len() * stride);
        let unneeded = above.len() - top;
        [
            Border { own: &own[..top], halo: &mut above[unneeded..] },
            Border { own: &own[own.len() - bottom..], halo: &mut below[..bottom] },
        ]
    }

    /// Advances by this many generations. The halos must have been filled through
    /// [`borders`](Strip::borders), for at least as many, since the last step.
    ///
    /// # Panics
    /// Past the [`longest_step`](Strip::longest_step).
    pub fn step(&mut self, generations: u64) {
        assert!(generations <= self.longest_step(), "the halos are too short for this step");
        self.stepper.step(&mut self.board, generations);
        self.generation = self.generation.saturating_add(generations);
    }

    fn own_places(&self) -> Range<usize> {
        self.held.halos[0]..self.board.height() - self.held.halos[1]
    }
}

impl fmt::Debug for Strip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Strip")
            .field("size", &self.size())
            .field("rows", &self.rows())
            .field("generation", &self.generation)
            .finish_non_exhaustive()
    }
}

impl Options {
    /// One strip of the board that [`soup`](Options::soup) makes. The memory limit is the strip's.
    ///
    /// A soup comes from one stream of random numbers, so the rows above the strip are made too,
    /// and dropped. They take time, but no memory.
    ///
    /// # Errors
    /// [`Error::NoStrips`], [`Error::TooManyStrips`], and those of [`soup`](Options::soup).
    pub fn soup_strip(
        &self,
        share: Share,
        width: usize,
        height: usize,
        seed: u64,
        density: f64,
    ) -> Result<Strip, Error> {
        let (shape, mut soup) = (self.shape()?, SoupRows::new(seed, density)?);
        let edges = match shape.topology.unwrap_or(Edges::Dead.into()) {
            Topology::Bounded(edges) => edges,
            plane => return Err(Error::NoStrips(plane.to_string())),
        };
        let (outer, (left, top)) = shape.around((width, height))?;
        let (held, rule) =
            (share.rows_of(edges, outer.1)?, self.rule.map_or(Ok(Rule::CONWAY), Rule::try_from)?);
        let stepper = self.resources.dense().stepper_for((outer.0, held.height()), rule, edges)?;
        let (mut board, mut row) = (Board::new(outer.0, held.height())?, Board::new(width, 1)?);
        let end = if width == 0 { 0 } else { held.own.end.min(top + height) };
        for y in top..end {
            soup.fill(&mut row);
            if let Some(place) = held.place_of(y) {
                board.paste_far(&row, left as i128, place as i128);
            }
        }
        Ok(Strip {
            board,
            held,
            height: outer.1,
            stepper,
            generation: 0,
            #[cfg(feature = "std")]
            header: None,
        })
    }
}
