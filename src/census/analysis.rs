//! Saying what one pattern is.

use std::rc::Rc;

use super::answer::{Analysis, Growth, Kind};
use super::apgcode::{apgcode, code_of};
use super::board::{Activity, activity, enter_cycle};
use super::fate::{Fate, Reason, fate};
use super::lifespan::enter_ash;
use super::objects::objects_of;
use super::orientation::Orientation;
use super::run::Run;
use crate::engine::driver::Driver;
use crate::error::Error;
use crate::proof::ash::Ash;
use crate::proof::budget::Budget;
use crate::proof::observer::{MOST_LISTED, Observer};
use crate::proof::orbit::{Cluster, Orbit};
use crate::proof::points::{Bounds, Point, displacement};
use crate::proof::track::{common_period, divisors};
use crate::rule::Rule;
use crate::world::World;

/// A pattern counts as exploding when it has this many cells, and four times its first.
const MANY_CELLS: usize = 1 << 20;
/// The start of growth is found by counting every generation, so only up to this one.
const LONGEST_REPLAY: u64 = 1 << 20;
/// Clusters of many periods can have more phases together than could ever be gone through. The
/// whole gets a code only up to this many cells in all, and a range of populations likewise.
const MOST_JOINT_CELLS: i64 = 1 << 24;

impl World {
    /// Says what becomes of the pattern, if that is so within `limit` generations. The world is left
    /// as it is. Needs the feature `census`.
    ///
    /// Every [`Kind`] but `Growing` is proved. That one means that the population followed an exact
    /// law in every generation of a window, and again wherever HashLife looked, up to generation
    /// 2^24 and at least 4096 generations for each cell of the pattern's width.
    ///
    /// The answer is `Unknown` past the limit, and for a pattern that explodes to a million cells
    /// and four times its first population. A larger limit never loses an answer.
    ///
    /// Under Generations, in a tube, and under a `B0` rule on the plane, it names only what dies or
    /// repeats as a whole, with its period, its displacement and the range of its population.
    ///
    /// # Errors
    /// A lack of memory. The world and all this work share its memory limit.
    ///
    /// ```
    /// use lifebits::{World, census::Kind};
    ///
    /// let analysis = World::parse("b2o$2o$bo!")?.analyse(1_000_000)?; // the R-pentomino
    /// assert_eq!((analysis.kind, analysis.start), (Kind::Ash, Some(1103)));
    /// assert_eq!(analysis.objects.unwrap()["xq4_153"], 6); // gliders
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn analyse(&self, limit: u64) -> Result<Analysis, Error> {
        self.analyse_while(limit, &mut || true)
    }

    /// As [`analyse`](World::analyse), but it calls `go_on` often.
    ///
    /// # Errors
    /// [`Error::Interrupted`] once `go_on` returns `false`, and those of [`analyse`](World::analyse).
    pub fn analyse_while(
        &self,
        limit: u64,
        go_on: &mut dyn FnMut() -> bool,
    ) -> Result<Analysis, Error> {
        // No coordinate or generation may overflow on the way.
        let limit = limit.min(1 << 58).min((u64::MAX - self.generation()) / 4);
        let budget = Budget::new(self.memory_limit())?;
        // HashLife's results may have filled the limit, and cannot be given back from here.
        let most = if self.cells.tree().is_some() { budget.limit() / 2 } else { budget.limit() };
        let _world = budget.charge(self.memory_used().min(most))?;
        // Under a rule that fills the plane, the observer is never shown any cells.
        let rule = if self.rule().births_from_nothing() { Rule::CONWAY } else { self.rule() };
        let observer = &mut Observer::new(rule, self.backend(), &budget, go_on)?;
        let analysis = match self.size().is_some() || self.cells.needs_growing_board() {
            true => as_whole(observer, &self.cells, limit)?,
            false => on_plane(observer, &self.cells, limit)?,
        };
        Ok(match analysis.start {
            Some(start) if start > limit => unknown(Reason::Generations),
            start => Analysis { start: start.map(|start| self.generation() + start), ..analysis },
        })
    }
}

fn unknown(reason: Reason) -> Analysis {
    Analysis { reason: Some(reason), ..Analysis::default() }
}

