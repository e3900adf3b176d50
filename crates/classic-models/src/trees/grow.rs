//! The one tree builder.

use std::ops::Range;

use rand::RngExt;
use topicmood_core::{Cancelled, SeededRng};

use super::bins::Bins;
use super::ensemble::Grown;
use super::histogram::{Histogram, Tally};
use super::objective::Objective;
use super::partition::Partition;
use super::pool::Pool;
use super::random_split::RandomSplitter;
use super::split::{self, Split};
use super::walk::Node;

/// The nodes between two calls of the caller's check for cancellation.
const NODES_PER_CHECK: usize = 1024;

/// How a forest's tree chooses the splits to compare. Without it, all are compared.
pub(super) struct Sampling {
    /// The share of the columns that is drawn for each node.
    pub(super) share: f64,
    /// Whether a column offers one random split instead of its best.
    pub(super) is_extra: bool,
    pub(super) pool: Pool,
    pub(super) rng: SeededRng,
}

/// A node that is yet to be split or made a leaf.
struct Pending {
    rows: Range<usize>,
    depth: usize,
    /// The node whose far child it is. A near child follows its parent.
    far_of: Option<usize>,
    total: Vec<i32>,
    /// Of every column, where none are drawn.
    histogram: Histogram,
    /// The length of its pool, where columns are drawn.
    pool: usize,
}

/// The buffers for growing trees, one after another.
pub(super) struct Grower<'a> {
    bins: &'a Bins,
    max_depth: usize,
    partition: Partition,
    tally: Tally,
    spare: Vec<Histogram>,
    side: Vec<i32>,
    random: RandomSplitter,
    leaves: Vec<Range<usize>>,
}

impl<'a> Grower<'a> {
    /// For objectives of this `width`.
    pub(super) fn new(bins: &'a Bins, width: usize, max_depth: usize) -> Self {
        let (partition, tally) = (Partition::new(bins.rows()), Tally::new(bins, width));
        Self {
            bins,
            max_depth,
            partition,
            tally,
            spare: vec![],
            side: vec![0; width],
            random: RandomSplitter::new(width),
            leaves: vec![],
        }
    }

    /// The rows in each leaf of the last tree.
    pub(super) fn leaves(&self) -> impl Iterator<Item = &[u32]> {
        self.leaves.iter().map(|leaf| self.partition.rows(leaf))
    }

    /// Grows a tree depth first, near children first. `check` hears how many nodes it has.
    pub(super) fn grow(
        &mut self,
        objective: &impl Objective,
        rows: impl Iterator<Item = u32>,
        mut sampling: Option<Sampling>,
        check: impl Fn(usize) -> Result<(), Cancelled>,
    ) -> Result<Grown, Cancelled> {
        let rows = self.partition.reset(rows);
        let total = self.total(objective, &rows);
        let histogram = if sampling.is_none() {
            self.histogram(objective, &rows)
        } else {
            Histogram::default()
        };
        let pool = self.bins.columns.len();
        let mut stack = vec![Pending { rows, depth: 0, far_of: None, total, histogram, pool }];
        let mut tree = Grown::default();
        self.leaves.clear();
        while let Some(mut node) = stack.pop() {
            let index = tree.nodes.len();
            if index.is_multiple_of(NODES_PER_CHECK) {
                check(index)?;
            }
            if let Some(parent) = node.far_of {
                tree.nodes[parent].far = index as u32;
            }
            let split = self.bar(objective, &node).and_then(|bar| match &mut sampling {
                Some(sampling) => self.sampled_split(objective, &mut node, bar, sampling),
                None => split::best(
                    self.bins,
                    (objective, &node.total),
                    &node.histogram,
                    bar,
                    &mut self.side,
                ),
            });
            if let Some(split) = split {
                let ray = self.bins.rays[split.last as usize];
                tree.nodes.push(Node::test(ray.column(), ray.sign() * split.reach));
                stack.extend(self.children(objective, node, index, &split, sampling.is_none()));
            } else {
                tree.nodes.push(Node::leaf(self.leaves.len(), index));
                objective.leaf(&node.total, &mut tree.values);
                self.leaves.push(node.rows);
                self.recycle(node.histogram);
            }
        }
        Ok(tree)
    }

