//! Whether a pattern that repeats is one object or several, as Catagolue decides it.
//!
//! Live cells belong to one *island* if they touch, in the same generation or in consecutive ones.
//! The pattern is several objects if its islands fall into groups that each evolve alone exactly as
//! they do in company. So two blocks side by side are two objects, and a block on a table is one.
//!
//! Only a *junction* can stand in the way: a dead cell with neighbours from more than one island.
//! Grouping the islands is therefore colouring them so that every junction is satisfied.

use super::colouring::{Junction, join_inseparable};
use super::patches::Patches;
use crate::error::Error;
use crate::proof::budget::List;
use crate::proof::envelope::connect;
use crate::proof::observer::Observer;
use crate::proof::orbit::Orbit;
use crate::proof::track::Track;

/// The object of each cell of the first phase, or `None` if it is one.
///
/// Every cell touches one of the generation before, so an island is a set of the first phase's cells.
/// Each live cell is labelled with one of those, and only where two labels are in contact is there
/// anything to do cell by cell.
pub fn split(observer: &mut Observer, orbit: &Orbit) -> Result<Option<List<u32>>, Error> {
    let (budget, rule) = (observer.budget.clone(), observer.plane().rule());
    let (first, Track { period, displacement, .. }) = (orbit.first_phase(), orbit.track);
    let mut islands = connect(observer, first, |cell| (cell, cell), 1)?;
    let (mut present, mut earlier) = (Patches::new(&budget), Patches::new(&budget));
    for (index, &cell) in (0..).zip(first) {
        present.add_cell(cell, islands.smallest(index))?;
    }
    let mut junctions = budget.map();
    observer.load(first)?;
    for _ in 0..period {
        present.for_each_contact(&earlier, &mut |shares| {
            let junction = Junction::new(shares.map(|(it, cells)| (islands.smallest(it), cells)));
            // Two islands that alone make a junction can never part, and so are as good as one.
            if junction.is_bridge(rule) || (junction.count() == 2 && junction.matters(rule)) {
                junction.join_in(&mut islands);
            } else if junction.matters(rule) {
                junctions.insert(junction, ())?;
            }
            Ok(())
        })?;
        if islands.count == 1 {
            return Ok(None);
        }
        observer.advance(1, &mut [])?;
        core::mem::swap(&mut present, &mut earlier);
        present.follow(&earlier, observer.plane(), &mut islands)?;
    }
    for (index, &cell) in (0..).zip(first) {
        islands.join(index, present.label_of(cell + displacement));
    }
    drop((present, earlier));
    let renamed = junctions.keys().map(|it| it.renamed(|island| Some(islands.smallest(island))));
    let junctions = budget.collect(renamed.filter(|junction| junction.matters(rule)))?;
    join_inseparable(observer, &mut islands, junctions)?;
    Ok((islands.count > 1).then(|| islands.into_labels()))
}
