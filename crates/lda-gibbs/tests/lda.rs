//! The public behaviour of the topic model.

use std::ops::ControlFlow;

use approx::{assert_abs_diff_eq, assert_relative_eq};
use rand::RngExt;
use topicmood_core::{Monitor, Seed};
use topicmood_lda_gibbs::{Corpus, Lda, LdaError};

const WORDS_A_TOPIC: u32 = 25;

/// Documents from the model itself, through its Polya urn. Each topic has words of its own.
fn planted(alpha: &[f64], documents: usize, seed: u64) -> Corpus {
    let mut rng = Seed::new(seed).rng();
    let mut document = || {
        let mut urn = alpha.to_vec();
        [(); 20].map(|()| {
            let mut rest = rng.random::<f64>() * urn.iter().sum::<f64>();
            let passed = |weight: &&f64| {
                rest -= **weight;
                rest >= 0.0
            };
            let topic = urn.iter().take_while(passed).count().min(urn.len() - 1);
            urn[topic] += 1.0;
            topic as u32 * WORDS_A_TOPIC + rng.random_range(0..WORDS_A_TOPIC)
        })
    };
    (0..documents).map(|_| document()).collect()
}

fn two_topics() -> Result<Lda, LdaError> {
    // Word 0 is common to both; 1 and 2 belong to the first topic, and 3 to the second.
    Lda::from_counts(vec![0.1, 0.1], 0.01, vec![50.0, 150.0, 30.0, 0.0, 20.0, 0.0, 0.0, 150.0])
}

#[test]
fn planted_topics_and_their_alphas_are_recovered() {
    let alpha = [0.4, 0.2, 0.1, 0.1, 0.05];
    // With and without a grid.
    for documents in [700, 4000] {
        // Any one chain may stick with two topics merged, so take the likeliest of a few.
        let corpus = planted(&alpha, documents, 1);
        let chains =
            (1..=6).map(|seed| Lda::params(5).sweeps(300).seed(seed).fit(&corpus).unwrap());
        let lda = chains
            .max_by(|a, b| a.trace()[29].log_likelihood.total_cmp(&b.trace()[29].log_likelihood))
            .unwrap();
        let mut found = Vec::new();
        for topic in 0..5 {
            let source = (lda.top_words(topic, 1)[0].word / WORDS_A_TOPIC) as usize;
            let own = &lda.word_probabilities(topic)[source * WORDS_A_TOPIC as usize..]
                [..WORDS_A_TOPIC as usize];
            assert!(own.iter().sum::<f64>() > 0.95, "{own:?}");
            assert_relative_eq!(lda.alpha()[topic], alpha[source], max_relative = 0.2);
            found.push(source);
        }
        assert_eq!(found[lda.topics_by_share()[0].0], 0);
        found.sort();
        assert_eq!(found, [0, 1, 2, 3, 4]);
    }
}

#[test]
fn fixed_priors_stay_and_learned_ones_explain_the_corpus_better() {
    let corpus = planted(&[1.0, 0.5, 0.1], 500, 2);
    let params = Lda::params(3).sweeps(205);
    let (fixed, learned) =
        (params.clone().learn_priors(false).fit(&corpus).unwrap(), params.fit(&corpus).unwrap());
    assert_eq!((fixed.alpha(), fixed.beta()), (&[0.1; 3][..], 0.01));
    assert_eq!(
        fixed.trace().iter().map(|point| point.sweep).collect::<Vec<_>>(),
        (5..=205).step_by(10).collect::<Vec<_>>()
    );
    assert!(fixed.trace()[20].log_likelihood > fixed.trace()[0].log_likelihood);
    assert!(learned.trace()[20].log_likelihood > fixed.trace()[20].log_likelihood);
}