fn on_plane(observer: &mut Observer, first: &Driver, limit: u64) -> Result<Analysis, Error> {
    let population = usize::try_from(first.population()).unwrap_or(usize::MAX);
    let most_cells = population.saturating_mul(4).max(MANY_CELLS);
    let mut run = Run::copy_of(observer, first)?;
    let (fate, age) = (fate(observer, &mut run, limit, most_cells)?, run.age);
    drop(run);
    match fate {
        Fate::Unknown(reason) => Ok(unknown(reason)),
        Fate::Growth(law, _) => {
            let start = match observer.list(&**first, most_cells)? {
                Ok(cells) if age <= LONGEST_REPLAY => {
                    Some(law.start(observer, &cells, age as usize)?)
                }
                _ => None,
            };
            Ok(Analysis {
                kind: Kind::Growing,
                start: start.map(|start| start as u64),
                period: Some(law.period as u64),
                apgcode: law.apgcode(),
                growth: Some(if law.degree == 1 { Growth::Linear } else { Growth::Quadratic }),
                ..Analysis::default()
            })
        }
        Fate::Ash(ash, found) => {
            let mut run = Run::copy_of(observer, first)?;
            enter_ash(observer, &mut run, &ash, found)?;
            let start = Some(run.age);
            drop(run);
            Ok(Analysis { start, ..describe(observer, &ash)? })
        }
    }
}

/// All but the start.
fn describe(observer: &mut Observer, ash: &Ash) -> Result<Analysis, Error> {
    let (clusters, orientations) =
        (&*ash.clusters, Orientation::all_keeping(observer.plane().rule()));
    let mut orbits = observer.budget.collect(clusters.iter().map(|it| it.orbit.clone()))?;
    let objects = objects_of(observer, &orientations, &mut orbits)?;
    if ash.fleets().count() != 1 {
        let kind = if clusters.is_empty() { Kind::Empty } else { Kind::Ash };
        return Ok(Analysis { kind, objects: Some(objects), ..Analysis::default() });
    }
    // The heat is summed period by period, so that no address decides how it is rounded.
    orbits.sort_unstable_by_key(|orbit| (orbit.track.period, Rc::as_ptr(orbit)));
    let heat_of = |same: &[Rc<Orbit>]| {
        same.iter().map(|orbit| 2 * orbit.births).sum::<u64>() as f64 / same[0].track.period as f64
    };
    let heat = orbits.chunk_by(|a, b| a.track.period == b.track.period).map(heat_of).sum();
    let kinds = observer.budget.collect(orbits.chunk_by(Rc::ptr_eq))?;
    let orbits = || orbits.iter();
    let (track, period) = (clusters[0].track(), common_period(orbits().map(|it| it.track.period)));
    let activity = Activity {
        population: period.and_then(|period| population_range(&kinds, period)),
        heat,
        ever_alive: orbits().map(|orbit| orbit.ever_alive).sum(),
        rotor: orbits().map(|orbit| orbit.rotor).sum(),
    };
    let mut analysis = repeating(period.map(|period| period as u64), track.is_moving(), activity);
    if let Some(period) = period {
        let Point { y, x } = track.displacement.times(period / track.period);
        analysis.displacement = Some((x, y));
        let cells = observer.cells_at(clusters, 0)?;
        analysis.modulus = modulus(observer, &orientations, (clusters, &cells), period)?;
        if objects.values().sum::<u64>() == 1 {
            analysis.apgcode = objects.keys().next().map(ToString::to_string);
        } else if let [whole] = clusters {
            analysis.apgcode = Some(code_of(observer, &whole.orbit, &orientations)?.to_string());
        } else if period <= (MOST_JOINT_CELLS / cells.len() as i64).max(1) {
            let motion = (period, track.is_moving());
            analysis.apgcode = Some(apgcode(observer, &cells, motion, &orientations)?.0);
        }
    }
    Ok(Analysis { objects: Some(objects), ..analysis })
}

/// What is known of a whole that repeats, from its activity. Its period may be past counting.
fn repeating(period: Option<u64>, is_moving: bool, activity: Activity) -> Analysis {
    let Activity { population, heat, ever_alive, rotor } = activity;
    Analysis {
        kind: kind_of(period, is_moving),
        period,
        displacement: (!is_moving).then_some((0, 0)),
        population,
        heat: Some(heat),
        volatility: Some(if is_moving { 1.0 } else { rotor as f64 / ever_alive as f64 }),
        ..Analysis::default()
    }
}

