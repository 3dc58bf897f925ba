use std::io::{self, Write};

use crate::format::Grid;
use crate::format::scene::{Output, Scene};
use crate::word::ones;

const LINE_LENGTH: usize = 70;

pub fn write(scene: &Scene, out: &mut Output) -> io::Result<()> {
    let bounds = scene.cells.bounds();
    let (left, top) = scene.grid.filter(|_| bounds.width > 0).map_or((0, 0), Grid::top_left);
    let (x, y) = (left + i128::from(bounds.x), top + i128::from(bounds.y));
    writeln!(out, "#CXRLE Pos={x},{y} Gen={}", scene.generation)?;
    scene.comments.iter().try_for_each(|comment| comment.write_hash_line(out))?;
    writeln!(out, "x = {}, y = {}, rule = {}", bounds.width, bounds.height, scene.full_rule())?;

    let mut lines = Lines { out, text: [0; LINE_LENGTH + 2], length: 0 };
    // The latest live run is held back, since the next word may continue it.
    let (mut row, mut start, mut end) = (bounds.y, bounds.x, bounds.x);
    for (x, y, bits) in scene.cells.live_words() {
        let first = x + i64::from(bits.trailing_zeros());
        if (first, y) != (end, row) {
            lines.run_if_any(end.abs_diff(start), b'o')?;
            if y != row {
                lines.run(y.abs_diff(row), b'$')?;
                (row, end) = (y, bounds.x);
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

    fn run_if_any(&mut self, count: u64, tag: u8) -> io::Result<()> {
        if count == 0 { Ok(()) } else { self.run(count, tag) }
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
