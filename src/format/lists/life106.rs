//! Life 1.06: the coordinates of each live cell.
//!
//! ```text
//! #Life 1.06
//! 0 -1
//! 1 0
//! ```

use std::io::Write;

use crate::format::common::Result;
use crate::format::common::fields::point;
use crate::format::read::{Input, Metadata, Sink};
use crate::format::write::{Output, Pattern};
use crate::word::ones;

pub fn read(input: &mut Input, metadata: &mut Metadata, sink: &mut dyn Sink) -> Result<()> {
    while metadata.skip_hash_lines(input)?.is_some() {
        sink.word(point(&input.peek_line()?)?, 1)?;
        input.skip_line()?;
    }
    Ok(())
}

pub fn write(pattern: &Pattern, out: &mut Output) -> Result<()> {
    writeln!(out, "#Life 1.06")?;
    for (x, y, bits) in pattern.content.live_words()? {
        ones(bits).try_for_each(|bit| writeln!(out, "{} {y}", x + bit as i64))?;
    }
    Ok(())
}
