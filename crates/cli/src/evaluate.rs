//! `topicmood evaluate`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use topicmood::{DEFAULT_SCORER, Error, Evaluation, Scoring};

use crate::console::{Bar, printable};
use crate::options::{Common, LabelOptions, ModelOptions, model_help, set};

#[derive(Args)]
pub(crate) struct Evaluate {
    #[arg(long, default_value = DEFAULT_SCORER, help = model_help())]
    model: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    labels: LabelOptions,
    #[command(flatten)]
    options: ModelOptions,
    #[command(flatten)]
    common: Common,
}

impl Evaluate {
    pub(crate) fn run(self) -> Result<(), Error> {
        let bar = Bar::new(self.common.quiet);
        let scoring = Scoring::new(self.options.open(&self.model)?).monitor(bar.monitor());
        let input = self.common.input(self.labels.read_options());
        let evaluation = set(scoring, self.common.threads, Scoring::threads)
            .evaluate(input, &self.labels.merges())?;
        drop(bar);
        let mut out = io::stdout().lock();
        let printed = match self.json {
            true => serde_json::to_writer(&mut out, &evaluation)
                .map_err(io::Error::from)
                .and_then(|()| writeln!(out)),
            false => print_tables(&evaluation, &mut out),
        };
        printed.map_err(Error::Output)
    }
}

fn print_tables(scores: &Evaluation, out: &mut impl Write) -> io::Result<()> {
    let labels: Vec<String> = scores.classes.iter().map(|class| printable(&class.label)).collect();
    let width = labels.iter().map(|label| label.chars().count()).max().unwrap_or(0).max(8);
    let kappa = scores.kappa.map(|kappa| format!(", kappa {kappa:.3}")).unwrap_or_default();
    writeln!(
        out,
        "Accuracy {:.3}{kappa}, on {} posts. {} unscored posts count as misses.",
        scores.accuracy, scores.posts, scores.unscored
    )?;
    if scores.skipped > 0 {
        writeln!(
            out,
            "{} rows are left out: unreadable, unmatched or without a label.",
            scores.skipped
        )?;
    }
    scores.notes.iter().try_for_each(|note| writeln!(out, "{}", printable(note)))?;

    writeln!(out, "\n{:width$}  Precision  Recall      F1    Posts", "")?;
    let classes = labels.iter().zip(&scores.classes).map(|(label, class)| {
        (label.as_str(), class.precision, class.recall, class.f1, class.posts)
    });
    let means = [
        ("Macro", scores.macro_precision, scores.macro_recall, scores.macro_f1, scores.posts),
        (
            "Weighted",
            scores.weighted_precision,
            scores.weighted_recall,
            scores.weighted_f1,
            scores.posts,
        ),
    ];
    for (name, precision, recall, f1, posts) in classes.chain(means) {
        writeln!(out, "{name:width$}  {precision:9.3} {recall:7.3} {f1:7.3} {posts:8}")?;
    }

    let row = |cells: Vec<String>| {
        cells.iter().map(|cell| format!("  {cell:>width$}")).collect::<String>()
    };
    writeln!(
        out,
        "\nPosts' labels down, the model's across:\n{:width$}{}",
        "",
        row([&labels[..], &["unscored".to_owned()]].concat())
    )?;
    for (label, class) in labels.iter().zip(&scores.classes) {
        writeln!(
            out,
            "{label:width$}{}",
            row(class.scored_as.iter().chain([&class.unscored]).map(u64::to_string).collect())
        )?;
    }
    Ok(())
}
