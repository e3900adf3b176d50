//! Text to the ids that a network reads.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use topicmood_core::{ModelFile, ModelFileError, TokenKind, Tokens};
use topicmood_nn_models::{Architecture, Input};
use topicmood_textprep::{Piece, Pipeline, Subwords, Term, Terms, Vocabulary};

use crate::Error;
use crate::cleaner::{Cleaned, Cleaner};

const HASH: &str = "#";

/// What ids stand for.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Table {
    /// Whole terms. The id after the last is for every term that it lacks.
    Words(Vocabulary),
    Subwords(Box<Subwords>),
}

#[derive(Debug)]
pub(super) struct Encoder {
    cleaner: Cleaner,
    table: Table,
    has_terms: bool,
}

#[derive(Default)]
pub(super) struct Encoded {
    pub(super) words: Vec<u32>,
    pub(super) word_spans: Vec<Range<usize>>,
    terms: Vec<u32>,
    pub(super) term_spans: Vec<Range<usize>>,
    /// Punctuation alone does not count.
    pub(super) has_known_word: bool,
}

impl Encoder {
    pub(super) fn new(pipeline: Pipeline, table: Table, architecture: &Architecture) -> Self {
        let has_terms = architecture.terms.is_some();
        let cleaner =
            if has_terms { Cleaner::new(pipeline, false) } else { Cleaner::without_tags(pipeline) };
        Self { cleaner, table, has_terms }
    }

    pub(super) fn store(&self, file: &mut ModelFile) -> Result<(), ModelFileError> {
        file.put_json("pipeline", &self.cleaner.pipeline)?;
        file.put_json("vocabulary", &self.table)
    }

    pub(super) fn restore(
        file: &ModelFile,
        architecture: &Architecture,
    ) -> Result<Self, ModelFileError> {
        Ok(Self::new(file.json("pipeline")?, file.json("vocabulary")?, architecture))
    }

    /// The number of ids.
    pub(super) fn size(&self) -> usize {
        match &self.table {
            Table::Words(vocabulary) => vocabulary.len() + 1,
            Table::Subwords(subwords) => subwords.size(),
        }
    }

    /// A different string for each id. No term has a space, so those with one match nothing.
    pub(super) fn spellings(&self) -> Vec<String> {
        let spelling = |id| match &self.table {
            Table::Words(vocabulary) => vocabulary.word(id).map(str::to_owned),
            Table::Subwords(subwords) => subwords.piece(id),
        };
        (0..self.size() as u32)
            .map(|id| spelling(id).unwrap_or_else(|| format!("id {id}")))
            .collect()
    }

    pub(super) fn encode(
        &self,
        text: &str,
        tokens: &Tokens,
        cleaned: &mut Cleaned,
    ) -> Result<Encoded, Error> {
        self.cleaner.clean(text, tokens, cleaned);
        let terms = marked_terms(tokens, &cleaned.terms);
        let forms = terms.iter().map(|term| term.form);
        let (pieces, unknown) = match &self.table {
            Table::Words(vocabulary) => {
                let unknown = vocabulary.len() as u32;
                let piece =
                    |(term, form)| Piece { id: vocabulary.id(form).unwrap_or(unknown), term };
                (forms.enumerate().map(piece).collect(), Some(unknown))
            }
            Table::Subwords(subwords) => (subwords.encode(forms)?, None),
        };
        let mut encoded = Encoded::default();
        for (id, term) in pieces.iter().filter_map(|piece| Some((piece.id, terms.get(piece.term)?)))
        {
            let is_punctuation = term.form == HASH
                || tokens.get(term.token).is_some_and(|token| token.kind == TokenKind::Punctuation);
            encoded.has_known_word |= Some(id) != unknown && !is_punctuation;
            encoded.words.push(id);
            encoded.word_spans.push(term.span.clone());
            // Without a tagger for the language, any word may be a term.
            let is_term = cleaned
                .tag(term.token)
                .is_none_or(|tag| tag.is_sentiment_term() || tag.is_aspect_term());
            if self.has_terms && is_term && !is_punctuation {
                encoded.terms.push(id);
                encoded.term_spans.push(term.span.clone());
            }
        }
        Ok(encoded)
    }
}

/// A post's terms, with a `#` before each hashtag's. A word means the same in a hashtag, but does
/// not always count the same, and this lets the network learn both.
pub(super) fn marked_terms<'a>(tokens: &Tokens, terms: &'a Terms) -> Vec<Term<'a>> {
    let mut marked = Vec::with_capacity(terms.len());
    for term in terms.iter() {
        if tokens.get(term.token).is_some_and(|token| token.kind == TokenKind::Hashtag) {
            marked.push(Term { form: HASH, ..term.clone() });
        }
        marked.push(term);
    }
    marked
}

impl Encoded {
    pub(super) fn input(&self) -> Input<'_> {
        Input { words: &self.words, terms: &self.terms }
    }
}
