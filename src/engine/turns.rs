//! The steppers of the growing board, which take turns if its background flashes.
//!
//! Under a `B0` rule without a board, a cell is kept as alive if it differs from the background, as
//! in Golly. Rules without `B0` then give the next differences, and the background is never stored.

use alloc::format;
use alloc::vec::Vec;

use super::name::Engine;
use super::resources::Resources;
use crate::error::Error;
use crate::geometry::Edges;
use crate::memory::reserve_exact;
use crate::rule::Rule;
use crate::rule::states::StateRule;
use crate::stepper::Stepper;
use crate::topology::Topology;

/// One stepper for all generations, or one for the even and one for the odd.
pub fn steppers(
    states: StateRule,
    topology: Topology,
    resources: Resources,
) -> Result<Vec<Stepper>, Error> {
    let (edges, engine) = match topology {
        Topology::Bounded(edges) => (edges, Engine::Dense),
        Topology::Tube(tube) if tube.is_joined => (Edges::Torus, Engine::Growing),
        _ => (Edges::Dead, Engine::Growing),
    };
    let (rule, chosen) = (states.rule(), resources.engine);
    let next = |cells| rule.next_cell(cells);
    let refuse = |cause| Err(Error::Unsupported(format!("{states} {cause}")));
    let rules: &[Rule] = if ![Engine::Auto, engine].contains(&chosen) {
        let name = if chosen == Engine::Hash { "HashLife" } else { chosen.name() };
        return refuse(format!(
            "with these edges ({topology}) takes the {engine} engine, not {name}"
        ));
    } else if engine == Engine::Dense || !rule.births_from_nothing() {
        &[rule]
    } else if states.states() > 2 {
        return refuse("is a Generations rule with B0, which needs a board".into());
    } else if next(!0) {
        &[Rule::from_fn(|cells| !next(!cells))]
    } else {
        &[Rule::from_fn(|cells| !next(cells)), Rule::from_fn(|cells| next(!cells))]
    };
    reserved(rules.iter().map(|&rule| resources.stepper(rule, edges)), (0, 0))
}

/// The same steppers, with their working memory for a board of this size.
pub fn reserved(
    steppers: impl IntoIterator<Item = Stepper>,
    size: (usize, usize),
) -> Result<Vec<Stepper>, Error> {
    let mut list = Vec::new();
    reserve_exact(&mut list, 2)?;
    list.extend(steppers);
    list.iter_mut().try_for_each(|it| it.reserve(size.0, size.1)).map(|()| list)
}
