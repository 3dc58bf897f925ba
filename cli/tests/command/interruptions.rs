//! Ctrl-C and SIGTERM.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::Folder;

/// Its missing `!` draws a warning, which shows that the command has got as far as reading it.
const R_PENTOMINO: &str = "x = 3, y = 3\nb2o$2o$bo";

/// Starts `line`, signals it once it is running, and returns its status and its last words, which
/// must hold `words`.
fn interrupt(folder: &Folder, line: &str, signal: &str, words: &str) -> (Option<i32>, String) {
    folder.write("start", R_PENTOMINO);
    let mut said = String::new();
    // A signal that comes too early finds nothing to save, so wait longer and try again.
    for milliseconds in [100, 1500, 10_000] {
        let mut command = folder.command(line);
        let mut child =
            command.env("TMPDIR", folder.path("")).stderr(Stdio::piped()).spawn().unwrap();
        let mut stderr = BufReader::new(child.stderr.take().unwrap());
        stderr.read_line(&mut String::new()).unwrap();
        std::thread::sleep(std::time::Duration::from_millis(milliseconds));
        let kill = format!("kill -s {signal} {}", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        said = std::io::read_to_string(stderr).unwrap();
        let status = child.wait().unwrap().code();
        if said.contains(words) && !said.contains("after 0 of") {
            return (status, said);
        }
    }
    panic!("`{line}` said: {said}");
}

#[test]
fn a_signal_saves_the_generation_reached_and_says_how_to_resume() {
    const ASKED: u64 = 1_000_000_000_000_000;
    for (world, name, signal, status) in
        [("--size 900x700 --edges torus", "out.pbm", "INT", 130), ("", "out.rle", "TERM", 143)]
    {
        let folder = Folder::new();
        let (found, said) = interrupt(
            &folder,
            &format!("run start {world} -g {ASKED} -o {name}"),
            signal,
            "resume",
        );
        assert_eq!(found, Some(status), "{said}");

        let reached = folder.report(&format!("run {name} -g 0"))["generation"].as_u64().unwrap();
        assert!(
            said.contains(&format!("lifebits run {name} -g {} -o {name}\n", ASKED - reached)),
            "{said}"
        );
        let direct = folder.run(&format!("run start {world} -g {reached} -o -")).stdout;
        assert_eq!(folder.succeed(&format!("run {name} -g 0 -o -")), direct);
        assert_eq!(folder.names(), ["glider.rle", name, "start"]);
    }
}

#[test]
fn an_interrupted_gif_is_complete() {
    let folder = Folder::new();
    let (status, said) =
        interrupt(&folder, "run start --size 40x40 -g 1e15 -o out.gif", "INT", "drew it");
    assert_eq!(status, Some(130), "{said}");
    assert_eq!(crate::pictures::frames(&folder, "out.gif").len(), 2);
}

#[cfg(target_os = "linux")]
#[test]
fn a_long_run_whose_output_fails_is_saved_elsewhere() {
    let folder = Folder::new();
    let (status, said) = interrupt(&folder, "run start -g 1e15 -o /dev/full", "TERM", "instead");
    assert_eq!(status, Some(1), "{said}");
    let spare = folder.names().into_iter().find(|name| said.contains(name)).unwrap();
    assert!(folder.report(&format!("run {spare} -g 0"))["generation"].as_u64().unwrap() > 0);
}
