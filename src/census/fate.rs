//! Running a pattern on the plane until it proves to be ash, or to grow.

use core::fmt;

use super::growth::Law;
use super::run::Run;
use crate::error::Error;
use crate::proof::ash::{Ash, USUAL_HORIZON, Verdict};
use crate::proof::budget::List;
use crate::proof::observer::{LONGEST_PERIOD, Observer, Unlisted};
use crate::proof::points::{Bounds, Point};

/// The pattern is looked at in the beginning, after this many generations, and then whenever it is
/// twice as old. So looking takes a bounded share of the time, and HashLife gets long jumps. The
/// limit only says which look is the last, so a larger one never loses an answer.
const FIRST_STEP: u64 = 64;
/// The most visits to tiles that a look spends on counting its window.
const EFFORT: u64 = 1 << 23;
/// A large pattern is *erratic* if it spreads and its population collapses within a probe, as with
/// replicators. It is seldom over, and HashLife steps it at once. So all such looks share a smaller
/// effort. When that is spent, each gets a visit for every 8 generations of its age.
const ERRATIC_EFFORT: u64 = 1 << 19;
const ERRATIC_CELLS: u64 = 500;
const PROBE: i64 = 384;
/// The horizon of a look is this many times shorter than its window, since it is so much slower. The
/// second is for a window whose population is periodic, as that of ash is unless it has many periods.
const WINDOWS_PER_HORIZON: [i64; 2] = [64, 8];

/// Why a pattern's fate is unknown. It prints as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// Nothing was proved within the limit of generations.
    Generations,
    /// The pattern has too many cells, or has exploded.
    Population,
    /// It has cells past the coordinate 2^60.
    Distance,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Reason::Generations => "nothing was proved within the limit of generations",
            Reason::Population => "it has too many cells to follow",
            Reason::Distance => "it has cells too far from the origin to follow",
        })
    }
}

pub enum Fate {
    /// With the age that is its generation 0.
    Ash(Ash, u64),
    /// With the cells from which the law was read.
    Growth(Law, List<Point>),
    Unknown(Reason),
}

/// Advances the run until its fate is known, or to the first look at an age of `limit` or more.
/// It gives up on more than `most_cells`.
pub fn fate(
    observer: &mut Observer,
    run: &mut Run,
    limit: u64,
    most_cells: usize,
) -> Result<Fate, Error> {
    // The population and the longer side at the last look. An older run has grown from a soup.
    let [mut earlier_population, mut earlier_side] = [if run.age == 0 { u64::MAX } else { 0 }; 2];
    let mut erratic_effort = ERRATIC_EFFORT.max((most_cells as u64).saturating_mul(4));
    loop {
        let cells = match observer.list(&*run.cells, most_cells)? {
            Ok(cells) => cells,
            Err(Unlisted::TooMany) => return Ok(Fate::Unknown(Reason::Population)),
            Err(Unlisted::TooFar) => return Ok(Fate::Unknown(Reason::Distance)),
        };
        let (size, step) = (Bounds::of(&cells).size(), FIRST_STEP.max(run.age));
        let (population, side) = (cells.len() as u64, size.x.max(size.y) as u64);
        let is_erratic = side / 3 * 2 > earlier_side && collapses(observer, &cells)?;
        let longest = LONGEST_PERIOD.min(step as i64);
        let mut verdict = match is_erratic {
            true => Verdict::Unproved,
            false => Ash::find(observer, &cells, USUAL_HORIZON, longest)?,
        };
        if let Verdict::Unproved = verdict {
            erratic_effort = erratic_effort.max(run.age / 8).min(EFFORT);
            let mut full_effort = EFFORT;
            let effort = if is_erratic { &mut erratic_effort } else { &mut full_effort };
            let populations = observer.populations_within(&cells, longest, effort)?;
            let window = populations.len();
            let repeats = |period| populations[period..] == populations[..window - period];
            let is_periodic = (1..window / 2).any(repeats);
            let horizon = window as i64 / WINDOWS_PER_HORIZON[usize::from(is_periodic)];
            if let Some(ash) = Ash::of_whole(observer, &cells, &populations)? {
                verdict = Verdict::Over(ash);
            } else if population > earlier_population
                && let Some(law) = Law::fit(observer, populations)?
                && law.lasts(observer, &cells)?
            {
                return Ok(Fate::Growth(law, cells));
            } else if is_periodic || (!is_erratic && horizon > USUAL_HORIZON) {
                verdict = Ash::find(observer, &cells, horizon, longest)?;
            }
        }
        if let Verdict::Over(ash) = verdict {
            let found = run.age + ash.delay as u64;
            return Ok(Fate::Ash(ash, found));
        } else if run.age >= limit {
            return Ok(Fate::Unknown(Reason::Generations));
        }
        (earlier_population, earlier_side) = (population, side);
        drop(cells);
        run.advance(observer, step)?;
    }
}

/// Whether the population is large within a probe, and falls by a third from some peak. The ships of a
/// gun may all swell and shrink together, but that is no collapse: one of their periods later the
/// population is never lower by more than a trifle.
fn collapses(observer: &mut Observer, cells: &[Point]) -> Result<bool, Error> {
    let (probe, mut peak, mut falls) = (observer.populations(cells, PROBE)?, 0, false);
    for &population in probe.iter() {
        peak = peak.max(population);
        falls |= population < peak / 3 * 2;
    }
    let recovers =
        |period| probe.iter().zip(&probe[period..]).all(|(old, &new)| new >= old - old / 128);
    Ok(falls && peak > ERRATIC_CELLS && !(1..probe.len() / 3).any(recovers))
}
