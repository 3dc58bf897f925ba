//! The circuits that count neighbours, which keep the sum of each row.

use super::{Circuit, Length, Neighbours, Window};
use crate::kernel::vector::{Gates, Vector};

pub const PARITY: i32 = 0x96;
pub const MAJORITY: i32 = 0xe8;

/// For each position, a number from 0 to 3.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Sum<V> {
    pub ones: V,
    pub twos: V,
}

/// A full adder.
#[inline(always)]
pub fn add<V: Vector>(a: V, b: V, c: V) -> Sum<V> {
    let differ = a.xor(b);
    let ones = differ.xor(c);
    match V::GATES {
        Gates::TwoInputs => Sum { ones, twos: ones.xor(differ.or(b.xor(c))) },
        Gates::Select => Sum { ones, twos: differ.select(c, b) },
        Gates::ThreeInputs => {
            Sum { ones: V::gate::<PARITY>(a, b, c), twos: V::gate::<MAJORITY>(a, b, c) }
        }
    }
}

/// A rule, as a function of row sums.
pub trait Counting {
    const LENGTH: Length;

    /// The next state of a row of `cells`. `shared` are the sums of the pair that it is in, upper
    /// first, and `outer` is the sum of its other neighbour.
    ///
    /// The compiler computes the gates that depend on `shared` alone once for the pair.
    fn next<V: Vector>(&self, shared: [Sum<V>; 2], outer: Sum<V>, cells: V) -> V;
}

// SAFETY: a `Sum` is two vectors, in the layout of C.
#[allow(unsafe_code)]
unsafe impl<C: Counting> Circuit for C {
    const LENGTH: Length = <C as Counting>::LENGTH;
    type Row<V: Vector> = Sum<V>;

    #[inline(always)]
    fn row<V: Vector>(cells: Neighbours<V>) -> Sum<V> {
        add(cells.left, cells.centre, cells.right)
    }

    /// The second row is summed only after the first result, which leaves more registers free.
    #[inline(always)]
    fn advance<V: Vector>(
        &self,
        sums: &mut [Sum<V>; 2],
        cells: V,
        incoming: [Neighbours<V>; 2],
    ) -> [V; 2] {
        let ([above, upper], lower) = (*sums, C::row(incoming[0]));
        let next_upper = self.next([upper, lower], above, cells);
        *sums = [lower, C::row(incoming[1])];
        [next_upper, self.next([upper, lower], sums[1], incoming[0].centre)]
    }

    #[inline(always)]
    fn next_of<V: Vector>(&self, [a, b]: [Window<V, Sum<V>>; 2]) -> [V; 2] {
        [
            self.next([a.rows[1], a.rows[2]], a.rows[0], a.cells),
            self.next([b.rows[0], b.rows[1]], b.rows[2], b.cells),
        ]
    }
}
