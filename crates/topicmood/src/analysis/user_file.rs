//! What the small text files that people type have in common.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::Error;

const LARGEST: usize = 1 << 20;
const LONGEST_NAME: usize = 100;

/// What parts the cells of a list, or of a row that was saved from a spreadsheet.
pub(super) const SEPARATORS: [char; 5] = [',', ';', '\t', '،', '؛'];

/// A file of [`TopicEdits`](super::TopicEdits) or [`WordGroups`](super::WordGroups) could not be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum UserFileError {
    /// It could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is too large to be such a file.
    #[error("it is over 1 MiB, and should be a few lines of text")]
    TooLarge,
    /// It has no group of words.
    #[error("it has no group: write a line such as `Economy: job, market, cost of living`")]
    NoGroups,
    /// A line is wrong.
    #[error("line {line} (`{text}`): {reason}")]
    Line {
        /// Its number, from 1.
        line: usize,
        /// Its start.
        text: String,
        /// What is wrong, and how to mend it.
        reason: String,
    },
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Line {
    number: usize,
    pub(super) text: String,
}

impl Line {
    pub(super) fn error(&self, reason: impl Into<String>) -> UserFileError {
        let text =
            self.text.chars().take(60).map(|letter| if letter.is_control() { ' ' } else { letter });
        UserFileError::Line { line: self.number, text: text.collect(), reason: reason.into() }
    }

    /// A name as it is shown.
    pub(super) fn name(&self, text: &str) -> Result<String, UserFileError> {
        let name = unquote(text).split_whitespace().collect::<Vec<_>>().join(" ");
        match name.chars().count() {
            0 => Err(self.error("the name is missing")),
            1..=LONGEST_NAME => Ok(name),
            _ => Err(self.error(format!("a name may have at most {LONGEST_NAME} characters"))),
        }
    }

    /// Whether it has only these words, as the first row of a spreadsheet does.
    pub(super) fn is_header(&self, headings: &str) -> bool {
        let text = self.text.to_lowercase();
        let mut words =
            text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
        text.contains(SEPARATORS)
            && words.all(|word| headings.split(' ').any(|heading| heading == word))
    }
}

pub(super) fn open<T>(
    path: &Path,
    read: impl FnOnce(File) -> Result<T, UserFileError>,
) -> Result<T, Error> {
    read(File::open(path).map_err(Error::in_file(path))?).map_err(Error::in_file(path))
}

/// The lines that say something, from UTF-8 or from UTF-16 with a byte order mark.
pub(super) fn lines(reader: impl Read) -> Result<Vec<Line>, UserFileError> {
    let mut bytes = Vec::new();
    if reader.take(LARGEST as u64 + 1).read_to_end(&mut bytes)? > LARGEST {
        return Err(UserFileError::TooLarge);
    }
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let lines = text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
    let lines = (1..).zip(lines).map(|(number, text)| Line { number, text: tidy(text) });
    let checked = lines.filter(|line| !line.text.is_empty()).map(|line| {
        let is_garbled =
            |letter: char| letter == '\u{fffd}' || (letter.is_control() && letter != '\t');
        if line.text.contains(is_garbled) {
            Err(line.error("this is not UTF-8 text: save the file as UTF-8"))
        } else {
            Ok(line)
        }
    });
    checked.collect()
}

/// Without comments, bullets, empty cells, and the marks that editors put around Urdu. A `#` that
/// is joined to a word or a number starts no comment.
fn tidy(line: &str) -> String {
    let is_unseen = |letter| {
        matches!(
            letter,
            '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{feff}' | '\u{1a}'
        )
    };
    let line = format!(" {} ", line.replace(is_unseen, "").replace('\u{a0}', " "));
    // In `Ward # 5` it stands for "number".
    let is_comment = |&(at, mark): &(usize, &str)| {
        mark != " # "
            || line[..at].trim().is_empty()
            || !line[at + mark.len()..].starts_with(char::is_numeric)
    };
    let marks = [" # ", "\t# ", " ##", " //"].into_iter().flat_map(|mark| line.match_indices(mark));
    let end = marks.filter(is_comment).map(|(at, _)| at).min();
    let line = trim(&line[..end.unwrap_or(line.len())]);
    ["- ", "* ", "• "]
        .iter()
        .find_map(|bullet| line.strip_prefix(bullet))
        .unwrap_or(line)
        .to_owned()
}

fn trim(text: &str) -> &str {
    text.trim_matches(|letter: char| letter.is_whitespace() || SEPARATORS.contains(&letter))
}

pub(super) fn unquote(text: &str) -> &str {
    let text = trim(text);
    let pairs = [('"', '"'), ('“', '”'), ('\'', '\''), ('‘', '’')];
    pairs
        .iter()
        .find_map(|&(open, close)| text.strip_prefix(open)?.strip_suffix(close))
        .map_or(text, str::trim)
}
