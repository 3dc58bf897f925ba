//! Life 1.05: blocks of plaintext rows, each at its own position.
//!
//! ```text
//! #Life 1.05
//! #R 23/3
//! #P -1 -1
//! .*
//! ..*
//! ***
//! ```

use super::canvas::Canvas;
use super::comment::split_tag;
use super::pen::Pen;
use super::preamble::Preamble;
use super::source::Source;
use super::{Error, Result, plaintext, text};

/// Parses what follows `#P`, which may be nothing.
pub fn block_position(line: &str) -> Result<(i64, i64)> {
    if text::trim(line).is_empty() { Ok((0, 0)) } else { text::point(line) }
}

pub fn read(source: &mut Source, preamble: &Preamble, canvas: &mut dyn Canvas) -> Result<()> {
    let widen = |(x, y): (i64, i64)| (x.into(), y.into());
    let mut pen = Pen::new(canvas, widen(preamble.first_block.unwrap_or((0, 0))));
    while let Some(first) = source.skip_white_space()? {
        if first != b'#' {
            plaintext::read_row(source, &mut pen)?;
        } else {
            match split_tag(&source.peek_line_start()?[1..]) {
                ("P", position) => pen.move_to(widen(block_position(position)?))?,
                ("R", _) => return Err(Error::malformed("the rule must come before the cells")),
                _ => {}
            }
        }
        source.skip_line()?;
    }
    Ok(())
}
