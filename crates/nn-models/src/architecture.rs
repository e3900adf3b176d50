use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::{require, require_count};
use crate::{Cell, Input, NetworkError};

const MOST_UNITS: usize = 4096;
const MOST_LAYERS: usize = 64;
const MOST_WORDS: usize = 4096;
const MOST_CLASSES: usize = 10_000;
/// Four gigabytes of floats.
const MOST_WEIGHTS: u64 = 1 << 30;

/// A network's shape. Start from a preset and change what you need.
///
/// ```
/// use topicmood_nn_models::{Architecture, Branch, Cell, Encoder, Pooling};
///
/// let encoder = Encoder::Recurrent { cell: Cell::Gru, units: 64, layers: 3, bidirectional: true };
/// let words = Branch { encoder, pooling: Pooling::Max };
/// let deep = Architecture { words, max_length: 60, ..Architecture::gru() };
/// assert_ne!(deep, "gru".parse()?);
/// # Ok::<(), topicmood_nn_models::NetworkError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Architecture {
    /// The width of a word vector. Each branch has a table of its own.
    pub embedding_size: usize,
    /// The branch that reads [`Input::words`].
    pub words: Branch,
    /// A second branch, which reads [`Input::terms`].
    pub terms: Option<Branch>,
    /// The units of a ReLU layer between the pooling and the output.
    pub dense: Option<usize>,
    /// Words and terms beyond this many are not read. At most 4,096.
    pub max_length: usize,
}

/// The way from a sequence of word vectors to one vector for the post.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Branch {
    /// Gives each token a vector that depends on its neighbours.
    pub encoder: Encoder,
    /// Combines those vectors.
    pub pooling: Pooling,
}

/// The layers that read a sequence.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Encoder {
    /// A stack of [`Recurrent`](crate::layers::Recurrent) layers.
    Recurrent {
        /// The kind of unit.
        cell: Cell,
        /// The units in each direction.
        units: usize,
        /// The height of the stack.
        layers: usize,
        /// Whether each layer reads both ways.
        bidirectional: bool,
    },
    /// A [`Convolution`](crate::layers::Convolution).
    Convolution {
        /// The window widths, in words.
        widths: Vec<usize>,
        /// The filters of each width.
        filters: usize,
    },
}

/// How the tokens' vectors become one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pooling {
    /// Global average pooling.
    Mean,
    /// Global max pooling.
    Max,
    /// [`Attention`](crate::layers::Attention) with keys of this size.
    Attention(usize),
}

impl Architecture {
    /// `rnn`: a simple recurrent layer of 128 units, the weakest baseline of Shahriar and Sarker.
    pub fn rnn() -> Self {
        Self::of(Branch::recurrent(Cell::Simple, 128, 1, false))
    }

    /// `gru`: a GRU of 128 units.
    pub fn gru() -> Self {
        Self::of(Branch::recurrent(Cell::Gru, 128, 1, false))
    }

    /// `lstm`: an LSTM of 128 units.
    ///
    /// This, [`bilstm`](Self::bilstm), [`attention`](Self::attention) and [`cnn`](Self::cnn) are the
    /// networks of "Sentiment and Emotion Classification of Epidemic Related Bilingual data from
    /// Social Media". It gives the 100 words and 100 dimensions; the other sizes are ours.
    pub fn lstm() -> Self {
        Self::of(Branch::recurrent(Cell::Lstm, 128, 1, false))
    }

    /// `bilstm`: an LSTM of 128 units each way.
    pub fn bilstm() -> Self {
        Self::of(Branch::recurrent(Cell::Lstm, 128, 1, true))
    }

    /// `attention`: the same, pooled by attention.
    pub fn attention() -> Self {
        Self::of(Branch { pooling: Pooling::Attention(64), ..Self::bilstm().words })
    }

    /// `cnn`: 128 filters each of one, two and three words, with max pooling.
    pub fn cnn() -> Self {
        Self::of(Branch::convolution(vec![1, 2, 3], 128))
    }

    /// `hybrid`: a GRU of 128 units over the terms beside a BiLSTM of 256 over the post, each with
    /// average pooling, over 100 dimensions (Shahriar and Sarker 2023).
    pub fn hybrid() -> Self {
        Self {
            terms: Some(Self::gru().words),
            ..Self::of(Branch::recurrent(Cell::Lstm, 256, 1, true))
        }
    }

    /// `reddit-lstm`: two stacked LSTM layers over 50 dimensions (Jelodar et al. 2020). The 64 units
    /// and 200 words are ours.
    pub fn reddit_lstm() -> Self {
        let words = Branch::recurrent(Cell::Lstm, 64, 2, false);
        Self { embedding_size: 50, max_length: 200, ..Self::of(words) }
    }

    /// `weighted-words`: filters of two words over 25 dimensions, max pooling and a dense layer
    /// (Boukobza et al. 2022). The 128 filters and 64 dense units are ours.
    pub fn weighted_words() -> Self {
        Self { embedding_size: 25, dense: Some(64), ..Self::of(Branch::convolution(vec![2], 128)) }
    }

    /// Whether a part of this post lies beyond [`max_length`](Self::max_length).
    pub fn cuts(&self, input: Input<'_>) -> bool {
        self.branches().zip(input.by_branch()).any(|(_, ids)| ids.len() > self.max_length)
    }

    fn of(words: Branch) -> Self {
        Self { embedding_size: 100, words, terms: None, dense: None, max_length: 100 }
    }

