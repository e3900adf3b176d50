//! tanh on Burn's flex backend, whose own takes one value at a time.

use burn::backend::autodiff::checkpoint::strategy::CheckpointStrategy;
use burn::backend::flex::FlexTensor;
use burn::backend::tensor::FloatTensor;
use burn::backend::{Autodiff, Backend, Dispatch, Flex, backend_extension};
use burn::tensor::{Tensor, TensorData};
use fearless_simd::{Level, dispatch};

use super::lanes::{self, LANES, load, store};
use crate::node::{Tape, record};

pub(crate) fn tanh(values: Tensor<2>) -> Tensor<2> {
    Tensor::from_dispatch(Dispatch::squash(values.into_dispatch()))
}

#[backend_extension(Flex, Autodiff)]
trait Squash: Backend {
    fn squash(values: FloatTensor<Self>) -> FloatTensor<Self>;
}

impl Squash for Flex {
    fn squash(values: FlexTensor) -> FlexTensor {
        let values = values.to_contiguous();
        let mut squashed = values.storage::<f32>().to_vec();
        dispatch!(Level::new(), simd => {
            for values in squashed.chunks_mut(LANES) {
                store(lanes::tanh(simd, load(simd, values)), values);
            }
        });
        FlexTensor::from_data(TensorData::new(squashed, values.layout().shape().clone()))
    }
}

impl<C: CheckpointStrategy> Squash for Autodiff<Flex, C> {
    fn squash(values: FloatTensor<Self>) -> FloatTensor<Self> {
        record::<Flex, C, _, 1>([values], |[values], _| {
            let squashed = Flex::squash(values);
            (squashed.clone(), Squashed(squashed))
        })
    }
}

#[derive(Debug, Clone)]
struct Squashed(FlexTensor);

impl Tape<Flex, 1> for Squashed {
    fn gradients(self, of_squashed: FlexTensor) -> [FlexTensor; 1] {
        let of_squashed = of_squashed.to_contiguous();
        let pairs = self.0.storage::<f32>().iter().zip(of_squashed.storage::<f32>());
        let of_values = pairs.map(|(value, gradient)| gradient * (1.0 - value * value)).collect();
        [FlexTensor::from_data(TensorData::new(of_values, self.0.layout().shape().clone()))]
    }
}
