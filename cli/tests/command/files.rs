//! Files as people have them.

use std::io::Write;

use flate2::{Compression, write::GzEncoder};

use crate::{Folder, GLIDER};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");

pub fn gzip(contents: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(contents.as_ref()).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn every_fixture_gives_its_expected_result() {
    let folder = Folder::new();
    let rows: Vec<_> = include_str!("../fixtures/expected.tsv").lines().skip(1).collect();
    for row in &rows {
        let [name, generations, population, bounds, messages] =
            row.split('\t').collect::<Vec<_>>()[..]
        else {
            panic!("{row} should have five columns");
        };
        folder.write(name, std::fs::read(format!("{FIXTURES}/{name}")).unwrap());
        let outcome = folder.run(&format!("run {name} -g {generations} --json"));
        if population == "error" {
            folder.fail(&format!("run {name} -o out.rle"), 1, name);
        } else {
            let report: serde_json::Value = serde_json::from_str(&outcome.stdout).expect(name);
            let found =
                (outcome.status, report["population"].to_string(), report["bounds"].to_string());
            assert_eq!(found, (Some(0), population.into(), bounds.into()), "{name}");
        }
        let said = outcome.stderr.replace(name, "").to_lowercase();
        match messages {
            "-" => assert_eq!(said, "", "{name}"),
            _ => assert!(messages.split('|').any(|words| said.contains(words)), "{name}: {said}"),
        }
    }
    assert_eq!(rows.len(), 82);
    assert!(!folder.path("out.rle").exists());
}

#[test]
fn the_example_patterns_do_what_they_say() {
    let folder = Folder::new();
    for (name, generations, population) in [
        ("glider", 4, 5),
        ("r-pentomino", 1103, 116),
        ("acorn", 5206, 633),
        ("lidka", 29055, 1625),
        ("gosper-gun", 300, 36 + 10 * 5),
        ("replicator", 12, 24),
    ] {
        let path = format!("{}/../examples/patterns/{name}.rle", env!("CARGO_MANIFEST_DIR"));
        folder.write("example", std::fs::read(path).unwrap());
        assert_eq!(
            folder.report(&format!("run example -g {generations}"))["population"],
            population
        );
    }
}

#[test]
fn a_json_grid_comes_back_as_one() {
    let outcome = Folder::new().run_with_input("run - -o -", "[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]\n");
    assert_eq!(outcome.stdout, "[[0,0,0],[1,0,1],[0,1,1],[0,1,0]]\n");
    assert_eq!((outcome.status, &outcome.stderr[..]), (Some(0), ""));
    for empty in ["[]\n", "[[],[]]\n"] {
        assert_eq!(Folder::new().run_with_input("run - -o -", empty).stdout, empty);
    }
}

#[test]
fn a_grid_of_numbers_comes_back_as_csv() {
    let folder = Folder::new();
    let outcome = folder.run_with_input("run - -o -", "3 3\n000\n111\n000\n");
    assert_eq!((&outcome.stdout[..], &outcome.stderr[..]), ("0,1,0\n0,1,0\n0,1,0\n", ""));
    folder.run("run glider.rle -g 0 --size 4x3 -o glider.csv");
    assert_eq!(folder.text("glider.csv"), "0,0,1,0\n0,0,0,1\n0,1,1,1\n");
}

#[test]
fn gzip_is_told_by_content_and_checked_to_its_end() {
    let folder = Folder::new();
    let in_two_members = [gzip(&GLIDER[..25]), gzip(&GLIDER[25..])].concat();
    assert!(
        folder.run_with_input("run - -g 0 -o -", in_two_members).stdout.ends_with("bo$2bo$3o!\n")
    );

    let mut damaged = gzip(format!("{GLIDER}{}", "after the end\n".repeat(10_000)));
    let checksum = damaged.len() - 8;
    damaged[checksum] ^= 1;
    folder.write("damaged", &damaged);
    folder.fail("run damaged", 1, "gzip");
    folder.write("short", &gzip(GLIDER)[..20]);
    folder.fail("run short", 1, "gzip");
}

#[test]
fn an_input_that_cannot_be_read_is_named() {
    let folder = Folder::new();
    folder.fail("run missing.rle", 1, "cannot open missing.rle");
    std::fs::create_dir(folder.path("folder")).unwrap();
    folder.fail("run folder", 1, "folder");
    folder.fail("run -", 1, "standard input: the file is empty");
}

#[test]
fn no_control_characters_reach_the_terminal() {
    let folder = Folder::new();
    folder.write("name", "#N \x1b]0;title\x07\u{9b}2J\no!");
    folder.write("rule", "x = 1, y = 1, rule = \x1b[2J\no!");
    for line in ["run name", "run name -o -", "run rule", "run \x1b[2J", "run name --rule \x1b[2J"]
    {
        let outcome = folder.run(line);
        let said = outcome.stdout + &outcome.stderr;
        assert!(
            !said.is_empty() && !said.contains(|c: char| c.is_control() && c != '\n'),
            "{said:?}"
        );
    }
}
