//! The options that the commands share.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use topicmood::posts::{DateOrder, Format, ReadOptions};
use topicmood::{Error, Input, LabelMerges, Scorer, ScorerOptions, Seed};

#[derive(Args)]
pub(crate) struct Common {
    /// Files of posts (CSV, TSV, JSON, text, xlsx or Parquet; gzip, bzip2 or zstd too), or - for
    /// standard input
    #[arg(required = true, value_name = "POSTS")]
    posts: Vec<PathBuf>,
    /// The column of the text [default: found by its name]
    #[arg(long, value_name = "COLUMN", help_heading = "Input")]
    text_column: Option<String>,
    /// The column of the id [default: found by its name]
    #[arg(long, value_name = "COLUMN", help_heading = "Input")]
    id_column: Option<String>,
    /// The column of the time [default: found by its name]
    #[arg(long, value_name = "COLUMN", help_heading = "Input")]
    time_column: Option<String>,
    /// csv, tsv, jsonl, json, text, xlsx or parquet [default: found from the file; text for standard input]
    #[arg(long, help_heading = "Input")]
    format: Option<Format>,
    /// The one sheet of a workbook to read, by name or position [default: all that hold posts]
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    sheet: Option<String>,
    /// The encoding, such as windows-1252 [default: found from the file]
    #[arg(long, help_heading = "Input")]
    encoding: Option<String>,
    /// day-first or month-first: how to read a date such as 03/04/2024
    #[arg(long, value_name = "ORDER", help_heading = "Input")]
    date_order: Option<DateOrder>,
    /// Keep only posts that use one of these words or phrases, with commas between them
    #[arg(long = "match", value_name = "TERMS", value_delimiter = ',', help_heading = "Input")]
    pub(crate) terms: Vec<String>,
    /// The seed of every random draw
    #[arg(long, value_name = "N", default_value_t = Seed::DEFAULT, help_heading = "Running")]
    pub(crate) seed: u64,
    /// The number of threads, which never changes a result [default: one for each core]
    #[arg(long, value_name = "N", help_heading = "Running")]
    pub(crate) threads: Option<usize>,
    /// Show no progress, and no notes that the results also hold
    #[arg(long, short, help_heading = "Running")]
    pub(crate) quiet: bool,
}

/// The options of a command that runs a model.
#[derive(Args)]
pub(crate) struct ModelOptions {
    /// Words and phrases to add or override: on each line an entry, then a number or an emotion
    #[arg(long, value_name = "FILE", help_heading = "Word lists")]
    lexicon: Option<PathBuf>,
    /// Your copy of the NRC Emotion Lexicon, for nrc and vote
    #[arg(long, value_name = "FILE", help_heading = "Word lists")]
    nrc: Option<PathBuf>,
    /// A folder of SentiStrength's own tables [default: tables made from the open lists]
    #[arg(long, value_name = "DIR", help_heading = "Word lists")]
    sentistrength_tables: Option<PathBuf>,
    /// The VADER compound below which a post is neutral [default: 0.05, and 0.3 for ekman]
    #[arg(long, value_name = "X", allow_negative_numbers = true, help_heading = "Word lists")]
    threshold: Option<f64>,
    #[command(flatten)]
    pub(crate) device: DeviceOption,
}

#[derive(Args)]
pub(crate) struct DeviceOption {
    /// Where a network runs: cpu, gpu or auto
    #[arg(long, default_value = "cpu", help_heading = "Running")]
    #[cfg_attr(not(feature = "nn"), arg(value_parser = ["cpu", "gpu", "auto"], hide_possible_values = true))]
    pub(crate) device: Device,
}

#[cfg(feature = "nn")]
use topicmood::nn_models::Device;
#[cfg(not(feature = "nn"))]
type Device = String;

pub(crate) fn model_help() -> String {
    format!("A model file, or one of {}", topicmood::BUILT_IN_SCORERS.join(", "))
}

impl ModelOptions {
    pub(crate) fn open(&self, model: &Path) -> Result<Arc<dyn Scorer>, Error> {
        self.scorer_options().open(model)
    }

    /// The options of the word lists that were given, with their values. A file goes by its name alone.
    pub(crate) fn given(&self) -> impl Iterator<Item = (&'static str, String)> {
        let name = |path: &Option<PathBuf>| {
            path.as_ref().map(|path| path.file_name().unwrap_or_default().display().to_string())
        };
        let options = [
            ("--lexicon", name(&self.lexicon)),
            ("--nrc", name(&self.nrc)),
            ("--sentistrength-tables", name(&self.sentistrength_tables)),
            ("--threshold", self.threshold.map(|threshold| threshold.to_string())),
        ];
        options.into_iter().filter_map(|(option, value)| Some((option, value?)))
    }

    pub(crate) fn scorer_options(&self) -> ScorerOptions {
        let options = ScorerOptions::default();
        #[cfg(feature = "nn")]
        let options = options.device(self.device.device);
        let options = set(options, self.lexicon.clone(), ScorerOptions::lexicon);
        let options = set(options, self.nrc.clone(), ScorerOptions::nrc);
        let options =
            set(options, self.sentistrength_tables.clone(), ScorerOptions::sentistrength_tables);
        set(options, self.threshold, ScorerOptions::threshold)
    }
}

/// The options of a command that reads labels.
#[derive(Args)]
pub(crate) struct LabelOptions {
    /// The column of the labels [default: found by its name]
    #[arg(long, value_name = "COLUMN", help_heading = "Input")]
    label_column: Option<String>,
    /// Count one label as another, as in "very bad=bad,very good=good"
    #[arg(long, value_name = "FROM=TO,...", allow_hyphen_values = true, help_heading = "Input")]
    merge_labels: Option<LabelMerges>,
}

impl LabelOptions {
    pub(crate) fn read_options(&self) -> ReadOptions {
        set(ReadOptions::new(), self.label_column.clone(), ReadOptions::label_column)
    }

    pub(crate) fn merges(&self) -> LabelMerges {
        self.merge_labels.clone().unwrap_or_default()
    }
}

/// Calls a builder's method if its option was given.
pub(crate) fn set<Builder, T>(
    builder: Builder,
    option: Option<T>,
    method: impl FnOnce(Builder, T) -> Builder,
) -> Builder {
    match option {
        Some(value) => method(builder, value),
        None => builder,
    }
}

impl Common {
    /// The posts, read with a command's own `options` and these.
    pub(crate) fn input(&self, mut options: ReadOptions) -> Input {
        options = set(options, self.text_column.clone(), ReadOptions::text_column);
        options = set(options, self.id_column.clone(), ReadOptions::id_column);
        options = set(options, self.time_column.clone(), ReadOptions::time_column);
        options = set(options, self.format, ReadOptions::format);
        options = set(options, self.sheet.clone(), ReadOptions::sheet);
        options = set(options, self.encoding.clone(), ReadOptions::encoding);
        options = set(options, self.date_order, ReadOptions::date_order);
        let input =
            self.posts.iter().fold(Input::default(), |input, path| match path == Path::new("-") {
                true => input.and_stream(std::io::stdin(), "standard input"),
                false => input.and_file(path),
            });
        input.options(options).matching(&self.terms)
    }

    pub(crate) fn note(&self, message: impl std::fmt::Display) {
        if !self.quiet {
            crate::console::say("note", message);
        }
    }
}
