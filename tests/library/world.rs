//! `World`: making one, editing, stepping, files and pictures.
#![cfg(feature = "std")]

use lifebits::format::{ErrorKind, Format};
use lifebits::world::{Area, Options, Painter, Scale, Topology, Viewport};
use lifebits::{Blend, Board, Edges, Error, Plane, Rect, Rule, Stepper, World};

const GLIDER: &str = "#N Glider\nx = 3, y = 3\nbo$2bo$3o!\n";

fn high_life() -> Rule {
    "B36/S23".parse().unwrap()
}

fn on_plane() -> Options {
    Options::new().with_topology(Topology::Unbounded)
}

/// The same soup with dead edges, on a torus and on the plane.
fn soups() -> [World; 3] {
    [Edges::Dead.into(), Edges::Torus.into(), Topology::Unbounded]
        .map(|topology| Options::new().with_topology(topology).soup(131, 70, 5, 0.4).unwrap())
}

fn written(world: &World, format: Format) -> Vec<u8> {
    let mut file = Vec::new();
    world.write(format, &mut file).unwrap();
    file
}

#[test]
fn a_world_can_move_between_threads_and_be_shared_by_them() {
    let mut world = World::parse(GLIDER).unwrap();
    world = std::thread::spawn(move || world.step(4).map(|()| world)).join().unwrap().unwrap();
    assert!(std::thread::scope(|scope| scope.spawn(|| world.get(2, 1)).join().unwrap()));
}

#[test]
fn it_steps_as_the_stepper_and_the_plane_do_across_a_change_of_rule() {
    for mut world in soups() {
        let mut board = Board::soup(131, 70, 5, 0.4).unwrap();
        for rule in [Rule::CONWAY, high_life()] {
            world.set_rule(rule).unwrap();
            world.step(600).unwrap();
            match world.topology() {
                Topology::Bounded(edges) => Stepper::new(rule, edges).step(&mut board, 600),
                _ => {
                    let mut plane = Plane::new(rule).unwrap();
                    plane.paste(&board, 0, 0).unwrap();
                    plane.step(600).unwrap();
                    let Rect { x, y, width, height } = plane.bounding_box().unwrap();
                    board = plane.window(x, y, width as usize, height as usize).unwrap();
                }
            }
            assert!(world.to_board().unwrap() == board, "{world:?}");
        }
        assert_eq!((world.generation(), world.population()), (1200, board.population().into()));
    }
}

#[test]
fn a_settled_plane_wakes_under_a_new_rule() {
    let mut world = World::parse("2o$2o!").unwrap();
    world.step(600).unwrap();
    let refused = matches!(world.set_rule("B0/S".parse().unwrap()), Err(Error::RuleFillsPlane(_)));
    assert_eq!(refused, !cfg!(feature = "generations"));
    world.set_rule("B3/S".parse().unwrap()).unwrap();
    world.step(6).unwrap();
    assert_eq!(world.population(), 0);
}

#[test]
fn an_interrupted_step_ends_at_a_whole_generation() {
    for mut world in soups() {
        let mut direct = world.try_clone().unwrap();
        let mut polls = Vec::new();
        let go_on = |generation| {
            polls.push(generation);
            polls.len() < 2
        };
        world.step_while(1 << 60, go_on).unwrap();
        assert!(0 < polls[0] && polls[0] <= polls[1] && polls[1] == world.generation());
        direct.step(world.generation()).unwrap();
        assert_eq!(world, direct);

        world.step_while(1001, |_| true).unwrap();
        direct.step(1001).unwrap();
        assert_eq!((world.generation(), &world), (direct.generation(), &direct));
    }
}

#[test]
fn a_limit_keeps_the_generation_reached() {
    const SEEDS: &str = "x = 2, y = 3, rule = B2/S\n2o2$o!";
    let mut world = Options::new().with_memory_limit(100_000).parse(SEEDS).unwrap();
    assert!(matches!(world.step_while(1 << 40, |_| true), Err(Error::MemoryLimit { .. })));
    let mut direct = World::parse(SEEDS).unwrap();
    direct.step(world.generation()).unwrap();
    assert!(world.generation() > 50 && world == direct);

    direct.set_generation(u64::MAX - 1);
    assert!(matches!(direct.step(2), Err(Error::TooManyGenerations { .. })));
    assert_eq!(world, direct);
}

