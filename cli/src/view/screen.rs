//! Draws the cells, two pixels to a character, above a status line and a line of keys.

use indicatif::HumanCount;
use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Stylize};
use ratatui::text::Line;

use super::player::Player;
use crate::picture::{self, FAINTEST, Viewport, text::half_blocks};
use crate::world::World;

const KEYS: &str = " space pause  n step  [ ] speed  arrows pan  + - zoom  f fit  q quit";

/// Colours from the 256 that nearly every terminal has, after the pictures' palette.
const LIVE_COLOURS: [u8; 12] = [24, 25, 31, 37, 43, 79, 115, 151, 157, 193, 229, 230];
const DEAD: Color = Color::Indexed(233);
const OFF_THE_BOARD: Color = Color::Indexed(236);

pub fn draw(frame: &mut Frame, player: &mut Player) {
    let screen = frame.area();
    let cells = Rect { height: screen.height.saturating_sub(2), ..screen };
    let (width, height) = (cells.width.into(), 2 * usize::from(cells.height));
    let viewport = player.camera.viewport(&player.world, width, height);
    draw_cells(frame.buffer_mut(), cells, &player.world, &viewport);

    let status = format!(
        " gen {} │ pop {} │ {} │ zoom {} │ {}, {}",
        HumanCount(player.world.generation),
        HumanCount(player.population()),
        player.describe_speed(),
        player.camera.scale,
        player.world.rule(),
        player.world.describe(),
    );
    let last_line = match &player.limit {
        Some(cause) => Line::from(format!(" stopped: {cause}")).red(),
        None => Line::from(KEYS).dim(),
    };
    let free_rows = screen.rows().skip(cells.height.into());
    for (line, row) in [Line::from(status).reversed(), last_line].into_iter().zip(free_rows) {
        frame.render_widget(line, row);
    }
}

fn draw_cells(buffer: &mut Buffer, area: Rect, world: &World, viewport: &Viewport) {
    let raster = picture::render(world, viewport);
    let pixel = |x, y| match raster.shade(x, y) {
        0 if is_off_the_board(world, viewport.cell_at(x, y)) => (false, OFF_THE_BOARD),
        0 => (false, DEAD),
        shade => {
            let range = 256 - usize::from(FAINTEST);
            let index = usize::from(shade - FAINTEST) * LIVE_COLOURS.len() / range;
            (true, Color::Indexed(LIVE_COLOURS[index]))
        }
    };
    for position in area.positions() {
        let (x, y) = (usize::from(position.x), 2 * usize::from(position.y));
        let ((upper_lives, upper), (lower_lives, lower)) = (pixel(x, y), pixel(x, y + 1));
        // Live pixels are the ink wherever possible, so the pattern shows without colours too.
        let (symbol, ink, paper) = match (upper_lives, lower_lives) {
            (false, true) => ('▄', lower, upper),
            _ if upper == lower => (half_blocks(upper_lives, lower_lives), upper, upper),
            _ => ('▀', upper, lower),
        };
        buffer[position].set_char(symbol).set_fg(ink).set_bg(paper);
    }
}

fn is_off_the_board(world: &World, (x, y): (i128, i128)) -> bool {
    world.size().is_some_and(|size| {
        !(0..size.width as i128).contains(&x) || !(0..size.height as i128).contains(&y)
    })
}
