//! The direct solutions, one cell at a time: this project's definition of right.
//!
//! They share no stepping code with the engine, which is tested and fuzzed against them.
//! [`second_bit`] and [`sentinel`] solve LeetCode 289 in place, in O(1) extra space.
//!
//! Like that puzzle, they assume a rectangular grid of 0s and 1s. On any other grid they return
//! without a panic, but the result means nothing; [`game_of_life`](crate::game_of_life) checks.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

use crate::geometry::{Edges, Sides};
use crate::rule::Rule;

/// One generation of Conway's rule with dead edges. Bit 0 of a cell holds its present state while
/// bit 1 collects the next.
///
/// ```
/// let mut grid = vec![vec![1, 1], vec![1, 0]];
/// lifebits::reference::second_bit(&mut grid);
/// assert_eq!(grid, [[1, 1], [1, 1]]);
/// ```
pub fn second_bit(grid: &mut [Vec<i32>]) {
    for y in 0..grid.len() {
        for x in 0..grid[y].len() {
            let alive = grid[y][x] & 1 == 1;
            let neighbours = neighbours_within_edges(grid, x, y, |cell| cell & 1 == 1);
            if neighbours == 3 || (alive && neighbours == 2) {
                grid[y][x] |= 0b10;
            }
        }
    }
    for cell in grid.iter_mut().flatten() {
        *cell >>= 1;
    }
}

/// Dead now, alive next.
const BORN: i32 = -1;
/// Alive now, dead next.
const DYING: i32 = 2;

/// One generation of Conway's rule with dead edges. A first pass marks a birth as -1 and a death
/// as 2, so that "was alive" is still `> 0`; a second turns the marks into cells.
///
/// ```
/// let mut grid = vec![vec![1, 1], vec![1, 0]];
/// lifebits::reference::sentinel(&mut grid);
/// assert_eq!(grid, [[1, 1], [1, 1]]);
/// ```
pub fn sentinel(grid: &mut [Vec<i32>]) {
    mark_changes(grid);
    for cell in grid.iter_mut().flatten() {
        match *cell {
            BORN => *cell = 1,
            DYING => *cell = 0,
            _ => {}
        }
    }
}

fn mark_changes(grid: &mut [Vec<i32>]) {
    for y in 0..grid.len() {
        for x in 0..grid[y].len() {
            let alive = grid[y][x] > 0;
            let neighbours = neighbours_within_edges(grid, x, y, |cell| cell > 0);
            if !alive && neighbours == 3 {
                grid[y][x] = BORN;
            } else if alive && neighbours != 2 && neighbours != 3 {
                grid[y][x] = DYING;
            }
        }
    }
}

/// Counts over the 3x3 window clamped to the grid, less the cell itself.
fn neighbours_within_edges(
    grid: &[Vec<i32>],
    x: usize,
    y: usize,
    is_alive: impl Fn(i32) -> bool,
) -> usize {
    let around = |at: usize, len: usize| at.saturating_sub(1)..len.min(at + 2);
    let mut live = 0;
    for row in &grid[around(y, grid.len())] {
        for column in around(x, row.len()) {
            live += usize::from(is_alive(row[column]));
        }
    }
    live - usize::from(is_alive(grid[y][x]))
}

