//! A file that a release wrote opens, whole, in every later one.
//!
//! In `tests/release`, the folder `0.1.0` holds worlds as the first release saved them, and
//! the others those of the release with that commit. The JSON file beside each says what that release read back from
//! each file. None of them may ever change.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Map, Value};

use crate::Folder;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release").join(name)
}

/// What the command prints for a file that it opens without a warning.
fn open(file: &Path, flags: &[&str]) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lifebits"));
    let output = command.arg("run").arg(file).args(["-g", "0"]).args(flags).output().unwrap();
    assert!(output.status.success(), "{file:?}: {output:?}");
    // Saving may warn of what the output's format cannot hold.
    let is_like_gollys = String::from_utf8_lossy(&output.stderr).contains("as lifebits saved them");
    assert!(
        flags.contains(&"-o") || output.stderr.is_empty() || is_like_gollys,
        "{file:?}: {output:?}"
    );
    String::from_utf8(output.stdout).unwrap()
}

/// The cells of a Life 1.06 text relative to its first, found without any reader of ours.
fn shape(life_106: &str) -> Vec<(i64, i64)> {
    let lines = life_106.lines().filter(|line| !line.starts_with('#'));
    let pairs = lines.map(|line| line.split_once(' ').unwrap());
    let cells: Vec<(i64, i64)> =
        pairs.map(|(x, y)| (x.parse().unwrap(), y.parse().unwrap())).collect();
    cells.iter().map(|(x, y)| (x - cells[0].0, y - cells[0].1)).collect()
}

fn assert_same_worlds(release: &str) {
    let folder = fixture(release);
    let expected = fs::read(fixture(&format!("{release}.json"))).unwrap();
    let expected: Map<String, Value> = serde_json::from_slice(&expected).unwrap();
    assert_eq!(expected.len(), fs::read_dir(&folder).unwrap().count());
    for (name, expected) in expected {
        let file = folder.join(&name);
        let mut found: Value = serde_json::from_str(&open(&file, &["--json"])).unwrap();
        let rle = open(&file, &["--format", "rle", "-o", "-"]);
        let is_comment = |line: &&str| line.starts_with('#') && !line.starts_with("#CXRLE");
        found["comments"] = rle.lines().filter(is_comment).collect();
        for (key, value) in expected.as_object().unwrap() {
            assert_eq!(found[key], *value, "the {key} of {name}");
        }

        let (world, _) = name.split_once('.').unwrap();
        let cells = fs::read_to_string(folder.join(world).with_extension("lif")).unwrap();
        let found = open(&file, &["--format", "life106", "-o", "-"]);
        assert_eq!(shape(&found), shape(&cells), "the cells of {name}");
    }
}

#[test]
fn the_files_of_the_first_release_open_to_the_same_worlds() {
    assert_same_worlds("0.1.0");
}

#[test]
fn the_files_of_the_second_release_open_to_the_same_worlds() {
    assert_same_worlds("749a239");
}

#[test]
fn the_b0_files_of_the_third_release_are_not_inverted() {
    assert_same_worlds("656e35a");
}

/// The second release stopped a job on a Klein bottle at generation 250, and carried a copy on itself.
#[test]
fn a_job_of_the_second_release_is_carried_on_with_its_log() {
    let (folder, job) = (Folder::new(), fixture("749a239-job"));
    for extension in ["pbm", "csv"] {
        let stopped = fs::read(job.join("stopped").with_extension(extension)).unwrap();
        folder.write(&format!("job.{extension}"), stopped);
    }
    folder.succeed("run job.pbm -o job.pbm --to 620 --log job.csv --log-every 100");
    assert_eq!(folder.text("job.csv"), fs::read_to_string(job.join("finished.csv")).unwrap());
    let as_rle = |file: &Path| open(file, &["--format", "rle", "-o", "-"]);
    assert_eq!(as_rle(&folder.path("job.pbm")), as_rle(&job.join("finished.pbm")));
}
