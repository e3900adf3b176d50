//! Files of vectors.

mod binary;
mod errors;
mod header;
mod read;
mod text;
mod write;

pub use errors::{Fault, Place, ReadError, WriteError};
pub use read::Reader;

/// The layout of a file of vectors.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A line `COUNT DIMENSION`, then a line `word value value ...` for each word. fastText's
    /// `.vec` files are of this kind.
    #[doc(alias = "fasttext", alias = "vec")]
    Word2vecText,
    /// The same first line, then for each word its spelling, a space, its values as little-endian
    /// 32-bit floats and an optional line feed.
    Word2vecBinary,
    /// A line `word value value ...` for each word, and no header. gensim opens it when given
    /// `no_header=True`.
    GloveText,
}