    pub(crate) fn branches(&self) -> impl Iterator<Item = &Branch> {
        [&self.words].into_iter().chain(&self.terms)
    }

    /// The width of the pooled vector.
    pub(crate) fn features(&self) -> usize {
        self.branches().map(|branch| branch.encoder.output_size()).sum()
    }

    /// The most values that any layer keeps in one tensor for a token or a post.
    #[cfg(feature = "wgpu")]
    pub(crate) fn widest_row(&self, classes: usize) -> usize {
        let of_encoder = |branch: &Branch| match &branch.encoder {
            // The states, and what the backward pass needs of each.
            Encoder::Recurrent { .. } => 6 * branch.encoder.output_size(),
            Encoder::Convolution { widths, filters } => {
                widths.iter().sum::<usize>() * self.embedding_size.max(*filters)
            }
        };
        let of_keys = |branch: &Branch| match branch.pooling {
            Pooling::Attention(key_size) => key_size,
            Pooling::Mean | Pooling::Max => 0,
        };
        let others = [self.features(), self.dense.unwrap_or(0), classes];
        let widths = self.branches().flat_map(|branch| [of_encoder(branch), of_keys(branch)]);
        widths.chain(others).fold(self.embedding_size, usize::max)
    }

    /// Checks every size, and returns the number of weights outside the embeddings.
    pub(crate) fn check(
        &self,
        vocabulary_size: usize,
        classes: usize,
    ) -> Result<usize, NetworkError> {
        let expected = format_args!("from 2 to {MOST_CLASSES}");
        require((2..=MOST_CLASSES).contains(&classes), "the number of classes", expected, classes)?;
        require_count("the vocabulary size", vocabulary_size, MOST_WEIGHTS as usize)?;
        require_count("the embedding size", self.embedding_size, MOST_UNITS)?;
        require_count("the maximum length", self.max_length, MOST_WORDS)?;
        let mut weights = 0;
        for branch in self.branches() {
            weights += branch.check(self.embedding_size)?;
        }
        let mut width = self.features();
        if let Some(units) = self.dense {
            require_count("the number of dense units", units, MOST_UNITS)?;
            weights += dense_weights(width, units);
            width = units;
        }
        weights += dense_weights(width, classes);
        let tables =
            (self.branches().count() * self.embedding_size) as u64 * vocabulary_size as u64;
        let (total, expected) = (weights + tables, format_args!("at most {MOST_WEIGHTS}"));
        require(total <= MOST_WEIGHTS, "the number of weights", expected, total)?;
        Ok(weights as usize)
    }
}

impl FromStr for Architecture {
    type Err = NetworkError;

    fn from_str(name: &str) -> Result<Self, NetworkError> {
        Ok(match name {
            "rnn" => Self::rnn(),
            "gru" => Self::gru(),
            "lstm" => Self::lstm(),
            "bilstm" => Self::bilstm(),
            "attention" => Self::attention(),
            "cnn" => Self::cnn(),
            "hybrid" => Self::hybrid(),
            "reddit-lstm" => Self::reddit_lstm(),
            "weighted-words" => Self::weighted_words(),
            _ => Err(NetworkError::UnknownName {
                kind: "architecture",
                name: name.to_owned(),
                choices: "rnn, gru, lstm, bilstm, attention, cnn, hybrid, reddit-lstm, weighted-words",
            })?,
        })
    }
}

impl Branch {
    fn recurrent(cell: Cell, units: usize, layers: usize, bidirectional: bool) -> Self {
        let encoder = Encoder::Recurrent { cell, units, layers, bidirectional };
        Self { encoder, pooling: Pooling::Mean }
    }

    fn convolution(widths: Vec<usize>, filters: usize) -> Self {
        Self { encoder: Encoder::Convolution { widths, filters }, pooling: Pooling::Max }
    }

    /// Checks every size, and returns the number of weights.
    fn check(&self, embedding_size: usize) -> Result<u64, NetworkError> {
        let mut weights = 0;
        match self.encoder {
            Encoder::Recurrent { cell, units, layers, bidirectional } => {
                require_count("the number of units", units, MOST_UNITS)?;
                require_count("the number of layers", layers, MOST_LAYERS)?;
                for layer in 0..layers {
                    let inputs =
                        if layer == 0 { embedding_size } else { self.encoder.output_size() };
                    let each_way = (cell.gates() * (inputs + units) + cell.slots()) * units;
                    weights += each_way as u64 * (1 + u64::from(bidirectional));
                }
            }
            Encoder::Convolution { ref widths, filters } => {
                require_count("the number of filters", filters, MOST_UNITS)?;
                require_count("the number of filter widths", widths.len(), MOST_LAYERS)?;
                for &width in widths {
                    require_count("a filter's width", width, MOST_LAYERS)?;
                    weights += dense_weights(width * embedding_size, filters);
                }
            }
        }
        if let Pooling::Attention(key_size) = self.pooling {
            require_count("the attention's key size", key_size, MOST_UNITS)?;
            weights += dense_weights(self.encoder.output_size(), key_size) + key_size as u64;
        }
        Ok(weights)
    }
}

impl Encoder {
    pub(crate) fn output_size(&self) -> usize {
        match self {
            Self::Recurrent { units, bidirectional, .. } => {
                units * (1 + usize::from(*bidirectional))
            }
            Self::Convolution { widths, filters } => widths.len() * filters,
        }
    }
}

fn dense_weights(inputs: usize, outputs: usize) -> u64 {
    (inputs as u64 + 1) * outputs as u64
}
