//! Which part of the world is on the screen.

use crate::picture::{Area, Scale, Viewport};
use crate::world::World;

/// A pan moves the picture by this many pixels.
const PAN_PIXELS: usize = 8;

pub struct Camera {
    centre: (i128, i128),
    pub scale: Scale,
    /// The area to keep on the screen, until the viewer pans or zooms. It only grows, so that the
    /// picture holds still while a pattern pulses.
    following: Following,
}

#[derive(Clone, Copy)]
enum Following {
    Nothing,
    FromNextFrame,
    Area(Area),
}

impl Camera {
    pub fn new() -> Self {
        Self { centre: (0, 0), scale: Scale::ONE, following: Following::FromNextFrame }
    }

    pub fn fit(&mut self) {
        self.following = Following::FromNextFrame;
    }

    pub fn pan(&mut self, right: i128, down: i128) {
        let step = self.scale.cells_in(PAN_PIXELS);
        let moved =
            |from: i128, by: i128| (from + by * step).clamp(i64::MIN.into(), i64::MAX.into());
        self.centre = (moved(self.centre.0, right), moved(self.centre.1, down));
        self.following = Following::Nothing;
    }

    pub fn zoom(&mut self, change: fn(Scale) -> Scale) {
        self.scale = change(self.scale);
        self.following = Following::Nothing;
    }

    /// What to show of `world` in `width` x `height` pixels.
    pub fn viewport(&mut self, world: &World, width: usize, height: usize) -> Viewport {
        let followed = match self.following {
            Following::Nothing => None,
            Following::FromNextFrame => Some(Area::around(world)),
            Following::Area(area) => Some(area.including(world)),
        };
        if let Some(area) = followed {
            self.following = Following::Area(area);
            (self.centre, self.scale) = (area.centre(), area.scale_to_fit(width, height));
        }
        Viewport::centred_on(self.centre, width, height, self.scale)
    }
}
