//! `topicmood train`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use topicmood::{Destination, Error, Hyperparameter, TextClassifier};

use crate::console::{Bar, say};
use crate::learning::{Learning, Recipe, architectures, describe};

#[derive(Args)]
pub(crate) struct Train {
    #[arg(long, help = architectures())]
    arch: String,
    /// The model file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The values to try for a classic model's setting, as in c=0.1,1,10; one value fixes it. May be repeated
    #[arg(long, value_name = "NAME=X,...", value_parser = grid_line)]
    grid: Vec<(Hyperparameter, Vec<f64>)>,
    #[command(flatten)]
    learning: Learning,
}

impl Train {
    pub(crate) fn run(self) -> Result<(), Error> {
        let bar = Bar::new(self.learning.common.quiet);
        let recipe =
            self.learning.recipes(std::slice::from_ref(&self.arch), &[], &bar.monitor())?.remove(0);
        let recipe = self.with_grid(recipe)?;
        let (posts, _) = self.learning.read(&[], bar.monitor())?;
        let destination =
            Destination::new(&self.out, [posts.files(), &self.learning.files()].concat())?;
        let (has_both_polarities, table) = match recipe {
            Recipe::Classic(params) => {
                let model = params.fit(&posts)?;
                destination.write(|file| model.save(file))?;
                (model.has_both_polarities(), self.search_table(&model))
            }
            #[cfg(feature = "nn")]
            Recipe::Network(params) => {
                let model = params.fit(&posts)?;
                destination.write(|file| model.save(file))?;
                (
                    model.has_both_polarities(),
                    model.networks().into_iter().map(history_table).collect(),
                )
            }
        };
        drop(bar);
        if !has_both_polarities {
            let advice = "--merge-labels can rename them to `negative` and `positive`";
            say(
                "note",
                format!(
                    "The labels do not name both a bad and a good feeling, so intensities mean little: {advice}."
                ),
            );
        }
        writeln!(io::stdout(), "{}\n{table}\nSaved to {}", describe(&posts), self.out.display())
            .map_err(Error::Output)
    }

    fn with_grid(&self, recipe: Recipe) -> Result<Recipe, Error> {
        let values = |name: Hyperparameter| {
            self.grid.iter().filter(move |line| line.0 == name).flat_map(|line| line.1.clone())
        };
        self.grid.iter().try_fold(recipe, |recipe, &(name, _)| match recipe {
            Recipe::Classic(params) => Ok(Recipe::Classic(params.grid(name, values(name)))),
            #[cfg(feature = "nn")]
            Recipe::Network(_) => Err(Error::OptionDoesNotApply {
                option: "--grid",
                model: self.arch.clone(),
                models: "the classic models".to_owned(),
            }),
        })
    }

    fn search_table(&self, model: &TextClassifier) -> String {
        let rows = model.candidates().iter().filter_map(|candidate| {
            let settings = candidate.settings.iter().map(|(name, value)| format!("{name}={value}"));
            Some(format!(
                "{:16} {}\n",
                candidate.score?.to_string(),
                Vec::from_iter(settings).join(" ")
            ))
        });
        match rows.collect::<String>() {
            rows if rows.is_empty() => rows,
            rows => format!(
                "\nThe {} on posts set aside, the chosen settings first:\n{rows}",
                self.learning.metric
            ),
        }
    }
}

fn grid_line(text: &str) -> Result<(Hyperparameter, Vec<f64>), String> {
    let (name, values) = text.split_once('=').ok_or("write a name, `=` and numbers")?;
    let number =
        |value: &str| value.trim().parse().map_err(|_| format!("`{value}` is not a number"));
    let name = name.trim().to_lowercase().parse().map_err(|error| format!("{error}"))?;
    Ok((name, values.split(',').map(number).collect::<Result<_, _>>()?))
}

#[cfg(feature = "nn")]
fn history_table(network: &topicmood::nn_models::Network) -> String {
    let history = network.history();
    let epochs = (1..).zip(&history.epochs).map(|(number, epoch): (usize, _)| {
        let validation = epoch
            .validation
            .map(|held_out| format!(" {:16.4} {:9.3}", held_out.loss, held_out.accuracy));
        let (training, validation) = (epoch.training, validation.unwrap_or_default());
        let mark = if number == history.best_epoch { "  kept" } else { "" };
        format!("{number:5} {:7.4} {:9.3}{validation}{mark}\n", training.loss, training.accuracy)
    });
    format!(
        "\n{} posts to train on and {} to validate on; {} cut at the maximum length\nEpoch    Loss  Accuracy  Validation loss  Accuracy\n{}",
        history.training_posts,
        history.validation_posts,
        history.cut_posts,
        epochs.collect::<String>()
    )
}
