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
    #[cfg(feature = "wgpu")]
    fn every_setting_of_training_does_the_same_on_wgpu() {
        use topicmood_nn_models::{ClassWeights, Optimiser};

        let posts = Posts::new(70, 1);
        let mut examples = posts.examples();
        // With a post to a batch, a branch then has batches without a token.
        examples.iter_mut().step_by(3).for_each(|example| example.input.terms = &[]);
        let usual = || params("hybrid").epochs(1).validation_share(0.0);
        let settings = [
            usual().optimiser(Optimiser::Adam).clip_norm(Some(0.01)),
            usual().freeze_embeddings(true).class_weights(ClassWeights::Balanced),
            usual().batch_size(1).clip_norm(None).averaging(false),
        ];
        for (index, params) in settings.into_iter().enumerate() {
            let [on_gpu, on_cpu] = [Device::SoftwareGpu, Device::Cpu]
                .map(|device| params.clone().device(device).fit(&examples, VOCABULARY, 3).unwrap());
            let results = |network: &Network| {
                let mut results = network.predict_proba(&posts.inputs()).unwrap();
                results.push(network.embeddings().iter().copied().map(f64::from).collect());
                results.push(vec![network.history().epochs[0].training.loss]);
                results
            };
            assert_close(&results(&on_gpu), &results(&on_cpu), 1e-3, &index.to_string());
        }
    }

    #[test]
    #[cfg(feature = "wgpu")]
    fn a_loss_that_overflows_on_wgpu_is_an_error() {
        let params = params("cnn").learning_rate(f32::MAX).device(Device::SoftwareGpu);
        let fitted = params.fit(&Posts::new(64, 1).examples(), VOCABULARY, 3);
        assert!(matches!(fitted, Err(NetworkError::Diverged { epoch: 1 })), "{fitted:?}");
    }

    #[test]
    #[cfg(feature = "wgpu")]
    fn a_batch_that_is_too_large_for_the_gpu_is_an_error() {
        use topicmood_nn_models::Architecture;

        let examples: Vec<_> =
            (0..300).map(|post| Input::new(&[1; 4096]).labelled(post % 2)).collect();
        let params = Network::params(Architecture { max_length: 4096, ..Architecture::gru() });
        let fitted = params.batch_size(300).device(Device::SoftwareGpu).fit(&examples, 2, 2);
        assert!(fitted.unwrap_err().to_string().contains("lower the batch size"));
    }

    #[test]
    #[cfg(feature = "ndarray")]
    fn ndarray_trains_and_predicts_as_flex_does() {
        agrees_with_flex(Device::NdArray).unwrap();
    }
}
