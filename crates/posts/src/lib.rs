//! Reads social-media posts from files and streams, with every row accounted for.
//!
//! CSV, TSV, JSON, plain text, xlsx and Parquet (the feature `parquet`) are read a
//! record at a time, from gzip, bzip2 and zstd too, with what is known of Twitter's and Reddit's
//! exports. The format, delimiter, encoding, columns and date order are found unasked, and
//! [`ReadOptions`] overrides them. What can go wrong comes in three grades:
//!
//! - a [`PostsError`] ends the reading: the input cannot be read, or only by guessing;
//! - a [`Fault`] costs one [`Row`], which keeps its number and line;
//! - a [`Notice`] costs no row, but the user should hear of it.
//!
//! ```
//! use topicmood_posts::{Format, ReadOptions};
//!
//! let table = "Date;Tweet\n25/04/2024;ہسپتال میں جگہ نہیں 😷\n26/04/2024;one;field too many\n";
//! let reader = ReadOptions::new().format(Format::Csv).read(table.as_bytes(), "example")?;
//! assert_eq!(reader.columns().text.as_deref(), Some("Tweet"));
//!
//! let rows = reader.collect::<Result<Vec<_>, _>>()?;
//! let post = rows[0].post.clone()?;
//! assert_eq!(post.text, "ہسپتال میں جگہ نہیں 😷");
//! assert_eq!(post.time, Some("2024-04-25T00:00:00Z".parse()?));
//! assert!(rows[1].post.is_err() && rows[1].line == 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The libraries that parse workbooks and Parquet can panic on a damaged file. Such a panic becomes
//! an error. To keep it from being printed, the first such file that is opened wraps the panic
//! hook, which still hears of every other panic.

mod columns;
mod contain;
mod error;
mod format;
mod json;
mod lines;
mod notice;
mod options;
mod packing;
#[cfg(feature = "parquet")]
mod parquet;
mod plain;
mod reader;
mod record;
mod row;
mod source;
mod spellings;
mod table;
mod time;
mod workbook;

pub use columns::Columns;
pub use error::{ErrorKind, PostsError, UnknownName};
pub use format::Format;
pub use notice::Notice;
pub use options::ReadOptions;
pub use reader::PostReader;
pub use row::{Fault, Post, Row};
pub use time::DateOrder;

/// The longest text of a post, in bytes of UTF-8.
pub const MAX_POST_BYTES: usize = 1 << 20;

/// The longest record, with all its fields, in bytes of UTF-8.
pub const MAX_RECORD_BYTES: usize = 64 << 20;

/// The deepest nesting of a JSON record.
pub const MAX_JSON_DEPTH: usize = 128;

/// The largest workbook, in bytes once unpacked.
pub const MAX_WORKBOOK_BYTES: u64 = 2 << 30;
