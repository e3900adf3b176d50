use rand::RngExt;
use rand::seq::SliceRandom;
use rayon::prelude::*;
use topicmood_core::{ClassWeights, Monitor, Seed, Threads};

use super::Elm;
use super::hidden::Draw;
use super::output::Equations;
use super::relevance::describe;
use super::tuning::Tuning;
use crate::calibration;
use crate::examples::Examples;
use crate::settings::{setters, within};
use crate::{ClassicError, Features};

/// The penalties among which the held-out rows choose.
const RIDGES: [f64; 8] = [1e-5, 1e-4, 0.001, 0.01, 0.03, 0.1, 0.3, 1.0];

/// The settings of [`Elm`].
#[derive(Debug, Clone)]
pub struct ElmParams {
    hidden: usize,
    gain: f64,
    weigh_columns: bool,
    ridge: Option<f64>,
    sharpness: Option<f64>,
    tune: usize,
    gamma: Option<f64>,
    class_weights: ClassWeights,
    seed: u64,
    threads: Threads,
    monitor: Monitor,
}

impl Default for ElmParams {
    fn default() -> Self {
        Self {
            hidden: 1000,
            gain: 0.3,
            weigh_columns: true,
            ridge: None,
            sharpness: None,
            tune: 0,
            gamma: None,
            class_weights: ClassWeights::Equal,
            seed: Seed::DEFAULT,
            threads: Threads::Ambient,
            monitor: Monitor::default(),
        }
    }
}

impl ElmParams {
    setters!(class_weights, seed, threads, monitor);
    setters! {
        /// The hidden units, up to 4,096. Time grows with their square. The default is 1,000.
        hidden: usize,
        /// The standard deviation of a typical unit's sum. The default, 0.3, keeps the units nearly
        /// linear, which suits text. Try 2 where the classes' boundaries are curved.
        gain: f64,
        /// Whether a column's weights grow with how much its mean differs between the classes. It is
        /// on by default. Turn it off if some columns matter only in combination with others.
        weigh_columns: bool,
        /// The evaluations that beetle antennae search may spend on the input weights and biases,
        /// each of which costs about a fit. The default is none.
        ///
        /// It lowers the fitness of Hilal et al. (2022), ‖β‖₂ K₂(H) + γ (1 - R²), on the training
        /// rows: β is the output weights, and K₂ the ratio of the largest eigenvalue of HᵀH to the
        /// smallest. We add the ridge penalty to both, since the smallest is otherwise about zero,
        /// and take ‖β‖₂ over all of β's entries.
        tune: usize,
    }

    /// The penalty on the output weights, as a share of the mean of HᵀH's diagonal. By default the
    /// held-out rows choose it, from 0.00001 to 1.
    #[must_use]
    pub fn ridge(self, ridge: f64) -> Self {
        Self { ridge: Some(ridge), ..self }
    }

    /// The factor by which the outputs are multiplied before the softmax. It changes no predicted
    /// class. By default the held-out rows choose it.
    #[must_use]
    pub fn sharpness(self, sharpness: f64) -> Self {
        Self { sharpness: Some(sharpness), ..self }
    }

    /// The γ of [`tune`](Self::tune), which the paper does not give. By default it makes the two
    /// terms equal for the random weights.
    #[must_use]
    pub fn gamma(self, gamma: f64) -> Self {
        Self { gamma: Some(gamma), ..self }
    }

