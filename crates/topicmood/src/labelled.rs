//! The posts that a model learns from, or is tested on.

mod reading;

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use hashbrown::HashSet;
use rayon::prelude::*;
use topicmood_core::Language;
use topicmood_metrics::{Groups, Split};
use topicmood_posts::Post;
use topicmood_textprep::{Fingerprint, Selection, lexed};

pub use self::reading::LabelledParams;
use crate::{Error, Input, LabelMerges};

/// Labelled posts in memory. Parts and copies share the texts.
///
/// ```
/// use topicmood::Labelled;
///
/// let posts = Labelled::pairs([("Kind nurses", "Positive"), ("No beds", "negative")])?;
/// assert_eq!(posts.labels(), ["negative", "positive"]);
/// # Ok::<(), topicmood::Error>(())
/// ```
#[derive(Clone)]
pub struct Labelled {
    pub(crate) posts: Vec<LabelledPost>,
    labels: Vec<String>,
    origin: Arc<Origin>,
}

#[derive(Clone)]
pub(crate) struct LabelledPost {
    pub(crate) text: Arc<str>,
    pub(crate) class: usize,
    language: Option<Language>,
    fingerprint: Fingerprint,
}

struct Origin {
    files: Vec<PathBuf>,
    labeller: Option<String>,
    merges: LabelMerges,
    skipped: u64,
    notes: Vec<String>,
}

impl Labelled {
    /// Reads the posts that have a label. [`params`](Self::params) has the settings.
    pub fn read(input: Input) -> Result<Self, Error> {
        Self::params().read(input)
    }

    /// From texts and their labels.
    pub fn pairs(
        pairs: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>,
    ) -> Result<Self, Error> {
        Self::read(input_of(pairs))
    }

    /// The number of posts.
    pub fn len(&self) -> usize {
        self.posts.len()
    }

    /// Whether there are no posts.
    pub fn is_empty(&self) -> bool {
        self.posts.is_empty()
    }

    /// The labels that these posts have: from most negative to most positive, and otherwise by name.
    pub fn labels(&self) -> &[String] {
        &self.labels
    }

    /// The number of posts with each label.
    pub fn counts(&self) -> Vec<usize> {
        let mut counts = vec![0; self.labels.len()];
        self.posts.iter().for_each(|post| counts[post.class] += 1);
        counts
    }

    /// Each post's text, and its class as an index into the [`labels`](Self::labels).
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, usize)> {
        self.posts.iter().map(|post| (&*post.text, post.class))
    }

    /// The posts, to evaluate a scorer on or to analyse.
    pub fn input(&self) -> Input {
        input_of(self.iter().map(|(text, class)| (text, &self.labels[class])))
    }

    /// The name of the scorer that gave the labels, unless they came with the posts.
    pub fn labeller(&self) -> Option<&str> {
        self.origin.labeller.as_deref()
    }

    /// The files that the posts were read from.
    pub fn files(&self) -> &[PathBuf] {
        &self.origin.files
    }

    /// The rows that reading left out: unreadable, unmatched, or without a label or a word.
    pub fn skipped(&self) -> u64 {
        self.origin.skipped
    }

    /// What the readers had to say about the input.
    pub fn notes(&self) -> &[String] {
        &self.origin.notes
    }

    /// Those that a [preset](topicmood_textprep::Preset::selection) trains on.
    #[must_use]
    pub fn select(&self, selection: Selection) -> Self {
        if selection == Selection::default() {
            return self.clone();
        }
        let admits = |post: &LabelledPost| selection.admits(&post.text, &lexed(&post.text));
        let admitted: Vec<bool> = self.posts.par_iter().map(admits).collect();
        let mut seen = HashSet::new();
        self.part((0..self.len()).filter(|&index| {
            admitted[index]
                && (!selection.drop_duplicates || seen.insert(self.posts[index].fingerprint))
        }))
    }

    /// Those in one language.
    #[must_use]
    pub fn in_language(&self, language: Language) -> Self {
        self.part((0..self.len()).filter(|&index| self.posts[index].language == Some(language)))
    }

    /// Those that have any other label.
    #[must_use]
    pub fn without_label(&self, label: &str) -> Self {
        self.part((0..self.len()).filter(|&index| self.labels[self.posts[index].class] != label))
    }

    /// The posts to train on, and this share of each label's distinct texts to test on. Copies of a
    /// text stay on one side.
    pub fn split(&self, test_share: f64, seed: u64) -> Result<[Self; 2], Error> {
        Ok(self.sides(self.groups().stratified(test_share, seed)?))
    }

    /// So many such splits, each drawn afresh.
    pub fn splits(
        &self,
        test_share: f64,
        repeats: usize,
        seed: u64,
    ) -> Result<Vec<[Self; 2]>, Error> {
        let splits = self.groups().repeated(test_share, repeats, seed)?;
        Ok(splits.into_iter().map(|split| self.sides(split)).collect())
    }

    /// Those that the labels have been through.
    pub(crate) fn merges(&self) -> &LabelMerges {
        &self.origin.merges
    }

    pub(crate) fn groups(&self) -> Groups {
        Groups::new(self.posts.iter().map(|post| (post.fingerprint.value(), post.class)))
    }

    /// Fails unless there is something to tell apart.
    pub(crate) fn ensure_learnable(&self) -> Result<(), Error> {
        match &self.labels[..] {
            [] => Err(Error::NothingToLearn),
            [only] => Err(Error::OneLabel(only.clone())),
            _ => Ok(()),
        }
    }

    /// The languages of at least one post in twenty.
    pub(crate) fn languages(&self) -> Vec<Language> {
        let mut counts = BTreeMap::new();
        for language in self.posts.iter().filter_map(|post| post.language) {
            *counts.entry(language).or_insert(0) += 1;
        }
        counts.retain(|_, count| *count * 20 >= self.len());
        counts.into_keys().collect()
    }

    /// The posts at these places, with only the labels that they have.
    pub(crate) fn part(&self, indices: impl IntoIterator<Item = usize>) -> Self {
        let posts = indices.into_iter().map(|index| self.posts[index].clone()).collect();
        Self::new(posts, &self.labels, Arc::clone(&self.origin))
    }

    fn sides(&self, Split { train, test }: Split) -> [Self; 2] {
        [self.part(train), self.part(test)]
    }

    /// Numbers the classes afresh, in the order of their labels.
    fn new(mut posts: Vec<LabelledPost>, names: &[String], origin: Arc<Origin>) -> Self {
        let used: HashSet<usize> = posts.iter().map(|post| post.class).collect();
        let used: Vec<String> = used.into_iter().map(|class| names[class].clone()).collect();
        let mut labels = crate::trained::polarity::sorted(&used);
        labels.dedup();
        let place = |name| labels.iter().take_while(|&label| label != name).count();
        let places: Vec<usize> = names.iter().map(place).collect();
        posts.iter_mut().for_each(|post| post.class = places[post.class]);
        Self { posts, labels, origin }
    }
}

fn input_of(pairs: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>) -> Input {
    Input::posts(pairs.into_iter().map(|(text, label)| Post {
        text: text.into(),
        label: Some(label.into()),
        ..Post::default()
    }))
}

impl fmt::Debug for Labelled {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_map().entries(self.labels.iter().zip(self.counts())).finish()
    }
}
