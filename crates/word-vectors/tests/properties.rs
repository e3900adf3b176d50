//! What training and search promise for any corpus and any vectors.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use topicmood_core::Corpus;
use topicmood_word_vectors::{Glove, SkipGram, WordVectors};

const WORDS: [&str; 8] = ["ward", "bed", "بخار", "دوا", "😷", "12", "queue", "jab"];

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn each_used_word_gets_a_finite_vector_that_no_thread_count_changes(
        documents in vec(vec(0..8u32, 0..12), 0..12),
        (dimension, window, seed) in (1..40usize, 1..12usize, any::<u64>()),
    ) {
        let corpus: Corpus = documents.into_iter().chain([vec![0, 1]]).collect();
        let skip_gram = SkipGram::params().min_count(1).epochs(2).dimension(dimension).window(window).subsample(0.0);
        let glove = Glove::params().min_count(1).epochs(2).dimension(dimension).window(window);
        let fit = |threads| {
            let (skip_gram, glove) = (skip_gram.clone().threads(threads), glove.clone().threads(threads));
            [skip_gram.seed(seed).fit(&corpus, &WORDS), glove.seed(seed).fit(&corpus, &WORDS)]
        };
        for (alone, together) in fit(1).into_iter().zip(fit(3)) {
            let vectors = alone?;
            for (word, count) in WORDS.into_iter().zip(corpus.word_counts()) {
                prop_assert_eq!(vectors.get(word).map(<[f32]>::len), (count > 0).then_some(dimension));
            }
            prop_assert!(vectors.iter().flat_map(|(_, vector)| vector).all(|value| value.is_finite()));
            prop_assert_eq!(together?, vectors);
        }
    }

    #[test]
    fn a_few_neighbours_are_the_head_of_all_and_similarity_is_a_cosine(
        rows in vec(prop::array::uniform3(prop_oneof![Just(0.0), Just(1.0), prop::num::f32::NORMAL]), 8),
        count in 0..9usize,
    ) {
        let vectors = WordVectors::from_rows(3, WORDS.into_iter().zip(rows))?;
        for word in WORDS {
            let all = vectors.neighbours(word, usize::MAX);
            prop_assert!(all.len() == 7 && all.is_sorted_by(|a, b| a.similarity >= b.similarity));
            prop_assert_eq!(&vectors.neighbours(word, count), &all[..count.min(7)]);
            for neighbour in all {
                prop_assert!((-1.0..=1.0).contains(&neighbour.similarity));
                prop_assert_eq!(vectors.similarity(neighbour.word, word), Some(neighbour.similarity));
            }
        }
    }
}
