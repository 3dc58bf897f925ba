//! The rules that are not Life-like. Their two circuits keep the same rows, so with a branch between
//! them they share one copy of the kernel.

use super::hexagonal::Hexagonal;
use super::lookup::Lookup;
use super::table::TruthTable;
use super::{Circuit, Length, Neighbours, Window};
use crate::kernel::vector::Vector;
use crate::rule::Rule;

#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "making a circuit must not allocate")]
pub enum General {
    Hexagonal(Hexagonal),
    /// The look-up stands in for the table's gates on the back ends that can run it.
    TruthTable(TruthTable, Lookup),
}

impl General {
    pub fn new(rule: Rule) -> General {
        Hexagonal::new(rule).map_or_else(|| General::table(rule), General::Hexagonal)
    }

    pub fn table(rule: Rule) -> General {
        General::TruthTable(TruthTable::new(rule), Lookup::new(rule))
    }
}

// SAFETY: `Neighbours` are three vectors, in the layout of C.
#[allow(unsafe_code)]
unsafe impl Circuit for General {
    const LENGTH: Length = Length::Long;
    type Row<V: Vector> = Neighbours<V>;

    #[inline(always)]
    fn row<V: Vector>(cells: Neighbours<V>) -> Neighbours<V> {
        cells
    }

    #[inline(always)]
    fn next_of<V: Vector>(&self, [first, second]: [Window<V, Neighbours<V>>; 2]) -> [V; 2] {
        match self {
            General::Hexagonal(circuit) => [circuit.next(first), circuit.next(second)],
            General::TruthTable(circuit, _) => {
                spare_the_other_arm();
                circuit.next_of([first.rows, second.rows])
            }
        }
    }
}

/// The table is a call, which makes its caller save every vector. Marking it as rare keeps that
/// saving out of the other arm.
#[cold]
fn spare_the_other_arm() {}