    fn bar(&self, objective: &impl Objective, node: &Pending) -> Option<f64> {
        objective.bar(&node.total).filter(|_| node.depth < self.max_depth)
    }

    /// As in scikit-learn, the drawing goes on past its share until some column can split the node.
    fn sampled_split(
        &mut self,
        objective: &impl Objective,
        node: &mut Pending,
        mut bar: f64,
        Sampling { share, is_extra, pool, rng }: &mut Sampling,
    ) -> Option<Split> {
        node.pool = pool.narrow(node.pool, self.bins, self.partition.rows(&node.rows));
        let quota = (node.pool as f64 * *share + rng.random::<f64>()) as usize;
        let (mut histogram, mut best) = (self.spare.pop().unwrap_or_default(), None);
        let ceiling = objective.ceiling(&node.total);
        for drawn in 0..node.pool {
            if best.is_some() && (drawn >= quota || bar >= ceiling) {
                break;
            }
            let column = &self.bins.columns[pool.draw(drawn, node.pool, rng)];
            let (sums, rows) = ((objective, &node.total[..]), (&self.partition, &node.rows));
            let found = if *is_extra {
                self.random.draw((self.bins, column), sums, rows, bar, rng)
            } else {
                self.tally.one_column(column, objective, rows, &mut histogram);
                split::best(self.bins, sums, &histogram, bar, &mut self.side)
            };
            if let Some(split) = found {
                (bar, best) = (split.quality, Some(split));
            }
        }
        self.recycle(histogram);
        best
    }

    /// The far child and the near one. Only the smaller is added up, and the larger is what is left.
    fn children(
        &mut self,
        objective: &impl Objective,
        parent: Pending,
        index: usize,
        split: &Split,
        with_histograms: bool,
    ) -> [Pending; 2] {
        let [near, far] = self.partition.split(self.bins, parent.rows.clone(), split);
        let is_far_small = far.len() <= near.len();
        let mut sides = [(far, Some(index)), (near, None)];
        if !is_far_small {
            sides.reverse();
        }
        let (depth, [(rows, far_of), large]) = (parent.depth + 1, sides);
        let (total, histogram) = (self.total(objective, &rows), Histogram::default());
        let mut small = Pending { rows, depth, far_of, total, histogram, pool: parent.pool };
        let mut large = Pending { rows: large.0, depth, far_of: large.1, ..parent };
        large.total.iter_mut().zip(&small.total).for_each(|(sum, part)| *sum -= part);
        let splits_large = self.bar(objective, &large).is_some();
        if with_histograms && (splits_large || self.bar(objective, &small).is_some()) {
            small.histogram = self.histogram(objective, &small.rows);
            if splits_large {
                self.tally.subtract(objective, &mut large.histogram, &small.histogram);
            }
        }
        if is_far_small { [small, large] } else { [large, small] }
    }

    fn total<O: Objective>(&self, objective: &O, rows: &Range<usize>) -> Vec<i32> {
        let mut total = vec![0; objective.width()];
        self.partition.rows(rows).iter().for_each(|&row| O::add(objective.part(row), &mut total));
        total
    }

    fn histogram(&mut self, objective: &impl Objective, rows: &Range<usize>) -> Histogram {
        let mut histogram = self.spare.pop().unwrap_or_default();
        self.tally.all_columns(self.bins, objective, self.partition.rows(rows), &mut histogram);
        histogram
    }

    fn recycle(&mut self, histogram: Histogram) {
        if histogram.bins.capacity() > 0 {
            self.spare.push(histogram);
        }
    }
}
