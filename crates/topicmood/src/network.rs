//! A network with its text handling: a scorer that is trained on labelled posts.

mod encoder;
mod labelled;
mod params;
mod polarity;

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};
use topicmood_core::{
    Contribution, Language, ModelFile, ModelFileError, Score, Scorer, ScorerError, Tokens,
};
use topicmood_nn_models::{Device, Network};
use topicmood_textprep::lexed;

use self::encoder::{Encoded, Encoder};
pub use self::params::{TextNetworkParams, Training, Units};
use crate::Error;
use crate::cleaner::Cleaned;
use crate::scorers::model_file::NETWORK_KIND;

/// A trained network with its cleaning, vocabulary and labels. Start from [`TextNetwork::params`].
///
/// It scores posts in the languages that it was trained on, if it knows at least one of their words.
///
/// ```
/// use topicmood::nn_models::Architecture;
/// use topicmood::posts::Post;
/// use topicmood::{Input, Scorer, TextNetwork};
///
/// let posts = (0..200).map(|n| {
///     let (word, label) = [("awful", "negative"), ("lovely", "positive")][n % 2];
///     Post { text: format!("Ward {n} is {word}"), label: Some(label.into()), ..Post::default() }
/// });
/// let network = TextNetwork::params(Architecture::cnn()).fit(Input::posts(posts))?.model;
/// assert!(network.score("The food is lovely").is_some_and(|score| score.intensity > 0.5));
/// # Ok::<(), topicmood::Error>(())
/// ```
#[derive(Debug)]
pub struct TextNetwork {
    about: About,
    encoder: Encoder,
    network: Network,
}

#[derive(Debug, Serialize, Deserialize)]
struct About {
    name: String,
    labels: Vec<String>,
    /// What each label adds to the intensity: -1, 0 or 1.
    polarities: Vec<f32>,
    languages: Vec<Language>,
}

impl TextNetwork {
    /// The network itself, with the history of its training.
    pub fn network(&self) -> &Network {
        &self.network
    }

    /// Writes the model.
    pub fn save(&self, writer: impl Write) -> Result<(), Error> {
        let mut file = ModelFile::new(NETWORK_KIND);
        file.put_json("about", &self.about)?;
        self.encoder.store(&mut file)?;
        self.network.store(&mut file)?;
        Ok(file.write(writer)?)
    }

    /// Reads what [`save`](Self::save) wrote on any device, and checks it.
    pub fn load(reader: impl Read, device: Device) -> Result<Self, Error> {
        let file = ModelFile::read(reader, NETWORK_KIND)?;
        let (about, network): (About, _) = (file.json("about")?, Network::restore(&file, device)?);
        let encoder = Encoder::restore(&file, network.architecture())?;
        let is_polarity = |polarity: &f32| (-1.0..=1.0).contains(polarity);
        if [about.labels.len(), about.polarities.len()] != [network.classes(); 2]
            || !about.polarities.iter().all(is_polarity)
        {
            Err(ModelFileError::invalid("about", "its labels are not the network's classes").into())
        } else if encoder.size() != network.vocabulary_size() {
            Err(ModelFileError::invalid("vocabulary", "its size is not the network's").into())
        } else {
            Ok(Self { about, encoder, network })
        }
    }

    /// [`load`](Self::load) from a file, which errors name.
    pub fn open(path: impl AsRef<Path>, device: Device) -> Result<Self, Error> {
        let path = path.as_ref();
        Self::load(File::open(path).map_err(Error::in_file(path))?, device)
            .map_err(|error| error.about_file(path))
    }

    /// `None` for a post that is not scored.
    fn encode(
        &self,
        text: &str,
        tokens: &Tokens,
        cleaned: &mut Cleaned,
    ) -> Result<Option<Encoded>, Error> {
        if topicmood_textprep::is_placeholder(text)
            || tokens.language().is_some_and(|language| !self.about.languages.contains(&language))
        {
            return Ok(None);
        }
        Ok(Some(self.encoder.encode(text, tokens, cleaned)?)
            .filter(|encoded| encoded.has_known_word))
    }

    fn try_score_batch(&self, posts: &[(&str, &Tokens)]) -> Result<Vec<Option<Score>>, Error> {
        let mut cleaned = Cleaned::default();
        let encoded = posts
            .iter()
            .map(|(text, tokens)| self.encode(text, tokens, &mut cleaned))
            .collect::<Result<Vec<_>, _>>()?;
        let inputs: Vec<_> = encoded.iter().flatten().map(Encoded::input).collect();
        let mut probabilities = self.network.predict_proba(&inputs)?.into_iter();
        let score = |encoded: &Option<Encoded>| {
            let is_cut = self.network.architecture().cuts(encoded.as_ref()?.input());
            let by_label = probabilities.next()?;
            let label =
                (0..by_label.len()).rev().max_by(|&a, &b| by_label[a].total_cmp(&by_label[b]))?;
            let intensity: f64 = by_label
                .iter()
                .zip(&self.about.polarities)
                .map(|(share, &polarity)| share * f64::from(polarity))
                .sum();
            Some(Score { label, intensity: intensity.clamp(-1.0, 1.0), by_label, is_cut })
        };
        Ok(encoded.iter().map(score).collect())
    }
}

impl Scorer for TextNetwork {
    fn name(&self) -> &str {
        &self.about.name
    }

    fn labels(&self) -> &[String] {
        &self.about.labels
    }

    fn score(&self, text: &str) -> Option<Score> {
        self.score_lexed(text, &lexed(text))
    }

    fn score_lexed(&self, text: &str, tokens: &Tokens) -> Option<Score> {
        self.try_score_batch(&[(text, tokens)]).ok()?.pop()?
    }

    fn score_batch(&self, posts: &[(&str, &Tokens)]) -> Result<Vec<Option<Score>>, ScorerError> {
        self.try_score_batch(posts).map_err(|error| ScorerError(error.into()))
    }

    /// Weights are in log-odds of positive against negative. A word's pieces, and its part in both
    /// branches of the hybrid, are added up.
    fn explain(&self, text: &str) -> Vec<Contribution> {
        let Ok(Some(encoded)) = self.encode(text, &lexed(text), &mut Cleaned::default()) else {
            return Vec::new();
        };
        let found = self
            .network
            .contributions(&[encoded.input()], &self.about.polarities)
            .unwrap_or_default();
        let weights = found.iter().flat_map(|found| {
            found
                .words
                .iter()
                .zip(&encoded.word_spans)
                .chain(found.terms.iter().zip(&encoded.term_spans))
        });
        let mut by_span = std::collections::BTreeMap::new();
        for (&weight, span) in weights.filter(|&(&weight, _)| weight != 0.0) {
            *by_span.entry((span.start, span.end)).or_insert(0.0) += f64::from(weight);
        }
        by_span
            .into_iter()
            .map(|((start, end), weight)| Contribution { span: start..end, weight })
            .collect()
    }
}
