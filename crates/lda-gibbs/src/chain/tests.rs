//! The chain against the posterior that it should sample.

use std::collections::BTreeMap;

use approx::assert_abs_diff_eq;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::RngExt;
use topicmood_core::Corpus;

use super::*;
use crate::counts::{Bytes, Shorts};

fn chain(corpus: &Corpus, topics: usize, side: usize) -> Chain<Bytes, Shorts> {
    let lengths = corpus.documents().map(<[u32]>::len).collect();
    let grid = Grid::new(corpus, &corpus.word_counts(), side);
    Chain::start(grid, topics, corpus.vocabulary_size(), lengths, Seed::new(3)).unwrap()
}

/// p(words, topics), by drawing the tokens one after another from the Polya urns.
fn joint_probability(corpus: &Corpus, topics: &[u16], priors: &Priors) -> f64 {
    let (alpha, beta, words) = (priors.alpha(), priors.beta(), corpus.vocabulary_size());
    let mut in_words = vec![vec![0.0; words]; alpha.len()];
    let mut topics = topics.iter().map(|&topic| usize::from(topic));
    let mut probability = 1.0;
    for document in corpus.documents() {
        let mut urn = alpha.to_vec();
        for (&word, topic) in document.iter().zip(&mut topics) {
            let counts = &mut in_words[topic];
            probability *= urn[topic] / urn.iter().sum::<f64>();
            probability *=
                (counts[word as usize] + beta) / (counts.iter().sum::<f64>() + words as f64 * beta);
            urn[topic] += 1.0;
            counts[word as usize] += 1.0;
        }
    }
    probability
}

#[test]
fn a_tiny_posterior_is_visited_as_enumeration_says() {
    const SWEEPS: u64 = 200_000;
    let corpus: Corpus = [vec![0, 1], vec![1, 2], vec![0]].into_iter().collect();
    let priors = Priors::new(vec![0.3, 0.9, 0.5], 0.2).unwrap();
    let mut chain = chain(&corpus, 3, 1);
    let mut visits = BTreeMap::new();
    for sweep in 0..SWEEPS {
        chain.sweep(&priors, Seed::new(sweep));
        *visits.entry(chain.grid.assignments(&corpus).concat()).or_insert(0.0) +=
            1.0 / SWEEPS as f64;
    }

    let states: Vec<Vec<u16>> = (0..3u16.pow(5))
        .map(|code| (0..5).map(|digit| code / 3u16.pow(digit) % 3).collect())
        .collect();
    let evidence: f64 = states.iter().map(|state| joint_probability(&corpus, state, &priors)).sum();
    let gap = |state| {
        (joint_probability(&corpus, state, &priors) / evidence - visits.get(state).unwrap_or(&0.0))
            .abs()
    };
    let total_variation = states.iter().map(|state: &Vec<u16>| gap(state)).sum::<f64>() / 2.0;
    assert!(total_variation < 0.015, "{total_variation}");
}

#[test]
fn the_smallest_grid_settles_where_the_exact_sampler_does() {
    // Six planted topics of unequal size, in about the fewest tokens that get a grid.
    let mut rng = Seed::new(9).rng();
    let mut document = || {
        let topic = rng.random_range(0..6u32).min(rng.random_range(0..6));
        [(); 10].map(|()| {
            if rng.random_bool(0.7) {
                topic * 40 + rng.random_range(0..40)
            } else {
                rng.random_range(0..12)
            }
        })
    };
    let corpus: Corpus = (0..1700).map(|_| document()).collect();
    let priors = Priors::symmetric(6, 0.5, 0.5).unwrap();
    let settled = |side| {
        let mut chain = chain(&corpus, 6, side);
        let likelihoods = (0..1500).map(|sweep| {
            chain.sweep(&priors, Seed::new(sweep));
            priors.log_likelihood(&chain.tallies()) / corpus.token_count() as f64
        });
        likelihoods.collect::<Vec<_>>()[500..].iter().sum::<f64>() / 1000.0
    };
    assert_abs_diff_eq!(settled(4), settled(1), epsilon = 0.005);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn sweeps_keep_the_tables_true_to_the_tokens(
        documents in prop::collection::vec(prop::collection::vec(0..9u32, 0..6), 1..12),
        topics in 1..40usize,
        side in 1..5usize,
    ) {
        let corpus: Corpus = documents.into_iter().chain([vec![0]]).collect();
        let priors = Priors::symmetric(topics, 0.4, 0.3).unwrap();
        let mut chain = chain(&corpus, topics, side);
        (0..3).for_each(|sweep| chain.sweep(&priors, Seed::new(sweep)));
        let expected = joint_probability(&corpus, &chain.grid.assignments(&corpus).concat(), &priors).ln();
        prop_assert!((priors.log_likelihood(&chain.tallies()) - expected).abs() < 1e-8);
    }
}
