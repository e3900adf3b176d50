//! The words at each intensity, after Boukobza et al. (2022).

use askama::Template;
use serde::Serialize;
use topicmood_trends::{Example, Precision, Summary, Words};

use crate::format;
use crate::table::Table;

#[derive(Debug, Clone, Template)]
#[template(path = "intensity.html")]
pub(crate) struct WordsByIntensity {
    explained: u64,
    of: u64,
    matrix: Matrix,
    quotes: Vec<Example>,
    /// For a reader without the script.
    overview: Table,
}

impl askama::filters::HtmlSafe for WordsByIntensity {}

/// What the script reads: `IntensityMatrix` in `script/types.d.ts`.
#[derive(Debug, Clone, Serialize)]
struct Matrix {
    words: Vec<(String, u64, bool, bool, Vec<usize>)>,
    precisions: Vec<Precision>,
}

impl WordsByIntensity {
    /// `None` if no word was weighed.
    pub(crate) fn of(summary: &Summary) -> Option<Self> {
        let Words { explained, of, words, precisions, quotes, .. } = &summary.words;
        let coarsest = precisions.last().filter(|_| !words.is_empty())?;
        let rows = coarsest.bands.iter().map(|band| {
            let leading = band.cells.iter().filter_map(|cell| words.get(cell.0)).take(10);
            let leading: Vec<String> = leading.map(|word| format::isolated(&word.word)).collect();
            [band.intensity.to_string(), format::count(band.posts), leading.join(", ")]
        });
        let overview = Table::new(["Intensity", "Posts", "Leading words"], rows);
        let words = words
            .iter()
            .cloned()
            .map(|word| (word.word, word.posts, word.is_sentiment, word.is_emoji, word.quotes));
        let matrix = Matrix { words: words.collect(), precisions: precisions.clone() };
        Some(Self { explained: *explained, of: *of, matrix, quotes: quotes.clone(), overview })
    }
}
