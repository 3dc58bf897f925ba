//! The unbounded plane.

use lifebits::{Backend, Board, Edges, Error, Plane, Rect, Rule, Stepper};

use crate::checks::plane::{Action, Case};
use crate::checks::{cases, plane};

const GLIDER: &str = ".O.\n..O\nOOO";

fn plane_with(picture: &str, x: i64, y: i64) -> Plane {
    let mut plane = Plane::default();
    plane.paste(&picture.parse::<Board>().unwrap(), x, y).unwrap();
    plane
}

#[test]
fn random_cases() {
    cases::random(3000, plane::check);
}

#[test]
fn fuzz_seeds() {
    cases::seeds("plane", plane::check);
}

#[test]
fn methuselahs_end_at_their_known_populations() {
    let r_pentomino = (".OO\nOO.\n.O.", 1103, 116);
    let acorn = (".O.....\n...O...\nOO..OOO", 5206, 633);
    for (picture, generations, population) in [r_pentomino, acorn] {
        for backend in Backend::available() {
            let mut plane = plane_with(picture, -1, -1).with_backend(backend);
            plane.step(generations).unwrap();
            assert_eq!(plane.population(), population, "{backend}");
        }
    }
    let lidka = ".O\nO.O\n.O\n\n\n\n\n\n\n\n........O\n......O.O\n.....OO.O\n\n....OOO";
    let mut plane = plane_with(lidka, 0, 0);
    plane.step(29055).unwrap();
    assert_eq!(plane.population(), 1625);
}

/// Long enough for most tiles to sleep, wake and be freed, which the reference is too slow for.
#[test]
fn a_settling_soup_equals_a_board_too_large_to_reach_the_edge_of() {
    let soup = Board::soup(200, 200, 3, 0.35).unwrap();
    for call in [1, 2, 5, 6, 7, 600] {
        let mut board = Board::new(1400, 1400).unwrap();
        board.paste(&soup, 600, 600);
        let mut plane = Plane::default();
        plane.paste(&soup, -100, -100).unwrap();
        for _ in 0..1200 / call {
            plane.step(call).unwrap();
        }
        Stepper::new(Rule::CONWAY, Edges::Dead).step(&mut board, 1200 / call * call);
        assert_eq!(plane.window(-700, -700, 1400, 1400).unwrap(), board, "calls of {call}");
        assert_eq!(plane.population(), board.population());
        let mut part = Board::new(90, 70).unwrap();
        part.paste(&board, -651, -669);
        assert_eq!(plane.window(-49, -31, 90, 70).unwrap(), part);
    }
}

#[test]
fn a_lone_glider_flies_in_constant_memory() {
    let mut plane = plane_with(GLIDER, 0, 0);
    plane.step(10_000).unwrap();
    let memory = plane.memory_used();
    plane.step(390_000).unwrap();
    assert_eq!(plane, plane_with(GLIDER, 100_000, 100_000));
    assert_eq!(plane.memory_used(), memory);
    assert!(memory < 16 << 10);
}

#[test]
fn a_settled_plane_takes_any_number_of_generations_at_once() {
    let mut plane = plane_with("OOO", -1, 0);
    plane.step(4).unwrap();
    assert!(!plane.is_settled());
    plane.step(10).unwrap();
    assert!(plane.is_settled() && plane.clone().is_settled());
    plane.set(100, 100, true).unwrap();
    assert!(!plane.is_settled());
    plane.step(u64::MAX).unwrap();
    assert_eq!(plane, plane_with("O\nO\nO", 0, -1));
    assert_ne!(plane, plane_with("OOO", -1, 0));
    assert_ne!(Plane::default(), plane);
}

#[test]
fn memory_is_given_back_when_a_pattern_dies_and_kept_when_it_is_cleared() {
    let scattered = || {
        let mut plane = plane_with("OO\nOO", -50, -50);
        (0..2000).for_each(|i| plane.set(1000 * i, 0, true).unwrap());
        plane
    };
    let (mut dying, mut cleared) = (scattered(), scattered());
    let memory = dying.memory_used();
    dying.step(18).unwrap();
    assert_eq!(dying, plane_with("OO\nOO", -50, -50));
    assert!(dying.memory_used() < memory / 100);
    cleared.clear();
    assert_eq!((cleared.population(), cleared.memory_used()), (0, memory));
}

#[test]
fn the_memory_limit_leaves_a_whole_generation_that_can_be_resumed() {
    let mut unlimited = Plane::new("B1/S1".parse().unwrap()).unwrap();
    unlimited.set(0, 0, true).unwrap();
    let mut limited = unlimited.clone().with_memory_limit(40_000);
    let error = limited.step(1000).unwrap_err();
    let done = error.generations_done();
    assert!((50..1000).contains(&done));
    let message = "generations: the plane would outgrow its memory limit of 40000 bytes";
    assert_eq!(error.to_string(), format!("stopped after {done} {message}"));
    unlimited.step(done).unwrap();
    assert_eq!(limited, unlimited);
    assert_eq!(Error::from(error.clone()).to_string(), error.to_string());

    let mut limited = limited.with_memory_limit(usize::MAX);
    limited.step(60).unwrap();
    unlimited.step(60).unwrap();
    assert_eq!(limited, unlimited);
}

