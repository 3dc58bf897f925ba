//! Conversion to and from the bits of [`bitvec`].

use core::ops::Range;

use alloc::vec::Vec;

use bitvec::domain::Domain;
use bitvec::index::BitIdx;
use bitvec::mem::{BitRegister, bits_of};
use bitvec::prelude::{BitOrder, BitSlice, BitStore, BitVec};

use super::Board;
use super::cells::check_cell_count;
use crate::error::Error;
use crate::kernel::bits::{STREAM_WORDS, Stream, Transfer};
use crate::kernel::isa::Backend;
use crate::word::{WORD, low_bits};

// bitvec stores bits in `u64` only on 64-bit targets.
#[cfg(target_pointer_width = "64")]
impl<S: AsRef<[u64]>> Board<S> {
    /// A row's cells as bits, without a copy. Only on 64-bit targets.
    ///
    /// # Panics
    /// If the row is outside the board.
    ///
    /// ```
    /// let board: lifebits::Board = "..OO".parse()?;
    /// assert_eq!(board.row(0).first_one(), Some(2));
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    #[track_caller]
    pub fn row(&self, y: usize) -> &BitSlice<u64, bitvec::order::Lsb0> {
        &BitSlice::from_slice(self.row_words(y))[..self.width]
    }

    /// A row's cells as bits, to write to. Only on 64-bit targets.
    ///
    /// # Panics
    /// If the row is outside the board.
    ///
    /// ```
    /// let mut board: lifebits::Board = "..OO".parse()?;
    /// board.row_mut(0).reverse();
    /// assert_eq!(board.to_string(), "OO..\n");
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    #[track_caller]
    pub fn row_mut(&mut self, y: usize) -> &mut BitSlice<u64, bitvec::order::Lsb0>
    where
        S: AsMut<[u64]>,
    {
        let width = self.width;
        &mut BitSlice::from_slice_mut(self.row_words_mut(y))[..width]
    }
}

impl Board {
    /// Copies a board from `width * height` bits: row after row with no padding, in any storage
    /// type and bit order.
    ///
    /// # Errors
    /// [`Error::WrongCellCount`], and those of [`Board::new`].
    ///
    /// ```
    /// use lifebits::bitvec::prelude::*;
    ///
    /// let board = lifebits::Board::from_bits(bits![u8, Msb0; 1, 0, 0, 0, 1, 1], 3, 2)?;
    /// assert_eq!(board.to_string(), "O..\n.OO\n");
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn from_bits<T: BitStore, O: BitOrder>(
        bits: &BitSlice<T, O>,
        width: usize,
        height: usize,
    ) -> Result<Board, Error> {
        check_cell_count(bits.len(), width, height)?;
        let mut board = Board::new(width, height)?;
        board.copy_from_bits(bits).map(|()| board)
    }
}

impl<S: AsRef<[u64]> + AsMut<[u64]>> Board<S> {
    /// Replaces the cells with `width * height` bits, which are laid out as for [`Board::from_bits`].
    ///
    /// # Errors
    /// [`Error::WrongCellCount`]. The board is left as it was.
    ///
    /// ```
    /// use lifebits::bitvec::prelude::*;
    ///
    /// let mut board = lifebits::Board::new(8, 2)?;
    /// board.copy_from_bits([0xc0u8, 0x01].view_bits::<Msb0>())?;
    /// assert_eq!(board.to_string(), "OO......\n.......O\n");
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn copy_from_bits<T: BitStore, O: BitOrder>(
        &mut self,
        bits: &BitSlice<T, O>,
    ) -> Result<(), Error> {
        check_cell_count(bits.len(), self.width, self.height)?;
        let mut stream = Stream([[0; 8]; _]);
        for part in parts(self.size()) {
            let bits = &bits[part.bits.clone()];
            read_elements(bits, stream.0.as_flattened_mut());
            let words = &mut self.words.as_mut()[part.first_word(self.stride)..];
            fill_board(part.transfer(words, self.stride, &mut stream, bits));
        }
        Ok(())
    }
}

