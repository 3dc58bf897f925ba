//! From rows of dots to rows of pixels.
//!
//! Only the last stage handles pixels. The others work once for each dot, however large it is:
//!
//! ```text
//!   cells or counts -> shades -> shades over their trail -> colours -> widened and copied down
//!   cells, if there is no trail ----------------------------^
//! ```
//!
//! Colours come a vector at a time. The other stages are plain loops, which the compiler vectorises
//! as part of the job. Those that would gain nothing by that are not inlined into it.

use core::ops::Range;

use alloc::vec::Vec;

use super::colours::{Colours, Pixel};
use super::tally::Tally;
use crate::board::Board;
use crate::error::Error;
use crate::kernel::vector::{Vector, VectorJob};
use crate::memory::zeros;
use crate::word::{WORD, read_at};

/// The shade at which a trail starts, dim enough to tell it from a live cell.
const TRAIL_SHADE: u8 = 128;

/// A wide dot's pixels are filled this many at a time.
const RUN: usize = 8;

/// One row at each stage of its way, padded to whole words of dots.
pub struct Stages {
    shades: Vec<u8>,
    colours: Vec<u8>,
    widened: Vec<u8>,
}

impl Stages {
    /// For rows of `width` pixels, in dots of `side`.
    pub fn new(width: usize, side: usize) -> Result<Stages, Error> {
        let dots = width.div_ceil(side).next_multiple_of(WORD);
        let pixels = |count: usize| zeros(count.saturating_mul(size_of::<Pixel>()));
        Ok(Stages { shades: zeros(dots)?, colours: pixels(dots)?, widened: pixels(width + RUN)? })
    }

    /// The dots in a padded row.
    pub fn dots(&self) -> usize {
        self.shades.len()
    }
}

/// Rows of dots.
pub enum Dots<'a> {
    /// The cells of a board from a column on, in some of its rows.
    Cells(Board<&'a [u64]>, usize, Range<usize>),
    /// Counts, or cells of more than two states.
    Tally(&'a Tally),
}

/// Paints dots as far as the pixels go, and ages their trail by a frame.
pub struct Paint<'a> {
    pub dots: Dots<'a>,
    /// The pixels along a dot's side.
    pub side: usize,
    pub colours: &'a Colours,
    pub trail_frames: u8,
    /// The shade that each dot has if its cells are dead, in rows as long as those of `stages`.
    /// It is empty if there is no trail.
    pub trail: &'a mut [u8],
    pub stages: &'a mut Stages,
    /// Rows of `width` pixels, which start `stride` bytes apart.
    pub pixels: &'a mut [u8],
    pub width: usize,
    pub stride: usize,
}

impl VectorJob for Paint<'_> {
    #[inline(always)]
    fn run<V: Vector>(self) {
        let Paint { dots, side, colours, trail_frames, trail, stages, width, .. } = self;
        let Stages { shades, colours: coloured, widened } = stages;
        let (coloured, widened) = (coloured.as_chunks_mut().0, widened.as_chunks_mut().0);
        let two_colours = [colours.list[0], colours.list[255]].map(u32::from_ne_bytes);
        let fading = Fading::over(trail_frames);
        let mut rows = self.pixels.chunks_mut(self.stride);
        for index in 0..dots.rows() {
            let Some(first) = rows.next() else { break };
            let first = &mut first.as_chunks_mut().0[..width];
            let target = if side == 1 { &mut *first } else { &mut *coloured };
            match &dots {
                Dots::Cells(board, left, rows) if trail_frames == 0 => {
                    colour_cells::<V>(
                        board.row_words(rows.start + index),
                        *left,
                        two_colours,
                        target,
                    );
                }
                _ => {
                    let trail = trail.get_mut(index * shades.len()..).unwrap_or_default();
                    dots.shade::<V>(index, fading, trail, shades);
                    colour_shades::<V>(shades, colours, target);
                }
            }
            if side > 1 {
                widen(coloured, side, widened);
                // The caller's pixels may be slow to read, so each row is copied from ours.
                first.copy_from_slice(&widened[..width]);
                for row in rows.by_ref().take(side - 1) {
                    row.as_chunks_mut().0[..width].copy_from_slice(&widened[..width]);
                }
            }
        }
    }
}

impl Dots<'_> {
    fn rows(&self) -> usize {
        match self {
            Dots::Cells(_, _, rows) => rows.len(),
            Dots::Tally(tally) => tally.rows(),
        }
    }

    /// Shades a row, over its trail.
    #[inline(always)]
    fn shade<V: Vector>(&self, index: usize, fading: Fading, trail: &mut [u8], shades: &mut [u8]) {
        if let Dots::Tally(tally) = self {
            tally.shade_row(index, shades);
        }
        let blocks = shades.as_chunks_mut().0.iter_mut().zip(trail.as_chunks_mut().0);
        match self {
            Dots::Cells(board, left, rows) => {
                let row = board.row_words(rows.start + index);
                for (word, (shades, trail)) in blocks.enumerate() {
                    let mut cells = V::unpack(read_at(row, left + word * WORD));
                    cells.iter_mut().for_each(|cell| *cell = cell.wrapping_neg());
                    (*shades, *trail) = fading.apply(cells, *trail);
                }
            }
            Dots::Tally(_) => blocks.for_each(|(shades, trail)| {
                (*shades, *trail) = fading.apply(*shades, *trail);
            }),
        }
    }
}

