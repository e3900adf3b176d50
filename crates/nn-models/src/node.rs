//! An operation with a backward pass of its own, as one node of Burn's autodiff graph.

use std::fmt::Debug;
use std::marker::PhantomData;

use burn::backend::autodiff::checkpoint::base::Checkpointer;
use burn::backend::autodiff::checkpoint::strategy::CheckpointStrategy;
use burn::backend::autodiff::grads::Gradients;
use burn::backend::autodiff::ops::{Backward, Ops, OpsKind};
use burn::backend::tensor::FloatTensor;
use burn::backend::{Autodiff, Backend};

/// What an operation on `N` tensors keeps from its forward pass.
pub(crate) trait Tape<B: Backend, const N: usize>: Clone + Send + Debug + 'static {
    /// The gradient of each operand.
    fn gradients(self, of_output: FloatTensor<B>) -> [FloatTensor<B>; N];
}

#[derive(Debug)]
struct Node<T>(PhantomData<T>);

impl<B: Backend, T: Tape<B, N>, const N: usize> Backward<B, N> for Node<T> {
    type State = T;

    fn backward(self, ops: Ops<T, N>, gradients: &mut Gradients, _: &mut Checkpointer) {
        let of_operands = ops.state.gradients(gradients.consume::<B>(&ops.node));
        for (parent, gradient) in ops.parents.into_iter().zip(of_operands) {
            if let Some(parent) = parent {
                gradients.register::<B>(parent.id, gradient);
            }
        }
    }
}

/// Runs `forward`, which is told whether a backward pass may follow, and adds it to the graph.
pub(crate) fn record<B: Backend, C: CheckpointStrategy, T: Tape<B, N>, const N: usize>(
    operands: [FloatTensor<Autodiff<B, C>>; N],
    forward: impl FnOnce([FloatTensor<B>; N], bool) -> (FloatTensor<B>, T),
) -> FloatTensor<Autodiff<B, C>> {
    let parents = operands.each_ref().map(|operand| operand.node());
    let operands = operands.map(|operand| operand.into_primitive());
    match Node::<T>(PhantomData).prepare::<C>(parents).compute_bound().stateful() {
        OpsKind::Tracked(node) => {
            let (output, tape) = forward(operands, true);
            node.finish(tape, output)
        }
        OpsKind::UnTracked(node) => node.finish(forward(operands, false).0),
    }
}
