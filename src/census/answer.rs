//! What `analyse` says of a pattern.

use core::fmt;

use super::fate::Reason;
use super::objects::Objects;
use crate::proof::points::{Bounds, Point};
use crate::proof::track::Track;

/// What becomes of a pattern in the end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// No cell lives.
    Empty,
    /// No cell changes.
    Still,
    /// The whole repeats in its place.
    Oscillator,
    /// The whole repeats in another place.
    Spaceship,
    /// Several objects that will never meet, and that do not all move alike.
    Ash,
    /// The population grows by a linear or a quadratic law.
    Growing,
    /// None of these has been established within the limits.
    #[default]
    Unknown,
}

/// Its name in lower case.
impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// The law by which a population grows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Growth {
    /// As a gun's or a puffer's does.
    Linear,
    /// As a breeder's does.
    Quadratic,
}

/// Its name in lower case.
impl fmt::Display for Growth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// What [`World::analyse`](crate::World::analyse) has established. A value that does not apply is `None`.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Analysis {
    /// What becomes of the pattern in the end.
    pub kind: Kind,
    /// The first generation from which that holds, as the world counts them.
    pub start: Option<u64>,
    /// The true period of the whole, or that of the law by which its population grows.
    pub period: Option<u64>,
    /// How far the whole moves in a period, as `(x, y)`.
    pub displacement: Option<(i64, i64)>,
    /// Catagolue's code for the whole, if it repeats or grows linearly.
    pub apgcode: Option<String>,
    /// The mean number of cells that change in a generation, if the whole repeats.
    pub heat: Option<f64>,
    /// The objects that it leaves. On a board, only if they keep clear of the edges.
    pub objects: Option<Objects>,
    /// The least and the most live cells over a period, if the whole repeats.
    pub population: Option<(u64, u64)>,
    /// Its *mod*: the first generation at which the whole is itself again, perhaps turned or
    /// reflected. On a board, only if it keeps clear of the edges.
    pub modulus: Option<u64>,
    /// The share of the cells that are ever alive which are not always so, if the whole repeats.
    pub volatility: Option<f64>,
    /// The law by which it grows.
    pub growth: Option<Growth>,
    /// Why its kind is unknown.
    pub reason: Option<Reason>,
}

impl Analysis {
    /// A spaceship's speed in lowest terms, such as `c/4 diagonal` or `(2,1)c/6 oblique`.
    pub fn speed(&self) -> Option<String> {
        let ((x, y), period) = (self.displacement?, self.period? as i64);
        let track = Track { bounds: Bounds::default(), displacement: Point { y, x }, period };
        let (Point { y, x }, period) = track.velocity();
        let (long, short) = (x.abs().max(y.abs()), x.abs().min(y.abs()));
        let cells = if long == 1 { String::new() } else { long.to_string() };
        let time = if period == 1 { String::new() } else { format!("/{period}") };
        track.is_moving().then(|| match short {
            0 => format!("{cells}c{time} orthogonal"),
            _ if short == long => format!("{cells}c{time} diagonal"),
            _ => format!("({long},{short})c{time} oblique"),
        })
    }
}
