use std::fmt;
use std::iter::FusedIterator;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::columns::Role;
use crate::error::excerpt;
use crate::notice::Notices;
use crate::record::{Fields, Records};
use crate::source::{Origin, Source};
use crate::spellings::Spellings;
use crate::time::{OrderVote, Written};
use crate::{Columns, DateOrder, ErrorKind, Format, Notice, Post, PostsError, ReadOptions, Row};

/// The rows of one input, in order. After an error it yields nothing more.
pub struct PostReader {
    name: String,
    options: ReadOptions,
    origin: Origin,
    consumed: Arc<AtomicU64>,
    format: Format,
    columns: Columns,
    records: Box<dyn Records>,
    notices: Notices,
    date_order: Option<DateOrder>,
    groups: Spellings,
    labels: Spellings,
    /// The columns that were asked for and have had no value yet.
    empty_columns: Vec<Role>,
    rows: u64,
    is_finished: bool,
}

impl PostReader {
    pub(crate) fn new(
        source: Result<Source, ErrorKind>,
        name: String,
        options: &ReadOptions,
    ) -> Result<Self, PostsError> {
        let named = |kind| PostsError::new(&name, kind);
        let source = source.map_err(named)?;
        let (origin, consumed) = (source.origin.clone(), Arc::clone(&source.consumed));
        let mut notices = Notices::default();
        let (format, records) = Format::open(source, options, &mut notices).map_err(named)?;
        Ok(Self {
            name,
            options: options.clone(),
            origin,
            consumed,
            format,
            columns: records.columns(),
            records,
            notices,
            date_order: options.date_order,
            groups: Spellings::default(),
            labels: Spellings::ignoring_case(),
            empty_columns: options.asked_roles().collect(),
            rows: 0,
            is_finished: false,
        })
    }

    /// The path of the file, or the name given to the stream.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The format in which the input is read.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The columns that were chosen.
    pub fn columns(&self) -> &Columns {
        &self.columns
    }

    /// What the user should hear of so far. The list is whole once the rows have run out.
    pub fn notices(&self) -> Vec<Notice> {
        self.notices.list()
    }

    /// How many bytes have been taken from the input, as it is stored.
    pub fn bytes_consumed(&self) -> u64 {
        // Parts of a workbook are read twice.
        self.consumed.load(Ordering::Relaxed).min(self.bytes_total().unwrap_or(u64::MAX))
    }

    /// The size of the input as it is stored, if it is a regular file.
    pub fn bytes_total(&self) -> Option<u64> {
        match self.origin {
            Origin::File { size, .. } => Some(size),
            _ => None,
        }
    }

    fn next_row(&mut self) -> Result<Option<Row>, ErrorKind> {
        self.notices.start_row();
        let Some(record) = self.records.next_record(&mut self.notices)? else {
            for role in self.empty_columns.drain(..).filter(|_| self.rows > 0) {
                self.notices.push(Notice::EmptyColumn(role.option()));
            }
            return Ok(None);
        };
        let post = match record.fields {
            Ok(fields) => Ok(self.post(fields, record.line)?),
            Err(fault) => Err(fault),
        };
        self.rows += 1;
        Ok(Some(Row { number: self.rows, line: record.line, post }))
    }

    fn post(&mut self, fields: Fields, line: u64) -> Result<Post, ErrorKind> {
        let Fields { mut post, time, clock, zone } = fields;
        if post.id.as_deref().is_some_and(is_scientific) {
            self.notices.rounded_id(line);
        }
        if let Some(value) = &time {
            let written = Written::new(value, clock.as_deref(), zone.as_deref());
            if written.depends_on_order() && self.date_order.is_none() {
                let ambiguous = || ErrorKind::AmbiguousDates { line, value: excerpt(value) };
                self.date_order = Some(self.find_date_order(&written)?.ok_or_else(ambiguous)?);
            }
            post.time = written.time(self.date_order);
            if post.time.is_none() {
                self.notices.unreadable_time(line, value);
            }
        }
        for (spellings, value) in [(&mut self.groups, &post.group), (&mut self.labels, &post.label)]
        {
            if let Some(notice) = value.as_deref().and_then(|value| spellings.add(value)) {
                self.notices.push(notice);
            }
        }
        self.empty_columns.retain(|role| match role {
            Role::Id => post.id.is_none(),
            Role::Time => time.is_none(),
            Role::Group => post.group.is_none(),
            Role::Label => post.label.is_none(),
            _ => post.text.is_empty(),
        });
        Ok(post)
    }

    /// A file is read a second time, as far as it takes. Otherwise the date at hand must tell.
    fn find_date_order(&self, at_hand: &Written) -> Result<Option<DateOrder>, ErrorKind> {
        let mut vote = OrderVote::default();
        let Origin::File { path, .. } = &self.origin else {
            vote.add(at_hand);
            return Ok(vote.leader());
        };
        let source = Source::file(path, &self.options)?;
        let mut unheard = Notices::default();
        let (_, mut records) = Format::open(source, &self.options, &mut unheard)?;
        while !vote.is_decided()
            && let Some(record) = records.next_record(&mut unheard)?
        {
            if let Ok(Fields { time: Some(value), .. }) = record.fields {
                vote.add(&Written::new(&value, None, None));
            }
        }
        Ok(vote.leader())
    }
}

/// Whether an id is written as a spreadsheet or pandas writes a long number: `1.21689E+18`.
fn is_scientific(id: &str) -> bool {
    id.contains('+')
        && id.replace(',', ".").parse::<f64>().is_ok_and(|number| number >= 1e11)
        && id.contains(['e', 'E'])
}

impl Iterator for PostReader {
    type Item = Result<Row, PostsError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.is_finished {
            return None;
        }
        let row = self.next_row().map_err(|kind| PostsError::new(&self.name, kind)).transpose();
        self.is_finished = !matches!(row, Some(Ok(_)));
        row
    }
}

impl FusedIterator for PostReader {}

impl fmt::Debug for PostReader {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("PostReader")
            .field("name", &self.name)
            .field("format", &self.format)
            .field("columns", &self.columns)
            .field("rows", &self.rows)
            .finish_non_exhaustive()
    }
}
