//! `topicmood train`, in a build that has the networks.

use std::io::{self, Write};

use topicmood::nn_models::{self, Architecture, ClassWeights, Encoder, NetworkParams};
use topicmood::{Error, Scorer, TextNetwork, TextNetworkParams, Training, Units};

use super::{Optimiser, Train};
use crate::console::{Bar, printable, say};
use crate::options::set;

impl Train {
    pub(crate) fn run(self) -> Result<(), Error> {
        let bar = Bar::new(self.common.quiet);
        let input = self.common.input(self.labels.read_options());
        let training = self.params()?.monitor(bar.monitor()).fit_and_save(input, &self.out)?;
        drop(bar);
        training.notes.iter().for_each(|note| say("note", note));
        self.print_history(&training).map_err(Error::Output)
    }

    fn params(&self) -> Result<TextNetworkParams, Error> {
        let architecture = self.architecture()?;
        let units =
            self.subwords.map(Units::Subwords).or(self.tokenizer.clone().map(Units::Tokenizer));
        let mut params = TextNetwork::params(architecture)
            .name(&self.arch)
            .units(units.unwrap_or_default())
            .merges(self.labels.merges())
            .device(self.device.device)
            .seed(self.common.seed)
            .trainer(|trainer| self.trainer(trainer));
        params = set(params, self.cleaning, TextNetworkParams::preset);
        params = set(params, self.vectors.clone(), TextNetworkParams::vectors);
        params = set(params, self.validation, TextNetworkParams::validation_share);
        Ok(set(params, self.common.threads, TextNetworkParams::threads))
    }

    fn architecture(&self) -> Result<Architecture, Error> {
        let mut architecture: Architecture = self.arch.parse()?;
        architecture.max_length = self.max_length.unwrap_or(architecture.max_length);
        let misplaced = |option, models: &str| Error::OptionDoesNotApply {
            option,
            model: self.arch.clone(),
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
        trainer = set(
            trainer,
            self.balanced.then_some(ClassWeights::Balanced),
            NetworkParams::class_weights,
        );
        trainer.freeze_embeddings(self.freeze_vectors).optimiser(match self.optimiser {
            Optimiser::Rmsprop => nn_models::Optimiser::RmsProp,
            Optimiser::Adam => nn_models::Optimiser::Adam,
        })
    }

    fn print_history(&self, Training { model, skipped, .. }: &Training) -> io::Result<()> {
        let (mut out, history) = (io::stdout().lock(), model.network().history());
        writeln!(out, "Labels: {}", printable(&model.labels().join(", ")))?;
        writeln!(
            out,
            "{} posts to train on and {} to validate on; {} cut at the maximum length; {skipped} rows left out",
            history.training_posts, history.validation_posts, history.cut_posts
        )?;
        writeln!(out, "\nEpoch    Loss  Accuracy  Validation loss  Accuracy")?;
        for (number, epoch) in (1..).zip(&history.epochs) {
            let validation = epoch
                .validation
                .map(|held_out| format!(" {:16.4} {:9.3}", held_out.loss, held_out.accuracy));
            writeln!(
                out,
                "{number:5} {:7.4} {:9.3}{}",
                epoch.training.loss,
                epoch.training.accuracy,
                validation.unwrap_or_default()
            )?;
        }
        writeln!(out, "\nSaved epoch {} to {}", history.best_epoch, self.out.display())
    }
}
