use std::ops::ControlFlow;
use std::sync::mpsc;

use topicmood_core::Monitor;
use topicmood_nn_models::{
    Architecture, ClassWeights, Criterion, Example, Input, Network, NetworkError, Optimiser,
};

use crate::toy::{PRESETS, Posts, VOCABULARY, fit, params, saved, small};

#[test]
fn every_preset_learns_the_cue_words_with_either_optimiser() {
    let test = Posts::new(90, 2);
    for preset in PRESETS {
        for optimiser in [Optimiser::RmsProp, Optimiser::Adam] {
            let network = fit(&params(preset).optimiser(optimiser).epochs(12));
            let classes = network.predict(&test.inputs()).unwrap();
            let right =
                classes.iter().enumerate().filter(|&(post, &class)| class == post % 3).count();
            assert!(right >= 86, "{preset} {optimiser:?}: {right} of 90");
        }
    }
}

#[test]
fn a_seed_gives_the_same_bytes_at_any_thread_count() {
    for preset in ["hybrid", "reddit-lstm", "attention", "cnn"] {
        let params = params(preset).batch_size(100).epochs(2);
        let [one, others @ ..] =
            [1, 2, 3, 8].map(|count| saved(&fit(&params.clone().threads(count))));
        assert!(others.iter().all(|other| *other == one), "{preset}");
        assert!(saved(&fit(&params.seed(2))) != one, "{preset}");
    }
}

#[test]
fn early_stopping_restores_the_best_epoch() {
    let (training, validation) = (Posts::new(120, 1), Posts::new(60, 2));
    // With a third of its labels wrong, the validation loss falls and then rises.
    let mut validation = validation.examples();
    for example in &mut validation[..20] {
        example.class = (example.class + 1) % 3;
    }
    for criterion in [Criterion::Loss, Criterion::Accuracy] {
        let params = params("gru").criterion(criterion).patience(3);
        let network = params.clone().epochs(100).fit_with_validation(
            &training.examples(),
            &validation,
            VOCABULARY,
            3,
        );
        let network = network.unwrap();
        let history = network.history();
        assert_eq!(history.epochs.len(), history.best_epoch + 3);
        let badness = |epoch: usize| {
            let performance = history.epochs[epoch - 1].validation.unwrap();
            if criterion == Criterion::Loss { performance.loss } else { -performance.accuracy }
        };
        assert!(
            (1..=history.epochs.len()).all(|epoch| badness(epoch) >= badness(history.best_epoch))
        );

        let stopped = params.epochs(history.best_epoch).fit_with_validation(
            &training.examples(),
            &[],
            VOCABULARY,
            3,
        );
        let inputs = training.inputs();
        assert_eq!(
            network.predict_proba(&inputs).unwrap(),
            stopped.unwrap().predict_proba(&inputs).unwrap()
        );
    }
}

#[test]
fn pretrained_vectors_move_only_if_they_are_tuned_and_used() {
    let rows: Vec<_> = (0..VOCABULARY * 6).map(|index| (index as f32).sin()).collect();
    let params = params("hybrid").embeddings(rows.clone(), 6);
    assert_eq!(fit(&params.clone().freeze_embeddings(true)).embeddings(), rows);
    let tuned = fit(&params);
    let moved = tuned.embeddings().chunks(6).zip(rows.chunks(6)).map(|(new, old)| new != old);
    // No post has word 1.
    assert!(moved.enumerate().all(|(word, moved)| moved == (word != 1)));
}

#[test]
fn class_weights_shift_the_probabilities() {
    let examples = [0, 0, 0, 1].map(|class| Input::new(&[0]).labelled(class));
    let params = params("rnn")
        .dropout(0.0)
        .embedding_dropout(0.0)
        .optimiser(Optimiser::Adam)
        .epochs(150)
        .validation_share(0.0);
    let given = ClassWeights::Given(vec![1.0, 9.0]);
    for (weights, expected) in
        [(ClassWeights::Equal, 0.25), (ClassWeights::Balanced, 0.5), (given, 0.75)]
    {
        let network = params.clone().class_weights(weights).fit(&examples, 1, 2).unwrap();
        let found = network.predict_proba(&[Input::new(&[0])]).unwrap()[0][1];
        assert!((found - expected).abs() < 0.02, "{found}, not {expected}");
    }
}

#[test]
fn dropout_and_clipping_each_slow_the_fit() {
    let plain = params("gru").dropout(0.0).embedding_dropout(0.0).clip_norm(None);
    let loss = |params| fit(&params).history().epochs[2].training.loss;
    let unhindered = loss(plain.clone());
    assert!(loss(plain.clone().dropout(0.9)) > 2.0 * unhindered);
    assert!(loss(plain.clone().embedding_dropout(0.9)) > 2.0 * unhindered);
    assert!(loss(plain.clip_norm(Some(1e-12))) > 1.0);
}

