//! Whether a pattern that repeats is one object or several, as Catagolue decides it.
//!
//! Live cells belong to one *island* if they touch, in the same generation or in consecutive ones.
//! The pattern is several objects if its islands fall into groups that each evolve alone exactly as
//! they do in company. So two blocks side by side are two objects, and a block on a table is one.
//!
//! Only a *junction* can stand in the way: a cell with neighbours from more than one island.
//! Grouping the islands is therefore colouring them so that every junction is satisfied.

use super::cells::{Cells, INFLUENCE, Point, Sets, deal, for_each_near_pair};
use super::orbit::Orbit;
use crate::error::Error;
use crate::rule::Rule;

/// The search for a colouring is exponential at worst. Past either limit, the islands stay together.
const MOST_TRIES: usize = 1 << 20;
const MOST_COLOURS: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Junction {
    /// The islands around the cell, in order. No more than four can lie there without touching.
    islands: [usize; 4],
    count: usize,
    /// Bit `s` is set if the subset `s` of those islands, alone, treats the cell as it must: the
    /// cell lives on if and only if it then belongs to one of them.
    sound_subsets: u16,
}

impl Junction {
    /// `parts` has each island with its share of the neighbourhood.
    fn new(rule: Rule, parts: &[(usize, u16)], owner: Option<usize>) -> Junction {
        let mut junction = Junction { islands: [0; 4], count: parts.len(), sound_subsets: 0 };
        junction.islands.iter_mut().zip(parts).for_each(|(island, part)| *island = part.0);
        for subset in 0..1 << parts.len() {
            let chosen = || (0..parts.len()).filter(|i| subset >> i & 1 == 1).map(|i| parts[i]);
            let lives = rule.next_cell(chosen().map(|(_, cells)| cells).sum());
            let is_sound = lives == chosen().any(|(island, _)| Some(island) == owner);
            junction.sound_subsets |= u16::from(is_sound) << subset;
        }
        junction
    }

    fn islands(&self) -> &[usize] {
        &self.islands[..self.count]
    }

    fn allows_anything(&self) -> bool {
        self.sound_subsets.count_ones() == 1 << self.count
    }

    fn allows(&self, colours: &[usize]) -> bool {
        self.islands().iter().all(|&island| {
            let alike = self.islands().iter().map(|&other| colours[other] == colours[island]);
            let subset = alike.rev().fold(0, |subset, is_in| subset << 1 | u32::from(is_in));
            self.sound_subsets >> subset & 1 == 1
        })
    }
}

/// The first phases of the groups, which may split further. One object gives one group.
pub fn split(orbit: &Orbit, rule: Rule) -> Result<Vec<Cells>, Error> {
    let (islands, count) = islands(orbit)?;
    let (groups, count) = match count {
        1 => (vec![0], 1),
        _ => group(count, &junctions(orbit, &islands, rule))?,
    };
    Ok(deal(&orbit.phases[0], count, &|cell| groups[islands[cell]]))
}

/// Each phase and the next, with the index of their first cells among those of all phases.
fn transitions(orbit: &Orbit) -> impl Iterator<Item = (&Cells, usize, Cells, usize)> {
    let mut next_start = 0;
    (1..).zip(&orbit.phases).map(move |(generation, cells)| {
        let start = next_start;
        next_start = if generation == orbit.track.period { 0 } else { start + cells.len() };
        (cells, start, orbit.at(generation, Point::ZERO), next_start)
    })
}

/// The island of each cell of each phase, and the count of islands.
fn islands(orbit: &Orbit) -> Result<(Vec<usize>, usize), Error> {
    let mut sets = Sets::new(orbit.phases.iter().map(Vec::len).sum())?;
    for (cells, start, next, next_start) in transitions(orbit) {
        for_each_near_pair((cells, cells), 1, &mut |a, b| sets.join(start + a, start + b));
        for_each_near_pair((cells, &next), 1, &mut |a, b| sets.join(start + a, next_start + b));
    }
    Ok(sets.into_labels())
}

