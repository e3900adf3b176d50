//! Classification trees, for the single tree and the forests alike.

use topicmood_core::Cancelled;

use super::bins::Bins;
use super::ensemble::{Ensemble, Grown, Leaves};
use super::grow::{Grower, Sampling};
use super::objective::Gini;
use crate::ClassicError;
use crate::examples::{Examples, MAX_CELLS};
use crate::settings::count_within;

pub(super) struct Cart<'a> {
    pub(super) examples: &'a Examples<'a>,
    bins: Bins,
    max_depth: usize,
    min_leaf_rows: i32,
}

impl<'a> Cart<'a> {
    pub(super) fn new(
        examples: &'a Examples<'a>,
        max_depth: usize,
        min_leaf_rows: usize,
        max_bins: usize,
    ) -> Result<Self, ClassicError> {
        count_within("max_depth", max_depth, usize::MAX)?;
        count_within("min_leaf_rows", min_leaf_rows, MAX_CELLS)?;
        let bins = Bins::new(examples, max_bins)?;
        Ok(Self { examples, bins, max_depth, min_leaf_rows: min_leaf_rows as i32 })
    }

    /// Grows a tree on this many copies of each row.
    pub(super) fn grow(
        &self,
        copies: &[i32],
        sampling: Option<Sampling>,
        check: impl Fn(usize) -> Result<(), Cancelled>,
    ) -> Result<Grown, Cancelled> {
        match self.examples.class_count() {
            2 => self.grow_unrolled::<2>(copies, sampling, check),
            3 => self.grow_unrolled::<3>(copies, sampling, check),
            _ => self.grow_unrolled::<0>(copies, sampling, check),
        }
    }

    pub(super) fn ensemble(&self, trees: Vec<Grown>) -> Ensemble {
        let (start, columns) = (vec![0.0; self.examples.class_count()], self.bins.columns.len());
        Ensemble { trees, leaves: Leaves::Shares, start, columns }
    }

    fn grow_unrolled<const CLASSES: usize>(
        &self,
        copies: &[i32],
        sampling: Option<Sampling>,
        check: impl Fn(usize) -> Result<(), Cancelled>,
    ) -> Result<Grown, Cancelled> {
        let Examples { classes, class_weights, .. } = self.examples;
        let parts: Vec<_> =
            classes.iter().map(|&class| class as u32).zip(copies.iter().copied()).collect();
        let gini =
            Gini::<CLASSES> { parts: &parts, class_weights, min_leaf_rows: self.min_leaf_rows };
        let rows = (0..parts.len() as u32).filter(|&row| copies[row as usize] > 0);
        Grower::new(&self.bins, class_weights.len(), self.max_depth)
            .grow(&gini, rows, sampling, check)
    }
}
