//! Boards as containers: each operation against the same done a cell at a time.

use std::hash::{BuildHasher, RandomState};

use lifebits::bitvec::prelude::*;
use lifebits::{Blend, Board, Cell, Error, Orientation, Rect, game_of_life};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// A board in a buffer of exactly its size, with junk in the padding.
fn boards() -> impl Strategy<Value = Board<Vec<u64>>> {
    let widths = prop_oneof![0..200usize, (0..4usize).prop_map(|words| 64 * words)];
    let word = prop_oneof![Just(0), any::<u64>(), (0..64).prop_map(|bit| 1u64 << bit)];
    (widths, 0..6usize, 0..2usize).prop_flat_map(move |(width, height, gap)| {
        let stride = width.div_ceil(64) + gap;
        prop::collection::vec(word.clone(), (height * stride).saturating_sub(gap))
            .prop_map(move |words| Board::from_words(words, width, height, stride).unwrap())
    })
}

fn places<S: AsRef<[u64]>>(board: &Board<S>) -> impl Iterator<Item = (usize, usize)> + use<S> {
    let width = board.width();
    (0..board.height()).flat_map(move |y| (0..width).map(move |x| (x, y)))
}

/// Asserts that `edit` leaves the very words that setting each cell to `expected` does.
fn check_edit(
    board: &Board<Vec<u64>>,
    edit: impl FnOnce(&mut Board<Vec<u64>>),
    expected: impl Fn(usize, usize) -> bool,
) {
    let (mut edited, mut by_cell) = (board.clone(), board.clone());
    edit(&mut edited);
    places(board).for_each(|(x, y)| by_cell.set(x, y, expected(x, y)));
    assert_eq!(edited.into_words(), by_cell.into_words());
}

