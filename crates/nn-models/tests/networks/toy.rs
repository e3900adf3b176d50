//! A small task: a post's class is given by one cue word among filler words, or by having none.

use rand::RngExt;
use topicmood_core::Seed;
use topicmood_nn_models::{Architecture, Encoder, Example, Input, Network, NetworkParams};

pub(crate) const VOCABULARY: usize = 20;
pub(crate) const NEGATIVE: u32 = 0;
pub(crate) const POSITIVE: u32 = 2;
pub(crate) const POSITIVE_MINUS_NEGATIVE: [f32; 3] = [-1.0, 0.0, 1.0];
pub(crate) const PRESETS: [&str; 9] =
    ["rnn", "gru", "lstm", "bilstm", "attention", "cnn", "hybrid", "reddit-lstm", "weighted-words"];

pub(crate) struct Posts(Vec<Vec<u32>>);

impl Posts {
    /// Post `n` is of class `n % 3`, and has from one to nine words.
    pub(crate) fn new(count: u32, seed: u64) -> Self {
        let mut rng = Seed::new(seed).rng();
        let post = |post: u32| {
            let length = rng.random_range(1..10);
            let mut words: Vec<_> =
                (0..length).map(|_| rng.random_range(3..VOCABULARY as u32)).collect();
            if post % 3 != 1 {
                words[rng.random_range(0..length)] = post % 3;
            }
            words
        };
        Self((0..count).map(post).collect())
    }

    pub(crate) fn inputs(&self) -> Vec<Input<'_>> {
        self.0.iter().map(|words| Input { words, terms: &words[..words.len() / 2] }).collect()
    }

    pub(crate) fn examples(&self) -> Vec<Example<'_>> {
        self.inputs()
            .into_iter()
            .enumerate()
            .map(|(post, input)| input.labelled(post % 3))
            .collect()
    }
}

/// A preset with narrow layers.
pub(crate) fn small(preset: &str) -> Architecture {
    let mut architecture = Architecture { embedding_size: 8, ..preset.parse().expect("a preset") };
    for branch in [&mut architecture.words].into_iter().chain(&mut architecture.terms) {
        let (Encoder::Recurrent { units: width, .. } | Encoder::Convolution { filters: width, .. }) =
            &mut branch.encoder;
        *width = 18;
    }
    architecture
}

pub(crate) fn params(preset: &str) -> NetworkParams {
    Network::params(small(preset)).learning_rate(0.02).epochs(3)
}

pub(crate) fn fit(params: &NetworkParams) -> Network {
    params.fit(&Posts::new(300, 1).examples(), VOCABULARY, 3).expect("training succeeds")
}

pub(crate) fn saved(network: &Network) -> Vec<u8> {
    let mut bytes = Vec::new();
    network.save(&mut bytes).expect("saving succeeds");
    bytes
}

pub(crate) fn assert_close(found: &[Vec<f64>], expected: &[Vec<f64>], tolerance: f64, what: &str) {
    let (found, expected) = (found.concat(), expected.concat());
    assert_eq!(found.len(), expected.len(), "{what}");
    for (found, expected) in found.iter().zip(expected) {
        assert!((found - expected).abs() <= tolerance, "{what}: {found}, not {expected}");
    }
}
