//! Well-known patterns, cycles, back ends, threads and the stepper's manners.

use std::collections::HashMap;

use lifebits::{Backend, Board, Edges, Error, Plane, Rule, Stepper, Tuning, reference};

/// A board of this size with the picture at `(x, y)`.
fn placed(picture: &str, (width, height): (usize, usize), (x, y): (isize, isize)) -> Board {
    let mut board = Board::new(width, height).unwrap();
    board.paste(&picture.parse::<Board>().unwrap(), x, y);
    board
}

fn steppers(edges: Edges) -> impl Iterator<Item = Stepper> {
    Backend::available().map(move |backend| Stepper::new(Rule::CONWAY, edges).with_backend(backend))
}

#[test]
fn oscillators_have_their_periods() {
    let oscillators = [
        ("OO\nOO", 1),
        ("OOO", 2),
        (".OOO\nOOO.", 2),
        ("OOO...\nOOO...\nOOO...\n...OOO\n...OOO\n...OOO", 8),
        ("..O....O..\nOO.OOOO.OO\n..O....O..", 15),
    ];
    for mut stepper in steppers(Edges::Dead) {
        for (picture, period) in oscillators {
            // Across the boundary of two words and of two vectors.
            let mut board = placed(picture, (600, 20), (510, 7));
            let cycle = stepper.find_cycle(&mut board, 100).unwrap().unwrap();
            assert_eq!((cycle.start, cycle.period), (0, period), "{stepper:?}\n{picture}");
        }
    }
}

#[test]
fn ships_fly_at_their_speeds_around_a_torus() {
    let glider = (".O.\n..O\nOOO", (1, 1));
    let lightweight_spaceship = ("O..O.\n....O\nO...O\n.OOOO", (2, 0));
    for mut stepper in steppers(Edges::Torus) {
        for (picture, (dx, dy)) in [glider, lightweight_spaceship] {
            let mut board = placed(picture, (1030, 103), (3, 3));
            stepper.step(&mut board, 4 * (1030 + 20));
            assert_eq!(board, placed(picture, (1030, 103), (3 + 20 * dx, 3 + 20 * dy)));
        }
    }
}

#[test]
fn methuselahs_live_as_long_as_they_should() {
    for mut stepper in steppers(Edges::Dead) {
        let mut r_pentomino = placed(".OO\nOO.\n.O.", (600, 600), (300, 300));
        stepper.step(&mut r_pentomino, 1103);
        assert_eq!(r_pentomino.population(), 116);

        let mut diehard = placed("......O.\nOO......\n.O...OOO", (64, 64), (28, 20));
        let cycle = stepper.find_cycle(&mut diehard, 1000).unwrap().unwrap();
        assert_eq!((cycle.start, cycle.period, diehard.population()), (130, 1, 0));
    }
}

#[test]
fn cycles_equal_those_found_by_remembering_every_generation() {
    let mut stepper = Stepper::new(Rule::CONWAY, Edges::Torus);
    for seed in 0..150 {
        let soup = Board::soup(4 + seed % 5, 3 + seed % 7, seed as u64, 0.4).unwrap();
        let mut grid = vec![vec![0; soup.width()]; soup.height()];
        soup.copy_to_rows(&mut grid).unwrap();
        let mut seen = HashMap::new();
        let start = loop {
            if let Some(&generation) = seen.get(&grid) {
                break generation;
            }
            seen.insert(grid.clone(), seen.len() as u64);
            reference::general(&mut grid, Rule::CONWAY, Edges::Torus);
        };
        let first_repeat = seen.len() as u64;

        for limit in
            [0, first_repeat / 2, first_repeat - 1, first_repeat, first_repeat + 1, u64::MAX]
        {
            let (mut board, mut expected) = (soup.clone(), soup.clone());
            let found = stepper.find_cycle(&mut board, limit).unwrap();
            let cycle = (limit >= first_repeat).then_some((start, first_repeat - start));
            assert_eq!(found.map(|found| (found.start, found.period)), cycle, "{soup:?} {limit}");
            stepper.step(&mut expected, limit.min(first_repeat));
            assert_eq!(board, expected);
        }
    }
}

#[test]
fn a_board_without_cells_takes_no_time() {
    for (width, height) in [(0, usize::MAX), (usize::MAX, 0)] {
        let mut board = Board::soup(width, height, 0, 0.5).unwrap();
        let mut stepper = Stepper::default();
        stepper.step(&mut board, u64::MAX);
        assert_eq!(stepper.find_cycle(&mut board, 5).unwrap().map(|cycle| cycle.period), Some(1));
        assert_eq!((board.population(), board.bounding_box()), (0, None));
        assert_eq!(stepper.scratch_bytes(width, height), 0);
    }
}

