//! Random cells of any probability, from eight generators side by side.
//!
//! Each cell compares a random number with the probability, one binary digit at a time and highest
//! first. A random word decides half of the cells that are left, so about ten decide a group of 512.
//!
//! There are eight generators whatever the width of a vector, so every back end draws the same cells.

use super::vector::{MAX_LANES, Vector, VectorJob, lanes_of};
use crate::word::WORD;

/// The digits between two looks at whether any cell is undecided. Two rounds nearly always do, so that
/// branch is predictable. The random cells depend on this number.
const ROUND: usize = 6;

/// Eight of xoshiro256++, as a word of each for each of the four words of its state.
pub struct Generators([[u64; MAX_LANES]; 4]);

impl Generators {
    /// Each generator in turn takes four words of `seeds`.
    pub fn new(mut seeds: impl FnMut() -> u64) -> Generators {
        let mut states = [[0; MAX_LANES]; 4];
        for lane in 0..MAX_LANES {
            states.iter_mut().for_each(|words| words[lane] = seeds());
        }
        Generators(states)
    }
}

/// Fills groups of words with random cells. Word `i` of each group comes from generator `i`.
pub struct Draw<'a> {
    pub generators: &'a mut Generators,
    /// The binary digits of the probability that a cell is alive, after the point.
    pub digits: u64,
    pub groups: &'a mut [[u64; MAX_LANES]],
}

impl VectorJob for Draw<'_> {
    #[inline(always)]
    fn run<V: Vector>(self) {
        // A group is this many vectors.
        let (parts, none) = (MAX_LANES / V::LANES, V::splat(0));
        let mut states = [[none; 4]; MAX_LANES];
        for (part, state) in states[..parts].iter_mut().enumerate() {
            unroll!(at in [0, 1, 2, 3] { state[at] = V::load(&self.generators.0[at][part * V::LANES..]) });
        }
        // The zeros after the last 1 would decide only dead cells.
        let (mut digits, len) = ([0; WORD], WORD - self.digits.trailing_zeros() as usize);
        for (at, digit) in digits[..len].iter_mut().enumerate() {
            *digit = (self.digits << at >> (WORD - 1)).wrapping_neg();
        }
        for group in self.groups {
            let (mut alive, mut undecided) = ([none; MAX_LANES], [V::splat(!0); MAX_LANES]);
            for round in digits[..len].chunks(ROUND) {
                for &digit in round {
                    for part in 0..parts {
                        let decided = undecided[part].and(next(&mut states[part]));
                        alive[part] = alive[part].or(decided.and(V::splat(digit)));
                        undecided[part] = undecided[part].xor(decided);
                    }
                }
                let mut any_undecided = none;
                for &undecided in &undecided[..parts] {
                    any_undecided = any_undecided.or(undecided);
                }
                if lanes_of(any_undecided).iter().fold(0, |any, lane| any | lane) == 0 {
                    break;
                }
            }
            for (part, alive) in alive[..parts].iter().enumerate() {
                alive.store(&mut group[part * V::LANES..]);
            }
        }
        for (part, state) in states[..parts].iter().enumerate() {
            unroll!(at in [0, 1, 2, 3] { state[at].store(&mut self.generators.0[at][part * V::LANES..]) });
        }
    }
}

/// The next output of Blackman and Vigna's xoshiro256++, in each lane.
#[inline(always)]
fn next<V: Vector>(state: &mut [V; 4]) -> V {
    let [a, b, c, d] = *state;
    let (a_c, b_d) = (a.xor(c), b.xor(d));
    *state = [a.xor(b_d), b.xor(a_c), a_c.xor(b.shl(17)), rotate_left(b_d, 45)];
    rotate_left(a.add(d), 23).add(a)
}

#[inline(always)]
fn rotate_left<V: Vector>(words: V, bits: usize) -> V {
    words.shl(bits).or(words.shr(WORD - bits))
}
