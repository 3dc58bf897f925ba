//! Run-length encoding.
//!
//! ```text
//! #CXRLE Pos=-1,-1 Gen=4          where the top-left cell lies, and the generation
//! x = 3, y = 3, rule = B3/S23
//! bo$2bo$3o!                      [count] then b (dead), o (live) or $ (next row); ! ends it
//! ```

use std::io::{self, Write};

use crate::block::Region;
use crate::format::common::fields::{append_digit, fields};
use crate::format::common::{Comment, Error, Format, Location, Result, signature, text};
use crate::format::read::{Input, Metadata, Packer};
use crate::format::write::{Content, Output, Pattern, states_of_row};
use crate::layers::Layers;
use crate::word::ones;

pub fn is_header(line: &str) -> bool {
    let fields = fields(line);
    let has = |name| fields.iter().any(|(key, _)| key == name);
    let starts_with_a_size = fields
        .first()
        .is_some_and(|(key, value)| key == "x" && value.starts_with(|c: char| c.is_ascii_digit()));
    starts_with_a_size || (has("x") && has("y"))
}

/// Whether these lines are runs without a header.
pub fn is_bare(lines: &[&str]) -> bool {
    let is_cells = |line: &&str| !line.starts_with('#') && !line.starts_with("[[");
    let text: String = lines.iter().copied().filter(is_cells).collect();
    let (body, after) = text.split_once('!').map_or((&text[..], None), |(a, b)| (a, Some(b)));
    body.chars().all(|c| matches!(c, '0'..='9' | 'b' | 'o' | '$') || text::is_blank(c))
        && !text.starts_with('!')
        && (body.contains('$')
            || after.is_some_and(|a| a.is_empty() || text::is_closing_tag(a.as_bytes())))
}

/// Consumes the `x = 3, y = 3` line, if there is one, and the lines from there to the first run.
pub fn read_header(input: &mut Input, metadata: &mut Metadata) -> Result<()> {
    const KEYS: [&str; 4] = ["x", "y", "rule", "rules"];
    let at = input.location();
    metadata.format = Some(Format::Rle);
    if is_header(&input.peek_line_start()?) {
        let bytes = input.peek_line_bytes()?;
        if let Some(start) = start_of_runs(bytes) {
            metadata.read_fields(&String::from_utf8_lossy(&bytes[..start]), &KEYS, at)?;
            input.advance(start);
            return Ok(());
        }
        metadata.read_fields(&input.peek_line()?, &KEYS, at)?;
        input.skip_line()?;
    }
    loop {
        skip_to_runs(input, metadata)?;
        let at = input.location();
        if !metadata.read_named_rule(&input.peek_line_start()?, at) {
            return Ok(());
        }
        input.skip_line()?;
    }
}

/// Where the runs start in a header that has lost its line end.
fn start_of_runs(line: &[u8]) -> Option<usize> {
    let first_tag = line.iter().position(|byte| b"$!".contains(byte))?;
    // A `MAP` rule may end in `==`.
    let is_sign = |three: &[u8]| three[1] == b'=' && three[0] != b'=' && three[2] != b'=';
    let last_value = line[..=first_tag].windows(3).rposition(is_sign)? + 2;
    let is_runs = |word: &[u8]| {
        let is_multistate = word.iter().any(|byte| b".$!".contains(byte));
        let mut tags =
            word.iter().take_while(|&&byte| byte != b'!').filter(|b| !b.is_ascii_digit());
        word.iter().any(|byte| !byte.is_ascii_digit())
            && tags.all(|tag| match tag {
                b'b' | b'o' | b'$' | b'.' => true,
                b'A'..=b'X' | b'p' => is_multistate,
                _ => false,
            })
    };
    let words = line[last_value..].split(|byte| !byte.is_ascii_graphic());
    let starts = words
        .scan(last_value, |at, word| Some((std::mem::replace(at, *at + word.len() + 1), word)));
    // The first word is the header's own, though a rule may go on for several.
    let mut later_words = starts.filter(|(_, word)| !word.is_empty()).skip(1);
    later_words.find(|&(_, word)| is_runs(word)).map(|(at, _)| at).filter(|&at| at <= first_tag)
}