#[test]
fn a_glider_stops_whole_at_the_end_of_the_range() {
    let start = i64::MAX - 1000;
    let mut plane = plane_with(GLIDER, start, 0);
    let error = plane.step(10_000).unwrap_err();
    assert_eq!(*error.cause(), Error::OutOfRange);
    let mut twin = plane_with(GLIDER, 0, 0);
    twin.step(error.generations_done()).unwrap();
    assert!(plane.live_cells().eq(twin.live_cells().map(|(x, y)| (x + start, y))));
}

#[test]
fn bounds_span_nearly_the_whole_range() {
    let mut plane = Plane::default();
    let (low, high) = (i64::MIN + 128, i64::MAX - 128);
    plane.set(low, low, true).unwrap();
    plane.set(high, high, true).unwrap();
    let side = u64::MAX - 255;
    assert_eq!(plane.bounding_box(), Some(Rect { x: low, y: low, width: side, height: side }));
    assert_eq!(plane.set(i64::MIN, 0, true), Err(Error::OutOfRange));
    assert_eq!(plane.set_run(0, 0, u64::MAX), Err(Error::OutOfRange));
}

#[test]
fn a_failed_edit_gives_its_memory_back() {
    let mut plane = Plane::default().with_memory_limit(5_000);
    let too_large = Board::soup(500, 500, 0, 0.5).unwrap();
    assert!(matches!(plane.paste(&too_large, 0, 0), Err(Error::MemoryLimit { .. })));
    plane.set(-1000, -1000, true).unwrap();
    assert_eq!(plane.population(), 1);
}

/// Each table holds the other still. At one of these rows, the lower one is alone in its tile.
#[test]
fn a_failed_edit_does_not_hide_an_earlier_one_from_sleeping_tiles() {
    let tables: Board = "O..O\nOOOO\n....\nOOOO\nO..O".parse().unwrap();
    for y in 0..64 {
        let actions = vec![
            Action::Paste(10, y, tables.clone()),
            Action::Step(12),
            Action::Paste(10, y + 3, Board::new(4, 2).unwrap()),
            Action::Set(i64::MAX, 0, true),
            Action::Step(6),
        ];
        let backends = vec![Backend::best()];
        plane::check(&Case { rule: Rule::CONWAY, backends, threads: 1, actions });
    }
}

#[test]
fn settling_is_seen_soon_in_calls_of_any_length() {
    // A blinker, and what become a traffic light and a pulsar.
    for picture in ["OOO", "OOO\n.O.", "O.O.O\nO...O\nO...O\nO...O\nO.O.O"] {
        let settles = plane_with(picture, -2, -2).find_cycle(100).unwrap().unwrap().start;
        for call in 1..=7 {
            let (mut plane, mut generation) = (plane_with(picture, -2, -2), 0);
            while !plane.is_settled() {
                assert!(generation < settles + 7 * call, "{picture} in calls of {call}");
                plane.step(call).unwrap();
                generation += call;
            }
            assert!(generation >= settles, "{picture} in calls of {call}");
        }
    }
}

/// Ships that fly straight down fool the checksum that short calls keep.
#[test]
fn spaceships_and_slower_oscillators_never_count_as_settled() {
    let ships = ".O.O......O.O.\nO............O\nO............O\nO..O......O..O\nOOO........OOO";
    for picture in [GLIDER, ships, "OOOOOOOOOO"] {
        for call in 1..=5 {
            let mut plane = plane_with(picture, 10, 10);
            (0..100).for_each(|_| plane.step(call).unwrap());
            assert!(!plane.is_settled(), "{picture} in calls of {call}");
        }
    }
}

#[test]
fn a_cycle_has_its_start_its_period_and_its_displacement() {
    for (picture, start, period, displacement) in [
        ("", 0, 1, (0, 0)),
        ("OO", 1, 1, (0, 0)),
        ("OOOOOOOOOO", 2, 15, (0, 0)),
        ("OOO\nO..\n.O.", 0, 4, (-1, -1)),
        ("O..O.\n....O\nO...O\n.OOOO", 0, 4, (2, 0)),
        (".O....O\n..O....\nOOO....", 1, 4, (1, 1)),
    ] {
        let (mut plane, mut stepped) = (plane_with(picture, -2, -2), plane_with(picture, -2, -2));
        assert_eq!(plane.clone().find_cycle(start + period - 1), Ok(None), "{picture}");
        let cycle = plane.find_cycle(start + period).unwrap().unwrap();
        assert_eq!((cycle.start, cycle.period, cycle.displacement), (start, period, displacement));
        stepped.step(start + period).unwrap();
        assert_eq!(plane, stepped, "{picture}");
    }
}

#[test]
fn a_search_that_runs_out_of_memory_leaves_the_plane_as_it_was() {
    let mut plane = Plane::new("B1/S1".parse().unwrap()).unwrap().with_memory_limit(20_000);
    plane.set(0, 0, true).unwrap();
    assert!(matches!(plane.find_cycle(1000), Err(Error::MemoryLimit { .. })));
    assert!(plane.live_cells().eq([(0, 0)]));
}

#[cfg(feature = "threads")]
#[test]
fn threads_change_no_cell_as_a_soup_grows_past_their_threshold() {
    let mut alone = Plane::default();
    alone.paste(&Board::soup(480, 480, 1, 0.4).unwrap(), -7, -7).unwrap();
    let mut shared = [alone.clone().with_threads(0), alone.clone().with_tiny_jobs(5)];
    for call in [1, 1, 6, 7, 300] {
        alone.step(call).unwrap();
        shared.iter_mut().for_each(|plane| plane.step(call).unwrap());
        assert!(shared.iter().all(|plane| *plane == alone), "after a call of {call}");
    }
}
