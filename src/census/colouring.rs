//! Colouring islands so that every junction between them is satisfied.

use core::iter::repeat_n;

use crate::error::Error;
use crate::proof::budget::List;
use crate::proof::observer::Observer;
use crate::proof::sets::Sets;
use crate::rule::Rule;

/// The search for a colouring is exponential at worst. Past either limit, the islands stay together.
const MOST_TRIES: usize = 1 << 20;
const MOST_COLOURS: u32 = 8;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Junction {
    /// The islands around the cell. No more than four can lie there without touching.
    islands: [u32; 4],
    count: u8,
    /// Bit `s` is set if the subset `s` of those islands, alone, leaves the cell dead as it must.
    sound_subsets: u16,
}

impl Junction {
    /// From the island of each cell of the neighbourhood. `None` if it allows any colours, or if the
    /// cell is born, which joins them all.
    pub fn new(rule: Rule, square: [Option<u32>; 9]) -> Option<Junction> {
        let (mut islands, mut shares, mut count) = ([0; 4], [0; 4], 0);
        for (bit, island) in square.iter().enumerate().filter_map(|(bit, &it)| Some((bit, it?))) {
            let at = islands[..count].iter().position(|&known| known == island).unwrap_or(count);
            (islands[at], shares[at], count) = (island, shares[at] | 1 << bit, count.max(at + 1));
        }
        let mut sound_subsets: u16 = 0;
        for subset in 0..1 << count {
            let chosen = (0..count).filter(|at| subset >> at & 1 == 1);
            sound_subsets |=
                u16::from(!rule.next_cell(chosen.map(|at| shares[at]).sum())) << subset;
        }
        let junction = Junction { islands, count: count as u8, sound_subsets };
        let stays_dead = !rule.next_cell(shares.iter().sum());
        (stays_dead && sound_subsets.count_ones() != 1 << count).then_some(junction)
    }

    pub fn islands(&self) -> &[u32] {
        &self.islands[..self.count.into()]
    }

    pub fn rename(&mut self, names: &[u32]) {
        self.islands = self.islands.map(|island| names[island as usize]);
    }

    fn allows(&self, colours: &[u32]) -> bool {
        let colours = self.islands().iter().map(|&island| colours[island as usize]);
        colours.clone().all(|colour| {
            let subset =
                colours.clone().rev().fold(0, |set, it| set << 1 | u32::from(it == colour));
            self.sound_subsets >> subset & 1 == 1
        })
    }
}

/// A colour for each island, and not the same for all. It splits off as much at once as it can tell
/// quickly, since each group is gone through again.
pub fn colour(
    observer: &mut Observer,
    islands: usize,
    junctions: &[Junction],
) -> Result<Option<List<u32>>, Error> {
    let (mut linked, mut shores) = (Sets::new(&observer.budget, islands)?, observer.budget.list());
    for junction in junctions {
        for &island in junction.islands() {
            linked.join(junction.islands[0], island);
            shores.push((island, junction))?;
        }
    }
    let mut colours = observer.budget.collect(0..islands as u32)?;
    if junctions.iter().all(|junction| junction.allows(&colours)) {
        return Ok((islands > 1).then_some(colours));
    } else if linked.count > 1 {
        return Ok(Some(linked.into_labels()));
    }
    // Every island now has junctions. Each that can stand alone gets a colour of its own.
    shores.sort_unstable_by_key(|shore| shore.0);
    let shores = observer.budget.collect(shores.chunk_by(|a, b| a.0 == b.0))?;
    colours.fill(0);
    for (island, shore) in shores.iter().enumerate() {
        colours[island] = island as u32 + 1;
        if !shore.iter().all(|(_, junction)| junction.allows(&colours)) {
            colours[island] = 0;
        }
    }
    let mut is_split = colours.iter().any(|&colour| colour != 0);
    for count in 2..(MOST_COLOURS + 1).min(islands as u32) {
        is_split = is_split || backtrack(observer, &shores, count, &mut colours)?;
    }
    Ok(is_split.then_some(colours))
}

/// Looks for a colouring with exactly `count` colours, given the junctions of each island.
fn backtrack(
    observer: &mut Observer,
    shores: &[&[(u32, &Junction)]],
    count: u32,
    colours: &mut [u32],
) -> Result<bool, Error> {
    // Colours come into use in order. `used[i]` counts those of the islands up to `i`.
    let (mut used, mut island) = (observer.budget.collect(repeat_n(1, shores.len()))?, 1);
    colours.fill(0);
    for tries in 0..MOST_TRIES {
        let is_satisfied = |&(last, junction): &(u32, &Junction)| {
            junction.islands().iter().any(|&other| other > last) || junction.allows(colours)
        };
        if colours[island] > used[island - 1] || colours[island] == count {
            colours[island] = 0;
            island -= 1;
            if island == 0 {
                break;
            }
        } else if shores[island].iter().all(is_satisfied) {
            used[island] = used[island - 1].max(colours[island] + 1);
            if island + 1 < shores.len() {
                island += 1;
                continue;
            } else if used[island] == count {
                return Ok(true);
            }
        }
        colours[island] += 1;
        if tries % (1 << 8) == 0 {
            observer.poll()?;
        }
    }
    Ok(false)
}