/// Where the cells of a neighbourhood lie from its middle, in the order of [`Rule::next_cell`].
const OFFSETS: [(i64, i64); 9] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (0, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// One generation of any rule under any edges, by the method of [`second_bit`]. Each cell's
/// neighbourhood is gathered one cell at a time, and looked up in the rule.
///
/// ```
/// use lifebits::{Edges, reference};
///
/// let mut grid = vec![vec![1]];
/// reference::general(&mut grid, "B/S8".parse()?, Edges::Torus);
/// assert_eq!(grid, [[1]]); // its own neighbour eight times
/// # Ok::<(), lifebits::RuleError>(())
/// ```
pub fn general(grid: &mut [Vec<i32>], rule: Rule, edges: Edges) {
    for y in 0..grid.len() {
        for x in 0..grid[y].len() {
            let size = (grid[y].len() as i64, grid.len() as i64);
            let mut neighbourhood = 0;
            for (bit, (dx, dy)) in OFFSETS.into_iter().enumerate() {
                let at = (x as i64 + dx, y as i64 + dy);
                let cell = cell_at(grid, at).or_else(|| cell_at(grid, joined_to(at, size, edges)));
                neighbourhood |= (cell.unwrap_or(0) as u16 & 1) << bit;
            }
            if rule.next_cell(neighbourhood) {
                grid[y][x] |= 0b10;
            }
        }
    }
    for cell in grid.iter_mut().flatten() {
        *cell >>= 1;
    }
}

/// One generation of a Generations rule: `grid` has a state below `states` for each cell.
///
/// ```
/// use lifebits::{Edges, reference};
///
/// let mut grid = vec![vec![1, 2], vec![1, 0]];
/// reference::generations(&mut grid, "B2/S".parse()?, 3, Edges::Dead);
/// assert_eq!(grid, [[2, 0], [2, 1]]);
/// # Ok::<(), lifebits::RuleError>(())
/// ```
pub fn generations(grid: &mut [Vec<i32>], rule: Rule, states: i32, edges: Edges) {
    let only_live = |row: &Vec<i32>| row.iter().map(|&state| i32::from(state == 1)).collect();
    let mut next: Vec<Vec<i32>> = grid.iter().map(only_live).collect();
    general(&mut next, rule, edges);
    for (state, &lives) in grid.iter_mut().flatten().zip(next.iter().flatten()) {
        *state = match (*state, lives) {
            (0 | 1, 1) => 1,
            (0, _) => 0,
            (state, _) => (state + 1) % states,
        };
    }
}

fn cell_at(grid: &[Vec<i32>], (x, y): (i64, i64)) -> Option<i32> {
    grid.get(usize::try_from(y).ok()?)?.get(usize::try_from(x).ok()?).copied()
}

/// The cell that stands at a position just outside the grid. If that is outside too, it is dead.
fn joined_to((x, y): (i64, i64), (width, height): (i64, i64), edges: Edges) -> (i64, i64) {
    let wrapped = |x: i64, y: i64| (x.rem_euclid(width), y.rem_euclid(height));
    // -1 before the first column or row, 1 after the last, and otherwise 0.
    let (past_x, past_y) = (x.div_euclid(width), y.div_euclid(height));
    let (mirrored_x, mirrored_y) = (width - 1 - x, height - 1 - y);
    match edges {
        Edges::Dead => (x, y),
        Edges::ShiftedTorus { sides: Sides::TopBottom, shift } => {
            wrapped(x + past_y * i64::from(shift), y)
        }
        Edges::ShiftedTorus { sides: Sides::LeftRight, shift } => {
            wrapped(x, y + past_x * i64::from(shift))
        }
        Edges::Klein { sides: Sides::TopBottom, shifted } if past_y != 0 => {
            wrapped(mirrored_x - i64::from(shifted), y)
        }
        Edges::Klein { sides: Sides::LeftRight, shifted } if past_x != 0 => {
            wrapped(x, mirrored_y - i64::from(shifted))
        }
        Edges::Torus | Edges::Klein { .. } => wrapped(x, y),
        Edges::CrossSurface | Edges::Sphere if past_x != 0 && past_y != 0 => {
            (x - past_x, y - past_y)
        }
        Edges::CrossSurface if past_y != 0 => wrapped(mirrored_x, y),
        Edges::CrossSurface => wrapped(x, mirrored_y),
        Edges::Sphere if past_y != 0 => (if y < 0 { 0 } else { width - 1 }, x),
        Edges::Sphere => (y, if x < 0 { 0 } else { height - 1 }),
    }
}

/// The generation after `live`, a set of `(x, y)`, on the unbounded plane.
///
/// Only live cells and their neighbours are looked at, so `B0` is not followed. Coordinates wrap
/// around at the ends of `i64`.
///
/// ```
/// use lifebits::{Rule, reference};
///
/// let blinker = [(-1, 0), (0, 0), (1, 0)].into();
/// assert_eq!(reference::unbounded(&blinker, Rule::CONWAY), [(0, -1), (0, 0), (0, 1)].into());
/// ```
pub fn unbounded(live: &BTreeSet<(i64, i64)>, rule: Rule) -> BTreeSet<(i64, i64)> {
    let mut neighbourhoods = BTreeMap::new();
    for &(x, y) in live {
        for (bit, (dx, dy)) in OFFSETS.into_iter().enumerate() {
            let middle = (x.wrapping_sub(dx), y.wrapping_sub(dy));
            *neighbourhoods.entry(middle).or_insert(0) |= 1 << bit;
        }
    }
    neighbourhoods.retain(|_, neighbourhood| rule.next_cell(*neighbourhood));
    neighbourhoods.into_keys().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sentinel_method_marks_births_and_deaths_before_it_settles_them() {
        let start = [[0, 1, 0], [0, 0, 1], [1, 1, 1], [0, 0, 0]].map(Vec::from);
        let (mut marked, mut settled) = (start.clone(), start);
        mark_changes(&mut marked);
        assert_eq!(marked, [[0, 2, 0], [-1, 0, 1], [2, 1, 1], [0, -1, 0]]);
        sentinel(&mut settled);
        assert_eq!(settled, [[0, 0, 0], [1, 0, 1], [0, 1, 1], [0, 1, 0]]);
    }
}
