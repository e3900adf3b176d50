use topicmood_core::{ClassWeights, Monitor, Threads};

use super::cart::Cart;
use super::ensemble::{Ensemble, Leaves};
use super::tree_model;
use crate::examples::Examples;
use crate::model::normalise;
use crate::settings::setters;
use crate::{ClassicError, Features};

/// A decision tree on Gini impurity (Breiman et al. 1984), as scikit-learn's
/// `DecisionTreeClassifier`. Its probabilities are the classes' weighted shares of a leaf.
///
/// It departs in two ways. Splits fall between [bins](TreeParams::max_bins) of values. And of equal
/// splits the first column's wins, so nothing is random.
#[derive(Debug, Clone, PartialEq)]
pub struct Tree(Ensemble);

tree_model!(Tree, TreeParams, "tree", Leaves::Shares, normalise);

/// The settings of [`Tree`].
#[derive(Debug, Clone)]
pub struct TreeParams {
    max_depth: usize,
    min_leaf_rows: usize,
    max_bins: usize,
    class_weights: ClassWeights,
    threads: Threads,
    monitor: Monitor,
}

impl Default for TreeParams {
    fn default() -> Self {
        Self {
            max_depth: usize::MAX,
            min_leaf_rows: 1,
            max_bins: 256,
            class_weights: ClassWeights::Equal,
            threads: Threads::Ambient,
            monitor: Monitor::default(),
        }
    }
}

impl TreeParams {
    setters!(class_weights, max_bins, threads, monitor);
    setters! {
        /// The most tests on the way to a leaf. By default there is no limit.
        max_depth: usize,
        /// The fewest rows in a leaf. The default is 1.
        min_leaf_rows: usize,
    }

    /// Fits a model to the class of each row.
    pub fn fit<'a>(
        &self,
        features: impl Into<Features<'a>>,
        classes: &[usize],
    ) -> Result<Tree, ClassicError> {
        let examples = Examples::new(features.into(), classes, &self.class_weights)?;
        self.threads.run(|| {
            let cart = Cart::new(&examples, self.max_depth, self.min_leaf_rows, self.max_bins)?;
            let check = |nodes| self.monitor.report("growing the tree", nodes as u64, None);
            let tree = cart.grow(&vec![1; classes.len()], None, check)?;
            Ok(Tree(cart.ensemble(vec![tree])))
        })?
    }
}
