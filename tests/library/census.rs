//! `World::analyse`, and the search of soups.

use lifebits::census::{
    Analysis, Census, Growth, Kind, Objects, Outcome, Patterns, Reason, Record, Search, Symmetry,
    common_name,
};
use lifebits::world::Options;
use lifebits::{Backend, Edges, Engine, Error, Rule, World};

use crate::checks::cases;
use crate::checks::census::{self, Case};
use crate::checks::choices::Choose;
use crate::checks::proof;

const GLIDER: &str = "bo$2bo$3o!";
const SPARK_SHIP: &str = "bo2bo$o$o3bo$4o9b2o$6b3o5b2o$6b2ob2o6b3o$6b3o5b2o$4o9b2o$o3bo$o$bo2bo!";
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

fn outcomes(search: &Search, indices: std::ops::Range<u64>) -> Vec<Outcome> {
    let (mut all, census) = (Vec::new(), &mut Census::default());
    search.run_while(indices, census, &mut |outcome| all.push(outcome), &mut |_| true).unwrap();
    all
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
    cases::seeds("proof", proof::check);
}

#[test]
fn ships_that_fly_at_things_are_judged_as_a_longer_run_shows() {
    cases::random(400, proof::check);
    let answers = Vec::from_iter(
        (0..100_u32).map(|seed| proof::answers(&Choose::decode(&seed.to_le_bytes()))),
    );
    assert!([0, 1].iter().all(|&kind| answers.iter().filter(|found| found[kind]).count() >= 30));
}

#[test]
fn it_says_what_people_look_for() {
    for (text, population, modulus, volatility, speed) in [
        ("2o$2o!", (4, 4), 1, 0.0, None),
        ("3o!", (3, 3), 1, 0.8, None),
        ("2o$2o$2b2o$2b2o!", (6, 8), 2, 0.25, None),
        ("2bo4bo$2ob4ob2o$2bo4bo!", (12, 40), 15, 1.0, None),
        (GLIDER, (5, 5), 2, 1.0, Some("c/4 diagonal")),
        ("bo2bo$o$o3bo$4o!", (9, 12), 2, 1.0, Some("c/2 orthogonal")),
        ("x = 2, y = 4, rule = B2/S\nbo$o$o$bo!", (4, 4), 1, 1.0, Some("c orthogonal")),
    ] {
        let found = analyse(text);
        assert_eq!((found.population, found.modulus), (Some(population), Some(modulus)), "{text}");
        assert_eq!(
            (found.volatility, found.speed().as_deref()),
            (Some(volatility), speed),
            "{text}"
        );
    }
}

#[test]
fn a_ship_is_named_in_every_phase_though_it_leaves_sparks_far_behind() {
    let mut world = World::parse(SPARK_SHIP).unwrap();
    let first = world.analyse(1000).unwrap();
    assert_eq!((first.kind, first.start), (Kind::Spaceship, Some(0)));
    for generation in 1..first.period.unwrap() {
        world.step(1).unwrap();
        let found = world.analyse(0).unwrap();
        assert_eq!((found.start, &found.apgcode), (Some(generation), &first.apgcode));
        // Nor does it hide among other things.
        let mut company = world.try_clone().unwrap();
        company.paste(&"OO\nOO".parse::<lifebits::Board>().unwrap(), 500, 500).unwrap();
        let objects = company.analyse(1000).unwrap().objects.unwrap();
        assert!(objects.len() == 2 && objects.contains_key(first.apgcode.as_deref().unwrap()));
    }
}

#[test]
fn a_hexagonal_rule_has_twelve_orientations_and_mirrored_soups() {
    let rule: Rule = "B2/S34H".parse().unwrap();
    for text in ["2o!", "o$o!", "o$bo!"] {
        let found = Options::new().with_rule(rule).parse(text).unwrap().analyse(10).unwrap();
        assert_eq!(found.apgcode.as_deref(), Some("xp2_3"));
    }
    let (plain, search) = (Symmetry::default(), Search::new().with_rule(rule));
    let rows = |board: lifebits::Board| Vec::from_iter(board.to_string().lines().map(String::from));
    let mirrored = rows(plain.soup("abc").unwrap())
        .into_iter()
        .map(|row| String::from_iter(row.chars().rev()));
    assert!(mirrored.eq(rows(plain.soup_under("abc", rule).unwrap())));
    for outcome in outcomes(&search, 0..20) {
        let world = census::world_of(plain.soup_under(&outcome.seed, rule).unwrap(), rule);
        assert_eq!(outcome.objects, world.analyse(10_000).unwrap().objects);
    }
    let is_run = |symmetry: &Symmetry| search.clone().with_symmetry(*symmetry).run(0..1).is_ok();
    let names = Vec::from_iter(Symmetry::all().filter(is_run).map(|it| it.to_string()));
    assert_eq!(names.join(" "), "C1 C2_1 C2_2 C2_4 D2_x D4_x1 D4_x4");
}

