//! The layer as one operation on Burn's flex backend.

mod cell;
mod layer;
mod shard;

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use burn::backend::autodiff::checkpoint::strategy::CheckpointStrategy;
use burn::backend::flex::FlexTensor;
use burn::backend::tensor::FloatTensor;
use burn::backend::{Autodiff, Backend, Dispatch, Flex, backend_extension};
use burn::tensor::{Tensor, TensorData};

use self::layer::{Layer, Packed};
use self::shard::Shard;
use super::{Operands, Plan};
use crate::node::{Tape, record};
use crate::simd::workspace::Workspace;

pub(super) fn run(operands: Operands, plan: Plan) -> Tensor<2> {
    Tensor::from_dispatch(Dispatch::recur(
        operands.inputs.into_dispatch(),
        operands.input_weights.into_dispatch(),
        operands.hidden_weights.into_dispatch(),
        operands.bias.into_dispatch(),
        plan,
    ))
}

#[backend_extension(Flex, Autodiff)]
trait CpuRecurrence: Backend {
    fn recur(
        inputs: FloatTensor<Self>,
        input_weights: FloatTensor<Self>,
        hidden_weights: FloatTensor<Self>,
        bias: FloatTensor<Self>,
        plan: Plan,
    ) -> FloatTensor<Self>;
}

impl CpuRecurrence for Flex {
    fn recur(
        inputs: FlexTensor,
        input_weights: FlexTensor,
        hidden_weights: FlexTensor,
        bias: FlexTensor,
        plan: Plan,
    ) -> FlexTensor {
        forward([inputs, input_weights, hidden_weights, bias], plan, false).0
    }
}

impl<C: CheckpointStrategy> CpuRecurrence for Autodiff<Flex, C> {
    fn recur(
        inputs: FloatTensor<Self>,
        input_weights: FloatTensor<Self>,
        hidden_weights: FloatTensor<Self>,
        bias: FloatTensor<Self>,
        plan: Plan,
    ) -> FloatTensor<Self> {
        let operands = [inputs, input_weights, hidden_weights, bias];
        record::<Flex, C, _, 4>(operands, |operands, tracked| forward(operands, plan, tracked))
    }
}

#[derive(Debug, Clone)]
struct CpuTape {
    operands: [FlexTensor; 4],
    plan: Plan,
    shards: Vec<Vec<Shard>>,
}

fn forward(operands: [FlexTensor; 4], plan: Plan, tracked: bool) -> (FlexTensor, CpuTape) {
    let operands = operands.map(|tensor| tensor.to_contiguous());
    let weights = [&operands[1], &operands[2]];
    // Weights that are being trained change before their next use.
    let packed = if tracked {
        unpacked(plan.directions)
    } else {
        plan.cache.packed(weights, plan.directions)
    };
    let (states, shards) = layer(&operands, &plan).forward(&packed, tracked);
    let shape = [plan.layout.packing.tokens(), plan.directions * plan.units];
    (FlexTensor::from_data(TensorData::new(states, shape)), CpuTape { operands, plan, shards })
}

impl Tape<Flex, 4> for CpuTape {
    fn gradients(self, of_output: FlexTensor) -> [FlexTensor; 4] {
        let mut gradients = layer(&self.operands, &self.plan)
            .backward(self.shards, of_output.to_contiguous().storage());
        std::array::from_fn(|index| {
            let shape = self.operands[index].layout().shape().clone();
            FlexTensor::from_data(TensorData::new(std::mem::take(&mut gradients[index]), shape))
        })
    }
}

fn layer<'a>(operands: &'a [FlexTensor; 4], plan: &'a Plan) -> Layer<'a> {
    let [inputs, input_weights, hidden_weights, bias] =
        operands.each_ref().map(FlexTensor::storage);
    let input_size = operands[0].layout().shape()[1];
    Layer { plan, input_size, inputs, input_weights, hidden_weights, bias }
}

fn unpacked(directions: usize) -> Arc<[Packed]> {
    (0..directions).map(|_| Packed::default()).collect()
}

/// What a layer keeps from call to call.
#[derive(Clone, Default)]
pub(crate) struct Cache {
    /// The weights last used for prediction. Packing them takes longer than a post does.
    packed: Arc<Mutex<Option<Entry>>>,
    /// Each direction's buffers for training.
    workspaces: [Workspace; 2],
}

struct Entry {
    /// Flex copies a shared buffer before it writes, so while these are held, a tensor at the same
    /// address has the same values.
    sources: [FlexTensor; 2],
    packed: Arc<[Packed]>,
}

impl Cache {
    fn packed(&self, weights: [&FlexTensor; 2], directions: usize) -> Arc<[Packed]> {
        let mut entry = self.packed.lock().unwrap_or_else(PoisonError::into_inner);
        entry.take_if(|entry| {
            entry
                .sources
                .iter()
                .zip(weights)
                .any(|(old, new)| !std::ptr::eq(old.bytes(), new.bytes()))
        });
        let entry = entry.get_or_insert_with(|| Entry {
            sources: weights.map(FlexTensor::clone),
            packed: unpacked(directions),
        });
        Arc::clone(&entry.packed)
    }
}

impl fmt::Debug for Cache {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Cache").finish_non_exhaustive()
    }
}
