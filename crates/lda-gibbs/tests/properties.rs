//! What a model promises for any corpus and any counts.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use topicmood_core::Corpus;
use topicmood_lda_gibbs::Lda;

/// From the least prior that is accepted to the greatest.
fn prior() -> impl Strategy<Value = f64> {
    (-6..=6).prop_map(|power| 10f64.powi(power).max(1e-6))
}

fn count() -> impl Strategy<Value = f32> {
    prop_oneof![Just(0.0), Just(1e12), 0.0..100f32]
}

fn sums_to_one(shares: impl IntoIterator<Item = f64>) -> bool {
    let total =
        shares.into_iter().map(|share| (share >= 0.0).then_some(share)).sum::<Option<f64>>();
    total.is_some_and(|total| (total - 1.0).abs() < 1e-5)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_fit_keeps_every_token_and_is_the_same_on_any_threads_and_after_storage(
        documents in vec(vec(0..30u32, 0..12), 0..20),
        (topics, seed, threads) in (1..40usize, any::<u64>(), 2..5usize),
        // Many copies make a corpus large enough for a grid.
        copies in prop_oneof![9 => Just(1), 1 => Just(400)],
    ) {
        let once = documents.into_iter().chain([vec![0]]);
        let corpus: Corpus = std::iter::repeat_n(once, copies).flatten().collect();
        let params = Lda::params(topics).sweeps(13).samples(1).seed(seed);
        let (lda, assignments) = params.clone().threads(1).fit_with_assignments(&corpus)?;
        prop_assert!(assignments.iter().map(Vec::len).eq(corpus.documents().map(<[u32]>::len)));
        for (topic, share) in lda.topics_by_share() {
            let held = assignments.iter().flatten().filter(|&&held| usize::from(held) == topic).count();
            prop_assert_eq!(share, held as f64 / corpus.token_count() as f64);
            prop_assert!(sums_to_one(lda.word_probabilities(topic)));
        }
        prop_assert_eq!(&params.threads(threads).fit(&corpus)?, &lda);
        let mut bytes = Vec::new();
        lda.save(&mut bytes)?;
        prop_assert_eq!(Lda::load(&bytes[..])?, lda);
    }

    #[test]
    fn any_accepted_model_gives_shares_that_sum_to_one_alone_and_in_a_batch(
        topics in vec((prior(), [count(), count(), count()]), 1..20),
        beta in prior(),
        documents in vec(vec(0..5u32, 0..40), 1..10),
    ) {
        let alpha = topics.iter().map(|topic| topic.0).collect();
        let counts = (0..3).flat_map(|word| topics.iter().map(move |topic| topic.1[word])).collect();
        let lda = Lda::from_counts(alpha, beta, counts)?;
        let corpus: Corpus = documents.iter().cloned().collect();
        let batch = lda.transform(&corpus).into_iter().zip(lda.predict(&corpus));
        for (mut words, (shares, main)) in documents.into_iter().zip(batch) {
            prop_assert!(sums_to_one(shares.iter().copied().map(f64::from)), "{shares:?}");
            prop_assert_eq!(main.is_some(), words.iter().any(|&word| word < 3));
            words.reverse();
            prop_assert_eq!((lda.topic_shares(&words), lda.main_topic(&words)), (shares, main));
        }
        prop_assert!(lda.perplexity(&corpus).is_none_or(|perplexity| (0.999..f64::MAX).contains(&perplexity)));
    }
}
