//! One pass over the same words of several boards, for work in which no cell needs its neighbours.
//!
//! A pass has *outputs*, which it rewrites, and *inputs*, which it only reads. It gives a *gate* one
//! vector of each, from the same place, and stores what the gate returns. Each board has a stride of
//! its own, and no bit outside the [`Area`] is changed.
//!
//! The words are taken in *runs*. Only the ends of a run need care, so the longer it is, the better.
//!
//! ```text
//!   a run for each row    [ head ][ body ][ body ][ tail ]      The head and the tail are masked,
//!                         [ head ][ body ][ body ][ tail ]      and may be short of a vector.
//!
//!   one run for all       a0 a1 a2 b0 b1 b2 c0 c1 c2 d0 ...     Short rows with equal strides. The
//!                        [   head    ][   body    ][ ...        masks repeat with the stride.
//! ```
//!
//! The jobs that use it are in [`count`], [`blend`] and `age`.

#[cfg(feature = "generations")]
pub mod age;
pub mod blend;
pub mod count;
#[cfg(test)]
mod tests;

use core::ops::Range;

use super::vector::{MAX_LANES, Vector};
use crate::word::{cell_mask, low_bits, words_for};

/// The longest stride at which all rows are one run.
const MOST_STRIDE: usize = 32;

/// The cells that a pass is over.
#[derive(Clone, Copy)]
pub struct Area {
    /// The bit of each row's first word at which its cells start.
    pub first_bit: usize,
    pub width: usize,
    pub height: usize,
}

impl Area {
    #[inline(always)]
    fn row_words(&self) -> usize {
        words_for(self.first_bit + self.width)
    }

    /// The bits of a row's word that are cells.
    #[inline(always)]
    fn cells(&self, index: usize) -> u64 {
        let before = if index == 0 { low_bits(self.first_bit) } else { 0 };
        cell_mask(self.first_bit + self.width, index) & !before
    }
}

/// Where one board's part of the area lies: row `y` starts at word `start + y * stride`.
#[derive(Clone, Copy)]
pub struct Operand<Words> {
    pub words: Words,
    pub start: usize,
    pub stride: usize,
}

pub type Output<'a> = Operand<&'a mut [u64]>;

/// An input may lack the area's very first word or its very last, if only a part of that word is
/// cells. What the gate gets in its place is unspecified, and `start` may then have wrapped below 0.
pub type Input<'a> = Operand<&'a [u64]>;

impl<Words> Operand<Words> {
    #[inline(always)]
    fn index(&self, y: usize, at: usize) -> usize {
        self.start.wrapping_add(y * self.stride + at)
    }
}

