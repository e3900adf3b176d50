//! What the script draws. `script/types.d.ts` describes the same shapes.

use serde::Serialize;

use crate::colour;

/// A chart as plain data. Its text is never markup: the script escapes it.
#[derive(Debug, Clone, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case", rename_all_fields = "camelCase")]
pub(crate) enum Chart {
    Lines { x_title: String, y_title: String, series: Vec<Series<(f64, f64)>> },
    Bars { value_title: String, stacked: bool, categories: Vec<String>, series: Vec<Series<f64>> },
    Matrix(Matrix),
    Cloud { words: Vec<(String, f64)> },
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct Series<T> {
    pub(crate) name: String,
    pub(crate) colour: &'static str,
    pub(crate) values: Vec<T>,
}

impl<T> Series<T> {
    /// Gives each series the colour of its name or place.
    pub(crate) fn coloured(
        series: impl IntoIterator<Item = (impl ToString, impl IntoIterator<Item = T>)>,
    ) -> Vec<Self> {
        let one = |(index, (name, values)): (usize, (String, Vec<T>))| Self {
            colour: colour::of_label(&name, index),
            name,
            values,
        };
        let owned = series
            .into_iter()
            .map(|(name, values)| (name.to_string(), values.into_iter().collect()));
        owned.enumerate().map(one).collect()
    }
}

/// A grid of cells, each shaded by its value.
#[derive(Debug, Clone, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Matrix {
    pub(crate) row_title: &'static str,
    pub(crate) column_title: &'static str,
    pub(crate) rows: Vec<String>,
    pub(crate) columns: Vec<String>,
    pub(crate) values: Vec<Vec<f64>>,
    /// What each cell says.
    pub(crate) texts: Vec<Vec<String>>,
}

impl Chart {
    /// In CSS pixels. The page keeps this room, so that nothing jumps when a chart is drawn.
    pub(crate) fn height(&self) -> usize {
        match self {
            Self::Lines { .. } => 340,
            Self::Bars { stacked, categories, series, .. } => {
                let bars = if *stacked { 1 } else { series.len() };
                let legend = if series.len() > 1 { 40 } else { 0 };
                60 + legend + categories.len() * (8 + 15 * bars)
            }
            Self::Matrix(matrix) => {
                130 + matrix.rows.len() * if matrix.rows.len() > 8 { 26 } else { 48 }
            }
            Self::Cloud { .. } => 290,
        }
    }
}
