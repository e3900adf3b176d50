//! The whole of AISA-HCM, on made-up features.
#![cfg(test)]
#![cfg(feature = "nn")]

use std::ops::ControlFlow;

use topicmood::classic_models::sprs::{CsMat, TriMat};
use topicmood::classic_models::{Elm, Features, Model};
use topicmood::nn_models::Device;
use topicmood::{AisaHcm, AisaHcmParams, Classifier, Monitor, ScorerOptions};
use topicmood_core::ModelFile;

/// Posts of three classes. Each has one of its class's four words, and two words that tell nothing.
fn posts(numbers: std::ops::Range<usize>) -> (CsMat<f32>, Vec<usize>) {
    let mut matrix = TriMat::new((numbers.len(), 24));
    for (row, post) in numbers.clone().enumerate() {
        for word in [post % 12, 12 + post % 5, 17 + post % 7] {
            matrix.add_triplet(row, word, 0.6);
        }
    }
    (matrix.to_csr(), numbers.map(|post| post % 3).collect())
}

fn params() -> AisaHcmParams {
    AisaHcm::params().network_evaluations(8).machine_evaluations(10)
}

fn bytes(model: &AisaHcm) -> Vec<u8> {
    let mut bytes = Vec::new();
    model.save(&mut bytes).unwrap();
    bytes
}

#[test]
fn both_searches_improve_on_their_start_and_threads_change_nothing() {
    let ((features, classes), (unseen, truth)) = (posts(0..120), posts(120..180));
    let fit = |count| params().threads(count).fit(&features, &classes).unwrap();
    let model = fit(1);
    assert_eq!(model.predict(&(&unseen).into()).unwrap(), truth);
    assert_eq!(model.network().predict(&unseen).unwrap(), truth);
    let (losses, fitness) = (model.network_search(), model.machine_search());
    assert_eq!((losses.len(), fitness.len()), (8, 10));
    assert!(losses[7] < losses[0] && fitness[9] < fitness[0], "{losses:?} {fitness:?}");

    let history = model.validation_history();
    assert_eq!(history.best().unwrap().validation.unwrap().loss, losses[7]);
    assert_eq!((history.validation_posts, model.network().history().training_posts), (18, 120));
    assert_eq!(model.settings().layers[1], model.network().units());
    assert_eq!(bytes(&model), bytes(&fit(3)));
}

#[test]
fn a_second_machine_equals_that_of_a_whole_fit() {
    let ((features, classes), params) = (posts(0..60), params().tune_network(false));
    let plain = params.clone().tune_machine(false).fit(&features, &classes).unwrap();
    assert!(plain.network_search().is_empty() && plain.machine_search().is_empty());
    let tuned = params.refit_machine(&plain, &features, &classes).unwrap();
    assert_eq!(bytes(&tuned), bytes(&params.fit(&features, &classes).unwrap()));
    assert!(params.refit_machine(&plain, &features, &[0, 1].repeat(30)).is_err());
}

#[test]
fn a_saved_model_comes_back_but_not_with_another_machine() {
    let (features, classes) = posts(0..60);
    let model = params().tune_network(false).fit(&features, &classes).unwrap();
    let loaded = AisaHcm::load(&bytes(&model)[..]).unwrap();
    let dense = [0.5; 24];
    for batch in [(&features).into(), Features::dense(&dense, 24).unwrap()] {
        assert_eq!(loaded.predict_proba(&batch).unwrap(), model.predict_proba(&batch).unwrap());
    }
    assert!(model.predict(&Features::dense(&[], 24).unwrap()).unwrap().is_empty());
    assert!(model.predict(&Features::dense(&dense, 12).unwrap()).is_err());

    let (mut file, mut other) =
        (ModelFile::read_any(&bytes(&model)[..]).unwrap(), ModelFile::new("elm"));
    Elm::params().hidden(4).fit(&features, &classes).unwrap().store(&mut other).unwrap();
    file.put_part("machine", other);
    assert!(AisaHcm::restore(&file).unwrap_err().to_string().contains("does not fit"));
}

#[test]
fn bad_data_and_cancelling_end_the_search_with_their_cause() {
    let (features, classes) = posts(0..30);
    let refusal = |params: AisaHcmParams, features| params.fit(features, &classes).unwrap_err();
    let counts = features.map(|_| 2.0);
    assert!(refusal(params(), &counts).to_string().contains("from 0 to 1"));
    let stop = Monitor::new(|_| ControlFlow::Break(()));
    assert_eq!(refusal(params().monitor(stop), &features).to_string(), "cancelled");
}

#[test]
fn a_saved_model_opens_on_the_device_that_is_asked_for() {
    let file =
        concat!(env!("CARGO_MANIFEST_DIR"), "/tests/format-1/text-classifier-aisa-hcm.tmood");
    for device in [Device::Cpu, Device::Gpu, Device::NdArray] {
        let opened = ScorerOptions::default().device(device).open(file);
        assert_eq!(opened.is_ok(), device.open().is_ok(), "{device}");
    }
}
