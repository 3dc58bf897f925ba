//! Cropping, shifting, turning and combining, where the check of a world does not reach.

use std::collections::BTreeSet;

use lifebits::world::{Options, Transform};
use lifebits::{
    Blend, Board, Edges, Engine, Error, ErrorKind, Orientation, Rect, Rule, World, reference,
};

/// Under this rule a cell spreads to 8^k others in 2^k - 1 generations.
fn vast() -> World {
    let options = Options::new().with_rule("B1357/S1357".parse().unwrap());
    let mut world = options.with_engine(Engine::Hash).empty().unwrap();
    world.set(0, 0, true).unwrap();
    world.step((1 << 20) - 1).unwrap();
    world
}

#[test]
fn the_tools_work_on_far_more_cells_than_memory_holds() {
    let world = vast();
    assert!(world.population() > 1 << 39);
    assert!(Orientation::ALL.iter().all(|&turn| world.oriented(turn).unwrap() == world));
    let right = world.cropped(Rect { x: 1, y: -1 << 30, width: 1 << 40, height: 1 << 40 }).unwrap();
    let left = right.oriented(Orientation::FlipLeftRight).unwrap();
    let mut middle = world.combined(&right, Blend::Difference).unwrap();
    middle.paste_world(&left, 0, 0, Blend::Xor).unwrap();
    assert_eq!(middle.bounds().map(|it| (it.x, it.width)), Some((0, 1)));
    assert_eq!(middle.population() + 2 * right.population(), world.population());

    let moved = world.shifted(12_345, -7).unwrap();
    assert_eq!(moved.window(12_345, -7, 99, 99), world.window(0, 0, 99, 99));
    assert!(moved.shifted(-12_345, 7).unwrap() == world);
    assert_eq!(world.live_cells().err().map(|it| it.kind()), Some(ErrorKind::MemoryLimit));
}

#[test]
fn a_tool_can_be_stopped_and_changes_nothing() {
    let options = Options::new().with_topology(lifebits::world::Topology::Unbounded);
    let soup = options.soup(3000, 3000, 1, 0.5).unwrap();
    assert_eq!(soup.transformed_while(Transform::Shift(1, 1), || false), Err(Error::Interrupted));
    for (mut target, blend) in
        [(World::new(), Blend::Or), (torus(), Blend::Xor), (torus(), Blend::And)]
    {
        let before = target.try_clone().unwrap();
        let pasted = target.paste_world_while(&soup, 1, 1, blend, || false);
        assert!(pasted == Err(Error::Interrupted) && target == before);
    }
}

fn torus() -> World {
    Options::new().with_topology(Edges::Torus).soup(64, 64, 1, 1.0).unwrap()
}

#[test]
fn a_paste_round_a_torus_costs_its_live_cells() {
    let mut far_apart = World::new();
    for cell in [0, 1 << 40 | 3] {
        far_apart.set(cell, cell, true).unwrap();
    }
    for (blend, population) in [
        (Blend::Copy, 1),
        (Blend::Or, 4096),
        (Blend::And, 0),
        (Blend::Xor, 4094),
        (Blend::Difference, 4094),
    ] {
        let mut torus = torus();
        torus.paste_world(&far_apart, 1, 2, blend).unwrap();
        let is_alive = matches!(blend, Blend::Copy | Blend::Or);
        assert_eq!((torus.population(), torus.get(4, 5)), (population, is_alive), "{blend:?}");
    }
}

#[test]
fn a_turned_board_has_the_turned_future_or_is_refused() {
    for (edges, (width, height), refusals) in [
        ("dead", (70, 10), 0),
        ("torus", (70, 10), 0),
        ("klein", (70, 10), 0),
        ("cross-surface", (70, 10), 0),
        ("torus+3", (70, 10), 0),
        ("klein+1", (70, 10), 4),
        ("klein-sides+1", (70, 10), 4),
        ("klein+1", (2, 30), 0),
        ("sphere", (20, 20), 4),
    ] {
        let options = Options::new().with_topology(edges.parse::<Edges>().unwrap());
        let mut world = options.soup(width, height, 1, 0.4).unwrap();
        let turned = Orientation::ALL.map(|turn| world.oriented(turn));
        let refused = turned.iter().filter(|it| matches!(it, Err(Error::Edges(_))));
        assert_eq!(refused.count(), refusals, "{edges}");
        world.step(9).unwrap();
        for (turned, turn) in turned.into_iter().zip(Orientation::ALL) {
            let Ok(mut turned) = turned else { continue };
            turned.step(9).unwrap();
            assert!(turned == world.oriented(turn).unwrap(), "{edges}, {turn:?}");
        }
    }
}

#[test]
fn unlike_worlds_are_not_combined() {
    let (board, plane) = (World::soup(8, 6, 1, 0.5).unwrap(), World::new());
    let error = board.combined(&plane, Blend::Or).unwrap_err().to_string();
    assert!(error.contains("(8x6, dead, B3/S23) with a world (unbounded, B3/S23)"), "{error}");
    let other_rule = plane.combined(&vast(), Blend::And);
    assert!(matches!(other_rule, Err(Error::UnlikeWorlds { .. })));
    let error = "rotate45".parse::<Orientation>().unwrap_err().to_string();
    assert!(error.contains("rotate45") && error.contains("anti-transpose"), "{error}");
}

/// Ships look settled now and then, and the trial of that frees the tiles that they have just left.
#[test]
fn populations_count_the_tiles_that_ships_leave_in_calls_of_any_length() {
    let ships =
        Board::from_rle("bo2bo$o$o3bo$4o9b2o$6b3o5b2o$6b2ob2o6b3o$6b3o5b2o$4o9b2o$o3bo$o$bo2bo!");
    for (orientation, call) in
        Orientation::ALL.into_iter().flat_map(|way| (1..=13).map(move |call| (way, call)))
    {
        let board = ships.as_ref().unwrap().oriented(orientation).unwrap();
        let mut cells = BTreeSet::from_iter(board.live_cells().map(|(x, y)| (x as i64, y as i64)));
        let period: [u128; 12] = std::array::from_fn(|_| {
            let next = reference::unbounded(&cells, Rule::CONWAY);
            std::mem::replace(&mut cells, next).len() as u128
        });
        for place in 0..24 {
            let mut world = World::new();
            world.paste(&board, place, place).unwrap();
            for first in (0..300).step_by(call) {
                let expected = period.into_iter().cycle().skip(first).take(call + 1);
                let counted = world.populations(call as u64).unwrap();
                assert!(expected.eq(counted), "{orientation:?} at {place}, {call} from {first}");
            }
        }
    }
}

#[test]
fn populations_past_64_bits_are_whole() {
    let mut world = vast();
    world.step((1 << 40) - (1 << 20)).unwrap();
    let mut copy = world.try_clone().unwrap();
    copy.step(1).unwrap();
    let expected = [world.population(), copy.population()];
    assert!(expected[0] > 1 << 64);
    assert_eq!(world.populations(1).unwrap(), expected);
    assert_eq!(world.populations(u64::MAX).unwrap_err().kind(), ErrorKind::OutOfMemory);
}
