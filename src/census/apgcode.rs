//! Catagolue's code for a pattern that repeats. `format`'s reader says how a picture is spelt.

use super::orientation::Orientation;
use crate::error::Error;
use crate::proof::budget::List;
use crate::proof::observer::Observer;
use crate::proof::points::{Bounds, Point, in_word};

/// A phase gets no picture if its bounding box, with a border of one cell, is larger than this.
pub const MOST_AREA: i64 = 40_000;
const MOST_CHARACTERS: usize = 1280;
const STRIP_HEIGHT: usize = 5;

/// The shortest picture of any phase in any of these orientations, and the first of those in ASCII.
pub fn apgcode(
    observer: &mut Observer,
    cells: &[Point],
    (period, is_moving): (i64, bool),
    orientations: &[Orientation],
) -> Result<String, Error> {
    let (mut best, mut text, mut columns) = (String::new(), String::new(), observer.budget.list());
    let mut phase = observer.budget.list();
    observer.walk(cells, period - 1, &mut |_, plane| {
        if Bounds::of_plane(plane).widened(1).area() > MOST_AREA {
            return Ok(true);
        }
        phase.truncate(0);
        phase.extend(plane.live_words().flat_map(in_word))?;
        for &orientation in orientations {
            let most = if best.is_empty() { MOST_CHARACTERS } else { best.len() };
            let fits = spell(&phase, orientation, most, &mut columns, &mut text)?;
            if fits && (best.is_empty() || text.len() < most || text < best) {
                core::mem::swap(&mut best, &mut text);
            }
        }
        Ok(true)
    })?;
    Ok(code(cells, (period, is_moving), &best))
}

/// The code with this picture, which may be empty.
pub fn code(cells: &[Point], (period, is_moving): (i64, bool), picture: &str) -> String {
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
