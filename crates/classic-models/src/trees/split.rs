//! Choosing a split from a histogram.

use rand::RngExt;
use topicmood_core::SeededRng;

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

/// What is known of the node that is being split.
pub(super) struct Search<'a, O> {
    pub(super) bins: &'a Bins,
    pub(super) objective: &'a O,
    pub(super) total: &'a [i32],
    /// Room for the sums of the far side.
    pub(super) side: &'a mut [i32],
}

impl<O: Objective> Search<'_, O> {
    /// The best split that beats `bar`, and of equal ones the first.
    pub(super) fn best(&mut self, histogram: &Histogram, mut bar: f64) -> Option<Split> {
        let (width, rays) = (self.objective.width(), &self.bins.rays[..]);
        let (side, total) = (&mut self.side[..width], &self.total[..width]);
        let (mut ray, mut best) = (rays[*histogram.bins.first()? as usize], None);
        side.fill(0);
        for (index, (&bin, sums)) in
            histogram.bins.iter().zip(histogram.sums.chunks_exact(width)).enumerate()
        {
            let goes_on = i32::from(std::mem::replace(&mut ray, rays[bin as usize]) == ray);
            side.iter_mut().zip(sums).for_each(|(side, sum)| *side = *side * goes_on + sum);
            let quality = self.objective.quality(side, total);
            if quality > bar {
                std::hint::cold_path();
                (bar, best) = (quality, Some(index));
            }
        }
        best.map(|last| self.split_after(histogram, last, bar, None))
    }

    /// The split of one column at a threshold drawn evenly over the node's values, if it beats `bar`.
    pub(super) fn random(
        &mut self,
        histogram: &Histogram,
        bar: f64,
        rng: &mut SeededRng,
    ) -> Option<Split> {
        let (width, Bins { rays, edges, .. }) = (self.objective.width(), self.bins);
        let centre = |&bin: &u32| {
            let edges = edges[bin as usize];
            rays[bin as usize].sign() * 0.5 * (edges.inner + edges.outer)
        };
        let negatives = histogram.bins.partition_point(|&bin| rays[bin as usize].sign() < 0.0);
        let (below, above) = histogram.bins.split_at(negatives);
        let mut low = centre(below.first().or(above.last())?);
        let mut high = centre(above.first().or(below.last())?);
        // Rows that no bin accounts for are zeros.
        let total = self.total;
        if (low > 0.0 || high < 0.0) && self.sum(&histogram.sums) != total {
            (low, high) = (low.min(0.0), high.max(0.0));
        }
        let threshold = (low + rng.random::<f32>() * (high - low)).min(high.next_down());
        let far = if threshold < 0.0 {
            0..below.partition_point(|bin| centre(bin) <= threshold)
        } else {
            negatives..negatives + above.partition_point(|bin| centre(bin) > threshold)
        };
        self.sum(&histogram.sums[far.start * width..far.end * width]);
        let quality = self.objective.quality(self.side, self.total);
        (quality > bar)
            .then(|| self.split_after(histogram, far.end - 1, quality, Some(threshold.abs())))
    }

    fn sum(&mut self, sums: &[i32]) -> &[i32] {
        let width = self.objective.width();
        let side = &mut self.side[..width];
        side.fill(0);
        for sums in sums.chunks_exact(width) {
            side.iter_mut().zip(sums).for_each(|(side, sum)| *side += sum);
        }
        side
    }

    /// The threshold is `wanted` if that lies in the gap after the bin, and else the gap's middle.
    fn split_after(
        &self,
        histogram: &Histogram,
        index: usize,
        quality: f64,
        wanted: Option<f32>,
    ) -> Split {
        let (Bins { rays, edges, columns, .. }, last) = (self.bins, histogram.bins[index]);
        let ray = rays[last as usize];
        let next = histogram.bins.get(index + 1).filter(|&&bin| rays[bin as usize] == ray);
        let gap = next.map_or(0.0, |&bin| edges[bin as usize].outer)..edges[last as usize].inner;
        let middle = (0.5 * (gap.start + gap.end)).min(gap.end.next_down());
        let start = columns[ray.column()].bins.start;
        let others = rays[start as usize..last as usize].partition_point(|&other| other != ray);
        let reach = wanted.filter(|wanted| gap.contains(wanted)).unwrap_or(middle);
        Split { first: start + others as u32, last, reach, quality }
    }
}
