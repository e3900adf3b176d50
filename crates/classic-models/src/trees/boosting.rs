use rayon::prelude::*;
use topicmood_core::{Cancelled, ClassWeights, Monitor, Threads};

use super::bins::Bins;
use super::ensemble::{Ensemble, Grown, Leaves};
use super::grow::Grower;
use super::objective::{Newton, Shrinkage};
use super::{MAX_TREES, tree_model};
use crate::examples::Examples;
use crate::model::{NEVER, softmax};
use crate::settings::{count_within, setters, within};
use crate::{ClassicError, Features};

/// Second-order gradient boosting on the cross-entropy (Chen and Guestrin 2016), as XGBoost's `hist`
/// method with its defaults. Scores start from the classes' shares.
///
/// A value that a sparse matrix leaves out is zero, where XGBoost takes it as missing. A round's
/// trees, one for each class, grow in parallel. Two classes need one tree, and so use one thread.
#[derive(Debug, Clone, PartialEq)]
pub struct Boosting(Ensemble);

tree_model!(Boosting, BoostingParams, "boosting", Leaves::Steps, softmax);

/// The settings of [`Boosting`].
#[derive(Debug, Clone)]
pub struct BoostingParams {
    trees: usize,
    max_depth: usize,
    learning_rate: f64,
    lambda: f64,
    min_child_weight: f64,
    max_bins: usize,
    class_weights: ClassWeights,
    threads: Threads,
    monitor: Monitor,
}

impl Default for BoostingParams {
    fn default() -> Self {
        Self {
            trees: 100,
            max_depth: 6,
            learning_rate: 0.3,
            lambda: 1.0,
            min_child_weight: 1.0,
            max_bins: 256,
            class_weights: ClassWeights::Equal,
            threads: Threads::Ambient,
            monitor: Monitor::default(),
        }
    }
}

impl BoostingParams {
    setters!(class_weights, max_bins, threads, monitor);
    setters! {
        /// The number of rounds, each of which adds a tree to every class. The default is 100.
        trees: usize,
        /// The most tests on the way to a leaf. The default is 6.
        max_depth: usize,
        /// The share of each tree's Newton step that is taken. The default is 0.3.
        learning_rate: f64,
        /// The L2 penalty on the leaves' values. The default is 1.
        lambda: f64,
        /// The smallest sum of second derivatives in a leaf. The default is 1.
        min_child_weight: f64,
    }

    /// Fits a model to the class of each row.
    pub fn fit<'a>(
        &self,
        features: impl Into<Features<'a>>,
        classes: &[usize],
    ) -> Result<Boosting, ClassicError> {
        count_within("the number of trees", self.trees, MAX_TREES)?;
        count_within("max_depth", self.max_depth, usize::MAX)?;
        within("the learning rate", self.learning_rate, 1e-9..=1.0)?;
        within("lambda", self.lambda, 0.0..=1e9)?;
        within("min_child_weight", self.min_child_weight, 0.0..=1e9)?;
        let examples = Examples::new(features.into(), classes, &self.class_weights)?;
        let all: f64 = examples.class_totals.iter().sum();
        let log_share = |total: &f64| ((total / all).ln() as f32).max(NEVER);
        let start: Vec<f32> = examples.class_totals.iter().map(log_share).collect();
        let trees = self.threads.run(|| self.boost(&examples, &start))??;
        if !trees.iter().flat_map(|tree| &tree.values).all(|value| value.is_finite()) {
            return Err(ClassicError::Overflow);
        }
        let columns = examples.features.columns();
        Ok(Boosting(Ensemble { trees, leaves: Leaves::Steps, start, columns }))
    }

    fn boost(&self, examples: &Examples<'_>, start: &[f32]) -> Result<Vec<Grown>, ClassicError> {
        let bins = Bins::new(examples, self.max_bins)?;
        let (rows, classes) = (bins.rows(), start.len());
        let mut scores: Vec<_> = start.iter().map(|&start| vec![start; rows]).collect();
        let mut shares = vec![0.0; rows * classes];
        // One grower for each thread, not for each class, as each has a slot for every bin.
        let fixed = usize::from(classes == 2);
        let batch = (classes - fixed).div_ceil(rayon::current_num_threads());
        let mut growers: Vec<_> =
            scores[fixed..].chunks(batch).map(|_| Grower::new(&bins, 2, self.max_depth)).collect();
        let report = |round| self.monitor.report("boosting", round as u64, Some(self.trees as u64));
        let mut trees = Vec::new();
        for round in 0..self.trees {
            shares.par_chunks_mut(classes).enumerate().with_min_len(4096).for_each(
                |(row, shares)| {
                    shares
                        .iter_mut()
                        .zip(&scores)
                        .for_each(|(share, own)| *share = own[row].into());
                    softmax(shares);
                },
            );
            let batches = scores[fixed..].par_chunks_mut(batch).zip(&mut growers).enumerate();
            let grown = batches.flat_map_iter(|(number, (scores, grower))| {
                let shares = &shares;
                scores.iter_mut().zip(fixed + number * batch..).map(move |(scores, class)| {
                    let objective = self.objective(examples, shares, class);
                    let tree = grower.grow(&objective, 0..rows as u32, None, |_| report(round))?;
                    for (rows, step) in grower.leaves().zip(&tree.values) {
                        rows.iter().for_each(|&row| scores[row as usize] += step);
                    }
                    Ok(tree)
                })
            });
            trees.extend(grown.collect::<Result<Vec<_>, Cancelled>>()?);
        }
        report(self.trees)?;
        Ok(trees)
    }

    fn objective(&self, examples: &Examples<'_>, shares: &[f64], class: usize) -> Newton {
        let classes = examples.class_count();
        // Where every class steps at once, XGBoost doubles the curvature so that they do not overshoot.
        let damping = if classes == 2 { 1.0 } else { 2.0 };
        let rows = shares.chunks_exact(classes).zip(examples.classes).zip(&examples.weights);
        let derivatives = rows.map(|((shares, &own), &weight)| {
            let share = shares[class];
            let curve = (damping * share * (1.0 - share)).max(1e-16);
            [share - f64::from(own == class), curve].map(|derivative| weight * derivative as f32)
        });
        let Self { learning_rate, lambda, min_child_weight, .. } = *self;
        let settings = Shrinkage { learning_rate, lambda, min_child_weight };
        Newton::new(&derivatives.collect::<Vec<_>>(), settings)
    }
}
