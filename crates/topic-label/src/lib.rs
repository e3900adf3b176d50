#![doc = include_str!("../README.md")]
//!
//! # Where to start
//!
//! [`Topics`] holds each topic's word distribution, which is enough for keywords and a dendrogram.
//! [`TopicPosts`] adds the posts of each topic, from which come phrase names, attribute tags and
//! typical posts. Parallel work runs on the caller's rayon pool, and never changes a result.

mod attribute_tag;
mod dendrogram;
mod error;
mod interner;
mod ngrams;
mod phrase;
mod posts;
mod soft_cosine;
mod topics;
mod typical;
mod unfit;

pub use attribute_tag::{AttributeTag, LabelScorer, TermCount, TermLists};
pub use dendrogram::Merge;
pub use error::LabelError;
pub use phrase::Phrase;
pub use posts::{TopicPosts, Word, WordClass};
pub use soft_cosine::TermSimilarity;
pub use topicmood_word_vectors::WordVectors;
pub use topics::{Keyword, Topics};
