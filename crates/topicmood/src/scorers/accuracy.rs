//! What is known of how often each built-in scorer is right. `tests/built_in_real_data.rs`
//! measures every figure here again.

use std::sync::Arc;

use topicmood_core::{Accuracy, Contribution, Language, Score, Scorer, ScorerError, Tokens};

/// A measure, and the posts that it was taken on.
type Trial = (&'static str, &'static str);

const TWEETS: Trial =
    ("macro recall", "12,284 English tweets on general topics, labelled by people (SemEval-2017)");
const COMMENT_SENTIMENT: Trial =
    ("macro recall", "4,480 English Reddit comments, labelled by people (GoEmotions)");
const COMMENT_EMOTION: Trial =
    ("macro F1", "4,968 English Reddit comments, labelled by people (GoEmotions)");
const LOCKDOWN: Trial = (
    "macro recall",
    "2,471 English tweets on India's COVID-19 lockdown, in four emotions; who labelled them is not stated",
);
const URDU_SENTIMENT: Trial =
    ("macro recall", "490 positive or negative Urdu tweets, labelled by people (Khan and Nizami)");
const URDU_EMOTION: Trial = ("macro F1", "634 Urdu tweets, labelled by people (Ashraf et al.)");

fn figures(name: &str) -> Vec<(Trial, f64)> {
    let (urdu_sentiment, urdu_emotion) = ((URDU_SENTIMENT, 0.537), (URDU_EMOTION, 0.322));
    match name {
        "sentiment" => vec![(TWEETS, 0.662), (COMMENT_SENTIMENT, 0.707), urdu_sentiment],
        "emotion" => vec![(COMMENT_EMOTION, 0.628), (LOCKDOWN, 0.499), urdu_emotion],
        "vader" => vec![(TWEETS, 0.583), urdu_sentiment],
        "vader-reference" => vec![(TWEETS, 0.570)],
        "sentistrength" => vec![(TWEETS, 0.607), urdu_sentiment],
        "afinn" => vec![(TWEETS, 0.570), urdu_sentiment],
        "bing" => vec![(TWEETS, 0.528), urdu_sentiment],
        "vote" => vec![(TWEETS, 0.560), urdu_sentiment],
        "ekman" => vec![(COMMENT_EMOTION, 0.211), urdu_emotion],
        "urdu" => vec![urdu_sentiment],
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

    fn caveat(&self, language: Language) -> Option<&str> {
        self.scorer.caveat(language)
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
