//! Sides that are joined with a twist or a shift, which the kernel knows nothing about.
//!
//! The kernel steps such a board as a torus or with dead edges, one generation at a time. That
//! gets every cell right but those on the joined sides. So before each generation [`compute`] works
//! those out from the old cells, and after it [`write()`] puts them in.
//!
//! A *seam* is a pair of opposite sides, and each side has a *fringe* of three lines of cells.
//! Columns are packed into lines just as rows are, so that the same circuit serves both. A line
//! starts with a spare word, and has one more cell at each end. This is the top of a Klein bottle:
//!
//! ```text
//!   outside   i | l k j i | l      the bottom row, reversed
//!   edge      d | a b c d | a      the row whose next generation is wanted
//!   inside    h | e f g h | e
//! ```

use crate::board::Board;
use crate::geometry::{Edges, Sides};
use crate::kernel::circuit::any::AnyCircuit;
use crate::kernel::circuit::{Circuit, Job, Neighbours};
use crate::kernel::isa::Backend;
use crate::kernel::vector::{MAX_LANES, Vector};
use crate::kernel::walk::Walk;
use crate::word::{WORD, cell_mask, low_bits, merge, read_at, words_for};

type View<'a> = Board<&'a mut [u64]>;

/// The sides that the kernel gets wrong under these edges.
fn seams_of(edges: Edges) -> [Option<Sides>; 2] {
    match edges {
        Edges::Dead | Edges::Torus => [None, None],
        Edges::ShiftedTorus { sides, .. } | Edges::Klein { sides, .. } => [Some(sides), None],
        Edges::CrossSurface | Edges::Sphere => [Some(Sides::TopBottom), Some(Sides::LeftRight)],
    }
}

/// Whether these edges have any seam.
pub fn needed(edges: Edges) -> bool {
    seams_of(edges) != [None, None]
}

pub fn scratch_words(edges: Edges, width: usize, height: usize) -> usize {
    if width == 0 || height == 0 {
        return 0;
    }
    let lengths = seams_of(edges).into_iter().flatten().map(|sides| sides.length(width, height));
    lengths.map(|length| LINES * line_words(length)).sum()
}

/// Leaves the next generation of the joined sides in `scratch`. The board must have cells.
pub fn compute(
    edges: Edges,
    board: &View<'_>,
    scratch: &mut [u64],
    backend: Backend,
    circuit: &AnyCircuit,
) {
    let mut seams = lay_out(edges, board, scratch);
    for seam in seams.iter_mut().flatten() {
        seam.read(board);
        match edges {
            Edges::ShiftedTorus { shift, .. } => seam.join_shifted(shift),
            Edges::Klein { shifted, .. } => seam.join_reversed(shifted),
            Edges::CrossSurface => seam.join_reversed(false),
            Edges::Dead | Edges::Torus | Edges::Sphere => {}
        }
    }
    if let [Some(rows), Some(columns)] = &mut seams {
        if edges == Edges::Sphere {
            rows.join_to(columns);
            columns.join_to(rows);
        }
        rows.end_in(columns);
        columns.end_in(rows);
    } else {
        seams.iter_mut().flatten().for_each(Seam::wrap_ends);
    }
    for seam in seams.iter_mut().flatten() {
        seam.advance(backend, circuit);
    }
}

/// Writes what [`compute`] left onto the board.
pub fn write(edges: Edges, board: &mut View<'_>, scratch: &mut [u64]) {
    lay_out(edges, board, scratch).iter().flatten().for_each(|seam| seam.write(board));
}

/// The lines in a seam.
const LINES: usize = 8;

/// Whole vectors, and a word on either side.
fn line_words(length: usize) -> usize {
    words_for(length).next_multiple_of(MAX_LANES) + 2
}

fn lay_out<'a>(
    edges: Edges,
    board: &View<'_>,
    mut scratch: &'a mut [u64],
) -> [Option<Seam<'a>>; 2] {
    seams_of(edges).map(|sides| {
        let sides = sides?;
        let (length, depth) = match sides {
            Sides::TopBottom => (board.width(), board.height()),
            Sides::LeftRight => (board.height(), board.width()),
        };
        let mut line = || scratch.split_off_mut(..line_words(length));
        let mut fringe =
            || Some(Fringe { outside: line()?, edge: line()?, inside: line()?, next: line()? });
        let fringes = [fringe(), fringe()].map(|fringe| fringe.expect("the scratch was reserved"));
        Some(Seam { sides, length, depth, fringes })
    })
}

