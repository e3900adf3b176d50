//! Words by intensity, and the user's groups of words.

use serde::{Deserialize, Serialize};

use super::{Example, Mood, Share};

/// The strongest part of an [`IntensityMatrix`](crate::IntensityMatrix), ready to draw.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Words {
    /// The distinct posts that the scorer explained. Every [`Band`] and [`Cell`] counts these.
    pub explained: u64,
    /// The distinct scored posts. If they are more than `explained`, that was a random sample.
    pub of: u64,
    /// The words that any cell names, in order of their spelling.
    pub words: Vec<Word>,
    /// The matrix at each precision, finest first: steps of 1, 5 and 20.
    pub precisions: Vec<Precision>,
    /// The posts that words point to. They have no `pieces`.
    pub quotes: Vec<Example>,
}

/// A lemma, emoji or emoticon.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Word {
    /// Its spelling.
    pub word: String,
    /// The analysed posts that use it: all of them, never a sample.
    pub posts: u64,
    /// Whether it is a word of sentiment in itself, such as `terrible`.
    pub is_sentiment: bool,
    /// Whether it is an emoji or emoticon.
    pub is_emoji: bool,
    /// Up to three posts that use it, as indices into [`Words::quotes`].
    pub quotes: Vec<usize>,
}

/// The matrix with intensities rounded to a multiple of `step`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Precision {
    /// The distance between bands.
    pub step: u8,
    /// Every multiple of `step` from -100 to 100, empty ones too.
    pub bands: Vec<Band>,
}

/// The posts of about one intensity.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Band {
    /// From -100 to 100.
    pub intensity: i8,
    /// The explained posts here.
    pub posts: u64,
    /// Their leading words, best first, with and without sentiment words.
    pub cells: Vec<Cell>,
}

/// A word in a band: its index in [`Words::words`], the band's posts that use it, and its mean
/// contribution to them on the scorer's own scale, below zero towards negative.
///
/// A word list gives 0 to the words that it lacks, so a cloud of those is sized by their posts.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Cell(pub usize, pub u32, pub f64);

/// The posts that use any of some words, as in table 2 of Boukobza et al. (2022).
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct WordGroup {
    /// The user's name for it.
    pub name: String,
    /// Its words and phrases, as the user wrote them.
    pub words: Vec<WordCount>,
    /// The posts that use any, among all analysed posts.
    pub share: Share,
    /// Their sentiment.
    pub sentiment: Mood,
    /// Their emotions, if those were scored.
    pub emotion: Option<Mood>,
    /// A few of them.
    pub examples: Vec<Example>,
}

/// The posts that use one word or phrase.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct WordCount {
    /// The word or phrase.
    pub word: String,
    /// How many.
    pub posts: u64,
}
