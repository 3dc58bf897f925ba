//! Any bytes give an error or a pattern, within a memory cap, and a pattern survives being written
//! and read back in every format. A file that opens has had all of its facts applied, and no text is
//! dropped without a note of it.

use lifebits::format::{Error, Format, Header, Reader, Writer};
use lifebits::{Board, Edges, Plane};

const MEMORY_LIMIT: usize = 256 * 1024;

/// Formats that spend bytes on every cell are tried only up to this many, to keep the check quick.
const MOST_CELLS: u64 = 20_000;

const DENSE_FORMATS: [Format; 4] = [Format::Plaintext, Format::Json, Format::Csv, Format::Pbm];

/// What follows these in a line is the name or a setting of the program that wrote the file.
const ABOUT_PROGRAMS: [&str; 6] = ["(", "#mcell", "#speed", "#ccolors", "#coloring", "#palette"];

/// The warnings, none of which is about a fact that was not applied.
const WARNINGS: [&str; 8] = [
    "skipped the text",
    "only the first is opened",
    "comments are cut",
    "no closing `!`",
    "double-spaced",
    "more than a size",
    "is kept as a comment",
    "as lifebits saved them",
];

/// Reads `bytes` onto the plane, onto their own board and onto one of a fixed size.
pub fn check(bytes: &[u8]) {
    check_nothing_is_dropped(bytes);
    check_a_rule_is_applied(bytes);
    let open = || Reader::new(bytes).map(|reader| reader.with_memory_limit(MEMORY_LIMIT));

    let on_plane = accept(open().and_then(Reader::read_plane));
    if let Some((plane, header)) = &on_plane {
        assert!(plane.memory_used() <= MEMORY_LIMIT);
        assert_eq!(plane.rule(), header.rule());
        check_plane(plane, header);
    }
    let on_own_board = open().and_then(Reader::read_board);
    let on_fixed_board = open().and_then(|reader| reader.read_board_of_size(70, 40));
    for (board, header) in [on_own_board, on_fixed_board].into_iter().filter_map(accept) {
        assert!(Board::bytes_needed(board.width(), board.height()).unwrap() <= MEMORY_LIMIT);
        if let Some((plane, _)) = &on_plane {
            assert_eq!(board.population(), plane.population());
            if plane.population() <= MOST_CELLS {
                assert_eq!(shape_of_board(&board), shape(plane.live_cells()));
            }
        }
        check_board(&board, &header);
    }
}

/// A rule in a line of its own is applied or refused, wherever it stands in the first pattern.
fn check_a_rule_is_applied(bytes: &[u8]) {
    const RULE: &str = "B1257/S0457";
    let read = |bytes: &[u8]| Reader::new(bytes)?.with_memory_limit(MEMORY_LIMIT).read_board();
    let Ok((board, _)) = read(bytes) else { return };
    let ends = (0..bytes.len()).filter(|&at| bytes[at] == b'\n').chain([bytes.len()]);
    for at in ends.step_by(bytes.len() / 256 + 1).take(8).filter(|_| bytes.is_ascii()) {
        let file = [&bytes[..at], b"\n#r ", RULE.as_bytes(), b"\n", &bytes[at..]].concat();
        // In a bitmap, the line may be taken for cells.
        if let Some((_, header)) = read(&file).ok().filter(|(cells, _)| *cells == board) {
            let is_of_another = header
                .skipped()
                .iter()
                .any(|it| it.contains("the code") || it.contains("other patterns"));
            assert!(is_of_another || header.rule().to_string() == RULE, "the rule at {at} is lost");
        }
    }
}

/// All that a file says, unless it is refused or some of it is skipped.
fn read_in_silence(bytes: &[u8]) -> Option<(Format, (Board, impl PartialEq + use<>))> {
    let reader = Reader::new(bytes).ok()?.with_memory_limit(MEMORY_LIMIT);
    let format = reader.format();
    let (board, header) = reader.read_board().ok()?;
    let facts = (header.rule(), header.edges(), header.generation(), header.comments().to_vec());
    (header.warnings().is_empty() && header.skipped().is_empty())
        .then_some((format, (board, facts)))
}

/// Text that means nothing, and a second pattern, must each bring an error or a note, or else
/// show in what is read.
fn check_nothing_is_dropped(bytes: &[u8]) {
    let Some((format, facts)) = read_in_silence(bytes) else { return };
    let text = String::from_utf8_lossy(bytes).to_lowercase();
    // The code around a grid, the words before a forum's tag and a bitmap's spare bits are
    // understood to be no pattern.
    let is_grid = matches!(format, Format::Json | Format::Plaintext);
    let brackets = text.find(['[', '{', '(']).filter(|_| is_grid);
    let has_code = brackets.is_some_and(|at| {
        at > 0 || text.contains(|c: char| c.is_alphabetic() || ":=#/".contains(c))
    });
    let is_packed = format == Format::Pbm && text.contains("p4");
    if !text.is_ascii() || text.contains("[code]") || has_code || is_packed {
        return;
    }
    let is_unchanged =
        |parts: &[&[u8]]| read_in_silence(&parts.concat()).is_some_and(|it| it.1 == facts);
    let first = if brackets.is_some() { text.find(['0', '1']).unwrap_or(text.len()) } else { 0 };
    for at in (first..=bytes.len()).step_by(4 * (bytes.len() / 32 + 1)) {
        let line = text[..at].rsplit(['\n', '\r']).next().unwrap_or_default();
        let is_about_program = ABOUT_PROGRAMS.iter().any(|start| line.contains(start));
        let is_dropped = is_unchanged(&[&bytes[..at], b"~", &bytes[at..]]);
        assert!(is_about_program || !is_dropped, "`~` at {at} is dropped");
    }
    // Blocks of Life 1.05 may overlap, and a file of dblife's commands alone has no rows to add.
    let may_be_same =
        format == Format::Life105 || format == Format::Dblife && facts.0.height() == 0;
    let is_dropped = is_unchanged(&[bytes, b"\n", bytes]);
    assert!(may_be_same || !is_dropped, "a second pattern is dropped");
}

