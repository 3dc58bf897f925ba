//! The half of a generation of Generations in which no cell needs its neighbours.

use super::Cellwise;
use crate::kernel::vector::{Vector, VectorJob};

/// The first output has the cells that the rule of two states has just given life. The others have
/// the bits of the states before that, from the lowest.
///
/// A birth, a death and a generation of dying each add one to the state, and the last state becomes 0.
/// The first output is left with the cells whose state is then 1.
pub struct Age<'a, const OUT: usize> {
    pub boards: Cellwise<'a, OUT, 0>,
    /// At least 2.
    pub last_state: u16,
}

impl<const OUT: usize> VectorJob for Age<'_, OUT> {
    #[inline(always)]
    fn run<V: Vector>(self) {
        // No state is past the last, so any that has all of its bits is the last.
        let mut is_spare = [V::splat(0); OUT];
        for (at, mask) in is_spare.iter_mut().enumerate() {
            *mask = V::splat(u64::from(self.last_state << 1 >> at & 1).wrapping_sub(1));
        }
        self.boards.run::<V>(
            #[inline(always)]
            |old, [], _| {
                let (mut is_dying, mut is_last) = (old[2], old[1].or(is_spare[1]));
                for at in 2..OUT {
                    is_dying = is_dying.or(old[at]);
                    is_last = is_last.and(old[at].or(is_spare[at]));
                }
                let (mut new, mut carry) = (old, is_dying.or(old[0].xor(old[1])));
                new[0] = old[0].and_not(is_dying);
                for at in 1..OUT {
                    new[at] = old[at].xor(carry).and_not(is_last);
                    carry = carry.and(old[at]);
                }
                new
            },
        );
    }
}
