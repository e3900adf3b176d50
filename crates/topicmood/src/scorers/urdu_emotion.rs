//! The Urdu side of `emotion`.

use std::sync::OnceLock;

use topicmood_builtin_models::EMOTION_LABELS;
use topicmood_core::{Contribution, Language, Score, Scorer, Tokens};
use topicmood_lexicon_sentiment::{UrduEmotion, UrduSentiment, UserList};
use topicmood_textprep::lexed;

/// The Urdu emotion lists, with `neutral` for a post that they read and find no leading emotion in.
/// Shares of emotions are then shares of all readable posts, as they are in English.
pub(super) struct UrduEmotionOrNeutral {
    emotion: UrduEmotion,
    /// Opened at the first post that needs it, since most files have none.
    sentiment: OnceLock<UrduSentiment>,
    words: UserList,
    /// The six of the lists, and then `neutral`.
    labels: [String; 7],
}

impl UrduEmotionOrNeutral {
    pub(super) fn new(words: &UserList) -> Self {
        Self {
            emotion: UrduEmotion::new().with_words(words),
            sentiment: OnceLock::new(),
            words: words.clone(),
            labels: EMOTION_LABELS.map(String::from),
        }
    }
}

impl Scorer for UrduEmotionOrNeutral {
    fn name(&self) -> &str {
        self.emotion.name()
    }

    fn labels(&self) -> &[String] {
        &self.labels
    }

    fn caveat(&self, language: Language) -> Option<&str> {
        self.emotion.caveat(language)
    }

    fn score(&self, text: &str) -> Option<Score> {
        self.score_lexed(text, &lexed(text))
    }

    fn score_lexed(&self, text: &str, tokens: &Tokens) -> Option<Score> {
        if let Some(mut score) = self.emotion.score_lexed(text, tokens) {
            score.by_label.push(0.0);
            return Some(score);
        }
        let sentiment = self.sentiment.get_or_init(|| UrduSentiment::new().with_words(&self.words));
        let label = self.labels.len() - 1;
        let by_label = (0..=label).map(|place| f64::from(place == label)).collect();
        Some(Score { label, by_label, ..sentiment.score_lexed(text, tokens)? })
    }

    fn explain(&self, text: &str) -> Vec<Contribution> {
        self.emotion.explain(text)
    }
}
