//! Both methods, on standard functions and on awkward ones.

use std::f64::consts::{E, TAU};
use std::ops::{ControlFlow, RangeInclusive};
use std::sync::Mutex;

use proptest::prelude::*;
use rand::RngExt;
use topicmood_core::{Monitor, Seed};
use topicmood_swarm_search::{Beetle, BrainStorm, Method, Search, SearchError};

type Function = fn(&[f64]) -> f64;

const SQUARE: [RangeInclusive<f64>; 2] = [-1.0..=1.0, -1.0..=1.0];

fn methods() -> [Method; 2] {
    [BrainStorm::default().into(), Beetle::default().into()]
}

fn sphere(point: &[f64]) -> f64 {
    point.iter().map(|x| x * x).sum()
}

fn rosenbrock(point: &[f64]) -> f64 {
    point.windows(2).map(|x| 100.0 * (x[1] - x[0] * x[0]).powi(2) + (1.0 - x[0]).powi(2)).sum()
}

fn rastrigin(point: &[f64]) -> f64 {
    point.iter().map(|x| 10.0 + x * x - 10.0 * (TAU * x).cos()).sum()
}

fn ackley(point: &[f64]) -> f64 {
    let count = point.len() as f64;
    let ripples = point.iter().map(|x| (TAU * x).cos()).sum::<f64>() / count;
    20.0 + E - 20.0 * (-0.2 * (sphere(point) / count).sqrt()).exp() - ripples.exp()
}

fn griewank(point: &[f64]) -> f64 {
    let ripples = (1_u8..).zip(point).map(|(place, x)| (x / f64::from(place).sqrt()).cos());
    1.0 + sphere(point) / 4000.0 - ripples.product::<f64>()
}

/// The median over seeds.
fn median(lowest: impl Fn(u64) -> f64) -> f64 {
    let mut values: Vec<_> = (0..11).map(lowest).collect();
    values.sort_by(f64::total_cmp);
    values[5]
}

#[test]
fn both_beat_random_search_at_an_equal_budget() {
    const BUDGET: usize = 3000;
    // With the share of random search's value that each must get below.
    let functions: [(&str, Function, f64, f64); 5] = [
        ("sphere", sphere, 5.12, 0.01),
        ("Rosenbrock", rosenbrock, 2.048, 0.2),
        ("Rastrigin", rastrigin, 5.12, 0.9),
        ("Ackley", ackley, 32.0, 0.5),
        ("Griewank", griewank, 600.0, 0.1),
    ];
    for (name, function, reach, share) in functions {
        // Off centre, so that a pull towards the middle of the box gains nothing.
        let bounds = vec![-0.6 * reach..=1.4 * reach; 10];
        let random = median(|seed| {
            let mut rng = Seed::new(seed).rng();
            let mut draw = || -> Vec<_> {
                bounds.iter().map(|range| rng.random_range(range.clone())).collect()
            };
            (0..BUDGET).map(|_| function(&draw())).fold(f64::INFINITY, f64::min)
        });
        for method in methods() {
            let search = Search::new(method).evaluations(BUDGET).threads(1);
            let found =
                median(|seed| search.clone().seed(seed).minimise(&bounds, function).unwrap().value);
            println!("{name}: {found:.5}, and at random {random:.5}");
            assert!(found < share * random, "{name}: {found} against {random} by {method:?}");
        }
    }
}

#[test]
fn the_seed_decides_the_outcome_and_the_threads_do_not() {
    for method in methods() {
        let run = |seed, threads| {
            let search = Search::new(method).evaluations(200).seed(seed);
            search.threads(threads).minimise(&SQUARE, rastrigin).unwrap()
        };
        assert_eq!(run(1, 1), run(1, 4));
        assert_ne!(run(1, 1), run(2, 1));
    }
}

#[test]
fn a_start_that_nothing_beats_comes_back_exactly() {
    for method in methods() {
        let search = Search::new(method).evaluations(50).start(vec![0.1, -0.3]);
        assert_eq!(search.minimise(&SQUARE, |_| 4.0).unwrap().point, [0.1, -0.3]);
    }
}

