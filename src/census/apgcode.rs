//! Catagolue's code for a pattern that repeats. `format`'s reader says how a picture is spelt.

use std::sync::Arc;

use super::orientation::Orientation;
use crate::error::Error;
use crate::proof::budget::List;
use crate::proof::observer::Observer;
use crate::proof::orbit::Orbit;
use crate::proof::points::{Bounds, Point};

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
    let (mut best, mut text, mut columns) = (String::new(), String::new(), observer.budget.list());
    let mut best_orientation = Orientation::IDENTITY;
    observer.load(cells)?;
    for generation in 0..period {
        observer.advance(i64::from(generation > 0), &mut [])?;
        if Bounds::of_plane(observer.plane()).widened(1).area() > MOST_AREA {
            continue;
        }
        let phase = observer.cells()?;
        for &orientation in orientations {
            let most = if best.is_empty() { MOST_CHARACTERS } else { best.len() };
            let fits = spell(&phase, orientation, most, &mut columns, &mut text)?;
            if fits && (best.is_empty() || text.len() < most || text < best) {
                core::mem::swap(&mut best, &mut text);
                best_orientation = orientation;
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

/// Writes a picture to `text`, and returns whether that has at most `most` characters.
fn spell(
    cells: &[Point],
    orientation: Orientation,
    most: usize,
    columns: &mut List<u8>,
    text: &mut String,
) -> Result<bool, Error> {
    if cells.len() > STRIP_HEIGHT * most {
        return Ok(false);
    }
    let cells = cells.iter().map(|&cell| orientation.apply(cell));
    let bounds = cells.clone().map(Bounds::at).reduce(Bounds::union).unwrap_or_default();
    let (width, strips) =
        (bounds.size().x as usize, (bounds.size().y as usize).div_ceil(STRIP_HEIGHT));
    columns.truncate(0);
    columns.resize(width * strips.min(most + 1), 0)?;
    for Point { y, x } in cells.map(|cell| cell - bounds.low) {
        let column = columns.get_mut(y as usize / STRIP_HEIGHT * width + x as usize);
        let Some(column) = column else { return Ok(false) };
        *column |= 1 << (y as usize % STRIP_HEIGHT);
    }
    let digit = |value: usize| char::from(b"0123456789abcdefghijklmnopqrstuvwxyz"[value]);
    text.clear();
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
        if text.len() > most {
            return Ok(false);
        }
        text.push('z');
    }
    text.pop();
    Ok(true)
}
