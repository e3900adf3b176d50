//! The labelled posts, with their weights.

use std::path::Path;

use topicmood::Tokens;
use topicmood::posts::ReadOptions;
use topicmood::textprep::lexed;
use topicmood_builtin_models::EMOTION_LABELS;

use crate::recipe::{Origin, Recipe};
use crate::{Outcome, made_up};

/// Every fifth model-written post of a file is held out.
const HELD_OUT: usize = 5;

pub(crate) struct Labelled {
    pub(crate) text: String,
    pub(crate) tokens: Tokens,
    pub(crate) label: usize,
    pub(crate) weight: f32,
    /// Its place among the recipe's sources.
    pub(crate) source: usize,
    pub(crate) is_written: bool,
}

#[derive(Clone)]
pub(crate) struct Row {
    pub(crate) text: String,
    label: String,
    /// Whether it is neutral to both models.
    pub(crate) is_plain: bool,
}

impl Row {
    pub(crate) fn new(text: String, label: &str) -> Self {
        Self { text, label: label.to_owned(), is_plain: false }
    }
}

/// The posts of every source, with these splits of the sets that people labelled.
pub(crate) fn training<const LABELS: usize>(
    recipe: &Recipe<LABELS>,
    splits: &[&str],
    data: &Path,
    crates: &Path,
) -> Outcome<Vec<Labelled>> {
    let mut training = Vec::new();
    let written = read_written(&crates.join("builtin-models/training/posts"), recipe.name)?;
    for (number, source) in recipe.sources.iter().enumerate() {
        let rows = match source.origin {
            Origin::Set(name, column) => read_set(&data.join(name), splits, column)?,
            Origin::Written => written.clone(),
            Origin::Joined => joined(&written),
            Origin::MadeUpSentiment => made_up::with_sentiment(crates, &written)?,
            Origin::MadeUpEmotion => made_up::with_emotion(crates, &written)?,
        };
        training.extend(weighted(recipe, number, rows));
    }
    Ok(training)
}

/// The dev posts. Each set weighs the same.
pub(crate) fn dev<const LABELS: usize>(
    recipe: &Recipe<LABELS>,
    data: &Path,
) -> Outcome<Vec<Labelled>> {
    let mut dev = Vec::new();
    for (number, source) in recipe.sources.iter().enumerate() {
        if let Origin::Set(name, column) = source.origin {
            let mut posts = weighted(recipe, number, read_set(&data.join(name), &["dev"], column)?);
            let size = posts.len() as f32;
            posts.iter_mut().for_each(|post| post.weight /= size * source.weight);
            dev.extend(posts);
        }
    }
    Ok(dev)
}

fn read_set(folder: &Path, splits: &[&str], column: &str) -> Outcome<Vec<Row>> {
    let mut rows = Vec::new();
    for split in splits {
        let path = folder.join(format!("{split}.jsonl.gz"));
        for row in ReadOptions::new().label_column(column).open(path)? {
            let post = row?.post?;
            rows.push(Row::new(post.text, &post.label.unwrap_or_default()));
        }
    }
    Ok(rows)
}

/// A file is named for its emotion, and a line `= SENTIMENT` gives that of the posts below it.
fn read_written(folder: &Path, model: &str) -> Outcome<Vec<Row>> {
    let mut rows = Vec::new();
    for emotion in EMOTION_LABELS {
        let file = std::fs::read_to_string(folder.join(format!("{emotion}.txt")))?;
        let (mut sentiment, mut count) = ("", 0);
        for line in file.lines().filter(|line| !line.starts_with("# ")) {
            if let Some(heading) = line.strip_prefix("= ") {
                sentiment = heading;
                continue;
            }
            count += 1;
            if count % HELD_OUT != 0 {
                let label = if model == "emotion" { emotion } else { sentiment }.to_owned();
                let is_plain = [sentiment, emotion] == ["neutral"; 2];
                rows.push(Row { text: line.to_owned(), label, is_plain });
            }
        }
    }
    Ok(rows)
}

fn joined(rows: &[Row]) -> Vec<Row> {
    let plain = rows.iter().filter(|row| row.is_plain).rev().cycle();
    let join = |(at, (row, plain)): (usize, (&Row, &Row))| {
        let [first, second] = if at % 2 == 0 { [row, plain] } else { [plain, row] };
        Row::new(format!("{}. {}", first.text, second.text), &row.label)
    };
    rows.iter().zip(plain).enumerate().map(join).collect()
}

/// Leaves out the rows with no label of the model's, such as `ambiguous`.
fn weighted<const LABELS: usize>(
    recipe: &Recipe<LABELS>,
    number: usize,
    rows: Vec<Row>,
) -> Vec<Labelled> {
    let source = &recipe.sources[number];
    let is_written = !matches!(source.origin, Origin::Set(..));
    let label = |Row { text, label, .. }| {
        let label = recipe.labels.iter().position(|&known| known == label)?;
        Some(Labelled {
            tokens: lexed(&text),
            text,
            label,
            weight: 1.0,
            source: number,
            is_written,
        })
    };
    let mut posts: Vec<_> = rows.into_iter().filter_map(label).collect();
    let mut sizes = [0.0_f32; LABELS];
    posts.iter().for_each(|post| sizes[post.label] += 1.0);
    let total: f32 = sizes.iter().map(|size| size.powf(1.0 - source.balance)).sum();
    let unit = source.weight * posts.len() as f32 / total;
    posts.iter_mut().for_each(|post| post.weight = unit * sizes[post.label].powf(-source.balance));
    posts
}
