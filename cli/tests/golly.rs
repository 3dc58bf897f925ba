//! lifebits against `bgolly`, on the pattern collection of Debian's `golly` package.
//!
//! Both programs write the bounding box as RLE, so cells are compared as text, and no reader of
//! ours stands between them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use tempfile::TempDir;

const COLLECTION: &str = "/usr/share/golly/Patterns";

/// Keeps out the few macrocell files that expand to hundreds of millions of cells.
const MEMORY_LIMIT: &str = "256MiB";

fn files_ending(folder: &Path, endings: &[&str]) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).expect("Golly's patterns should be installed") {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(files_ending(&path, endings));
        } else if endings.iter().any(|ending| path.to_string_lossy().ends_with(ending)) {
            files.push(path);
        }
    }
    files.sort();
    files
}

fn try_lifebits(file: &Path, flags: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lifebits"));
    command.arg("run").arg(file).args(["--max-memory", MEMORY_LIMIT]).args(flags.split(' '));
    command.output().unwrap()
}

fn lifebits(file: &Path, flags: &str) -> String {
    let output = try_lifebits(file, flags);
    assert!(output.status.success(), "{file:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The file of type `extension` that bgolly saves `generations` after the file's own, `start`.
fn bgolly(file: &Path, start: u64, generations: u64, extension: &str) -> String {
    let folder = TempDir::new().unwrap();
    let saved = folder.path().join("saved").with_extension(extension);
    let has_tree = extension == "mc" || file.to_string_lossy().contains(".mc");
    let mut command = Command::new("bgolly");
    command.args(["-q", "-q", "-a", if has_tree { "HashLife" } else { "QuickLife" }]);
    command.args(["-m", &(start + generations).to_string(), "-i", &generations.to_string()]);
    command.arg("-o").arg(&saved).arg(file);
    let output = command.output().expect("bgolly should be installed");
    fs::read_to_string(saved).unwrap_or_else(|_| panic!("{file:?}: {output:?}"))
}

/// An RLE file's size and runs, without its comments, rule or line breaks.
fn cells(rle: &str) -> String {
    let lines = rle.lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| line.split(", rule").next().unwrap()).collect()
}

fn assert_same_cells(file: &Path, start: u64, generations: u64) {
    let ours = lifebits(file, &format!("-g {generations} -o -"));
    let theirs = bgolly(file, start, generations, "rle");
    assert!(cells(&ours) == cells(&theirs), "{file:?} differs after {generations} generations");
}

/// Compares each file that lifebits opens, and returns how many those were. For the others, it
/// returns how many were refused for their rule, their topology, and a limit.
fn compare_all(endings: &[&str], generation_counts: &[u64]) -> (usize, [usize; 3]) {
    let (mut compared, mut refused) = (0, [0; 3]);
    for file in files_ending(Path::new(COLLECTION), endings) {
        let opened = try_lifebits(&file, "-g 0 --json");
        let said = String::from_utf8_lossy(&opened.stderr);
        if !opened.status.success() {
            let names: [&[_]; 3] = [&["rule \"", "B0 rule"], &["the grid `:"], &["memory limit"]];
            let cause = names.iter().position(|names| names.iter().any(|name| said.contains(name)));
            assert_eq!(opened.status.code(), Some(1), "{said}");
            refused[cause.unwrap_or_else(|| panic!("not refused by name: {said}"))] += 1;
        } else if !said.is_empty() {
            panic!("{said}");
        } else if !has_history_states(&file) {
            let report: serde_json::Value = serde_json::from_slice(&opened.stdout).unwrap();
            let start = report["generation"].as_u64().unwrap();
            generation_counts.iter().for_each(|&count| assert_same_cells(&file, start, count));
            compared += 1;
        }
    }
    (compared, refused)
}

/// bgolly would keep LifeHistory's dead states, and so write other runs.
fn has_history_states(file: &Path) -> bool {
    String::from_utf8_lossy(&fs::read(file).unwrap()).contains("rule = LifeHistory")
}

// The counts are those of Golly 3.3. They keep a reader that refuses too much from passing.

#[test]
#[ignore = "needs Debian's golly package"]
fn rle_files_on_the_plane_and_on_tori_give_gollys_cells() {
    assert_eq!(compare_all(&[".rle", ".rle.gz"], &[1, 37, 1000]), (155, [112, 5, 0]));
}

#[test]
#[ignore = "needs Debian's golly package"]
fn macrocell_and_life_105_files_give_gollys_cells() {
    assert_eq!(compare_all(&[".mc", ".mc.gz", ".lif"], &[37]), (26, [7, 0, 2]));
}

#[test]
#[ignore = "needs Debian's golly package"]
fn golly_carries_on_from_our_rle_to_the_same_cells_in_the_same_place() {
    let folder = TempDir::new().unwrap();
    let [start, saved, tree] =
        ["start.rle", "saved.rle", "tree.mc"].map(|name| folder.path().join(name));
    let long_comment = "x = 1, y = 1, rule = B2/S 3o! ".repeat(1000);
    let pattern = "#CXRLE Pos=-300,41 Gen=5\nx = 7, y = 3\nbo$3bo$2o2b3o!";
    fs::write(&start, format!("#C {long_comment}\n{pattern}")).unwrap();
    for world in [
        "--edges unbounded",
        "--rule B36/S23",
        "--size 31x20",
        "--size 20x31",
        "--size 33x17 --edges torus",
        "--size 16x24 --edges torus --rule B36/S23",
    ] {
        fs::write(&saved, lifebits(&start, &format!("{world} -g 40 -o -"))).unwrap();
        let expected = lifebits(&start, &format!("{world} -g 140 -o -"));
        assert_eq!(cells(&bgolly(&saved, 45, 100, "rle")), cells(&expected), "{world}");

        // Only as a macrocell file does bgolly save a position.
        fs::write(&tree, bgolly(&saved, 45, 100, "mc")).unwrap();
        let position = |rle: &str| rle.lines().next().map(str::to_owned);
        assert_eq!(position(&lifebits(&tree, "-g 0 -o -")), position(&expected), "{world}");
    }
}
