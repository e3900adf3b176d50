//! Reads social-media posts from files and streams, with every row accounted for.
//!
//! CSV, TSV, JSON Lines and plain text are read a record at a time, gzipped or not. The format,
//! delimiter, encoding, columns and date order are found unasked, and [`ReadOptions`] overrides
//! them. What can go wrong comes in three grades:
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

mod columns;
mod error;
mod format;
mod json;
mod lines;
mod notice;
mod options;
mod plain;
mod reader;
mod record;
mod row;
mod source;
mod spellings;
mod table;
mod time;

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
