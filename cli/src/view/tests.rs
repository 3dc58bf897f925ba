//! The keys and the screen, on a terminal in memory.

use lifebits::Plane;
use ratatui::Terminal;
use ratatui::backend::TestBackend;

use super::*;
use crate::world::{Cells, World};

fn paused_glider(x: i64) -> Player {
    let mut plane = Plane::default();
    plane.paste(&".O.\n..O\nOOO".parse::<lifebits::Board>().unwrap(), x, 0).unwrap();
    let cells = Cells::Plane(plane);
    Player::new(World { cells, generation: 0, comments: Vec::new(), read_from: None }, true)
}

/// The screen's lines after `keys` are pressed.
fn screen_after(player: &mut Player, keys: &str, width: u16, height: u16) -> Vec<String> {
    keys.chars().for_each(|key| assert_eq!(press(player, KeyCode::Char(key).into()), None));
    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
    terminal.draw(|frame| screen::draw(frame, player)).unwrap();
    let buffer = terminal.backend().buffer();
    (0..height).map(|y| (0..width).map(|x| buffer[(x, y)].symbol()).collect()).collect()
}

#[test]
fn the_pattern_is_fitted_zoomed_and_panned() {
    let mut player = paused_glider(-1000);
    let fitted = screen_after(&mut player, "", 10, 7);
    assert_eq!(fitted[1..4], ["    ██    ", "      ██  ", "  ██████  "]);
    assert_eq!(screen_after(&mut player, "-", 10, 7)[2..4], ["     ▀▄   ", "    ▀▀▀   "]);
    assert_eq!(screen_after(&mut player, "h", 20, 7)[3], "                 ▀▀▀");
    assert_eq!(screen_after(&mut player, "f", 10, 7), fitted);
}

#[test]
fn the_status_line_follows_the_keys() {
    let mut player = paused_glider(0);
    assert!(!player.advance(FRAME));
    let status = |player: &mut Player, keys| screen_after(player, keys, 80, 10).remove(8);
    assert!(status(&mut player, "nn]").starts_with(" gen 2 │ pop 5 │ paused, 30 gen/s │"));
    assert!(status(&mut player, " ]]]]]]]]]]").contains("│ full speed │"));
    assert!(player.advance(Duration::from_millis(200)) && player.world.generation > 2);
    assert_eq!(press(&mut player, KeyCode::Char('q').into()), Some(ExitCode::SUCCESS));
}

#[test]
fn the_end_of_the_plane_pauses_the_run() {
    let mut player = paused_glider(i64::MAX - 200);
    assert!(screen_after(&mut player, &"n".repeat(1000), 80, 5)[4].contains("stopped:"));
    for (width, height) in [(0, 0), (1, 1), (3, 3)] {
        screen_after(&mut player, &"-l".repeat(100), width, height);
    }
    assert!(screen_after(&mut player, "f", 80, 24).concat().contains('█'));
}
