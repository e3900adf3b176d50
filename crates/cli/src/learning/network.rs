//! The options, as a network's settings.

use topicmood::nn_models::{self, Architecture, Encoder, NetworkParams};
use topicmood::{Error, Monitor, StartingVectors, TextNetwork, TextNetworkParams, Units};

use super::Learning;
use super::network_options::{NetworkOptions, Optimiser};
use crate::options::set;

impl Learning {
    pub(super) fn network(&self, name: &str, monitor: Monitor) -> Result<TextNetworkParams, Error> {
        let options = &self.network;
        let units = options
            .subwords
            .map(Units::Subwords)
            .or(options.tokenizer.clone().map(Units::Tokenizer));
        let trained =
            if options.glove { StartingVectors::Glove } else { StartingVectors::SkipGram };
        let mut params = TextNetwork::params(options.architecture(name)?)
            .name(name)
            .units(units.unwrap_or_default())
            .vectors(options.vectors.clone().map_or(trained, StartingVectors::File))
            .one_vs_rest(self.one_vs_rest)
            .device(self.scorers.device.device)
            .seed(self.common.seed)
            .monitor(monitor)
            .trainer(|trainer| options.trainer(trainer).class_weights(self.class_weights()));
        params = set(params, self.cleaning, TextNetworkParams::preset);
        params = set(params, options.validation, TextNetworkParams::validation_share);
        Ok(set(params, self.common.threads, TextNetworkParams::threads))
    }
}

impl NetworkOptions {
    fn architecture(&self, name: &str) -> Result<Architecture, Error> {
        let mut architecture: Architecture = name.parse()?;
        architecture.max_length = self.max_length.unwrap_or(architecture.max_length);
        let misplaced = |option, models: &str| Error::OptionDoesNotApply {
            option,
            model: name.to_owned(),
            models: models.to_owned(),
        };
        match (&mut architecture.words.encoder, self.layers) {
            (Encoder::Recurrent { layers, .. }, Some(count)) => *layers = count,
            (_, Some(_)) => return Err(misplaced("--layers", "the recurrent networks")),
            (_, None) => {}
        }
        match (&mut architecture.words.encoder, &self.widths) {
            (Encoder::Convolution { widths, .. }, Some(given)) => widths.clone_from(given),
            (_, Some(_)) => return Err(misplaced("--widths", "cnn, weighted-words")),
            (_, None) => {}
        }
        Ok(architecture)
    }

    fn trainer(&self, mut trainer: NetworkParams) -> NetworkParams {
        trainer = set(trainer, self.epochs, NetworkParams::epochs);
        trainer = set(trainer, self.patience, NetworkParams::patience);
        trainer = set(trainer, self.batch_size, NetworkParams::batch_size);
        trainer = set(trainer, self.learning_rate, NetworkParams::learning_rate);
        trainer = set(trainer, self.dropout, NetworkParams::dropout);
        trainer.freeze_embeddings(self.freeze_vectors).optimiser(match self.optimiser {
            Some(Optimiser::Adam) => nn_models::Optimiser::Adam,
            Some(Optimiser::Rmsprop) | None => nn_models::Optimiser::RmsProp,
        })
    }
}
