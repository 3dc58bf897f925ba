//! The colour that a painter gives to each shade.

use alloc::boxed::Box;

use crate::kernel::vector::{Lines, Vector};

pub type Pixel = [u8; 4];

/// The colour of each shade.
#[derive(Clone)]
pub struct Colours {
    pub list: Box<[Pixel; 256]>,
    /// What made the list, if it lies between two colours.
    pub mixer: Option<Mixer>,
}

impl Colours {
    pub fn from_fn(mut paint: impl FnMut(u8) -> Pixel) -> Colours {
        Colours { list: Box::new(core::array::from_fn(|shade| paint(shade as u8))), mixer: None }
    }

    pub fn between(dead: Pixel, alive: Pixel) -> Colours {
        let mixer = Mixer::new(dead, alive);
        Colours { mixer: Some(mixer), ..Colours::from_fn(|shade| mixer.mix(shade)) }
    }
}

/// Mixes two colours by arithmetic, which wide vectors do faster than they look up a list.
///
/// A channel is `(start + shade * slope) / 256`. That sum fits in 16 bits, so the even channels
/// share the 32 bits of a pixel, and then the odd ones do.
#[derive(Clone, Copy)]
pub struct Mixer([Lines; 2]);

impl Mixer {
    fn new(dead: Pixel, alive: Pixel) -> Mixer {
        // Channel 0 is the lowest byte of the number that a pixel is in memory.
        let [dead, alive] = [dead, alive].map(|pixel| u32::from_ne_bytes(pixel).to_le_bytes());
        let start = |channel: usize| 256 * u16::from(dead[channel]) + 128;
        let rise = |channel: usize| i32::from(alive[channel]) - i32::from(dead[channel]);
        let slope = |channel| (256 * rise(channel) + 127).div_euclid(255) as u16;
        let join = |[low, high]: [u16; 2]| u32::from(low) | u32::from(high) << 16;
        let lines = |pair: [usize; 2]| Lines {
            starts: join(pair.map(start)),
            slopes: join(pair.map(slope)),
        };
        Mixer([lines([0, 2]), lines([1, 3])])
    }

    fn mix(self, shade: u8) -> Pixel {
        let [even, odd] = self.0.map(|lines| lines.at(shade).to_le_bytes());
        u32::from_le_bytes([even[1], odd[1], even[3], odd[3]]).to_ne_bytes()
    }

    /// The pixels of as many `shades` as fill a vector.
    #[inline(always)]
    pub fn mix_many<V: Vector>(self, shades: &[u8]) -> V {
        let (even, odd) = (V::lines_at(shades, self.0[0]), V::lines_at(shades, self.0[1]));
        let high_bytes = V::splat(0xff00_ff00_ff00_ff00);
        high_bytes.and(odd).or(high_bytes.and(even).shr(8))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mix_is_exact_at_its_ends_and_close_between_them() {
        for (a, b) in (0..=255).flat_map(|a| (0..=255).map(move |b| (a, b))) {
            let (dead, alive) = ([a, b, b, !a], [b, a, a, b]);
            let mixer = Mixer::new(dead, alive);
            assert_eq!((mixer.mix(0), mixer.mix(255)), (dead, alive));
            let third = |i: usize| ((2 * u16::from(dead[i]) + u16::from(alive[i])) / 3) as u8;
            assert!((0..4).all(|i| mixer.mix(85)[i].abs_diff(third(i)) <= 1));
        }
    }
}