fn check_conversions<C: Cell + PartialEq + std::fmt::Debug>(
    board: &Board<Vec<u64>>,
    source: &Board,
    cell: fn(bool) -> C,
) {
    let (width, height) = (source.width(), source.height());
    let flat: Vec<C> = places(source).map(|(x, y)| cell(source.get(x, y))).collect();
    let nested: Vec<Vec<C>> = (0..height).map(|y| flat[y * width..][..width].to_vec()).collect();

    assert_eq!(Board::from_cells(&flat, width, height).unwrap(), *source);
    if height != 0 {
        assert_eq!(Board::from_rows(&nested).unwrap(), *source);
    }
    check_edit(board, |board| board.copy_from_cells(&flat).unwrap(), |x, y| source.get(x, y));
    check_edit(board, |board| board.copy_from_rows(&nested).unwrap(), |x, y| source.get(x, y));

    let mut flat_copy = vec![cell(true); flat.len()];
    let mut nested_copy = vec![vec![cell(true); width]; height];
    source.copy_to_cells(&mut flat_copy).unwrap();
    source.copy_to_rows(&mut nested_copy).unwrap();
    assert_eq!((flat_copy, nested_copy), (flat, nested));
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(289),
        failure_persistence: None,
        max_shrink_iters: 100,
        ..ProptestConfig::default()
    })]

    #[test]
    fn counts_and_lists(board in boards()) {
        let live: Vec<_> = places(&board).filter(|&(x, y)| board.get(x, y)).collect();
        assert_eq!(Vec::from_iter(board.live_cells()), live);
        assert_eq!(board.population(), live.len() as u64);
        let columns = live.iter().map(|&(x, _)| x);
        let bounds = columns.clone().min().zip(columns.max()).map(|(x, right)| {
            let (y, bottom) = (live[0].1, live[live.len() - 1].1);
            Rect { x, y, width: right + 1 - x, height: bottom + 1 - y }
        });
        assert_eq!(board.bounding_box(), bounds);
    }

    #[test]
    fn differences(a in boards(), b in boards()) {
        let both = Board::new(a.width().max(b.width()), a.height().max(b.height())).unwrap();
        let differs = |&(x, y): &_| (a.try_get(x, y) == Some(true)) != (b.try_get(x, y) == Some(true));
        let expected: Vec<_> = places(&both).filter(differs).collect();
        assert_eq!(Vec::from_iter(a.differences(&b)), expected);
        assert_eq!(a.count_differences(&b), expected.len() as u64);
    }

    #[test]
    fn equality_and_hashing_see_cells_and_size_only(board in boards(), x in 0..200usize, y in 0..6usize) {
        let state = RandomState::new();
        let mut other = board.try_clone().unwrap();
        assert_eq!(other, board);
        assert_eq!(state.hash_one(&other), state.hash_one(&board));
        match board.try_get(x, y) {
            Some(alive) => assert_eq!(other.try_set(x, y, !alive), Some(alive)),
            None => other.resize(board.width() + x % 2, board.height() + 1 - x % 2).unwrap(),
        }
        assert_ne!(other, board);
        assert_ne!(state.hash_one(&other), state.hash_one(&board));
    }

    #[test]
    fn paste(board in boards(), source in boards(), dx in -210..210isize, dy in -7..7isize) {
        let pasted = |x: usize, y: usize| source.try_get(x.checked_add_signed(-dx)?, y.checked_add_signed(-dy)?);
        check_edit(&board, |board| board.paste(&source, dx, dy), |x, y| pasted(x, y).unwrap_or(board.get(x, y)));
        for far in [isize::MIN, isize::MAX] {
            check_edit(&board, |board| board.paste(&source, far, 0), |x, y| board.get(x, y));
        }
    }

    #[test]
    fn blends(board in boards(), source in boards(), dx in -210..210isize, dy in -7..7isize) {
        // Bit `2 * old + new` of a table is the blended cell.
        for (blend, table) in [(Blend::Copy, 0b1010), (Blend::Or, 0b1110), (Blend::And, 0b1000), (Blend::Xor, 0b0110)] {
            let (mut clipped, mut wrapped) = (board.clone(), board.clone());
            for (x, y) in places(&source).filter(|_| board.width() * board.height() != 0) {
                let lay = |board: &mut Board<Vec<u64>>, to_x: isize, to_y: isize| {
                    let (to_x, to_y) = (to_x as usize, to_y as usize);
                    let Some(old) = board.try_get(to_x, to_y) else { return };
                    board.set(to_x, to_y, table >> (2 * u8::from(old) + u8::from(source.get(x, y))) & 1 == 1);
                };
                let (x, y) = (x as isize + dx, y as isize + dy);
                lay(&mut clipped, x, y);
                lay(&mut wrapped, x.rem_euclid(board.width() as isize), y.rem_euclid(board.height() as isize));
            }
            check_edit(&board, |board| board.paste_with(&source, dx, dy, blend), |x, y| clipped.get(x, y));
            check_edit(&board, |board| board.paste_wrapped(&source, dx, dy, blend), |x, y| wrapped.get(x, y));
        }
    }

    #[test]
    fn clear_fill_and_runs(board in boards(), a in 0..200usize, b in 0..200usize) {
        check_edit(&board, Board::clear, |_, _| false);
        let soup = Board::soup(board.width(), board.height(), 9, 0.3).unwrap();
        check_edit(&board, |board| board.fill_soup(9, 0.3).unwrap(), |x, y| soup.get(x, y));
        if let Some(last) = board.height().checked_sub(1) {
            let run = a.min(b).min(board.width())..a.max(b).min(board.width());
            let in_run = |x, y| y == last && run.contains(&x);
            check_edit(&board, |board| board.set_run(run.start, last, run.len()), |x, y| in_run(x, y) || board.get(x, y));
        }
    }

    #[test]
    fn resize(board in boards(), width in 0..200usize, height in 0..7usize) {
        let mut resized = board.try_clone().unwrap();
        resized.resize(width, height).unwrap();
        assert_eq!((resized.width(), resized.height()), (width, height));
        assert!(resized.live_cells().eq(board.live_cells().filter(|&(x, y)| x < width && y < height)));
    }

    #[test]
    fn cells_of_each_type(board in boards(), seed: u64) {
        let source = Board::soup(board.width(), board.height(), seed, 0.5).unwrap();
        check_conversions(&board, &source, bool::from);
        check_conversions(&board, &source, u8::from);
        check_conversions(&board, &source, i32::from);
    }

    #[test]
    fn bits(board in boards()) {
        let (width, height) = (board.width(), board.height());
        let bits: BitVec<u16, Msb0> = places(&board).map(|(x, y)| board.get(x, y)).collect();
        assert_eq!(board.to_bitvec::<u16, Msb0>().unwrap(), bits);
        assert_eq!(Board::from_bits(&bits, width, height).unwrap(), board);
        #[cfg(target_pointer_width = "64")]
        {
            (0..height).for_each(|y| assert_eq!(*board.row(y), bits[y * width..][..width]));
            let fill = |board: &mut Board<_>| (0..height).for_each(|y| board.row_mut(y).fill(true));
            check_edit(&board, fill, |_, _| true);
        }
    }

    #[test]
    fn pictures(board in boards()) {
        prop_assume!(board.width() != 0 && board.height() != 0);
        let picture = board.to_string();
        assert_eq!(picture.parse::<Board>().unwrap(), board);
        assert_eq!(format!("\u{feff}\n{}", picture.replace('\n', " \r\n\t")).parse::<Board>().unwrap(), board);
    }
}

