//! The keys and the screen, on a terminal in memory.

use lifebits::World;

use super::*;

fn paused_glider(x: i64) -> Player {
    let mut world = World::new();
    world.paste(&".O.\n..O\nOOO".parse::<lifebits::Board>().unwrap(), x, 0).unwrap();
    Player::new(world, true)
}

/// The screen's lines after `keys` are pressed.
fn screen_after(player: &mut Player, keys: &str, width: u16, height: u16) -> Vec<String> {
    keys.chars().for_each(|key| assert_eq!(press(player, KeyCode::Char(key).into()), None));
    screen::draw(player, width, height).lines()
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
    let fastest = format!(" {}", "]".repeat(99));
    let status = |player: &mut Player, keys| screen_after(player, keys, 80, 10).remove(8);
    assert!(status(&mut player, "nn]").starts_with(" gen 2 │ pop 5 │ paused, 30 gen/s │"));
    assert!(status(&mut player, &fastest).contains("│ 1e19 gen/s │"));
    assert!(player.advance(Duration::from_secs(60)) && player.world.generation() > 1 << 40);
    for _ in 0..2 {
        assert!(status(&mut player, "nr").starts_with(" gen 0 │ pop 5 │"));
        assert!(player.world == paused_glider(0).world);
    }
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

#[test]
fn the_core_leaves_the_gliders_out_until_all_is_fitted_again() {
    let mut world = World::parse("b2o$2o$bo!").unwrap();
    world.step(10_000).unwrap();
    let mut player = Player::new(world, true);
    for (keys, zoom) in
        [("", "zoom 1/64 "), ("c", "zoom 1 "), ("n", "zoom 1 "), ("f", "zoom 1/64 ")]
    {
        let status = screen_after(&mut player, keys, 130, 50).remove(48);
        assert!(status.contains(zoom), "{keys}: {status}");
    }
}

#[test]
fn only_what_has_changed_is_sent_to_the_terminal() {
    let mut shown = Grid::default();
    let mut send = |columns, text| {
        let (mut next, mut sent) = (Grid::new(columns, 2), Vec::new());
        next.set_line(1, text, Default::default());
        shown.change_to(next, &mut sent).unwrap();
        String::from_utf8(sent).unwrap().replace("\x1b[0m", "").replace('\x1b', "^")
    };
    assert_eq!(send(5, "gen 100"), "^[2J^[2;1Hgen^[2;5H1");
    assert_eq!(send(5, "gen 100"), "");
    assert_eq!(send(5, "gun"), "^[2;2Hu^[2;5H ");
    assert_eq!(send(4, "gun"), "^[2J^[2;1Hgun");
}
