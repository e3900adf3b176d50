//! Saving and loading.

use std::io::{Read, Write};

use serde::{Deserialize, Serialize};
use topicmood_core::{ModelFile, ModelFileError};

use crate::priors::Priors;
use crate::{Lda, TracePoint};

const KIND: &str = "lda";
const SETTINGS: &str = "lda";
const COUNTS: &str = "lda.counts";

#[derive(Serialize, Deserialize)]
struct Settings {
    alpha: Vec<f64>,
    beta: f64,
    trace: Vec<TracePoint>,
}

impl Lda {
    /// Writes the model as a file of its own.
    pub fn save(&self, writer: impl Write) -> Result<(), ModelFileError> {
        let mut file = ModelFile::new(KIND);
        self.store(&mut file)?;
        file.write(writer)
    }

    /// Reads what [`save`](Self::save) wrote.
    pub fn load(reader: impl Read) -> Result<Self, ModelFileError> {
        Self::restore(&ModelFile::read(reader, KIND)?)
    }

    /// Adds the model to a larger model's file.
    pub fn store(&self, file: &mut ModelFile) -> Result<(), ModelFileError> {
        file.put_floats(COUNTS, &self.counts);
        file.put_json(
            SETTINGS,
            &Settings {
                alpha: self.alpha().to_vec(),
                beta: self.beta(),
                trace: self.trace().to_vec(),
            },
        )
    }

    /// Takes back what [`store`](Self::store) added, and checks it.
    pub fn restore(file: &ModelFile) -> Result<Self, ModelFileError> {
        let Settings { alpha, beta, trace } = file.json(SETTINGS)?;
        let priors =
            Priors::new(alpha, beta).map_err(|error| ModelFileError::invalid(SETTINGS, error))?;
        Self::assemble(priors, file.floats(COUNTS)?, trace)
            .map_err(|error| ModelFileError::invalid(COUNTS, error))
    }
}
