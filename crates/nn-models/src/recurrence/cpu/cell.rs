//! One token's step through a cell, forwards and backwards.
//!
//! A token's record is a row of slots, each as wide as the layer: the hidden state before the step,
//! the cell's own slots, and for an LSTM the memory before the step and the tanh of that after it.
//! The forward step turns the cell's slots from sums into activations, and the backward step turns
//! them into the gradients of those sums.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use crate::recurrence::Cell;
use crate::simd::lanes::{LANES, load, sigmoid, store, tanh};

const PREVIOUS: usize = 0;
const OLD_MEMORY: usize = 5;
const SQUASHED_MEMORY: usize = 6;

/// The slots in a record.
pub(super) fn record_slots(cell: Cell) -> usize {
    match cell {
        Cell::Lstm => SQUASHED_MEMORY + 1,
        Cell::Simple | Cell::Gru => 1 + cell.slots(),
    }
}

/// The same sixteen units in every slot of a record.
struct Column<'a, S> {
    simd: S,
    record: &'a mut [f32],
    units: usize,
    first: usize,
}

impl<S: Simd> Column<'_, S> {
    #[inline(always)]
    fn get(&self, slot: usize) -> f32x16<S> {
        load(self.simd, &self.record[slot * self.units + self.first..(slot + 1) * self.units])
    }

    #[inline(always)]
    fn set(&mut self, slot: usize, value: f32x16<S>) -> f32x16<S> {
        store(value, &mut self.record[slot * self.units + self.first..(slot + 1) * self.units]);
        value
    }
}

/// Moves a post's `hidden` state and `memory` on by one token.
#[inline(always)]
pub(super) fn forward<S: Simd>(
    simd: S,
    cell: Cell,
    record: &mut [f32],
    hidden: &mut [f32],
    memory: &mut [f32],
) {
    let units = hidden.len();
    for first in (0..units).step_by(LANES) {
        let mut slots = Column { simd, record, units, first };
        let state = match cell {
            Cell::Simple => slots.set(1, tanh(simd, slots.get(1))),
            Cell::Gru => {
                let reset = slots.set(2, sigmoid(simd, slots.get(2)));
                let update = slots.set(3, sigmoid(simd, slots.get(3)));
                let candidate = slots.set(1, tanh(simd, reset.mul_add(slots.get(4), slots.get(1))));
                update.mul_add(slots.get(PREVIOUS) - candidate, candidate)
            }
            Cell::Lstm => {
                let input = slots.set(1, sigmoid(simd, slots.get(1)));
                let forget = slots.set(2, sigmoid(simd, slots.get(2)));
                let candidate = slots.set(3, tanh(simd, slots.get(3)));
                let output = slots.set(4, sigmoid(simd, slots.get(4)));
                let old = slots.set(OLD_MEMORY, load(simd, &memory[first..]));
                let new = forget.mul_add(old, input * candidate);
                store(new, &mut memory[first..]);
                output * slots.set(SQUASHED_MEMORY, tanh(simd, new))
            }
        };
        store(state, &mut hidden[first..]);
    }
}

/// Moves the gradients of a post's `hidden` state and `memory` back by one token, given that of the
/// token's `output`. The part that passes through the hidden weights is left to the caller.
#[inline(always)]
pub(super) fn backward<S: Simd>(
    simd: S,
    cell: Cell,
    record: &mut [f32],
    output: &[f32],
    hidden: &mut [f32],
    memory: &mut [f32],
) {
    let units = hidden.len();
    let (zero, one) = (f32x16::splat(simd, 0.0), f32x16::splat(simd, 1.0));
    for first in (0..units).step_by(LANES) {
        let mut slots = Column { simd, record, units, first };
        let gradient = load(simd, &hidden[first..]) + load(simd, &output[first..]);
        let direct = match cell {
            Cell::Simple => {
                let state = slots.get(1);
                slots.set(1, gradient * (one - state * state));
                zero
            }
            Cell::Gru => {
                let (candidate, reset, update) = (slots.get(1), slots.get(2), slots.get(3));
                let admitted = gradient * (one - update);
                let of_candidate = slots.set(1, admitted * (one - candidate * candidate));
                slots.set(2, of_candidate * slots.get(4) * reset * (one - reset));
                slots.set(3, admitted * update * (slots.get(PREVIOUS) - candidate));
                slots.set(4, of_candidate * reset);
                gradient * update
            }
            Cell::Lstm => {
                let (input, forget, candidate) = (slots.get(1), slots.get(2), slots.get(3));
                let (output, squashed) = (slots.get(4), slots.get(SQUASHED_MEMORY));
                let of_memory = (gradient * output)
                    .mul_add(one - squashed * squashed, load(simd, &memory[first..]));
                slots.set(1, of_memory * candidate * input * (one - input));
                slots.set(2, of_memory * slots.get(OLD_MEMORY) * forget * (one - forget));
                slots.set(3, of_memory * input * (one - candidate * candidate));
                slots.set(4, gradient * squashed * output * (one - output));
                store(of_memory * forget, &mut memory[first..]);
                zero
            }
        };
        store(direct, &mut hidden[first..]);
    }
}
