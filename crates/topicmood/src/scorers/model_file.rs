//! Scorers from their files.

use std::fs::File;
use std::path::Path;
use std::sync::Arc;

use topicmood_core::{ModelFile, ModelFileError, Scorer};

use super::ScorerOptions;
use crate::{Error, TextClassifier};

pub(crate) const CLASSIFIER_KIND: &str = "text-classifier";

/// A build without networks must also know it.
pub(crate) const NETWORK_KIND: &str = "text-network";

impl ScorerOptions {
    pub(super) fn open_file(&self, path: &Path) -> Result<Arc<dyn Scorer>, Error> {
        let file = File::open(path).map_err(Error::in_file(path))?;
        self.restore(&ModelFile::read_any(file).map_err(Error::in_file(path))?)
            .map_err(|error| error.about_file(path))
    }

    fn restore(&self, file: &ModelFile) -> Result<Arc<dyn Scorer>, Error> {
        match file.kind() {
            CLASSIFIER_KIND => Ok(Arc::new(TextClassifier::restore(file, self)?)),
            #[cfg(feature = "nn")]
            NETWORK_KIND => Ok(Arc::new(crate::TextNetwork::restore(file, self.device)?)),
            #[cfg(not(feature = "nn"))]
            NETWORK_KIND => Err(Error::NoNetworks),
            found => {
                let expected = format!("{CLASSIFIER_KIND}` or `{NETWORK_KIND}");
                Err(ModelFileError::WrongKind { expected, found: found.to_owned() }.into())
            }
        }
    }
}
