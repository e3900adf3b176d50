//! CSV, TSV and other delimited tables.

mod header;
mod split;

pub(crate) use header::{is_header, recognise};

use crate::columns::{Role, Selection, position};
use crate::lines::{Line, Lines};
use crate::notice::Notices;
use crate::record::{Fields, Record, Records};
use crate::{Columns, ErrorKind, Fault, Format, MAX_POST_BYTES, Notice, ReadOptions};
use header::Start;
use split::Splitter;

pub(crate) struct Table {
    lines: Lines,
    splitter: Splitter,
    names: Vec<String>,
    has_header: bool,
    is_padded: bool,
    selection: Selection,
    text: usize,
    /// The number of columns up to the last that has a name.
    named_width: usize,
}

impl Table {
    pub(crate) fn new(
        mut lines: Lines,
        first: Line,
        format: Format,
        reads_ahead: bool,
        options: &ReadOptions,
        notices: &mut Notices,
    ) -> Result<Self, ErrorKind> {
        let start = header::find(&mut lines, first, format, reads_ahead, options)?;
        let has_header = matches!(start, Start::Header(_));
        let (Start::Header(row) | Start::Unnamed(row)) = start;
        let mut names = row.cells;
        if has_header {
            lines.resume_after(row.last);
            if row.first != first {
                notices.push(Notice::TitleAboveHeader(row.first.number));
            }
        } else if options.asked(Role::Text).and_then(header::number).is_some() {
            lines.resume_at(first);
            names = (1..=names.len()).map(|number| number.to_string()).collect();
            notices.push(Notice::NoHeader);
        } else if let Some(name) = options.asked(Role::Text) {
            let (option, name) = (Role::Text.option(), name.to_owned());
            return Err(ErrorKind::NoSuchColumn { option, name, columns: names });
        }
        let selection = Selection::new(&names, options, |names, asked| {
            let numbered = header::number(asked).filter(|&index| index < names.len());
            numbered.or_else(|| position(names, asked))
        })?;
        let is_usable = has_header || options.asked(Role::Text).is_some();
        let Some(text) = selection.get(Role::Text).filter(|_| is_usable) else {
            return Err(ErrorKind::NoTextColumn { line: row.first.number, columns: names });
        };
        Ok(Self {
            lines,
            splitter: Splitter::new(row.delimiter),
            named_width: names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1),
            names,
            has_header,
            is_padded: row.is_padded,
            selection,
            text,
        })
    }

    fn fields(&self, line: u64, notices: &mut Notices) -> Result<Fields, Fault> {
        let Some(text) = self.splitter.field(self.text) else {
            return Err(Fault::NoText(self.names[self.text].clone()));
        };
        if text.len() > MAX_POST_BYTES {
            return Err(Fault::PostTooLong);
        }
        let is_name = |(cell, name): (&[u8], &String)| cell.trim_ascii() == name.as_bytes();
        if self.has_header && self.splitter.fields().zip(&self.names).all(is_name) {
            return Err(Fault::RepeatedHeader);
        }
        if self.splitter.fields().len() < self.named_width {
            notices.short_row(line);
        }
        let text = notices.text(if self.is_padded { text.trim_ascii() } else { text }, line);
        Fields::new(text, |role| {
            Some(notices.text(self.splitter.field(self.selection.get(role)?)?, line))
        })
    }

    /// Spreadsheets write an empty row as bare delimiters. In a single column, `""` is an empty post.
    fn is_empty_row(&self) -> bool {
        self.names.len() > 1 && self.splitter.fields().all(|cell| cell.trim_ascii().is_empty())
    }
}

impl Records for Table {
    fn columns(&self) -> Columns {
        self.selection.columns(&self.names)
    }

    fn next_record(&mut self, notices: &mut Notices) -> Result<Option<Record>, ErrorKind> {
        while let Some(first) = self.lines.start_filled_record()? {
            let fields = match self.splitter.split(&mut self.lines, first, self.names.len())? {
                Ok(_) if self.is_empty_row() => continue,
                Ok(_) => self.fields(first.number, notices),
                Err(fault) => Err(fault),
            };
            return Ok(Some(Record { line: first.number, fields }));
        }
        Ok(None)
    }
}
