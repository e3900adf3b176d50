//! Posts to the sparse rows that a classic model reads.

use std::fmt;
use std::sync::Arc;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use sprs::CsMat;
use topicmood_core::{ModelFile, ModelFileError, Scorer, TokenKind, Tokens};
use topicmood_textprep::{Cutoffs, Ngrams, Pipeline, Terms, Vectorizer, VectorizerParams, lex};

use crate::trained::light_cleaning;
use crate::{Error, Labelled};

/// The negative and positive shares of a post, and its compound score below and above zero. None is
/// negative, which naive Bayes needs.
const WORD_LIST_COLUMNS: usize = 4;

/// What a classic model reads of a post: blocks of TF-IDF, and what VADER makes of it.
#[derive(Debug, Clone)]
#[must_use]
pub struct TextFeatures {
    pub(super) pipeline: Option<Pipeline>,
    blocks: Vec<VectorizerParams>,
    pub(super) has_word_list: bool,
    max_size: usize,
}

impl TextFeatures {
    /// Sublinear TF-IDF of runs of up to this many words.
    pub fn words(longest: usize) -> Self {
        let none =
            Self { pipeline: None, blocks: Vec::new(), has_word_list: false, max_size: 200_000 };
        none.and(Ngrams::words(1..=longest))
    }

    /// Adds a block for the runs of two to five characters within words.
    pub fn and_characters(self) -> Self {
        self.and(Ngrams::characters_in_words(2..=5))
    }

    /// Adds the scores of `vader`, unless a scorer gave the labels: a model would then only copy them.
    pub fn and_word_list(self) -> Self {
        Self { has_word_list: true, ..self }
    }

    /// The most columns in a block, of the n-grams that are used most. Default: 200,000.
    pub fn max_size(self, max_size: usize) -> Self {
        Self { max_size, ..self }
    }

    /// The cleaning. The default drops only links and mentions.
    pub fn pipeline(self, pipeline: Pipeline) -> Self {
        Self { pipeline: Some(pipeline), ..self }
    }

    /// Learns the columns from these posts, and gives their rows. An n-gram of a single post gets no
    /// column, unless the posts are fewer than 100.
    pub fn fit(&self, posts: &Labelled) -> Result<(Featurizer, CsMat<f32>), Error> {
        let pipeline = self.pipeline.clone().map_or_else(light_cleaning, Ok)?;
        let settings = Settings {
            pipeline,
            blocks: self.blocks.len(),
            has_word_list: self.has_word_list && posts.labeller().is_none(),
        };
        let mut featurizer = Featurizer::new(settings, Vec::new())?;
        let documents = featurizer.documents(posts);
        if !documents.iter().any(|document| document.has_word) {
            return Err(Error::NothingToLearn);
        }
        let min_documents = if posts.len() < 100 { 1 } else { 2 };
        let cutoffs = Cutoffs { min_documents, max_size: self.max_size, ..Cutoffs::default() };
        let fit =
            |block: &VectorizerParams| block.clone().cutoffs(cutoffs).fit_transform(&documents);
        let fitted: Vec<_> = self.blocks.iter().map(fit).collect::<Result<_, _>>()?;
        let (vectorizers, blocks) = fitted.into_iter().unzip();
        featurizer.vectorizers = vectorizers;
        let rows = featurizer.side_by_side(blocks, &documents);
        Ok((featurizer, rows))
    }

    fn and(mut self, ngrams: Ngrams) -> Self {
        self.blocks.push(Vectorizer::params().ngrams(ngrams).sublinear(true));
        self
    }
}

/// Fitted [`TextFeatures`].
pub struct Featurizer {
    settings: Settings,
    vectorizers: Vec<Vectorizer>,
    word_list: Option<Arc<dyn Scorer>>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Settings {
    pipeline: Pipeline,
    blocks: usize,
    has_word_list: bool,
}

/// A cleaned post.
pub(super) struct Document {
    /// With spaces between them.
    terms: String,
    word_list: [f32; WORD_LIST_COLUMNS],
    /// Punctuation alone does not count.
    pub(super) has_word: bool,
}

impl AsRef<str> for Document {
    fn as_ref(&self) -> &str {
        &self.terms
    }
}

impl Featurizer {
    /// The number of columns.
    pub fn columns(&self) -> usize {
        let of_word_list = if self.word_list.is_some() { WORD_LIST_COLUMNS } else { 0 };
        self.vectorizers.iter().map(Vectorizer::columns).sum::<usize>() + of_word_list
    }

