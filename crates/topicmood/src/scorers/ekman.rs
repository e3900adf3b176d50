//! The Ekman annotator joined with the tagger.

use topicmood_core::{Contribution, Score, Scorer, Tokens};
use topicmood_lexicon_sentiment::{Ekman, EmotionWords};
use topicmood_tagger::{Tag, Tagged, Tagger};
use topicmood_textprep::lexed;

/// The scorer `ekman`, for English. It tags only the posts that can have an emotion.
pub(super) struct TaggingEkman {
    ekman: Ekman,
    tagger: Tagger,
}

impl TaggingEkman {
    pub(super) fn new(ekman: Ekman) -> Self {
        Self { ekman, tagger: Tagger::new() }
    }

    fn count(&self, text: &str, tokens: &Tokens) -> Option<EmotionWords> {
        let post = self.ekman.screen(text, tokens)?;
        let mut tagged = Tagged::default();
        self.tagger.tag_tokens(text, tokens, &mut tagged);
        Some(post.count(|token| {
            let counts = matches!(tagged.tag(token), Tag::Noun | Tag::Adjective | Tag::Adverb);
            counts.then(|| tagged.lemma(token))
        }))
    }
}

impl Scorer for TaggingEkman {
    fn name(&self) -> &str {
        "ekman"
    }

    fn labels(&self) -> &[String] {
        self.ekman.labels()
    }

    fn score(&self, text: &str) -> Option<Score> {
        self.count(text, &lexed(text))?.score()
    }

    fn score_lexed(&self, text: &str, tokens: &Tokens) -> Option<Score> {
        self.count(text, tokens)?.score()
    }

    fn explain(&self, text: &str) -> Vec<Contribution> {
        self.count(text, &lexed(text)).map(|words| words.contributions()).unwrap_or_default()
    }
}
