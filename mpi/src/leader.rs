//! The whole board as rank 0 sees it. Each method gives an order, and then does rank 0's part.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use lifebits::internal::Draft;
use lifebits::world::Strip;
use lifebits_cli::bench::soups::Subject;
use lifebits_cli::job::simulation::Simulation;
use lifebits_cli::signals;

use crate::member::{Member, Order};

/// The generations in an order to step are doubled until it takes this long. Between two orders
/// the leader looks at the clock and for signals, and all ranks wait for it.
const USUAL_ORDER: Duration = Duration::from_millis(20);

/// A stepper is at full speed in calls of this many generations.
const FULL_SPEED_CALL: u64 = 64;

pub struct Leader<'a> {
    member: Member<'a>,
    generations_per_order: u64,
}

impl<'a> Leader<'a> {
    /// The other ranks must [follow](Member::follow), which they do until this is dropped.
    pub fn new(member: Member<'a>) -> Self {
        let is_alone = member.ranks.count() == 1;
        let generations_per_order =
            if is_alone { FULL_SPEED_CALL } else { member.strip.longest_step() };
        Self { member, generations_per_order }
    }

    /// Rank 0's strip, which also tells the rule, the edges and the generation.
    pub fn strip(&self) -> &Strip {
        &self.member.strip
    }

    pub fn bounds(&self) -> Option<(i64, i64, u64, u64)> {
        self.order(Order::Bound);
        self.member.bounds()
    }

    /// Proves that every rank can write a draft of `target`, and leaves nothing behind.
    pub fn check_reach(&self, target: &Path) -> Result<()> {
        signals::with_draft(|| {
            let draft = Draft::new(target)?;
            self.order(Order::Reach);
            self.member.reach(draft.path())
        })
    }

    /// Replaces `target`, once the rows of every rank are on the disk.
    pub fn save(&self, target: &Path) -> Result<()> {
        signals::with_draft(|| {
            let (draft, (width, height)) = (Draft::new(target)?, self.strip().size());
            // A client of NFS may fill out a page that lies past the file's end, over another's rows.
            draft.file().set_len(width.div_ceil(8) as u64 * height as u64)?;
            self.order(Order::Write);
            self.member.write(draft.path())?;
            Ok(draft.commit()?)
        })
    }

    fn order(&self, order: Order) {
        order.broadcast(self.member.ranks);
    }
}

impl Drop for Leader<'_> {
    fn drop(&mut self) {
        // After a panic the others may be waiting for another message, and the job is aborted.
        if !std::thread::panicking() {
            self.order(Order::End);
        }
    }
}

impl Subject for Leader<'_> {
    fn check(&mut self, generations: u64) -> Result<()> {
        self.order(Order::Check(generations));
        self.member.check(generations)
    }

    fn step(&mut self, generations: u64) -> Result<()> {
        self.order(Order::Step(generations));
        self.member.step(generations);
        Ok(())
    }

    fn threads_for(&self, generations: u64) -> usize {
        self.strip().threads_for(generations.min(self.strip().longest_step()))
    }
}

impl Simulation for Leader<'_> {
    fn generation(&self) -> u64 {
        self.strip().generation()
    }

    fn population(&self) -> u128 {
        self.order(Order::Count);
        self.member.population().into()
    }

    fn size(&self) -> Option<(usize, usize)> {
        Some(self.strip().size())
    }

    fn step_while(&mut self, mut left: u64, go_on: &mut dyn FnMut(u64) -> bool) -> Result<()> {
        loop {
            let (now, start) = (left.min(self.generations_per_order), Instant::now());
            self.step(now)?;
            left -= now;
            if now == self.generations_per_order && start.elapsed() < USUAL_ORDER {
                self.generations_per_order = now.saturating_mul(2);
            }
            if left == 0 || !go_on(self.generation()) {
                return Ok(());
            }
        }
    }
}
