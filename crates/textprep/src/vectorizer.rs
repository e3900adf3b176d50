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

use sprs::CsMat;

use self::cutter::Cutter;
pub use self::input::Input;
pub use self::ngrams::Ngrams;
pub use self::params::{VectorizerError, VectorizerParams};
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
    /// A large batch is shared out over the caller's rayon pool.
    pub fn transform(&self, documents: &[impl AsRef<str> + Sync]) -> CsMat<f32> {
        rows::matrix(documents.len(), &self.weights, || {
            let mut cutter = Cutter::new(self.input, self.ngrams);
            move |row, columns: &mut Vec<u32>| {
                cutter.cut(documents[row].as_ref(), &mut &self.trie, |node| {
                    if (node as usize) < self.columns() {
                        columns.push(node);
                    }
                });
            }
        })
    }
}
