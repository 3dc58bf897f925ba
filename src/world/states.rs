//! The states of a world's cells, for a rule that may have more than two.

use super::options::Options;
use super::state::World;
use crate::block::Region;
use crate::board::stamp::Blend;
use crate::error::Error;
use crate::generations::StateBoard;

/// These need the feature `generations`.
impl World {
    /// A cell's state: 0 if it is dead, 1 if it is alive, and more if it is dying.
    ///
    /// ```
    /// let mut world = lifebits::World::new();
    /// world.set_state_rule("Star Wars".parse()?)?;
    /// world.set_state(5, -5, 2)?;
    /// world.step(1)?;
    /// assert_eq!((world.state(5, -5), world.population()), (3, 1));
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn state(&self, x: i64, y: i64) -> u8 {
        self.cells.state(x, y)
    }

    /// Gives a cell a state.
    ///
    /// # Errors
    /// A state that the rule lacks, and those of [`set`](World::set).
    pub fn set_state(&mut self, x: i64, y: i64, state: u8) -> Result<(), Error> {
        self.check_within(x, y)?;
        self.stamp_states(&StateBoard::from_cells(&[state], 1, 1, 256)?, x, y, Blend::Copy)
    }

    /// [`window`](World::window) with the states.
    ///
    /// # Errors
    /// As for `window`.
    pub fn state_window(
        &self,
        x: i64,
        y: i64,
        width: usize,
        height: usize,
    ) -> Result<StateBoard, Error> {
        let region = Region::new((x.into(), y.into()), width, height);
        let layers = self.cells.copy_layers(&region, self.memory_limit)?;
        StateBoard::from_layers(layers, self.state_rule().states())
    }

    /// [`stamp`](World::stamp) with the states. [`Blend::Or`] copies the cells that are not dead.
    ///
    /// # Errors
    /// A state that the rule lacks; [`Error::Unsupported`] for dying cells with another blend than that and
    /// [`Blend::Copy`]; and those of `stamp`.
    pub fn stamp_states(
        &mut self,
        source: &StateBoard,
        x: i64,
        y: i64,
        blend: Blend,
    ) -> Result<(), Error> {
        self.stamp_layers(source.layers((x.into(), y.into())), blend)
    }
}

impl Options {
    /// The number of states of the chosen rule. Needs the feature `generations`.
    pub fn states(&self) -> u16 {
        self.rule.map_or(2, |rule| rule.states())
    }

    /// [`board`](Options::board) with the states. Needs the feature `generations`.
    ///
    /// # Errors
    /// A state that the rule lacks, and those of `board`.
    pub fn state_board(&self, board: StateBoard) -> Result<World, Error> {
        self.place(board.size(), || Ok(board.into_layers()))
    }
}
