//! Stepping a world until its population is periodic.

use std::collections::BTreeSet;

use lifebits::world::{Options, Topology};
use lifebits::{Backend, Board, Edges, Error, Rule, World, reference};

const R_PENTOMINO: &str = ".OO\nOO.\n.O.";

fn on_plane() -> Options {
    Options::new().with_topology(Topology::Unbounded)
}

fn world_of(options: Options, picture: &str) -> World {
    options.board(picture.parse().unwrap()).unwrap()
}

fn until_stable(world: &mut World, limit: u64) -> Option<(u64, u64)> {
    world.step_until_stable(limit).unwrap().map(|stable| (stable.generation, stable.period))
}

/// Checks an answer against the populations of all generations up to the world's.
fn assert_is_first_and_least((generation, period): (u64, u64), populations: &[usize]) {
    let is_periodic = |from: u64, period: u64| {
        let rest = &populations[from as usize..];
        rest.iter().zip(&rest[period as usize..]).all(|(earlier, later)| earlier == later)
    };
    assert!(is_periodic(generation, period) && populations.len() as u64 >= generation + 300);
    assert!(generation == 0 || !is_periodic(generation - 1, period));
    assert!((1..period).all(|shorter| !is_periodic(generation, shorter)));
}

#[test]
fn methuselahs_have_their_known_lifespans() {
    let acorn = ".O.....\n...O...\nOO..OOO";
    let diehard = "......O.\nOO......\n.O...OOO";
    for backend in Backend::under_test() {
        for (picture, lifespan, population) in
            [(R_PENTOMINO, 1103, 116), (acorn, 5206, 633), (diehard, 130, 0)]
        {
            let mut world = world_of(on_plane().with_backend(backend), picture);
            assert_eq!(until_stable(&mut world, 10_000), Some((lifespan, 1)), "{backend}");
            assert_eq!(world.population(), population);
        }
    }
}

#[test]
fn on_the_plane_the_answer_fits_the_references_populations() {
    let pentadecathlon = "OOOOOOOOOO";
    let pulsar = "O.O.O\nO...O\nO...O\nO...O\nO.O.O";
    let soups = (0..12).map(|seed| Board::soup(5, 4, seed, 0.5).unwrap());
    let mut periods = BTreeSet::new();
    for board in soups.chain([pentadecathlon, pulsar].map(|picture| picture.parse().unwrap())) {
        // Across a corner where four tiles meet.
        let mut world = World::new();
        world.paste(&board, -2, -2).unwrap();
        let Some(stable) = until_stable(&mut world, 600) else { continue };
        let mut cells = BTreeSet::from_iter(board.live_cells().map(|(x, y)| (x as i64, y as i64)));
        let populations = (0..=world.generation()).map(|_| {
            let next = reference::unbounded(&cells, Rule::CONWAY);
            std::mem::replace(&mut cells, next).len()
        });
        assert_is_first_and_least(stable, &Vec::from_iter(populations));
        periods.insert(stable.1);
    }
    assert!(periods.is_superset(&[1, 3, 15].into()), "{periods:?}");
}

#[test]
fn on_a_board_the_answer_fits_the_references_populations() {
    for (seed, edges) in (0..).zip(["dead", "torus", "klein", "dead", "torus"]) {
        let edges: Edges = edges.parse().unwrap();
        let board = Board::soup(20 + 12 * seed, 9 + 5 * seed, seed as u64, 0.4).unwrap();
        let mut grid = vec![vec![0; board.width()]; board.height()];
        board.copy_to_rows(&mut grid).unwrap();
        let mut world = Options::new().with_topology(edges).board(board).unwrap();
        let stable = until_stable(&mut world, 10_000).unwrap();
        let populations = (0..=world.generation()).map(|_| {
            let population = grid.iter().flatten().sum::<i32>() as usize;
            reference::general(&mut grid, Rule::CONWAY, edges);
            population
        });
        assert_is_first_and_least(stable, &Vec::from_iter(populations));
    }
}

#[test]
fn neither_calls_nor_interruptions_change_the_answer_or_where_it_stops() {
    for options in [on_plane(), Options::new().with_size(150, 100).with_topology(Edges::Torus)] {
        let mut whole = world_of(options, R_PENTOMINO);
        let expected = until_stable(&mut whole, 100_000).unwrap();
        for call in [1, 7, 600] {
            let mut split = world_of(options, R_PENTOMINO);
            let found = (0..100_000).find_map(|_| until_stable(&mut split, call));
            assert_eq!((found, split.generation()), (Some(expected), whole.generation()));
            assert_eq!(until_stable(&mut split, call), found, "asked again");
            assert_eq!(split, whole);
        }
    }
    let (mut world, mut stops) = (world_of(on_plane(), R_PENTOMINO), 0);
    while world.step_until_stable_while(10_000, |_| false) == Err(Error::Interrupted) {
        stops += 1;
    }
    assert!(stops > 0);
    assert_eq!(until_stable(&mut world, 0), Some((1103, 1)));
}