impl<S: AsRef<[u64]>> Board<S> {
    /// Copies the cells to `width * height` bits, which are laid out as for [`Board::from_bits`].
    ///
    /// # Errors
    /// [`Error::WrongCellCount`]. The bits are left as they were.
    ///
    /// ```
    /// use lifebits::bitvec::prelude::*;
    ///
    /// let mut frame = [0u8; 2];
    /// let board: lifebits::Board = "OO......\n.......O".parse()?;
    /// board.copy_to_bits(frame.view_bits_mut::<Msb0>())?;
    /// assert_eq!(frame, [0xc0, 0x01]);
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn copy_to_bits<T: BitStore, O: BitOrder>(
        &self,
        bits: &mut BitSlice<T, O>,
    ) -> Result<(), Error> {
        check_cell_count(bits.len(), self.width, self.height)?;
        let mut stream = Stream([[0; 8]; _]);
        for part in parts(self.size()) {
            let bits = &mut bits[part.bits.clone()];
            let words = &self.words.as_ref()[part.first_word(self.stride)..];
            fill_stream(part.transfer(words, self.stride, &mut stream, bits));
            write_elements(stream.0.as_flattened(), bits);
        }
        Ok(())
    }

    /// Copies the cells into a new vector of `width * height` bits: row after row with no padding.
    ///
    /// # Errors
    /// [`Error::TooLarge`] or [`Error::OutOfMemory`].
    ///
    /// ```
    /// use lifebits::bitvec::prelude::*;
    ///
    /// let bits: BitVec<u8, Msb0> = "O..\n.OO".parse::<lifebits::Board>()?.to_bitvec()?;
    /// assert_eq!(bits.as_raw_slice(), [0b1000_1100]);
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn to_bitvec<T: BitStore, O: BitOrder>(&self) -> Result<BitVec<T, O>, Error> {
        let too_large = || Error::TooLarge { width: self.width, height: self.height };
        let len = self.width.checked_mul(self.height).ok_or_else(too_large)?;
        let element_count = bitvec::mem::elts::<T>(len);
        let mut elements = Vec::new();
        (elements.try_reserve_exact(element_count))
            .map_err(|_| Error::OutOfMemory { bytes: len.div_ceil(8) })?;
        elements.resize_with(element_count, || T::ZERO);
        let mut bits = BitVec::try_from_vec(elements).map_err(|_| too_large())?;
        bits.truncate(len);
        self.copy_to_bits(&mut bits).map(|()| bits)
    }
}

/// As much of a board as a stream holds: some whole rows, or a stretch of one.
struct Part {
    corner: (usize, usize),
    size: (usize, usize),
    /// Its place among all the bits.
    bits: Range<usize>,
}

fn parts((width, height): (usize, usize)) -> impl Iterator<Item = Part> {
    const CELLS: usize = STREAM_WORDS * WORD;
    let rows = (CELLS / width.max(1)).max(1);
    (0..if width == 0 { 0 } else { height }).step_by(rows).flat_map(move |y| {
        (0..width).step_by(CELLS).map(move |x| {
            let (start, size) = (y * width + x, (CELLS.min(width - x), rows.min(height - y)));
            Part { corner: (x, y), size, bits: start..start + size.0 * size.1 }
        })
    })
}

impl Part {
    fn first_word(&self, stride: usize) -> usize {
        self.corner.1 * stride + self.corner.0 / WORD
    }

    fn transfer<'a, Words, T: BitStore, O: BitOrder>(
        &self,
        words: Words,
        stride: usize,
        stream: &'a mut Stream,
        bits: &BitSlice<T, O>,
    ) -> Transfer<'a, Words> {
        let ((width, height), first_bit) = (self.size, bits.as_bitptr().bit().into_inner().into());
        let reversed_bits = if is_reversed::<T::Mem, O>() { bits_of::<T::Mem>() } else { 1 };
        Transfer { words, stride, width, height, stream, first_bit, reversed_bits }
    }
}

/// Not generic, so that the kernel is compiled in this crate, with this crate's profile.
#[inline(never)]
fn fill_board(job: Transfer<'_, &mut [u64]>) {
    Backend::best().run_without_circuit(job);
}

