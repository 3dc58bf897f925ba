//! The sweep of woven rows that are just two vectors long.
//!
//! Such a row fits in registers, edges and all. So both columns go down the band together, with none
//! of the general sweep's bookkeeping, which so few columns would not repay.

use super::circuit::{Circuit, Neighbours, Window};
use super::sweep::{BAND, Rolling, left_of, right_of};
use super::vector::Vector;

/// Advances all but the last of `rows`.
///
/// # Safety
/// Each row must be valid for reading and writing two vectors, and `rolling` for two entries. Rows
/// may coincide.
#[inline(always)]
pub unsafe fn sweep_short<V: Vector, const WRAPS: bool>(
    circuit: &impl Circuit,
    rows: &[*mut u64; BAND + 1],
    rolling: *mut Rolling<V>,
) {
    V::in_own_frame(
        #[inline(always)]
        // SAFETY: `column` is 0 or 1, in a row or in `rolling`.
        || unsafe {
            let [even, odd] = read(rows[0]);
            let mut windows = [
                Window { sums: *rolling, cells: even },
                Window { sums: *rolling.add(1), cells: odd },
            ];
            for r in (0..BAND).step_by(2) {
                let upper = neighbours::<V, WRAPS>(read(rows[r + 1]));
                let lower = neighbours::<V, WRAPS>(read(rows[r + 2]));
                unroll!(column in [0, 1] {
                    let next = windows[column].advance(circuit, [upper[column], lower[column]]);
                    next[0].write(rows[r].add(column * V::LANES));
                    next[1].write(rows[r + 1].add(column * V::LANES));
                });
            }
            (*rolling, *rolling.add(1)) = (windows[0].sums, windows[1].sums);
        },
    );
}

/// # Safety
/// `row` must be valid for reading two vectors.
#[inline(always)]
unsafe fn read<V: Vector>(row: *const u64) -> [V; 2] {
    // SAFETY: the caller vouches for both.
    unsafe { [V::read(row), V::read(row.add(V::LANES))] }
}

#[inline(always)]
fn neighbours<V: Vector, const WRAPS: bool>([even, odd]: [V; 2]) -> [Neighbours<V>; 2] {
    let [before, after] = if WRAPS { [odd, even] } else { [V::splat(0); 2] };
    [
        Neighbours { left: left_of(odd, before), centre: even, right: odd },
        Neighbours { left: even, centre: odd, right: right_of(even, after) },
    ]
}
