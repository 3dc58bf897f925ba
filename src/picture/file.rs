//! A generation as a PNG file, and a run as a GIF.

use std::io::Write;
use std::num::NonZeroU64;
use std::path::Path;

use super::area::Area;
use super::encoders::{Gif, write_png};
use super::scale::Scale;
use super::viewport::Viewport;
use crate::error::Error::Interrupted;
use crate::format::Error;
use crate::world::save::{save, watch};
use crate::world::state::World;

/// The sizes in pixels that a small pattern is enlarged toward. One of twice that is shrunk.
const PNG_SIDE: u32 = 1024;
const GIF_SIDE: u32 = 512;
/// A GIF's limit, kept for PNG too.
const LONGEST_SIDE: u128 = u16::MAX as u128;
const MOST_PIXELS: u128 = 8192 * 8192;
const USUAL_FRAMES: u64 = 200;
const USUAL_DELAY: u16 = 60;

/// Which cells a [`Picture`] shows. Needs the feature `pictures`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Subject {
    /// The world's [`area`](World::area).
    #[default]
    All,
    /// Its [`core`](World::core).
    Core,
    /// These cells.
    Area(Area),
}

impl Subject {
    /// The cells that it means in this world at present.
    ///
    /// # Errors
    /// As for [`World::core`].
    pub fn area(self, world: &World) -> Result<Area, crate::error::Error> {
        match self {
            Subject::All => Ok(world.area()),
            Subject::Core => world.core(),
            Subject::Area(area) => Ok(area),
        }
    }

    /// Whether every generation of `world` has the same area.
    pub fn is_fixed(self, world: &World) -> bool {
        matches!((self, world.size()), (Subject::Area(_), _) | (Subject::All, Some(_)))
    }
}

/// How to draw a world in a PNG or a GIF. The default suits most patterns. Needs the feature
/// `pictures`.
///
/// A picture has at most 8192 x 8192 pixels in all, and 65,535 a side.
///
/// ```
/// use lifebits::world::{Picture, Scale};
///
/// let mut picture = Picture::default();
/// picture.scale = Scale::enlarged(4);
/// let mut file = Vec::new();
/// picture.write_gif(&lifebits::World::soup(64, 48, 7, 0.5)?, 100, &mut file, || true)?;
/// assert!(file.starts_with(b"GIF89a"));
/// # Ok::<(), lifebits::format::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Picture {
    /// The cells to show. A GIF shows all that this covers in any of its frames.
    pub subject: Subject,
    /// Without one, a small pattern is enlarged and a large one is shrunk.
    pub scale: Option<Scale>,
    /// The generations from one frame of a GIF to the next. Without it, there are at most 200 frames.
    pub every: Option<NonZeroU64>,
    /// The milliseconds from one frame of a GIF to the next. Without it, they are 60.
    pub delay: Option<u16>,
}

impl Picture {
    /// What a PNG of `world` would show.
    ///
    /// # Errors
    /// If the picture is past the limit, or memory is lacking.
    pub fn viewport(&self, world: &World) -> Result<Viewport, Error> {
        self.viewport_of(self.subject.area(world)?, PNG_SIDE)
    }

    /// Writes the present generation as a PNG.
    ///
    /// # Errors
    /// Those of [`viewport`](Picture::viewport) and of the output.
    pub fn write_png(&self, world: &World, mut output: impl Write) -> Result<(), Error> {
        let viewport = self.viewport(world)?;
        watch(&mut output, || true, |output| write_png(world, &viewport, output))
    }

    /// Writes the present generation and this many more as a GIF. It steps a copy of the world, and
    /// asks `go_on` every few milliseconds and after each frame.
    ///
    /// # Errors
    /// Those of [`write_png`](Picture::write_png) and [`World::step`], and one whose source is
    /// [`Interrupted`] once `go_on` has returned `false`.
    pub fn write_gif(
        &self,
        world: &World,
        generations: u64,
        output: impl Write,
        mut go_on: impl FnMut() -> bool,
    ) -> Result<(), Error> {
        let last = world.generation_after(generations)?;
        self.record_gif(&mut world.try_clone()?, generations, output, |world, most, _| {
            let goal = world.generation() + most.min(last - world.generation());
            world.step_while(goal - world.generation(), |_| go_on())?;
            match world.generation() == goal && go_on() {
                true => Ok(goal < last),
                false => Err(Interrupted.into()),
            }
        })
    }

