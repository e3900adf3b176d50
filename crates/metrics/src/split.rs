//! Setting examples aside, with each class in its proportion on both sides.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rand::seq::SliceRandom;
use topicmood_core::Seed;

use crate::MetricsError;

/// The indices of the examples on each side, in rising order.
///
/// ```
/// use topicmood_metrics::Split;
///
/// let classes = [0, 0, 0, 0, 0, 0, 1, 1, 1];
/// let split = Split::stratified(&classes, 0.3, 7)?;
/// assert_eq!(split.test.iter().map(|&index| classes[index]).collect::<Vec<_>>(), [0, 0, 1]);
/// # Ok::<(), topicmood_metrics::MetricsError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Split {
    /// Those to learn from.
    pub train: Vec<usize>,
    /// Those set aside.
    pub test: Vec<usize>,
}

impl Split {
    /// Sets a share of the examples aside at random.
    ///
    /// Each class gives as many as in scikit-learn's `train_test_split` with `stratify`, though not
    /// the same ones. Two things differ: a tie in rounding goes to the class that came first, and
    /// every class keeps an example to learn from.
    pub fn stratified(classes: &[usize], test_share: f64, seed: u64) -> Result<Self, MetricsError> {
        if !(0.0..1.0).contains(&test_share) {
            return Err(MetricsError::Share(test_share));
        }
        let (members, total) = (members(classes, Some(seed)), classes.len());
        let kept = total - (test_share * total as f64).ceil() as usize;
        let mut quotas: Vec<usize> =
            members.iter().map(|members| members.len() * kept / total).collect();
        let mut by_remainder: Vec<usize> = (0..members.len()).collect();
        by_remainder.sort_by_key(|&class| Reverse(members[class].len() * kept % total));
        for class in by_remainder.into_iter().take(kept - quotas.iter().sum::<usize>()) {
            quotas[class] += 1;
        }
        let aside =
            members.iter().zip(quotas).flat_map(|(members, quota)| &members[quota.max(1)..]);
        Ok(Self::setting_aside(aside.copied(), total))
    }

    /// One split for each fold, so that every example is set aside once. Without a seed to shuffle
    /// by, they are those of scikit-learn's `StratifiedKFold`.
    pub fn stratified_folds(
        classes: &[usize],
        folds: usize,
        seed: Option<u64>,
    ) -> Result<Vec<Self>, MetricsError> {
        if !(2..=classes.len()).contains(&folds) {
            return Err(MetricsError::Folds { folds, examples: classes.len() });
        }
        let (mut aside, mut dealt) = (vec![Vec::new(); folds], 0);
        for members in members(classes, seed) {
            // Dealing in turn settles how many each fold gets; they are then taken in runs.
            let mut turns: Vec<usize> =
                (dealt..dealt + members.len()).map(|turn| turn % folds).collect();
            turns.sort_unstable();
            dealt += members.len();
            turns.into_iter().zip(members).for_each(|(fold, index)| aside[fold].push(index));
        }
        Ok(aside.into_iter().map(|aside| Self::setting_aside(aside, classes.len())).collect())
    }

    fn setting_aside(aside: impl IntoIterator<Item = usize>, total: usize) -> Self {
        let mut is_aside = vec![false; total];
        aside.into_iter().for_each(|index| is_aside[index] = true);
        let (test, train) = (0..total).partition(|&index| is_aside[index]);
        Self { train, test }
    }
}

/// The examples of each class, with the classes in the order that they first come.
fn members(classes: &[usize], seed: Option<u64>) -> Vec<Vec<usize>> {
    let mut by_class: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for (index, &class) in classes.iter().enumerate() {
        by_class.entry(class).or_default().push(index);
    }
    let mut members: Vec<Vec<usize>> = by_class.into_values().collect();
    members.sort_by_key(|members| members[0]);
    if let Some(mut rng) = seed.map(|seed| Seed::new(seed).rng()) {
        members.iter_mut().for_each(|members| members.shuffle(&mut rng));
    }
    members
}
