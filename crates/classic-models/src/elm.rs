//! The extreme learning machine.

mod hidden;
mod output;
mod params;
mod relevance;
mod tuning;

use rayon::prelude::*;
use topicmood_core::{Classifier, ClassifierError, ModelFile, ModelFileError};

use self::hidden::Hidden;
pub use self::params::ElmParams;
use crate::model::{finite_floats, require, require_classes, softmax};
use crate::{Features, Model};

/// An extreme learning machine (Huang, Zhu and Siew 2006): one layer of sigmoid units with random
/// weights, and output weights that least squares gives in one step.
///
/// ```
/// use topicmood_classic_models::{Classifier, Elm, Features};
///
/// // Exclusive or, which no linear model can learn.
/// let corners = Features::dense(&[0.0, 0.0, 0.0, 1.0, 1.0, 0.0, 1.0, 1.0], 2)?;
/// let machine = Elm::params().hidden(50).ridge(1e-5).fit(corners, &[0, 1, 1, 0])?;
/// assert_eq!(machine.predict(&corners)?, [0, 1, 1, 0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Departures
///
/// - Each column's weights are scaled by its range and by how well it tells the classes apart
///   ([`weigh_columns`](ElmParams::weigh_columns)). Otherwise the few telling words of a large
///   vocabulary are lost among the rest.
/// - Where columns × units would pass a million, each column feeds only a run of the units, which
///   starts at random. So the weights take about 4 MB however wide the features are, up to 125,000
///   columns, and 36 bytes a column beyond.
/// - The least squares have an intercept and a ridge penalty, in place of the pseudo-inverse.
/// - It gives probabilities. A first fit holds out a fifth of the rows, to choose the penalty and
///   the factor by which outputs are multiplied before a softmax.
///
/// [`tune`](ElmParams::tune) adds the beetle antennae search of Hilal et al. (2022).
#[derive(Debug, Clone, PartialEq)]
pub struct Elm {
    hidden: Hidden,
    /// For each class, a weight for each unit and then the intercept.
    output: Vec<f32>,
    fitness: Vec<f64>,
}

impl Elm {
    /// The default settings.
    pub fn params() -> ElmParams {
        ElmParams::default()
    }

    /// The lowest fitness so far after each evaluation of [`tune`](ElmParams::tune). The first is
    /// that of the random weights. Without tuning there are none.
    pub fn fitness_history(&self) -> &[f64] {
        &self.fitness
    }

    /// A row's score for each class. `sums` is scratch space.
    fn scores(&self, features: &Features<'_>, row: usize, sums: &mut Vec<f64>) -> Vec<f64> {
        self.hidden.activate(features, row, sums);
        let score = |weights: &[f32]| {
            let terms = weights.iter().zip(sums.iter().chain(&[1.0]));
            terms.map(|(&weight, activation)| f64::from(weight) * activation).sum()
        };
        self.output.chunks(self.hidden.units() + 1).map(score).collect()
    }
}

impl Classifier<Features<'_>> for Elm {
    fn classes(&self) -> usize {
        self.output.len() / (self.hidden.units() + 1)
    }

    fn predict_proba(&self, batch: &Features<'_>) -> Result<Vec<Vec<f64>>, ClassifierError> {
        batch.validate_for(self.columns())?;
        let shares = |sums: &mut _, row| {
            let mut scores = self.scores(batch, row, sums);
            softmax(&mut scores);
            scores
        };
        Ok((0..batch.rows()).into_par_iter().map_init(Vec::new, shares).collect())
    }
}

impl Model for Elm {
    fn kind() -> &'static str {
        "elm"
    }

    fn columns(&self) -> usize {
        self.hidden.columns()
    }

    fn store(&self, file: &mut ModelFile) -> Result<(), ModelFileError> {
        self.hidden.store(file);
        file.put_floats("output", &self.output);
        file.put_json("fitness", &self.fitness)
    }

    fn restore(file: &ModelFile) -> Result<Self, ModelFileError> {
        let (hidden, output) = (Hidden::restore(file)?, finite_floats(file, "output")?);
        let width = hidden.units() + 1;
        require(
            output.len().is_multiple_of(width),
            "output",
            "it must have a weight for each unit",
        )?;
        require_classes(output.len() / width, "output")?;
        Ok(Self { hidden, output, fitness: file.json("fitness")? })
    }
}
