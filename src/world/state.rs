//! The world itself, and reading it.

use core::fmt;

use alloc::vec::Vec;

use super::watch::Watch;
use crate::block::Region;
use crate::board::Board;
use crate::engine::driver::Driver;
use crate::engine::resources::Resources;
use crate::error::Error;
use crate::geometry::{Edges, Rect};
use crate::kernel::isa::Backend;
use crate::layers::blank_layers;
use crate::memory::reserve_exact;
use crate::rule::Rule;
use crate::rule::states::StateRule;
use crate::topology::Topology;
use crate::word::{WORD, ones};

/// Cells on a board or on the unbounded plane, with their rule and their generation.
///
/// A board's top-left cell is `(0, 0)`, and `y` grows downward. A world keeps within its memory
/// limit, and a lack of memory is an error that leaves it usable. [`Options`](super::Options) has
/// every way to make one.
///
/// Wherever a method knows only dead and alive, a dying cell of Generations counts as alive. Under a
/// `B0` rule without a board, so does a cell that differs from the background. Both are as in Golly.
///
/// Two worlds are equal if they have the same cells, size, edges and rule, and so the same future.
/// Their generations may differ.
///
/// ```
/// let glider = ".O.\n..O\nOOO".parse::<lifebits::Board>()?;
/// let mut world = lifebits::World::new();
/// world.paste(&glider, 0, 0)?;
/// world.step(4000)?;
/// assert_eq!((world.generation(), world.population()), (4000, 5));
/// assert_eq!(world.window(1000, 1000, 3, 3)?, glider);
/// # Ok::<(), lifebits::Error>(())
/// ```
pub struct World {
    pub(crate) cells: Driver,
    pub(super) generation: u64,
    /// The cells have all of this, unless they share it with the watch.
    pub(super) memory_limit: usize,
    /// What [`World::step_until_stable`] has seen, if nothing else has changed the world since.
    pub(super) watch: Option<Watch>,
    /// The header of the file that it was read from.
    #[cfg(feature = "std")]
    pub(crate) header: Option<crate::format::Header>,
}

impl World {
    pub(super) fn of(cells: Driver) -> World {
        World {
            memory_limit: cells.resources().memory_limit,
            cells,
            generation: 0,
            watch: None,
            #[cfg(feature = "std")]
            header: None,
        }
    }

    /// A world like this one, but with other cells.
    pub(super) fn with_cells(&self, mut cells: Driver) -> World {
        cells.set_generation(self.generation);
        World {
            cells,
            watch: None,
            #[cfg(feature = "std")]
            header: self.header.clone(),
            ..*self
        }
    }

    /// What other cells may use in place of its own.
    pub(super) fn resources(&self) -> Resources {
        Resources { memory_limit: self.memory_limit, ..self.cells.resources() }
    }

    /// All but the cells that two worlds must share to have the same future.
    pub(super) fn frame(&self) -> impl PartialEq + use<> {
        let size = self.size();
        (self.state_rule(), size, reduced(self.topology(), size), self.cells.is_between_flashes())
    }

    /// Whether it is the plane, under a rule of two states that leaves empty space empty. Only such a
    /// world can be a tree, or spread too far for a board.
    pub(super) fn is_sparse(&self) -> bool {
        self.size().is_none() && !self.cells.needs_growing_board()
    }

    /// Whatever changes the cells, their rule or their generation goes through this.
    #[inline]
    pub(super) fn cells_mut(&mut self) -> &mut Driver {
        if self.watch.is_some() {
            self.watch = None;
            self.cells.set_memory_limit(self.memory_limit);
        }
        &mut self.cells
    }

    /// The generation that stepping by this many more would reach.
    ///
    /// # Errors
    /// [`Error::TooManyGenerations`] past 64 bits.
    pub fn generation_after(&self, generations: u64) -> Result<u64, Error> {
        let from = self.generation;
        from.checked_add(generations).ok_or(Error::TooManyGenerations { from, generations })
    }

    /// The generation of the file that it was read from, or 0, plus those stepped since.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Renumbers the present generation. No cell changes.
    pub fn set_generation(&mut self, generation: u64) {
        self.cells_mut().set_generation(generation);
        self.generation = generation;
    }

    /// The rule that it runs. Under Generations, that is only a part of the [`state_rule`](World::state_rule).
    pub fn rule(&self) -> Rule {
        self.cells.rule()
    }

    /// The rule that it runs, with its number of states.
    pub fn state_rule(&self) -> StateRule {
        self.cells.state_rule()
    }

    /// Runs another rule from now on.
    ///
    /// # Errors
    /// As for [`set_state_rule`](World::set_state_rule).
    pub fn set_rule(&mut self, rule: Rule) -> Result<(), Error> {
        self.set_state_rule(rule.into())
    }

    /// Runs another rule from now on, which may have another number of states.
    ///
    /// # Errors
    /// If a cell has a state that the rule lacks, the chosen engine cannot run the rule, or memory
    /// is lacking. Without the feature `generations`, a `B0` rule on the plane is
    /// [`Error::RuleFillsPlane`]. Nothing is then changed.
    pub fn set_state_rule(&mut self, rule: StateRule) -> Result<(), Error> {
        self.cells_mut().set_rule(rule).map(|()| self.cells.set_generation(self.generation))
    }

    /// What lies beyond the cells.
    pub fn topology(&self) -> Topology {
        self.cells.topology()
    }

    /// A board's width and height, or `None` on the plane and in a tube.
    pub fn size(&self) -> Option<(usize, usize)> {
        self.cells.size()
    }

