//! Each form of each pattern format, against cells that are spelled out here.

#![cfg(feature = "std")]

use std::io::{self, Read};

use lifebits::format::ErrorKind::{self, Malformed, Outside, TooLarge, Unrecognised, Unsupported};
use lifebits::format::{Comment, Error, Format, Header, Reader, Writer};
use lifebits::{Board, Edges, Plane, Rule};

const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

#[track_caller]
fn plane(file: impl AsRef<[u8]>) -> (Vec<(i64, i64)>, Header) {
    let (plane, header) = Reader::new(file.as_ref()).and_then(Reader::read_plane).unwrap();
    (plane.live_cells().collect(), header)
}

/// The board's rows, separated by `/`.
#[track_caller]
fn board(file: impl AsRef<[u8]>, size: Option<(usize, usize)>) -> String {
    let reader = Reader::new(file.as_ref()).unwrap();
    let read = match size {
        Some((width, height)) => reader.read_board_of_size(width, height),
        None => reader.read_board(),
    };
    read.unwrap().0.to_string().trim_end().replace('\n', "/")
}

/// Reads into the world that the file asks for.
fn read(input: impl Read) -> Result<Header, Error> {
    let reader = Reader::new(input)?;
    Ok(if reader.is_bounded() { reader.read_board()?.1 } else { reader.read_plane()?.1 })
}

#[track_caller]
fn assert_refused(file: &str, kind: ErrorKind, words: &str) {
    let error = read(file.as_bytes()).expect_err(file);
    assert!(error.kind() == kind && error.to_string().contains(words), "{file:?}: {error:?}");
}

fn write_plane(format: Format, cells: &[(i64, i64)]) -> Result<Vec<u8>, Error> {
    let (mut plane, mut file) = (Plane::default(), Vec::new());
    cells.iter().for_each(|&(x, y)| plane.set(x, y, true).unwrap());
    Writer::new(format).write_plane(&plane, &mut file).map(|()| file)
}

/// A macrocell file with every cell of a square of side `2^level` alive.
fn full_tree(level: usize) -> String {
    let nodes = (4..=level).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3));
    format!("[M2]\n{}\n{}", "********$".repeat(8), nodes.collect::<String>())
}

#[test]
fn every_spelling_of_a_glider_gives_its_cells_without_a_warning() {
    let files = [
        "x=3,y=3\nbo$2bo$3o!",
        "X = 3 , Y = 3 , RULE = b3 / s23,\nbo$2bo$3o!",
        "y = 3, x = 3\nbo$2bo$3o!",
        "x = 0, y = 0, rule = \nbo$2bo$3o!",
        "x = 1, y = 1, rule = B3/S23:T0,0\nbo$2bo$3o!",
        "\n\n#R -5 -5\n#P 7 7\nx = 3, y = 3\n.A$2.A$3A!",
        "#r 23/3\nx = 3, y = 3, rule = Life\nbo$2bo$3o!",
        "x = 3, y = 3\n#C 5o!\nb o $\n  #C 5o\n02b\no$3\r\no!5o$ not cells",
        "x = 3, y = 3, rule = B3/S23History\nBA$DBC$EAC!",
        "\u{a0}x\u{a0}=\u{a0}3, y = 3\n\u{a0}bo$\u{200b}2bo$3o!",
        "x = 3, y = 3, rule = 23/3/2\nbo$2bo$3o!",
        "x = 3, y = 3, rule = B3/S2-3/C2\nbo$2bo$3o!",
        "#C Rule: HighLife\nx = 3, y = 3, rule = Life\nbo$2bo$3o!",
        "· ██· \n· · ██\n██████\n",
        " O\n  O\nOOO",
        "⬜\u{fe0f}⬛\u{fe0f}⬜\u{fe0f}\n⬜⬜⬛\n⬛⬛⬛",
        "0,1,2\n0,1,0\n0,0,1\n1,1,1",
        "0 0 1 0\n1 0 0 1\n2 1 1 1",
        "#C no header\nbo$2bo$\n3o!\nthat was all",
        "\n!Name: Glider\n\n.O \n..o\t\n!between\n*XO\n\n\n",
        ".O.\n    ..O\n    OOO",
        "#Life 1.05\n#N\n#P\n.*\n\n..*\n#P 0 2\n***",
        "#P 0 0\n.*\n..*\n***",
        "#life 1.06\r2 2\r1\t0\r#D note\r+2 1\r0, 2\r1 2\r1 2",
        "[[0,1,0],[0,0,1],[1,1,1]]",
        "grid = [\n [0, 1, 0],\n [0, 0, 1],\n [1, 1, 1],\n];",
        "[[0 1 0]\n [0. 0. 1.]\n [1.0 1.0 1.00]]",
        "Input: board = [[0,1,0],[0,0,1],[1,1,1]]\nOutput: [[0,0,0],[1,0,1],[0,1,1]]",
        "P1 3 3 010001111",
        "#....\n# a banner\n.O\n#####\n..O\nOOO",
        "# a note\n-#-\n--#\n###",
        "3 3\n□ ■ □\n□ □ ■\n■ ■ ■",
        "  .O.\n    O\n  OOO",
        " O.\n. O\nOOO",
        ".O\n\t..O\n\tOOO",
        "[code].O.\n..O\nOOO\n[/code]\n",
        "3\n3\n010\n001\n111",
        "# saved\n\"0\",\"1\",\"0\",\n\n0, 0, 1E+00,\n1,1,1,\n,,,\n",
        "0,0;1,0;0,0\n0;0;1\n1;1;1",
        "0\t1\t0\n0\t0\t1\n1\t1\t1",
        "int grid[3][3] =\n{\n {0,1,0},\n {0,0,1},\n {1,1,1}\n};",
        "let grid: [[u8; 3]; 3] = [[0,1,0],[0,0,1],[1,1,1]];",
        "np.array(\n[[0e0,1,0],[0,0,1],[1,1,1]], dtype=float)",
        "{\n \"size\": [\n 3,\n 3\n ],\n \"cells\": [\n [0,1,0],[0,0,1],[1,1,1]\n ]\n}",
        "#Life 1.05\n#Pattern\n#Rotor\n#P1 0\n*\n#P0 1\n..*\n***",
        "> > #C quoted twice\n> > x = 3, y = 3\n> > bo$2bo$\n> > 3o!",
        "Here: [CODE]#C a glider\nx = 3, y = 3\nbo$2bo$3o![/CODE]",
        "[code]bo$2bo$3o![/code]",
        "x = 3, y = 3 bo$2b o$3o!",
        "x = 3, y = 3, rule = B3 / S23 bo$2bo$\n3o!",
        "[[\nZOOM 4\n]]\nx = 3, y = 3\n[[ GRID ]]\nbo$2bo$3o!",
        "#C PASTE is a word\n[[ ZOOM 4 ]]\nbo$2bo$3o!",
        "x = 3, y = 3, rule = B3/S23Super\nXpA$2HM$AC W!",
        "!Look!,1,0\n.O\n..O\nOOO",
        "xq4_456",
        "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#SPEED 5\n#L .A$2.\n#D between\n#L B$3A",
        "xq4_w8ac",
        "! a glider\n2k@!\n.O\n2.O\n3O",
        "P1#a\n3#b\n3\n0 1 0\n#c\n0 0 1 1 1 1\n",
    ];
    let utf16 =
        |text: &str| -> Vec<u8> { text.encode_utf16().flat_map(u16::to_le_bytes).collect() };
    let not_utf8: [&[u8]; 4] = [
        b"P4 3 3 \x5f\x3f\xff",
        b"P4\r\n3 3\r\n\x40\x20\xe0\r\n",
        &utf16("\u{feff}.O\n..O\nOOO"),
        &utf16("\u{feff}#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2"),
    ];
    for file in files.map(str::as_bytes).into_iter().chain(not_utf8) {
        let (cells, header) = plane(file);
        let found = (&cells[..], header.rule(), header.warnings());
        assert_eq!(found, (&GLIDER[..], Rule::CONWAY, &[][..]), "{}", file.escape_ascii());
    }
}

