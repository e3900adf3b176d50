use topicmood_core::{Cancelled, ThreadsError};

/// A search could not be run, or found nothing.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// A setting is out of range, or not a number.
    #[error("{name} must be {expected}, not {value}")]
    Setting {
        /// The setting.
        name: &'static str,
        /// The values that it may have.
        expected: String,
        /// The value given.
        value: String,
    },
    /// A variable's range is reversed or not finite.
    #[error("variable {variable} must have a finite, rising range, not {low} to {high}")]
    Bounds {
        /// The variable's index.
        variable: usize,
        /// The lower bound given.
        low: f64,
        /// The upper bound given.
        high: f64,
    },
    /// The starting point is out of bounds.
    #[error("variable {variable} starts at {value}, which is outside its range")]
    Start {
        /// The variable's index.
        variable: usize,
        /// Its starting value.
        value: f64,
    },
    /// No point had a value below infinity.
    #[error("the objective was NaN or infinite at all {0} points that were tried")]
    NoValue(usize),
    /// The threads could not be started.
    #[error(transparent)]
    Threads(#[from] ThreadsError),
    /// The monitor asked for the search to stop.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

/// Checks that a setting is in a range, which NaN never is.
pub(crate) fn require_within<T: PartialOrd + std::fmt::Display>(
    name: &'static str,
    value: T,
    [least, most]: [T; 2],
) -> Result<(), SearchError> {
    if least <= value && value <= most {
        return Ok(());
    }
    let expected = format!("from {least} to {most}");
    Err(SearchError::Setting { name, expected, value: value.to_string() })
}
