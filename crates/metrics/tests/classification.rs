//! Classification scores and splits, against scikit-learn's.

use approx::assert_abs_diff_eq;
use serde::Deserialize;
use topicmood_metrics::{Confusion, MetricsError, Rates, Split};

#[derive(Deserialize)]
struct Case {
    truth: Vec<usize>,
    answers: Vec<usize>,
    accuracy: f64,
    kappa: f64,
    matrix: Vec<Vec<u64>>,
    classes: Vec<[f64; 3]>,
    r#macro: [f64; 3],
    weighted: [f64; 3],
    folds: Vec<Vec<usize>>,
    aside: Vec<usize>,
}

const CASES: &str = include_str!("sklearn/expected.json");

fn assert_rates(rates: Rates, expected: [f64; 3]) {
    assert_abs_diff_eq!(
        [rates.precision, rates.recall, rates.f1][..],
        expected[..],
        epsilon = 1e-12
    );
}

#[test]
fn scores_equal_scikit_learns_also_where_a_class_is_absent() {
    for case in serde_json::from_str::<Vec<Case>>(CASES).unwrap() {
        let confusion =
            Confusion::new(4, case.truth.into_iter().zip(case.answers.into_iter().map(Some)))
                .unwrap();
        assert_eq!(confusion.matrix(), case.matrix);
        assert_abs_diff_eq!(confusion.accuracy(), case.accuracy, epsilon = 1e-12);
        assert_abs_diff_eq!(confusion.kappa().unwrap(), case.kappa, epsilon = 1e-12);
        (0..4).for_each(|class| assert_rates(confusion.class(class), case.classes[class]));
        assert_rates(confusion.macro_average(), case.r#macro);
        assert_rates(confusion.weighted_average(), case.weighted);
    }
}

#[test]
fn splits_equal_scikit_learns() {
    for case in serde_json::from_str::<Vec<Case>>(CASES).unwrap() {
        let folds = Split::stratified_folds(&case.truth, 3, None).unwrap();
        assert_eq!(folds.iter().map(|fold| fold.test.clone()).collect::<Vec<_>>(), case.folds);
        assert_ne!(Split::stratified_folds(&case.truth, 3, Some(1)).unwrap(), folds);

        let split = Split::stratified(&case.truth, 0.3, 1).unwrap();
        let aside = |class| split.test.iter().filter(|&&index| case.truth[index] == class).count();
        assert_eq!((0..4).map(aside).collect::<Vec<_>>(), case.aside);
        assert_eq!(split.train.len() + split.test.len(), case.truth.len());
        assert_eq!(split, Split::stratified(&case.truth, 0.3, 1).unwrap());
        assert_ne!(split, Split::stratified(&case.truth, 0.3, 2).unwrap());
    }
}

#[test]
fn no_answer_is_a_miss_that_costs_no_precision() {
    let confusion =
        Confusion::new(2, [(0, Some(0)), (0, None), (1, Some(1)), (1, Some(1))]).unwrap();
    assert_rates(confusion.class(0), [1.0, 0.5, 2.0 / 3.0]);
    assert_eq!((confusion.accuracy(), confusion.unanswered()), (0.75, &[1, 0][..]));
}

#[test]
fn edge_cases_are_errors_or_plain_values() {
    assert!(matches!(
        Confusion::new(2, [(0, Some(2))]),
        Err(MetricsError::NoSuchClass { class: 2, .. })
    ));
    assert_eq!(Confusion::new(1, [(0, Some(0))]).unwrap().kappa(), None);
    assert_eq!(Confusion::new(2, []).unwrap().macro_average(), Rates::default());
    assert!(matches!(Split::stratified(&[0], f64::NAN, 1), Err(MetricsError::Share(_))));
    assert!(matches!(Split::stratified_folds(&[0, 1], 3, None), Err(MetricsError::Folds { .. })));
    assert_eq!(Split::stratified(&[0, 1], 0.9, 1).unwrap().train, [0, 1]);
    assert_eq!(Split::stratified(&[], 0.5, 1).unwrap().test, [0; 0]);
}
