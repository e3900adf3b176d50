//! The operations that a network runs on a GPU, as CubeCL kernels.
//!
//! These networks are small, so a step's time goes to launching kernels and sending data, and
//! little to arithmetic. Hence each operation is one launch and one node of the autodiff graph,
//! and nothing is read back. Each has a twin in ordinary tensor operations, which it is tested against.

mod indices;
mod learning;
mod matmul;
mod operation;
mod pooling;
mod selection;
mod tables;
#[cfg(test)]
mod tests;
mod windows;

use burn::backend::DispatchDevice;
use burn::tensor::{DType, Device, Shape, Tensor};
use burn_cubecl::CubeBackend;
use burn_cubecl::ops::numeric::empty_device_contiguous_dtype;
use burn_cubecl::tensor::CubeTensor;
use cubecl::{CubeCount, CubeDim, calculate_cube_count_elemwise};

pub(crate) use self::indices::{Sent, length, post_of, posts, row_of, send, token_at};
pub(crate) use self::learning::{Learnt, squared_length, with_loss};
pub(crate) use self::matmul::{affine, matmul_by_rows, product, transposed};
pub(crate) use self::operation::{Backward, ternary};
pub(crate) use self::pooling::{Reduction, pool};
pub(crate) use self::selection::{select, sum_groups};
pub(crate) use self::tables::Tables;
pub(crate) use self::windows::highest_responses;
use crate::{Architecture, NetworkError};

/// Whether these kernels can work on a tensor.
pub(crate) fn holds<const D: usize>(tensor: &Tensor<D>) -> bool {
    is_gpu(&tensor.device()) && tensor.dtype() == DType::F32
}

pub(crate) fn is_gpu(device: &Device) -> bool {
    matches!(device.clone().without_autodiff().as_dispatch(), DispatchDevice::Cube(_))
}

/// The most floats in one tensor.
fn capacity(device: &Device) -> usize {
    match device.clone().without_autodiff().as_dispatch() {
        DispatchDevice::Cube(device) => {
            let bytes = device.client().properties().memory.max_page_size;
            bytes.min(u32::MAX.into()) as usize / size_of::<f32>()
        }
        _ => usize::MAX,
    }
}

/// The most tokens of a batch for which every tensor and every launch fits the device.
pub(crate) fn most_tokens(device: &Device, architecture: &Architecture, classes: usize) -> usize {
    (capacity(device) / architecture.widest_row(classes)).min(1 << 20)
}

/// The memory behind a tensor on a GPU.
pub(crate) fn raw<const D: usize>(tensor: Tensor<D>) -> Result<CubeTensor, NetworkError> {
    let raw = tensor.without_autodiff().try_into_primitive::<CubeBackend>();
    raw.map_err(|error| NetworkError::Device(format!("{error:?}")))
}

/// Floats on the device of `like`, for a kernel to fill.
pub(crate) fn empty<const D: usize>(like: &CubeTensor, shape: [usize; D]) -> CubeTensor {
    let CubeTensor { client, device, .. } = like;
    empty_device_contiguous_dtype(client.clone(), device.clone(), Shape::new(shape), DType::F32)
}

/// A launch of at least this many threads.
fn grid(like: &CubeTensor, threads: usize) -> (CubeCount, CubeDim) {
    let size = CubeDim::new_1d(256);
    (calculate_cube_count_elemwise(&like.client, threads, size), size)
}
