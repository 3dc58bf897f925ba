//! A pattern that repeats, in one place or as a spaceship, with all of its phases.

use std::cell::OnceCell;
use std::sync::Arc;

use super::cells::{Bounds, Cells, Point, moved};
use super::track::Track;

pub struct Orbit {
    /// One for each generation of the period. The first cell of the first is `(0, 0)`.
    pub phases: Vec<Cells>,
    pub track: Track,
    /// The codes of the objects that it consists of, once they have been asked for.
    pub codes: OnceCell<Vec<Arc<str>>>,
}

impl Orbit {
    pub fn new(phases: Vec<Cells>, displacement: Point) -> Orbit {
        let period = phases.len() as i64;
        let track_of = |cells| Track { bounds: Bounds::of(cells), displacement, period };
        let mut track = track_of(&phases[0]);
        for (generation, cells) in (0..).zip(&phases) {
            track.bounds = track.bounds.union(track_of(cells).later(-generation).bounds);
        }
        Orbit { phases, track, codes: OnceCell::new() }
    }

    /// The cells at any generation, past ones too, if `origin` is the first at generation 0.
    pub fn at(&self, generation: i64, origin: Point) -> Cells {
        let Track { period, displacement, .. } = self.track;
        let phase = &self.phases[generation.rem_euclid(period) as usize];
        moved(phase, origin + displacement.times(generation.div_euclid(period)))
    }

    /// The mean number of cells that change in a generation.
    pub fn heat(&self) -> f64 {
        let changes = (1..).zip(&self.phases).map(|(generation, old)| {
            let new = self.at(generation, Point::ZERO);
            let kept = new.iter().filter(|cell| old.binary_search(cell).is_ok()).count();
            old.len() + new.len() - 2 * kept
        });
        changes.sum::<usize>() as f64 / self.phases.len() as f64
    }
}
