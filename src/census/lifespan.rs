//! Finding the first generation from which a pattern is the ash that it has been proved to become.

use super::fate::{Fate, fate};
use super::run::Run;
use crate::engine::name::Engine;
use crate::error::Error;
use crate::proof::ash::Ash;
use crate::proof::budget::List;
use crate::proof::meetings::all_meetings;
use crate::proof::observer::{MOST_LISTED, Observer};
use crate::proof::points::Point;

/// HashLife is not worth trying on a shorter life.
const LONG_LIFE: u64 = 1 << 15;

/// The generation from which a soup is ash, and its population then.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    pub lifespan: u64,
    pub population: u64,
}

/// The ending of a soup that is known to be ash by generation `latest`. `starts` has its cells at
/// some ages, in order and from 0 on, so that the search need not go far back.
pub fn ending(
    observer: &mut Observer,
    starts: &[(List<Point>, u64)],
    latest: u64,
) -> Result<Option<Ending>, Error> {
    let engine = if latest < LONG_LIFE { Engine::Tiles } else { Engine::Auto };
    let mut proved = None;
    for (cells, age) in starts.iter().rev() {
        let mut run = Run::of(observer, cells, engine)?;
        run.age = *age;
        if proved.is_none() {
            let mut ahead = run.try_clone(observer)?;
            ahead.advance(observer, latest.saturating_sub(run.age))?;
            proved = Some(fate(observer, &mut ahead, 1 << 58, MOST_LISTED)?);
        }
        let Some(Fate::Ash(ash, found)) = &proved else { break };
        enter_ash(observer, &mut run, ash, *found)?;
        if run.age > *age || *age == 0 {
            return Ok(Some(Ending {
                lifespan: run.age,
                population: run.cells.population() as u64,
            }));
        }
    }
    Ok(None)
}

/// Advances a run to that generation. The ash's generation 0 is the age `found`.
pub fn enter_ash(
    observer: &mut Observer,
    run: &mut Run,
    ash: &Ash,
    found: u64,
) -> Result<(), Error> {
    // Since its clusters were last disturbed, a pattern that equals the ash stays so.
    let span = undisturbed_for(observer, ash, found - run.age)?;
    run.advance(observer, found - span - run.age)?;
    run.advance_to_first(observer, span, &mut |observer, run| {
        let generation = -((found - run.age) as i64);
        let population = ash.clusters.iter().map(|it| it.orbit.population(generation)).sum::<u64>();
        if run.cells.population() != population.into() {
            return Ok(false);
        }
        let Ok(cells) = observer.list(&*run.cells, MOST_LISTED)? else { return Ok(false) };
        Ok(*cells == *observer.cells_at(&*ash.clusters, generation)?)
    })
}

/// Traces the spaceships back, by at most `most` generations. Returns how many have passed since one
/// of them would last have acted on another cluster.
fn undisturbed_for(observer: &mut Observer, ash: &Ash, most: u64) -> Result<u64, Error> {
    let (fleets, mut passes) = (observer.budget.collect(ash.fleets())?, observer.budget.list());
    for (index, &fleet) in fleets.iter().enumerate() {
        for &other in &fleets[..index] {
            all_meetings(observer, [fleet, other], -i128::from(most)..=-1, &mut |pair, when| {
                passes.extend(when.flat_map(|at| pair.map(|cluster| (-at as i64, cluster))))?;
                Ok(true)
            })?;
        }
    }
    passes.sort_unstable_by_key(|&(ago, cluster)| (ago, core::ptr::from_ref(cluster)));
    for near in passes.chunk_by(|a, b| a.0 == b.0) {
        let group = near.chunk_by(|a, b| core::ptr::eq(a.1, b.1)).map(|same| same[0].1);
        let (ago, old) = (near[0].0, observer.cells_at(group.clone(), -near[0].0)?);
        if old.windows(2).any(|pair| pair[0] == pair[1])
            || *observer.later(&old, 1)? != *observer.cells_at(group, 1 - ago)?
        {
            return Ok(ago as u64 - 1);
        }
    }
    Ok(most)
}