#[test]
fn an_edit_begins_the_watch_afresh() {
    let mut world = world_of(on_plane(), "OO\nOO");
    world.set_generation(50);
    assert_eq!(until_stable(&mut world, 1000), Some((50, 1)));
    let edited = world.generation();
    world.clear();
    world.paste(&R_PENTOMINO.parse::<Board>().unwrap(), 0, 0).unwrap();
    assert_eq!(until_stable(&mut world, 10_000), Some((edited + 1103, 1)));
}

#[test]
fn it_waits_for_a_glider_to_cross_the_pattern() {
    let mut world = world_of(on_plane(), ".O.\n..O\nOOO");
    world.paste(&"OO\nOO".parse::<Board>().unwrap(), 500, 500).unwrap();
    let (generation, _) = until_stable(&mut world, 100_000).unwrap();
    assert!(generation > 1980, "{generation}");
}

#[test]
fn a_glider_that_circles_a_torus_is_followed_until_it_hits_or_comes_back() {
    let torus =
        || world_of(Options::new().with_size(61, 60).with_topology(Edges::Torus), ".O.\n..O\nOOO");
    let mut alone = torus();
    assert_eq!(until_stable(&mut alone, 100_000), Some((0, 1)));
    assert!(alone.generation() > 4 * 61 * 60);

    let mut world = torus();
    world.paste(&"OO\nOO".parse::<Board>().unwrap(), 0, 30).unwrap();
    let populations = world.try_clone().unwrap().populations(100_000).unwrap();
    let stable = until_stable(&mut world, 100_000).unwrap();
    assert!(stable.0 > 1000);
    assert_is_first_and_least(stable, &Vec::from_iter(populations.iter().map(|&it| it as usize)));
}

#[test]
fn a_collision_on_the_plane_is_waited_for_past_the_longest_window() {
    let mut world = world_of(on_plane(), "OO\nOO");
    world.paste(&".O.\n..O\nOOO".parse::<Board>().unwrap(), -30_000, -30_000).unwrap();
    let (generation, _) = until_stable(&mut world, 1_000_000).unwrap();
    assert!(generation > 119_000, "{generation}");
}

#[test]
fn a_limit_stops_it_at_a_whole_generation() {
    let growing = || on_plane().with_rule("B2/S".parse().unwrap());
    let mut world = world_of(growing(), "OO\nO.");
    assert_eq!((until_stable(&mut world, 401), world.generation()), (None, 401));

    let mut limited = world_of(growing().with_memory_limit(20_000), "OO\nO.");
    assert!(matches!(limited.step_until_stable(1000), Err(Error::MemoryLimit { .. })));
    let mut stepped = world_of(growing(), "OO\nO.");
    stepped.step(limited.generation()).unwrap();
    assert_eq!(limited, stepped);
}

#[test]
fn a_limit_past_the_last_generation_is_no_limit() {
    let mut world = world_of(on_plane(), R_PENTOMINO);
    world.step(3).unwrap();
    assert_eq!(until_stable(&mut world, u64::MAX), Some((1103, 1)));
}

#[test]
fn leaping_changes_neither_the_answer_nor_where_it_stops() {
    // The far block makes the window long. The acorn settles within the first leap or after it.
    for (side, is_board) in [(1100, true), (1100, false), (3000, false)] {
        let options = if is_board { Options::new().with_size(side, 200) } else { on_plane() };
        let make = |options: Options| {
            let mut world = world_of(options, ".O.....\n...O...\nOO..OOO");
            world.paste(&"OO\nOO".parse::<Board>().unwrap(), side as i64 - 2, 0).unwrap();
            world
        };
        // The populations of a plain run, and the first look at which a window of them is periodic.
        let (mut plain, mut populations) = (make(options), Vec::new());
        let extent = plain.size().map_or(plain.bounds().unwrap().width, |size| size.0 as u64);
        let mut look = (4 * extent).next_multiple_of(6);
        let last = loop {
            while populations.len() as u64 <= look {
                populations.push(plain.population() as usize);
                plain.step(1).unwrap();
            }
            let window = (look / 4).max(4 * extent) as usize;
            let latest = &populations[populations.len() - window..];
            if (1..=1024).any(|period| latest[period..] == latest[..window - period]) {
                break look;
            }
            look += (window as u64 / 8).next_multiple_of(6);
        };
        for call in [u64::MAX, 1000] {
            let mut world = make(options);
            let stable = (0..100).find_map(|_| until_stable(&mut world, call)).unwrap();
            // A board is then compared with its copy a visit later.
            assert_eq!(world.generation(), last + if is_board { 6 } else { 0 });
            assert_is_first_and_least(stable, &populations);
        }
    }
}

#[cfg(feature = "std")]
#[test]
fn a_gun_is_given_up_without_counting_every_generation() {
    let mut world = World::parse(include_str!("../../examples/patterns/gosper-gun.rle")).unwrap();
    assert_eq!(until_stable(&mut world, 300_000), None);
    assert_eq!((world.generation(), world.population()), (300_000, 36 + 300_000 / 30 * 5));
    // Tiles would make over a hundred million visits.
    assert!(world.work() < 5_000_000, "{}", world.work());
}
