//! Which sheets hold posts, and where each has its header.

use calamine::{Reader, SheetType, SheetVisible};

use super::rows::Rows;
use super::{Book, damaged};
use crate::columns::fold;
use crate::notice::Notices;
use crate::table::{self, Layout, MAX_COLUMNS, SEARCHED_LINES};
use crate::{ErrorKind, Notice, ReadOptions};

pub(super) struct Sheet {
    pub(super) name: String,
    pub(super) layout: Layout,
}

/// The sheet that was asked for. Or else the visible one with the most usual column names, and
/// every other that has the same name for its text.
pub(super) fn choose(
    book: &mut Book,
    options: &ReadOptions,
    notices: &mut Notices,
) -> Result<Vec<Sheet>, ErrorKind> {
    let all = book.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let mut all: Vec<_> = all.cloned().collect();
    if all.is_empty() {
        return Err(damaged("it has no sheet"));
    } else if let Some(asked) = &options.sheet {
        let names: Vec<_> = all.iter().map(|sheet| sheet.name.clone()).collect();
        let missing = || ErrorKind::NoSuchSheet { name: asked.clone(), sheets: names.clone() };
        all = vec![all.swap_remove(table::locate(&names, asked).ok_or_else(missing)?)];
    }
    let (mut sheets, mut passed_over, mut first_error) = (Vec::new(), Vec::new(), None);
    for calamine::Sheet { name, visible, .. } in all {
        let is_shown = visible == SheetVisible::Visible || options.sheet.is_some();
        match Layout::of_cells(first_rows(book, &name)?, options) {
            None => {}
            Some(Ok(layout)) if is_shown => sheets.push(Sheet { name, layout }),
            Some(Err(error)) if is_shown && first_error.is_none() => {
                first_error = Some(error);
                passed_over.push(name);
            }
            Some(_) => passed_over.push(name),
        }
    }
    let text_name = |sheet: &Sheet| fold(sheet.layout.text_name());
    let best = sheets.iter().rev().max_by_key(|sheet| sheet.layout.selection.count());
    let Some(best) = best.map(text_name) else {
        return first_error.map_or(Ok(sheets), Err);
    };
    let unlike = sheets.extract_if(.., |sheet| text_name(sheet) != best);
    passed_over.extend(unlike.map(|sheet| sheet.name));
    if sheets.len() + passed_over.len() > 1 {
        let read = sheets.iter().map(|sheet| sheet.name.clone()).collect();
        notices.push(Notice::Sheets { read, passed_over });
    }
    Ok(sheets)
}

/// The rows among which the header is sought, with their numbers.
fn first_rows(book: &mut Book, sheet: &str) -> Result<Vec<(u64, Vec<String>)>, ErrorKind> {
    let (mut rows, mut first_rows) = (Rows::new(book, sheet)?, Vec::new());
    while first_rows.len() < SEARCHED_LINES {
        let mut cells = Vec::new();
        let number = rows.next_row(|cell| {
            if cell.column() < MAX_COLUMNS {
                cells.resize(cells.len().max(cell.column() + 1), String::new());
                cells[cell.column()] = table::name(cell.value().text.as_bytes());
            }
        })?;
        let Some(number) = number else { break };
        first_rows.push((number, cells));
    }
    Ok(first_rows)
}
