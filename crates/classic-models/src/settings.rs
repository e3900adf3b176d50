//! What the models' builders share.

use std::ops::RangeInclusive;

use crate::ClassicError;

/// Refuses a setting that is out of range or not a number.
pub(crate) fn within(
    name: &'static str,
    value: f64,
    range: RangeInclusive<f64>,
) -> Result<(), ClassicError> {
    if range.contains(&value) {
        Ok(())
    } else {
        Err(ClassicError::Setting { name, value, least: *range.start(), most: *range.end() })
    }
}

/// Refuses a count of zero, or of more than `most`.
pub(crate) fn count_within(
    name: &'static str,
    count: usize,
    most: usize,
) -> Result<(), ClassicError> {
    within(name, count as f64, 1.0..=most as f64)
}

/// Writes the setters of the named fields, each with the docs given. Those that several builders
/// have need only their name.
macro_rules! setters {
    ($($(#[$docs:meta])+ $field:ident: $type:ty),+ $(,)?) => {$(
        $(#[$docs])+
        #[must_use]
        pub fn $field(mut self, $field: $type) -> Self {
            self.$field = $field;
            self
        }
    )+};
    (class_weights) => {
        setters! {
            /// How much an example of each class counts. By default all count the same.
            class_weights: topicmood_core::ClassWeights
        }
    };
    (seed) => {
        setters! {
            /// The seed of every random choice. The default is fixed.
            seed: u64
        }
    };
    (threads) => {
        /// How many threads to fit on. The count never changes the model.
        #[must_use]
        pub fn threads(self, threads: usize) -> Self {
            Self { threads: topicmood_core::Threads::Exactly(threads), ..self }
        }
    };
    (monitor) => {
        setters! {
            /// A callback that hears of progress and may cancel the fit.
            monitor: topicmood_core::Monitor
        }
    };
    (max_bins) => {
        setters! {
            /// About how many ranges each column's values are sorted into, up to 30,000. Splits
            /// fall between ranges, so they are exact with no more rows than this. The default is 256.
            max_bins: usize
        }
    };
    ($($shared:ident),+) => {$(setters!($shared);)+};
}

pub(crate) use setters;
