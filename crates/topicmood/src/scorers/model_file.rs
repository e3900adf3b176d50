//! Scorers from their files.

use std::path::Path;
use std::sync::Arc;

use topicmood_core::Scorer;

use super::ScorerOptions;
use crate::Error;

/// The kind of a network's model file, which a build without networks must also know.
pub(crate) const NETWORK_KIND: &str = "text-network";

impl ScorerOptions {
    #[cfg(feature = "nn")]
    pub(super) fn open_file(&self, path: &Path) -> Result<Arc<dyn Scorer>, Error> {
        Ok(Arc::new(crate::TextNetwork::open(path, self.device)?))
    }

    #[cfg(not(feature = "nn"))]
    pub(super) fn open_file(&self, path: &Path) -> Result<Arc<dyn Scorer>, Error> {
        let file = std::fs::File::open(path).map_err(Error::in_file(path))?;
        topicmood_core::ModelFile::read(file, NETWORK_KIND).map_err(Error::in_file(path))?;
        Err(Error::NoNetworks)
    }
}
