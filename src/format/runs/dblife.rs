//! The files of David Bell's Life program: plaintext in which a count may repeat a mark.
//!
//! ```text
//! ! a comment
//! 5k10h@!      commands that move the program's cursor, which are skipped
//! 23.O2.3O
//! ```

use crate::format::common::fields::append_digit;
use crate::format::common::text::trim;
use crate::format::common::{Error, Result};
use crate::format::read::{Input, Metadata, Packer};

fn is_command(line: &str) -> bool {
    let moves = line
        .strip_suffix("@!")
        .or(line.strip_suffix('@').filter(|m| m.ends_with(['h', 'j', 'k', 'l'])));
    moves.is_some_and(|moves| moves.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'z')))
}

/// Whether these lines, which are not comments, have a command or a row with a count.
pub fn is_dblife<'a>(mut lines: impl Iterator<Item = &'a str>, has_comments: bool) -> bool {
    let is_counted_row = |line: &str| {
        line.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'O'))
            && line.contains(|c| matches!(c, '1'..='9'))
            && line.contains('O')
    };
    lines.any(|line| is_command(line) || has_comments && is_counted_row(line))
}

pub fn read(input: &mut Input, metadata: &mut Metadata, mut packer: Packer) -> Result<()> {
    while let Some(first) = input.skip_blanks()? {
        if matches!(first, b'!' | b'#') {
            metadata.read_comment(input)?;
            continue;
        } else if input.is_at_closing_tag()? {
            break;
        } else if !is_command(trim(&input.peek_line_start()?)) {
            read_row(input, &mut packer)?;
        } else if packer.rows() > 0 {
            return Err(Error::unsupported("a command that moves the later rows is not supported"));
        } else {
            metadata.skip("dblife's commands");
        }
        input.skip_line()?;
    }
    Ok(())
}

fn read_row(input: &mut Input, packer: &mut Packer) -> Result<()> {
    let mut count = None;
    loop {
        match input.peek()? {
            Some(digit @ b'0'..=b'9') => count = Some(append_digit(count.unwrap_or(0), digit)?),
            _ if count == Some(0) => return Err(Error::malformed("a run's count cannot be 0")),
            Some(mark @ (b'.' | b'O')) => packer.run(count.take().unwrap_or(1), mark == b'O')?,
            _ if count.is_none() && matches!(input.skip_blanks()?, None | Some(b'\n')) => {
                return packer.down(1);
            }
            _ => return Err(input.unexpected("a count, `.` or `O`")),
        }
        input.advance(1);
    }
}
