//! The rows of one sheet, a cell at a time: no grid is built, so a far-away cell costs nothing.

use std::borrow::Cow;

use calamine::{
    DataRef, ExcelDateTime, XlsxCellFormulaMetadataRecord, XlsxCellReader, XlsxFormulaMetadata,
};

use super::{Book, Stored, damaged};
use crate::ErrorKind;
use crate::record::{Value, number};

pub(super) struct Rows<'a> {
    cells: XlsxCellReader<'a, Stored>,
    /// The first cell of the next row.
    next: Option<Cell<'a>>,
}

/// A cell that is not blank.
pub(super) struct Cell<'a>(XlsxCellFormulaMetadataRecord<'a>);

impl<'a> Rows<'a> {
    pub(super) fn new(book: &'a mut Book, sheet: &str) -> Result<Self, ErrorKind> {
        let cells = book.worksheet_cells_reader(sheet).map_err(damaged)?;
        let mut rows = Self { cells, next: None };
        rows.next = rows.read_cell()?;
        Ok(rows)
    }

    /// Gives the cells of the next row that has any to `take`, and returns its number from 1.
    pub(super) fn next_row(
        &mut self,
        mut take: impl FnMut(Cell<'a>),
    ) -> Result<Option<u64>, ErrorKind> {
        let row = self.next.as_ref().map(|cell| cell.0.pos.0);
        while let Some(cell) = self.next.take_if(|cell| Some(cell.0.pos.0) == row) {
            take(cell);
            self.next = self.read_cell()?;
        }
        Ok(row.map(|row| u64::from(row) + 1))
    }

    fn read_cell(&mut self) -> Result<Option<Cell<'a>>, ErrorKind> {
        while let Some(cell) = self.cells.next_cell_with_formula_metadata().map_err(damaged)? {
            let is_blank = match &cell.value {
                DataRef::Empty => cell.formula.is_none(),
                DataRef::String(text) => text.trim().is_empty(),
                DataRef::SharedString(text) => text.trim().is_empty(),
                _ => false,
            };
            if !is_blank {
                return Ok(Some(Cell(cell)));
            }
        }
        Ok(None)
    }
}

impl<'a> Cell<'a> {
    /// Its column, from 0.
    pub(super) fn column(&self) -> usize {
        self.0.pos.1 as usize
    }

    /// A post that starts with `=` is stored as a formula, whose result is then not text.
    pub(super) fn post(&self) -> Value<'a> {
        match (&self.0.value, &self.0.formula) {
            (DataRef::String(_) | DataRef::SharedString(_), _) => self.value(),
            (_, Some(XlsxFormulaMetadata::Normal { formula })) => format!("={formula}").into(),
            _ => self.value(),
        }
    }

    pub(super) fn value(&self) -> Value<'a> {
        match &self.0.value {
            DataRef::SharedString(text) => Cow::Borrowed(*text).into(),
            DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
                text.clone().into()
            }
            DataRef::Int(value) => value.to_string().into(),
            DataRef::Float(value) => number(*value),
            DataRef::Bool(value) => value.to_string().into(),
            DataRef::DateTime(time) => spell(time).into(),
            DataRef::Error(error) => error.to_string().into(),
            DataRef::Empty => Value::default(),
        }
    }
}

/// A date, a time of day, or both, so that a column of each can be joined.
fn spell(time: &ExcelDateTime) -> String {
    let (year, month, day, hour, minute, second, milli) = time.to_ymd_hms_milli();
    let date = format_args!("{year:04}-{month:02}-{day:02}");
    let clock = format_args!("{hour:02}:{minute:02}:{second:02}.{milli:03}");
    match time.as_f64() {
        ..1.0 => clock.to_string(),
        days if days.fract() == 0.0 => date.to_string(),
        _ => format!("{date}T{clock}"),
    }
}
