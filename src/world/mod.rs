//! A [`World`] is cells, their rule, their edges and their generation behind one face, whether the
//! cells lie on a board or on the unbounded plane. [`Options`] makes one, and a [`Viewport`] says
//! which part of it a picture shows. A [`Strip`] is one process's part of a board that several share.
//!
//! ```
//! use lifebits::world::{Options, Viewport};
//! use lifebits::Edges;
//!
//! let mut world = Options::new().with_topology(Edges::Torus).soup(640, 480, 7, 0.5)?;
//! world.step(100)?;
//!
//! let mut pixels = vec![[0; 3]; 320 * 240];
//! let viewport = Viewport::fitting(world.area(), 320, 240);
//! world.draw(&viewport, &mut pixels, lifebits::world::colour)?;
//! # Ok::<(), lifebits::Error>(())
//! ```

// `state` holds an engine and the generation, and the other modules each add one job to that.
mod edit;
#[cfg(feature = "std")]
pub(crate) mod file;
mod history;
#[cfg(feature = "std")]
pub(crate) mod losses;
pub(crate) mod options;
mod paste;
#[cfg(feature = "save")]
pub(crate) mod save;
mod stable;
pub(crate) mod state;
#[cfg(feature = "generations")]
mod states;
mod stepping;
mod tools;
mod watch;

pub use crate::engine::name::Engine;
pub use crate::picture::area::Area;
#[cfg(feature = "pictures")]
pub use crate::picture::file::{Picture, Subject};
pub use crate::picture::painter::Painter;
pub use crate::picture::rows::Rows;
pub use crate::picture::scale::Scale;
pub use crate::picture::shade::colour;
pub use crate::picture::viewport::Viewport;
pub use crate::strip::{Border, Share, Strip};
pub use crate::topology::{Topology, Tube};
pub use history::Stable;
#[cfg(feature = "std")]
pub use losses::Loss;
pub use options::Options;
pub use state::World;
pub use tools::Transform;
