//! What both trainers promise, on made-up corpora.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use approx::assert_abs_diff_eq;
use rand::RngExt;
use topicmood_core::{Corpus, Monitor, Seed};
use topicmood_word_vectors::{Glove, SkipGram, TrainError, WordVectors, cosine};

const THEMES: u32 = 5;

/// Each document draws mostly on one theme, and word `id` belongs to theme `id % THEMES`.
fn themed() -> (Corpus, Vec<String>) {
    let (mut corpus, mut rng) = (Corpus::default(), Seed::default().rng());
    for document in 0..3000 {
        corpus.push((0..8).map(|_| {
            let theme =
                if rng.random_bool(0.1) { rng.random_range(0..THEMES) } else { document % THEMES };
            rng.random_range(0..20) * THEMES + theme
        }));
    }
    (corpus, (0..20 * THEMES).map(|id| format!("{} {id}", id % THEMES)).collect())
}

fn corpus_of(documents: &[&[u32]]) -> Corpus {
    documents.iter().map(|document| document.iter().copied()).collect()
}

fn rejected_setting(result: Result<WordVectors, TrainError>) -> &'static str {
    match result {
        Err(TrainError::Setting { name, .. }) => name,
        other => panic!("{other:?}"),
    }
}

macro_rules! conformance {
    ($module:ident, $trainer:ident) => {
        mod $module {
            use super::*;

            #[test]
            fn every_words_neighbours_share_its_theme() {
                let (corpus, words) = themed();
                for dimension in [10, 100] {
                    let vectors = $trainer::params().dimension(dimension).fit(&corpus, &words);
                    let vectors = vectors.unwrap();
                    for word in &words {
                        let neighbours = vectors.neighbours(word, 19);
                        let alike = neighbours.iter().filter(|near| near.word[..1] == word[..1]);
                        assert_eq!(alike.count(), 19, "{word} at {dimension}");
                    }
                }
            }

            #[test]
            fn the_seed_decides_the_vectors_and_the_thread_count_does_not() {
                let (corpus, words) = themed();
                let fit = |seed, threads| {
                    let params = $trainer::params().epochs(2).seed(seed);
                    params.threads(threads).fit(&corpus, &words).unwrap()
                };
                for threads in [1, 2, 3, 8] {
                    assert_eq!(fit(7, threads), fit(7, 1));
                }
                assert_ne!(fit(8, 1), fit(7, 1));
            }

            #[test]
            fn tiny_and_lopsided_corpora_give_vectors_most_frequent_word_first() {
                let words = ["😷", "بخار", "unused"];
                let params = $trainer::params().min_count(0).dimension(3);
                let fit = |documents| params.fit(&corpus_of(documents), &words).unwrap();
                assert_eq!(fit(&[&[], &[0, 1], &[1]]).words(), ["بخار", "😷"]);
                assert_eq!(fit(&[&[1; 5000]]).words(), ["بخار"]);
            }

            #[test]
            fn rare_words_get_no_vector() {
                let corpus = corpus_of(&[&[0, 0, 1, 0, 0, 0, 1, 1, 1]]);
                assert_eq!($trainer::params().fit(&corpus, &["a", "b"]).unwrap().words(), ["a"]);
            }

            #[test]
            fn input_that_cannot_be_learned_from_is_an_error() {
                let error = |documents: &[&[u32]], words: &[&str]| {
                    $trainer::params().min_count(1).fit(&corpus_of(documents), words).unwrap_err()
                };
                assert!(matches!(error(&[], &[]), TrainError::TooLittleText { min_count: 1 }));
                assert!(matches!(error(&[&[0], &[0]], &["a"]), TrainError::TooLittleText { .. }));
                assert!(matches!(
                    error(&[&[0, 1]], &["a"]),
                    TrainError::MissingWords { ids: 2, .. }
                ));
                assert!(matches!(error(&[&[0, 1]], &["a", "a"]), TrainError::RepeatedWord(_)));
            }

            #[test]
            fn each_setting_out_of_range_is_named() {
                let (corpus, words) = themed();
                let rejected = |params: $trainer| rejected_setting(params.fit(&corpus, &words));
                assert_eq!(rejected($trainer::params().dimension(0)), "dimension");
                assert_eq!(rejected($trainer::params().window(usize::MAX)), "window");
                assert_eq!(rejected($trainer::params().epochs(0)), "epochs");
                assert_eq!(rejected($trainer::params().learning_rate(f32::NAN)), "learning_rate");
            }

            #[test]
            fn the_monitor_hears_of_the_end_and_can_cancel() {
                let (corpus, words) = themed();
                let last = Arc::new(Mutex::new(None));
                let heard = Arc::clone(&last);
                let listener = Monitor::new(move |progress| {
                    *heard.lock().unwrap() = Some(progress);
                    ControlFlow::Continue(())
                });
                $trainer::params().epochs(2).monitor(listener).fit(&corpus, &words).unwrap();
                let last = last.lock().unwrap().unwrap();
                assert_eq!(Some(last.done), last.total);

                let params = $trainer::params().monitor(Monitor::new(|_| ControlFlow::Break(())));
                assert!(matches!(params.fit(&corpus, &words), Err(TrainError::Cancelled(_))));
            }
        }
    };
}

conformance!(skip_gram, SkipGram);
conformance!(glove, Glove);

#[test]
fn each_trainers_own_settings_are_checked() {
    let (corpus, words) = themed();
    let skip_gram = |params: SkipGram| rejected_setting(params.fit(&corpus, &words));
    assert_eq!(skip_gram(SkipGram::params().negatives(0)), "negatives");
    assert_eq!(skip_gram(SkipGram::params().subsample(-1.0)), "subsample");
    assert_eq!(
        rejected_setting(Glove::params().saturation(0.0).fit(&corpus, &words)),
        "saturation"
    );
}

#[test]
fn words_that_never_meet_but_share_their_contexts_become_alike() {
    let corpus = corpus_of(&[&[0, 2][..], &[1, 2], &[3, 4]].repeat(1000));
    let vectors =
        SkipGram::params().subsample(0.0).fit(&corpus, &["a", "b", "c", "d", "e"]).unwrap();
    let of = |word| vectors.get(word).unwrap();
    assert_abs_diff_eq!(cosine(of("a"), of("b")), 1.0, epsilon = 0.02);
    assert!(cosine(of("a"), of("d")) < 0.7);
}

#[test]
fn vectors_can_be_shared_between_threads() {
    let vectors = Arc::new(WordVectors::from_rows(1, [("a", [1.0])]).unwrap());
    assert_eq!(std::thread::spawn(move || vectors.len()).join().unwrap(), 1);
}
