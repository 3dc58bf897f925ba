//! The quick count of ash whose period is 1 or 2, and whose islands are small and stand alone.
//!
//! With two phases, an island is simply a connected part of their union. Each is cut out in a
//! *window* of 16x8 cells, which is a `u128` for each phase, and looked up by those two numbers.

use std::rc::Rc;

use super::tiles::{Tiles, corner};
use crate::error::Error;
use crate::proof::budget::{Budget, List, Map};
use crate::proof::observer::Observer;
use crate::proof::orbit::Orbit;
use crate::proof::points::{Point, in_word};
use crate::word::{WORD, or_at};

const WINDOW_WIDTH: usize = 16;
const WINDOW_HEIGHT: usize = 8;
/// An island's first cell is in this column of its window's top row.
const FIRST: usize = 7;
/// The outer columns and the bottom row. An island that reaches them may not be whole.
const RIM: u128 = 0xffff_8001_8001_8001_8001_8001_8001_8001;
const MOST_KNOWN: usize = 1 << 12;

pub struct Islands {
    /// Both phases of the soup, row by row with a margin, and `stride` words to a row.
    phases: [List<u64>; 2],
    stride: usize,
    /// Under a hexagonal rule, cells that lie two apart may touch once they are turned.
    is_hexagonal: bool,
    /// `None` for an island that would do otherwise if it were alone.
    known: Map<[u128; 2], Option<Rc<Orbit>>>,
}

/// The cells of a window, and those beside them.
fn widened(cells: u128) -> u128 {
    let wider = cells | cells << 1 | cells >> 1;
    wider | wider << WINDOW_WIDTH | wider >> WINDOW_WIDTH
}

impl Islands {
    pub fn new(budget: &Budget, is_hexagonal: bool) -> Islands {
        let phases = [budget.list(), budget.list()];
        Islands { phases, stride: 0, is_hexagonal, known: budget.map() }
    }

    /// Adds the orbits in the tiles of a sleeping soup to a list. Returns whether they are that simple.
    #[inline(never)]
    pub fn list(
        &mut self,
        observer: &mut Observer,
        (tiles, soup): (&mut Tiles, usize),
        orbits: &mut List<Rc<Orbit>>,
    ) -> Result<bool, Error> {
        if !self.copy(tiles, soup)? {
            return Ok(false);
        }
        for word in 0..self.phases[0].len() {
            while let cells @ 1.. = self.phases[0][word] | self.phases[1][word] {
                let first = word * WORD + cells.trailing_zeros() as usize;
                let Some(island) = self.take(first - FIRST) else { return Ok(false) };
                let orbit = match self.known.get(&island) {
                    Some(orbit) => orbit.clone(),
                    None => self.learn(observer, island)?,
                };
                let Some(orbit) = orbit else { return Ok(false) };
                orbits.push(orbit)?;
            }
        }
        Ok(true)
    }

    fn copy(&mut self, tiles: &mut Tiles, soup: usize) -> Result<bool, Error> {
        let bounds = tiles.bounds(soup).widened(WINDOW_HEIGHT as i64);
        self.stride = (bounds.size().x as usize).div_ceil(WORD);
        for phase in &mut self.phases {
            phase.truncate(0);
            phase.resize(self.stride * bounds.size().y as usize + 1, 0)?;
        }
        let Some(both) = tiles.both_phases(soup)? else { return Ok(false) };
        for (tile, next) in both {
            let Point { y, x } = corner(tile) - bounds.low;
            for (phase, rows) in self.phases.iter_mut().zip([&tile.cells, next]) {
                if rows.iter().fold(0, |all, row| all | row) != 0 {
                    for (y, &row) in (y as usize..).zip(rows) {
                        or_at(phase, y * self.stride * WORD + x as usize, row);
                    }
                }
            }
        }
        Ok(true)
    }

    /// Removes the island whose window starts at this bit, unless it is too large.
    fn take(&mut self, start: usize) -> Option<[u128; 2]> {
        let (stride, word, shift) = (self.stride, start / WORD, start % WORD);
        let windows = self.phases.each_ref().map(|phase| {
            (0..WINDOW_HEIGHT).fold(0, |window, y| {
                let pair = &phase[word + y * stride..][..2];
                let row = (u128::from(pair[1]) << WORD | u128::from(pair[0])) >> shift;
                window | u128::from(row as u16) << (y * WINDOW_WIDTH)
            })
        });
        let body = |island| if self.is_hexagonal { widened(island) } else { island };
        let mut island: u128 = 1 << FIRST;
        loop {
            let grown = widened(body(island)) & (windows[0] | windows[1]);
            if core::mem::replace(&mut island, grown) == grown {
                break;
            }
        }
        for y in 0..WINDOW_HEIGHT {
            let row = u128::from((island >> (y * WINDOW_WIDTH)) as u16) << shift;
            for phase in &mut self.phases {
                let pair = &mut phase[word + y * stride..][..2];
                pair[0] &= !(row as u64);
                pair[1] &= !((row >> WORD) as u64);
            }
        }
        (body(island) & RIM == 0).then(|| windows.map(|window| window & island))
    }

    #[cold]
    fn learn(
        &mut self,
        observer: &mut Observer,
        island: [u128; 2],
    ) -> Result<Option<Rc<Orbit>>, Error> {
        let [first, second] = island.map(|window| {
            let row = |y| (0, y as i64, u64::from((window >> (y * WINDOW_WIDTH)) as u16));
            Vec::from_iter((0..WINDOW_HEIGHT).map(row).flat_map(in_word))
        });
        let is_alone =
            *observer.later(&first, 1)? == second && *observer.later(&second, 1)? == first;
        let cluster = if is_alone { observer.cluster(&first, 1..=2)? } else { None };
        let orbit = cluster.map(|cluster| cluster.orbit);
        if self.known.len() == MOST_KNOWN {
            self.known.clear();
        }
        self.known.insert(island, orbit.clone())?;
        Ok(orbit)
    }
}
