//! A model file of any released format still opens, and gives the answers that it gave then. The
//! files were fitted on model-written posts and rows, and must never be made again.

use topicmood::classic_models::sprs::CsMat;
use topicmood::classic_models::{
    Boosting, Elm, Forest, Knn, Linear, Logistic, Model, NaiveBayes, OneVsRest, Svm, Tree,
};
use topicmood::{Scorer, TextClassifier, TopicModel};

const POSTS: [&str; 3] = [
    "No hospital beds and the nurses are exhausted",
    "Thank you to every blood donor!",
    "گلی میں کھڑا پانی اور مچھر ہیں",
];

fn file(name: &str) -> Vec<u8> {
    let path = format!("{}/tests/format-1/{name}.tmood", env!("CARGO_MANIFEST_DIR"));
    std::fs::read(&path).expect(&path)
}

fn row() -> CsMat<f32> {
    CsMat::new((1, 3), vec![0, 3], vec![0, 1, 2], vec![0.6, 0.5, 0.2])
}

fn assert_near(name: &str, found: &[f64], expected: [f64; 3]) {
    let is_near = found.iter().zip(expected).all(|(found, value)| (found - value).abs() < 1e-4);
    assert!(found.len() == 3 && is_near, "{name}: found {found:?}, expected {expected:?}");
}

fn assert_intensities(name: &str, model: &dyn Scorer, expected: [f64; 3]) {
    assert_eq!(model.labels(), ["negative", "neutral", "positive"], "{name}");
    assert_near(name, &POSTS.map(|post| model.score(post).expect(name).intensity), expected);
}

/// The file is named after its kind.
fn assert_probabilities<M: Model>(expected: [f64; 3]) {
    let kind = M::kind();
    let model = M::load(&file(kind)[..]).expect(kind);
    assert_near(kind, &model.predict_proba(&(&row()).into()).expect(kind)[0], expected);
}

#[test]
fn topics_of_format_1() {
    let model = TopicModel::load(&file("topics")[..]).unwrap();
    assert_eq!(POSTS.map(|post| model.predict(post)), [Some(4), Some(1), Some(7)]);
    assert_eq!((model.topic_count(), model.name(4)), (8, Some("dengue ward")));
}

#[test]
fn edited_topics_of_format_1() {
    // The posts' own topics are 1, which is merged into 3; 4, which is renamed; and 2, which is hidden.
    let model = TopicModel::load(&file("topics-edited")[..]).unwrap();
    assert_eq!(POSTS.map(|post| model.predict(post)), [Some(3), Some(4), None]);
    assert_eq!((model.topic_count(), model.name(4)), (5, Some("Blood بینک")));
}

#[test]
fn text_classifiers_of_format_1() {
    for (name, intensities) in [
        ("naive-bayes", [-0.99774, 0.99750, -0.58155]),
        ("logistic", [-0.80104, 0.74374, -0.07363]),
        ("svm", [-0.84113, 0.77346, -0.06284]),
        ("knn", [-1.0, 1.0, -0.33333]),
        ("tree", [-1.0, 1.0, 0.0]),
        ("forest", [-1.0, 0.75, 0.25]),
        ("extra-trees", [-0.83333, 1.0, -0.5]),
        ("boosting", [-0.63281, 0.63281, 0.0]),
        ("elm", [-0.99999, 0.99705, -0.00005]),
        ("one-vs-rest", [-0.74966, 0.77304, -0.48265]),
        #[cfg(feature = "nn")]
        ("aisa-hcm", [-0.91625, 0.88086, -0.31140]),
    ] {
        let model = TextClassifier::load(&file(&format!("text-classifier-{name}"))[..]);
        assert_intensities(name, &model.expect(name), intensities);
    }
}

#[test]
fn classic_models_of_format_1() {
    assert_probabilities::<NaiveBayes>([0.37120, 0.34093, 0.28787]);
    assert_probabilities::<Logistic>([0.45430, 0.33529, 0.21041]);
    assert_probabilities::<Linear>([0.63831, 0.26362, 0.09807]);
    assert_probabilities::<Svm>([0.39697, 0.33311, 0.26993]);
    assert_probabilities::<Knn>([0.8, 0.2, 0.0]);
    assert_probabilities::<Tree>([0.85714, 0.14286, 0.0]);
    assert_probabilities::<Forest>([0.65, 0.21786, 0.13214]);
    assert_probabilities::<Boosting>([0.58874, 0.21769, 0.19357]);
    assert_probabilities::<Elm>([0.62435, 0.25586, 0.11979]);
    assert_probabilities::<OneVsRest<Logistic>>([0.42555, 0.34535, 0.22910]);
    #[cfg(feature = "nn")]
    assert_probabilities::<topicmood::AisaHcm>([0.72127, 0.20438, 0.07435]);
}

#[test]
#[cfg(feature = "nn")]
fn networks_of_format_1() {
    use topicmood::TextNetwork;
    use topicmood::nn_models::{BeliefNetwork, Device, Input, Network};

    for (name, intensities) in [
        ("text-network", [0.26248, 0.48889, 0.18284]),
        ("text-network-one-vs-rest", [-0.99851, 0.99797, -0.83720]),
        ("text-network-subwords", [-0.82373, 0.67458, 0.04218]),
    ] {
        let model = TextNetwork::load(&file(name)[..], Device::Cpu);
        assert_intensities(name, &model.expect(name), intensities);
    }

    let network = Network::load(&file("network")[..], Device::Cpu).unwrap();
    let shares = network.predict_proba(&[Input::new(&[4, 0, 3])]).unwrap();
    assert_near("network", &shares[0], [0.39263, 0.31685, 0.29052]);

    let network = BeliefNetwork::load(&file("belief-network")[..], Device::Cpu).unwrap();
    let shares = network.predict_proba(&row()).unwrap();
    assert_near("belief-network", &shares[0], [0.37310, 0.32278, 0.30412]);
}
