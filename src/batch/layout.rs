//! How the boards of a batch lie in memory.
//!
//! They come in blocks. Many small boards are [`sliced`], 512 to a block. Large boards fill their
//! vectors by themselves, and a few small ones would leave most of a slice empty, so each of those
//! is a block of its own, laid out as any [`Board`].

use crate::board::{Board, owned_stride};
use crate::error::Error;
use crate::kernel::bytes::{self, Byte};
use crate::kernel::isa::Backend;
use crate::kernel::lanes::sliced::count::{Count, Target};
use crate::kernel::lanes::sliced::{self, Slice, transpose};
use crate::word::{WORD, merge};

/// Besides its words, a generation of a block costs about as much as this many cells.
const BLOCK_OVERHEAD: u64 = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BatchLayout {
    pub count: usize,
    pub width: usize,
    pub height: usize,
    pub is_sliced: bool,
    pub block_words: usize,
}

impl BatchLayout {
    /// Sliced or plain, whichever is faster to step.
    pub fn new(count: usize, width: usize, height: usize) -> Result<BatchLayout, Error> {
        let plain = BatchLayout::plain(count, width, height)?;
        if !(1..=sliced::MAX_CELLS).contains(&plain.area()) {
            return Ok(plain);
        }
        let block_words = plain.area() * size_of::<Slice>() / size_of::<u64>();
        let sliced = BatchLayout { is_sliced: true, block_words, ..plain };
        Ok(if sliced.cost() < plain.cost() { sliced } else { plain })
    }

    /// A block for each board.
    pub fn plain(count: usize, width: usize, height: usize) -> Result<BatchLayout, Error> {
        let bytes = width.checked_mul(height).and(Board::bytes_needed(width, height));
        let block_words = bytes.ok_or(Error::TooLarge { width, height })? / size_of::<u64>();
        Ok(BatchLayout { count, width, height, is_sliced: false, block_words })
    }

    /// The cells of one board.
    pub fn area(&self) -> usize {
        self.width * self.height
    }

    /// The boards in a full block.
    pub fn block_boards(&self) -> usize {
        if self.is_sliced { sliced::BOARDS } else { 1 }
    }

    /// The cells in a full block.
    pub fn block_cells(&self) -> usize {
        self.block_boards() * self.area()
    }

    pub fn blocks(&self) -> usize {
        self.count.div_ceil(self.block_boards())
    }

    /// The boards in this block.
    pub fn boards_in(&self, block: usize) -> usize {
        (self.count - block * self.block_boards()).min(self.block_boards())
    }

    /// The memory of all blocks, unless that overflows.
    pub fn bytes(&self) -> Option<usize> {
        self.blocks().checked_mul(self.block_words)?.checked_mul(size_of::<u64>())
    }

    /// The time of a generation of one block, in cell updates at full speed.
    pub fn block_cost(&self) -> u64 {
        (self.block_words as u64).saturating_mul(WORD as u64).saturating_add(BLOCK_OVERHEAD)
    }

    /// The time of a generation of all blocks, in cell updates at full speed.
    pub fn cost(&self) -> u64 {
        self.block_cost().saturating_mul(self.blocks() as u64)
    }

    /// The board that a plain block is.
    pub fn view<S: AsRef<[u64]>>(&self, block: S) -> Board<S> {
        Board::from_words(block, self.width, self.height, owned_stride(self.width))
            .expect("a block fits its board")
    }

    /// The size of [`block_as_board`](BatchLayout::block_as_board).
    pub fn block_size(&self) -> (usize, usize) {
        if self.is_sliced { (self.block_words * WORD, 1) } else { (self.width, self.height) }
    }

    /// The cells of a block as one board, for work in which no cell needs its neighbours.
    pub fn block_as_board<S: AsRef<[u64]>>(&self, block: S) -> Board<S> {
        let (width, height) = self.block_size();
        let stride = self.block_words / height.max(1);
        Board::from_words(block, width, height, stride).expect("a block is whole rows")
    }

