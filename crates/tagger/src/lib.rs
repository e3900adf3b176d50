#![doc = include_str!("../README.md")]
//!
//! # Tags
//!
//! The tagger is an averaged perceptron (Collins 2002, "Discriminative training methods for hidden
//! Markov models") trained on the Universal Dependencies English Web Treebank. It departs from the
//! paper in three ways:
//!
//! - It decides greedily from left to right, with no Viterbi search, and does not score function
//!   words that have only one reading.
//! - It sees the parts of speech that WordNet allows for each word, which guide it on words that
//!   the treebank lacks.
//! - It also trains on each sentence in lower case, in capitals and as a headline, and is told
//!   which of these a sentence looks like, so that "Oil Prices Fall" is not taken for a name.
//!
//! # Lemmas
//!
//! A lemma is in lower case. It comes from the first of these that applies:
//!
//! 1. A table of exceptions: WordNet's irregular forms, the treebank's function words ("an" gives
//!    "a"), and words that only look inflected ("species", "data", "aids").
//! 2. WordNet's suffix rules, where they lead to a word that it lists. A proper noun is reduced
//!    only to an everyday noun, so "Food Banks" gives "bank" and "Wales" stays.
//! 3. For a noun or verb that WordNet lacks, the rules of regular spelling.
//!
//! # Limits
//!
//! - English only. Spelling is not corrected, apart from a few function words ("ur", "dont").
//! - The treebank is blogs, e-mail and reviews. Accuracy on tweets has not been measured.
//! - A name spelled like the plural of an everyday noun is reduced ("Gates"), and so is an unknown
//!   name ending in "s" that is tagged as a common noun, which mostly happens in lower case.

mod casing;
mod features;
mod inflection;
mod lexicon;
mod post;
mod sentence;
mod tag;
mod tagged;
mod tagger;
#[doc(hidden)]
pub mod train;
mod weights;

pub use tag::Tag;
pub use tagged::Tagged;
pub use tagger::Tagger;
pub use topicmood_core::Tokens;
