//! The engines of a `World`: HashLife, and the choice between it and tiles.
#![cfg(feature = "std")]

use lifebits::format::{ErrorKind, Format};
use lifebits::world::{Options, Topology, Viewport};
use lifebits::{Blend, Board, Edges, Engine, Error, World};

use crate::checks::{cases, world};

const GUN: &str = include_str!("../../examples/patterns/gosper-gun.rle");
const GLIDER: &str = "bo$2bo$3o!";

fn on(engine: Engine) -> Options {
    Options::new().with_topology(Topology::Unbounded).with_engine(engine)
}

fn written(world: &World, format: Format) -> String {
    String::from_utf8(world.to_bytes(format).unwrap()).unwrap()
}

/// A square of side `2^level` with a block in each 4x4 cells.
fn blocks(level: u32) -> String {
    let nodes = (4..=level).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3));
    format!("[M2]\n{}\n{}", "**..**$**..**$$$".repeat(2), nodes.collect::<String>())
}

#[test]
fn random_cases_match_the_reference() {
    cases::random(1200, world::check);
}

#[test]
fn the_fuzz_seeds_match_the_reference() {
    cases::seeds("world", world::check);
}

#[test]
fn hashlife_follows_tiles_through_chaos_within_any_limit() {
    for rule in ["B3/S23", "B36/S23", "B3/S2-i34q"] {
        let soup = |options: Options| options.with_rule(rule.parse().unwrap()).soup(90, 90, 1, 0.4);
        let mut expected = soup(on(Engine::Tiles)).unwrap();
        expected.step(1001).unwrap();
        for limit in [60_000, 200_000, 3 << 20, 1 << 30] {
            let mut world = soup(on(Engine::Hash).with_memory_limit(limit)).unwrap();
            world.step(1001).unwrap();
            assert!(world == expected && world.memory_used() <= limit, "{rule} in {limit}");
        }
    }
}

#[test]
fn hashlife_tells_jumps_apart_that_differ_only_in_their_high_bits() {
    let (glider, far) = (Board::from_rle(GLIDER).unwrap(), 1 << 50);
    let mut world = on(Engine::Hash).empty().unwrap();
    for generations in [1 << 48, 1 << 32, 1 << 33, 3 << 32] {
        world.clear();
        world.paste(&glider, far, 0).unwrap();
        world.step(generations).unwrap();
        assert_eq!(
            world.window(far + generations as i64 / 4, generations as i64 / 4, 3, 3).unwrap(),
            glider
        );
    }
}

#[test]
fn a_gun_reaches_the_last_generation() {
    let mut world = World::parse(GUN).unwrap();
    world.step(u64::MAX - 15).unwrap();
    // Every 30 generations add a glider.
    assert_eq!(world.population(), 36 + u128::from(u64::MAX - 15) / 30 * 5);
    assert_eq!(world.engine(), Engine::Hash);
}

#[test]
fn a_tree_is_counted_drawn_and_saved_without_being_expanded() {
    let mut world = World::parse(&blocks(50)).unwrap();
    world.step(1_000_000_007).unwrap();
    assert_eq!(world.population(), 1 << 98);

    let mut pixels = [0; 64 * 64];
    world.draw(&Viewport::fitting(world.area(), 64, 64), &mut pixels, |shade| shade).unwrap();
    assert!((158..=159).contains(&pixels[32 * 64 + 32]), "a quarter of the cells live");

    let file = written(&world, Format::Macrocell);
    assert_eq!(file.lines().count(), 4 + 48);
    let copy = World::parse(&file).unwrap();
    assert!(copy == world && copy.generation() == 1_000_000_007);

    for format in [Format::Rle, Format::Life106, Format::Plaintext, Format::Pbm] {
        let error = world.write(format, &mut [][..]).unwrap_err();
        assert!(error.kind() == ErrorKind::TooLarge && error.to_string().contains(".mc"));
    }
    assert!(matches!(world.set_engine(Engine::Tiles), Err(Error::MemoryLimit { .. })));
    assert_eq!(World::parse(&blocks(64)).unwrap_err().kind(), ErrorKind::Outside);
}

#[test]
fn a_file_does_not_depend_on_the_engine() {
    let [tiles, hash] =
        [Engine::Tiles, Engine::Hash].map(|engine| on(engine).soup(700, 90, 3, 0.1));
    let (tiles, hash) = (tiles.unwrap(), hash.unwrap());
    for format in [Format::Rle, Format::Life106, Format::Plaintext, Format::Macrocell] {
        assert_eq!(written(&tiles, format), written(&hash, format));
    }
}

#[test]
fn hashlife_stops_at_a_whole_generation_at_either_limit() {
    let seeds = |engine| on(engine).with_rule("B2/S".parse().unwrap());
    let mut world = seeds(Engine::Hash).with_memory_limit(50_000).parse("2o2$o!").unwrap();
    assert!(matches!(world.step(1 << 40), Err(Error::MemoryLimit { bytes: 50_000, .. })));
    let mut expected = seeds(Engine::Tiles).parse("2o2$o!").unwrap();
    expected.step(world.generation()).unwrap();
    assert!(world == expected && world.generation() > 50);

    let mut ship = World::parse("bo2bo$o$o3bo$4o!").unwrap();
    ship.paste(&Board::from_rle(GLIDER).unwrap(), 0, 100).unwrap();
    assert_eq!(ship.step(u64::MAX), Err(Error::OutOfRange));
    assert!(ship.bounds().unwrap().x < i64::MIN + 128);
    assert!(World::parse(&written(&ship, Format::Rle)).unwrap() == ship);
}

