use std::ops::ControlFlow;

use proptest::prelude::*;
use rand::RngExt;
use sprs::{CsMat, TriMat};
use topicmood_core::{ModelFile, Monitor, Seed};
use topicmood_nn_models::{
    BeliefNetwork, BeliefNetworkParams, ClassWeights, Classifier, Device, NetworkError,
};

use crate::toy::assert_close;

/// Posts of three classes, each of which favours a third of 30 words.
fn posts(count: usize, seed: u64) -> (CsMat<f32>, Vec<usize>) {
    let (mut rng, mut matrix) = (Seed::new(seed).rng(), TriMat::new((count, 30)));
    for (post, word) in (0..count).flat_map(|post| (0..30).map(move |word| (post, word))) {
        if rng.random_bool(if word % 3 == post % 3 { 0.7 } else { 0.05 }) {
            matrix.add_triplet(post, word, 1.0);
        }
    }
    (matrix.to_csr(), (0..count).map(|post| post % 3).collect())
}

fn params() -> BeliefNetworkParams {
    BeliefNetwork::params()
        .layers([12, 6])
        .batch_size(16)
        .epochs(10)
        .learning_rate(0.01)
        .dropout(0.1)
}

fn fit(params: BeliefNetworkParams) -> Result<BeliefNetwork, NetworkError> {
    let (features, classes) = posts(150, 1);
    params.fit(&features, &classes)
}

fn bytes(network: &BeliefNetwork) -> Vec<u8> {
    let mut bytes = Vec::new();
    network.save(&mut bytes).unwrap();
    bytes
}

#[test]
fn pretraining_lowers_each_layers_error_and_tuning_learns_the_classes() {
    let network = fit(params().pretraining_epochs(20).pretraining_rate(0.02)).unwrap();
    assert_eq!(network.reconstruction_errors().len(), 2);
    for errors in network.reconstruction_errors() {
        assert!(errors[19] < 0.75 * errors[0], "{errors:?}");
    }
    let (features, classes) = posts(90, 2);
    let predicted = network.predict(&features).unwrap();
    assert!(predicted.iter().zip(&classes).filter(|(found, class)| found == class).count() > 85);
    assert_eq!((network.columns(), network.units(), network.classes()), (30, 6, 3));
}

#[test]
fn tuning_stops_early_and_keeps_the_best_epoch() {
    let (features, _) = posts(150, 1);
    let unrelated: Vec<_> = (0..150).map(|post| post / 75).collect();
    let params = params().learning_rate(0.05).patience(3);
    let stopped = params.clone().epochs(500).fit(&features, &unrelated).unwrap();
    let history = stopped.history();
    assert_eq!((history.epochs.len(), history.validation_posts), (history.best_epoch + 3, 15));
    let short = params.epochs(history.best_epoch).fit(&features, &unrelated).unwrap();
    assert_eq!(short.transform(&features).unwrap(), stopped.transform(&features).unwrap());
}

#[test]
fn a_heavy_class_takes_the_empty_post() {
    for heavy in 0..3 {
        let weights = (0..3).map(|class| if class == heavy { 50.0 } else { 1.0 }).collect();
        let network = fit(params().class_weights(ClassWeights::Given(weights))).unwrap();
        assert_eq!(network.predict(&CsMat::zero((1, 30))).unwrap(), [heavy]);
    }
}

#[test]
fn the_seed_decides_the_bytes_and_the_threads_do_not() {
    let saved = |seed, count| bytes(&fit(params().seed(seed).threads(count)).unwrap());
    assert_eq!(saved(1, 1), saved(1, 3));
    assert_ne!(saved(1, 1), saved(2, 1));
}

#[test]
fn a_saved_network_comes_back_and_a_forged_one_is_refused() {
    let (network, (features, _)) = (fit(params()).unwrap(), posts(5, 2));
    let loaded = BeliefNetwork::load(&bytes(&network)[..], Device::Cpu).unwrap();
    assert_eq!(loaded.predict_proba(&features).unwrap(), network.predict_proba(&features).unwrap());
    assert_eq!(loaded.history(), network.history());

    let whole = ModelFile::read_any(&bytes(&network)[..]).unwrap();
    let refused =
        |file| matches!(BeliefNetwork::restore(&file, Device::Cpu), Err(NetworkError::File(_)));
    for sizes in [vec![], vec![30, 12], vec![30, 0, 6, 3], vec![31, 12, 6, 3], vec![usize::MAX; 4]]
    {
        let mut file = whole.clone();
        let mut settings: serde_json::Value = file.json("belief-network").unwrap();
        settings["sizes"] = sizes.into();
        file.put_json("belief-network", &settings).unwrap();
        assert!(refused(file));
    }
    let mut file = whole;
    file.put_floats("belief-network.2.biases", &[0.0, f32::NAN, 0.0]);
    assert!(refused(file));
}

#[test]
fn bad_data_and_settings_are_named() {
    let (features, classes) = posts(6, 1);
    let refusal = |features: &_, classes: &[_]| params().fit(features, classes).unwrap_err();
    for value in [-0.1, 1.5, f32::NAN] {
        let error = refusal(&features.map(|_| value), &classes);
        assert!(matches!(error, NetworkError::Feature { post: 0, .. }));
    }
    assert!(matches!(refusal(&CsMat::zero((6, 30)), &classes), NetworkError::NoWords));
    assert!(matches!(refusal(&features, &[1; 6]), NetworkError::OneClass));
    assert!(refusal(&features, &[0, 1]).to_string().contains("labels"));
    assert!(refusal(&features, &[0, 1, 0, 1, 0, usize::MAX]).to_string().contains("classes"));
    for (params, named) in [
        (params().layers([]), "hidden layers"),
        (params().layers([4, 0]), "units"),
        (params().pretraining_rate(f32::NAN), "pretraining rate"),
        (params().input_dropout(1.0), "input dropout"),
        (params().learning_rate(f32::MAX), "diverged"),
        (params().monitor(Monitor::new(|_| ControlFlow::Break(()))), "cancelled"),
    ] {
        assert!(fit(params).unwrap_err().to_string().contains(named), "{named}");
    }
    let error = fit(params()).unwrap().transform(&CsMat::eye(4)).unwrap_err();
    assert_eq!(error.to_string(), "the number of columns must be 30, not 4");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 12,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_post_scores_the_same_alone_and_in_any_layout(
        layers in prop::collection::vec(1_usize..9, 1..4),
        count in 2_usize..80,
        seed: u64,
    ) {
        let (features, classes) = posts(count, seed);
        let network = params().layers(layers).epochs(2).fit(&features, &classes).unwrap();
        let together = network.predict_proba(&features).unwrap();
        prop_assert_eq!(&network.predict_proba(&features.to_csc()).unwrap(), &together);
        let last = features.slice_outer(count - 1..count).to_owned();
        assert_close(&network.predict_proba(&last).unwrap(), &together[count - 1..], 1e-5, "alone");
        let top = network.transform(&features).unwrap();
        prop_assert_eq!(top.len(), count * network.units());
        prop_assert!(top.iter().all(|value| (0.0..=1.0).contains(value)));
    }
}
