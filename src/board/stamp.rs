//! Laying one board on another: blended, and clipped or wrapped.

use core::ops::{BitAndAssign, BitOrAssign, BitXorAssign};
use core::str::FromStr;

use super::Board;
use crate::error::{Error, find_by_name};
use crate::kernel::cellwise::blend::Paste;
use crate::kernel::cellwise::{Area, Input, Output};
use crate::kernel::isa::Backend;
use crate::word::WORD;

/// What a cell becomes when another is laid on it. [`Board::paste_with`] has an example.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Blend {
    /// The new cell, dead or alive.
    #[default]
    Copy,
    /// Alive if either is.
    Or,
    /// Alive if both are.
    And,
    /// Alive if just one is.
    Xor,
    /// Alive if the old cell is, and the new one is not.
    Difference,
}

impl Blend {
    #[inline(always)]
    pub(crate) fn apply(self, old: u64, new: u64) -> u64 {
        match self {
            Blend::Copy => new,
            Blend::Or => old | new,
            Blend::And => old & new,
            Blend::Xor => old ^ new,
            Blend::Difference => old & !new,
        }
    }
}

/// Takes `copy`, `or`, `and`, `xor` or `difference`, and otherwise fails with [`Error::UnknownName`].
impl FromStr for Blend {
    type Err = Error;

    fn from_str(name: &str) -> Result<Blend, Error> {
        let all = [Blend::Copy, Blend::Or, Blend::And, Blend::Xor, Blend::Difference];
        find_by_name("blend", "copy or and xor difference", all, name)
    }
}

impl<S: AsRef<[u64]> + AsMut<[u64]>> Board<S> {
    /// Copies `source`, dead cells too, so that its top-left cell lands on `(x, y)`. What falls
    /// outside this board is clipped.
    ///
    /// ```
    /// let mut board = lifebits::Board::new(3, 2)?;
    /// board.paste(&"OO\n.O".parse::<lifebits::Board>()?, -1, 0);
    /// assert_eq!(board.to_string(), "O..\nO..\n");
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn paste<T: AsRef<[u64]>>(&mut self, source: &Board<T>, x: isize, y: isize) {
        self.paste_with(source, x, y, Blend::Copy);
    }

    /// As [`paste`](Board::paste), but blends the cells of `source` with those under them.
    ///
    /// ```
    /// let mut board: lifebits::Board = "OO..".parse()?;
    /// board.paste_with(&"OO".parse::<lifebits::Board>()?, 1, 0, lifebits::Blend::Xor);
    /// assert_eq!(board.to_string(), "O.O.\n");
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn paste_with<T: AsRef<[u64]>>(
        &mut self,
        source: &Board<T>,
        x: isize,
        y: isize,
        blend: Blend,
    ) {
        self.view_mut().blend(&source.view(), x as i128, y as i128, blend);
    }

    /// As [`paste_with`](Board::paste_with), but on a torus: what passes an edge comes in at the
    /// opposite one. A source that is larger than this board is laid over itself, in row order.
    ///
    /// ```
    /// let mut board = lifebits::Board::new(4, 1)?;
    /// board.paste_wrapped(&"OOO".parse::<lifebits::Board>()?, -1, 0, lifebits::Blend::Or);
    /// assert_eq!(board.to_string(), "OO.O\n");
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn paste_wrapped<T: AsRef<[u64]>>(
        &mut self,
        source: &Board<T>,
        x: isize,
        y: isize,
        blend: Blend,
    ) {
        let source = source.view();
        for (x, y) in places_on_torus(&source, x as i128, y as i128, (self.width, self.height)) {
            self.view_mut().blend(&source, x, y, blend);
        }
    }

    pub(crate) fn paste_far<T: AsRef<[u64]>>(&mut self, source: &Board<T>, x: i128, y: i128) {
        self.view_mut().blend(&source.view(), x, y, Blend::Copy);
    }
}

