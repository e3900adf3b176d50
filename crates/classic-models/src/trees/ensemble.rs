//! Fitted trees: how their leaves are added up, and how they are stored.

use std::ops::Range;

use topicmood_core::{ModelFile, ModelFileError};

use super::walk::{BLOCK, Block, Node};
use crate::model::{finite_floats, require, require_classes};
use crate::{ClassicError, Features};

/// One tree.
#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Grown {
    pub(super) nodes: Vec<Node>,
    /// The values of one leaf after another.
    pub(super) values: Vec<f32>,
}

/// What a leaf holds.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Leaves {
    /// The share of each class.
    Shares,
    /// A step in one class's score. Trees take the classes in turn, but of two only the second.
    Steps,
}

/// Trees whose leaves are added to a starting score for each class.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Ensemble {
    pub(super) trees: Vec<Grown>,
    pub(super) leaves: Leaves,
    pub(super) start: Vec<f32>,
    pub(super) columns: usize,
}

impl Ensemble {
    pub(super) fn classes(&self) -> usize {
        self.start.len()
    }

    /// The classes that a tree's leaves add to.
    fn targets(&self, tree: usize) -> Range<usize> {
        match (self.leaves, self.classes()) {
            (Leaves::Shares, classes) => 0..classes,
            (Leaves::Steps, 2) => 1..2,
            (Leaves::Steps, classes) => tree % classes..tree % classes + 1,
        }
    }

    /// Applies `finish` to each row's sums.
    pub(super) fn map_sums<T: Send>(
        &self,
        features: &Features<'_>,
        finish: impl Fn(&mut [f64]) -> T + Sync,
    ) -> Result<Vec<T>, ClassicError> {
        features.validate_for(self.columns)?;
        Ok(features.map_blocks(BLOCK, |rows| {
            let count = rows.len();
            let starts = self.start.iter().flat_map(|&start| [f64::from(start); BLOCK]);
            let mut sums: Vec<f64> = starts.collect();
            let (mut block, mut reached) = (Block::new(features, rows), [0; BLOCK]);
            for (number, tree) in self.trees.iter().enumerate() {
                block.walk(&tree.nodes, &mut reached);
                let targets = self.targets(number);
                for (offset, class) in targets.clone().enumerate() {
                    for (sum, &leaf) in sums[class * BLOCK..][..count].iter_mut().zip(&reached) {
                        *sum += f64::from(tree.values[leaf as usize * targets.len() + offset]);
                    }
                }
            }
            let mut own = vec![0.0; self.classes()];
            let result = |row: usize| {
                own.iter_mut().zip(sums.chunks(BLOCK)).for_each(|(own, sums)| *own = sums[row]);
                finish(&mut own)
            };
            (0..count).map(result).collect()
        }))
    }

    /// A leaf is stored with 0 as its far child, and the leaves of a tree are numbered in order.
    pub(super) fn store(&self, file: &mut ModelFile) -> Result<(), ModelFileError> {
        let nodes = || self.trees.iter().flat_map(|tree| &tree.nodes);
        let links = nodes()
            .flat_map(|node| node.as_test().map_or([0, 0], |(column, _)| [column, node.far]));
        let thresholds = nodes().map(|node| node.as_test().map_or(0.0, |(_, threshold)| threshold));
        let sizes = self.trees.iter().map(|tree| tree.nodes.len() as u32);
        let values = self.trees.iter().flat_map(|tree| &tree.values).copied();
        file.put_integers("links", &links.collect::<Vec<_>>());
        file.put_floats("thresholds", &thresholds.collect::<Vec<_>>());
        file.put_integers("sizes", &sizes.collect::<Vec<_>>());
        file.put_floats("leaves", &values.collect::<Vec<_>>());
        file.put_floats("start", &self.start);
        file.put_json("columns", &self.columns)
    }

    pub(super) fn restore(file: &ModelFile, leaves: Leaves) -> Result<Self, ModelFileError> {
        let (start, values) = (finite_floats(file, "start")?, finite_floats(file, "leaves")?);
        let (links, thresholds) = (file.integers("links")?, finite_floats(file, "thresholds")?);
        let (sizes, columns) = (file.integers("sizes")?, file.json::<u32>("columns")? as usize);
        require_classes(start.len(), "start")?;
        require(columns > 0, "columns", "there are none")?;
        let count: u64 = sizes.iter().copied().map(u64::from).sum();
        let fits = count == thresholds.len() as u64 && 2 * count == links.len() as u64;
        let has_nodes = count > 0 && !sizes.contains(&0);
        require(fits && has_nodes, "sizes", "it must count the nodes of each tree")?;
        let is_signed = leaves == Leaves::Steps;
        require(is_signed || start.iter().all(|&sum| sum == 0.0), "start", "it must be zero")?;
        require(
            is_signed || values.iter().all(|&share| share >= 0.0),
            "leaves",
            "one is negative",
        )?;

        let mut whole = Self { trees: Vec::new(), leaves, start, columns };
        let (mut stored, mut values) = (links.as_chunks().0.iter().zip(thresholds), &values[..]);
        let miscounted = || ModelFileError::invalid("leaves", "it must hold each leaf's values");
        for size in sizes {
            let (mut nodes, mut leaves) = (Vec::with_capacity(size as usize), 0);
            for (index, (&[column, far], threshold)) in
                stored.by_ref().take(size as usize).enumerate()
            {
                if far == 0 {
                    nodes.push(Node::leaf(leaves, index));
                    leaves += 1;
                } else {
                    // Links that only lead forward cannot loop.
                    let fits =
                        far as usize > index + 1 && far < size && (column as usize) < columns;
                    require(fits, "links", "a test must name a column and a later node")?;
                    nodes.push(Node::test(column as usize, threshold));
                    nodes[index].far = far;
                }
            }
            let own = values.split_off(..leaves * whole.targets(0).len()).ok_or_else(miscounted)?;
            whole.trees.push(Grown { nodes, values: own.to_vec() });
        }
        if values.is_empty() { Ok(whole) } else { Err(miscounted()) }
    }
}
