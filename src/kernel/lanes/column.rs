//! One generation of a column of vectors, one vector for each row.

use core::cell::Cell;

use crate::kernel::circuit::any::{AnyCircuit, Conway};
use crate::kernel::circuit::general::General;
use crate::kernel::circuit::{Circuit, Neighbours};
use crate::kernel::vector::{Vector, VectorJob};
use crate::kernel::walk::Walk;

/// Advances all but the first and the last row of this many pairs. `read(i)` gives rows `2i` and
/// `2i + 1`, and `write(i, _)` takes rows `2i + 1` and `2i + 2`. A row is written only after it has
/// been read, so this may work in place.
#[inline(always)]
pub fn advance<V: Vector, C: Circuit>(
    circuit: &C,
    pairs: usize,
    mut read: impl FnMut(usize) -> [Neighbours<V>; 2],
    mut write: impl FnMut(usize, [V; 2]),
) {
    let [above, first] = read(0);
    let mut walk = Walk::<V, C>::new(above, first);
    for pair in 0..pairs - 1 {
        write(pair, walk.advance(circuit, read(pair + 1)));
    }
}

/// [`advance`] in place, for an even number of rows that are one lane wide, with dead cells on
/// either side. Returns the union of the rows that it replaced.
///
/// The circuit is chosen here, so that the long jobs around this are not compiled for each circuit.
#[inline(always)]
pub fn advance_within_lanes<V: Vector>(circuit: &AnyCircuit, rows: &mut [V]) -> V {
    V::in_own_function(
        #[inline(always)]
        || match circuit {
            AnyCircuit::General(General::TruthTable(_, lookup)) if V::LOOKS_UP => {
                advance_rows(lookup, rows)
            }
            AnyCircuit::Conway => advance_rows(&Conway, rows),
            AnyCircuit::LifeLike(circuit) => advance_rows(circuit, rows),
            AnyCircuit::General(circuit) => advance_rows(circuit, rows),
        },
    )
}

#[inline(always)]
fn advance_rows<V: Vector>(circuit: &impl Circuit, rows: &mut [V]) -> V {
    let rows = Cell::from_mut(rows).as_slice_of_cells();
    let (old, new) = (rows.as_chunks().0, rows[1..].as_chunks().0);
    let (new, dead, mut union) = (&new[..old.len() - 1], V::splat(0), V::splat(0));
    advance(
        circuit,
        old.len(),
        #[inline(always)]
        |pair| {
            let [upper, lower] = &old[pair];
            [
                Neighbours::between(dead, upper.get(), dead),
                Neighbours::between(dead, lower.get(), dead),
            ]
        },
        #[inline(always)]
        |pair, next| {
            let [upper, lower] = &new[pair];
            union = union.or(upper.replace(next[0]).or(lower.replace(next[1])));
        },
    );
    union
}

/// Work whose only use of the rule is [`advance_within_lanes`].
pub trait LaneJob {
    /// Must be `#[inline(always)]`.
    fn run<V: Vector>(self, circuit: &AnyCircuit);
}

impl<J: LaneJob> VectorJob for (J, &AnyCircuit) {
    #[inline(always)]
    fn run<V: Vector>(self) {
        self.0.run::<V>(self.1);
    }
}
