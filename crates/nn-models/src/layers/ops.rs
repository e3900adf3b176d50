//! Tensor operations that have a kernel of ours on some device.

use burn::nn::Linear;
use burn::tensor::{Device, Int, Tensor, TensorData};

use crate::device::is_flex;
#[cfg(feature = "wgpu")]
use crate::gpu;
use crate::simd;

pub(crate) fn linear(layer: &Linear, inputs: Tensor<2>) -> Tensor<2> {
    #[cfg(feature = "wgpu")]
    if let Some(bias) = layer.bias.as_ref().filter(|_| gpu::holds(&inputs)) {
        return gpu::affine(inputs, layer.weight.val(), bias.val());
    }
    layer.forward(inputs)
}

pub(super) fn matmul(left: Tensor<2>, right: Tensor<2>) -> Tensor<2> {
    #[cfg(feature = "wgpu")]
    if gpu::holds(&left) {
        return gpu::matmul_by_rows(left, right.transpose().unsqueeze());
    }
    left.matmul(right)
}

pub(super) fn tanh(values: Tensor<2>) -> Tensor<2> {
    // Some GPU drivers' tanh overflows, long after it has reached one.
    if is_flex(&values) { simd::tanh::tanh(values) } else { values.clamp(-20.0, 20.0).tanh() }
}

/// These rows of a matrix.
pub(crate) fn select(matrix: Tensor<2>, rows: impl IntoIterator<Item = usize>) -> Tensor<2> {
    #[cfg(feature = "wgpu")]
    if gpu::holds(&matrix) {
        return gpu::select(matrix, rows.into_iter().map(|row| row as u32).collect());
    }
    let rows = indices(rows, &matrix.device());
    matrix.select(0, rows)
}

pub(super) fn indices(values: impl IntoIterator<Item = usize>, device: &Device) -> Tensor<1, Int> {
    let values: Vec<_> = values.into_iter().map(|value| value as i32).collect();
    let shape = [values.len()];
    Tensor::from_data(TensorData::new(values, shape), device)
}
