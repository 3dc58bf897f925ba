//! The files of Mirek's Cellebration, for its games `Life` and `Generations`.
//!
//! ```text
//! #MCell 4.20
//! #GAME Life
//! #RULE 23/3
//! #BOARD 10x8
//! #WRAP 1
//! #L .A$2.A$3A      runs as in RLE, over any number of lines
//! ```

use crate::block::Point;
use crate::format::common::comment::split_tag;
use crate::format::common::fields::{append_digit, number};
use crate::format::common::text::{quote, trim};
use crate::format::common::{Error, Grid, Result};
use crate::format::read::tags::SECOND_PATTERN;
use crate::format::read::{Input, Metadata, Packer};

/// The tags that only say how the program shows a pattern, or turn nothing on.
const DISPLAY_TAGS: [&str; 5] = ["SPEED", "CCOLORS", "COLORING", "PALETTE", "DIV"];

pub fn is_next(input: &mut Input) -> Result<bool> {
    input.skip_markup()?;
    Ok(input.ahead(6)?.starts_with(b"#MCell"))
}

/// Consumes the lines above the first `#L`.
pub fn read_header(input: &mut Input, metadata: &mut Metadata) -> Result<()> {
    input.skip_line()?;
    while input.start_of_line()? == Some(b'#') && !input.ahead(3)?.starts_with(b"#L ") {
        read_tag(input, metadata)?;
        input.skip_line()?;
    }
    Ok(())
}

/// Takes in a `#` line that has no cells.
fn read_tag(input: &mut Input, metadata: &mut Metadata) -> Result<()> {
    let (at, line) = (input.location(), input.peek_line_start()?);
    let (tag, rest) = split_tag(&line[1..]);
    match (tag, trim(rest)) {
        ("GAME", game) if ["life", "generations"].contains(&&*game.to_ascii_lowercase()) => {}
        ("GAME", game) => {
            let cause = format!(
                "the MCell game {} is not supported, only `Life` and `Generations`",
                quote(game)
            );
            return Err(Error::unsupported(cause));
        }
        ("RULE" | "GOLLY", rule) => {
            // `#BOARD` has named the grid, if it came first.
            let board = metadata.stated.suffix.take();
            metadata.state_rule(rule, at);
            if let Some((suffix, at)) = board {
                metadata.stated.add_suffix(Some(&suffix), at);
            }
        }
        ("BOARD", size) => {
            let (width, height) = size.split_once(['x', 'X']).unwrap_or((size, ""));
            let width: u64 = number(width, "the board's width")?;
            let height: u64 = number(height, "the board's height")?;
            metadata.stated.add_suffix(Some(&format!("P{width},{height}")), at);
        }
        ("WRAP", flag) => metadata.wraps = (number::<u64>(flag, "`#WRAP`")? != 0).then_some(at),
        ("DIV", setting) if setting.contains("act=1") && !setting.starts_with("#SYSTEM") => {
            return Err(Error::unsupported(
                "MCell's `#DIV`, which disturbs cells, is not supported",
            ));
        }
        ("MCell", _) => return Err(Error::malformed(SECOND_PATTERN)),
        _ if DISPLAY_TAGS.contains(&tag) => metadata.skip("MCell's settings"),
        _ => metadata.read_tag(&line, at)?,
    }
    if let Some((suffix, _)) = metadata.stated.suffix.as_mut().filter(|it| it.0.starts_with('P'))
        && metadata.wraps.is_some()
    {
        suffix.replace_range(..1, "T");
    }
    Ok(())
}

pub fn read(input: &mut Input, metadata: &mut Metadata, mut packer: Packer) -> Result<()> {
    let had_ages = has_ages(metadata);
    while let Some(first) = input.start_of_line()? {
        if input.ahead(3)?.starts_with(b"#L ") {
            input.advance(3);
            read_runs(input, metadata, &mut packer)?;
        } else if first == b'#' {
            read_tag(input, metadata)?;
        } else {
            return Err(input.unexpected("`#L` before the cells"));
        }
        input.skip_line()?;
    }
    if had_ages && !has_ages(metadata) {
        return Err(Error::malformed("a rule of more than two states must come before the cells"));
    }
    match metadata.wraps.filter(|_| metadata.suffix().is_none()) {
        Some(at) => Err(Error::malformed("`#WRAP` needs a `#BOARD` to give the size").at(at)),
        None => packer.flush(),
    }
}

/// Under a rule of two states, the letters after `A` are the ages of live cells.
fn has_ages(metadata: &Metadata) -> bool {
    metadata.extra_states == 0 && metadata.states <= 2
}

fn read_runs(input: &mut Input, metadata: &mut Metadata, packer: &mut Packer) -> Result<()> {
    let (mut count, mut earlier_states) = (None, 0);
    loop {
        match input.skip_blanks()? {
            None | Some(b'\n') if count.is_none() && earlier_states == 0 => return Ok(()),
            Some(digit @ b'0'..=b'9') => count = Some(append_digit(count.unwrap_or(0), digit)?),
            _ if count == Some(0) => return Err(Error::malformed("a run's count cannot be 0")),
            Some(b'$') => packer.down(count.take().unwrap_or(1))?,
            Some(b'.') => packer.run(count.take().unwrap_or(1), false)?,
            // Each small letter stands for 24 more states.
            Some(prefix @ b'a'..=b'j') if earlier_states == 0 => {
                earlier_states = 24 * u64::from(prefix - b'a' + 1)
            }
            Some(letter @ b'A'..=b'X') => {
                let state = std::mem::take(&mut earlier_states) + u64::from(letter - b'A' + 1);
                let state = if has_ages(metadata) { 1 } else { state };
                metadata.add_run(packer, count.take().unwrap_or(1), state, input.location())?;
            }
            _ => return Err(input.unexpected("a count, `.`, `A` or `$`")),
        }
        input.advance(1);
    }
}

/// Where Golly has the board's top-left cell, given the extent of the pattern's live cells.
pub fn top_left([width, height]: [u128; 2], grid: Grid) -> Point {
    let margin = |extent: u128, side: usize| (side as i128 + 1 - extent as i128).max(0) / 2;
    (-margin(width, grid.width), -margin(height, grid.height))
}
