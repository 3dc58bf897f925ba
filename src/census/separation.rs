//! Whether a pattern that repeats is one object or several, as Catagolue decides it.
//!
//! Live cells belong to one *island* if they touch, in the same generation or in consecutive ones.
//! The pattern is several objects if its islands fall into groups that each evolve alone exactly as
//! they do in company. So two blocks side by side are two objects, and a block on a table is one.
//!
//! Only a *junction* can stand in the way: a dead cell with neighbours from more than one island.
//! Grouping the islands is therefore colouring them so that every junction is satisfied.

use core::array::from_fn;

use hashbrown::HashMap;

use super::colouring::{Junction, colour};
use super::labels::{DEAD, Labels};
use crate::error::Error;
use crate::proof::budget::List;
use crate::proof::changes::Changes;
use crate::proof::observer::Observer;
use crate::proof::orbit::Orbit;
use crate::proof::sets::Sets;

/// The generations after which labels are brought up to date, so that more squares look uniform.
const REFRESH: i64 = 16;

/// A group for each cell of the first phase, or `None` for one object. Groups may split further.
///
/// Every cell touches one of the generation before, so an island is a set of the first phase's cells.
/// Each live cell is labelled with one of those, and only cells that change can join two islands or
/// make a new junction.
pub fn split(observer: &mut Observer, orbit: &Orbit) -> Result<Option<List<u32>>, Error> {
    let (budget, rule, first) =
        (observer.budget.clone(), observer.plane().rule(), orbit.first_phase());
    let (mut islands, mut labels) = (Sets::new(&budget, first.len())?, Labels::new(&budget)?);
    let (mut junctions, mut charge) = (HashMap::new(), budget.charge(0)?);
    let mut changes = Changes::new(&budget)?;
    observer.walk(first, orbit.track.period, &mut |generation, plane| {
        let changes = changes.in_plane(plane)?;
        for cell in changes.iter().flat_map(|change| change.cells(change.born)) {
            if generation == 0 {
                labels.set(cell, first.partition_point(|&other| other < cell) as u32)?;
            }
            let label = labels.around::<3>(cell).unwrap_or_else(|square| {
                let live = square.into_iter().flatten().filter(|&label| label != DEAD);
                live.reduce(|a, b| if a == b { a } else { islands.join(a, b) }).unwrap_or(DEAD)
            });
            labels.set(cell, label)?;
        }
        changes
            .iter()
            .flat_map(|it| it.cells(it.died))
            .try_for_each(|cell| labels.set(cell, DEAD))?;
        if generation % REFRESH == 0 {
            labels.rename(|label| islands.smallest(label));
        }
        for cell in changes.iter().flat_map(|change| change.cells(change.born | change.died)) {
            let Err(around) = labels.around::<5>(cell) else { continue };
            for place in 0..if is_uniform(around.as_flattened()) { 0 } else { 9 } {
                let square: [u32; 9] =
                    from_fn(|bit| around[place / 3 + bit / 3][place % 3 + bit % 3]);
                if square[4] != DEAD || is_uniform(&square) {
                    continue;
                }
                let square = square.map(|label| (label != DEAD).then(|| islands.smallest(label)));
                let Some(junction) = Junction::new(rule, square) else { continue };
                // Two islands that alone make a junction can never part, and so are as good as one.
                if let &[a, b] = junction.islands() {
                    islands.join(a, b);
                } else {
                    charge.reserve_in(&mut junctions)?;
                    junctions.insert(junction, ());
                }
            }
        }
        Ok(islands.count > 1)
    })?;
    for (index, &cell) in (0..).zip(first) {
        if islands.count == 1 {
            return Ok(None);
        }
        let back = labels.around::<1>(cell + orbit.track.displacement);
        islands.join(index, back.unwrap_or_else(|[[label]]| label));
    }
    let (count, mut groups) = (islands.count, islands.into_labels());
    let mut junctions = budget.collect(junctions.into_keys())?;
    junctions.iter_mut().for_each(|junction| junction.rename(&groups));
    let Some(colours) = colour(observer, count, &junctions)? else { return Ok(None) };
    groups.iter_mut().for_each(|group| *group = colours[*group as usize]);
    Ok(Some(groups))
}

/// Whether all live cells have the same label.
#[inline]
fn is_uniform(labels: &[u32]) -> bool {
    let least = labels.iter().copied().fold(DEAD, u32::min);
    labels.iter().fold(true, |all, &label| all & ((label == least) | (label == DEAD)))
}
