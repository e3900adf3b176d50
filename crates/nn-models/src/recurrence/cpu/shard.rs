//! A few posts of a batch, followed through time in one direction by one thread.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::cell;
use crate::layers::Packing;
use crate::recurrence::Cell;
use crate::simd::matmul::{Panels, Strided, TILE_ROWS};
use crate::simd::workspace::{Buffer, Workspace};

/// With more posts than this, a step's records push the weights out of the cache.
const MOST_POSTS: usize = 48;

#[derive(Debug, Clone)]
struct Step {
    tokens: Range<usize>,
    /// How many of the step's posts have a state from the step before. The others start at zero.
    carried: usize,
}

/// What a shard kept of one token.
pub(super) struct Record<'a> {
    pub token: usize,
    /// Whether another token of the post was visited before it.
    pub carried: bool,
    /// The hidden state before the token.
    pub state: &'a [f32],
    /// The cell's slots.
    pub slots: &'a [f32],
}

#[derive(Debug, Clone)]
pub(super) struct Shard {
    cell: Cell,
    units: usize,
    posts: usize,
    steps: Vec<Step>,
    /// The tokens' records in the order visited, if they are kept for the backward pass.
    records: Option<Buffer>,
}

impl Shard {
    /// Cuts a batch into shards of about equal work, enough for `threads` where the batch allows.
    pub(super) fn split(
        cell: Cell,
        units: usize,
        packing: &Packing,
        reversed: bool,
        threads: usize,
    ) -> Vec<Self> {
        let lengths: Vec<_> = packing.sorted_lengths().collect();
        let count = threads.min(lengths.len() / TILE_ROWS).max(lengths.len().div_ceil(MOST_POSTS));
        let share = packing.tokens().div_ceil(count);
        let (mut shards, mut first, mut tokens) = (Vec::new(), 0, 0);
        for (rank, length) in lengths.iter().enumerate() {
            tokens += length;
            if tokens >= share * (shards.len() + 1) || rank + 1 == lengths.len() {
                shards.push(Self::new(cell, units, packing, first..rank + 1, reversed));
                first = rank + 1;
            }
        }
        shards
    }

    fn new(
        cell: Cell,
        units: usize,
        packing: &Packing,
        ranks: Range<usize>,
        reversed: bool,
    ) -> Self {
        let mut steps: Vec<_> = packing
            .steps()
            .map(|step| step.start + ranks.start..step.end.min(step.start + ranks.end))
            .take_while(|tokens| !tokens.is_empty())
            .map(|tokens| Step { tokens, carried: 0 })
            .collect();
        if reversed {
            steps.reverse();
        }
        let mut before = 0;
        for step in &mut steps {
            step.carried = step.tokens.len().min(before);
            before = step.tokens.len();
        }
        Self { cell, units, posts: ranks.len(), steps, records: None }
    }

    /// Its tokens in the order visited.
    pub(super) fn tokens(&self) -> impl Iterator<Item = usize> {
        self.steps.iter().flat_map(|step| step.tokens.clone())
    }

    pub(super) fn records(&self) -> impl Iterator<Item = Record<'_>> {
        let tokens = self.steps.iter().flat_map(|step| {
            step.tokens.clone().enumerate().map(|(post, token)| (token, post < step.carried))
        });
        let records = self.records.iter().flat_map(|kept| kept.values.chunks(self.record_width()));
        tokens.zip(records).map(|((token, carried), record)| {
            let (state, rest) = record.split_at(self.units);
            Record { token, carried, state, slots: &rest[..self.cell.slots() * self.units] }
        })
    }

    fn record_width(&self) -> usize {
        cell::record_slots(self.cell) * self.units
    }

    /// Where the hidden weights' sums start in a record.
    fn hidden_sums(&self) -> usize {
        self.units + self.cell.hidden_columns(self.units).start
    }

    /// Writes each token's state to its entry in `outputs`. `input_sums` gives a token's bias and
    /// projected input.
    pub(super) fn forward<'a>(
        &mut self,
        workspace: &Workspace,
        weights: &Panels,
        input_sums: impl Fn(usize) -> &'a [f32],
        outputs: Vec<&mut [f32]>,
        keep_records: bool,
    ) {
        let (units, stride, hidden_sums) = (self.units, self.record_width(), self.hidden_sums());
        let mut hidden = vec![0.0; self.posts * units];
        let mut memory = hidden.clone();
        let mut kept =
            workspace.reserve(stride * if keep_records { outputs.len() } else { self.posts });
        let mut outputs = outputs.into_iter();
        for step in &self.steps {
            if !keep_records {
                kept.values.clear();
            }
            let start = kept.values.len();
            for (post, token) in step.tokens.clone().enumerate() {
                kept.values.extend_from_slice(&hidden[post * units..][..units]);
                kept.values.extend_from_slice(input_sums(token));
                kept.values.resize(start + (post + 1) * stride, 0.0);
            }
            let records = &mut kept.values[start..];
            weights.multiply_add(
                step.carried,
                Strided { values: &hidden, stride: units },
                Strided { values: &mut records[hidden_sums..], stride },
            );
            let states = hidden.chunks_exact_mut(units).zip(memory.chunks_exact_mut(units));
            dispatch!(workspace.level, simd => {
                for (record, (hidden, memory)) in records.chunks_exact_mut(stride).zip(states) {
                    cell::forward(simd, self.cell, record, hidden, memory);
                }
            });
            for (state, output) in hidden.chunks(units).take(step.tokens.len()).zip(&mut outputs) {
                output.copy_from_slice(state);
            }
        }
        self.records = keep_records.then_some(kept);
    }

    /// Turns the kept records into gradients. `of_outputs` holds that of each token's state.
    pub(super) fn backward(&mut self, level: Level, weights: &Panels, of_outputs: Strided<&[f32]>) {
        let (units, stride, hidden_sums) = (self.units, self.record_width(), self.hidden_sums());
        let mut hidden = vec![0.0; self.posts * units];
        let mut memory = hidden.clone();
        let Some(kept) = &mut self.records else { return };
        let mut end = kept.values.len();
        for step in self.steps.iter().rev() {
            let start = end - step.tokens.len() * stride;
            let records = &mut kept.values[start..end];
            dispatch!(level, simd => {
                for (post, token) in step.tokens.clone().enumerate() {
                    cell::backward(
                        simd,
                        self.cell,
                        &mut records[post * stride..][..stride],
                        &of_outputs.values[token * of_outputs.stride..][..units],
                        &mut hidden[post * units..][..units],
                        &mut memory[post * units..][..units],
                    );
                }
            });
            weights.multiply_add(
                step.carried,
                Strided { values: &records[hidden_sums..], stride },
                Strided { values: &mut hidden, stride: units },
            );
            end = start;
        }
    }
}