#[test]
fn batches_may_lack_words_or_terms() {
    let inputs = [Input::default(), Input::new(&[1]), Input { words: &[], terms: &[0] }];
    let examples: Vec<_> = (0..3).map(|class| inputs[class].labelled(class)).collect();
    let network = params("hybrid").batch_size(1).epochs(30).fit(&examples, 2, 3).unwrap();
    assert_eq!(network.predict(&inputs).unwrap(), [0, 1, 2]);
}

#[test]
fn the_history_counts_the_split_and_the_cut_posts() {
    let posts = Posts::new(300, 1);
    let long = posts.inputs().iter().filter(|input| input.words.len() > 7).count();
    let network = fit(&Network::params(Architecture { max_length: 7, ..small("cnn") }).epochs(1));
    let history = network.history();
    assert_eq!((history.training_posts, history.validation_posts), (270, 30));
    assert_eq!(history.cut_posts, long);
}

#[test]
fn the_monitor_hears_of_each_batch_and_can_cancel() {
    let (sender, reports) = mpsc::channel();
    let monitor = Monitor::new(move |progress| {
        sender.send((progress.done, progress.total)).unwrap();
        if progress.done < 4 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    let result = params("rnn").monitor(monitor).fit(&Posts::new(100, 1).examples(), VOCABULARY, 3);
    assert!(matches!(result, Err(NetworkError::Cancelled(_))));
    assert!(reports.try_iter().eq((0..=4).map(|done| (done, Some(9)))));
}

#[test]
fn a_loss_that_is_not_finite_is_an_error() {
    for preset in ["cnn", "hybrid", "attention"] {
        let params = params(preset).learning_rate(f32::MAX);
        let result = params.fit(&Posts::new(100, 1).examples(), VOCABULARY, 3);
        assert!(matches!(result, Err(NetworkError::Diverged { epoch: 1 })), "{preset}: {result:?}");
    }
}

#[test]
fn unusable_examples_are_named() {
    let fit = |examples: &[Example<'_>]| params("hybrid").fit(examples, 5, 2).unwrap_err();
    let good = Input::new(&[4]).labelled(0);
    assert!(matches!(fit(&[]), NetworkError::NoWords));
    assert!(matches!(
        fit(&[0, 1].map(|class| Input::default().labelled(class))),
        NetworkError::NoWords
    ));
    assert!(matches!(fit(&[good, good]), NetworkError::OneClass));
    assert!(matches!(
        fit(&[good, good.input.labelled(2)]),
        NetworkError::Class { post: 1, class: 2, .. }
    ));
    let bad_term = Input { words: &[0], terms: &[5] }.labelled(1);
    assert!(matches!(fit(&[good, bad_term]), NetworkError::WordId { post: 1, id: 5, .. }));
}

#[test]
fn each_bad_setting_is_named() {
    let good = || params("gru");
    let cases = [
        (good().batch_size(0), "the batch size"),
        (good().epochs(0), "the number of epochs"),
        (good().patience(0), "the patience"),
        (good().learning_rate(f32::NAN), "the learning rate"),
        (good().clip_norm(Some(0.0)), "the clipping norm"),
        (good().dropout(1.0), "the dropout"),
        (good().embedding_dropout(-0.1), "the embedding dropout"),
        (good().validation_share(f64::NAN), "the validation share"),
        (good().class_weights(ClassWeights::Given(vec![1.0])), "the number of class weights"),
        (good().class_weights(ClassWeights::Given(vec![1.0, 0.0, 1.0])), "a class weight"),
        (good().embeddings(vec![0.0; 3], 2), "the number of pretrained values"),
        (good().embeddings(vec![f32::INFINITY; VOCABULARY], 1), "a pretrained value"),
        (good().embeddings(vec![], 0), "the embedding size"),
        (Network::params(Architecture { max_length: 0, ..small("gru") }), "the maximum length"),
        (
            Network::params(Architecture { dense: Some(usize::MAX), ..small("gru") }),
            "the number of dense units",
        ),
    ];
    for (params, expected) in cases {
        let error = params.fit(&Posts::new(9, 1).examples(), VOCABULARY, 3).unwrap_err();
        assert!(matches!(error, NetworkError::Setting { name, .. } if name == expected), "{error}");
    }
    let error = good().fit(&Posts::new(9, 1).examples(), 1 << 30, 3).unwrap_err();
    assert!(
        matches!(error, NetworkError::Setting { name: "the number of weights", .. }),
        "{error}"
    );
    assert!(matches!("bert".parse::<Architecture>(), Err(NetworkError::UnknownName { .. })));
}
