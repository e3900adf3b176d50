//! Stochastic dual coordinate ascent for the cross-entropy (Shalev-Shwartz and Zhang 2016,
//! "Accelerated proximal stochastic dual coordinate ascent for regularized loss minimization"),
//! with their closed-form step and no acceleration.
//!
//! Each row holds a belief: a probability for each class. The weights are the sum of the rows, each
//! times its class less its belief, and they are best when they predict every row's belief.
//!
//! The paper has no free intercept. Ours is penalised for leaving where the last pass put it, which
//! costs nothing once it has settled.

use rand::seq::SliceRandom;
use topicmood_core::{Cancelled, Monitor, Seed};

use super::lanes::{LANES, Lanes, add_scaled, weighted_sum};
use crate::examples::Examples;
use crate::model::softmax;
use crate::sparse::{FETCHED_TOGETHER, Sparse};

const MAX_PASSES: u64 = 150;

/// The intercept of a class that has no examples. Its probability is exactly zero, so it stays there.
const ABSENT: f64 = -1e4;

/// How strongly convex the entropy is, at the least.
const CONVEXITY: f64 = 2.0;

pub(super) struct Ascent<'a> {
    examples: &'a Examples<'a>,
    rows: Sparse,
    /// One over the penalty on the weights, and on a change in the intercepts.
    freedoms: [f64; 2],
    /// How far each row's scores move for a unit of its own belief.
    leverages: Vec<f64>,
    beliefs: Vec<f64>,
    weights: Vec<Lanes>,
    intercepts: Vec<f64>,
    /// One row's probabilities, and then its step.
    shares: Vec<f64>,
}

impl<'a> Ascent<'a> {
    pub(super) fn new(examples: &'a Examples<'a>, penalty: f32) -> Self {
        let (rows, classes) = (Sparse::rows_of(examples.features), examples.class_count());
        let lengths = Vec::from_iter((0..rows.len()).map(|row| {
            rows.line(row).iter().map(|&(_, value)| f64::from(value).powi(2)).sum::<f64>()
        }));
        let (freedom, total) =
            (f64::from(penalty).recip(), examples.class_totals.iter().sum::<f64>());
        // The intercepts add a tenth to a typical leverage, or enough to settle in a few passes.
        let typical = freedom * lengths.iter().sum::<f64>() / rows.len() as f64;
        let freedoms = [freedom, (0.1 * typical).max(20.0 / total)];
        let leverages = (lengths.iter().zip(&examples.weights))
            .map(|(length, &weight)| f64::from(weight) * (freedoms[0] * length + freedoms[1]));
        let mut beliefs = vec![0.0; rows.len() * classes];
        beliefs
            .chunks_mut(classes)
            .zip(examples.classes)
            .for_each(|(row, &class)| row[class] = 1.0);
        let intercepts = examples.class_totals.iter().map(|own| (own / total).ln().max(ABSENT));
        Self {
            examples,
            freedoms,
            leverages: leverages.collect(),
            beliefs,
            weights: vec![[0.0; LANES]; rows.width() * classes.div_ceil(LANES)],
            intercepts: intercepts.collect(),
            shares: vec![0.0; classes.next_multiple_of(LANES)],
            rows,
        }
    }

    /// Whether the duality gap fell to `tolerance` times the loss before the passes ran out.
    pub(super) fn solve(&mut self, tolerance: f64, monitor: &Monitor) -> Result<bool, Cancelled> {
        // The optimum is the same in any order of the rows, so the caller gives no seed.
        let (mut order, mut rng) = (Vec::from_iter(0..self.rows.len()), Seed::default().rng());
        for done in 0..MAX_PASSES {
            monitor.report("fitting the weights", done, None)?;
            order.shuffle(&mut rng);
            let (mut gap, mut loss) = (0.0, 0.0);
            for rows in order.chunks(FETCHED_TOGETHER) {
                self.rows.prefetch(rows);
                for &row in rows {
                    let [own_gap, own_loss] = self.step(row);
                    (gap, loss) = (gap + own_gap, loss + own_loss);
                }
            }
            gap += self.recentre();
            if gap <= tolerance * loss {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The weights by column, and then the intercepts.
    pub(super) fn into_weights(mut self) -> Vec<Lanes> {
        let present = || self.intercepts.iter().filter(|&&intercept| intercept > ABSENT);
        let mean = present().sum::<f64>() / present().count() as f64;
        self.weights.extend(self.intercepts.chunks(LANES).map(|group| {
            std::array::from_fn(|lane| group.get(lane).map_or(0.0, |own| (own - mean) as f32))
        }));
        self.weights
    }

    /// Moves a row's belief towards its prediction. Gives its parts of the gap and of the loss.
    #[inline]
    fn step(&mut self, row: usize) -> [f64; 2] {
        let (entries, classes) = (self.rows.line(row), self.intercepts.len());
        let (groups, weight) = (classes.div_ceil(LANES), f64::from(self.examples.weights[row]));
        for (group, scores) in self.shares.as_chunks_mut().0.iter_mut().enumerate() {
            *scores = weighted_sum(entries, &self.weights[group..], groups).map(f64::from);
        }
        let (shares, belief) =
            (&mut self.shares[..classes], &mut self.beliefs[row * classes..][..classes]);
        shares.iter_mut().zip(&self.intercepts).for_each(|(score, intercept)| *score += intercept);
        softmax(shares);
        let loss = -shares[self.examples.classes[row]].max(f64::MIN_POSITIVE).ln();

        let (mut divergence, mut distance) = (0.0, f64::MIN_POSITIVE);
        for (&share, &held) in shares.iter().zip(&*belief) {
            divergence +=
                if held > 0.0 { held * (held / share.max(f64::MIN_POSITIVE)).ln() } else { 0.0 };
            distance += (share - held).powi(2);
        }
        let size = (divergence / distance + CONVEXITY / 2.0) / (CONVEXITY + self.leverages[row]);
        for ((step, held), intercept) in shares.iter_mut().zip(belief).zip(&mut self.intercepts) {
            let change = size.clamp(0.0, 1.0) * (*step - *held);
            *held += change;
            *intercept -= weight * self.freedoms[1] * change;
            *step = -weight * self.freedoms[0] * change;
        }
        for (group, step) in self.shares.as_chunks().0.iter().enumerate() {
            let (step, weights): (Lanes, _) =
                (step.map(|step| step as f32), &mut self.weights[group..]);
            for &(column, value) in entries {
                let own = &mut weights[column as usize * groups];
                *own = add_scaled(*own, value, step);
            }
        }
        [weight * divergence, weight * loss]
    }

    /// Makes the intercepts the centre of their own penalty. Gives what that penalty had come to.
    fn recentre(&mut self) -> f64 {
        let classes = self.intercepts.len();
        let mut pulls = self.examples.class_totals.clone();
        for (belief, &weight) in self.beliefs.chunks(classes).zip(&self.examples.weights) {
            pulls.iter_mut().zip(belief).for_each(|(pull, held)| *pull -= f64::from(weight) * held);
        }
        let moved = self.intercepts.iter_mut().zip(&pulls);
        moved.for_each(|(intercept, pull)| *intercept += self.freedoms[1] * pull);
        0.5 * self.freedoms[1] * pulls.iter().map(|pull| pull * pull).sum::<f64>()
    }
}
