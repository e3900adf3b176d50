//! Training a classic model on labelled posts.

use topicmood_core::{ClassWeights, Monitor, Seed, Threads};
use topicmood_metrics::Metric;
use topicmood_textprep::{Pipeline, Preset, Selection};

use super::search::part;
use super::{Algorithm, Hyperparameter, TextClassifier, TextFeatures};
use crate::trained::{About, Heads};
use crate::{Error, Labelled};

/// Settings for training a [`TextClassifier`].
#[derive(Debug, Clone)]
#[must_use]
pub struct TextClassifierParams {
    pub(super) algorithm: Algorithm,
    features: TextFeatures,
    selection: Selection,
    pub(super) grid: Vec<(Hyperparameter, Vec<f64>)>,
    pub(super) metric: Metric,
    pub(super) class_weights: ClassWeights,
    pub(super) is_one_vs_rest: bool,
    #[cfg(feature = "nn")]
    pub(super) aisa_hcm: crate::AisaHcmParams,
    pub(super) seed: u64,
    threads: Threads,
    pub(super) monitor: Monitor,
}

impl TextClassifier {
    /// The default settings, with the algorithm's own [features](Algorithm::features) and
    /// [grid](Algorithm::grid).
    pub fn params(algorithm: Algorithm) -> TextClassifierParams {
        TextClassifierParams {
            algorithm,
            features: algorithm.features(),
            selection: Selection::default(),
            grid: algorithm.grid().iter().map(|&(name, values)| (name, values.to_vec())).collect(),
            metric: Metric::default(),
            class_weights: ClassWeights::default(),
            is_one_vs_rest: false,
            #[cfg(feature = "nn")]
            aisa_hcm: crate::AisaHcm::params(),
            seed: Seed::DEFAULT,
            threads: Threads::default(),
            monitor: Monitor::default(),
        }
    }
}

impl TextClassifierParams {
    /// What the model reads. A cleaning that is already set stays, unless these have their own.
    pub fn features(mut self, mut features: TextFeatures) -> Self {
        features.pipeline = features.pipeline.or(self.features.pipeline.take());
        Self { features, ..self }
    }

    /// A paper's cleaning, with its choice of posts to train on. The word list is then not read,
    /// since it would see the words that the cleaning drops.
    pub fn preset(self, preset: Preset) -> Self {
        let mut features = self.features.pipeline(Pipeline::preset(preset));
        features.has_word_list = false;
        Self { features, selection: preset.selection(), ..self }
    }

    /// The values to try for one hyperparameter, in place of its usual ones. A single value fixes it.
    pub fn grid(mut self, name: Hyperparameter, values: impl IntoIterator<Item = f64>) -> Self {
        self.grid.retain(|(other, _)| *other != name);
        self.grid.push((name, values.into_iter().collect()));
        self
    }

    /// The figure that the search maximises. Default: macro F1.
    pub fn metric(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }

    /// How much each class counts. Default: every post the same.
    pub fn class_weights(self, class_weights: ClassWeights) -> Self {
        Self { class_weights, ..self }
    }

    /// Whether each label gets a model of its own, against all others. Default: one for all.
    pub fn one_vs_rest(self, is_one_vs_rest: bool) -> Self {
        Self { is_one_vs_rest, ..self }
    }

    /// The searches and the device of [`Algorithm::AisaHcm`].
    #[cfg(feature = "nn")]
    pub fn aisa_hcm(self, aisa_hcm: crate::AisaHcmParams) -> Self {
        Self { aisa_hcm, ..self }
    }

    /// The seed of every random draw. Default 1.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The number of threads. Default: those of the caller's rayon pool.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Threads::Exactly(threads), ..self }
    }

    /// Hears of progress, and may cancel.
    pub fn monitor(self, monitor: Monitor) -> Self {
        Self { monitor, ..self }
    }

    /// Chooses the hyperparameters on parts of these posts, and then trains on all of them.
    ///
    /// Below 5,000 distinct texts the choice is by five-fold cross-validation, and from there on by
    /// one fifth that is set aside. Copies of a text stay on one side.
    pub fn fit(&self, posts: &Labelled) -> Result<TextClassifier, Error> {
        self.threads.run(|| self.train(&posts.select(self.selection)))?
    }

    fn train(&self, posts: &Labelled) -> Result<TextClassifier, Error> {
        let mut candidates = self.candidates()?;
        posts.ensure_learnable()?;
        self.monitor.report("Counting n-grams", 0, None)?;
        let (featurizer, rows) = self.features.fit(posts)?;
        // A row of zeros is never scored, and would be a near neighbour of every post.
        let kept =
            Vec::from_iter((0..rows.rows()).filter(|&row| rows.indptr().nnz_in_outer_sz(row) > 0));
        let (posts, rows) = (&posts.part(kept.iter().copied()), part(&rows, &kept));
        posts.ensure_learnable()?;
        let classes: Vec<usize> = posts.iter().map(|(_, class)| class).collect();
        let best = self.search(&mut candidates, posts, &rows, &classes)?;

        let mut about = About::new(&self.algorithm.to_string(), posts);
        if let Some(score) = candidates[best].score {
            about.validated(posts, self.metric, score.mean);
        }
        self.monitor.report("Training", 0, None)?;
        let settings = &candidates[best].settings;
        let heads = Heads::fit(self.is_one_vs_rest, &classes, |classes| {
            self.fit_rows(settings, &rows, classes)
        })?;
        candidates[..=best].rotate_right(1);
        Ok(TextClassifier { about, algorithm: self.algorithm, featurizer, heads, candidates })
    }
}