#[test]
fn a_hexagonal_pattern_is_the_same_objects_however_it_is_turned() {
    let rule: Rule = "B2/S34H".parse().unwrap();
    // In some of their orientations, two parts of each touch at a corner.
    for (code, objects) in
        [("xp2_8413", "xp2_8413:1"), ("xp4_154zwc54448", "xp4_1222a3:1 xp4_14g:1")]
    {
        let mut cells = Vec::from_iter(
            Options::new().with_rule(rule).parse(code).unwrap().live_cells().unwrap(),
        );
        for _ in 0..6 {
            cells.iter_mut().for_each(|cell| *cell = (cell.0 - cell.1, cell.0));
            let mut world = Options::new().with_rule(rule).empty().unwrap();
            cells.iter().for_each(|&(x, y)| world.set(x, y, true).unwrap());
            assert_eq!(listed(&world.analyse(10).unwrap().objects.unwrap()), objects);
            let mut patterns = Patterns::default();
            patterns.push(&world).unwrap();
            let found = Search::new().with_patterns(patterns).run(0..1).unwrap();
            assert_eq!(listed(&found.objects), objects);
        }
    }
}

/// The ten best of some soups by a measure, and the earlier of two that tie.
fn ten_best(measures: impl Iterator<Item = (String, u64)>) -> Vec<Record> {
    let mut all = Vec::from_iter(measures.map(|(seed, value)| Record { seed, value }));
    all.sort_by_key(|record| std::cmp::Reverse(record.value));
    all.truncate(10);
    all
}

#[test]
fn the_records_and_the_limit_are_those_of_analysing_every_soup() {
    // In the second rule many soups die, and many tie.
    for (rule, limit) in
        [("B3/S23", 100_000), ("B3/S23", 300), ("B36/S125", 100_000), ("B3/S13", 20)]
    {
        let (rule, mut ends) = (rule.parse().unwrap(), Vec::new());
        for seed in (0..60).map(|index| format!("k_lifebits{index}")) {
            let mut world = census::world_of(Symmetry::default().soup(&seed).unwrap(), rule);
            if let Some(start) = world.analyse(limit).unwrap().start {
                world.step(start).unwrap();
                ends.push((seed, start, world.population() as u64));
            }
        }
        let found = Search::new().with_rule(rule).with_generations(limit).run(0..60).unwrap();
        let best = |measure: fn(u64, u64) -> Option<u64>| {
            ten_best(ends.iter().filter_map(|end| Some((end.0.clone(), measure(end.1, end.2)?))))
        };
        assert!(ends.len() > 5 && found.unresolved.len() == 60 - ends.len(), "{rule} {limit}");
        assert_eq!(found.longest, best(|lifespan, _| Some(lifespan)));
        assert_eq!(found.diehards, best(|lifespan, cells| (cells == 0).then_some(lifespan)));
        assert_eq!(found.largest, best(|_, cells| Some(cells)));
    }
}

#[test]
fn patterns_take_the_place_of_soups() {
    let mut patterns = Patterns::default();
    let wide = format!("3o{}b2o$2o!", 1_u64 << 40);
    for text in ["6bo$2o$bo3b3o!", "b2o$2o$bo!", "!", &wide, GUN, "100001o!"] {
        patterns.push(&World::parse(text).unwrap()).unwrap();
    }
    for (text, words) in [
        ("x = 3, y = 1, rule = B36/S23\n3o!", "B36/S23"),
        ("x = 3, y = 1, rule = B3/S23:T9,9\n3o!", "board"),
    ] {
        assert!(
            patterns.push(&World::parse(text).unwrap()).unwrap_err().to_string().contains(words)
        );
    }
    let found = Search::new().with_patterns(patterns).run(0..u64::MAX).unwrap();
    let pairs =
        |list: &[Record]| Vec::from_iter(list.iter().map(|it| format!("{}:{}", it.seed, it.value)));
    assert_eq!((found.soups, &found.unresolved[..]), (6, &["5".to_owned()][..]));
    assert_eq!(pairs(&found.diehards)[0], "0:130");
    assert_eq!((&pairs(&found.longest)[0][..], &pairs(&found.largest)[0][..]), ("1:1103", "1:116"));
    assert!(found.samples.iter().any(|(code, seeds)| code.starts_with("yl30_") && seeds == &["4"]));
}

