//! What the fused layers for the CPU are built from.

pub(crate) mod lanes;
pub(crate) mod matmul;
pub(crate) mod tanh;
pub(crate) mod workspace;
