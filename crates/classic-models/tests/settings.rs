//! What single models promise beyond the conformance suite.
#![allow(clippy::unwrap_used)]

mod data;

use std::ops::ControlFlow;

use data::{Table, accuracy};
use topicmood_classic_models::{
    Boosting, ClassicError, Classifier, Features, Forest, Knn, Logistic, Model, NaiveBayes,
    OneVsRest, Svm, Tree,
};
use topicmood_core::{ModelFileError, Monitor};

#[test]
fn each_bad_setting_is_named() {
    let table = Table::posts(20, 2, 1);
    macro_rules! refuses {
        ($($params:expr => $name:literal,)+) => {$(
            let message = $params.fit(table.dense(), &table.classes).unwrap_err().to_string();
            assert!(message.contains(concat!($name, " must be from")), "{message}");
        )+};
    }
    refuses! {
        NaiveBayes::params().alpha(0.0) => "alpha",
        Logistic::params().c(f64::NAN) => "c",
        Logistic::params().tolerance(-1.0) => "tolerance",
        Svm::params().c(0.0) => "c",
        Svm::params().threads(0) => "thread count",
        Knn::params().neighbours(0) => "neighbours",
        Tree::params().max_depth(0) => "max_depth",
        Tree::params().min_leaf_rows(0) => "min_leaf_rows",
        Tree::params().max_bins(1) => "max_bins",
        Forest::params().trees(usize::MAX) => "trees",
        Forest::params().columns_per_split(0) => "columns_per_split",
        Boosting::params().trees(0) => "trees",
        Boosting::params().max_depth(0) => "max_depth",
        Boosting::params().learning_rate(f64::INFINITY) => "learning rate",
        Boosting::params().lambda(-1.0) => "lambda",
        Boosting::params().min_child_weight(f64::NAN) => "min_child_weight",
    }
}

#[test]
fn the_monitor_cancels_every_slow_fit() {
    let (table, stop) = (Table::posts(20, 2, 1), Monitor::new(|_| ControlFlow::Break(())));
    macro_rules! cancels {
        ($($params:expr),+) => {$(
            let fitted = $params.monitor(stop.clone()).fit(table.dense(), &table.classes);
            assert!(matches!(fitted, Err(ClassicError::Cancelled(_))));
        )+};
    }
    cancels!(Logistic::params(), Svm::params().c(0.1), Svm::params().c(100.0));
    cancels!(Tree::params(), Forest::params(), Boosting::params());
}

#[test]
fn another_seed_grows_another_forest() {
    let table = Table::posts(50, 2, 1);
    for params in [Forest::params().trees(2), Forest::extra_trees().trees(2)] {
        let fit = |seed| params.clone().seed(seed).fit(table.dense(), &table.classes).unwrap();
        assert!(fit(1) == fit(1) && fit(1) != fit(2));
    }
}

#[test]
fn a_ragged_slice_is_refused() {
    for columns in [0, 2] {
        assert!(matches!(Features::dense(&[1.0; 3], columns), Err(ClassicError::Ragged { .. })));
    }
}

#[test]
fn naive_bayes_names_a_negative_count() {
    let features = Features::dense(&[1.0, 0.0, 2.0, -1.0], 2).unwrap();
    let error = NaiveBayes::params().fit(features, &[0, 1]).unwrap_err();
    assert!(matches!(error, ClassicError::Negative { row: 1, column: 1, .. }));
}

#[test]
fn an_example_weight_counts_as_copies() {
    let (params, features) =
        (Logistic::params(), Features::dense(&[1.0, 2.0, 3.0, 9.0], 1).unwrap());
    let weighted = params.fit_weighted(features, &[0, 1, 0, 1], &[1.0, 2.0, 1.0, 0.0]).unwrap();
    let copied = params.fit(Features::dense(&[1.0, 2.0, 2.0, 3.0], 1).unwrap(), &[0, 1, 1, 0]);
    let shares = [weighted, copied.unwrap()].map(|model| model.predict_proba(&features).unwrap());
    assert!(shares[0].iter().zip(&shares[1]).all(|(one, other)| (one[0] - other[0]).abs() < 1e-3));
    for weights in [&[1.0; 3][..], &[1.0, -1.0, 1.0, 1.0], &[f32::NAN; 4], &[1.0, 0.0, 1.0, 0.0]] {
        assert!(params.fit_weighted(features, &[0, 1, 0, 1], weights).is_err());
    }
}

#[test]
fn the_weights_add_up_to_the_scores() {
    let table = Table::posts(100, 2, 1);
    let model = Svm::params().fit(table.dense(), &table.classes).unwrap();
    let gap = |pair: &[f32]| f64::from(pair[1] - pair[0]);
    let part = |(column, value)| f64::from(value) * gap(model.linear().weights(column));
    let odds = gap(model.linear().intercepts()) + table.dense().row(0).map(part).sum::<f64>();
    let shares = &model.predict_proba(&(&table.sparse()).into()).unwrap()[0];
    assert!((odds - (shares[1] / shares[0]).ln()).abs() < 1e-5);
    assert!(model.linear().weights(table.columns).is_empty());
}

#[test]
fn the_svm_is_about_as_sure_as_it_is_right_at_any_c() {
    let noisy = |rows, seed| {
        let mut table = Table::posts(rows, 3, seed);
        table.classes.iter_mut().step_by(4).for_each(|class| *class = (*class + 1) % 3);
        table
    };
    let (table, unseen) = (noisy(1500, 1), noisy(2000, 2));
    for c in [0.001, 0.5, 100.0] {
        let model = Svm::params().c(c).fit(table.dense(), &table.classes).unwrap();
        let shares = model.predict_proba(&unseen.dense()).unwrap();
        let sure: f64 =
            shares.iter().map(|shares| shares.iter().copied().fold(0.0, f64::max)).sum();
        let right = accuracy(&model, unseen.dense(), &unseen.classes);
        assert!((sure / 2000.0 - right).abs() < 0.07, "c {c}: {sure} of 2000 against {right}");
    }
}

#[test]
fn logistic_regression_learns_from_features_in_very_different_units() {
    let scaled = |rows, seed| {
        let mut table = Table::posts(rows, 3, seed);
        table.values.iter_mut().step_by(2).for_each(|value| *value = 1e4 * *value + 3e4);
        table
    };
    let (table, unseen) = (scaled(1000, 1), scaled(300, 2));
    let logistic = Logistic::params().fit(table.dense(), &table.classes).unwrap();
    assert!(accuracy(&logistic, unseen.dense(), &unseen.classes) > 0.9);
}

#[test]
fn one_against_the_rest_refuses_a_file_of_other_models() {
    let (table, mut bytes) = (Table::posts(30, 3, 1), Vec::new());
    let model = OneVsRest::fit(&table.classes, |binary| Svm::params().fit(table.dense(), binary));
    model.unwrap().save(&mut bytes).unwrap();
    let loaded = OneVsRest::<Logistic>::load(&bytes[..]);
    assert!(matches!(loaded, Err(ModelFileError::WrongKind { found, .. }) if found == "svm"));
}
