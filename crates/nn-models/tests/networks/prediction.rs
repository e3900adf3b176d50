use std::sync::Arc;

use topicmood_core::Threads;
use topicmood_nn_models::{Architecture, Classifier, Input, Network, NetworkError};

use crate::toy::{
    NEGATIVE, POSITIVE, POSITIVE_MINUS_NEGATIVE, PRESETS, Posts, assert_close, fit, params, small,
};

#[test]
fn a_post_scores_the_same_alone_and_in_any_batch() {
    let posts = Posts::new(600, 2);
    let mut inputs = posts.inputs();
    inputs.splice(0..0, [Input::default(), Input::new(&[POSITIVE]), Input::new(&[7; 100])]);
    for preset in PRESETS {
        let network = fit(&params(preset));
        let together = network.predict_proba(&inputs).unwrap();
        assert!(together.iter().all(|shares| (shares.iter().sum::<f64>() - 1.0).abs() < 1e-12));
        for size in [1, 7] {
            let apart: Vec<_> = inputs[..42]
                .chunks(size)
                .flat_map(|batch| network.predict_proba(batch).unwrap())
                .collect();
            assert_close(&apart, &together[..42], 1e-5, preset);
        }
        let on_five = Threads::Exactly(5).run(|| network.predict_proba(&inputs).unwrap());
        assert_eq!(on_five.unwrap(), together, "{preset}");
        assert!(network.predict(&[]).unwrap().is_empty());
    }
}

#[test]
fn words_beyond_the_maximum_length_are_not_read() {
    let network =
        fit(&Network::params(Architecture { max_length: 4, ..small("hybrid") }).epochs(1));
    let long = Input { words: &[5; 2000], terms: &[6; 2000] };
    let inputs = [long, Input { words: &[5; 4], terms: &[6; 4] }];
    let probabilities = network.predict_proba(&inputs).unwrap();
    assert_close(&probabilities[..1], &probabilities[1..], 1e-6, "cut");
    assert_eq!(inputs.map(|input| network.architecture().cuts(input)), [true, false]);
    let credits = &network.contributions(&[long], &POSITIVE_MINUS_NEGATIVE).unwrap()[0];
    assert_eq!((credits.words.len(), credits.terms.len()), (2000, 2000));
    assert!(
        credits
            .words
            .iter()
            .enumerate()
            .all(|(position, &credit)| (credit != 0.0) == (position < 4))
    );
}

#[test]
fn recurrent_contributions_add_up_to_the_log_odds() {
    let posts = Posts::new(12, 2);
    let mut inputs = posts.inputs();
    inputs.insert(0, Input::default());
    for preset in ["rnn", "attention", "hybrid", "reddit-lstm"] {
        let network = fit(&params(preset));
        let odds: Vec<_> = network
            .predict_proba(&inputs)
            .unwrap()
            .iter()
            .map(|shares| (shares[2] / shares[0]).ln())
            .collect();
        // Alone, the empty post makes a batch without tokens.
        for count in [1, inputs.len()] {
            let credits =
                network.contributions(&inputs[..count], &POSITIVE_MINUS_NEGATIVE).unwrap();
            for (credits, post_odds) in credits.iter().zip(&odds) {
                let sum: f32 = credits.words.iter().chain(&credits.terms).sum();
                assert!((f64::from(sum) - (post_odds - odds[0])).abs() < 1e-4, "{preset}");
            }
        }
    }
}

#[test]
fn the_cue_word_contributes_most() {
    for preset in ["cnn", "weighted-words", "gru", "hybrid"] {
        let network = fit(&params(preset).epochs(6));
        // A forward state carries the cue on to later words, so here it comes last.
        let posts =
            [[5, 9, 6, POSITIVE], [5, 9, 6, NEGATIVE], [5, POSITIVE, 9, 6], [5, NEGATIVE, 9, 6]];
        let posts = &posts[..if preset == "gru" || preset == "hybrid" { 2 } else { 4 }];
        let inputs: Vec<_> = posts.iter().map(|words| Input::new(words)).collect();
        for (words, credits) in
            posts.iter().zip(network.contributions(&inputs, &POSITIVE_MINUS_NEGATIVE).unwrap())
        {
            let cue = words.iter().position(|&word| word <= POSITIVE).unwrap();
            let credit = credits.words[cue] * POSITIVE_MINUS_NEGATIVE[words[cue] as usize];
            assert!(
                credits.words.iter().all(|other| other.abs() <= credit),
                "{preset} {credits:?}"
            );
        }
    }
}

#[test]
fn bad_ids_and_weightings_are_errors() {
    let network = fit(&params("gru").epochs(1));
    let inputs = [Input::new(&[19]), Input::new(&[3, 20])];
    assert!(matches!(network.predict(&inputs), Err(NetworkError::WordId { post: 1, id: 20, .. })));
    assert!(matches!(network.contributions(&inputs, &[0.0; 3]), Err(NetworkError::WordId { .. })));
    assert!(matches!(network.contributions(&[], &[1.0]), Err(NetworkError::Setting { .. })));
    assert!(matches!(
        network.contributions(&[], &[f32::NAN; 3]),
        Err(NetworkError::Setting { .. })
    ));
}

#[test]
fn threads_can_share_a_network() {
    let network = Arc::new(fit(&params("hybrid").epochs(1)));
    let answer = |network: &Network| {
        let posts = Posts::new(20, 2);
        let credits = network.contributions(&posts.inputs(), &POSITIVE_MINUS_NEGATIVE).unwrap();
        (network.predict_proba(&posts.inputs()).unwrap(), credits)
    };
    let threads = [(); 4]
        .map(|()| Arc::clone(&network))
        .map(|network| std::thread::spawn(move || answer(&network)));
    for thread in threads {
        assert_eq!(thread.join().unwrap(), answer(&network));
    }
}

#[test]
fn the_shared_trait_gives_the_same_answers_and_errors() {
    let (posts, network) = (Posts::new(20, 2), fit(&params(PRESETS[0])));
    let (inputs, shared): (_, &dyn Classifier<[Input<'_>]>) = (posts.inputs(), &network);
    assert_eq!(shared.predict(&inputs).unwrap(), network.predict(&inputs).unwrap());
    let error = shared.predict(&[Input::new(&[u32::MAX])]).unwrap_err();
    assert!(matches!(error.0.downcast_ref(), Some(NetworkError::WordId { .. })));
}