#[test]
fn a_cell_is_the_documented_bit() {
    let mut board = Board::from_words([0; 5], 100, 2, 3).unwrap();
    board.set(66, 1, true);
    board.set(63, 0, true);
    assert!(board.get(66, 1) && !board.get(65, 1));
    assert_eq!(board.into_words(), [1 << 63, 0, 0, 0, 0b100]);
}

#[test]
fn long_owned_rows_start_on_cache_lines_and_avoid_power_of_two_strides() {
    let narrow = [
        (64, 8),
        (448, 56),
        (449, 64),
        (513, 72),
        (1472, 184),
        (1473, 192),
        (1537, 256),
        (8192, 1088),
        (8193, 1088),
    ];
    for (width, stride) in narrow.into_iter().chain([(1 << 17, 16704), (1 << 20, 131648)]) {
        let board = Board::new(width, 2).unwrap();
        let start = |y| board.row_words(y).as_ptr().addr();
        assert_eq!((start(0) % 64, start(1) - start(0)), (0, stride));
        assert_eq!(Board::bytes_needed(width, 2), Some(2 * stride));
    }
}

#[test]
fn only_a_small_board_is_drawn_for_debugging() {
    assert_eq!(format!("{:?}", Board::new(81, 1).unwrap()), "Board(81x1, 0 alive)");
    assert_eq!(format!("{:?}", Board::default()), "Board(0x0, 0 alive)\n");
}

#[test]
fn access_outside_the_board_panics_with_the_place() {
    let message = |access: fn(&mut Board)| {
        let panic = std::panic::catch_unwind(|| access(&mut Board::new(3, 2).unwrap()));
        *panic.unwrap_err().downcast::<String>().unwrap()
    };
    assert_eq!(message(|board| _ = board.get(3, 0)), "cell (3, 0) is outside a 3x2 board");
    assert_eq!(message(|board| board.set(0, 2, true)), "cell (0, 2) is outside a 3x2 board");
    assert_eq!(message(|board| board.set_run(1, 0, 3)), "cell (3, 0) is outside a 3x2 board");
    assert_eq!(message(|board| _ = board.row_words(2)), "row 2 is outside a 3x2 board");
}

