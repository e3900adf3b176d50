//! Coherence at its edges.

use approx::assert_abs_diff_eq;
use topicmood_core::Corpus;
use topicmood_metrics::{Coherence, MetricsError};

fn measures() -> [Coherence; 3] {
    [Coherence::c_v(), Coherence::npmi(), Coherence::umass()]
}

fn corpus(documents: &[&[u32]]) -> Corpus {
    documents.iter().map(|document| document.iter().copied()).collect()
}

#[test]
fn a_missing_word_is_counted_and_lowers_a_finite_score() {
    let corpus = corpus(&[&[0, 2], &[]]);
    for coherence in measures() {
        // Word 1 is inside the vocabulary, and the other beyond it.
        let scores =
            coherence.score(&corpus, &[&[0, 2][..], &[0, 2, 1], &[u32::MAX, 0, 2]]).unwrap();
        assert_eq!(scores.missing_words, 2);
        assert!(scores.mean.is_finite());
        assert!(scores.per_topic[1] < scores.per_topic[0]);
        assert_abs_diff_eq!(scores.per_topic[1], scores.per_topic[2], epsilon = 1e-12);
    }
}

#[test]
fn words_always_together_beat_words_never_together() {
    let in_some_windows = corpus(&[&[0, 1, 2], &[2, 0, 1], &[3], &[4], &[5]]);
    let in_every_window = corpus(&[&[0, 1, 2, 3], &[0, 1, 2, 4], &[0, 1, 2, 5]]);
    for corpus in [in_some_windows, in_every_window] {
        for (coherence, best) in measures().into_iter().zip([1.0, 1.0, 0.0]) {
            let scores = coherence.score(&corpus, &[[0, 1, 2], [3, 4, 5]]).unwrap().per_topic;
            assert_abs_diff_eq!(scores[0], best, epsilon = 1e-9);
            assert!(scores[1] < best - 0.5, "{coherence:?}: {scores:?}");
        }
    }
}

#[test]
fn a_word_stays_in_the_window_while_a_copy_of_it_does() {
    // The windows are 0 0 2 and 0 2 1: word 1 is in half of those that hold word 0.
    let scores = Coherence::umass().window(3).score(&corpus(&[&[0, 0, 2, 1]]), &[[0, 1]]).unwrap();
    assert_abs_diff_eq!(scores.mean, 0.5_f64.ln(), epsilon = 1e-9);
}

#[test]
fn a_topic_without_a_pair_scores_the_floor() {
    for (coherence, floor) in measures().into_iter().zip([0.0, -1.0, 1e-12_f64.ln()]) {
        let scores = coherence.score(&corpus(&[&[0, 1]]), &[vec![0], vec![]]).unwrap();
        assert_eq!(scores.per_topic, [floor; 2]);
    }
}

#[test]
fn neither_threads_nor_other_topics_change_a_score() {
    // Enough tokens for several shards on one thread.
    let corpus: Corpus =
        (0..9000_u32).map(|d| (0..d % 90).map(move |i| (d * 31 + i * i) % 997)).collect();
    let topics: Vec<Vec<u32>> = (0..50).map(|t| (0..10).map(|i| t * 7 + i * 3).collect()).collect();
    for coherence in measures() {
        let on = |threads| coherence.threads(threads).score(&corpus, &topics);
        let scores = on(1).unwrap();
        assert_eq!([on(3).unwrap(), on(8).unwrap()], [scores.clone(), scores.clone()]);
        assert_eq!(coherence.score(&corpus, &topics[9..10]).unwrap().mean, scores.per_topic[9]);
    }
}

#[test]
fn each_unusable_input_has_its_own_error() {
    let (corpus, c_v) = (corpus(&[&[0, 1]]), Coherence::c_v());
    let too_long: Vec<u32> = (0..10_000).collect();
    let no_threads = c_v.threads(0);
    assert!(matches!(c_v.score(&Corpus::default(), &[[0, 1]]), Err(MetricsError::NoDocuments)));
    assert!(matches!(c_v.score(&corpus, &[[0; 2]; 0]), Err(MetricsError::NoWords)));
    assert!(matches!(c_v.score(&corpus, &[too_long]), Err(MetricsError::TooManyPairs(49_995_000))));
    assert!(matches!(no_threads.score(&corpus, &[[0, 1]]), Err(MetricsError::Threads(_))));
    assert!(matches!(
        c_v.window(1).score(&corpus, &[[0, 1]]),
        Err(MetricsError::WindowTooSmall(1))
    ));
    assert!(matches!(
        c_v.score(&corpus, &[[0, 1, 2], [1, 0, 1]]),
        Err(MetricsError::RepeatedWord { topic: 1, word: 1 })
    ));
}
