//! The cells of a file whose state is past 1.
//!
//! A reader gives them to its sink as live ones, so that they count wherever a pattern is placed, and
//! notes their states here.

use super::sink::{BoardSink, ListSink, Sink};
use crate::block::Point;
use crate::board::Board;
use crate::board::held::HeldRows;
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
    pub highest: Option<(u8, Location)>,
    pub memory_limit: usize,
}

impl Dying {
    /// Notes `count` cells of one state, from `(x, y)` rightward.
    pub fn add(&mut self, (x, y): Point, count: u64, state: u8, at: Location) -> Result<()> {
        self.highest = self.highest.filter(|&(highest, _)| highest >= state).or(Some((state, at)));
        self.lists.resize_with(8, || ListSink::new(None, self.memory_limit));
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
    pub fn into_layers(mut self, occupied: BoardSink, states: u16) -> Result<Vec<Board>> {
        let BoardSink { board, height, top_left, .. } = occupied;
        if self.highest.is_none() {
            return Ok(vec![board]);
        }
        self.flush()?;
        let region = crate::block::Region::new(top_left, board.width(), height);
        let blank = blank_layers(layers_for(states), &region, self.memory_limit)?;
        let fill = |(board, list): (Board, ListSink)| {
            let mut sink = BoardSink {
                board,
                held: HeldRows { own: 0..height, halos: [0, 0] },
                height,
                top_left,
            };
            list.copy_to(&mut sink).map(|()| sink.board)
        };
        let mut layers = blank.into_iter().zip(self.lists).map(fill).collect::<Result<Vec<_>>>()?;
        layers[0] ^= &board;
        Ok(layers)
    }
}
