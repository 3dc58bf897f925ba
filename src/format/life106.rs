//! Life 1.06: the coordinates of each live cell.
//!
//! ```text
//! #Life 1.06
//! 0 -1
//! 1 0
//! ```

use std::io::{self, Write};

use super::canvas::Canvas;
use super::scene::{Output, Scene};
use super::source::Source;
use super::{Result, text};
use crate::word::ones;

pub fn read(source: &mut Source, canvas: &mut dyn Canvas) -> Result<()> {
    while let Some(first) = source.skip_white_space()? {
        if first != b'#' {
            let (x, y) = text::point(&source.peek_line()?)?;
            canvas.word((x.into(), y.into()), 1)?;
        }
        source.skip_line()?;
    }
    Ok(())
}

pub fn write(scene: &Scene, out: &mut Output) -> io::Result<()> {
    writeln!(out, "#Life 1.06")?;
    for (x, y, bits) in scene.cells.live_words() {
        ones(bits).try_for_each(|bit| writeln!(out, "{} {y}", x + bit as i64))?;
    }
    Ok(())
}
