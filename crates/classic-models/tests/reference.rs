//! Agreement with scikit-learn 1.9.1 and XGBoost 3.2.0 on a small table, and with plain twins.
#![allow(clippy::unwrap_used)]

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use topicmood_classic_models::{
    Boosting, ClassWeights, Classifier, Features, Forest, Knn, Logistic, Model, NaiveBayes, Svm,
    Tree,
};
use topicmood_core::likeliest;

/// Ninety rows of four columns. The class is the largest of the first columns, but in every fifth row.
struct Case {
    values: Vec<f32>,
    classes: Vec<usize>,
    weights: ClassWeights,
}

impl Case {
    fn new(count: usize) -> Self {
        let value = |row: usize, column: usize| match (row + column) % 3 {
            0 => 0.0,
            _ => ((row * row * (column + 3) + row * (7 * column + 5) + column) % 101) as f32 / 64.0,
        };
        let values: Vec<f32> = (0..360).map(|cell| value(cell / 4, cell % 4)).collect();
        let class = |row: usize| match row % 5 {
            0 => row % count,
            _ => likeliest(&values[4 * row..][..count]),
        };
        let weights = ClassWeights::Given([1.0, 2.0, 0.5][..count].to_vec());
        Self { classes: (0..90).map(class).collect(), values, weights }
    }

    fn features(&self) -> Features<'_> {
        Features::dense(&self.values, 4).unwrap()
    }
}

#[track_caller]
fn assert_close(found: &[f64], expected: &[f64], tolerance: f64) {
    let is_close = found.iter().zip(expected).all(|(one, other)| (one - other).abs() < tolerance);
    assert!(is_close && found.len() == expected.len(), "{found:?} is not {expected:?}");
}

/// Compares the probabilities of rows 1 and 5, with two classes and with three.
#[track_caller]
fn assert_twin<M: Model>(fit: impl Fn(&Case) -> M, two: [f64; 4], three: [f64; 6]) {
    for expected in [&two[..], &three] {
        let case = Case::new(expected.len() / 2);
        let shares = fit(&case).predict_proba(&case.features()).unwrap();
        assert_close(&[&shares[1][..], &shares[5]].concat(), expected, 1e-3);
    }
}

#[test]
fn naive_bayes_equals_multinomial_nb() {
    let params = |case: &Case| NaiveBayes::params().alpha(0.5).class_weights(case.weights.clone());
    assert_twin(
        |case| params(case).fit(case.features(), &case.classes).unwrap(),
        [0.3295, 0.6705, 0.7949, 0.2051],
        [0.2784, 0.6359, 0.0857, 0.6145, 0.2516, 0.1338],
    );
}

#[test]
fn logistic_equals_logistic_regression() {
    let params = |case: &Case| Logistic::params().c(2.0).class_weights(case.weights.clone());
    assert_twin(
        |case| params(case).fit(case.features(), &case.classes).unwrap(),
        [0.2694, 0.7306, 0.9177, 0.0823],
        [0.1803, 0.7393, 0.0804, 0.8899, 0.0294, 0.0807],
    );
}

#[test]
fn the_tree_equals_decision_tree_classifier() {
    let params = Tree::params().max_depth(2).min_leaf_rows(8);
    let params = |case: &Case| params.clone().class_weights(case.weights.clone());
    assert_twin(
        |case| params(case).fit(case.features(), &case.classes).unwrap(),
        [0.0714, 0.9286, 0.5, 0.5],
        [0.087, 0.8696, 0.0435, 0.0, 0.0, 1.0],
    );
}

#[test]
fn boosting_equals_xgboost() {
    let params = Boosting::params().trees(5).max_depth(2);
    let params = |case: &Case| params.clone().class_weights(case.weights.clone());
    assert_twin(
        |case| params(case).fit(case.features(), &case.classes).unwrap(),
        [0.2178, 0.7822, 0.6262, 0.3738],
        [0.2081, 0.7354, 0.0564, 0.6068, 0.1311, 0.2622],
    );
}

