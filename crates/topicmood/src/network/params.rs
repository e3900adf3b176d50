//! Training a network on a labelled file.

use std::path::PathBuf;

use rand::RngExt;
use rayon::prelude::*;
use topicmood_core::{Classifier, Corpus, Monitor, Seed, Threads};
use topicmood_metrics::{Confusion, Metric};
use topicmood_nn_models::{Architecture, Device, Example, Network, NetworkParams};
use topicmood_textprep::{
    Cutoffs, Pipeline, Preset, Selection, Subwords, Terms, VocabularyBuilder,
};

use super::encoder::{Encoded, Encoder, Table, marked_terms};
use super::{TextNetwork, lexed};
use crate::trained::{About, Heads, light_cleaning};
use crate::{Error, Labelled, vectors};

/// The word vectors that a network starts from.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum StartingVectors {
    /// Skip-gram, trained on the training posts.
    #[default]
    SkipGram,
    /// GloVe, trained on the training posts.
    Glove,
    /// Those of this file, which set the size.
    File(PathBuf),
}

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
    vectors: StartingVectors,
    is_one_vs_rest: bool,
    validation_share: f64,
    device: Device,
    seed: u64,
    threads: Threads,
    monitor: Monitor,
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
            vectors: StartingVectors::default(),
            is_one_vs_rest: false,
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

    /// The word vectors to start from. Default: skip-gram, trained on the training posts.
    pub fn vectors(self, vectors: StartingVectors) -> Self {
        Self { vectors, ..self }
    }

    /// Whether each label gets a network of its own, against all others. Default: one for all.
    pub fn one_vs_rest(self, is_one_vs_rest: bool) -> Self {
        Self { is_one_vs_rest, ..self }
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

    /// Trains on most of these posts, and picks the best epoch on the rest.
    pub fn fit(&self, posts: &Labelled) -> Result<TextNetwork, Error> {
        // A missing GPU should not make anyone wait for the word vectors.
        let (device, _) = self.device.open()?;
        self.threads.run(|| self.train(&posts.select(self.selection), device))?
    }

    fn train(&self, posts: &Labelled, device: Device) -> Result<TextNetwork, Error> {
        posts.ensure_learnable()?;
        let pipeline = self.pipeline.clone().map_or_else(light_cleaning, Ok)?;
        let split = posts.groups().stratified(self.validation_share, self.seed)?;
        // The training posts come first.
        let (texts, classes): (Vec<&str>, Vec<usize>) = (split.train.iter().chain(&split.test))
            .map(|&index| (&*posts.posts[index].text, posts.posts[index].class))
            .unzip();
        let training = split.train.len();
        let table = self.table(&documents(&pipeline, &texts[..training]))?;
        let encoder = Encoder::new(pipeline, table, &self.architecture);
        let encode = |cleaned: &mut _, text: &&str| encoder.encode(text, &lexed(text), cleaned);
        let encoded: Vec<Encoded> =
            texts.par_iter().map_init(Default::default, encode).collect::<Result<_, _>>()?;
        if !encoded[..training].iter().any(|encoded| encoded.has_known_word) {
            return Err(Error::NothingToLearn);
        }

        let mut trainer =
            self.trainer.clone().seed(self.seed).device(device).monitor(self.monitor.clone());
        if let Some((rows, size)) = self.embeddings(&encoder, &encoded[..training])? {
            trainer = trainer.embeddings(rows, size);
        }
        let class_count = if self.is_one_vs_rest { 2 } else { posts.labels().len() };
        let heads = Heads::fit(self.is_one_vs_rest, &classes, |classes| {
            let examples: Vec<Example<'_>> = encoded
                .iter()
                .zip(classes)
                .map(|(post, &class)| post.input().labelled(class))
                .collect();
            let (training, validation) = examples.split_at(training);
            Ok(trainer.fit_with_validation(training, validation, encoder.size(), class_count)?)
        })?;

        let mut about = About::new(&self.name, posts);
        let held_out: Vec<_> = encoded[training..].iter().map(Encoded::input).collect();
        if !held_out.is_empty() {
            let answers = heads.predict(&held_out[..])?.into_iter().map(Some);
            let pairs = classes[training..].iter().copied().zip(answers);
            let confusion = Confusion::new(posts.labels().len(), pairs)?;
            about.validated(posts, Metric::MacroF1, Metric::MacroF1.of(&confusion));
        }
        Ok(TextNetwork { about, encoder, heads })
    }

    fn table(&self, training: &[String]) -> Result<Table, Error> {
        let documents = training.iter().map(String::as_str);
        Ok(match &self.units {
            Units::Words => {
                let mut builder = VocabularyBuilder::new();
                documents.for_each(|terms| builder.add_document(terms.split_terminator(' ')));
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
        training: &[Encoded],
    ) -> Result<Option<(Vec<f32>, usize)>, Error> {
        let spellings = encoder.spellings();
        let corpus =
            || -> Corpus { training.iter().map(|post| post.words.iter().copied()).collect() };
        let (size, seed, monitor) = (self.architecture.embedding_size, self.seed, &self.monitor);
        let found = match &self.vectors {
            StartingVectors::File(path) => Some(vectors::read(path, &spellings, monitor)?),
            StartingVectors::SkipGram => {
                vectors::train(&corpus(), &spellings, size, seed, monitor)?
            }
            StartingVectors::Glove => {
                vectors::train_glove(&corpus(), &spellings, size, seed, monitor)?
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

/// Each post's terms, with spaces between them.
fn documents(pipeline: &Pipeline, texts: &[&str]) -> Vec<String> {
    let document = |terms: &mut Terms, text: &&str| {
        let tokens = lexed(text);
        pipeline.terms(&tokens, terms);
        Vec::from_iter(marked_terms(&tokens, terms).iter().map(|term| term.form)).join(" ")
    };
    texts.par_iter().map_init(Terms::default, document).collect()
}
