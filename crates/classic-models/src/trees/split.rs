//! The best split in a histogram.

use std::ops::Range;

use super::bins::Bins;
use super::histogram::Histogram;
use super::objective::Objective;

/// Sends the bins from `first` to `last`, all of one ray, to the far child.
pub(super) struct Split {
    pub(super) first: u32,
    pub(super) last: u32,
    /// The size beyond which a value is far.
    pub(super) reach: f32,
    pub(super) quality: f64,
}

/// The best split that beats `bar`, and of equal ones the first. `side` is room for one set of sums.
pub(super) fn best(
    Bins { rays, edges, columns, .. }: &Bins,
    (objective, total): (&impl Objective, &[i32]),
    histogram: &Histogram,
    mut bar: f64,
    side: &mut [i32],
) -> Option<Split> {
    let width = objective.width();
    let (side, total) = (&mut side[..width], &total[..width]);
    let (mut ray, mut best) = (rays[*histogram.bins.first()? as usize], None);
    side.fill(0);
    let filled = histogram.bins.iter().zip(histogram.sums.chunks_exact(width));
    for (index, (&bin, sums)) in filled.enumerate() {
        // All ones while the ray goes on. Words have few bins each, so a branch would often miss.
        let kept = -i32::from(std::mem::replace(&mut ray, rays[bin as usize]) == ray);
        side.iter_mut().zip(sums).for_each(|(side, sum)| *side = (*side & kept) + sum);
        let quality = objective.quality(side, total);
        if quality > bar {
            std::hint::cold_path();
            (bar, best) = (quality, Some(index));
        }
    }
    let (last, next) = (histogram.bins[best?], histogram.bins.get(best? + 1));
    let ray = rays[last as usize];
    let next = next.filter(|&&bin| rays[bin as usize] == ray);
    let gap = next.map_or(0.0, |&bin| edges[bin as usize].outer)..edges[last as usize].inner;
    let column = &columns[ray.column()];
    let first = column.bins.start + if ray.sign() < 0.0 { 0 } else { column.negatives.into() };
    Some(Split { first, last, reach: middle(gap), quality: bar })
}

/// It stays below the end even where the two ends are neighbouring floats.
pub(super) fn middle(gap: Range<f32>) -> f32 {
    (0.5 * (gap.start + gap.end)).min(gap.end.next_down())
}
