//! A small pattern as lines of text.

use lifebits::World;
use lifebits::world::{Scale, Viewport};

/// Draws every cell within `columns` x `rows` characters, if that is possible.
pub fn draw(world: &World, columns: usize, rows: usize) -> Option<String> {
    // Dying cells would look alive.
    world.bounds().filter(|_| world.state_rule().states() == 2)?;
    let viewport = Viewport::of(world.area(), Scale::ONE)?;
    let (width, height) = (viewport.width() as usize, viewport.height() as usize);
    if width > columns || height > 2 * rows {
        return None;
    }
    let mut cells = vec![false; width * height];
    world.draw(&viewport, &mut cells, |shade| shade != 0).ok()?;
    let is_alive = |x, y| cells.get(y * width + x) == Some(&true);
    // Characters are twice as tall as they are wide, so a square cell is two of them or half of one.
    let lines: Vec<String> = if 2 * width <= columns && height <= rows {
        let line = |y| (0..width).map(|x| if is_alive(x, y) { "██" } else { "· " }).collect();
        (0..height).map(line).collect()
    } else {
        let line =
            |y| (0..width).map(|x| half_blocks(is_alive(x, y), is_alive(x, y + 1))).collect();
        (0..height).step_by(2).map(line).collect()
    };
    Some(lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect())
}

/// The character with its upper half, its lower half, both or neither filled.
pub fn half_blocks(upper: bool, lower: bool) -> char {
    [' ', '▀', '▄', '█'][usize::from(upper) + 2 * usize::from(lower)]
}
