//! `World::analyse`, and the search of soups.

use lifebits::census::{Analysis, Census, Kind, Objects, Search, Symmetry, common_name};
use lifebits::world::Options;
use lifebits::{Backend, Edges, Engine, Error, Rule, World};

use crate::checks::cases;
use crate::checks::census::{self, Case};
use crate::checks::choices::Choose;

const GLIDER: &str = "bo$2bo$3o!";
const GUN: &str = include_str!("../../examples/patterns/gosper-gun.rle");

fn analyse(text: &str) -> Analysis {
    World::parse(text).unwrap().analyse(1_000_000).unwrap()
}

fn listed(objects: &Objects) -> String {
    Vec::from_iter(objects.iter().map(|(code, count)| format!("{code}:{count}"))).join(" ")
}

fn soup(symmetry: &str, index: u64) -> Census {
    Search::new().with_symmetry(symmetry.parse().unwrap()).run(index..index + 1).unwrap()
}

/// A plane with these patterns at these places.
fn scene(parts: &[(&str, i64, i64)]) -> World {
    let mut world = World::new();
    for &(text, x, y) in parts {
        world.paste(&World::parse(text).unwrap().to_board().unwrap(), x, y).unwrap();
    }
    world
}

#[test]
fn random_cases_agree_with_the_plain_census_and_it_follows_most() {
    let compared =
        (0..60_u32).filter(|seed| census::is_compared(&Case::decode(&seed.to_be_bytes())));
    assert!(compared.count() >= 30);
}

#[test]
fn fuzz_seeds() {
    cases::seeds("census", census::check);
}

#[test]
fn what_repeats_has_its_period_displacement_heat_and_code() {
    for (text, kind, start, period, displacement, heat, code) in [
        ("2o$o!", Kind::Still, 1, 1, (0, 0), 0.0, "xs4_33"),
        ("3o!", Kind::Oscillator, 0, 2, (0, 0), 4.0, "xp2_7"),
        ("10o!", Kind::Oscillator, 2, 15, (0, 0), 22.4, "xp15_4r4z4r4"),
        (GLIDER, Kind::Spaceship, 0, 4, (1, 1), 4.0, "xq4_153"),
        ("bo2bo$o$o3bo$4o!", Kind::Spaceship, 0, 4, (-2, 0), 11.0, "xq4_6frc"),
        ("2o42b2o$2o42b2o!", Kind::Still, 0, 1, (0, 0), 0.0, "xs8_33yzx33"),
        ("2o$2o20000$2o$2o!", Kind::Still, 0, 1, (0, 0), 0.0, "ov_s8"),
    ] {
        let found = analyse(text);
        assert_eq!(
            (found.kind, found.start, found.period),
            (kind, Some(start), Some(period)),
            "{text}"
        );
        assert_eq!((found.displacement, found.heat), (Some(displacement), Some(heat)), "{text}");
        assert_eq!(found.apgcode.as_deref(), Some(code));
    }
    let diehard = analyse("6bo$2o$bo3b3o!");
    assert_eq!((diehard.kind, diehard.start, diehard.period), (Kind::Empty, Some(130), None));
}

#[test]
fn objects_are_separated_as_catagolue_has_them() {
    for (text, objects) in [
        ("2ob2o$2ob2o!", "xs4_33:2"),
        ("bo$3o!", "xp2_7:4"),
        ("2ob2o$2ob2o$5b2o$5b2o!", "xp2_318c:1 xs4_33:1"),
        ("2o$2o2$4o$o2bo!", "xs10_32qr:1"),
        ("xs12_g8o653z11", "xs12_g8o653z11:1"),
        // It splits into four groups, but not into two or three.
        ("xs34_4aar0rq1e8gzx64260bd", "xs15_321e8gzxbd:1 xs4_33:1 xs6_bd:1 xs9_4aar:1"),
        ("bo2bo$o$o3bo$4o3$bo2bo$o$o3bo$4o!", "xq4_6frc:2"),
        ("b2o$2ob3o$b5o$2b3o2$2b3o$b5o$2ob3o$b2o!", "xq4_27dee6z4eb776:1"),
    ] {
        assert_eq!(listed(&analyse(text).objects.unwrap()), objects);
    }
}

