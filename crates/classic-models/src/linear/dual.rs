//! Dual coordinate descent for the squared hinge loss (Hsieh et al. 2008), on four classes at once.
//!
//! It does no shrinking: on text most rows stay support vectors of one of the four.

use std::array::from_fn;

use rand::seq::SliceRandom;
use topicmood_core::{Cancelled, Monitor, SeededRng};

use super::lanes::{LANES, Lanes, add_scaled, weighted_sum};
use crate::sparse::{FETCHED_TOGETHER, Sparse};

const MAX_PASSES: u64 = 1000;

/// What a step needs to know of a row, in one cache line.
#[repr(align(64))]
struct Row {
    /// 1 for the row's own class, -1 for the others, and 0 in a lane of padding.
    signs: Lanes,
    /// One over twice the cost of an error.
    ridges: Lanes,
    multipliers: Lanes,
    /// The squared length, with the constant feature of the intercept.
    length: f32,
}

/// The state of one group of classes.
pub(super) struct Dual<'a> {
    features: &'a Sparse,
    rows: Vec<Row>,
    /// By column, and then the intercepts.
    pub(super) weights: Vec<Lanes>,
    rng: SeededRng,
}

impl<'a> Dual<'a> {
    /// `target` gives a row's sign and cost in a lane.
    pub(super) fn new(
        features: &'a Sparse,
        lengths: &[f32],
        target: impl Fn(usize, usize) -> (f32, f32),
        rng: SeededRng,
    ) -> Self {
        let rows = lengths.iter().enumerate().map(|(row, &length)| Row {
            signs: from_fn(|lane| target(row, lane).0),
            ridges: from_fn(|lane| 0.5 / target(row, lane).1),
            multipliers: [0.0; LANES],
            length,
        });
        let weights = vec![[0.0; LANES]; features.width() + 1];
        Self { features, rows: rows.collect(), weights, rng }
    }

    /// Goes on from the present state, over these rows, until no projected gradient of a pass
    /// exceeds `tolerance`.
    pub(super) fn solve(
        &mut self,
        rows: &[usize],
        tolerance: f32,
        monitor: &Monitor,
    ) -> Result<(), Cancelled> {
        let mut order = rows.to_vec();
        for done in 0..MAX_PASSES {
            monitor.report("fitting the weights", done, None)?;
            order.shuffle(&mut self.rng);
            let mut worst = 0.0;
            for rows in order.chunks(FETCHED_TOGETHER) {
                self.fetch(rows);
                worst = rows.iter().fold(worst, |worst, &row| self.step(row).max(worst));
            }
            if worst <= tolerance {
                break;
            }
        }
        Ok(())
    }

    fn fetch(&self, rows: &[usize]) {
        self.features.prefetch(rows);
        std::hint::black_box(
            rows.iter().fold(0, |bits, &row| bits ^ self.rows[row].length.to_bits()),
        );
    }

    /// Moves one row's multipliers to their best, and returns how far from it they were.
    #[inline]
    fn step(&mut self, row: usize) -> f32 {
        let (entries, intercept) = (self.features.line(row), self.features.width());
        let Row { signs, ridges, multipliers, length } = &mut self.rows[row];
        let margins =
            add_scaled(weighted_sum(entries, &self.weights, 1), 1.0, self.weights[intercept]);
        let curvatures = ridges.map(|ridge| ridge + *length);
        let moves: Lanes = from_fn(|lane| {
            let slope =
                signs[lane] * (margins[lane] - signs[lane]) + ridges[lane] * multipliers[lane];
            (-slope / curvatures[lane]).max(-multipliers[lane])
        });
        let distance =
            (0..LANES).fold(0.0, |far, lane| (moves[lane] * curvatures[lane]).abs().max(far));
        if distance > 0.0 {
            *multipliers = add_scaled(*multipliers, 1.0, moves);
            let change = from_fn(|lane| moves[lane] * signs[lane]);
            let weights = &mut self.weights[..];
            for &(column, value) in entries {
                weights[column as usize] = add_scaled(weights[column as usize], value, change);
            }
            weights[intercept] = add_scaled(weights[intercept], 1.0, change);
        }
        distance
    }
}
