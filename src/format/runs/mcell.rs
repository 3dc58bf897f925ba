//! The files of Mirek's Cellebration, for its game `Life`.
//!
//! ```text
//! #MCell 4.20
//! #GAME Life
//! #RULE 23/3
//! #BOARD 10x8
//! #WRAP 1
//! #L .A$2.A$3A      runs as in RLE, over any number of lines
//! ```

use crate::format::common::comment::{Comment, split_tag};
use crate::format::common::fields::{append_digit, number};
use crate::format::common::text::{quote, trim};
use crate::format::common::{Error, Result};
use crate::format::read::{Input, Metadata, Packer};

/// The tags that only say how the program shows a pattern.
const DISPLAY_TAGS: [&str; 4] = ["SPEED", "CCOLORS", "COLORING", "PALETTE"];

pub fn is_next(input: &mut Input) -> Result<bool> {
    input.skip_markup()?;
    Ok(input.ahead(6)?.starts_with(b"#MCell"))
}

/// Consumes the lines above the first `#L`.
pub fn read_header(input: &mut Input, metadata: &mut Metadata) -> Result<()> {
    let (mut rule, mut board, mut wraps) = (None, None, false);
    let start = input.location();
    input.skip_line()?;
    while input.start_of_line()? == Some(b'#') && !input.ahead(3)?.starts_with(b"#L ") {
        let (at, line) = (input.location(), input.peek_line_start()?);
        let (tag, rest) = split_tag(&line[1..]);
        match (tag, trim(rest)) {
            ("GAME", game) if game.eq_ignore_ascii_case("Life") => {}
            ("GAME", game) => {
                let cause = format!("the MCell game {} is not supported, only `Life`", quote(game));
                return Err(Error::unsupported(cause));
            }
            ("RULE" | "GOLLY", text) if rule.is_none() => rule = Some((text.to_owned(), at)),
            ("BOARD", size) => {
                let (width, height) = size.split_once(['x', 'X']).unwrap_or((size, ""));
                board = Some((
                    number::<u64>(width, "the board's width")?,
                    number::<u64>(height, "the board's height")?,
                ));
            }
            ("WRAP", flag) => wraps = number::<u64>(flag, "`#WRAP`")? != 0,
            _ => read_other_line(input, metadata)?,
        }
        input.skip_line()?;
    }
    let (mut rule, at) = rule.unwrap_or(("B3/S23".into(), start));
    if let Some((width, height)) = board {
        rule += &format!(":{}{width},{height}", if wraps { 'T' } else { 'P' });
    }
    metadata.set_rule(&rule, at);
    Ok(())
}

fn read_other_line(input: &mut Input, metadata: &mut Metadata) -> Result<()> {
    let (at, line) = (input.location(), input.peek_line_start()?);
    match split_tag(&line[1..]).0 {
        "GAME" | "RULE" | "GOLLY" | "BOARD" | "WRAP" | "DIV" | "MCell" => {
            metadata.warn(at, format!("skipped {}", quote(&line)));
        }
        tag if DISPLAY_TAGS.contains(&tag) => {}
        _ => metadata.add_comment(&Comment::from_hash_line(&line[1..]), at)?,
    }
    Ok(())
}

pub fn read(input: &mut Input, metadata: &mut Metadata, mut packer: Packer) -> Result<()> {
    while let Some(first) = input.start_of_line()? {
        if input.ahead(3)?.starts_with(b"#L ") {
            input.advance(3);
            read_runs(input, metadata, &mut packer)?;
        } else if first == b'#' {
            read_other_line(input, metadata)?;
        } else {
            return Err(input.unexpected("`#L` before the cells"));
        }
        input.skip_line()?;
    }
    packer.flush()
}

fn read_runs(input: &mut Input, metadata: &Metadata, packer: &mut Packer) -> Result<()> {
    let mut count = None;
    loop {
        match input.skip_blanks()? {
            None | Some(b'\n') if count.is_none() => return Ok(()),
            Some(digit @ b'0'..=b'9') => count = Some(append_digit(count.unwrap_or(0), digit)?),
            _ if count == Some(0) => return Err(Error::malformed("a run's count cannot be 0")),
            Some(b'$') => packer.down(count.take().unwrap_or(1))?,
            Some(b'.') => packer.run(count.take().unwrap_or(1), false)?,
            Some(letter @ b'A'..=b'X') => {
                // Under a rule of two states, the later letters are the ages of live cells.
                let state = if metadata.extra_states == 0 { 1 } else { letter - b'A' + 1 };
                packer.run(count.take().unwrap_or(1), metadata.is_alive(state.into())?)?;
            }
            _ => return Err(input.unexpected("a count, `.`, `A` or `$`")),
        }
        input.advance(1);
    }
}

/// Where Golly puts a pattern's first column or row on a board, given the extent of its live cells.
pub fn offset(extent: u128, side: usize) -> i128 {
    (side as i128 + 1 - extent as i128).max(0) / 2
}
