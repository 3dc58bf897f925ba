//! Gathers the cells of a row into words, so that the canvas is called once for 64 cells.

use super::Result;
use super::canvas::{Canvas, Point};

/// Draws rows from left to right. Call [`Pen::lift`] at the end, or the last cells are lost.
pub struct Pen<'a> {
    canvas: &'a mut dyn Canvas,
    /// Where each row starts.
    margin: i128,
    /// Where `pending` starts.
    at: Point,
    pending: Pending,
}

/// Fewer than 64 cells that the canvas has not seen yet.
#[derive(Clone, Copy, Default)]
struct Pending {
    bits: u64,
    length: u32,
}

impl<'a> Pen<'a> {
    pub fn new(canvas: &'a mut dyn Canvas, origin: Point) -> Self {
        Self { canvas, margin: origin.0, at: origin, pending: Pending::default() }
    }

    /// Draws a short run for each of `bytes`, and returns how many bytes that took.
    ///
    /// `decode` gives a run's length, which is under 64 and may be 0, and whether it is alive; or
    /// `None` to stop. This loop does not branch on either, since soups make both unpredictable.
    #[inline]
    pub fn short_runs(
        &mut self,
        bytes: &[u8],
        mut decode: impl FnMut(u8) -> Option<(u32, bool)>,
    ) -> Result<usize> {
        let Pending { mut bits, mut length } = self.pending;
        let mut taken = 0;
        while let Some((run, alive)) = bytes.get(taken).and_then(|&byte| decode(byte)) {
            let cells = (u64::from(alive) << run) - u64::from(alive);
            bits |= cells << length;
            length += run;
            if length >= 64 {
                self.put(bits, 64)?;
                length -= 64;
                bits = cells >> (run - length);
            }
            taken += 1;
        }
        self.pending = Pending { bits, length };
        Ok(taken)
    }

    /// Draws a run of any length.
    pub fn run(&mut self, length: u64, alive: bool) -> Result<()> {
        if length < 64 {
            return self.short_runs(&[0], |_| Some((length as u32, alive))).map(drop);
        }
        self.lift()?;
        if alive {
            self.canvas.run(self.at, length)?;
        }
        self.at.0 += i128::from(length);
        Ok(())
    }

    /// Goes to the start of the row that is `rows` further down.
    pub fn down(&mut self, rows: u64) -> Result<()> {
        self.move_to((self.margin, self.at.1 + i128::from(rows)))
    }

    /// Starts a new block of rows at `origin`.
    pub fn move_to(&mut self, origin: Point) -> Result<()> {
        self.lift()?;
        (self.margin, self.at) = (origin.0, origin);
        Ok(())
    }

    /// Hands the pending cells to the canvas.
    pub fn lift(&mut self) -> Result<()> {
        let Pending { bits, length } = std::mem::take(&mut self.pending);
        self.put(bits, length)
    }

    fn put(&mut self, bits: u64, length: u32) -> Result<()> {
        if bits != 0 {
            self.canvas.word(self.at, bits)?;
        }
        self.at.0 += i128::from(length);
        Ok(())
    }
}