#[test]
fn every_named_code_is_the_code_of_what_it_spells() {
    let names = include_str!("../../src/census/names.rs").split('"');
    let codes = Vec::from_iter(names.filter(|code| code.starts_with('x')));
    assert!(codes.len() > 40);
    for code in codes {
        assert!(common_name(code).is_some());
        assert_eq!(listed(&analyse(code).objects.unwrap()), format!("{code}:1"));
    }
}

#[test]
fn a_collision_far_ahead_is_waited_for() {
    let far = 1 << 30;
    let near = scene(&[(GLIDER, 0, 0), ("2o$2o!", 20, 20)]).analyse(1000).unwrap();
    let world = scene(&[(GLIDER, 0, 0), ("2o$2o!", far + 20, far + 20)]);
    assert_eq!(world.analyse(1_000_000).unwrap(), Analysis::default());
    let found = world.analyse(1 << 40).unwrap();
    assert_eq!((found.kind, &found.objects), (near.kind, &near.objects));
    assert_eq!(found.start, near.start.map(|start| start + 4 * far as u64));

    let missed = scene(&[(GLIDER, 0, 0), ("2o$2o!", far, 0)]).analyse(0).unwrap();
    assert_eq!((missed.kind, missed.start, missed.period), (Kind::Ash, Some(0), None));
}

#[test]
fn the_start_counts_from_the_worlds_generation_on_any_engine() {
    for engine in [Engine::Tiles, Engine::Hash] {
        let mut world = World::parse("b2o$2o$bo!").unwrap();
        world.set_engine(engine).unwrap();
        world.step(500).unwrap();
        assert_eq!(world.analyse(100).unwrap().kind, Kind::Unknown);
        assert_eq!((world.analyse(700).unwrap().start, world.generation()), (Some(1103), 500));
    }
}

#[test]
fn a_gun_grows_unless_its_gliders_come_to_harm() {
    let found = analyse(GUN);
    assert_eq!((found.kind, found.period, found.objects), (Kind::Growing, Some(30), None));
    assert!(found.apgcode.unwrap().starts_with("yl30_1_5_"));

    // An eater far down the stream: the population rises for a long time, and then no more.
    let eaten =
        |distance: i64| scene(&[(GUN, 0, 0), ("2o$obo$2bo$2b2o!", 34 + distance, 20 + distance)]);
    let near = eaten(0).analyse(1000).unwrap();
    assert_eq!((near.kind, near.period), (Kind::Oscillator, Some(30)));
    assert_eq!(eaten(100_000).analyse(512).unwrap().kind, Kind::Unknown);
}

#[test]
fn an_explosion_or_a_stop_gives_unknown() {
    let seeds = Options::new().with_rule("B2/S".parse().unwrap()).with_memory_limit(4 << 20);
    assert_eq!(seeds.parse("2o$2o$o!").unwrap().analyse(u64::MAX).unwrap(), Analysis::default());
    let stopped = World::parse(GUN).unwrap().analyse_while(1000, &mut || false);
    assert_eq!(stopped.unwrap(), Analysis::default());
}

#[test]
fn a_board_has_codes_only_for_what_keeps_clear_of_its_edges() {
    let on_board = |text, edges: Edges, limit| {
        let options = Options::new().with_size(9, 7).with_topology(edges);
        options.parse(text).unwrap().analyse(limit).unwrap()
    };
    let glider = on_board(GLIDER, Edges::Torus, 252);
    assert_eq!((glider.kind, glider.start, glider.period), (Kind::Oscillator, Some(0), Some(252)));
    assert_eq!((glider.heat, glider.objects), (Some(4.0), None));
    assert_eq!(on_board(GLIDER, Edges::Torus, 251).kind, Kind::Unknown);

    let mut board = Options::new().with_size(9, 7).parse(GLIDER).unwrap().to_board().unwrap();
    let cycle = lifebits::Stepper::default().find_cycle(&mut board, 100).unwrap().unwrap();
    let crashed = on_board(GLIDER, Edges::Dead, 100);
    assert_eq!((crashed.kind, crashed.start), (Kind::Still, Some(cycle.start)));
    assert_eq!(on_board("3o!", Edges::Dead, 100).apgcode.as_deref(), Some("xp2_7"));
    assert_eq!(on_board("2o!", Edges::Dead, 100).kind, Kind::Empty);
}

