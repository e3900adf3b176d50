//! Turns a launch of kernels, and another for its gradients, into a node of the autodiff graph.

use std::fmt;
use std::sync::Arc;

use burn::backend::autodiff::checkpoint::strategy::CheckpointStrategy;
use burn::backend::tensor::FloatTensor;
use burn::backend::{Autodiff, Backend, Dispatch, backend_extension};
use burn::tensor::Tensor;
use burn_cubecl::CubeBackend;
use burn_cubecl::tensor::CubeTensor;

use crate::node::{Tape, record};

/// Takes the gradient of an operation's output to those of its `N` operands.
#[derive(Clone)]
pub(crate) struct Backward<const N: usize>(
    Arc<dyn Fn(CubeTensor) -> [CubeTensor; N] + Send + Sync>,
);

/// Takes the operands, and whether a backward pass may follow.
type Forward<const N: usize> = Box<dyn FnOnce([CubeTensor; N], bool) -> (CubeTensor, Backward<N>)>;

pub(super) fn unary(
    a: Tensor<2>,
    forward: impl FnOnce([CubeTensor; 1], bool) -> (CubeTensor, Backward<1>) + 'static,
) -> Tensor<2> {
    Tensor::from_dispatch(Dispatch::unary(a.into_dispatch(), Box::new(forward)))
}

pub(super) fn binary<const B: usize>(
    (a, b): (Tensor<2>, Tensor<B>),
    forward: impl FnOnce([CubeTensor; 2], bool) -> (CubeTensor, Backward<2>) + 'static,
) -> Tensor<2> {
    Tensor::from_dispatch(Dispatch::binary(a.into_dispatch(), b.into_dispatch(), Box::new(forward)))
}

pub(crate) fn ternary<const B: usize, const C: usize>(
    (a, b, c): (Tensor<2>, Tensor<B>, Tensor<C>),
    forward: impl FnOnce([CubeTensor; 3], bool) -> (CubeTensor, Backward<3>) + 'static,
) -> Tensor<2> {
    let (a, b, c) = (a.into_dispatch(), b.into_dispatch(), c.into_dispatch());
    Tensor::from_dispatch(Dispatch::ternary(a, b, c, Box::new(forward)))
}

#[backend_extension(Cube, Autodiff)]
trait Operations: Backend {
    fn unary(a: FloatTensor<Self>, forward: Forward<1>) -> FloatTensor<Self>;

    fn binary(a: FloatTensor<Self>, b: FloatTensor<Self>, forward: Forward<2>)
    -> FloatTensor<Self>;

    fn ternary(
        a: FloatTensor<Self>,
        b: FloatTensor<Self>,
        c: FloatTensor<Self>,
        forward: Forward<3>,
    ) -> FloatTensor<Self>;
}

impl Operations for CubeBackend {
    fn unary(a: CubeTensor, forward: Forward<1>) -> CubeTensor {
        forward([a], false).0
    }

    fn binary(a: CubeTensor, b: CubeTensor, forward: Forward<2>) -> CubeTensor {
        forward([a, b], false).0
    }

    fn ternary(a: CubeTensor, b: CubeTensor, c: CubeTensor, forward: Forward<3>) -> CubeTensor {
        forward([a, b, c], false).0
    }
}

impl<C: CheckpointStrategy> Operations for Autodiff<CubeBackend, C> {
    fn unary(a: FloatTensor<Self>, forward: Forward<1>) -> FloatTensor<Self> {
        record::<CubeBackend, C, _, 1>([a], forward)
    }

    fn binary(
        a: FloatTensor<Self>,
        b: FloatTensor<Self>,
        forward: Forward<2>,
    ) -> FloatTensor<Self> {
        record::<CubeBackend, C, _, 2>([a, b], forward)
    }

    fn ternary(
        a: FloatTensor<Self>,
        b: FloatTensor<Self>,
        c: FloatTensor<Self>,
        forward: Forward<3>,
    ) -> FloatTensor<Self> {
        record::<CubeBackend, C, _, 3>([a, b, c], forward)
    }
}

impl<const N: usize> Backward<N> {
    pub(crate) fn new(
        gradients: impl Fn(CubeTensor) -> [CubeTensor; N] + Send + Sync + 'static,
    ) -> Self {
        Self(Arc::new(gradients))
    }
}

impl<const N: usize> Tape<CubeBackend, N> for Backward<N> {
    fn gradients(self, of_output: CubeTensor) -> [CubeTensor; N] {
        self.0(of_output)
    }
}

impl<const N: usize> fmt::Debug for Backward<N> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Backward").finish_non_exhaustive()
    }
}
