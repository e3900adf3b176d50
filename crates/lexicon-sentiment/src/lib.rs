#![doc = include_str!("../README.md")]
//!
//! # The scorers
//!
//! - [`Vader`] is the rule-based model of Hutto and Gilbert, with two rule sets: ours, and one that
//!   gives the numbers of the original program.
//! - [`SentiStrength`] gives a positive and a negative strength.
//! - A [`SummedList`] adds up AFINN, Bing, [`Nrc`] or any other list, and a [`Vote`] polls three.
//! - [`UrduSentiment`] and [`UrduEmotion`] read Urdu, and [`ByLanguage`] joins two scorers into one.
//! - [`Ekman`] finds the emotion of an English post, given its parts of speech.
//!
//! All but the last are a [`Scorer`]. A [`UserList`] adds and overrides words in any of them, and a
//! [`WordList`] finds the words and phrases of any list in a post. A [`ContextReader`] gives a
//! trained model what the rules know of each word.

mod by_language;
mod context;
mod ekman;
mod emotion;
mod list_file;
mod negation;
mod nrc;
mod post;
mod prefixes;
mod sentistrength;
mod summed;
mod urdu;
mod user_list;
mod vader;
mod variants;
mod vote;
mod word_list;

pub use by_language::{ByLanguage, LabelMismatch};
pub use context::{ContextReader, WordInContext};
pub use ekman::{Ekman, Screened};
pub use emotion::{Emotion, EmotionWords};
pub use list_file::ListError;
pub use nrc::Nrc;
pub use post::{Threshold, ThresholdError};
pub use sentistrength::{Mood, SentiStrength, SentiStrengthTables, Strengths};
pub use summed::SummedList;
pub use topicmood_core::{
    Accuracy, Contribution, Language, Score, Scorer, ScorerError, Token, TokenKind, Tokens,
};
pub use topicmood_textprep::{lex, lexed};
pub use urdu::{UrduEmotion, UrduSentiment};
pub use user_list::UserList;
pub use vader::{Polarity, Vader};
pub use vote::Vote;
pub use word_list::{Match, WordList};
