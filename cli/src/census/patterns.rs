//! `--patterns`: a file with one RLE after another.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use lifebits::census::Patterns;
use lifebits::format::Format;
use lifebits::world::Options;

use crate::console::warn;

/// No pattern that a census could resolve takes this much text.
const MOST_BYTES: usize = 16 << 20;

pub fn read(path: &Path, options: Options) -> Result<Patterns> {
    let (name, input): (_, Box<dyn Read>) = match path == Path::new("-") {
        true => ("standard input".into(), Box::new(io::stdin())),
        false => {
            let name = path.display().to_string();
            (name.clone(), Box::new(File::open(path).context(format!("cannot open {name}"))?))
        }
    };
    let input = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
    let (mut input, mut patterns) = (BufReader::new(input), Patterns::default());
    let (mut text, mut first_line) = (Vec::new(), 1);
    loop {
        let place = format!("{name}: pattern {}, from line {first_line} on", patterns.count());
        if !next_text(&mut input, &mut text).context(place.clone())? {
            ensure!(patterns.count() > 0, "{name} holds no pattern");
            return Ok(patterns);
        }
        ensure!(!text.starts_with(&[0x1f, 0x8b]), "{name} is gzipped; pipe it in from `gunzip -c`");
        let world = options.read(&text[..]).context(place.clone())?;
        ensure!(world.source_format() == Some(Format::Rle), "{place}: it is not RLE");
        for warning in world.warnings() {
            // A second pattern on the same line would be left out.
            ensure!(count(&text, b'!') < 2, "{place}: {warning}; end each pattern with its line");
            warn(format_args!("{place}: {warning}"));
        }
        patterns.push(&world).context(place)?;
        first_line += count(&text, b'\n');
    }
}

fn count(text: &[u8], wanted: u8) -> usize {
    text.iter().filter(|&&byte| byte == wanted).count()
}

/// Reads up to the end of a line with a `!`, and returns whether there was more than comments.
fn next_text(input: &mut impl BufRead, text: &mut Vec<u8>) -> Result<bool> {
    let (mut has_cells, mut is_comment, mut is_closed) = (false, false, false);
    let mut input = input.take(MOST_BYTES as u64);
    text.clear();
    for byte in input.by_ref().bytes() {
        let byte = byte?;
        text.try_reserve(1)?;
        text.push(byte);
        match byte {
            b'\n' | b'\r' if is_closed => break,
            b'\n' | b'\r' => is_comment = false,
            b'#' => is_comment = true,
            _ if is_comment || byte.is_ascii_whitespace() => {}
            _ => (has_cells, is_closed) = (true, is_closed || byte == b'!'),
        }
    }
    if text.ends_with(b"\r") && input.fill_buf()?.starts_with(b"\n") {
        input.read_until(b'\n', text)?;
    }
    ensure!(input.limit() > 0, "it is longer than {} MiB", MOST_BYTES >> 20);
    Ok(has_cells)
}
