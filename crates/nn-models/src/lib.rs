#![doc = include_str!("../README.md")]
//!
//! # Where to start
//!
//! [`Architecture`] has each paper's network as a preset, [`NetworkParams`] has the trainer's
//! settings, and [`layers`] has the parts as Burn modules. [`BeliefNetwork`] is a deep belief
//! network, which reads a row of features for each post in place of its word ids.
//!
//! # Method
//!
//! **Packing.** A batch is stored step by step with its longest posts first
//! ([`Packing`](layers::Packing)). Nothing is padded, so a post's probabilities do not depend on its
//! batch beyond rounding (1e-5). A recurrent layer projects each distinct word of a batch once.
//!
//! **On the CPU** a whole recurrent layer is one node of the autodiff graph, with its own backward
//! pass, and so is a convolution with its max pooling. Weights are packed once, and multiplied by a
//! SIMD kernel that is chosen at run time. Threads take directions, shards of posts and blocks of each
//! large product. Every sum keeps one order however the work is shared, so a seed gives the same
//! model, byte for byte, at any thread count on one type of CPU.
//!
//! **On a GPU** (feature `wgpu`) the weights, word vectors, loss and optimiser stay on the device, and
//! all the time steps of a layer are one CubeCL kernel. **On ndarray** (feature `ndarray`) the layers
//! are ordinary tensor operations, the version that the other two are tested against. For the same
//! weights the devices' probabilities agree within 1e-4; rounding differences grow during training.
//!
//! **Updates** touch only the word vectors that a batch uses, which for RMSProp gives the same result
//! as updating them all.
//!
//! # Departures from the papers and from Keras
//!
//! - The papers pad every post to one length, and their layers and pooling read the padding. Ours
//!   read only the post.
//! - The recurrent networks pool all their states. Keras keeps only the last unless told otherwise,
//!   and the papers say what they pool only for the hybrid and for Boukobza et al.'s CNN.
//! - Hidden weights start from Glorot's uniform distribution, where Keras makes them orthogonal. As
//!   in Keras, input weights start that way too, biases at zero, and an LSTM's forget bias at one.
//! - An LSTM's input gate has its own weights. Equation 3 of Jelodar et al. reuses the forget gate's.
//! - An epoch's network is the mean of the weights over its second half, where the papers take the last.
//! - Dropout and gradient clipping are on by default, though only Boukobza et al. mention dropout.
//! - Boukobza et al. do not give their formula for a word's contribution. Ours is described at
//!   [`Network::contributions`].

mod architecture;
mod average;
mod batches;
mod belief;
mod classifier;
mod convolved;
mod device;
mod embedding;
mod error;
mod example;
#[cfg(feature = "wgpu")]
mod gpu;
mod history;
pub mod layers;
mod loss;
mod network;
mod node;
mod optimiser;
mod params;
mod recurrence;
mod simd;
mod storage;
mod train;

pub use architecture::{Architecture, Branch, Encoder, Pooling};
pub use batches::Batching;
pub use belief::{BeliefNetwork, BeliefNetworkParams};
/// The release of Burn that [`layers`] is built on.
pub use burn;
pub use device::Device;
pub use error::NetworkError;
pub use example::{Example, Input};
pub use history::{Criterion, Epoch, History, Performance};
pub use network::{Contributions, Network};
pub use optimiser::Optimiser;
pub use params::NetworkParams;
pub use recurrence::Cell;
/// The release of sprs whose matrices [`BeliefNetwork`] reads.
pub use sprs;
pub use topicmood_core::{
    Cancelled, ClassWeights, Classifier, ClassifierError, ModelFile, ModelFileError, Monitor,
    Progress, Seed, Threads, ThreadsError,
};
pub use topicmood_metrics::MetricsError;