#[test]
fn nan_is_worse_than_any_number() {
    for method in methods() {
        let search = Search::new(method).start(vec![-0.1, 0.5]);
        let half = |point: &[f64]| (point[0].sqrt() - 0.5).powi(2) + point[1].powi(2);
        assert!(search.minimise(&SQUARE, half).unwrap().value < 0.01);
        assert!(matches!(search.minimise(&SQUARE, |_| f64::NAN), Err(SearchError::NoValue(1000))));
    }
}

#[test]
fn the_first_error_of_the_objective_ends_the_search() {
    let failing = |point: &[f64]| -> Result<f64, Box<dyn std::error::Error + Send + Sync>> {
        Err(format!("{point:?}").into())
    };
    for method in methods() {
        let search = Search::new(method).start(vec![0.5, 0.25]);
        assert_eq!(search.try_minimise(&SQUARE, failing).unwrap_err().to_string(), "[0.5, 0.25]");
    }
}

#[test]
fn a_monitor_can_cancel() {
    let monitor = Monitor::new(|progress| match (progress.done, progress.total) {
        (30, Some(1000)) => ControlFlow::Break(()),
        _ => ControlFlow::Continue(()),
    });
    for method in methods() {
        let result = Search::new(method).monitor(monitor.clone()).minimise(&SQUARE, sphere);
        assert!(matches!(result, Err(SearchError::Cancelled(_))));
    }
}

#[test]
fn bad_bounds_starts_and_settings_are_named() {
    let refusal = |search: Search, bounds: &[_]| search.minimise(bounds, sphere).unwrap_err();
    let beetle = || Search::new(Beetle::default());
    for high in [-1.0, f64::NAN, f64::INFINITY] {
        let error = refusal(beetle(), &[0.0..=1.0, 0.0..=high]);
        assert!(matches!(error, SearchError::Bounds { variable: 1, .. }));
    }
    let error = refusal(beetle().start(vec![0.0, f64::NAN]), &SQUARE);
    assert!(matches!(error, SearchError::Start { variable: 1, .. }));
    assert!(refusal(beetle(), &[]).to_string().contains("variables"));
    for (search, named) in [
        (beetle().evaluations(0), "evaluations"),
        (beetle().start(vec![0.0]), "starting values"),
        (Search::new(Beetle { last_step: 0.9, ..Beetle::default() }), "last step"),
        (Search::new(BrainStorm { clusters: 21, ..BrainStorm::default() }), "clusters"),
        (Search::new(BrainStorm { one_centre: f64::NAN, ..BrainStorm::default() }), "one centre"),
    ] {
        assert!(refusal(search, &SQUARE).to_string().contains(named), "{named}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_search_keeps_to_its_bounds_and_budget_and_returns_its_best(
        ranges in prop::collection::vec((-1e6..1e6, prop_oneof![Just(0.0), 0.0..1e3]), 1..5),
        budget in 1_usize..90,
        seed: u64,
    ) {
        let bounds: Vec<_> = ranges.iter().map(|&(low, width): &(f64, f64)| low..=low + width).collect();
        for method in methods() {
            let tried = Mutex::new(Vec::new());
            let found = Search::new(method).evaluations(budget).seed(seed).minimise(&bounds, |point| {
                tried.lock().unwrap().push(point.to_vec());
                sphere(point)
            }).unwrap();
            let tried = tried.into_inner().unwrap();
            prop_assert_eq!((tried.len(), found.history.len()), (budget, budget));
            for point in &tried {
                prop_assert!(bounds.iter().zip(point).all(|(range, value)| range.contains(value)));
                prop_assert!(sphere(point) >= found.value);
            }
            prop_assert!(found.history.is_sorted_by(|earlier, later| earlier >= later));
            prop_assert_eq!([sphere(&found.point), found.history[budget - 1]], [found.value; 2]);
        }
    }
}
