//! Lays out the tree of topics.

use std::fmt::Write;

use askama::Template;
use topicmood_trends::Summary;

use crate::topics::Name;

/// A tree in a box that is one unit wide, with its leaves on the right, one unit apart.
#[derive(Debug, Clone, Default, Template)]
#[template(path = "dendrogram.html")]
pub(crate) struct Dendrogram {
    leaves: Vec<Name>,
    /// All the topics, which may be more than the tree holds.
    topics: usize,
    /// An SVG path.
    branches: String,
}

impl askama::filters::HtmlSafe for Dendrogram {}

impl Dendrogram {
    /// `None` if the summary has no tree, or one that does not hold together.
    pub(crate) fn of(summary: &Summary) -> Option<Self> {
        let mut tree = Self { topics: summary.topics.len(), ..Self::default() };
        let steps = summary.dendrogram.len();
        // Where each node stands. A step's parts come before it, so no recursion is needed.
        let mut places = vec![(1.0, 0.0); 2 * steps + 2];
        let mut pending = vec![2 * steps + 1];
        while let Some(node) = pending.pop() {
            if let Some(step) = node.checked_sub(steps + 2) {
                let merge = summary.dendrogram.get(step)?;
                (merge.left.max(merge.right) < node).then_some(())?;
                pending.extend([merge.right, merge.left]);
            } else {
                places[node].1 = tree.leaves.len() as f64 + 0.5;
                tree.leaves.push(Name::of(summary.topics.get(node.checked_sub(1)?)?));
                (tree.leaves.len() <= steps + 1).then_some(())?;
            }
        }
        for (step, merge) in summary.dendrogram.iter().enumerate() {
            let ((x1, y1), (x2, y2)) = (*places.get(merge.left)?, *places.get(merge.right)?);
            let x = 1.0 - merge.distance;
            write!(tree.branches, "M{x1:.3} {y1:.2}H{x:.3}V{y2:.2}H{x2:.3}").ok()?;
            places[steps + 2 + step] = (x, (y1 + y2) / 2.0);
        }
        (steps > 0).then_some(tree)
    }

    /// For a page that has no sections on topics to link to.
    pub(crate) fn unlinked(self) -> Self {
        Self { leaves: self.leaves.into_iter().map(Name::unlinked).collect(), ..self }
    }
}
