//! The five laws of `src/engine/cells.rs`, stamped on every engine. Work is counted and memory is
//! watched, so no test here reads a clock.

#[cfg(feature = "generations")]
mod growing;
#[cfg(feature = "census")]
mod proof;

use std::io::sink;

use lifebits::format::Format;
use lifebits::world::{Options, Topology, Viewport};
use lifebits::{Blend, Board, Edges, Engine, ErrorKind, World};

use super::{LARGEST, usage};

const GUN: &str = include_str!("../../examples/patterns/gosper-gun.rle");
/// Pieces of work are this many times shorter than usual, so that small patterns need many.
const FACTOR: u64 = 64;

#[derive(Clone, Copy)]
struct Subject {
    engine: Engine,
    is_board: bool,
}

impl Subject {
    /// A board has this size.
    fn options(self, side: usize) -> Options {
        let options = Options::new().with_engine(self.engine);
        match self.is_board {
            true => options.with_size(side, side).with_topology(Edges::Torus),
            false => options.with_topology(Topology::Unbounded),
        }
    }

    /// The plainest engine for the same cells.
    fn witness(self) -> Subject {
        Subject { engine: if self.is_board { Engine::Dense } else { Engine::Tiles }, ..self }
    }
}

/// Steps in calls that are each stopped at once, and returns the work of each.
fn crawl(world: &mut World, generations: u64) -> Vec<u64> {
    let (last, mut pieces) = (world.generation() + generations, Vec::new());
    while world.generation() < last {
        let before = world.work();
        world.step_while(last - world.generation(), |_| false).unwrap();
        pieces.push(world.work() - before);
        assert!(pieces.len() < 50_000, "it is stuck at generation {}", world.generation());
    }
    pieces
}

/// Blinkers far apart, each of which needs a long branch of a tree to itself.
fn scatter(world: &mut World, count: u64) -> Result<(), lifebits::Error> {
    let blinker: Board = "OOO".parse().unwrap();
    let place =
        |seed: u64| (seed.wrapping_mul(seed).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 24) as i64;
    (0..count).try_for_each(|index| world.paste(&blinker, place(2 * index), place(2 * index + 1)))
}

fn progress(subject: Subject) {
    // The first limit makes HashLife collect its garbage many times within one generation.
    for (side, limit, generations) in [(700, 400_000, 2), (120, 1 << 30, 700)] {
        let limit = if subject.engine == Engine::Hash { limit } else { 1 << 30 };
        let options = subject.options(700).with_memory_limit(limit).with_work_factor(FACTOR);
        let [mut whole, mut stopped] = [(); 2].map(|()| options.soup(side, side, 1, 0.4).unwrap());
        whole.step(generations).unwrap();
        crawl(&mut stopped, generations);
        assert!(stopped == whole && stopped.work() <= 2 * whole.work());
    }

    // Both fit. HashLife loses the results of the first as it finds them, and has no room at all
    // to step the second.
    for blinkers in [300, 400] {
        let mut world = subject.options(100).with_memory_limit(1 << 20).empty().unwrap();
        for (width, height) in [(usize::MAX >> 24, 0), (0, usize::MAX >> 24)] {
            world.paste(&Board::new(width, height).unwrap(), 0, 0).unwrap();
        }
        scatter(&mut world, blinkers).unwrap();
        let mut polls = 0..1500;
        let stepped = world.step_while(1, |_| polls.next().is_some());
        assert!(world.work() < 600_000, "{} for one generation", world.work());
        match stepped {
            Ok(()) => assert_eq!(world.generation(), 1),
            Err(error) => assert_eq!(error.kind(), ErrorKind::MemoryLimit),
        }
    }
}

fn response(subject: Subject) {
    let options = subject.options(600).with_work_factor(FACTOR);
    let mut world = options.soup(600, 600, 2, 0.4).unwrap();
    let pieces = crawl(&mut world, 1000);
    // A board needs 64 generations to reach full speed.
    let most = if subject.is_board { 8000 } else { 2500 };
    assert!(pieces.len() > 10 && pieces.iter().all(|&work| work < most), "{pieces:?}");

    let mut world = options.soup(600, 600, 2, 0.4).unwrap();
    for _ in 0..20 {
        let before = world.work();
        assert_eq!(
            world.step_until_stable_while(u64::MAX, |_| false),
            Err(lifebits::Error::Interrupted)
        );
        assert!(world.work() - before < 2500);
    }
}

fn memory(subject: Subject) {
    /// The buffers of a file and of a watch, and a jump's stack, do not grow with the pattern.
    const FIXED: usize = 600 << 10;
    const LIMIT: usize = 2 << 20;
    let options = subject.options(2500).with_memory_limit(LIMIT);
    let side = if subject.is_board { 2500 } else { 1400 };
    let (soup, mut world) = (Board::soup(side, side, 3, 0.4).unwrap(), None);
    let used = usage(|| {
        let world = world.insert(options.empty().unwrap());
        world.paste(&soup, 0, 0).unwrap();
        world.step(2).unwrap();
        world.step_until_stable(2).unwrap();
        for format in [Format::Macrocell, Format::Rle] {
            world.write(format, sink()).unwrap();
        }
        assert!(subject.is_board || scatter(world, 100_000).is_err());
    });
    let world = world.unwrap();
    assert!(used.peak.unsigned_abs() <= LIMIT + FIXED, "{} bytes at once", used.peak);
    assert!(used.bytes.unsigned_abs() <= world.memory_used() + FIXED / 4);
    assert!(world.memory_used() <= LIMIT);
    assert_eq!(
        usage(|| assert!(world.population() > 0 && world.bounds().is_some())).allocations,
        0
    );
}