/// A trail starts at one shade, and falls by a step in each frame.
#[derive(Clone, Copy)]
struct Fading {
    start: u8,
    step: u8,
}

impl Fading {
    fn over(frames: u8) -> Fading {
        let step = (TRAIL_SHADE / frames.max(1)).max(1);
        Fading { start: step * frames, step }
    }

    /// The shades over their trail, and the trail for the next frame.
    #[inline(always)]
    fn apply(self, mut shades: [u8; WORD], mut trail: [u8; WORD]) -> ([u8; WORD], [u8; WORD]) {
        for x in 0..WORD {
            let older = trail[x].saturating_sub(self.step);
            (shades[x], trail[x]) = (shades[x].max(trail[x]), shades[x].min(self.start).max(older));
        }
        (shades, trail)
    }
}

#[inline(always)]
fn colour_cells<V: Vector>(row: &[u64], left: usize, colours: [u32; 2], pixels: &mut [Pixel]) {
    fill_in_blocks(
        pixels,
        #[inline(always)]
        |word| read_at(row, left + word * WORD),
        #[inline(always)]
        |&cells, x| V::choose(cells >> x, colours),
    );
}

#[inline(always)]
fn colour_shades<V: Vector>(shades: &[u8], colours: &Colours, pixels: &mut [Pixel]) {
    match colours.mixer {
        // Narrower vectors mix no faster than the list is looked up.
        Some(mixer) if V::LANES >= 4 => {
            fill_in_blocks(
                pixels,
                #[inline(always)]
                |word| &shades.as_chunks::<WORD>().0[word],
                #[inline(always)]
                |shades, x| mixer.mix_many::<V>(&shades[x..]),
            );
        }
        _ => look_up(shades, &colours.list, pixels),
    }
}

#[inline(never)]
fn look_up(shades: &[u8], list: &[Pixel; 256], pixels: &mut [Pixel]) {
    for (pixel, &shade) in pixels.iter_mut().zip(shades) {
        *pixel = list[usize::from(shade)];
    }
}

/// Fills pixels a word's worth at a time. `block` gives the dots of each word, and `colour` the
/// pixels of those from one of them on. A last part of a word is coloured whole, aside.
#[inline(always)]
fn fill_in_blocks<B, V: Vector>(
    pixels: &mut [Pixel],
    block: impl Fn(usize) -> B,
    colour: impl Fn(&B, usize) -> V,
) {
    let (whole, rest) = pixels.as_chunks_mut();
    for (word, pixels) in whole.iter_mut().enumerate() {
        fill_block(pixels, block(word), &colour);
    }
    if !rest.is_empty() {
        let mut last = [[0; 4]; WORD];
        fill_block(&mut last, block(whole.len()), &colour);
        rest.copy_from_slice(&last[..rest.len()]);
    }
}

#[inline(always)]
fn fill_block<B, V: Vector>(pixels: &mut [Pixel; WORD], dots: B, colour: &impl Fn(&B, usize) -> V) {
    for index in 0..WORD / 2 / V::LANES {
        let x = 2 * V::LANES * index;
        colour(&dots, x).store_bytes(pixels[x..].as_flattened_mut());
    }
}

/// Repeats each dot `side` times, up to the last [`RUN`] of the pixels, which may take anything.
#[inline(always)]
fn widen(dots: &[Pixel], side: usize, pixels: &mut [Pixel]) {
    match side {
        // A store for each of such narrow dots would take longer than copying their rows does.
        2 => repeat::<2>(dots, pixels),
        3 => repeat::<3>(dots, pixels),
        4 => repeat::<4>(dots, pixels),
        _ => repeat_in_runs(dots, side, pixels),
    }
}

#[inline(always)]
fn repeat<const SIDE: usize>(dots: &[Pixel], pixels: &mut [Pixel]) {
    for (pixels, &dot) in pixels.as_chunks_mut::<SIDE>().0.iter_mut().zip(dots) {
        // As a number, it is one lane and not four.
        let dot = u32::from_ne_bytes(dot);
        for pixel in pixels {
            *pixel = dot.to_ne_bytes();
        }
    }
}

#[inline(never)]
fn repeat_in_runs(dots: &[Pixel], side: usize, mut pixels: &mut [Pixel]) {
    for &dot in dots {
        // What spills into the next dot is overwritten in its turn.
        let mut at = 0;
        while at < side {
            let Some(run) = pixels[at..].first_chunk_mut::<RUN>() else { return };
            (*run, at) = ([dot; RUN], at + RUN);
        }
        pixels = &mut pixels[side..];
    }
}
