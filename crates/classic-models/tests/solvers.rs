//! The linear models' fast paths against their plain ones.
#![allow(clippy::unwrap_used)]

#[expect(dead_code, reason = "shared with other tests")]
mod data;

use data::Table;
use topicmood_classic_models::{ClassWeights, Classifier, Features, Logistic, Solver};

fn widest_gap(left: &Logistic, right: &Logistic, features: Features<'_>) -> f64 {
    let [left, right] = [left, right].map(|model| model.predict_proba(&features).unwrap().concat());
    left.iter().zip(right).map(|(left, right)| (left - right).abs()).fold(0.0, f64::max)
}

#[test]
fn both_solvers_find_the_same_model() {
    // At the largest `c` the dual runs out of passes.
    for (classes, c) in [(2, 1.0), (3, 1e-6), (3, 0.1), (7, 2.0), (5, 100.0)] {
        let mut table = Table::posts(400, classes, 3);
        // The classes are uneven, and one has no examples.
        table.classes[..60].fill(0);
        table.classes.iter_mut().for_each(|class| *class += usize::from(classes > 2 && *class > 0));
        let weights = Vec::from_iter((0..400).map(|row| (row % 3) as f32));
        let params = Logistic::params().c(c).tolerance(1e-9).class_weights(ClassWeights::Balanced);
        let [dual, plain] = [Solver::Dual, Solver::Lbfgs].map(|solver| {
            params
                .clone()
                .solver(solver)
                .fit_weighted(table.dense(), &table.classes, &weights)
                .unwrap()
        });
        let gap = widest_gap(&dual, &plain, table.dense());
        assert!(gap < 0.01, "{classes} classes, c {c}: {gap}");
    }
}

#[test]
fn filled_rows_give_the_model_that_they_give_among_empty_columns() {
    // 87 columns take every width of the dense kernel, and 1,100 rows more than one task.
    let (rows, columns) = (1100, 87);
    let value = |cell: usize| (cell * cell % 1009) as f32 / 1009.0 - 0.5;
    let values = Vec::from_iter((0..rows * columns).map(value));
    let classes = Vec::from_iter((0..rows).map(|row| row * row / 7 % 5));
    let padded = |row: &[f32]| [row, &[0.0; 100]].concat();
    let spread = Table {
        values: values.chunks(columns).flat_map(padded).collect(),
        columns: columns + 100,
        classes,
    };
    let filled = Table { values, columns, classes: spread.classes.clone() };

    let params = Logistic::params().solver(Solver::Lbfgs).tolerance(1e-9);
    let [model, plain] =
        [&filled, &spread].map(|table| params.fit(table.dense(), &table.classes).unwrap());
    assert_eq!(params.fit(&filled.sparse(), &filled.classes).unwrap(), model);
    let found = model.predict_proba(&filled.dense()).unwrap();
    assert_eq!(model.predict_proba(&(&filled.sparse()).into()).unwrap(), found);
    let expected = plain.predict_proba(&spread.dense()).unwrap().concat();
    assert!(
        found
            .concat()
            .iter()
            .zip(expected)
            .all(|(found, expected)| (found - expected).abs() < 0.002)
    );
}

#[test]
fn columns_that_lie_far_from_zero_give_the_model_that_they_give_near_it() {
    let values =
        (0..600).map(|cell| (cell * cell % 17 + cell / 3 % 3 * (cell % 3) * 4) as f32 / 8.0);
    let near = Vec::from_iter(values.map(|value| value - 1.5));
    let far = Vec::from_iter(near.iter().map(|value| value + 2020.0));
    let classes = Vec::from_iter((0..200).map(|row| row % 3));
    for solver in [Solver::Lbfgs, Solver::Dual] {
        let [near, far] = [&near, &far].map(|values| {
            let features = Features::dense(values, 3).unwrap();
            let model = Logistic::params().solver(solver).fit(features, &classes).unwrap();
            model.predict_proba(&features).unwrap().concat()
        });
        assert!(near.iter().any(|&share| share > 0.9));
        assert!(near.iter().zip(far).all(|(near, far)| (near - far).abs() < 0.01), "{solver:?}");
    }
}
