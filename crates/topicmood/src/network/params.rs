//! Training a network on a labelled file.

use std::path::{Path, PathBuf};

use rand::RngExt;
use rayon::prelude::*;
use topicmood_core::{Corpus, Monitor, Seed, Threads, TokenKind};
use topicmood_nn_models::{Architecture, Device, Example, Network, NetworkError, NetworkParams};
use topicmood_textprep::{
    Contractions, Cutoffs, Pipeline, Preset, Selection, Subwords, VocabularyBuilder,
};

use super::encoder::{Encoded, Encoder, Table};
use super::labelled::{Labelled, LabelledPost};
use super::{About, TextNetwork, lexed, polarity};
use crate::files::{StagedFile, ensure_not_input};
use crate::{Error, Input, LabelMerges, vectors};

/// What a network reads.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Units {
    /// Whole words. Those in only one training post share a vector with the unknown ones.
    #[default]
    Words,
    /// The pieces of a byte-pair encoding of this size, learned from the training posts.
    Subwords(usize),
    /// The pieces of this `tokenizer.json`.
    Tokenizer(PathBuf),
}

/// Settings for training a [`TextNetwork`].
#[derive(Debug, Clone)]
#[must_use]
pub struct TextNetworkParams {
    architecture: Architecture,
    trainer: NetworkParams,
    name: String,
    pipeline: Option<Pipeline>,
    selection: Selection,
    units: Units,
    vectors: Option<PathBuf>,
    merges: LabelMerges,
    validation_share: f64,
    device: Device,
    seed: u64,
    threads: Threads,
    monitor: Monitor,
}

/// A trained model, and what became of the rows. The model's network has the history.
#[derive(Debug)]
#[non_exhaustive]
pub struct Training {
    /// The model.
    pub model: TextNetwork,
    /// The rows that are left out: unreadable, unmatched, or without a label or a word.
    pub skipped: u64,
    /// What the user should know about the input and the model.
    pub notes: Vec<String>,
}

impl TextNetwork {
    /// Default settings for a network of this shape.
    pub fn params(architecture: Architecture) -> TextNetworkParams {
        TextNetworkParams {
            trainer: Network::params(architecture.clone()),
            architecture,
            name: "network".to_owned(),
            pipeline: None,
            selection: Selection::default(),
            units: Units::default(),
            vectors: None,
            merges: LabelMerges::default(),
            validation_share: 0.1,
            device: Device::default(),
            seed: Seed::DEFAULT,
            threads: Threads::default(),
            monitor: Monitor::default(),
        }
    }
}

impl TextNetworkParams {
    /// Changes the trainer's own settings, such as epochs, dropout and class weights.
    pub fn trainer(self, change: impl FnOnce(NetworkParams) -> NetworkParams) -> Self {
        Self { trainer: change(self.trainer), ..self }
    }

    /// The name under which reports credit the model.
    pub fn name(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// The cleaning. The default drops only links and mentions: a `not`, a `but` or an emoji often
    /// decides a post.
    pub fn pipeline(self, pipeline: Pipeline) -> Self {
        Self { pipeline: Some(pipeline), ..self }
    }

    /// A paper's cleaning, with its choice of posts to train on.
    pub fn preset(self, preset: Preset) -> Self {
        Self { selection: preset.selection(), ..self.pipeline(Pipeline::preset(preset)) }
    }

    /// Words, which is the default, or subwords.
    pub fn units(self, units: Units) -> Self {
        Self { units, ..self }
    }

    /// A file of pretrained vectors to start from. By default skip-gram vectors are trained on the
    /// training posts.
    pub fn vectors(self, path: impl Into<PathBuf>) -> Self {
        Self { vectors: Some(path.into()), ..self }
    }

    /// Which labels count as one class.
    pub fn merges(self, merges: LabelMerges) -> Self {
        Self { merges, ..self }
    }

    /// The share of each class's distinct texts on which the best epoch is picked. Default 0.1.
    pub fn validation_share(self, validation_share: f64) -> Self {
        Self { validation_share, ..self }
    }

    /// Where the network is trained. Default: the CPU.
    pub fn device(self, device: Device) -> Self {
        Self { device, ..self }
    }

    /// The seed of every random draw. Default 1.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The number of threads. Default: those of the caller's rayon pool.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Threads::Exactly(threads), ..self }
    }

    /// Hears of progress, and may cancel.
    pub fn monitor(self, monitor: Monitor) -> Self {
        Self { monitor, ..self }
    }

    /// Trains on the posts that have a label.
    pub fn fit(&self, input: Input) -> Result<Training, Error> {
        // A missing GPU should not make anyone wait for the word vectors.
        let (device, _) = self.device.open()?;
        self.threads.run(|| self.train(input, device))?
    }

    /// Trains, and saves the model whole or not at all. A place that cannot take it is refused
    /// before the work starts.
    pub fn fit_and_save(&self, input: Input, path: impl AsRef<Path>) -> Result<Training, Error> {
        let path = path.as_ref();
        let tokenizer =
            if let Units::Tokenizer(path) = &self.units { Some(path.as_path()) } else { None };
        ensure_not_input(path, input.paths().chain(self.vectors.as_deref()).chain(tokenizer))?;
        StagedFile::try_out(path)?;
        let training = self.fit(input)?;
        StagedFile::write(path, |file| {
            training.model.save(file).map_err(|error| error.about_file(path))
        })?
        .commit()?;
        Ok(training)
    }

