//! Catagolue's name for an object, which spells out its cells: `xq4_153` is a glider.
//!
//! After the `_` come strips of five rows. A digit in base 32 is a column of a strip, with its top
//! cell in the lowest bit. `w` is two empty columns and `x` three; `y` and a digit in base 36 are
//! four more than that digit. `z` starts the next strip.

use crate::format::common::text::trim;
use crate::format::common::{Error, Result};
use crate::format::read::{Input, Metadata, Sink};
use crate::geometry::Rect;
use crate::plane::Plane;
use crate::rule::Rule;
use crate::word::ones;

/// Splits a code at its `_`, if `line` is one.
pub fn split(line: &str) -> Option<(&str, &str)> {
    let (prefix, columns) = line.split_once('_')?;
    let number = ["xs", "xp", "xq"].iter().find_map(|kind| prefix.strip_prefix(kind))?;
    number.parse::<u64>().is_ok().then_some((prefix, columns))
}

/// Whether these lines have different codes, alone or in a table.
pub fn are_several(lines: &[&str]) -> bool {
    let words =
        lines.iter().flat_map(|line| line.split(|c: char| !c.is_ascii_alphanumeric() && c != '_'));
    let mut codes = words.filter_map(split);
    codes.next().is_some_and(|first| codes.any(|other| other != first))
}

pub fn read(input: &mut Input, metadata: &mut Metadata, sink: &mut dyn Sink) -> Result<()> {
    let (at, line) = (input.location(), input.peek_line()?);
    let (prefix, rest) = split(trim(&line)).unwrap_or_default();
    // In Catagolue's addresses the rule follows.
    let (columns, rule) = rest.split_once('/').unwrap_or((rest, ""));
    metadata.state_rule(rule, at);
    let (cells, prefix) = (decode(columns)?, prefix.to_owned());
    let (kind, number) = (&prefix[..2], prefix[2..].parse().unwrap_or(0));
    if kind == "xs" && number != cells.len() as u64 {
        let cause = format!("the code starts with `{prefix}`, but has {} cells", cells.len());
        return Err(Error::malformed(cause + "; is it cut short?"));
    }
    let (left, top) =
        cells.iter().fold((i128::MAX, i128::MAX), |(left, top), &(x, y)| (left.min(x), top.min(y)));
    cells.iter().try_for_each(|&(x, y)| sink.word((x - left, y - top), 1))?;
    input.skip_line()?;
    if metadata.skip_hash_lines(input)?.is_some() {
        return Err(input.unexpected("nothing after the apgcode"));
    }
    if let Ok(rule) = metadata.rule()
        && kind != "xs"
        && rule.try_into().is_ok_and(|rule| recurs(&cells, rule, number) == Some(false))
    {
        let fault = format!("the cells of `{prefix}` do not come back after {number} under {rule}");
        metadata.doubt_rule(fault + ", so the code is cut short or of another rule", at);
    }
    Ok(())
}

/// Whether the cells have the same shape a period later, unless it would take long to tell.
fn recurs(cells: &[(i128, i128)], rule: Rule, period: u64) -> Option<bool> {
    const LONGEST_PERIOD: u64 = 4096;
    let mut plane = Plane::new(rule).ok()?.with_memory_limit(256 << 10);
    cells.iter().try_for_each(|&(x, y)| plane.set(x as i64, y as i64, true)).ok()?;
    let shape = |plane: &Plane| {
        let Rect { x, y, .. } = plane.bounding_box().unwrap_or_default();
        Vec::from_iter(plane.live_cells().map(|cell| (cell.0 - x, cell.1 - y)))
    };
    let before = shape(&plane);
    plane.step(Some(period).filter(|&period| period <= LONGEST_PERIOD)?).ok()?;
    Some(plane.population() == before.len() as u64 && shape(&plane) == before)
}

fn decode(columns: &str) -> Result<Vec<(i128, i128)>> {
    let mut digits = columns.chars().map(|c| {
        let digit = c.to_digit(36).filter(|_| !c.is_ascii_uppercase()).map(i128::from);
        digit.ok_or_else(|| Error::malformed(format!("an apgcode cannot hold `{c}`")))
    });
    let (mut cells, mut x, mut y) = (Vec::new(), 0, 0);
    let cut_short = || Error::malformed("the apgcode is cut short");
    if columns.is_empty() {
        return Err(cut_short());
    } else if columns.contains('_') {
        let cause = "an apgcode of several layers, for more than two states, is not supported";
        return Err(Error::unsupported(cause));
    }
    while let Some(digit) = digits.next() {
        match digit? {
            32 => x += 2,
            33 => x += 3,
            34 => x += 4 + digits.next().ok_or_else(cut_short)??,
            35 => (x, y) = (0, y + 5),
            column => {
                cells.extend(ones(column as u64).map(|row| (x, y + row as i128)));
                x += 1;
            }
        }
    }
    Ok(cells)
}
