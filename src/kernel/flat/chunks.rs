//! How a flat board is cut into chunks, and how the scratch is laid out for one.
//!
//! The scratch holds three masks, and then a plane for each vector that the circuit keeps. Each is
//! laid out as the board's words are. A plane has room for these rows:
//!
//! ```text
//!   first      on a torus, the board's first row as it was
//!   above      the previous chunk's last row; at the top, dead cells or the board's last row
//!   chunk      starts on a whole vector
//!   below      the next chunk's first row; at the bottom, dead cells or `first`
//! ```

use crate::word::{WORD, cell_mask, words_for};

/// The cells that are set in a mask.
#[derive(Clone, Copy)]
pub enum Mask {
    /// Those whose left neighbour is not beyond the edge.
    HasLeft,
    HasRight,
    /// All of them, but not the padding.
    Cells,
}

pub const MASKS: [Mask; 3] = [Mask::HasLeft, Mask::HasRight, Mask::Cells];

/// The longest stride that is stepped flat. Longer rows leave little of a vector idle.
pub const fn most_stride(lanes: usize) -> usize {
    if lanes < 4 { 8 * lanes } else { 24 }
}

/// The longest stride at which a board of this width is stepped flat. Rows of a single word get no
/// masks or planes, which would take longer to allocate than a small board takes to step.
pub const fn most_stride_for(width: usize, lanes: usize) -> usize {
    if width <= WORD { 1 } else { most_stride(lanes) }
}

/// The most words in a chunk. The masks and the planes then fit in the first cache.
pub const fn most_chunk_words(lanes: usize) -> usize {
    16 * most_stride(lanes)
}

/// The words in each mask and each plane. It is a constant so that one pointer reaches them all.
pub const fn plane_len(lanes: usize) -> usize {
    most_chunk_words(lanes) + 3 * most_stride(lanes)
}

/// The scratch for a circuit that keeps this many vectors of a row.
pub const fn scratch_words(lanes: usize, planes: usize) -> usize {
    (MASKS.len() + planes) * plane_len(lanes)
}

/// What a call needs to know of a board. It is worked out once, since a call may be very short.
#[derive(Clone, Copy, Debug)]
pub struct Chunks {
    pub(super) lanes: usize,
    pub(super) stride: usize,
    /// A row's last cell.
    pub(super) last: usize,
    pub(super) wraps: bool,
    pub(super) has_padding: bool,
    /// The words up to the board's last cell, and up to the end of that row's stride.
    pub(super) words: usize,
    pub(super) end: usize,
    /// The fewest words that are whole rows and whole pairs of vectors. The masks repeat after them.
    pub(super) period: usize,
    /// The words in each chunk but the last. They are whole periods.
    pub(super) chunk: usize,
}

impl Chunks {
    /// For a board that has cells, in chunks of `chunk_words` or fewer if they can be.
    pub fn new(
        [width, height, stride]: [usize; 3],
        wraps: bool,
        lanes: usize,
        chunk_words: usize,
    ) -> Chunks {
        assert!(width != 0 && height != 0);
        assert!((words_for(width)..=most_stride_for(width, lanes)).contains(&stride));
        let period = stride * ((2 * lanes) >> stride.trailing_zeros()).max(1);
        Chunks {
            lanes,
            stride,
            last: width - 1,
            wraps,
            has_padding: width != stride * WORD,
            words: (height - 1) * stride + words_for(width),
            end: height * stride,
            period,
            chunk: (chunk_words.min(most_chunk_words(lanes)) / period).max(1) * period,
        }
    }

    /// Puts the masks in the scratch, where they serve every later call.
    pub fn write_masks(&self, scratch: &mut [u64]) {
        if self.stride == 1 {
            return;
        }
        for (mask, words) in MASKS.into_iter().zip(scratch.chunks_mut(plane_len(self.lanes))) {
            let in_use = self.chunk.min(self.end).max(self.period) + 2 * most_stride(self.lanes);
            for (word, index) in words[..in_use].iter_mut().zip((0..self.stride).cycle()) {
                *word = match mask {
                    Mask::HasLeft => !u64::from(index == 0),
                    Mask::HasRight => cell_mask(self.last, index),
                    Mask::Cells => cell_mask(self.last + 1, index),
                };
            }
        }
    }
}
