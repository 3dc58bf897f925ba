//! Cropping, shifting, turning and combining, where the check of a world does not reach.

use lifebits::world::{Options, Transform};
use lifebits::{Blend, Edges, Engine, Error, ErrorKind, Orientation, Rect, World};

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
    assert!(soup.transformed_while(Transform::Shift(1, 1), || false).unwrap().is_none());
    let mut target = World::new();
    target.paste_world_while(&soup, 1, 1, Blend::Or, || false).unwrap();
    assert_eq!(target.population(), 0);
}

#[test]
fn a_turned_board_has_the_turned_future_whatever_its_edges() {
    for edges in ["dead", "torus", "klein", "cross-surface", "torus+3"] {
        let options = Options::new().with_topology(edges.parse::<Edges>().unwrap());
        let mut world = options.soup(70, 10, 1, 0.4).unwrap();
        let mut turned = Orientation::ALL.map(|turn| world.oriented(turn).unwrap());
        world.step(9).unwrap();
        for (turned, turn) in turned.iter_mut().zip(Orientation::ALL) {
            turned.step(9).unwrap();
            assert!(*turned == world.oriented(turn).unwrap(), "{edges}, {turn:?}");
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