/// Consumes line ends, and the quoting, comments and viewer scripts at the starts of lines.
fn skip_to_runs(input: &mut Input, metadata: &mut Metadata) -> Result<()> {
    loop {
        match input.skip_white_space()? {
            Some(b'>') => input.advance(1),
            Some(b'#') => metadata.read_comment(input)?,
            Some(b'[') if input.ahead(2)?.starts_with(b"[[") => {
                let at = input.location();
                metadata.add_comment(&Comment::Text(input.peek_line_start()?.into()), at)?;
                input.skip_line()?;
            }
            _ => return Ok(()),
        }
    }
}

/// Takes the text from the `!` on as comments. What stands above another pattern belongs to that.
fn read_footer(input: &mut Input, metadata: &mut Metadata) -> Result<()> {
    let starts_pattern = |line: &str| {
        let is_runs = line.contains(['b', 'o']) && is_bare(&[line]);
        is_runs || is_header(line) || signature(line).is_some()
    };
    input.advance(1);
    while input.skip_white_space()?.is_some() {
        let (text, start) = (input.peek_text()?, input.location());
        let lines = Vec::from_iter(text.lines().map(text::without_markup));
        if let Some(index) = lines.iter().position(|line| starts_pattern(line)) {
            lines[..index].iter().for_each(|line| metadata.watch_script(line, start));
            metadata.skip_other_patterns(Location { line: start.line + index as u64, column: 1 });
            break;
        }
        // The last line in sight may be the start of a pattern, so it is looked at again.
        let end = start.line + lines.len().max(2) as u64 - 1;
        while input.skip_markup()?.is_some() && input.location().line < end {
            let (at, line) = (input.location(), input.peek_line_start()?);
            match text::without_closing_tag(&line) {
                "" => {}
                line if line.starts_with('#') => metadata.read_tag(line, at)?,
                line => {
                    metadata.read_named_rule(line, at);
                    metadata.add_comment(&Comment::Text(line.into()), at)?;
                }
            }
            input.skip_line()?;
        }
    }
    Ok(())
}

pub fn read(input: &mut Input, metadata: &mut Metadata, mut packer: Packer) -> Result<()> {
    // The digits seen since the last run. They outlast white space and line breaks.
    let mut count: Option<u64> = None;
    loop {
        if let None | Some(1..10) = count {
            count = read_short_runs(input, &mut packer, count)?;
        }
        let Some(byte) = input.skip_blanks()? else { break };
        match byte {
            b'!' => return packer.flush().and_then(|()| read_footer(input, metadata)),
            b'\n' => {
                skip_to_runs(input, metadata)?;
                continue;
            }
            b'0'..=b'9' => count = Some(append_digit(count.unwrap_or(0), byte)?),
            _ if count == Some(0) => return Err(Error::malformed("a run's count cannot be 0")),
            b'$' => packer.down(count.take().unwrap_or(1))?,
            _ => {
                let (state, more_letters) = state(input)?;
                let length = count.take().unwrap_or(1);
                metadata.add_run(&mut packer, length, state, input.location())?;
                input.advance(more_letters);
            }
        }
        input.advance(1);
    }
    // Programs always write the `!`, but people who type a pattern leave it out.
    if metadata.is_saved || count.is_some() || packer.rows() < metadata.size.1.into() {
        return Err(Error::malformed("the file is cut short: it ends before its last run and `!`"));
    }
    metadata.warn(input.location(), "no closing `!`, so the file may be cut short");
    packer.flush()
}

