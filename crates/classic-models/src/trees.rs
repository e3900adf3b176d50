//! The decision tree, the forests and gradient boosting, all grown by one builder.
//!
//! Every test asks whether a feature lies beyond a threshold, *away from zero*. Rows that pass go to
//! the far child and the others to the near one, so zeros are never stored, counted or moved.

mod bins;
mod boosting;
mod cart;
mod ensemble;
mod forest;
mod grow;
mod histogram;
mod objective;
mod partition;
mod pool;
mod random_split;
mod split;
mod tree;
mod walk;

pub use boosting::{Boosting, BoostingParams};
pub use forest::{Forest, ForestParams};
pub use tree::{Tree, TreeParams};

const MAX_TREES: usize = 100_000;

/// Makes a model of a type that wraps an `Ensemble`, whose sums `$finish` turns into probabilities.
macro_rules! tree_model {
    ($model:ident, $params:ident, $kind:literal, $leaves:expr, $finish:expr) => {
        const _: () = {
            use topicmood_core::{
                Classifier, ClassifierError, ModelFile, ModelFileError, likeliest,
            };
            use $crate::trees::ensemble::Ensemble;
            use $crate::{Features, Model};

            impl $model {
                /// The default settings.
                pub fn params() -> $params {
                    $params::default()
                }
            }

            impl Classifier<Features<'_>> for $model {
                fn classes(&self) -> usize {
                    self.0.classes()
                }

                fn predict_proba(
                    &self,
                    batch: &Features<'_>,
                ) -> Result<Vec<Vec<f64>>, ClassifierError> {
                    Ok(self.0.map_sums(batch, |sums| {
                        $finish(sums);
                        sums.to_vec()
                    })?)
                }

                fn predict(&self, batch: &Features<'_>) -> Result<Vec<usize>, ClassifierError> {
                    Ok(self.0.map_sums(batch, |sums| likeliest(sums))?)
                }
            }

            impl Model for $model {
                fn kind() -> &'static str {
                    $kind
                }

                fn columns(&self) -> usize {
                    self.0.columns
                }

                fn store(&self, file: &mut ModelFile) -> Result<(), ModelFileError> {
                    self.0.store(file)
                }

                fn restore(file: &ModelFile) -> Result<Self, ModelFileError> {
                    Ensemble::restore(file, $leaves).map(Self)
                }
            }
        };
    };
}

use tree_model;

/// The places of a word's ones, from the lowest.
#[inline(always)]
fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then_some(word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}
