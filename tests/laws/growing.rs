//! The laws for the growing board. It holds a pattern's whole bounding box, so they are tried on
//! patterns that lie close together.

use std::io::sink;

use lifebits::format::Format;
use lifebits::world::Options;
use lifebits::{Engine, ErrorKind};

use super::{FACTOR, Subject, crawl};
use crate::{LARGEST, usage};

/// Each of these explodes.
fn kinds() -> [Options; 3] {
    ["/2/3:T0,0", "B2/S:T0,300", "B026/S1:T0,0"]
        .map(|rule| Options::new().with_rule_text(rule).unwrap())
}

#[test]
fn progress_and_response() {
    for options in kinds().map(|options| options.with_work_factor(FACTOR)) {
        let [mut whole, mut stopped] = [(); 2].map(|()| options.soup(200, 200, 1, 0.3).unwrap());
        whole.step(400).unwrap();
        let pieces = crawl(&mut stopped, 400);
        assert!(stopped == whole && stopped.work() == whole.work());
        assert!(pieces.len() > 3 && pieces.iter().all(|&work| work < 2500), "{pieces:?}");
    }
}

#[test]
fn memory() {
    const LIMIT: usize = 1 << 20;
    for options in kinds().map(|options| options.with_memory_limit(LIMIT)) {
        let used = usage(|| {
            let mut world = options.soup(30, 30, 3, 0.3).unwrap();
            assert_eq!(world.step(1 << 40).unwrap_err().kind(), ErrorKind::MemoryLimit);
            assert_eq!(world.set(1 << 40, 0, true).unwrap_err().kind(), ErrorKind::MemoryLimit);
            world.write(Format::Rle, sink()).unwrap();
        });
        assert!(used.peak.unsigned_abs() <= LIMIT + (600 << 10), "{} bytes at once", used.peak);
    }
}

#[test]
fn locality() {
    for options in kinds() {
        let mut world = options.soup(200, 200, 1, 0.3).unwrap();
        world.step(1).unwrap();
        assert_eq!(usage(|| world.set(50, 50, true).unwrap()).allocations, 0);
    }
}

#[test]
fn wholeness() {
    super::wholeness(Subject { engine: Engine::Growing, is_board: false });
    for options in kinds() {
        let [mut world, mut expected] = [(); 2].map(|()| options.soup(30, 30, 3, 0.3).unwrap());
        LARGEST.set(40_000);
        let error = world.step(1 << 40).unwrap_err();
        LARGEST.set(usize::MAX);
        expected.step(world.generation()).unwrap();
        assert!(error.kind() == ErrorKind::OutOfMemory && world == expected);
    }
}
