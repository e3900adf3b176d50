//! Lays out the tree of topics.

use std::fmt::Write;

use topicmood_trends::{Summary, TopicSummary};

/// A tree in a box that is one unit wide, with its leaves on the right, one unit apart.
#[derive(Default)]
pub(crate) struct Drawing<'a> {
    pub(crate) leaves: Vec<&'a TopicSummary>,
    /// An SVG path.
    pub(crate) branches: String,
}

impl<'a> Drawing<'a> {
    /// Empty if the summary has no tree, or one that does not hold together.
    pub(crate) fn of(summary: &'a Summary) -> Self {
        let mut drawing = Self::default();
        let steps = summary.dendrogram.len();
        match drawing.place(summary, 2 * steps + 1) {
            Some(_) if steps > 0 => drawing,
            _ => Self::default(),
        }
    }

    /// Draws a node with all below it, and gives its position.
    fn place(&mut self, summary: &'a Summary, node: usize) -> Option<(f64, f64)> {
        let leaves = summary.dendrogram.len() + 1;
        let Some(step) = node.checked_sub(leaves + 1) else {
            self.leaves.push(summary.topics.get(node.checked_sub(1)?)?);
            return (self.leaves.len() <= leaves).then_some((1.0, self.leaves.len() as f64 - 0.5));
        };
        let merge =
            summary.dendrogram.get(step).filter(|merge| merge.left.max(merge.right) < node)?;
        let (upper, lower) = (self.place(summary, merge.left)?, self.place(summary, merge.right)?);
        let x = 1.0 - merge.distance;
        write!(
            self.branches,
            "M{:.3} {:.2}H{x:.3}V{:.2}H{:.3}",
            upper.0, upper.1, lower.1, lower.0
        )
        .ok()?;
        Some((x, (upper.1 + lower.1) / 2.0))
    }
}
