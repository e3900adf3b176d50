//! Which examples are held out, and which share a batch.

use rand::RngExt;
use rand::seq::SliceRandom;
use topicmood_core::Seed;
use topicmood_metrics::{MetricsError, Split};

use crate::Example;
use crate::train::Stream;

/// Which examples share a batch. They are drawn afresh in each epoch.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Batching {
    /// Any examples.
    #[default]
    Shuffled,
    /// Examples of about one length. A little faster, but a step sees less variety.
    ByLength,
}

impl Batching {
    pub(crate) fn draw<'a>(
        self,
        examples: &[Example<'a>],
        size: usize,
        seed: Seed,
    ) -> Vec<Vec<Example<'a>>> {
        let (mut examples, mut rng) = (examples.to_vec(), seed.rng());
        examples.shuffle(&mut rng);
        if self == Self::ByLength {
            examples.sort_by_key(|example| example.input.words.len());
        }
        let mut batches: Vec<_> = examples.chunks(size).map(<[_]>::to_vec).collect();
        batches.shuffle(&mut rng);
        batches
    }
}

/// Splits off a share of each class for validation. Every class keeps a training example.
pub(crate) fn hold_out<'a>(
    examples: &[Example<'a>],
    share: f64,
    seed: Seed,
) -> Result<[Vec<Example<'a>>; 2], MetricsError> {
    let classes: Vec<usize> = examples.iter().map(|example| example.class).collect();
    let Split { train, test } =
        Split::stratified(&classes, share, Stream::Split.of(seed).rng().random())?;
    Ok([train, test].map(|side| side.into_iter().map(|index| examples[index]).collect()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Input;

    const WORDS: [u32; 101] = [0; 101];

    /// Example `n` has `n` words. The classes have 80, 20 and 1.
    fn examples() -> Vec<Example<'static>> {
        let class = |length| usize::from(length >= 80) + usize::from(length == 100);
        (0..=100).map(|length| Input::new(&WORDS[..length]).labelled(class(length))).collect()
    }

    fn sorted_lengths(examples: &[Example<'_>]) -> Vec<usize> {
        let mut lengths: Vec<_> =
            examples.iter().map(|example| example.input.words.len()).collect();
        lengths.sort_unstable();
        lengths
    }

    #[test]
    fn each_class_gives_its_share_and_keeps_an_example() {
        let [training, validation] = hold_out(&examples(), 0.6, Seed::new(1)).unwrap();
        let held =
            [0, 1, 2].map(|class| validation.iter().filter(|held| held.class == class).count());
        assert_eq!(held, [48, 12, 0]);
        assert_eq!(sorted_lengths(&[training, validation].concat()), sorted_lengths(&examples()));
    }

    #[test]
    fn an_epoch_has_each_example_once() {
        for batching in [Batching::Shuffled, Batching::ByLength] {
            let batches = batching.draw(&examples(), 8, Seed::new(1));
            assert_eq!(sorted_lengths(&batches.concat()), sorted_lengths(&examples()));
            let is_even = |batch: &Vec<_>| {
                sorted_lengths(batch).windows(2).all(|pair| pair[1] == pair[0] + 1)
            };
            assert_eq!(batches.iter().all(is_even), batching == Batching::ByLength);
        }
    }
}
