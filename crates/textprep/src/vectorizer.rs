//! Documents to sparse rows of n-gram counts or TF-IDF.

mod cutter;
mod fit;
mod input;
mod interner;
mod ngrams;
mod params;
mod rows;
mod storage;
mod trie;
mod weights;

use std::ops::Range;

use sprs::{CsMat, CsVecView};

use self::cutter::Cutter;
pub use self::input::Input;
pub use self::ngrams::Ngrams;
pub use self::params::{VectorizerError, VectorizerParams};
use self::rows::Entries;
use self::trie::Trie;
use self::weights::Weights;
pub use self::weights::{Norm, Weighting};

/// Counts or TF-IDF (Salton and Buckley 1988) of word or character n-grams.
///
/// The columns, their order and their values are those of scikit-learn's `CountVectorizer` and
/// `TfidfVectorizer` with the same settings, in `f32`. There is one departure: where n-grams tie for
/// the last places under [`Cutoffs::max_size`](crate::Cutoffs::max_size), the first in column order
/// are kept, while scikit-learn leaves the choice to an unstable sort.
///
/// ```
/// use topicmood_textprep::{Ngrams, Vectorizer, Weighting};
///
/// let params = Vectorizer::params().ngrams(Ngrams::words(1..=2)).weighting(Weighting::Counts);
/// let (vectorizer, counts) = params.fit_transform(&["no beds", "بخار 😷"])?;
/// assert_eq!(counts.shape(), (2, 6));
/// assert_eq!(vectorizer.column_name(2).as_deref(), Some("no beds"));
///
/// let row = vectorizer.transform(&["no no beds today"]);
/// assert_eq!((row.indices(), row.data()), (&[0, 1, 2][..], &[1.0, 2.0, 1.0][..]));
/// # Ok::<(), topicmood_textprep::VectorizerError>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Vectorizer {
    input: Input,
    ngrams: Ngrams,
    /// Its first nodes are the columns, in order. The others only lead to columns.
    trie: Trie,
    weights: Weights,
}

impl Vectorizer {
    /// The default settings: TF-IDF of single terms, in rows of length 1.
    pub fn params() -> VectorizerParams {
        VectorizerParams::default()
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.weights.columns()
    }

    /// The n-gram of a column. Words have a space between them.
    pub fn column_name(&self, column: usize) -> Option<String> {
        (column < self.columns()).then(|| {
            let mut name = String::new();
            self.trie.spell(column as u32, self.ngrams.unit, &mut name);
            name
        })
    }

    /// Each column's inverse document frequency: all 1 unless the weighting is TF-IDF.
    pub fn idf(&self) -> &[f32] {
        &self.weights.idf
    }

    /// A row for each document, in CSR form. A document with no known n-gram has an empty row.
    ///
    /// A large batch is shared out over the caller's rayon pool, which
    /// [`Threads::run`](topicmood_core::Threads::run) chooses.
    pub fn transform(&self, documents: &[impl AsRef<str> + Sync]) -> CsMat<f32> {
        rows::matrix(documents.len(), &self.weights, || {
            let mut cutter = Cutter::new(self.input, self.ngrams);
            move |row, columns: &mut Vec<u32>| {
                self.cut(&mut cutter, documents[row].as_ref(), |_, column| columns.push(column));
            }
        })
    }

    /// Buffers for a stream of single documents.
    pub fn transformer(&self) -> Transformer<'_> {
        Transformer {
            vectorizer: self,
            cutter: Cutter::new(self.input, self.ngrams),
            columns: Vec::new(),
            row: Entries::default(),
        }
    }

    #[inline]
    fn cut(&self, cutter: &mut Cutter, document: &str, mut each: impl FnMut(Range<usize>, u32)) {
        let columns = self.columns();
        cutter.cut(document, &mut &self.trie, |terms, node| {
            if (node as usize) < columns {
                each(terms, node);
            }
        });
    }
}

/// Transforms one document after another with the same buffers.
///
/// It remembers the character n-grams of the words that it has met, up to a fixed size, so it gains
/// from being kept. That never changes a result.
#[derive(Debug, Clone)]
pub struct Transformer<'a> {
    vectorizer: &'a Vectorizer,
    cutter: Cutter,
    columns: Vec<u32>,
    row: Entries,
}

impl Transformer<'_> {
    /// The row that [`Vectorizer::transform`] gives for this document.
    pub fn row(&mut self, document: &str) -> CsVecView<'_, f32> {
        self.row_with_sources(document, |_, _| {})
    }

    /// The same, after calling `source` with the terms and the column of every use of a known n-gram.
    ///
    /// Terms are numbered from 0 as [`Input`] cuts them; for character n-grams they are always the
    /// stretches between whitespace. An n-gram of whitespace alone has an empty range.
    pub fn row_with_sources(
        &mut self,
        document: &str,
        mut source: impl FnMut(Range<usize>, usize),
    ) -> CsVecView<'_, f32> {
        let Self { vectorizer, cutter, columns, row } = self;
        columns.clear();
        vectorizer.cut(cutter, document, |terms, column| {
            source(terms, column as usize);
            columns.push(column);
        });
        row.indices.clear();
        row.values.clear();
        vectorizer.weights.append_row(columns, row);
        CsVecView::new(vectorizer.columns(), &row.indices, &row.values)
    }
}
