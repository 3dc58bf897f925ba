//! Edges and rectangles.

/// What lies beyond the edge of a board.
///
/// ```
/// use lifebits::{Board, Edges, Rule, Stepper};
///
/// let mut board: Board = "OOO\n...\n...".parse()?;
/// Stepper::new(Rule::CONWAY, Edges::Torus).step(&mut board, 1);
/// assert_eq!(board.population(), 9);
/// # Ok::<(), lifebits::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edges {
    /// Cells that are always dead.
    #[default]
    Dead,
    /// The opposite edge. This is literal: on a 1x1 torus a cell is its own neighbour eight times.
    Torus,
}

/// A rectangle of cells, with positions of type `P` and sizes of type `S`.
///
/// ```
/// use lifebits::{Board, Rect};
///
/// let board: Board = "...\n.OO".parse()?;
/// assert_eq!(board.bounding_box(), Some(Rect { x: 1, y: 1, width: 2, height: 1 }));
/// # Ok::<(), lifebits::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect<P = usize, S = usize> {
    /// The leftmost column.
    pub x: P,
    /// The top row.
    pub y: P,
    /// The number of columns.
    pub width: S,
    /// The number of rows.
    pub height: S,
}
