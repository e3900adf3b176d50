use jiff::Timestamp;

use crate::{MAX_JSON_DEPTH, MAX_POST_BYTES, MAX_RECORD_BYTES};

/// One row of the input: a post, or the reason why it holds none.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Row {
    /// Its place among the rows, from 1. A header, and any title above it, is not a row.
    pub number: u64,
    /// The line on which it starts, from 1. In a sheet or a Parquet file, its row there.
    pub line: u64,
    /// What it holds.
    pub post: Result<Post, Fault>,
}

/// One post. A field is `None` where its column is absent or its cell is empty.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Post {
    /// The text, which may be empty. For a repost it is the original's, if the record has that.
    pub text: String,
    /// The id as it was written, so that no digit is lost.
    pub id: Option<String>,
    /// When it was posted. A time without a zone is taken as UTC.
    pub time: Option<Timestamp>,
    /// The region, forum or other group that it belongs to.
    pub group: Option<String>,
    /// The class that it was given.
    pub label: Option<String>,
    /// Whether a field of the record marks it as a repost. The text is not searched for `RT @`.
    pub is_repost: bool,
    /// Whether the text is empty because all that it had was Reddit's `[deleted]` or `[removed]`.
    pub is_deleted: bool,
}

/// Why one row holds no post. Reading goes on with the next.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// A table's row has more fields than the table has columns.
    #[error("more fields than the {0} columns: a text that holds the delimiter needs quotes")]
    TooManyFields(usize),
    /// A quote opens a field and does not close it within [`MAX_RECORD_BYTES`]. The next line
    /// starts a new row.
    #[error("a quote is opened and not closed")]
    UnclosedQuote,
    /// The header occurs again, as it does where files were joined.
    #[error("the header is repeated")]
    RepeatedHeader,
    /// The record is not a JSON object.
    #[error("not a JSON object: {0}")]
    InvalidJson(String),
    /// The record lacks the text column.
    #[error("no `{0}` field")]
    NoText(String),
    /// The text column holds a list or an object.
    #[error("the `{0}` field holds a list or an object, not text")]
    NotText(String),
    /// The text is longer than [`MAX_POST_BYTES`].
    #[error("the post is longer than the limit of {} MiB", MAX_POST_BYTES >> 20)]
    PostTooLong,
    /// The record is longer than [`MAX_RECORD_BYTES`].
    #[error("the record is longer than the limit of {} MiB", MAX_RECORD_BYTES >> 20)]
    RecordTooLong,
    /// The record nests deeper than [`MAX_JSON_DEPTH`].
    #[error("the JSON nests deeper than the limit of {MAX_JSON_DEPTH} levels")]
    TooDeep,
}
