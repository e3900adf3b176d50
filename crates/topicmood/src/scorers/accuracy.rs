//! What is known of how often each built-in scorer is right.

use std::sync::Arc;

use topicmood_core::{Accuracy, Contribution, Score, Scorer, ScorerError, Tokens};

/// A measure, and the posts that it was taken on.
type Trial = (&'static str, &'static str);

const TWEETS: Trial =
    ("macro recall", "12,284 English tweets on general topics, labelled by people (SemEval-2017)");

fn figures(name: &str) -> Vec<(Trial, f64)> {
    match name {
        "vader" => vec![(TWEETS, 0.583)],
        "vader-reference" => vec![(TWEETS, 0.570)],
        _ => Vec::new(),
    }
}

/// A built-in scorer with its figures.
pub(super) struct Measured {
    scorer: Arc<dyn Scorer>,
    accuracy: Vec<Accuracy>,
}

impl Measured {
    /// `is_changed` says that the user set options, which the figures know nothing of.
    pub(super) fn new(scorer: Arc<dyn Scorer>, name: &str, is_changed: bool) -> Self {
        let caveat = if is_changed { ", with the default words and settings" } else { "" };
        let describe = |((measure, posts), value): (Trial, f64)| Accuracy {
            measure: measure.to_owned(),
            value,
            posts: format!("{posts}{caveat}"),
        };
        Self { scorer, accuracy: figures(name).into_iter().map(describe).collect() }
    }
}

impl Scorer for Measured {
    fn name(&self) -> &str {
        self.scorer.name()
    }

    fn labels(&self) -> &[String] {
        self.scorer.labels()
    }

    fn accuracy(&self) -> Vec<Accuracy> {
        self.accuracy.clone()
    }

    fn score(&self, text: &str) -> Option<Score> {
        self.scorer.score(text)
    }

    fn score_lexed(&self, text: &str, tokens: &Tokens) -> Option<Score> {
        self.scorer.score_lexed(text, tokens)
    }

    fn score_batch(&self, posts: &[(&str, &Tokens)]) -> Result<Vec<Option<Score>>, ScorerError> {
        self.scorer.score_batch(posts)
    }

    fn explain(&self, text: &str) -> Vec<Contribution> {
        self.scorer.explain(text)
    }
}
