//! The same laws for the proof, in `analyse` and in `step_until_stable`. Its work shows in its polls.

use lifebits::census::Kind;
use lifebits::world::Options;
use lifebits::{Board, Edges, Error, ErrorKind, World};

use crate::{LARGEST, usage};

const BLOCK: &str = "2o$2o!";
const GLIDER: &str = "bo$2bo$3o!";

/// Copies of a pattern in rows of this many, this far apart.
fn field(options: Options, text: &str, (count, columns, pitch): (i64, i64, i64)) -> World {
    let (mut world, piece) = (options.empty().unwrap(), Board::from_rle(text).unwrap());
    (0..count)
        .for_each(|at| world.paste(&piece, at % columns * pitch, at / columns * pitch).unwrap());
    world
}

/// One of each way to an answer: ash, objects that must be separated, growth, and a board.
fn subjects(options: Options) -> [World; 4] {
    let gun = options.parse(super::GUN).unwrap();
    let torus = options.with_size(200, 100).with_topology(Edges::Torus).parse(GLIDER).unwrap();
    [options.parse("b2o$2o$bo!").unwrap(), field(options, BLOCK, (4000, 100, 3)), gun, torus]
}

fn polls(world: &World) -> u64 {
    let mut count = 0;
    let found = world.analyse_while(10_000, &mut || (count += 1, true).1).unwrap();
    assert_ne!(found.kind, Kind::Unknown);
    count
}

#[test]
fn progress() {
    let mut world = field(Options::new(), GLIDER, (2000, 50, 9));
    let stops =
        (0..1000).take_while(|_| world.step_until_stable_while(u64::MAX, |_| false).is_err());
    let stops = stops.count();
    assert!((10..1000).contains(&stops), "{stops}");
    assert_eq!(world.step_until_stable(0).unwrap().unwrap().generation, 0);
}

#[test]
fn response() {
    for world in subjects(Options::new()) {
        let all = polls(&world);
        for stop in (0..8).map(|eighths| all * eighths / 8) {
            let mut count = 0;
            let stopped = world.analyse_while(10_000, &mut || (count += 1, count <= stop).1);
            assert_eq!((stopped, count), (Err(Error::Interrupted), stop + 1));
        }
    }
}

#[test]
fn response_of_a_proof_that_was_stopped_before() {
    let mut world = field(Options::new(), GLIDER, (2000, 50, 9));
    let mut whole = Vec::new();
    let mut copy = world.try_clone().unwrap();
    copy.step_until_stable_while(u64::MAX, |at| (whole.push(at), true).1).unwrap();
    // However late in the proof the first stop comes, the next call is asked as often as before.
    let (mut count, proof) = (0, whole.iter().filter(|&&at| at == copy.generation()).count());
    let late = world.step_until_stable_while(u64::MAX, |_| (count += 1, count < whole.len()).1);
    assert!(late == Err(Error::Interrupted) && proof > 20, "{proof}");
    count = 0;
    world.step_until_stable_while(u64::MAX, |_| (count += 1, true).1).unwrap();
    assert!(count + 2 >= proof, "{count} of {proof}");
}

#[test]
fn memory_and_wholeness() {
    /// The buffers that do not grow with the pattern, and the block that tries the system's room.
    const FIXED: usize = 600 << 10;
    let answers = subjects(Options::new()).map(|world| world.analyse(10_000).unwrap());
    let mut refusals = [0, 0];
    for bytes in [100_000, 400_000, 1 << 20, 3 << 20, 10 << 20] {
        for (is_the_systems, options) in
            [(false, Options::new().with_memory_limit(bytes)), (true, Options::new())]
        {
            for (mut world, answer) in subjects(options).into_iter().zip(&answers) {
                let before = world.try_clone().unwrap();
                LARGEST.set(if is_the_systems { bytes } else { usize::MAX });
                let (mut found, held) = (None, world.memory_used());
                let used = usage(|| found = Some(world.analyse(10_000)));
                let is_whole = world == before;
                let stable = world.step_until_stable(2000);
                LARGEST.set(usize::MAX);
                assert!(
                    is_whole
                        && (is_the_systems || held + used.peak.unsigned_abs() <= bytes + FIXED)
                );
                let lack =
                    if is_the_systems { ErrorKind::OutOfMemory } else { ErrorKind::MemoryLimit };
                assert!(
                    stable.as_ref().err().is_none_or(|error| error.kind() == lack),
                    "{stable:?}"
                );
                match found.unwrap() {
                    Ok(found) => assert_eq!(&found, answer),
                    Err(error) => {
                        assert_eq!(error.kind(), lack);
                        refusals[usize::from(is_the_systems)] += 1;
                    }
                }
            }
        }
    }
    assert!(refusals.iter().all(|count| (1..16).contains(count)), "{refusals:?}");
}

#[test]
fn locality() {
    let scenes: [fn(i64) -> World; 2] = [
        |count| {
            let mut world = field(Options::new(), GLIDER, (count, 1, 9));
            let blocks = field(Options::new(), BLOCK, (count, 1, 9));
            world.paste(&blocks.to_board().unwrap(), -100, 20 * count).unwrap();
            world
        },
        // A table needs the first block of a column under it, and all the others are separate.
        |count| {
            let mut world = field(Options::new(), BLOCK, (count, 1, 3));
            world.paste(&Board::from_rle("o2bo$4o!").unwrap(), 0, -3).unwrap();
            world
        },
    ];
    for scene in scenes {
        let [few, many] = [200, 2000].map(|count| polls(&scene(count)));
        assert!(many <= 12 * few, "{few} and then {many}");
    }
}
