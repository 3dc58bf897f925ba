//! Saying what one pattern is.

use super::apgcode::apgcode;
use super::ash::Ash;
use super::board::{enter_cycle, heat};
use super::cells::{Bounds, Point};
use super::fate::{Fate, Kind, advance_to_first, fate};
use super::observer::{Halt, Objects, Observer, cells_of};
use crate::error::Error;
use crate::world::World;

/// A pattern counts as exploding when it has this many cells, and four times its first.
const MANY_CELLS: usize = 1 << 20;
/// The start of growth is found by counting every generation, so only up to this one.
const LONGEST_REPLAY: u64 = 1 << 20;

/// What [`World::analyse`] has established. A value that does not apply is `None`.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Analysis {
    /// What becomes of the pattern in the end.
    pub kind: Kind,
    /// The first generation from which that holds, as [`World::generation`] counts them.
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
}

impl World {
    /// Says what becomes of the pattern, if that shows within `limit` generations. The world is left
    /// as it is. Needs the feature `census`.
    ///
    /// Every [`Kind`] but `Growing` is proved. That one means that the population followed an exact
    /// law in every generation of a window, and again wherever HashLife looked, up to generation
    /// 2^24 and at least 4096 generations for each cell of the pattern's width.
    ///
    /// The answer is `Unknown` past the limit, for a pattern that explodes to a million cells and
    /// four times its first population, and for one whose phases have over 2^24 cells in all.
    ///
    /// # Errors
    /// A lack of memory for a copy of the world, each of which has a memory limit of its own.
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

    /// As [`analyse`](World::analyse), but it calls `go_on` often, and answers `Unknown` once that
    /// returns `false`.
    ///
    /// # Errors
    /// As for [`analyse`](World::analyse).
    pub fn analyse_while(
        &self,
        limit: u64,
        go_on: &mut dyn FnMut() -> bool,
    ) -> Result<Analysis, Error> {
        // No coordinate or generation may overflow on the way.
        let limit = limit.min(1 << 59).min((u64::MAX - self.generation()) / 4);
        let result = match self.size() {
            Some(size) => on_board(self, size, limit, go_on),
            None => on_plane(self, limit, go_on),
        };
        match result {
            Ok(analysis) => Ok(analysis),
            Err(Halt::Stopped) => Ok(Analysis::default()),
            Err(Halt::Failed(error)) => Err(error),
        }
    }
}

fn observer_of<'a>(
    world: &World,
    go_on: &'a mut dyn FnMut() -> bool,
) -> Result<Observer<'a>, Error> {
    Observer::new(world.rule(), world.backend(), world.memory_limit(), go_on)
}

fn on_plane(first: &World, limit: u64, go_on: &mut dyn FnMut() -> bool) -> Result<Analysis, Halt> {
    let observer = &mut observer_of(first, go_on)?;
    let population = usize::try_from(first.population()).unwrap_or(usize::MAX);
    let most_cells = population.saturating_mul(4).max(MANY_CELLS).min(observer.effort);
    let mut world = first.try_clone()?;
    let fate = fate(observer, &mut world, limit, most_cells)?;
    let (found, elapsed) = (world.generation(), world.generation() - first.generation());
    drop(world);
    match fate {
        Fate::Unknown => Ok(Analysis::default()),
        Fate::Growth(growth, _) => {
            let start = match cells_of(first, most_cells)?.filter(|_| elapsed <= LONGEST_REPLAY) {
                Some(cells) => Some(growth.start(observer, &cells, elapsed as usize)?),
                None => None,
            };
            Ok(Analysis {
                kind: Kind::Growing,
                start: start.map(|start| first.generation() + start as u64),
                period: Some(growth.period as u64),
                apgcode: growth.apgcode(),
                ..Analysis::default()
            })
        }
        Fate::Ash(ash) => {
            // Since its clusters were last disturbed, a pattern that equals the ash stays so.
            let span = ash.undisturbed_since(observer, -(elapsed as i64))?.unsigned_abs();
            let mut world = first.try_clone()?;
            observer.advance(&mut world, elapsed - span)?;
            advance_to_first(
                &mut world,
                span,
                &mut || observer.poll().is_ok(),
                &mut |world, _| {
                    let expected = ash.at(-((found - world.generation()) as i64));
                    Ok(cells_of(world, expected.len())? == Some(expected))
                },
            )?;
            Ok(Analysis { start: Some(world.generation()), ..describe(observer, &ash)? })
        }
    }
}

/// All but the start.
fn describe(observer: &mut Observer, ash: &Ash) -> Result<Analysis, Halt> {
    let objects = Some(ash.objects(observer)?);
    let Some(track) = ash.track() else {
        let kind = if ash.clusters.is_empty() { Kind::Empty } else { Kind::Ash };
        return Ok(Analysis { kind, objects, ..Analysis::default() });
    };
    let kind = match track.period {
        _ if track.is_moving() => Kind::Spaceship,
        1 => Kind::Still,
        _ => Kind::Oscillator,
    };
    // Oscillators of many periods can have more phases together than could ever be compared.
    let is_affordable = track.period as u64 <= (observer.effort / ash.at(0).len()) as u64;
    let phase = |generation| ash.at(generation);
    Ok(Analysis {
        kind,
        start: None,
        period: Some(track.period as u64),
        displacement: Some((track.displacement.x, track.displacement.y)),
        apgcode: is_affordable
            .then(|| apgcode(track.period, track.is_moving(), &phase, &observer.orientations)),
        heat: Some(ash.clusters.iter().map(|cluster| cluster.orbit.heat()).sum()),
        objects,
    })
}

fn on_board(
    first: &World,
    (width, height): (usize, usize),
    limit: u64,
    go_on: &mut dyn FnMut() -> bool,
) -> Result<Analysis, Halt> {
    let mut world = first.try_clone()?;
    let Some(period) = enter_cycle(&mut world, limit, go_on)? else {
        return Ok(Analysis::default());
    };
    let start = Some(world.generation());
    if period == 1 && world.population() == 0 {
        return Ok(Analysis {
            kind: Kind::Empty,
            start,
            objects: Some(Objects::new()),
            ..Analysis::default()
        });
    }
    // What keeps clear of the edges would do the same on the plane, and so has codes.
    if !world.rule().births_from_nothing() {
        let observer = &mut observer_of(first, go_on)?;
        let inside =
            Bounds { low: Point::ZERO, high: Point { y: height as i64 - 1, x: width as i64 - 1 } };
        if let Some(cells) = cells_of(&world, observer.effort)?
            && let Some(ash) = Ash::find(observer, &cells, period as i64)?
            && let Some(track) = ash.track().filter(|track| !track.is_moving())
            && inside.contains(track.bounds.widened(1))
        {
            return Ok(Analysis { start, ..describe(observer, &ash)? });
        }
    }
    Ok(Analysis {
        kind: if period == 1 { Kind::Still } else { Kind::Oscillator },
        start,
        period: Some(period),
        displacement: Some((0, 0)),
        heat: Some(heat(&mut world, period, go_on)?),
        ..Analysis::default()
    })
}
