//! AISA-HCM: a deep belief network under an extreme learning machine, each tuned by a swarm.

mod hyperparameters;
mod params;

use serde::{Deserialize, Serialize};
use sprs::CsMat;
use topicmood_classic_models::{ClassicError, Elm, Features, Model};
use topicmood_core::{Classifier, ClassifierError, ModelFile, ModelFileError, ThreadsError};
use topicmood_nn_models::{BeliefNetwork, Device, History, NetworkError};
use topicmood_swarm_search::SearchError;

pub use self::hyperparameters::BeliefSettings;
pub use self::params::AisaHcmParams;

const MACHINE: &str = "machine";
const SELECTION: &str = "selection";

/// The classifier of Hilal et al. (2022), *Artificial Intelligence Based Sentiment Analysis for
/// Health Crisis Management in Smart Cities*, over features from 0 to 1 such as TF-IDF.
///
/// Brain storm optimisation chooses the settings of a [`BeliefNetwork`]. That network's top layer
/// feeds an [`Elm`], whose input weights are tuned by beetle antennae search. Both searches see
/// only the rows given to [`fit`](AisaHcmParams::fit).
///
/// ```
/// use topicmood::classic_models::sprs::CsMat;
/// use topicmood::{AisaHcm, Classifier};
///
/// // Forty posts, each with one of two words.
/// let classes = [0, 1].repeat(20);
/// let posts = CsMat::new((40, 2), (0..=40).collect(), classes.clone(), vec![1.0; 40]);
/// let params = AisaHcm::params().network_evaluations(2).machine_evaluations(4);
/// let model = params.fit(&posts, &classes)?;
/// assert_eq!(model.predict(&(&posts).into())?, classes);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Where the paper is silent
///
/// - It does not say which settings are searched, or on what fitness. We search those of
///   [`BeliefSettings`] for the lowest loss on 15% of the rows, with equal rows on one side. The
///   network is then trained again on every row, for the number of epochs that was best.
/// - It gives no sizes or budgets. Our network has two hidden layers and our machine 100 units. The
///   budgets are small, as each evaluation is a fit, and both searches start from the untuned model.
/// - It gives no probabilities. Ours are a softmax of the machine's outputs at a fixed sharpness,
///   because the network has learnt every row on which one could be fitted.
///
/// [`BeliefNetwork`], [`Elm`] and the [searches](crate::swarm_search) list their own departures.
#[derive(Debug, Clone)]
pub struct AisaHcm {
    network: BeliefNetwork,
    machine: Elm,
    selection: Selection,
}

/// How the network's settings were chosen.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct Selection {
    settings: BeliefSettings,
    losses: Vec<f64>,
    validation: History,
}

/// [`AisaHcm`] could not be fitted.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum AisaHcmError {
    /// The data was refused, or the belief network failed.
    #[error(transparent)]
    Network(#[from] NetworkError),
    /// The extreme learning machine failed.
    #[error(transparent)]
    Machine(#[from] ClassicError),
    /// The search of the network's settings failed.
    #[error(transparent)]
    Search(#[from] SearchError),
    /// The threads could not be started.
    #[error(transparent)]
    Threads(#[from] ThreadsError),
}

impl AisaHcm {
    /// The belief network, which also classifies on its own.
    pub fn network(&self) -> &BeliefNetwork {
        &self.network
    }

    /// The settings that the network was trained with.
    pub fn settings(&self) -> BeliefSettings {
        self.selection.settings
    }

    /// The training curves of those settings, from the fit that held rows out.
    pub fn validation_history(&self) -> &History {
        &self.selection.validation
    }

    /// The lowest validation loss so far after each evaluation of brain storm optimisation. The
    /// first is that of the default settings. Without that search there are none.
    pub fn network_search(&self) -> &[f64] {
        &self.selection.losses
    }

    /// The same for beetle antennae search and its fitness: see [`Elm::fitness_history`].
    pub fn machine_search(&self) -> &[f64] {
        self.machine.fitness_history()
    }

    /// [`Model::restore`] for a device other than the CPU.
    pub fn restore_on(file: &ModelFile, device: Device) -> Result<Self, NetworkError> {
        let network = BeliefNetwork::restore(file, device)?;
        let machine = Elm::restore(&file.part(MACHINE))?;
        if (machine.columns(), machine.classes()) != (network.units(), network.classes()) {
            return Err(ModelFileError::invalid(MACHINE, "it does not fit the network").into());
        }
        Ok(Self { network, machine, selection: file.json(SELECTION)? })
    }
}

impl Classifier<Features<'_>> for AisaHcm {
    fn classes(&self) -> usize {
        self.machine.classes()
    }

    fn predict_proba(&self, batch: &Features<'_>) -> Result<Vec<Vec<f64>>, ClassifierError> {
        batch.validate()?;
        let (mut ends, mut entries) = (vec![0], (Vec::new(), Vec::new()));
        for row in 0..batch.rows() {
            entries.extend(batch.row(row));
            ends.push(entries.0.len());
        }
        let rows = CsMat::try_new((batch.rows(), batch.columns()), ends, entries.0, entries.1);
        let top =
            self.network.transform(&rows.map_err(|(.., error)| ClassifierError(error.into()))?)?;
        self.machine.predict_proba(&Features::dense(&top, self.network.units())?)
    }
}

impl Model for AisaHcm {
    fn kind() -> &'static str {
        "aisa-hcm"
    }

    fn columns(&self) -> usize {
        self.network.columns()
    }

    fn store(&self, file: &mut ModelFile) -> Result<(), ModelFileError> {
        let mut machine = ModelFile::new(MACHINE);
        self.machine.store(&mut machine)?;
        file.put_part(MACHINE, machine);
        self.network.store(file)?;
        file.put_json(SELECTION, &self.selection)
    }

    fn restore(file: &ModelFile) -> Result<Self, ModelFileError> {
        Self::restore_on(file, Device::Cpu).map_err(|error| match error {
            NetworkError::File(error) => error,
            other => ModelFileError::invalid(Self::kind(), other),
        })
    }
}
