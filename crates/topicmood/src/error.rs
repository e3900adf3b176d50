use std::io;
use std::path::{Path, PathBuf};

use topicmood_classic_models::ClassicError;
use topicmood_core::{Cancelled, ClassifierError, ModelFileError, ScorerError, ThreadsError};
use topicmood_lda_gibbs::LdaError;
use topicmood_lexicon_sentiment::{LabelMismatch, ThresholdError};
use topicmood_metrics::MetricsError;
#[cfg(feature = "nn")]
use topicmood_nn_models::NetworkError;
use topicmood_posts::PostsError;
use topicmood_textprep::{PipelineError, VectorizerError};
use topicmood_topic_label::LabelError;
use topicmood_word_vectors::TrainError;

use crate::labels::MAX_LABELS;
use crate::{Algorithm, BUILT_IN_SCORERS, Hyperparameter};

/// A pipeline failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An input of posts could not be read.
    #[error(transparent)]
    Posts(#[from] PostsError),
    /// Another file could not be read or written, or holds something invalid.
    #[error("{}: {cause}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What went wrong: an I/O error, or that of the file's own reader.
        cause: Box<dyn std::error::Error + Send + Sync>,
    },
    /// An output would replace an input.
    #[error("{} is an input, and would be written over: choose another place for the output", .0.display())]
    WouldOverwrite(PathBuf),
    /// The temporary copy of the posts failed.
    #[error("could not keep the posts in the temporary folder: {0}")]
    Spool(#[source] io::Error),
    /// The caller's own output failed.
    #[error("could not write the results: {0}")]
    Output(#[source] io::Error),
    /// The input has no rows.
    #[error("there are no posts in {0}")]
    NoRows(String),
    /// Every row has a fault.
    #[error("no row could be read; the first is at line {line} of {file}: {reason}")]
    NoReadableRow {
        /// The file of the first.
        file: String,
        /// Its line.
        line: u64,
        /// Its fault.
        reason: String,
    },
    /// No post uses any of the terms to match.
    #[error("no post uses any of the terms to match")]
    NoMatch,
    /// A term to match has no word.
    #[error("`{0}` cannot be matched: a term needs a word, a number, a name or an emoji")]
    EmptyTerm(String),
    /// Cleaning left nothing.
    #[error(
        "no words are left to find topics in once links, numbers and stop words are gone: is --text-column right?"
    )]
    NoWords,
    /// No scorer and no file has this name.
    #[error("`{0}` is neither a model file nor a built-in model: those are {names}", names = BUILT_IN_SCORERS.join(", "))]
    UnknownScorer(String),
    /// An option was set that the scorer has no use for.
    #[error("{option} does not apply to `{model}`, only to: {models}")]
    OptionDoesNotApply {
        /// The option, as the command line spells it.
        option: &'static str,
        /// The scorer.
        model: String,
        /// The scorers that it applies to.
        models: String,
    },
    /// A scorer needs a list from the user.
    #[error("`{model}` has no list of its own: give it a file, by {option}")]
    OptionNeeded {
        /// The scorer.
        model: String,
        /// The option, as the command line spells it.
        option: &'static str,
    },
    /// The NRC file of a vote has only translations.
    #[error("{}: the vote needs NRC's English words, and this file has none", .0.display())]
    NoEnglishWords(PathBuf),
    /// A threshold is out of range.
    #[error(transparent)]
    Threshold(#[from] ThresholdError),
    /// The scorers of two languages have different labels.
    #[error(transparent)]
    LabelMismatch(#[from] LabelMismatch),
    /// A scorer broke down.
    #[error(transparent)]
    Scorer(#[from] ScorerError),
    /// A network is needed, and this build has none.
    #[error(
        "this build has no networks. Get them with: cargo install --locked --path crates/cli --features nn (outside a checkout, put topicmood-cli in place of the path option; --features wgpu adds GPUs)"
    )]
    NoNetworks,
    /// No row has a label.
    #[error("no post has a label: name the column of the labels with --label-column")]
    NoLabels,
    /// The scorer that was to give the labels scored no post.
    #[error("`{0}` scored none of the posts, so there are no labels to learn")]
    NothingScored(String),
    /// No labelled post has anything to learn from.
    #[error("no words are left to learn from in the labelled posts: is --text-column right?")]
    NothingToLearn,
    /// Every post has the same label.
    #[error("all the posts are of one class, `{0}`, and training needs at least two")]
    OneLabel(String),
    /// A comparison has no split, or one with no posts to test on.
    #[error(
        "no posts are set aside to test on: that takes at least one split, a share above 0, and a label with two distinct texts"
    )]
    NothingToTest,
    /// No model has this name.
    #[error("`{name}` is not an architecture: use one of {known}")]
    UnknownArchitecture {
        /// The name given.
        name: String,
        /// The names that there are.
        known: String,
    },
    /// The grid names a hyperparameter that the algorithm lacks.
    #[error("`{algorithm}` has no setting `{name}`; it has [{known}]")]
    NoSuchHyperparameter {
        /// The hyperparameter.
        name: Hyperparameter,
        /// The algorithm.
        algorithm: Algorithm,
        /// Those that it has.
        known: String,
    },
    /// A hyperparameter that counts something was given another number.
    #[error("`{name}` must be a whole number, not {value}")]
    NotWhole {
        /// The hyperparameter.
        name: Hyperparameter,
        /// The value given.
        value: f64,
    },
    /// The posts yield no features.
    #[error(transparent)]
    Features(#[from] VectorizerError),
    /// A classic model could not be trained.
    #[error(transparent)]
    Classic(ClassicError),
    /// A swarm search failed.
    #[error(transparent)]
    Search(topicmood_swarm_search::SearchError),
    /// A trained model could not be applied.
    #[error(transparent)]
    Classifier(#[from] ClassifierError),
    /// The labels are too many to be classes.
    #[error(
        "there are over {MAX_LABELS} different labels, such as `{0}`: is --label-column right?"
    )]
    TooManyLabels(String),
    /// Most posts have a label that the model never gives.
    #[error(
        "the model gives {model}, and the posts are labelled {posts}: choose another --label-column, or pair them with --merge-labels FROM=TO"
    )]
    OtherLabels {
        /// The model's labels.
        model: String,
        /// The posts' labels.
        posts: String,
    },
    /// One model of a comparison would be tested on fewer classes than the others.
    #[error(
        "`{model}` has no `{label}`, so it would be tested on fewer classes than the others: give them all the same classes with --merge-labels"
    )]
    FewerClasses {
        /// The model's name.
        model: String,
        /// A label of the posts that it lacks.
        label: String,
    },
    /// A merge is not of the form `FROM=TO`.
    #[error("`{0}` is not a merge of labels: write FROM=TO")]
    Merge(String),
    /// A network could not be trained.
    #[cfg(feature = "nn")]
    #[error(transparent)]
    Network(NetworkError),
    /// Subwords could not be learned or applied.
    #[cfg(feature = "nn")]
    #[error(transparent)]
    Subwords(#[from] topicmood_textprep::SubwordsError),
    /// A model could not be saved or loaded.
    #[error(transparent)]
    ModelFile(#[from] ModelFileError),
    /// No way of naming topics has this name.
    #[error("`{0}` is not a kind of label: use phrase, attribute-tag or keywords")]
    UnknownLabels(String),
    /// The settings of the cleaning are invalid.
    #[error(transparent)]
    Cleaning(#[from] PipelineError),
    /// The topics could not be fitted.
    #[error(transparent)]
    Topics(LdaError),
    /// A measure could not be taken.
    #[error(transparent)]
    Metrics(#[from] MetricsError),
    /// The topics could not be named.
    #[error(transparent)]
    Naming(#[from] LabelError),
    /// Word vectors could not be trained.
    #[error(transparent)]
    Vectors(TrainError),
    /// The threads could not be started.
    #[error(transparent)]
    Threads(#[from] ThreadsError),
    /// The monitor asked to stop.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

impl Error {
    /// For `map_err`: puts the file's name on its error.
    pub(crate) fn in_file<E: std::error::Error + Send + Sync + 'static>(
        path: &Path,
    ) -> impl Fn(E) -> Self {
        |cause| Self::File { path: path.to_owned(), cause: Box::new(cause) }
    }

    /// Puts the file's name on an error in saving or loading it, and leaves any other as it is.
    pub(crate) fn about_file(self, path: &Path) -> Self {
        match self {
            Self::ModelFile(cause) => Self::in_file(path)(cause),
            Self::Output(cause) => Self::in_file(path)(cause),
            other => other,
        }
    }
}

// A cancelled job is the same error whichever stage it was in.
impl From<LdaError> for Error {
    fn from(error: LdaError) -> Self {
        match error {
            LdaError::Cancelled(cancelled) => cancelled.into(),
            error => Self::Topics(error),
        }
    }
}

impl From<ClassicError> for Error {
    fn from(error: ClassicError) -> Self {
        match error {
            ClassicError::Cancelled(cancelled) => cancelled.into(),
            error => Self::Classic(error),
        }
    }
}

#[cfg(feature = "nn")]
impl From<crate::AisaHcmError> for Error {
    fn from(error: crate::AisaHcmError) -> Self {
        use crate::AisaHcmError::{Machine, Network, Search, Threads};
        match error {
            Network(error) => error.into(),
            Machine(error) => error.into(),
            Threads(error) => error.into(),
            Search(error) => Self::Search(error),
        }
    }
}

impl From<TrainError> for Error {
    fn from(error: TrainError) -> Self {
        match error {
            TrainError::Cancelled(cancelled) => cancelled.into(),
            error => Self::Vectors(error),
        }
    }
}

#[cfg(feature = "nn")]
impl From<NetworkError> for Error {
    fn from(error: NetworkError) -> Self {
        match error {
            NetworkError::Cancelled(cancelled) => cancelled.into(),
            NetworkError::File(error) => error.into(),
            error => Self::Network(error),
        }
    }
}
