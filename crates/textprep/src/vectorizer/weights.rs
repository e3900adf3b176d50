//! Uses of columns to the values of a row.

use serde::{Deserialize, Serialize};

use super::rows::Entries;

/// What a row holds for an n-gram, before its [`Norm`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Weighting {
    /// The number of its uses.
    Counts,
    /// 1 if it is used.
    Binary,
    /// The number of its uses, times 1 + ln(documents / documents that use it).
    #[default]
    TfIdf,
}

/// How each row is scaled.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Norm {
    /// Its squares sum to 1.
    L2,
    /// Its values sum to 1.
    L1,
    /// It is left as it is.
    None,
}

/// What a count becomes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Frequency {
    Count,
    Logarithm,
    Presence,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Weights {
    pub(super) frequency: Frequency,
    pub(super) idf: Vec<f32>,
    pub(super) norm: Norm,
}

impl Weights {
    pub(super) fn columns(&self) -> usize {
        self.idf.len()
    }

    /// Appends the row of a document, given the column of each of its n-grams in any order.
    pub(super) fn append_row(&self, columns: &mut [u32], entries: &mut Entries) {
        columns.sort_unstable();
        let start = entries.values.len();
        for uses in columns.chunk_by(|a, b| a == b) {
            let frequency = match (self.frequency, uses.len()) {
                (Frequency::Presence, _) | (_, 1) => 1.0,
                (Frequency::Count, count) => count as f32,
                (Frequency::Logarithm, count) => 1.0 + (count as f32).ln(),
            };
            entries.indices.push(uses[0] as usize);
            entries.values.push(frequency * self.idf[uses[0] as usize]);
        }
        let row = &mut entries.values[start..];
        let values = row.iter().map(|&value| f64::from(value));
        let length = match self.norm {
            Norm::L2 => values.map(|value| value * value).sum::<f64>().sqrt(),
            Norm::L1 => values.sum(),
            Norm::None => return,
        };
        row.iter_mut().for_each(|value| *value /= length as f32);
    }
}
