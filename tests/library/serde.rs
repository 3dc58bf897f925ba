//! Saved games. Their form is a stored format.

use lifebits::{Board, Edges, Rule, Sides};

type Game = (Board, Rule, Edges);

fn games() -> Vec<Game> {
    let glider = Board::from_rle("x = 5, y = 3\nbo$2bo$3o!").unwrap();
    let soup = |width, height| Board::soup(width, height, 1, 0.5).unwrap();
    let sides = Sides::LeftRight;
    vec![
        (glider, Rule::CONWAY, Edges::Dead),
        (soup(70, 3), "B2-a/S12".parse().unwrap(), Edges::Torus),
        (soup(128, 2), "B2/S34H".parse().unwrap(), Edges::ShiftedTorus { sides, shift: -1 }),
        (soup(1, 8), "W110".parse().unwrap(), Edges::Klein { sides, shifted: true }),
        (soup(0, 9), Rule::from_fn(|cells| cells % 7 == 1), Edges::CrossSurface),
        (soup(0, 0), "B0/S8".parse().unwrap(), Edges::Sphere),
    ]
}

#[test]
fn the_stored_form_is_frozen() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/release/games.json");
    let stored = String::from_iter(std::fs::read_to_string(path).unwrap().split_whitespace());
    assert_eq!(serde_json::to_string(&games()).unwrap(), stored);
    assert_eq!(serde_json::from_str::<Vec<Game>>(&stored).unwrap(), games());
}

#[test]
fn padding_is_not_stored_and_fields_need_no_names() {
    let window = Board::from_words([!0b110, 7, !0b1, 7], 3, 2, 2).unwrap();
    // The cells are 100 and 011, and then come two zeros.
    assert_eq!(serde_json::to_string(&window).unwrap(), r#"{"width":3,"height":2,"cells":"jA=="}"#);
    assert_eq!(serde_json::from_str::<Board>(r#"[3, 2, "jA=="]"#).unwrap(), window);
}

#[test]
fn a_damaged_game_is_an_error_that_names_the_cause() {
    for (game, cause) in [
        (r#"[[3, 3, "jA=="], "B3/S23", "dead"]"#, "1 bytes of cells do not fit a 3x3 board"),
        (r#"[[2, 2, "jA=="], "B3/S23", "dead"]"#, "do not fit a 2x2 board"),
        (r#"[[0, 2, "AA=="], "B3/S23", "dead"]"#, "do not fit a 0x2 board"),
        (r#"[[4000000000, 4000000000, ""], "B3/S23", "dead"]"#, "0 bytes of cells do not fit"),
        (r#"[[3, 2, "j!=="], "B3/S23", "dead"]"#, "not base64"),
        (r#"[{"width": 0, "height": 0, "cells": "", "age": 1}]"#, "unknown field `age`"),
        (r#"["3o!", "B3/S23", "dead"]"#, "a board's width, height and cells"),
        (r#"[[3, 2, "jA=="], "B9/S23", "dead"]"#, "B9/S23"),
        (r#"[[3, 2, "jA=="], "B3/S23", "round"]"#, "no edges \"round\""),
    ] {
        let message = serde_json::from_str::<Game>(game).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
