//! Gathers the cells of a row into words, so that the sink is called once for 64 cells.

use super::sink::Sink;
use crate::block::Point;
use crate::format::common::Result;

/// Takes rows from left to right. Call [`Packer::flush`] at the end, or the last cells are lost.
pub struct Packer<'a> {
    sink: &'a mut dyn Sink,
    /// Where the block's first row starts.
    origin: Point,
    /// Where the pending cells start.
    at: Point,
    /// Fewer than 64 cells that the sink has not seen yet: their bits, and their number.
    pending: (u64, u32),
}

impl<'a> Packer<'a> {
    pub fn new(sink: &'a mut dyn Sink, origin: Point) -> Self {
        Self { sink, origin, at: origin, pending: (0, 0) }
    }

    /// Adds runs, each with a length under 64 and whether it is alive, and counts them. This loop
    /// does not branch on either, since soups make both unpredictable.
    #[inline]
    pub fn short_runs(&mut self, runs: impl IntoIterator<Item = (u32, bool)>) -> Result<usize> {
        let ((mut bits, mut length), mut taken) = (self.pending, 0);
        for (run, alive) in runs {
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
        self.pending = (bits, length);
        Ok(taken)
    }

    /// Adds 64 cells.
    pub fn word(&mut self, cells: u64) -> Result<()> {
        let (bits, length) = self.pending;
        self.pending.0 = cells.unbounded_shr(64 - length);
        self.put(bits | cells << length, 64)
    }

    /// Adds a run of any length.
    pub fn run(&mut self, length: u64, alive: bool) -> Result<()> {
        if length < 64 {
            return self.short_runs([(length as u32, alive)]).map(drop);
        }
        self.flush()?;
        if alive {
            self.sink.run(self.at, length)?;
        }
        self.at.0 += i128::from(length);
        Ok(())
    }

    /// Goes to the start of the row that is `rows` further down.
    pub fn down(&mut self, rows: u64) -> Result<()> {
        self.flush()?;
        self.at = (self.origin.0, self.at.1 + i128::from(rows));
        Ok(())
    }

    /// Where the next cell lies.
    pub fn place(&self) -> Point {
        (self.at.0 + i128::from(self.pending.1), self.at.1)
    }

    /// The rows of the block so far. The last counts once it has a cell.
    pub fn rows(&self) -> i128 {
        self.at.1 - self.origin.1 + i128::from(self.at.0 > self.origin.0 || self.pending.1 > 0)
    }

    /// Starts a new block of rows at `origin`.
    pub fn move_to(&mut self, origin: Point) -> Result<()> {
        self.flush()?;
        (self.origin, self.at) = (origin, origin);
        Ok(())
    }

    /// Hands the pending cells to the sink.
    pub fn flush(&mut self) -> Result<()> {
        let (bits, length) = std::mem::take(&mut self.pending);
        self.put(bits, length)
    }

    fn put(&mut self, bits: u64, length: u32) -> Result<()> {
        if bits != 0 {
            self.sink.word(self.at, bits)?;
        }
        self.at.0 += i128::from(length);
        Ok(())
    }
}