    /// The back end that it runs on.
    pub fn backend(&self) -> Backend {
        self.cells.resources().backend
    }

    /// The threads that stepping by this many generations uses: fewer than it may, when there is
    /// too little work for them.
    pub fn threads_for(&self, generations: u64) -> usize {
        self.cells.threads_for(generations)
    }

    /// The most bytes that its cells and their working memory may take.
    pub fn memory_limit(&self) -> usize {
        self.memory_limit
    }

    /// The bytes that count toward the [`memory_limit`](World::memory_limit) at present.
    pub fn memory_used(&self) -> usize {
        self.cells.memory_used() + self.watch.as_ref().map_or(0, Watch::memory_used)
    }

    /// The number of live cells.
    pub fn population(&self) -> u128 {
        self.cells.population()
    }

    /// The smallest rectangle that holds every live cell, or `None` if there is none.
    pub fn bounds(&self) -> Option<Rect<i64, u64>> {
        self.cells.bounds()
    }

    /// Passes on every live cell, in words as [`Plane::live_words`](crate::Plane::live_words) has
    /// them, but in any order.
    pub(crate) fn visit_live_words(&self, visit: &mut dyn FnMut(i64, i64, u64)) {
        self.cells.for_each_block(&Region::EVERYWHERE, |block| {
            block.for_each_word(&Region::EVERYWHERE, |x, y, bits| visit(x as i64, y as i64, bits));
        });
    }

    /// The live cells as `(x, y)`, row by row and left to right.
    ///
    /// # Errors
    /// [`Error::MemoryLimit`] if the list that it sorts is past the memory limit by itself, or
    /// [`Error::OutOfMemory`]. That takes 24 bytes for each word that has live cells.
    pub fn live_cells(&self) -> Result<impl Iterator<Item = (i64, i64)> + use<>, Error> {
        let (most, mut count) = (self.memory_limit / size_of::<(i64, i64, u64)>(), 0);
        // A tree can have too many words to count.
        let could_fit = self.population() / WORD as u128 <= most as u128;
        if could_fit {
            self.visit_live_words(&mut |_, _, _| count += 1);
        }
        if !could_fit || count > most {
            return Err(Error::MemoryLimit { bytes: self.memory_limit });
        }
        let mut words = Vec::new();
        reserve_exact(&mut words, count)?;
        // Words of different blocks can overlap, but their live cells do not mingle.
        self.visit_live_words(&mut |x, y, bits| {
            let first = bits.trailing_zeros();
            words.push((y, x.wrapping_add(first.into()), bits >> first));
        });
        words.sort_unstable();
        Ok(words
            .into_iter()
            .flat_map(|(y, x, bits)| ones(bits).map(move |bit| (x + bit as i64, y))))
    }

    /// Whether a cell is alive. Whatever its edges, no cell outside a board is.
    pub fn get(&self, x: i64, y: i64) -> bool {
        self.cells.get(x, y)
    }

    /// Copies the rectangle whose top-left cell is `(x, y)` to a new board. Whatever lies outside
    /// a board is dead.
    ///
    /// # Errors
    /// [`Error::BoardPastLimit`] if the copy alone is past the memory limit, or
    /// [`Error::OutOfMemory`].
    pub fn window(&self, x: i64, y: i64, width: usize, height: usize) -> Result<Board, Error> {
        self.copy_of(&Region::new((x.into(), y.into()), width, height))
    }

    pub(super) fn copy_of(&self, region: &Region) -> Result<Board, Error> {
        let mut board = blank_layers(1, region, self.memory_limit)?.remove(0);
        self.cells.for_each_block(region, |block| block.add_to(board.view_mut(), region.corner()));
        Ok(board)
    }

    /// A copy of the whole of a board, or of the plane's [`bounds`](World::bounds).
    ///
    /// # Errors
    /// As for [`window`](World::window).
    pub fn to_board(&self) -> Result<Board, Error> {
        self.copy_of(&self.cells.extent())
    }

    /// A copy, which has a memory limit of its own and shares any threads.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`].
    pub fn try_clone(&self) -> Result<World, Error> {
        let mut cells = self.cells.try_clone()?;
        cells.set_memory_limit(self.memory_limit);
        Ok(self.with_cells(cells))
    }
}

/// Panics if memory is lacking, where [`World::try_clone`] gives an error.
impl Clone for World {
    fn clone(&self) -> World {
        self.try_clone().unwrap_or_else(|error| panic!("{error}"))
    }
}

impl PartialEq for World {
    fn eq(&self, other: &World) -> bool {
        self.frame() == other.frame() && self.cells.has_cells_of(&*other.cells)
    }
}

/// The edges, and apart from them a shift that is less than a whole turn and not negative.
fn reduced(topology: Topology, size: Option<(usize, usize)>) -> (Topology, i128) {
    let Topology::Bounded(Edges::ShiftedTorus { sides, shift }) = topology else {
        return (topology, 0);
    };
    let (width, height) = size.unwrap_or_default();
    match i128::from(shift).checked_rem_euclid(sides.length(width, height) as i128) {
        None | Some(0) => (Edges::Torus.into(), 0),
        Some(shift) => (Edges::ShiftedTorus { sides, shift: 0 }.into(), shift),
    }
}

impl Eq for World {}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World")
            .field("rule", &format_args!("{}", self.state_rule()))
            .field("topology", &self.topology())
            .field("size", &self.size())
            .field("generation", &self.generation)
            .field("population", &self.population())
            .field("bounds", &self.bounds())
            .finish_non_exhaustive()
    }
}
