//! Signals.

use libc::{SIGHUP, SIGINT, SIGKILL, SIGTERM, SIGUSR1};

use crate::running::{Running, wait_until};
use crate::{Folder, GLIDER};

const ASKED: u64 = 1_000_000_000_000_000;

/// Starts an endless run with these flags, and waits until its log shows that it is under way.
fn under_way(folder: &Folder, flags: &str) -> Running {
    let running =
        Running::start(folder, &format!("run {flags} -g {ASKED} --log log --log-every 60"));
    wait_until(|| folder.logged() > 0);
    running
}

fn rescue_copy(folder: &Folder, said: &str) -> String {
    let mut names = folder.names().into_iter();
    names.find(|name| name.starts_with("lifebits-") && said.contains(name)).expect(said)
}

#[test]
fn a_signal_saves_the_generation_reached_and_says_how_to_resume() {
    for (world, name, signal, status) in [
        ("--soup 900x700 --edges torus", "out.pbm", SIGINT, 130),
        ("glider.rle", "out.rle", SIGTERM, 143),
        ("glider.rle", "out.rle.gz", SIGHUP, 129),
    ] {
        let folder = Folder::new();
        let running = under_way(&folder, &format!("{world} -o {name} --max-memory 1G --threads 1"));
        running.signal(signal);
        let (found, said) = running.wait();
        assert_eq!(found.code(), Some(status), "{said}");

        let reached = folder.generation_of(name);
        let flags = "--log log --log-every 60 --threads 1 --max-memory 1G";
        let command = format!("lifebits run {name} -g {} -o {name} {flags}\n", ASKED - reached);
        assert!(said.ends_with(&command), "{said}");
        let direct = folder.succeed(&format!("run {world} -g {reached} -o -"));
        assert_eq!(folder.succeed(&format!("run {name} -g 0 -o -")), direct);
        assert_eq!(folder.logged(), reached);
        assert_eq!(folder.names(), ["glider.rle", "log", name]);
    }
}

#[test]
fn the_resume_command_is_quoted() {
    let folder = Folder::new();
    let running = Running::start(&folder, "run glider.rle --output=-it's.rle --to 1e15 --log log");
    wait_until(|| folder.logged() > 0);
    running.signal(SIGTERM);
    let (_, said) = running.wait();
    assert!(
        said.ends_with("run \"./-it's.rle\" \"--output=-it's.rle\" --to 1e15 --log log\n"),
        "{said}"
    );
}

#[test]
fn a_lossy_output_is_resumed_from_a_whole_copy() {
    for (world, output, flags) in [
        ("--soup 30x20 --size 50x40 --edges torus --rule B36/S23", "c.lif", ""),
        ("grid.json", "out", " --format json"),
        ("grid.json", "c.png", ""),
    ] {
        let folder = Folder::new();
        folder.write("grid.json", "[[0,0,0],[1,1,1],[0,0,0]]");
        let running = under_way(&folder, &format!("{world} -o {output}"));
        running.signal(SIGINT);
        let (status, said) = running.wait();
        let (copy, reached) = (rescue_copy(&folder, &said), folder.logged());
        let command =
            format!("{copy} -g {} -o {output} --log log --log-every 60{flags}\n", ASKED - reached);
        assert!(status.code() == Some(130) && said.contains(&command), "{said}");
        let as_rle = |start: &str| folder.succeed(&format!("run {start} --format rle -o -"));
        assert_eq!(as_rle(&format!("{copy} -g 0")), as_rle(&format!("{world} -g {reached}")));
        assert!(folder.path(output).exists());
    }
}

#[test]
fn a_signal_during_a_shift_saves_the_cells_as_they_were() {
    let folder = Folder::new();
    folder.succeed("run --soup 6000x6000 --edges unbounded -g 0 -o soup.mc");
    let line = "run soup.mc --to 0 --shift 1,1 --log log -o out.mc";
    let running = Running::start(&folder, line);
    wait_until(|| std::fs::read(folder.path("log")).is_ok_and(|log| log.len() > 25));
    running.signal(SIGTERM);
    let (status, said) = running.wait();
    assert_eq!(status.code(), Some(143), "{said}");
    // On a busy machine the signal may come too late to stop anything.
    let is_shifted = folder.report("run out.mc -g 0")["bounds"][0] == 1;
    assert_eq!(
        said.ends_with("run out.mc -g 0 -o out.mc --log log --shift '1,1'\n"),
        !is_shifted,
        "{said}"
    );
}

