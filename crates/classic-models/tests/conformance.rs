//! The checks that every model must pass. Each runs once for each model.
#![allow(clippy::unwrap_used)]

mod data;

use std::fmt::Debug;

use data::{Table, accuracy};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::RngExt;
use topicmood_classic_models::sprs::CsMat;
use topicmood_classic_models::{
    Boosting, ClassWeights, ClassicError, Elm, Features, Forest, Knn, Logistic, MAX_CLASSES, Model,
    NaiveBayes, OneVsRest, Svm, Tree,
};
use topicmood_core::{ModelFile, ModelFileError, Seed, Threads, likeliest};

type Fit<M> = fn(Features<'_>, &[usize], ClassWeights) -> Result<M, ClassicError>;

struct Suite<M>(Fit<M>);

impl<M: Model + Debug + PartialEq + Send + Sync + 'static> Suite<M> {
    fn fit(&self, table: &Table) -> Result<M, ClassicError> {
        self.0(table.dense(), &table.classes, ClassWeights::Equal)
    }

    fn learns_two_three_and_six_classes(&self) {
        for classes in [2, 3, 6] {
            let model = self.fit(&Table::posts(600, classes, 1)).unwrap();
            let unseen = Table::posts(200, classes, 2);
            assert_eq!((model.classes(), model.columns()), (classes, unseen.columns));
            let accuracy = accuracy(&model, unseen.dense(), &unseen.classes);
            assert!(accuracy > 0.8, "{accuracy} with {classes} classes");
        }
    }

    fn sparse_and_dense_features_give_the_same(&self) {
        let (table, unseen) = (Table::posts(300, 3, 1), Table::posts(99, 3, 2));
        let model = self.fit(&table).unwrap();
        let sparse = self.0((&table.sparse()).into(), &table.classes, ClassWeights::Equal);
        assert_eq!(sparse.unwrap(), model);
        let by_sparse = model.predict_proba(&(&unseen.sparse()).into()).unwrap();
        assert_eq!(by_sparse, model.predict_proba(&unseen.dense()).unwrap());
    }

    fn the_thread_count_changes_nothing(&self) {
        let table = Table::posts(1100, 5, 1);
        let run = || {
            let model = self.fit(&table).unwrap();
            (saved(&model), model.predict_proba(&table.dense()).unwrap())
        };
        assert!(Threads::Exactly(1).run(run).unwrap() == Threads::Exactly(3).run(run).unwrap());
    }

    fn a_row_scores_the_same_alone(&self) {
        let (model, batch) = (self.fit(&Table::posts(300, 3, 1)).unwrap(), Table::posts(75, 3, 2));
        let together = model.predict_proba(&batch.dense()).unwrap();
        for (row, expected) in batch.values.chunks(batch.columns).zip(together) {
            let alone = Table { values: row.to_vec(), columns: batch.columns, classes: vec![0] };
            assert_eq!(model.predict_proba(&(&alone.sparse()).into()).unwrap(), [expected]);
        }
    }

    fn unseen_words_and_empty_rows_get_probabilities(&self) {
        let model = self.fit(&Table::posts(100, 3, 1)).unwrap();
        let mut values = vec![0.0; 2 * model.columns()];
        values[model.columns() - 1] = 3.0;
        assert_sound(&model, Features::dense(&values, model.columns()).unwrap());
        assert!(model.predict(&Features::dense(&[], model.columns()).unwrap()).unwrap().is_empty());
    }

    fn a_heavier_class_is_predicted_more(&self) {
        // Twenty equal rows of each value, of which three in five have class 0.
        let values = (0..60).map(|row| (1 + row / 20) as f32).collect();
        let classes: Vec<_> = (0..60).map(|row| usize::from(row % 5 >= 3)).collect();
        let table = Table { values, columns: 1, classes };
        for (weights, expected) in [(vec![1.0, 1.0], 0), (vec![1.0, 8.0], 1)] {
            let model =
                self.0(table.dense(), &table.classes, ClassWeights::Given(weights)).unwrap();
            assert_eq!(model.predict(&table.dense()).unwrap(), [expected; 60]);
        }
    }

    fn a_class_with_no_examples_is_never_predicted(&self) {
        let mut table = Table::posts(100, 2, 1);
        table.classes.iter_mut().for_each(|class| *class *= 2);
        let model = self.0(table.dense(), &table.classes, ClassWeights::Balanced).unwrap();
        assert!(model.predict_proba(&table.dense()).unwrap().iter().all(|shares| shares[1] == 0.0));
    }

    fn unusable_training_data_is_refused(&self) {
        let refusal = |values: &[f32], classes: &[usize]| {
            self.0(Features::dense(values, 1).unwrap(), classes, ClassWeights::Equal).unwrap_err()
        };
        assert!(matches!(refusal(&[], &[]), ClassicError::NoExamples));
        assert!(matches!(refusal(&[1.0, 2.0], &[1, 1]), ClassicError::OneClass));
        assert!(matches!(refusal(&[0.0, 0.0], &[0, 1]), ClassicError::NoFeatures));
        assert!(matches!(refusal(&[1.0], &[0, 1]), ClassicError::Length { found: 2, .. }));
        for class in [MAX_CLASSES, usize::MAX] {
            assert!(matches!(
                refusal(&[1.0, 2.0], &[0, class]),
                ClassicError::Class { row: 1, .. }
            ));
        }
        for value in [f32::NAN, f32::INFINITY, f32::MIN] {
            assert!(matches!(refusal(&[1.0, value], &[0, 1]), ClassicError::Value { row: 1, .. }));
        }
        let refusal = |matrix: CsMat<f32>| {
            self.0((&matrix).into(), &[0, 1], ClassWeights::Equal).unwrap_err()
        };
        assert!(matches!(refusal(CsMat::eye_csc(2)), ClassicError::ColumnMajor));
        let wide = CsMat::new((2, usize::MAX / 2), vec![0, 1, 1], vec![7], vec![1.0]);
        assert!(matches!(refusal(wide), ClassicError::TooLarge { .. }));
    }

    fn unusable_class_weights_are_refused(&self) {
        let table = Table::posts(20, 2, 1);
        for weights in [vec![1.0], vec![1.0, 0.0], vec![-1.0, 1.0], vec![1.0, f32::NAN]] {
            let error = self.0(table.dense(), &table.classes, ClassWeights::Given(weights));
            assert!(error.unwrap_err().to_string().contains("class weight"));
        }
    }

    fn unusable_batches_are_refused(&self) {
        let model = self.fit(&Table::posts(20, 2, 1)).unwrap();
        let (columns, mut values) = (model.columns(), vec![1.0; model.columns()]);
        let refusal = |batch: Features<'_>| model.predict(&batch).unwrap_err().to_string();
        assert!(refusal(Features::dense(&values, 1).unwrap()).contains("the features have 1"));
        values[2] = f32::NAN;
        assert!(refusal(Features::dense(&values, columns).unwrap()).contains("column 2 holds NaN"));
        assert!(refusal((&CsMat::eye_csc(columns)).into()).contains("to_csr"));
    }

    fn a_saved_model_comes_back_the_same(&self) {
        for classes in [2, 3] {
            let model = self.fit(&Table::posts(100, classes, 1)).unwrap();
            let bytes = saved(&model);
            assert_eq!(M::load(&bytes[..]).unwrap(), model);
            assert!(M::load(&bytes[..bytes.len() / 2]).is_err());
        }
        let mut other = Vec::new();
        ModelFile::new("topics").write(&mut other).unwrap();
        assert!(matches!(M::load(&other[..]), Err(ModelFileError::WrongKind { .. })));
    }

    /// The damage is done under a valid checksum, so only the model's own checks can find it.
    fn a_damaged_file_is_refused_or_harmless(&self) {
        let table = Table::posts(30, 3, 1);
        let (bytes, sparse) = (saved(&self.fit(&table).unwrap()), table.sparse());
        let (intact, names) = (ModelFile::read_any(&bytes[..]).unwrap(), section_names(&bytes));
        let (mut rng, mut refused) = (Seed::new(1).rng(), 0);
        for name in names.iter().cycle().take(600) {
            let (mut file, [how, place, pick]) = (intact.clone(), rng.random::<[u16; 3]>());
            let [how, place, pick] = [how, place, pick].map(usize::from);
            if let Ok(values) = file.floats(name) {
                let value = [f32::NAN, f32::MAX, f32::MIN, -1.0, 0.0][pick % 5];
                file.put_floats(name, &damaged(values, how, place, value));
            } else if let Ok(values) = file.integers(name) {
                let value = [0, 1, 2, 7, 40, u32::MAX][pick % 6];
                file.put_integers(name, &damaged(values, how, place, value));
            } else {
                file.put_json(name, &[0, 1, u64::from(u32::MAX), u64::MAX][pick % 4]).unwrap();
            }
            match M::restore(&file) {
                Ok(model) if model.columns() == table.columns => {
                    assert_sound(&model, table.dense());
                    assert_sound(&model, (&sparse).into());
                }
                Ok(model) => assert!(model.predict(&table.dense()).is_err()),
                Err(_) => refused += 1,
            }
        }
        assert!(refused > 100, "only {refused} were refused");
    }

    fn any_table_gives_a_sound_model_or_says_why_not(&self) {
        let extreme = vec![1e-45, 1e-20, 1.0, 1.0_f32.next_up(), 1e15, -1e15];
        let value = prop_oneof![3 => Just(0.0), 3 => 0.0..4.0_f32, 1 => -2.0..2.0_f32, 1 => prop::sample::select(extreme)];
        let config = ProptestConfig {
            cases: 64,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        };
        proptest!(config, |(rows in prop::collection::vec(([value.clone(), value], 0..4_usize), 2..14))| {
            let values = rows.iter().flat_map(|row| row.0).collect();
            let table = Table { values, columns: 2, classes: rows.iter().map(|row| row.1).collect() };
            match self.fit(&table) {
                Ok(model) => {
                    assert_sound(&model, table.dense());
                    assert_eq!(M::load(&saved(&model)[..]).unwrap(), model);
                }
                Err(ClassicError::OneClass | ClassicError::NoFeatures) => {}
                Err(ClassicError::Negative { .. }) if M::kind() == NaiveBayes::kind() => {}
                Err(error) => panic!("{error}"),
            }
        });
    }
}