#[inline(never)]
fn fill_stream(job: Transfer<'_, &[u64]>) {
    Backend::best().run_without_circuit(job);
}

/// Each index of a bit in an element, and the position that the order gives it.
fn positions<M: BitRegister, O: BitOrder>() -> impl Iterator<Item = (usize, usize)> {
    let position = |index| O::at::<M>(index).into_inner().into();
    (0..=u8::MAX).map_while(|index| BitIdx::new(index).ok()).map(position).enumerate()
}

/// Whether an element's first cell is its top bit, and so on down, as under `Msb0`.
fn is_reversed<M: BitRegister, O: BitOrder>() -> bool {
    positions::<M, O>().all(|(index, position)| index + position == bits_of::<M>() - 1)
}

/// Whether the kernel knows the order. One that a caller has defined is followed bit by bit.
fn is_usual<M: BitRegister, O: BitOrder>() -> bool {
    is_reversed::<M, O>() || positions::<M, O>().all(|(index, position)| index == position)
}

/// Copies each element that holds any of the bits to the start of `bytes`.
fn read_elements<T: BitStore, O: BitOrder>(bits: &BitSlice<T, O>, bytes: &mut [u8]) {
    fn put<M: BitRegister, O: BitOrder>(element: M, is_usual: bool, slot: &mut [u8]) {
        let value = element.as_u64();
        let moved = |(index, position): (usize, usize)| (value >> position & 1) << index;
        let value = if is_usual { value } else { positions::<M, O>().map(moved).sum() };
        slot[..size_of::<M>()].copy_from_slice(&value.to_le_bytes()[..size_of::<M>()]);
    }

    let (head, body, tail) = match bits.domain() {
        Domain::Enclave(only) => (Some(only), &[][..], None),
        Domain::Region { head, body, tail } => (head, body, tail),
    };
    let (size, is_usual) = (size_of::<T::Mem>(), is_usual::<T::Mem, O>());
    let (first, rest) = bytes.split_at_mut(if head.is_some() { size } else { 0 });
    let (slots, last) = rest.split_at_mut(body.len() * size);
    for (element, slot) in body.iter().zip(slots.chunks_exact_mut(size)) {
        put::<_, O>(element.load_value(), is_usual, slot);
    }
    head.inspect(|element| put::<_, O>(element.load_value(), is_usual, first));
    tail.inspect(|element| put::<_, O>(element.load_value(), is_usual, last));
}

/// Undoes [`read_elements`]. What else the first and the last element hold stays as it is.
fn write_elements<T: BitStore, O: BitOrder>(bytes: &[u8], bits: &mut BitSlice<T, O>) {
    fn take<M: BitRegister, O: BitOrder>(slot: &[u8], is_usual: bool) -> M {
        let mut bytes = [0; 8];
        bytes[..size_of::<M>()].copy_from_slice(&slot[..size_of::<M>()]);
        let value = u64::from_le_bytes(bytes);
        let moved = |(index, position): (usize, usize)| (value >> index & 1) << position;
        let value = if is_usual { value } else { positions::<M, O>().map(moved).sum() };
        M::try_from(value & low_bits(bits_of::<M>())).unwrap_or(M::ZERO)
    }

    let (head, body, tail) = match bits.domain_mut() {
        Domain::Enclave(only) => (Some(only), &mut [][..], None),
        Domain::Region { head, body, tail } => (head, body, tail),
    };
    let (size, is_usual) = (size_of::<T::Mem>(), is_usual::<T::Mem, O>());
    let (first, rest) = bytes.split_at(if head.is_some() { size } else { 0 });
    let (slots, last) = rest.split_at(body.len() * size);
    for (element, slot) in body.iter_mut().zip(slots.chunks_exact(size)) {
        element.store_value(take::<_, O>(slot, is_usual));
    }
    for (element, slot) in [(head, first), (tail, last)] {
        if let Some(mut element) = element {
            element.store_value(take::<_, O>(slot, is_usual));
        }
    }
}
