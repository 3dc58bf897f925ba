//! The library's `World`, in the types that can cross to JavaScript.

use std::hint::black_box;

use lifebits::format::{Comment, Format};
use lifebits::world::{Scale, Viewport, colour};
use lifebits::{Blend, Rect};
use wasm_bindgen::prelude::*;

use crate::bytes::Bytes;
use crate::output::Output;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

/// The memory that a new world must leave free. Small allocations, such as those of an error's
/// message, abort if they fail, so worlds must never fill the module's 4 GiB to the brim.
const SPARE_BYTES: usize = 4 << 20;

#[wasm_bindgen]
pub struct World(lifebits::World);

impl World {
    pub fn of(world: lifebits::World) -> Result<World, JsError> {
        // Without `black_box`, the compiler would remove an allocation that nothing uses.
        black_box(Bytes::with_room(SPARE_BYTES)?);
        Ok(World(world))
    }
}

#[wasm_bindgen]
impl World {
    pub fn try_clone(&self) -> Result<World, JsError> {
        World::of(self.0.try_clone()?)
    }

    pub fn step(&mut self, generations: u64, milliseconds: f64) -> Result<(), JsError> {
        // The clock is a call into JavaScript, which costs as much as a generation of a small board.
        let deadline = if milliseconds.is_finite() { now() + milliseconds } else { milliseconds };
        Ok(self.0.step_while(generations, |_| now() < deadline)?)
    }

    pub fn generation(&self) -> u64 {
        self.0.generation()
    }

    pub fn set_generation(&mut self, generation: u64) {
        self.0.set_generation(generation);
    }

    pub fn population(&self) -> u128 {
        self.0.population()
    }

    pub fn rule(&self) -> String {
        self.0.state_rule().to_string()
    }

    pub fn states(&self) -> u16 {
        self.0.state_rule().states()
    }

    pub fn set_rule(&mut self, rule: &str) -> Result<(), JsError> {
        Ok(self.0.set_state_rule(rule.parse()?)?)
    }

    pub fn edges(&self) -> String {
        self.0.topology().to_string()
    }

    pub fn engine(&self) -> String {
        self.0.engine().to_string()
    }

    pub fn memory_used(&self) -> usize {
        self.0.memory_used()
    }

    /// A board's width and height.
    pub fn size(&self) -> Option<Vec<usize>> {
        self.0.size().map(|(width, height)| vec![width, height])
    }

    /// The `x`, `y`, `width` and `height` of the live cells.
    pub fn bounds(&self) -> Option<Vec<JsValue>> {
        let Rect { x, y, width, height } = self.0.bounds()?;
        Some(vec![x.into(), y.into(), width.into(), height.into()])
    }

    /// The `x`, `y`, `width` and `height` of the bulk of the live cells.
    pub fn core(&self) -> Result<Vec<JsValue>, JsError> {
        let core = self.0.core()?;
        let ((x, y), (width, height)) = (core.centre(), core.size_at(Scale::ONE));
        let (width, height) = (width as i128, height as i128);
        Ok([x - width / 2, y - height / 2, width, height].map(JsValue::from).into())
    }

    /// The kind of each comment, followed by its text.
    pub fn comments(&self) -> Vec<String> {
        let kind = |comment: &Comment| match comment {
            Comment::Name(_) => "name",
            Comment::Author(_) => "author",
            _ => "text",
        };
        let pairs = self.0.comments().iter().flat_map(|comment| [kind(comment), comment.text()]);
        pairs.map(String::from).collect()
    }

    pub fn warnings(&self) -> Vec<String> {
        self.0.warnings().iter().map(ToString::to_string).collect()
    }

    pub fn losses(&self, format: &str) -> Result<Vec<String>, JsError> {
        Ok(self.0.losses(Format::for_writing(format)?).iter().map(ToString::to_string).collect())
    }

    pub fn whole_format(&self) -> String {
        let name = match self.0.whole_format() {
            Format::Macrocell => "mc",
            Format::Pbm => "pbm",
            _ => "rle",
        };
        name.into()
    }

    pub fn state(&self, x: i64, y: i64) -> u8 {
        self.0.state(x, y)
    }

    pub fn set(&mut self, x: i64, y: i64, state: u8) -> Result<(), JsError> {
        Ok(if state < 2 { self.0.set(x, y, state == 1) } else { self.0.set_state(x, y, state) }?)
    }

    pub fn paste(&mut self, source: &World, x: i64, y: i64) -> Result<(), JsError> {
        Ok(self.0.paste_world(&source.0, x, y, Blend::Copy)?)
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// A byte for each cell of the rectangle.
    pub fn window(&self, x: i64, y: i64, width: usize, height: usize) -> Result<Bytes, JsError> {
        let board = self.0.state_window(x, y, width, height)?;
        let mut cells = Bytes::zeros(width.saturating_mul(height))?;
        board.copy_to_cells(&mut cells.0)?;
        Ok(cells)
    }

    /// RGBA pixels. `scale` is the pixels for each cell, and `palette` has the RGBA of each shade.
    pub fn draw(
        &self,
        x: i128,
        y: i128,
        width: u32,
        height: u32,
        scale: f64,
        palette: Option<Vec<u8>>,
    ) -> Result<Bytes, JsError> {
        let scale = Scale::from_pixels(scale).ok_or_else(|| {
            JsError::new("scale must be 1, 2, 3 and so on, or 1/2, 1/4, 1/8 and so on")
        })?;
        let viewport = Viewport::new((x, y), width, height, scale);
        let paint = |shade: u8| match &palette {
            Some(palette) => palette.as_chunks().0[usize::from(shade)],
            None => {
                let [red, green, blue] = colour(shade);
                [red, green, blue, u8::MAX]
            }
        };
        let length = (width as usize).saturating_mul(height as usize).saturating_mul(4);
        let mut pixels = Bytes::zeros(length)?;
        self.0.draw(&viewport, pixels.0.as_chunks_mut().0, paint)?;
        Ok(pixels)
    }

    /// The `x`, `y` and `scale` at which a picture of this size shows the whole world.
    pub fn fit(&self, width: u32, height: u32) -> Vec<JsValue> {
        let viewport = Viewport::fitting(self.0.area(), width, height);
        let ((x, y), scale) = (viewport.cell_at(0, 0), viewport.scale());
        let scale = f64::from(scale.pixels_per_cell()) / scale.cells_per_pixel() as f64;
        vec![x.into(), y.into(), scale.into()]
    }

    pub fn write(&self, format: &str, output: Output) -> Result<(), JsError> {
        Ok(self.0.write(Format::for_writing(format)?, output)?)
    }
}
