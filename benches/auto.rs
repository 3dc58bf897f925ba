//! `auto` against the better of the fixed engines, on every two-state pattern under a folder.
//!
//! `cargo bench --features gzip --bench auto -- [FOLDER [SECONDS]]`. The folder is that of Debian's
//! `golly` unless you name one. A pattern goes no further once no engine can step it in half of
//! SECONDS, which is 2 unless you say. It prints each case in which `auto` takes more than twice the
//! better time plus 50 ms. Without `--bench` it runs one example, to check the answers.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::Instant;

use lifebits::{Engine, World};

const ALLOWANCE: f64 = 0.05;
const MOST_CELLS_MOVED_A_SECOND: f64 = 1e8;

#[derive(Default)]
struct Totals {
    patterns: u32,
    cases: u32,
    too_long: u32,
    over_twice: u32,
    over_five_times: u32,
}

fn files(path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(path) else { return vec![path.into()] };
    let mut all = Vec::from_iter(entries.flat_map(|entry| files(&entry.unwrap().path())));
    all.sort();
    all
}

/// The seconds that `engine` takes, the move to it included, and the world that it gives. `None` if
/// that is more than `most`.
fn run(
    first: &World,
    engine: Engine,
    (count, calls): (u64, u64),
    most: f64,
) -> Option<(f64, World)> {
    // A move between engines cannot be stopped, so one that is plainly too long is not begun.
    let moves = ![Engine::Auto, first.engine()].contains(&engine) && first.size().is_none();
    if moves && first.population() as f64 > MOST_CELLS_MOVED_A_SECOND * most {
        return None;
    }
    let mut world = first.try_clone().unwrap();
    world.set_generation(0);
    let start = Instant::now();
    world.set_engine(engine).ok()?;
    for goal in (1..=calls).map(|call| count * call / calls) {
        let left = goal - world.generation();
        world.step_while(left, |_| start.elapsed().as_secs_f64() < most).ok()?;
        if world.generation() < goal || start.elapsed().as_secs_f64() > most {
            return None;
        }
    }
    Some((start.elapsed().as_secs_f64(), world))
}

/// Returns whether any engine was quick enough to tell.
fn compare(name: &str, first: &World, case: (u64, u64), most: f64, totals: &mut Totals) -> bool {
    let auto = run(first, Engine::Auto, case, most);
    let mut seconds = auto.as_ref().map(|(seconds, _)| *seconds);
    // A fixed engine is stopped as soon as it is too slow to put `auto` past its bound.
    let (mut bound, mut best) = ((seconds.unwrap_or(most) - ALLOWANCE) / 2.0, None);
    let other = if first.size().is_some() { Engine::Dense } else { Engine::Hash };
    for engine in [other, Engine::Tiles] {
        if let Some((time, world)) =
            (bound > 0.0).then(|| run(first, engine, case, bound)).flatten()
        {
            assert!(auto.as_ref().is_none_or(|(_, auto)| *auto == world), "{name} differs");
            (bound, best) = (time, Some(engine));
        }
    }
    if let Some(engine) = best {
        let worst = 5.0 * bound + ALLOWANCE;
        seconds = seconds.or_else(|| Some(run(first, Engine::Auto, case, worst)?.0));
        let seconds = seconds.unwrap_or(f64::INFINITY);
        totals.over_twice += u32::from(seconds > 2.0 * bound + ALLOWANCE);
        totals.over_five_times += u32::from(seconds > worst);
        let (count, calls) = case;
        println!("{name:<56}{count:>8} in {calls:>3}: auto {seconds:.3} s, {engine} {bound:.3} s");
    }
    let is_known = seconds.is_some() || best.is_some();
    totals.cases += u32::from(is_known);
    is_known
}

fn main() {
    let (flags, words): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|it| it.starts_with('-'));
    if !flags.contains(&"--bench".into()) {
        let gun = World::parse(include_str!("../examples/patterns/gosper-gun.rle")).unwrap();
        let [auto, hash] =
            [Engine::Auto, Engine::Hash].map(|it| run(&gun, it, (1 << 14, 100), 60.0));
        return assert!(auto.unwrap().1 == hash.unwrap().1);
    }
    let folder = Path::new(words.first().map_or("/usr/share/golly/Patterns", String::as_str));
    let most = words.get(1).map_or(2.0, |seconds| seconds.parse().unwrap());
    let mut totals = Totals::default();
    for path in files(folder) {
        // The rest have more states, or are scripts.
        let Ok(first) = World::read(File::open(&path).unwrap()) else { continue };
        let name = path.strip_prefix(folder).unwrap().display().to_string();
        totals.patterns += 1;
        for calls in [1, 100] {
            let counts = (8..=20).step_by(2).map(|power| 1 << power);
            let is_known = |&count: &u64| compare(&name, &first, (count, calls), most, &mut totals);
            let known = counts.clone().take_while(is_known).count();
            totals.too_long += (counts.count() - known) as u32;
        }
    }
    let Totals { patterns, cases, too_long, over_twice, over_five_times } = totals;
    assert!(cases > 0, "{} has no pattern that runs", folder.display());
    println!("{patterns} patterns, {cases} cases, and {too_long} more that take too long");
    println!(
        "past twice the better time plus 50 ms: {over_twice}; past five times: {over_five_times}"
    );
}
