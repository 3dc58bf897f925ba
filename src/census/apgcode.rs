//! Catagolue's code for a pattern that repeats. `format`'s reader says how a picture is spelt.

use std::sync::Arc;

use super::orientation::Orientation;
use crate::error::Error;
use crate::proof::budget::{Budget, List};
use crate::proof::observer::Observer;
use crate::proof::orbit::Orbit;
use crate::proof::points::{Bounds, Point};
use crate::word::{WORD, words_for};

/// A phase gets no picture if its bounding box, with a border of one cell, is larger than this.
const MOST_AREA: i64 = 40_000;
const MOST_CHARACTERS: usize = 1280;
const STRIP_HEIGHT: usize = 5;

/// The [`apgcode`] of an orbit, which is worked out only once.
pub fn code_of(
    observer: &mut Observer,
    orbit: &Orbit,
    orientations: &[Orientation],
) -> Result<Arc<str>, Error> {
    let (cells, motion) = (orbit.first_phase(), (orbit.track.period, orbit.track.is_moving()));
    let text = match orbit.code.get() {
        Some(known) => return Ok(known.clone()),
        None if orbit.least_area > MOST_AREA => code(cells, motion, ""),
        None => apgcode(observer, cells, motion, orientations)?.0,
    };
    Ok(orbit.code.get_or_init(|| text.into()).clone())
}

/// The shortest picture of any phase in any of these orientations, and the first of those in ASCII.
/// It comes with its orientation.
pub fn apgcode(
    observer: &mut Observer,
    cells: &[Point],
    (period, is_moving): (i64, bool),
    orientations: &[Orientation],
) -> Result<(String, Orientation), Error> {
    let (mut best, mut best_orientation) = (String::new(), Orientation::IDENTITY);
    let (mut outline, mut marks) = (observer.budget.list(), observer.budget.list());
    let mut most = MOST_CHARACTERS;
    observer.load(cells)?;
    for generation in 0..period {
        observer.advance(i64::from(generation > 0), &mut [])?;
        let plane = observer.plane();
        if plane.population() as usize > STRIP_HEIGHT * most
            || Bounds::of_plane(plane).widened(1).area() > MOST_AREA
        {
            continue;
        }
        let cells = observer.cells()?;
        // The ends of the rows decide the bounds, in any orientation.
        outline.truncate(0);
        for row in cells.chunk_by(|a, b| a.y == b.y) {
            outline.extend([row[0], row[row.len() - 1]])?;
        }
        let mut ruled_out = Vec::new();
        for &orientation in orientations {
            if ruled_out.contains(&orientation) {
                continue;
            }
            let ends = outline.iter().map(|&cell| Bounds::at(orientation.apply(cell)));
            let bounds = ends.reduce(Bounds::union).unwrap_or_default();
            let picture = Picture { cells: &cells, orientation, bounds };
            let least = picture.least_length(&mut marks)?;
            // The mirror image can save only the gap with which each strip begins.
            if least > most + 2 * picture.size().1 {
                ruled_out.push(orientation.mirrored());
            } else if least <= most
                && let text = picture.spell(&observer.budget)?
                && text.len() <= most
                && (best.is_empty() || text.len() < most || text < best)
            {
                (most, best, best_orientation) = (text.len(), text, orientation);
            }
        }
    }
    Ok((code(cells, (period, is_moving), &best), best_orientation))
}

/// The code with this picture, which may be empty.
fn code(cells: &[Point], (period, is_moving): (i64, bool), picture: &str) -> String {
    let kind = match period {
        _ if is_moving => format!("q{period}"),
        1 => format!("s{}", cells.len()),
        _ => format!("p{period}"),
    };
    if picture.is_empty() { format!("ov_{kind}") } else { format!("x{kind}_{picture}") }
}

/// A phase in one orientation, with the bounds that it has there.
struct Picture<'a> {
    cells: &'a [Point],
    orientation: Orientation,
    bounds: Bounds,
}

impl Picture<'_> {
    /// Its width, and how many strips it has.
    fn size(&self) -> (usize, usize) {
        let Point { y, x } = self.bounds.size();
        (x as usize, (y as usize).div_ceil(STRIP_HEIGHT))
    }

    /// The column and the row of each cell.
    fn places(&self) -> impl Iterator<Item = (usize, usize)> {
        let places = self.cells.iter().map(|&cell| self.orientation.apply(cell) - self.bounds.low);
        places.map(|Point { y, x }| (x as usize, y as usize))
    }

    /// A lower bound on its characters, which is close and takes far less time than spelling it.
    fn least_length(&self, marks: &mut List<u64>) -> Result<usize, Error> {
        let (stride, strips) = (words_for(self.size().0), self.size().1);
        if strips > MOST_CHARACTERS {
            return Ok(strips);
        }
        marks.truncate(0);
        marks.resize(stride * strips, 0)?;
        for (x, y) in self.places() {
            marks[y / STRIP_HEIGHT * stride + x / WORD] |= 1 << (x % WORD);
        }
        // A column with cells takes a character. A gap before it takes one, or two if it is four wide.
        let characters = |&columns: &u64| {
            let after_gap = columns & !columns << 1;
            let after_wide_gap = after_gap & !columns << 2 & !columns << 3 & !columns << 4;
            (columns.count_ones() + after_gap.count_ones() + after_wide_gap.count_ones()) as usize
        };
        Ok(marks.iter().map(characters).sum::<usize>() + strips - 1)
    }

    fn spell(&self, budget: &Budget) -> Result<String, Error> {
        let ((width, strips), mut text, mut columns) = (self.size(), String::new(), budget.list());
        columns.resize(width * strips, 0_u8)?;
        for (x, y) in self.places() {
            columns[y / STRIP_HEIGHT * width + x] |= 1 << (y % STRIP_HEIGHT);
        }
        let digit = |value: usize| char::from(b"0123456789abcdefghijklmnopqrstuvwxyz"[value]);
        for strip in columns.chunks(width) {
            let mut gap = 0;
            for &column in strip {
                if column == 0 {
                    gap += 1;
                    continue;
                }
                while gap >= 4 {
                    let piece = gap.min(39);
                    text.extend(['y', digit(piece - 4)]);
                    gap -= piece;
                }
                text.extend([None, Some('0'), Some('w'), Some('x')][core::mem::take(&mut gap)]);
                text.push(digit(column.into()));
            }
            text.push('z');
        }
        text.pop();
        Ok(text)
    }
}
