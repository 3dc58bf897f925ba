//! `lifebits-mpi` under Open MPI's `mpirun`, on this machine alone, against one process.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use lifebits::format::Format;
use lifebits::world::Options;
use lifebits::{Edges, World};
use serde_json::{Value, json};
use tempfile::TempDir;

/// Shared memory and the loopback interface only. A hang ends at the time limit.
const MPIRUN: &str = "--allow-run-as-root --oversubscribe --bind-to none --quiet --timeout 120 \
                      --mca pml ob1 --mca btl self,vader --mca oob_tcp_if_include lo \
                      --mca mpi_yield_when_idle 1";

struct Folder(TempDir);

#[derive(Debug)]
struct Ended {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_default()
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// Each rank leaves its process id in a file, and runs the shell's `setup` first.
    fn start(&self, ranks: usize, setup: &str, line: &str) -> Child {
        let script =
            format!("rank=$OMPI_COMM_WORLD_RANK; echo $$ >rank$rank\n{setup}\nexec \"$0\" {line}");
        let mut command = Command::new("mpirun");
        command.args(MPIRUN.split_whitespace()).args(["-n", &ranks.to_string()]);
        command.args(["sh", "-c", &script, env!("CARGO_BIN_EXE_lifebits-mpi")]);
        // Jobs that start at once would race to make the same temporary folder.
        command.current_dir(&self.0).env("TMPDIR", self.0.path()).stdin(Stdio::null());
        let file = |name| File::create(self.path(name)).unwrap();
        command.stdout(file("stdout")).stderr(file("stderr"));
        command.spawn().expect("Open MPI should be installed")
    }

    fn wait(&self, mut job: Child) -> Ended {
        let status = job.wait().unwrap().code();
        Ended { status, stdout: self.text("stdout"), stderr: self.text("stderr") }
    }

    fn succeed(&self, ranks: usize, line: &str) -> String {
        let ended = self.wait(self.start(ranks, "", line));
        assert!(ended.status == Some(0) && ended.stderr.is_empty(), "{line}: {ended:?}");
        ended.stdout
    }

    fn fail(&self, setup: &str, line: &str, status: i32, cause: &str) {
        let Ended { status: found, stderr, .. } = self.wait(self.start(3, setup, line));
        let is_right = found == Some(status) && stderr.lines().count() == 1;
        assert!(is_right && stderr.contains(cause), "{line}: {found:?} {stderr}");
    }

