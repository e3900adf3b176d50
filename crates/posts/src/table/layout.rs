//! The columns of a table or a sheet, once its header has been sought.

use super::header::{self, Start};
use crate::columns::{Role, Selection, position};
use crate::notice::Notices;
use crate::{Columns, ErrorKind, Notice, ReadOptions};

pub(crate) struct Layout {
    pub(crate) names: Vec<String>,
    pub(crate) selection: Selection,
    pub(super) text: usize,
    pub(crate) header_line: Option<u64>,
    has_title: bool,
}

impl Layout {
    /// `first_line` is the first that is not blank.
    pub(super) fn new<Place>(
        start: &Start<Place>,
        first_line: u64,
        options: &ReadOptions,
    ) -> Result<Self, ErrorKind> {
        let Start { row, is_header } = start;
        let names = match options.asked(Role::Text) {
            _ if *is_header => row.cells.clone(),
            Some(name) if header::number(name).is_some() => {
                (1..=row.cells.len()).map(|number| number.to_string()).collect()
            }
            Some(name) => {
                let (option, name) = (Role::Text.option(), name.to_owned());
                return Err(ErrorKind::NoSuchColumn { option, name, columns: row.cells.clone() });
            }
            None => Vec::new(),
        };
        let no_text = || ErrorKind::NoTextColumn { line: row.line, columns: row.cells.clone() };
        if names.is_empty() {
            return Err(no_text());
        }
        let selection = Selection::new(&names, options, locate)?;
        Ok(Self {
            text: selection.get(Role::Text).ok_or_else(no_text)?,
            names,
            selection,
            header_line: is_header.then_some(row.line),
            has_title: row.line != first_line,
        })
    }

    /// The layout of a sheet that starts with these numbered rows. `None` if there are none.
    pub(crate) fn of_cells(
        rows: Vec<(u64, Vec<String>)>,
        options: &ReadOptions,
    ) -> Option<Result<Self, ErrorKind>> {
        let first_line = rows.first()?.0;
        Some(Self::new(&header::among_cells(rows, options), first_line, options))
    }

    pub(crate) fn announce(&self, notices: &mut Notices) {
        match self.header_line {
            Some(line) if self.has_title => notices.push(Notice::TitleAboveHeader(line)),
            Some(_) => {}
            None => notices.push(Notice::NoHeader),
        }
    }

    pub(crate) fn text_name(&self) -> &str {
        &self.names[self.text]
    }

    pub(crate) fn columns(&self) -> Columns {
        self.selection.columns(&self.names)
    }
}

/// What is asked for by its position from 1, or by its name.
pub(crate) fn locate(names: &[String], asked: &str) -> Option<usize> {
    header::number(asked).filter(|&index| index < names.len()).or_else(|| position(names, asked))
}
