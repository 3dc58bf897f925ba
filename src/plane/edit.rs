//! Writing cells to the plane. An edit that fails changes no cell.

use super::Plane;
use super::tile::{Place, TileId, row_seen_from};
use crate::board::Board;
use crate::board::stamp::Blend;
use crate::error::Error;
use crate::kernel::lanes::tile::{REACH, WIDTH};
use crate::word::{low_bits, read_at};

/// Cells for one row of one tile.
#[derive(Clone, Copy)]
struct Segment {
    place: Place,
    row: usize,
    /// The bits of the row that are written, and what they become.
    mask: u64,
    bits: u64,
}

/// Cuts `len` cells from `(x, y)` on at tile boundaries. `cells` gives those from an offset on.
/// The caller has checked that the last of them has a coordinate.
fn segments(
    x: i64,
    y: i64,
    len: u64,
    cells: impl Fn(u64) -> u64 + Clone,
) -> impl Iterator<Item = Segment> + Clone {
    let mut done = 0;
    core::iter::from_fn(move || {
        (done < len).then(|| {
            let (place, column, row) = Place::of_cell(x.wrapping_add_unsigned(done), y);
            let count = (len - done).min((WIDTH - column) as u64);
            let mask = low_bits(count as usize) << (REACH + column);
            let bits = (cells(done) << (REACH + column)) & mask;
            done += count;
            Segment { place, row, mask, bits }
        })
    })
}

fn check_span(start: i64, len: u64) -> Result<(), Error> {
    start.checked_add_unsigned(len.saturating_sub(1)).map(drop).ok_or(Error::OutOfRange)
}

impl Plane {
    /// Makes a cell alive or dead.
    ///
    /// # Errors
    /// For a live cell: [`Error::OutOfRange`], [`Error::MemoryLimit`] or [`Error::OutOfMemory`].
    ///
    /// ```
    /// let mut plane = lifebits::Plane::default();
    /// plane.set(-3, 1 << 40, true)?;
    /// assert!(plane.get(-3, 1 << 40));
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn set(&mut self, x: i64, y: i64, alive: bool) -> Result<(), Error> {
        self.write_segments(segments(x, y, 1, |_| alive.into()), Blend::Copy)
    }

    /// Brings `len` cells of row `y` to life, from column `x` on.
    ///
    /// # Errors
    /// As for [`set`](Plane::set). No cell is changed.
    ///
    /// ```
    /// let mut plane = lifebits::Plane::default();
    /// plane.set_run(-500, 0, 1000)?;
    /// assert_eq!(plane.population(), 1000);
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn set_run(&mut self, x: i64, y: i64, len: u64) -> Result<(), Error> {
        check_span(x, len)?;
        self.store.check_room_for(len.div_ceil(WIDTH as u64))?;
        self.write_segments(segments(x, y, len, |_| u64::MAX), Blend::Copy)
    }

    /// Copies a board, dead cells too, so that its top-left cell lands on `(x, y)`.
    ///
    /// # Errors
    /// As for [`set`](Plane::set). No cell is changed.
    ///
    /// ```
    /// let mut plane = lifebits::Plane::default();
    /// plane.paste(&".O\nO.".parse::<lifebits::Board>()?, -1, 10)?;
    /// assert!(plane.live_cells().eq([(0, 10), (-1, 11)]));
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn paste<S: AsRef<[u64]>>(
        &mut self,
        board: &Board<S>,
        x: i64,
        y: i64,
    ) -> Result<(), Error> {
        self.blend(&board.view(), x, y, Blend::Copy)
    }

    pub(crate) fn blend(
        &mut self,
        board: &Board<&[u64]>,
        x: i64,
        y: i64,
        blend: Blend,
    ) -> Result<(), Error> {
        let width = board.width() as u64;
        check_span(x, width)?;
        check_span(y, board.occupied_rows().len() as u64)?;
        let is_additive = blend.apply(1, 0) == 1;
        let has_effect = |&row: &usize| !is_additive || board.row_words(row) != [0];
        let all = board.occupied_rows().filter(has_effect).flat_map(|row| {
            let words = board.row_words(row);
            segments(x, y + row as i64, width, move |offset| read_at(words, offset as usize))
        });
        self.write_segments(all.filter(|segment| !is_additive || segment.bits != 0), blend)
    }

    /// Kills every cell, and keeps the memory for the next pattern.
    ///
    /// ```
    /// let mut plane = lifebits::Plane::default();
    /// plane.set(0, 0, true)?;
    /// plane.clear();
    /// assert_eq!(plane.population(), 0);
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn clear(&mut self) {
        self.store.clear();
        self.is_settled = false;
    }

    /// Brings cell `(x + i, y)` to life for each set bit `i`, the last of which has a coordinate.
    /// Unlike the other edits it may fail halfway, which saves it a look-up per tile.
    #[inline]
    #[cfg(feature = "std")]
    pub(crate) fn add_word(&mut self, x: i64, y: i64, bits: u64) -> Result<(), Error> {
        let len = u64::BITS - bits.leading_zeros();
        for segment in segments(x, y, len.into(), |offset| bits >> offset) {
            if segment.bits != 0 {
                let id = self.store.find_or_make_in_row(segment.place)?;
                self.write_segment(id, segment, Blend::Or);
            }
        }
        Ok(())
    }

    /// Makes every tile that is needed before it changes any.
    fn write_segments(
        &mut self,
        segments: impl Iterator<Item = Segment> + Clone,
        blend: Blend,
    ) -> Result<(), Error> {
        for segment in segments.clone().filter(|segment| blend.apply(0, segment.bits) != 0) {
            self.store
                .find_or_make_in_row(segment.place)
                .inspect_err(|_| self.abandon_new_tiles())?;
        }
        for segment in segments {
            if let Some(id) = self.store.find(segment.place) {
                self.write_segment(id, segment, blend);
            }
        }
        Ok(())
    }

    #[inline]
    fn write_segment(
        &mut self,
        id: TileId,
        Segment { row, mask, bits, .. }: Segment,
        blend: Blend,
    ) {
        let tile = &mut self.store[id];
        let changed = (tile.cells[row] ^ blend.apply(tile.cells[row], bits)) & mask;
        tile.cells[row] ^= changed;
        tile.disturbs |= row_seen_from(row, changed);
        self.store.enqueue(id);
        self.is_settled &= changed == 0;
    }
}
