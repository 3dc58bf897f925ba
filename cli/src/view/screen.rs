//! Draws the cells, two pixels to a character, above a status line and a line of keys.

use crossterm::style::{Color, ContentStyle, Stylize};
use indicatif::HumanCount;
use lifebits::World;
use lifebits::world::Viewport;

use super::player::Player;
use super::terminal::Grid;
use crate::text::half_blocks;
use crate::units::describe_shape;

const KEYS: &str = " space pause  n step  [ ] speed  r rewind  ←→ pan  + - zoom  f/c fit  q quit";

/// Colours from the 256 that nearly every terminal has, after the pictures' palette.
const LIVE_COLOURS: [u8; 12] = [24, 25, 31, 37, 43, 79, 115, 151, 157, 193, 229, 230];
const DEAD: Color = Color::AnsiValue(233);
const OFF_THE_BOARD: Color = Color::AnsiValue(236);

pub fn draw(player: &mut Player, columns: u16, rows: u16) -> Grid {
    let mut grid = Grid::new(columns, rows);
    let cell_rows = rows.saturating_sub(2);
    let viewport = player.camera.viewport(&player.world, columns.into(), 2 * u32::from(cell_rows));
    draw_cells(&mut grid, &player.world, &viewport);

    let population = match player.population() {
        cells @ ..=0xffff_ffff_ffff_ffff => HumanCount(cells as u64).to_string(),
        cells => format!("{:.3e}", cells as f64),
    };
    let status = format!(
        " gen {} │ pop {} │ {} │ zoom {} │ {}, {} │ {}",
        HumanCount(player.world.generation()),
        population,
        player.describe_speed(),
        player.camera.scale,
        player.world.state_rule(),
        describe_shape(player.world.size(), player.world.topology()),
        player.world.engine(),
    );
    let last_line = match &player.limit {
        Some(cause) => format!(" stopped: {cause}").dark_red(),
        None => KEYS.to_owned().dim(),
    };
    for (line, row) in [status.reverse(), last_line].into_iter().zip(cell_rows..rows) {
        grid.set_line(row.into(), line.content(), *line.style());
    }
    grid
}

fn draw_cells(grid: &mut Grid, world: &World, viewport: &Viewport) {
    let mut shades = vec![0; viewport.width() as usize * viewport.height() as usize];
    if world.draw(viewport, &mut shades, |shade| shade).is_err() {
        // Memory is short. The status line still works, and so does quitting.
        return;
    }
    let pixel = |x: u32, y: u32| match shades[y as usize * viewport.width() as usize + x as usize] {
        0 if is_off_the_board(world, viewport.cell_at(x, y)) => (false, OFF_THE_BOARD),
        0 => (false, DEAD),
        shade => {
            // The shades of live cells start at 64.
            let index = usize::from(shade - 64) * LIVE_COLOURS.len() / 192;
            (true, Color::AnsiValue(LIVE_COLOURS[index]))
        }
    };
    let rows = 0..viewport.height() / 2;
    for (x, row) in rows.flat_map(|row| (0..viewport.width()).map(move |x| (x, row))) {
        let (upper_lives, upper) = pixel(x, 2 * row);
        let (lower_lives, lower) = pixel(x, 2 * row + 1);
        // Live pixels are the ink wherever possible, so the pattern shows without colours too.
        let (symbol, ink, paper) = match (upper_lives, lower_lives) {
            (false, true) => ('▄', lower, upper),
            _ if upper == lower => (half_blocks(upper_lives, lower_lives), upper, upper),
            _ => ('▀', upper, lower),
        };
        grid.set(x as usize, row as usize, symbol, ContentStyle::new().with(ink).on(paper));
    }
}

fn is_off_the_board(world: &World, (x, y): (i128, i128)) -> bool {
    world.size().is_some_and(|(width, height)| {
        !(0..width as i128).contains(&x) || !(0..height as i128).contains(&y)
    })
}