/// Calibration scales the weights, so the last class's are compared at length 1. The smaller `c` is
/// fitted by the dual, and the larger by the primal.
#[test]
fn both_svm_solvers_point_where_linear_svc_does() {
    for (count, c, expected) in [
        (2, 0.5, [-0.6185, 0.7483, -0.1159, 0.0096, 0.2096]),
        (2, 20.0, [-0.6227, 0.7463, -0.1165, 0.0199, 0.2035]),
        (3, 0.5, [-0.4461, -0.6689, 0.5239, 0.1369, -0.2456]),
        (3, 20.0, [-0.4768, -0.6932, 0.4935, 0.1595, -0.1522]),
    ] {
        let case = Case::new(count);
        let params = Svm::params().c(c).class_weights(case.weights.clone());
        let model = params.fit(case.features(), &case.classes).unwrap();
        let columns = (0..4).map(|column| model.linear().weights(column));
        let last =
            columns.chain([model.linear().intercepts()]).map(|all| f64::from(all[count - 1]));
        let length = last.clone().map(|weight| weight * weight).sum::<f64>().sqrt();
        assert_close(&last.map(|weight| weight / length).collect::<Vec<_>>(), &expected, 0.02);
    }
}

/// Rows of three small whole numbers, of either sign. The first is seldom used, and the last never zero.
fn rows() -> impl Strategy<Value = Vec<([f32; 3], usize)>> {
    let rare = prop_oneof![30 => Just(0), 1 => -3..4];
    let row = (rare, -3..4, 1..9).prop_map(|row| <[i32; 3]>::from(row).map(|value| value as f32));
    prop::collection::vec((row, 0..3_usize), 30..250)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_neighbours_are_those_of_a_plain_search(rows in rows(), count in 1..9_usize, offset in prop::sample::select(vec![0.0, 5000.0])) {
        // Each row is a class of its own, so the probabilities name the neighbours.
        let rows: Vec<_> = rows.iter().map(|&([a, b, c], _)| [a, b, c + offset]).collect();
        let (features, classes) = (Features::dense(rows.as_flattened(), 3)?, Vec::from_iter(0..rows.len()));
        let model = Knn::params().neighbours(count).fit(features, &classes)?;
        for (query, shares) in rows.iter().zip(model.predict_proba(&features)?) {
            let distance = |row: usize| (0..3).map(|column| (query[column] - rows[row][column]).powi(2) as u32).sum::<u32>();
            let mut all: Vec<_> = (0..rows.len()).map(distance).collect();
            let mut found: Vec<_> = (0..rows.len()).filter(|&row| shares[row] > 0.0).map(distance).collect();
            all.sort_unstable();
            found.sort_unstable();
            prop_assert_eq!(found, &all[..count]);
        }
    }

    #[test]
    fn unpruned_trees_give_each_row_the_classes_of_its_copies(rows in rows()) {
        let (values, classes): (Vec<_>, Vec<_>) = rows.iter().copied().unzip();
        let features = Features::dense(values.as_flattened(), 3)?;
        let tree = Tree::params().fit(features, &classes)?;
        let extra = Forest::extra_trees().trees(2).fit(features, &classes)?;
        for shares in [tree.predict_proba(&features)?, extra.predict_proba(&features)?] {
            for (own, shares) in values.iter().zip(shares) {
                let copies = rows.iter().filter(|row| row.0 == *own);
                let share = |class| copies.clone().filter(|row| row.1 == class).count() as f64 / copies.clone().count() as f64;
                assert_close(&shares, &[0, 1, 2].map(share), 1e-6);
            }
        }
    }

    #[test]
    fn a_stump_is_as_pure_as_the_best_of_all_splits(rows in rows()) {
        let (values, classes): (Vec<_>, Vec<_>) = rows.iter().copied().unzip();
        let features = Features::dense(values.as_flattened(), 3)?;
        let purity = |column: usize, threshold: f32| {
            let mut counts = [[0.0_f64; 3]; 2];
            rows.iter().for_each(|(row, class)| counts[usize::from(row[column] > threshold)][*class] += 1.0);
            let side = |side: &[f64; 3]| side.iter().map(|n| n * n).sum::<f64>() / side.iter().sum::<f64>().max(1.0);
            counts.iter().map(side).sum::<f64>()
        };
        let best = (0..36).map(|split| purity(split / 12, (split % 12) as f32 - 3.0)).fold(0.0, f64::max);
        let stump = Tree::params().max_depth(1).fit(features, &classes)?;
        let reached = |shares: Vec<Vec<f64>>| shares.iter().zip(&classes).map(|(shares, &class)| shares[class]).sum::<f64>();
        assert_close(&[reached(stump.predict_proba(&features)?)], &[best], 1e-4);
    }
}
