//! Strips against the whole board. `checks/strips.rs` compares them with the reference.
#![cfg(feature = "std")]

use std::fs::{self, File};
use std::io::Cursor;
use std::path::Path;

use lifebits::format::Format;
use lifebits::world::{Options, Share, Strip, Topology};
use lifebits::{Edges, Error, World};

fn written(world: &World, format: Format) -> Vec<u8> {
    let mut file = Vec::new();
    world.write(format, &mut file).unwrap();
    file
}

/// The last strip goes first, since the order must not matter.
fn written_together(strips: &[Strip]) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    strips.iter().rev().for_each(|strip| strip.write_pbm(&mut file).unwrap());
    file.into_inner()
}

fn on_disk(bytes: &[u8]) -> File {
    let test = std::thread::current().name().unwrap().to_owned();
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(test);
    fs::write(&path, bytes).unwrap();
    File::open(path).unwrap()
}

fn read_all(options: Options, count: usize, bytes: &[u8]) -> Vec<Result<Strip, String>> {
    let file = on_disk(bytes);
    let read = |index| options.read_strip(Share::new(index, count), &file);
    (0..count).map(|index| read(index).map_err(|error| error.to_string())).collect()
}

#[test]
fn a_soup_is_the_same_in_any_number_of_strips() {
    let torus = Options::new().with_topology(Edges::Torus).with_rule("B2-a/S12".parse().unwrap());
    for options in [Options::new(), torus, torus.with_size(201, 40)] {
        for (width, density) in [(131, 0.5), (64, 0.3), (7, 1.0), (0, 0.5)] {
            let whole = written(&options.soup(width, 23, 9, density).unwrap(), Format::Pbm);
            for count in [1, 2, 7, 23] {
                let strip =
                    |index| options.soup_strip(Share::new(index, count), width, 23, 9, density);
                let strips = Vec::from_iter((0..count).map(|index| strip(index).unwrap()));
                assert!(written_together(&strips) == whole, "{options:?} {width} {count}");
            }
        }
    }
}

#[test]
fn strips_read_each_format_as_a_world_does() {
    let text = "#N Name\n#CXRLE Gen=40\nx = 7, y = 3, rule = B36/S23:T70,20\nbo$3bo$2o2b3o!";
    let mut world = World::parse(text).unwrap();
    world.step(30).unwrap();
    // The second is longer than a reader's buffer.
    for world in [world, World::soup(1001, 999, 0, 0.5).unwrap()] {
        let larger = Options::new().with_size(1010, 1003).with_topology(Edges::Dead);
        for format in [Format::Pbm, Format::Rle, Format::Json] {
            let file = written(&world, format);
            for (options, count) in [(Options::new(), 3), (larger, 4)] {
                let strips: Result<Vec<_>, _> =
                    read_all(options, count, &file).into_iter().collect();
                let (strips, whole) = (strips.unwrap(), options.read(&file[..]).unwrap());
                assert!(written_together(&strips) == written(&whole, Format::Pbm), "{format}");
                assert!(strips.iter().all(|strip| strip.warnings().is_empty()));
            }
        }
    }
}

#[test]
fn some_strip_finds_each_fault_of_a_pbm() {
    let file = written(&World::soup(16, 9, 0, 0.5).unwrap(), Format::Pbm);
    let [top, middle, bottom] = &read_all(Options::new(), 3, &file[..file.len() - 1])[..] else {
        panic!("there should be three");
    };
    assert!(top.is_ok() && middle.is_ok());
    assert!(bottom.as_ref().unwrap_err().contains("ends in row 9 of 9"));

    let clipped = read_all(Options::new().with_size(16, 5), 3, &file);
    let is_outside = |read: &Result<_, String>| read.as_ref().is_err_and(|e| e.contains("16x5"));
    assert!(clipped.iter().any(is_outside));

    let longer = read_all(Options::new(), 3, &[&file[..], b"more"].concat());
    assert!(longer.iter().all(|strip| strip.as_ref().unwrap_err().contains("data follows")));
}

#[test]
fn the_memory_limit_is_a_strips_own() {
    let options = Options::new().with_memory_limit(1 << 20);
    assert!(matches!(options.soup(4096, 4096, 0, 0.5), Err(Error::BoardPastLimit { .. })));
    assert!(options.soup_strip(Share::new(3, 8), 4096, 4096, 0, 0.5).is_ok());
    assert!(read_all(options, 8, b"x=1,y=1,rule=Life:T4096\no!").iter().all(Result::is_ok));
}

#[test]
fn what_has_no_strips_is_refused_with_the_cause() {
    let refusal = |options: Options, count| {
        options.soup_strip(Share::new(0, count), 8, 6, 0, 0.5).unwrap_err().to_string()
    };
    assert!(refusal(Options::new(), 7).contains("height 6 cannot be divided into 7"));
    assert!(refusal(Options::new().with_topology(Edges::CrossSurface), 2).contains("cross"));
    assert!(refusal(Options::new().with_topology(Topology::Unbounded), 2).contains("unbounded"));
    assert!(read_all(Options::new(), 1, b"3o!")[0].as_ref().unwrap_err().contains("unbounded"));
}
