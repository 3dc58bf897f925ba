//! What every rank does with its strip. All ranks do each of these things together.

use std::ffi::OsStr;
use std::fs::{File, OpenOptions};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use lifebits::internal::Draft;
use lifebits::world::{Share, Strip};
use lifebits::{Error, Rect};
use lifebits_cli::bench::check::Prediction;
use lifebits_cli::memory::Limit;
use lifebits_cli::signals;
use lifebits_cli::units::parse_positive;

use crate::ranks::{LONGEST_MESSAGE, Ranks};

/// The flags that say how a board is shared.
#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The rows that neighbouring ranks exchange, and so the generations between two exchanges
    /// [default: the square root of a rank's rows, up to 64]
    #[arg(long, value_name = "ROWS", value_parser = parse_positive, help_heading = "Engine")]
    halo: Option<u64>,
}

impl Args {
    /// This rank's share.
    pub fn share(&self, ranks: &Ranks) -> Share {
        let share = Share::new(ranks.index(), ranks.count());
        self.halo.map_or(share, |rows| share.with_halo(rows.try_into().unwrap_or(usize::MAX)))
    }
}

/// Puts an error of making a strip in terms of ranks and flags.
pub fn explain(error: anyhow::Error, limit: Limit) -> anyhow::Error {
    match error.chain().find_map(|cause| cause.downcast_ref()) {
        Some(Error::TooManyStrips { height, count, .. }) => {
            anyhow!("there are more ranks ({count}) than the board has rows ({height})")
        }
        Some(Error::NoStrips(edges)) => {
            anyhow!("the edges must be dead or torus, not {edges} (see --edges and --size)")
        }
        Some(Error::BoardPastLimit { .. }) => limit.explain(error).context("a rank's strip"),
        _ => limit.explain(error),
    }
}

/// What the leader asks all ranks to do next.
#[derive(Clone, Copy)]
pub enum Order {
    Step(u64),
    Check(u64),
    Count,
    Bound,
    Reach,
    Write,
    End,
}

impl Order {
    /// Returns the leader's order on every rank.
    pub fn broadcast(self, ranks: &Ranks) -> Order {
        let numbers = match self {
            Order::Step(generations) => [0, generations],
            Order::Count => [1, 0],
            Order::Bound => [2, 0],
            Order::Reach => [3, 0],
            Order::Write => [4, 0],
            Order::Check(generations) => [5, generations],
            Order::End => [6, 0],
        };
        match ranks.numbers_of_leader(numbers) {
            [0, generations] => Order::Step(generations),
            [1, _] => Order::Count,
            [2, _] => Order::Bound,
            [3, _] => Order::Reach,
            [4, _] => Order::Write,
            [5, generations] => Order::Check(generations),
            _ => Order::End,
        }
    }
}

/// A rank with its strip.
pub struct Member<'a> {
    pub ranks: &'a Ranks,
    pub strip: Strip,
}

impl<'a> Member<'a> {
    /// Fails on every rank, unless each has made a strip of the same board.
    pub fn new(ranks: &'a Ranks, strip: Result<Strip>) -> Result<Self> {
        let mut strip = ranks.agree(strip)?;
        let ((width, height), stepper) = (strip.size(), strip.stepper());
        let (rule, edges, generation) = (stepper.rule(), stepper.edges(), strip.generation());
        let own = format!("{width}x{height}, {rule}, {edges}, generation {generation}");
        let leaders = String::from_utf8(ranks.bytes_of(0, own.as_bytes()))?;
        let mut check = || {
            ensure!(own == leaders, "it has another board ({own}) than rank 0 ({leaders})");
            let fits = strip.borders(u64::MAX).iter().all(|it| it.own.len() <= LONGEST_MESSAGE);
            ensure!(fits, "a halo is past the limit of 16 GiB for a message (see --halo)");
            Ok(())
        };
        ranks.agree(check())?;
        Ok(Self { ranks, strip })
    }

    /// Carries out the leader's orders until it is done. The results, and any errors, are the
    /// leader's to report.
    pub fn follow(mut self) {
        loop {
            match Order::End.broadcast(self.ranks) {
                Order::Step(generations) => self.step(generations),
                Order::Check(generations) => _ = self.check(generations),
                Order::Count => _ = self.population(),
                Order::Bound => _ = self.bounds(),
                Order::Reach => _ = self.reach(Path::new("")),
                Order::Write => _ = self.write(Path::new("")),
                Order::End => return,
            }
        }
    }

    /// Returns when all ranks have stepped. A signal to stop any of them has then reached them all.
    pub fn step(&mut self, mut generations: u64) {
        while generations > 0 {
            let now = generations.min(self.strip.longest_step());
            self.ranks.exchange(self.strip.borders(now));
            self.strip.step(now);
            generations -= now;
        }
        let [status] = self.ranks.least([signals::exit_status().map_or(i64::MAX, i64::from)]);
        if let Ok(status) = status.try_into() {
            signals::request_stop(status);
        }
    }

    /// Steps by up to this many generations, and compares with the reference such patches of each
    /// strip as its neighbours cannot have reached.
    pub fn check(&mut self, generations: u64) -> Result<()> {
        let (stepper, height) = (self.strip.stepper(), self.strip.rows().len());
        let shortest = self.strip.size().1 / self.ranks.count();
        let reach = generations.min(16).min(shortest as u64 / 4);
        let mut expected = Prediction::new(&self.strip.cells(), stepper, reach);
        expected.keep_rows(reach as usize..height - reach as usize);
        self.step(reach);
        self.ranks.agree(expected.check(&self.strip.cells(), self.strip.stepper().backend()))
    }

    pub fn population(&self) -> u64 {
        self.ranks.sum(self.strip.cells().population())
    }

    /// The left, top, width and height of the live cells.
    pub fn bounds(&self) -> Option<(i64, i64, u64, u64)> {
        // The far sides are negated, so that the least of each is the outermost.
        let sides = |Rect { x, y, width, height }: Rect| {
            let y = self.strip.rows().start + y;
            [x as i64, y as i64, -((x + width) as i64), -((y + height) as i64)]
        };
        let own = self.strip.cells().bounding_box().map_or([i64::MAX; 4], sides);
        let [left, top, right, bottom] = self.ranks.least(own);
        (left != i64::MAX).then(|| (left, top, left.abs_diff(-right), top.abs_diff(-bottom)))
    }

    /// Checks that every rank can open the file that the leader names.
    pub fn reach(&self, draft: &Path) -> Result<()> {
        self.ranks.agree(self.open(draft).map(drop))
    }

    /// Puts every rank's rows on the disk, in the file that the leader names.
    pub fn write(&self, draft: &Path) -> Result<()> {
        self.ranks.agree(self.open(draft).and_then(|file| {
            self.strip.write_pbm(&file)?;
            Ok(Draft::sync(&file)?)
        }))
    }

    fn open(&self, draft: &Path) -> Result<File> {
        let path = self.ranks.bytes_of(0, draft.as_os_str().as_bytes());
        let file = OpenOptions::new().write(true).open(OsStr::from_bytes(&path));
        file.context("it must be on a file system that all ranks share")
    }
}
