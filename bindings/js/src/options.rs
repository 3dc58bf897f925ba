//! The ways to make a world.

use lifebits::generations::StateBoard;
use lifebits::world::Topology;
use wasm_bindgen::prelude::*;

use crate::bytes::Bytes;
use crate::world::World;

#[wasm_bindgen]
pub struct Options(lifebits::world::Options);

#[wasm_bindgen]
impl Options {
    #[wasm_bindgen(constructor)]
    pub fn new(
        rule: Option<String>,
        edges: Option<String>,
        width: Option<usize>,
        height: Option<usize>,
        engine: Option<String>,
        memory_limit: usize,
    ) -> Result<Options, JsError> {
        let mut options = lifebits::world::Options::new().with_memory_limit(memory_limit);
        if let Some(rule) = rule {
            options = options.with_rule_text(&rule)?;
        }
        if let Some(edges) = edges {
            options = options.with_topology(edges.parse::<Topology>()?);
        }
        if let Some((width, height)) = width.zip(height) {
            options = options.with_size(width, height);
        }
        if let Some(engine) = engine {
            options = options.with_engine(engine.parse()?);
        }
        Ok(Options(options))
    }

    pub fn empty(&self) -> Result<World, JsError> {
        World::of(self.0.empty()?)
    }

    pub fn read(&self, file: &Bytes) -> Result<World, JsError> {
        World::of(self.0.read(&file.0[..])?)
    }

    pub fn soup(
        &self,
        width: usize,
        height: usize,
        seed: u64,
        density: f64,
    ) -> Result<World, JsError> {
        World::of(self.0.soup(width, height, seed, density)?)
    }

    pub fn cells(&self, cells: &Bytes, width: usize, height: usize) -> Result<World, JsError> {
        let board = StateBoard::from_cells(&cells.0, width, height, self.0.states())?;
        World::of(self.0.state_board(board)?)
    }
}
