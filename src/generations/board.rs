//! A board of states, and changing its cells.

use alloc::vec::Vec;
use alloc::{format, vec};

use crate::block::{Point, Region};
use crate::board::Board;
use crate::board::stamp::Blend;
use crate::error::Error;
use crate::layers::{Layers, blank_layers, layers_for};
use crate::memory::reserve_exact;
use crate::word::{WORD, pack};

/// A rectangle of cells, each with one of 2 to 256 states. The [module](super) has an example.
///
/// A cell takes the bits of its state and one more, so nine at most.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StateBoard {
    /// The live cells, and then the layers of the states. With two states the first is that layer too.
    pub(crate) boards: Vec<Board>,
    states: u16,
}

impl StateBoard {
    /// A board of dead cells.
    ///
    /// # Errors
    /// [`Error::Unsupported`] unless there are from 2 to 256 states, and those of [`Board::new`].
    pub fn new(width: usize, height: usize, states: u16) -> Result<StateBoard, Error> {
        if !(2..=256).contains(&states) {
            return Err(Error::Unsupported(format!(
                "a cell has from 2 to 256 states, not {states}"
            )));
        }
        let region = Region::new((0, 0), width, height);
        Ok(StateBoard {
            boards: blank_layers(Self::board_count(states), &region, usize::MAX)?,
            states,
        })
    }

    /// A board with these states, row after row.
    ///
    /// # Errors
    /// [`Error::WrongCellCount`], a state that is too high, and those of [`new`](StateBoard::new).
    pub fn from_cells(
        cells: &[u8],
        width: usize,
        height: usize,
        states: u16,
    ) -> Result<StateBoard, Error> {
        if states == 2 {
            return StateBoard::from_layers(vec![Board::from_cells(cells, width, height)?], 2);
        }
        check_count(cells.len(), width, height)?;
        let mut board = StateBoard::new(width, height, states)?;
        board.copy_from_cells(cells).map(|()| board)
    }

    /// Takes these states, row after row, and needs no memory.
    ///
    /// # Errors
    /// [`Error::WrongCellCount`] or a state that is too high. No cell is changed.
    pub fn copy_from_cells(&mut self, cells: &[u8]) -> Result<(), Error> {
        let (width, height) = self.size();
        check_count(cells.len(), width, height)?;
        check_states(cells, width, self.states)?;
        for (y, row) in cells.chunks(width.max(1)).enumerate() {
            for (index, cells) in row.chunks(WORD).enumerate() {
                let mut word = [0; WORD];
                word[..cells.len()].copy_from_slice(cells);
                self.boards[0].row_words_mut(y)[index] = pack(&word.map(|it| u8::from(it == 1)));
                for (bit, layer) in self.boards[1..].iter_mut().enumerate() {
                    layer.row_words_mut(y)[index] = pack(&word.map(|state| state >> bit & 1));
                }
            }
        }
        Ok(())
    }

    /// Takes over any number of layers, none of whose states may be past the last.
    pub(crate) fn from_layers(mut boards: Vec<Board>, states: u16) -> Result<StateBoard, Error> {
        let (width, height) = boards[0].size();
        boards.truncate(layers_for(states));
        reserve_exact(&mut boards, Self::board_count(states))?;
        while boards.len() < layers_for(states) {
            boards.push(Board::new(width, height)?);
        }
        if states > 2 {
            let mut live = boards[0].try_clone()?;
            boards[1..].iter().for_each(|layer| live.paste_with(layer, 0, 0, Blend::Difference));
            boards.insert(0, live);
        }
        Ok(StateBoard { boards, states })
    }

    pub(crate) fn into_layers(mut self) -> Vec<Board> {
        self.boards.drain(..usize::from(self.states > 2));
        self.boards
    }

    pub(crate) fn board_count(states: u16) -> usize {
        layers_for(states) + usize::from(states > 2)
    }

