//! Whatever turns labelled posts into a scorer.

use std::fmt;
use std::sync::Arc;

use topicmood_core::{Contribution, Score, Scorer, likeliest};

use crate::{Error, LabelMerges, Labelled, TextClassifierParams};

/// A way to get a scorer from labelled posts, as a [`Comparison`](crate::Comparison) needs.
///
/// The settings of every model are one. So is a ready scorer, which ignores the posts.
pub trait Learner: Sync {
    /// Learns from these posts alone.
    fn learn(&self, posts: &Labelled) -> Result<Learned, Error>;
}

/// What a [`Learner`] made.
#[derive(Clone)]
#[non_exhaustive]
pub struct Learned {
    /// The model.
    pub scorer: Arc<dyn Scorer>,
    /// How its training went, if it is one network.
    #[cfg(feature = "nn")]
    pub history: Option<topicmood_nn_models::History>,
    /// Whether it was made beforehand, so that its labels are not those of the posts.
    is_ready_made: bool,
}

impl Learned {
    /// A scorer that has learned the posts' labels, and has no history.
    pub fn new(scorer: Arc<dyn Scorer>) -> Self {
        Self {
            scorer,
            #[cfg(feature = "nn")]
            history: None,
            is_ready_made: false,
        }
    }

    /// The class of each of its labels, among posts that have been through these merges.
    pub(crate) fn classes(&self, merges: &LabelMerges) -> Vec<String> {
        let none = LabelMerges::default();
        if self.is_ready_made { merges } else { &none }.apply_to_model(&*self.scorer)
    }
}

impl fmt::Debug for Learned {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Learned")
            .field("scorer", &self.scorer.name())
            .finish_non_exhaustive()
    }
}

impl Learner for Arc<dyn Scorer> {
    fn learn(&self, _: &Labelled) -> Result<Learned, Error> {
        Ok(Learned { is_ready_made: true, ..Learned::new(Arc::clone(self)) })
    }
}

impl Learner for TextClassifierParams {
    fn learn(&self, posts: &Labelled) -> Result<Learned, Error> {
        Ok(Learned::new(Arc::new(self.fit(posts)?)))
    }
}

#[cfg(feature = "nn")]
impl Learner for crate::TextNetworkParams {
    fn learn(&self, posts: &Labelled) -> Result<Learned, Error> {
        let model = self.fit(posts)?;
        let history =
            if let [only] = model.networks()[..] { Some(only.history().clone()) } else { None };
        Ok(Learned { history, ..Learned::new(Arc::new(model)) })
    }
}

/// The baseline that any model must beat: every post gets the commonest label of the training posts.
#[derive(Debug, Clone, Copy)]
pub struct Majority;

struct Commonest {
    labels: Vec<String>,
    shares: Vec<f64>,
}

impl Learner for Majority {
    fn learn(&self, posts: &Labelled) -> Result<Learned, Error> {
        posts.ensure_learnable()?;
        let shares =
            posts.counts().iter().map(|&count| count as f64 / posts.len() as f64).collect();
        Ok(Learned::new(Arc::new(Commonest { labels: posts.labels().to_vec(), shares })))
    }
}

impl Scorer for Commonest {
    fn name(&self) -> &str {
        "majority"
    }

    fn labels(&self) -> &[String] {
        &self.labels
    }

    fn score(&self, _: &str) -> Option<Score> {
        let by_label = self.shares.clone();
        Some(Score { label: likeliest(&by_label), intensity: 0.0, by_label, is_cut: false })
    }

    fn explain(&self, _: &str) -> Vec<Contribution> {
        Vec::new()
    }
}