struct Fringe<'a> {
    outside: &'a mut [u64],
    edge: &'a mut [u64],
    inside: &'a mut [u64],
    /// The next generation of `edge`.
    next: &'a mut [u64],
}

struct Seam<'a> {
    sides: Sides,
    /// The cells along a side.
    length: usize,
    /// The cells from one side to the other.
    depth: usize,
    /// The top or the left comes first.
    fringes: [Fringe<'a>; 2],
}

impl Seam<'_> {
    /// The row or column of each fringe's edge, and of the line inside it.
    fn places(&self) -> [[usize; 2]; 2] {
        let last = self.depth - 1;
        [[0, last.min(1)], [last, last.saturating_sub(1)]]
    }

    fn read(&mut self, board: &View<'_>) {
        let places = self.places();
        for index in 0..words_for(self.length) {
            let words = match self.sides {
                Sides::TopBottom => {
                    let cells = cell_mask(self.length, index);
                    places.map(|rows| rows.map(|y| board.row_words(y)[index] & cells))
                }
                Sides::LeftRight => read_columns(board, places, index),
            };
            for (fringe, [edge, inside]) in self.fringes.iter_mut().zip(words) {
                (fringe.edge[1 + index], fringe.inside[1 + index]) = (edge, inside);
            }
        }
    }

    fn write(&self, board: &mut View<'_>) {
        let [first, second] = &self.fringes;
        let (last, length) = (self.depth - 1, self.length);
        for index in 0..words_for(length) {
            let words = [(0, first.next[1 + index]), (last, second.next[1 + index])];
            match self.sides {
                Sides::TopBottom => words.into_iter().for_each(|(y, word)| {
                    merge(&mut board.row_words_mut(y)[index], cell_mask(length, index), word);
                }),
                Sides::LeftRight => write_columns(board, words, index),
            }
        }
    }

    fn join_shifted(&mut self, shift: i32) {
        let (length, [first, second]) = (self.length, &mut self.fringes);
        let shift = i64::from(shift).rem_euclid(length as i64) as usize;
        for index in 0..words_for(length) {
            first.outside[1 + index] =
                read_around(second.edge, length, index * WORD + length - shift);
            second.outside[1 + index] = read_around(first.edge, length, index * WORD + shift);
        }
    }

    fn join_reversed(&mut self, shifted: bool) {
        let (length, [first, second]) = (self.length, &mut self.fringes);
        for index in 0..words_for(length) {
            let count = (length - index * WORD).min(WORD);
            let start = 2 * length - index * WORD - count - usize::from(shifted);
            let reversed = |line| read_around(line, length, start).reverse_bits() >> (WORD - count);
            first.outside[1 + index] = reversed(second.edge);
            second.outside[1 + index] = reversed(first.edge);
        }
    }

    /// Joins the top to the left, and the bottom to the right.
    fn join_to(&mut self, other: &Seam<'_>) {
        for (fringe, partner) in self.fringes.iter_mut().zip(&other.fringes) {
            let shared = words_for(self.length.min(other.length));
            fringe.outside.fill(0);
            fringe.outside[1..=shared].copy_from_slice(&partner.edge[1..=shared]);
        }
    }

    /// The other two sides are joined plainly, so each line runs on into itself.
    fn wrap_ends(&mut self) {
        for Fringe { outside, edge, inside, .. } in &mut self.fringes {
            for line in [outside, edge, inside] {
                let ends = [self.length - 1, 0].map(|at| cell(line, at));
                set_ends(line, self.length, ends);
            }
        }
    }

    /// The lines on the board end in the other seam's outside, and a corner lies beyond itself.
    fn end_in(&mut self, other: &Seam<'_>) {
        let beyond = |at| other.fringes.each_ref().map(|fringe| cell(fringe.outside, at));
        for ([edge, inside], fringe) in self.places().into_iter().zip(&mut self.fringes) {
            let corners = [0, self.length - 1].map(|at| cell(fringe.edge, at));
            set_ends(fringe.outside, self.length, corners);
            set_ends(fringe.edge, self.length, beyond(edge));
            set_ends(fringe.inside, self.length, beyond(inside));
        }
    }

    fn advance(&mut self, backend: Backend, circuit: &AnyCircuit) {
        let [first, second] = &mut self.fringes;
        if self.depth == 1 {
            // A board one cell deep has no inside.
            first.inside.copy_from_slice(second.outside);
            second.inside.copy_from_slice(first.outside);
        }
        for (lines, next) in [
            ([&*first.outside, first.edge, first.inside], &mut *first.next),
            ([&*second.inside, second.edge, second.outside], &mut *second.next),
        ] {
            let next = &mut next[1..];
            backend.run(circuit, Middle { sides: self.sides, length: self.length, lines, next });
        }
    }
}

