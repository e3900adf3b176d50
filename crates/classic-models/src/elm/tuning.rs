//! Beetle antennae search of the input weights and biases.

use topicmood_core::Monitor;
use topicmood_swarm_search::{Beetle, Outcome, Search, SearchError};

use crate::ClassicError;

/// Among thousands of variables, a longer step only draws the weights afresh.
const BEETLE: Beetle = Beetle { first_step: 0.05, last_step: 0.01, antenna: 1.0 };

pub(super) struct Tuning<'a> {
    pub(super) evaluations: usize,
    pub(super) gamma: Option<f64>,
    pub(super) seed: u64,
    pub(super) monitor: &'a Monitor,
}

impl Tuning<'_> {
    /// Lowers the first of `terms` plus γ times the second.
    pub(super) fn run(
        self,
        start: &[f64],
        terms: impl Fn(&[f64]) -> Option<[f64; 2]> + Sync,
    ) -> Result<Outcome, ClassicError> {
        let [instability, error] = terms(start).ok_or(ClassicError::Overflow)?;
        let gamma = self.gamma.unwrap_or(instability / error.max(1e-9));
        let fitness =
            |values: &[f64]| terms(values).map_or(f64::NAN, |terms| terms[0] + gamma * terms[1]);
        let search = Search::new(BEETLE).evaluations(self.evaluations).start(start.to_vec());
        let search = search.seed(self.seed).monitor(self.monitor.clone());
        search.minimise(&vec![-1.0..=1.0; start.len()], fitness).map_err(|error| match error {
            SearchError::Cancelled(cancelled) => cancelled.into(),
            // The settings are valid, so no fitness was finite.
            _ => ClassicError::Overflow,
        })
    }
}
