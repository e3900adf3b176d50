//! Trains the averaged perceptron.

use std::cmp::Reverse;

use foldhash::HashMap;
use rand::RngExt;
use rand::seq::SliceRandom;
use topicmood_core::{Seed, SeededRng};

use super::treebank::{TreebankSentence, TreebankWord};
use crate::Tag;
use crate::casing::Shape;
use crate::features::Features;
use crate::lexicon::Lexicon;
use crate::sentence::{Role, Sentence};
use crate::weights::{TAGS, best};

const EPOCHS: usize = 24;
/// The most that fit a hash table of 65,536 slots.
const KEPT_FEATURES: usize = 57_344;
/// Hiding features at random keeps the model from leaning on words that new text will lack.
const DROPOUT: f64 = 0.2;

#[derive(Default)]
struct Row {
    weights: [i32; TAGS],
    /// The sum of each change times the step at which it was made, from which the average follows.
    timed_changes: [i64; TAGS],
}

#[derive(Default)]
struct Perceptron {
    rows: HashMap<u32, Row>,
    steps: i64,
}

/// The bytes of `weights.bin`.
pub(super) fn train(lexicon: &Lexicon<'_>, treebank: &[TreebankSentence]) -> Vec<u8> {
    let mut rng = Seed::default().rng();
    let mut perceptron = Perceptron::default();
    let mut order: Vec<_> = treebank.iter().collect();
    let mut sentence = Sentence::default();
    for _ in 0..EPOCHS {
        order.shuffle(&mut rng);
        for example in &order {
            let words = if rng.random() { &example.words } else { &example.lexed };
            sentence.clear();
            for (word, shape) in words.iter().zip(recased(words, &mut rng)) {
                sentence.push(lexicon, &word.form, shape, Role::Word);
            }
            sentence.decode(
                |place, features| perceptron.learn(features, words[place].tag, &mut rng),
                |_, _| {},
            );
        }
    }
    perceptron.into_bytes()
}

/// The shapes of the words as written, or as someone with other habits would have written them.
fn recased(words: &[TreebankWord], rng: &mut SeededRng) -> impl Iterator<Item = Shape> {
    let (habit, spares_short_words) = (rng.random_range(0..10), rng.random::<bool>());
    let start = rng.random_range(0..=words.len());
    let stressed = start..start + rng.random_range(1..5);
    words.iter().enumerate().map(move |(place, word)| {
        let shape = Shape::of(&word.form);
        let is_spared = spares_short_words && word.form.len() < 4 && place > 0;
        match habit {
            0 | 1 => Shape::of(&word.form.to_lowercase()),
            2 => Shape::of(&word.form.to_uppercase()),
            3 | 4 if shape == Shape::Lower && !is_spared => Shape::Capitalised,
            5 if stressed.contains(&place) => Shape::of(&word.form.to_uppercase()),
            _ => shape,
        }
    })
}

impl Perceptron {
    /// Guesses a tag, and moves the weights towards `truth` if the guess is wrong.
    fn learn(&mut self, features: &Features, truth: Tag, rng: &mut SeededRng) -> Tag {
        self.steps += 1;
        let shown = features.map(|feature| (!rng.random_bool(DROPOUT)).then_some(feature));
        let mut scores = [0; TAGS];
        for row in shown.iter().flatten().filter_map(|feature| self.rows.get(feature)) {
            for (score, weight) in scores.iter_mut().zip(row.weights) {
                *score += weight;
            }
        }
        let guess = best(scores);
        if guess != truth {
            for feature in shown.into_iter().flatten() {
                let row = self.rows.entry(feature).or_default();
                for (tag, change) in [(truth, 1), (guess, -1)] {
                    row.weights[tag as usize] += change;
                    row.timed_changes[tag as usize] += i64::from(change) * self.steps;
                }
            }
        }
        guess
    }

    /// Averages the weights, keeps the strongest features and scales them to bytes.
    fn into_bytes(self) -> Vec<u8> {
        let summed = |row: Row| -> [i64; TAGS] {
            std::array::from_fn(|tag| {
                i64::from(row.weights[tag]) * self.steps - row.timed_changes[tag]
            })
        };
        let mut rows: Vec<_> =
            self.rows.into_iter().map(|(feature, row)| (feature, summed(row))).collect();
        rows.sort_by_cached_key(|(feature, row)| {
            (Reverse(row.iter().map(|weight| weight.abs()).sum::<i64>()), *feature)
        });
        rows.truncate(KEPT_FEATURES);
        let largest = rows.iter().flat_map(|(_, row)| row).fold(1, |most, w| w.abs().max(most));
        let scale = f64::from(i8::MAX) / largest as f64;
        let mut bytes = Vec::new();
        for (feature, row) in rows {
            bytes.extend(feature.to_le_bytes());
            bytes.extend(row.map(|weight| ((weight as f64 * scale).round() as i8).cast_unsigned()));
        }
        bytes
    }
}
