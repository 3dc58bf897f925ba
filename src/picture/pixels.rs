//! From a row of shades to a row of pixels.

use alloc::boxed::Box;

use crate::kernel::vector::{Vector, VectorJob};

pub type Pixel = [u8; 4];

/// The shade at which a trail starts, dim enough to tell it from a live cell.
const TRAIL_SHADE: u8 = 128;

/// The colour of each shade.
#[derive(Clone)]
pub enum Colours {
    Mixed(Mixer),
    Listed(Box<[Pixel; 256]>),
}

/// Mixes two colours by arithmetic, which vectorises where a table would not.
///
/// A channel is `(start + shade * slope) / 256`. That sum fits in 16 bits, so the even channels
/// share one 32-bit multiplication, and the odd ones another.
#[derive(Clone, Copy)]
pub struct Mixer {
    starts: [u32; 2],
    slopes: [u32; 2],
}

impl Mixer {
    pub fn new(dead: Pixel, alive: Pixel) -> Mixer {
        let start = |channel: usize| 256 * i32::from(dead[channel]) + 128;
        let rise = |channel: usize| i32::from(alive[channel]) - i32::from(dead[channel]);
        let slope = |channel| (256 * rise(channel) + 127).div_euclid(255);
        let in_pairs = |of: &dyn Fn(usize) -> i32| {
            [0, 1].map(|low| (of(low) as u32).wrapping_add((of(low + 2) as u32) << 16))
        };
        Mixer { starts: in_pairs(&start), slopes: in_pairs(&slope) }
    }

    #[inline(always)]
    fn mix(self, shade: u8) -> Pixel {
        let sums =
            |i: usize| self.starts[i].wrapping_add(self.slopes[i].wrapping_mul(shade.into()));
        (sums(0) >> 8 & 0x00ff_00ff | sums(1) & 0xff00_ff00).to_le_bytes()
    }
}

/// Lays a row's shades over its trail, colours them, and ages the trail by a frame. These are plain
/// loops: as a job, they are vectorised with all of the CPU's instructions.
pub struct PaintRow<'a> {
    pub shades: &'a [u8],
    pub trail_frames: u8,
    /// The shade that each pixel has if its cells are dead.
    pub trail: &'a mut [u8],
    /// Room for a row of shades.
    pub faded: &'a mut [u8],
    pub colours: &'a Colours,
    pub pixels: &'a mut [Pixel],
}

impl VectorJob for PaintRow<'_> {
    #[inline(always)]
    fn run<V: Vector>(self) {
        let PaintRow { mut shades, trail_frames, trail, faded, colours, pixels } = self;
        if let Some(step) = TRAIL_SHADE.checked_div(trail_frames).map(|step| step.max(1)) {
            let start = step * trail_frames;
            for ((&shade, trail), faded) in shades.iter().zip(trail).zip(&mut *faded) {
                (*faded, *trail) =
                    (shade.max(*trail), shade.min(start).max(trail.saturating_sub(step)));
            }
            shades = faded;
        }
        match *colours {
            Colours::Mixed(mixer) => {
                for (pixel, &shade) in pixels.iter_mut().zip(shades) {
                    *pixel = mixer.mix(shade);
                }
            }
            Colours::Listed(ref list) => {
                let list = &**list;
                for (pixel, &shade) in pixels.iter_mut().zip(shades) {
                    *pixel = list[usize::from(shade)];
                }
            }
        }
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