fn cell(line: &[u64], at: usize) -> u64 {
    line[1 + at / WORD] >> (at % WORD) & 1
}

fn set_ends(line: &mut [u64], length: usize, [before, after]: [u64; 2]) {
    line[0] = before << (WORD - 1);
    merge(&mut line[1 + length / WORD], 1 << (length % WORD), after << (length % WORD));
}

/// A word of the cells from `start` on, taking the line as a ring. It goes round at most once.
fn read_around(line: &[u64], length: usize, start: usize) -> u64 {
    let start = start % length;
    let before_end = length - start;
    let after_end = if before_end < WORD { line[1] << before_end } else { 0 };
    read_at(&line[1..], start) & low_bits(before_end) | after_end
}

/// Word `index` of each of these columns, were it a row.
///
/// Each word turns by a bit for each row, past the column's own bit, so no cell needs a shift.
fn read_columns(board: &View<'_>, columns: [[usize; 2]; 2], index: usize) -> [[u64; 2]; 2] {
    let mut words = columns.map(|pair| pair.map(|x| (x, 0u64)));
    for y in (index * WORD..board.height().min((index + 1) * WORD)).rev() {
        let row = board.row_words(y);
        for (x, word) in words.as_flattened_mut() {
            *word = word.rotate_left(1) | row[*x / WORD] & 1 << (*x % WORD);
        }
    }
    words.map(|pair| pair.map(|(x, word)| word.rotate_right((x % WORD) as u32)))
}

/// Undoes [`read_columns`], for pairs of a column and its word.
fn write_columns(board: &mut View<'_>, columns: [(usize, u64); 2], index: usize) {
    let mut words = columns.map(|(x, word)| (x, word.rotate_left((x % WORD) as u32)));
    for y in index * WORD..board.height().min((index + 1) * WORD) {
        let row = board.row_words_mut(y);
        for (x, word) in &mut words {
            merge(&mut row[*x / WORD], 1 << (*x % WORD), *word);
            *word = word.rotate_right(1);
        }
    }
}

/// The next generation of the middle one of three lines, given from the top or from the left.
struct Middle<'a> {
    sides: Sides,
    length: usize,
    lines: [&'a [u64]; 3],
    next: &'a mut [u64],
}

impl Job for Middle<'_> {
    #[inline(always)]
    fn run<V: Vector, C: Circuit>(self, circuit: &C) {
        for index in (0..words_for(self.length)).step_by(V::LANES) {
            let a = along::<V>(&self.lines[0][index..]);
            let b = along::<V>(&self.lines[1][index..]);
            let c = along::<V>(&self.lines[2][index..]);
            let [above, middle, below] = match self.sides {
                Sides::TopBottom => [a, b, c],
                // Along a column, the cell that comes before is the one above.
                Sides::LeftRight => [
                    Neighbours { left: a.left, centre: b.left, right: c.left },
                    Neighbours { left: a.centre, centre: b.centre, right: c.centre },
                    Neighbours { left: a.right, centre: b.right, right: c.right },
                ],
            };
            let [next, _] = Walk::<V, C>::new(above, middle).advance(circuit, [below; 2]);
            next.store(&mut self.next[index..]);
        }
    }
}

/// The vector that starts at the second of these words, with its neighbours in the line.
#[inline(always)]
fn along<V: Vector>(words: &[u64]) -> Neighbours<V> {
    Neighbours::between(V::load(words), V::load(&words[1..]), V::load(&words[2..]))
}
