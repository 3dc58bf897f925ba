//! Finding the clusters that come near each other, without trying every pair.
//!
//! Seen from one *fleet* of clusters that keep pace, those of another fly along parallel lanes. So
//! each cluster becomes a rectangle across and along the lanes, stretched by the way that it flies.
//! Only rectangles that overlap can meet, and halving a fleet again and again finds those.

use core::ops::RangeInclusive;

use super::observer::Observer;
use super::orbit::Cluster;
use super::points::{INFLUENCE, Point};
use crate::error::Error;

/// Takes two clusters with the generations in which they may meet, and says whether to go on.
type Visitor<'v, 'c> =
    dyn FnMut([&'c Cluster; 2], RangeInclusive<i128>) -> Result<bool, Error> + 'v;

/// The least and the greatest place on each of the two axes.
type Area = [[i128; 2]; 2];

/// Passes on the clusters of two fleets, or of one, that may meet within some generations. Returns
/// whether `visit` accepted them all.
pub fn all_meetings<'c>(
    observer: &mut Observer,
    [ships, others]: [&'c [Cluster]; 2],
    generations: RangeInclusive<i128>,
    visit: &mut Visitor<'_, 'c>,
) -> Result<bool, Error> {
    let ((gain, time), (first, last)) =
        (ships[0].track().gain_on(&others[0].track()), generations.into_inner());
    let dot = |a: Point, b: Point| a.x as i128 * b.x as i128 + a.y as i128 * b.y as i128;
    let along = if gain == Point::ZERO { Point { y: 1, x: 0 } } else { gain };
    let axes = [Point { y: -along.x, x: along.y }, along];
    let area = |cluster: &Cluster, margin| {
        let bounds = cluster.track().bounds.widened(margin);
        axes.map(|axis| {
            let size = bounds.high - bounds.low;
            let ways = [Point { y: 0, ..size }, Point { x: 0, ..size }].map(|side| dot(side, axis));
            [i128::min, i128::max]
                .map(|end| dot(bounds.low, axis) + end(ways[0], 0) + end(ways[1], 0))
        })
    };
    let way = |generation: i128| match dot(gain, gain).checked_mul(generation) {
        Some(product) => (product / time).clamp(-1 << 120, 1 << 120),
        None => generation.signum() << 120,
    };
    let stretched = |ship| {
        let [across, [low, high]] = area(ship, INFLUENCE);
        ([across, [low + way(first) - 1, high + way(last) + 1]], ship)
    };
    let mut ships = observer.budget.collect(ships.iter().map(stretched))?;
    let mut others = observer.budget.collect(others.iter().map(|other| (area(other, 0), other)))?;
    all_overlaps(observer, &mut ships, &mut others, &mut |ship, other| {
        let Some(all) = ship.track().meeting(&other.track()) else { return Ok(true) };
        let within = first.max(*all.start())..=last.min(*all.end());
        if within.is_empty() { Ok(true) } else { visit([ship, other], within) }
    })
}

fn all_overlaps<T: Copy>(
    observer: &mut Observer,
    ships: &mut [(Area, T)],
    others: &mut [(Area, T)],
    visit: &mut dyn FnMut(T, T) -> Result<bool, Error>,
) -> Result<bool, Error> {
    observer.poll()?;
    let hull = [0, 1].map(|axis| {
        let spans = ships.iter().map(|ship| ship.0[axis]);
        spans.fold([i128::MAX, i128::MIN], |a, b| [a[0].min(b[0]), a[1].max(b[1])])
    });
    let mut near = 0;
    for index in 0..others.len() {
        if hull.iter().zip(others[index].0).all(|(a, b)| a[0] <= b[1] && b[0] <= a[1]) {
            others.swap(near, index);
            near += 1;
        }
    }
    let others = &mut others[..near];
    if ships.len() == 1 || others.is_empty() {
        return others.iter().try_fold(true, |all, other| Ok(all && visit(ships[0].1, other.1)?));
    }
    // Halving helps most on the axis that has room for more ships side by side.
    let length = |[low, high]: [i128; 2]| high - low + 1;
    let room = [0, 1].map(|axis| length(hull[axis]) / length(ships[0].0[axis]));
    let (axis, half) = (usize::from(room[1] > room[0]), ships.len() / 2);
    ships.select_nth_unstable_by_key(half, |ship| ship.0[axis][0]);
    let (low, high) = ships.split_at_mut(half);
    Ok(all_overlaps(observer, low, others, visit)? && all_overlaps(observer, high, others, visit)?)
}
