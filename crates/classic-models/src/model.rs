use std::io::{Read, Write};

use topicmood_core::{Classifier, ModelFile, ModelFileError};

use crate::{Features, MAX_CLASSES};

/// The starting score of a class that had no examples, which no features can make up for.
pub(crate) const NEVER: f32 = -1e30;

/// A fitted classifier of [`Features`] that can be saved. `dyn Model` predicts and stores.
pub trait Model: for<'a> Classifier<Features<'a>> {
    /// The kind of file that [`save`](Self::save) writes.
    fn kind() -> &'static str
    where
        Self: Sized;

    /// The number of columns that the model was fitted on.
    fn columns(&self) -> usize;

    /// Adds the model's sections to a file, which may hold others too.
    fn store(&self, file: &mut ModelFile) -> Result<(), ModelFileError>;

    /// Reads back and validates what [`store`](Self::store) added.
    fn restore(file: &ModelFile) -> Result<Self, ModelFileError>
    where
        Self: Sized;

    /// Writes a file that holds only this model.
    fn save(&self, writer: impl Write) -> Result<(), ModelFileError>
    where
        Self: Sized,
    {
        let mut file = ModelFile::new(Self::kind());
        self.store(&mut file)?;
        file.write(writer)
    }

    /// Reads what [`save`](Self::save) wrote.
    fn load(reader: impl Read) -> Result<Self, ModelFileError>
    where
        Self: Sized,
    {
        Self::restore(&ModelFile::read(reader, Self::kind())?)
    }
}

/// Refuses a section of a file unless `holds`.
pub(crate) fn require(holds: bool, section: &str, rule: &str) -> Result<(), ModelFileError> {
    if holds { Ok(()) } else { Err(ModelFileError::invalid(section, rule)) }
}

pub(crate) fn require_classes(classes: usize, section: &str) -> Result<(), ModelFileError> {
    let rule = format!("it has {classes} classes, not from 2 to {MAX_CLASSES}");
    require((2..=MAX_CLASSES).contains(&classes), section, &rule)
}

pub(crate) fn finite_floats(file: &ModelFile, section: &str) -> Result<Vec<f32>, ModelFileError> {
    let values = file.floats(section)?;
    require(values.iter().all(|value| value.is_finite()), section, "a value is not finite")?;
    Ok(values)
}

/// Turns scores into probabilities that are proportional to their exponentials.
pub(crate) fn softmax(scores: &mut [f64]) {
    let largest = scores.iter().copied().fold(f64::MIN, f64::max);
    scores.iter_mut().for_each(|score| *score = (*score - largest).exp());
    normalise(scores);
}

/// Scales shares to sum to 1, and makes them even if all are zero.
pub(crate) fn normalise(shares: &mut [f64]) {
    let (total, even) = (shares.iter().sum::<f64>(), 1.0 / shares.len() as f64);
    shares.iter_mut().for_each(|share| *share = if total > 0.0 { *share / total } else { even });
}