#[test]
fn a_compact_pattern_with_too_many_cells_is_unresolved() {
    // Nearly all of its cells die at once, and the block lies past the last that a census takes.
    let (lone_cells, mut patterns) = (("ob".repeat(400) + "2$").repeat(251), Patterns::default());
    patterns.push(&World::parse(&(lone_cells + "9$2o$2o!")).unwrap()).unwrap();
    let found = Search::new().with_patterns(patterns).run(0..1).unwrap();
    assert_eq!((found.unresolved.len(), found.diehards.len()), (1, 0));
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
    assert_eq!(world.analyse(1_000_000).unwrap().reason, Some(Reason::Generations));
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
    assert_eq!(found.growth, Some(Growth::Linear));
    assert!(found.apgcode.unwrap().starts_with("yl30_1_5_"));

    // An eater far down the stream: the population rises for a long time, and then no more.
    let eaten =
        |distance: i64| scene(&[(GUN, 0, 0), ("2o$obo$2bo$2b2o!", 34 + distance, 20 + distance)]);
    let near = eaten(0).analyse(1000).unwrap();
    assert_eq!((near.kind, near.period), (Kind::Oscillator, Some(30)));
    assert_eq!(eaten(100_000).analyse(512).unwrap().kind, Kind::Unknown);
}

#[test]
fn unknown_names_its_reason() {
    let reason = |world: World| world.analyse(u64::MAX).unwrap().reason;
    let levels = String::from_iter((1..40).map(|at| format!("{} {at} {at} {at} {at}\n", at + 3)));
    let blocks = World::parse(&format!("[M2]\n**$**$\n{levels}")).unwrap();
    assert_eq!(reason(blocks), Some(Reason::Population));
    assert_eq!(reason(scene(&[(GLIDER, 1 << 62, 0)])), Some(Reason::Distance));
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
        for soup in outcomes(&Search::new().with_symmetry(symmetry), indices) {
            let world = census::world_of(symmetry.soup(&soup.seed).unwrap(), Rule::CONWAY);
            assert_eq!(soup.objects.unwrap(), world.analyse(100_000).unwrap().objects.unwrap());
        }
    }
}

#[test]
fn a_switch_engine_has_catagolues_code() {
    let names =
        Vec::from_iter(soup("C1", 7800).objects.keys().filter_map(|code| common_name(code)));
    assert!(names.contains(&"block-laying switch engine"), "{names:?}");
}

#[test]
fn a_gun_whose_ships_swell_and_shrink_together_is_not_taken_for_a_replicator() {
    let search = Search::new().with_rule("B2cek3i/S12cei".parse().unwrap());
    let found = search.with_symmetry("D4_+1".parse().unwrap()).run(1964..1965).unwrap();
    assert!(found.objects.keys().any(|code| code.starts_with("yl480_40_")), "{found:?}");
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
        search.run_while(first..first + 20, &mut pieces, &mut |_| {}, &mut |_| true).unwrap();
    }
    assert_eq!(pieces, whole);
}

#[test]
fn a_stopped_search_has_passed_on_its_first_soups_without_a_gap() {
    let (search, mut census, mut seeds) =
        (Search::new().with_prefix("a").with_threads(0), Census::default(), Vec::new());
    let each = &mut |soup: Outcome| seeds.push(soup.seed);
    let stopped = search.run_while(7..u64::MAX, &mut census, each, &mut |census| census.soups < 50);
    assert_eq!((stopped, census.soups), (Err(Error::Interrupted), seeds.len() as u64));
    assert!(census.soups >= 50 && census == search.run(7..7 + census.soups).unwrap());
    assert!((7..).zip(seeds).all(|(index, seed)| seed == format!("a{index}")));
}

#[test]
fn a_low_memory_limit_is_an_error_and_never_another_census() {
    let search = Search::new().with_rule("B36/S23".parse().unwrap());
    let (whole, mut errors) = (search.run(0..8).unwrap(), 0);
    for limit in (10..28).map(|bits| 1 << bits) {
        match search.clone().with_memory_limit(limit).run(0..8) {
            Ok(census) => assert_eq!(census, whole),
            Err(Error::MemoryLimit { bytes, .. }) if bytes == limit => errors += 1,
            Err(error) => panic!("{error}"),
        }
    }
    assert!((1..17).contains(&errors), "{errors}");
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
