//! Proving that a pattern is over: it consists of clusters that each repeat, and that never meet.
//!
//! The pattern is followed for a *horizon* of some generations, and cut into clusters that keep
//! clear of each other meanwhile. If each of those repeats alone within the horizon, the ones that
//! stay in place are clear of each other for good. For the spaceships, their tracks decide.

use std::rc::Rc;

use super::cells::{Bounds, Cells, Point};
use super::observer::{Halt, Objects, Observer};
use super::orbit::Orbit;
use super::track::Track;

/// The first two horizons. Nearly all ash repeats within the first, and most periods divide the
/// second. Each further one is four times the last.
const SHORT_HORIZON: i64 = 12;
pub const USUAL_HORIZON: i64 = 60;

pub struct Cluster {
    pub orbit: Rc<Orbit>,
    /// Where the orbit's `(0, 0)` lies.
    pub origin: Point,
}

impl Cluster {
    pub fn track(&self) -> Track {
        self.orbit.track.moved(self.origin)
    }
}

/// Its generation 0 is the one in which it was found.
pub struct Ash {
    /// The spaceships come first.
    pub clusters: Vec<Cluster>,
}

impl Ash {
    /// The cells as ash, if that can be proved with a horizon of at most `longest`.
    pub fn find(
        observer: &mut Observer,
        cells: &[Point],
        longest: i64,
    ) -> Result<Option<Ash>, Halt> {
        let longest = longest.min((observer.effort / cells.len().max(1)) as i64).max(1);
        let mut horizon = SHORT_HORIZON.min(longest);
        loop {
            if let Some(ash) = Ash::repeating_clusters(observer, cells, horizon)? {
                match ash.first_meeting(observer, horizon)? {
                    None => return Ok(Some(ash)),
                    // A longer horizon would find the same clusters, on the same course.
                    Some(generation) if generation > longest.into() => return Ok(None),
                    Some(_) => {}
                }
            }
            if horizon == longest {
                return Ok(None);
            }
            horizon = (4 * horizon).max(USUAL_HORIZON).min(longest);
        }
    }

    /// The clusters, if each repeats within the horizon. They may yet meet.
    fn repeating_clusters(
        observer: &mut Observer,
        cells: &[Point],
        horizon: i64,
    ) -> Result<Option<Ash>, Halt> {
        let Some(parts) = observer.clusters(cells, horizon)? else { return Ok(None) };
        let (mut clusters, mut stationary) = (Vec::new(), Vec::new());
        for cells in parts {
            let Some(orbit) = observer.orbit(&cells, horizon)? else { return Ok(None) };
            let list = if orbit.track.is_moving() { &mut clusters } else { &mut stationary };
            list.push(Cluster { orbit, origin: cells[0] });
        }
        clusters.append(&mut stationary);
        Ok(Some(Ash { clusters }))
    }

    /// The generation before which no two clusters can meet, or `None` if they never do.
    fn first_meeting(&self, observer: &mut Observer, horizon: i64) -> Result<Option<i128>, Halt> {
        let mut first = None;
        for (index, ship) in self.ships() {
            observer.poll()?;
            // Two that keep pace have been seen in all of their phases, unless those are too many.
            let is_known_clear = |other: &Track| {
                ship.keeps_pace_with(other)
                    && least_common_multiple(ship.period, other.period)
                        .is_some_and(|period| period <= horizon)
            };
            let others = self.clusters[index + 1..].iter().map(Cluster::track);
            let meetings = others
                .filter(|other| !is_known_clear(other))
                .filter_map(|other| ship.meeting(&other));
            let starts =
                meetings.filter(|meeting| *meeting.end() >= 0).map(|meeting| *meeting.start());
            first = starts.chain(first).min();
        }
        Ok(first)
    }

    fn ships(&self) -> impl Iterator<Item = (usize, Track)> {
        self.clusters.iter().map(Cluster::track).take_while(Track::is_moving).enumerate()
    }

    pub fn objects(&self, observer: &mut Observer) -> Result<Objects, Halt> {
        let mut objects = Objects::new();
        self.clusters
            .iter()
            .try_for_each(|cluster| observer.count(&cluster.orbit, &mut objects))?;
        Ok(objects)
    }

    /// The cells at any generation. In the past, they are what the clusters would have been alone.
    pub fn at(&self, generation: i64) -> Cells {
        cells_at(&mut self.clusters.iter(), generation)
    }

    /// How the whole repeats, if its clusters keep pace and their common period can be counted.
    pub fn track(&self) -> Option<Track> {
        let first = self.clusters.first()?.track();
        let (mut period, mut bounds): (i64, Bounds) = (1, first.bounds);
        for track in self.clusters.iter().map(Cluster::track) {
            period = least_common_multiple(period, track.period)
                .filter(|_| track.keeps_pace_with(&first))?;
            bounds = bounds.union(track.bounds);
        }
        Some(Track {
            bounds,
            period,
            displacement: first.displacement.times(period / first.period),
        })
    }

    /// Traces the spaceships back, no further than `earliest`. Returns the generation after the
    /// last in which one of them would have acted on another cluster.
    pub fn undisturbed_since(
        &self,
        observer: &mut Observer,
        mut earliest: i64,
    ) -> Result<i64, Halt> {
        for (index, ship) in self.ships() {
            observer.poll()?;
            let passes = self.clusters.iter().filter_map(|other| {
                let track = other.track();
                let generations = ship.meeting(&track).filter(|_| !ship.keeps_pace_with(&track))?;
                Some((other, generations))
            });
            let passes = Vec::from_iter(passes);
            for (_, generations) in &passes {
                let first = (*generations.start()).max(earliest.into());
                for generation in (first..=(*generations.end()).min(-1)).rev() {
                    let near = passes.iter().filter(|pass| pass.1.contains(&generation));
                    let group = near.map(|pass| pass.0).chain([&self.clusters[index]]);
                    let [old, new] =
                        [0, 1].map(|later| cells_at(&mut group.clone(), generation as i64 + later));
                    if old.windows(2).any(|pair| pair[0] == pair[1])
                        || observer.next_generation(&old)? != new
                    {
                        earliest = generation as i64 + 1;
                        break;
                    }
                }
            }
        }
        Ok(earliest)
    }
}

fn cells_at(clusters: &mut dyn Iterator<Item = &Cluster>, generation: i64) -> Cells {
    let mut cells = Cells::new();
    clusters.for_each(|cluster| cells.extend(cluster.orbit.at(generation, cluster.origin)));
    cells.sort_unstable();
    cells
}

fn least_common_multiple(a: i64, b: i64) -> Option<i64> {
    let (mut divisor, mut rest) = (a, b);
    while rest != 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    (a / divisor).checked_mul(b)
}
