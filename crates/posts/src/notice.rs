use std::borrow::Cow;
use std::fmt;

use encoding_rs::{Encoding, UTF_8};

use crate::Format;
use crate::error::{excerpt, list};

/// Something that cost no row, but that the user should hear of. `Display` gives the message.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notice {
    /// The input was found to be in this encoding, which is not UTF-8.
    Encoding(&'static str),
    /// Bytes that are not valid in the encoding became U+FFFD.
    ReplacedBytes {
        /// In how many rows.
        rows: u64,
        /// The line of the first.
        first_line: u64,
    },
    /// Posts were kept without their time, which could not be read.
    UnreadableTimes {
        /// How many.
        rows: u64,
        /// The line of the first.
        first_line: u64,
        /// Its value.
        first_value: String,
    },
    /// Rows end before the last column. Their missing cells count as empty.
    ShortRows {
        /// How many.
        rows: u64,
        /// The line of the first.
        first_line: u64,
    },
    /// Ids are stored as numbers that are too long to have kept every digit.
    RoundedIds {
        /// How many.
        rows: u64,
        /// The line of the first.
        first_line: u64,
    },
    /// A workbook has several sheets that are not empty.
    Sheets {
        /// Those that were read, in order.
        read: Vec<String>,
        /// Those that are hidden, or lack the text column of the others.
        passed_over: Vec<String>,
    },
    /// The header is on this line, and the text above it was passed over.
    TitleAboveHeader(u64),
    /// The table has no header, so its first line is a post.
    NoHeader,
    /// A stream is read as a post a line, but starts like this format.
    LooksLike(Format),
    /// Two groups or two labels differ only in letter width or a final full stop, or groups in case.
    SimilarValues(String, String),
    /// No row has a value in the column that this command-line option asked for.
    EmptyColumn(&'static str),
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = |rows: u64, line: u64| match rows {
            1 => format!("1 row, on line {line}"),
            _ => format!("{rows} rows, the first on line {line}"),
        };
        match self {
            Self::Encoding(name) => write!(
                f,
                "read as {name}, not UTF-8; if the text looks wrong, pass --encoding (a few \
                 damaged bytes can hide UTF-8: try --encoding utf-8)"
            ),
            Self::ReplacedBytes { rows, first_line } => write!(
                f,
                "invalid bytes became U+FFFD in {}; if the encoding was mistaken, pass --encoding",
                place(*rows, *first_line)
            ),
            Self::UnreadableTimes { rows, first_line, first_value } => write!(
                f,
                "the time is unreadable in {} (`{first_value}`); such posts are kept without one \
                 (see --time-column and --date-order)",
                place(*rows, *first_line)
            ),
            Self::ShortRows { rows, first_line } => {
                write!(f, "fields are missing in {}, and count as empty", place(*rows, *first_line))
            }
            Self::RoundedIds { rows, first_line } => write!(
                f,
                "the id may have lost its last digits in {}, because it was saved as a number; \
                 export the ids as text to keep them",
                place(*rows, *first_line)
            ),
            Self::Sheets { read, passed_over } => {
                write!(f, "of the sheets, read {}", list(read))?;
                if !passed_over.is_empty() {
                    write!(f, " and passed over {}", list(passed_over))?;
                }
                write!(f, "; pass --sheet NAME to choose one")
            }
            Self::TitleAboveHeader(line) => {
                write!(f, "the header is on line {line}; what is above it was passed over")
            }
            Self::NoHeader => write!(
                f,
                "the first line was read as a post; if it is a header, give --text-column a name"
            ),
            Self::LooksLike(format) => write!(
                f,
                "read as a post a line, but it starts like {format}; if it is, pass --format {format}"
            ),
            Self::SimilarValues(first, second) => {
                write!(f, "`{first}` and `{second}` look alike, but count as different values")
            }
            Self::EmptyColumn(option) => write!(f, "no row has a value for {option}"),
        }
    }
}

/// The rows on which one thing happened.
#[derive(Debug, Default)]
struct Tally {
    rows: u64,
    first_line: u64,
}

impl Tally {
    fn count(&mut self, line: u64) {
        if self.rows == 0 {
            self.first_line = line;
        }
        self.rows += 1;
    }

    fn notice(&self, build: impl FnOnce(u64, u64) -> Notice) -> Option<Notice> {
        (self.rows > 0).then(|| build(self.rows, self.first_line))
    }
}

/// Gathers notices in constant memory.
#[derive(Debug, Default)]
pub(crate) struct Notices {
    is_transcoded: bool,
    single: Vec<Notice>,
    replaced: Tally,
    /// Whether bytes have been replaced in the row that is being read.
    has_replaced: bool,
    short: Tally,
    rounded: Tally,
    unreadable: Tally,
    first_unreadable: String,
}

impl Notices {
    /// Notes the encoding that the text is decoded from, and whether the caller chose it.
    pub(crate) fn decoding(&mut self, encoding: &'static Encoding, is_asked: bool) {
        self.is_transcoded = encoding != UTF_8;
        if self.is_transcoded && !is_asked {
            self.push(Notice::Encoding(encoding.name()));
        }
    }

    pub(crate) fn push(&mut self, notice: Notice) {
        if !self.single.contains(&notice) {
            self.single.push(notice);
        }
    }

    /// Turns bytes of the row on `line` into text, and counts the row if some were replaced.
    pub(crate) fn text<'a>(&mut self, bytes: &'a [u8], line: u64) -> Cow<'a, str> {
        let (text, was_invalid) = UTF_8.decode_without_bom_handling(bytes);
        // The transcoder does not report its replacements, so they are known by their result.
        let has_replaced =
            was_invalid || (self.is_transcoded && text.contains(char::REPLACEMENT_CHARACTER));
        if has_replaced && !std::mem::replace(&mut self.has_replaced, true) {
            self.replaced.count(line);
        }
        text
    }

    /// Rows can share a line, as those of a JSON array do, so a line does not tell them apart.
    pub(crate) fn start_row(&mut self) {
        self.has_replaced = false;
    }

    pub(crate) fn short_row(&mut self, line: u64) {
        self.short.count(line);
    }

    pub(crate) fn rounded_id(&mut self, line: u64) {
        self.rounded.count(line);
    }

    pub(crate) fn unreadable_time(&mut self, line: u64, value: &str) {
        if self.unreadable.rows == 0 {
            self.first_unreadable = excerpt(value);
        }
        self.unreadable.count(line);
    }

    pub(crate) fn list(&self) -> Vec<Notice> {
        let tallied = [
            self.replaced.notice(|rows, first_line| Notice::ReplacedBytes { rows, first_line }),
            self.short.notice(|rows, first_line| Notice::ShortRows { rows, first_line }),
            self.rounded.notice(|rows, first_line| Notice::RoundedIds { rows, first_line }),
            self.unreadable.notice(|rows, first_line| Notice::UnreadableTimes {
                rows,
                first_line,
                first_value: self.first_unreadable.clone(),
            }),
        ];
        self.single.iter().cloned().chain(tallied.into_iter().flatten()).collect()
    }
}
