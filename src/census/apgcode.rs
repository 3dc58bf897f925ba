//! Catagolue's code for a pattern that repeats. `format`'s reader says how a picture is spelt.

use super::cells::{Bounds, Cells, Point};
use crate::rule::Rule;

/// A phase gets no picture if its bounding box, with a border of one cell, is larger than this.
const MOST_AREA: i64 = 40_000;
const MOST_CHARACTERS: usize = 1280;
const STRIP_HEIGHT: i64 = 5;

/// One of the eight rotations and reflections, by its three bits.
fn oriented(Point { y, x }: Point, orientation: u8) -> Point {
    let sign = |bit: u8| if orientation & bit == 0 { 1 } else { -1 };
    let (y, x) = (y * sign(1), x * sign(2));
    if orientation & 4 == 0 { Point { y, x } } else { Point { y: x, x: y } }
}

/// The orientations in which every pattern behaves alike: all eight under an isotropic rule.
pub fn orientations_of(rule: Rule) -> Vec<u8> {
    let keeps_rule = |&orientation: &u8| {
        let images: [i64; 9] = core::array::from_fn(|bit| {
            let image =
                oriented(Point { y: bit as i64 / 3 - 1, x: bit as i64 % 3 - 1 }, orientation);
            3 * image.y + image.x + 4
        });
        let image = |cells: u16| (0..9).map(|bit| (cells >> bit & 1) << images[bit]).sum();
        (0..512).all(|cells| rule.next_cell(cells) == rule.next_cell(image(cells)))
    };
    (0..8).filter(keeps_rule).collect()
}

/// The shortest picture of any phase in any of these orientations, and the first of those in ASCII.
pub fn apgcode(
    period: i64,
    is_moving: bool,
    phase: &dyn Fn(i64) -> Cells,
    orientations: &[u8],
) -> String {
    let mut best: Option<String> = None;
    for cells in (0..period).map(phase) {
        let size = Bounds::of(&cells).widened(1).size();
        if size.x.saturating_mul(size.y) > MOST_AREA {
            continue;
        }
        for picture in orientations.iter().map(|&orientation| picture(&cells, orientation)) {
            let is_better = |best: &String| (picture.len(), &picture) < (best.len(), best);
            if picture.len() <= MOST_CHARACTERS && best.as_ref().is_none_or(is_better) {
                best = Some(picture);
            }
        }
    }
    let (letter, number) = match period {
        _ if is_moving => ('q', period),
        1 => ('s', phase(0).len() as i64),
        _ => ('p', period),
    };
    match best {
        Some(picture) => format!("x{letter}{number}_{picture}"),
        None => format!("ov_{letter}{number}"),
    }
}

fn picture(cells: &[Point], orientation: u8) -> String {
    let cells = Cells::from_iter(cells.iter().map(|&cell| oriented(cell, orientation)));
    let bounds = Bounds::of(&cells);
    let (width, strips) = (bounds.size().x, (bounds.size().y - 1) / STRIP_HEIGHT + 1);
    let mut columns = vec![0; (width * strips) as usize];
    for Point { y, x } in cells.iter().map(|&cell| cell - bounds.low) {
        columns[(y / STRIP_HEIGHT * width + x) as usize] |= 1 << (y % STRIP_HEIGHT);
    }
    let digit = |value: usize| char::from(b"0123456789abcdefghijklmnopqrstuvwxyz"[value]);
    let mut text = String::new();
    for strip in columns.chunks(width as usize) {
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
            text.push_str(["", "0", "w", "x"][core::mem::take(&mut gap)]);
            text.push(digit(column));
        }
        text.push('z');
    }
    text.pop();
    text
}