/// The junctions that forbid some grouping, each once.
fn junctions(orbit: &Orbit, islands: &[usize], rule: Rule) -> Vec<Junction> {
    let mut junctions = hashbrown::HashSet::new();
    for (cells, start, next, next_start) in transitions(orbit) {
        // The cells that are near another island, and the places around them.
        let mut shore = Vec::new();
        for_each_near_pair((cells, cells), INFLUENCE, &mut |a, b| {
            if islands[start + a] != islands[start + b] && shore.last() != Some(&a) {
                shore.push(a);
            }
        });
        let shore_cells = Cells::from_iter(shore.iter().map(|&index| cells[index]));
        let around =
            |&cell: &Point| (0..9).map(move |i| cell + Point { y: i / 3 - 1, x: i % 3 - 1 });
        let mut places = Cells::from_iter(shore_cells.iter().flat_map(around));
        places.sort_unstable();
        places.dedup();

        let mut parts = vec![Vec::<(usize, u16)>::new(); places.len()];
        for_each_near_pair((&places, &shore_cells), 1, &mut |place, near| {
            let (parts, island) = (&mut parts[place], islands[start + shore[near]]);
            let at = parts.partition_point(|part| part.0 < island);
            if parts.get(at).is_none_or(|part| part.0 != island) {
                parts.insert(at, (island, 0));
            }
            let Point { y, x } = shore_cells[near] - places[place];
            parts[at].1 |= 1 << (3 * y + x + 4);
        });
        for (place, parts) in places.iter().zip(&parts).filter(|(_, parts)| parts.len() > 1) {
            let owner = next.binary_search(place).ok().map(|index| islands[next_start + index]);
            junctions.insert(Junction::new(rule, parts, owner));
        }
    }
    junctions.into_iter().filter(|junction| !junction.allows_anything()).collect()
}

/// The group of each island, and the count of groups.
fn group(islands: usize, junctions: &[Junction]) -> Result<(Vec<usize>, usize), Error> {
    let mut linked = Sets::new(islands)?;
    for junction in junctions {
        junction.islands().iter().for_each(|&island| linked.join(junction.islands[0], island));
    }
    let unlinked = linked.into_labels();
    if unlinked.1 > 1 {
        return Ok(unlinked);
    }
    let each_alone = Vec::from_iter(0..islands);
    if junctions.iter().all(|junction| junction.allows(&each_alone)) {
        return Ok((each_alone, islands));
    }
    let mut by_last_island = vec![Vec::new(); islands];
    for junction in junctions {
        by_last_island[junction.islands[junction.count - 1]].push(*junction);
    }
    let mut counts = 2..islands.min(MOST_COLOURS + 1);
    let coloured = counts.find_map(|count| Some((colour(&by_last_island, count)?, count)));
    Ok(coloured.unwrap_or((vec![0; islands], 1)))
}

/// A colouring with exactly `count` colours, found by backtracking.
fn colour(by_last_island: &[Vec<Junction>], count: usize) -> Option<Vec<usize>> {
    let islands = by_last_island.len();
    // Colours come into use in order. `used[i]` counts those of the islands up to `i`.
    let (mut colours, mut used, mut island) = (vec![0; islands], vec![1; islands], 1);
    for _ in 0..MOST_TRIES {
        if colours[island] > used[island - 1] || colours[island] == count {
            colours[island] = 0;
            island = Some(island - 1).filter(|&earlier| earlier > 0)?;
        } else if by_last_island[island].iter().all(|junction| junction.allows(&colours)) {
            used[island] = used[island - 1].max(colours[island] + 1);
            if island + 1 < islands {
                island += 1;
                continue;
            } else if used[island] == count {
                return Some(colours);
            }
        }
        colours[island] += 1;
    }
    None
}