fn locality(subject: Subject) {
    let mut field = Board::new(900, 600).unwrap();
    let blinker: Board = "OOO".parse().unwrap();
    (0..1500).for_each(|index| field.paste(&blinker, index % 50 * 18, index / 50 * 20));
    // A board's gliders would come round again, and tiles would take long over them.
    let generations = if subject.is_board || subject.engine == Engine::Tiles { 120 } else { 1200 };
    // An edit must neither wake a field that has settled, nor keep `auto` from finding its engine.
    for (field, before_edits) in [(field, 10 * generations), (Board::default(), 0)] {
        let [plain, edited] = [false, true].map(|edits| {
            let mut world = subject.options(1500).empty().unwrap();
            world.paste(&field, 500, 0).unwrap();
            world.paste(&Board::from_rle(GUN).unwrap(), 0, 650).unwrap();
            world.step(before_edits).unwrap();
            let before = world.work();
            for call in 0..12 {
                if edits {
                    world.set(100 + call, 100, true).unwrap();
                }
                world.step(generations).unwrap();
            }
            (world.work() - before, world)
        });
        assert!(edited.0 <= 2 * plain.0, "{} with edits, and {} without", edited.0, plain.0);
        assert!(edited.1 == plain.1);
    }
}

fn wholeness(subject: Subject) {
    let seeds = |subject: Subject| subject.options(2000).with_rule("B2/S".parse().unwrap());
    let large = Board::soup(2000, 2000, 5, 0.5).unwrap();
    for (limit, largest) in
        [(if subject.is_board { 1_900_000 } else { 100_000 }, usize::MAX), (1 << 30, 40_000)]
    {
        let mut world = seeds(subject).with_memory_limit(limit).soup(9, 9, 4, 0.4).unwrap();
        LARGEST.set(largest);
        let errors = match subject.is_board {
            true => [
                world.step(7).and(world.set(-1, 0, true)),
                world.window(0, 0, 4000, 4000).map(drop),
            ],
            false => [world.step(1 << 40), world.stamp(&large, -1000, -1000, Blend::Xor)],
        };
        let measures = (world.population(), world.bounds());
        LARGEST.set(usize::MAX);
        assert!(errors.iter().all(Result::is_err) && world.generation() > 0, "{errors:?}");

        let mut expected = seeds(subject.witness()).soup(9, 9, 4, 0.4).unwrap();
        expected.step(world.generation()).unwrap();
        assert!(world == expected && measures == (expected.population(), expected.bounds()));
        assert!(World::read(&world.to_bytes(Format::Macrocell).unwrap()[..]).unwrap() == expected);
        let viewport = Viewport::fitting(world.area(), 20, 20);
        let [picture, expected] = [&world, &expected].map(|world| {
            let mut pixels = [0; 400];
            world.draw(&viewport, &mut pixels, |shade| shade).map(|()| pixels).unwrap()
        });
        assert_eq!(picture, expected);
    }
}

macro_rules! stamp {
    ($($name:ident: $engine:ident, $is_board:expr;)*) => {$(
        mod $name {
            const SUBJECT: super::Subject =
                super::Subject { engine: lifebits::Engine::$engine, is_board: $is_board };

            stamp!(progress, response, memory, locality, wholeness);
        }
    )*};
    ($($law:ident),*) => {$(
        #[test]
        fn $law() {
            super::$law(SUBJECT);
        }
    )*};
}

stamp! {
    dense_board: Dense, true;
    tiles_on_a_board: Tiles, true;
    auto_on_a_board: Auto, true;
    tiles_on_the_plane: Tiles, false;
    hashlife: Hash, false;
    auto_on_the_plane: Auto, false;
}

#[test]
fn a_tree_that_shares_its_nodes_widely_is_measured_without_memory() {
    const WIDTH: usize = 64;
    let mut file = String::from("[M2]\n");
    (0..WIDTH).for_each(|at| file += &format!("{}{}*$\n", "$".repeat(at / 8), ".".repeat(at % 8)));
    for (level, at) in (4..=47).flat_map(|level| (0..WIDTH).map(move |at| (level, at))) {
        let [a, b, c, d] = [0, 1, 7, 20].map(|by| (level - 4) * WIDTH + (at + by) % WIDTH + 1);
        file += &format!("{level} {a} {b} {c} {d}\n");
    }
    // Three more levels join those 64 into one root.
    for (at, level) in [[48; 16].as_slice(), &[49; 4], &[50]].concat().into_iter().enumerate() {
        let [a, b, c, d] = [1, 2, 3, 4].map(|by| 44 * WIDTH + 4 * at + by);
        file += &format!("{level} {a} {b} {c} {d}\n");
    }
    let world = World::parse(&file).unwrap();
    LARGEST.set(0);
    let (population, bounds) = (world.population(), world.bounds());
    LARGEST.set(usize::MAX);
    assert!(population == 1 << 94 && bounds.unwrap().width > 1 << 49);
}

#[cfg(all(unix, feature = "threads"))]
#[test]
fn a_child_of_fork_steps_and_drops_a_world_with_threads() {
    for is_board in [true, false] {
        let options = Subject { engine: Engine::Tiles, is_board }.options(2048).with_threads(2);
        let [mut world, mut unused] = [(); 2].map(|()| options.soup(1500, 1500, 0, 0.4).unwrap());
        world.step(24).and(unused.step(24)).unwrap();
        let mut status = -1;
        // SAFETY: the child uses only these worlds and the allocator, and never returns.
        unsafe {
            let child = libc::fork();
            if child == 0 {
                libc::alarm(200);
                let stepped = std::panic::catch_unwind(move || {
                    drop(unused);
                    world.step(24).unwrap();
                });
                libc::_exit(stepped.is_err().into());
            }
            libc::waitpid(child, &mut status, 0);
        }
        assert_eq!(status, 0);
    }
}
