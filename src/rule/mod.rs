//! A rule as a table of the 512 ways to fill a 3x3 square, and the notations that spell it.
//!
//! A *neighbourhood* is such a square, held in nine bits of a `u16`:
//!
//! ```text
//!   0 1 2
//!   3 4 5      Bit 4 is the cell whose next state the table gives.
//!   6 7 8
//! ```
//!
//! | File | Job |
//! |---|---|
//! | `states` | the number of states, as in `345/2/4` |
//! | `text` | picks the notation to parse or print |
//! | `counts` | `B3/S23`, with Hensel's letters or a smaller set of neighbours |
//! | `hensel` | the letter of each neighbourhood |
//! | `map` | `MAP` and the table itself |
//! | `wolfram` | `W110` |
//! | `names` | `Seeds`, and other well-known names |
//! | `stencil` | which cells of the square are neighbours |

mod counts;
mod error;
mod hensel;
mod map;
mod names;
pub mod states;
pub mod stencil;
mod text;
mod wolfram;

pub use error::RuleError;

/// What becomes of a cell, given the 3x3 square around it. Any function of those nine cells is a
/// rule, and two rules are equal if they always agree.
///
/// It parses from Golly's notations, and prints in the plainest one that can say it:
///
/// | Family | Examples |
/// |---|---|
/// | Life-like: only the number of neighbours matters | `B3/S23`, `b3s23`, `23/3` (survival first), `Life`, `Seeds` |
/// | the same with four or six neighbours | `B2/S013V`, `B2/S34H` |
/// | isotropic, in Hensel's letters | `B2-a/S12` |
/// | one-dimensional, with a row for each generation | `W110` |
/// | any other | `MAP` and the table in base 64 |
///
/// ```
/// use lifebits::Rule;
///
/// let high_life: Rule = "23/36".parse()?;
/// assert_eq!(high_life.to_string(), "B36/S23");
/// assert_eq!("B2ceikn/S12".parse::<Rule>()?.to_string(), "B2-a/S12");
/// assert_eq!("Life".parse(), Ok(Rule::CONWAY));
/// # Ok::<(), lifebits::RuleError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Rule {
    /// Bit `n` is set if `n` neighbours give a birth wherever they lie.
    birth: u16,
    /// Bit `n` is set if `n` neighbours let a cell survive wherever they lie.
    survival: u16,
    /// Whether those two masks say all that the table does.
    life_like: bool,
    /// A bit for each neighbourhood. The other fields follow from it.
    table: [u8; NEIGHBOURHOODS as usize / 8],
}

/// The number of ways to fill a 3x3 square.
const NEIGHBOURHOODS: u16 = 512;
/// The bit of a neighbourhood that holds the cell itself.
const CENTRE: u16 = 1 << 4;

const fn is_alive(neighbourhood: u16) -> bool {
    neighbourhood & CENTRE != 0
}

const fn neighbours(neighbourhood: u16) -> usize {
    (neighbourhood & !CENTRE).count_ones() as usize
}

impl Rule {
    /// Conway's Game of Life, `B3/S23`.
    ///
    /// ```
    /// assert_eq!(lifebits::Rule::CONWAY.to_string(), "B3/S23");
    /// ```
    pub const CONWAY: Rule = Rule::from_masks(0b1000, 0b1100).unwrap();

    /// The Life-like rule whose masks have bit `n` set if `n` neighbours give a birth, or survival.
    /// `None` if a mask has a bit past 8.
    ///
    /// ```
    /// use lifebits::Rule;
    ///
    /// assert_eq!(Rule::from_masks(1 << 3, 1 << 2 | 1 << 3), Some(Rule::CONWAY));
    /// assert_eq!(Rule::from_masks(1 << 9, 0), None);
    /// ```
    pub const fn from_masks(birth: u16, survival: u16) -> Option<Rule> {
        if birth >= 1 << 9 || survival >= 1 << 9 {
            return None;
        }
        let mut rule = Rule { birth, survival, life_like: true, table: [0; _] };
        let mut cells = 0;
        while cells < NEIGHBOURHOODS {
            let next = rule.next_state(is_alive(cells), neighbours(cells));
            rule.table[cells as usize / 8] |= (next as u8) << (cells % 8);
            cells += 1;
        }
        Some(rule)
    }

