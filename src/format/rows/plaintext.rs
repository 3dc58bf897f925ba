//! Plaintext, and any other picture with a character for each cell, side by side or spaced.
//!
//! ```text
//! !Name: Glider
//! .O               - # -
//! ..O              - - #
//! OOO              # # #
//! ```

use std::io::{self, Write};

use crate::format::common::comment::Comment;
use crate::format::common::error::{Error, Location, Result};
use crate::format::common::formats::Format;
use crate::format::common::text::{self, is_blank, trim};
use crate::format::read::input::{Input, LOOKAHEAD};
use crate::format::read::marks;
use crate::format::read::metadata::Metadata;
use crate::format::read::packer::Packer;
use crate::format::write::output::Output;
use crate::format::write::pattern::Pattern;

/// Consumes the `!` lines and blank lines above the first row.
pub fn read_comments(input: &mut Input, metadata: &mut Metadata) -> Result<()> {
    while input.skip_white_space()? == Some(b'!') {
        let at = input.location();
        metadata.add_comment(&parse_comment(&input.peek_line_start()?[1..]), at)?;
        input.skip_line()?;
    }
    Ok(())
}

pub fn parse_comment(line: &str) -> Comment {
    if let Some(name) = text::strip_prefix(line, "Name:") {
        Comment::Name(name.into())
    } else if let Some(author) = text::strip_prefix(line, "Author:") {
        Comment::Author(author.into())
    } else {
        Comment::Text(line.strip_prefix(' ').unwrap_or(line).into())
    }
}

pub fn read(input: &mut Input, metadata: &mut Metadata, mut packer: Packer) -> Result<()> {
    let text =
        " ".repeat(input.indentation().min(LOOKAHEAD as u64) as usize) + &input.peek_text()?;
    let has_hash_rows = text.lines().map(trim).any(marks::is_hash_row);
    let mut hash_is_live = has_hash_rows.then(|| marks::hash_is_live(input)).transpose()?;
    let is_row = |line: &&str| match trim(line) {
        line if marks::is_hash_row(line) => hash_is_live == Some(true),
        line => !line.is_empty() && !line.starts_with(['!', '#']),
    };
    let lines = text.lines().take_while(|line| !text::is_closing_tag(trim(line).as_bytes()));
    let mut picture = Picture::laid_out_as(&Vec::from_iter(lines.filter(is_row)));
    let mut rows = 0;
    while let Some(first) = input.skip_blanks()? {
        let is_hash_row = first == b'#' && marks::is_hash_row(&input.peek_line_start()?);
        if is_hash_row && hash_is_live.is_none() {
            hash_is_live = Some(match picture.live.first() {
                Some(&(mark, _)) => mark == '#',
                None => marks::hash_is_live(input)?,
            });
        }
        match first {
            b'!' => {}
            b'#' if !is_hash_row || hash_is_live == Some(false) => {
                metadata.read_late_line(input, Format::Plaintext)?;
            }
            b'\n' => rows += packer.down(1).map(|()| 1)?,
            _ if input.is_at_closing_tag()? => break,
            _ => {
                let length =
                    picture.indent(input, &mut packer)? + picture.read_row(input, &mut packer)?;
                rows += 1;
                metadata.size = (metadata.size.0.max(length), rows);
            }
        }
        input.skip_line()?;
    }
    if let Some(at) = metadata.doubtful_comment.filter(|_| matches!(picture.live[..], [('#', _)])) {
        metadata.warn(at, "took a line for a comment, though it looks much like a row");
    }
    picture.check()?;
    metadata.check_stated_size(Format::Plaintext)
}

/// How a picture draws its cells, as far as it has been read.
#[derive(Default)]
pub struct Picture {
    dead: Option<char>,
    /// Each live mark, and where it first appears.
    live: Vec<(char, Location)>,
    /// The indentation that is not cells, and that of the first row if it is still to come.
    margin: u64,
    first_margin: Option<u64>,
    /// The blanks between two marks, if the picture is spaced.
    gap: u64,
    /// The first blank that would be a dead cell, had the picture no mark for one, and the remedy.
    blank: Option<(Location, &'static str)>,
}

impl Picture {
    /// Takes the margin and the gap from the first rows.
    fn laid_out_as(rows: &[&str]) -> Self {
        /// The widths of the blanks before, between and after the marks.
        fn blanks(row: &str) -> impl Iterator<Item = u64> {
            let width = |text: &str| text.chars().filter(|c| c.is_whitespace()).count() as u64;
            row.split(|c| !is_blank(c)).map(width)
        }
        let length = |row: &str| trim(row).chars().count() as u64;
        let indentation = |row: &str| blanks(row).next().unwrap_or(0);
        let mut gaps = rows.iter().flat_map(|row| {
            blanks(trim(row)).skip(1).take(trim(row).matches(|c| !is_blank(c)).count() - 1)
        });
        let gap = gaps.next().filter(|_| gaps.all(|gap| gap > 0)).unwrap_or(0);

        // A paste often loses the indentation of its first line alone, and then the others stick out.
        if let [first, rest @ ..] = rows
            && let Some(margin) = rest.first().map(|row| indentation(row))
            && indentation(first) == 0
            && rest.iter().all(|row| indentation(row) == margin)
            && rest.iter().any(|row| margin + length(row) > length(first))
            && (margin > 1
                || rest.iter().all(|r| r.starts_with('\t') || length(r) == length(first)))
        {
            return Self { margin, first_margin: Some(0), gap, ..Self::default() };
        }
        let margin = rows.iter().map(|row| indentation(row)).min().unwrap_or(0);
        Self { margin, gap, ..Self::default() }
    }

