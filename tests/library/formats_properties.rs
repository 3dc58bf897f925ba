//! The `parse` fuzz check on seeded inputs, and round trips of files larger than any buffer.

#![cfg(feature = "std")]

use std::io::{self, Read};

use lifebits::format::{Comment, Format, Reader, Writer};
use lifebits::{Board, Edges, Plane, Rule};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::checks::parse;

const BOARD_FORMATS: [Format; 5] =
    [Format::Rle, Format::Plaintext, Format::Json, Format::Csv, Format::Pbm];

fn seeds() -> Vec<Vec<u8>> {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/fuzz/seeds/parse"));
    let mut seeds: Vec<_> =
        folder.unwrap().map(|entry| std::fs::read(entry.unwrap().path()).unwrap()).collect();
    seeds.sort();
    seeds
}

fn write(board: &Board, writer: &Writer) -> Vec<u8> {
    let mut file = Vec::new();
    writer.write_board(board, Rule::CONWAY, Edges::Torus, &mut file).unwrap();
    file
}

/// Hands out a few bytes at a time, as a pipe may.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1 = self.1 % 7 + 1;
        if self.1 == 7 {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let length = buffer.len().min(self.1);
        self.0.read(&mut buffer[..length])
    }
}

#[test]
fn the_seeds_cover_every_format_and_each_of_their_prefixes_passes() {
    let mut formats = std::collections::HashSet::new();
    for seed in seeds() {
        let reader = Reader::new(&seed[..]).unwrap();
        formats.insert(reader.format());
        if reader.is_bounded() {
            assert_ne!(reader.read_board().unwrap().0.population(), 0);
        } else {
            assert_ne!(reader.read_plane().unwrap().0.population(), 0);
        }
        (0..=seed.len()).for_each(|length| parse::check(&seed[..length]));
    }
    assert_eq!(formats.len(), 11);
}

