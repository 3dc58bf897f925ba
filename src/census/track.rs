//! A rectangle that moves at a steady speed, and when two of them are near each other.

use core::ops::RangeInclusive;

use super::cells::{Bounds, INFLUENCE, Point};

/// Something that at generation `t` lies within `bounds`, moved by `t * displacement / period`.
#[derive(Clone, Copy, Debug)]
pub struct Track {
    pub bounds: Bounds,
    pub displacement: Point,
    pub period: i64,
}

impl Track {
    pub fn is_moving(&self) -> bool {
        self.displacement != Point::ZERO
    }

    pub fn keeps_pace_with(&self, other: &Track) -> bool {
        self.displacement.times(other.period) == other.displacement.times(self.period)
    }

    pub fn moved(self, step: Point) -> Track {
        Track { bounds: self.bounds.moved(step), ..self }
    }

    /// The same track with its generation 0 this much later, rounded outward.
    pub fn later(self, generations: i64) -> Track {
        let Point { y, x } = self.displacement.times(generations);
        let down = |way: i64| way.div_euclid(self.period);
        let low = self.bounds.low + Point { y: down(y), x: down(x) };
        let high = self.bounds.high - Point { y: down(-y), x: down(-x) };
        Track { bounds: Bounds { low, high }, ..self }
    }

    /// The generations, past and future, outside which the two cannot act on each other.
    pub fn meeting(&self, other: &Track) -> Option<RangeInclusive<i128>> {
        let (near, far) = (self.bounds.widened(INFLUENCE), other.bounds);
        let (least, most) = (far.low - near.high, far.high - near.low);
        // This one gains `gain` cells on the other in `time` generations.
        let gain = self.displacement.times(other.period) - other.displacement.times(self.period);
        let time = i128::from(self.period * other.period);
        let (mut first, mut last) = (i128::MIN, i128::MAX);
        for (gain, least, most) in [(gain.x, least.x, most.x), (gain.y, least.y, most.y)] {
            let (gain, least, most) =
                if gain < 0 { (-gain, -most, -least) } else { (gain, least, most) };
            if gain != 0 {
                first = first.max(-(-i128::from(least) * time).div_euclid(gain.into()));
                last = last.min((i128::from(most) * time).div_euclid(gain.into()));
            } else if least > 0 || most < 0 {
                return None;
            }
        }
        (first <= last).then_some(first..=last)
    }

    /// Whether the two could act on each other at generation 0 or later.
    pub fn may_meet(&self, other: &Track) -> bool {
        self.meeting(other).is_some_and(|generations| *generations.end() >= 0)
    }
}
