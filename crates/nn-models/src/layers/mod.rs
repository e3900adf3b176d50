//! The networks' parts, as Burn modules for use in other models.
//!
//! They work on [`Sequences`]: a batch of posts of any lengths, with no padding. Like Burn's own
//! layers, they panic if they are given tensors of the wrong shape.
//!
//! ```
//! use topicmood_nn_models::burn::tensor::{Device, Tensor};
//! use topicmood_nn_models::{Cell, Seed, layers::{Recurrent, Sequences}};
//!
//! let device = Device::flex();
//! let bilstm = Recurrent::bidirectional(Cell::Lstm, 8, 16, Seed::new(7), &device);
//! let posts: [&[u32]; 3] = [&[4, 1, 4], &[], &[2]];
//! let vectors = |words: &[u32]| Tensor::ones([words.len(), 8], &device);
//! let words = Sequences::embed(&posts, vectors).ok_or("no post has a word")?;
//! assert_eq!(bilstm.forward(&words).mean().dims(), [3, 32]);
//! # Ok::<(), &str>(())
//! ```

mod attention;
mod convolution;
pub(crate) mod initial;
mod layout;
mod ops;
mod packing;
mod recurrent;
mod sequences;

pub use attention::Attention;
pub use convolution::Convolution;
pub(crate) use layout::Layout;
pub(crate) use ops::{linear, select};
pub use packing::Packing;
pub use recurrent::Recurrent;
pub use sequences::Sequences;
