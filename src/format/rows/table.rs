//! Putting the tokens of a grid or a picture together as rows.

use super::brackets;
use super::layout::{BRACKETS, Layout};
use super::picture::Picture;
use super::token::{self, Token};
use crate::format::common::Format::{Life105, Plaintext};
use crate::format::common::text::{quote, trim};
use crate::format::common::{Comment, Error, Location, Result};
use crate::format::read::{Input, Metadata, Packer, marks, size};
use crate::word::{WORD, pack};

pub fn read(input: &mut Input, metadata: &mut Metadata, packer: Packer) -> Result<()> {
    let (start, text, mut picture) = (input.location(), input.peek_text()?, Picture::default());
    let [is_picture, has_blocks] = [Plaintext, Life105].map(|it| metadata.format == Some(it));
    let is_hash_row = |line: &str| is_picture && marks::is_hash_row(trim(line));
    let has_hash_rows = text.lines().any(is_hash_row) && picture.has_hash_rows(input)?;
    let states = metadata.states_in_grid();
    let layout = match has_blocks {
        true => Layout { is_picture: true, is_joined: true, ..Layout::default() },
        false if text.starts_with(BRACKETS) => Layout::of_brackets(&text, states)?,
        false => Layout::of_lines(input, &metadata.title, is_picture, has_hash_rows, states)?,
    };
    let layout = Layout { has_states: states > 2, ..layout };
    if layout.has_header {
        input.skip_line()?;
    }
    let mut table = RowReader {
        layout,
        packer,
        picture,
        state: State { row_start: start, ..State::default() },
    };
    while let Some(first) = input.skip_blanks()? {
        if let Some(origin) = metadata.next_block.take().filter(|_| has_blocks) {
            table.packer.move_to(origin)?;
        }
        let line = if first == b'#' { &input.peek_line_start()?.into_owned() } else { "" };
        let is_row = is_hash_row(line) && table.picture.has_hash_rows(input)?
            || marks::starts_with_error(line);
        match first {
            b'!' | b'#' if !is_row => {
                metadata.read_comment(input)?;
                continue;
            }
            b'\n' => table.state.blank_lines += u64::from(layout.margins.is_some()),
            _ if input.is_at_closing_tag()? || table.read_line(input, metadata)? => break,
            _ => {}
        }
        input.skip_line()?;
    }
    table.finish(input, metadata, start)?;
    size::check(metadata)
}

struct RowReader<'a> {
    layout: Layout,
    packer: Packer<'a>,
    state: State,
    picture: Picture,
}

#[derive(Default)]
struct State {
    /// The cells of the row so far, and where the first of them is.
    length: u64,
    row_start: Location,
    /// The longest row, and the number of rows.
    size: (u64, u64),
    /// How many more separators may come before the next cell. Below 0 there were too many.
    separators_left: i64,
    /// The length of the row at the quote that is open.
    quote: Option<u64>,
    /// For each open bracket, what closes it and how many rows came before it.
    brackets: Vec<(char, u64)>,
    is_nested: bool,
    /// Whether one bracket has held several rows, so that no other may follow.
    is_complete: bool,
    /// The empty rows since the last one with marks.
    blank_lines: u64,
    /// Whether two rows have shown that the picture is not double-spaced.
    is_single_spaced: bool,
}

impl State {
    /// Whether no separator has come since the row's last cell.
    fn is_after_cell(&self, layout: &Layout) -> bool {
        self.length > 0 && self.separators_left == (!layout.is_joined).into()
    }
}

