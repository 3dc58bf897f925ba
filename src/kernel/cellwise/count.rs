//! Counting cells.

use super::Cellwise;
use crate::kernel::vector::{Vector, VectorJob, lanes_of};

/// Counts the cells that are alive on an odd number of the inputs. Of one board that is its
/// population, and of two their differences.
pub struct CountOdd<'a, const IN: usize> {
    pub boards: Cellwise<'a, 0, IN>,
    pub count: &'a mut u64,
}

impl<const IN: usize> VectorJob for CountOdd<'_, IN> {
    #[inline(always)]
    fn run<V: Vector>(self) {
        let mut counts = V::splat(0);
        self.boards.run::<V>(
            #[inline(always)]
            |[], inputs, cells| {
                let mut odd = inputs[0];
                for &input in &inputs[1..] {
                    odd = odd.xor(input);
                }
                counts = counts.add(odd.and(cells).count_ones());
                []
            },
        );
        *self.count = lanes_of(counts).iter().sum();
    }
}
