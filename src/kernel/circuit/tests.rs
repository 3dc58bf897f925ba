//! Every circuit on all of its inputs, on every back end.

use super::*;
use crate::Backend;
use crate::kernel::{Job, MAX_LANES};

/// Runs a window over all 4096 blocks of 3x4 cells, 64 at a time, against plain counting.
struct Prove(Rule);

impl Job for Prove {
    fn run<V: Vector>(self, circuit: &impl Circuit) {
        for first in (0..1u64 << 12).step_by(64) {
            let pack = |bit: &dyn Fn(u64) -> bool| -> u64 {
                (0..64).map(|i| u64::from(bit(first + i)) << i).sum()
            };
            let cell = |at: u64| V::splat(pack(&|block| block >> at & 1 == 1));
            let row = |y: u64| Neighbours {
                left: cell(3 * y),
                centre: cell(3 * y + 1),
                right: cell(3 * y + 2),
            };
            let next = Window::new(row(0), row(1)).advance(circuit, [row(2), row(3)]);
            for (y, next) in next.into_iter().enumerate() {
                let expected = pack(&|block| {
                    let window = block >> (3 * y);
                    let neighbours = (window & 0b111_101_111).count_ones();
                    self.0.next_state(window & 0b000_010_000 != 0, neighbours as usize)
                });
                let mut lanes = [expected; MAX_LANES];
                next.store(&mut lanes);
                assert_eq!(lanes, [expected; MAX_LANES], "{}, row {y}, block {first}", self.0);
            }
        }
    }
}

#[test]
fn conways_circuits_are_right_on_all_inputs() {
    for backend in Backend::under_test() {
        backend.run(&Logic::Conway, Prove(Rule::CONWAY));
    }
}

/// The general circuit is linear in the rule's 18 bits, so the empty rule and the 18 rules of one
/// bit prove all 2^18. The other rules here check that it is.
#[test]
fn the_general_circuit_is_right_on_all_inputs() {
    let single_bits = (0..18).map(|bit| 1 << bit);
    let mixed = (0..32u32).map(|i| i.wrapping_mul(0x9e37_79b9) >> 14);
    for bits in single_bits.chain(mixed).chain([(1 << 18) - 1]) {
        let rule = Rule::from_masks(bits as u16 & 0x1ff, (bits >> 9) as u16).unwrap();
        for backend in Backend::under_test() {
            backend.run(&Logic::General(General::new(rule)), Prove(rule));
        }
    }
}

#[test]
fn conways_rule_gets_its_own_circuit() {
    assert!(matches!(Logic::new(Rule::CONWAY), Logic::Conway));
}