/// The fast path: consumes `b` and `o` runs shorter than 64, and returns the unfinished count.
#[inline(never)]
fn read_short_runs(
    input: &mut Input,
    packer: &mut Packer,
    count: Option<u64>,
) -> Result<Option<u64>> {
    /// What a byte does, as numbers, so that digits and letters take the same instructions.
    #[derive(Clone, Copy)]
    struct Effect {
        /// The counts so far with which the byte stays on the fast path.
        least_count: u8,
        counts: u8,
        /// The count becomes `count * base + digit`.
        base: u8,
        digit: u8,
        /// All ones if the byte ends a run.
        length_mask: u8,
        alive: bool,
    }
    static EFFECTS: [Effect; 256] = {
        let other =
            Effect { least_count: 0, counts: 0, base: 0, digit: 0, length_mask: 0, alive: false };
        let mut effects = [other; 256];
        effects[b'b' as usize] = Effect { counts: 64, length_mask: !0, ..other };
        effects[b'o' as usize] = Effect { alive: true, ..effects[b'b' as usize] };
        // A leading 0 is left to the slow path, which can tell a count of 0 from none.
        effects[b'0' as usize] = Effect { least_count: 1, counts: 9, base: 10, ..other };
        let mut digit = 1;
        while digit <= 9 {
            effects[(b'0' + digit) as usize] = Effect { counts: 10, base: 10, digit, ..other };
            digit += 1;
        }
        effects
    };

    let mut count = count.unwrap_or(0) as u32;
    let taken = packer.short_runs(input.ahead(1)?.iter().map_while(|&byte| {
        let effect = &EFFECTS[usize::from(byte)];
        (count.wrapping_sub(effect.least_count.into()) < effect.counts.into()).then(|| {
            let length = count.max(1) & u32::from(effect.length_mask);
            count = count * u32::from(effect.base) + u32::from(effect.digit);
            (length, effect.alive)
        })
    }))?;
    input.advance(taken);
    Ok((count != 0).then_some(count.into()))
}

/// The state at the cursor, and how many letters it has after the first.
fn state(input: &mut Input) -> Result<(u64, usize)> {
    let number = |letter: u8| u64::from(letter - b'A') + 1;
    match *input.ahead(2)? {
        [prefix @ b'p'..=b'y', letter @ b'A'..=b'X', ..] => {
            Ok((24 * u64::from(prefix - b'o') + number(letter), 1))
        }
        [b'b' | b'.', ..] => Ok((0, 0)),
        [b'a'..=b'z', ..] => Ok((1, 0)),
        [letter @ b'A'..=b'X', ..] => Ok((number(letter), 0)),
        _ => Err(input.unexpected("a count, `b`, `o`, `$` or `!`")),
    }
}

const LINE_LENGTH: usize = 70;

pub fn write(pattern: &Pattern, out: &mut Output) -> Result<()> {
    let bounds = pattern.content.bounds();
    let ((left, top), [width, height]) = (bounds.corner(), bounds.size());
    let (x, y) = if width == 0 { (0, 0) } else { bounds.shifted(pattern.origin()).corner() };
    writeln!(out, "#CXRLE Pos={x},{y} Gen={}", pattern.generation)?;
    pattern.write_hash_lines(out)?;
    writeln!(out, "x = {width}, y = {height}, rule = {}", pattern.full_rule())?;
    match &pattern.content {
        Content::States(layers) => Ok(write_states(*layers, bounds, out)?),
        content => write_runs(content, (left as i64, top as i64), out),
    }
}

fn write_states(layers: Layers<'_>, bounds: Region, out: &mut Output) -> io::Result<()> {
    let (mut lines, mut rows_down) = (Lines::new(out), 0);
    for y in bounds.rows {
        let (mut state, mut count) = (0, 0);
        // The dead cell past the end brings out the last run, and those before it are left out.
        for next in states_of_row(layers, bounds.columns.start..bounds.columns.end + 1, y) {
            if next != state {
                lines.run_if_any(std::mem::take(&mut rows_down), b'$')?;
                lines.state_run(std::mem::take(&mut count), state)?;
            }
            (state, count) = (next, count + 1);
        }
        rows_down += 1;
    }
    lines.finish()
}