#[test]
fn oddities_are_read_with_a_warning() {
    let files = [
        ("P4 oscillator? No!\n#C a glider\nx = 3, y = 3\nbo$2bo$3o!", "line 1: skipped"),
        ("```\n#Life 1.05\n.*\n..*\n***", "line 1: skipped"),
        ("[see] below\n```json\n[\n[0,1,0],[0,0,1],[1,1,1]]\n```", "line 1: skipped"),
        ("Glider\n3x3\n.#.\n..#\n###", "line 1: skipped"),
        ("3 3\na,b,c\n0,1,0\n0,0,1\n1,1,1", "line 2: skipped"),
        ("```csv\n0,1,0\n0,0,1\n1,1,1\n```", "line 1: skipped"),
        ("3 3 100\n010\n001\n111", "more than a size"),
        ("x = 3, y = 3\nbo$2bo$3o", "line 2: no closing `!`"),
        ("#CXRLE Pos=0,0\n#C [[ PASTE o! 9 9 ]]\nbo$2bo$3o!", "line 2: the script's PASTE is kept"),
        ("A glider\n[M2]\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2", "line 1: skipped"),
        ("x = 3, y = 3\nbo$2bo$3o!\n#r 23/36\nx = 1, y = 1\no!", "line 4: the file holds another"),
        ("bo$2bo$3o!\n\n2o$2o!", "only the first is opened"),
        ("bo$2bo$3o!\n[M2]\n*$\n4 1 0 0 0", "only the first is opened"),
        ("[code].O.\n..O\nOOO\n[/code]\nOO\nOO", "line 4: skipped the text below"),
        ("#Life 1.05\n.*\n..*\n***\n```\n#Life 1.05\n#R 23/36\n*", "only the first is opened"),
        (".O.\n\n..O\n\nOOO\n\n", "is double-spaced"),
        ("- # -\r\r\n- - #\r\r\n# # #\r\r\n", "is double-spaced"),
        ("0 1 2 3\n. O . .\n. . O .\nO O O .", "line 1: skipped"),
        (&format!("#C {}\nbo$2bo$3o!", "é".repeat(50_000)), "comments are cut"),
    ];
    for (file, warning) in files {
        let (cells, header) = plane(file);
        assert_eq!((&cells[..], header.warnings().len()), (&GLIDER[..], 1), "{file}");
        assert!(header.warnings()[0].to_string().contains(warning), "{:?}", header.warnings());
    }
}

#[test]
fn a_fact_that_is_not_applied_is_an_error() {
    for (file, words) in [
        ("x = 3, y = 3\nbo$2bo$3o4", "cut short"),
        ("x = 3, y = 3\nbo$2bo", "cut short"),
        ("#CXRLE Pos=0,0\nx = 3, y = 3\nbo$2bo$2o", "cut short"),
        ("9 9\n.O\n..O\nOOO", "`9 9` is neither a row of the 3x3 grid"),
        ("#.Q.#\n.#.\n..#\n###", "a row with a slip in it"),
        ("#C [[ ZOOM 2\n#C PASTE o! 9 9 ]]\nbo$2bo$3o!", "line 2, column 1: the script's PASTE"),
        ("#CXRLE 5,5\n3o!", "expected `key = value`"),
        ("#Life 1.06 9 9\n1 0", "cannot follow the format's name"),
        ("#Life 1.06\n1 0\n#Life 1.06\n0 2", "line 3, column 1: another pattern"),
        ("#r Life:T9\nx = 3, y = 1, rule = Life\n3o!", "two grids"),
        ("#r Life:T0,9\nx = 3, y = 1, rule = Life\n3o!", "two grids"),
        ("#r Life:Q9\nx = 3, y = 1, rule = Life\n3o!", "two grids"),
        ("#MCell 4.20\n#GOLLY Life:T20,20\n#BOARD 9x9\n#L 3A", "two grids"),
        ("#MCell 4.20\n#BOARD 9x9\n#GOLLY Life:T20,20\n#L 3A", "two grids"),
        ("#I glider 3 4\n#P 0 0\n***", "xlife"),
        ("#B part\n**\n#E", "xlife"),
        ("xs4_456", "has 5 cells"),
        ("xs4_33_33", "several layers"),
        ("@RULE Mine\n@TABLE\nn_states:2", "rule table"),
        ("0,1,2,3\n0,1,0,\n0,0,1,\n1,1,1,", "more columns"),
        ("#MCell 4.20\n#DIV #NOISE,act=1\n#L 3A", "`#DIV`"),
        ("P1 3 3 010001111 000", "follows the image"),
        ("P1\n# rule=B3/S23:T8,8\n3 3 010001111", "the rows are 3x3"),
        ("x = 1, y = 1, rule = B0/S8:P4,4\no!", "dead edges come alive"),
    ] {
        let error = read(file.as_bytes()).expect_err(file).to_string();
        assert!(error.contains(words), "{file:?}: {error}");
    }
    assert!(read(&b"\xa0x = 2, y = 1\n\xa02o!"[..]).unwrap_err().to_string().contains("not UTF-8"));
}

