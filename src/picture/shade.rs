//! From a count of live cells to a shade, and from a shade to a colour.

/// The shade of a pixel with hardly any live cells, bright enough for a lone glider to show.
const FAINTEST: u8 = 64;

/// The shade of a square of `1 << shift` cells a side, `count` of which are alive.
#[inline]
pub fn shade(count: u128, shift: u32) -> u8 {
    const RANGE: u128 = (u8::MAX - FAINTEST) as u128;
    // The largest counts lose their lowest bits, so that the product fits.
    let dropped = (2 * shift).saturating_sub(64);
    let density = (((count >> dropped) * RANGE * RANGE) >> (2 * shift - dropped)) as u16;
    match count {
        0 => 0,
        // The square root spreads out the low densities, where most of Life happens.
        _ => FAINTEST + density.isqrt() as u8,
    }
}

/// Turns the states of a rule that has so many into shades, which fade as a cell dies.
pub fn shade_states(cells: &mut [u8], states: u16) {
    const JUST_DEAD: u32 = 160;
    let step = ((JUST_DEAD - u32::from(FAINTEST)) << 8) / u32::from(states - 2);
    for cell in cells {
        *cell = match u32::from(*cell) {
            0 => 0,
            1 => u8::MAX,
            dying => (JUST_DEAD - (((dying - 2) * step) >> 8)) as u8,
        };
    }
}

/// The red, green and blue of a shade in lifebits' own pictures: night blue for dead, through
/// teal, to cream for live.
pub fn colour(shade: u8) -> [u8; 3] {
    const STOPS: [(u8, [u8; 3]); 5] = [
        (0, [13, 17, 28]),
        (FAINTEST, [32, 84, 140]),
        (128, [38, 178, 178]),
        (192, [160, 226, 160]),
        (255, [255, 244, 200]),
    ];
    let upper = STOPS.partition_point(|&(stop, _)| stop < shade).max(1);
    let ((low, from), (high, to)) = (STOPS[upper - 1], STOPS[upper]);
    let (past, left, span) =
        (u16::from(shade - low), u16::from(high - shade), u16::from(high - low));
    core::array::from_fn(|i| {
        ((u16::from(from[i]) * left + u16::from(to[i]) * past + span / 2) / span) as u8
    })
}