#[test]
fn bad_sizes_and_buffers_are_named() {
    let two_by_two = || Board::new(2, 2).unwrap();
    let max = usize::MAX;
    let overflow = format!("a 1x{max} board is too large: its size overflows");
    let cases = [
        (Board::new(1, max).err(), overflow.as_str()),
        (Board::from_words([0], 1, max, 2).err(), &overflow),
        (Board::from_words([0; 9], 65, 2, 1).err(), "the stride is 1 words, but a row takes 2"),
        (
            Board::from_words([0; 4], 65, 2, 3).err(),
            "the buffer has 4 words, but the board needs 5",
        ),
        (Board::from_cells(&[true; 5], 3, 2).err(), "the buffer has 5 cells, but the board is 3x2"),
        (Board::from_bits(bits![1], 3, 2).err(), "the buffer has 1 cells, but the board is 3x2"),
        (
            two_by_two().copy_to_cells(&mut [0u8; 5]).err(),
            "the buffer has 5 cells, but the board is 2x2",
        ),
        (
            two_by_two().copy_to_rows(&mut [[0; 2]; 3]).err(),
            "the grid has 3 rows, but the height is 2",
        ),
        (two_by_two().copy_from_rows(&[[0; 3]; 2]).err(), "row 0 has length 3, but the width is 2"),
        (
            Board::from_cells(&[0, 1, 1, 255u8], 2, 2).err(),
            "the cell at row 1, column 1 is 255, not 0 or 1",
        ),
        (
            "..\nO\u{1b}".parse::<Board>().err(),
            r"the cell at row 1, column 1 is '\u{1b}', not '.' or 'O'",
        ),
    ];
    for (error, message) in cases {
        assert_eq!(error.unwrap().to_string(), message);
    }
    assert!(matches!(Board::new(1, max / 8), Err(Error::OutOfMemory { .. })));
}

#[test]
fn a_bad_grid_is_named_and_nothing_is_touched() {
    let bad_grids = [
        (vec![vec![1, 1, 1], vec![1, 1]], "row 1 has length 2, but the width is 3"),
        (vec![vec![1, 1, 1], vec![1, 1, 2]], "the cell at row 1, column 2 is 2, not 0 or 1"),
        (vec![vec![1, 1, 1], vec![256, 0, 0]], "the cell at row 1, column 0 is 256, not 0 or 1"),
        (vec![vec![1, 1, 1], vec![0, -1, 0]], "the cell at row 1, column 1 is -1, not 0 or 1"),
    ];
    for (original, message) in bad_grids {
        let mut grid = original.clone();
        assert_eq!(game_of_life(&mut grid).unwrap_err().to_string(), message);
        assert_eq!(grid, original);
        let mut board = Board::new(3, 2).unwrap();
        assert_eq!(board.copy_from_rows(&grid).unwrap_err().to_string(), message);
        assert_eq!(board.population(), 0);
    }
}

/// These may never change: seeded soups are the same in every release.
#[test]
fn soups_are_pinned() {
    let soups = [
        (0, 0.5, [0x53175d61490b23df, 0x7, 0x5c0fdf91ec9a7bfc, 0x1a]),
        (42, 0.375, [0x2b8830b01b099700, 0x7, 0x9fe8e700dcc5ca81, 0xb]),
        (u64::MAX, 0.3, [0xa01102012a505804, 0x12, 0xd861068211900033, 0x9]),
    ];
    for (seed, density, words) in soups {
        let expected = Board::from_words(words, 70, 2, 2).unwrap();
        assert_eq!(Board::soup(70, 2, seed, density).unwrap(), expected, "{seed}, {density}");
    }
}

#[test]
fn soups_have_their_density() {
    for density in [0.0, 0.0001, 0.1, 0.5, 0.9, 1.0] {
        let population = Board::soup(1000, 1000, 5, density).unwrap().population() as f64;
        let deviation = (1e6 * density * (1.0 - density)).sqrt();
        assert!((population - 1e6 * density).abs() <= 4.0 * deviation, "{density}: {population}");
    }
    for density in [-0.1, 1.1, f64::NAN] {
        assert_eq!(Board::soup(1, 1, 0, density), Err(Error::BadDensity));
    }
}

#[test]
fn the_eight_orientations() {
    let board: Board = "OOO\nO..".parse().unwrap();
    let pictures =
        Orientation::ALL.map(|it| board.oriented(it).unwrap().to_string().replace('\n', " "));
    let rotations = ["OOO O.. ", "OO .O .O ", "..O OOO ", "O. O. OO "];
    let reflections = ["OOO ..O ", "O.. OOO ", "OO O. O. ", ".O .O OO "];
    assert_eq!(pictures[..], [rotations, reflections].concat());
}
