//! The numbers up to some count, in sets that can be joined.

use super::budget::{Budget, List};
use super::points::Point;
use crate::error::Error;

pub struct Sets {
    /// Each number leads to a smaller one of its set, and the smallest to itself.
    parents: List<u32>,
    /// How many sets there are.
    pub count: usize,
}

impl Sets {
    /// No pattern that is listed has 2^32 cells.
    pub fn new(budget: &Budget, count: usize) -> Result<Sets, Error> {
        Ok(Sets { parents: budget.collect(0..count as u32)?, count })
    }

    pub fn members(&self) -> usize {
        self.parents.len()
    }

    pub fn smallest(&mut self, mut member: u32) -> u32 {
        while self.parents[member as usize] != member {
            let above = self.parents[self.parents[member as usize] as usize];
            self.parents[member as usize] = above;
            member = above;
        }
        member
    }

    pub fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.smallest(a), self.smallest(b));
        self.parents[a.max(b) as usize] = a.min(b);
        self.count -= usize::from(a != b);
    }

    /// Numbers the sets in order, and returns the set of each member.
    pub fn into_labels(self) -> List<u32> {
        let (mut labels, mut count) = (self.parents, 0);
        for member in 0..labels.len() {
            let is_first = labels[member] as usize == member;
            labels[member] = if is_first { count } else { labels[labels[member] as usize] };
            count += u32::from(is_first);
        }
        labels
    }
}

/// Passes on the cells of each label in turn, for as long as `visit` returns `true`.
pub fn all_groups(
    budget: &Budget,
    (cells, labels): (&[Point], &[u32]),
    visit: &mut dyn FnMut(&[Point]) -> Result<bool, Error>,
) -> Result<bool, Error> {
    let (mut order, mut group) = (budget.collect(0..cells.len() as u32)?, budget.list());
    order.sort_unstable_by_key(|&index| (labels[index as usize], index));
    for indices in order.chunk_by(|&a, &b| labels[a as usize] == labels[b as usize]) {
        group.truncate(0);
        group.extend(indices.iter().map(|&index| cells[index as usize]))?;
        if !visit(&group)? {
            return Ok(false);
        }
    }
    Ok(true)
}
