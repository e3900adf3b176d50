//! Scoring a stream that never ends.
#![cfg(test)]

use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use topicmood::{Contribution, Input, Score, Scorer, ScorerError, Scoring, Tokens};

/// The same line for ever, with a count of the bytes that were asked for.
struct Endless {
    line: String,
    given: Arc<AtomicUsize>,
}

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut rest = &self.line.as_bytes()[self.given.load(SeqCst) % self.line.len()..];
        let length = rest.read(buffer)?;
        self.given.fetch_add(length, SeqCst);
        Ok(length)
    }
}

fn endless(line: &str) -> (Input, Arc<AtomicUsize>) {
    let given = Arc::default();
    let stream = Endless { line: format!("{line}\n"), given: Arc::clone(&given) };
    (Input::default().and_stream(stream, "endless"), given)
}

/// Slower than any reader. It notes the most batches that it has had at once.
#[derive(Default)]
struct Slow {
    busy: AtomicUsize,
    busiest: AtomicUsize,
}

impl Scorer for Slow {
    fn name(&self) -> &str {
        "slow"
    }

    fn labels(&self) -> &[String] {
        &[]
    }

    fn score(&self, _: &str) -> Option<Score> {
        None
    }

    fn score_batch(&self, posts: &[(&str, &Tokens)]) -> Result<Vec<Option<Score>>, ScorerError> {
        self.busiest.fetch_max(self.busy.fetch_add(1, SeqCst) + 1, SeqCst);
        std::thread::sleep(Duration::from_millis(25));
        self.busy.fetch_sub(1, SeqCst);
        Ok(vec![None; posts.len()])
    }

    fn explain(&self, _: &str) -> Vec<Contribution> {
        Vec::new()
    }
}

/// Scores until `is_enough` holds for the number of rows that have been answered.
fn score_until(scoring: &Scoring, input: Input, mut is_enough: impl FnMut(usize) -> bool + Send) {
    let mut answered = 0;
    let outcome = scoring.for_each(input, |rows| {
        answered += rows.len();
        if is_enough(answered) { Err(io::ErrorKind::BrokenPipe.into()) } else { Ok(()) }
    });
    assert!(matches!(outcome, Err(topicmood::Error::Output(_))));
}

#[test]
fn a_stream_that_runs_ahead_keeps_every_thread_busy() {
    let slow = Arc::new(Slow::default());
    let scoring = Scoring::new(slow.clone()).threads(20);
    let is_enough = |answered| slow.busiest.load(SeqCst) == 20 || answered > 2_000_000;
    score_until(&scoring, endless("بخار 😷").0, is_enough);
    assert_eq!(slow.busiest.load(SeqCst), 20);
}

#[test]
fn a_stream_is_read_only_so_far_ahead_of_its_answers() {
    for (line, most_rows) in [("بخار 😷".to_owned(), 60_000), ("x".repeat(100_000), 1200)] {
        let ((input, given), mut furthest) = (endless(&line), 0);
        let scoring = Scoring::new(Arc::new(Slow::default())).threads(4);
        score_until(&scoring, input, |answered| {
            furthest = furthest.max(given.load(SeqCst) / (line.len() + 1) - answered);
            answered > most_rows
        });
        assert!(furthest < most_rows, "{furthest} rows were held");
    }
}
