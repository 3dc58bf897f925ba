//! Proving that a pattern is over: it consists of clusters that each repeat, and that never meet.
//!
//! The pattern is followed for a *horizon* of some generations, and cut into clusters that keep
//! clear of each other meanwhile. If each of those repeats alone within the horizon, the ones that
//! stay in place are clear of each other for good. For the spaceships, their tracks decide.
//!
//! If that fails, a longer horizon begins where this one ended, and the envelope is kept. So a
//! spark that a ship has left behind is still tied to it, by the way that it came.

use core::ops::RangeInclusive;

use super::budget::List;
use super::envelope::Envelope;
use super::meetings::all_meetings;
use super::observer::{LONGEST_PERIOD, Observer};
use super::orbit::Cluster;
use super::points::Point;
use super::sets::all_groups;
use super::track::common_period;
use crate::error::Error;

/// The first two horizons. Nearly all ash repeats within the first, and most periods divide the
/// second. Each further one is four times the last.
const SHORT_HORIZON: i64 = 12;
pub const USUAL_HORIZON: i64 = 60;

pub enum Verdict {
    Over(Ash),
    /// Every cluster repeats, but two of them will meet, later than was asked about.
    Waiting,
    Unproved,
}

pub struct Ash {
    /// Those that keep pace lie together, as a fleet.
    pub clusters: List<Cluster>,
    /// Its generation 0 is this many after the cells in which it was found.
    pub delay: i64,
}

impl Ash {
    /// Tries horizons up to about `longest`. It gives up sooner if nothing meets before `quiet`.
    pub fn find(
        observer: &mut Observer,
        cells: &[Point],
        longest: i64,
        quiet: i64,
    ) -> Result<Verdict, Error> {
        let mut envelope = Envelope::new(&observer.budget);
        let (mut later, mut delay, mut horizon) = (None::<List<Point>>, 0, SHORT_HORIZON);
        loop {
            let cells = later.as_deref().unwrap_or(cells);
            let Some(labels) = envelope.label(observer, cells, horizon)? else { break };
            if let Some(clusters) = repeating(observer, (cells, &labels), horizon)? {
                let (ash, first) = (Ash { clusters, delay }, horizon.into());
                if ash.is_clear(observer, horizon, first..=i128::MAX)? {
                    return Ok(Verdict::Over(ash));
                } else if quiet > horizon
                    && ash.is_clear(observer, horizon, first..=quiet.into())?
                {
                    return Ok(Verdict::Waiting);
                }
            }
            if horizon >= longest.clamp(USUAL_HORIZON, LONGEST_PERIOD) {
                break;
            }
            later = Some(observer.later(cells, horizon)?);
            delay += horizon;
            horizon = (4 * horizon).min(longest).clamp(USUAL_HORIZON, LONGEST_PERIOD);
        }
        Ok(Verdict::Unproved)
    }

    /// The whole as one cluster, if it comes back within the generations that have these populations.
    pub fn of_whole(
        observer: &mut Observer,
        cells: &[Point],
        populations: &[u64],
    ) -> Result<Option<Ash>, Error> {
        // Only where the populations begin again is it worth comparing the cells.
        let begins_again = |&period: &i64| {
            populations[period as usize..].iter().zip(populations).take(64).all(|(a, b)| a == b)
        };
        let periods = (1..populations.len() as i64).filter(begins_again);
        let Some(whole) = observer.cluster(cells, periods)? else { return Ok(None) };
        Ok(Some(Ash { clusters: observer.budget.collect([whole])?, delay: 0 }))
    }

    pub fn fleets(&self) -> impl Iterator<Item = &[Cluster]> + Clone {
        self.clusters.chunk_by(|a, b| a.orbit.track.gain_on(&b.orbit.track).0 == Point::ZERO)
    }

    /// Whether no two clusters meet in these generations, given that none do within the horizon.
    fn is_clear(
        &self,
        observer: &mut Observer,
        horizon: i64,
        generations: RangeInclusive<i128>,
    ) -> Result<bool, Error> {
        // Ships that keep pace have been seen in all of their phases, unless those are too many.
        let is_seen = |ships: &mut dyn Iterator<Item = &Cluster>| {
            common_period(ships.map(|ship| ship.orbit.track.period)).is_some_and(|it| it <= horizon)
        };
        let fleets = observer.budget.collect(self.fleets())?;
        for (index, &fleet) in fleets.iter().enumerate() {
            let is_known = !fleet[0].orbit.track.is_moving() || is_seen(&mut fleet.iter());
            for &other in &fleets[index + usize::from(is_known)..] {
                let is_one_fleet = core::ptr::eq(fleet, other);
                let is_harmless = &mut |pair: [&Cluster; 2], _| {
                    Ok(is_one_fleet && is_seen(&mut pair.into_iter()))
                };
                if !all_meetings(observer, [fleet, other], generations.clone(), is_harmless)? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// Whether the population of the `cells` in which it was found goes round and round `cycle`
    /// for ever, from the generation after theirs on.
    pub fn follows(
        &self,
        observer: &mut Observer,
        cells: &[Point],
        cycle: &[u64],
    ) -> Result<bool, Error> {
        // The gap between the two is a sum of sequences with these periods. If such a sum is 0 for
        // as long as all its periods together, it is 0 for ever.
        let mut periods =
            observer.budget.collect(self.clusters.iter().map(|it| it.orbit.track.period))?;
        periods.sort_unstable();
        let sum: i64 = periods.chunk_by(|a, b| a == b).map(|same| same[0]).sum();
        let populations = observer.populations(cells, self.delay + sum + cycle.len() as i64)?;
        Ok(populations[1..].iter().zip(cycle.iter().cycle()).all(|(a, b)| a == b))
    }
}

/// The cells of each label as a cluster, if they all repeat within the horizon.
fn repeating(
    observer: &mut Observer,
    labelled: (&[Point], &[u32]),
    horizon: i64,
) -> Result<Option<List<Cluster>>, Error> {
    let (budget, mut clusters) = (observer.budget.clone(), observer.budget.list());
    let repeats = all_groups(&budget, labelled, &mut |cells| {
        let Some(cluster) = observer.cluster(cells, 1..=horizon)? else { return Ok(false) };
        clusters.push(cluster).map(|()| true)
    })?;
    Ok(repeats.then(|| {
        clusters.sort_unstable_by_key(|cluster| cluster.orbit.track.velocity());
        clusters
    }))
}
