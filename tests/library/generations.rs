//! Generations, tubes, and `B0` rules on the plane.

use lifebits::format::{Format, Reader};
use lifebits::generations::StateBoard;
use lifebits::world::{Options, Share, Topology};
use lifebits::{Backend, Edges, Engine, ErrorKind, Rule, StateRule, Stepper, World, reference};

use crate::checks::{cases, generations};

/// It moves a cell to the right in each generation.
const SHIP: &str = "x = 2, y = 2, rule = /2/3\nBA$BA!";

#[test]
fn random_cases() {
    cases::random(1500, generations::check);
}

#[test]
fn fuzz_seeds() {
    cases::seeds("generations", generations::check);
}

#[test]
fn each_notation_prints_as_gollys() {
    let map = Rule::from_fn(|cells| cells % 7 < 3 && cells != 0);
    for (texts, printed) in [
        (
            &["/2/3", "B2/S/C3", "b2/s/3", "B2/S/G3", "g3b2s", "G3/B2/S", "Brian's Brain"][..],
            "/2/3",
        ),
        (&["345/2/4", "B2/S3-5/C4", "g4b2s345", "starwars"], "345/2/4"),
        (&["34/2/256H", "B2/S34H/C256", "g256b2s34h"], "34/2/256H"),
        (&["B2-a/S12/C5"], "12/2-a/5"),
        (&["23/3/2", "g2b3s23"], "B3/S23"),
        (&["LeapLife"], "B2n3/S23-q"),
        (&[&format!("{map}/7"), &format!("{map}==/7")], &format!("{map}/7")),
    ] {
        for text in texts {
            assert_eq!(text.parse::<StateRule>().unwrap().to_string(), printed, "{text}");
        }
    }
    for text in ["/2/1", "/2/257", "g0b2s", "B2/S/C99999999999"] {
        assert!(text.parse::<StateRule>().unwrap_err().to_string().contains("2 to 256"), "{text}");
    }
}

#[test]
fn a_large_board_equals_the_reference_on_any_threads_and_takes_nine_bits_a_cell() {
    let (rule, side): (StateRule, usize) = ("345/2/256".parse().unwrap(), 2048);
    let cells =
        Vec::from_iter((0..side * 300).map(|at| [0, 1, 0, (at % 251) as u8, 1][at.pow(2) / 7 % 5]));
    let mut grid = Vec::from_iter(
        cells.chunks(side).map(|row| Vec::from_iter(row.iter().map(|&it| i32::from(it)))),
    );
    (0..3).for_each(|_| reference::generations(&mut grid, rule.rule(), 256, Edges::Torus));
    for backend in Backend::under_test() {
        let (mut board, mut found) =
            (StateBoard::from_cells(&cells, side, 300, 256).unwrap(), cells.clone());
        let stepper = Stepper::new(rule.rule(), Edges::Torus).with_backend(backend);
        stepper.with_tuning(Default::default(), 3).step_states(&mut board, 3).unwrap();
        board.copy_to_cells(&mut found).unwrap();
        assert!(found.iter().map(|&it| i32::from(it)).eq(grid.concat()), "{backend}");
    }
    let mut world = Options::new().with_state_rule(rule).soup(side, side, 0, 0.3).unwrap();
    world.step(2).unwrap();
    assert!(world.memory_used() * 8 <= 10 * side * side);
}

#[test]
fn a_ship_is_followed_without_growing_and_an_explosion_stops_whole() {
    let mut ship = World::parse(SHIP).unwrap();
    ship.step(100).unwrap();
    let used = ship.memory_used();
    ship.step(100_000).unwrap();
    assert_eq!(
        (ship.memory_used(), ship.bounds().unwrap().x, ship.engine()),
        (used, 100_100, Engine::Growing)
    );

    let options = Options::new().with_rule_text("/2/3:T0,0").unwrap();
    let [mut small, mut large] =
        [200_000, 1 << 30].map(|it| options.with_memory_limit(it).soup(20, 20, 1, 0.3).unwrap());
    assert_eq!(small.step(1 << 40).unwrap_err().kind(), ErrorKind::MemoryLimit);
    large.step(small.generation()).unwrap();
    assert!(small == large && small.generation() > 50);

    let mut far = World::parse(&format!("#CXRLE Pos={},0\n{SHIP}", i64::MAX - 500)).unwrap();
    assert_eq!((far.step(1000).unwrap_err().kind(), far.population()), (ErrorKind::Overflow, 4));
}

#[test]
fn states_are_read_from_each_format_that_has_them() {
    let options = Options::new().with_rule_text("/2/30").unwrap();
    for file in [
        "x = 3, y = 2, rule = /2/30\n.AB$pAB!",
        "#MCell 4.20\n#GAME Generations\n#RULE /2/30\n#L .AB$aAB",
        "[[0,1,2],[25,2,0]]",
        "{\"cells\": [[0, 1, 2], [25, 2, 0]], \"rule\": \"/2/30\"}",
        "0,1,2\n25,2,0",
        "0.0 1.0 2.0\n25.0 2.0 0.0",
        ",0,1,2\n0,0,1,2\n1,25,2,0",
        ",a,b,c\n0,0,1,2\n1,25,2,0",
        "a,b,c\n0,1,2\n25,2,0",
        "0.00e+00 1.00e+00 2.00e+00\n2.50e+01 2.00e+00 0.00e+00",
    ] {
        let names_rule = file.contains("/2/30");
        let world = if names_rule { World::parse(file) } else { options.parse(file) }.expect(file);
        assert_eq!(world.to_bytes(Format::Csv).unwrap(), b"0,1,2\n25,2,0\n", "{file}");
    }
}