    /// Fits a machine to the class of each row.
    pub fn fit<'a>(
        &self,
        features: impl Into<Features<'a>>,
        classes: &[usize],
    ) -> Result<Elm, ClassicError> {
        within("the hidden units", self.hidden as f64, 1.0..=4096.0)?;
        within("the gain", self.gain, 0.001..=100.0)?;
        within("the evaluations of tuning", self.tune as f64, 0.0..=1e6)?;
        self.ridge.map_or(Ok(()), |ridge| within("the ridge", ridge, 1e-9..=1e9))?;
        self.sharpness.map_or(Ok(()), |factor| within("the sharpness", factor, 0.001..=1000.0))?;
        self.gamma.map_or(Ok(()), |gamma| within("gamma", gamma, 0.0..=1e15))?;
        let examples = Examples::new(features.into(), classes, &self.class_weights)?;
        self.threads.run(|| self.fit_checked(&examples))?
    }

    fn fit_checked(&self, examples: &Examples<'_>) -> Result<Elm, ClassicError> {
        let mut rng = Seed::new(self.seed).rng();
        let draw = Draw::new(examples.features.columns(), self.hidden, &mut rng);
        let mut rows: Vec<_> = (0..examples.classes.len()).collect();
        rows.shuffle(&mut rng);
        let Trial { ridge, factor, .. } = self.rehearse(&draw, examples, &rows)?;

        let columns = describe(examples, &rows, self.weigh_columns);
        let (hidden, fitness) = if self.tune == 0 {
            (draw.layer(&draw.values, &columns, self.gain), Vec::new())
        } else {
            let terms = |values: &[f64]| {
                let hidden = draw.layer(values, &columns, self.gain);
                Equations::new(&hidden, examples, &rows, &Monitor::default())
                    .ok()?
                    .fitness_terms(ridge)
            };
            let Self { tune: evaluations, gamma, ref monitor, .. } = *self;
            let tuning = Tuning { evaluations, gamma, seed: rng.random(), monitor };
            let found = tuning.run(&draw.values, terms)?;
            (draw.layer(&found.point, &columns, self.gain), found.history)
        };
        let equations = Equations::new(&hidden, examples, &rows, &self.monitor)?;
        let output = equations.output(&equations.solve(ridge)?, self.sharpness.unwrap_or(factor));
        let is_finite = hidden.is_finite() && output.iter().all(|weight| weight.is_finite());
        is_finite.then_some(Elm { hidden, output, fitness }).ok_or(ClassicError::Overflow)
    }

    /// Fits without the first fifth of the rows, and finds the penalty that does best on those.
    fn rehearse(
        &self,
        draw: &Draw,
        examples: &Examples<'_>,
        rows: &[usize],
    ) -> Result<Trial, ClassicError> {
        let (held, kept) = rows.split_at((rows.len() / 5).min(2000));
        let classes = examples.class_count();
        if held.len() < 2 * classes || self.ridge.and(self.sharpness).is_some() {
            return Ok(Trial { ridge: self.ridge.unwrap_or(0.01), factor: 4.0, error: 0.0 });
        }
        let hidden =
            draw.layer(&draw.values, &describe(examples, kept, self.weigh_columns), self.gain);
        let equations = Equations::new(&hidden, examples, kept, &self.monitor)?;
        let trial = |&ridge: &f64| {
            let output = equations.output(&equations.solve(ridge)?, 1.0);
            let machine = Elm { hidden: hidden.clone(), output, fitness: Vec::new() };
            Ok(Trial::new(ridge, &machine, examples, held))
        };
        let ridges = if self.ridge.is_some() { self.ridge.as_slice() } else { &RIDGES };
        let trials = ridges.par_iter().map(trial).collect::<Result<Vec<_>, ClassicError>>()?;
        trials
            .into_iter()
            .min_by(|one, other| one.error.total_cmp(&other.error))
            .ok_or(ClassicError::Overflow)
    }
}

/// How a penalty does on the held-out rows.
struct Trial {
    ridge: f64,
    /// Turns outputs into the logarithms of odds.
    factor: f64,
    /// The share of the classes' variance that the outputs, at their best scale, do not explain.
    error: f64,
}

impl Trial {
    fn new(ridge: f64, machine: &Elm, examples: &Examples<'_>, held: &[usize]) -> Self {
        let (mut own, mut squares, mut total, mut scratch) = (0.0, 0.0, 0.0, Vec::new());
        let classes = examples.class_count() as f64;
        let mut margins = Vec::with_capacity(held.len());
        for &row in held {
            let mut outputs = machine.scores(&examples.features, row, &mut scratch);
            // Outputs sum to 1. Clamping keeps an outlier, or an absent class, from deciding all.
            outputs
                .iter_mut()
                .for_each(|output| *output = output.clamp(-0.25, 1.25) - 1.0 / classes);
            let weight = f64::from(examples.weights[row]);
            own += weight * outputs[examples.classes[row]];
            squares += weight * outputs.iter().map(|output| output * output).sum::<f64>();
            total += weight;
            margins.push(outputs);
        }
        let (own, squares) = (own.max(0.0) / total, squares / total);
        let lead = own * classes / (classes - 1.0);
        let noise = (squares - lead * own).max(0.0);
        let factor = calibration::factor(examples, held, &margins);
        Self { ridge, factor, error: noise / squares.max(1e-9) }
    }
}