#[test]
fn a_seed_gives_the_bits_of_its_digest() {
    // The SHA-256 of "abc" is in its standard, FIPS 180. It begins ba78 16bf.
    let soup = Symmetry::default().soup("abc").unwrap().to_string();
    assert!(soup.starts_with("O.OOO.O..OOOO...\n...O.OO.O.OOOOOO\n"), "{soup}");
}

#[test]
fn each_symmetry_has_its_size_and_its_images() {
    let mut found = Vec::new();
    for symmetry in Symmetry::all() {
        let soup = symmetry.soup("abc").unwrap();
        let images = lifebits::Orientation::ALL.map(|way| soup.oriented(way).unwrap() == soup);
        let order = images.iter().filter(|&&is_same| is_same).count();
        assert_eq!(order.to_string(), symmetry.to_string()[1..2]);
        found.push(format!("{}x{}", soup.width(), soup.height()));
    }
    let sizes = "16x16 31x31 31x32 32x32 31x31 32x32 16x31 16x32 16x16 31x31 32x31 32x32 31x31 32x32 31x31 32x32";
    assert_eq!(found.join(" "), sizes);
    assert!("C3".parse::<Symmetry>().unwrap_err().to_string().contains("D8_4"));
}

#[test]
fn soups_with_ships_that_come_back_or_meet_are_counted_as_analyse_does() {
    // In the last, gliders collide long after the population has become periodic.
    for (symmetry, indices) in [("C1", 0..40), ("C1", 251..252), ("C4_4", 0..10), ("D4_+4", 31..32)]
    {
        let symmetry: Symmetry = symmetry.parse().unwrap();
        let mut check = |soup: lifebits::census::Soup| {
            let world = census::world_of(symmetry.soup(&soup.seed).unwrap(), Rule::CONWAY);
            assert_eq!(soup.objects.unwrap(), world.analyse(100_000).unwrap().objects.unwrap());
        };
        Search::new().with_symmetry(symmetry).run_while(indices, &mut check, &mut || true).unwrap();
    }
}

#[test]
fn a_switch_engine_has_catagolues_code() {
    let names =
        Vec::from_iter(soup("C1", 7800).objects.keys().filter_map(|code| common_name(code)));
    assert!(names.contains(&"block-laying switch engine"), "{names:?}");
}

#[test]
fn results_depend_on_neither_threads_nor_back_end_nor_company() {
    let whole = Search::new().run(0..120).unwrap();
    assert_eq!((whole.soups, whole.samples["xs4_33"].len()), (120, 10));
    assert_eq!(Search::new().with_threads(0).run(0..120).unwrap(), whole);
    let mut pieces = Census::default();
    for (first, backend) in
        (0..120).step_by(20).zip(Vec::from_iter(Backend::available()).into_iter().cycle())
    {
        let search = Search::new().with_backend(backend);
        search.run_while(first..first + 20, &mut |soup| pieces.add(soup), &mut || true).unwrap();
    }
    assert_eq!(pieces, whole);
}

#[test]
fn a_stopped_search_has_passed_on_its_first_soups_without_a_gap() {
    let seeds = std::cell::RefCell::new(Vec::new());
    let (each, go_on) =
        (&mut |soup: lifebits::census::Soup| seeds.borrow_mut().push(soup.seed), &mut || {
            seeds.borrow().len() < 50
        });
    Search::new().with_prefix("a").with_threads(0).run_while(7..u64::MAX, each, go_on).unwrap();
    assert!(seeds.borrow().len() >= 50);
    assert!((7..).zip(seeds.take()).all(|(index, seed)| seed == format!("a{index}")));
}

#[test]
fn explosions_are_unresolved_and_a_rule_that_fills_the_plane_is_refused() {
    let under = |rule: &str| Search::new().with_rule(rule.parse().unwrap()).run(0..2);
    let census = under("B2/S").unwrap();
    assert_eq!(
        (census.unresolved, census.objects.len()),
        (vec!["k_lifebits0".into(), "k_lifebits1".into()], 0)
    );
    assert!(matches!(under("B03/S23"), Err(Error::RuleFillsPlane(_))));
}
