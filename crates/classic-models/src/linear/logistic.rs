use topicmood_core::{Cancelled, ClassWeights, Monitor, Threads};

use super::ascent::Ascent;
use super::centred::Centred;
use super::dense::is_mostly_filled;
use super::lanes::{LANES, unpadded};
use super::primal::Primal;
use super::{Linear, linear_model, suits_dual};
use crate::examples::Examples;
use crate::settings::{setters, within};
use crate::{ClassicError, Features};

/// Multinomial logistic regression with an L2 penalty, as scikit-learn's `LogisticRegression`.
///
/// It minimises `c` times the weighted cross-entropy plus half the squared weights, by the
/// [`Solver`] that suits the features. Intercepts are not penalised. With two classes, each gets
/// half of scikit-learn's one vector, with opposite signs.
#[derive(Debug, Clone, PartialEq)]
pub struct Logistic(Linear);

linear_model!(Logistic, LogisticParams, "logistic");

/// How [`Logistic`] finds its weights. Both ways lead to the same ones, within the tolerance.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Solver {
    /// L-BFGS (Liu and Nocedal 1989) on weights that are scaled by the Hessian's diagonal. It suits
    /// any features, and uses every thread.
    Lbfgs,
    /// Stochastic dual coordinate ascent (Shalev-Shwartz and Zhang 2016), on one thread. It needs far
    /// fewer passes over short sparse rows, such as TF-IDF's. If it has not settled after 150,
    /// L-BFGS takes over.
    Dual,
}

/// The settings of [`Logistic`].
#[derive(Debug, Clone)]
pub struct LogisticParams {
    c: f64,
    tolerance: f64,
    solver: Option<Solver>,
    class_weights: ClassWeights,
    threads: Threads,
    monitor: Monitor,
}

impl Default for LogisticParams {
    fn default() -> Self {
        Self {
            c: 1.0,
            tolerance: 1e-6,
            solver: None,
            class_weights: ClassWeights::Equal,
            threads: Threads::Ambient,
            monitor: Monitor::default(),
        }
    }
}

impl LogisticParams {
    setters!(class_weights, threads, monitor);
    setters! {
        /// How much the loss counts against the penalty: smaller is smoother. The default is 1.
        c: f64,
        /// Training stops when what is left to gain seems less than this share of the objective, or
        /// after 1,000 steps. The default is 0.000001.
        tolerance: f64,
    }

    /// The solver. By default the features and `c` choose it.
    #[must_use]
    pub fn solver(self, solver: Solver) -> Self {
        Self { solver: Some(solver), ..self }
    }

    /// Fits a model to the class of each row.
    pub fn fit<'a>(
        &self,
        features: impl Into<Features<'a>>,
        classes: &[usize],
    ) -> Result<Logistic, ClassicError> {
        self.fit_examples(Examples::new(features.into(), classes, &self.class_weights)?)
    }

    /// The same with a weight for each row, which multiplies its class's weight. A weight of 2
    /// counts as two copies of the row, except that balanced class weights go by the rows alone.
    pub fn fit_weighted<'a>(
        &self,
        features: impl Into<Features<'a>>,
        classes: &[usize],
        example_weights: &[f32],
    ) -> Result<Logistic, ClassicError> {
        let examples = Examples::new(features.into(), classes, &self.class_weights)?;
        self.fit_examples(examples.weighted(example_weights)?)
    }

    fn fit_examples(&self, examples: Examples<'_>) -> Result<Logistic, ClassicError> {
        within("c", self.c, 1e-9..=1e9)?;
        within("the tolerance", self.tolerance, 0.0..=1.0)?;
        let centred = Centred::new(examples.features);
        let features = centred.as_ref().map_or(Ok(examples.features), Centred::features)?;
        let examples = Examples { features, ..examples };
        let mut weights = self.threads.run(|| self.solve(&examples))??;
        if let Some(centred) = &centred {
            centred.move_intercepts(&mut weights, examples.class_count());
        }
        Linear::fitted(weights, &examples).map(Logistic)
    }

    /// The weights by column and then class, with the intercepts as one more column.
    fn solve(&self, examples: &Examples<'_>) -> Result<Vec<f32>, Cancelled> {
        let (features, classes) = (examples.features, examples.class_count());
        // Two opposite halves of a vector have half its squared length.
        let penalty = if classes == 2 { 2.0 } else { 1.0 } / self.c as f32;
        let (mut weights, is_settled) =
            match self.solver.unwrap_or_else(|| self.solver_for(examples)) {
                Solver::Lbfgs => {
                    (vec![[0.0; LANES]; (features.columns() + 1) * classes.div_ceil(LANES)], false)
                }
                Solver::Dual => {
                    let mut ascent = Ascent::new(examples, penalty);
                    let is_settled = ascent.solve(self.tolerance, &self.monitor)?;
                    (ascent.into_weights(), is_settled)
                }
            };
        if !is_settled {
            let curvature = |row: usize| f64::from(examples.weights[row]) * 0.5 / classes as f64;
            let primal = Primal::new(features, classes, [penalty, 0.0], curvature);
            let loss = |row: usize, scores: &mut [f32]| {
                cross_entropy(scores, examples.classes[row], examples.weights[row])
            };
            primal.solve(&mut weights, self.tolerance, &self.monitor, loss)?;
        }
        Ok(unpadded(&weights, classes))
    }

    fn solver_for(&self, examples: &Examples<'_>) -> Solver {
        let features = examples.features;
        let leverage = || {
            let squares: f64 =
                features.stored().iter().map(|&value| f64::from(value).powi(2)).sum();
            let weight: f64 = examples.class_totals.iter().sum();
            self.c * squares * weight / (features.rows() as f64).powi(2)
        };
        if !is_mostly_filled(features) && suits_dual(features, leverage()) {
            Solver::Dual
        } else {
            Solver::Lbfgs
        }
    }
}

/// Returns an example's weighted loss, and replaces its scores with the derivatives.
#[inline]
fn cross_entropy(scores: &mut [f32], class: usize, weight: f32) -> f32 {
    let largest = scores.iter().copied().fold(f32::MIN, f32::max);
    let shortfall = largest - scores[class];
    scores.iter_mut().for_each(|score| *score = (*score - largest).exp());
    let total: f32 = scores.iter().sum();
    scores.iter_mut().for_each(|score| *score *= weight / total);
    scores[class] -= weight;
    weight * (total.ln() + shortfall)
}
