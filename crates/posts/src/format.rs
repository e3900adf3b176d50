use std::fmt;
use std::path::Path;
use std::str::FromStr;

use crate::json::{self, JsonLines};
use crate::lines::{Line, Lines};
use crate::notice::Notices;
use crate::plain::Plain;
use crate::record::Records;
use crate::source::Origin;
use crate::table::{self, Table};
use crate::{ErrorKind, Notice, ReadOptions, UnknownName};

/// How the posts are laid out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A table with a header, delimited by commas, semicolons, tabs or bars: `csv`.
    Csv,
    /// The same, with tabs tried first: `tsv`.
    Tsv,
    /// One JSON object a line: `jsonl` or `ndjson`.
    JsonLines,
    /// One post a line: `text` or `txt`.
    Text,
}

impl FromStr for Format {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        match name.to_ascii_lowercase().as_str() {
            "csv" => Ok(Self::Csv),
            "tsv" => Ok(Self::Tsv),
            "jsonl" | "ndjson" | "json" => Ok(Self::JsonLines),
            "text" | "txt" => Ok(Self::Text),
            _ => Err(UnknownName { found: name.to_owned(), expected: "csv, tsv, jsonl, text" }),
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Csv => "csv",
            Self::Tsv => "tsv",
            Self::JsonLines => "jsonl",
            Self::Text => "text",
        })
    }
}

impl Format {
    /// Settles the format, and starts its reader.
    pub(crate) fn open(
        mut lines: Lines,
        origin: &Origin,
        options: &ReadOptions,
        notices: &mut Notices,
    ) -> Result<(Self, Box<dyn Records>), ErrorKind> {
        let reads_ahead = origin.may_read_ahead();
        // Whoever writes a line to a stream expects an answer to it, even to a blank one.
        let keeps_blank_lines = !reads_ahead && matches!(options.format, None | Some(Self::Text));
        let first = match keeps_blank_lines {
            true => lines.start_record()?,
            false => lines.start_filled_record()?,
        };
        let Some(first) = first else {
            return Ok((options.format.unwrap_or(Self::Text), Box::new(Plain::new(lines, false))));
        };
        let format = match (options.format, origin.path()) {
            (Some(format), _) => format,
            (None, Some(path)) => Self::of_file(path, &mut lines, first, options)?,
            (None, None) => {
                if let Some(format) = Self::of_first_line(lines.bytes(first)) {
                    notices.push(Notice::LooksLike(format));
                }
                Self::Text
            }
        };
        let records: Box<dyn Records> = match format {
            Self::Csv | Self::Tsv => {
                Box::new(Table::new(lines, first, format, reads_ahead, options, notices)?)
            }
            Self::JsonLines => Box::new(JsonLines::new(lines, first, reads_ahead, options)?),
            Self::Text => {
                if let Some(role) = options.asked_roles().next() {
                    return Err(ErrorKind::ColumnOfPlainText(role.option()));
                }
                lines.resume_at(first);
                Box::new(Plain::new(lines, keeps_blank_lines))
            }
        };
        Ok((format, records))
    }

    /// JSON is known by its content. A table is known by its extension, or else by its content.
    fn of_file(
        path: &Path,
        lines: &mut Lines,
        first: Line,
        options: &ReadOptions,
    ) -> Result<Self, ErrorKind> {
        let start = lines.bytes(first).trim_ascii();
        if json::is_opening(start) {
            return Ok(Self::JsonLines);
        }
        let is_markup = |opening: &str| {
            start.get(..opening.len()).is_some_and(|s| s.eq_ignore_ascii_case(opening.as_bytes()))
        };
        if ["<?xml", "<!doctype", "<html"].into_iter().any(is_markup) {
            let (found, remedy) = ("an HTML or XML document", "save the posts as CSV");
            return Err(ErrorKind::Unsupported { found, remedy });
        }
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let extension = name.trim_end_matches(".gz").rsplit_once('.').map(|(_, last)| last);
        match extension.and_then(|extension| extension.parse().ok()) {
            Some(Self::Text) | None if options.asked_roles().next().is_some() => Ok(Self::Csv),
            Some(Self::Text) | None => Ok(table::recognise(lines, first)?.unwrap_or(Self::Text)),
            Some(format) => Ok(format),
        }
    }

    fn of_first_line(line: &[u8]) -> Option<Self> {
        match json::is_opening(line.trim_ascii()) {
            true => Some(Self::JsonLines),
            false => table::is_header(line).then_some(Self::Csv),
        }
    }
}
