//! What the readers of word lists share: their errors, and the way from bytes to lines.

use std::io::{self, Read};

/// An error quotes at most this many characters of a line.
const LONGEST_QUOTE: usize = 60;

/// A word list could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ListError {
    /// Reading failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// A line is not of the list's form.
    #[error("line {line}: found {found:?}, expected {expected}")]
    Line {
        /// Its number, from 1.
        line: usize,
        /// Its start.
        found: String,
        /// What it should be.
        expected: &'static str,
    },
    /// Nothing is listed.
    #[error("the list has no entries")]
    Empty,
    /// A column of an NRC file, given by its heading or one of its words, is in a language that no
    /// scorer covers.
    #[error("the column with {0:?} is neither English nor Urdu: use NRC's English or Urdu file")]
    Language(String),
    /// A SentiStrength folder lacks its sentiment words.
    #[error("found neither EmotionLookupTable.txt nor SentimentLookupTable.txt")]
    NoSentimentTable,
    /// One of SentiStrength's tables is at fault.
    #[error("{file}: {cause}")]
    Table {
        /// The name of its file.
        file: &'static str,
        /// Its fault.
        cause: Box<ListError>,
    },
}

/// A line that is not blank.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Line<'a> {
    pub(crate) number: usize,
    pub(crate) text: &'a str,
}

impl Line<'_> {
    pub(crate) fn error(self, expected: &'static str) -> ListError {
        let found = self.text.chars().take(LONGEST_QUOTE).collect();
        ListError::Line { line: self.number, found, expected }
    }
}

/// Reads UTF-8, or UTF-16 with its byte order mark.
pub(crate) fn read_text(mut reader: impl Read) -> Result<String, ListError> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes)?;
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let damaged = lines(&text).find(|line| line.text.contains(['\u{FFFD}', '\0']));
    match damaged {
        Some(line) => Err(line.error("text in UTF-8: save the file in that encoding")),
        None => Ok(text.into_owned()),
    }
}

/// The lines that hold more than separators, trimmed. A line may end in LF, CR LF or CR.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let lines = text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'));
    (1..)
        .zip(lines)
        .map(|(number, text)| Line { number, text: trim(text) })
        .filter(|line| line.text.contains(|mark| !"\t,;\" ".contains(mark)))
}

/// Without the spaces and the invisible direction marks that editors put around right-to-left text.
pub(crate) fn trim(text: &str) -> &str {
    text.trim_matches(|mark: char| mark.is_whitespace() || is_direction_mark(mark))
}

fn is_direction_mark(mark: char) -> bool {
    matches!(mark, '\u{61C}' | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FEFF}')
}

/// A cell of a table, without its quotes.
pub(crate) fn unquote(cell: &str) -> &str {
    let cell = trim(cell);
    cell.strip_prefix('"').and_then(|cell| cell.strip_suffix('"')).map_or(cell, trim)
}

/// The words of a column's heading, in lower case.
pub(crate) fn heading_words(heading: &str) -> Vec<String> {
    let words = heading.split(|mark: char| !mark.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

/// The entries of one of our own files: an entry, a tab and its value. `#` starts a comment line.
pub(crate) fn built_in(file: &str) -> impl Iterator<Item = (&str, &str)> {
    file.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once('\t'))
}

/// The same, for a file of numbers.
pub(crate) fn built_in_numbers(file: &str) -> impl Iterator<Item = (&str, f64)> {
    built_in(file).filter_map(|(entry, value)| Some((entry, value.parse().ok()?)))
}