impl RowReader<'_> {
    /// Reads up to the end of the line, or returns `true` at the end of the brackets.
    fn read_line(&mut self, input: &mut Input, metadata: &mut Metadata) -> Result<bool> {
        let layout @ Layout { is_bracketed, is_joined, separator, .. } = self.layout;
        let rows_above = self.state.size.1;
        if layout.has_index {
            self.skip_label(input)?;
        }
        loop {
            self.read_plain_cells(input)?;
            let (at, is_in_row) = (input.location(), self.state.length > 0);
            let (blanks, token, length) = token::peek(input, &layout, is_in_row)?;
            let state = &mut self.state;
            let (depth, is_nested) = (state.brackets.len(), state.is_nested);
            let splits_rows = |c| is_bracketed && (is_joined || c == ';' && separator != Some(c));
            match token {
                Token::Comment => {
                    let text = trim(input.peek_line_start()?.trim_start_matches(['/', '#'])).into();
                    metadata.add_comment(&Comment::Text(text), at)?;
                    break;
                }
                Token::LineEnd => break,
                Token::Separator(c) if is_in_row && splits_rows(c) => self.end_row()?,
                Token::Separator(c) if is_bracketed || separator == Some(c) => {
                    state.separators_left -= 1
                }
                Token::Separator(_) => state.separators_left = -1,
                Token::Open(closer) if !is_in_row && !state.is_complete && depth < 2 => {
                    state.is_nested |= depth == 1;
                    state.brackets.push((closer, state.size.1));
                    state.separators_left = 0;
                }
                _ if is_bracketed && depth == 0 => return Ok(true),
                Token::Close(c) if state.brackets[depth - 1].0 == c => {
                    let (_, rows_before) = state.brackets.remove(depth - 1);
                    if is_in_row || depth == 2 && state.size.1 == rows_before {
                        self.end_row()?;
                    }
                    self.state.is_complete |= self.state.size.1 != rows_before + 1;
                    if depth == 1 && (is_nested || self.state.is_complete) {
                        input.advance(length);
                        return Ok(true);
                    }
                }
                _ if is_nested && depth == 1 => return Err(input.unexpected("`[` to start a row")),
                // Quotes hold a row, unless they hold one of its cells.
                Token::Quote => match state.quote.take() {
                    None if is_joined && is_in_row => {
                        return Err(token::not_a_cell(input, &layout));
                    }
                    None => state.quote = Some(state.length),
                    Some(_) if is_joined && !is_in_row => {
                        (state.blank_lines, state.separators_left) = (state.blank_lines + 1, 1);
                    }
                    Some(from) if is_joined || state.length > from + 1 => self.end_row()?,
                    Some(_) => {}
                },
                Token::Cell(alive, mark) => self.add_cell(input, alive, mark, (blanks, at))?,
                Token::Dying(state) => {
                    self.add_cell(input, true, None, (blanks, at))?;
                    let (x, y) = self.packer.place();
                    metadata.dying.add(
                        (x - 1, y),
                        1,
                        state,
                        input.location(),
                        metadata.memory_limit,
                    )?;
                }
                _ => return Err(token::not_a_cell(input, &layout)),
            }
            input.advance(length);
        }
        if self.state.quote.take().is_some() && self.state.length > 0 {
            return Err(input.unexpected("a closing quote"));
        }
        // NumPy and JSON break a long row within its brackets.
        if self.state.length > 0 && (!self.state.is_nested || is_joined) {
            self.end_row()?;
        }
        if self.state.size.1 > rows_above && !is_bracketed {
            self.state.separators_left = 0;
        }
        Ok(false)
    }

    /// The fast path: takes cells that differ in only one byte, joined or after the usual separator.
    fn read_plain_cells(&mut self, input: &mut Input) -> Result<()> {
        let Self { layout, packer, picture, state } = self;
        let code = |mark: Option<char>| mark.filter(char::is_ascii).map(|mark| mark as u8);
        let (dead, live) = match layout.is_picture {
            true => (code(picture.dead), code(picture.live.first().map(|mark| mark.0))),
            false => (Some(b'0'), Some(b'1')),
        };
        let is_ready = state.is_after_cell(layout) && layout.gap <= 1;
        let Some(one) = dead.or(live).filter(|_| is_ready) else { return Ok(()) };
        // Unlike a pair of tests, this does not branch on which of the two it is.
        let is_cell = |byte: u8| (byte ^ one).min(byte ^ live.unwrap_or(one)) == 0;
        let (bytes, run) = (input.ahead(1)?, |&byte: &u8| (1, live == Some(byte)));
        let (cells, stride) = if layout.is_joined {
            // A test without an early exit takes whole vectors.
            let is_plain = |it: &&[u8; WORD]| it.iter().fold(true, |all, &b| all & is_cell(b));
            let mut count = 0;
            for marks in bytes.as_chunks().0.iter().take_while(is_plain) {
                packer.word(pack(&marks.map(|byte| run(&byte).1.into())))?;
                count += WORD;
            }
            let rest = bytes[count..].iter().take_while(|&&byte| is_cell(byte));
            (count + packer.short_runs(rest.map(run))?, 1)
        } else {
            let separator = layout.separator.unwrap_or(' ') as u8;
            let at = 1 + usize::from(layout.separator.is_some() && bytes.get(1) == Some(&b' '));
            let fraction = token::fraction(bytes.get(at..).unwrap_or_default(), layout);
            let is_plain = |it: &&[u8]| {
                (it[0] == separator && (at == 1 || it[1] == b' ') && is_cell(it[at]))
                    && (fraction.is_empty() || it.ends_with(fraction))
            };
            let cells = bytes.chunks_exact(at + 1 + fraction.len());
            // The last may be the start of a longer value.
            let count = cells.clone().take_while(is_plain).count().saturating_sub(1);
            (packer.short_runs(cells.take(count).map(|it| run(&it[at])))?, at + 1 + fraction.len())
        };
        input.advance(cells * stride);
        state.length += cells as u64;
        Ok(())
    }

    /// Consumes the row's number.
    fn skip_label(&mut self, input: &mut Input) -> Result<()> {
        let (line, row) = (input.peek_line_start()?, self.state.size.1.to_string());
        let Some(label) = marks::words(&line).next() else { return Ok(()) };
        let Some((before, after)) = line.split_once(&row).filter(|_| label == row) else {
            let cause = format!("the first column counts rows, so {} must be {row}", quote(label));
            return Err(Error::malformed(cause));
        };
        let length = before.len() + row.len() + usize::from(after.starts_with(['"', '\'']));
        input.advance(length);
        self.state.separators_left += 1;
        Ok(())
    }

    /// Adds the cell at the cursor, and the dead ones that the `blanks` before it stand for.
    fn add_cell(
        &mut self,
        input: &mut Input,
        alive: bool,
        mark: Option<char>,
        (blanks, blanks_at): (u64, Location),
    ) -> Result<()> {
        let (Self { layout, packer, picture, state }, at) = (self, input.location());
        let is_after_cell = state.is_after_cell(layout);
        if state.separators_left < 0 {
            return Err(Error::malformed("a cell is empty, or the separators are mixed"));
        } else if is_after_cell && layout.separator.is_some() && !layout.is_bracketed {
            return Err(input.unexpected("the separator that the first row has"));
        } else if state.length == 0 {
            state.row_start = at;
            state.is_single_spaced |= state.size.1 > 0 && state.blank_lines != 1;
            let rows = std::mem::take(&mut state.blank_lines) * u64::from(!layout.is_double_spaced);
            state.size.1 += rows;
            packer.down(rows)?;
        }
        if let Some(mark) = mark {
            picture.add(mark, alive, at)?;
            // Blanks outside quotes mean nothing where there is other punctuation.
            let is_drawn = state.quote.is_some() || !layout.is_bracketed;
            let dead = match layout.margins.filter(|_| state.length == 0) {
                Some(margins) => {
                    picture.indent(input, layout, margins[usize::from(state.size.1 > 0)])?
                }
                None if is_drawn && is_after_cell || state.quote.is_some() && layout.is_joined => {
                    picture.space(layout, blanks, blanks_at)?
                }
                None => 0,
            };
            packer.run(dead, false)?;
            state.length += dead;
        }
        (state.length, state.separators_left) = (state.length + 1, (!layout.is_joined).into());
        packer.run(1, alive)
    }

    fn end_row(&mut self) -> Result<()> {
        let (length, (width, above)) = (std::mem::take(&mut self.state.length), self.state.size);
        let is_ragged = above > 0 && length != width;
        self.state.is_single_spaced |= is_ragged;
        let error = if is_ragged && !self.layout.is_picture {
            format!("row {} has length {length}, but the first row has {width}", above + 1)
        } else if self.state.is_single_spaced && self.layout.is_double_spaced {
            "the rows above are double-spaced and of one width, but this one is not".into()
        } else {
            self.state.size = (width.max(length), above + 1);
            // Without brackets, a line holds only one row.
            self.state.separators_left = if self.layout.is_bracketed { 1 } else { -1 };
            return self.packer.down(1);
        };
        Err(Error::malformed(error).at(self.state.row_start))
    }

    /// Checks what only all the rows together show, and tells of any guess.
    fn finish(self, input: &mut Input, metadata: &mut Metadata, start: Location) -> Result<()> {
        let Self { layout, state, picture, .. } = self;
        metadata.size = state.size;
        if let Some((closer, _)) = state.brackets.last() {
            return Err(input.unexpected(&format!("`{closer}`")));
        } else if layout.is_bracketed {
            if !state.is_nested && !layout.is_joined && state.size.0.min(state.size.1) == 1 {
                let cause = "a flat list has no rows; put each row in brackets of its own";
                return Err(Error::malformed(cause).at(start));
            }
            brackets::read_after(input, metadata, layout.is_picture)?;
        }
        if layout.is_double_spaced {
            metadata.warn(start, "the picture is double-spaced, so its blank lines are no rows");
            metadata.skip("the blank lines between the input's rows");
        } else if layout.margins.is_some() && state.size.1 > 3 && !state.is_single_spaced {
            let cause = "the picture may be double-spaced; write an empty row as `.`, or remove it";
            return Err(Error::malformed(cause).at(start));
        } else if layout.has_header || layout.has_index {
            metadata.skip("the table's labels");
        }
        if let (Some(at), [('#', _)]) = (metadata.doubtful_comment, &picture.live[..]) {
            let cause = "the line may be a row with a slip in it; start a comment with `!`";
            return Err(Error::malformed(cause).at(at));
        }
        picture.check(&layout)
    }
}
