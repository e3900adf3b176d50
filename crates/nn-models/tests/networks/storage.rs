use serde_json::{Value, json};
use topicmood_core::{ModelFile, ModelFileError};
use topicmood_nn_models::{Device, Input, Network, NetworkError};

use crate::toy::{PRESETS, Posts, fit, params, saved};

fn stored(preset: &str) -> ModelFile {
    let mut file = ModelFile::new("larger model");
    fit(&params(preset).epochs(1)).store(&mut file).expect("storing succeeds");
    file
}

fn invalid_section(file: &ModelFile) -> Option<String> {
    match Network::restore(file, Device::Cpu) {
        Err(NetworkError::File(ModelFileError::Invalid { section, .. })) => Some(section),
        _ => None,
    }
}

#[test]
fn a_loaded_network_is_the_one_that_was_saved() {
    let posts = Posts::new(20, 2);
    for preset in PRESETS {
        let network = fit(&params(preset).epochs(2));
        let loaded = Network::load(&saved(&network)[..], Device::Cpu).unwrap();
        assert_eq!(
            loaded.predict_proba(&posts.inputs()).unwrap(),
            network.predict_proba(&posts.inputs()).unwrap()
        );
        assert_eq!(
            (loaded.architecture(), loaded.history()),
            (network.architecture(), network.history())
        );
        assert!(saved(&loaded) == saved(&network), "{preset}");
    }
}

#[test]
fn a_cut_damaged_or_foreign_file_is_an_error() {
    let load = |bytes: &[u8]| match Network::load(bytes, Device::Cpu) {
        Err(NetworkError::File(error)) => error,
        other => panic!("{other:?}"),
    };
    let mut bytes = saved(&fit(&params("gru").epochs(1)));
    let middle = bytes.len() / 2;
    assert!(matches!(load(&bytes[..middle]), ModelFileError::NotAModel(_)));
    bytes[middle] ^= 1;
    assert!(matches!(load(&bytes), ModelFileError::Checksum));
    bytes.clear();
    stored("gru").write(&mut bytes).unwrap();
    assert!(matches!(load(&bytes), ModelFileError::WrongKind { .. }));
}

#[test]
fn settings_that_do_not_fit_the_weights_are_refused() {
    let good = stored("hybrid");
    let changes = [
        ("/classes", json!(4), "network.weights"),
        ("/classes", json!(0), "network"),
        ("/vocabulary_size", json!(21), "network.word_vectors"),
        ("/vocabulary_size", json!(u64::MAX), "network"),
        ("/history/best_epoch", json!(2), "network"),
        ("/architecture/max_length", json!(0), "network"),
        ("/architecture/terms", Value::Null, "network.weights"),
        ("/architecture/words/encoder/recurrent/units", json!(4096), "network.weights"),
        ("/architecture/words/encoder/recurrent/layers", json!(u64::MAX), "network"),
        (
            "/architecture/words/encoder",
            json!({"convolution": {"widths": [0], "filters": 1}}),
            "network",
        ),
    ];
    for (place, value, section) in changes {
        let (mut file, mut settings) = (good.clone(), good.json::<Value>("network").unwrap());
        *settings.pointer_mut(place).unwrap() = value;
        file.put_json("network", &settings).unwrap();
        assert_eq!(invalid_section(&file).as_deref(), Some(section), "{place}");
    }
}

#[test]
fn values_that_are_not_finite_are_refused() {
    let good = stored("hybrid");
    for section in ["network.weights", "network.word_vectors", "network.term_vectors"] {
        let (mut file, mut values) = (good.clone(), good.floats(section).unwrap());
        values[3] = f32::NAN;
        file.put_floats(section, &values);
        assert_eq!(invalid_section(&file).as_deref(), Some(section));
    }
}

#[test]
fn scores_that_overflow_are_an_error() {
    let mut file = stored("cnn");
    file.put_floats(
        "network.weights",
        &vec![f32::MAX; file.floats("network.weights").unwrap().len()],
    );
    file.put_floats("network.word_vectors", &[1.0; 160]);
    let network = Network::restore(&file, Device::Cpu).unwrap();
    assert!(matches!(network.predict_proba(&[Input::new(&[3])]), Err(NetworkError::Overflow)));
    let contributions = network.contributions(&[Input::new(&[3])], &vec![1.0; network.classes()]);
    assert!(matches!(contributions, Err(NetworkError::Overflow)));
}
