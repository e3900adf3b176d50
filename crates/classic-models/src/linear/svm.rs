use rayon::prelude::*;
use topicmood_core::{Cancelled, ClassWeights, Monitor, Seed, Threads};

use super::dual::Dual;
use super::lanes::{LANES, Lanes, add_scaled, unpadded, weighted_sum};
use super::primal::Primal;
use super::{Linear, linear_model, suits_dual};
use crate::examples::Examples;
use crate::settings::{setters, within};
use crate::sparse::Sparse;
use crate::{ClassicError, Features, calibration};

/// The dual's tolerances for the two fits. LIBLINEAR's own default is a spread of 0.1.
const ROUGH_SLOPE: f32 = 0.5;
const FINAL_SLOPE: f32 = 0.05;

/// A linear support vector machine, as scikit-learn's `LinearSVC`: squared hinge loss, an L2 penalty
/// that covers the intercept, and each class against the rest.
///
/// Short rows such as TF-IDF's are fitted by dual coordinate descent (Hsieh et al. 2008), and others
/// by L-BFGS. As in LIBLINEAR, with more than two classes a class's weight applies only where that
/// class stands against the rest. Centre any column that lies far from zero, such as a year: the
/// intercept is penalised, and the solvers may stop early.
///
/// Unlike `LinearSVC` it gives probabilities. A first fit holds out up to a fifth of the rows, and
/// finds the factor that makes the softmax of their margins likeliest under the class weights. The
/// fit then goes on with every row, and [`linear`](Self::linear) holds the margins' weights times
/// that factor. So the likeliest class is always the one with the largest margin.
#[derive(Debug, Clone, PartialEq)]
pub struct Svm(Linear);

linear_model!(Svm, SvmParams, "svm");

/// The settings of [`Svm`].
#[derive(Debug, Clone)]
pub struct SvmParams {
    c: f64,
    class_weights: ClassWeights,
    seed: u64,
    threads: Threads,
    monitor: Monitor,
}

impl Default for SvmParams {
    fn default() -> Self {
        Self {
            c: 1.0,
            class_weights: ClassWeights::Equal,
            seed: Seed::DEFAULT,
            threads: Threads::Ambient,
            monitor: Monitor::default(),
        }
    }
}

impl SvmParams {
    setters!(class_weights, seed, threads, monitor);
    setters! {
        /// How much the loss counts against the penalty: smaller is smoother. The default is 1.
        c: f64,
    }

    /// Fits a model to the class of each row.
    pub fn fit<'a>(
        &self,
        features: impl Into<Features<'a>>,
        classes: &[usize],
    ) -> Result<Svm, ClassicError> {
        within("c", self.c, 1e-9..=1e9)?;
        let examples = Examples::new(features.into(), classes, &self.class_weights)?;
        let problem = Problem::new(self, &examples);
        let mean_length = problem.lengths.iter().copied().map(f64::from).sum::<f64>()
            / problem.lengths.len() as f64;
        let [rough, exact] = self.threads.run(|| {
            if suits_dual(examples.features, self.c * mean_length) {
                problem.by_dual()
            } else {
                problem.by_primal()
            }
        })??;
        let margins: Vec<_> =
            problem.held.iter().map(|&row| problem.margins(&rough, row)).collect();
        let factor = calibration::factor(&examples, &problem.held, &margins) as f32;
        let mut weights = unpadded(&exact, examples.class_count());
        weights.iter_mut().for_each(|weight| *weight *= factor);
        Linear::fitted(weights, &examples).map(Svm)
    }
}

/// Both solvers give the weights without the held-out rows, and then those with every row.
struct Problem<'a> {
    params: &'a SvmParams,
    examples: &'a Examples<'a>,
    rows: Sparse,
    /// Each row's squared length, with the constant feature of the intercept.
    lengths: Vec<f32>,
    kept: Vec<usize>,
    held: Vec<usize>,
    groups: usize,
}

