//! What the five programs share: their usual options, and the printing and drawing of results.
//! Each paper's method is in its own program, under `src/bin`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use clap::Args;
use topicmood::metrics::Metric;
use topicmood::nn_models::{Architecture, Device, Epoch, History};
use topicmood::posts::ReadOptions;
use topicmood::report::Page;
use topicmood::{
    Comparison, Destination, Error, Input, Labelled, Learner, Majority, Seed, TextNetwork,
    TextNetworkParams, Trial,
};

const SAMPLE: &[u8] = include_bytes!("../data/sample.csv");

/// The options of every program.
#[derive(Debug, Args)]
pub struct Options {
    /// The page of figures to write [default: the program's name, with .html]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The seed of every random draw
    #[arg(long, default_value_t = Seed::DEFAULT)]
    seed: u64,
    /// Where the networks run: cpu, or gpu or auto with the feature wgpu
    #[arg(long, default_value = "cpu")]
    device: Device,
}

/// The posts of these files; with none, the bundled sample with the labels of this column.
pub fn input(files: &[PathBuf], sample_labels: &str) -> Input {
    if !files.is_empty() {
        return Input::files(files);
    }
    let options =
        ReadOptions::new().format(topicmood::posts::Format::Csv).label_column(sample_labels);
    Input::default().and_stream(SAMPLE, "sample.csv").options(options)
}

/// One run of a program. What it says goes to standard output and into its page.
#[derive(Debug)]
pub struct Study {
    /// The page, for figures.
    pub page: Page,
    /// The seed of every random draw.
    pub seed: u64,
    /// Where the networks run.
    pub device: Device,
}

impl Study {
    /// Runs `method`, and writes the page unless that would replace a file of `posts` or one of
    /// the `others` that are read. No files of posts mean the sample.
    pub fn run<'a>(
        [program, paper]: [&str; 2],
        options: &Options,
        posts: &'a [PathBuf],
        others: impl IntoIterator<Item = &'a PathBuf>,
        method: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> ExitCode {
        let start = Instant::now();
        let out = options.out.clone().unwrap_or_else(|| format!("{program}.html").into());
        let result = Destination::new(&out, posts.iter().chain(others)).and_then(|destination| {
            let mut study = Self { page: Page::new(paper), seed: options.seed, device: options.device };
            print(paper)?;
            if posts.is_empty() {
                study.say("This is the bundled sample: 620 model-written, model-labelled posts. Scores on so few mean little; docs/papers.md says where to get the real data.")?;
            }
            method(&mut study)?;
            destination.write(|file| study.page.write(file).map_err(Error::Output))?;
            print(&format!("\nThe figures are in {}, after {:.0?}.", out.display(), start.elapsed()))
        });
        match result {
            Ok(()) => ExitCode::SUCCESS,
            Err(Error::Output(cause)) if cause.kind() == io::ErrorKind::BrokenPipe => {
                ExitCode::SUCCESS
            }
            Err(error) => {
                // If standard error is closed, there is nowhere left to say so.
                let _ = writeln!(io::stderr(), "error: {error}");
                ExitCode::FAILURE
            }
        }
    }

    /// Starts a section.
    pub fn heading(&mut self, text: &str) -> Result<(), Error> {
        self.page.heading(text);
        print(&format!("\n## {text}"))
    }

    /// Adds a paragraph.
    pub fn say(&mut self, text: &str) -> Result<(), Error> {
        self.page.paragraph(text);
        print(&format!("\n{text}"))
    }

    /// Adds a table, which is printed as Markdown.
    pub fn table(
        &mut self,
        header: impl IntoIterator<Item: ToString>,
        rows: impl IntoIterator<Item: IntoIterator<Item = String>>,
    ) -> Result<(), Error> {
        let header = Vec::from_iter(header.into_iter().map(|title| title.to_string()));
        let rows = Vec::from_iter(rows.into_iter().map(Vec::from_iter));
        let cells = |column| rows.iter().chain([&header]).filter_map(move |row| row.get(column));
        let width = |column: usize| cells(column).map(|cell: &String| cell.chars().count()).max();
        let widths = Vec::from_iter((0..header.len()).filter_map(width));
        let rule = Vec::from_iter(widths.iter().map(|&width| "-".repeat(width)));
        let lines = [&header, &rule].into_iter().chain(&rows).map(|row| {
            let cells = row.iter().zip(&widths).map(|(cell, &width)| format!(" {cell:width$} |"));
            format!("\n|{}", cells.collect::<String>())
        });
        print(&lines.collect::<String>())?;
        self.page.table(header, rows);
        Ok(())
    }

