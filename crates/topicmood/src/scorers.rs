//! Scorers by name.

use std::sync::Arc;

use topicmood_core::Scorer;
use topicmood_lexicon_sentiment::Vader;

use crate::Error;

/// The names that [`scorer`] knows.
pub const BUILT_IN_SCORERS: &[&str] = &["vader", "vader-reference"];

/// The sentiment scorer that is used when none is named.
pub const DEFAULT_SCORER: &str = "vader";

/// The built-in scorer with this name.
///
/// ```
/// let vader = topicmood::scorer("vader")?;
/// let score = vader.score("The clinic isn’t safe").ok_or("not scored")?;
/// assert_eq!(vader.labels()[score.label], "negative");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn scorer(name: &str) -> Result<Arc<dyn Scorer>, Error> {
    Ok(match name {
        "vader" => Arc::new(Vader::new()),
        "vader-reference" => Arc::new(Vader::reference()),
        _ => return Err(Error::UnknownScorer(name.to_owned())),
    })
}
