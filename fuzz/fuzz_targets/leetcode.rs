//! The engine against both in-place solutions of LeetCode 289.
#![no_main]

use lifebits::reference;

type Grid = Vec<Vec<i32>>;

/// What is fuzzed. Call your own solution or kernel here.
fn solve(grid: &mut Grid) {
    lifebits::game_of_life(grid).unwrap();
}

/// Two bytes give the size, and the bits of the others, over and over, give the cells. A row may be
/// three words long, because packed cells go wrong where words meet.
fn grid_of(input: &[u8]) -> Option<Grid> {
    let (&[width, height], bits) = input.split_first_chunk().filter(|it| !it.1.is_empty())?;
    let (width, height) = (1 + usize::from(width) % 140, 1 + usize::from(height) % 8);
    let cell = |at: usize| i32::from(bits[at / 8 % bits.len()] >> (at % 8) & 1);
    Some((0..height).map(|y| (0..width).map(|x| cell(y * width + x)).collect()).collect())
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some(start) = grid_of(input) else { return };
    let [mut ours, mut second_bit, mut sentinel] = [(); 3].map(|()| start.clone());
    solve(&mut ours);
    reference::second_bit(&mut second_bit);
    reference::sentinel(&mut sentinel);
    assert_eq!(ours, second_bit, "from {start:?}");
    assert_eq!(ours, sentinel, "from {start:?}");
});
