//! The plane against a set of cells. The fuzz target and the tests share this.

use std::collections::BTreeSet;

use arbitrary::{Arbitrary, Unstructured};
use lifebits::{Backend, Board, Error, Plane, Rect, Rule, reference};

type Cells = BTreeSet<(i64, i64)>;

#[derive(Clone, Debug)]
pub struct Case {
    pub rule: Rule,
    pub memory_limit: usize,
    pub actions: Vec<Action>,
}

#[derive(Clone, Debug)]
pub enum Action {
    Step(u64),
    Set(i64, i64, bool),
    SetRun(i64, i64, u64),
    Paste(i64, i64, Board),
    Window(i64, i64, usize, usize),
    Clone,
    Clear,
}

/// Bounds the reference's time under rules that explode: no step starts once it has been spent.
const CELL_UPDATES: usize = 6000;

/// # Panics
/// If the plane differs from the set after any action, on any back end, or fails without cause.
pub fn check(case: &Case) {
    let new_plane = |backend| {
        Plane::new(case.rule).unwrap().with_backend(backend).with_memory_limit(case.memory_limit)
    };
    let mut planes: Vec<Plane> = Backend::under_test().map(new_plane).collect();
    let (mut cells, mut updates) = (Cells::new(), 0);
    for action in &case.actions {
        if updates > CELL_UPDATES {
            break;
        }
        let outcomes: Vec<_> = planes.iter_mut().map(|plane| apply(plane, action)).collect();
        assert!(outcomes.iter().all(|outcome| *outcome == outcomes[0]), "{outcomes:?}");
        match (action, &outcomes[0]) {
            (Action::Step(generations), outcome) => {
                for _ in 0..outcome.as_ref().map_or_else(|failure| failure.0, |()| *generations) {
                    updates += cells.len();
                    cells = reference::unbounded(&cells, case.rule);
                }
            }
            (&Action::Window(x, y, width, height), _) => {
                let window = planes[0].window(x, y, width, height).unwrap();
                let inside = cells.iter().filter_map(|&(cell_x, cell_y)| {
                    let column = usize::try_from(cell_x.checked_sub(x)?).ok()?;
                    window.try_get(column, usize::try_from(cell_y.checked_sub(y)?).ok()?)
                });
                assert!(inside.clone().all(|alive| alive));
                assert_eq!(inside.count() as u64, window.population());
            }
            (edit, Ok(())) => edit_cells(&mut cells, edit),
            (_, Err(_)) => {}
        }
        if let Err((_, cause)) = &outcomes[0] {
            check_cause(cause, case, action, &cells);
        }
        compare(&planes[0], &cells);
        assert!(planes.iter().all(|plane| *plane == planes[0]), "the back ends differ");
        assert!(planes[0].memory_used() <= case.memory_limit);
    }
}

/// A failure comes with the generations done.
fn apply(plane: &mut Plane, action: &Action) -> Result<(), (u64, Error)> {
    let edited = match *action {
        Action::Step(generations) => {
            let stepped = plane.step(generations);
            return stepped.map_err(|error| (error.generations_done(), error.cause().clone()));
        }
        Action::Set(x, y, alive) => plane.set(x, y, alive),
        Action::SetRun(x, y, len) => plane.set_run(x, y, len),
        Action::Paste(x, y, ref board) => plane.paste(board, x, y),
        Action::Window(..) => Ok(()),
        Action::Clone => {
            *plane = plane.clone();
            Ok(())
        }
        Action::Clear => {
            plane.clear();
            Ok(())
        }
    };
    edited.map_err(|cause| (0, cause))
}

fn edit_cells(cells: &mut Cells, action: &Action) {
    let mut set = |cell, alive| if alive { cells.insert(cell) } else { cells.remove(&cell) };
    match *action {
        Action::Set(x, y, alive) => _ = set((x, y), alive),
        Action::SetRun(x, y, len) => (0..len as i64).for_each(|i| _ = set((x + i, y), true)),
        Action::Paste(x, y, ref board) => {
            for row in 0..board.height() {
                for column in 0..board.width() {
                    set((x + column as i64, y + row as i64), board.get(column, row));
                }
            }
        }
        Action::Clear => cells.clear(),
        _ => {}
    }
}

