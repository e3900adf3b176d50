//! Limited-memory BFGS (Liu and Nocedal 1989) for convex objectives, where a step that only
//! backtracks is enough.

use std::collections::VecDeque;

use topicmood_core::{Cancelled, Monitor};

const MEMORY: usize = 8;
const MAX_STEPS: u64 = 1000;
const MAX_BACKTRACKS: usize = 25;

/// A past step, the change in the gradient over it, and their dot product.
struct Pair {
    step: Vec<f32>,
    change: Vec<f32>,
    curvature: f32,
}

/// Moves `point` until a step promises less than `tolerance` times the objective, which is positive.
/// `objective` returns the value at a point and writes the gradient there.
pub(super) fn minimise(
    point: &mut Vec<f32>,
    tolerance: f64,
    monitor: &Monitor,
    mut objective: impl FnMut(&[f32], &mut [f32]) -> f64,
) -> Result<(), Cancelled> {
    let [mut gradient, mut trial, mut trial_gradient, mut step, mut change] =
        std::array::from_fn(|_| vec![0.0; point.len()]);
    let mut value = objective(point, &mut gradient);
    let mut history = VecDeque::new();
    for done in 0..MAX_STEPS {
        monitor.report("fitting the weights", done, None)?;
        newton_step(&history, &gradient, &mut step);
        let mut promise = -dot(&gradient, &step);
        if promise <= tolerance * value {
            break;
        }
        let accepted = (0..MAX_BACKTRACKS).find_map(|_| {
            combine(&mut trial, point, 1.0, &step);
            let reached = objective(&trial, &mut trial_gradient);
            if reached <= value - 1e-4 * promise {
                return Some(reached);
            }
            // Back to the bottom of the parabola through what is known. `max` also drops a NaN.
            let share = (0.5 * promise / (reached - value + promise)).max(0.05);
            step.iter_mut().for_each(|step| *step *= share as f32);
            promise *= share;
            None
        });
        let Some(reached) = accepted else { break };
        combine(&mut change, &trial_gradient, -1.0, &gradient);
        std::mem::swap(point, &mut trial);
        std::mem::swap(&mut gradient, &mut trial_gradient);
        value = reached;
        let curvature = dot(&step, &change) as f32;
        if curvature > 0.0 {
            let oldest = if history.len() == MEMORY { history.pop_front() } else { None };
            history.push_back(Pair { step, change, curvature });
            (step, change) = match oldest {
                Some(pair) => (pair.step, pair.change),
                None => (vec![0.0; point.len()], vec![0.0; point.len()]),
            };
        }
    }
    Ok(())
}

/// The two-loop recursion: minus the gradient, times the inverse Hessian that the history implies.
fn newton_step(history: &VecDeque<Pair>, gradient: &[f32], step: &mut [f32]) {
    step.iter_mut().zip(gradient).for_each(|(step, slope)| *step = -slope);
    let Some(newest) = history.back() else { return };
    let mut shares = [0.0; MEMORY];
    for (pair, share) in history.iter().zip(&mut shares).rev() {
        *share = dot(&pair.step, step) as f32 / pair.curvature;
        add(step, -*share, &pair.change);
    }
    let scale = newest.curvature / dot(&newest.change, &newest.change) as f32;
    step.iter_mut().for_each(|step| *step *= scale);
    for (pair, share) in history.iter().zip(shares) {
        add(step, share - dot(&pair.change, step) as f32 / pair.curvature, &pair.step);
    }
}

fn add(sum: &mut [f32], scale: f32, values: &[f32]) {
    sum.iter_mut().zip(values).for_each(|(sum, value)| *sum += scale * value);
}

fn combine(sum: &mut [f32], start: &[f32], scale: f32, values: &[f32]) {
    for ((sum, start), value) in sum.iter_mut().zip(start).zip(values) {
        *sum = start + scale * value;
    }
}

/// Sixteen separate sums let the compiler vectorise it, and keep the rounding small.
fn dot(left: &[f32], right: &[f32]) -> f64 {
    let ((left, left_rest), (right, right_rest)) =
        (left.as_chunks::<16>(), right.as_chunks::<16>());
    let mut sums = [0.0; 16];
    for (left, right) in left.iter().zip(right) {
        sums = std::array::from_fn(|lane| sums[lane] + left[lane] * right[lane]);
    }
    let rest = left_rest.iter().zip(right_rest).map(|(left, right)| left * right);
    sums.into_iter().chain(rest).map(f64::from).sum()
}
