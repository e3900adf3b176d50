//! Grouped splits, and the search over them.
#![cfg(test)]

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use topicmood_metrics::{Confusion, GridSearch, Groups, Metric, MetricsError, Split, Spread};

#[test]
fn the_spread_is_the_sample_deviation() {
    assert_eq!(Spread::of([0.5, 0.7, 0.9]).to_string(), "0.700 ± 0.200");
    assert_eq!(Spread::of([0.5]).to_string(), "0.500");
}

#[test]
fn the_best_mean_wins_and_a_nan_never_does() {
    let splits = Split::stratified_folds(&[0, 0, 1, 1], 2, None).unwrap();
    let candidates = [[f64::NAN, 1.0], [0.9, 0.1], [0.5, 0.75], [0.75, 0.5]];
    let score = |scores: &[f64; 2], split: &Split| Ok::<_, MetricsError>(scores[split.test[0]]);
    let search = GridSearch::run(&candidates, &splits, score).unwrap();
    assert_eq!((search.best, search.scores[1].mean), (2, 0.5));
    assert!(matches!(GridSearch::run(&[], &splits, score), Err(MetricsError::NothingToSearch)));
}

#[test]
fn one_vs_rest_accuracy_is_that_of_hilal_et_al() {
    // Their first run has 405 of 467 right in four classes, and reports 0.934.
    let pairs = (0..467).map(|n| (n % 4, Some((n + usize::from(n >= 405)) % 4)));
    let confusion = Confusion::new(4, pairs).unwrap();
    let figure = |name: &str| format!("{:.3}", name.parse::<Metric>().unwrap().of(&confusion));
    assert_eq!([figure("accuracy"), figure("one-vs-rest-accuracy")], ["0.867", "0.934"]);
}

#[test]
fn a_metric_is_read_as_it_is_printed_and_an_unknown_one_lists_them() {
    for metric in [Metric::MacroRecall, Metric::MacroF1, Metric::WeightedF1] {
        assert_eq!(metric.to_string().parse::<Metric>().unwrap(), metric);
    }
    assert!("auc".parse::<Metric>().unwrap_err().to_string().contains("macro-f1"));
}

#[test]
fn repeats_differ() {
    let splits = Groups::new((0..40).map(|n| (n, n % 2))).repeated(0.25, 2, 1).unwrap();
    assert!(splits[0] != splits[1] && splits[0].test.len() == 10);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_group_is_on_both_sides_and_no_example_is_lost(
        examples in prop::collection::vec((0..30_u8, 0..4_usize), 0..80),
        share in 0.0..0.99,
        seed: u64,
    ) {
        let groups = Groups::new(examples.iter().copied());
        let folds = groups.stratified_folds(3, seed).unwrap_or_default();
        if groups.count() >= 3 {
            prop_assert_eq!(folds.iter().map(|fold| fold.test.len()).sum::<usize>(), examples.len());
        }
        for Split { train, test } in groups.repeated(share, 2, seed).unwrap().into_iter().chain(folds) {
            prop_assert_eq!(train.len() + test.len(), examples.len());
            prop_assert!(train.iter().all(|&a| test.iter().all(|&b| examples[a].0 != examples[b].0)));
        }
    }
}