    /// A network's default settings, with this run's seed and device.
    pub fn network(&self, architecture: Architecture) -> TextNetworkParams {
        TextNetwork::params(architecture).seed(self.seed).device(self.device)
    }

    /// Says how many posts have each label and who gave them, and draws that.
    pub fn classes(&mut self, posts: &Labelled) -> Result<(), Error> {
        posts.notes().iter().try_for_each(|note| self.say(note))?;
        let counts = posts.labels().iter().zip(posts.counts());
        let counts = Vec::from_iter(counts.map(|(label, count)| format!("{count} {label}")));
        let source = posts.labeller().map(|name| format!("the word list `{name}`"));
        let source = source.unwrap_or_else(|| "their file".to_owned());
        self.say(&format!(
            "{} posts, with labels from {source}: {}.",
            posts.len(),
            counts.join(", ")
        ))?;
        let counts = posts.counts().into_iter().map(|count| count as f64);
        self.page.grouped_bars("Posts in each class", "Posts", posts.labels(), [("posts", counts)]);
        Ok(())
    }

    /// Tests the majority class and these models on the splits, and gives their table.
    pub fn compare(
        &mut self,
        splits: Vec<[Labelled; 2]>,
        models: &[(&str, &dyn Learner)],
        metrics: &[Metric],
    ) -> Result<Comparison, Error> {
        let mut comparison = Comparison::new(splits)?;
        let ([training, test], splits) = (&comparison.splits()[0], comparison.splits().len());
        let sizes = format!("{} posts to train on and {} to test on", training.len(), test.len());
        self.say(&match splits {
            1 => format!("{sizes}."),
            _ => format!("Mean ± standard deviation over {splits} splits. The first has {sizes}."),
        })?;
        comparison.add("majority class", &Majority)?;
        for &(name, model) in models {
            let seconds = comparison.add(name, model)?.training_time.as_secs_f64();
            let _ = writeln!(io::stderr(), "{name}: {seconds:.1} s a fit");
        }
        let row = |trial: &Trial| {
            let figures = metrics.iter().map(|&metric| trial.spread(metric).to_string());
            Vec::from_iter([trial.name.clone()].into_iter().chain(figures))
        };
        let header = ["model".to_owned()].into_iter().chain(metrics.iter().map(Metric::to_string));
        self.table(header, comparison.trials().iter().map(row)).map(|()| comparison)
    }

    /// Draws a model's confusion matrix on the first split, and a network's training curves.
    pub fn details(&mut self, Trial { name, evaluations, first, .. }: &Trial) {
        let classes = &evaluations[0].classes;
        let labels = classes.iter().map(|class| &class.label);
        let counts = classes.iter().map(|class| class.scored_as.clone());
        self.page.confusion_matrix(
            &format!("{name}: its answers on the test posts"),
            labels,
            counts,
        );
        first.history.iter().for_each(|history| self.curves(name, history));
    }

    /// Draws a network's loss and accuracy by epoch.
    pub fn curves(&mut self, name: &str, history: &History) {
        for (measure, is_loss) in [("Loss", true), ("Accuracy", false)] {
            let curve = |is_training: bool| {
                let point = |(number, epoch): (u32, &Epoch)| {
                    let side = if is_training { Some(epoch.training) } else { epoch.validation }?;
                    Some((f64::from(number), if is_loss { side.loss } else { side.accuracy }))
                };
                Vec::from_iter((1..).zip(&history.epochs).filter_map(point))
            };
            let series = [("training", curve(true)), ("validation", curve(false))];
            self.page.lines(&format!("{name}: {measure} by epoch"), ["Epoch", measure], series);
        }
    }
}

/// Control characters from a user's file never reach the terminal.
fn print(text: &str) -> Result<(), Error> {
    let text = text.replace(|letter: char| letter.is_control() && letter != '\n', "\u{fffd}");
    writeln!(io::stdout(), "{text}").map_err(Error::Output)
}

/// Compiles the example in the project's README, which no published crate can reach.
#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;