    pub(crate) fn layers(&self, corner: Point) -> Layers<'_> {
        Layers { corner, boards: &self.boards[usize::from(self.states > 2)..] }
    }

    /// The width and the height.
    pub fn size(&self) -> (usize, usize) {
        self.boards[0].size()
    }

    /// How many states a cell can have.
    pub fn states(&self) -> u16 {
        self.states
    }

    /// The cells whose state is 1.
    pub fn live(&self) -> &Board {
        &self.boards[0]
    }

    /// The number of cells that are alive or dying.
    pub fn population(&self) -> u64 {
        self.layers((0, 0)).population()
    }

    /// A cell's state, which outside the board is 0.
    pub fn get(&self, x: usize, y: usize) -> u8 {
        self.layers((0, 0)).state((x as i128, y as i128))
    }

    /// Gives a cell a state.
    ///
    /// # Errors
    /// [`Error::OutsideBoard`] or a state that is too high.
    pub fn set(&mut self, x: usize, y: usize, state: u8) -> Result<(), Error> {
        let ((width, height), states) = (self.size(), self.states);
        if x >= width || y >= height {
            return Err(Error::OutsideBoard { x: x as i64, y: y as i64, width, height });
        } else if u16::from(state) >= states {
            return Err(Error::bad_state((x as i128, y as i128), state, states));
        }
        let bits = [state == 1].into_iter().chain((0..8).map(|bit| state >> bit & 1 == 1));
        self.boards.iter_mut().zip(bits).for_each(|(board, bit)| board.set(x, y, bit));
        Ok(())
    }

    /// Copies the states out, row after row.
    ///
    /// # Errors
    /// [`Error::WrongCellCount`].
    pub fn copy_to_cells(&self, cells: &mut [u8]) -> Result<(), Error> {
        if let [board] = &self.boards[..] {
            return board.copy_to_cells(cells);
        }
        let (width, height) = self.size();
        check_count(cells.len(), width, height)?;
        let rows = cells.chunks_mut(width.max(1)).zip(0..);
        rows.for_each(|(row, y)| self.layers((0, 0)).read_row((0, y), row));
        Ok(())
    }

    /// Blends in the layers of `source`, whose states it must have. With more than two states,
    /// [`Blend::Or`] copies the occupied cells, and [`Blend::Xor`] has no meaning.
    pub(crate) fn blend(&mut self, source: &[Board<&[u64]>], (x, y): Point, blend: Blend) {
        let lay = |board: &mut Board, layer, blend| board.view_mut().blend(layer, x, y, blend);
        if self.states == 2 || !matches!(blend, Blend::Copy | Blend::Or) {
            return self.boards.iter_mut().for_each(|board| lay(board, &source[0], blend));
        }
        for (at, board) in self.boards.iter_mut().enumerate() {
            // This kills the cells that are to be replaced.
            lay(board, &source[0], blend);
            source.iter().for_each(|layer| lay(board, layer, Blend::Difference));
            source.get(at.saturating_sub(1)).into_iter().for_each(|own| lay(board, own, Blend::Or));
        }
        source[1..].iter().for_each(|layer| lay(&mut self.boards[0], layer, Blend::Difference));
    }
}

pub(super) fn check_states(cells: &[u8], width: usize, states: u16) -> Result<(), Error> {
    // A test without an early exit takes whole vectors.
    let highest = cells.iter().fold(0, |highest, &state| highest.max(state));
    let is_bad = |state: &u8| u16::from(*state) >= states;
    let first = is_bad(&highest).then(|| cells.iter().position(is_bad)).flatten();
    first.map_or(Ok(()), |at| {
        Err(Error::bad_state(((at % width) as i128, (at / width) as i128), cells[at], states))
    })
}

fn check_count(found: usize, width: usize, height: usize) -> Result<(), Error> {
    let is_right = width.checked_mul(height) == Some(found);
    is_right.then_some(()).ok_or(Error::WrongCellCount { found, width, height })
}