#[test]
fn a_jump_that_is_stopped_at_every_poll_still_ends() {
    let mut expected = on(Engine::Tiles).with_work_factor(64).soup(200, 200, 2, 0.4).unwrap();
    let mut world = expected.try_clone().unwrap();
    world.set_engine(Engine::Hash).unwrap();
    expected.step(500).unwrap();
    let mut calls_without_gain = 0;
    while world.generation() < 500 {
        let before = world.generation();
        world.step_while(500 - before, |_| false).unwrap();
        calls_without_gain += u32::from(world.generation() == before);
    }
    assert!(world == expected);
    assert!(calls_without_gain > 3);
}

#[test]
fn auto_follows_a_pattern_into_order_and_into_chaos() {
    let mut world = World::parse(GUN).unwrap();
    world.step(100).unwrap();
    assert_eq!(world.engine(), Engine::Tiles);
    world.step(1 << 30).unwrap();
    assert_eq!(world.engine(), Engine::Hash);

    world.clear();
    world.paste(&Board::soup(1000, 1000, 0, 0.4).unwrap(), 0, 0).unwrap();
    world.step(3000).unwrap();
    assert_eq!(world.engine(), Engine::Tiles);
    world.step(1 << 50).unwrap();
    assert_eq!(world.engine(), Engine::Hash);
}

#[test]
fn a_board_goes_over_to_tiles_and_notices_every_edit() {
    let soup = |engine| {
        let options = Options::new().with_topology(Edges::Torus).with_size(1500, 900);
        options.with_engine(engine).soup(60, 60, 3, 0.4).unwrap()
    };
    let (mut world, mut dense) = (soup(Engine::Auto), soup(Engine::Dense));
    let acorn: Board = ".O.....\n...O...\nOO..OOO".parse().unwrap();
    let edits: [&dyn Fn(&mut World); 5] = [
        &|_| {},
        &|world| (0..3).for_each(|x| world.set(x, 0, true).unwrap()),
        &|world| world.paste(&acorn, 200, 100).unwrap(),
        &|world| world.stamp(&acorn, 1497, 700, Blend::Xor).unwrap(),
        &|world| world.set_rule("B36/S23".parse().unwrap()).unwrap(),
    ];
    for edit in edits {
        for world in [&mut world, &mut dense] {
            edit(world);
            world.step(601).unwrap();
        }
        assert_eq!((world.engine(), dense.engine()), (Engine::Tiles, Engine::Dense));
        assert!(world == dense);
    }
}

#[test]
fn auto_runs_a_board_that_leaves_no_room_for_skipping() {
    let soup = |engine, limit| {
        Options::new().with_engine(engine).with_memory_limit(limit).soup(640, 480, 0, 0.5)
    };
    let limit = soup(Engine::Dense, usize::MAX).unwrap().memory_used();
    assert!(matches!(soup(Engine::Tiles, limit), Err(Error::BoardPastLimit { .. })));
    assert_eq!(soup(Engine::Auto, limit).unwrap().memory_used(), limit);
}

#[test]
fn an_engine_must_suit_the_world() {
    assert_eq!(on(Engine::Dense).empty(), Err(Error::DenseOnPlane));
    assert_eq!(
        Options::new().with_engine(Engine::Hash).soup(9, 9, 0, 0.5),
        Err(Error::HashOnBoard)
    );
    assert_eq!("quick".parse::<Engine>(), Err(Error::UnknownEngine("quick".into())));
    let error = on(Engine::Hash).parse("[M2]\n#R B0/S8\n*$\n").unwrap_err();
    assert!(error.to_string().contains("B0"));
}

#[test]
fn auto_tries_hashlife_on_a_pattern_whose_area_grows_as_fast_as_its_work() {
    // Every cell next to a live one is born, and none dies.
    let filler = on(Engine::Auto).with_rule("B12345678/S012345678".parse().unwrap());
    for calls in [1, 100] {
        let mut world = filler.parse("o!").unwrap();
        for _ in 0..calls {
            world.step(30_000 / calls).unwrap();
            assert!(world.work() < 200_000, "{} in {calls} calls", world.work());
        }
        assert_eq!(world.population(), 60_001 * 60_001);
    }
}

#[test]
fn a_shift_of_whole_turns_changes_no_torus() {
    let torus = |edges: &str| {
        Options::new().with_topology(edges.parse::<Edges>().unwrap()).soup(8, 6, 0, 0.5).unwrap()
    };
    for (edges, same) in
        [("torus+20", "torus-4"), ("torus+8", "torus"), ("torus-sides+7", "torus-sides+1")]
    {
        let world = torus(edges);
        assert!(world == torus(same) && world != torus("torus+1"));
        assert!(World::parse(&written(&world, Format::Rle)).unwrap() == world);
    }
}

#[test]
fn a_board_with_no_room_to_share_nodes_is_still_saved_whole_as_macrocell() {
    let options = Options::new().with_engine(Engine::Dense).with_memory_limit(700_000);
    let world = options.soup(1200, 1100, 0, 0.3).unwrap();
    assert!(World::parse(&written(&world, Format::Macrocell)).unwrap() == world);
}
