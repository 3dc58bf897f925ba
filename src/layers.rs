//! The form in which states pass between engines, pictures and files: a board for each of their bits.

use alloc::vec::Vec;

use crate::block::{Block, Point, Region};
use crate::board::Board;
use crate::error::Error;
use crate::word::{WORD, cell_mask, read_at, unpack, words_for};

/// Boards of one size in one place, from the lowest bit of the cells' states on. Two states take one.
///
/// A cell is *occupied* unless its state is 0. As in Golly, that is what a population counts.
#[derive(Clone, Copy)]
pub struct Layers<'a> {
    pub corner: Point,
    pub boards: &'a [Board],
}

/// The layers that so many states take.
pub fn layers_for(states: u16) -> usize {
    (states - 1).ilog2() as usize + 1
}

impl<'a> Layers<'a> {
    pub fn blocks(self) -> impl Iterator<Item = Block<'a>> {
        self.boards.iter().map(move |board| Block { corner: self.corner, cells: board.view() })
    }

    pub fn region(self) -> Region {
        Region::new(self.corner, self.boards[0].width(), self.boards[0].height())
    }

    /// The smallest region around the occupied cells.
    pub fn occupied_region(self) -> Region {
        self.blocks().fold(Region::default(), |all, block| all.around(&block.bounds()))
    }

    /// Gives the states of a row's cells, from `(x, y)` on. Those outside the boards are 0.
    pub fn read_row(self, (x, y): Point, states: &mut [u8]) {
        states.fill(0);
        let inside = Region::new((x, y), states.len(), 1).within(&self.region());
        if inside.area() == 0 {
            return;
        }
        let states = &mut states[(inside.columns.start - x) as usize..][..inside.area() as usize];
        let (first, y) =
            ((inside.columns.start - self.corner.0) as usize, (y - self.corner.1) as usize);
        for (x, states) in (first..).step_by(WORD).zip(states.chunks_mut(WORD)) {
            for (bit, board) in self.boards.iter().enumerate() {
                let bits = unpack(read_at(board.row_words(y), x));
                states.iter_mut().zip(bits).for_each(|(state, is_set)| *state |= is_set << bit);
            }
        }
    }

    pub fn state(self, at: Point) -> u8 {
        let mut state = [0];
        self.read_row(at, &mut state);
        state[0]
    }

    /// Fails at the first cell whose state is not below `states`.
    pub fn check(self, states: u16) -> Result<(), Error> {
        let (width, height) = self.boards[0].size();
        let rows = if states >> self.boards.len() == 0 && width > 0 { 0..height } else { 0..0 };
        for (y, index) in rows.flat_map(|y| (0..words_for(width)).map(move |index| (y, index))) {
            // From the lowest bit on, the cells whose bits so far are no less than those of `states`.
            let too_high = self.boards.iter().enumerate().fold(!0, |so_far, (bit, board)| {
                let word = board.row_words(y)[index];
                if states >> bit & 1 == 1 { so_far & word } else { so_far | word }
            });
            if let first @ ..64 = (too_high & cell_mask(width, index)).trailing_zeros() {
                let x = self.corner.0 + (index * WORD) as i128 + i128::from(first);
                let y = self.corner.1 + y as i128;
                return Err(Error::bad_state((x, y), self.state((x, y)), states));
            }
        }
        Ok(())
    }
}

/// So many dead boards of the size of `region`, if they are within the limit together.
pub fn blank_layers(count: usize, region: &Region, limit: usize) -> Result<Vec<Board>, Error> {
    let [width, height] = region.size().map(|side| side.try_into().unwrap_or(usize::MAX));
    let others =
        Board::bytes_needed(width, height).map_or(0, |bytes| bytes.saturating_mul(count - 1));
    Board::check_fits(width, height, others, limit)?;
    let mut boards = Vec::new();
    crate::memory::reserve_exact(&mut boards, count)?;
    (0..count).try_for_each(|_| Board::new(width, height).map(|board| boards.push(board)))?;
    Ok(boards)
}

/// Equal layers have the same states in the same places, whatever the size of their boards.
impl PartialEq for Layers<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.blocks().zip(other.blocks()).all(|(ours, theirs)| {
            let count = ours.cells.population();
            count == theirs.cells.population() && count == ours.count_shared(&theirs)
        })
    }
}
