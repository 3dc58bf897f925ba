//! A board of states that grows, where it has no edge, so as to stay around its cells.
//!
//! It runs Generations on any edges, tubes, and `B0` rules on the plane. Every cell is computed, so
//! its cost follows the bounding box.
//!
//! A pattern spreads by at most a cell in a generation. So as many generations as the dead margin is
//! wide are exact, and then the cells are measured again. If they have come near an edge, or have
//! left most of the board, they move to the middle of a new one.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::cells::{Cells, Outcome, Progress, Request, Stop, Visitor};
use super::name::Engine;
use super::resources::Resources;
use super::turns::{reserved, steppers};
use crate::block::{Block, Point, Region};
use crate::board::Board;
use crate::board::stamp::Blend;
use crate::error::Error;
use crate::generations::StateBoard;
use crate::geometry::Rect;
use crate::layers::Layers;
use crate::memory::boxed;
use crate::rule::Rule;
use crate::rule::states::StateRule;
use crate::stepper::Stepper;
use crate::topology::Topology;
use crate::word::{WORD, words_for};

/// A new board has a margin of an eighth of the pattern, and at least this.
const LEAST_MARGIN: i128 = 32;

/// A margin that has shrunk below this is renewed.
const SPENT_MARGIN: i128 = 8;

/// In the time of a unit of work, this many words advance by a generation.
const WORDS_PER_WORK: u64 = 1 << 10;

pub struct GrowingBoard {
    cells: StateBoard,
    corner: Point,
    rule: StateRule,
    topology: Topology,
    /// For even generations and, if the background flashes, for odd ones.
    steppers: Vec<Stepper>,
    is_odd: bool,
    /// The generations that can be stepped before the cells are measured again.
    margin: u64,
    memory_limit: usize,
}

impl GrowingBoard {
    /// The `boards` are layers whose top-left cell is at `corner`, and which lie within any tube.
    pub fn new(
        (boards, corner): (Vec<Board>, Point),
        rule: StateRule,
        topology: Topology,
        resources: Resources,
    ) -> Result<GrowingBoard, Error> {
        let (steppers, memory_limit) =
            (steppers(rule, topology, resources)?, resources.memory_limit);
        let (width, height) = boards[0].size();
        check_fits((width, height), rule, &steppers, memory_limit)?;
        let cells = StateBoard::from_layers(boards, rule.states())?;
        let mut board = GrowingBoard {
            cells,
            corner,
            rule,
            topology,
            steppers,
            is_odd: false,
            margin: 0,
            memory_limit,
        };
        match topology {
            Topology::Tube(_) => {
                board.move_to(&board.frame_for(&board.states().occupied_region()))?
            }
            _ => board.steppers.iter_mut().try_for_each(|it| it.reserve(width, height))?,
        }
        Ok(board)
    }