    /// Adds the dead cells that a row's indentation stands for, and counts them.
    fn indent(&mut self, input: &Input, packer: &mut Packer) -> Result<u64> {
        const UNEVEN: &str =
            "the rows are indented unevenly; write dead cells as `.`, not as spaces";
        let margin = self.first_margin.take().unwrap_or(self.margin);
        let cells = input.indentation().checked_sub(margin).filter(|&n| n == 0 || self.gap == 0);
        let cells = cells.ok_or_else(|| Error::malformed(UNEVEN))?;
        if input.indentation() != self.margin {
            self.blank.get_or_insert((input.location(), UNEVEN));
        }
        packer.run(cells, false).map(|()| cells)
    }

    /// Reads the marks up to the end of the line, and counts the cells.
    pub fn read_row(&mut self, input: &mut Input, packer: &mut Packer) -> Result<u64> {
        let mut length = 0;
        loop {
            if self.gap == 0 {
                // The fast path takes the marks that are known, if they are a byte each.
                let code =
                    |mark: Option<&char>| mark.filter(|c| c.is_ascii()).map_or(256, |&c| c as u32);
                let (dead, live) =
                    (code(self.dead.as_ref()), code(self.live.first().map(|(mark, _)| mark)));
                let taken = packer.short_runs(input.ahead(1)?, |byte| {
                    let byte = u32::from(byte);
                    ((byte ^ dead) * (byte ^ live) == 0).then_some((1, byte == live))
                })?;
                input.advance(taken);
                length += taken as u64;
            }
            let (at, blanks) = (input.location(), input.count_blanks()?);
            if let None | Some(b'\n') = input.peek()? {
                return packer.down(1).map(|()| length);
            }
            let Some((mark, alive)) = input.peek_char()?.and_then(|c| Some((c, marks::cell(c)?)))
            else {
                return Err(input.unexpected("`.` for a dead cell, or `O` or `*` for a live one"));
            };
            self.add_mark(mark, alive, input.location())?;
            if blanks > 0 {
                self.blank.get_or_insert((at, "a space within a row; write dead cells as `.`"));
            }
            if self.gap == 0 {
                packer.run(blanks, false)?;
                length += blanks;
            } else if length > 0 && blanks != self.gap {
                return Err(Error::malformed("the marks are spaced unevenly").at(at));
            }
            packer.run(1, alive)?;
            input.advance(mark.len_utf8());
            length += 1;
        }
    }

    fn add_mark(&mut self, mark: char, alive: bool, at: Location) -> Result<()> {
        let clash = |other, fault| Err(Error::malformed(format!("`{other}` and `{mark}` {fault}")));
        match (alive, self.dead, self.live.first()) {
            (false, Some(other), _) if other != mark => {
                return clash(other, "are both dead marks, and a picture has only one");
            }
            (false, ..) => self.dead = Some(mark),
            _ if self.live.iter().any(|&(known, _)| known == mark) => {}
            (.., Some(&(other, _))) if other == '#' || mark == '#' => {
                return clash(other, "are both live marks, and `#` cannot go with another");
            }
            _ => self.live.push((mark, at)),
        }
        Ok(())
    }

    /// Fails if the picture has no dead mark, and something else may stand for one.
    pub fn check(&self) -> Result<()> {
        match (self.dead, &self.live[..], self.blank) {
            (None, [(first, _), (second, at), ..], _) => Err(Error::malformed(format_args!(
                "`{first}` and `{second}` are both live marks, and there is no dead one; \
                 write dead cells as `.`"
            ))
            .at(*at)),
            (None, _, Some((at, cause))) => Err(Error::malformed(cause).at(at)),
            _ => Ok(()),
        }
    }
}

pub fn write(pattern: &Pattern, out: &mut Output) -> io::Result<()> {
    for comment in pattern.comments {
        match comment {
            Comment::Name(name) => writeln!(out, "!Name: {name}")?,
            Comment::Author(author) => writeln!(out, "!Author: {author}")?,
            Comment::Text(text) if parse_comment(text) == *comment => writeln!(out, "!{text}")?,
            // The space keeps the text from losing its own, or from passing for a name.
            Comment::Text(text) => writeln!(out, "! {text}")?,
        }
    }
    let frame = pattern.content.frame();
    if frame.width == 0 || frame.height == 0 {
        // An empty file would not open again.
        return if pattern.comments.is_empty() { writeln!(out, "!") } else { Ok(()) };
    }
    pattern.write_marks([*b".", *b"O"], b"\n", out)?;
    writeln!(out)
}
