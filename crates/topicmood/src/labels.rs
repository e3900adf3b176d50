//! The labels that people or programs gave to posts.

use std::collections::BTreeMap;
use std::str::FromStr;

use topicmood_core::Scorer;

use crate::Error;

/// A column with more different values than this holds ids or ratings, not classes.
pub(crate) const MAX_LABELS: usize = 1000;

/// Which labels count as which. Labels are always compared in lower case, without spaces around them.
///
/// ```
/// use topicmood::LabelMerges;
///
/// let merges: LabelMerges = "Extremely Negative=negative, sad=sadness".parse()?;
/// assert_eq!(merges.apply(" extremely NEGATIVE "), "negative");
/// # Ok::<(), topicmood::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct LabelMerges(BTreeMap<String, String>);

impl LabelMerges {
    /// Counts `from` as `to`.
    #[must_use]
    pub fn merge(mut self, from: &str, to: &str) -> Self {
        self.0.insert(tidy(from), tidy(to));
        self
    }

    /// The class that a label stands for.
    pub fn apply(&self, label: &str) -> String {
        let label = tidy(label);
        self.0.get(&label).cloned().unwrap_or(label)
    }

    /// The labels that are to be merged, but are none of these.
    pub(crate) fn unused<'a>(&'a self, labels: &'a [String]) -> impl Iterator<Item = &'a String> {
        self.0.keys().filter(|from| !labels.contains(from))
    }

    pub(crate) fn pairs(&self) -> Vec<(String, String)> {
        self.0.clone().into_iter().collect()
    }

    /// The classes that a model's labels stand for. A merge that its training posts went through is
    /// not made again: `0=-1,1=0` must not move its labels twice.
    pub(crate) fn apply_to_model(&self, model: &dyn Scorer) -> Vec<String> {
        let is_new = |merge: &(String, String)| !model.merged_labels().contains(merge);
        let new = Self(self.0.clone().into_iter().filter(is_new).collect());
        model.labels().iter().map(|label| new.apply(label)).collect()
    }
}

/// Reads `FROM=TO,FROM=TO`.
impl FromStr for LabelMerges {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.split(',').try_fold(Self::default(), |merges, pair| match pair.split_once('=') {
            Some((from, to)) if !from.trim().is_empty() && !to.trim().is_empty() => {
                Ok(merges.merge(from, to))
            }
            _ => Err(Error::Merge(pair.to_owned())),
        })
    }
}

pub(crate) fn tidy(label: &str) -> String {
    label.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

/// `very negative` without its `very`: a five-step scale as three.
pub(crate) fn without_degree(label: &str) -> &str {
    let (degree, rest) = label.split_once([' ', '_', '-']).unwrap_or_default();
    if matches!(degree, "very" | "extremely" | "strongly") { rest } else { label }
}

/// What a label counts as beside `others`: itself, or its plain form if they have that and no degrees.
pub(crate) fn beside<'a>(label: &'a str, others: &[String]) -> &'a str {
    let plain = without_degree(label);
    let is_folded = others.iter().all(|other| without_degree(other) == other)
        && others.iter().any(|other| other == plain);
    if is_folded { plain } else { label }
}

/// The classes found so far, each with the number of its first appearance.
#[derive(Default)]
pub(crate) struct Classes(Vec<String>);

impl Classes {
    pub(crate) fn index(&mut self, label: &str) -> Result<usize, Error> {
        match self.0.iter().position(|known| known == label) {
            Some(index) => Ok(index),
            None if self.0.len() == MAX_LABELS => {
                Err(Error::TooManyLabels(label.chars().take(40).collect()))
            }
            None => {
                self.0.push(label.to_owned());
                Ok(self.0.len() - 1)
            }
        }
    }

    pub(crate) fn names(&self) -> &[String] {
        &self.0
    }
}
