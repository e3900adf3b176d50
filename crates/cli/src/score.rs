//! `topicmood score`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::Args;
use topicmood::posts::ReadOptions;
use topicmood::{DEFAULT_SCORER, Error, Scoring, TopicModel};

use crate::console::{Bar, say};
use crate::options::{Common, ModelOptions, model_help, set};

#[derive(Args)]
pub(crate) struct Score {
    #[arg(long, default_value = DEFAULT_SCORER, help = model_help())]
    model: PathBuf,
    /// Also give each post its topic, from an earlier run's topics.tmood
    #[arg(long, value_name = "FILE")]
    topic_model: Option<PathBuf>,
    /// List the words that decided each label, with their byte spans
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    options: ModelOptions,
    #[command(flatten)]
    common: Common,
}

impl Score {
    pub(crate) fn run(self) -> Result<(), Error> {
        // On a terminal the results are the progress, and a bar would tear them.
        let bar = Bar::new(self.common.quiet || io::stdout().is_terminal());
        let scoring = Scoring::new(self.options.open(&self.model)?)
            .explain(self.explain)
            .monitor(bar.monitor());
        let topic_model = self.topic_model.as_ref().map(TopicModel::open).transpose()?;
        let scoring = set(scoring, topic_model, Scoring::topic_model);
        let outcome = set(scoring, self.common.threads, Scoring::threads)
            .write_json_lines(self.common.input(ReadOptions::new()), io::stdout())?;
        drop(bar);
        // Even when quiet: a wrongly guessed encoding shows nowhere else.
        outcome.notices.iter().for_each(|notice| say("note", notice));
        if outcome.unreadable > 0 {
            self.common.note(format!(
                "{} of {} rows could not be read: see `skipped` in their lines",
                outcome.unreadable, outcome.rows
            ));
        }
        Ok(())
    }
}
