//! All the time steps of a layer on a GPU.
//!
//! A workgroup takes a few posts from end to end in one direction, with a thread for each unit, so
//! the steps need no barrier but its own. A thread works on four posts at once, as a `Quad`.
//! Further teams of threads take a share of each step's product, and the first team does the rest.

use cubecl::prelude::*;

use crate::gpu::{length, row_of, token_at};

type Quad = Vector<f32, Const<4>>;

/// For each token the tape has the previous state, four activations and an LSTM's previous memory.
pub(super) const TAPE_BLOCKS: usize = 6;
/// The reads of weights that a thread has under way at once, to hide how long each takes.
const READS: usize = 16;
/// Stands for the token of a post that has ended.
const ENDED: u32 = u32::MAX;

/// A cell is named by its number of gates: 1 simple, 3 GRU, 4 LSTM.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Sizes {
    pub gates: usize,
    pub slots: usize,
    pub units: usize,
    pub directions: usize,
    /// The posts of a workgroup, in fours.
    pub quads: usize,
    /// It divides the units.
    pub teams: usize,
}

#[cube]
fn sigmoid(x: Quad) -> Quad {
    let one = Quad::new(1.0f32);
    one / (one + (-x.clamp(Quad::new(-40.0f32), Quad::new(40.0f32))).exp())
}

/// Some drivers' own tanh overflows to NaN.
#[cube]
fn squash(x: Quad) -> Quad {
    Quad::new(2.0f32) * sigmoid(x + x) - Quad::new(1.0f32)
}

/// The token that this workgroup's post reads at a step.
#[cube]
fn token(table: &[u32], post: usize, step: usize, #[comptime] quads: usize) -> u32 {
    let rank = CUBE_POS_Y as usize * 4 * quads + post;
    let length = length(table, rank);
    // With no branch, the reads for several posts overlap.
    let position = select(CUBE_POS_X == 0, step, length - 1 - step);
    let token = token_at(table, rank, select(step < length, position, 0usize));
    select(step < length, token as u32, ENDED)
}

/// Where this thread's value is, in a matrix whose rows have so many blocks of units a direction.
#[cube]
fn at(row: u32, block: usize, #[comptime] blocks: usize, #[comptime] sizes: Sizes) -> usize {
    let start = (row as usize * sizes.directions + CUBE_POS_X as usize) * blocks;
    (start + block) * sizes.units + UNIT_POS_X as usize
}

/// This thread's values in four rows, with zero for a post that has ended.
#[cube]
fn gather(
    matrix: &[f32],
    rows: Vector<u32, Const<4>>,
    block: usize,
    #[comptime] blocks: usize,
    #[comptime] sizes: Sizes,
) -> Quad {
    let mut values = Quad::new(0.0f32);
    #[unroll]
    for lane in 0..4usize {
        let row = rows.extract(lane);
        let value = matrix[at(select(row == ENDED, 0u32, row), block, blocks, sizes)];
        values.insert(lane, select(row == ENDED, 0.0f32, value));
    }
    values
}

#[cube]
fn scatter(
    matrix: &mut [f32],
    values: Quad,
    rows: Vector<u32, Const<4>>,
    block: usize,
    #[comptime] blocks: usize,
    #[comptime] sizes: Sizes,
) {
    #[unroll]
    for lane in 0..4usize {
        if rows.extract(lane) != ENDED {
            matrix[at(rows.extract(lane), block, blocks, sizes)] = values.extract(lane);
        }
    }
}

#[cube]
fn four(values: &Shared<[u32]>, start: usize) -> Vector<u32, Const<4>> {
    let mut four = Vector::<u32, Const<4>>::new(0u32);
    #[unroll]
    for lane in 0..4usize {
        four.insert(lane, values[start + lane]);
    }
    four
}

