use std::fmt::Display;
use std::io;

use crate::{Fault, Format, MAX_RECORD_BYTES, MAX_WORKBOOK_BYTES};

/// The input cannot be read, or not without guessing.
#[derive(Debug, thiserror::Error)]
#[error("{file}: {kind}")]
pub struct PostsError {
    file: String,
    kind: ErrorKind,
}

impl PostsError {
    pub(crate) fn new(file: &str, kind: ErrorKind) -> Self {
        Self { file: file.to_owned(), kind }
    }

    /// The path of the file, or the name given to the stream.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// What went wrong.
    pub fn kind(&self) -> &ErrorKind {
        &self.kind
    }
}

/// The cause of a [`PostsError`]. Messages name the command-line option that mends it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input could not be opened, or failed in its first bytes.
    #[error("{0}")]
    Open(io::Error),
    /// Reading failed part of the way through.
    #[error("line {line}: {error}")]
    Read {
        /// The line that was being read.
        line: u64,
        /// The failure.
        error: io::Error,
    },
    /// The input is of a known kind that cannot be read.
    #[error("this is {found}, which cannot be read: {remedy}")]
    Unsupported {
        /// What it is.
        found: &'static str,
        /// How to turn it into something that can be read.
        remedy: &'static str,
    },
    /// A workbook or a Parquet file cannot be read to its end.
    #[error("this {format} file is cut short or damaged ({cause})")]
    Damaged {
        /// Which it is.
        format: Format,
        /// What its reader found.
        cause: String,
    },
    /// JSON that is not a record a line breaks off, so that no later record can be found.
    #[error("line {line}: the JSON that starts here is cut short or broken: {cause}")]
    BrokenJson {
        /// Where the broken value starts.
        line: u64,
        /// How it is broken.
        cause: &'static str,
    },
    /// A workbook would unpack to this many bytes, which is more than [`MAX_WORKBOOK_BYTES`].
    #[error(
        "the workbook unpacks to {} MiB, beyond the limit of {} GiB: save the posts as CSV",
        .0.div_ceil(1 << 20),
        MAX_WORKBOOK_BYTES >> 30
    )]
    WorkbookTooLarge(u64),
    /// One cell of a workbook is longer than [`MAX_RECORD_BYTES`].
    #[error("a cell is longer than the limit of {} MiB for a record", MAX_RECORD_BYTES >> 20)]
    CellTooLong,
    /// A workbook or a Parquet file in a stream or an archive is over [`MAX_WORKBOOK_BYTES`].
    #[error(
        "a workbook or a Parquet file in a stream or an archive is read up to the limit of {} GiB: \
         save it as a file of its own",
        MAX_WORKBOOK_BYTES >> 30
    )]
    CopyTooLarge,
    /// The content is not of the format that was asked for.
    #[error("--format {0} was given, but the input does not start as such a file does")]
    NotOfFormat(Format),
    /// A sheet that was asked for is not there.
    #[error("--sheet asks for `{name}`, but the sheets are {}", list(sheets))]
    NoSuchSheet {
        /// What was asked for.
        name: String,
        /// The sheets that there are.
        sheets: Vec<String>,
    },
    /// The input is full of control bytes.
    #[error(
        "this is not text; if it is UTF-16 without a byte-order mark, pass --encoding utf-16le or \
         --encoding utf-16be"
    )]
    Binary,
    /// The encoding asked for does not exist.
    #[error("unknown --encoding `{0}`: use a label such as utf-8, utf-16le or windows-1252")]
    UnknownEncoding(String),
    /// No record at the start of the input is readable.
    #[error("line {line}: {fault}; if the format was mistaken, pass --format csv, jsonl or text")]
    NoRecords {
        /// The first line that is not blank.
        line: u64,
        /// What is wrong with it.
        fault: Fault,
    },
    /// No column of a table has one of the usual names for a post's text.
    #[error(
        "line {line}: none of the columns {} has a usual name for the text: pass --text-column \
         NAME. If that line is a post and not a header, pass --text-column NUMBER (counting from \
         1), or --format text for a post a line",
        list(columns)
    )]
    NoTextColumn {
        /// The line that was taken for the header.
        line: u64,
        /// Its cells.
        columns: Vec<String>,
    },
    /// No field of the JSON or Parquet records has one of the usual names for a post's text.
    #[error(
        "none of the fields {} has a usual name for the text: pass --text-column NAME, with dots \
         for a nested field",
        list(.0)
    )]
    NoTextField(Vec<String>),
    /// A column that was asked for is not there.
    #[error("{option} asks for `{name}`, but the columns are {}", list(columns))]
    NoSuchColumn {
        /// The command-line option.
        option: &'static str,
        /// Its value.
        name: String,
        /// The columns that there are.
        columns: Vec<String>,
    },
    /// A column was asked for in plain text.
    #[error("{0} was given, but plain text has no columns: pass --format csv, tsv or jsonl")]
    ColumnOfPlainText(&'static str),
    /// The dates do not show whether the day or the month comes first.
    #[error(
        "line {line}: the dates, such as `{value}`, do not show whether the day or the month \
         comes first: pass --date-order day-first or --date-order month-first"
    )]
    AmbiguousDates {
        /// The first line whose date depends on the order.
        line: u64,
        /// That date.
        value: String,
    },
}

impl ErrorKind {
    pub(crate) fn damaged(format: Format, cause: impl Display) -> Self {
        Self::Damaged { format, cause: start_of(&cause.to_string(), 200) }
    }
}

/// A string names no [`Format`](crate::Format) or no [`DateOrder`](crate::DateOrder).
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("`{found}` is not one of {expected}")]
pub struct UnknownName {
    pub(crate) found: String,
    pub(crate) expected: &'static str,
}

/// The start of a value, on one line and free of terminal codes, for a message.
pub(crate) fn excerpt(value: &str) -> String {
    start_of(value, 60)
}

fn start_of(value: &str, length: usize) -> String {
    let mut characters = value.chars().map(|c| if c.is_control() { ' ' } else { c });
    let mut excerpt: String = characters.by_ref().take(length).collect();
    excerpt.extend(characters.next().map(|_| '…'));
    excerpt
}

pub(crate) fn list(names: &[String]) -> String {
    const SHOWN: usize = 100;
    let mut items: Vec<_> =
        names.iter().take(SHOWN).map(|name| format!("`{}`", excerpt(name))).collect();
    if names.len() > SHOWN {
        items.push(format!("and {} more", names.len() - SHOWN));
    }
    items.join(", ")
}
