//! xlsx workbooks.

mod package;
mod rows;
mod sheets;

use std::fmt::Display;
use std::fs::File;
use std::io::BufReader;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::vec;

use calamine::{Reader, Xlsx};
use self_cell::{MutBorrow, self_cell};

use crate::columns::Role;
use crate::contain::contain;
use crate::notice::Notices;
use crate::record::{Fields, Record, Records, Values};
use crate::source::Counted;
use crate::table::Layout;
use crate::{Columns, ErrorKind, Fault, Format, ReadOptions};
use rows::Rows;
use sheets::Sheet;

type Stored = BufReader<Counted<File>>;
type Book = Xlsx<Stored>;

self_cell!(
    /// A workbook, with the reader that borrows it.
    struct OpenSheet {
        owner: MutBorrow<Book>,
        #[not_covariant]
        dependent: Rows,
    }
);

pub(crate) struct Workbook {
    columns: Columns,
    current: Option<(OpenSheet, Layout)>,
    waiting: vec::IntoIter<Sheet>,
}

impl Workbook {
    pub(crate) fn new(
        file: File,
        consumed: Arc<AtomicU64>,
        options: &ReadOptions,
        notices: &mut Notices,
    ) -> Result<Self, ErrorKind> {
        contain(Format::Xlsx, || {
            package::check(&file)?;
            let stored = BufReader::new(Counted { inner: file, count: consumed });
            let mut book = Xlsx::new(stored).map_err(damaged)?;
            let sheets = sheets::choose(&mut book, options, notices)?;
            let columns = sheets.first().map(|sheet| sheet.layout.columns()).unwrap_or_default();
            let mut workbook = Self { columns, current: None, waiting: sheets.into_iter() };
            workbook.open_next_sheet(book, notices)?;
            Ok(workbook)
        })
    }

    fn open_next_sheet(&mut self, book: Book, notices: &mut Notices) -> Result<(), ErrorKind> {
        if let Some(Sheet { name, layout }) = self.waiting.next() {
            let sheet = OpenSheet::try_new(MutBorrow::new(book), |book| {
                Rows::new(book.borrow_mut(), &name)
            });
            layout.announce(notices);
            self.current = Some((sheet?, layout));
        }
        Ok(())
    }
}

impl Records for Workbook {
    fn columns(&self) -> Columns {
        self.columns.clone()
    }

    fn next_record(&mut self, notices: &mut Notices) -> Result<Option<Record>, ErrorKind> {
        contain(Format::Xlsx, || {
            while let Some((mut sheet, layout)) = self.current.take() {
                let record = sheet.with_dependent_mut(|_, rows| record(rows, &layout, notices))?;
                if record.is_some() {
                    self.current = Some((sheet, layout));
                    return Ok(record);
                }
                self.open_next_sheet(sheet.into_owner().into_inner(), notices)?;
            }
            Ok(None)
        })
    }
}

fn record(
    rows: &mut Rows<'_>,
    layout: &Layout,
    notices: &mut Notices,
) -> Result<Option<Record>, ErrorKind> {
    loop {
        let (mut values, mut is_header) = (Values::default(), layout.header_line.is_some());
        let line = rows.next_row(|cell| {
            let name = layout.names.get(cell.column());
            is_header = is_header && name.is_some_and(|name| name == cell.value().text.trim());
            for role in layout.selection.roles_of(cell.column()) {
                values[role as usize] = if role == Role::Text { cell.post() } else { cell.value() };
            }
        })?;
        let Some(line) = line else { return Ok(None) };
        if layout.header_line.is_none_or(|header| line > header) {
            let fields = match is_header {
                true => Err(Fault::RepeatedHeader),
                false => Fields::of_values(values, line, notices),
            };
            return Ok(Some(Record { line, fields }));
        }
    }
}

fn damaged(cause: impl Display) -> ErrorKind {
    ErrorKind::damaged(Format::Xlsx, cause)
}