    /// Writes a GIF of a run that the caller steps, so as to log it or to end it early. The run takes
    /// about so many `generations`, which only spaces the frames.
    ///
    /// `advance(world, most, is_trial)` steps by at most so many generations to the next frame, and
    /// returns whether the run goes on. Unless the subject [is fixed](Subject::is_fixed), it is first
    /// given a copy for a trial, which finds how far the cells spread.
    ///
    /// # Errors
    /// Those of [`write_png`](Picture::write_png) and of `advance`.
    pub fn record_gif(
        &self,
        world: &mut World,
        generations: u64,
        mut output: impl Write,
        mut advance: impl FnMut(&mut World, u64, bool) -> Result<bool, Error>,
    ) -> Result<(), Error> {
        let every = self.every.map_or(generations.div_ceil(USUAL_FRAMES - 1), NonZeroU64::get);
        let mut area = self.subject.area(world)?;
        if !self.subject.is_fixed(world) {
            let mut trial = |copy: &mut World| advance(copy, every, true);
            for_each_frame(&mut world.try_clone()?, &mut trial, &mut |copy| {
                if copy.bounds().is_some() {
                    area = area.union(self.subject.area(copy)?);
                }
                // This ends the trial at the first frame that makes the picture too large.
                self.viewport_of(area, GIF_SIDE).map(drop)
            })?;
        }
        let (viewport, delay) =
            (self.viewport_of(area, GIF_SIDE)?, self.delay.unwrap_or(USUAL_DELAY));
        let mut gif = Gif::new(viewport, delay, &mut output)?;
        for_each_frame(world, &mut |it| advance(it, every, false), &mut |it| gif.add_frame(it))?;
        gif.finish()
    }

    /// [`write_png`](Picture::write_png) to a file, as [`World::save_while`] writes one.
    ///
    /// # Errors
    /// Those of both.
    pub fn save_png(
        &self,
        world: &World,
        path: impl AsRef<Path>,
        go_on: impl FnMut() -> bool,
    ) -> Result<(), Error> {
        save(world, path.as_ref(), None, |output| {
            watch(output, go_on, |output| self.write_png(world, output))
        })
    }

    /// [`write_gif`](Picture::write_gif) to a file, as [`World::save_while`] writes one.
    ///
    /// # Errors
    /// Those of both.
    pub fn save_gif(
        &self,
        world: &World,
        generations: u64,
        path: impl AsRef<Path>,
        go_on: impl FnMut() -> bool,
    ) -> Result<(), Error> {
        save(world, path.as_ref(), None, |output| self.write_gif(world, generations, output, go_on))
    }

    fn viewport_of(&self, area: Area, usual_side: u32) -> Result<Viewport, Error> {
        let scale = self.scale.unwrap_or_else(|| area.scale_toward(usual_side));
        let (width, height) = area.size_at(scale);
        let fits = width.max(height) <= LONGEST_SIDE && width * height <= MOST_PIXELS;
        Viewport::of(area, scale).filter(|_| fits).ok_or_else(|| {
            Error::too_large(format_args!(
                "at the scale {scale} the picture is {width}x{height}, past the limit of \
                 {MOST_PIXELS} pixels, or {LONGEST_SIDE} a side"
            ))
        })
    }
}

/// Visits the first generation, the last, and those at intervals between.
fn for_each_frame(
    world: &mut World,
    advance: &mut dyn FnMut(&mut World) -> Result<bool, Error>,
    visit: &mut dyn FnMut(&World) -> Result<(), Error>,
) -> Result<(), Error> {
    visit(world)?;
    let mut goes_on = true;
    while goes_on {
        let shown = world.generation();
        goes_on = advance(world)?;
        if world.generation() > shown {
            visit(world)?;
        }
    }
    Ok(())
}