    /// The rule that `next` describes. It is called once for each neighbourhood, in the form that
    /// [`Rule::next_cell`] takes.
    ///
    /// ```
    /// use lifebits::{Board, Edges, Rule, Stepper};
    ///
    /// let falling = Rule::from_fn(|cells| cells >> 1 & 1 == 1); // copy the cell above
    /// let mut board: Board = "OO.\n...".parse()?;
    /// Stepper::new(falling, Edges::Dead).step(&mut board, 1);
    /// assert_eq!(board.to_string(), "...\nOO.\n");
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn from_fn(mut next: impl FnMut(u16) -> bool) -> Rule {
        let mut table = [0; _];
        // For dead and live cells, the counts that ever give a dead cell, and a live one.
        let mut counts = [[0; 2]; 2];
        for cells in 0..NEIGHBOURHOODS {
            let next = next(cells);
            table[usize::from(cells / 8)] |= u8::from(next) << (cells % 8);
            counts[usize::from(is_alive(cells))][usize::from(next)] |= 1 << neighbours(cells);
        }
        let [birth, survival] = counts.map(|[dead, live]: [u16; 2]| live & !dead);
        let life_like = counts.iter().all(|[dead, live]| dead & live == 0);
        Rule { birth, survival, life_like, table }
    }

    /// The birth and survival masks of a Life-like rule, as [`Rule::from_masks`] takes them.
    /// `None` if the rule also depends on where the neighbours lie.
    ///
    /// ```
    /// assert_eq!(lifebits::Rule::CONWAY.masks(), Some((1 << 3, 1 << 2 | 1 << 3)));
    /// ```
    #[inline]
    pub const fn masks(self) -> Option<(u16, u16)> {
        if self.life_like { Some((self.birth, self.survival)) } else { None }
    }

    /// Whether the middle cell of a 3x3 neighbourhood is alive in the next generation.
    ///
    /// Bit `3 * row + column` of the neighbourhood holds each cell, counted from the top left, so
    /// bit 4 is the cell itself. Bits past 8 are ignored.
    ///
    /// ```
    /// use lifebits::Rule;
    ///
    /// assert!(Rule::CONWAY.next_cell(0b000_000_111)); // born below a row of three
    /// assert!(!Rule::CONWAY.next_cell(0b000_010_000)); // alone
    /// ```
    #[inline]
    pub const fn next_cell(self, neighbourhood: u16) -> bool {
        let cells = neighbourhood % NEIGHBOURHOODS;
        self.table[cells as usize / 8] >> (cells % 8) & 1 == 1
    }

    /// Whether a cell with this many live neighbours, out of eight, is alive in the next
    /// generation wherever they lie. False for more than 8.
    ///
    /// That is all there is to a Life-like rule. Under any other, false may also mean that it
    /// depends on where they lie, which [`Rule::next_cell`] can tell.
    ///
    /// ```
    /// use lifebits::Rule;
    ///
    /// assert!(Rule::CONWAY.next_state(true, 2));
    /// assert!(!Rule::CONWAY.next_state(false, 2));
    /// ```
    #[inline]
    pub const fn next_state(self, alive: bool, neighbours: usize) -> bool {
        let counts = if alive { self.survival } else { self.birth };
        neighbours <= 8 && counts >> neighbours & 1 == 1
    }

    /// Whether this is a `B0` rule, under which empty space fills.
    ///
    /// ```
    /// assert!("B03/S23".parse::<lifebits::Rule>()?.births_from_nothing());
    /// # Ok::<(), lifebits::RuleError>(())
    /// ```
    pub const fn births_from_nothing(self) -> bool {
        self.next_state(false, 0)
    }
}

impl Default for Rule {
    fn default() -> Self {
        Rule::CONWAY
    }
}