#[test]
fn a_rule_in_doubt_is_an_error_until_one_is_chosen() {
    for (file, words) in [
        ("#R WireWorld\n3o!", "rule tables"),
        ("#Life 1.05\n#RWireWorld\n***", "rule tables"),
        ("!Rule: Marbles\nOOO", "unknown rule"),
        ("#Life 1.05\n#N\n***\n```\n#R 23/36", "two rules"),
        ("#U mine\n#P 0 0\n***", "xlife's `#U`"),
        ("x = 3, y = 1\n3o!\n@RULE Mine", "rule table"),
        ("x = 3, y = 1, rul = B36/S23\n3o!", "the key `rul`"),
        ("x = 3, rule = B36/S23, y = 1, rule = Life\n3o!", "two rules"),
        ("#r 23/36\nx = 3, y = 1, rule = Life\n3o!", "two rules"),
        (&format!("{{\"a\": [[1,1,1]], {}\"rule\": \"B2/S\"}}", " ".repeat(70_000)), "64 KiB"),
        ("x = 3, y = 1, rule = Life\n2o\n#r 23/36\no!", "line 3, column 1: the file names two"),
    ] {
        let error = read(file.as_bytes()).expect_err(file).to_string();
        assert!(error.contains(words), "{file:?}: {error}");
        let chosen = Reader::new(file.as_bytes()).unwrap().with_rule(Rule::CONWAY);
        assert_eq!(chosen.read_plane().unwrap().0.population(), 3, "{file}");
    }
}

#[test]
fn gollys_b0_files_are_inverted_and_ours_come_back_as_they_were() {
    for (file, rows) in [
        ("x = 2, y = 1, rule = B0/S8:T2,1\nbo!", "O."),
        ("x = 2, y = 1, rule = B0/S:T2,1\nbo!", ".O"),
        ("#CXRLE Gen=3\nx = 2, y = 1, rule = B0/S:T2,1\nbo!", "O."),
        ("#CXRLE Pos=0,0 Gen=0\nx = 1, y = 1, rule = B0/S8:T2,1\no!", ".O"),
    ] {
        assert_eq!(board(file, None), rows, "{file}");
    }
    let soup = Board::soup(70, 5, 1, 0.5).unwrap();
    for (rule, generation) in [("B0/S8", 0), ("B0/S", 1), ("B0/S", 2)] {
        for format in [Format::Rle, Format::Macrocell, Format::Pbm] {
            for edges in [Edges::Dead, Edges::Torus] {
                let (writer, mut file) = (Writer::new(format).with_generation(generation), vec![]);
                writer.write_board(&soup, rule.parse().unwrap(), edges, &mut file).unwrap();
                let (copy, header) = Reader::new(&file[..]).unwrap().read_board().unwrap();
                assert_eq!((&copy, header.warnings()), (&soup, &[][..]), "{rule} {format}");
            }
        }
    }
}

#[test]
fn long_quoted_rows_and_wide_tables_open_as_small_ones_do() {
    for (width, height) in [(400, 300), (20_000, 4)] {
        let soup = Board::soup(width, height, 3, 0.5).unwrap();
        let picture = soup.to_string();
        let quoted = Vec::from_iter(picture.lines().map(|row| format!("\"{row}\""))).join(",\n");
        let mut table = String::from_iter((0..width).map(|x| format!(",{x}")));
        for (y, row) in picture.lines().enumerate() {
            table += &format!("\n{y}{}", row.replace('.', ",0").replace('O', ",1"));
        }
        for file in [format!("[{quoted}]"), quoted, table.replace(',', "\t"), table] {
            assert!(Reader::new(file.as_bytes()).unwrap().read_board().unwrap().0 == soup);
        }
    }
}

#[test]
fn a_rule_is_found_wherever_its_format_keeps_it() {
    let files = [
        ("#r23/36\no!", "B36/S23"),
        ("#R 23/36\nx = 1, y = 1\no!", "B36/S23"),
        ("#Life 1.05\n#R B234\n#P\n*", "B234/S"),
        ("#Life 1.06\n#R /2\n0 0", "B2/S"),
        ("[M2]\n#R HighLife\n*$", "B36/S23"),
        ("#R HighLife\no!", "B36/S23"),
        ("#rB36S23\no!", "B36/S23"),
        ("#Rule: Seeds\n.O", "B2/S"),
        ("Rule: Seeds\n0,1", "B2/S"),
        ("x = 1, y = 1\nrule = B2/S\no!", "B2/S"),
        ("x = 1, y = 1, rule = Day & Night o$o!", "B3678/S34678"),
        ("x = 1, y = 1\no$\n#r 23/36\no!", "B36/S23"),
        ("x = 1, y = 1\no!\n#r 23/36", "B36/S23"),
        ("#Life 1.05\n*\n#R 23/36", "B36/S23"),
        ("[M2]\n*$\n#R B2/S\n4 1 0 0 0", "B2/S"),
        (".O\n#r /2\n.O", "B2/S"),
        ("{\"cells\": [[1]], \"rule\": \"B2\\/S\"}", "B2/S"),
        ("xs4_33/b36s23", "B36/S23"),
        ("P1\n#rule=B2/S\n1 1 1", "B2/S"),
        ("P1\n# rule=B3/S23\n#C rule=B2/S\n1 1 1", "B3/S23"),
        ("x = 1, y = 1, rule = B3/S1-4\no!", "B3/S1234"),
        ("!Rule: HighLife\nO", "B36/S23"),
        ("#C Rule: Seeds (B2/S)\nx = 1, y = 1\no!", "B2/S"),
        ("{\"rules\": \"B2/S\", \"cells\": [[1]]}", "B2/S"),
        ("{\"cells\": [[1]], \"rulestring\": \"23/36\"}", "B36/S23"),
    ];
    for (file, rule) in files {
        assert_eq!(plane(file).1.rule().to_string(), rule, "{file}");
        let open = || Reader::new(file.as_bytes()).unwrap();
        assert_eq!(open().read_plane().unwrap().0.rule().to_string(), rule, "{file}");
        assert_eq!(open().read_board().unwrap().1.rule().to_string(), rule, "{file}");
    }
}