/// Checks that whatever would be shown to a person is one printable line.
fn accept<T>(result: Result<(T, Header), Error>) -> Option<(T, Header)> {
    let lines = match &result {
        Ok((_, header)) => {
            for warning in header.warnings().iter().map(ToString::to_string) {
                assert!(WARNINGS.iter().any(|words| warning.contains(words)), "{warning}");
            }
            let comments = header.comments().iter().map(|comment| comment.text().to_owned());
            comments.chain(header.warnings().iter().map(ToString::to_string)).collect()
        }
        Err(error) => vec![error.to_string()],
    };
    assert!(!lines.concat().contains(char::is_control), "{lines:?}");
    result.ok()
}

fn check_plane(plane: &Plane, header: &Header) {
    let write = |format| {
        let mut file = Vec::new();
        writer(format, header).write_plane(plane, &mut file).unwrap();
        file
    };
    let read_back = |format| {
        let file = write(format);
        let (copy, copy_header) = reopen(&file, format).read_plane().unwrap();
        compare_headers(format, &copy_header, header);
        copy
    };
    assert!(read_back(Format::Rle) == *plane);
    let rle = String::from_utf8(write(Format::Rle)).unwrap();
    for file in [rle.as_bytes(), &write(Format::Macrocell)] {
        let line_ends = (0..file.len() - 1).rev().filter(|&at| file[at] == b'\n');
        for end in line_ends.take(3).chain([file.len() - 2]) {
            assert!(
                Reader::new(&file[..end]).and_then(Reader::read_plane).is_err(),
                "cut at {end}"
            );
        }
    }
    let runs: String = rle.lines().filter(|line| !line.starts_with(['#', 'x'])).collect();
    let tags: Vec<char> = runs.chars().filter(|c| !c.is_ascii_digit()).collect();
    assert!(tags.windows(2).all(|pair| pair[0] != pair[1]), "a run is split in {runs}");
    if plane.population() <= MOST_CELLS {
        assert!(read_back(Format::Life106) == *plane);
    }
    let bounds = plane.bounding_box().unwrap_or_default();
    if bounds.width.saturating_mul(bounds.height) <= MOST_CELLS {
        for format in DENSE_FORMATS {
            let moved = read_back(format);
            let moved_back = moved.live_cells().map(|(x, y)| (x + bounds.x, y + bounds.y));
            assert!(moved_back.eq(plane.live_cells()), "{format}");
        }
    }
}

fn check_board(board: &Board, header: &Header) {
    let cells = board.width() as u64 * board.height() as u64;
    let formats = match cells {
        // The other formats cannot tell one empty size from another.
        0 => &[Format::Pbm][..],
        1..=MOST_CELLS => &[Format::Rle, Format::Plaintext, Format::Json, Format::Csv, Format::Pbm],
        _ => &[Format::Rle, Format::Pbm],
    };
    for &format in formats {
        let mut file = Vec::new();
        let (rule, edges) = (header.rule(), header.edges());
        writer(format, header).write_board(board, rule, edges, &mut file).unwrap();
        let (copy, copy_header) = reopen(&file, format).read_board().unwrap();
        assert!(copy == *board, "{format}");
        compare_headers(format, &copy_header, header);
        // A file drops the whole turns from a shift.
        let least_side = board.width().min(board.height());
        let may_turn = matches!(edges, Edges::ShiftedTorus { shift, .. } if shift.unsigned_abs() as usize >= least_side);
        if cells > 0 && !may_turn && matches!(format, Format::Rle | Format::Pbm) {
            assert_eq!(copy_header.edges(), edges);
        }
    }
}

fn writer(format: Format, header: &Header) -> Writer {
    Writer::new(format).with_generation(header.generation()).with_comments(header.comments())
}

fn reopen(file: &[u8], format: Format) -> Reader<'_> {
    let reader = Reader::new(file).unwrap();
    assert_eq!(reader.format(), format);
    reader
}

fn compare_headers(format: Format, copy: &Header, original: &Header) {
    // A comment keeps its script.
    assert_eq!(
        copy.warnings().iter().find(|it| !it.to_string().contains("script")),
        None,
        "{format}"
    );
    if matches!(format, Format::Rle | Format::Pbm) {
        assert_eq!((copy.rule(), copy.generation()), (original.rule(), original.generation()));
    }
    // An empty plaintext pattern is written as an empty comment, and one that names a rule may go.
    let has_rule = original.comments().iter().any(|it| it.text().to_lowercase().contains("rule"));
    if matches!(format, Format::Rle | Format::Pbm)
        || format == Format::Plaintext && !original.comments().is_empty() && !has_rule
    {
        assert_eq!(copy.comments(), original.comments(), "{format}");
    }
}

/// The cells relative to the first of them.
fn shape(cells: impl Iterator<Item = (i64, i64)>) -> Vec<(i64, i64)> {
    let mut cells = cells.peekable();
    let (left, top) = cells.peek().copied().unwrap_or_default();
    cells.map(|(x, y)| (x - left, y - top)).collect()
}

fn shape_of_board(board: &Board) -> Vec<(i64, i64)> {
    shape(board.live_cells().map(|(x, y)| (x as i64, y as i64)))
}
