//! Models side by side on the same splits.

use std::time::{Duration, Instant};

use topicmood_core::Threads;
use topicmood_metrics::{Metric, Spread};

use crate::labels::beside;
use crate::{Error, Evaluation, LabelMerges, Labelled, Learned, Learner, Scoring};

/// Trains models on the same posts and tests them on the same others, over one or more splits.
///
/// ```
/// use topicmood::metrics::Metric;
/// use topicmood::{Algorithm, Comparison, Labelled, Majority, TextClassifier};
///
/// let posts = Labelled::pairs((0..60).map(|n| match n % 3 {
///     0 => (format!("Ward {n} is filthy"), "negative"),
///     _ => (format!("Ward {n} is spotless"), "positive"),
/// }))?;
/// let mut comparison = Comparison::new(posts.splits(0.3, 5, 7)?)?;
/// comparison.add("majority", &Majority)?;
/// comparison.add("svm", &TextClassifier::params(Algorithm::Svm))?;
/// let best = comparison.ranked(Metric::MacroF1)[0];
/// assert_eq!((best.name.as_str(), best.spread(Metric::Accuracy).mean), ("svm", 1.0));
/// # Ok::<(), topicmood::Error>(())
/// ```
#[derive(Debug)]
pub struct Comparison {
    splits: Vec<[Labelled; 2]>,
    trials: Vec<Trial>,
    threads: Threads,
}

/// How one model did.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Trial {
    /// Its name.
    pub name: String,
    /// Its scores on each split's test posts.
    pub evaluations: Vec<Evaluation>,
    /// The model of the first split.
    pub first: Learned,
    /// The mean time to train it once.
    pub training_time: Duration,
}

impl Trial {
    /// One figure over the splits.
    pub fn spread(&self, metric: Metric) -> Spread {
        Spread::of(self.evaluations.iter().map(|evaluation| metric.of(&evaluation.confusion)))
    }
}

impl Comparison {
    /// Over these pairs of posts to train on and posts to test on, such as [`Labelled::splits`] gives.
    pub fn new(splits: impl IntoIterator<Item = [Labelled; 2]>) -> Result<Self, Error> {
        let splits: Vec<_> = splits.into_iter().collect();
        splits.iter().try_for_each(|[training, _]| training.ensure_learnable())?;
        if splits.is_empty() || splits.iter().any(|[_, test]| test.is_empty()) {
            return Err(Error::NothingToTest);
        }
        Ok(Self { splits, trials: Vec::new(), threads: Threads::default() })
    }

    /// The number of threads. Default: those of the caller's rayon pool.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Threads::Exactly(threads), ..self }
    }

    /// Trains and tests a model on every split. Any choice of settings sees the training side alone.
    pub fn add(&mut self, name: &str, learner: &dyn Learner) -> Result<&Trial, Error> {
        let (mut first, mut evaluations, mut time) = (None, Vec::new(), Duration::ZERO);
        for [training, test] in &self.splits {
            let start = Instant::now();
            let learned = self.threads.run(|| learner.learn(training))??;
            time += start.elapsed();
            let offered = learned.classes(test.merges());
            if let Some(label) =
                test.labels().iter().find(|label| beside(label, &offered) != *label)
            {
                return Err(Error::FewerClasses { model: name.to_owned(), label: label.clone() });
            }
            let scoring = Scoring::new(learned.scorer.clone());
            let evaluate = || scoring.evaluate_as(test.input(), &LabelMerges::default(), offered);
            evaluations.push(self.threads.run(evaluate)??);
            first.get_or_insert(learned);
        }
        let (first, training_time) =
            (first.ok_or(Error::NothingToTest)?, time.div_f64(self.splits.len() as f64));
        Ok(self.trials.push_mut(Trial { name: name.to_owned(), evaluations, first, training_time }))
    }

    /// The pairs of posts to train on and to test on.
    pub fn splits(&self) -> &[[Labelled; 2]] {
        &self.splits
    }

    /// The models, in the order in which they were added.
    pub fn trials(&self) -> &[Trial] {
        &self.trials
    }

    /// The models by their mean of one figure, best first.
    pub fn ranked(&self, metric: Metric) -> Vec<&Trial> {
        let mut trials: Vec<&Trial> = self.trials.iter().collect();
        trials.sort_by(|a, b| b.spread(metric).mean.total_cmp(&a.spread(metric).mean));
        trials
    }
}
