//! The text pipeline joined with the tagger.

use std::sync::Arc;

use topicmood_core::{Language, Tokens};
use topicmood_tagger::{Tag, Tagged, Tagger};
use topicmood_textprep::{Pipeline, PipelineBuilder, PipelineError, Terms};

/// Gives the terms of a post, as lemmas where it is English.
#[derive(Debug, Clone)]
pub(crate) struct Cleaner {
    pub(crate) pipeline: Pipeline,
    pub(crate) lemmas: bool,
    tagger: Option<Arc<Tagger>>,
}

/// One cleaned post, in buffers that are refilled from post to post.
#[derive(Default)]
pub(crate) struct Cleaned {
    pub(crate) terms: Terms,
    tagged: Tagged,
    is_tagged: bool,
}

impl Cleaner {
    pub(crate) fn new(pipeline: Pipeline, lemmas: bool) -> Self {
        Self { pipeline, lemmas, tagger: Some(Arc::new(Tagger::new())) }
    }

    /// People copy stop words from names, in the plural or the past, so their lemmas go too.
    pub(crate) fn with_stop_words(
        cleaning: PipelineBuilder,
        words: &[String],
        lemmas: bool,
    ) -> Result<Self, PipelineError> {
        let (tagger, mut tagged) = (Tagger::new(), Tagged::default());
        let mut all = words.to_vec();
        for word in words
            .iter()
            .map(|word| word.trim().to_lowercase())
            .filter(|word| lemmas && !word.is_empty())
        {
            for lead in ["the", "they"] {
                tagger.tag_words([lead, &word], &mut tagged);
                all.push(tagged.lemma(1).to_owned());
            }
        }
        let pipeline = cleaning.stop_words(all.iter().map(String::as_str)).build()?;
        Ok(Self { pipeline, lemmas, tagger: Some(Arc::new(tagger)) })
    }

    #[cfg(feature = "nn")]
    pub(crate) fn without_tags(pipeline: Pipeline) -> Self {
        Self { pipeline, lemmas: false, tagger: None }
    }

    pub(crate) fn clean(&self, text: &str, tokens: &Tokens, cleaned: &mut Cleaned) {
        let Cleaned { terms, tagged, is_tagged } = cleaned;
        let tagger = self.tagger.as_ref().filter(|_| tokens.language() == Some(Language::English));
        *is_tagged = tagger.is_some();
        if let Some(tagger) = tagger {
            tagger.tag_tokens(text, tokens, tagged);
        }
        self.pipeline.terms_with(
            tokens,
            |token| (*is_tagged && self.lemmas).then(|| tagged.lemma(token)),
            terms,
        );
    }
}

impl Cleaned {
    /// A token's lemma, if the post is English.
    pub(crate) fn lemma(&self, token: usize) -> Option<&str> {
        self.is_tagged.then(|| self.tagged.lemma(token))
    }

    /// A token's part of speech, if the post is English.
    pub(crate) fn tag(&self, token: usize) -> Option<Tag> {
        self.is_tagged.then(|| self.tagged.tag(token))
    }
}