#[test]
fn the_model_is_the_mean_of_the_last_states() {
    let corpus = planted(&[0.5; 3], 40, 3);
    let params = Lda::params(4).learn_priors(false).burn_in(0);
    let mut counts = vec![0.0; corpus.vocabulary_size() * 4];
    for sweeps in [20, 30] {
        let (_, topics) = params.clone().sweeps(sweeps).fit_with_assignments(&corpus).unwrap();
        for (&word, topic) in corpus.documents().flatten().zip(topics.concat()) {
            counts[word as usize * 4 + usize::from(topic)] += 0.5;
        }
    }
    let (averaged, expected) = (
        params.sweeps(30).samples(2).fit(&corpus).unwrap(),
        Lda::from_counts(vec![0.1; 4], 0.01, counts).unwrap(),
    );
    (0..4).for_each(|topic| {
        assert_eq!(averaged.word_probabilities(topic), expected.word_probabilities(topic))
    });
}

#[test]
fn the_seed_decides_the_model_and_the_thread_count_does_not() {
    let corpus = planted(&[0.1; 20], 5000, 4);
    let fit = |seed, threads| {
        Lda::params(20)
            .sweeps(30)
            .seed(seed)
            .threads(threads)
            .fit_with_assignments(&corpus)
            .unwrap()
    };
    assert!(fit(1, 1) == fit(1, 2) && fit(1, 1) == fit(1, 8));
    assert!(fit(1, 1) != fit(2, 1));
}

#[test]
fn counts_beyond_a_byte_and_beyond_a_short_do_not_wrap() {
    for (length, copies) in [(255, 1), (256, 1), (255, 300), (300, 300), (70_000, 1)] {
        let corpus: Corpus =
            std::iter::repeat_n(vec![0; length], copies).chain([vec![1, 2]]).collect();
        let lda = Lda::params(1).sweeps(2).learn_priors(false).fit(&corpus).unwrap();
        let tokens = (length * copies) as f64;
        assert_relative_eq!(
            lda.word_probabilities(0)[1],
            1.01 / (tokens + 2.03),
            max_relative = 1e-9
        );
        // With one topic, documents add nothing to the likelihood, unless their counts are wrong.
        assert_abs_diff_eq!(lda.trace()[0].log_likelihood, 0.0, epsilon = 0.1);
    }
}

#[test]
fn inferred_shares_are_close_to_the_exact_posterior_mean() {
    let lda = two_topics().unwrap();
    let (words, probabilities) =
        ([0, 0, 1, 3], [lda.word_probabilities(0), lda.word_probabilities(1)]);
    let (mut evidence, mut mean) = (0.0, 0.0);
    for state in 0..16 {
        let (mut urn, mut weight) = ([0.1, 0.1], 1.0);
        for (position, &word) in words.iter().enumerate() {
            let topic = state >> position & 1;
            weight *= urn[topic] * probabilities[topic][word as usize];
            urn[topic] += 1.0;
        }
        evidence += weight;
        mean += weight * urn[0] / 4.2;
    }
    assert_abs_diff_eq!(f64::from(lda.topic_shares(&words)[0]), mean / evidence, epsilon = 0.02);
}

#[test]
fn unknown_words_are_passed_over_and_shares_sum_to_one() {
    let lda = two_topics().unwrap();
    let shares = lda.topic_shares(&[9, 8, 7, 6, 3, 99, 5, 4, 10]);
    assert_eq!(shares, lda.topic_shares(&[3]));
    assert_abs_diff_eq!(shares.iter().sum::<f32>(), 1.0, epsilon = 1e-6);
    assert_eq!(
        (lda.main_topic(&[3]).unwrap().topic, lda.main_topic(&[9]), lda.main_topic(&[])),
        (1, None, None)
    );
}

#[test]
fn a_document_gets_the_same_topics_alone_in_a_batch_and_reordered() {
    let corpus = planted(&[0.3; 20], 200, 5);
    let lda = Lda::params(20).sweeps(50).fit(&corpus).unwrap();
    let reversed: Vec<u32> = corpus.document(8).iter().rev().copied().collect();
    assert_eq!(lda.transform(&corpus)[8], lda.topic_shares(&reversed));
    assert_eq!(lda.predict(&corpus)[8], lda.main_topic(&reversed));
}

