//! A pass with several outputs. The library's own tests reach the passes with one or none.

use alloc::vec::Vec;

use super::{Area, Cellwise, Operand};
use crate::kernel::isa::Backend;
use crate::kernel::vector::{Vector, VectorJob};
use crate::word::WORD;

/// Adds the input to a number of three bits in each cell, which has a board for each bit.
struct Increment<'a>(Cellwise<'a, 3, 1>);

impl VectorJob for Increment<'_> {
    #[inline(always)]
    fn run<V: Vector>(self) {
        self.0.run::<V>(
            #[inline(always)]
            |[ones, twos, fours], [carry], _| {
                [ones.xor(carry), twos.xor(ones.and(carry)), fours.xor(twos.and(ones).and(carry))]
            },
        );
    }
}

#[test]
fn several_outputs_are_rewritten_together() {
    let junk = |seed: u64| Vec::from_iter((1..=100).map(|at| (seed + at).wrapping_pow(41)));
    let bit = |words: &[u64], at: usize| words[at / WORD] >> (at % WORD) & 1;
    let (area, input) = (Area { first_bit: 0, width: 600, height: 7 }, junk(0));
    for backend in Backend::under_test() {
        for strides in [[10, 10, 10], [11, 11, 11], [10, 13, 12]] {
            let before = [1000, 2000, 3000].map(junk);
            let (mut after, mut stride) = (before.clone(), strides.into_iter().cycle());
            let mut stride = || stride.next().unwrap();
            let outputs = after.each_mut().map(|it| Operand {
                words: &mut it[..],
                start: 0,
                stride: stride(),
            });
            let inputs = [Operand { words: &input[..], start: 0, stride: strides[0] }];
            backend.run_without_circuit(Increment(Cellwise { area, outputs, inputs }));

            for (x, y) in (0..7).flat_map(|y| (0..640).map(move |x| (x, y))) {
                let at = strides.map(|stride| y * stride * WORD + x);
                let number = |boards: &[Vec<u64>; 3]| {
                    (0..3).map(|digit| bit(&boards[digit], at[digit]) << digit).sum::<u64>()
                };
                let added = if x < area.width { bit(&input, at[0]) } else { 0 };
                assert_eq!(number(&after), (number(&before) + added) % 8, "{backend:?}");
            }
        }
    }
}
