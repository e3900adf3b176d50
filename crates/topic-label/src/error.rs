/// The input does not describe topics.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum LabelError {
    /// The vocabulary holds a term twice.
    #[error("the term `{0}` is listed twice")]
    RepeatedTerm(String),
    /// A topic does not have one weight for each term.
    #[error("topic {topic} has {found} weights for {expected} terms")]
    WeightCount {
        /// The topic, from 0.
        topic: usize,
        /// Its number of weights.
        found: usize,
        /// The number of terms.
        expected: usize,
    },
    /// A topic's weights are negative, not finite or all zero.
    #[error("the weights of topic {0} must be finite, not negative, and not all zero")]
    Weights(usize),
    /// A post was given to a topic that does not exist.
    #[error("there is no topic {topic}: there are {count}, numbered from 0")]
    NoSuchTopic {
        /// The topic asked for.
        topic: usize,
        /// The number of topics.
        count: usize,
    },
    /// A similarity is not between -1 and 1.
    #[error("the similarity of `{first}` and `{second}` must be from -1 to 1, not {value}")]
    Similarity {
        /// One term.
        first: String,
        /// The other.
        second: String,
        /// The value given.
        value: f64,
    },
}
