//! Stepping the caller's own cells.

use std::cell::Cell;

use lifebits::{StateRule, Stepper};
use wasm_bindgen::prelude::*;

use crate::bytes::Bytes;

/// A stepper keeps a bit for each cell of its last board, so a larger call's is dropped.
const MOST_CELLS: usize = 1 << 25;

type Kept = Box<(String, String, Stepper, u16)>;

thread_local! {
    /// The last rule and edges as they were spelt, their stepper, and the number of states. Making
    /// one takes longer than a short call's work.
    static LAST: Cell<Option<Kept>> = const { Cell::new(None) };
}

#[wasm_bindgen]
pub fn step_cells(
    cells: &mut Bytes,
    width: usize,
    height: usize,
    generations: u64,
    rule: &str,
    edges: &str,
) -> Result<(), JsError> {
    let mut kept = match LAST.take() {
        Some(last) if last.0 == rule && last.1 == edges => last,
        _ => {
            let parsed: StateRule = rule.parse()?;
            let stepper = Stepper::new(parsed.rule(), edges.parse()?);
            Box::new((rule.into(), edges.into(), stepper, parsed.states()))
        }
    };
    let result = kept.2.step_state_cells(&mut cells.0, width, height, kept.3, generations);
    LAST.set((cells.0.len() <= MOST_CELLS).then_some(kept));
    Ok(result?)
}
