//! What the models that are trained on labelled posts have in common.

mod heads;
pub(crate) mod polarity;

use serde::{Deserialize, Serialize};
use topicmood_core::{
    Accuracy, Language, ModelFile, ModelFileError, Score, TokenKind, Tokens, likeliest,
};
use topicmood_textprep::{Contractions, Pipeline, PipelineError, is_placeholder};

pub(crate) use self::heads::Heads;
use crate::Labelled;

/// A model's name, and the meaning of its classes.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct About {
    pub(crate) name: String,
    pub(crate) labels: Vec<String>,
    /// What each label adds to the intensity: -1, 0 or 1.
    polarities: Vec<f32>,
    languages: Vec<Language>,
    #[serde(default)]
    pub(crate) accuracy: Vec<Accuracy>,
    /// The merges that the training posts' labels had been through.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) merges: Vec<(String, String)>,
}

impl About {
    pub(crate) fn new(name: &str, posts: &Labelled) -> Self {
        let labels = posts.labels().to_vec();
        let polarities = labels.iter().map(|label| polarity::of(label, &labels)).collect();
        let (name, languages) = (name.to_owned(), posts.languages());
        Self {
            name,
            labels,
            polarities,
            languages,
            accuracy: Vec::new(),
            merges: posts.merges().pairs(),
        }
    }

    /// Records a score on some of the training posts, which had been set aside.
    pub(crate) fn validated(&mut self, posts: &Labelled, measure: impl ToString, value: f64) {
        let labeller = posts.labeller().map(|name| format!(", labelled by `{name}`"));
        let posts = format!(
            "posts set aside from its training data{}, which also chose its settings",
            labeller.unwrap_or_default()
        );
        self.accuracy.push(Accuracy { measure: measure.to_string(), value, posts });
    }

    pub(crate) fn restore(file: &ModelFile, classes: usize) -> Result<Self, ModelFileError> {
        let about: Self = file.json("about")?;
        let is_whole = [about.labels.len(), about.polarities.len()] == [classes; 2]
            && about.polarities.iter().all(|polarity| (-1.0..=1.0).contains(polarity));
        let fault = || ModelFileError::invalid("about", "its labels are not the model's classes");
        is_whole.then_some(about).ok_or_else(fault)
    }

    /// Whether the labels name both a bad and a good feeling.
    pub(crate) fn has_both_polarities(&self) -> bool {
        self.polarities.contains(&-1.0) && self.polarities.contains(&1.0)
    }

    pub(crate) fn has_polarity(&self) -> bool {
        self.polarities.iter().any(|&polarity| polarity != 0.0)
    }

    /// The side of each label in the explanation of a post that got `label`: good against bad, or
    /// where there is neither, that label against the others.
    pub(crate) fn sides(&self, label: usize) -> Vec<f32> {
        if self.has_polarity() {
            return self.polarities.clone();
        }
        let mut sides = vec![-1.0 / (self.labels.len() - 1) as f32; self.labels.len()];
        sides[label] = 1.0;
        sides
    }

    /// Whether a post is there, and not in a language that the model never met.
    pub(crate) fn covers(&self, text: &str, tokens: &Tokens) -> bool {
        !is_placeholder(text)
            && tokens.language().is_none_or(|language| self.languages.contains(&language))
    }

    pub(crate) fn intensity(&self, by_label: &[f64]) -> f64 {
        let weighted = by_label.iter().zip(&self.polarities);
        weighted.map(|(share, &polarity)| share * f64::from(polarity)).sum::<f64>().clamp(-1.0, 1.0)
    }

    pub(crate) fn score(&self, by_label: Vec<f64>, is_cut: bool) -> Score {
        Score {
            label: likeliest(&by_label),
            intensity: self.intensity(&by_label),
            by_label,
            is_cut,
        }
    }
}

/// Drops only links and mentions: a `not`, a `but` or an emoji often decides a post.
pub(crate) fn light_cleaning() -> Result<Pipeline, PipelineError> {
    use TokenKind::{CutWord, Emoji, Emoticon, Number, Punctuation};
    Pipeline::builder()
        .keep([CutWord, Number, Emoji, Emoticon, Punctuation])
        .contractions(Contractions::Expand)
        .build()
}
