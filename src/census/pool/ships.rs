//! Small spaceships that fly alone, which are taken out of the tiles and merely kept track of.
//!
//! Nothing is assumed of their future. A ship is taken out only if it can never meet another that
//! is out, and it is put back before any live cell of the tiles can come near it.

use super::tiles::{Tiles, corner};
use crate::kernel::lanes::tile::REACH;
use crate::plane::tile::Tile;
use crate::proof::orbit::Cluster;
use crate::proof::points::{Bounds, INFLUENCE, Point, in_word};

/// The generations in a round. Only ships whose period divides it are taken out.
pub const ROUND: i64 = 2 * REACH as i64;

/// Whether a tile's cells lie within 8 columns.
#[inline]
pub fn is_narrow(tile: &Tile) -> bool {
    tile.columns().wrapping_shr(tile.columns().trailing_zeros()).wrapping_sub(1) < 0xff
}

/// All of a narrow tile's cells as 8 rows of 8, with the place of their corner, if they fit.
pub fn small_pattern(tile: &Tile) -> Option<(u64, Point)> {
    let used = tile.cells.iter().rev().fold(0, |used, &row| used << 1 | u32::from(row != 0));
    let (left, top) = (tile.columns().trailing_zeros(), used.trailing_zeros() as usize);
    (used >> top <= 0xff).then(|| {
        let row = |y| tile.cells.get(top + y).map_or(0, |row| row >> left << (8 * y));
        ((0..8).map(row).sum(), corner(tile) + Point { y: top as i64, x: left.into() })
    })
}

pub fn cells_of_pattern(pattern: u64) -> Vec<Point> {
    (0..8).flat_map(|y| in_word((0, y, pattern >> (8 * y) & 0xff))).collect()
}

/// A ship as it is at the start of a round.
#[derive(Clone)]
pub struct Ship {
    pub cluster: Cluster,
    /// How far it moves in a round, and the area from which a cell could act on it meanwhile.
    step: Point,
    area: Bounds,
}

impl Ship {
    pub fn new(cluster: Cluster) -> Option<Ship> {
        let track = Some(cluster.track()).filter(|it| it.is_moving() && ROUND % it.period == 0)?;
        // Other cells spread by at most one place in a generation.
        let reach = |generation: i64| {
            let phase =
                cluster.orbit.phase((generation % track.period) as usize).unwrap_or_default();
            let way = cluster.offset + track.displacement.times(generation / track.period);
            Bounds::of(phase).moved(way).widened(generation + INFLUENCE)
        };
        let area = (0..ROUND).map(reach).reduce(Bounds::union)?;
        // A ship is small enough for all of its phases to be kept.
        cluster.orbit.phase(track.period as usize - 1)?;
        Some(Ship { cluster, step: track.displacement.times(ROUND / track.period), area })
    }

    pub fn shift(&mut self, step: Point) {
        (self.cluster.offset, self.area) = (self.cluster.offset + step, self.area.moved(step));
    }

    pub fn finish_round(&mut self) {
        self.shift(self.step);
    }

    pub fn may_meet(&self, other: &Ship) -> bool {
        self.cluster.track().meeting(&other.cluster.track()).is_some_and(|when| *when.end() >= 0)
    }

    pub fn is_clear(&self, tiles: &Tiles, soup: usize) -> bool {
        !tiles.any_alive(soup, self.area)
    }

    /// Whether it is past these bounds and flying away from them.
    pub fn has_left(&self, Bounds { low, high }: Bounds) -> bool {
        let Ship { step, area, .. } = self;
        (step.x >= 0 && area.low.x > high.x)
            || (step.x <= 0 && area.high.x < low.x)
            || (step.y >= 0 && area.low.y > high.y)
            || (step.y <= 0 && area.high.y < low.y)
    }

    pub fn cells(&self) -> impl Iterator<Item = Point> {
        self.cluster.orbit.first_phase().iter().map(|&cell| cell + self.cluster.offset)
    }
}
