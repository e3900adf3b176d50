#![doc = include_str!("../README.md")]
//!
//! # The stages
//!
//! - [`lex`] cuts a post into [`Tokens`], normalises them and finds the language. It has no
//!   settings, so every later stage can share its output.
//! - A [`Pipeline`] cleans tokens into [`Terms`]. Each paper's cleaning is a [`Preset`].
//! - A [`VocabularyBuilder`] turns terms into word ids.
//! - A [`Vectorizer`] turns terms into counts or TF-IDF of word or character n-grams.
//! - [`Fingerprint`], [`is_retweet`], [`is_placeholder`] and [`is_bot_notice`] find the posts that
//!   add nothing to a corpus.
//! - [`Phrases`] finds the longest listed phrase at a token, and [`stem`] stems a word of either
//!   language.

#![cfg_attr(docsrs, feature(doc_cfg))]

mod fold;
mod language;
mod lexer;
mod phrases;
mod pipeline;
mod redundancy;
mod scan;
mod sieve;
mod stem;
#[cfg(feature = "subwords")]
mod subwords;
mod vectorizer;
mod vocabulary;
mod word_file;
mod word_map;

pub use lexer::{lex, lexed};
pub use phrases::Phrases;
pub use pipeline::{
    Contractions, Pipeline, PipelineBuilder, PipelineError, Preset, Selection, Term, Terms,
};
pub use redundancy::{Fingerprint, is_bot_notice, is_placeholder, is_retweet};
pub use sprs;
pub use stem::{stem, stem_urdu};
#[cfg(feature = "subwords")]
pub use subwords::{Piece, Subwords, SubwordsError};
pub use topicmood_core::{
    Corpus, Language, ModelFile, ModelFileError, ThreadsError, Token, TokenKind, Tokens,
};
pub use vectorizer::{
    Input, Ngrams, Norm, Vectorizer, VectorizerError, VectorizerParams, Weighting,
};
pub use vocabulary::{Cutoffs, Vocabulary, VocabularyBuilder, VocabularyError};
