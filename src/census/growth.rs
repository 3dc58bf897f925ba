//! Populations that grow by a law: taken once in a period, they lie on a line or a parabola.
//!
//! A law is read from every generation of a window. It counts as established only when HashLife
//! finds the exact populations that it predicts, far beyond the time in which any part of the
//! pattern could have reached any other.

use md5::{Digest, Md5};

use super::objects::{Objects, objects_of};
use super::orientation::Orientation;
use super::run::Run;
use crate::engine::name::Engine;
use crate::error::Error;
use crate::proof::budget::List;
use crate::proof::envelope::Envelope;
use crate::proof::observer::Observer;
use crate::proof::points::{Bounds, Point};
use crate::proof::sets::all_groups;

/// The most generations from which a law is read.
const LONGEST_WINDOW: usize = 1 << 16;
/// A law must hold for this many generations, and for so many for each cell of the pattern's size.
const LEAST_TRIAL: u64 = 1 << 24;
const TRIAL_PER_CELL: u64 = 1 << 12;
/// A pattern that keeps HashLife busy for more pieces of work than this is not regular enough to be tried.
const MOST_PIECES: u32 = 2000;

pub struct Law {
    pub period: usize,
    /// 1 for a line, and 2 for a parabola.
    pub degree: usize,
    /// The window in which it was found.
    populations: List<u64>,
}

/// The difference of this order between populations that are `period` apart, from the first on.
fn difference(populations: &[u64], period: usize, order: usize) -> i128 {
    match order.checked_sub(1) {
        None => populations[0].into(),
        Some(lower) => {
            difference(&populations[period..], period, lower)
                - difference(populations, period, lower)
        }
    }
}

impl Law {
    /// The law that these populations follow.
    pub fn fit(observer: &mut Observer, mut populations: List<u64>) -> Result<Option<Law>, Error> {
        populations.truncate(LONGEST_WINDOW);
        let window = populations.len();
        for degree in [1, 2] {
            observer.poll()?;
            let fits = |&period: &usize| {
                let mut firsts = 0..window - (degree + 1) * period;
                firsts.all(|first| difference(&populations[first..], period, degree + 1) == 0)
            };
            if let Some(period) = (1..=window / (degree + 3)).find(fits) {
                let gains =
                    || (0..period).map(|first| difference(&populations[first..], period, degree));
                let grows = gains().all(|gain| gain >= 0) && gains().any(|gain| gain > 0);
                return Ok(grows.then_some(Law { period, degree, populations }));
            }
        }
        Ok(None)
    }

    /// Whether the law that was fitted to `cells` holds in the far future.
    pub fn lasts(&self, observer: &mut Observer, cells: &[Point]) -> Result<bool, Error> {
        let size = Bounds::of(cells).size();
        let trial = (size.x.max(size.y) as u64).saturating_mul(TRIAL_PER_CELL).max(LEAST_TRIAL);
        let [start, slope, bend] =
            [0, 1, 2].map(|order| difference(&self.populations, self.period, order));
        let mut run = Run::of(observer, cells, Engine::Hash)?;
        let (mut periods, mut pieces) = (4_u64, 0..MOST_PIECES);
        while run.age < trial {
            let age = periods.saturating_mul(self.period as u64);
            while run.age < age && age < 1 << 60 && pieces.next().is_some() {
                run.approach(observer, age)?;
            }
            let n = i128::from(periods);
            let predicted =
                (n * (n - 1) / 2).saturating_mul(bend).saturating_add(start + n * slope);
            if run.age < age || u128::try_from(predicted) != Ok(run.cells.population()) {
                return Ok(false);
            }
            periods *= 8;
        }
        Ok(true)
    }

    /// The first generation from which the law holds, given the cells of `elapsed` generations
    /// before its window.
    pub fn start(
        &self,
        observer: &mut Observer,
        cells: &[Point],
        elapsed: usize,
    ) -> Result<usize, Error> {
        let order = self.degree + 1;
        let populations = observer.populations(cells, (elapsed + order * self.period) as i64)?;
        let breaks = |&first: &usize| difference(&populations[first..], self.period, order) != 0;
        Ok((0..elapsed).rfind(breaks).map_or(0, |last| last + 1))
    }

    /// Catagolue's code for linear growth: the period, the period of the gain over that span, and
    /// the sum and a digest of the gains over the latter.
    pub fn apgcode(&self) -> Option<String> {
        let Law { period, degree: 1, populations } = self else { return None };
        let gain = |first: usize, span| difference(&populations[first..], span, 1);
        let repeats =
            |&span: &usize| (0..*period).all(|i| gain(i, *period) == gain(i + span, *period));
        let span = (1..=*period).find(repeats)?;
        // apgsearch sums in 32 bits.
        let [sum, squares, cubes] = [1, 2, 3].map(|power| {
            let terms = (0..*period).map(|first| (gain(first, span) as i32).wrapping_pow(power));
            terms.fold(0, i32::wrapping_add)
        });
        let digest = u128::from_be_bytes(Md5::digest(format!("{squares}#{cubes}")).into());
        Some(format!("yl{period}_{span}_{sum}_{digest:032x}"))
    }

    /// What grows by this law, with a code for each part that grows by itself, and the objects that
    /// those have left behind. `None` unless the growth is linear.
    pub fn objects(
        &self,
        observer: &mut Observer,
        orientations: &[Orientation],
        cells: &[Point],
    ) -> Result<Option<Objects>, Error> {
        let Some(whole) = self.apgcode() else { return Ok(None) };
        // In two periods a gun's or a puffer's envelope takes in the ships that it has sent out.
        let (horizon, budget) = (2 * self.period as i64, observer.budget.clone());
        let whole = Some(Objects::from([(whole.into(), 1)]));
        let labels = Envelope::new(&budget).label(observer, cells, horizon)?;
        let Some(labels) = labels else { return Ok(whole) };
        let (mut orbits, mut growing) = (budget.list(), Objects::new());
        let is_known = all_groups(&budget, (cells, &labels), &mut |part| {
            if let Some(cluster) = observer.cluster(part, 1..=horizon)? {
                return orbits.push(cluster.orbit).map(|()| true);
            }
            let populations = observer.populations(part, self.populations.len() as i64 - 1)?;
            let code = Law::fit(observer, populations)?.and_then(|law| law.apgcode());
            Ok(code.map(|code| *growing.entry(code.into()).or_default() += 1).is_some())
        })?;
        growing.append(&mut objects_of(observer, orientations, &mut orbits)?);
        Ok(if is_known { Some(growing) } else { whole })
    }
}
