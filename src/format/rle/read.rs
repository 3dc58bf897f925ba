use crate::format::pen::Pen;
use crate::format::preamble::Preamble;
use crate::format::source::Source;
use crate::format::{Error, Result, text};

/// Takes in what follows `#CXRLE`.
pub fn read_extension(line: &str, preamble: &mut Preamble) -> Result<()> {
    for (key, value) in text::fields(line) {
        match key.as_str() {
            "pos" => preamble.position = Some(text::point(value)?),
            "gen" => preamble.generation = text::number(value, "the generation")?,
            _ => {}
        }
    }
    Ok(())
}

/// Consumes the `x = 3, y = 3` line.
pub fn read_header(source: &mut Source, preamble: &mut Preamble) -> Result<()> {
    let at = source.location();
    for (key, value) in text::fields(&source.peek_line()?) {
        match key.as_str() {
            "x" => preamble.size.0 = text::number(value, "the header's width")?,
            "y" => preamble.size.1 = text::number(value, "the header's height")?,
            "rule" | "rules" => preamble.set_rule(value, at),
            _ => {}
        }
    }
    source.skip_line()
}

pub fn read(source: &mut Source, preamble: &mut Preamble, mut pen: Pen) -> Result<()> {
    let has_history = preamble.has_history();
    // The digits seen since the last run. They outlast white space and line breaks.
    let mut count: Option<u64> = None;
    skip_comment_lines(source)?;
    loop {
        if let None | Some(1..10) = count {
            count = read_short_runs(source, &mut pen, count)?;
        }
        let Some(byte) = source.skip_blanks()? else {
            preamble.warn(source.location(), "no closing `!`, so the file may be cut short");
            break;
        };
        match byte {
            b'!' => break,
            b'\n' => {
                skip_comment_lines(source)?;
                continue;
            }
            b'0'..=b'9' => count = Some(append_digit(count.unwrap_or(0), byte)?),
            _ if count == Some(0) => return Err(Error::malformed("a run's count cannot be 0")),
            b'$' => pen.down(count.take().unwrap_or(1))?,
            _ => pen.run(count.take().unwrap_or(1), is_alive(source, has_history)?)?,
        }
        source.advance(1);
    }
    pen.lift()
}

/// The fast path: consumes `b` and `o` runs shorter than 64, and returns the unfinished count.
#[inline(never)]
fn read_short_runs(source: &mut Source, pen: &mut Pen, count: Option<u64>) -> Result<Option<u64>> {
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
    let taken = pen.short_runs(source.ahead(1)?, |byte| {
        let effect = &EFFECTS[usize::from(byte)];
        (count.wrapping_sub(effect.least_count.into()) < effect.counts.into()).then(|| {
            let length = count.max(1) & u32::from(effect.length_mask);
            count = count * u32::from(effect.base) + u32::from(effect.digit);
            (length, effect.alive)
        })
    })?;
    source.advance(taken);
    Ok((count != 0).then_some(count.into()))
}

fn append_digit(count: u64, digit: u8) -> Result<u64> {
    let longer = count.checked_mul(10).and_then(|tens| tens.checked_add((digit - b'0').into()));
    longer.ok_or_else(|| Error::malformed("the run's count is too large: the limit is 64 bits"))
}

fn skip_comment_lines(source: &mut Source) -> Result<()> {
    while source.skip_white_space()? == Some(b'#') {
        source.skip_line()?;
    }
    Ok(())
}

/// Whether the state at the cursor is a live one.
fn is_alive(source: &mut Source, has_history: bool) -> Result<bool> {
    let no_such_state = |state: &[u8]| {
        let state = text::decode(state);
        Err(Error::malformed(format_args!("the rule has no cell state `{state}`")))
    };
    match source.ahead(2)? {
        // States past the 24th are spelled with two letters.
        bytes @ [b'p'..=b'y', b'A'..=b'X', ..] => no_such_state(&bytes[..2]),
        [b'b' | b'.', ..] => Ok(false),
        [b'a'..=b'z' | b'A', ..] => Ok(true),
        [b'B' | b'D', ..] if has_history => Ok(false),
        [b'C' | b'E', ..] if has_history => Ok(true),
        [b'F', ..] if has_history => {
            Err(Error::unsupported("LifeHistory's boundary state `F` is not supported"))
        }
        bytes @ [b'B'..=b'Z', ..] => no_such_state(&bytes[..1]),
        _ => Err(source.unexpected("a count, `b`, `o`, `$` or `!`")),
    }
}