#[test]
fn faults_are_refused_by_name_and_place() {
    assert_refused(" \n\t", Unrecognised, "empty");
    assert_refused("#C only this", Unrecognised, "empty");
    assert_refused("bob", Unrecognised, "not recognised");
    assert_refused("bob! is here", Unrecognised, "not recognised");
    assert_refused("#MCell 4.20\n#GAME Margolus\n#L AA", Unsupported, "game `Margolus`");
    assert_refused("#MCell 4.20\n#BOARD 3x3\n#L 4A", Outside, "3x3 board");
    assert_refused("#MCell 4.20\n#L A2\n#L A", Malformed, "line 2, column 6");
    assert_refused("x = 1, y = 1, rule = Life--\no!", Unsupported, "unknown rule");
    assert_refused("x = 1, y = 1, rule == B36/S23\no!", Unsupported, "unknown rule");
    assert_refused("xs4_33\nxq4_153", Unsupported, "several apgcodes");
    assert_refused(
        "\"code\",\"count\"\n\"xs4_33\",\"90\"\n\"xp2_7\",\"80\"",
        Unsupported,
        "several",
    );
    for pairs in
        ["[(0, 0), (0, 1), (1, 1)]", "[[4,1],[5,1]]", "x,y\n-1,0\n0,1\n1,1", "5 1\n6 1\n7 1"]
    {
        assert_refused(pairs, Malformed, "pairs of coordinates; write `#Life 1.06`");
    }
    assert_refused(
        "id,delta,stop.1,stop.2,stop.3,stop.4\n1,1,0,1,1,0",
        Unsupported,
        "board in each row",
    );
    assert_refused("0,0,1\n1,0,0\n2,1,1\n4,1,1", Malformed, "line 4, column 1: the first column");
    assert_refused("[\".O\", \"O", Malformed, "cut short");
    assert_refused("[\"O . O\", \"O   O\"]", Malformed, "spaced unevenly");
    assert_refused("\"0,0\",\"1,0\"\n\"1,0\",\"1,0\"", Malformed, "separators are mixed");
    assert_refused("[0 1; 1]", Malformed, "row 2 has length 1");
    assert_refused("[0 1; 1 1]\n[0 1; 1 1]", Malformed, "nothing after the grid");
    assert_refused(".1.\n.0.", Malformed, "not `.1.`");
    assert_refused(&(".O.\n\n".repeat(20_000) + "OOO\nOOO"), Malformed, "but this one is not");
    assert_refused("x = 3, y = many\no!", Malformed, "height `many` is not a whole number");
    assert_refused("x = -3, y = 1\no!", Malformed, "negative");
    assert_refused("#CXRLE Gen=18446744073709551616\no!", Malformed, "too large");
    assert_refused(
        "x=1,y=1\r\n\r\nbo0b!",
        Malformed,
        "line 3, column 4: a run's count cannot be 0",
    );
    assert_refused("x=1,y=1\n2oB!", Malformed, "line 2, column 3: the rule has no cell state `B`");
    assert_refused("x=1,y=1\npA!", Malformed, "`pA`");
    assert_refused("x=1,y=1\no\x1b[2J!", Malformed, "\\u{1b}");
    assert_refused("x=1,y=1,rule=LifeHistory\nF!", Unsupported, "`F`");
    assert_refused("#C\nx=1,y=1,rule=WireWorld\nA!", Unsupported, "line 2");
    assert_refused("#CXRLE Pos=9223372036854775807,0\nbo!", Outside, "9223372036854775808");
    assert_refused("x=0,y=0,rule=B3/S23:P4,4\n5o!", Outside, "(2, -2)");
    assert_refused("!\n.O\n.Q", Malformed, "line 3, column 2");
    assert_refused("!\nO O", Malformed, "a space within a row");
    assert_refused("#Life 1.05\n*\n#R 23/36:T8", Malformed, "before the cells");
    assert_refused("#Life 1.06\n0 0\n#R WireWorld", Unsupported, "line 3");
    assert_refused("#Life 1.06\n0 0\n#R B0/S", Unsupported, "B0");
    assert_refused("#Life 1.05\n*\n#P10\n*", Malformed, "expected x and y");
    assert_refused("x=1,y=1,rule=LifeSuper\nF!", Unsupported, "state 6");
    assert_refused("x=1,y=1,rule=LifeSuper\npB!", Malformed, "`pB`");
    assert_refused("x=1,y=1,rule=LifeHistory\nG!", Malformed, "`G`");
    assert_refused("ooX\noXo", Malformed, "line 1, column 3: `o` and `X` are both live");
    assert_refused(".#.\n.O.", Malformed, "`#` and `O` are both live");
    assert_refused(".-.\n...", Malformed, "`.` and `-` are both dead");
    assert_refused(". O .\nO   O", Malformed, "spaced unevenly");
    assert_refused(". O .\n  . O\nO O O", Malformed, "indented unevenly");
    assert_refused(".Q.\n.O.", Malformed, "line 1, column 2");
    assert_refused("Dear all,\n--\nBob", Unrecognised, "not recognised");
    assert_refused("0,1\n0,1,0", Malformed, "line 2, column 1: row 2 has length 3");
    assert_refused("1,1\n0,1,0\n0,1,0", Malformed, "`1 1` is neither a row of the 3x2 grid");
    assert_refused("7 5\n0000000", Malformed, "nor its size");
    assert_refused("0,2,1\n0,1,0", Malformed, "not `2`");
    assert_refused("NaN,1,0\n0,1,0", Malformed, "not `NaN`");
    assert_refused("#DIV/0!,1,0\n0,1,0", Malformed, "not `#DIV/0!`");
    assert_refused("0,1,0\n#N/A,1,0", Malformed, "not `#N/A`");
    assert_refused("0\t\t1\n1\t\t0", Malformed, "a cell is empty");
    assert_refused("0,1\n,\n1,0", Malformed, "line 3, column 1: a cell is empty");
    assert_refused("01 00\n00 01", Malformed, "not `01`");
    assert_refused("010\n020", Malformed, "found `2`");
    assert_refused("{\"a\": [[0]], \"b\": [[1]]}", Malformed, "a second grid");
    assert_refused("array([[[0],[1]], [[1],[1]]])", Malformed, "a second grid");
    assert_refused("{{0,1],{1,0}}", Malformed, "found `]`");
    assert_refused("xs4_3y", Malformed, "cut short");
    assert_refused("xs4_3?", Malformed, "`?`");
    assert_refused("!\n2O\n3.O4", Malformed, "line 3, column 5");
    assert_refused("#Life 1.06\n1 2 3", Malformed, "expected x and y");
    assert_refused("[M2]\n4 1 0 0 0", Malformed, "node 1 is not defined");
    assert_refused("[M2]\n*$\n5 1 0 0 0", Malformed, "level 3, not 4");
    assert_refused("[M2]\n.........*$", Malformed, "8x8");
    assert_refused("[M2]\n1 0 1 2 0", Malformed, "no cell state `B`");
    assert_refused("[M2]\n#R LifeHistory\n1 0 1 6 0", Unsupported, "state 6");
    assert_refused("[M2]\n*$\n4 1 0 0 0\n**$\n4 3 0 0 0", Malformed, "cut short");
    assert_refused("[M2]\n*$\n4 1 0 0 0\n.*", Malformed, "cut short");
    assert_refused("[[0,1],[1,", Malformed, "cut short");
    assert_refused("[[0,10]]", Malformed, "`10`");
    assert_refused(
        "\n\n\n  [[0.5]]",
        Malformed,
        "line 4, column 5: a cell must be 0 or 1, not `0.5`",
    );
    assert_refused("[[0,,1]]", Malformed, "a cell is empty");
    assert_refused("[0,1]", Malformed, "a flat list");
    assert_refused("[[0,1],1]", Malformed, "to start a row");
    assert_refused("[[1]] [[0]]", Malformed, "nothing after the grid");
    assert_refused("P1 2 2 0 1 2 0", Malformed, "found `2`");
    assert_refused("P1 2 2 0 1 1", Malformed, "row 2 of 2");
}

