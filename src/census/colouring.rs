//! Colouring islands so that every junction between them is satisfied.

use core::iter::repeat_n;

use super::patches::Share;
use crate::error::Error;
use crate::proof::budget::List;
use crate::proof::observer::Observer;
use crate::proof::sets::Sets;
use crate::rule::Rule;

/// The search for a colouring is exponential at worst. Past either limit, the islands stay together.
const MOST_TRIES: usize = 1 << 20;
const MOST_COLOURS: u32 = 8;

/// The middle of a neighbourhood.
const CELL: u16 = 1 << 4;

/// The islands around a cell, each with its cells there.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Junction {
    islands: [u32; 9],
    cells: [u16; 9],
    count: u8,
}

impl Junction {
    /// An island may have several of the shares.
    pub fn new(shares: impl Iterator<Item = Share>) -> Junction {
        let mut junction = Junction::default();
        for (island, cells) in shares {
            let known = junction.islands().iter().position(|&it| it == island);
            let at = known.unwrap_or(junction.count());
            junction.islands[at] = island;
            junction.cells[at] |= cells;
            junction.count += u8::from(known.is_none());
        }
        junction
    }

    pub fn count(&self) -> usize {
        self.count.into()
    }

    fn islands(&self) -> &[u32] {
        &self.islands[..self.count()]
    }

    /// The same without the islands that get no name.
    pub fn renamed(&self, mut name: impl FnMut(u32) -> Option<u32>) -> Junction {
        let shares = self.islands().iter().zip(self.cells);
        Junction::new(shares.filter_map(|(&island, cells)| Some((name(island)?, cells))))
    }

    pub fn join_in(&self, sets: &mut Sets) {
        self.islands().iter().for_each(|&island| sets.join(self.islands[0], island));
    }

    /// The neighbourhood with only the islands at the chosen indices.
    fn cells_of(&self, is_chosen: impl Fn(usize) -> bool) -> u16 {
        (0..self.count()).filter(|&at| is_chosen(at)).map(|at| self.cells[at]).sum()
    }

    /// Whether the cell lives, now or next, and so makes them all one island.
    pub fn is_bridge(&self, rule: Rule) -> bool {
        let all = self.cells_of(|_| true);
        all & CELL != 0 || rule.next_cell(all)
    }

    /// Whether some of the islands, without the others, would bring the cell to life.
    pub fn matters(&self, rule: Rule) -> bool {
        (1..1 << self.count).any(|set| rule.next_cell(self.cells_of(|at| set >> at & 1 == 1)))
    }

    /// Whether the islands of each colour, without the others, leave the cell dead.
    fn allows(&self, rule: Rule, colours: &[u32]) -> bool {
        let colour = |at: usize| colours[self.islands[at] as usize];
        (0..self.count()).all(|one| !rule.next_cell(self.cells_of(|at| colour(at) == colour(one))))
    }
}

/// An island, with its junctions.
struct Shore<'a> {
    island: usize,
    junctions: &'a [(u32, &'a Junction)],
}

/// Joins the islands of each object. A *knot* is the islands that junctions link. It is one object
/// unless it can be coloured, and then the islands of each colour are tried again by themselves.
pub fn join_inseparable(
    observer: &mut Observer,
    islands: &mut Sets,
    mut junctions: List<Junction>,
) -> Result<(), Error> {
    let (budget, rule) = (observer.budget.clone(), observer.plane().rule());
    let mut colours = budget.collect(repeat_n(0, islands.members()))?;
    while !junctions.is_empty() {
        let (mut knots, mut left) = (Sets::new(&budget, colours.len())?, budget.list());
        junctions.iter().for_each(|junction| junction.join_in(&mut knots));
        let knots = knots.into_labels();
        let knot_of = |junction: &Junction| knots[junction.islands[0] as usize];
        junctions.sort_unstable_by_key(knot_of);
        for knot in junctions.chunk_by(|a, b| knot_of(a) == knot_of(b)) {
            if !colour(observer, knot, &mut colours)? {
                knot.iter().for_each(|junction| junction.join_in(islands));
                continue;
            }
            for junction in knot {
                let colour_of = |island: u32| colours[island as usize];
                for &colour in junction.renamed(|island| Some(colour_of(island))).islands() {
                    let part = junction.renamed(|it| (colour_of(it) == colour).then_some(it));
                    left.extend(part.matters(rule).then_some(part))?;
                }
            }
        }
        junctions = left;
    }
    Ok(())
}

/// Tries to colour the islands of a knot, and not all alike. It splits off as much at once as it can
/// tell quickly, since each colour is gone through again.
fn colour(observer: &mut Observer, knot: &[Junction], colours: &mut [u32]) -> Result<bool, Error> {
    observer.poll()?;
    let (budget, rule) = (observer.budget.clone(), observer.plane().rule());
    let pairs = knot.iter().flat_map(|it| it.islands().iter().map(move |&island| (island, it)));
    let mut pairs = budget.collect(pairs)?;
    pairs.sort_unstable_by_key(|&(island, _)| island);
    let shores = pairs.chunk_by(|a, b| a.0 == b.0);
    let shores =
        budget.collect(shores.map(|all| Shore { island: all[0].0 as usize, junctions: all }))?;

    // All of them may stand alone at once.
    (1..).zip(&*shores).for_each(|(own, shore)| colours[shore.island] = own);
    if knot.iter().all(|junction| junction.allows(rule, colours)) {
        return Ok(true);
    }
    // Otherwise each that can leave the rest gets a colour of its own.
    shores.iter().for_each(|shore| colours[shore.island] = 0);
    for (own, shore) in (1..).zip(&*shores) {
        colours[shore.island] = own;
        if !shore.junctions.iter().all(|(_, junction)| junction.allows(rule, colours)) {
            colours[shore.island] = 0;
        }
    }
    let mut is_split = shores.iter().any(|shore| colours[shore.island] != 0);
    for count in 2..(MOST_COLOURS + 1).min(shores.len() as u32) {
        is_split = is_split || backtrack(observer, &shores, count, colours)?;
    }
    Ok(is_split)
}

/// Looks for a colouring with exactly `count` colours. The shores are in the order of their islands.
fn backtrack(
    observer: &mut Observer,
    shores: &[Shore],
    count: u32,
    colours: &mut [u32],
) -> Result<bool, Error> {
    // Colours come into use in order. `used[i]` counts those of the shores up to `i`.
    let mut used = observer.budget.collect(repeat_n(1, shores.len()))?;
    let (rule, mut at) = (observer.plane().rule(), 1);
    shores.iter().for_each(|shore| colours[shore.island] = 0);
    for tries in 0..MOST_TRIES {
        let Shore { island, junctions } = shores[at];
        let is_satisfied = |&(last, junction): &(u32, &Junction)| {
            junction.islands().iter().any(|&other| other > last) || junction.allows(rule, colours)
        };
        if colours[island] > used[at - 1] || colours[island] == count {
            colours[island] = 0;
            at -= 1;
            if at == 0 {
                break;
            }
        } else if junctions.iter().all(is_satisfied) {
            used[at] = used[at - 1].max(colours[island] + 1);
            if at + 1 < shores.len() {
                at += 1;
                continue;
            } else if used[at] == count {
                return Ok(true);
            }
        }
        colours[shores[at].island] += 1;
        if tries % (1 << 8) == 0 {
            observer.poll()?;
        }
    }
    Ok(false)
}
