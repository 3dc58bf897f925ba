//! Cells as pixels, for PNG, GIF and the terminal.

pub mod png;
mod raster;
pub mod text;
mod viewport;

pub use raster::{FAINTEST, render};
pub use viewport::{Area, Scale, Viewport};

/// The red, green and blue of a shade: night blue for dead, through teal, to cream for live.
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
    let share = f32::from(shade - low) / f32::from(high - low);
    std::array::from_fn(|i| {
        (f32::from(from[i]) * (1.0 - share) + f32::from(to[i]) * share).round() as u8
    })
}

/// Every shade's colour, as PNG and GIF store them.
pub fn palette() -> Vec<u8> {
    (0..=u8::MAX).flat_map(colour).collect()
}
