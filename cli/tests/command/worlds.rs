//! Which world the flags and the file make, and what is reported about it.

use lifebits::{Backend, Board, Edges, Rule, Stepper};
use serde_json::json;

use crate::Folder;

#[test]
fn flags_win_over_the_file() {
    let folder = Folder::new();
    folder.write("torus", "#CXRLE Pos=0,0\nx = 3, y = 3, rule = B36/S23:T8,6\nbo$2bo$3o!");
    folder.write("grid", "[[0,0,0],[0,1,0]]");
    for (line, expected) in [
        ("glider.rle", json!(["B3/S23", "unbounded", null, [0, 0, 3, 3]])),
        ("glider.rle --size 10x8", json!(["B3/S23", "dead", [10, 8], [4, 3, 3, 3]])),
        ("glider.rle --edges torus", json!(["B3/S23", "torus", [3, 3], [0, 0, 3, 3]])),
        ("glider.rle --rule 23/36:T10,8", json!(["B36/S23", "torus", [10, 8], [4, 3, 3, 3]])),
        ("glider.rle --rule Life:T9 --size 5x5", json!(["B3/S23", "torus", [5, 5], [1, 1, 3, 3]])),
        ("torus", json!(["B36/S23", "torus", [8, 6], [4, 3, 3, 3]])),
        ("torus --rule Life --edges dead", json!(["B3/S23", "dead", [8, 6], [4, 3, 3, 3]])),
        ("torus --size 5x5", json!(["B36/S23", "torus", [5, 5], [1, 1, 3, 3]])),
        ("torus --edges unbounded", json!(["B36/S23", "unbounded", null, [0, 0, 3, 3]])),
        ("torus --rule Life:T0,0", json!(["B3/S23", "unbounded", null, [0, 0, 3, 3]])),
        ("grid", json!(["B3/S23", "dead", [3, 2], [1, 1, 1, 1]])),
        ("grid --edges unbounded", json!(["B3/S23", "unbounded", null, [1, 1, 1, 1]])),
        ("--soup 3x2 --density 1 --size 8x8", json!(["B3/S23", "dead", [8, 8], [3, 3, 3, 2]])),
        (
            "--soup 3x2 --density 1 --edges unbounded",
            json!(["B3/S23", "unbounded", null, [0, 0, 3, 2]]),
        ),
        ("--soup 0x0", json!(["B3/S23", "dead", [0, 0], null])),
    ] {
        let report = folder.report(&format!("run {line} -g 0"));
        assert_eq!(
            json!(["rule", "edges", "size", "bounds"].map(|key| &report[key])),
            expected,
            "{line}"
        );
    }
    folder.fail("run glider.rle --size 2x9", 1, "outside the 2x9 board");
    folder.fail("run --soup 9x9 --size 8x9", 1, "does not fit");
    folder.fail("run glider.rle --rule B0/S --engine hash", 1, "HashLife");
}

#[test]
fn flags_win_over_a_grid_that_is_not_supported() {
    let folder = Folder::new();
    folder.write("tube", "x = 3, y = 3, rule = B36/S23:K8*,0\nbo$2bo$3o!");
    folder.fail("run tube", 1, "tube: line 1");
    for (flags, world) in [
        ("--edges unbounded", "B36/S23, unbounded plane"),
        ("--edges dead --size 5x5", "B36/S23, 5x5 board with dead edges"),
        ("--rule Life:T5,5", "B3/S23, 5x5 torus"),
    ] {
        let outcome = folder.run(&format!("run tube {flags}"));
        assert!(outcome.status == Some(0) && outcome.stdout.contains(world), "{outcome:?}");
    }
}

#[test]
fn the_json_report_has_its_documented_keys() {
    let folder = Folder::new();
    folder.write("later", "#CXRLE Pos=-9,2 Gen=100\nbo$2bo$3o!");
    let mut report = folder.report("run later -g 8 --backend portable");
    assert!(report["seconds"].take().as_f64().unwrap() >= 0.0);
    let expected = json!({
        "generation": 108, "population": 5, "bounds": [-7, 4, 3, 3], "rule": "B3/S23",
        "edges": "unbounded", "size": null, "backend": "portable", "threads": 1, "seconds": null,
        "stable": null, "engine": "tiles",
    });
    assert_eq!(report, expected);
}

#[test]
fn a_soup_runs_as_in_the_library_on_every_back_end() {
    let mut board = Board::soup(700, 300, 9, 0.3).unwrap();
    Stepper::new(Rule::CONWAY, Edges::Torus).step(&mut board, 500);
    let folder = Folder::new();
    for (backend, threads) in Backend::available().zip(1..) {
        let flags = format!("--edges torus -g 500 --backend {backend} --threads {threads}");
        let line = format!("run --soup 700x300 --seed 9 --density 0.3 {flags} -o - --format cells");
        assert!(folder.run(&line).stdout == board.to_string(), "{backend}");
    }
}

#[test]
fn the_summary_has_a_picture_if_one_fits() {
    let folder = Folder::new();
    let small = folder.succeed("run glider.rle -g 0");
    assert!(small.contains("· · ██· ·\n· · · ██·\n· ██████·\n"), "{small}");
    assert!(small.contains("name        Glider\ngeneration  0\npopulation  5\n"), "{small}");
    assert!(folder.succeed("run glider.rle -g 0 --size 60x20").contains("▄▄█"));
    assert!(folder.succeed("run --soup 500x500").starts_with("generation  1\n"));
}

#[test]
fn a_settled_plane_runs_to_the_last_generation_that_can_be_counted() {
    let folder = Folder::new();
    folder.write("blinker", "3o!");
    folder.succeed("run blinker -g 18446744073709551615 -o last.rle");
    assert!(folder.text("last.rle").starts_with("#CXRLE Pos=1,-1 Gen=18446744073709551615\n"));
    folder.fail("run last.rle", 1, "64 bits");
}
