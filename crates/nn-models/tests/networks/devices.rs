use topicmood_nn_models::{Device, NetworkError};

#[test]
fn names_parse_and_print() {
    for name in ["cpu", "gpu", "auto", "ndarray", "software-gpu"] {
        assert_eq!(name.parse::<Device>().unwrap().to_string(), name);
    }
    assert_eq!("cpu".parse::<Device>().unwrap(), Device::default());
    assert!(matches!("cuda".parse::<Device>(), Err(NetworkError::UnknownName { .. })));
}

#[test]
fn auto_takes_the_cpu_exactly_when_gpu_is_an_error() {
    let expected = match Device::Gpu.open() {
        Ok(_) => Device::Gpu,
        Err(NetworkError::NoGpu(_)) if cfg!(feature = "wgpu") => Device::Cpu,
        Err(NetworkError::MissingFeature("wgpu")) if !cfg!(feature = "wgpu") => Device::Cpu,
        Err(error) => panic!("{error}"),
    };
    assert_eq!(Device::Auto.open().unwrap().0, expected);
}

#[cfg(any(feature = "wgpu", feature = "ndarray"))]
mod others {
    use topicmood_nn_models::{Device, Input, Network, NetworkError};

    use crate::toy::{POSITIVE_MINUS_NEGATIVE, Posts, VOCABULARY, assert_close, params, saved};

    fn agrees_with_flex(device: Device) -> Result<(), NetworkError> {
        let (training, test) = (Posts::new(64, 1), Posts::new(12, 2));
        let mut inputs = test.inputs();
        inputs.extend([Input::default(), Input::new(&[4])]);
        let credits = |network: &Network| -> Result<Vec<Vec<f64>>, NetworkError> {
            let credits = network.contributions(&inputs, &POSITIVE_MINUS_NEGATIVE)?;
            Ok(credits
                .into_iter()
                .map(|post| post.words.into_iter().map(f64::from).collect())
                .collect())
        };
        for preset in ["hybrid", "attention", "rnn", "reddit-lstm", "weighted-words"] {
            let fit = |device| {
                params(preset).epochs(2).device(device).fit(&training.examples(), VOCABULARY, 3)
            };
            let (on_flex, on_other) = (fit(Device::Cpu)?, fit(device)?);
            assert_eq!(on_other.device(), device);
            assert_close(
                &on_other.predict_proba(&inputs)?,
                &on_flex.predict_proba(&inputs)?,
                1e-3,
                preset,
            );

            for (network, destination) in [(&on_flex, device), (&on_other, Device::Cpu)] {
                let moved = Network::load(&saved(network)[..], destination)?;
                let expected = network.predict_proba(&inputs)?;
                assert_close(&moved.predict_proba(&inputs)?, &expected, 1e-4, preset);
                assert_close(&credits(&moved)?, &credits(network)?, 1e-4, preset);
                for post in [0, 12, 13] {
                    assert_close(
                        &moved.predict_proba(&inputs[post..=post])?,
                        &expected[post..=post],
                        1e-4,
                        preset,
                    );
                }
            }
        }
        Ok(())
    }

    /// Needs a software Vulkan driver, such as Debian's `mesa-vulkan-drivers`.
    #[test]
    #[cfg(feature = "wgpu")]
    fn wgpu_trains_and_predicts_as_flex_does() {
        agrees_with_flex(Device::SoftwareGpu).unwrap();
    }

    #[test]
    #[cfg(feature = "ndarray")]
    fn ndarray_trains_and_predicts_as_flex_does() {
        agrees_with_flex(Device::NdArray).unwrap();
    }
}
