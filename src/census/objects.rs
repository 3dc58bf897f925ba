//! Counting the objects that clusters consist of, under their codes.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use super::apgcode::{MOST_AREA, apgcode, code};
use super::orientation::Orientation;
use super::separation::split;
use crate::error::Error;
use crate::proof::budget::List;
use crate::proof::observer::Observer;
use crate::proof::orbit::Orbit;
use crate::proof::sets::all_groups;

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
        if copies[0].codes.get().is_none() {
            _ = copies[0].codes.set(codes(observer, orientations, &copies[0])?);
        }
        for code in copies[0].codes.get().into_iter().flat_map(|codes| codes.iter()) {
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
    let budget = observer.budget.clone();
    let (mut codes, mut parts) = (budget.list(), budget.collect([orbit.clone()])?);
    while let Some(part) = parts.pop() {
        let (cells, track) = (part.first_phase(), part.track);
        if let Some(known) = part.codes.get() {
            codes.extend(known.iter().cloned())?;
        } else if let Some(groups) = split(observer, &part)? {
            all_groups(&budget, (cells, &groups), &mut |group| {
                let cluster = observer.cluster(group, track.period)?;
                parts.push(cluster.expect("a group repeats with the whole").orbit).map(|()| true)
            })?;
        } else {
            let motion = (track.period, track.is_moving());
            let code = match part.least_area > MOST_AREA {
                true => code(cells, motion, ""),
                false => apgcode(observer, cells, motion, orientations)?,
            };
            let code = budget.collect([Arc::from(code)])?;
            codes.push(part.codes.get_or_init(|| code)[0].clone())?;
        }
    }
    Ok(codes)
}
