//! Sentiment of social-media posts from word lists and rules.
//!
//! [`Vader`] is the rule-based model of Hutto and Gilbert, with two rule sets: ours, and one that
//! gives the numbers of the original program. Both are a [`Scorer`]. A [`WordList`] finds the words
//! and phrases of any list in a post.
//!
//! ```
//! use topicmood_lexicon_sentiment::{Scorer, Vader};
//!
//! let vader = Vader::new();
//! let label = |text| vader.score(text).map(|score| vader.labels()[score.label].as_str());
//! assert_eq!(label("The clinic isn’t safe"), Some("negative"));
//! assert_eq!(label("My test came back negative 😊"), Some("positive"));
//! assert_eq!(label("پانی صاف نہیں"), None);
//! ```

mod vader;
mod variants;
mod word_list;

pub use topicmood_core::{Contribution, Score, Scorer};
pub use vader::{Polarity, Vader};
pub use word_list::{Match, WordList};
