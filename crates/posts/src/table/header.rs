//! Finds a table's header, and with it the delimiter.
//!
//! The header is the line that names the text column. That settles the delimiter and any title
//! above the table from one line, so it works on a stream, where there is no sample to sniff.

use std::cmp::Reverse;

use super::split::{MAX_COLUMNS, Splitter};
use crate::columns::{Role, Selection, position};
use crate::lines::{Line, Lines};
use crate::{ErrorKind, Format, ReadOptions};

/// How many lines, not counting blank ones, are searched for the header.
pub(crate) const SEARCHED_LINES: usize = 30;

/// Cells are cut to this length, so that a long post is not copied for every delimiter.
const MAX_NAME_BYTES: usize = 1024;

/// Stands in for the delimiter of a single column, whose posts may then hold bare commas.
const NO_DELIMITER: u8 = 0x1F;

/// A row near the start. `Place` is what its reader needs to find it again.
pub(super) struct Candidate<Place> {
    pub(super) place: Place,
    /// Its first line.
    pub(super) line: u64,
    last_line: u64,
    pub(super) delimiter: u8,
    pub(super) cells: Vec<String>,
    /// How many cells are the names of columns that we use, and whether the text is one.
    known_names: usize,
    names_text: bool,
}

/// Where a record of delimited text is.
pub(super) struct Split {
    pub(super) last: Line,
    /// Whether spaces follow the delimiters.
    pub(super) is_padded: bool,
}

/// The start of a table.
pub(super) struct Start<Place> {
    pub(super) row: Candidate<Place>,
    /// If no line names the text column, the row is the first of full width.
    pub(super) is_header: bool,
}

/// A cell, as it would be the name of a column.
pub(crate) fn name(cell: &[u8]) -> String {
    let cell = cell.trim_ascii();
    String::from_utf8_lossy(&cell[..cell.len().min(MAX_NAME_BYTES)]).trim().to_owned()
}

impl Candidate<Split> {
    fn of_split(splitter: &Splitter, first: Line, last: Line, options: &ReadOptions) -> Self {
        let is_padded = splitter.fields().skip(1).any(|cell| cell.starts_with(b" "));
        let cells = splitter.fields().map(name).collect();
        let row = Self::new(Split { last, is_padded }, first.number, cells, options);
        Self { last_line: last.number, delimiter: splitter.delimiter(), ..row }
    }
}

impl<Place> Candidate<Place> {
    fn new(place: Place, line: u64, cells: Vec<String>, options: &ReadOptions) -> Self {
        let usual = Selection::usual(&cells);
        let usual_text = usual.get(Role::Text);
        let asked_text = options.asked(Role::Text).filter(|name| number(name).is_none());
        let text = asked_text.map_or(usual_text, |name| position(&cells, name));
        Self {
            place,
            line,
            last_line: line,
            delimiter: NO_DELIMITER,
            cells,
            known_names: usual.count() + usize::from(text.is_some() && text != usual_text),
            names_text: text.is_some(),
        }
    }

    /// Whether it has several cells and the next row has as many, which prose seldom does.
    fn heads_rows(&self, rows: &[Self]) -> bool {
        let is_next = |row: &&Self| row.delimiter == self.delimiter && row.line > self.last_line;
        self.filled_cells() > 1
            && rows.iter().find(is_next).is_some_and(|next| next.cells.len() == self.cells.len())
    }

    fn filled_cells(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }
}

fn delimiters(format: Format) -> [u8; 4] {
    if format == Format::Tsv { *b"\t,;|" } else { *b",\t;|" }
}

/// Searches from `first`. On a stream it stops at the first line that will do.
pub(super) fn find(
    lines: &mut Lines,
    first: Line,
    format: Format,
    reads_ahead: bool,
    options: &ReadOptions,
) -> Result<Start<Split>, ErrorKind> {
    let is_by_position = options.asked(Role::Text).is_some_and(|name| number(name).is_some());
    let mut splitters = delimiters(format).map(Splitter::new);
    let mut seen = Vec::new();
    let mut first_fault = None;
    let mut line = first;
    for _ in 0..SEARCHED_LINES {
        for splitter in &mut splitters {
            match splitter.split(lines, line, MAX_COLUMNS)? {
                Ok(last) => seen.push(Candidate::of_split(splitter, line, last, options)),
                Err(fault) => first_fault = first_fault.or(Some(fault)),
            }
            splitter.free();
        }
        if !reads_ahead && (is_by_position || best_header(&seen).is_some()) {
            break;
        }
        let Some(next) = lines.look_past(line)? else { break };
        line = next;
    }
    if let Some(fault) = first_fault.filter(|_| seen.is_empty()) {
        return Err(ErrorKind::NoRecords { line: first.number, fault });
    }
    let header = best_header(&seen);
    let mut row = seen.swap_remove(header.unwrap_or_else(|| most_regular(&seen)));
    if row.cells.len() == 1 {
        row.delimiter = NO_DELIMITER;
    }
    Ok(Start { row, is_header: header.is_some() })
}