fn assert_sound(model: &dyn Model, batch: Features<'_>) {
    let (shares, classes) = (model.predict_proba(&batch).unwrap(), model.predict(&batch).unwrap());
    assert_eq!((shares.len(), classes.len()), (batch.rows(), batch.rows()));
    for (shares, class) in shares.iter().zip(classes) {
        assert!(shares.len() == model.classes() && shares.iter().all(|&share| share >= 0.0));
        assert!((shares.iter().sum::<f64>() - 1.0).abs() < 1e-9, "{shares:?}");
        assert_eq!(shares[class], shares[likeliest(shares)]);
    }
}

fn saved(model: &impl Model) -> Vec<u8> {
    let mut bytes = Vec::new();
    model.save(&mut bytes).unwrap();
    bytes
}

/// From the JSON header of a safetensors file, which follows its length.
fn section_names(bytes: &[u8]) -> Vec<String> {
    let (length, rest) = bytes.split_first_chunk().unwrap();
    let header: serde_json::Map<_, _> =
        serde_json::from_slice(&rest[..u64::from_le_bytes(*length) as usize]).unwrap();
    header.keys().filter(|name| *name != "__metadata__").cloned().collect()
}

fn damaged<T>(mut values: Vec<T>, how: usize, place: usize, value: T) -> Vec<T> {
    let place = place % values.len();
    match how % 6 {
        0 => values.truncate(place),
        1 => values.insert(place, value),
        _ => values[place] = value,
    }
    values
}