#[test]
fn small_files_that_describe_too_much_are_refused() {
    for file in [
        "x = 1, y = 1\n999999999999999o!",
        "x = 1, y = 1, rule = B3/S23:T4000000000,4000000000\no!",
        "P4 4000000000 4000000000 ",
        &full_tree(20),
        &full_tree(120),
    ] {
        assert_refused(file, TooLarge, "memory limit of 8 GiB");
    }
    assert_refused(&full_tree(121), TooLarge, "limit of 120");
    for file in ["x = 4000000000, y = 4000000000\no!", "999999999999999o!", &full_tree(40)] {
        assert_eq!(
            Reader::new(file.as_bytes()).unwrap().read_board().unwrap_err().kind(),
            TooLarge
        );
    }
}

#[test]
fn endless_input_stops_at_the_memory_limit() {
    let endless = |start: &'static str, byte| {
        let input = start.as_bytes().chain(io::repeat(byte));
        Reader::new(input).unwrap().with_memory_limit(100_000)
    };
    assert_eq!(endless("x=1,y=1\n", b'o').read_plane().unwrap_err().kind(), TooLarge);
    assert_eq!(endless("!\n", b'O').read_board().unwrap_err().kind(), TooLarge);
}

#[test]
fn comments_past_their_allowance_are_cut_and_endless_ones_refused() {
    let (_, header) = plane(format!("{}o!", format!("#C {}\n", "c".repeat(1000)).repeat(5000)));
    assert!((4000..4200).contains(&header.comments().len()) && header.warnings().len() == 1);
    let error = read("!\n".repeat(20_000_000).as_bytes()).unwrap_err();
    assert!(error.to_string().contains("limit of 256 MiB"), "{error}");
}

#[test]
fn overlapping_life_105_blocks_add_up() {
    assert_eq!(plane("#Life 1.05\n#P 1 0\n*\n#P 0 0\n*.*").0, [(0, 0), (1, 0), (2, 0)]);
}

#[test]
fn a_macrocell_tree_is_placed_around_its_south_east_quadrant() {
    let (cells, header) = plane("[M2]\n#G 9\n*$\n4 1 0 0 0\n5 2 0 0 0\n6 3 0 0 0\n7 4 4 4 4");
    assert_eq!((cells, header.generation()), (vec![(-64, -63), (0, -63), (-64, 1), (0, 1)], 9));
    assert_eq!(plane("[M2]\n#G100\n#Glider\n*$").1.generation(), 100);
    assert_eq!(plane(full_tree(8)).0.len(), 256 * 256);
}

#[test]
fn a_named_grid_places_cells_as_golly_does() {
    assert_eq!(board("x=1,y=1,rule=Life:P4,3\no!", None), "..../..O./....");
    assert_eq!(board("x=2,y=2,rule=Life:P5,3\no!", None), ".O.../...../.....");
    assert_eq!(board("x=0,y=0,rule=Life:P4,2\no!", None), "O.../....");
    assert_eq!(board("x=1,y=3,rule=Life:P4,2\no!", None), "O.../....");
    assert_eq!(board("#CXRLE Pos=1,-1\nx=1,y=1,rule=Life:T4,2\no!", None), "...O/....");
    assert_eq!(board("[M2]\n#R Life:T4\n*$\n4 0 0 0 1", None), "..../..../..../..O.");
}

#[test]
fn a_chosen_size_centres_the_extent() {
    let on_torus = "#CXRLE Pos=1,-1\nx=1,y=1,rule=Life:T4,2\no!";
    assert_eq!(board(on_torus, Some((4, 2))), "...O/....");
    assert_eq!(board(on_torus, Some((3, 3))), ".../.O./...");
    assert_eq!(board("#CXRLE Pos=99,99\nx=4,y=1\no$o!", None), "O.../O...");
    assert_eq!(board("x=1,y=1\n3o!", Some((6, 1))), "..OOO.");
    assert_eq!(board("#Life 1.06\n-7 9\n-5 9", None), "O.O");
    assert_eq!(board("O..\n...\n\n", Some((5, 2))), ".O.../.....");
    assert_eq!(board("[[1,0]]", Some((5, 1))), ".O...");
    assert_eq!(board("P1 2 1 01", Some((5, 1))), "..O..");
    assert_eq!(board(full_tree(6), Some((64, 64))).matches('O').count(), 64 * 64);
    for file in ["3o!", "999999999999999o!", &full_tree(40)] {
        let too_small = Reader::new(file.as_bytes()).unwrap().read_board_of_size(2, 2);
        assert_eq!(too_small.unwrap_err().kind(), Outside);
    }
}

#[test]
fn comments_are_kept_as_harmless_text() {
    let (_, header) = plane(b"#N  Name \n#O caf\xe9\n#C   a\tb\x1b[2J\x07\n#Hello\no!");
    let expected = [
        Comment::Name("Name".into()),
        Comment::Author("caf\u{fffd}".into()),
        Comment::Text("  a b\u{fffd}[2J\u{fffd}".into()),
        Comment::Text("Hello".into()),
    ];
    assert_eq!((header.comments(), header.skipped().len()), (&expected[..], 2));
}