#[test]
fn cells_are_read_and_changed_alike_on_a_board_and_on_the_plane() {
    let stamp: Board = "OO\n.O".parse().unwrap();
    let board = Options::new().with_size(4, 3).empty().unwrap();
    for (mut world, expected) in
        [(board, "....\n.O..\n.O.O\n"), (World::new(), "....\nOO..\n.O.O\n")]
    {
        world.set(2, 1, true).unwrap();
        world.paste(&stamp, -1, 0).unwrap();
        assert_eq!(world.window(-1, -1, 4, 3).unwrap().to_string(), expected);
        assert!(world.get(2, 1) && !world.get(1, 1) && !world.get(i64::MIN, i64::MAX));
        let outside = world.set(4, 0, true);
        assert_eq!(matches!(outside, Err(Error::OutsideBoard { .. })), world.size().is_some());
        assert!(matches!(world.window(0, 0, 1 << 30, 1 << 30), Err(Error::BoardPastLimit { .. })));
        world.clear();
        assert_eq!((world.population(), world.bounds()), (0, None));
    }
}

#[test]
fn equal_worlds_have_the_same_future() {
    for (index, world) in soups().iter().enumerate() {
        assert_eq!(soups().iter().position(|other| other == world), Some(index));
        let mut copy = world.try_clone().unwrap();
        copy.set_generation(9);
        assert_eq!(&copy, world);
        copy.set(0, 0, !world.get(0, 0)).unwrap();
        assert_ne!(&copy, world);
        copy.set(0, 0, world.get(0, 0)).unwrap();
        copy.set_rule(high_life()).unwrap();
        assert_ne!(&copy, world);
    }
}

#[test]
fn options_win_over_the_file() {
    let torus = "#CXRLE Gen=7\nx = 3, y = 3, rule = B36/S23:T8,6\nbo$2bo$3o!";
    let unknown = "x = 3, y = 3, rule = B36/S23:K8*,0\nbo$2bo$3o!";
    let plain = Options::new();
    let suffixed = |text| plain.with_rule_text(text).unwrap();
    for (options, file, expected) in [
        (plain, GLIDER, "B3/S23 unbounded None"),
        (plain, torus, "B36/S23 torus Some((8, 6))"),
        (plain.with_rule(Rule::CONWAY), torus, "B3/S23 torus Some((8, 6))"),
        (plain.with_topology(Edges::Dead), torus, "B36/S23 dead Some((8, 6))"),
        (plain.with_topology(Edges::Torus), GLIDER, "B3/S23 torus Some((3, 3))"),
        (plain.with_size(5, 4), torus, "B36/S23 torus Some((5, 4))"),
        (on_plane(), torus, "B36/S23 unbounded None"),
        (suffixed("B2/S:P9,7"), torus, "B2/S dead Some((9, 7))"),
        (suffixed("B2/S:T9,7").with_size(5, 4), GLIDER, "B2/S torus Some((5, 4))"),
        (suffixed("B2/S:T9,7").with_topology(Topology::Unbounded), torus, "B2/S unbounded None"),
        (suffixed("B2/S:T0,0"), torus, "B2/S unbounded None"),
        (suffixed("B2/S:T0,0").with_size(5, 4), GLIDER, "B2/S dead Some((5, 4))"),
        (on_plane(), unknown, "B36/S23 unbounded None"),
        (suffixed("Life:T9,7"), unknown, "B3/S23 torus Some((9, 7))"),
        (plain.with_topology(Edges::Dead).with_size(5, 4), unknown, "B36/S23 dead Some((5, 4))"),
    ] {
        let world = options.parse(file).unwrap();
        assert_eq!(format!("{} {} {:?}", world.rule(), world.topology(), world.size()), expected);
        assert_eq!(
            (world.population(), world.generation()),
            (5, if file == torus { 7 } else { 0 })
        );
    }
    assert_eq!(World::parse(unknown).unwrap_err().kind(), ErrorKind::Unsupported);
}

#[test]
fn options_that_cannot_be_met_are_named() {
    let plain = Options::new();
    assert_eq!(on_plane().with_size(3, 3).empty(), Err(Error::PlaneWithSize));
    assert_eq!(plain.with_topology(Edges::Torus).empty(), Err(Error::BoardWithoutSize));
    assert!(matches!(plain.with_size(8, 9).soup(9, 9, 0, 0.5), Err(Error::DoesNotFit { .. })));
    assert_eq!(plain.empty(), Ok(World::new()));
}

