//! The engines and their names.

use core::fmt;
use core::str::FromStr;

use crate::error::Error;

/// How a [`World`](crate::World) is stepped. Results never depend on it.
///
/// It parses from, and prints as, `auto`, `dense`, `tiles`, `hash` or `growing`.
///
/// ```
/// use lifebits::{Engine, World};
///
/// let mut world = World::new();
/// world.set_engine("hash".parse()?)?;
/// world.paste(&".O.\n..O\nOOO".parse::<lifebits::Board>()?, 0, 0)?;
/// world.step(4 << 40)?;
/// assert_eq!((world.engine(), world.bounds().unwrap().x), (Engine::Hash, 1 << 40));
/// # Ok::<(), lifebits::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Whichever of the others suits the pattern, changing as the pattern does.
    #[default]
    Auto,
    /// Computes every cell of a board.
    Dense,
    /// Skips what has settled, on a board or on the plane.
    Tiles,
    /// HashLife, for the plane: it computes no square twice, and so leaps over what repeats.
    Hash,
    /// Computes every cell of a board that grows around the pattern, on the plane or in a tube. It
    /// alone runs Generations and `B0` rules there. Needs the feature `generations`.
    Growing,
}

impl Engine {
    const ALL: [Engine; 5] =
        [Engine::Auto, Engine::Dense, Engine::Tiles, Engine::Hash, Engine::Growing];

    /// The name that it parses from and prints as.
    pub fn name(self) -> &'static str {
        match self {
            Engine::Auto => "auto",
            Engine::Dense => "dense",
            Engine::Tiles => "tiles",
            Engine::Hash => "hash",
            Engine::Growing => "growing",
        }
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Fails with [`Error::UnknownEngine`].
impl FromStr for Engine {
    type Err = Error;

    fn from_str(name: &str) -> Result<Engine, Error> {
        let found = Engine::ALL.into_iter().find(|engine| engine.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| Error::UnknownEngine(name.into()))
    }
}