/// Adds `vectors * weights` to the last `blocks` of the `slots` in the first team's `sums`. The other
/// teams' must be zero. This direction's weights are `[terms, blocks * units]`.
#[cube]
fn add_product(
    sums: &mut Array<Quad>,
    vectors: &Shared<[Quad]>,
    weights: &[f32],
    #[comptime] terms: usize,
    #[comptime] blocks: usize,
    #[comptime] slots: usize,
    #[comptime] sizes: Sizes,
) {
    let quads = sizes.quads;
    let (unit, team) = (UNIT_POS_X as usize, UNIT_POS_Y as usize);
    let share = comptime!(terms / sizes.teams);
    let run = comptime!((1..=READS / blocks).rfind(|run| share.is_multiple_of(*run)).unwrap_or(1));
    let start = CUBE_POS_X as usize * comptime!(terms * blocks * sizes.units) + unit;
    for round in 0..comptime!(share / run) {
        #[unroll]
        for offset in 0..run {
            let term = team * share + round * run + offset;
            #[unroll]
            for block in 0..blocks {
                let weight = Quad::new(weights[start + (term * blocks + block) * sizes.units]);
                #[unroll]
                for quad in 0..quads {
                    let sum = comptime!(quad * slots + slots - blocks + block);
                    sums[sum] = fma(weight, vectors[term * quads + quad], sums[sum]);
                }
            }
        }
    }

    if comptime!(sizes.teams > 1) {
        // One sum at a time, since there is no room for them all.
        let mut parts = Shared::<[Quad]>::new_slice(comptime!((sizes.teams - 1) * sizes.units));
        #[unroll]
        for index in 0..comptime!(quads * blocks) {
            let sum = comptime!(index / blocks * slots + slots - blocks + index % blocks);
            if comptime!(index > 0) {
                sync_cube();
            }
            if team > 0 {
                parts[(team - 1) * sizes.units + unit] = sums[sum];
            }
            sync_cube();
            if team == 0 {
                #[unroll]
                for other in 0..comptime!(sizes.teams - 1) {
                    sums[sum] += parts[other * sizes.units + unit];
                }
            }
        }
    }
}

/// `inputs` has the input weights' sums, and `weights` is `[directions, units, gates * units]`.
#[cube(launch)]
pub(super) fn forward(
    table: &[u32],
    inputs: &[f32],
    weights: &[f32],
    bias: &[f32],
    states: &mut [f32],
    tape: &mut [f32],
    #[comptime] sizes: Sizes,
    #[comptime] shares_rows: bool,
    #[comptime] taped: bool,
) {
    let gates = sizes.gates;
    let slots = sizes.slots;
    let quads = sizes.quads;
    let posts = comptime!(4 * quads);
    let (unit, leads) = (UNIT_POS_X as usize, UNIT_POS_Y == 0);
    let mut hidden = Shared::<[Quad]>::new_slice(comptime!(sizes.units * quads));
    // Each post's token and row, twice over, since a thread may start a step before another ends one.
    let mut places = Shared::<[u32]>::new_slice(comptime!(4 * posts));
    let mut memory = Array::<Quad>::new(quads);
    #[unroll]
    for quad in 0..quads {
        if leads {
            hidden[unit * quads + quad] = Quad::new(0.0f32);
        }
        memory[quad] = Quad::new(0.0f32);
    }

    for step in 0..length(table, CUBE_POS_Y as usize * posts) {
        let now = step % 2 * 2 * posts;
        for post in range_stepped(UNIT_POS as usize, posts, comptime!(sizes.units * sizes.teams)) {
            let token = token(table, post, step, quads);
            let mut row = token;
            if comptime!(shares_rows) {
                let shared = row_of(table, select(token == ENDED, 0u32, token) as usize);
                row = select(token == ENDED, token, shared as u32);
            }
            places[now + post] = token;
            places[now + posts + post] = row;
        }
        sync_cube();
        let mut sums = Array::<Quad>::new(comptime!(quads * slots));
        #[unroll]
        for sum in 0..comptime!(quads * slots) {
            sums[sum] = Quad::new(0.0f32);
        }
        if leads {
            #[unroll]
            for quad in 0..quads {
                let rows = four(&places, now + posts + 4 * quad);
                #[unroll]
                for slot in 0..slots {
                    let mut sum = Quad::new(bias[at(0u32, slot, slots, sizes)]);
                    if comptime!(slot < gates) {
                        sum += gather(inputs, rows, slot, gates, sizes);
                    }
                    sums[comptime!(quad * slots + slot)] = sum;
                }
            }
        }
        if step > 0 {
            add_product(&mut sums, &hidden, weights, sizes.units, gates, slots, sizes);
        }
        sync_cube();

        if leads {
            #[unroll]
            for quad in 0..quads {
                let first = comptime!(quad * slots);
                let mut kept = Array::<Quad>::new(TAPE_BLOCKS);
                let state = unit * quads + quad;
                kept[0] = hidden[state];
                kept[5] = memory[quad];
                if comptime!(gates == 1) {
                    kept[1] = squash(sums[first]);
                    hidden[state] = kept[1];
                } else if comptime!(gates == 3) {
                    let reset = sigmoid(sums[first + 1]);
                    let update = sigmoid(sums[first + 2]);
                    let candidate = squash(sums[first] + reset * sums[first + 3]);
                    kept[1] = candidate;
                    kept[2] = reset;
                    kept[3] = update;
                    kept[4] = sums[first + 3];
                    hidden[state] = candidate + update * (kept[0] - candidate);
                } else {
                    let input = sigmoid(sums[first]);
                    let forget = sigmoid(sums[first + 1]);
                    let candidate = squash(sums[first + 2]);
                    let output = sigmoid(sums[first + 3]);
                    kept[1] = input;
                    kept[2] = forget;
                    kept[3] = candidate;
                    kept[4] = output;
                    memory[quad] = forget * kept[5] + input * candidate;
                    hidden[state] = output * squash(memory[quad]);
                }
                let tokens = four(&places, now + 4 * quad);
                scatter(states, hidden[state], tokens, 0usize, 1usize, sizes);
                if comptime!(taped) {
                    #[unroll]
                    for block in 0..comptime!(gates + 2 - usize::from(gates == 1)) {
                        scatter(tape, kept[block], tokens, block, TAPE_BLOCKS, sizes);
                    }
                }
            }
        }
    }
}

