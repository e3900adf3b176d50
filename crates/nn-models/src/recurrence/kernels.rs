//! One time step on a GPU. A cell is named by its number of gates: 1 simple, 3 GRU, 4 LSTM.
//!
//! The step's tokens are `start..start + posts`, and the first step is the one that starts at 0.

use cubecl::prelude::*;

/// The index of a column in a row of one direction's matrix.
#[cube]
fn at(tensor: &Tensor<f32>, direction: usize, row: usize, column: usize) -> usize {
    direction * tensor.stride(0) + row * tensor.stride(1) + column
}

#[cube]
fn sigmoid(x: f32) -> f32 {
    1.0 / (1.0 + (-x.clamp(-40.0, 40.0)).exp())
}

/// Some drivers' own tanh overflows to NaN.
#[cube]
fn squash(x: f32) -> f32 {
    2.0 * sigmoid(2.0 * x) - 1.0
}

/// `weights` is `[directions, units, gates * units]`.
#[cube(launch)]
pub(super) fn forward(
    sums: &Tensor<f32>,
    weights: &Tensor<f32>,
    activations: &mut Tensor<f32>,
    states: &mut Tensor<f32>,
    previous: &mut Tensor<f32>,
    memory: &mut Tensor<f32>,
    start: usize,
    posts: usize,
    start_before: usize,
    #[comptime] gates: usize,
) {
    let units = states.shape(2);
    let unit = ABSOLUTE_POS % units;
    let post = ABSOLUTE_POS / units % posts;
    let direction = ABSOLUTE_POS / units / posts;
    if direction >= states.shape(0) {
        terminate!();
    }

    let mut from_state = Array::<f32>::new(4usize);
    #[unroll]
    for gate in 0..gates {
        from_state[gate] = 0.0;
    }
    let mut old_state = 0.0f32;
    let mut old_memory = 0.0f32;
    if start > 0 {
        let before = at(&*states, direction, start_before + post, 0);
        for source in 0..units {
            let state = states[before + source];
            let row = at(weights, direction, source, unit);
            #[unroll]
            for gate in 0..gates {
                from_state[gate] += state * weights[row + gate * units];
            }
        }
        old_state = states[before + unit];
        old_memory = memory[before + unit];
    }

    let here = at(&*states, direction, start + post, unit);
    let sum = at(sums, direction, start + post, unit);
    let slot = at(&*activations, direction, start + post, unit);
    previous[here] = old_state;
    if comptime!(gates == 1) {
        let state = squash(sums[sum] + from_state[0]);
        activations[slot] = state;
        states[here] = state;
    } else if comptime!(gates == 3) {
        let reset = sigmoid(sums[sum + units] + from_state[0]);
        let update = sigmoid(sums[sum + 2 * units] + from_state[1]);
        let recalled = sums[sum + 3 * units] + from_state[2];
        let candidate = squash(sums[sum] + reset * recalled);
        activations[slot] = candidate;
        activations[slot + units] = reset;
        activations[slot + 2 * units] = update;
        activations[slot + 3 * units] = recalled;
        states[here] = candidate + update * (old_state - candidate);
    } else {
        let input = sigmoid(sums[sum] + from_state[0]);
        let forget = sigmoid(sums[sum + units] + from_state[1]);
        let candidate = squash(sums[sum + 2 * units] + from_state[2]);
        let output = sigmoid(sums[sum + 3 * units] + from_state[3]);
        activations[slot] = input;
        activations[slot + units] = forget;
        activations[slot + 2 * units] = candidate;
        activations[slot + 3 * units] = output;
        let new_memory = forget * old_memory + input * candidate;
        memory[here] = new_memory;
        states[here] = output * squash(new_memory);
    }
}

/// `weights` is `[directions, gates * units, units]`. `carried` takes the gradient that a token hands
/// back without weights: to a GRU's previous state, or to an LSTM's previous memory.
#[cube(launch)]
pub(super) fn backward(
    of_states: &Tensor<f32>,
    weights: &Tensor<f32>,
    activations: &Tensor<f32>,
    previous: &Tensor<f32>,
    memory: &Tensor<f32>,
    of_sums: &mut Tensor<f32>,
    carried: &mut Tensor<f32>,
    start: usize,
    posts: usize,
    start_before: usize,
    posts_after: usize,
    #[comptime] gates: usize,
) {
    let units = previous.shape(2);
    let unit = ABSOLUTE_POS % units;
    let post = ABSOLUTE_POS / units % posts;
    let direction = ABSOLUTE_POS / units / posts;
    if direction >= previous.shape(0) {
        terminate!();
    }

    let mut gradient = of_states[at(of_states, direction, start + post, unit)];
    let mut handed = 0.0f32;
    if post < posts_after {
        let after = start + posts + post;
        let hidden_sums = at(&*of_sums, direction, after, of_sums.shape(2) - gates * units);
        for row in 0..gates * units {
            gradient += of_sums[hidden_sums + row] * weights[at(weights, direction, row, unit)];
        }
        handed = carried[at(&*carried, direction, after, unit)];
    }

    let here = at(previous, direction, start + post, unit);
    let slot = at(activations, direction, start + post, unit);
    if comptime!(gates == 1) {
        let state = activations[slot];
        of_sums[slot] = gradient * (1.0 - state * state);
    } else if comptime!(gates == 3) {
        let candidate = activations[slot];
        let reset = activations[slot + units];
        let update = activations[slot + 2 * units];
        let admitted = (gradient + handed) * (1.0 - update);
        let of_candidate = admitted * (1.0 - candidate * candidate);
        of_sums[slot] = of_candidate;
        of_sums[slot + units] =
            of_candidate * activations[slot + 3 * units] * reset * (1.0 - reset);
        of_sums[slot + 2 * units] = admitted * update * (previous[here] - candidate);
        of_sums[slot + 3 * units] = of_candidate * reset;
        carried[here] = (gradient + handed) * update;
    } else {
        let input = activations[slot];
        let forget = activations[slot + units];
        let candidate = activations[slot + 2 * units];
        let output = activations[slot + 3 * units];
        let squashed = squash(memory[here]);
        let mut old_memory = 0.0f32;
        if start > 0 {
            old_memory = memory[at(memory, direction, start_before + post, unit)];
        }
        let of_memory = handed + gradient * output * (1.0 - squashed * squashed);
        of_sums[slot] = of_memory * candidate * input * (1.0 - input);
        of_sums[slot + units] = of_memory * old_memory * forget * (1.0 - forget);
        of_sums[slot + 2 * units] = of_memory * input * (1.0 - candidate * candidate);
        of_sums[slot + 3 * units] = gradient * squashed * output * (1.0 - output);
        carried[here] = of_memory * forget;
    }
}
