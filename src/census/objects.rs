//! Counting the objects that clusters consist of, under their codes.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use super::apgcode::{apgcode, code_of};
use super::orientation::{Orientation, are_hexagonal};
use super::separation::split;
use crate::error::Error;
use crate::proof::budget::List;
use crate::proof::observer::Observer;
use crate::proof::orbit::Orbit;
use crate::proof::points::Point;
use crate::proof::sets::all_groups;
use crate::proof::track::divisors;

/// How many objects there are of each apgcode.
pub type Objects = BTreeMap<Arc<str>, u64>;

/// The objects that some orbits consist of. It sorts them, so that copies lie together.
pub fn objects_of(
    observer: &mut Observer,
    orientations: &[Orientation],
    orbits: &mut [Rc<Orbit>],
) -> Result<Objects, Error> {
    let mut objects = Objects::new();
    orbits.sort_unstable_by_key(Rc::as_ptr);
    for copies in orbits.chunk_by(Rc::ptr_eq) {
        if copies[0].objects.get().is_none() {
            _ = copies[0].objects.set(codes(observer, orientations, &copies[0])?);
        }
        for code in copies[0].objects.get().into_iter().flat_map(|codes| codes.iter()) {
            *objects.entry(code.clone()).or_default() += copies.len() as u64;
        }
    }
    Ok(objects)
}

fn codes(
    observer: &mut Observer,
    orientations: &[Orientation],
    orbit: &Rc<Orbit>,
) -> Result<List<Arc<str>>, Error> {
    let (budget, is_hexagonal) = (observer.budget.clone(), are_hexagonal(orientations));
    let orbit = if is_hexagonal { &as_coded(observer, orientations, orbit)? } else { orbit };
    let Some(labels) = split(observer, orbit)? else {
        return budget.collect([code_of(observer, orbit, orientations)?]);
    };
    let mut all = budget.list();
    all_groups(&budget, (orbit.first_phase(), &labels), &mut |cells| {
        let part = part_of(observer, orbit, cells)?;
        match is_hexagonal {
            true => all.extend(codes(observer, orientations, &part)?.iter().cloned())?,
            false => all.push(code_of(observer, &part, orientations)?)?,
        }
        Ok(true)
    })?;
    Ok(all)
}

/// Which cells of a hexagonal pattern touch at a corner depends on how it is turned. So Catagolue
/// separates it as its code shows it, and then each of the parts likewise.
fn as_coded(
    observer: &mut Observer,
    orientations: &[Orientation],
    orbit: &Rc<Orbit>,
) -> Result<Rc<Orbit>, Error> {
    let (cells, motion) = (orbit.first_phase(), (orbit.track.period, orbit.track.is_moving()));
    let (_, orientation) = apgcode(observer, cells, motion, orientations)?;
    part_of(observer, orbit, &orientation.image(&observer.budget, cells)?)
}

/// The orbit of some cells that are known to repeat with the `whole`.
fn part_of(observer: &mut Observer, whole: &Orbit, cells: &[Point]) -> Result<Rc<Orbit>, Error> {
    let part = observer.cluster(cells, divisors(whole.track.period))?;
    Ok(part.expect("the cells repeat with the whole").orbit)
}