/// Writes what follows a header. No live cell lies left of `left`, or above `top`.
pub fn write_runs(content: &Content, (left, top): (i64, i64), out: &mut Output) -> Result<()> {
    let mut lines = Lines::new(out);
    // The latest live run is held back, since the next word may continue it.
    let (mut row, mut start, mut end) = (top, left, left);
    for (x, y, bits) in content.live_words()? {
        let first = x + i64::from(bits.trailing_zeros());
        if (first, y) != (end, row) {
            lines.run_if_any(end.abs_diff(start), b'o')?;
            if y != row {
                lines.run(y.abs_diff(row), b'$')?;
                (row, end) = (y, left);
            }
            lines.run_if_any(first.abs_diff(end), b'b')?;
            start = first;
        }
        let bits = bits >> bits.trailing_zeros();
        let (run_starts, gap_starts) = (bits & !(bits << 1) & !1, !bits & bits << 1);
        for (gap, run) in ones(gap_starts).zip(ones(run_starts)) {
            lines.run((first + gap as i64).abs_diff(start), b'o')?;
            lines.run((run - gap) as u64, b'b')?;
            start = first + run as i64;
        }
        end = first + i64::from(bits.ilog2()) + 1;
    }
    lines.run_if_any(end.abs_diff(start), b'o')?;
    Ok(lines.finish()?)
}

/// Sets runs in lines, without splitting any.
struct Lines<'a, 'b> {
    out: &'a mut Output<'b>,
    text: [u8; LINE_LENGTH + 2],
    length: usize,
}

impl<'a, 'b> Lines<'a, 'b> {
    fn new(out: &'a mut Output<'b>) -> Self {
        Lines { out, text: [0; LINE_LENGTH + 2], length: 0 }
    }

    fn finish(mut self) -> io::Result<()> {
        self.run(1, b'!').and_then(|()| self.end_line())
    }

    #[inline(always)]
    fn run(&mut self, count: u64, tag: u8) -> io::Result<()> {
        /// Each small count's digits and how many they are, which saves unpredictable branches.
        static COUNTS: [([u8; 2], u8); 100] = {
            let mut counts = [([0; 2], 0); 100];
            let mut count = 2;
            while count < 100 {
                let (tens, ones) = (b'0' + count / 10, b'0' + count % 10);
                counts[count as usize] =
                    if count < 10 { ([ones, 0], 1) } else { ([tens, ones], 2) };
                count += 1;
            }
            counts
        };

        if count >= COUNTS.len() as u64 {
            return self.long_run(count, tag);
        }
        let (digits, width) = COUNTS[count as usize];
        let start = self.make_room(usize::from(width) + 1)?;
        self.text[start..start + 2].copy_from_slice(&digits);
        self.text[start + usize::from(width)] = tag;
        Ok(())
    }

    fn run_if_any(&mut self, count: u64, tag: u8) -> io::Result<()> {
        if count == 0 { Ok(()) } else { self.run(count, tag) }
    }

    /// `.` is state 0, `A` to `X` are the next 24, and then come `pA` to `yO`.
    fn state_run(&mut self, count: u64, state: u8) -> io::Result<()> {
        let Some(index) = state.checked_sub(1) else { return self.run_if_any(count, b'.') };
        if index < 24 {
            return self.run(count, b'A' + index);
        } else if self.length + count.ilog10() as usize + 3 > LINE_LENGTH {
            self.end_line()?;
        }
        self.run(count, b'o' + index / 24)?;
        self.run(1, b'A' + index % 24)
    }

    fn long_run(&mut self, mut count: u64, tag: u8) -> io::Result<()> {
        let width = count.ilog10() as usize + 1;
        let start = self.make_room(width + 1)?;
        for digit in self.text[start..start + width].iter_mut().rev() {
            *digit = b'0' + (count % 10) as u8;
            count /= 10;
        }
        self.text[start + width] = tag;
        Ok(())
    }

    /// Claims `width` characters, on a new line if need be, and returns where they start.
    #[inline(always)]
    fn make_room(&mut self, width: usize) -> io::Result<usize> {
        if self.length + width > LINE_LENGTH {
            self.end_line()?;
        }
        self.length += width;
        Ok(self.length - width)
    }

    fn end_line(&mut self) -> io::Result<()> {
        let length = std::mem::take(&mut self.length);
        self.text[length] = b'\n';
        self.out.write_all(&self.text[..=length])
    }
}
