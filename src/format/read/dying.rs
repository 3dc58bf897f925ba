//! The cells of a file whose state is past 1.
//!
//! A reader gives them to its sink as live ones, so that they count wherever a pattern is placed, and
//! notes their states here.

use super::sink::{BoardSink, ListSink, Sink};
use crate::block::{Point, Region};
use crate::board::Board;
use crate::format::common::{Error, Location, Result};
use crate::layers::{blank_layers, layers_for};
use crate::word::{WORD, low_bits, ones};

#[derive(Default)]
pub struct Dying {
    /// For each bit of a state, the cells in which it differs from that of state 1.
    lists: Vec<ListSink>,
    /// The start of a word that the lists have not seen yet, and its cells for each of them.
    pending: (Point, [u64; 8]),
    /// The highest state so far, and where it first stands.
    highest: Option<(u8, Location)>,
}

impl Dying {
    /// Notes `count` cells of one state, from `(x, y)` rightward.
    pub fn add(
        &mut self,
        (x, y): Point,
        count: u64,
        state: u8,
        at: Location,
        limit: usize,
    ) -> Result<()> {
        self.highest = self.highest.filter(|&(highest, _)| highest >= state).or(Some((state, at)));
        self.lists.resize_with(8, || ListSink::new(None, limit));
        let offset = x.rem_euclid(WORD as i128);
        if self.pending.0 != (x - offset, y) {
            self.flush()?;
            self.pending.0 = (x - offset, y);
        }
        for bit in ones((state ^ 1).into()) {
            match offset as u64 + count.min(65) {
                ..=64 => self.pending.1[bit] |= low_bits(count as usize) << offset,
                _ => self.lists[bit].run((x, y), count)?,
            }
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        let mut words = self.lists.iter_mut().zip(std::mem::take(&mut self.pending.1));
        words.try_for_each(
            |(list, bits)| if bits == 0 { Ok(()) } else { list.word(self.pending.0, bits) },
        )
    }

    /// Fails if a cell has a state that a rule of so many lacks.
    pub fn check(&self, states: u16) -> Result<()> {
        let Some((state, at)) = self.highest.filter(|it| u16::from(it.0) >= states) else {
            return Ok(());
        };
        let cause = match states {
            2 => format!("a cell must be 0 or 1, not `{state}`"),
            _ => format!("the rule has only {states} states, and so no cell state `{state}`"),
        };
        Err(Error::malformed(cause).at(at))
    }

    /// The layers of the states, given the board of all the cells that are not dead.
    pub fn into_layers(
        mut self,
        occupied: BoardSink,
        states: u16,
        limit: usize,
    ) -> Result<Vec<Board>> {
        if self.highest.is_none() {
            return Ok(vec![occupied.board]);
        }
        self.flush()?;
        let region = Region::new((0, 0), occupied.board.width(), occupied.height);
        let mut layers = Vec::new();
        for (board, list) in
            blank_layers(layers_for(states), &region, limit)?.into_iter().zip(self.lists)
        {
            layers.push(
                list.copy_to(BoardSink { board, held: occupied.held.clone(), ..occupied })?.board,
            );
        }
        layers[0] ^= &occupied.board;
        Ok(layers)
    }
}
