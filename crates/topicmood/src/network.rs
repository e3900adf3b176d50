//! A network with its text handling: a scorer that is trained on labelled posts.

mod encoder;
mod params;

use std::collections::BTreeMap;
use std::io::{Read, Write};

use topicmood_core::{
    Accuracy, Classifier, Contribution, ModelFile, ModelFileError, Score, Scorer, ScorerError,
    Tokens,
};
use topicmood_nn_models::{Architecture, Device, Network};
use topicmood_textprep::lexed;

use self::encoder::{Encoded, Encoder};
pub use self::params::{StartingVectors, TextNetworkParams, Units};
use crate::Error;
use crate::cleaner::Cleaned;
use crate::scorers::model_file::NETWORK_KIND;
use crate::trained::{About, Heads};

/// A trained network with its cleaning, vocabulary and labels. Start from [`TextNetwork::params`].
///
/// It scores posts in the languages that it was trained on, if it knows at least one of their words.
///
/// ```
/// use topicmood::nn_models::Architecture;
/// use topicmood::{Labelled, Scorer, TextNetwork};
///
/// let posts = Labelled::pairs((0..200).map(|n| {
///     let (word, label) = [("awful", "negative"), ("lovely", "positive")][n % 2];
///     (format!("Ward {n} is {word}"), label)
/// }))?;
/// let network = TextNetwork::params(Architecture::cnn()).fit(&posts)?;
/// assert!(network.score("The food is lovely").is_some_and(|score| score.intensity > 0.5));
/// # Ok::<(), topicmood::Error>(())
/// ```
#[derive(Debug)]
pub struct TextNetwork {
    about: About,
    encoder: Encoder,
    heads: Heads<Network>,
}

impl TextNetwork {
    /// The network itself, with the history of its training; or one for each label, if they were
    /// trained [one against the rest](TextNetworkParams::one_vs_rest).
    pub fn networks(&self) -> Vec<&Network> {
        self.heads.models()
    }

    /// Whether its labels name both a bad and a good feeling. If not, its intensities mean little.
    pub fn has_both_polarities(&self) -> bool {
        self.about.has_both_polarities()
    }

    /// Writes the model.
    pub fn save(&self, writer: impl Write) -> Result<(), Error> {
        let mut file = ModelFile::new(NETWORK_KIND);
        file.put_json("about", &self.about)?;
        self.encoder.store(&mut file)?;
        self.heads.store(&mut file, |network, file| Ok::<_, Error>(network.store(file)?))?;
        Ok(file.write(writer)?)
    }

    /// Reads what [`save`](Self::save) wrote on any device, and checks it.
    pub fn load(reader: impl Read, device: Device) -> Result<Self, Error> {
        Self::restore(&ModelFile::read(reader, NETWORK_KIND)?, device)
    }

    pub(crate) fn restore(file: &ModelFile, device: Device) -> Result<Self, Error> {
        let heads = Heads::restore(file, |file| Ok(Network::restore(file, device)?))?;
        let about = About::restore(file, heads.classes())?;
        let architecture = heads.models()[0].architecture();
        let encoder = Encoder::restore(file, architecture)?;
        let fits = |network: &&Network| {
            network.vocabulary_size() == encoder.size() && network.architecture() == architecture
        };
        if !heads.models().iter().all(fits) {
            return Err(ModelFileError::invalid("vocabulary", "it is not the network's").into());
        }
        Ok(Self { about, encoder, heads })
    }

    fn architecture(&self) -> &Architecture {
        self.networks()[0].architecture()
    }

    /// `None` for a post that is not scored.
    fn encode(
        &self,
        text: &str,
        tokens: &Tokens,
        cleaned: &mut Cleaned,
    ) -> Result<Option<Encoded>, Error> {
        if !self.about.covers(text, tokens) {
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
        let mut probabilities = self.heads.predict_proba(&inputs[..])?.into_iter();
        let architecture = self.architecture();
        let score = |encoded: &Option<Encoded>| {
            let is_cut = architecture.cuts(encoded.as_ref()?.input());
            Some(self.about.score(probabilities.next()?, is_cut))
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
        // The label costs a pass of the network, and matters only where there is no polarity.
        let score = if self.has_polarity() { None } else { self.score(text) };
        let polarities = &self.about.sides(score.map_or(0, |score| score.label));
        let class_weights = |class: usize| match self.heads {
            Heads::One(_) => polarities.clone(),
            Heads::OneVsRest(_) => vec![-polarities[class], polarities[class]],
        };
        let found: Result<Vec<_>, _> = (self.networks().into_iter().enumerate())
            .map(|(class, network)| {
                network.contributions(&[encoded.input()], &class_weights(class))
            })
            .collect();
        let Ok(found) = found else { return Vec::new() };
        let weights = found.iter().flatten().flat_map(|found| {
            found
                .words
                .iter()
                .zip(&encoded.word_spans)
                .chain(found.terms.iter().zip(&encoded.term_spans))
        });
        let mut by_span = BTreeMap::new();
        for (&weight, span) in weights.filter(|&(&weight, _)| weight != 0.0) {
            *by_span.entry((span.start, span.end)).or_insert(0.0) += f64::from(weight);
        }
        by_span
            .into_iter()
            .map(|((start, end), weight)| Contribution { span: start..end, weight })
            .collect()
    }
}
