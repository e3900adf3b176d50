//! A classic model with its text handling: a scorer that is trained on labelled posts.

mod algorithm;
mod explain;
mod features;
mod fitted;
mod params;
mod search;

use std::io::{Read, Write};

use topicmood_core::{
    Accuracy, Classifier, Contribution, ModelFile, ModelFileError, Score, Scorer, ScorerError,
    Tokens,
};
use topicmood_textprep::{Terms, lexed};

pub use self::algorithm::{Algorithm, Hyperparameter};
pub use self::features::{Featurizer, TextFeatures};
use self::fitted::Fitted;
pub use self::params::TextClassifierParams;
pub use self::search::Candidate;
use crate::scorers::model_file::CLASSIFIER_KIND;
use crate::trained::{About, Heads};
use crate::{Error, ScorerOptions};

/// A trained classic model with its cleaning, n-grams and labels. Start from
/// [`TextClassifier::params`].
///
/// It scores posts in the languages that it was trained on, if it knows at least one of their n-grams.
///
/// ```
/// use topicmood::{Algorithm, Labelled, Scorer, TextClassifier};
///
/// let posts = Labelled::pairs([("The ward is awful", "negative"), ("The ward is lovely", "positive")])?;
/// let model = TextClassifier::params(Algorithm::Logistic).fit(&posts)?;
/// assert!(model.score("Lovely nurses").is_some_and(|score| score.intensity > 0.0));
/// # Ok::<(), topicmood::Error>(())
/// ```
#[derive(Debug)]
pub struct TextClassifier {
    about: About,
    algorithm: Algorithm,
    featurizer: Featurizer,
    heads: Heads<Fitted>,
    candidates: Vec<Candidate>,
}

impl TextClassifier {
    /// The settings that were tried, the chosen ones first.
    pub fn candidates(&self) -> &[Candidate] {
        &self.candidates
    }

    /// Whether its labels name both a bad and a good feeling. If not, its intensities mean little.
    pub fn has_both_polarities(&self) -> bool {
        self.about.has_both_polarities()
    }

    /// Writes the model.
    pub fn save(&self, writer: impl Write) -> Result<(), Error> {
        let mut file = ModelFile::new(CLASSIFIER_KIND);
        file.put_json("about", &self.about)?;
        file.put_json("training", &(self.algorithm, &self.candidates))?;
        self.featurizer.store(&mut file)?;
        self.heads.store(&mut file, |fitted, file| fitted.0.store(file))?;
        Ok(file.write(writer)?)
    }

    /// Reads what [`save`](Self::save) wrote, and checks it. An `aisa-hcm` runs on the CPU:
    /// [`ScorerOptions`] opens one on another device.
    pub fn load(reader: impl Read) -> Result<Self, Error> {
        Self::restore(&ModelFile::read(reader, CLASSIFIER_KIND)?, &ScorerOptions::default())
    }

    pub(crate) fn restore(file: &ModelFile, options: &ScorerOptions) -> Result<Self, Error> {
        let (algorithm, candidates) = file.json("training")?;
        let heads = Heads::restore(file, |file| Fitted::restore(algorithm, file, options))?;
        let (about, featurizer) =
            (About::restore(file, heads.classes())?, Featurizer::restore(file)?);
        if heads.models().iter().any(|fitted| fitted.0.columns() != featurizer.columns()) {
            return Err(
                ModelFileError::invalid("features", "its columns are not the model's").into()
            );
        }
        Ok(Self { about, algorithm, featurizer, heads, candidates })
    }
}

impl Scorer for TextClassifier {
    fn name(&self) -> &str {
        &self.about.name
    }

    fn labels(&self) -> &[String] {
        &self.about.labels
    }

    fn has_polarity(&self) -> bool {
        self.about.has_polarity()
    }

    fn merged_labels(&self) -> &[(String, String)] {
        &self.about.merges
    }

    fn accuracy(&self) -> Vec<Accuracy> {
        self.about.accuracy.clone()
    }

    fn score(&self, text: &str) -> Option<Score> {
        self.score_lexed(text, &lexed(text))
    }

    fn score_lexed(&self, text: &str, tokens: &Tokens) -> Option<Score> {
        self.score_batch(&[(text, tokens)]).ok()?.pop()?
    }

    fn score_batch(&self, posts: &[(&str, &Tokens)]) -> Result<Vec<Option<Score>>, ScorerError> {
        let (mut terms, mut places, mut documents) = (Terms::default(), Vec::new(), Vec::new());
        for (place, (text, tokens)) in posts.iter().enumerate() {
            let document = (self.about.covers(text, tokens))
                .then(|| self.featurizer.document(text, tokens, &mut terms));
            if let Some(document) = document.filter(|document| document.has_word) {
                places.push(place);
                documents.push(document);
            }
        }
        let rows = self.featurizer.rows(&documents);
        let shares = self.heads.predict_proba(&rows).map_err(|error| ScorerError(error.0))?;
        let mut scores = vec![None; posts.len()];
        for ((place, row), shares) in places.into_iter().zip(rows.outer_iterator()).zip(shares) {
            scores[place] = (row.nnz() > 0).then(|| self.about.score(shares, false));
        }
        Ok(scores)
    }

    /// A word's weight is the log-odds of positive against negative that are lost without it. If
    /// no label names a feeling, they are the log-odds of the post's label against the others.
    fn explain(&self, text: &str) -> Vec<Contribution> {
        let tokens = lexed(text);
        self.score_lexed(text, &tokens)
            .map(|score| self.contributions(text, &tokens, &self.about.sides(score.label)))
            .unwrap_or_default()
    }
}