macro_rules! conform {
    ($($model:ident: $fit:expr;)+) => {$(
        mod $model {
            use super::*;

            conform!(@ $fit =>
                learns_two_three_and_six_classes
                sparse_and_dense_features_give_the_same
                the_thread_count_changes_nothing
                a_row_scores_the_same_alone
                unseen_words_and_empty_rows_get_probabilities
                a_heavier_class_is_predicted_more
                a_class_with_no_examples_is_never_predicted
                unusable_training_data_is_refused
                unusable_class_weights_are_refused
                unusable_batches_are_refused
                a_saved_model_comes_back_the_same
                a_damaged_file_is_refused_or_harmless
                any_table_gives_a_sound_model_or_says_why_not
            );
        }
    )+};
    (@ $fit:expr => $($check:ident)+) => {$(
        #[test]
        fn $check() {
            Suite($fit).$check();
        }
    )+};
}

conform! {
    naive_bayes: |x, y, weights| NaiveBayes::params().class_weights(weights).fit(x, y);
    logistic: |x, y, weights| Logistic::params().class_weights(weights).fit(x, y);
    svm_by_primal: |x, y, weights| Svm::params().class_weights(weights).fit(x, y);
    svm_by_dual: |x, y, weights| Svm::params().c(0.1).class_weights(weights).fit(x, y);
    knn: |x, y, weights| Knn::params().class_weights(weights).fit(x, y);
    tree: |x, y, weights| Tree::params().class_weights(weights).fit(x, y);
    forest: |x, y, weights| Forest::params().trees(20).class_weights(weights).fit(x, y);
    extra_trees: |x, y, weights| Forest::extra_trees().trees(20).class_weights(weights).fit(x, y);
    boosting: |x, y, weights| Boosting::params().trees(10).class_weights(weights).fit(x, y);
    elm: |x, y, weights| Elm::params().hidden(40).class_weights(weights).fit(x, y);
    one_vs_rest: one_against_the_rest;
}

fn one_against_the_rest(
    features: Features<'_>,
    classes: &[usize],
    weights: ClassWeights,
) -> Result<OneVsRest<Logistic>, ClassicError> {
    // With two classes the first model's class 1 is the caller's class 0.
    let mut weights = weights;
    OneVsRest::fit(classes, |binary| {
        if let ClassWeights::Given(weights) = &mut weights {
            weights.reverse();
        }
        Logistic::params().class_weights(weights.clone()).fit(features, binary)
    })
}
