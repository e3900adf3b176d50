//! A chart with its title, and with its numbers as a table for those who cannot see it.

use std::iter::once;

use askama::Template;

use crate::chart::{Chart, Matrix, Series, Shading};
use crate::format::{self, Estimate};
use crate::table::Table;

#[derive(Debug, Clone, Template)]
#[template(path = "figure.html")]
pub(crate) struct Figure {
    title: String,
    /// How to read it.
    note: String,
    chart: Chart,
    table: Table,
}

impl askama::filters::HtmlSafe for Figure {}

impl Figure {
    pub(crate) fn new(title: impl ToString, chart: Chart, table: Table) -> Self {
        Self { title: title.to_string(), note: String::new(), chart, table }
    }

    pub(crate) fn with_note(self, note: impl ToString) -> Self {
        Self { note: note.to_string(), ..self }
    }

    pub(crate) fn lines(title: &str, axes: [&str; 2], series: Vec<Series<(f64, f64)>>) -> Self {
        let rows = series.iter().flat_map(|line| {
            line.values
                .iter()
                .map(|&(x, y)| [line.name.clone(), format::number(x), format::number(y)])
        });
        let table = Table::new(once("Line").chain(axes), rows);
        let [x_title, y_title] = axes.map(str::to_owned);
        Self::new(title, Chart::Lines { x_title, y_title, series }, table)
    }

    pub(crate) fn bars(
        title: &str,
        value_title: &str,
        stacked: bool,
        categories: Vec<String>,
        series: Vec<Series<f64>>,
    ) -> Self {
        let rows = categories.iter().enumerate().map(|(index, category)| {
            let values = series.iter().map(move |bars| bars.values.get(index).copied());
            once(category.clone())
                .chain(values.map(|value| value.map(format::number).unwrap_or_default()))
        });
        let table = Table::new(once("").chain(series.iter().map(|bars| bars.name.as_str())), rows);
        let value_title = value_title.to_owned();
        Self::new(title, Chart::Bars { value_title, stacked, categories, series }, table)
    }

    pub(crate) fn matrix(title: &str, matrix: Matrix) -> Self {
        let header = once(matrix.row_title).chain(matrix.columns.iter().map(String::as_str));
        let rows = matrix.rows.iter().zip(&matrix.texts).map(|(row, texts)| once(row).chain(texts));
        let table = Table::new(header, rows);
        Self::new(title, Chart::Matrix(matrix), table)
    }

    /// A grid of shares, shaded where they clearly differ from the share among all posts. `what`
    /// says what they are shares of.
    pub(crate) fn differences(
        title: &str,
        what: &str,
        corner: &str,
        [rows, columns]: [Vec<String>; 2],
        estimate: impl Fn(usize, usize) -> Option<Estimate>,
    ) -> Self {
        let mut matrix = Matrix { shading: Shading::Differences, ..Matrix::default() };
        let mut cells = Vec::new();
        for (row, name) in rows.iter().enumerate() {
            let line = (0..columns.len()).map(|column| estimate(row, column));
            matrix.values.push(line.clone().map(|cell| Some(cell?.clear_difference)).collect());
            matrix.texts.push(
                line.clone().map(|cell| format::cell(cell.map(|cell| cell.brief()))).collect(),
            );
            cells.push(once(name.clone()).chain(line.map(format::cell)).collect::<Vec<_>>());
        }
        let table = Table::new(once(corner).chain(columns.iter().map(String::as_str)), cells);
        Self::new(title, Chart::Matrix(Matrix { rows, columns, ..matrix }), table).with_note(format!(
            "{what} Purple is clearly more than among all posts, and green clearly less. {} marks few posts.", format::SMALL))
    }

    pub(crate) fn cloud(title: &str, words: Vec<(String, f64)>) -> Self {
        let rows = words.iter().map(|(word, weight)| [word.clone(), format::number(*weight)]);
        let table = Table::new(["Word", "Weight"], rows);
        Self::new(title, Chart::Cloud { words }, table)
    }
}
