//! What the library allocates, seen from the global allocator.
#![allow(unsafe_code)]

#[cfg(feature = "std")]
mod laws;

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use lifebits::{Batch, Board, Edges, Error, Plane, Rule, Stepper};

#[derive(Clone, Copy, Default)]
struct Usage {
    allocations: usize,
    bytes: isize,
    /// The most that `bytes` has been.
    peak: isize,
}

thread_local! {
    static USAGE: Cell<Usage> = const { Cell::new(Usage { allocations: 0, bytes: 0, peak: 0 }) };
    /// Larger requests are refused.
    static LARGEST: Cell<usize> = const { Cell::new(usize::MAX) };
}

/// Whether a block may go from one size to another. If so, that is recorded.
fn grant(old: usize, new: usize) -> bool {
    let is_granted = new <= old.max(LARGEST.get());
    if is_granted {
        let Usage { allocations, bytes, peak } = USAGE.get();
        let bytes = bytes + new as isize - old as isize;
        USAGE.set(Usage { allocations: allocations + 1, bytes, peak: peak.max(bytes) });
    }
    is_granted
}

struct Watcher;

// SAFETY: it passes each request on to the system's allocator, or refuses it.
unsafe impl GlobalAlloc for Watcher {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if !grant(0, layout.size()) {
            return std::ptr::null_mut();
        }
        // SAFETY: the caller's duties are the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        if !grant(layout.size(), size) {
            return std::ptr::null_mut();
        }
        // SAFETY: the caller's duties are the same.
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        USAGE.set(Usage { bytes: USAGE.get().bytes - layout.size() as isize, ..USAGE.get() });
        // SAFETY: the caller's duties are the same.
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static WATCHER: Watcher = Watcher;

/// The allocations that `work` makes on this thread, and the bytes that it leaves allocated.
fn usage(work: impl FnOnce()) -> Usage {
    USAGE.take();
    work();
    USAGE.get()
}

#[test]
fn a_stepper_allocates_nothing_after_its_first_call_at_a_size() {
    for edges in [Edges::Dead, Edges::Torus] {
        for (width, height) in [(5, 5), (25, 25), (100, 9000), (2100, 300)] {
            let mut board = Board::soup(width, height, 0, 0.4).unwrap();
            let mut smaller = Board::new(3, 3).unwrap();
            let mut stepper = Stepper::new(Rule::CONWAY, edges);
            let first = usage(|| stepper.step(&mut board, 1));
            assert_eq!(first.allocations, 1);
            assert!(
                first.bytes.unsigned_abs().abs_diff(stepper.scratch_bytes(width, height)) <= 64
            );
            stepper.step(&mut smaller, 1);
            stepper.find_cycle(&mut board, 1).unwrap();
            let later = usage(|| {
                stepper.step(&mut board, 70);
                stepper.step(&mut smaller, 70);
                stepper.find_cycle(&mut board, 3).unwrap();
                board.fill_soup(1, 0.3).unwrap();
            });
            assert_eq!(later.allocations, 0, "{width}x{height}, {edges:?}");
        }
    }
}

#[test]
fn a_stepper_allocates_nothing_before_it_is_used_or_after_it_has_reserved() {
    let mut board = Board::new(1000, 1000).unwrap();
    assert_eq!(usage(|| drop(Stepper::default())).allocations, 0);
    let mut stepper = Stepper::default();
    stepper.reserve(1000, 1000).unwrap();
    assert_eq!(usage(|| stepper.step(&mut board, 9)).allocations, 0);
}

#[test]
fn flat_cells_are_stepped_without_a_second_copy() {
    let (mut cells, mut stepper) = (vec![1_u8; 10_000 * 25 * 25], Stepper::default());
    let first = usage(|| stepper.step_cells(&mut cells, 25, 25, 1).unwrap());
    assert!((1..100_000).contains(&first.bytes), "{}", first.bytes);
    assert_eq!(usage(|| stepper.step_cells(&mut cells, 25, 25, 1).unwrap()).allocations, 0);
}

