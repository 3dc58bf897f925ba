//! Whether a pattern that repeats is one object or several, as Catagolue decides it.
//!
//! Live cells belong to one *island* if they touch, in the same generation or in consecutive ones.
//! The pattern is several objects if its islands fall into groups that each evolve alone exactly as
//! they do in company. So two blocks side by side are two objects, and a block on a table is one.
//!
//! Only a *junction* can stand in the way: a cell with neighbours from more than one island.
//! Grouping the islands is therefore colouring them so that every junction is satisfied.

use hashbrown::HashMap;

use super::colouring::{Junction, colour};
use crate::error::Error;
use crate::proof::budget::List;
use crate::proof::observer::Observer;
use crate::proof::orbit::Orbit;
use crate::proof::points::{INFLUENCE, Neighbours, Point};
use crate::proof::sets::Sets;

/// The cells of a generation, and for each a cell of the first phase that is on its island.
type Phase<'a> = (&'a [Point], &'a [u32]);
type Visitor<'a> = dyn FnMut(Phase, Phase) -> Result<(), Error> + 'a;

const NO_ISLAND: u32 = u32::MAX;

/// A group for each cell of the first phase, or `None` for one object. Groups may split further.
pub fn split(observer: &mut Observer, orbit: &Orbit) -> Result<Option<List<u32>>, Error> {
    let mut islands = Sets::new(&observer.budget, orbit.first_phase().len())?;
    follow(observer, orbit, &mut islands, &mut |_, _| Ok(()))?;
    if islands.count == 1 {
        return Ok(None);
    }
    let mut junctions = junctions(observer, orbit, &mut islands)?;
    // Two islands that alone make a junction can never part, and so are as good as one.
    for junction in junctions.iter().filter(|junction| junction.islands().len() == 2) {
        islands.join(junction.islands()[0], junction.islands()[1]);
    }
    let (count, mut labels) = (islands.count, islands.into_labels());
    junctions.iter_mut().for_each(|junction| junction.rename(&labels));
    let Some(colours) = colour(observer, count, &junctions)? else { return Ok(None) };
    labels.iter_mut().for_each(|label| *label = colours[*label as usize]);
    Ok(Some(labels))
}

/// Goes through a period, or until one island is left, and joins the islands that touch. Every cell
/// touches one of the generation before, so every island has cells in the first phase.
fn follow(
    observer: &mut Observer,
    orbit: &Orbit,
    islands: &mut Sets,
    visit: &mut Visitor<'_>,
) -> Result<(), Error> {
    let firsts = (0..orbit.first_phase().len() as u32).map(|cell| islands.smallest(cell));
    let (mut labels, mut next) = (observer.budget.collect(firsts)?, observer.budget.list());
    observer.walk(orbit.first_phase(), orbit.track.period, &mut |old, new| {
        let (mut before, mut above) = (Neighbours::<3>::new(old, 1), Neighbours::<2>::new(new, 1));
        next.truncate(0);
        next.resize(new.len(), NO_ISLAND)?;
        for (index, &cell) in new.iter().enumerate() {
            let mut label = NO_ISLAND;
            let mut touch = |other: u32| match other {
                _ if other == label || other == NO_ISLAND => {}
                _ if label == NO_ISLAND => label = other,
                _ => label = islands.join(label, other),
            };
            before.visit(cell, |near| touch(labels[near]));
            above.visit(cell, |near| touch(next[near]));
            next[index] = label;
        }
        visit((old, &labels), (new, &next))?;
        core::mem::swap(&mut labels, &mut next);
        Ok(islands.count > 1)
    })?;
    if islands.count > 1 {
        (0..).zip(&*labels).for_each(|(cell, &label)| _ = islands.join(cell, label));
    }
    Ok(())
}

/// The junctions that forbid some grouping, each once.
fn junctions(
    observer: &mut Observer,
    orbit: &Orbit,
    islands: &mut Sets,
) -> Result<List<Junction>, Error> {
    const SIDE: usize = 2 * INFLUENCE as usize + 1;
    let (mut found, mut charge) = (HashMap::new(), observer.budget.charge(0)?);
    let rule = observer.plane().rule();
    follow(observer, orbit, islands, &mut |(cells, labels), (next, next_labels)| {
        let mut neighbours = Neighbours::<SIDE>::new(cells, INFLUENCE);
        for (&cell, &own) in cells.iter().zip(labels) {
            let (mut around, mut is_on_shore) = ([[NO_ISLAND; SIDE]; SIDE], false);
            neighbours.visit(cell, |near| {
                let Point { y, x } = cells[near] - cell;
                around[(y + INFLUENCE) as usize][(x + INFLUENCE) as usize] = labels[near];
                is_on_shore |= labels[near] != own;
            });
            for (y, x) in (0..if is_on_shore { 9 } else { 0 }).map(|place| (place / 3, place % 3)) {
                let square: [u32; 9] = core::array::from_fn(|bit| around[y + bit / 3][x + bit % 3]);
                // Each place is left to the first of its neighbours.
                let (earlier, later) = square.split_at(8 - 3 * y - x);
                if earlier.iter().any(|&label| label != NO_ISLAND)
                    || later.iter().all(|&label| label == NO_ISLAND || label == own)
                {
                    continue;
                }
                let place = cell + Point { y: y as i64 - 1, x: x as i64 - 1 };
                let owner = next.binary_search(&place).ok().map(|index| next_labels[index]);
                let square = square.map(|label| (label != NO_ISLAND).then_some(label));
                if let Some(junction) = Junction::new(rule, square, owner) {
                    charge.reserve_in(&mut found)?;
                    found.insert(junction, ());
                }
            }
        }
        Ok(())
    })?;
    observer.budget.collect(found.into_keys())
}
