//! Finds a low point of any function of bounded variables, without gradients, by brain storm
//! optimisation ([`BrainStorm`]) or beetle antennae search ([`Beetle`]).
//!
//! ```
//! use topicmood_swarm_search::{BrainStorm, Search};
//!
//! let bowl = |point: &[f64]| (point[0] - 1.0).powi(2) + (point[1] + 20.0).powi(2);
//! let search = Search::new(BrainStorm::default()).evaluations(2000).seed(7);
//! let found = search.minimise(&[-5.0..=5.0, -50.0..=0.0], bowl)?;
//! assert!((found.point[0] - 1.0).abs() < 0.1 && (found.point[1] + 20.0).abs() < 0.1);
//! assert_eq!(found.history.len(), 2000);
//! # Ok::<(), topicmood_swarm_search::SearchError>(())
//! ```
//!
//! Brain storm optimisation keeps a population, so it copes better with many valleys and can use
//! many threads. The beetle is a single point, so it suits thousands of variables. Neither promises
//! the lowest point. Hilal et al. (2022), *Artificial Intelligence Based Sentiment Analysis for
//! Health Crisis Management in Smart Cities*, use the first to choose a network's settings and the
//! second to tune a classifier's weights.

mod beetle;
mod brain_storm;
mod clusters;
mod error;
mod search;
mod space;
mod trials;

pub use beetle::Beetle;
pub use brain_storm::BrainStorm;
pub use error::SearchError;
pub use search::{Method, Search};
pub use trials::Outcome;
