//! Turns a fuzzer's bytes into the choices that make a case.
//!
//! The first four bytes seed a generator that makes every choice, so even an empty input gives a
//! whole, varied case. Each later byte alters one choice, so a fuzzer can still make a small change
//! to a case that it found useful.

use std::ops::RangeInclusive;

use lifebits::Rule;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// A case that can be made from choices.
pub trait Choose: Sized {
    fn choose(choices: &mut Choices<'_>) -> Self;

    fn decode(input: &[u8]) -> Self {
        let (seed, changes) = input.split_at(input.len().min(4));
        let seed = seed.iter().fold(0, |seed, &byte| seed << 8 | u64::from(byte));
        let generator = Xoshiro256PlusPlus::seed_from_u64(seed);
        Self::choose(&mut Choices { generator, changes: changes.iter() })
    }
}

pub struct Choices<'a> {
    generator: Xoshiro256PlusPlus,
    changes: std::slice::Iter<'a, u8>,
}

impl Choices<'_> {
    pub fn word(&mut self) -> u64 {
        let change = self.changes.next().map_or(0, |&byte| u64::from(byte));
        self.generator.next_u64() ^ change
    }

    /// Each number is as likely as any other.
    pub fn among(&mut self, range: RangeInclusive<usize>) -> usize {
        range.start() + (self.word() % (range.end() - range.start() + 1) as u64) as usize
    }

    /// A number up to `most`. Each count of binary digits is about as likely as any other.
    pub fn mostly_small(&mut self, most: usize) -> usize {
        let halvings = self.among(0..=most.max(1).ilog2() as usize);
        self.among(0..=most >> halvings)
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.among(1..=count) == 1
    }

    /// Repeat an option to make it likelier.
    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.among(0..=options.len() - 1)]
    }

    /// A rule that may depend on where the neighbours lie. It has no B0, so a plane can run it.
    pub fn table_rule(&mut self) -> Rule {
        let entries: [u64; 8] = std::array::from_fn(|_| self.word());
        let entry = |cells: u16| entries[usize::from(cells / 64)] >> (cells % 64) & 1 == 1;
        // The whole square, hexagonal, von Neumann, or any of its cells.
        let any = self.among(0..=511) as u16;
        let stencil = self.pick(&[511, 511, 0b110_111_011, 0b010_111_010, any]);
        let only_counts = self.one_in(4);
        let is_near_conway = !only_counts && self.one_in(2);
        let symmetries = match self.among(1..=6) {
            _ if only_counts => 1,
            1..=2 => 1,
            3..=4 => u8::MAX,
            _ => self.pick(&PARTIAL_SYMMETRIES),
        };
        Rule::from_fn(|cells| {
            let key = match symmetries {
                1 if only_counts => (cells & 16) | (cells & stencil & !16).count_ones() as u16,
                1 => cells & stencil,
                _ => least_image(cells, symmetries),
            };
            // Near Conway's rule, patterns settle instead of filling the space.
            let differs = entry(key) && entry(511 - key) && entry(key ^ 16);
            let next =
                if is_near_conway { Rule::CONWAY.next_cell(cells) != differs } else { entry(key) };
            next && cells != 0
        })
    }
}

/// Each group of the square's symmetries but for none and all of them. Bit `i` stands for the image
/// after `i` reflections that take turns: left with right, and rows with columns. So the even ones
/// are turns, 1 and 5 are flips, and 3 and 7 are reflections in a diagonal.
const PARTIAL_SYMMETRIES: [u8; 10] = [
    0b0000_0011,
    0b0010_0001,
    0b0000_1001,
    0b1000_0001,
    0b0001_0001,
    0b0101_0101,
    // The largest two are the likeliest to pass for all.
    0b0011_0011,
    0b0011_0011,
    0b1001_1001,
    0b1001_1001,
];

/// The least of a neighbourhood's images under a group of symmetries.
fn least_image(mut cells: u16, symmetries: u8) -> u16 {
    let swap = |cells: u16, low: u16, distance: u32| {
        let differ = (cells ^ cells >> distance) & low;
        cells ^ differ ^ differ << distance
    };
    let mut least = cells;
    for image in 1..8 {
        cells = match image % 2 {
            1 => swap(cells, 0b001_001_001, 2),
            _ => swap(swap(cells, 0b000_100_010, 2), 0b000_000_100, 4),
        };
        least = if symmetries >> image & 1 == 1 { least.min(cells) } else { least };
    }
    least
}
