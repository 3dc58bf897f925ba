//! The `lifebits` binary, run as people run it.

#[cfg(target_os = "linux")]
mod as_root;
mod bench;
mod census;
mod files;
mod generations;
mod golly;
#[cfg(unix)]
mod interruptions;
mod limits;
mod long_jobs;
#[cfg(target_os = "linux")]
mod memory;
mod pictures;
mod releases;
#[cfg(unix)]
mod running;
mod saving;
mod stable;
mod tools;
mod worlds;

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

const GLIDER: &str = "#N Glider\nx = 3, y = 3\nbo$2bo$3o!\n";

/// A working directory that starts with `glider.rle` in it.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("glider.rle", GLIDER);
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.0).unwrap();
        let mut names: Vec<_> =
            entries.map(|e| e.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// `lifebits` with the arguments in `line`.
    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_lifebits"));
        command.current_dir(&self.0).args(line.split_whitespace());
        command
    }

    fn run_with_input(&self, line: &str, input: impl Into<Vec<u8>>) -> Outcome {
        let mut command = assert_cmd::Command::from_std(self.command(line));
        command.timeout(std::time::Duration::from_secs(120));
        command.write_stdin(input).output().unwrap().into()
    }

    fn run(&self, line: &str) -> Outcome {
        self.run_with_input(line, "")
    }

    /// Runs a shell script in which `$0` is lifebits.
    #[cfg(unix)]
    fn shell(&self, script: &str) -> Outcome {
        let mut shell = Command::new("sh");
        shell.current_dir(&self.0).env("TMPDIR", self.path(""));
        shell.args(["-c", script, env!("CARGO_BIN_EXE_lifebits")]).output().unwrap().into()
    }

    /// The standard output of a run that succeeds without a warning.
    #[track_caller]
    fn succeed(&self, line: &str) -> String {
        let outcome = self.run(line);
        assert_eq!((outcome.status, &outcome.stderr[..]), (Some(0), ""), "{line}");
        outcome.stdout
    }

    #[track_caller]
    fn report(&self, line: &str) -> Value {
        serde_json::from_str(&self.succeed(&format!("{line} --json"))).unwrap()
    }

    /// Expects `status`, no result, and one line of error that holds `words`.
    #[track_caller]
    fn fail(&self, line: &str, status: i32, words: &str) {
        let Outcome { status: found, stdout, stderr } = self.run(line);
        assert_eq!(
            (found, &stdout[..], stderr.lines().count()),
            (Some(status), "", 1),
            "{line}: {stderr}"
        );
        assert!(stderr.starts_with("error: ") && stderr.contains(words), "{line}: {stderr}");
    }
}

#[derive(Debug)]
struct Outcome {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

impl From<Output> for Outcome {
    fn from(output: Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self {
            status: output.status.code(),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }
}

#[test]
fn help_has_examples() {
    for subcommand in ["", "run", "view", "analyse", "census", "bench"] {
        assert!(
            Folder::new()
                .succeed(&format!("{subcommand} --help"))
                .contains("Examples:\n  lifebits")
        );
    }
}

#[test]
fn bad_usage_is_one_line_and_status_2() {
    let folder = Folder::new();
    for (line, words) in [
        ("run", "--soup"),
        ("walk", "walk"),
        ("run glider.rle --soup 8x8", "cannot be used with"),
        ("run glider.rle --seed 1", "cannot be used with"),
        ("run glider.rle --rulle Life", "--rule"),
        ("run glider.rle -g -1", "whole number"),
        ("run glider.rle --rule B9/S23", "B9/S23"),
        ("run glider.rle --rule B3/S23:K8*,0", "tube"),
        ("run glider.rle --backend mmx", "portable"),
        ("run glider.rle --size 8x8 --edges unbounded", "--size"),
        ("run glider.rle --max-memory lots", "8GiB"),
        ("run glider.rle -o - --json", "--json"),
        ("run glider.rle -o out.xyz", ".xyz"),
        ("run glider.rle --engine quick", "auto dense tiles hash"),
        ("run glider.rle -o out.txt.gz", ".txt"),
        ("run glider.rle -o out.rle --scale 2", "--scale"),
        ("run glider.rle -o out.png --scale 1/3", "power of two"),
        ("run glider.rle -o out.png --every 2", "GIF"),
        ("run glider.rle -o out.gif --every 0", "least"),
        ("run glider.rle --format json", "--output"),
        ("run glider.rle -g 1 --to 2", "cannot be used with"),
        ("run glider.rle --checkpoint 1m", "--output"),
        ("run glider.rle --checkpoint 10 -o out.rle", "30s"),
        ("run glider.rle --checkpoint 1m -o -", "regular file"),
        ("run glider.rle --checkpoint 1m -o out.gif", "GIF"),
        ("run glider.rle --log-every 5", "--log"),
        ("run glider.rle --log log.csv --log-every 0", "least"),
        ("run glider.rle --log out.rle -o ./out.rle", "share"),
        ("run glider.rle --log - --json", "share"),
        ("run glider.rle -o out.rle --viewport core", "--viewport"),
        ("run glider.rle -o out.png --viewport 1,2,3", "X,Y,W,H"),
        ("run glider.rle -o out.png --viewport 1,2,0,4", "least"),
        ("run glider.rle -o out.png --viewport 2^63,2,3,4", "64 bits"),
        ("run glider.rle --edges round", "unbounded"),
        ("run --soup 8", "WxH"),
        ("run --soup 99999999999999999999x1", "too large"),
        ("run --soup 8x8 --density 1.5", "0 to 1"),
        ("run --soup 8x8 --density NaN", "0 to 1"),
        ("view glider.rle", "terminal"),
        ("bench --edges unbounded", "torus"),
        ("bench --size 0x8", "no cells"),
    ] {
        folder.fail(line, 2, words);
    }
    assert_eq!(folder.names(), ["glider.rle"]);
}
