use topicmood_core::{Cancelled, ClassWeights, ClassifierError, ModelFileError, ThreadsError};

/// A network could not be trained, loaded or run.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum NetworkError {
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
    /// There is no architecture or device of this name.
    #[error("there is no {kind} `{name}`: choose from {choices}")]
    UnknownName {
        /// `architecture` or `device`.
        kind: &'static str,
        /// The name given.
        name: String,
        /// The names that exist.
        choices: &'static str,
    },
    /// A word id is not in the vocabulary.
    #[error("post {post} has the word id {id}, but the vocabulary has {vocabulary_size} words")]
    WordId {
        /// The post's index. Validation posts are numbered after the training posts.
        post: usize,
        /// The id found.
        id: u32,
        /// The number of ids.
        vocabulary_size: usize,
    },
    /// An example's class is out of range.
    #[error("post {post} has the class index {class}, but there are {classes} classes")]
    Class {
        /// The post's index. Validation posts are numbered after the training posts.
        post: usize,
        /// The index found.
        class: usize,
        /// The number of classes.
        classes: usize,
    },
    /// A feature is out of range, or not a number.
    #[error("post {post} has {value} in column {column}, but features must be from 0 to 1")]
    Feature {
        /// The post's row.
        post: usize,
        /// The feature's column.
        column: usize,
        /// The value found.
        value: f32,
    },
    /// No training example has a word.
    #[error("the training posts have no words to learn from")]
    NoWords,
    /// Every training example has the same class.
    #[error("the training posts are all of one class, and a classifier needs at least two")]
    OneClass,
    /// The loss or a weight stopped being a finite number.
    #[error(
        "training diverged in epoch {epoch} (the loss or a weight is not finite): lower the learning rate"
    )]
    Diverged {
        /// The epoch, from 1.
        epoch: usize,
    },
    /// A post's scores are not finite, which takes weights of absurd size.
    #[error("the network's weights are so large that its scores overflow: train it again")]
    Overflow,
    /// The device needs a Cargo feature that this build lacks.
    #[error("this build cannot use that device: rebuild it with `--features {0}`")]
    MissingFeature(&'static str),
    /// No suitable graphics adapter could be opened.
    #[error("no GPU could be opened: check its driver, or choose the device `cpu` ({0})")]
    NoGpu(String),
    /// The device failed during a computation.
    #[error("the device failed: {0}")]
    Device(String),
    /// A model file could not be read or written.
    #[error(transparent)]
    File(#[from] ModelFileError),
    /// The examples could not be split.
    #[error(transparent)]
    Split(#[from] topicmood_metrics::MetricsError),
    /// The threads could not be started.
    #[error(transparent)]
    Threads(#[from] ThreadsError),
    /// The monitor asked for training to stop.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

impl From<NetworkError> for ClassifierError {
    fn from(error: NetworkError) -> Self {
        Self(error.into())
    }
}

/// Checks one setting. `valid` must be false for NaN.
pub(crate) fn require(
    valid: bool,
    name: &'static str,
    expected: impl ToString,
    value: impl ToString,
) -> Result<(), NetworkError> {
    if valid {
        return Ok(());
    }
    Err(NetworkError::Setting { name, expected: expected.to_string(), value: value.to_string() })
}

/// Checks that a count is from 1 to `most`.
pub(crate) fn require_count(
    name: &'static str,
    count: usize,
    most: usize,
) -> Result<(), NetworkError> {
    require((1..=most).contains(&count), name, format_args!("from 1 to {most}"), count)
}

pub(crate) fn require_positive(name: &'static str, value: f32) -> Result<(), NetworkError> {
    require(value > 0.0 && value.is_finite(), name, "above 0", value)
}

pub(crate) fn require_share(name: &'static str, value: f64) -> Result<(), NetworkError> {
    require((0.0..1.0).contains(&value), name, "from 0 to below 1", value)
}

pub(crate) fn require_schedule(
    batch_size: usize,
    epochs: usize,
    patience: usize,
) -> Result<(), NetworkError> {
    require_count("the batch size", batch_size, 4096)?;
    require_count("the number of epochs", epochs, 1_000_000)?;
    require(patience > 0, "the patience", "at least 1", patience)
}

pub(crate) fn require_class_weights(
    weights: &ClassWeights,
    classes: usize,
) -> Result<(), NetworkError> {
    let ClassWeights::Given(weights) = weights else { return Ok(()) };
    require(weights.len() == classes, "the number of class weights", classes, weights.len())?;
    weights.iter().try_for_each(|&weight| require_positive("a class weight", weight))
}