#[test]
fn a_board_counts_its_working_rows_before_it_is_built() {
    let (width, height) = (1 << 20, 4);
    let tight = Options::new().with_memory_limit(Board::bytes_needed(width, height).unwrap());
    // Making the cells would find the bad density, and reading them the bad character.
    assert!(matches!(tight.soup(width, height, 0, 2.0), Err(Error::BoardPastLimit { .. })));
    let file = format!("x = 1, y = 1, rule = Life:T{width},{height}\n?!");
    assert_eq!(tight.parse(&file).unwrap_err().kind(), ErrorKind::TooLarge);
}

#[test]
fn a_file_brings_back_the_world_and_its_comments() {
    for mut world in soups() {
        world.step(33).unwrap();
        let again = World::read(&written(&world, Format::Rle)[..]).unwrap();
        assert_eq!((again.generation(), again.source_format()), (33, Some(Format::Rle)));
        assert_eq!(again, world);
    }
    let cut_short = World::parse("#N Row\nx = 3, y = 1\n3o").unwrap();
    assert_eq!(cut_short.warnings().len(), 1);
    assert_eq!(written(&cut_short.try_clone().unwrap(), Format::Plaintext), b"!Name: Row\nOOO\n");
}

#[cfg(feature = "gzip")]
mod gzip {
    use std::io::{Read, Write};

    use flate2::{Compression, write::GzEncoder};

    use super::*;

    fn gzip(contents: impl AsRef<[u8]>) -> Vec<u8> {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
        encoder.write_all(contents.as_ref()).unwrap();
        encoder.finish().unwrap()
    }

    #[test]
    fn members_are_joined_and_anything_after_them_is_an_error() {
        let file = [gzip(&GLIDER[..25]), gzip(""), gzip(&GLIDER[25..])].concat();
        assert_eq!(World::read(&file[..]).unwrap(), World::parse(GLIDER).unwrap());
        let error = World::read(file.chain(&b"junk"[..])).unwrap_err();
        assert!(error.to_string().contains("gzip"), "{error}");
    }

    #[test]
    fn what_was_written_under_a_limit_opens_under_it_but_a_bomb_does_not() {
        let options = Options::new().with_memory_limit(1 << 20);
        let world = options.soup(2048, 2048, 0, 0.5).unwrap();
        for format in [Format::Rle, Format::Pbm] {
            assert_eq!(options.read(&gzip(written(&world, format))[..]).unwrap(), world);
        }
        let options = Options::new().with_memory_limit(256 << 10);
        let world = options.with_topology(Topology::Unbounded).soup(500, 500, 0, 0.5).unwrap();
        for format in [Format::Rle, Format::Life106, Format::Plaintext] {
            let again = options.read(&gzip(written(&world, format))[..]).unwrap();
            assert_eq!(again.population(), world.population());
        }
        let blanks = " ".repeat(4 << 20);
        for bomb in
            [format!("{blanks}o!"), format!("x = 1, y = 1\n{blanks}o!"), format!("o!{blanks}")]
        {
            let error = options.read(&gzip(bomb)[..]).unwrap_err();
            assert!(
                error.kind() == ErrorKind::TooLarge && error.to_string().contains("gzip"),
                "{error}"
            );
        }
    }
}

fn shades(world: &World, viewport: &Viewport) -> Vec<u8> {
    let mut pixels = vec![0; (viewport.width() * viewport.height()) as usize];
    world.draw(viewport, &mut pixels, |shade| shade).unwrap();
    pixels
}

#[test]
fn each_pixel_is_shaded_by_the_cells_under_it() {
    let shrunk = [2, 8, 64, 128].map(Scale::shrunk);
    let scales = [1, 3, 17].map(Scale::enlarged).into_iter().chain(shrunk).flatten();
    for (scale, world) in scales.flat_map(|scale| soups().map(|world| (scale, world))) {
        let side = scale.cells_per_pixel() as usize;
        for corner in [(-70, -9), (67, 31)] {
            let (width, height) = (200 / side as u32 + 1, 80 / side as u32 + 1);
            let viewport = Viewport::new(corner, width, height, scale);
            for (index, shade) in (0..).zip(shades(&world, &viewport)) {
                let (x, y) = viewport.cell_at(index % width, index / width);
                let count = world.window(x as i64, y as i64, side, side).unwrap().population();
                let lift = (count as f64).sqrt() / side as f64 * 191.0;
                let expected = if count == 0 { 0 } else { 64 + lift as u8 };
                assert_eq!(shade, expected, "({x}, {y}) at {scale} of {world:?}");
            }
        }
    }
}

