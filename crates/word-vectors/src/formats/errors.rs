use std::{fmt, io};

/// A file of vectors could not be read.
#[derive(Debug, thiserror::Error)]
#[error("{place}: {fault}")]
#[non_exhaustive]
pub struct ReadError {
    /// Where reading stopped.
    pub place: Place,
    /// What is wrong there.
    pub fault: Fault,
}

/// A place in a file of vectors.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place {
    /// A line of text, from 1.
    Line(u64),
    /// A word and its vector in a binary file, from 1.
    Entry(u64),
}

/// What is wrong with a file of vectors.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The reader failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file has no text.
    #[error("the file is empty")]
    Empty,
    /// The file is of a kind that needs converting first.
    #[error("this is {0}")]
    Foreign(&'static str),
    /// The first line of a word2vec file is not two numbers in range.
    #[error("expected the number of words and a dimension from 1 to 65,536, but found {0:?}")]
    Header(String),
    /// The first line of a GloVe file has no values.
    #[error("expected a word and its values, with spaces between them, but found {0:?}")]
    NoValues(String),
    /// A vector has the wrong length.
    #[error("expected {expected} values after the word, but found {found}")]
    Dimension {
        /// The length that the header or the first vector set.
        expected: usize,
        /// The length here.
        found: usize,
    },
    /// A value is not a number, is NaN, or is too large for 32 bits.
    #[error("expected a finite number, but found {0:?}")]
    Value(String),
    /// A word is in another encoding.
    #[error("the word {0:?} is not UTF-8: convert the file")]
    Encoding(String),
    /// A line or word is longer than any real one.
    #[error("a line or word is longer than 64 MiB")]
    TooLong,
    /// The file ends inside a vector.
    #[error("the file ends inside a vector, so it was cut short")]
    CutVector,
    /// The file ends in a value that looks unfinished.
    #[error(
        "the file ends in {0:?} with no line break, so it seems to be cut short \
         (if it is whole, add the line break)"
    )]
    CutValue(String),
    /// The file ends before all the words that its header counts.
    #[error("the file ends after {found} of its {expected} words, so it was cut short")]
    TooFewWords {
        /// The header's count.
        expected: u64,
        /// The words read.
        found: u64,
    },
    /// The file goes on after all the words that its header counts.
    #[error("the file goes on after the {0} words that its header counts")]
    TooManyWords(u64),
}

/// Vectors could not be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The writer failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// A word would be misread, since white space separates words from values.
    #[error("the word {0:?} is empty or holds white space, which these formats cannot store")]
    Word(String),
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(number) => write!(formatter, "line {number}"),
            Self::Entry(number) => write!(formatter, "entry {number}"),
        }
    }
}

/// The start of some bytes, short enough for a message.
pub(super) fn excerpt(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes.trim_ascii()).chars().take(40).collect()
}