impl<'a> Problem<'a> {
    fn new(params: &'a SvmParams, examples: &'a Examples<'a>) -> Self {
        let rows = Sparse::rows_of(examples.features);
        let length = |row| rows.line(row).iter().fold(1.0, |sum, (_, value)| sum + value * value);
        let lengths = (0..rows.len()).map(length).collect();
        let (kept, held) = calibration::split(examples, &mut Seed::new(params.seed).rng());
        let groups = examples.class_count().div_ceil(LANES);
        Self { params, examples, rows, lengths, kept, held, groups }
    }

    /// The side of a class's boundary on which a row belongs, and the cost of its errors there.
    #[inline]
    fn target(&self, row: usize, class: usize) -> (f32, f32) {
        let (c, classes) = (self.params.c as f32, self.examples.class_count());
        match class {
            _ if class == self.examples.classes[row] => (1.0, c * self.examples.weights[row]),
            _ if class >= classes => (0.0, c),
            _ if classes == 2 => (-1.0, c * self.examples.weights[row]),
            _ => (-1.0, c),
        }
    }

    fn by_dual(&self) -> Result<[Vec<Lanes>; 2], Cancelled> {
        let all: Vec<usize> = (0..self.rows.len()).collect();
        let solve = |group: usize| {
            let target = |row, lane| self.target(row, group * LANES + lane);
            let rng = Seed::new(self.params.seed).stream(group as u64).rng();
            let mut dual = Dual::new(&self.rows, &self.lengths, target, rng);
            dual.solve(&self.kept, ROUGH_SLOPE, &self.params.monitor)?;
            let rough = dual.weights.clone();
            dual.solve(&all, FINAL_SLOPE, &self.params.monitor)?;
            Ok([rough, dual.weights])
        };
        let groups: Vec<_> =
            (0..self.groups).into_par_iter().map(solve).collect::<Result<_, _>>()?;
        Ok([0, 1].map(|fit| {
            let column = |column| groups.iter().map(move |group| group[fit][column]);
            (0..=self.rows.width()).flat_map(column).collect()
        }))
    }

    fn by_primal(&self) -> Result<[Vec<Lanes>; 2], Cancelled> {
        let (classes, monitor) = (self.examples.class_count(), &self.params.monitor);
        let primal = Primal::new(self.examples.features, classes, [1.0; 2], |_| self.params.c);
        let mut is_held = vec![false; self.rows.len()];
        self.held.iter().for_each(|&row| is_held[row] = true);
        let mut weights = vec![[0.0; LANES]; (self.rows.width() + 1) * self.groups];
        primal.solve(&mut weights, 1e-4, monitor, |row, scores| {
            self.squared_hinge(row, scores, if is_held[row] { 0.0 } else { 1.0 })
        })?;
        let rough = weights.clone();
        primal.solve(&mut weights, 1e-6, monitor, |row, scores| {
            self.squared_hinge(row, scores, 1.0)
        })?;
        Ok([rough, weights])
    }

    /// Returns a row's loss times `share`, and replaces its scores with the derivatives.
    #[inline]
    fn squared_hinge(&self, row: usize, scores: &mut [f32], share: f32) -> f32 {
        let losses = scores.iter_mut().enumerate().map(|(class, score)| {
            let (sign, cost) = self.target(row, class);
            let shortfall = (1.0 - sign * *score).max(0.0);
            *score = -2.0 * share * cost * sign * shortfall;
            share * cost * shortfall * shortfall
        });
        losses.sum()
    }

    fn margins(&self, weights: &[Lanes], row: usize) -> Vec<f64> {
        let margins = (0..self.groups).flat_map(|group| {
            let sum = weighted_sum(self.rows.line(row), &weights[group..], self.groups);
            add_scaled(sum, 1.0, weights[self.rows.width() * self.groups + group])
        });
        margins.take(self.examples.class_count()).map(f64::from).collect()
    }
}
