//! `topicmood train`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use topicmood::textprep::Preset;

use crate::options::{Common, DeviceOption, LabelOptions};

#[derive(Args)]
pub(crate) struct Train {
    /// rnn, gru, lstm, bilstm, attention, cnn, hybrid, reddit-lstm or weighted-words
    #[arg(long)]
    arch: String,
    /// The model file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The recurrent layers stacked on each other [default: the architecture's]
    #[arg(long, value_name = "N")]
    layers: Option<usize>,
    /// The widths of a CNN's filters, in words, with commas between them [default: the architecture's]
    #[arg(long, value_name = "N,...", value_delimiter = ',')]
    widths: Option<Vec<usize>>,
    /// A paper's cleaning: reddit-lstm, hybrid, weighted-words, aisa-hcm or bilingual [default: drop only links and mentions]
    #[arg(long, value_name = "PRESET")]
    cleaning: Option<Preset>,
    /// Pretrained word vectors to start from [default: trained on the posts]
    #[arg(long, value_name = "FILE")]
    vectors: Option<PathBuf>,
    /// Keep the word vectors as they start
    #[arg(long)]
    freeze_vectors: bool,
    /// Read subwords, from a byte-pair encoding of this size that is learned from the posts
    #[arg(long, value_name = "SIZE", conflicts_with_all = ["tokenizer", "vectors"])]
    subwords: Option<usize>,
    /// Read the subwords of this tokenizer.json
    #[arg(long, value_name = "FILE")]
    tokenizer: Option<PathBuf>,
    /// Read only this many words or subwords of a post [default: the architecture's]
    #[arg(long, value_name = "N")]
    max_length: Option<usize>,
    /// The most passes over the posts [default: 20]
    #[arg(long, value_name = "N", help_heading = "Trainer")]
    epochs: Option<usize>,
    /// Stop after this many epochs that do not beat the best [default: 2]
    #[arg(long, value_name = "N", help_heading = "Trainer")]
    patience: Option<usize>,
    /// The share of the posts on which the best epoch is picked [default: 0.1]
    #[arg(long, value_name = "SHARE", help_heading = "Trainer")]
    validation: Option<f64>,
    /// The posts in one step [default: 32]
    #[arg(long, value_name = "N", help_heading = "Trainer")]
    batch_size: Option<usize>,
    /// The size of a step [default: 0.001]
    #[arg(long, value_name = "RATE", help_heading = "Trainer")]
    learning_rate: Option<f32>,
    /// The share of values dropped in training [default: 0.2]
    #[arg(long, value_name = "SHARE", help_heading = "Trainer")]
    dropout: Option<f32>,
    /// The rule for the steps
    #[arg(long, default_value = "rmsprop", help_heading = "Trainer")]
    optimiser: Optimiser,
    /// Let every class count the same, however few its posts
    #[arg(long, help_heading = "Trainer")]
    balanced: bool,
    #[command(flatten)]
    labels: LabelOptions,
    #[command(flatten)]
    device: DeviceOption,
    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Copy, ValueEnum)]
enum Optimiser {
    Rmsprop,
    Adam,
}

#[cfg(not(feature = "nn"))]
impl Train {
    pub(crate) fn run(self) -> Result<(), topicmood::Error> {
        Err(topicmood::Error::NoNetworks)
    }
}

#[cfg(feature = "nn")]
mod network;