#[test]
fn each_format_is_written_to_the_byte() {
    // The bits past the width are the caller's, and must not show.
    let board = Board::from_words([!0 << 10, !0 << 10 | 0b10_0000_0110], 10, 2, 1).unwrap();
    let expected: [(_, &[u8]); 6] = [
        (Format::Rle, b"#CXRLE Pos=-4,0 Gen=7\n#N A\nx = 9, y = 1, rule = B3/S23:T10,2\n2o6bo!\n"),
        (Format::Plaintext, b"!Name: A\n..........\n.OO......O\n"),
        (Format::Life106, b"#Life 1.06\n1 1\n2 1\n9 1\n"),
        (Format::Json, b"[[0,0,0,0,0,0,0,0,0,0],[0,1,1,0,0,0,0,0,0,1]]\n"),
        (Format::Csv, b"0,0,0,0,0,0,0,0,0,0\n0,1,1,0,0,0,0,0,0,1\n"),
        (Format::Pbm, b"P4\n# rule=B3/S23:T10,2 gen=7\n#N A\n10 2\n\0\0\x60\x40"),
    ];
    for (format, expected) in expected {
        let mut file = Vec::new();
        let writer =
            Writer::new(format).with_generation(7).with_comments(&[Comment::Name("A".into())]);
        writer.write_board(&board, Rule::CONWAY, Edges::Torus, &mut file).unwrap();
        assert_eq!(file.escape_ascii().to_string(), expected.escape_ascii().to_string());
    }
}

#[test]
fn a_vast_sparse_pattern_is_written_only_in_sparse_formats() {
    let corners = [(i64::MAX - 128, i64::MIN + 128), (i64::MIN + 128, i64::MAX - 128)];
    for format in [Format::Rle, Format::Life106] {
        assert_eq!(plane(write_plane(format, &corners).unwrap()).0, corners);
    }
    for format in [Format::Plaintext, Format::Json, Format::Csv, Format::Pbm] {
        assert_eq!(write_plane(format, &corners).unwrap_err().kind(), TooLarge);
    }
    assert_eq!(write_plane(Format::Life105, &GLIDER).unwrap_err().kind(), Unsupported);
}

#[test]
fn a_failing_output_is_an_error() {
    let error =
        Writer::new(Format::Rle).write_plane(&Plane::default(), &mut [0; 5][..]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Io(io::ErrorKind::WriteZero));
    let source = std::error::Error::source(&error).and_then(|e| e.downcast_ref::<io::Error>());
    assert_eq!(source.unwrap().kind(), io::ErrorKind::WriteZero);
}

#[test]
fn a_bitmap_lands_on_any_board_that_holds_its_live_cells() {
    let soup = Board::soup(130, 3, 1, 0.9).unwrap();
    let mut image = Board::new(200, 5).unwrap();
    image.paste(&soup, 35, 1);
    let mut file = Vec::new();
    Writer::new(Format::Pbm).write_board(&image, Rule::CONWAY, Edges::Dead, &mut file).unwrap();
    let read = |width| Reader::new(&file[..]).unwrap().read_board_of_size(width, 5);
    for width in [165, 192, 199, 200, 201, 256, 328, 333] {
        let mut expected = Board::new(width, 5).unwrap();
        expected.paste(&soup, 35 + (width as isize / 2 - 100).max(0), 1);
        assert_eq!(read(width).unwrap().0, expected, "{width}");
    }
    assert_eq!(read(164).unwrap_err().kind(), Outside);
}

#[test]
fn only_chosen_edges_win_over_an_unsupported_grid() {
    let open = || Reader::new(&b"x=1,y=1,rule=B36/S23:T4+1,3+1\no!"[..]).unwrap();
    assert!(open().is_bounded());
    assert_eq!(open().read_board().unwrap_err().kind(), Malformed);

    let (board, header) = open().with_edges(Edges::Torus).read_board().unwrap();
    assert_eq!(board.to_string(), "....\n..O.\n....\n");
    assert_eq!((header.edges(), header.warnings()), (Edges::Torus, &[][..]));

    assert_eq!(open().with_rule(Rule::CONWAY).read_board().unwrap_err().kind(), Malformed);
}

#[test]
fn a_board_without_columns_takes_no_time_per_row() {
    let (board, _) = Reader::new(&b"P4 0 9000000000000000000 "[..]).unwrap().read_board().unwrap();
    for format in [Format::Pbm, Format::Rle, Format::Plaintext, Format::Life106, Format::Csv] {
        let mut file = Vec::new();
        Writer::new(format).write_board(&board, Rule::CONWAY, Edges::Dead, &mut file).unwrap();
        assert!(file.len() < 100, "{format}");
    }
}

#[test]
fn spelled_out_rows_open_under_a_limit_that_is_little_more_than_their_board() {
    for (width, height) in [(64, 4096), (512, 512), (32_768, 8)] {
        let (board, mut file) = (Board::soup(width, height, 1, 0.5).unwrap(), Vec::new());
        let writer = Writer::new(Format::Json);
        writer.write_board(&board, Rule::CONWAY, Edges::Dead, &mut file).unwrap();
        let limit = width * height / 8 * 4 / 3;
        let reader = Reader::new(&file[..]).unwrap().with_memory_limit(limit);
        assert!(reader.read_board().unwrap().0 == board);
    }
}

#[test]
fn a_plane_wider_than_any_buffer_is_spelled_out_exactly() {
    let mut cells = vec![(-7, 0)];
    cells.extend((32_700..32_840).filter(|x| x % 3 != 0).map(|x| (x, 0)));
    cells.extend([(65_528, 0), (65_529, 0), (-6, 2), (32_761, 2)]);
    let moved: Vec<_> = cells.iter().map(|&(x, y)| (x + 7, y)).collect();
    for format in [Format::Plaintext, Format::Json, Format::Csv, Format::Pbm] {
        assert_eq!(plane(write_plane(format, &cells).unwrap()).0, moved, "{format}");
    }
}

#[test]
fn an_empty_plane_is_one_dead_cell_where_a_format_needs_one() {
    assert_eq!(write_plane(Format::Pbm, &[]).unwrap(), b"P4\n# rule=B3/S23 gen=0\n1 1\n\0");
    assert_eq!(write_plane(Format::Csv, &[]).unwrap(), b"0\n");
    let tree = lifebits::World::parse("[M2]\n").unwrap();
    assert_eq!(tree.to_bytes(Format::Pbm).unwrap(), write_plane(Format::Pbm, &[]).unwrap());
}

