//! A program of its own, so that no other test's allocations are counted.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use peak_alloc::PeakAlloc;
use topicmood_core::Monitor;
use topicmood_nn_models::{Architecture, Input, Network};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// The least use of the heap in the second and in the last quarter of a run.
fn early_and_late(usage: &[usize]) -> [usize; 2] {
    [1, 3].map(|quarter| {
        usage
            .chunks(usage.len() / 4)
            .nth(quarter)
            .into_iter()
            .flatten()
            .fold(usize::MAX, |least, &bytes| least.min(bytes))
    })
}

#[test]
fn memory_stays_flat_across_epochs_and_predictions() {
    const EPOCHS: usize = 40;
    // Each epoch adds a line to the history.
    const ALLOWANCE: usize = 8192;
    let words: Vec<_> = (0..60).collect();
    let inputs: Vec<_> = words.chunks(3).map(|words| Input { words, terms: &words[1..] }).collect();
    let examples: Vec<_> = (0..20).map(|post| inputs[post].labelled(post % 2)).collect();

    let usage = Arc::new(Mutex::new(Vec::with_capacity(1000)));
    let record = Arc::clone(&usage);
    let monitor = Monitor::new(move |_| {
        record.lock().unwrap().push(HEAP.current_usage());
        ControlFlow::Continue(())
    });
    let architecture =
        Architecture { words: Architecture::attention().words, ..Architecture::hybrid() };
    let params = Network::params(architecture).epochs(EPOCHS).patience(EPOCHS).batch_size(6);
    // With more threads, the number of buffers in use together varies from run to run.
    let network = params.threads(1).monitor(monitor).fit(&examples, 60, 2).unwrap();
    assert_eq!(network.history().epochs.len(), EPOCHS);
    let [early, late] = early_and_late(&usage.lock().unwrap());
    assert!(late <= early + ALLOWANCE, "training grew from {early} to {late} bytes");

    let predict = |_| {
        network.predict(&inputs).unwrap();
        network.contributions(&inputs, &[-1.0, 1.0]).unwrap();
        HEAP.current_usage()
    };
    let [early, late] = early_and_late(&(0..100).map(predict).collect::<Vec<_>>());
    assert!(late <= early + ALLOWANCE, "prediction grew from {early} to {late} bytes");
}
