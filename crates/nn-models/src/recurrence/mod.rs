//! A recurrent layer's arithmetic, three times over: fused for the CPU, as kernels for a GPU, and in
//! plain tensor operations for any other backend and as the oracle of the first two.

mod cpu;
#[cfg(feature = "wgpu")]
mod gpu;
#[cfg(feature = "wgpu")]
mod kernels;
mod plain;
#[cfg(test)]
mod tests;

use std::ops::Range;

use burn::tensor::Tensor;
use serde::{Deserialize, Serialize};

pub(crate) use self::cpu::Cache;
use crate::device::is_flex;
use crate::layers::Layout;

/// The kind of unit in a recurrent layer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Cell {
    /// Elman's: the tanh of a weighted sum of the input and the previous state.
    Simple,
    /// The gated recurrent unit (Cho et al. 2014). As in Keras and PyTorch, the reset gate acts
    /// after the hidden weights.
    Gru,
    /// Long short-term memory (Hochreiter and Schmidhuber 1997) with a forget gate.
    Lstm,
}

impl Cell {
    /// The sums that each weight matrix gives a unit.
    pub(crate) fn gates(self) -> usize {
        match self {
            Self::Simple => 1,
            Self::Gru => 3,
            Self::Lstm => 4,
        }
    }

    /// The sums that a unit has in all. The input weights add to the first [`gates`](Self::gates) of
    /// them and the hidden weights to the last, which keeps the halves of a GRU's candidate apart.
    pub(crate) fn slots(self) -> usize {
        match self {
            Self::Simple => 1,
            Self::Gru | Self::Lstm => 4,
        }
    }

    /// Where the hidden weights add to a row of slots.
    fn hidden_columns(self, units: usize) -> Range<usize> {
        (self.slots() - self.gates()) * units..self.slots() * units
    }
}

/// The tensors of one call, shaped as in [`Recurrent`](crate::layers::Recurrent).
#[derive(Clone)]
pub(crate) struct Operands {
    pub inputs: Tensor<2>,
    pub input_weights: Tensor<3>,
    pub hidden_weights: Tensor<3>,
    pub bias: Tensor<2>,
}

/// Everything else about one call.
#[derive(Debug, Clone)]
pub(crate) struct Plan {
    pub cell: Cell,
    pub units: usize,
    pub directions: usize,
    pub layout: Layout,
    pub cache: Cache,
}

/// Each token's state in each direction, by the best means that the device has.
pub(crate) fn run(operands: Operands, plan: Plan) -> Tensor<2> {
    #[cfg(feature = "wgpu")]
    if gpu::fits(&operands.inputs, &plan) {
        return gpu::run(operands, plan);
    }
    if is_flex(&operands.inputs) { cpu::run(operands, plan) } else { plain::run(operands, &plan) }
}