/// `weights` is `[directions, gates * units, units]`. A workgroup takes one `Quad`, and leaves its
/// own row of `of_bias`.
#[cube(launch)]
pub(super) fn backward(
    table: &[u32],
    of_states: &[f32],
    weights: &[f32],
    tape: &[f32],
    of_inputs: &mut [f32],
    of_hidden: &mut [f32],
    of_bias: &mut [f32],
    #[comptime] sizes: Sizes,
) {
    let gates = sizes.gates;
    let slots = sizes.slots;
    let terms = comptime!(gates * sizes.units);
    let (one, leads) = (Quad::new(1.0f32), UNIT_POS_Y == 0);
    // The gradient of the hidden weights' sums, one step later.
    let mut later = Shared::<[Quad]>::new_slice(terms);
    // What a token hands back without weights: to a GRU's previous state, or an LSTM's memory.
    let mut handed = Quad::new(0.0f32);
    let mut totals = Array::<Quad>::new(slots);
    #[unroll]
    for slot in 0..slots {
        totals[slot] = Quad::new(0.0f32);
    }

    let steps = length(table, CUBE_POS_Y as usize * 4);
    for done in 0..steps {
        let mut tokens = Vector::<u32, Const<4>>::new(0u32);
        let mut kept = Array::<Quad>::new(TAPE_BLOCKS);
        let mut sum = Array::<Quad>::new(1usize);
        sum[0] = Quad::new(0.0f32);
        if leads {
            #[unroll]
            for post in 0..4usize {
                tokens.insert(post, token(table, post, steps - 1 - done, 1usize));
            }
            #[unroll]
            for block in 0..comptime!(gates + 2 - usize::from(gates == 1)) {
                kept[block] = gather(tape, tokens, block, TAPE_BLOCKS, sizes);
            }
            sum[0] = gather(of_states, tokens, 0usize, 1usize, sizes);
        }
        sync_cube();
        if done > 0 {
            add_product(&mut sum, &later, weights, terms, 1usize, 1usize, sizes);
        }
        sync_cube();

        if leads {
            let gradient = sum[0];
            let mut of_sums = Array::<Quad>::new(slots);
            if comptime!(gates == 1) {
                of_sums[0] = gradient * (one - kept[1] * kept[1]);
            } else if comptime!(gates == 3) {
                let (candidate, reset, update) = (kept[1], kept[2], kept[3]);
                let admitted = (gradient + handed) * (one - update);
                let of_candidate = admitted * (one - candidate * candidate);
                of_sums[0] = of_candidate;
                of_sums[1] = of_candidate * kept[4] * reset * (one - reset);
                of_sums[2] = admitted * update * (kept[0] - candidate);
                of_sums[3] = of_candidate * reset;
                handed = (gradient + handed) * update;
            } else {
                let (input, forget, candidate, output) = (kept[1], kept[2], kept[3], kept[4]);
                let squashed = squash(forget * kept[5] + input * candidate);
                let of_memory = handed + gradient * output * (one - squashed * squashed);
                of_sums[0] = of_memory * candidate * input * (one - input);
                of_sums[1] = of_memory * kept[5] * forget * (one - forget);
                of_sums[2] = of_memory * input * (one - candidate * candidate);
                of_sums[3] = gradient * squashed * output * (one - output);
                handed = of_memory * forget;
            }
            #[unroll]
            for gate in 0..gates {
                let of_sum = of_sums[comptime!(slots - gates + gate)];
                later[gate * sizes.units + UNIT_POS_X as usize] = of_sum;
                scatter(of_hidden, of_sum, tokens, gate, gates, sizes);
                scatter(of_inputs, of_sums[gate], tokens, gate, gates, sizes);
            }
            #[unroll]
            for slot in 0..slots {
                totals[slot] += of_sums[slot];
            }
        }
    }
    if leads {
        #[unroll]
        for slot in 0..slots {
            of_bias[at(CUBE_POS_Y, slot, slots, sizes)] = totals[slot].dot(one);
        }
    }
}