#[test]
fn files_of_other_kinds_are_refused_by_name() {
    let files: [(&[u8], _); 8] = [
        (b"\x1f\x8b\x08\0", "gzip"),
        (b"PK\x03\x04 stored\nx = 1, y = 1\no!", "zip"),
        (b"\x89PNG\r\n\x1a\n", "image"),
        (b"GIF89a", "image"),
        (b"\xff\xd8\xff\xe0", "image"),
        (b"P2\n2 1\n1\n0 1", "image"),
        (b"\x93NUMPY", "NumPy"),
        (b"#define a_width 1\n#define a_height 1\nstatic char a_bits[] = {\n0x01};", "XBM"),
    ];
    for (file, name) in files {
        let error = read(file).unwrap_err();
        assert!(error.kind() == Unsupported && error.to_string().contains(name), "{error}");
    }
}

#[test]
fn a_line_of_hashes_is_a_row_unless_another_live_mark_follows_however_far_down() {
    let dots = ".".repeat(999) + "\n";
    let dots = dots.repeat(300);
    assert_eq!(plane(format!("##\n{dots}.O")).0, [(1, 300)]);
    assert_eq!(plane(format!("##\n{dots}.#")).0, [(0, 0), (1, 0), (1, 301)]);
    assert_eq!(plane(format!("{dots}##\n{dots}O")).0, [(0, 600)]);
    assert_eq!(plane(format!("{dots}#\n{dots}")).0, [(0, 300)]);
    assert_eq!(plane(format!("#\n{}o!", "#C a long preface\n".repeat(9000))).0, [(0, 0)]);
    assert_eq!(plane("# #\n. #").0, [(0, 0), (1, 0), (1, 1)]);
}

#[test]
fn a_line_that_could_be_a_row_is_a_size_only_if_the_rows_are_unlike_it() {
    assert_eq!(board("1 1\n1", None), "O");
    assert_eq!(board("1 1\n1 0", None), "OO/O.");
    assert_eq!(board("10\n11\n10", None), "O./OO/O.");
    assert_eq!(board("1\n10\n0000000001", None), ".........O");
    assert_eq!(board("2 1\n0 1", None), ".O");
}

#[test]
fn an_apgcode_skips_columns_and_starts_strips() {
    assert_eq!(plane("xs6_1w1x1y01yz1z0g").0, [(0, 0), (3, 0), (7, 0), (12, 0), (52, 0), (1, 9)]);
}

#[test]
fn a_rule_right_below_the_header_may_name_the_grid_and_the_states() {
    assert_eq!(board("x = 2, y = 1\n#r LifeHistory:T4,1\nBC!", None), "..O.");
}

#[test]
fn a_grid_is_a_board_in_any_language() {
    for file in [
        "[[false,true,false,false],[FALSE,False,TRUE,false]]",
        "FALSE;TRUE;FALSE;FALSE\nFALSE;FALSE;TRUE;FALSE",
        "A = [0 1 0 0; 0 0 1 0];",
        "sparse([0,1,0,0\n0,0,1,0])",
        "[0, 1, 0, 0]\n[0, 0, 1, 0]",
        "[[0;1;0;0];[0;0;1;0]]",
        "let cells = vec![\n  vec![0, 1, 0, 0], // top\n  vec![0, 0, 1, 0],\n];",
        "cells = [ # rows\n  (0, 1, 0, 0), # top\n  (0, 0, 1, 0)]",
        "listOf(listOf(0,1,0,0),listOf(0,0,1,0))",
        "{\"from\": \"a, //b\", \"rows\": [[0,1,0,0],[0,0,1,0]]}",
        "np.array([(0,1,0,0),(0,0,1,0)], dtype=int)",
        "['0100', '0010']",
        "\"0,1,0,0\"\n\"0,0,1,0\"",
        "{\"origin\": [\n0,\n0\n], \"rows\": [[0,1,0,0],[0,0,1,0]]}",
        "0. 1. 0. 0.\n0. 0. 1. 0.",
        "0,1,2,3\n0,1,0,0\n0,0,1,0",
        ",0,1,2,3\n0,0,1,0,0\n1,0,0,1,0",
        "\"\";\"0\";\"1\";\"2\";\"3\"\n\"0\";0,0;1,0;0,0;0,0\n\"1\";0,0;0,0;1,0;0,0",
        "   0  1  2  3\n0  0  1  0  0\n1  0  0  1  0",
        "0 \t1\t0\t0\n0\t0\t1\t0",
    ] {
        assert!(Reader::new(file.as_bytes()).unwrap().is_bounded(), "{file}");
        assert_eq!(board(file, None), ".O../..O.", "{file}");
        assert_eq!(read(file.as_bytes()).unwrap().warnings(), [], "{file}");
    }
    assert_eq!(board("0,0,1\n1,1,0\n2,1,1\n3,0,0", None), ".O/O./OO/..");
    assert_eq!(board("0,1\n1,1\n1,0", None), ".O/OO/O.");
}

#[test]
fn a_picture_is_on_the_plane_in_any_language() {
    for file in [
        "[\".O.\", \"..O\", \"OOO\"]",
        "seed = [\n  '.#.', // top\n  '..#',\n  '###',\n];",
        "['.*' '..*' '***']",
        "{\"rows\": [\". O .\", \". . O\", \"O O O\"]}",
        "[['.', 'O', '.'], ['.', '.', 'O'], ['O', 'O', 'O']]",
        "\".O\",\n\"..O\",\n\"OOO\"",
        ".,#,.\n.,.,#\n#,#,#",
        ".0.\n..0\n000",
        "3 3\n.  1  .\n.  .  1\n1  1  1",
        "[[\".\",\"1\",\".\"],[\".\",\".\",\"1\"],[\"1\",\"1\",\"1\"]]",
    ] {
        assert!(!Reader::new(file.as_bytes()).unwrap().is_bounded(), "{file}");
        let (cells, header) = plane(file);
        assert_eq!((&cells[..], header.warnings()), (&GLIDER[..], &[][..]), "{file}");
    }
    assert_eq!(board("000\n..0\n.0.", None), "OOO/..O/.O.");
    assert_eq!(board("111\n..1\n.1.", None), "OOO/..O/.O.");
    assert_eq!(board("2 2\n..\n..", None), "../..");
    assert_eq!(board("[\".O\", \"\", \"O.\"]", None), ".O/../O.");
}

