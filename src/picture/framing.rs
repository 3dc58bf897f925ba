//! Which cells of a world are worth showing: all of them, or only their bulk.

use core::ops::Range;

use super::area::Area;
use super::scale::Scale;
use super::tally::Tally;
use crate::error::Error;
use crate::geometry::Rect;
use crate::world::state::World;

/// The dead cells that are shown around the live ones.
const MARGIN: i128 = 1;

/// The core is found on a picture of at most this many dots a side.
const SURVEY_SIDE: usize = 256;

/// Cells this near the middle half are never left out, so that a small pattern is kept whole.
const LEAST_REACH: i128 = 32;

impl World {
    /// The whole of a board, or the plane's live cells with a margin of one.
    pub fn area(&self) -> Area {
        match self.size() {
            Some((width, height)) => {
                Rect { x: 0, y: 0, width: width as u64, height: height as u64 }.into()
            }
            None => Area::from(self.bounds().unwrap_or_default()).grown_by(MARGIN),
        }
    }

    /// The bulk of the live cells with a margin, without strays such as escaping gliders.
    ///
    /// Take the columns that hold the middle half of the cells, and the rows that do. A cell is a
    /// stray if it lies outside that rectangle by more than twice its longer side, and by more than
    /// 32 cells. The result lies within [`area`](World::area).
    ///
    /// # Errors
    /// [`Error::OutOfMemory`].
    ///
    /// ```
    /// use lifebits::world::Scale;
    ///
    /// let mut world = lifebits::World::new();
    /// world.paste(&".OO\nOO.\n.O.".parse::<lifebits::Board>()?, 0, 0)?;
    /// world.step(10_000)?;
    /// assert!(world.area().size_at(Scale::ONE).0 > 4000);
    /// assert!(world.core()?.size_at(Scale::ONE).0 < 120);
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn core(&self) -> Result<Area, Error> {
        let Some(bounds) = self.bounds() else { return Ok(self.area()) };
        let mut area = Area::from(bounds);
        loop {
            let survey = Survey::of(self, area)?;
            let middle = survey.middle_half();
            let near = middle.grown_by((2 * middle.longer_side()).max(LEAST_REACH));
            let bulk = survey.live_dots_in(near).unwrap_or(area).within(area);
            // A bulk that is only a few dots wide is measured again, on finer ones.
            if survey.scale.shift == 0 || 4 * bulk.longer_side() > area.longer_side() {
                return Ok(bulk.grown_by(MARGIN + bulk.longer_side() / 32).within(self.area()));
            }
            area = bulk;
        }
    }
}

/// A coarse picture of an area.
struct Survey {
    tally: Tally,
    scale: Scale,
}

impl Survey {
    fn of(world: &World, area: Area) -> Result<Survey, Error> {
        let scale =
            Scale { pixels: 1, ..area.scale_to_fit(SURVEY_SIDE as u32, SURVEY_SIDE as u32) };
        let (columns, rows) = area.size_at(scale);
        let mut tally = Tally::new(columns as usize, rows as usize, scale.shift, 2)?;
        tally.reset((scale.dot_start(area.left), scale.dot_start(area.top)));
        tally.add_cells(&world.cells);
        Ok(Survey { tally, scale })
    }

    /// The column, the row and the count of each dot that has live cells.
    fn live_dots(&self) -> impl Iterator<Item = (usize, usize, u128)> {
        let row = move |y| (0..self.tally.columns()).map(move |x| (x, y, self.tally.count(x, y)));
        (0..self.tally.rows()).flat_map(row).filter(|&(.., count)| count != 0)
    }

    fn cells_under(&self, columns: Range<usize>, rows: Range<usize>) -> Area {
        let (left, top) = self.tally.region().corner();
        let [left, right] =
            [columns.start, columns.end].map(|dot| left + ((dot as i128) << self.scale.shift));
        let [top, bottom] =
            [rows.start, rows.end].map(|dot| top + ((dot as i128) << self.scale.shift));
        Area { left, top, right, bottom }
    }

    /// The rectangle beyond each of whose sides lie at most a quarter of the cells.
    fn middle_half(&self) -> Area {
        let (mut columns, mut rows) = ([0_u128; SURVEY_SIDE], [0_u128; SURVEY_SIDE]);
        for (x, y, count) in self.live_dots() {
            columns[x] += count;
            rows[y] += count;
        }
        let middle = |counts: &[u128]| {
            let quarter = counts.iter().sum::<u128>() / 4;
            let passes_quarter = || {
                let mut seen = 0;
                move |count: &u128| {
                    seen += count;
                    seen > quarter
                }
            };
            let first = counts.iter().position(passes_quarter()).unwrap_or(0);
            first..counts.iter().rposition(passes_quarter()).unwrap_or(0) + 1
        };
        self.cells_under(middle(&columns), middle(&rows))
    }

    /// The smallest area around the live dots that reach into `near`.
    fn live_dots_in(&self, near: Area) -> Option<Area> {
        let overlaps = |dot: &Area| {
            dot.left < near.right
                && near.left < dot.right
                && dot.top < near.bottom
                && near.top < dot.bottom
        };
        let dots = self.live_dots().map(|(x, y, _)| self.cells_under(x..x + 1, y..y + 1));
        dots.filter(overlaps).reduce(Area::union)
    }
}
