//! One generation of a flat board whose rows are single words.
//!
//! The rows above and below a vector are then the vector itself, moved by one lane. So what the
//! circuit keeps stays in registers, and this needs neither chunks nor planes.

use super::planes::vectors_of;
use crate::kernel::circuit::{Circuit, Neighbours, Window};
use crate::kernel::vector::{MAX_LANES, Vector};
use crate::word::low_bits;

/// `last` is a row's last cell. `WRAPS` is whether opposite edges meet, and `PADDED` whether a word may have padding.
#[inline(always)]
pub fn advance<V: Vector, C: Circuit, const WRAPS: bool, const PADDED: bool>(
    circuit: &C,
    mut rows: &mut [u64],
    last: usize,
) {
    let last = if PADDED { last } else { u64::BITS as usize - 1 };
    let [above, below] = if WRAPS { [rows[rows.len() - 1], rows[0]] } else { [0; 2] };
    let mut before = keep::<V, C, WRAPS, PADDED>(V::splat(above), last);
    let mut first = read::<V>(rows, 0, below);
    let mut at_first = keep::<V, C, WRAPS, PADDED>(first, last);
    while !rows.is_empty() {
        let is_inner = rows.len() >= 3 * V::LANES;
        let [second, third] = match is_inner {
            true => [V::load(&rows[V::LANES..]), V::load(&rows[2 * V::LANES..])],
            false => [read(rows, V::LANES, below), read(rows, 2 * V::LANES, below)],
        };
        let at_second = keep::<V, C, WRAPS, PADDED>(second, last);
        let at_third = keep::<V, C, WRAPS, PADDED>(third, last);
        let mut new = circuit.next_of([
            window::<V, C>([before, at_first, at_second], first),
            window::<V, C>([at_first, at_second, at_third], second),
        ]);
        if PADDED {
            let cells = V::splat(low_bits(last + 1));
            new = [cells.select(new[0], first), cells.select(new[1], second)];
        }
        if rows.len() < 2 * V::LANES {
            return V::store_pair_within(new, rows);
        }
        new[0].store(rows);
        new[1].store(&mut rows[V::LANES..]);
        (rows, before, first, at_first) = (&mut rows[2 * V::LANES..], at_second, third, at_third);
    }
}

/// The rows from `at` on, and then `below` in the lanes past the last.
#[inline(always)]
fn read<V: Vector>(rows: &[u64], at: usize, below: u64) -> V {
    static ONES_THEN_ZEROS: [[u64; MAX_LANES]; 2] = [[u64::MAX; _], [0; _]];
    match rows.len().saturating_sub(at) {
        0 => V::splat(below),
        count if count >= V::LANES => V::load(&rows[at..]),
        count => {
            let is_row = V::load(&ONES_THEN_ZEROS.as_flattened()[MAX_LANES - count..]);
            is_row.select(V::load_within(rows, at), V::splat(below))
        }
    }
}

/// What the circuit keeps of a vector of rows, whose last cell is `last`.
#[inline(always)]
fn keep<V: Vector, C: Circuit, const WRAPS: bool, const PADDED: bool>(
    centre: V,
    last: usize,
) -> C::Row<V> {
    let cells = if PADDED { centre.and(V::splat(low_bits(last + 1))) } else { centre };
    let (left, right) = (cells.shl(1), cells.shr(1));
    C::row(match WRAPS {
        true => {
            Neighbours { left: left.or(cells.shr(last)), centre, right: right.or(cells.shl(last)) }
        }
        false => Neighbours { left, centre, right },
    })
}

/// The window of the middle one of three consecutive vectors.
#[inline(always)]
fn window<V: Vector, C: Circuit>(
    [before, middle, after]: [C::Row<V>; 3],
    cells: V,
) -> Window<V, C::Row<V>> {
    let mut rows = [before, middle, after];
    let [above, middle, below] = rows.each_mut().map(vectors_of::<V, C>);
    for (plane, middle) in middle.iter().enumerate() {
        above[plane] = middle.lanes_up(above[plane]);
        below[plane] = middle.lanes_down(below[plane]);
    }
    Window { rows, cells }
}