#[test]
fn blank_lines_are_rows_unless_the_whole_picture_is_double_spaced() {
    for (file, rows) in [
        (".O\n\nOOO\n\nOOO", ".O./.../OOO/.../OOO"),
        (".O.\n\nOOO\nOOO", ".O./.../OOO/OOO"),
        (".O.\n\n\nOOO", ".O./.../.../OOO"),
        (".O.\n\nOOO\n", ".O./.../OOO"),
    ] {
        assert_eq!((board(file, None).as_str(), plane(file).1.warnings()), (rows, &[][..]));
    }
    assert_eq!(plane((".O".repeat(20_000) + "\n\n").repeat(3)).0.last(), Some(&(39_999, 2)));
}

#[test]
fn a_padded_map_rule_is_that_rule() {
    let rule = Rule::from_fn(|cells| cells % 7 < 3 && cells != 0);
    for end in ["==\n", "=\n", "== ", "==:T8,8\n"] {
        let header = read(format!("x = 1, y = 1, rule = {rule}{end}o!").as_bytes()).unwrap();
        assert_eq!((header.rule(), header.warnings()), (rule, &[][..]), "{end}");
    }
    let header = plane(format!("P1\n# rule={rule}== gen=4\n1 1 1")).1;
    assert_eq!((header.rule(), header.generation()), (rule, 4));
}

#[test]
fn comments_are_kept_wherever_they_stand() {
    for file in [
        "#C a\nx = 1, y = 2\n#C b\no$\n#C c\no!d\n\n#C e\n```",
        "!a\n!b\nO\n#C c\nO\n!d\n!e",
        "#Life 1.05\n#D a\n#P 0 0\n#D b\n*\n#D c\n#D d\n#D e",
        "#MCell 4.20\n#D a\n#D b\n#L A\n#D c\n#D d\n#D e",
        "# a\n[[0], // b\n[1], # c\n# d\n[1]]\n# e",
    ] {
        let header = plane(file).1;
        assert_eq!(
            String::from_iter(header.comments().iter().map(Comment::text)),
            "abcde",
            "{file}"
        );
    }
    let with_another = plane("x = 2, y = 2\nbo$o!\n#N Block\nx = 2, y = 2\n2o$2o!").1;
    assert_eq!(with_another.comments(), []);
}

#[test]
fn a_macrocell_tree_may_end_in_nodes_of_four_states() {
    let nodes = "1 2 1 4 0\n1 0 0 3 2\n1 5 1 0 0\n1 1 0 0 0\n2 1 2 3 4\n3 5 0 0 0\n4 0 0 0 6";
    let glider = GLIDER.map(|(x, y)| (x, y + 1));
    for header in ["#R LifeHistory", "#CLL state-numbering lifelib\n#R B3/S23"] {
        assert_eq!(plane(format!("[M2] (a program)\n{header}\n{nodes}")).0, glider);
    }
    assert_eq!(plane("[M2]\n1 1 0 0 1").0, [(-1, 0), (0, 1)]);
}

#[test]
fn an_mcell_board_is_centred_by_its_live_cells() {
    let file = "#MCell 4.20\n#GAME Life\n#RULE 23/36\n#BOARD 5x2\n#WRAP 1\n#L 2A";
    let header = read(file.as_bytes()).unwrap();
    assert_eq!((header.rule().to_string().as_str(), header.edges()), ("B36/S23", Edges::Torus));
    assert_eq!(board(file, None), "...../..OO.");
    let late = file.replace("#WRAP 1\n", "") + "\n#WRAP 1";
    assert_eq!(read(late.as_bytes()).unwrap().edges(), Edges::Torus);
    assert_eq!(read(file.replace("WRAP 1", "WRAP 0").as_bytes()).unwrap().edges(), Edges::Dead);
}

#[test]
fn an_index_of_two_rows_is_dropped_or_refused_if_anything_shows_it() {
    for file in [",a,b\n0,1,0\n1,1,1", "\"\";\"a\";\"b\"\n0;1;0\n1;1;1", ",0,1\n0,1,0\n1,1,1"] {
        assert_eq!(board(file, None), "O./OO", "{file}");
    }
    for (file, is_doubtful) in [
        ("0,1.0,0.0\n1,1.0,1.0", true),
        ("0,True,False\n1,True,True", true),
        ("\"0\",1,0\n\"1\",1,1", true),
        ("id,a,b\n0,1,0\n1,1,1", true),
        ("\ta\tb\n0\t1\t0\n1\t1\t1", true),
        ("0,1,0\n1,1,1", false),
        ("0.0,1.0,0.0\n1.0,1.0,1.0", false),
        ("\"0,1,0\"\n\"1,1,1\"", false),
    ] {
        match is_doubtful {
            true => assert_refused(file, Malformed, "first column"),
            false => assert_eq!(board(file, None), ".O./OOO", "{file}"),
        }
    }
}

#[test]
fn a_macrocell_file_that_is_cut_short_is_caught_by_any_sign() {
    let apart = [(-40, -40), (-39, -40), (40, 40)];
    let file = String::from_utf8(write_plane(Format::Macrocell, &apart).unwrap()).unwrap();
    for end in file.find('\n').unwrap()..file.len() - 1 {
        assert!(read(&file.as_bytes()[..end]).is_err(), "{}", &file[..end]);
    }
    assert_refused("[M2] (a program)\n.*$\n", Malformed, "cut short");
    for file in [&file, "[M2] (a program)\n.*$\n4 1 0 0 0", "[M2]\n.*$\n"] {
        assert_eq!(plane(file).1.warnings(), [], "{file}");
    }
}

#[test]
fn each_value_of_a_long_row_of_floats_is_checked() {
    for (separator, dead, live) in
        [(",", "0.0", "1.0"), (" ", "0.0e+00", "1.0e+00"), ("; ", "0,0", "1,0")]
    {
        let row = |odd| [dead, live, live, dead, odd, dead, live, dead].join(separator);
        assert_eq!(board(row("1"), None), ".OO.O.O.");
        for odd in [live.replacen('0', "5", 1), live.replace('1', "2"), format!("{live}1")] {
            let file = format!("{}\n{}", row(live), [live, live, dead, &odd, dead].join(separator));
            assert_refused(&file, Malformed, &format!("not `{odd}`"));
        }
    }
}
