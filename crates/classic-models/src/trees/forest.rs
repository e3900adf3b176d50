use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rand::RngExt;
use rayon::prelude::*;
use topicmood_core::{Cancelled, ClassWeights, Monitor, Seed, Threads};

use super::cart::Cart;
use super::ensemble::{Ensemble, Grown, Leaves};
use super::grow::Sampling;
use super::pool::Pool;
use super::{MAX_TREES, tree_model};
use crate::examples::Examples;
use crate::model::normalise;
use crate::settings::{count_within, setters};
use crate::{ClassicError, Features};

/// A random forest (Breiman 2001), or [extra trees](Self::extra_trees) (Geurts et al. 2006), as
/// scikit-learn's `RandomForestClassifier` and `ExtraTreesClassifier`. Its probabilities are the
/// mean of its trees'.
///
/// Splits fall between [bins](ForestParams::max_bins) of values, and class weights weigh the rows
/// that are drawn without changing the draw.
#[derive(Debug, Clone, PartialEq)]
pub struct Forest(Ensemble);

tree_model!(Forest, ForestParams, "forest", Leaves::Shares, normalise);

impl Forest {
    /// The default settings of extra trees: every tree gets every row, and each column that is drawn
    /// offers one random threshold.
    pub fn extra_trees() -> ForestParams {
        ForestParams { is_extra: true, ..ForestParams::default() }
    }
}

/// The settings of [`Forest`].
#[derive(Debug, Clone)]
pub struct ForestParams {
    is_extra: bool,
    trees: usize,
    columns_per_split: Option<usize>,
    max_depth: usize,
    min_leaf_rows: usize,
    max_bins: usize,
    class_weights: ClassWeights,
    seed: u64,
    threads: Threads,
    monitor: Monitor,
}

impl Default for ForestParams {
    fn default() -> Self {
        Self {
            is_extra: false,
            trees: 100,
            columns_per_split: None,
            max_depth: usize::MAX,
            min_leaf_rows: 1,
            max_bins: 256,
            class_weights: ClassWeights::Equal,
            seed: Seed::DEFAULT,
            threads: Threads::Ambient,
            monitor: Monitor::default(),
        }
    }
}

impl ForestParams {
    setters!(class_weights, max_bins, seed, threads, monitor);
    setters! {
        /// The number of trees. The default is 100.
        trees: usize,
        /// The most tests on the way to a leaf. By default there is no limit.
        max_depth: usize,
        /// The fewest rows in a leaf, where a row that is drawn twice counts twice. The default is 1.
        min_leaf_rows: usize,
    }

    /// How many columns are drawn for each split. The default is the square root of their number.
    #[must_use]
    pub fn columns_per_split(mut self, columns: usize) -> Self {
        self.columns_per_split = Some(columns);
        self
    }

    /// Fits a model to the class of each row.
    pub fn fit<'a>(
        &self,
        features: impl Into<Features<'a>>,
        classes: &[usize],
    ) -> Result<Forest, ClassicError> {
        count_within("the number of trees", self.trees, MAX_TREES)?;
        count_within("columns_per_split", self.columns_per_split.unwrap_or(1), usize::MAX)?;
        let examples = Examples::new(features.into(), classes, &self.class_weights)?;
        self.threads.run(|| {
            let cart = Cart::new(&examples, self.max_depth, self.min_leaf_rows, self.max_bins)?;
            let done = AtomicU64::new(0);
            let trees = (0..self.trees).into_par_iter().map(|tree| self.grow(&cart, tree, &done));
            Ok(Forest(cart.ensemble(trees.collect::<Result<_, _>>()?)))
        })?
    }

    fn grow(&self, cart: &Cart<'_>, tree: usize, done: &AtomicU64) -> Result<Grown, Cancelled> {
        let (rows, columns) = (cart.examples.features.rows(), cart.examples.features.columns());
        let mut rng = Seed::new(self.seed).stream(tree as u64).rng();
        let mut copies = vec![i32::from(self.is_extra); rows];
        if !self.is_extra {
            (0..rows).for_each(|_| copies[rng.random_range(0..rows)] += 1);
        }
        let share = self.columns_per_split.unwrap_or(columns.isqrt()) as f64 / columns as f64;
        let sampling = Sampling { share, is_extra: self.is_extra, pool: Pool::new(columns), rng };
        let report = |done| self.monitor.report("growing trees", done, Some(self.trees as u64));
        let grown = cart.grow(&copies, Some(sampling), |_| report(done.load(Relaxed)))?;
        report(done.fetch_add(1, Relaxed) + 1)?;
        Ok(grown)
    }
}