#[test]
fn a_uniform_model_over_eight_words_has_perplexity_eight() {
    let lda = Lda::from_counts(vec![0.3, 0.1, 2.0], 0.01, vec![5.0; 24]).unwrap();
    let held_out: Corpus = [vec![0, 7, 3], vec![], vec![5], vec![99, 2]].into_iter().collect();
    assert_relative_eq!(lda.perplexity(&held_out).unwrap(), 8.0, max_relative = 1e-5);
    assert_eq!(lda.perplexity(&[vec![99]].into_iter().collect()), None);
}

#[test]
fn the_right_topic_count_predicts_held_out_words_better_than_one_topic() {
    let (training, held_out) = (planted(&[0.05; 4], 400, 6), planted(&[0.05; 4], 100, 7));
    let perplexity = |topics| {
        Lda::params(topics).sweeps(200).fit(&training).unwrap().perplexity(&held_out).unwrap()
    };
    assert!(perplexity(4) < 45.0 && perplexity(1) > 95.0, "{} {}", perplexity(4), perplexity(1));
}

#[test]
fn relevance_demotes_a_word_that_is_common_everywhere() {
    let lda = two_topics().unwrap();
    let ids =
        |lambda| lda.relevant_words(0, 9, lambda).iter().map(|top| top.word).collect::<Vec<_>>();
    assert_eq!((ids(1.0), ids(0.2)), (vec![0, 1, 2], vec![1, 2, 0]));
    assert_eq!(lda.topics_by_share(), [(1, 0.75), (0, 0.25)]);
}

#[test]
fn a_saved_model_loads_unchanged() {
    fn shareable<T: Send + Sync>(value: T) -> T {
        value
    }
    let lda = shareable(Lda::params(3).sweeps(40).fit(&planted(&[0.2; 3], 50, 8)).unwrap());
    let mut bytes = Vec::new();
    lda.save(&mut bytes).unwrap();
    assert_eq!(Lda::load(&bytes[..]).unwrap(), lda);
}

#[test]
fn bad_settings_are_refused_by_name() {
    let corpus = planted(&[1.0], 2, 9);
    assert!(matches!(Lda::params(0).fit(&corpus), Err(LdaError::TopicCount(0))));
    assert!(matches!(Lda::params(usize::MAX).fit(&corpus), Err(LdaError::TopicCount(_))));
    assert!(matches!(
        Lda::params(2).alpha(f64::NAN).fit(&corpus),
        Err(LdaError::Prior { name: "alpha", .. })
    ));
    assert!(matches!(
        Lda::params(2).beta(0.0).fit(&corpus),
        Err(LdaError::Prior { name: "beta", .. })
    ));
    assert!(matches!(Lda::params(2).sweeps(0).fit(&corpus), Err(LdaError::TooFewSweeps { .. })));
    assert!(matches!(
        Lda::params(2).burn_in(1000).fit(&corpus),
        Err(LdaError::TooFewSweeps { .. })
    ));
    assert!(matches!(Lda::params(2).samples(0).fit(&corpus), Err(LdaError::NoSamples)));
    assert!(matches!(Lda::params(2).threads(0).fit(&corpus), Err(LdaError::Threads(_))));
    assert!(matches!(
        Lda::params(2).fit(&[vec![], vec![]].into_iter().collect()),
        Err(LdaError::NoWords)
    ));
    assert!(matches!(
        Lda::from_counts(vec![1.0; 2], 1.0, vec![1.0; 3]),
        Err(LdaError::Counts { .. })
    ));
    assert!(matches!(
        Lda::from_counts(vec![1.0], 1.0, vec![f32::NAN]),
        Err(LdaError::Counts { .. })
    ));
}

#[test]
fn the_monitor_can_cancel() {
    let monitor = Monitor::new(|progress| {
        if progress.done < 3 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    let result = Lda::params(2).sweeps(usize::MAX).monitor(monitor).fit(&planted(&[1.0], 2, 9));
    assert!(matches!(result, Err(LdaError::Cancelled(_))));
}

#[test]
fn a_model_knows_how_often_each_word_occurred() -> Result<(), LdaError> {
    let corpus: Corpus = [vec![0, 2, 2], vec![2, 3]].into_iter().collect();
    assert_eq!(Lda::params(3).sweeps(20).fit(&corpus)?.word_counts(), [1.0, 0.0, 3.0, 1.0]);
    Ok(())
}
