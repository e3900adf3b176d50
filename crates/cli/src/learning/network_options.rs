//! The options that only networks take.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

/// A build without networks must also know them.
pub(super) const NETWORKS: [&str; 9] =
    ["rnn", "gru", "lstm", "bilstm", "attention", "cnn", "hybrid", "reddit-lstm", "weighted-words"];

#[derive(Args)]
#[command(next_help_heading = "Networks")]
pub(super) struct NetworkOptions {
    /// The recurrent layers stacked on each other [default: the architecture's]
    #[arg(long, value_name = "N")]
    pub(super) layers: Option<usize>,
    /// The widths of a CNN's filters, in words, with commas between them [default: the architecture's]
    #[arg(long, value_name = "N,...", value_delimiter = ',')]
    pub(super) widths: Option<Vec<usize>>,
    /// Pretrained word vectors to start from [default: trained on the posts]
    #[arg(long, value_name = "FILE")]
    pub(super) vectors: Option<PathBuf>,
    /// Train GloVe vectors on the posts to start from, and not skip-gram
    #[arg(long, conflicts_with = "vectors")]
    pub(super) glove: bool,
    /// Keep the word vectors as they start
    #[arg(long)]
    pub(super) freeze_vectors: bool,
    /// Read subwords, from a byte-pair encoding of this size that is learned from the posts
    #[arg(long, value_name = "SIZE", conflicts_with_all = ["tokenizer", "vectors"])]
    pub(super) subwords: Option<usize>,
    /// Read the subwords of this tokenizer.json
    #[arg(long, value_name = "FILE")]
    pub(super) tokenizer: Option<PathBuf>,
    /// Read only this many words or subwords of a post [default: the architecture's]
    #[arg(long, value_name = "N")]
    pub(super) max_length: Option<usize>,
    /// The most passes over the posts [default: 20]
    #[arg(long, value_name = "N")]
    pub(super) epochs: Option<usize>,
    /// Stop after this many epochs that do not beat the best [default: 2]
    #[arg(long, value_name = "N")]
    pub(super) patience: Option<usize>,
    /// The share of the posts on which the best epoch is picked [default: 0.1]
    #[arg(long, value_name = "SHARE")]
    pub(super) validation: Option<f64>,
    /// The posts in one step [default: 32]
    #[arg(long, value_name = "N")]
    pub(super) batch_size: Option<usize>,
    /// The size of a step [default: 0.001]
    #[arg(long, value_name = "RATE")]
    pub(super) learning_rate: Option<f32>,
    /// The share of values dropped in training [default: 0.2]
    #[arg(long, value_name = "SHARE")]
    pub(super) dropout: Option<f32>,
    /// The rule for the steps [default: rmsprop]
    #[arg(long)]
    pub(super) optimiser: Option<Optimiser>,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Optimiser {
    Rmsprop,
    Adam,
}

impl NetworkOptions {
    /// The first of them that was given.
    pub(super) fn given(&self) -> Option<&'static str> {
        let options = [
            ("--layers", self.layers.is_some()),
            ("--widths", self.widths.is_some()),
            ("--vectors", self.vectors.is_some()),
            ("--glove", self.glove),
            ("--freeze-vectors", self.freeze_vectors),
            ("--subwords", self.subwords.is_some()),
            ("--tokenizer", self.tokenizer.is_some()),
            ("--max-length", self.max_length.is_some()),
            ("--epochs", self.epochs.is_some()),
            ("--patience", self.patience.is_some()),
            ("--validation", self.validation.is_some()),
            ("--batch-size", self.batch_size.is_some()),
            ("--learning-rate", self.learning_rate.is_some()),
            ("--dropout", self.dropout.is_some()),
            ("--optimiser", self.optimiser.is_some()),
        ];
        options.into_iter().find_map(|(option, is_given)| is_given.then_some(option))
    }
}