/// An operator that blends in a whole board of the same size.
macro_rules! operator {
    ($name:ident, $method:ident, $blend:expr, $meaning:literal) => {
        #[doc = $meaning]
        ///
        /// # Panics
        /// If the two differ in size. [`Board::paste_with`] takes any sizes.
        impl<S: AsRef<[u64]> + AsMut<[u64]>, T: AsRef<[u64]>> $name<&Board<T>> for Board<S> {
            #[track_caller]
            fn $method(&mut self, other: &Board<T>) {
                let (found, needed) = (other.size(), self.size());
                assert!(found == needed, "{}", Error::WrongSize { found, needed });
                self.paste_with(other, 0, 0, $blend);
            }
        }
    };
}

operator!(
    BitAndAssign,
    bitand_assign,
    Blend::And,
    "Keeps the cells that are alive on both boards."
);
operator!(BitOrAssign, bitor_assign, Blend::Or, "Adds the live cells of the other board.");
operator!(BitXorAssign, bitxor_assign, Blend::Xor, "Toggles the cells that the other board has.");

impl Board<&mut [u64]> {
    pub(crate) fn blend(&mut self, source: &Board<&[u64]>, x: i128, y: i128, blend: Blend) {
        self.blend_on(Backend::best(), source, (x, y), blend);
    }

    /// Not generic, so that the kernel is compiled in this crate, with this crate's profile.
    #[inline(never)]
    pub(crate) fn blend_on(
        &mut self,
        backend: Backend,
        source: &Board<&[u64]>,
        (x, y): (i128, i128),
        blend: Blend,
    ) {
        let columns = Overlap::new(x, source.width, self.width);
        let rows = Overlap::new(y, source.height, self.height);
        if columns.len == 0 || rows.len == 0 {
            return;
        }
        let area = Area { first_bit: columns.target % WORD, width: columns.len, height: rows.len };
        let start = rows.target * self.stride + columns.target / WORD;
        let target = Output { start, ..self.view_mut().into_operand() };

        // Bit 0 of the target's first word may take its cell from before the source's first word.
        let shift = columns.source.wrapping_sub(area.first_bit) % WORD;
        let start = rows.source * source.stride + columns.source / WORD;
        let start = start.wrapping_sub(usize::from(columns.source % WORD < area.first_bit));
        let source = Input { start, ..source.view().into_operand() };

        let lives = [(1, 0), (0, 1), (1, 1)].map(|(old, new)| blend.apply(old, new) == 1);
        backend.run_without_circuit(Paste { area, target, source, shift, lives });
    }
}

/// Where to lay clipped copies of `source`, so that together they are one that wraps round.
pub(crate) fn places_on_torus(
    source: &Board<&[u64]>,
    x: i128,
    y: i128,
    (width, height): (usize, usize),
) -> impl Iterator<Item = (i128, i128)> + use<> {
    let is_empty = [source.width, source.height, width, height].contains(&0);
    let along = move |start: i128, len: usize, period: usize| {
        let period = period as i128;
        let first = (!is_empty).then(|| start.rem_euclid(period));
        core::iter::successors(first, move |at| Some(at - period).filter(|at| at + len as i128 > 0))
    };
    let columns = along(x, source.width, width);
    along(y, source.height, height).flat_map(move |y| columns.clone().map(move |x| (x, y)))
}

/// Along one axis, the stretch that a source shares with the target that it is laid on.
pub(crate) struct Overlap {
    pub source: usize,
    pub target: usize,
    pub len: usize,
}

impl Overlap {
    pub fn new(offset: i128, source_len: usize, target_len: usize) -> Overlap {
        let clamp = |distance: i128| usize::try_from(distance.max(0)).unwrap_or(usize::MAX);
        let (source, target) = (clamp(-offset), clamp(offset));
        let len = source_len.saturating_sub(source).min(target_len.saturating_sub(target));
        Overlap { source, target, len }
    }
}