    fn states(&self) -> Layers<'_> {
        self.cells.layers(self.corner)
    }

    /// The board that suits cells in this region.
    fn frame_for(&self, occupied: &Region) -> Region {
        let mut spans = occupied.spans().map(|span| {
            let margin = LEAST_MARGIN.max((span.end - span.start) / 8);
            span.start - margin..span.end + margin
        });
        // The rest of a word costs nothing.
        let spare = (spans[0].start - spans[0].end).rem_euclid(WORD as i128);
        spans[0] = spans[0].start - spare / 2..spans[0].end + spare - spare / 2;
        match self.topology {
            Topology::Bounded(_) => self.states().region(),
            endless => Region::of_spans(spans).across(endless),
        }
    }

    /// Both boards are held at once, within the limit. A failure changes nothing.
    fn move_to(&mut self, frame: &Region) -> Result<(), Error> {
        let mut ends = frame.spans().into_iter().flat_map(|span| [span.start, span.end]);
        ends.try_for_each(|end| i64::try_from(end).map(drop)).map_err(|_| Error::OutOfRange)?;
        let [width, height] = frame.size().map(|side| side.try_into().unwrap_or(usize::MAX));
        let needed = bytes_for((width, height), self.rule, &self.steppers);
        if needed > self.memory_limit.saturating_sub(self.memory_used()) {
            return Err(Error::MemoryLimit { bytes: self.memory_limit });
        }
        let mut cells = StateBoard::new(width, height, self.rule.states())?;
        let corner = frame.corner();
        if cells.size() != self.cells.size() {
            self.steppers = reserved(self.steppers.iter().cloned(), (width, height))?;
        }
        for (new, old) in cells.boards.iter_mut().zip(&self.cells.boards) {
            new.paste_far(old, self.corner.0 - corner.0, self.corner.1 - corner.1);
        }
        (self.cells, self.corner) = (cells, corner);
        Ok(())
    }

    /// The generations for which the board is as good as endless, once it has made room for some.
    fn measure(&mut self) -> Result<u64, Error> {
        let occupied = self.states().occupied_region();
        let frame = self.frame_for(&occupied);
        let endless = match self.topology {
            Topology::Bounded(_) => [false; 2],
            Topology::Tube(tube) => [tube.size().0 == 0, tube.size().1 == 0],
            Topology::Unbounded => [true; 2],
        };
        let margin_in = |board: &Region| {
            let spans = board.spans().into_iter().zip(occupied.spans()).zip(endless);
            let margins = spans.map(|((outer, inner), is_endless)| match is_endless {
                true => (inner.start - outer.start).min(outer.end - inner.end),
                false => u64::MAX.into(),
            });
            margins.min().unwrap_or(0)
        };
        let present = self.states().region();
        if margin_in(&present) < SPENT_MARGIN {
            self.move_to(&frame)?;
        } else if present.area() > 4 * frame.area() {
            // This only saves time.
            _ = self.move_to(&frame);
        }
        Ok(margin_in(&self.states().region()) as u64)
    }

    /// Steps by as many generations as the margin and the work allow, and at least one.
    fn step(&mut self, request: &mut Request<'_>, done: Progress) -> Result<Progress, Error> {
        let left = request.generations - done.generations;
        let populations =
            request.populations.get_mut(done.generations as usize..).unwrap_or_default();
        if self.margin == 0 {
            if self.size().is_none() && self.cells.boards.iter().all(Board::is_empty) {
                populations.fill(0);
                self.is_odd ^= left % 2 == 1;
                return Ok(Progress { work: 1, generations: left });
            }
            self.margin = self.measure()?;
        }
        let ((width, height), weight) = (self.cells.size(), self.rule().masks().map_or(8, |_| 1));
        let words = (words_for(width) * height * (self.cells.boards.len() + weight)) as u64;
        let cost = words / WORDS_PER_WORK + 1;
        let generations = match populations.is_empty() && self.steppers.len() == 1 {
            _ if words == 0 && populations.is_empty() => left,
            true => left.min(self.margin).min((request.work - done.work) / cost).max(1),
            false => 1,
        };
        let turn = usize::from(self.is_odd) % self.steppers.len();
        self.steppers[turn].step_states(&mut self.cells, generations)?;
        self.margin -= generations;
        self.is_odd ^= generations % 2 == 1;
        populations.iter_mut().take(1).for_each(|count| *count = self.cells.population());
        Ok(Progress { work: cost.saturating_mul(generations), generations })
    }

    fn blend_boards(
        &mut self,
        source: &[Board<&[u64]>],
        corner: Point,
        blend: Blend,
    ) -> Result<(), Error> {
        let can_add = ![Blend::And, Blend::Difference].contains(&blend);
        if self.rule.states() > 2 && (blend == Blend::Xor || source.len() > 1 && !can_add) {
            return Err(Error::Unsupported("Generations has no such blend of states".into()));
        }
        let blocks = source.iter().map(|cells| Block { corner, cells: cells.view() });
        let added = blocks.fold(Region::default(), |all, block| all.around(&block.bounds()));
        let present = self.states().region();
        let added = added.within(&self.frame_for(&added));
        if can_add && added.area() > 0 && present.around(&added) != present {
            self.move_to(&self.frame_for(&self.states().occupied_region().around(&added)))?;
        }
        self.margin = 0;
        self.cells.blend(source, (corner.0 - self.corner.0, corner.1 - self.corner.1), blend);
        Ok(())
    }
}

fn bytes_for((width, height): (usize, usize), rule: StateRule, steppers: &[Stepper]) -> usize {
    let Some(board) = Board::bytes_needed(width, height) else { return usize::MAX };
    let cells = board.saturating_mul(StateBoard::board_count(rule.states()));
    steppers.iter().map(|it| it.scratch_bytes(width, height)).fold(cells, usize::saturating_add)
}

