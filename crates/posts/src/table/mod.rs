//! CSV, TSV and other delimited tables.

mod header;
mod layout;
mod split;

pub(crate) use header::{SEARCHED_LINES, is_header, name, recognise};
pub(crate) use layout::{Layout, locate};
pub(crate) use split::MAX_COLUMNS;

use crate::lines::{Line, Lines};
use crate::notice::Notices;
use crate::record::{Fields, Record, Records};
use crate::{Columns, ErrorKind, Fault, Format, MAX_POST_BYTES, ReadOptions};
use split::Splitter;

pub(crate) struct Table {
    lines: Lines,
    splitter: Splitter,
    layout: Layout,
    is_padded: bool,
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
        let layout = Layout::new(&start, first.number, options)?;
        layout.announce(notices);
        match start.is_header {
            true => lines.resume_after(start.row.place.last),
            false => lines.resume_at(first),
        }
        let last_named = layout.names.iter().rposition(|name| !name.is_empty());
        Ok(Self {
            lines,
            splitter: Splitter::new(start.row.delimiter),
            layout,
            is_padded: start.row.place.is_padded,
            named_width: last_named.map_or(0, |last| last + 1),
        })
    }

    fn fields(&self, line: u64, notices: &mut Notices) -> Result<Fields, Fault> {
        let Layout { names, selection, header_line, .. } = &self.layout;
        let Some(text) = self.splitter.field(self.layout.text) else {
            return Err(Fault::NoText(self.layout.text_name().to_owned()));
        };
        if text.len() > MAX_POST_BYTES {
            return Err(Fault::PostTooLong);
        }
        let is_name = |(cell, name): (&[u8], &String)| cell.trim_ascii() == name.as_bytes();
        if header_line.is_some() && self.splitter.fields().zip(names).all(is_name) {
            return Err(Fault::RepeatedHeader);
        }
        if self.splitter.fields().len() < self.named_width {
            notices.short_row(line);
        }
        let text = notices.text(if self.is_padded { text.trim_ascii() } else { text }, line);
        Fields::new(text, |role| {
            Some(notices.text(self.splitter.field(selection.get(role)?)?, line))
        })
    }

    /// Spreadsheets write an empty row as bare delimiters. In a single column, `""` is an empty post.
    fn is_empty_row(&self) -> bool {
        self.layout.names.len() > 1
            && self.splitter.fields().all(|cell| cell.trim_ascii().is_empty())
    }
}

impl Records for Table {
    fn columns(&self) -> Columns {
        self.layout.columns()
    }

    fn next_record(&mut self, notices: &mut Notices) -> Result<Option<Record>, ErrorKind> {
        while let Some(first) = self.lines.start_filled_record()? {
            let fields =
                match self.splitter.split(&mut self.lines, first, self.layout.names.len())? {
                    Ok(_) if self.is_empty_row() => continue,
                    Ok(_) => self.fields(first.number, notices),
                    Err(fault) => Err(fault),
                };
            return Ok(Some(Record { line: first.number, fields }));
        }
        Ok(None)
    }
}
