//! The layer in ordinary tensor operations, which Burn differentiates.

use burn::tensor::Tensor;
use burn::tensor::activation::sigmoid;

use super::{Cell, Operands, Plan};
use crate::layers::select;

/// Projects the inputs, mirrors each post for the second direction, and calls [`scan`].
pub(super) fn run(operands: Operands, plan: &Plan) -> Tensor<2> {
    let Operands { inputs, input_weights, hidden_weights, bias } = operands;
    let Plan { cell, units, directions, ref layout, .. } = *plan;
    let (device, rows, tokens) = (inputs.device(), inputs.dims()[0], layout.packing.tokens());
    let width = cell.slots() * units;

    let mut sums = inputs.unsqueeze::<3>().matmul(input_weights.swap_dims(1, 2));
    if cell.slots() > cell.gates() {
        sums = Tensor::cat(vec![sums, Tensor::zeros([directions, rows, units], &device)], 2);
    }
    let sums = (sums + bias.unsqueeze_dim(1)).reshape([directions * rows, width]);

    // Mirroring twice restores the order, so one table leads both in and out.
    let mirrored = layout.packing.mirrored();
    let visited = |direction, token| if direction == 0 { token } else { mirrored[token] };
    let sources = (0..directions * tokens).map(|index| {
        let direction = index / tokens;
        direction * rows + layout.row(visited(direction, index % tokens))
    });
    let sums = select(sums, sources).reshape([directions, tokens, width]);
    let states = scan(sums, hidden_weights, plan).reshape([directions * tokens, units]);
    let sources = (0..tokens * directions).map(|index| {
        let direction = index % directions;
        direction * tokens + visited(direction, index / directions)
    });
    select(states, sources).reshape([tokens, directions * units])
}

/// Takes each token's input sums `[directions, tokens, slots * units]` and the hidden weights to
/// the states `[directions, tokens, units]`, going forwards in time in every direction.
fn scan(sums: Tensor<3>, hidden_weights: Tensor<3>, plan: &Plan) -> Tensor<3> {
    let Plan { cell, units, directions, ref layout, .. } = *plan;
    let hidden_weights = hidden_weights.swap_dims(1, 2);
    let mut hidden = Tensor::zeros([directions, layout.packing.posts(), units], &sums.device());
    let mut memory = hidden.clone();
    let mut states = Vec::new();
    for step in layout.packing.steps() {
        let previous = hidden.narrow(1, 0, step.len());
        let from_input = sums.clone().narrow(1, step.start, step.len());
        let from_state = previous.clone().matmul(hidden_weights.clone());
        let input = |slot: usize| from_input.clone().narrow(2, slot * units, units);
        let state = |gate: usize| from_state.clone().narrow(2, gate * units, units);
        hidden = match cell {
            Cell::Simple => (input(0) + state(0)).tanh(),
            Cell::Gru => {
                let (reset, update) = (sigmoid(input(1) + state(0)), sigmoid(input(2) + state(1)));
                let candidate = (input(0) + reset * (input(3) + state(2))).tanh();
                candidate.clone() + update * (previous - candidate)
            }
            Cell::Lstm => {
                let sum = |gate| input(gate) + state(gate);
                memory = sigmoid(sum(1)) * memory.narrow(1, 0, step.len())
                    + sigmoid(sum(0)) * sum(2).tanh();
                sigmoid(sum(3)) * memory.clone().tanh()
            }
        };
        states.push(hidden.clone());
    }
    Tensor::cat(states, 1)
}
