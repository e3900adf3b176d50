//! What the script draws. `script/types.d.ts` describes the same shapes.

use jiff::Timestamp;
use jiff::civil::Date;
use serde::Serialize;

use crate::colour;

/// A chart as plain data. Its text is never markup: the script escapes it. What the pointer shows
/// for a cell or a period is read from the figure's table, and not stored twice.
#[derive(Debug, Clone, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case", rename_all_fields = "camelCase")]
pub(crate) enum Chart {
    Lines {
        x_title: String,
        y_title: String,
        series: Vec<Series<(f64, f64)>>,
    },
    Bars {
        value_title: String,
        stacked: bool,
        categories: Vec<String>,
        series: Vec<Series<f64>>,
    },
    Matrix(Matrix),
    Shares(Shares),
    /// For each period, its posts and those that it would have if it were covered whole.
    Volume {
        starts: Vec<Timestamp>,
        posts: Vec<(u64, f64)>,
    },
    Cloud {
        words: Vec<(String, f64)>,
    },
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
    pub(crate) values: Vec<Vec<Option<f64>>>,
    pub(crate) shading: Shading,
    /// What each cell says.
    pub(crate) texts: Vec<Vec<String>>,
}

#[derive(Debug, Clone, Copy, Default, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Shading {
    /// Against the largest of all values.
    #[default]
    Counts,
    /// One way above zero, and another below.
    Differences,
    /// Each row against its own largest value.
    Periods,
}

/// Shares over time.
#[derive(Debug, Clone, Default, Serialize)]
pub(crate) struct Shares {
    pub(crate) starts: Vec<Timestamp>,
    /// For each period, the share with the ends of its interval.
    pub(crate) series: Vec<Series<Option<[f64; 3]>>>,
    /// The periods that are partial or have few posts.
    pub(crate) rough: Vec<usize>,
    /// The share in all periods together.
    pub(crate) level: Option<f64>,
    /// The first and last days of alerts.
    pub(crate) alerts: Vec<(Date, Option<Date>)>,
}

impl Chart {
    /// In CSS pixels. The page keeps this room, so that nothing jumps when a chart is drawn.
    pub(crate) fn height(&self) -> usize {
        match self {
            Self::Lines { .. } => 300,
            Self::Bars { stacked, categories, series, .. } => {
                let bars = if *stacked { 1 } else { series.len() };
                let legend = if series.len() > 1 { 40 } else { 0 };
                60 + legend + categories.len() * (8 + 15 * bars)
            }
            Self::Matrix(Matrix { shading: Shading::Counts, rows, .. }) => 130 + 44 * rows.len(),
            Self::Matrix(matrix) => 70 + 27 * matrix.rows.len(),
            Self::Shares(shares) if shares.series.len() > 1 => 300,
            Self::Shares(_) | Self::Volume { .. } => 190,
            Self::Cloud { .. } => 290,
        }
    }
}
