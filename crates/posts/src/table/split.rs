//! One record of a table, cut into fields.
//!
//! `csv-core` finds a parse for any bytes, so an unclosed quote would swallow rows. Feeding it a
//! line at a time, and comparing each field with its source, shows where the quoting is broken.

use std::ops::Range;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use crate::lines::{Line, Lines};
use crate::{ErrorKind, Fault, MAX_RECORD_BYTES};

/// As many columns as a spreadsheet can have.
pub(crate) const MAX_COLUMNS: usize = 16_384;

pub(super) struct Splitter {
    delimiter: u8,
    parser: Reader,
    values: Vec<u8>,
    fields: Vec<Range<usize>>,
    /// The last line that was read for a record. If that record was faulty, a quote still open at
    /// the end of an earlier line leads the same way, and following it again would be quadratic.
    furthest_line: u64,
}

/// How far the parser has come in the lines (`read`) and in the values (`written`).
#[derive(Clone, Copy)]
struct Cursor {
    read: usize,
    written: usize,
}

impl Splitter {
    pub(super) fn new(delimiter: u8) -> Self {
        let parser = ReaderBuilder::new().delimiter(delimiter).build();
        Self { delimiter, parser, values: Vec::new(), fields: Vec::new(), furthest_line: 0 }
    }

    pub(super) fn delimiter(&self) -> u8 {
        self.delimiter
    }

    pub(super) fn field(&self, index: usize) -> Option<&[u8]> {
        self.fields.get(index).map(|field| &self.values[field.clone()])
    }

    pub(super) fn fields(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        self.fields.iter().map(|field| &self.values[field.clone()])
    }

    /// Gives back the memory of the last record.
    pub(super) fn free(&mut self) {
        self.fields.clear();
        self.values = Vec::new();
    }

    /// Splits the record that starts on `first`, and gives its last line. Fields beyond `width`
    /// must be blank. A faulty record is one line long: `lines` then resumes after `first`.
    pub(super) fn split(
        &mut self,
        lines: &mut Lines,
        first: Line,
        width: usize,
    ) -> Result<Result<Line, Fault>, ErrorKind> {
        lines.resume_after(first);
        let outcome = self.split_quoted(lines, first, width)?;
        if outcome.is_err() {
            lines.resume_after(first);
        }
        // Many tab-separated files know no quoting, and a post may well start with a quote.
        let may_be_unquoted = self.delimiter == b'\t' && outcome == Err(Fault::UnclosedQuote);
        if may_be_unquoted && self.split_unquoted(lines.bytes(first), width) {
            return Ok(Ok(first));
        }
        Ok(outcome)
    }

    fn split_quoted(
        &mut self,
        lines: &mut Lines,
        first: Line,
        width: usize,
    ) -> Result<Result<Line, Fault>, ErrorKind> {
        self.parser.reset();
        self.fields.clear();
        let mut line = first;
        let mut start = Cursor { read: first.start, written: 0 };
        let mut at = start;
        loop {
            let length = line.end - first.start;
            if length > MAX_RECORD_BYTES {
                return Ok(Err(if line == first {
                    Fault::RecordTooLong
                } else {
                    Fault::UnclosedQuote
                }));
            }
            if self.values.len() <= length {
                self.values.resize(length + 1, 0);
            }
            if at.read == start.read {
                at.read += spaces_before_quote(lines.span(at.read..line.end));
            }
            let ends_line = !self.parse(lines.span(at.read..line.end), &mut at);
            if ends_line && !self.ends_field() {
                let next =
                    if line.number < self.furthest_line { None } else { lines.next_line()? };
                let Some(next) = next else { return Ok(Err(Fault::UnclosedQuote)) };
                (line, self.furthest_line) = (next, next.number);
                continue;
            }
            let source = lines.span(start.read..at.read - usize::from(!ends_line));
            let value = &self.values[start.written..at.written];
            let is_extra = self.fields.len() >= width;
            let is_misquoted = !is_well_quoted(source, value);
            let is_surplus = is_extra && !value.trim_ascii().is_empty();
            if line.number > first.number && (is_surplus || is_misquoted && start.read < line.start)
            {
                return Ok(Err(Fault::UnclosedQuote));
            } else if is_surplus {
                return Ok(Err(Fault::TooManyFields(width)));
            } else if is_misquoted {
                // As in `"Stay home" says the minister`, the quotes belong to the text.
                at.written = start.written + source.len();
                self.values[start.written..at.written].copy_from_slice(source);
            }
            if !is_extra {
                self.fields.push(start.written..at.written);
            }
            if ends_line {
                return Ok(Ok(line));
            }
            start = at;
        }
    }

    /// Feeds the parser part of a line. Returns whether it stopped at a delimiter.
    fn parse(&mut self, input: &[u8], at: &mut Cursor) -> bool {
        // To the parser, no input means the end of the file.
        if input.is_empty() {
            return false;
        }
        let (result, read, written) = self.parser.read_field(input, &mut self.values[at.written..]);
        *at = Cursor { read: at.read + read, written: at.written + written };
        matches!(result, ReadFieldResult::Field { .. })
    }

    /// Whether a line end here ends the field. Inside quotes it does not, and changes no state.
    fn ends_field(&mut self) -> bool {
        let (_, _, written) = self.parser.read_field(b"\n", &mut [0]);
        written == 0
    }

    /// Splits at every delimiter. Returns whether that gives `width` fields.
    fn split_unquoted(&mut self, line: &[u8], width: usize) -> bool {
        self.values[..line.len()].copy_from_slice(line);
        self.fields.clear();
        let mut start = 0;
        for end in memchr::memchr_iter(self.delimiter, line).chain([line.len()]).take(width + 1) {
            self.fields.push(start..end);
            start = end + 1;
        }
        self.fields.len() == width
    }
}

/// People type `1, "a, b"`, where the parser would not see a quoted field.
fn spaces_before_quote(field: &[u8]) -> usize {
    let spaces = field.iter().take_while(|&&byte| byte == b' ').count();
    if field.get(spaces) == Some(&b'"') { spaces } else { 0 }
}

/// Whether a field that opens with a quote also closes with one, and doubles those in between.
fn is_well_quoted(source: &[u8], value: &[u8]) -> bool {
    let quotes = |bytes| memchr::memchr_iter(b'"', bytes).count();
    let source = source.trim_ascii();
    !source.starts_with(b"\"")
        || (source.ends_with(b"\"") && quotes(source) == 2 * quotes(value) + 2)
}