#[test]
fn a_picture_of_several_counts_has_no_seam() {
    for options in [Options::new(), on_plane()] {
        let world = options.soup(1000, 2200, 1, 0.05).unwrap();
        let pixels = shades(&world, &Viewport::new((0, 0), 1000, 2200, Scale::ONE));
        let live = (0..).zip(pixels).filter(|&(_, shade)| shade != 0);
        assert!(
            live.map(|(i, _)| (i % 1000, i / 1000))
                .eq(Board::soup(1000, 2200, 1, 0.05).unwrap().live_cells())
        );
        let halved = |y, height| {
            shades(&world, &Viewport::new((0, y), 500, height, Scale::ONE.zoomed_out()))
        };
        assert!(halved(0, 600) == [halved(0, 300), halved(600, 300)].concat());
    }
}

#[test]
fn a_painter_draws_the_same_shades_and_leaves_the_gaps_alone() {
    let mut painter = Painter::from_fn(|shade| [shade, 1, 2, !shade]);
    for scale in [Scale::ONE, Scale::ONE.zoomed_in(), Scale::ONE.zoomed_out()] {
        let (viewport, stride) = (Viewport::new((-3, -2), 130, 9, scale), 130 * 4 + 3);
        for world in soups() {
            let paint = |row: &[u8]| Vec::from_iter(row.iter().flat_map(|&it| [it, 1, 2, !it]));
            let rows = Vec::from_iter(shades(&world, &viewport).chunks(130).map(paint));
            let mut pixels = vec![7; 9 * stride - 3];
            painter.draw_world(&world, &viewport, &mut pixels, stride).unwrap();
            assert!(pixels == rows.join(&[7; 3][..]), "{scale} of {world:?}");

            if world.size().is_some() {
                pixels.fill(7);
                let board = world.to_board().unwrap();
                painter.draw_board(&board, &viewport, &mut pixels, stride).unwrap();
                assert!(pixels == rows.join(&[7; 3][..]), "{scale} of {board:?}");
            }
        }
    }
}

/// The painter's own shortcuts are held to shades that `World::draw` gives, with a trail of 4 frames
/// worked out here for each pixel.
#[test]
fn every_back_end_paints_the_same_pixels_at_every_scale() {
    let (dead, alive) = ([0, 255, 0, 9], [255, 0, 255, 9]);
    let colour = |shade: u8| [shade, !shade, shade, 9];
    let scales = [1, 2, 3, 4, 5, 8, 9, 200].map(Scale::enlarged).into_iter().flatten();
    // The first two lie within the board, and the others reach past it.
    let windows = [((0, 0), 128, 5), ((61, 3), 135, 11), ((-3, -2), 63, 7), ((190, 20), 65, 9)];
    for scale in scales.chain(Scale::shrunk(2)) {
        for (corner, width, height) in windows {
            let viewport = Viewport::new(corner, width, height, scale);
            let mut world = World::soup(200, 24, 1, 0.4).unwrap();
            let mut painters = Vec::new();
            for (backend, frames) in
                lifebits::Backend::under_test().flat_map(|it| [(it, 0), (it, 4)])
            {
                for painter in [Painter::new(dead, alive), Painter::from_fn(colour)] {
                    painters.push((
                        painter.with_backend(backend).with_trail(frames),
                        backend,
                        frames,
                    ));
                }
            }
            let mut trail = vec![0; (width * height) as usize];
            for _frame in 0..4 {
                let plain = shades(&world, &viewport);
                let faded = Vec::from_iter(plain.iter().zip(&trail).map(|(&a, &b)| a.max(b)));
                for (trail, &shade) in trail.iter_mut().zip(&plain) {
                    *trail = shade.min(128).max(trail.saturating_sub(32));
                }
                for (painter, backend, frames) in &mut painters {
                    // The row after the last must be left alone.
                    let mut pixels = vec![[7; 4]; plain.len() + width as usize];
                    let bytes = pixels.as_flattened_mut();
                    painter.draw_world(&world, &viewport, bytes, 4 * width as usize).unwrap();
                    let expected = if *frames == 0 { &plain } else { &faded };
                    let is_close = |(found, &shade): (&[u8; 4], &u8)| {
                        let error = if matches!(shade, 0 | 255) { 0 } else { 1 };
                        found.iter().zip(colour(shade)).all(|(a, b)| a.abs_diff(b) <= error)
                    };
                    assert!(
                        pixels.iter().zip(expected).all(is_close),
                        "{backend} {frames} {viewport:?}"
                    );
                    assert!(pixels[plain.len()..].iter().all(|&pixel| pixel == [7; 4]));
                }
                world.step(1).unwrap();
            }
        }
    }
}

