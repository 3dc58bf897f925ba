//! A tree under a rule.

use super::jump::{Jump, Scratch, Work};
use super::store::Halt;
use super::stride::Stride;
use super::tree::{Tree, centred};
use crate::error::Error;
use crate::kernel::circuit::any::AnyCircuit;
use crate::kernel::isa::Backend;
use crate::rule::Rule;

pub struct HashLife {
    tree: Tree,
    rule: Rule,
    circuit: AnyCircuit,
    backend: Backend,
    stride: Stride,
    work: Work,
    scratch: Scratch,
    /// The level and the generations of a jump that has paused. Its work lies on the store's stack.
    paused: Option<(u32, u64)>,
}

impl HashLife {
    /// The tree must hold no results of another rule.
    pub fn new(tree: Tree, rule: Rule, backend: Backend) -> Result<HashLife, Error> {
        let (circuit, scratch) = (circuit_for(rule)?, Scratch::new());
        let (stride, work) = (Stride::new(), Work::default());
        Ok(HashLife { tree, rule, circuit, backend, stride, work, scratch, paused: None })
    }

    pub fn try_clone(&self) -> Result<HashLife, Error> {
        HashLife::new(self.tree.try_clone()?, self.rule, self.backend)
    }

    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    pub fn tree_mut(&mut self) -> &mut Tree {
        self.end_jump();
        &mut self.tree
    }

    /// Drops the stack of any jump. The results that it has found stay.
    fn end_jump(&mut self) {
        self.paused = None;
        self.tree.store.abandon_collection();
        self.tree.store.stack.truncate(1);
    }

    pub fn set_memory_limit(&mut self, bytes: usize) {
        self.tree.store.limit = bytes;
        if self.tree.memory_used() > bytes {
            self.tree_mut().shrink();
        }
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn set_rule(&mut self, rule: Rule) -> Result<(), Error> {
        if rule != self.rule {
            (self.circuit, self.rule, self.stride) = (circuit_for(rule)?, rule, Stride::new());
            self.tree_mut().store.forget_results();
        }
        Ok(())
    }

    /// The work done so far, in results found. A summary takes about a quarter as long as one.
    pub fn work(&self) -> u64 {
        self.work.all + self.tree.store.summarised / 4
    }

    /// Finds about `results` results toward a jump of 1 to `most` generations. Returns how many
    /// generations that has completed. If none, the next call carries on from there.
    pub fn jump(&mut self, most: u64, results: u64) -> Result<u64, Error> {
        let paused = self.paused.filter(|&(_, generations)| generations <= most);
        let generations = paused.map_or(most.min(self.stride.generations()), |(_, count)| count);
        let outcome = self.carry_on(paused, generations, self.work.all + results);
        self.tree.restore_summaries();
        let (store, work) = (&self.tree.store, self.work);
        let error = match outcome {
            Ok(()) => {
                self.stride.after_success(generations, work);
                return Ok(generations);
            }
            Err(Halt::Failed(error)) => Some(error),
            Err(Halt::Paused) if self.stride.goes_on(generations, work, store.bytes()) => {
                return Ok(0);
            }
            Err(Halt::Paused) if generations == 1 => store.shortage.clone(),
            Err(Halt::Paused) => None,
        };
        self.end_jump();
        let may_retry = match error {
            None | Some(Error::OutOfRange) => self.stride.shorten(generations, work),
            Some(_) => self.stride.shorten_for_memory(generations, work),
        };
        error.filter(|_| !may_retry).map_or(Ok(0), Err)
    }

    fn carry_on(
        &mut self,
        paused: Option<(u32, u64)>,
        generations: u64,
        pause_at: u64,
    ) -> Result<(), Halt> {
        let level = match paused {
            Some((level, _)) => level,
            None => self.begin(generations)?,
        };
        self.paused = Some((level, generations));
        let HashLife { tree, circuit, backend, work, scratch, .. } = self;
        let (store, backend) = (&mut tree.store, *backend);
        Jump { store, circuit, backend, scratch, work, pause_at }.advance(1, level, generations)?;
        tree.with_room(|tree| tree.replace_root(centred(tree.store.stack[1], level - 1)))?;
        self.end_jump();
        Ok(())
    }

    /// Pushes the root with room around it for these generations, and returns its level.
    fn begin(&mut self, generations: u64) -> Result<u32, Halt> {
        if self.paused.is_some() {
            self.end_jump();
        }
        let tree = &mut self.tree;
        // With the cells in the middle of the middle, and no more generations than half of the
        // root's reach, none of them can leave the result.
        let level = (tree.level + 2).max(generations.next_power_of_two().ilog2() + 3);
        // Padding takes five nodes for each level.
        tree.store.make_room([5 * (level - tree.level) as usize, 0])?;
        let mut root = tree.root();
        while root.level < level {
            root = tree.padded(root)?;
        }
        self.scratch.begin(&mut tree.store, root.id, level)?;
        Ok(level)
    }
}

fn circuit_for(rule: Rule) -> Result<AnyCircuit, Error> {
    match rule.births_from_nothing() {
        true => Err(Error::RuleFillsPlane(rule)),
        false => Ok(AnyCircuit::new(rule)),
    }
}
