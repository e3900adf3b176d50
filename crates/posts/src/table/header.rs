//! Finds a table's header, and with it the delimiter.
//!
//! The header is the line that names the text column. That settles the delimiter and any title
//! above the table from one line, so it works on a stream, where there is no sample to sniff.

use super::split::{MAX_COLUMNS, Splitter};
use crate::columns::{Role, Selection, position};
use crate::lines::{Line, Lines};
use crate::{ErrorKind, Format, ReadOptions};

/// How many lines, not counting blank ones, are searched for the header.
const SEARCHED_LINES: usize = 30;

/// Stands in for the delimiter of a single column, whose posts may then hold bare commas.
const NO_DELIMITER: u8 = 0x1F;

/// A record near the start, as one delimiter splits it.
pub(super) struct Candidate {
    pub(super) first: Line,
    pub(super) last: Line,
    pub(super) delimiter: u8,
    pub(super) cells: Vec<String>,
    /// Whether spaces follow the delimiters.
    pub(super) is_padded: bool,
}

impl Candidate {
    fn filled_cells(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }

    /// How many of the cells are known column names, or 0 if none names the text.
    fn known_names(&self, asked_text: Option<&str>) -> usize {
        let usual = Selection::usual(&self.cells);
        let usual_text = usual.get(Role::Text);
        match asked_text.map_or(usual_text, |name| position(&self.cells, name)) {
            None => 0,
            text => usual.count() + usize::from(text != usual_text),
        }
    }
}

/// The start of a table.
pub(super) enum Start {
    Header(Candidate),
    /// No line names the text column. This is the first of full width.
    Unnamed(Candidate),
}

pub(super) fn delimiters(format: Format) -> [u8; 4] {
    if format == Format::Tsv { *b"\t,;|" } else { *b",\t;|" }
}

/// Searches from `first`. On a stream it stops at the first line that will do.
pub(super) fn find(
    lines: &mut Lines,
    first: Line,
    format: Format,
    reads_ahead: bool,
    options: &ReadOptions,
) -> Result<Start, ErrorKind> {
    let is_by_position = options.asked(Role::Text).is_some_and(|name| number(name).is_some());
    let asked_text = options.asked(Role::Text).filter(|_| !is_by_position);
    let mut splitters = delimiters(format).map(Splitter::new);
    let mut seen: Vec<Candidate> = Vec::new();
    let mut header: Option<(usize, usize)> = None;
    let mut first_fault = None;
    let mut line = first;
    for _ in 0..SEARCHED_LINES {
        let above = seen.len();
        for splitter in &mut splitters {
            match splitter.split(lines, line, MAX_COLUMNS)? {
                Ok(last) => seen.push(candidate(splitter, line, last)),
                Err(fault) => first_fault = first_fault.or(Some(fault)),
            }
        }
        for (index, row) in seen.iter().enumerate().skip(above) {
            let known = row.known_names(asked_text);
            // A lone `comment` below a row of the same width is a value, not a column's name.
            let is_narrower = |title: &Candidate| {
                title.delimiter != row.delimiter || title.filled_cells() < row.filled_cells().max(2)
            };
            let is_header = known > 1 || (known == 1 && seen[..above].iter().all(is_narrower));
            let is_better = |(best, best_known): (usize, usize)| {
                (known, row.cells.len()) > (best_known, seen[best].cells.len())
            };
            if is_header && header.is_none_or(is_better) {
                header = Some((index, known));
            }
        }
        if !reads_ahead && (header.is_some() || is_by_position) {
            break;
        }
        let Some(next) = lines.look_past(line)? else { break };
        line = next;
    }
    let mut start = match (header, first_fault) {
        (Some((index, _)), _) => Start::Header(seen.swap_remove(index)),
        (None, Some(fault)) if seen.is_empty() => {
            return Err(ErrorKind::NoRecords { line: first.number, fault });
        }
        (None, _) => Start::Unnamed(seen.swap_remove(most_regular(&seen))),
    };
    let (Start::Header(row) | Start::Unnamed(row)) = &mut start;
    if row.cells.len() == 1 {
        row.delimiter = NO_DELIMITER;
    }
    Ok(start)
}

/// A column's position, if its name is a number from 1.
pub(super) fn number(name: &str) -> Option<usize> {
    name.trim().parse::<usize>().ok()?.checked_sub(1)
}

fn candidate(splitter: &Splitter, first: Line, last: Line) -> Candidate {
    // No column's name is longer, and a long post need not be copied for every delimiter.
    const NAME_BYTES: usize = 256;
    let name = |cell: &[u8]| {
        let cell = cell.trim_ascii();
        String::from_utf8_lossy(&cell[..cell.len().min(NAME_BYTES)]).trim().to_owned()
    };
    Candidate {
        first,
        last,
        delimiter: splitter.delimiter(),
        cells: splitter.fields().map(name).collect(),
        is_padded: splitter.fields().skip(1).any(|cell| cell.starts_with(b" ")),
    }
}

/// The first row of the delimiter and width that most lines share. One column is the last resort.
fn most_regular(rows: &[Candidate]) -> usize {
    let lines = rows.chunk_by(|a, b| a.first == b.first).count();
    let rank = |row: &Candidate| {
        let is_alike = |other: &&Candidate| {
            (other.delimiter, other.cells.len()) == (row.delimiter, row.cells.len())
        };
        let alike = rows.iter().filter(is_alike).count();
        (row.cells.len() > 1 && alike * 2 > lines, alike, row.cells.len())
    };
    (0..rows.len()).rev().max_by_key(|&index| rank(&rows[index])).unwrap_or(0)
}

/// The format of a file whose name does not tell, if its first lines are those of a table.
pub(crate) fn recognise(lines: &mut Lines, first: Line) -> Result<Option<Format>, ErrorKind> {
    let (row, is_named) = match find(lines, first, Format::Csv, true, &ReadOptions::new()) {
        Ok(Start::Header(row)) => (row, true),
        Ok(Start::Unnamed(row)) => (row, false),
        Err(ErrorKind::NoRecords { .. }) => return Ok(None),
        Err(error) => return Err(error),
    };
    let format = if row.delimiter == b'\t' { Format::Tsv } else { Format::Csv };
    if row.known_names(None) > 1 {
        return Ok(Some(format));
    }
    // Prose has commas too, so without two known names the next line must be as wide.
    let Some(next) = lines.look_past(row.last)? else { return Ok(None) };
    let mut splitter = Splitter::new(row.delimiter);
    let is_regular = splitter.split(lines, next, MAX_COLUMNS)?.is_ok()
        && splitter.fields().len() == row.cells.len();
    let is_delimited = (is_named && !row.is_padded) || format == Format::Tsv;
    Ok((is_regular && is_delimited && row.filled_cells() > 1).then_some(format))
}

/// Whether one line, taken alone, reads like a header: the text and another column, by name.
pub(crate) fn is_header(line: &[u8]) -> bool {
    let cells = line.split(|byte| delimiters(Format::Csv).contains(byte)).take(MAX_COLUMNS);
    let names: Vec<_> = cells.map(|cell| String::from_utf8_lossy(cell).into_owned()).collect();
    let usual = Selection::usual(&names);
    usual.get(Role::Text).is_some() && usual.count() > 1
}
