//! Saving and loading. A file does not say which device made it.

use std::io::{Read, Write};

use serde::{Deserialize, Serialize};
use topicmood_core::{ModelFile, ModelFileError};

use crate::{Architecture, Device, History, Network, NetworkError};

const KIND: &str = "network";
const SETTINGS: &str = "network";
/// The classifier's parameters end to end, in the order of its fields.
const WEIGHTS: &str = "network.weights";
const TABLES: [&str; 2] = ["network.word_vectors", "network.term_vectors"];

#[derive(Serialize, Deserialize)]
struct Settings {
    architecture: Architecture,
    vocabulary_size: usize,
    classes: usize,
    history: History,
}

impl Network {
    /// Writes the network as a file of its own.
    pub fn save(&self, writer: impl Write) -> Result<(), NetworkError> {
        let mut file = ModelFile::new(KIND);
        self.store(&mut file)?;
        Ok(file.write(writer)?)
    }

    /// Reads what [`save`](Self::save) wrote, to run on `device`.
    pub fn load(reader: impl Read, device: Device) -> Result<Self, NetworkError> {
        Self::restore(&ModelFile::read(reader, KIND)?, device)
    }

    /// Adds the network to a larger model's file.
    pub fn store(&self, file: &mut ModelFile) -> Result<(), NetworkError> {
        file.put_floats(WEIGHTS, &self.classifier.weights()?.concat());
        for (section, table) in TABLES.iter().zip(&self.tables) {
            file.put_floats(section, table);
        }
        let settings = Settings {
            architecture: self.architecture.clone(),
            vocabulary_size: self.vocabulary_size(),
            classes: self.classes,
            history: self.history.clone(),
        };
        Ok(file.put_json(SETTINGS, &settings)?)
    }

    /// Takes back what [`store`](Self::store) added, and checks it.
    pub fn restore(file: &ModelFile, device: Device) -> Result<Self, NetworkError> {
        let Settings { architecture, vocabulary_size, classes, history } = file.json(SETTINGS)?;
        let weight_count = architecture
            .check(vocabulary_size, classes)
            .map_err(|error| ModelFileError::invalid(SETTINGS, error))?;
        check_history(&history, SETTINGS)?;
        let weights = floats(file, WEIGHTS, weight_count)?.into_iter();
        let table =
            |(section, _)| floats(file, section, vocabulary_size * architecture.embedding_size);
        let tables =
            TABLES.into_iter().zip(architecture.branches()).map(table).collect::<Result<_, _>>()?;
        let mut network = Self::new(architecture, classes, tables, weights, device)?;
        network.history = history;
        Ok(network)
    }
}

pub(crate) fn check_history(history: &History, section: &str) -> Result<(), ModelFileError> {
    let reason = || format!("its best epoch, {}, was never run", history.best_epoch);
    history.best().map(drop).ok_or_else(|| ModelFileError::invalid(section, reason()))
}

/// Exactly `expected` finite values.
pub(crate) fn floats(
    file: &ModelFile,
    section: &str,
    expected: usize,
) -> Result<Vec<f32>, ModelFileError> {
    let values = file.floats(section)?;
    if values.len() != expected {
        let reason = format!("it has {} values, and the network needs {expected}", values.len());
        return Err(ModelFileError::invalid(section, reason));
    }
    match values.iter().find(|value| !value.is_finite()) {
        Some(value) => Err(ModelFileError::invalid(section, format!("it holds {value}"))),
        None => Ok(values),
    }
}