fn check_cause(cause: &Error, case: &Case, action: &Action, cells: &Cells) {
    let near_end =
        |x: i64, y: i64, by: u64| x.unsigned_abs().max(y.unsigned_abs()) > (1 << 63) - by;
    match (cause, action) {
        (Error::MemoryLimit { bytes, .. }, _) => {
            assert!(*bytes == case.memory_limit && *bytes < 1 << 20)
        }
        (Error::OutOfRange, Action::Step(_)) => {
            assert!(cells.iter().any(|&(x, y)| near_end(x, y, 128)))
        }
        (Error::OutOfRange, &Action::Set(x, y, _)) => assert!(near_end(x, y, 128)),
        (Error::OutOfRange, &(Action::SetRun(x, y, _) | Action::Paste(x, y, _))) => {
            assert!(near_end(x, y, 128 + MAX_EXTENT as u64));
        }
        _ => panic!("{action:?} failed: {cause}"),
    }
}

fn compare(plane: &Plane, cells: &Cells) {
    let mut in_row_order = Vec::from_iter(cells.iter().copied());
    in_row_order.sort_by_key(|&(x, y)| (y, x));
    assert_eq!(Vec::from_iter(plane.live_cells()), in_row_order);
    assert_eq!(plane.population(), cells.len() as u64);
    for &(x, y) in cells.iter().take(20) {
        assert!(plane.get(x, y));
        assert_eq!(plane.get(x + 1, y), cells.contains(&(x + 1, y)));
    }
    let bounds = cells.first().zip(cells.last()).map(|(&(x, _), &(right, _))| {
        let (y, bottom) = (in_row_order[0].1, in_row_order[cells.len() - 1].1);
        Rect { x, y, width: right.abs_diff(x) + 1, height: bottom.abs_diff(y) + 1 }
    });
    assert_eq!(plane.bounding_box(), bounds);
}

/// The longest side of an edit or a window: more than two tiles.
const MAX_EXTENT: usize = 120;

impl<'a> Arbitrary<'a> for Case {
    fn arbitrary(u: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        let rule =
            Rule::from_masks(2 * u.int_in_range(0..=255)?, u.int_in_range(0..=511)?).unwrap();
        let rule = if u.arbitrary()? { rule } else { Rule::CONWAY };
        let memory_limit = if u.ratio(3, 4)? { usize::MAX } else { u.int_in_range(0..=12_000)? };
        let origins = [0, 0, 0, -1 << 40, i64::MAX - 110, i64::MIN + 110];
        let origin = (*u.choose(&origins)?, *u.choose(&origins)?);
        let actions = (0..u.int_in_range(2..=12)?).map(|_| arbitrary_action(u, origin));
        Ok(Case { rule, memory_limit, actions: actions.collect::<Result<_, _>>()? })
    }
}

fn arbitrary_action(u: &mut Unstructured<'_>, origin: (i64, i64)) -> arbitrary::Result<Action> {
    let (x, y) = if u.ratio(15, 16)? { origin } else { u.arbitrary()? };
    let x = x.saturating_add(u.int_in_range(-70..=70)?);
    let y = y.saturating_add(u.int_in_range(-45..=45)?);
    Ok(match u.int_in_range(0..=15)? {
        0..=3 => Action::Step(u.int_in_range(0..=25)?),
        // Tiles sleep only between calls of the same length, or of multiples of 6.
        4..=6 => Action::Step(*u.choose(&[1, 6, 12])?),
        7..=8 => Action::Set(x, y, u.arbitrary()?),
        9 => Action::SetRun(x, y, u.int_in_range(0..=MAX_EXTENT as u64)?),
        10..=13 => {
            let width = u.int_in_range(0..=MAX_EXTENT)? / u.int_in_range(1..=8)?;
            let height = u.int_in_range(0..=300 / width.max(5))?;
            Action::Paste(
                x,
                y,
                Board::soup(width, height, u.arbitrary::<u8>()?.into(), 0.4).unwrap(),
            )
        }
        14 => {
            Action::Window(x, y, u.int_in_range(0..=MAX_EXTENT)?, u.int_in_range(0..=MAX_EXTENT)?)
        }
        _ => u.choose(&[Action::Clone, Action::Clear])?.clone(),
    })
}