    fn wait_for_change(&self, name: &str) {
        let (before, start) = (self.read(name), Instant::now());
        while self.read(name) == before {
            assert!(start.elapsed() < Duration::from_secs(120), "{}", self.text("stderr"));
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    fn assert_no_draft(&self) {
        for entry in fs::read_dir(&self.0).unwrap() {
            assert!(!entry.unwrap().file_name().to_string_lossy().starts_with(".lifebits"));
        }
    }

    /// Checks that a file is the whole of some generation of `start`, and returns which.
    fn assert_descends(&self, name: &str, mut start: World) -> u64 {
        let file = self.read(name);
        let generation = World::read(&file[..]).unwrap().generation();
        start.step(generation).unwrap();
        assert!(file == pbm(&start), "generation {generation} differs");
        generation
    }
}

fn pbm(world: &World) -> Vec<u8> {
    world.to_bytes(Format::Pbm).unwrap()
}

fn send(signal: &str, process: &str) {
    let kill = format!("kill -{signal} {process}");
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

fn torus() -> Options {
    Options::new().with_topology(Edges::Torus)
}

/// A rule under which a soup never settles, so that a wrong cell is never forgotten.
const RESTLESS: &str = "--soup 333x101 --edges torus --rule B34/S34";

fn restless() -> World {
    torus().with_rule("B34/S34".parse().unwrap()).soup(333, 101, 0, 0.5).unwrap()
}

#[test]
fn any_number_of_ranks_gives_the_bytes_and_the_report_of_one_process() {
    let isotropic = Options::new().with_rule("B2-a3/S12".parse().unwrap());
    let around = torus().with_size(200, 53);
    for ranks in [1, 2, 3, 7] {
        for (flags, world) in [
            (RESTLESS, Ok(restless())),
            ("--soup 2049x11 --rule B2-a3/S12 --seed 5", isotropic.soup(2049, 11, 5, 0.5)),
            (
                "--soup 20x21 --density 0.3 --size 200x53 --edges torus --halo 5",
                around.soup(20, 21, 0, 0.3),
            ),
        ] {
            let (folder, mut world) = (Folder::new(), world.unwrap());
            let report = folder.succeed(ranks, &format!("run {flags} -g 67 -o a.pbm --json"));
            world.step(67).unwrap();
            assert!(folder.read("a.pbm") == pbm(&world), "{ranks} ranks, {flags}");

            let report: Value = serde_json::from_str(&report).unwrap();
            let bounds = world.bounds().map(|it| (it.x, it.y, it.width, it.height));
            let expected = json!({
                "generation": 67, "population": world.population() as u64, "bounds": bounds,
                "rule": world.rule().to_string(), "edges": world.topology().to_string(),
                "size": world.size(), "threads": 1, "ranks": ranks,
            });
            for (key, value) in expected.as_object().unwrap() {
                assert_eq!(&report[key], value, "{key}: {ranks} ranks, {flags}");
            }
        }
    }
}

#[test]
fn a_rank_can_have_threads() {
    let (folder, line) = (Folder::new(), "run --soup 4096x2051 -g 70 --threads 2 -o a.pbm --json");
    let report: Value = serde_json::from_str(&folder.succeed(2, line)).unwrap();
    assert_eq!(report["threads"], std::thread::available_parallelism().unwrap().get().min(2));
    assert_eq!(folder.assert_descends("a.pbm", World::soup(4096, 2051, 0, 0.5).unwrap()), 70);
}

#[test]
fn a_pattern_file_is_placed_as_one_process_places_it() {
    let (folder, acorn) = (Folder::new(), "#N Acorn\nx = 7, y = 3\nbo$3bo$2o2b3o");
    fs::write(folder.path("acorn.rle"), acorn).unwrap();
    let ended = folder.wait(folder.start(3, "", "run acorn.rle --size 90x50 -g 300 -o a.pbm"));
    assert!(ended.stderr.starts_with("warning: acorn.rle") && ended.stderr.lines().count() == 1);
    let start = Options::new().with_size(90, 50).parse(acorn).unwrap();
    assert_eq!((folder.assert_descends("a.pbm", start), ended.status), (300, Some(0)));
}

#[test]
fn an_input_of_which_a_part_was_skipped_is_not_replaced() {
    let (folder, file) = (Folder::new(), "My notes\nx = 3, y = 1, rule = B3/S23:T9,9\n3o!");
    fs::write(folder.path("a.pbm"), file).unwrap();
    let ended = folder.wait(folder.start(2, "", "run a.pbm -o a.pbm"));
    assert!(ended.status == Some(1) && ended.stderr.contains("it is the input"));
    assert_eq!(folder.text("a.pbm"), file);
}

#[test]
fn a_killed_job_resumes_on_other_ranks_and_ends_as_one_that_never_stopped() {
    let folder = Folder::new();
    folder.succeed(7, &format!("run {RESTLESS} -g 0 -o a.pbm"));
    let job = |last: u64| format!("run a.pbm -o a.pbm --to {last} --log log --log-every 50");
    let mut generation = 0;
    for (ranks, victim) in [(2, "rank0"), (3, "rank1")] {
        let running = folder.start(ranks, "", &(job(u64::MAX) + " --checkpoint 10ms"));
        folder.wait_for_change("a.pbm");
        folder.wait_for_change("a.pbm");
        send("KILL", &folder.text(victim));
        assert_ne!(folder.wait(running).status, Some(0));
        let before =
            std::mem::replace(&mut generation, folder.assert_descends("a.pbm", restless()));
        assert!(generation > before);
    }

    let last = generation + 123;
    folder.succeed(2, &job(last));
    assert_eq!(folder.assert_descends("a.pbm", restless()), last);
    let (mut world, mut log) = (restless(), "generation,population\n".to_owned());
    for generation in (0..last).step_by(50).chain([last]) {
        world.step(generation - world.generation()).unwrap();
        log += &format!("{generation},{}\n", world.population());
    }
    assert_eq!(folder.text("log"), log);
}

#[test]
fn sigterm_to_any_rank_stops_them_all_and_saves() {
    for victims in [&["rank0"][..], &["rank2"], &["rank0", "rank1", "rank2"]] {
        let folder = Folder::new();
        let running = folder.start(3, "", &format!("run {RESTLESS} -g 1e15 -o a.pbm --log log"));
        folder.wait_for_change("log");
        send(
            "TERM",
            &String::from_iter(victims.iter().map(|it| folder.text(it).replace('\n', " "))),
        );
        let Ended { status, stderr, .. } = folder.wait(running);
        let generation = folder.assert_descends("a.pbm", restless());
        assert!(stderr.contains(&format!("stopped at generation {generation},")), "{stderr}");
        assert!(stderr.contains("resume with: mpirun -n 3 lifebits-mpi run a.pbm"), "{stderr}");
        assert_eq!(status, Some(143));
    }
}

#[test]
fn sigterm_to_the_launcher_leaves_a_whole_checkpoint() {
    let folder = Folder::new();
    let running = folder.start(3, "", &format!("run {RESTLESS} -g 1e15 -o a.pbm --checkpoint 1ms"));
    folder.wait_for_change("a.pbm");
    send("TERM", &running.id().to_string());
    assert_ne!(folder.wait(running).status, Some(0));
    folder.assert_descends("a.pbm", restless());
}

#[test]
fn a_rank_that_runs_out_of_room_leaves_the_old_file() {
    let folder = Folder::new();
    fs::write(folder.path("a.pbm"), pbm(&restless())).unwrap();
    // That is 7 MiB of the file's 8, in the shell's blocks. MPI's own files need 4.
    let setup = "[ $rank = 2 ] && ulimit -f 14336";
    folder.fail(setup, "run --soup 8192x8192 -o a.pbm", 1, "a.pbm: rank 2: File too large");
    assert!(folder.read("a.pbm") == pbm(&restless()));
    folder.assert_no_draft();
}

#[test]
fn bad_input_is_one_message_and_a_failing_status() {
    let (folder, file) = (Folder::new(), pbm(&restless()));
    fs::write(folder.path("a.pbm"), &file).unwrap();
    fs::write(folder.path("short.pbm"), &file[..file.len() - 1]).unwrap();
    fs::write(folder.path("glider.rle"), "bo$2bo$3o!").unwrap();
    for (line, status, cause) in [
        ("run --soup 9x9 --rulle Life", 2, "--rule"),
        ("run --soup 9x9 -o a.rle", 2, ".pbm"),
        ("run --soup 9x9 --engine tiles", 2, "auto or dense"),
        ("bench --count 9", 2, "--count"),
        ("run -", 2, "standard input"),
        ("run --soup 9x2", 1, "more ranks (3) than the board has rows (2)"),
        ("run --soup 9x9 --edges klein", 1, "dead or torus, not klein"),
        ("run --soup 1e6x1e6 --max-memory 1GiB", 1, "memory limit of 1 GiB"),
        ("run glider.rle", 1, "--size"),
        ("run missing.pbm", 1, "cannot open missing.pbm"),
        ("run short.pbm", 1, "cut short"),
        ("run a.pbm -g 1e15 -o missing/a.pbm", 1, "cannot write missing/a.pbm"),
        ("run a.pbm -g 1e15 --log glider.rle", 1, "something else"),
        ("bench --size 9x2", 1, "more ranks"),
    ] {
        folder.fail("", line, status, cause);
    }

    // A rank on a node that does not share the folder.
    fs::create_dir(folder.path("other")).unwrap();
    fs::write(folder.path("other/a.pbm"), pbm(&World::soup(9, 9, 0, 0.5).unwrap())).unwrap();
    folder.fail("[ $rank = 1 ] && cd other", "run a.pbm", 1, "rank 1: it has another board");
    folder.assert_no_draft();
}

#[test]
fn help_and_the_summary_are_printed_once() {
    let folder = Folder::new();
    assert_eq!(folder.succeed(2, "run --help").matches("Usage:").count(), 1);
    let summary = folder.succeed(2, "run --soup 9x9 --density 0");
    assert!(summary.matches("population  0\n").count() == 1 && !summary.contains("bounds"));
}

#[test]
fn bench_prints_a_row_for_each_size() {
    let rows =
        Folder::new().succeed(2, "bench --size 300x201 --size 70x3 -g 64 --edges torus --json");
    let rows: Vec<Value> = rows.lines().map(|row| serde_json::from_str(row).unwrap()).collect();
    assert_eq!([&rows[0]["size"], &rows[1]["size"]], [&json!([300, 201]), &json!([70, 3])]);
    assert!(rows.iter().all(|row| row["ranks"] == 2 && row["gcups"].as_f64().unwrap() > 0.0));
}

#[test]
fn a_launch_whose_tasks_did_not_all_join_is_refused() {
    let (folder, line) = (Folder::new(), "run --soup 64x64 -g 1 -o out.pbm");
    let under_srun = "unset OMPI_COMM_WORLD_SIZE; export SLURM_STEP_NUM_TASKS=4";
    folder.fail(
        under_srun,
        line,
        1,
        "started 4 tasks (SLURM_STEP_NUM_TASKS), but this MPI job has 3",
    );
    assert!(!folder.path("out.pbm").exists());

    // Under Slurm, `mpirun` passes on the count of its own helpers.
    let ended = folder.wait(folder.start(2, "export SLURM_STEP_NUM_TASKS=1", line));
    assert!(ended.status == Some(0) && folder.path("out.pbm").exists(), "{ended:?}");
}