#[test]
fn scratch_that_cannot_be_had_is_an_error() {
    let mut stepper = Stepper::new(Rule::CONWAY, Edges::Torus);
    assert!(matches!(stepper.reserve(usize::MAX, usize::MAX), Err(Error::OutOfMemory { .. })));
    let mut board: Board = "OOO\n...\n...".parse().unwrap();
    stepper.step(&mut board, 1);
    assert_eq!(board.population(), 9);
}

#[test]
fn scratch_is_small_beside_a_large_board() {
    let stepper = Stepper::new(Rule::CONWAY, Edges::Torus).with_tuning(Tuning::default(), 2);
    for (width, height) in [(16384, 16384), (65536, 65536), (100, 10_000_000), (1_000_000, 10_000)]
    {
        let scratch = stepper.scratch_bytes(width, height);
        let board = Board::bytes_needed(width, height).unwrap();
        assert!(scratch > 0 && scratch < board / 25, "{width}x{height}: {scratch}");
    }
}

#[test]
fn threads_are_used_only_where_there_is_work_for_them() {
    let stepper = Stepper::default().with_tuning(Tuning::default(), 4);
    assert_eq!(stepper.threads_for(256, 256, 1_000_000), 1);
    assert_eq!(stepper.threads_for(2048, 2048, 1), 1);
    assert_eq!(stepper.threads_for(16384, 16384, 1), 4);
    assert_eq!(stepper.threads_for(100, 1_000_000, 64), 4);
}

#[cfg(feature = "threads")]
#[test]
fn threads_are_capped_at_the_cores() {
    let cores = std::thread::available_parallelism().unwrap().get();
    let threads = |asked| Stepper::default().with_threads(asked).threads();
    assert_eq!([threads(0), threads(1), threads(usize::MAX)], [cores, 1, cores]);
}

#[test]
fn a_stepper_keeps_its_settings() {
    let rule = "B2/S".parse().unwrap();
    for backend in Backend::under_test() {
        let stepper = Stepper::new(rule, Edges::Torus).with_backend(backend).clone();
        assert_eq!(
            (stepper.rule(), stepper.edges(), stepper.backend()),
            (rule, Edges::Torus, backend)
        );
        let plane = Plane::new(rule).unwrap().with_backend(backend);
        assert_eq!((plane.rule(), plane.backend()), (rule, backend));
    }
    let eager = Tuning { updates_per_thread: 1, ..Tuning::default() };
    assert_eq!(Stepper::default().with_tuning(eager, 3).clone().threads_for(128, 64, 1), 3);
}

#[test]
fn back_ends_are_listed_and_forced_by_name() {
    let available: Vec<&str> = Backend::available().map(Backend::name).collect();
    let listing = format!("; available: {}", available.join(" "));
    let names = ["avx512", "avx2", "sse2", "neon", "simd128", "portable"];
    for name in names {
        match name.parse::<Backend>() {
            Ok(backend) => assert_eq!(backend.to_string(), name),
            Err(error) => {
                assert_eq!(
                    error.to_string(),
                    format!("this CPU cannot run the back end {name}{listing}")
                );
            }
        }
    }
    assert!(names.iter().filter(|name| name.parse::<Backend>().is_ok()).eq(&available));
    let unknown = "mmx".parse::<Backend>().unwrap_err();
    assert_eq!(unknown.to_string(), format!("there is no back end \"mmx\"{listing}"));
}

/// A run under an emulator names its CPU's back ends, so that it cannot quietly test fewer.
#[test]
fn the_back_ends_are_those_that_the_cpu_has() {
    let available = Vec::from_iter(Backend::available().map(Backend::name)).join(" ");
    assert!(available.ends_with("portable"));
    if let Ok(expected) = std::env::var("LIFEBITS_EXPECT_BACKENDS") {
        assert_eq!(available, expected);
    }
    #[cfg(all(target_arch = "x86_64", feature = "std"))]
    {
        assert_eq!(available.contains("avx512"), is_x86_feature_detected!("avx512f"));
        assert_eq!(available.contains("avx2"), is_x86_feature_detected!("avx2"));
        assert!(available.contains("sse2"));
    }
}

#[test]
fn public_types_can_cross_threads() {
    fn is_send_and_sync<T: Send + Sync + std::fmt::Debug>(value: T) -> String {
        format!("{value:?}")
    }
    assert_eq!(is_send_and_sync(".O".parse::<Board>().unwrap()), "Board(2x1, 1 alive)\n.O\n");
    assert!(is_send_and_sync(Stepper::default()).contains("B3/S23"));
    assert!(is_send_and_sync(Plane::default()).contains("population: 0"));
    assert_eq!(is_send_and_sync(Error::BadDensity), "BadDensity");
}
