//! `topicmood compare`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use serde_json::{Map, Value, json};
use topicmood::metrics::Metric;
use topicmood::{Comparison, Error, Labelled, Learner, Majority};

use crate::console::{Bar, printable, say};
use crate::learning::{Learning, Recipe, architectures, describe};
use crate::options::set;

#[derive(Args)]
pub(crate) struct Compare {
    #[arg(long, value_name = "ARCH,...", value_delimiter = ',', default_value = "naive-bayes,logistic,svm",
        help = format!("The models to train: {}", architectures()))]
    arch: Vec<String>,
    /// A ready model to test beside them: a file, or a name such as sentiment. May be repeated
    #[arg(long)]
    model: Vec<PathBuf>,
    /// The number of random splits
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u16).range(1..=1000))]
    repeats: u16,
    /// The share of the distinct texts that each split tests on
    #[arg(long, value_name = "SHARE", default_value_t = 0.2)]
    test_share: f64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    learning: Learning,
}

impl Compare {
    pub(crate) fn run(self) -> Result<(), Error> {
        let common = &self.learning.common;
        let bar = Bar::new(common.quiet);
        let recipes = self.learning.recipes(&self.arch, &self.model, &bar.monitor())?;
        let (posts, scorers) = self.learning.read(&self.model, bar.monitor())?;
        let mut entries: Vec<(String, Box<dyn Learner>)> =
            vec![("majority".into(), Box::new(Majority))];
        for (model, scorer) in self.model.iter().zip(scorers) {
            entries.push((model.display().to_string(), Box::new(scorer)));
        }
        entries.extend(self.arch.iter().cloned().zip(recipes.into_iter().map(learner)));

        let splits = posts.splits(self.test_share, self.repeats.into(), common.seed)?;
        let mut comparison = set(Comparison::new(splits)?, common.threads, Comparison::threads);
        for (name, learner) in &entries {
            let trial = comparison.add(name, &**learner)?;
            let (metric, seconds) = (self.learning.metric, trial.training_time.as_secs_f64());
            let score = trial.spread(metric);
            bar.aside(|| common.note(format!("{name}: {metric} {score}, {seconds:.1} s a fit")));
        }
        drop(bar);
        for model in self.model.iter().filter(|model| model.is_file()) {
            let warning = "is not trained again: if it learned from these posts, it ranks too high";
            say("note", format!("{} {warning}.", model.display()));
        }
        let results = if self.json {
            self.json(&comparison, &posts)
        } else {
            self.table(&comparison, &posts)
        };
        writeln!(io::stdout(), "{results}").map_err(Error::Output)
    }

    /// The one that ranks, and then the other usual ones.
    fn metrics(&self) -> Vec<Metric> {
        let usual = [Metric::MacroF1, Metric::MacroRecall, Metric::Accuracy, Metric::WeightedF1];
        let first = self.learning.metric;
        [first].into_iter().chain(usual.into_iter().filter(|&metric| metric != first)).collect()
    }

    fn table(&self, comparison: &Comparison, posts: &Labelled) -> String {
        let (metrics, trials) = (self.metrics(), comparison.ranked(self.learning.metric));
        let width = trials.iter().map(|trial| trial.name.chars().count()).max().unwrap_or(0);
        let line = |name: &str, cell: &dyn Fn(Metric) -> String| {
            let cells: String =
                metrics.iter().map(|&metric| format!("  {:>14}", cell(metric))).collect();
            format!("\n{:width$}{cells}", printable(name))
        };
        let rows: String = (trials.iter())
            .map(|trial| line(&trial.name, &|metric| trial.spread(metric).to_string()))
            .collect();
        format!(
            "{}\nMean ± standard deviation over {} splits that each test on {:.0}% of the distinct texts.\n{}{rows}",
            describe(posts),
            self.repeats,
            100.0 * self.test_share,
            line("", &|metric| metric.to_string())
        )
    }

    fn json(&self, comparison: &Comparison, posts: &Labelled) -> String {
        let key = |metric: Metric| metric.to_string().to_lowercase().replace([' ', '-'], "_");
        let models = comparison.ranked(self.learning.metric).into_iter().map(|trial| {
            let figures =
                self.metrics().into_iter().map(|metric| (key(metric), json!(trial.spread(metric))));
            Value::Object(Map::from_iter(figures.chain([("model".to_owned(), json!(trial.name))])))
        });
        json!({
            "posts": posts.len(), "skipped": posts.skipped(), "labelled_by": posts.labeller(),
            "splits": self.repeats, "ranked_by": key(self.learning.metric), "models": Vec::from_iter(models),
        })
        .to_string()
    }
}

fn learner(recipe: Recipe) -> Box<dyn Learner> {
    match recipe {
        Recipe::Classic(params) => Box::new(params),
        #[cfg(feature = "nn")]
        Recipe::Network(params) => Box::new(params),
    }
}
