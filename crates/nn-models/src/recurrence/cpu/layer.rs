//! A whole recurrent layer on plain slices: directions, shards and products side by side.

use std::mem;
use std::sync::OnceLock;

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::shard::{Record, Shard};
use crate::recurrence::Plan;
use crate::simd::matmul::{Panels, Strided, add_outer_products};
use crate::simd::workspace::Workspace;

/// One direction's input and hidden weights, packed for the forward pass.
pub(super) type Packed = [OnceLock<Panels>; 2];

/// The layer's operands, laid out as in [`Recurrent`](crate::layers::Recurrent).
pub(super) struct Layer<'a> {
    pub plan: &'a Plan,
    pub input_size: usize,
    pub inputs: &'a [f32],
    pub input_weights: &'a [f32],
    pub hidden_weights: &'a [f32],
    pub bias: &'a [f32],
}

impl Layer<'_> {
    /// Each token's states, and each direction's shards.
    pub(super) fn forward(
        &self,
        packed: &[Packed],
        keep_records: bool,
    ) -> (Vec<f32>, Vec<Vec<Shard>>) {
        let Plan { cell, units, directions, ref layout, .. } = *self.plan;
        let threads = rayon::current_num_threads().div_ceil(directions);
        let mut shards: Vec<_> = (0..directions)
            .map(|direction| Shard::split(cell, units, &layout.packing, direction == 1, threads))
            .collect();

        let mut states = vec![0.0; layout.packing.tokens() * directions * units];
        let mut unclaimed: Vec<_> = states.chunks_exact_mut(units).collect();
        let mut work = Vec::new();
        for (direction, shards) in shards.iter_mut().enumerate() {
            let mut claim = |token| mem::take(&mut unclaimed[token * directions + direction]);
            let outputs: Vec<Vec<_>> =
                shards.iter().map(|shard| shard.tokens().map(&mut claim).collect()).collect();
            work.push((shards, outputs));
        }

        let width = cell.slots() * units;
        work.into_par_iter().enumerate().for_each(|(direction, (shards, outputs))| {
            // A layer that only predicts holds on to its packed weights and to nothing else.
            let workspace = || {
                if keep_records {
                    self.plan.cache.workspaces[direction].clone()
                } else {
                    Workspace::default()
                }
            };
            let weights = |matrix: usize| {
                packed[direction][matrix].get_or_init(|| {
                    Panels::from_columns(&workspace(), &self.weight_rows(direction)[matrix])
                })
            };
            let workspace = workspace();
            let bias = &self.bias[direction * width..][..width];
            let rows = self.inputs.len() / self.input_size;
            let sums = &mut workspace.reserve(rows * width).values;
            let project = || {
                (0..rows).for_each(|_| sums.extend_from_slice(bias));
                weights(0).par_multiply_add(
                    Strided { values: self.inputs, stride: self.input_size },
                    Strided { values: sums, stride: width },
                );
            };
            let ((), hidden_weights) = rayon::join(project, || weights(1));
            let input_sums = |token| &sums[layout.row(token) * width..][..width];
            shards.par_iter_mut().zip(outputs).for_each(|(shard, outputs)| {
                shard.forward(&workspace, hidden_weights, input_sums, outputs, keep_records);
            });
        });
        (states, shards)
    }

    /// The gradients of the inputs, input weights, hidden weights and bias.
    pub(super) fn backward(&self, shards: Vec<Vec<Shard>>, of_states: &[f32]) -> [Vec<f32>; 4] {
        let Plan { units, directions, .. } = *self.plan;

        let (mut of_input_weights, mut of_hidden_weights) = rayon::join(
            || vec![0.0; self.input_weights.len()],
            || vec![0.0; self.hidden_weights.len()],
        );
        let mut of_bias = vec![0.0; self.bias.len()];
        let work = (
            shards,
            of_input_weights.par_chunks_mut(self.input_weights.len() / directions),
            of_hidden_weights.par_chunks_mut(self.hidden_weights.len() / directions),
            of_bias.par_chunks_mut(self.bias.len() / directions),
        );
        let of_inputs: Vec<_> = work
            .into_par_iter()
            .enumerate()
            .map(|(direction, (mut shards, of_input_weights, of_hidden_weights, of_bias))| {
                let [input_weights, hidden_weights] = self.weight_rows(direction);
                let workspace = &self.plan.cache.workspaces[direction];
                let hidden_weights = Panels::from_rows(workspace, &hidden_weights);
                let of_states =
                    Strided { values: &of_states[direction * units..], stride: directions * units };
                shards
                    .par_iter_mut()
                    .for_each(|shard| shard.backward(workspace.level, &hidden_weights, of_states));
                drop(hidden_weights);

                // Sums over tokens go in the batch's order, whatever the shards were.
                let mut records: Vec<_> = shards.iter().flat_map(Shard::records).collect();
                records.sort_unstable_by_key(|record| record.token);
                let through_inputs = || {
                    self.input_gradients(
                        workspace,
                        &records,
                        &input_weights,
                        of_input_weights,
                        of_bias,
                    )
                };
                let through_states =
                    || self.hidden_gradient(workspace, &records, of_hidden_weights);
                rayon::join(through_states, through_inputs).1
            })
            .collect();
        let of_inputs = of_inputs.into_iter().reduce(|mut total, part| {
            add(Level::new(), &mut total, &part);
            total
        });
        [of_inputs.unwrap_or_default(), of_input_weights, of_hidden_weights, of_bias]
    }

    fn hidden_gradient(
        &self,
        workspace: &Workspace,
        records: &[Record<'_>],
        of_weights: &mut [f32],
    ) {
        let Plan { cell, units, .. } = *self.plan;
        let (states, of_sums): (Vec<_>, Vec<_>) = records
            .iter()
            .filter(|record| record.carried)
            .map(|record| (record.state, &record.slots[cell.hidden_columns(units)]))
            .unzip();
        add_outer_products(workspace, &of_sums, &states, of_weights);
    }

    /// Adds to the gradients of the input weights and bias, and returns that of the inputs.
    fn input_gradients(
        &self,
        workspace: &Workspace,
        records: &[Record<'_>],
        weights: &[&[f32]],
        of_weights: &mut [f32],
        of_bias: &mut [f32],
    ) -> Vec<f32> {
        let (level, width) = (workspace.level, of_bias.len());
        let inputs: Vec<_> = self.inputs.chunks_exact(self.input_size).collect();
        let of_sums = &mut workspace.reserve(inputs.len() * width).values;
        of_sums.resize(inputs.len() * width, 0.0);
        for &Record { token, slots: gradient, .. } in records {
            add(level, &mut of_sums[self.plan.layout.row(token) * width..][..width], gradient);
            add(level, of_bias, gradient);
        }
        let rows: Vec<_> = of_sums.chunks_exact(width).collect();
        add_outer_products(workspace, &rows, &inputs, of_weights);
        let mut of_inputs = vec![0.0; self.inputs.len()];
        Panels::from_rows(workspace, weights).par_multiply_add(
            Strided { values: of_sums, stride: width },
            Strided { values: &mut of_inputs, stride: self.input_size },
        );
        of_inputs
    }

    /// The rows of one direction's input weights and hidden weights.
    fn weight_rows(&self, direction: usize) -> [Vec<&[f32]>; 2] {
        let rows = self.plan.cell.gates() * self.plan.units;
        [(self.input_weights, self.input_size), (self.hidden_weights, self.plan.units)].map(
            |(weights, width)| weights.chunks(width).skip(direction * rows).take(rows).collect(),
        )
    }
}

fn add(level: Level, totals: &mut [f32], values: &[f32]) {
    dispatch!(level, _simd => {
        for (total, value) in totals.iter_mut().zip(values) {
            *total += value;
        }
    });
}
