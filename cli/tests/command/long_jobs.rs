//! `--to`, `--checkpoint` and `--log`.

use lifebits::World;

use crate::{Folder, GLIDER};

#[test]
fn to_names_the_last_generation() {
    let folder = Folder::new();
    for _ in 0..2 {
        assert_eq!(folder.report("run glider.rle --to 2^3 -o glider.rle")["generation"], 8);
    }
    assert_eq!(folder.report("run glider.rle --to 1.2e1")["generation"], 12);
    folder.fail("run glider.rle --to 7 -o glider.rle", 1, "generation 8, which is past --to 7");
}

#[test]
fn the_log_has_the_first_generation_the_multiples_and_the_last() {
    let folder = Folder::new();
    folder.write("r", "#CXRLE Gen=7\nb2o$2o$bo!");
    let mut world = World::parse(&folder.text("r")).unwrap();
    let mut expected = "generation,population\n".to_owned();
    for generation in [7, 10, 20, 30, 32] {
        world.step(generation - world.generation()).unwrap();
        expected += &format!("{generation},{}\n", world.population());
    }
    assert_eq!(folder.succeed("run r -g 25 --log - --log-every 10"), expected);
    folder.succeed("run r -g 25 --log log --log-every 10 -o r.gif --every 3");
    assert_eq!(folder.text("log"), expected);
    assert_eq!(folder.succeed("run glider.rle -g 0 --log -"), "generation,population\n0,5\n");
}

#[test]
fn a_log_is_carried_on_from_wherever_it_was_cut() {
    let folder = Folder::new();
    let flags = "--log log --log-every 10";
    folder.succeed(&format!("run --soup 40x40 --to 55 {flags}"));
    let whole = folder.text("log");
    let row_of = |generation: u64| whole.find(&format!("\n{generation},")).unwrap() + 1;
    for (saved, length) in [
        (0, 0),
        (0, 5),
        (0, whole.len()),
        (23, row_of(30)),
        (20, row_of(30)),
        (23, row_of(30) + 1),
        (23, row_of(50) + 4),
        (55, whole.len()),
    ] {
        folder.succeed(&format!("run --soup 40x40 --to {saved} -o saved.rle"));
        folder.write("log", &whole[..length]);
        folder.succeed(&format!("run saved.rle --to 55 {flags}"));
        assert_eq!(folder.text("log"), whole, "from {saved}, with {length} bytes");
    }
    folder.succeed(&format!("run --soup 40x40 --to 23 {flags} -o saved.rle"));
    folder.succeed(&format!("run saved.rle --to 55 {flags}"));
    assert_eq!(folder.text("log"), whole);
}

#[test]
fn a_file_that_is_no_log_is_left_alone() {
    let folder = Folder::new();
    for (text, cause) in [
        ("name,age\n", "something else"),
        ("precious", "something else"),
        ("generation,population\nmy note\n", "line 2"),
    ] {
        folder.write("log", text);
        folder.fail("run glider.rle --log log", 1, cause);
        assert_eq!(folder.text("log"), text);
    }
    folder.fail("run glider.rle -g 1e18 --log missing/log", 1, "missing/log");
}

#[test]
fn the_log_of_another_job_is_left_alone() {
    let folder = Folder::new();
    for (theirs, saved_at, ours) in [
        ("-g 50", 0, ""),
        ("-g 50", 20, ""),
        ("-g 50", 51, ""),
        ("-g 50 --log-every 10", 23, "--log-every 10"),
        ("-g 50 --log-every 10", 23, ""),
        ("-g 55 --log-every 10", 57, "--log-every 10"),
    ] {
        folder.write("log", "");
        folder.succeed(&format!("run --soup 40x40 --log log {theirs}"));
        folder.succeed(&format!("run glider.rle -g {saved_at} -o ours.rle"));
        let before = (folder.text("log"), folder.text("ours.rle"));
        let outcome = folder.run(&format!("run ours.rle -o ours.rle --to 99 --log log {ours}"));
        assert!(
            outcome.status == Some(1) && outcome.stderr.contains("not the log of this job"),
            "{outcome:?}"
        );
        assert_eq!((folder.text("log"), folder.text("ours.rle")), before);
    }
}

#[test]
fn a_log_is_left_alone_even_if_only_a_later_row_differs() {
    let folder = Folder::new();
    folder.write("r.rle", "b2o$2o$bo!");
    for flags in ["--log log", "--log log --log-every 10"] {
        folder.write("log", "");
        folder.succeed(&format!("run r.rle -g 90 {flags}"));
        let whole = folder.text("log");
        let outcome = folder.run(&format!("run r.rle --rule B36/S23 -g 90 {flags}"));
        assert!(outcome.status == Some(1) && outcome.stderr.contains("not the log"), "{outcome:?}");
        assert_eq!(folder.text("log"), whole);

        folder.succeed(&format!("run r.rle -g 45 {flags}"));
        let fresh = folder.succeed(&format!("run r.rle -g 45 {}", flags.replace("g log", "g -")));
        assert_eq!(folder.text("log"), fresh);
    }
    folder.fail("run r.rle --log log.csv.gz", 2, "cannot be gzipped");
}

