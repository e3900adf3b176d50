//! A table of text.

use std::borrow::Borrow;

use askama::Template;

#[derive(Debug, Clone, Default, Template)]
#[template(path = "table.html")]
pub(crate) struct Table {
    header: Vec<String>,
    rows: Vec<Vec<String>>,
    /// For each column, whether it holds words, which are set to the left, and not numbers.
    wordy: Vec<bool>,
}

impl askama::filters::HtmlSafe for Table {}

impl Table {
    pub(crate) fn new(
        header: impl IntoIterator<Item: ToString>,
        rows: impl IntoIterator<Item: IntoIterator<Item: ToString>>,
    ) -> Self {
        let rows: Vec<Vec<String>> = rows.into_iter().map(strings).collect();
        let is_wordy = |cell: &String| {
            cell.trim_start()
                .starts_with(|first: char| first.is_alphabetic() || first == '\u{2068}')
        };
        let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
        let wordy = (0..columns).map(|column| {
            let words = rows.iter().filter_map(|row| row.get(column)).filter(|cell| is_wordy(cell));
            column == 0 || 2 * words.count() > rows.len()
        });
        Self { header: strings(header), wordy: wordy.collect(), rows }
    }

    fn class(&self, column: impl Borrow<usize>) -> &'static str {
        if self.wordy.get(*column.borrow()) == Some(&true) { " class=words" } else { "" }
    }
}

pub(crate) fn strings(items: impl IntoIterator<Item: ToString>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}