fn check_fits(
    (width, height): (usize, usize),
    rule: StateRule,
    steppers: &[Stepper],
    limit: usize,
) -> Result<(), Error> {
    let first_layer = Board::bytes_needed(width, height).unwrap_or(0);
    Board::check_fits(
        width,
        height,
        bytes_for((width, height), rule, steppers) - first_layer,
        limit,
    )
}

impl Cells for GrowingBoard {
    fn engine(&self) -> Engine {
        if self.size().is_some() { Engine::Dense } else { Engine::Growing }
    }

    fn topology(&self) -> Topology {
        self.topology
    }

    fn layers(&self) -> Option<Layers<'_>> {
        Some(self.states())
    }

    fn rule(&self) -> Rule {
        self.rule.rule()
    }

    fn state_rule(&self) -> StateRule {
        self.rule
    }

    fn set_rule(&mut self, rule: StateRule, resources: Resources) -> Result<(), Error> {
        let steppers = steppers(rule, self.topology, resources)?;
        check_fits(self.cells.size(), rule, &steppers, self.memory_limit)?;
        self.steppers = reserved(steppers, self.cells.size())?;
        self.rule = rule;
        Ok(())
    }

    fn set_generation(&mut self, generation: u64) {
        self.is_odd = generation % 2 == 1;
    }

    fn is_between_flashes(&self) -> bool {
        self.is_odd && self.steppers.len() == 2
    }

    fn memory_used(&self) -> usize {
        bytes_for(self.cells.size(), self.rule, &self.steppers)
    }

    fn set_memory_limit(&mut self, bytes: usize) {
        self.memory_limit = bytes;
    }

    fn threads_for(&self, generations: u64) -> usize {
        let is_plain = self.rule.states() == 2 && self.steppers.len() == 1;
        let ((width, height), most) = (self.cells.size(), if is_plain { u64::MAX } else { 1 });
        self.steppers[0].threads_for(width, height, generations.min(most))
    }

    fn try_clone(&self) -> Result<Box<dyn Cells>, Error> {
        let (width, height) = self.cells.size();
        let mut cells = StateBoard::new(width, height, self.rule.states())?;
        cells.boards.iter_mut().zip(&self.cells.boards).for_each(|(new, old)| new.paste(old, 0, 0));
        let steppers = reserved(self.steppers.iter().cloned(), (width, height))?;
        Ok(boxed(GrowingBoard { cells, steppers, ..*self })?)
    }

    fn advance(&mut self, mut request: Request<'_>) -> Outcome {
        let mut done = Progress::default();
        while done.generations < request.generations && done.work < request.work {
            match self.step(&mut request, done) {
                Ok(more) => done += more,
                Err(error) => return (done, Err(error)),
            }
        }
        (done, Ok(()))
    }

    fn get(&self, x: i64, y: i64) -> bool {
        self.state(x, y) != 0
    }

    fn state(&self, x: i64, y: i64) -> u8 {
        self.states().state((x.into(), y.into()))
    }

    fn population(&self) -> u128 {
        self.cells.population().into()
    }

    fn bounds(&self) -> Option<Rect<i64, u64>> {
        self.states().bounds()
    }

    fn block_count(&self) -> u64 {
        1
    }

    fn visit(&self, region: &Region, visit: Visitor<'_>) -> Result<(), Stop> {
        self.states().visit(region, visit)
    }

    fn blend(&mut self, block: &Block<'_>, blend: Blend) -> Result<(), Error> {
        self.blend_boards(&[block.cells.view()], block.corner, blend)
    }

    fn blend_layers(&mut self, source: Layers<'_>, blend: Blend) -> Result<(), Error> {
        source.check(self.rule.states())?;
        self.blend_boards(&Vec::from_iter(source.blocks().map(|it| it.cells)), source.corner, blend)
    }

    fn clear(&mut self) {
        self.margin = 0;
        self.cells.boards.iter_mut().for_each(Board::clear);
    }

    #[cfg(feature = "std")]
    fn content(&self) -> crate::format::Content<'_> {
        match &self.cells.boards[..] {
            [board] => {
                crate::format::Content::Block(Block { corner: self.corner, cells: board.view() })
            }
            _ => crate::format::Content::States(self.states()),
        }
    }
}