    /// Fills a block from the cells of its boards, and returns whether all of them were 0 or 1.
    pub fn pack(&self, backend: Backend, cells: &[Byte], block: &mut [u64]) -> bool {
        if !self.is_sliced {
            return self.view(block).pack_bytes(backend, 0, cells);
        }
        let (block, mut is_valid) = (block.as_chunks_mut().0, false);
        backend.run_without_circuit(transpose::Pack { cells, block, is_valid: &mut is_valid });
        is_valid
    }

    /// Undoes [`pack`](BatchLayout::pack).
    pub fn unpack(&self, backend: Backend, block: &[u64], cells: &mut [Byte]) {
        if !self.is_sliced {
            return self.view(block).unpack_bytes(backend, 0, cells);
        }
        backend.run_without_circuit(transpose::Unpack { block: block.as_chunks().0, cells });
    }

    /// Gives each board of a block its population.
    pub fn count(&self, backend: Backend, block: &[u64], counts: &mut [u64]) {
        if !self.is_sliced {
            return counts.fill(self.view(block).population());
        }
        backend.run_without_circuit(Count {
            block: block.as_chunks().0,
            target: Target::Dead,
            counts,
        });
    }

    /// Copies board `index` of a block to a board of the same size.
    pub fn read_board(&self, block: &[u64], index: usize, board: &mut Board<&mut [u64]>) {
        if !self.is_sliced {
            return board.paste(&self.view(block), 0, 0);
        }
        let slices: &[Slice] = block.as_chunks().0;
        for (y, row) in slices.chunks(self.width).enumerate() {
            for (word, slices) in board.row_words_mut(y).iter_mut().zip(row.chunks(WORD)) {
                let cell = |slice: &Slice| slice[index / WORD] >> (index % WORD) & 1;
                *word = slices.iter().rev().fold(0, |cells, slice| cells << 1 | cell(slice));
            }
        }
    }

    /// Undoes [`read_board`](BatchLayout::read_board).
    pub fn write_board<S: AsRef<[u64]>>(&self, block: &mut [u64], index: usize, board: &Board<S>) {
        if !self.is_sliced {
            return self.view(block).paste(board, 0, 0);
        }
        let slices: &mut [Slice] = block.as_chunks_mut().0;
        for (y, row) in slices.chunks_mut(self.width).enumerate() {
            for (word, slices) in board.row_words(y).iter().zip(row.chunks_mut(WORD)) {
                for (x, slice) in slices.iter_mut().enumerate() {
                    let bit = index % WORD;
                    merge(&mut slice[index / WORD], 1 << bit, word >> x << bit);
                }
            }
        }
    }

    /// Checks that this many values are one for each cell of each board.
    pub fn check_len(&self, len: usize) -> Result<(), Error> {
        match count_boards(len, self.width, self.height)? {
            found if found == self.count || self.area() == 0 => Ok(()),
            found => Err(Error::WrongBoardCount { found, count: self.count }),
        }
    }

    /// Names the first of the cells of all boards that is not 0 or 1. There must be one.
    #[cold]
    pub fn bad_cell(&self, cells: &[Byte]) -> Error {
        let values = bytes::values(cells);
        let at = values.iter().take_while(|&&value| value <= 1).count();
        let (board, cell, value) = (at / self.area(), at % self.area(), values[at].into());
        let (x, y) = (cell % self.width, cell / self.width);
        Error::BadBatchCell { board, x, y, value, count: self.count }
    }
}

/// How many boards this many cells are. No cells are no boards, whatever their size.
pub fn count_boards(len: usize, width: usize, height: usize) -> Result<usize, Error> {
    match width.checked_mul(height) {
        _ if len == 0 => Ok(0),
        None | Some(0) => Err(Error::WrongCellCount { found: len, width, height }),
        Some(area) if len.is_multiple_of(area) => Ok(len / area),
        Some(area) => {
            let (board, x, y) = (len / area, len % area % width, len % area / width);
            Err(Error::PartialBoard { found: len, width, height, board, x, y })
        }
    }
}
