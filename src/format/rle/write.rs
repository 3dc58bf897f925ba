use std::io::{self, Write};

use crate::format::Grid;
use crate::format::scene::{Output, Scene};

const LINE_LENGTH: usize = 70;

pub fn write(scene: &Scene, out: &mut Output) -> io::Result<()> {
    let bounds = scene.cells.bounds();
    let (left, top) = scene.grid.filter(|_| bounds.width > 0).map_or((0, 0), Grid::top_left);
    let (x, y) = (left + i128::from(bounds.x), top + i128::from(bounds.y));
    writeln!(out, "#CXRLE Pos={x},{y} Gen={}", scene.generation)?;
    scene.comments.iter().try_for_each(|comment| comment.write_hash_line(out))?;
    writeln!(out, "x = {}, y = {}, rule = {}", bounds.width, bounds.height, scene.full_rule())?;

    let mut lines = Lines { out, text: [0; LINE_LENGTH + 2], length: 0 };
    // The run in progress starts at `start`, and is known as far as `known`.
    let (mut row, mut start, mut known, mut alive) = (bounds.y, bounds.x, bounds.x, false);
    for (x, y, bits) in scene.cells.live_words() {
        if alive && (x, y) != (known, row) {
            lines.run(known.wrapping_sub(start) as u64, b'o')?;
            (start, alive) = (known, false);
        }
        if y != row {
            lines.run(y.abs_diff(row), b'$')?;
            (row, start) = (y, bounds.x);
        }
        let mut changes = bits ^ (bits << 1 | u64::from(alive));
        while changes != 0 {
            let end = x.wrapping_add(changes.trailing_zeros().into());
            if end != start {
                lines.run(end.wrapping_sub(start) as u64, if alive { b'o' } else { b'b' })?;
            }
            (start, alive) = (end, !alive);
            changes &= changes - 1;
        }
        known = x.wrapping_add(64);
    }
    if alive {
        lines.run(known.wrapping_sub(start) as u64, b'o')?;
    }
    lines.run(1, b'!')?;
    lines.end_line()
}

/// Sets runs in lines, without splitting any.
struct Lines<'a, 'b> {
    out: &'a mut Output<'b>,
    text: [u8; LINE_LENGTH + 2],
    length: usize,
}

impl Lines<'_, '_> {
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
