//! The twisted and shifted edges: their names, their meaning, and the boards that they fit.

use lifebits::{Board, Edges, EdgesError, Error, Rule, Sides, Stepper, reference};

const NAMES: [&str; 12] = [
    "dead",
    "torus",
    "torus+1",
    "torus-67",
    "torus-sides+3",
    "torus-sides-2147483648",
    "klein",
    "klein+1",
    "klein-sides",
    "klein-sides+1",
    "cross-surface",
    "sphere",
];

fn edges(name: &str) -> Edges {
    name.parse().unwrap()
}

#[test]
fn edges_print_as_they_parse() {
    for name in NAMES {
        assert_eq!(edges(name).to_string(), name);
    }
    assert_eq!(
        edges(" Torus-Sides-2 "),
        Edges::ShiftedTorus { sides: Sides::LeftRight, shift: -2 }
    );
    for name in
        ["", "round", "torus5", "torus+", "torus-sides", "klein+2", "torus+9999999999", "toruß"]
    {
        assert_eq!(name.parse::<Edges>(), Err(EdgesError::Unknown(name.into())));
    }
}

/// Each picture has the board in capitals, and around it the cells that it should see there.
#[test]
fn each_cell_sees_the_neighbours_that_the_manual_draws() {
    for (name, picture) in [
        ("torus+1", "klijkl dABCDa hEFGHe lIJKLi abcdab"),
        ("torus-sides+1", "hijkla lABCDe dEFGHi hIJKLa labcde"),
        ("klein", "ilkjil dABCDa hEFGHe lIJKLi adcbad"),
        ("klein+1", "lkjilk dABCDa hEFGHe lIJKLi dcbadc"),
        ("klein-sides", "dijkla lABCDi hEFGHe dIJKLa labcdi"),
        ("klein-sides+1", "ljklj iABCg fDEFd cGHIa lJKLj iabcg"),
        ("cross-surface", "alkjid lABCDi hEFGHe dIJKLa idcbal"),
        ("sphere", "aadgc aABCg bDEFh cGHIi gcfii"),
    ] {
        let picture = picture.to_ascii_lowercase();
        let rows = Vec::from_iter(picture.split(' ').map(str::as_bytes));
        let (width, height) = (rows[0].len() - 2, rows.len() - 2);
        for (letter, place) in (b'a'..=b'l').flat_map(|letter| (0..9).map(move |at| (letter, at))) {
            // Under a rule that copies one neighbour, the board shows that part of the picture.
            let part = |place: usize| {
                let cell = |x, y: usize| i32::from(rows[y + place / 3][x + place % 3] == letter);
                Vec::from_iter((0..height).map(|y| Vec::from_iter((0..width).map(|x| cell(x, y)))))
            };
            let rule = Rule::from_fn(|cells| cells >> place & 1 == 1);
            let (mut grid, mut board) = (part(4), Board::from_rows(&part(4)).unwrap());
            reference::general(&mut grid, rule, edges(name));
            Stepper::new(rule, edges(name)).step(&mut board, 1);
            assert_eq!(grid, part(place), "{name}");
            assert_eq!(board, Board::from_rows(&grid).unwrap(), "{name}");
        }
    }
}

#[test]
fn sides_at_and_beside_whole_words_and_vectors_step_like_the_reference() {
    let table = Board::soup(512, 1, 0, 0.5).unwrap();
    let rule = Rule::from_fn(|cells| table.get(cells.into(), 0));
    let lengths = [1, 2, 3, 63, 64, 65, 128, 511, 512, 513];
    let oblongs =
        lengths.into_iter().flat_map(|long| [1, 2, 5].map(|short| [(long, short), (short, long)]));
    let sizes = Vec::from_iter(oblongs.flatten().chain([(64, 64), (65, 65), (130, 130)]));
    for name in NAMES {
        let mut stepper = Stepper::new(rule, edges(name));
        for &(width, height) in &sizes {
            let mut board = Board::soup(width, height, 1, 0.5).unwrap();
            let mut grid = vec![vec![0; width]; height];
            board.copy_to_rows(&mut grid).unwrap();
            (0..3).for_each(|_| reference::general(&mut grid, rule, edges(name)));
            stepper.step(&mut board, 3);
            assert_eq!(board, Board::from_rows(&grid).unwrap(), "{name} {width}x{height}");
        }
    }
}

#[test]
fn edges_that_do_not_fit_are_an_error_and_leave_the_board_alone() {
    for (name, width, height, cause) in [
        ("sphere", 8, 6, "must be square, but the board is 8x6"),
        ("klein+1", 7, 6, "even length, not 7"),
        ("klein-sides+1", 8, 5, "even length, not 5"),
    ] {
        let mut stepper = Stepper::new(Rule::CONWAY, edges(name));
        let start = Board::soup(width, height, 0, 0.5).unwrap();
        let mut board = start.clone();
        let error = stepper.try_step(&mut board, 1).unwrap_err();
        assert!(matches!(error, Error::Edges(_)) && error.to_string().contains(cause), "{error}");
        assert_eq!((stepper.reserve(width, height), board), (Err(error), start));
        assert_eq!(stepper.reserve(6, 6), Ok(()));
    }
}