/// The boards of a pass.
pub struct Cellwise<'a, const OUT: usize, const IN: usize> {
    pub area: Area,
    pub outputs: [Output<'a>; OUT],
    pub inputs: [Input<'a>; IN],
}

impl<const OUT: usize, const IN: usize> Cellwise<'_, OUT, IN> {
    /// Replaces the outputs with `gate(outputs, inputs, cells)`, an `#[inline(always)]` closure.
    /// `cells` marks the bits that are in the area. The others may hold anything.
    #[inline(always)]
    pub fn run<V: Vector>(mut self, mut gate: impl FnMut([V; OUT], [V; IN], V) -> [V; OUT]) {
        let (area, row_words) = (self.area, self.area.row_words());
        if area.width == 0 || area.height == 0 {
            return;
        }
        let period = self.shared_stride().filter(|&stride| {
            (row_words..=MOST_STRIDE.min(row_words + V::LANES)).contains(&stride)
        });
        let (runs, len) = match period {
            Some(stride) => (1, (area.height - 1) * stride + row_words),
            None => (area.height, row_words),
        };
        let body_start = if area.first_bit == 0 { 0 } else { V::LANES };
        let whole_words = len - usize::from(area.cells(row_words - 1) != u64::MAX);
        let body = body_start..(whole_words / V::LANES * V::LANES).max(body_start);

        let (mut masks, mut tail) = ([0; MOST_STRIDE + MAX_LANES], [0; MAX_LANES]);
        let write_masks = |start: usize, masks: &mut [u64]| {
            let mut index = period.map_or(start, |stride| start % stride);
            for (_, mask) in (start..len).zip(masks) {
                *mask = area.cells(index);
                index = if Some(index + 1) == period { 0 } else { index + 1 };
            }
        };
        write_masks(0, &mut masks[..period.unwrap_or(0) + V::LANES]);
        write_masks(body.end, &mut tail[..V::LANES]);
        let (head, tail) = (V::load(&masks), V::load(&tail));

        // Rows without a gap or padding between them need no masks in the body.
        let period =
            period.filter(|&stride| stride != row_words || whole_words != len || body_start != 0);
        for y in 0..runs {
            if body.start != 0 {
                self.end_of_run(y, 0..len.min(V::LANES), head, &mut gate);
            }
            match period {
                _ if body.is_empty() => {}
                Some(stride) => self.body::<V, true>(y, &body, (&masks, stride), &mut gate),
                None => self.body::<V, false>(y, &body, (&masks, 1), &mut gate),
            }
            if body.end < len {
                self.end_of_run(y, body.end..len, tail, &mut gate);
            }
        }
    }

    #[inline(always)]
    fn shared_stride(&self) -> Option<usize> {
        let of_outputs = self.outputs.iter().map(|output| output.stride);
        let mut strides = of_outputs.chain(self.inputs.iter().map(|input| input.stride));
        strides.next().filter(|&first| strides.all(|stride| stride == first))
    }

    /// Takes up to a vector of the words of run `y`.
    #[inline(always)]
    fn end_of_run<V: Vector>(
        &mut self,
        y: usize,
        words: Range<usize>,
        cells: V,
        gate: &mut impl FnMut([V; OUT], [V; IN], V) -> [V; OUT],
    ) {
        let (mut old, mut read) = ([cells; OUT], [cells; IN]);
        for (vector, output) in old.iter_mut().zip(&self.outputs) {
            *vector = V::load_within(output.words, output.index(y, words.start));
        }
        for (vector, input) in read.iter_mut().zip(&self.inputs) {
            *vector = V::load_within(input.words, input.index(y, words.start));
        }
        let new = gate(old, read, cells);
        for (at, output) in self.outputs.iter_mut().enumerate() {
            let (first, new) = (output.index(y, words.start), cells.select(new[at], old[at]));
            let place = &mut output.words[first..][..words.len().min(V::LANES)];
            V::store_pair_within([new; 2], place);
        }
    }

    /// Takes whole vectors of the words of run `y`. Unless it is `MASKED`, all their bits are cells.
    #[inline(always)]
    fn body<V: Vector, const MASKED: bool>(
        &mut self,
        y: usize,
        words: &Range<usize>,
        (masks, period): (&[u64; MOST_STRIDE + MAX_LANES], usize),
        gate: &mut impl FnMut([V; OUT], [V; IN], V) -> [V; OUT],
    ) {
        let (mut outputs, mut inputs) = ([core::ptr::null_mut(); OUT], [core::ptr::null(); IN]);
        for (first, output) in outputs.iter_mut().zip(&mut self.outputs) {
            let start = output.index(y, words.start);
            *first = output.words[start..][..words.len()].as_mut_ptr();
        }
        for (first, input) in inputs.iter_mut().zip(&self.inputs) {
            *first = input.words[input.index(y, words.start)..][..words.len()].as_ptr();
        }
        assert!(period <= MOST_STRIDE);
        let (mut phase, advance) = (words.start % period, V::LANES % period);
        for at in (0..words.len() / V::LANES).map(|vector| vector * V::LANES) {
            // SAFETY: each pointer leads to `words.len()` words, of which a vector is left at `at`.
            // The phase stays below the period, and the masks reach a vector past that.
            unsafe {
                let cells = if MASKED { V::read(masks.as_ptr().add(phase)) } else { V::splat(!0) };
                let (mut old, mut read) = ([cells; OUT], [cells; IN]);
                for (vector, first) in old.iter_mut().zip(outputs) {
                    *vector = V::read(first.add(at));
                }
                for (vector, first) in read.iter_mut().zip(inputs) {
                    *vector = V::read(first.add(at));
                }
                for (index, new) in gate(old, read, cells).into_iter().enumerate() {
                    let new = if MASKED { cells.select(new, old[index]) } else { new };
                    new.write(outputs[index].add(at));
                }
            }
            phase =
                if phase < period - advance { phase + advance } else { phase + advance - period };
        }
    }
}
