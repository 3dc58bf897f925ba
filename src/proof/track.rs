//! A rectangle that moves at a steady speed, and when two of them are near each other.

use core::ops::RangeInclusive;

use super::points::{Bounds, INFLUENCE, Point};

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

    /// The displacement and the period in lowest terms, which are equal for two that keep pace.
    pub fn velocity(&self) -> (Point, i64) {
        let Point { y, x } = self.displacement;
        let divisor = greatest_common_divisor(greatest_common_divisor(self.period, y), x);
        (Point { y: y / divisor, x: x / divisor }, self.period / divisor)
    }

    /// How far this one moves as seen from the other, and in how many generations.
    pub fn gain_on(&self, other: &Track) -> (Point, i128) {
        let gain = self.displacement.times(other.period) - other.displacement.times(self.period);
        (gain, (self.period * other.period).into())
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
        let (gain, time) = self.gain_on(other);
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
}

fn greatest_common_divisor(a: i64, b: i64) -> i64 {
    if b == 0 { a.abs() } else { greatest_common_divisor(b, a % b) }
}

/// The least common multiple of some periods, unless it overflows.
pub fn common_period(periods: impl IntoIterator<Item = i64>) -> Option<i64> {
    periods.into_iter().try_fold(1, |a, b| (a / greatest_common_divisor(a, b)).checked_mul(b))
}

/// The periods that a part can have, if the whole has this one.
pub fn divisors(period: i64) -> impl Iterator<Item = i64> {
    (1..=period).filter(move |divisor| period % divisor == 0)
}