#[test]
fn a_job_that_could_not_be_repeated_or_resumed_is_refused() {
    let folder = Folder::new();
    folder.write("j.cells", "OOO\n");
    for (line, words) in [
        ("j.cells -o j.cells --to 101", "no generation"),
        ("glider.rle -o glider.rle --to 4 --shift 1,0", "--shift"),
        ("glider.rle -o glider.rle --to 4 --orient rotate90", "--orient"),
        ("glider.rle -o glider.rle --to 999 --until-stable", "--until-stable"),
        ("glider.rle --checkpoint 1h -o a.cells", "resumed from plaintext"),
        ("glider.rle --checkpoint 1h -o a.pbm", "resumed from PBM"),
    ] {
        folder.fail(&format!("run {line}"), 1, words);
    }
    assert_eq!(
        (folder.text("j.cells"), folder.text("glider.rle")),
        ("OOO\n".into(), GLIDER.into())
    );
    folder.succeed("run j.cells -o k.cells --to 101 --shift 1,0");
}

#[cfg(unix)]
mod unix {
    use std::os::unix::process::ExitStatusExt;

    use super::*;
    use crate::running::{Running, wait_until};

    #[test]
    fn a_job_that_is_killed_and_requeued_ends_as_one_that_never_stopped() {
        for (world, name) in [("--edges torus", "state.pbm"), ("--edges unbounded", "state.rle")] {
            let [requeued, direct] = [Folder::new(), Folder::new()];
            let job = |last| format!("run {name} -o {name} --to {last} --log log --log-every 7");
            for folder in [&requeued, &direct] {
                folder.succeed(&format!("run --soup 200x200 {world} -g 0 -o {name}"));
            }
            // These runs are endless, so that no machine is too fast for the kill.
            for signal in [libc::SIGKILL, libc::SIGTERM, libc::SIGKILL] {
                let before = requeued.read(name);
                let running = Running::start(&requeued, &(job(u64::MAX) + " --checkpoint 10ms"));
                wait_until(|| requeued.read(name) != before);
                running.signal(signal);
                let (status, said) = running.wait();
                assert!(status.signal() == Some(signal) || status.code() == Some(143), "{said}");
            }
            let last = requeued.generation_of(name) + 100;
            for folder in [&requeued, &direct] {
                folder.succeed(&job(last));
            }
            assert!(requeued.read(name) == direct.read(name));
            assert!(requeued.text("log") == direct.text("log"));
        }
    }

    #[test]
    fn a_log_that_runs_out_of_room_leaves_no_saved_world_ahead_of_it() {
        let folder = Folder::new();
        let job = "run glider.rle -o glider.rle --to 9000 --log log";
        let outcome = folder.shell(&format!(r#"ulimit -f 8; "$0" {job}"#));
        assert!(outcome.status == Some(1) && outcome.stderr.contains("the log"), "{outcome:?}");
        assert_eq!(folder.text("glider.rle"), GLIDER);

        let copy = folder.names().into_iter().find(|name| name.starts_with("lifebits-")).unwrap();
        folder.fail(&format!("run {copy} --to 9000 --log log"), 1, "no row for generation");
        folder.succeed(job);
        assert_eq!((folder.text("log").lines().count(), folder.logged()), (9002, 9000));
    }

    #[test]
    fn a_checkpoint_that_fails_does_not_end_the_job() {
        let folder = Folder::new();
        std::fs::create_dir(folder.path("out")).unwrap();
        let line = "run glider.rle -g 1e15 --checkpoint 1h --log log -o out/a.rle";
        let mut running = Running::start(&folder, line);
        wait_until(|| folder.logged() > 0);
        std::fs::remove_dir(folder.path("out")).unwrap();
        running.signal(libc::SIGUSR1);
        let mut said = String::new();
        let mut stderr = std::io::BufReader::new(running.0.stderr.as_mut().unwrap());
        std::io::BufRead::read_line(&mut stderr, &mut said).unwrap();
        assert!(said.starts_with("warning: ") && said.contains("is not saved"), "{said}");

        std::fs::create_dir(folder.path("out")).unwrap();
        running.signal(libc::SIGTERM);
        assert_eq!(running.wait().0.code(), Some(143));
        assert!(folder.generation_of("out/a.rle") > 0);
    }

    #[test]
    fn a_log_whose_reader_has_left_ends_quietly() {
        let outcome = Folder::new().shell(r#""$0" run glider.rle -g 1e15 --log - | head -n 2"#);
        assert_eq!(
            (&outcome.stdout[..], &outcome.stderr[..]),
            ("generation,population\n0,5\n", "")
        );
    }
}