#[test]
fn a_painter_keeps_its_trail_across_the_seams_of_several_counts() {
    let mut world = on_plane().soup(4100, 600, 1, 0.01).unwrap();
    let viewport = Viewport::new((0, 0), 4100, 600, Scale::ONE);
    let mut painter = Painter::from_fn(|shade| [shade; 4]).with_trail(1);
    let (first, mut pixels) = (shades(&world, &viewport), vec![0; 4100 * 600 * 4]);
    for _frame in 0..2 {
        painter.draw_world(&world, &viewport, &mut pixels, 4100 * 4).unwrap();
        world = World::new();
    }
    assert!(pixels.chunks(4).zip(first).all(|(pixel, shade)| pixel[0] == shade.min(128)));
}

#[test]
fn a_trail_fades_over_its_frames_and_starts_afresh_in_another_viewport() {
    let (dead, alive) = ([0, 255, 9, 255], [255, 0, 9, 255]);
    let draw = |painter: &mut Painter, cells: &str, x| {
        let (mut pixel, viewport) = ([0; 4], Viewport::new((x, 0), 1, 1, Scale::ONE));
        painter.draw_board(&cells.parse::<Board>().unwrap(), &viewport, &mut pixel, 4).unwrap();
        pixel
    };
    for frames in [0, 1, 7, 128, 255] {
        let mut painter = Painter::new(dead, alive).with_trail(frames);
        assert_eq!(draw(&mut painter, "O", 0), alive);
        let fading = Vec::from_iter((0..=frames).map(|_| draw(&mut painter, ".", 0)));
        assert!(fading.is_sorted_by(|a, b| a[0] > b[0] && a[1] < b[1] && a[2..] == b[2..]));
        assert_eq!(fading.last(), Some(&dead));

        draw(&mut painter, "O", 0);
        assert_eq!(draw(&mut painter, ".", 1), dead);
        draw(&mut painter, ".O", 1);
        painter.clear_trail();
        assert_eq!(draw(&mut painter, ".", 1), dead);
    }
}

#[test]
fn a_painter_refuses_too_few_pixels() {
    let (world, mut pixels) = (World::new(), [7; 19]);
    let mut draw = |width, height, stride| {
        let viewport = Viewport::new((0, 0), width, height, Scale::ONE);
        let result =
            Painter::new([0; 4], [1; 4]).draw_world(&world, &viewport, &mut pixels, stride);
        result.map_err(|error| error.to_string())
    };
    assert_eq!(draw(2, 2, 7).unwrap_err(), "the stride is 7 bytes, but a row of pixels takes 8");
    assert_eq!(draw(2, 2, 12).unwrap_err(), "the buffer has 19 bytes, but the picture needs 20");
    assert!(draw(u32::MAX, u32::MAX, usize::MAX).is_err());
    assert_eq!((draw(0, 5, 0), draw(5, 0, 0)), (Ok(()), Ok(())));
    assert_eq!(pixels, [7; 19]);
}

#[test]
fn a_stamp_wraps_round_a_torus_alone() {
    let stamp = Board::soup(70, 9, 3, 0.5).unwrap();
    for blend in [Blend::Copy, Blend::Or, Blend::And, Blend::Xor] {
        for (x, y) in [(-5, -4), (3, 2), (-700, 400)] {
            for mut world in soups() {
                let (left, (width, height)) =
                    world.size().map_or((-800, (1600, 1600)), |it| (0, it));
                let mut expected = world.window(left, left, width, height).unwrap();
                let at = ((x - left) as isize, (y - left) as isize);
                match world.topology() == Edges::Torus.into() {
                    true => expected.paste_wrapped(&stamp, at.0, at.1, blend),
                    false => expected.paste_with(&stamp, at.0, at.1, blend),
                }
                world.stamp(&stamp, x, y, blend).unwrap();
                assert_eq!(world.window(left, left, width, height).unwrap(), expected);
            }
        }
    }
}

#[test]
fn a_fitted_picture_shows_the_farthest_cells() {
    for (first, last) in [(-3, 124), (1, 254), (-77, 1 << 40), (i64::MIN + 200, i64::MAX - 200)] {
        let mut world = World::new();
        world.set(first, first, true).unwrap();
        world.set(last, last, true).unwrap();
        for side in 6..70 {
            let pixels = shades(&world, &Viewport::fitting(world.area(), side, side));
            assert_eq!(pixels.iter().filter(|&&shade| shade != 0).count(), 2, "{first} {side}");
        }
    }
}