    fn train(&self, input: Input, device: Device) -> Result<Training, Error> {
        use TokenKind::{CutWord, Emoji, Emoticon, Number, Punctuation};
        let nearly_all = Pipeline::builder()
            .keep([CutWord, Number, Emoji, Emoticon, Punctuation])
            .contractions(Contractions::Expand);
        let pipeline = self.pipeline.clone().map_or_else(|| nearly_all.build(), Ok)?;
        let labelled =
            Labelled::read(input, &pipeline, self.selection, &self.merges, &self.monitor)?;
        if labelled.labels.len() < 2 {
            return Err(NetworkError::OneClass.into());
        }
        let [training, validation] = labelled.split(self.validation_share, self.seed)?;
        if training.is_empty() {
            return Err(NetworkError::NoWords.into());
        }
        let encoder = Encoder::new(pipeline, self.table(&training)?, &self.architecture);
        let [training, validation] = [encode(&encoder, &training)?, encode(&encoder, &validation)?];
        if !training.iter().any(|(encoded, _)| encoded.has_known_word) {
            return Err(NetworkError::NoWords.into());
        }

        let mut trainer =
            self.trainer.clone().seed(self.seed).device(device).monitor(self.monitor.clone());
        if let Some((rows, size)) = self.embeddings(&encoder, &training)? {
            trainer = trainer.embeddings(rows, size);
        }
        let network = trainer.fit_with_validation(
            &examples(&training),
            &examples(&validation),
            encoder.size(),
            labelled.labels.len(),
        )?;

        let polarities: Vec<f32> =
            labelled.labels.iter().map(|label| polarity::of(label, &labelled.labels)).collect();
        let languages = labelled.languages();
        let Labelled { labels, skipped, notices: mut notes, .. } = labelled;
        if !(polarities.contains(&-1.0) && polarities.contains(&1.0)) {
            let advice = "--merge-labels can rename them to `negative` and `positive`";
            notes.push(format!("The labels do not name both a bad and a good feeling, so intensities mean little: {advice}."));
        }
        let about = About { name: self.name.clone(), labels, polarities, languages };
        Ok(Training { model: TextNetwork { about, encoder, network }, skipped, notes })
    }

    fn table(&self, training: &[&LabelledPost]) -> Result<Table, Error> {
        let documents = training.iter().map(|post| post.terms.as_str());
        Ok(match &self.units {
            Units::Words => {
                let mut builder = VocabularyBuilder::new();
                documents.for_each(|terms| builder.add_document(terms.split(' ')));
                // In a handful of posts, nearly every word comes once.
                let min_documents = if training.len() < 100 { 1 } else { 2 };
                Table::Words(
                    builder
                        .finish(Cutoffs { min_documents, max_size: 100_000, ..Cutoffs::default() })
                        .0,
                )
            }
            Units::Subwords(size) => Table::Subwords(Subwords::train(documents, *size)?.into()),
            Units::Tokenizer(path) => {
                let json = std::fs::read(path).map_err(Error::in_file(path))?;
                Table::Subwords(Subwords::from_json(&json).map_err(Error::in_file(path))?.into())
            }
        })
    }

    /// A starting vector for each id, and their size. An id that has none starts small and at random.
    fn embeddings(
        &self,
        encoder: &Encoder,
        training: &[(Encoded, usize)],
    ) -> Result<Option<(Vec<f32>, usize)>, Error> {
        let spellings = encoder.spellings();
        let found = match &self.vectors {
            Some(path) => Some(vectors::read(path, &spellings, &self.monitor)?),
            None => {
                let corpus: Corpus =
                    training.iter().map(|(encoded, _)| encoded.words.iter().copied()).collect();
                vectors::train(
                    &corpus,
                    &spellings,
                    self.architecture.embedding_size,
                    self.seed,
                    &self.monitor,
                )?
            }
        };
        let Some(found) = found else { return Ok(None) };
        let (mut rows, mut rng) = (Vec::new(), Seed::new(self.seed).rng());
        for spelling in &spellings {
            match found.get(spelling) {
                Some(row) => rows.extend_from_slice(row),
                None => {
                    rows.extend((0..found.dimension()).map(|_| rng.random_range(-0.05..0.05f32)))
                }
            }
        }
        Ok(Some((rows, found.dimension())))
    }
}

fn encode(encoder: &Encoder, posts: &[&LabelledPost]) -> Result<Vec<(Encoded, usize)>, Error> {
    posts
        .par_iter()
        .map_init(Default::default, |cleaned, post| {
            Ok((encoder.encode(&post.text, &lexed(&post.text), cleaned)?, post.class))
        })
        .collect()
}

fn examples(encoded: &[(Encoded, usize)]) -> Vec<Example<'_>> {
    encoded.iter().map(|(encoded, class)| encoded.input().labelled(*class)).collect()
}
