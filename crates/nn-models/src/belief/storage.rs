//! Saving and loading. A file does not say which device made it.

use std::io::{Read, Write};

use serde::{Deserialize, Serialize};
use topicmood_core::{ModelFile, ModelFileError};

use super::BeliefNetwork;
use super::layer::{Layer, check_sizes, sizes};
use crate::storage::{check_history, floats};
use crate::{Device, History, NetworkError};

/// The kind of file, and the section of the settings.
const NAME: &str = "belief-network";

#[derive(Serialize, Deserialize)]
struct Settings {
    sizes: Vec<usize>,
    history: History,
    reconstruction_errors: Vec<Vec<f64>>,
}

fn sections(depth: usize) -> [String; 2] {
    ["weights", "biases"].map(|part| format!("{NAME}.{depth}.{part}"))
}

impl BeliefNetwork {
    /// Writes the belief network as a file of its own.
    pub fn save(&self, writer: impl Write) -> Result<(), ModelFileError> {
        let mut file = ModelFile::new(NAME);
        self.store(&mut file).and_then(|()| file.write(writer))
    }

    /// Reads what [`save`](Self::save) wrote, to run on `device`.
    pub fn load(reader: impl Read, device: Device) -> Result<Self, NetworkError> {
        Self::restore(&ModelFile::read(reader, NAME)?, device)
    }

    /// Adds the belief network to a larger model's file.
    pub fn store(&self, file: &mut ModelFile) -> Result<(), ModelFileError> {
        for (depth, layer) in self.layers.iter().enumerate() {
            let [weights, biases] = sections(depth);
            file.put_floats(&weights, &layer.weights);
            file.put_floats(&biases, &layer.biases);
        }
        let Self { history, reconstruction_errors, .. } = self;
        let (history, reconstruction_errors) = (history.clone(), reconstruction_errors.clone());
        file.put_json(
            NAME,
            &Settings { sizes: sizes(&self.layers), history, reconstruction_errors },
        )
    }

    /// Takes back what [`store`](Self::store) added, and checks it.
    pub fn restore(file: &ModelFile, device: Device) -> Result<Self, NetworkError> {
        let Settings { sizes, history, reconstruction_errors } = file.json(NAME)?;
        check_sizes(&sizes).map_err(|error| ModelFileError::invalid(NAME, error))?;
        check_history(&history, NAME)?;
        let mut layers = Vec::new();
        for (depth, pair) in sizes.windows(2).enumerate() {
            let [weights, biases] = sections(depth);
            let weights = floats(file, &weights, pair[0] * pair[1])?;
            layers.push(Layer { weights, biases: floats(file, &biases, pair[1])? });
        }
        let (device, opened) = device.open()?;
        Ok(Self { layers, history, reconstruction_errors, device, opened })
    }
}
