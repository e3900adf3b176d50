//! The settings that brain storm optimisation chooses, and their places in its search space.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use topicmood_nn_models::BeliefNetworkParams;

/// The settings of [`AisaHcm`](crate::AisaHcm)'s belief network that are searched.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BeliefSettings {
    /// The units of the lower and upper hidden layers, each from 16 to 128.
    pub layers: [usize; 2],
    /// The size of a step of contrastive divergence, from 0.0001 to 0.03.
    pub pretraining_rate: f32,
    /// The size of a step of fine-tuning, from 0.002 to 0.02.
    pub learning_rate: f32,
    /// The share of features dropped in fine-tuning, up to 0.6.
    pub input_dropout: f32,
    /// The share of hidden units dropped, up to 0.6.
    pub dropout: f32,
}

/// Sizes and rates are searched by their logarithms, and the two dropouts as they are.
const LOGARITHMIC: usize = 4;
const LEAST: [f64; 6] = [16.0, 16.0, 0.0001, 0.002, 0.0, 0.0];
const MOST: [f64; 6] = [128.0, 128.0, 0.03, 0.02, 0.6, 0.6];
const DEFAULT: [f64; 6] = [64.0, 64.0, 0.001, 0.004, 0.3, 0.3];

fn place(mut values: [f64; 6]) -> [f64; 6] {
    values[..LOGARITHMIC].iter_mut().for_each(|value| *value = value.ln());
    values
}

pub(super) fn bounds() -> Vec<RangeInclusive<f64>> {
    place(LEAST).into_iter().zip(place(MOST)).map(|(least, most)| least..=most).collect()
}

/// The point of the default settings.
pub(super) fn start() -> Vec<f64> {
    place(DEFAULT).to_vec()
}

impl BeliefSettings {
    /// The settings at a point within [`bounds`].
    pub(super) fn at(point: &[f64]) -> Self {
        Self {
            layers: [point[0], point[1]].map(|units| units.exp().round() as usize),
            pretraining_rate: point[2].exp() as f32,
            learning_rate: point[3].exp() as f32,
            input_dropout: point[4] as f32,
            dropout: point[5] as f32,
        }
    }

    pub(super) fn apply(self, params: BeliefNetworkParams) -> BeliefNetworkParams {
        let rates =
            params.pretraining_rate(self.pretraining_rate).learning_rate(self.learning_rate);
        rates.layers(self.layers).input_dropout(self.input_dropout).dropout(self.dropout)
    }
}