#[test]
fn a_masked_step_of_a_large_board_keeps_only_a_slab_of_it() {
    let [mut board, mask] = [0, 1].map(|seed| Board::soup(8000, 8000, seed, 0.5).unwrap());
    let mut stepper = Stepper::default();
    let mut step = || usage(|| stepper.step_where(&mut board, &mask, 2).unwrap());
    assert!((1..500_000).contains(&step().peak));
    assert_eq!(step().allocations, 0);
}

#[test]
fn a_plane_takes_no_more_than_it_says() {
    for limit in [10_000, 300_000, 2_000_000] {
        let mut plane = Plane::new("B1/S".parse().unwrap()).unwrap().with_memory_limit(limit);
        let used = usage(|| {
            plane.set(0, 0, true).unwrap();
            plane.set(0, 1, true).unwrap();
            plane.step(u64::MAX).unwrap_err();
        });
        assert!((limit / 2..=plane.memory_used()).contains(&used.bytes.unsigned_abs()));
        assert!(plane.memory_used() <= limit);
    }
}

#[test]
fn a_refusal_is_an_error_and_loses_nothing() {
    let mut board = Board::soup(1000, 1000, 0, 0.5).unwrap();
    let original = board.clone();
    let mut plane = Plane::new("B2/S".parse().unwrap()).unwrap();
    plane.paste(&Board::soup(9, 9, 0, 0.5).unwrap(), 0, 0).unwrap();
    let mut twin = plane.clone();
    let mut wide = Board::new(1 << 20, 1).unwrap();
    let mut large = Plane::default();
    large.paste(&board, 0, 0).unwrap();
    let (mut batch, mut cells) = (Batch::new(20_000, 50, 50).unwrap(), vec![true; 1 << 20]);

    LARGEST.set(100_000);
    let stopped = plane.step(100_000).unwrap_err();
    let errors = [
        Board::new(1000, 1000).err(),
        board.try_clone().err(),
        board.resize(2000, 2000).err(),
        board.to_bitvec::<u8, lifebits::bitvec::order::Lsb0>().err(),
        Stepper::default().reserve(1 << 20, 1000).err(),
        Stepper::default().find_cycle(&mut board, 9).err(),
        Stepper::default().try_step(&mut wide, 1).err(),
        Stepper::new(Rule::CONWAY, Edges::Sphere).step_where(&mut board, &original, 1).err(),
        large.try_clone().err(),
        batch.try_clone().err(),
        batch.populations().err(),
        Stepper::default().try_step_batch(&mut batch, 1).err(),
        Stepper::default().step_cells(&mut cells, 1024, 1024, 1).err(),
        Some(stopped.cause().clone()),
    ];
    LARGEST.set(usize::MAX);

    for error in errors {
        assert!(matches!(error, Some(Error::OutOfMemory { bytes: 100_001.., .. })), "{error:?}");
    }
    assert_eq!(board, original);
    twin.step(stopped.generations_done()).unwrap();
    assert_eq!(plane, twin);
}

#[cfg(feature = "std")]
#[test]
fn a_plane_is_written_the_same_in_whatever_memory_is_left() {
    use lifebits::format::{Format, Writer};

    // Some levels have more tiles than there is room to sort, and others have one.
    let mut plane = Plane::default();
    plane.paste(&Board::soup(9000, 60, 0, 0.002).unwrap(), -4000, -30).unwrap();
    (0..150).for_each(|y| plane.set(y % 7 * 60, 100 + y * 25, true).unwrap());
    for format in [Format::Rle, Format::Life106, Format::Pbm] {
        let mut expected = Vec::new();
        Writer::new(format).write_plane(&plane, &mut expected).unwrap();
        for largest in [600, 5000] {
            let mut file = Vec::with_capacity(expected.len());
            LARGEST.set(largest);
            let written = Writer::new(format).write_plane(&plane, &mut file);
            LARGEST.set(usize::MAX);
            assert!(written.is_ok() && file == expected, "{format} in blocks of {largest} bytes");
        }
    }
}