#[test]
fn no_row_of_states_is_taken_for_a_title_a_size_or_a_comment() {
    let options = Options::new().with_rule_text("/2/30").unwrap();
    assert_eq!(options.parse("a,b,c\n3,2,5\n0,1,0\n1,1,0").unwrap().size(), Some((3, 3)));
    for slip in ["NaN", "#DIV/0!", "2.5", "-2", "256", "1e99"] {
        for file in [format!("{slip},3,2\n0,1,1\n0,1,0"), format!("0,1,1\n{slip},3,2\n0,1,0")] {
            assert!(options.parse(&file).expect_err(&file).to_string().contains(slip), "{file}");
        }
    }
}

#[test]
fn what_does_not_fit_is_refused_by_name() {
    let (mut ship, brain) =
        (World::parse(SHIP).unwrap(), Options::new().with_rule_text("/2/3").unwrap());
    let before = ship.try_clone().unwrap();
    let refusals = [
        (ship.set_engine(Engine::Hash).unwrap_err().to_string(), "HashLife"),
        (ship.set_rule(Rule::CONWAY).unwrap_err().to_string(), "only 2 states"),
        (ship.set_state(0, 0, 3).unwrap_err().to_string(), "only 3 states"),
        (ship.to_bytes(Format::Pbm).unwrap_err().to_string(), "only two states"),
        (ship.to_bytes(Format::Macrocell).unwrap_err().to_string(), "only two states"),
        (
            World::parse("x = 1, y = 1, rule = /2/3\nC!").unwrap_err().to_string(),
            "no cell state `C`",
        ),
        (World::parse("[M2]\n#R /2/3\n1 1 2 0 0").unwrap_err().to_string(), "dying cells"),
        (
            World::parse("#INVERTED yes\nx = 2, y = 1, rule = /2/4:T4,2\nAB!")
                .unwrap_err()
                .to_string(),
            "inverted",
        ),
        (World::parse("x = 1, y = 1, rule = Life:T0+1,4\no!").unwrap_err().to_string(), "tube"),
        (
            World::parse("#MCell 4.20\n#BOARD 9x9\n#L AB\n#RULE /2/3").unwrap_err().to_string(),
            "before the cells",
        ),
        (brain.parse("[[0,3]]").unwrap_err().to_string(), "no cell state `3`"),
        (World::parse("x = 1, y = 1, rule = /02/3\nA!").unwrap_err().to_string(), "needs a board"),
        (World::parse("x = 1, y = 9, rule = Life:T0,4\no8$o!").unwrap_err().to_string(), "outside"),
        (
            Reader::new(SHIP.as_bytes()).unwrap().read_plane().unwrap_err().to_string(),
            "Generations",
        ),
        (brain.soup_strip(Share::new(0, 1), 9, 9, 0, 0.5).unwrap_err().to_string(), "Generations"),
        (StateBoard::from_cells(&[0, 3], 2, 1, 3).unwrap_err().to_string(), "column 1 is 3"),
    ];
    for (error, words) in refusals {
        assert!(error.contains(words), "{error}");
    }
    assert_eq!(ship, before);
}

#[test]
fn a_tube_is_named_as_golly_names_it() {
    for (suffix, name) in [(":T0,30", "tube-0x30"), (":P7,0", "strip-7x0")] {
        let world = World::parse(&format!("x = 3, y = 1, rule = B3/S23{suffix}\n3o!")).unwrap();
        assert_eq!(
            (world.topology(), world.bounds().unwrap().x),
            (name.parse::<Topology>().unwrap(), -1)
        );
        assert!(
            String::from_utf8(world.to_bytes(Format::Macrocell).unwrap()).unwrap().contains(suffix)
        );
        assert_eq!(World::read(&world.to_bytes(Format::Macrocell).unwrap()[..]).unwrap(), world);
    }
}

#[cfg(feature = "census")]
#[test]
fn what_repeats_as_a_whole_is_named_and_is_stable() {
    use lifebits::census::Kind;

    for (file, kind, period, displacement) in [
        (SHIP, Kind::Spaceship, Some(1), Some((1, 0))),
        ("x = 2, y = 2, rule = 23/3/5\n2A$2A!", Kind::Still, Some(1), Some((0, 0))),
        ("x = 1, y = 1, rule = /2/9\nA!", Kind::Empty, None, None),
        ("x = 3, y = 3, rule = Life:T0,6\nbo$2bo$3o!", Kind::Spaceship, Some(24), Some((6, 0))),
        ("x = 3, y = 1, rule = AntiLife\n3o!", Kind::Oscillator, Some(2), Some((0, 0))),
        ("x = 2, y = 1, rule = /1/3\n2A!", Kind::Unknown, None, None),
    ] {
        let mut world = World::parse(file).unwrap();
        let found = world.analyse(2000).unwrap();
        assert_eq!(
            (found.kind, found.period, found.displacement),
            (kind, period, displacement),
            "{file}"
        );
        assert_eq!(
            world.step_until_stable(1000).unwrap().is_some(),
            kind != Kind::Unknown,
            "{file}"
        );
    }
}

#[test]
fn a_rule_whose_working_rows_pass_the_memory_limit_is_refused() {
    let options = Options::new().with_backend("portable".parse().unwrap()).with_size(5000, 4);
    let [small, large] = ["B3/S23/C3", "B2-a/S12/C3"].map(|it| it.parse::<StateRule>().unwrap());
    let limit = options.with_state_rule(small).empty().unwrap().memory_used();
    let mut world = options.with_state_rule(small).with_memory_limit(limit).empty().unwrap();
    assert_eq!(world.set_state_rule(large).unwrap_err().kind(), ErrorKind::MemoryLimit);
    assert_eq!((world.state_rule(), world.memory_used()), (small, limit));
}
