//! The recurrence as CubeCL kernels: one launch for each time step, and in it one thread for each
//! unit of each running post in each direction.

use burn::backend::autodiff::checkpoint::strategy::CheckpointStrategy;
use burn::backend::ops::FloatTensorOps;
use burn::backend::tensor::FloatTensor;
use burn::backend::{Autodiff, Backend, Dispatch, TensorMetadata, backend_extension};
use burn::tensor::{Shape, Slice, Tensor};
use burn_cubecl::CubeBackend;
use burn_cubecl::kernel::into_contiguous;
use burn_cubecl::ops::numeric::zeros_client;
use burn_cubecl::tensor::CubeTensor;
use cubecl::{CubeCount, CubeDim, calculate_cube_count_elemwise};

use super::node::{Tape, record};
use super::{Plan, kernels};

pub(super) fn scan(sums: Tensor<3>, hidden_weights: Tensor<3>, plan: &Plan) -> Tensor<3> {
    let (sums, hidden_weights) = (sums.into_dispatch(), hidden_weights.into_dispatch());
    Tensor::from_dispatch(Dispatch::scan(sums, hidden_weights, plan.clone()))
}

#[backend_extension(Cube, Autodiff)]
trait GpuRecurrence: Backend {
    fn scan(
        sums: FloatTensor<Self>,
        hidden_weights: FloatTensor<Self>,
        plan: Plan,
    ) -> FloatTensor<Self>;
}

impl GpuRecurrence for CubeBackend {
    fn scan(sums: CubeTensor, hidden_weights: CubeTensor, plan: Plan) -> CubeTensor {
        forward([sums, hidden_weights], plan).0
    }
}

impl<C: CheckpointStrategy> GpuRecurrence for Autodiff<CubeBackend, C> {
    fn scan(
        sums: FloatTensor<Self>,
        hidden_weights: FloatTensor<Self>,
        plan: Plan,
    ) -> FloatTensor<Self> {
        record::<CubeBackend, C, _, 2>([sums, hidden_weights], |operands, _| {
            forward(operands, plan)
        })
    }
}

/// All but the weights are `[directions, tokens, _]`.
#[derive(Debug, Clone)]
struct GpuTape {
    plan: Plan,
    weights: CubeTensor,
    activations: CubeTensor,
    /// The hidden state before each token.
    previous: CubeTensor,
    /// An LSTM's memory after each token.
    memory: CubeTensor,
}

fn forward([sums, weights]: [CubeTensor; 2], plan: Plan) -> (CubeTensor, GpuTape) {
    let sums = into_contiguous(sums);
    // Turned, so that neighbouring threads read neighbouring weights.
    let turned = into_contiguous(CubeBackend::float_swap_dims(weights.clone(), 1, 2));
    let activations = zeros(&sums, &plan, plan.cell.slots());
    let [states, previous, memory] = [(); 3].map(|()| zeros(&sums, &plan, 1));
    for step in steps(&plan) {
        let (count, size) = grid(&sums, &plan, step.posts);
        kernels::forward::launch(
            &sums.client,
            count,
            size,
            sums.clone().into_tensor_arg(),
            turned.clone().into_tensor_arg(),
            activations.clone().into_tensor_arg(),
            states.clone().into_tensor_arg(),
            previous.clone().into_tensor_arg(),
            memory.clone().into_tensor_arg(),
            step.start,
            step.posts,
            step.start_before,
            plan.cell.gates(),
        );
    }
    (states, GpuTape { plan, weights, activations, previous, memory })
}

impl Tape<CubeBackend, 2> for GpuTape {
    fn gradients(self, of_states: CubeTensor) -> [CubeTensor; 2] {
        let Self { plan, weights, activations, previous, memory } = self;
        let (of_states, weights) = (into_contiguous(of_states), into_contiguous(weights));
        let of_sums = zeros(&of_states, &plan, plan.cell.slots());
        let carried = zeros(&of_states, &plan, 1);
        for step in steps(&plan).into_iter().rev() {
            let (count, size) = grid(&of_states, &plan, step.posts);
            kernels::backward::launch(
                &of_states.client,
                count,
                size,
                of_states.clone().into_tensor_arg(),
                weights.clone().into_tensor_arg(),
                activations.clone().into_tensor_arg(),
                previous.clone().into_tensor_arg(),
                memory.clone().into_tensor_arg(),
                of_sums.clone().into_tensor_arg(),
                carried.clone().into_tensor_arg(),
                step.start,
                step.posts,
                step.start_before,
                step.posts_after,
                plan.cell.gates(),
            );
        }
        let columns = [Slice::full(), Slice::full(), plan.cell.hidden_columns(plan.units).into()];
        let of_hidden_sums = CubeBackend::float_slice(of_sums.clone(), &columns);
        let of_weights =
            CubeBackend::float_matmul(CubeBackend::float_swap_dims(of_hidden_sums, 1, 2), previous);
        [of_sums, of_weights]
    }
}

struct Step {
    start: usize,
    posts: usize,
    start_before: usize,
    posts_after: usize,
}

fn steps(plan: &Plan) -> Vec<Step> {
    let steps: Vec<_> = plan.layout.packing.steps().collect();
    let step = |index: usize| Step {
        start: steps[index].start,
        posts: steps[index].len(),
        start_before: steps[index.saturating_sub(1)].start,
        posts_after: steps.get(index + 1).map_or(0, |after| after.len()),
    };
    (0..steps.len()).map(step).collect()
}

/// `[directions, tokens, slots * units]` on the device of `like`.
fn zeros(like: &CubeTensor, plan: &Plan, slots: usize) -> CubeTensor {
    let shape = Shape::new([plan.directions, plan.layout.packing.tokens(), slots * plan.units]);
    zeros_client(like.client.clone(), like.device.clone(), shape, like.dtype())
}

fn grid(like: &CubeTensor, plan: &Plan, posts: usize) -> (CubeCount, CubeDim) {
    let threads = plan.directions * posts * plan.units;
    let size = CubeDim::new(&like.client, threads);
    (calculate_cube_count_elemwise(&like.client, threads, size), size)
}
