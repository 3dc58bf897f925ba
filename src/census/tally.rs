//! Adding up what soups leave, and keeping the records.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};

use super::lifespan::Ending;
use super::objects::Objects;
use crate::error::Error;
use crate::memory::reserve;

/// The seeds that a census keeps for each code, and for each list of records.
const KEPT: usize = 10;

/// Takes a soup's index and a generation by which it is ash, and gives its exact ending.
type Replay<'a> = dyn FnMut(u64, u64) -> Result<Option<Ending>, Error> + 'a;

/// What one soup has left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// [`Symmetry::soup_under`](super::Symmetry::soup_under) makes its cells from this.
    pub seed: String,
    /// `None` if it is unresolved: it passed the limit of generations or of cells, or it grows
    /// faster than linearly.
    pub objects: Option<Objects>,
    pub(super) index: u64,
    /// If it is ash, two endings between which its own lies.
    pub(super) ending: Option<[Ending; 2]>,
}

/// A soup that holds a record.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Record {
    /// Its seed.
    pub seed: String,
    /// Its lifespan or its population, and stored under that name.
    #[serde(alias = "lifespan", alias = "population")]
    pub value: u64,
}

fn as_lifespans<S: Serializer>(list: &[Record], out: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Entry<'a> {
        seed: &'a str,
        lifespan: u64,
    }
    out.collect_seq(list.iter().map(|it| Entry { seed: &it.seed, lifespan: it.value }))
}

fn as_populations<S: Serializer>(list: &[Record], out: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Entry<'a> {
        seed: &'a str,
        population: u64,
    }
    out.collect_seq(list.iter().map(|it| Entry { seed: &it.seed, population: it.value }))
}

/// What some soups have left, in all. Each list of records has the best ten, and a tie goes to the
/// earlier soup. A lifespan is the [`start`](super::Analysis::start) of a soup that does not grow.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Census {
    /// How many they are, the unresolved ones included.
    pub soups: u64,
    /// How many objects there are of each apgcode.
    pub objects: Objects,
    /// The seeds of the first ten soups that left each apgcode.
    pub samples: BTreeMap<Arc<str>, Vec<String>>,
    /// The seeds of the soups that are unresolved, and so add no objects.
    pub unresolved: Vec<String>,
    /// The longest lifespans.
    #[serde(serialize_with = "as_lifespans")]
    pub longest: Vec<Record>,
    /// The longest lifespans of soups that leave nothing.
    #[serde(serialize_with = "as_lifespans")]
    pub diehards: Vec<Record>,
    /// The largest populations at the end of a lifespan.
    #[serde(serialize_with = "as_populations")]
    pub largest: Vec<Record>,
}

impl Census {
    /// Its three lists of records as they will be with the next soups.
    pub(super) fn records_with(
        &self,
        exact: &mut Replay,
        soups: &mut [Outcome],
    ) -> Result<[Vec<Record>; 3], Error> {
        let mut best = |old, measure| best(exact, soups, old, measure);
        Ok([
            best(&self.longest, |it| Some(it.lifespan))?,
            best(&self.diehards, |it| (it.population == 0).then_some(it.lifespan))?,
            best(&self.largest, |it| Some(it.population))?,
        ])
    }

    /// Counts those soups, either all or none.
    pub(super) fn add(&mut self, soups: &[Outcome], lists: [Vec<Record>; 3]) -> Result<(), Error> {
        reserve(&mut self.unresolved, soups.iter().filter(|it| it.objects.is_none()).count())?;
        [self.longest, self.diehards, self.largest] = lists;
        self.soups += soups.len() as u64;
        for Outcome { seed, objects, .. } in soups {
            self.unresolved.extend(objects.is_none().then(|| seed.clone()));
            for (code, count) in objects.iter().flatten() {
                let samples = self.samples.entry(code.clone()).or_default();
                samples.extend((samples.len() < KEPT).then(|| seed.clone()));
                *self.objects.entry(code.clone()).or_default() += count;
            }
        }
        Ok(())
    }
}

/// A list of records with some later soups in it. Their exact endings are worked out from the most
/// promising on, until no other could enter the list.
fn best(
    exact: &mut Replay,
    soups: &mut [Outcome],
    old: &[Record],
    measure: fn(Ending) -> Option<u64>,
) -> Result<Vec<Record>, Error> {
    // A record's rank is its value, and then its place among the old ones and the soups.
    let ranked = |(place, it): (usize, &Record)| ((Reverse(it.value), place), it.seed.clone());
    let mut list = Vec::from_iter(old.iter().enumerate().map(ranked));
    let enters = |list: &[(_, _)], rank| list.get(KEPT - 1).is_none_or(|last| rank < last.0);
    // The best rank that each soup can hope for.
    let mut hopes = Vec::new();
    reserve(&mut hopes, soups.len())?;
    for (place, soup) in (old.len()..).zip(&*soups) {
        let hope = soup.ending.and_then(|[_, most]| Some((Reverse(measure(most)?), place)));
        hopes.extend(hope.filter(|&hope| enters(&list, hope)));
    }
    hopes.sort_unstable();
    for hope @ (_, place) in hopes {
        let soup = &mut soups[place - old.len()];
        let Some([least, most]) = soup.ending.filter(|_| enters(&list, hope)) else { break };
        if measure(least) != measure(most) {
            soup.ending = exact(soup.index, most.lifespan)?.map(|exact| [exact; 2]);
        }
        let value = soup.ending.and_then(|[_, most]| measure(most));
        list.extend(value.map(|value| ((Reverse(value), place), soup.seed.clone())));
        list.sort_unstable();
        list.truncate(KEPT);
    }
    Ok(list.into_iter().map(|((Reverse(value), _), seed)| Record { seed, value }).collect())
}
