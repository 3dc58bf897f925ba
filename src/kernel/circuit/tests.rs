//! Every circuit on all of its inputs, on every back end.

use alloc::format;
use alloc::vec::Vec;

use super::any::AnyCircuit;
use super::general::General;
use super::{Circuit, Job, Neighbours};
use crate::kernel::isa::Backend;
use crate::kernel::vector::{MAX_LANES, Vector};
use crate::kernel::walk::Walk;
use crate::rule::Rule;

/// Walks over all 4096 blocks of 3x4 cells, 64 at a time, and compares with the rule's table.
struct Prove(Rule);

impl Job for Prove {
    fn run<V: Vector, C: Circuit>(self, circuit: &C) {
        for first in (0..1u16 << 12).step_by(64) {
            let pack = |bit: &dyn Fn(u16) -> bool| -> u64 {
                (0..64).map(|i| u64::from(bit(first + i)) << i).sum()
            };
            let cell = |at: u16| V::splat(pack(&|block| block >> at & 1 == 1));
            let row = |y: u16| Neighbours {
                left: cell(3 * y),
                centre: cell(3 * y + 1),
                right: cell(3 * y + 2),
            };
            let next = Walk::<V, C>::new(row(0), row(1)).advance(circuit, [row(2), row(3)]);
            for (y, next) in next.into_iter().enumerate() {
                let expected = pack(&|block| self.0.next_cell((block >> (3 * y)) % 512));
                let mut lanes = [expected; MAX_LANES];
                next.store(&mut lanes);
                assert_eq!(lanes, [expected; MAX_LANES], "{}, row {y}, block {first}", self.0);
            }
        }
    }
}

fn prove(circuit: &AnyCircuit, rule: Rule) {
    Backend::under_test().for_each(|backend| backend.run(circuit, Prove(rule)));
}

#[test]
fn conways_circuits_are_right_on_all_inputs() {
    assert!(matches!(AnyCircuit::new(Rule::CONWAY), AnyCircuit::Conway));
    prove(&AnyCircuit::Conway, Rule::CONWAY);
}

/// The circuit is linear in the rule's 18 bits, so the empty rule and the 18 rules of one bit prove
/// all 2^18. The other rules here check that it is.
#[test]
fn life_like_rules_are_right_on_all_inputs() {
    let single_bits = (0..18).map(|bit| 1 << bit);
    let mixed = (0..32u32).map(|i| i.wrapping_mul(0x9e37_79b9) >> 14);
    for bits in single_bits.chain(mixed).chain([(1 << 18) - 1]) {
        let rule = Rule::from_masks(bits as u16 & 0x1ff, (bits >> 9) as u16).unwrap();
        assert!(matches!(AnyCircuit::new(rule), AnyCircuit::LifeLike(_)));
        prove(&AnyCircuit::new(rule), rule);
        prove(&AnyCircuit::General(General::table(rule)), rule);
    }
}

#[test]
fn rules_that_are_not_life_like_are_right_on_all_inputs() {
    let letters = (1..=7).flat_map(|count| ('a'..='z').map(move |name| (count, name)));
    let texts =
        letters.flat_map(|(n, name)| [format!("B{n}{name}/S"), format!("B03/S{n}-{name}8")]);
    let isotropic = Vec::from_iter(texts.filter_map(|text| text.parse().ok()));
    assert_eq!(isotropic.len(), 2 * 49);
    let scrambled = (1..=16u32).map(|seed| {
        Rule::from_fn(|cells| (u32::from(cells) + seed).pow(3).wrapping_mul(0x9e37_79b9) >> 31 == 1)
    });
    let others = ["W30", "W110", "B3/S2-i34q", "B2n3/S23-q"].map(|text| text.parse().unwrap());
    for rule in isotropic.into_iter().chain(scrambled).chain(others) {
        assert_eq!(rule.masks(), None);
        prove(&AnyCircuit::new(rule), rule);
    }
}

/// This circuit too is linear in the rule's bits.
#[test]
fn rules_that_count_a_part_of_the_square_are_right_on_all_inputs() {
    let single_bits = |(suffix, most)| {
        (0..=most).flat_map(move |n| [format!("B{n}/S{suffix}"), format!("B/S{n}{suffix}")])
    };
    let texts = [("H", 6), ("V", 4)].into_iter().flat_map(single_bits);
    for text in texts.chain(["B2/S013V".into(), "B245/S3H".into()]) {
        let rule = text.parse().unwrap();
        assert!(
            matches!(AnyCircuit::new(rule), AnyCircuit::General(General::Hexagonal(_))),
            "{text}"
        );
        prove(&AnyCircuit::new(rule), rule);
        prove(&AnyCircuit::General(General::table(rule)), rule);
    }
}
