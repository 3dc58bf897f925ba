//! Populations that grow by a law: taken once in a period, they lie on a line or a parabola.
//!
//! A law is read from every generation of a window. It counts as established only when HashLife
//! finds the exact populations that it predicts, far beyond the time in which any part of the
//! pattern could have reached any other.

use md5::{Digest, Md5};

use super::cells::{Bounds, Point};
use super::observer::{Halt, Objects, Observer, advance};
use crate::world::Engine;

/// A law must hold for this many generations, and for so many for each cell of the pattern's size.
const LEAST_TRIAL: u64 = 1 << 24;
const TRIAL_PER_CELL: u64 = 1 << 12;
/// A pattern that keeps HashLife busy for more polls than this is not regular enough to be tried.
const MOST_POLLS: u32 = 2000;

pub struct Growth {
    pub period: usize,
    /// 1 for a line, and 2 for a parabola.
    degree: usize,
    /// The window in which it was found.
    populations: Vec<u64>,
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

impl Growth {
    /// The law that the population of `cells` follows for `window` generations.
    pub fn fit(
        observer: &mut Observer,
        cells: &[Point],
        window: usize,
    ) -> Result<Option<Growth>, Halt> {
        let populations = observer.populations(cells, window)?;
        for degree in [1, 2] {
            let fits = |&period: &usize| {
                let mut firsts = 0..window - (degree + 1) * period;
                firsts.all(|first| difference(&populations[first..], period, degree + 1) == 0)
            };
            if let Some(period) = (1..=window / (degree + 3)).find(fits) {
                let gains =
                    || (0..period).map(|first| difference(&populations[first..], period, degree));
                let grows = gains().all(|gain| gain >= 0) && gains().any(|gain| gain > 0);
                return Ok(grows.then_some(Growth { period, degree, populations }));
            }
        }
        Ok(None)
    }

    /// Whether the law that was fitted to `cells` holds in the far future.
    pub fn lasts(&self, observer: &mut Observer, cells: &[Point]) -> Result<bool, Halt> {
        let size = Bounds::of(cells).size();
        let trial = (size.x.max(size.y) as u64).saturating_mul(TRIAL_PER_CELL).max(LEAST_TRIAL);
        let [start, slope, bend] =
            [0, 1, 2].map(|order| difference(&self.populations, self.period, order));
        let mut world = observer.world_of(cells, Engine::Hash)?;
        let (mut periods, mut polls) = (4, 0);
        while world.generation() < trial {
            let Some(generation) =
                u64::checked_mul(periods, self.period as u64).filter(|&it| it < 1 << 60)
            else {
                return Ok(false);
            };
            let more = generation - world.generation();
            let mut go_on = || {
                polls += 1;
                polls < MOST_POLLS && observer.poll().is_ok()
            };
            let has_arrived = advance(&mut world, more, &mut go_on).is_ok();
            observer.poll()?;
            let n = i128::from(periods);
            let predicted =
                (n * (n - 1) / 2).saturating_mul(bend).saturating_add(start + n * slope);
            if !has_arrived || u128::try_from(predicted) != Ok(world.population()) {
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
    ) -> Result<usize, Halt> {
        let order = self.degree + 1;
        let populations = observer.populations(cells, elapsed + order * self.period + 1)?;
        let breaks = |&first: &usize| difference(&populations[first..], self.period, order) != 0;
        Ok((0..elapsed).rfind(breaks).map_or(0, |last| last + 1))
    }

    /// Catagolue's code for linear growth: the period, the period of the gain over that span, and
    /// the sum and a digest of the gains over the latter.
    pub fn apgcode(&self) -> Option<String> {
        let Growth { period, degree: 1, populations } = self else { return None };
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
        cells: &[Point],
    ) -> Result<Option<Objects>, Halt> {
        let Some(whole) = self.apgcode() else { return Ok(None) };
        // In two periods a gun's or a puffer's envelope takes in the ships that it has sent out.
        let horizon = 2 * self.period as i64;
        let whole = Some(Objects::from([(whole.into(), 1)]));
        let Some(clusters) = observer.clusters(cells, horizon)? else { return Ok(whole) };
        let mut objects = Objects::new();
        for cluster in clusters {
            if let Some(orbit) = observer.orbit(&cluster, horizon)? {
                observer.count(&orbit, &mut objects)?;
                continue;
            }
            let growth = Growth::fit(observer, &cluster, self.populations.len())?;
            let Some(code) = growth.and_then(|growth| growth.apgcode()) else { return Ok(whole) };
            *objects.entry(code.into()).or_default() += 1;
        }
        Ok(Some(objects))
    }
}
