//! Two scorers as one, for files that mix languages.

use std::fmt;
use std::sync::Arc;

use topicmood_core::{Contribution, Language, Score, Scorer, ScorerError, Tokens};

use crate::post::{self, lexed};

/// Sends the posts of one language to a scorer of their own, and all others to the main scorer,
/// whose labels it has.
///
/// ```
/// use std::sync::Arc;
/// use topicmood_lexicon_sentiment::{ByLanguage, Language, Scorer, UrduSentiment, Vader};
///
/// let both = ByLanguage::new(Arc::new(Vader::new()), Language::Urdu, Arc::new(UrduSentiment::new()))?;
/// assert_eq!(both.name(), "vader, with urdu-lists for urdu posts");
/// assert_eq!(both.score("کھانا اچھا نہیں").map(|score| score.label), Some(0));
/// # Ok::<(), topicmood_lexicon_sentiment::LabelMismatch>(())
/// ```
#[derive(Clone)]
pub struct ByLanguage {
    name: String,
    main: Arc<dyn Scorer>,
    language: Language,
    special: Arc<dyn Scorer>,
    /// The place of each of the special scorer's labels among the main one's.
    places: Vec<usize>,
}

/// The scorer for one language has a label that the main scorer lacks.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("`{special}` gives the label `{label}`, which `{main}` does not have")]
pub struct LabelMismatch {
    main: String,
    special: String,
    label: String,
}

impl ByLanguage {
    /// `special` scores the posts in `language`. Labels are paired by name.
    pub fn new(
        main: Arc<dyn Scorer>,
        language: Language,
        special: Arc<dyn Scorer>,
    ) -> Result<Self, LabelMismatch> {
        let place = |label: &String| {
            main.labels().iter().position(|known| known == label).ok_or_else(|| LabelMismatch {
                main: main.name().to_owned(),
                special: special.name().to_owned(),
                label: label.clone(),
            })
        };
        let places = special.labels().iter().map(place).collect::<Result<_, _>>()?;
        let name =
            format!("{}, with {} for {} posts", main.name(), special.name(), language.name());
        Ok(Self { name, main, language, special, places })
    }

    fn is_special(&self, tokens: &Tokens) -> bool {
        tokens.language() == Some(self.language)
    }

    fn relabel(&self, score: Score) -> Option<Score> {
        let mut by_label = vec![0.0; self.main.labels().len()];
        self.places
            .iter()
            .zip(&score.by_label)
            .for_each(|(&place, &value)| by_label[place] = value);
        Some(Score { label: *self.places.get(score.label)?, by_label, ..score })
    }
}

impl Scorer for ByLanguage {
    fn name(&self) -> &str {
        &self.name
    }

    fn labels(&self) -> &[String] {
        self.main.labels()
    }

    fn has_polarity(&self) -> bool {
        self.main.has_polarity()
    }

    fn caveat(&self, language: Language) -> Option<&str> {
        if language == self.language { &self.special } else { &self.main }.caveat(language)
    }

    fn merged_labels(&self) -> &[(String, String)] {
        self.main.merged_labels()
    }

    fn score(&self, text: &str) -> Option<Score> {
        post::with_tokens(text, |tokens| self.score_lexed(text, tokens))
    }

    fn score_lexed(&self, text: &str, tokens: &Tokens) -> Option<Score> {
        match self.is_special(tokens) {
            true => self.relabel(self.special.score_lexed(text, tokens)?),
            false => self.main.score_lexed(text, tokens),
        }
    }

    fn score_batch(&self, posts: &[(&str, &Tokens)]) -> Result<Vec<Option<Score>>, ScorerError> {
        let (special, main): (Vec<_>, Vec<_>) =
            posts.iter().partition(|post| self.is_special(post.1));
        let mut special = self.special.score_batch(&special)?.into_iter();
        let mut main = self.main.score_batch(&main)?.into_iter();
        let next = |post: &(&str, &Tokens)| match self.is_special(post.1) {
            true => self.relabel(special.next()??),
            false => main.next()?,
        };
        Ok(posts.iter().map(next).collect())
    }

    fn explain(&self, text: &str) -> Vec<Contribution> {
        if self.is_special(&lexed(text)) { &self.special } else { &self.main }.explain(text)
    }
}

impl fmt::Debug for ByLanguage {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("ByLanguage").field(&self.name).finish()
    }
}