#[test]
fn sigusr1_saves_and_carries_on() {
    let folder = Folder::new();
    let running = under_way(&folder, "glider.rle -o out.rle");
    running.signal(SIGUSR1);
    wait_until(|| folder.path("out.rle").exists());
    let saved = folder.generation_of("out.rle");
    wait_until(|| folder.logged() > saved);
    running.signal(SIGKILL);
    assert_eq!(running.wait().1, format!("saved generation {saved}\n"));
    assert_eq!(folder.text("out.rle"), folder.succeed(&format!("run glider.rle -g {saved} -o -")));
}

#[test]
fn a_signal_that_was_ignored_stays_ignored() {
    let folder = Folder::new();
    let line = "run glider.rle -g 1e15 --log log -o out.rle";
    let running = Running::ignoring(&[SIGHUP, SIGINT, libc::SIGQUIT], &folder, line);
    wait_until(|| folder.logged() > 0);
    [SIGHUP, SIGINT, libc::SIGQUIT, SIGTERM].into_iter().for_each(|signal| running.signal(signal));
    assert_eq!(running.wait().0.code(), Some(143));
}

#[test]
fn an_interrupted_gif_is_complete() {
    let folder = Folder::new();
    let running = under_way(&folder, "glider.rle --size 40x40 --edges torus -o out.gif");
    running.signal(SIGINT);
    let (status, said) = running.wait();
    assert!(status.code() == Some(130) && said.contains("drew it"), "{said}");
    assert_eq!(crate::pictures::frames(&folder, "out.gif").len(), 2);
}

#[cfg(target_os = "linux")]
#[test]
fn a_stopped_run_whose_output_fails_is_saved_elsewhere() {
    let folder = Folder::new();
    let running = under_way(&folder, "glider.rle -o /dev/full");
    running.signal(SIGTERM);
    let (status, said) = running.wait();
    assert!(status.code() == Some(1) && said.contains("instead"), "{said}");
    assert_eq!(folder.generation_of(&rescue_copy(&folder, &said)), folder.logged());
}

#[test]
fn ctrl_c_on_a_pipeline_keeps_a_rescue_copy_whether_or_not_the_reader_has_died_yet() {
    for has_died in [false, true] {
        let folder = Folder::new();
        let mut running = under_way(&folder, "glider.rle -o -");
        running.0.stdout.take_if(|_| has_died);
        running.signal(SIGINT);
        let (status, said) = running.wait();
        let reached = folder.generation_of(&rescue_copy(&folder, &said));
        assert_eq!(status.code(), Some(130), "{said}");
        assert!(said.starts_with(&format!("stopped at generation {reached},")), "{said}");
    }
}

#[test]
fn a_signal_ends_the_wait_for_a_stalled_pipe() {
    let folder = Folder::new();
    let mut running = Running::start(&folder, "run --soup 1000x1000 -g 5 -o -");
    running.wait_for_output();
    running.signal(SIGTERM);
    let (status, said) = running.wait();
    assert_eq!(status.code(), Some(143), "{said}");
    assert_eq!(folder.generation_of(&rescue_copy(&folder, &said)), 5);

    // A GIF has to be finished after the first signal, so it takes two.
    for (signal, status) in [(SIGINT, 130), (SIGTERM, 143)] {
        let mut running = Running::start(&folder, "run --soup 1000x1000 -g 1e9 -o - --format gif");
        running.wait_for_output();
        assert_eq!(running.insist(signal).0.code(), Some(status));
    }
}

#[test]
fn a_second_ctrl_c_abandons_a_slow_save_and_leaves_the_old_file() {
    let folder = Folder::new();
    let line = "run --soup 16384x16384 -g 0 --format life106 -o glider.rle";
    let running = Running::start(&folder, line);
    wait_until(|| folder.draft_size() > 1);
    // The first is only noted, and a signal that follows at once counts as the same.
    running.signal(SIGINT);
    let size = folder.draft_size();
    std::thread::sleep(std::time::Duration::from_millis(100));
    wait_until(|| folder.draft_size() > size);
    running.signal(SIGINT);
    assert_eq!(running.wait().0.code(), Some(130));
    assert_eq!(folder.names(), ["glider.rle"]);
    assert!(folder.text("glider.rle") == GLIDER);
}