    /// A row for each post.
    pub fn transform(&self, posts: &Labelled) -> CsMat<f32> {
        self.rows(&self.documents(posts))
    }

    pub(super) fn document(&self, text: &str, tokens: &Tokens, terms: &mut Terms) -> Document {
        self.settings.pipeline.terms(tokens, terms);
        let is_word =
            |token| tokens.get(token).is_some_and(|token| token.kind != TokenKind::Punctuation);
        let score = self.word_list.as_ref().and_then(|list| list.score_lexed(text, tokens));
        let word_list = score.map(|score| {
            let share = |label: usize| score.by_label.get(label).copied().unwrap_or(0.0);
            [share(0), share(2), -score.intensity, score.intensity]
                .map(|value| value.max(0.0) as f32)
        });
        Document {
            terms: terms.forms().flat_map(|form| [form, " "]).collect(),
            word_list: word_list.unwrap_or_default(),
            has_word: terms.iter().any(|term| is_word(term.token)),
        }
    }

    pub(super) fn documents_of(&self, texts: &[impl AsRef<str> + Sync]) -> Vec<Document> {
        let document = |(tokens, terms): &mut (Tokens, Terms), text: &str| {
            lex(text, tokens);
            self.document(text, tokens, terms)
        };
        let texts = texts.par_iter().with_min_len(256).map(AsRef::as_ref);
        texts.map_init(Default::default, document).collect()
    }

    pub(super) fn rows(&self, documents: &[Document]) -> CsMat<f32> {
        let blocks = self.vectorizers.iter().map(|vectorizer| vectorizer.transform(documents));
        self.side_by_side(blocks.collect(), documents)
    }

    pub(super) fn store(&self, file: &mut ModelFile) -> Result<(), ModelFileError> {
        for (block, vectorizer) in self.vectorizers.iter().enumerate() {
            let mut part = ModelFile::new("block");
            vectorizer.store(&mut part)?;
            file.put_part(&format!("block{block}"), part);
        }
        file.put_json("features", &self.settings)
    }

    pub(super) fn restore(file: &ModelFile) -> Result<Self, Error> {
        let settings: Settings = file.json("features")?;
        let block = |block| Vectorizer::restore(&file.part(&format!("block{block}")));
        let vectorizers = (0..settings.blocks).map(block).collect::<Result<_, _>>()?;
        Self::new(settings, vectorizers)
    }

    fn new(settings: Settings, vectorizers: Vec<Vectorizer>) -> Result<Self, Error> {
        let word_list = settings.has_word_list.then(|| crate::scorer("vader")).transpose()?;
        Ok(Self { settings, vectorizers, word_list })
    }

    fn documents(&self, posts: &Labelled) -> Vec<Document> {
        self.documents_of(&Vec::from_iter(posts.iter().map(|(text, _)| text)))
    }

    fn side_by_side(&self, blocks: Vec<CsMat<f32>>, documents: &[Document]) -> CsMat<f32> {
        let size =
            blocks.iter().map(CsMat::nnz).sum::<usize>() + WORD_LIST_COLUMNS * documents.len();
        let (mut starts, mut columns, mut values) =
            (vec![0], Vec::with_capacity(size), Vec::with_capacity(size));
        for (row, document) in documents.iter().enumerate() {
            let mut offset = 0;
            for part in blocks.iter().filter_map(|block| block.outer_view(row)) {
                columns.extend(part.indices().iter().map(|column| offset + column));
                values.extend_from_slice(part.data());
                offset += part.dim();
            }
            for (column, value) in
                (offset..).zip(document.word_list).filter(|&(_, value)| value > 0.0)
            {
                columns.push(column);
                values.push(value);
            }
            starts.push(columns.len());
        }
        CsMat::new((documents.len(), self.columns()), starts, columns, values)
    }
}

impl fmt::Debug for Featurizer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Featurizer")
            .field("columns", &self.columns())
            .finish_non_exhaustive()
    }
}
