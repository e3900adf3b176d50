use std::fmt;
use std::path::Path;
use std::str::FromStr;

use crate::json::{self, Json};
use crate::lines::Lines;
use crate::notice::Notices;
use crate::packing::Packing;
use crate::plain::Plain;
use crate::record::Records;
use crate::source::{Content, Origin, SAVE_AS_TABLE, Source};
use crate::table::{self, Table};
use crate::workbook::Workbook;
use crate::{ErrorKind, Notice, ReadOptions, UnknownName};

type Opened = (Format, Box<dyn Records>);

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
    /// An array, or objects spread over lines: `json`. Asking for either kind of JSON reads both.
    Json,
    /// One post a line: `text` or `txt`.
    Text,
    /// An Excel workbook: `xlsx`.
    Xlsx,
    /// A Parquet file: `parquet`.
    Parquet,
}

impl FromStr for Format {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        match name.to_ascii_lowercase().as_str() {
            "csv" => Ok(Self::Csv),
            "tsv" => Ok(Self::Tsv),
            "jsonl" | "ndjson" => Ok(Self::JsonLines),
            "json" => Ok(Self::Json),
            "xlsx" => Ok(Self::Xlsx),
            "parquet" => Ok(Self::Parquet),
            "text" | "txt" => Ok(Self::Text),
            _ => Err(UnknownName {
                found: name.to_owned(),
                expected: "csv, tsv, jsonl, json, text, xlsx, parquet",
            }),
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Csv => "csv",
            Self::Tsv => "tsv",
            Self::JsonLines => "jsonl",
            Self::Json => "json",
            Self::Text => "text",
            Self::Xlsx => "xlsx",
            Self::Parquet => "parquet",
        })
    }
}

impl Format {
    /// Settles the format, and starts its reader.
    pub(crate) fn open(
        Source { content, origin, consumed }: Source,
        options: &ReadOptions,
        notices: &mut Notices,
    ) -> Result<Opened, ErrorKind> {
        match content {
            Content::Text(bytes, encoding) => {
                notices.decoding(encoding, options.encoding.is_some());
                Self::open_text(Lines::new(bytes), &origin, options, notices)
            }
            Content::Zip(file) => {
                Ok((Self::Xlsx, Box::new(Workbook::new(file, consumed, options, notices)?)))
            }
            #[cfg(feature = "parquet")]
            Content::Parquet(file) => {
                let records = crate::parquet::Parquet::new(file, consumed, options)?;
                Ok((Self::Parquet, Box::new(records)))
            }
            #[cfg(not(feature = "parquet"))]
            Content::Parquet(_file) => Err(ErrorKind::Unsupported {
                found: "a Parquet file",
                remedy: "build with the feature `parquet`",
            }),
        }
    }

    fn open_text(
        mut lines: Lines,
        origin: &Origin,
        options: &ReadOptions,
        notices: &mut Notices,
    ) -> Result<Opened, ErrorKind> {
        let reads_ahead = origin.may_read_ahead();
        let by_name = origin.path().and_then(Self::of_extension);
        // JSON is settled before a line is read, because its first line may be the whole file.
        let is_json = match options.format {
            Some(format @ (Self::Xlsx | Self::Parquet)) => {
                return Err(ErrorKind::NotOfFormat(format));
            }
            Some(format) => matches!(format, Self::Json | Self::JsonLines),
            None if reads_ahead => {
                let opening = lines.opening()?;
                refuse_markup(opening)?;
                json::is_opening(opening) || matches!(by_name, Some(Self::Json | Self::JsonLines))
            }
            None => false,
        };
        if is_json {
            let records = Json::new(lines, reads_ahead, options, notices)?;
            return Ok((records.format(), Box::new(records)));
        }
        // Whoever writes a line to a stream expects an answer to it, even to a blank one.
        let keeps_blank_lines = !reads_ahead && matches!(options.format, None | Some(Self::Text));
        let first = match keeps_blank_lines {
            true => lines.start_record()?,
            false => lines.start_filled_record()?,
        };
        let Some(first) = first else {
            return Ok((options.format.unwrap_or(Self::Text), Box::new(Plain::new(lines, false))));
        };
        let asked_role = options.asked_roles().next();
        let format = match (options.format, by_name) {
            (Some(format), _) | (None, Some(format @ (Self::Csv | Self::Tsv))) => format,
            _ if !reads_ahead => {
                if let Some(format) = Self::of_first_line(lines.bytes(first)) {
                    notices.push(Notice::LooksLike(format));
                }
                Self::Text
            }
            // Exports are often delimited text under a workbook's name.
            (None, Some(Self::Xlsx | Self::Parquet)) => Self::Csv,
            _ if asked_role.is_some() => Self::Csv,
            _ => table::recognise(&mut lines, first)?.unwrap_or(Self::Text),
        };
        if format != Self::Text {
            let table = Table::new(lines, first, format, reads_ahead, options, notices)?;
            return Ok((format, Box::new(table)));
        } else if let Some(role) = asked_role {
            return Err(ErrorKind::ColumnOfPlainText(role.option()));
        }
        lines.resume_at(first);
        Ok((format, Box::new(Plain::new(lines, keeps_blank_lines))))
    }

    fn of_extension(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy().to_lowercase();
        let mut extensions = name.split_once('.')?.1.rsplit('.');
        extensions.find(|last| !Packing::EXTENSIONS.contains(last))?.parse().ok()
    }

    fn of_first_line(line: &[u8]) -> Option<Self> {
        match json::is_opening(line.trim_ascii()) {
            true => Some(Self::JsonLines),
            false => table::is_header(line).then_some(Self::Csv),
        }
    }
}

fn refuse_markup(opening: &[u8]) -> Result<(), ErrorKind> {
    let starts_with = |tag: &str| {
        let start = opening.trim_ascii_start().get(..tag.len());
        start.is_some_and(|start| start.eq_ignore_ascii_case(tag.as_bytes()))
    };
    match ["<?xml", "<!doctype", "<html"].into_iter().any(starts_with) {
        true => {
            Err(ErrorKind::Unsupported { found: "an HTML or XML document", remedy: SAVE_AS_TABLE })
        }
        false => Ok(()),
    }
}
