//! The layer on a GPU: one product for the inputs, and one launch for all the time steps.

use burn::backend::ops::FloatTensorOps;
use burn::tensor::{Shape, Tensor};
use burn_cubecl::CubeBackend;
use burn_cubecl::kernel::into_contiguous;
use burn_cubecl::tensor::CubeTensor;
use cubecl::{CubeCount, CubeDim};

use super::kernels::{self, Sizes, TAPE_BLOCKS};
use super::{Operands, Plan};
use crate::gpu::{self, Backward, empty};

/// A thread's registers hold the sums of so many fours of posts.
const MOST_QUADS: usize = 4;
/// The units of a workgroup times its fours of posts, which it keeps in shared memory.
const MOST_STATES: usize = 1024;
/// With one four of posts. More threads would have too few registers each.
const MOST_THREADS: usize = 1024;
const MOST_TEAMS: usize = 8;
/// Four posts for each of about as many workgroups as a large GPU runs at once.
const RUNS_PER_QUAD: usize = 512;

/// Whether one workgroup has a thread for each unit, and the memory for its states or gradients.
pub(super) fn fits(inputs: &Tensor<2>, plan: &Plan) -> bool {
    gpu::holds(inputs)
        && gpu::raw(inputs.clone()).is_ok_and(|inputs| {
            let hardware = &inputs.client.properties().hardware;
            plan.units <= hardware.max_units_per_cube as usize
                && shared_bytes(plan) <= hardware.max_shared_memory_size
        })
}

pub(super) fn run(operands: Operands, plan: Plan) -> Tensor<2> {
    let Operands { inputs, input_weights, hidden_weights, bias } = operands;
    let sums = gpu::matmul_by_rows(inputs, input_weights);
    gpu::ternary((sums, hidden_weights, bias), |operands, tracked| forward(operands, plan, tracked))
}

fn forward(
    [sums, weights, bias]: [CubeTensor; 3],
    plan: Plan,
    tracked: bool,
) -> (CubeTensor, Backward<3>) {
    let Plan { units, directions, ref layout, .. } = plan;
    let (rows, tokens) = (sums.meta.shape()[0], layout.packing.tokens());
    let table = layout.table(&sums);
    let tokens_by_row = if tracked { layout.tokens_by_row(&sums, rows) } else { None };
    let states = empty(&sums, [tokens, directions * units]);
    let tape = empty(&sums, [if tracked { tokens } else { 1 }, directions, TAPE_BLOCKS * units]);
    let sizes = sizes(&plan, quads(&plan), &states);
    let (cubes, size) = grid(&plan, sizes);
    kernels::forward::launch(
        &states.client,
        cubes,
        size,
        table.clone().into_buffer_arg(),
        sums.into_buffer_arg(),
        // Turned, so that neighbouring threads read neighbouring weights.
        into_contiguous(gpu::transposed(&weights)).into_buffer_arg(),
        into_contiguous(bias).into_buffer_arg(),
        states.clone().into_buffer_arg(),
        tape.clone().into_buffer_arg(),
        sizes,
        layout.shared_rows().is_some(),
        tracked,
    );
    let gradients = move |of_states| {
        let [of_sums, of_weights, of_bias] = backward(&plan, [&table, &weights, &tape], of_states);
        let of_sums = match &tokens_by_row {
            Some(groups) => gpu::sum_groups(of_sums, groups.clone(), rows),
            None => of_sums,
        };
        [of_sums, of_weights, of_bias]
    };
    (states, Backward::new(gradients))
}

/// The gradients of each token's input sums, the hidden weights and the bias.
fn backward(
    plan: &Plan,
    [table, weights, tape]: [&CubeTensor; 3],
    of_states: CubeTensor,
) -> [CubeTensor; 3] {
    let Plan { cell, units, directions, ref layout, .. } = *plan;
    let (tokens, sizes) = (layout.packing.tokens(), sizes(plan, 1, tape));
    let of_inputs = empty(tape, [tokens, directions * cell.gates() * units]);
    let of_hidden = empty(tape, [tokens, directions, cell.gates() * units]);
    let of_bias = empty(tape, [groups(plan, sizes), directions, cell.slots() * units]);
    let (cubes, size) = grid(plan, sizes);
    kernels::backward::launch(
        &tape.client,
        cubes,
        size,
        table.clone().into_buffer_arg(),
        into_contiguous(of_states).into_buffer_arg(),
        into_contiguous(weights.clone()).into_buffer_arg(),
        tape.clone().into_buffer_arg(),
        of_inputs.clone().into_buffer_arg(),
        of_hidden.clone().into_buffer_arg(),
        of_bias.clone().into_buffer_arg(),
        sizes,
    );
    // The tape's first block, as a view.
    let mut previous = CubeBackend::float_swap_dims(tape.clone(), 0, 1);
    previous.meta.shape[2] = units;
    let of_hidden = CubeBackend::float_permute(of_hidden, &[1, 2, 0]);
    let of_bias = CubeBackend::float_sum_dim(of_bias, 0);
    let of_bias =
        CubeBackend::float_reshape(of_bias, Shape::new([directions, cell.slots() * units]));
    [of_inputs, gpu::product(&of_hidden, &previous, None), of_bias]
}

/// Every workgroup reads all the hidden weights at every step. More posts to a workgroup share that
/// cost, and fewer keep more of the GPU busy.
fn quads(plan: &Plan) -> usize {
    let runs = plan.layout.packing.sorted().len() * plan.directions;
    let fitting = (MOST_STATES / plan.units).clamp(1, MOST_QUADS);
    1 << (runs / RUNS_PER_QUAD).clamp(1, fitting).ilog2()
}

/// With as many teams as fit: a step's time goes to waiting for weights, which more threads hide.
fn sizes(plan: &Plan, quads: usize, like: &CubeTensor) -> Sizes {
    let Plan { cell, units, directions, .. } = *plan;
    let hardware = &like.client.properties().hardware;
    let threads = (MOST_THREADS / quads).min(hardware.max_units_per_cube as usize);
    let fits = |&teams: &usize| {
        let bytes = shared_bytes(plan) + 16 * (teams - 1) * units;
        units.is_multiple_of(teams) && bytes <= hardware.max_shared_memory_size
    };
    let teams = (1..=(threads / units).min(MOST_TEAMS)).rfind(fits).unwrap_or(1);
    Sizes { gates: cell.gates(), slots: cell.slots(), units, directions, quads, teams }
}

/// The most that a workgroup of one team keeps: its states or its gradients, and its posts' places.
fn shared_bytes(plan: &Plan) -> usize {
    16 * (plan.cell.gates() * plan.units).max(MOST_STATES) + 1024
}

fn groups(plan: &Plan, sizes: Sizes) -> usize {
    plan.layout.packing.sorted().len().div_ceil(4 * sizes.quads)
}

fn grid(plan: &Plan, sizes: Sizes) -> (CubeCount, CubeDim) {
    // Directions vary fastest, so that the longest posts of both start first.
    let cubes = CubeCount::Static(plan.directions as u32, groups(plan, sizes) as u32, 1);
    (cubes, CubeDim::new_2d(plan.units as u32, sizes.teams as u32))
}
