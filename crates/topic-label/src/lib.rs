//! Names for the topics of any topic model, and how the topics relate.
//!
//! [`Topics`] holds each topic's word distribution, which is enough for keywords and a dendrogram.
//! [`TopicPosts`] adds the posts of each topic, from which come phrase names, attribute tags and
//! typical posts.
//!
//! ```
//! use topicmood_topic_label::{TopicPosts, Topics, Word};
//!
//! let terms = ["shortage", "vaccine", "school", "closed"];
//! let topics = Topics::new(terms, [[5.0, 5.0, 0.0, 0.0], [0.0, 0.0, 5.0, 5.0]])?;
//!
//! let mut posts = TopicPosts::new(&topics);
//! for _ in 0..30 {
//!     for (topic, text) in ["shortage of the vaccine", "school closed"].iter().enumerate() {
//!         let words = text.split(' ').map(|word| match terms.contains(&word) {
//!             true => Word::term(word, word),
//!             false => Word::stop(word),
//!         });
//!         posts.push(topic, words)?;
//!     }
//! }
//! assert_eq!(posts.phrases()[0][0].text, "shortage of the vaccine");
//! # Ok::<(), topicmood_topic_label::LabelError>(())
//! ```
//!
//! Parallel work runs on the caller's rayon pool, and never changes a result.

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
pub use topics::{Keyword, Topics};
