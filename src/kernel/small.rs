//! Boards one word wide and a few rows tall, for which setting up vectors costs more than it saves.

use super::{Circuit, Job, Neighbours, Rows, Vector, Window};
use crate::word::low_bits;

/// Advances a whole board where it lies, a word at a time. Only for
/// [`Backend::run_on_words`](super::Backend::run_on_words).
pub struct Small<'a> {
    /// At least one.
    pub rows: Rows<'a>,
    /// From 1 to 64.
    pub width: usize,
    pub is_torus: bool,
    pub generations: u64,
}

impl Job for Small<'_> {
    #[inline(always)]
    fn run<V: Vector>(self, circuit: &impl Circuit) {
        const { assert!(V::LANES == 1) };
        let Rows { words, stride, count: height } = self.rows;
        let cells = V::splat(low_bits(self.width));
        let if_torus = V::splat(if self.is_torus { u64::MAX } else { 0 });
        let with_neighbours = |word: V| {
            let centre = word.and(cells);
            let wrapped = centre.and(if_torus);
            let left = centre.shl(1).or(wrapped.shr(self.width - 1));
            Neighbours { left, centre, right: centre.shr(1).or(wrapped.shl(self.width - 1)) }
        };
        let read = |words: &[u64], y: usize| V::load(&words[y * stride..]);
        let write = |words: &mut [u64], y: usize, next: V| {
            cells.select(next, read(words, y)).store(&mut words[y * stride..]);
        };

        for _ in 0..self.generations {
            let first = read(words, 0);
            let (above, below) = (read(words, height - 1).and(if_torus), first.and(if_torus));
            let mut window = Window::new(with_neighbours(above), with_neighbours(first));
            for y in (0..height).step_by(2) {
                let row = |y| with_neighbours(if y < height { read(words, y) } else { below });
                let [upper, lower] = window.advance(circuit, [row(y + 1), row(y + 2)]);
                write(words, y, upper);
                if y + 1 < height {
                    write(words, y + 1, lower);
                }
            }
        }
    }
}
