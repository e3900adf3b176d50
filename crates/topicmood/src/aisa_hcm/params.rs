use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use sprs::CsMat;
use topicmood_classic_models::{ClassicError, Elm, Features};
use topicmood_core::{ClassWeights, Classifier, Monitor, Seed, Threads};
use topicmood_nn_models::{BeliefNetwork, BeliefNetworkParams, Device};
use topicmood_swarm_search::{BrainStorm, Outcome, Search};

use super::hyperparameters::{bounds, start};
use super::{AisaHcm, AisaHcmError, BeliefSettings, Selection};

const VALIDATION_SHARE: f64 = 0.15;

/// Settings for fitting [`AisaHcm`]. Start from [`AisaHcm::params`].
#[derive(Debug, Clone)]
#[must_use]
pub struct AisaHcmParams {
    tune_network: bool,
    tune_machine: bool,
    network_evaluations: usize,
    machine_evaluations: usize,
    class_weights: ClassWeights,
    seed: u64,
    device: Device,
    threads: Threads,
    monitor: Monitor,
}

impl AisaHcm {
    /// The default settings, with both searches.
    pub fn params() -> AisaHcmParams {
        AisaHcmParams {
            tune_network: true,
            tune_machine: true,
            network_evaluations: 24,
            machine_evaluations: 100,
            class_weights: ClassWeights::default(),
            seed: Seed::DEFAULT,
            device: Device::default(),
            threads: Threads::default(),
            monitor: Monitor::default(),
        }
    }
}

impl AisaHcmParams {
    /// Whether brain storm optimisation chooses the network's settings. Default on.
    pub fn tune_network(self, tune_network: bool) -> Self {
        Self { tune_network, ..self }
    }

    /// Whether beetle antennae search tunes the machine's input weights. Default on.
    pub fn tune_machine(self, tune_machine: bool) -> Self {
        Self { tune_machine, ..self }
    }

    /// The networks that brain storm optimisation trains, which take most of the time. Default 24.
    pub fn network_evaluations(self, network_evaluations: usize) -> Self {
        Self { network_evaluations, ..self }
    }

    /// The machines that beetle antennae search solves. Default 100.
    pub fn machine_evaluations(self, machine_evaluations: usize) -> Self {
        Self { machine_evaluations, ..self }
    }

    /// How much each class counts, in both models and both searches. Default: equal examples.
    pub fn class_weights(self, class_weights: ClassWeights) -> Self {
        Self { class_weights, ..self }
    }

    /// The seed of both models and both searches.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Where the belief network runs. Default: the CPU.
    pub fn device(self, device: Device) -> Self {
        Self { device, ..self }
    }

    /// The threads that share the searches' evaluations. They do not change the result.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Threads::Exactly(threads), ..self }
    }

    /// Hears of each stage, and may cancel.
    pub fn monitor(self, monitor: Monitor) -> Self {
        Self { monitor, ..self }
    }

    /// Fits both models to rows of features from 0 to 1 and the class of each, numbered from 0.
    pub fn fit(&self, features: &CsMat<f32>, classes: &[usize]) -> Result<AisaHcm, AisaHcmError> {
        self.threads.run(|| {
            let found = self.tune_network.then(|| self.search(features, classes)).transpose()?;
            let (point, losses) =
                found.map_or_else(|| (start(), Vec::new()), |found| (found.point, found.history));
            let settings = BeliefSettings::at(&point);
            let params = self.network(settings).monitor(self.monitor.clone());
            let validation = params.fit(features, classes)?.history().clone();
            let on_all = params.validation_share(0.0).epochs(validation.best_epoch);
            let network = on_all.fit(features, classes)?;
            let machine = self.machine(&network, features, classes)?;
            Ok(AisaHcm { network, machine, selection: Selection { settings, losses, validation } })
        })?
    }

    /// A model with the network of `model`, and a new machine that is fitted with these settings.
    pub fn refit_machine(
        &self,
        model: &AisaHcm,
        features: &CsMat<f32>,
        classes: &[usize],
    ) -> Result<AisaHcm, AisaHcmError> {
        let machine = self.threads.run(|| self.machine(&model.network, features, classes))??;
        let (expected, found) = (model.network.classes(), machine.classes());
        if found != expected {
            return Err(ClassicError::Length {
                what: "classes, as the network has",
                expected,
                found,
            }
            .into());
        }
        Ok(AisaHcm { machine, ..model.clone() })
    }

    /// One seed gives every candidate the same split.
    fn network(&self, settings: BeliefSettings) -> BeliefNetworkParams {
        let params = BeliefNetwork::params().class_weights(self.class_weights.clone());
        settings
            .apply(params.validation_share(VALIDATION_SHARE).seed(self.seed).device(self.device))
    }

    fn search(&self, features: &CsMat<f32>, classes: &[usize]) -> Result<Outcome, AisaHcmError> {
        // The candidates report the search's progress as they train, so that it stops promptly.
        let (done, total) = (Arc::new(AtomicU64::new(0)), self.network_evaluations as u64);
        let (counted, outer) = (done.clone(), self.monitor.clone());
        let monitor = Monitor::new(move |_| {
            let done = counted.load(Ordering::Relaxed);
            let heard = outer.report("Choosing the belief network", done, Some(total));
            heard.map_or(ControlFlow::Break(()), ControlFlow::Continue)
        });
        let loss = |point: &[f64]| {
            let params = self.network(BeliefSettings::at(point)).monitor(monitor.clone());
            let network = params.fit(features, classes)?;
            done.fetch_add(1, Ordering::Relaxed);
            // A handful of distinct rows leaves none to hold out.
            let best = network.history().best();
            Ok(best.map_or(f64::NAN, |best| best.validation.unwrap_or(best.training).loss))
        };
        // Few ideas and a slow fade, for a budget of a few generations.
        let method = BrainStorm {
            ideas: 6,
            clusters: 2,
            step: 0.4,
            steepness: 3.0,
            ..BrainStorm::default()
        };
        let search = Search::new(method).evaluations(self.network_evaluations);
        search.start(start()).seed(self.seed).try_minimise(&bounds(), loss)
    }

    fn machine(
        &self,
        network: &BeliefNetwork,
        features: &CsMat<f32>,
        classes: &[usize],
    ) -> Result<Elm, AisaHcmError> {
        let top = network.transform(features)?;
        let params = Elm::params().hidden(100).gain(1.5).weigh_columns(false);
        // The network has learnt these rows, so none can be held out to choose these two.
        let params = params.ridge(0.5).sharpness(3.5);
        let params = params.tune(if self.tune_machine { self.machine_evaluations } else { 0 });
        let params = params.class_weights(self.class_weights.clone()).seed(self.seed);
        let top = Features::dense(&top, network.units())?;
        Ok(params.monitor(self.monitor.clone()).fit(top, classes)?)
    }
}
