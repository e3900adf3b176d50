//! The split of extra trees: one column, at a threshold drawn evenly over a node's values.

use std::ops::Range;

use rand::RngExt;
use topicmood_core::SeededRng;

use super::bins::{Bins, Cells, Column};
use super::objective::Objective;
use super::partition::Partition;
use super::split::{Split, middle};

/// Room for the rows of a node that may have a value in a column, and for their bins there.
pub(super) struct RandomSplitter {
    rows: Vec<u32>,
    cells: Vec<u16>,
    /// The sums of the near side, and then of the far one.
    sides: Vec<i32>,
}

impl RandomSplitter {
    pub(super) fn new(width: usize) -> Self {
        Self { rows: Vec::new(), cells: Vec::new(), sides: vec![0; 2 * width] }
    }

    /// A split of the node, if the one that is drawn beats `bar`. It needs no histogram.
    pub(super) fn draw<O: Objective>(
        &mut self,
        (bins, column): (&Bins, &Column),
        (objective, total): (&O, &[i32]),
        (partition, node): (&Partition, &Range<usize>),
        bar: f64,
        rng: &mut SeededRng,
    ) -> Option<Split> {
        self.cells.clear();
        let rows = match &column.cells {
            Cells::ByRow(cells) => {
                self.cells.extend(partition.rows(node).iter().map(|&row| cells[row as usize]));
                partition.rows(node)
            }
            Cells::Listed(cells) => {
                self.rows.clear();
                for &(row, bin) in cells.iter().filter(|&&(row, _)| partition.holds(node, row)) {
                    self.rows.push(row);
                    self.cells.push(bin);
                }
                &self.rows
            }
        };
        let edges = &bins.edges[column.bins.start as usize..column.bins.end as usize];
        let (below, above) = edges.split_at(column.negatives.into());
        let value = |bin: u16| match edges.get(usize::from(bin)) {
            Some(edges) if bin < column.negatives => -edges.centre(),
            edges => edges.map_or(0.0, |edges| edges.centre()),
        };
        let [low, high] = extremes(&self.cells, column.negatives)?.map(value);
        let (low, high) =
            if rows.len() < node.len() { (low.min(0.0), high.max(0.0)) } else { (low, high) };
        if low >= high {
            return None;
        }
        let threshold = (low + rng.random::<f32>() * (high - low)).min(high.next_down());
        let (first, ray, count) = if threshold < 0.0 {
            (0, below, below.partition_point(|edges| edges.centre() >= -threshold))
        } else {
            (column.negatives, above, above.partition_point(|edges| edges.centre() > threshold))
        };

        let width = objective.width();
        let sides = &mut self.sides[..2 * width];
        sides.fill(0);
        for (&row, bin) in rows.iter().zip(&self.cells) {
            let is_far = usize::from(bin.wrapping_sub(first)) < count;
            O::add(objective.part(row), &mut sides[usize::from(is_far) * width..]);
        }
        let quality = objective.quality(&sides[width..], total);
        (quality > bar).then(|| {
            let first = column.bins.start + u32::from(first);
            let gap = ray.get(count).map_or(0.0, |next| next.outer)..ray[count - 1].inner;
            let reach = if gap.contains(&threshold.abs()) { threshold.abs() } else { middle(gap) };
            Split { first, last: first + count as u32 - 1, reach, quality }
        })
    }
}

/// The bins of the lowest and of the highest value. Negative bins rise in value, and the others fall.
fn extremes(cells: &[u16], negatives: u16) -> Option<[u16; 2]> {
    let (mut least, mut most, mut past_negatives) = (u16::MAX, 0, u16::MAX);
    for &bin in cells {
        (least, most) = (least.min(bin), most.max(bin));
        past_negatives = past_negatives.min(bin.wrapping_sub(negatives));
    }
    let low = if least < negatives { least } else { most };
    let high = if most < negatives { most } else { past_negatives.wrapping_add(negatives) };
    (!cells.is_empty()).then_some([low, high])
}