/// Searches the first rows of a sheet, of which there is at least one.
pub(super) fn among_cells(rows: Vec<(u64, Vec<String>)>, options: &ReadOptions) -> Start<()> {
    // A sheet stores no empty cells at the end of a row.
    let width = rows.iter().map(|(_, cells)| cells.len()).max().unwrap_or(0);
    let rows = rows.into_iter().map(|(line, cells)| Candidate::new((), line, cells, options));
    let mut rows: Vec<_> = rows.collect();
    let header = best_header(&rows);
    let mut row = rows.swap_remove(header.unwrap_or_else(|| most_regular(&rows)));
    if options.asked(Role::Text).and_then(number).is_some() {
        row.cells.resize(width, String::new());
    }
    Start { row, is_header: header.is_some() }
}

/// Of the rows that name the text column, the one with the most known names, or else the first.
fn best_header<Place>(rows: &[Candidate<Place>]) -> Option<usize> {
    let is_header = |row: &Candidate<Place>| {
        let mut above =
            rows.iter().filter(|title| title.delimiter == row.delimiter && title.line < row.line);
        let is_rival = |other: &Candidate<Place>| other.known_names > 0 && other.heads_rows(rows);
        match (row.known_names, row.filled_cells()) {
            _ if !row.names_text => false,
            (2.., _) => true,
            // `Tweets` alone is a title if a wider header follows, and a post if it is far down.
            (_, 1) => above.count() <= 2 && !rows.iter().any(is_rival),
            // Below a row of about its width, `comment` is a value and not a column's name.
            (_, width) => above.all(|title| 2 * title.filled_cells() <= width),
        }
    };
    (0..rows.len()).rev().filter(|&index| is_header(&rows[index])).max_by_key(|&index| {
        let row = &rows[index];
        let is_likelier = row.known_names == 1 && row.heads_rows(rows);
        (row.known_names, is_likelier, Reverse(row.line), row.cells.len())
    })
}

/// A column's position, if its name is a number from 1.
pub(super) fn number(name: &str) -> Option<usize> {
    name.trim().parse::<usize>().ok()?.checked_sub(1)
}

/// The first row of the delimiter and width that most lines share. One column is the last resort.
fn most_regular<Place>(rows: &[Candidate<Place>]) -> usize {
    let lines = rows.chunk_by(|a, b| a.line == b.line).count();
    let rank = |row: &Candidate<Place>| {
        let is_alike = |other: &&Candidate<Place>| {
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
        Ok(Start { row, is_header }) => (row, is_header),
        Err(ErrorKind::NoRecords { .. }) => return Ok(None),
        Err(error) => return Err(error),
    };
    let format = if row.delimiter == b'\t' { Format::Tsv } else { Format::Csv };
    if is_named && row.known_names > 1 {
        return Ok(Some(format));
    }
    // Prose has commas too, so without two known names the next line must be as wide.
    let Some(next) = lines.look_past(row.place.last)? else { return Ok(None) };
    let mut splitter = Splitter::new(row.delimiter);
    let is_regular = splitter.split(lines, next, MAX_COLUMNS)?.is_ok()
        && splitter.fields().len() == row.cells.len();
    let is_delimited = (is_named && !row.place.is_padded) || format == Format::Tsv;
    Ok((is_regular && is_delimited && row.filled_cells() > 1).then_some(format))
}

/// Whether one line, taken alone, reads like a header: the text and another column, by name.
pub(crate) fn is_header(line: &[u8]) -> bool {
    let cells = line.split(|byte| delimiters(Format::Csv).contains(byte)).take(MAX_COLUMNS);
    let names: Vec<_> = cells.map(|cell| String::from_utf8_lossy(cell).into_owned()).collect();
    let usual = Selection::usual(&names);
    usual.get(Role::Text).is_some() && usual.count() > 1
}
