//! Every scorer on posts of each kind and number, through the library's pipeline.

use std::sync::Arc;

use serde_json::{Map, Value, json};
use topicmood::{Algorithm, Hyperparameter, Input, Labelled, Scorer, Scoring, TextClassifier};

use crate::{Arguments, Result, timed};

const BUILT_IN: [&str; 9] =
    ["sentiment", "emotion", "vader", "sentistrength", "afinn", "bing", "vote", "ekman", "urdu"];

/// A long post is this many short ones in a row: about 200 words.
const JOINED: usize = 10;

#[derive(clap::Args)]
#[group(id = "grid")]
pub(crate) struct Options {
    /// scorers: the numbers of posts. A corpus that has too few is repeated
    #[arg(long, value_delimiter = ',', default_value = "100,40000")]
    sizes: Vec<usize>,
    /// scorers: the scorers to time, of the built-in ones and `svm` [default: all]
    #[arg(long, value_delimiter = ',')]
    scorers: Vec<String>,
}

/// For each scorer, the milliseconds to open it and the posts a second of each case.
pub(crate) fn grid(arguments: &Arguments) -> Result<Value> {
    let Options { sizes, scorers: chosen } = &arguments.scorers;
    // No scorer was trained or tuned on the English posts. The Urdu lists were written from these.
    let english = arguments.texts("covid-tweets/unlabelled.jsonl.gz")?;
    let urdu = arguments.texts("urdu-emotion/train.jsonl.gz")?;
    let mut figures = Map::new();
    for name in BUILT_IN.into_iter().chain(["svm"]) {
        if !chosen.is_empty() && !chosen.iter().any(|wanted| wanted == name) {
            continue;
        }
        let (seconds, scorer) = open(arguments, name)?;
        let scoring = Scoring::new(scorer).threads(arguments.threads);
        let mut row = json!({ "open_ms": (seconds * 1e4).round() / 10.0 });
        for (language, texts) in [("english", &english), ("urdu", &urdu)] {
            if name == "urdu" && language != "urdu" {
                continue;
            }
            for (length, joined) in [("short", 1), ("long", JOINED)] {
                for &size in sizes {
                    let rate = posts_per_s(&scoring, posts(texts, size, joined))?;
                    row[format!("{language}, {length}, {size}")] = rate.into();
                }
            }
        }
        figures.insert(name.to_owned(), row);
    }
    Ok(json!({ "posts_per_s": figures }))
}

/// `svm` is trained here on both languages, and only its loading is timed.
fn open(arguments: &Arguments, name: &str) -> Result<(f64, Arc<dyn Scorer>)> {
    if name != "svm" {
        let (seconds, scorer) = timed(|| topicmood::scorer(name));
        return Ok((seconds, scorer?));
    }
    let files = ["tweeteval-emotion/train.jsonl.gz", "urdu-emotion/train.jsonl.gz"];
    let files = files.map(|name| arguments.data_file(name));
    let posts = Labelled::read(Input::files(files.into_iter().collect::<Result<Vec<_>>>()?))?;
    let mut file = Vec::new();
    let params = TextClassifier::params(Algorithm::Svm).grid(Hyperparameter::C, [0.3]);
    params.fit(&posts)?.save(&mut file)?;
    let (seconds, model) = timed(|| TextClassifier::load(&file[..]));
    Ok((seconds, Arc::new(model?)))
}

fn posts(texts: &[String], size: usize, joined: usize) -> Input {
    let mut texts = texts.iter().map(String::as_str).cycle();
    Input::texts((0..size).map(|_| Vec::from_iter(texts.by_ref().take(joined)).join(" ")))
}

fn posts_per_s(scoring: &Scoring, input: Input) -> Result<u64> {
    let (seconds, outcome) = timed(|| scoring.write_json_lines(input, std::io::sink()));
    Ok((outcome?.rows as f64 / seconds) as u64)
}
