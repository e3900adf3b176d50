//! Splits that keep copies of an example on one side.

use std::collections::BTreeMap;

use rand::Rng;
use topicmood_core::Seed;

use crate::{MetricsError, Split};

/// Examples in groups that no split divides, such as the copies of a text. A model that met a copy
/// in training would otherwise be rewarded for learning by heart.
///
/// Shares and strata count groups, and a group has the class of its first example.
///
/// ```
/// use topicmood_metrics::Groups;
///
/// let groups = Groups::new([("a", 0), ("b", 0), ("a", 0), ("c", 1), ("d", 1)]);
/// for split in groups.repeated(0.5, 10, 7)? {
///     assert_eq!(split.test.contains(&0), split.test.contains(&2));
/// }
/// # Ok::<(), topicmood_metrics::MetricsError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Groups {
    of_example: Vec<usize>,
    classes: Vec<usize>,
}

impl Groups {
    /// From each example's key and class. Equal keys make a group.
    pub fn new<Key: Ord>(examples: impl IntoIterator<Item = (Key, usize)>) -> Self {
        let (mut numbers, mut classes) = (BTreeMap::new(), Vec::new());
        let number = |(key, class)| {
            *numbers.entry(key).or_insert_with(|| {
                classes.push(class);
                classes.len() - 1
            })
        };
        let of_example = examples.into_iter().map(number).collect();
        Self { of_example, classes }
    }

    /// The number of groups.
    pub fn count(&self) -> usize {
        self.classes.len()
    }

    /// [`Split::stratified`], of whole groups.
    pub fn stratified(&self, test_share: f64, seed: u64) -> Result<Split, MetricsError> {
        Ok(self.of_examples(&Split::stratified(&self.classes, test_share, seed)?))
    }

    /// So many such splits, each drawn afresh. More repeats leave the first ones as they were.
    pub fn repeated(
        &self,
        test_share: f64,
        repeats: usize,
        seed: u64,
    ) -> Result<Vec<Split>, MetricsError> {
        let mut seeds = Seed::new(seed).rng();
        (0..repeats).map(|_| self.stratified(test_share, seeds.next_u64())).collect()
    }

    /// [`Split::stratified_folds`], of whole groups.
    pub fn stratified_folds(&self, folds: usize, seed: u64) -> Result<Vec<Split>, MetricsError> {
        let splits = Split::stratified_folds(&self.classes, folds, Some(seed))?;
        Ok(splits.iter().map(|split| self.of_examples(split)).collect())
    }

    fn of_examples(&self, of_groups: &Split) -> Split {
        let is_aside =
            |&example: &usize| of_groups.test.binary_search(&self.of_example[example]).is_ok();
        let (test, train) = (0..self.of_example.len()).partition(is_aside);
        Split { train, test }
    }
}