fn kind_of(period: Option<u64>, is_moving: bool) -> Kind {
    match period {
        _ if is_moving => Kind::Spaceship,
        Some(1) => Kind::Still,
        _ => Kind::Oscillator,
    }
}

/// For some copies of each of some orbits.
fn population_range(kinds: &[&[Rc<Orbit>]], period: i64) -> Option<(u64, u64)> {
    let population = |generation| {
        let all = kinds.iter().map(|same| same[0].population(generation) * same.len() as u64);
        all.sum::<u64>()
    };
    let generations = 0..if period <= MOST_JOINT_CELLS / kinds.len() as i64 { period } else { 0 };
    generations.map(population).map(|it| (it, it)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}

fn modulus(
    observer: &mut Observer,
    orientations: &[Orientation],
    (clusters, first): (&[Cluster], &[Point]),
    period: i64,
) -> Result<Option<u64>, Error> {
    // No turn or reflection takes more than six times to come round.
    for generation in [6, 4, 3, 2].into_iter().filter(|n| period % n == 0).map(|n| period / n) {
        let population = clusters.iter().map(|it| it.orbit.population(generation)).sum::<u64>();
        if population != first.len() as u64 {
            continue;
        }
        let later = observer.cells_at(clusters, generation)?;
        for orientation in orientations {
            observer.poll()?;
            if displacement(&orientation.image(&observer.budget, &later)?, first).is_some() {
                return Ok(Some(generation as u64));
            }
        }
    }
    Ok(Some(period as u64))
}

/// For cells that are over only when all of them come back at once.
fn as_whole(observer: &mut Observer, first: &Driver, limit: u64) -> Result<Analysis, Error> {
    let mut run = Run::copy_of(observer, first)?;
    let period = match enter_cycle(observer, &mut run, limit)? {
        Ok(period) => period,
        Err(reason) => return Ok(unknown(reason)),
    };
    let start = Some(run.age);
    let analysis = match first.size().filter(|_| !first.needs_growing_board()) {
        Some(size) => on_board(observer, &mut run, size, period)?,
        None => on_growing_board(observer, &mut run, period)?,
    };
    Ok(Analysis { start, ..analysis })
}

fn on_board(
    observer: &mut Observer,
    run: &mut Run,
    (width, height): (usize, usize),
    period: u64,
) -> Result<Analysis, Error> {
    if period == 1 && run.cells.population() == 0 {
        return describe(observer, &Ash { clusters: observer.budget.list(), delay: 0 });
    }
    // What keeps clear of the edges would do the same on the plane, and so has codes.
    let last = Point { y: height as i64 - 1, x: width as i64 - 1 };
    let is_inside = |it: Bounds| Bounds { low: Point::ZERO, high: last }.contains(it.widened(1));
    if !run.cells.rule().births_from_nothing()
        && let Ok(cells) = observer.list(&*run.cells, MOST_LISTED)?
        && is_inside(Bounds::of(&cells))
        && let Some(whole) = observer.cluster(&cells, divisors(period as i64))?
        && !whole.track().is_moving()
        && is_inside(whole.track().bounds)
    {
        return describe(observer, &Ash { clusters: observer.budget.collect([whole])?, delay: 0 });
    }
    Ok(repeating(Some(period), false, activity(observer, run, period)?))
}

fn on_growing_board(
    observer: &mut Observer,
    run: &mut Run,
    period: u64,
) -> Result<Analysis, Error> {
    let (earlier, mut least, mut most) = (run.try_clone(observer)?, u64::MAX, 0);
    for _ in 0..period {
        run.advance(observer, 1)?;
        let population = run.cells.population() as u64;
        (least, most) = (least.min(population), most.max(population));
    }
    if most == 0 {
        return Ok(Analysis { kind: Kind::Empty, ..Analysis::default() });
    }
    let (x, y) = run.cells.moved_from(&*earlier.cells).unwrap_or_default();
    Ok(Analysis {
        kind: kind_of(Some(period), (x, y) != (0, 0)),
        period: Some(period),
        displacement: Some((x as i64, y as i64)),
        population: Some((least, most)),
        ..Analysis::default()
    })
}
