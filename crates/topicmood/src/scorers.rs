//! Scorers by name.

use std::path::Path;
use std::sync::Arc;

use topicmood_core::Scorer;
use topicmood_lexicon_sentiment::Vader;

use crate::Error;

/// The names that [`scorer`] knows.
pub const BUILT_IN_SCORERS: &[&str] = &["vader", "vader-reference"];

/// The sentiment scorer that is used when none is named.
pub const DEFAULT_SCORER: &str = "vader";

/// The kind of a network's model file, which a build without networks must also know.
pub(crate) const NETWORK_KIND: &str = "text-network";

/// How a scorer is opened.
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct ScorerOptions {
    #[cfg(feature = "nn")]
    device: topicmood_nn_models::Device,
}

impl ScorerOptions {
    /// Where a network runs. Default: the CPU.
    #[cfg(feature = "nn")]
    pub fn device(mut self, device: topicmood_nn_models::Device) -> Self {
        self.device = device;
        self
    }

    /// The built-in scorer with this name, or else the model in the file of this name.
    pub fn open(&self, model: impl AsRef<Path>) -> Result<Arc<dyn Scorer>, Error> {
        let model = model.as_ref();
        Ok(match model.to_str() {
            Some("vader") => Arc::new(Vader::new()),
            Some("vader-reference") => Arc::new(Vader::reference()),
            _ if model.exists() => self.open_file(model)?,
            _ => return Err(Error::UnknownScorer(model.display().to_string())),
        })
    }

    #[cfg(feature = "nn")]
    fn open_file(&self, path: &Path) -> Result<Arc<dyn Scorer>, Error> {
        Ok(Arc::new(crate::TextNetwork::open(path, self.device)?))
    }

    #[cfg(not(feature = "nn"))]
    fn open_file(&self, path: &Path) -> Result<Arc<dyn Scorer>, Error> {
        let file = std::fs::File::open(path).map_err(Error::in_file(path))?;
        topicmood_core::ModelFile::read(file, NETWORK_KIND).map_err(Error::in_file(path))?;
        Err(Error::NoNetworks)
    }
}

/// [`ScorerOptions::open`] with the default options.
///
/// ```
/// let vader = topicmood::scorer("vader")?;
/// let score = vader.score("The clinic isn’t safe").ok_or("not scored")?;
/// assert_eq!(vader.labels()[score.label], "negative");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn scorer(model: impl AsRef<Path>) -> Result<Arc<dyn Scorer>, Error> {
    ScorerOptions::default().open(model)
}
