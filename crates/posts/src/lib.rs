#![doc = include_str!("../README.md")]
//!
//! # What can go wrong
//!
//! - A [`PostsError`] ends the reading: the input cannot be read, or only by guessing.
//! - A [`Fault`] costs one [`Row`], which keeps its number and line.
//! - A [`Notice`] costs no row, but the user should hear of it.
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
pub use jiff::Timestamp;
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