#[test]
fn large_files_read_the_same_however_they_arrive() {
    for (width, height, density) in [(1000, 700, 0.5), (70_001, 9, 0.1), (33_000, 20, 0.98)] {
        let board = Board::soup(width, height, 1, density).unwrap();
        for format in BOARD_FORMATS {
            let file = write(&board, &Writer::new(format));
            let mut variants = vec![file.clone()];
            if let (Ok(text), false) = (str::from_utf8(&file), format == Format::Pbm) {
                let dos = format!("\u{feff}{}", text.replace('\n', "\r\n"));
                variants.push(dos.encode_utf16().flat_map(u16::to_be_bytes).collect());
                variants.push(dos.into());
            }
            for variant in variants {
                let read = |input: &mut dyn Read| Reader::new(input)?.read_board();
                assert!(read(&mut &variant[..]).unwrap().0 == board, "{format}");
                assert!(read(&mut Trickle(&variant, 0)).unwrap().0 == board, "{format}");
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn damaged_files_pass_the_check(
        mut file in select(seeds()),
        edits in vec((any::<Index>(), 0..3_usize, "[0-9bo$!#.*=,:;>RPOxyz'(){}\\[\\] \t\r\n\x00\x1bé░-]{0,3}"), 1..4),
    ) {
        for (at, removed, inserted) in edits {
            let start = at.index(file.len());
            file.splice(start..file.len().min(start + removed), inserted.bytes());
        }
        parse::check(&file);
    }

    #[test]
    fn soups_survive_every_format(
        (width, height) in (1..200_usize, 1..12_usize),
        (seed, density) in (any::<u64>(), select(&[0.0, 0.01, 0.5, 0.99, 1.0][..])),
        format in select(&BOARD_FORMATS[..]),
    ) {
        let board = Board::soup(width, height, seed, density).unwrap();
        let file = write(&board, &Writer::new(format));
        prop_assert_eq!(Reader::new(&file[..])?.read_board()?.0, board);
        if format == Format::Rle {
            prop_assert!(file.split(|&byte| byte == b'\n').all(|line| line.len() <= 70));
        }
        parse::check(&file);
    }

    #[test]
    fn a_grid_reads_the_same_however_it_is_spelled(
        (width, height, seed) in (2..70_usize, 2..9_usize, any::<u64>()),
        (dead, live, separator) in prop_oneof![
            (select(&[".", "-", "_", "░", "□"][..]), select(&["O", "*", "X", "#", "█"][..]), select(&["", " "][..])),
            (Just("false"), Just("TRUE"), select(&[" ", ",", ";"][..])),
            (Just("0"), Just("1"), select(&["", " ", ",", ", ", ";", "\t"][..])),
            (Just("0.0e+00"), Just("\"1.\""), select(&[" ", ",", ";", "\t"][..])),
        ],
        (title, size) in (select(&["", "A soup\n", "# a note\n\n"][..]), 0..4),
        (margin, end) in (select(&["", "  ", "\u{a0}"][..]), select(&["\n", " \r\n"][..])),
    ) {
        let mut board = Board::soup(width, height, seed, 0.5).unwrap();
        board.set(0, 1, false);
        let mut file = title.to_owned();
        match size {
            0 => file += &format!("{width} {height}\n"),
            1 => file += &format!("{height}\n{width}\n"),
            _ => {}
        }
        for y in 0..height {
            let row = Vec::from_iter((0..width).map(|x| if board.get(x, y) { live } else { dead }));
            file += &format!("{margin}{}{end}", row.join(separator));
        }
        let (copy, header) = Reader::new(file.as_bytes())?.read_board()?;
        prop_assert_eq!(copy, board, "{}", file);
        prop_assert_eq!(header.warnings().len(), usize::from(title.starts_with('A')), "{}", file);
    }

    #[test]
    fn rle_reads_as_its_runs_say(
        runs in vec((prop_oneof![1..4_i64, 1..140_i64], select(&['b', 'o', 'b', 'o', '$'][..])), 0..60),
        (left, top) in (-200..200_i64, -200..200_i64),
        gaps in vec((any::<Index>(), select(&[" ", "\n", "\r\n", "\t", "\u{a0}"][..])), 0..6),
    ) {
        let (mut expected, mut body, mut x, mut y) = (Plane::default(), Vec::new(), left, top);
        for (count, tag) in runs {
            let token = if count == 1 { tag.to_string() } else { format!("{count}{tag}") };
            body.extend(token.chars().map(String::from));
            if tag == 'o' {
                (x..x + count).try_for_each(|x| expected.set(x, y, true))?;
            }
            (x, y) = if tag == '$' { (left, y + count) } else { (x + count, y) };
        }
        for (at, gap) in gaps {
            body.insert(at.index(body.len() + 1), gap.into());
        }
        let file = format!("#CXRLE Pos={left},{top}\nx = 0, y = 0\n{}!", body.concat());
        prop_assert_eq!(Reader::new(file.as_bytes())?.read_plane()?.0, expected);
    }

    #[test]
    fn a_comment_cannot_forge_a_header(
        pieces in vec(select(&[
            "\n", "\r", "\u{85}", "\u{2028}", " ", "#", "!", "XRLE Pos=1,1 Gen=5", "#CXRLE Gen=5",
            "rule=B2/S gen=5", "#r B2/S", "x = 1, y = 1, rule = B2/S", "#Life 1.06", "Name: ", "OO",
            "[code]", "[[0,1]]", "?,0,1", "1k@!", "xs4_33",
        ][..]), 0..5),
        kind in select(&[Comment::Name as fn(_) -> _, Comment::Author, Comment::Text][..]),
        format in select(&BOARD_FORMATS[..]),
    ) {
        let board = Board::soup(9, 4, 0, 0.5).unwrap();
        let file = write(&board, &Writer::new(format).with_comments(&[kind(pieces.concat())]));
        let (copy, header) = Reader::new(&file[..])?.read_board()?;
        prop_assert_eq!((copy, header.rule(), header.generation()), (board, Rule::CONWAY, 0));
        // Plaintext leaves out a comment that would name its rule.
        let may_go = format == Format::Plaintext && pieces.concat().contains("rule");
        let is_kept = !matches!(format, Format::Json | Format::Csv);
        prop_assert!(may_go || header.comments().len() == usize::from(is_kept));
    }
}