#[test]
fn no_viewport_is_too_odd_to_draw() {
    let world = World::parse(GLIDER).unwrap();
    let scales = [Scale::enlarged(u32::MAX), Scale::shrunk(1 << 63)].map(Option::unwrap);
    for scale in scales.into_iter().flat_map(|s| [s, s.zoomed_in(), s.zoomed_out()]) {
        for (corner, width, height) in [(i128::MAX, 2, 2), (i128::MIN, 2, 2), (0, 0, 9), (0, 9, 0)]
        {
            let viewport = Viewport::centred_on((corner, corner), width, height, scale);
            assert!(shades(&world, &viewport).iter().all(|&shade| shade == 0));
        }
    }
    let wrong = world.draw(&Viewport::new((0, 0), 2, 2, Scale::ONE), &mut [0; 3], |shade| shade);
    assert!(matches!(wrong, Err(Error::WrongCellCount { .. })));
}

#[test]
fn the_core_holds_the_ash_and_not_the_gliders() {
    // The R-pentomino leaves 86 cells of ash and six gliders.
    for generations in [2000, 1_000_000] {
        let mut world = World::parse("b2o$2o$bo!").unwrap();
        world.step(generations).unwrap();
        let viewport = Viewport::of(world.core().unwrap(), Scale::ONE).unwrap();
        assert!(viewport.width() < 130 && viewport.height() < 70, "{viewport:?}");
        assert_eq!(shades(&world, &viewport).iter().filter(|&&shade| shade != 0).count(), 86);
    }
    let empty = World::new();
    for world in [World::parse(GLIDER).unwrap(), World::soup(900, 40, 0, 0.5).unwrap(), empty] {
        assert_eq!(world.core(), Ok(world.area()));
    }
    let mut lonely = Options::new().with_size(5000, 5000).empty().unwrap();
    lonely.set(0, 77, true).unwrap();
    assert_eq!(lonely.core(), Ok(Area::from(Rect { x: 0, y: 76, width: 2, height: 3 })));
}

#[cfg(feature = "save")]
#[test]
fn saving_follows_the_name_and_a_failure_keeps_the_old_file() {
    let folder = tempfile::TempDir::new().unwrap();
    let [_, world, _] = soups();
    for (name, format) in [("a", Format::Rle), ("a.PBM", Format::Pbm), ("a.pbm.gz", Format::Pbm)] {
        let path = folder.path().join(name);
        world.save(&path).unwrap();
        let file = std::fs::read(path).unwrap();
        let again = World::read(&file[..]).unwrap();
        assert_eq!((again.source_format(), file[0] == 0x1f), (Some(format), name.ends_with("gz")));
        assert_eq!(again, world);
    }
    let vast = World::parse("o9999999$9999999bo!").unwrap();
    let path = folder.path().join("a.PBM");
    assert_eq!(vast.save(&path).unwrap_err().kind(), ErrorKind::TooLarge);
    assert_eq!(std::fs::read(path).unwrap(), written(&world, Format::Pbm));
    assert_eq!(world.save(folder.path().join("a.txt")).unwrap_err().kind(), ErrorKind::Unsupported);
    assert_eq!(folder.path().read_dir().unwrap().count(), 3);
}

#[cfg(feature = "pictures")]
#[test]
fn a_picture_fails_if_any_one_write_does() {
    struct FailsOnce(isize);

    impl std::io::Write for FailsOnce {
        fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
            self.0 -= 1;
            if self.0 == -1 { Err(std::io::ErrorKind::StorageFull.into()) } else { Ok(bytes.len()) }
        }

        fn flush(&mut self) -> std::io::Result<()> {
            Ok(())
        }
    }

    let ([world, ..], picture) = (soups(), lifebits::world::Picture::default());
    for is_gif in [false, true] {
        for good_writes in 0.. {
            let mut output = FailsOnce(good_writes);
            let written = match is_gif {
                true => picture.write_gif(&world, 2, &mut output, || true),
                false => picture.write_png(&world, &mut output),
            };
            if output.0 >= 0 {
                assert!(written.is_ok() && good_writes > 0);
                break;
            }
            let full = ErrorKind::Io(std::io::ErrorKind::StorageFull);
            assert_eq!(written.map_err(|error| error.kind()), Err(full), "after {good_writes}");
        }
    }
}
