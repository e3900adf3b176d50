//! What is particular to the extreme learning machine.
#![cfg(test)]

use std::ops::ControlFlow;

use rand::RngExt;
use topicmood_classic_models::sprs::{CsMat, TriMat};
use topicmood_classic_models::{ClassWeights, ClassicError, Classifier, Elm, Features, Model};
use topicmood_core::{ModelFile, Monitor, Seed};

/// Points of a square, in units far apart, and whether each is inside a circle.
fn circle(count: usize, seed: u64) -> (Vec<f32>, Vec<usize>) {
    let mut rng = Seed::new(seed).rng();
    let points: Vec<[f32; 2]> =
        (0..count).map(|_| [0; 2].map(|_| rng.random_range(-1.0..1.0))).collect();
    let classes = points.iter().map(|[x, y]| usize::from(x * x + y * y < 0.6)).collect();
    (points.iter().flat_map(|[x, y]| [5000.0 + 100.0 * x, y / 1000.0]).collect(), classes)
}

/// Posts of twenty random words out of 60,000, and one that tells the class four times in five.
fn posts(count: usize, seed: u64) -> (CsMat<f32>, Vec<usize>) {
    let (mut rng, mut matrix) = (Seed::new(seed).rng(), TriMat::new((count, 60_000)));
    for post in 0..count {
        let told = if rng.random_bool(0.8) { post % 2 } else { 1 - post % 2 };
        matrix.add_triplet(post, 2 * rng.random_range(0..5) + told, 1.0);
        (0..20).for_each(|_| matrix.add_triplet(post, rng.random_range(10..60_000), 1.0));
    }
    (matrix.to_csr(), (0..count).map(|post| post % 2).collect())
}

fn dense(values: &[f32]) -> Features<'_> {
    Features::dense(values, 2).unwrap()
}

fn accuracy(machine: &Elm, features: Features<'_>, classes: &[usize]) -> f64 {
    let predicted = machine.predict(&features).unwrap();
    let right = predicted.iter().zip(classes).filter(|(found, class)| found == class);
    right.count() as f64 / classes.len() as f64
}

#[test]
fn a_curved_boundary_is_learnt_whatever_the_columns_units() {
    let ((points, classes), (unseen, truth)) = (circle(600, 1), circle(400, 2));
    let params = Elm::params().hidden(60).gain(2.0).weigh_columns(false);
    let machine = params.fit(dense(&points), &classes).unwrap();
    assert!(accuracy(&machine, dense(&unseen), &truth) > 0.93);
}

#[test]
fn telling_words_are_found_in_a_large_vocabulary_and_the_file_stays_small() {
    let ((features, classes), (unseen, truth)) = (posts(1500, 1), posts(1000, 2));
    let fit =
        |weigh| Elm::params().hidden(100).weigh_columns(weigh).fit(&features, &classes).unwrap();
    let machine = fit(true);
    let found = accuracy(&machine, (&unseen).into(), &truth);
    assert!(found > 0.77 && found > accuracy(&fit(false), (&unseen).into(), &truth) + 0.05);

    let shares = machine.predict_proba(&(&unseen).into()).unwrap();
    let confidence = shares.iter().map(|shares| shares[0].max(shares[1])).sum::<f64>() / 1000.0;
    assert!((confidence - found).abs() < 0.07, "{confidence} sure, and {found} right");
    let mut file = Vec::new();
    machine.save(&mut file).unwrap();
    assert!(file.len() < 4_300_000);
}

#[test]
fn tuning_lowers_the_fitness_and_gives_one_machine_on_any_threads() {
    let (points, classes) = circle(600, 1);
    let fit = |threads| {
        let params = Elm::params().hidden(8).gain(2.0).weigh_columns(false).tune(200);
        params.threads(threads).fit(dense(&points), &classes).unwrap()
    };
    let machine = fit(1);
    let history = machine.fitness_history();
    assert!(history.len() == 200 && history[199] < 0.8 * history[0], "{history:?}");
    assert_eq!(machine, fit(3));
    let mut file = Vec::new();
    machine.save(&mut file).unwrap();
    assert_eq!(Elm::load(&file[..]).unwrap(), machine);
}

#[test]
fn the_fitness_holds_the_share_of_variance_that_is_not_explained() {
    // One column with two values: the best outputs are 3/4 and 1/4, so R² is 1/4.
    let features = Features::dense(&[0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0], 1).unwrap();
    let fitness = |gamma| {
        let params = Elm::params().hidden(3).ridge(1e-4).tune(1).gamma(gamma);
        params.fit(features, &[0, 0, 0, 1, 0, 1, 1, 1]).unwrap().fitness_history()[0]
    };
    assert!((fitness(1.0) - fitness(0.0) - 0.75).abs() < 1e-4);
}

#[test]
fn a_heavy_class_is_predicted_more_and_an_absent_one_never() {
    let (points, classes) = circle(300, 1);
    let classes: Vec<_> = classes.iter().map(|class| 2 * class).collect();
    let counts = |weight| {
        let params =
            Elm::params().hidden(20).class_weights(ClassWeights::Given(vec![1.0, 1.0, weight]));
        let shares = params.fit(dense(&points), &classes).unwrap().predict_proba(&dense(&points));
        let shares = shares.unwrap();
        assert!(shares.iter().all(|shares| shares[1] == 0.0));
        shares.iter().filter(|shares| shares[2] > 0.5).count()
    };
    assert!(counts(10.0) > counts(1.0) + 20);
}

#[test]
fn bad_settings_are_named_and_tuning_can_be_cancelled() {
    let (points, classes) = circle(20, 1);
    let refusal = |params: topicmood_classic_models::ElmParams| {
        params.fit(dense(&points), &classes).unwrap_err()
    };
    for (params, named) in [
        (Elm::params().hidden(0), "hidden"),
        (Elm::params().gain(f64::NAN), "gain"),
        (Elm::params().ridge(0.0), "ridge"),
        (Elm::params().gamma(-1.0), "gamma"),
    ] {
        assert!(refusal(params).to_string().contains(named), "{named}");
    }
    let monitor = Monitor::new(|progress| match progress.done {
        ..5 => ControlFlow::Continue(()),
        _ => ControlFlow::Break(()),
    });
    let error = refusal(Elm::params().hidden(4).tune(50).monitor(monitor));
    assert!(matches!(error, ClassicError::Cancelled(_)));
}

#[test]
fn a_forged_file_is_refused() {
    let (points, classes) = circle(20, 1);
    let mut whole = ModelFile::new("elm");
    Elm::params().hidden(3).fit(dense(&points), &classes).unwrap().store(&mut whole).unwrap();
    let forgeries: [fn(&mut ModelFile); 7] = [
        |file| file.put_integers("starts", &[]),
        |file| file.put_integers("starts", &[0, 3]),
        |file| file.put_floats("weights", &[0.0; 8]),
        |file| file.put_floats("weights", &[]),
        |file| file.put_floats("biases", &[]),
        |file| file.put_floats("output", &[0.0; 4]),
        |file| file.put_floats("output", &[f32::NAN; 8]),
    ];
    assert!(Elm::restore(&whole).is_ok());
    for forge in forgeries {
        let mut file = whole.clone();
        forge(&mut file);
        assert!(Elm::restore(&file).is_err());
    }
}
