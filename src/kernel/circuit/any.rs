//! The choice of a circuit.

pub use super::conway::Conway;
use super::general::General;
use super::life_like::LifeLike;
use crate::rule::Rule;

/// The fastest circuit that can run a rule.
#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "making a circuit must not allocate")]
pub enum AnyCircuit {
    Conway,
    LifeLike(LifeLike),
    General(General),
}

impl AnyCircuit {
    pub fn new(rule: Rule) -> AnyCircuit {
        match rule.masks() {
            _ if rule == Rule::CONWAY => AnyCircuit::Conway,
            Some(_) => AnyCircuit::LifeLike(LifeLike::new(rule)),
            None => AnyCircuit::General(General::new(rule)),
        }
    }

    /// The most vectors that it keeps of two rows.
    pub fn rolling_rows(&self) -> usize {
        match self {
            AnyCircuit::Conway | AnyCircuit::LifeLike(_) => 4,
            AnyCircuit::General(General::Hexagonal(_)) => 6,
            AnyCircuit::General(General::TruthTable(..)) => 8,
        }
    }
}
