//! The direct solutions, one cell at a time: this project's definition of right.
//!
//! They share no stepping code with the engine, which is tested and fuzzed against them.
//! [`second_bit`] and [`sentinel`] solve LeetCode 289 in place, in O(1) extra space.
//!
//! Like that puzzle, they assume a rectangular grid of 0s and 1s. On any other grid they return
//! without a panic, but the result means nothing; [`game_of_life`](crate::game_of_life) checks.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

use crate::{Edges, Rule};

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

/// One generation of any rule under any edges, by the method of [`second_bit`].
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
    let is_alive = |cell: i32| cell & 1 == 1;
    for y in 0..grid.len() {
        for x in 0..grid[y].len() {
            let neighbours = match edges {
                Edges::Dead => neighbours_within_edges(grid, x, y, is_alive),
                Edges::Torus => neighbours_on_torus(grid, x, y, is_alive),
            };
            if rule.next_state(is_alive(grid[y][x]), neighbours) {
                grid[y][x] |= 0b10;
            }
        }
    }
    for cell in grid.iter_mut().flatten() {
        *cell >>= 1;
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

/// Counts over the 3x3 window wrapped around the grid, less the cell itself.
fn neighbours_on_torus(
    grid: &[Vec<i32>],
    x: usize,
    y: usize,
    is_alive: impl Fn(i32) -> bool,
) -> usize {
    let around = |at: usize, len: usize| [(at + len - 1) % len, at, (at + 1) % len];
    let mut live = 0;
    for row in around(y, grid.len()) {
        for column in around(x, grid[y].len()) {
            live += usize::from(grid[row].get(column).is_some_and(|&cell| is_alive(cell)));
        }
    }
    live - usize::from(is_alive(grid[y][x]))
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
    let mut neighbours = BTreeMap::new();
    for &(x, y) in live {
        for dy in -1..=1 {
            for dx in -1..=1 {
                let cell = (x.wrapping_add(dx), y.wrapping_add(dy));
                *neighbours.entry(cell).or_insert(0) += usize::from(cell != (x, y));
            }
        }
    }
    neighbours.retain(|cell, count| rule.next_state(live.contains(cell), *count));
    neighbours.into_keys().collect()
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
