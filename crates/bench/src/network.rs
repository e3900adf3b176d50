//! A network's training and prediction.
//!
//! Every branch reads every token. There is no dropout, clipping or validation, batches hold posts
//! of one length, and each timing follows a warm-up.

use std::collections::{BTreeSet, HashMap};
use std::ops::ControlFlow;
use std::sync::mpsc;
use std::time::Instant;

use serde_json::{Value, json};
use topicmood::nn_models::{Architecture, Batching, Device, Example, Input, Network, NetworkError};
use topicmood::{Monitor, Threads};

use crate::data::read_text;
use crate::{Arguments, Result, timed};

const WARM_UP_POSTS: usize = 1024;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// hybrid: another architecture in its place, as in `network_peers.py`
    #[arg(long, default_value = "hybrid")]
    arch: Architecture,
    /// hybrid: do the work once before the clock starts, as `network_peers.py` does
    #[arg(long)]
    rehearse: bool,
    /// hybrid: cpu or gpu
    #[arg(long, default_value_t = Device::Cpu)]
    device: Device,
}

pub(crate) fn hybrid(arguments: &Arguments) -> Result<Value> {
    let train = read_text(&arguments.data_file("bench/labelled-train.tsv.gz")?)?;
    let test = read_text(&arguments.data_file("bench/labelled-test.tsv.gz")?)?;
    let words: BTreeSet<_> = rows(&train).flat_map(|(_, text)| text.split_whitespace()).collect();
    let ids: HashMap<_, u32> = words.into_iter().zip(1..).collect();
    let classes: BTreeSet<_> = rows(&train).map(|(label, _)| label).collect();
    let encode = |file| -> Vec<(Vec<u32>, usize)> {
        let id = |word| ids.get(word).copied().unwrap_or(0);
        rows(file)
            .map(|(label, text)| {
                (text.split_whitespace().map(id).collect(), classes.range(..label).count())
            })
            .collect()
    };
    let (train, test) = (encode(&train), encode(&test));
    let sizes = (ids.len() + 1, classes.len());
    let [train_posts_per_s, predict_posts_per_s] = Threads::Exactly(arguments.threads)
        .run(|| time(arguments, &examples(&train), &examples(&test), sizes))??;
    Ok(
        json!({ "train_posts_per_s": train_posts_per_s, "predict_posts_per_s": predict_posts_per_s }),
    )
}

fn time(
    arguments: &Arguments,
    train: &[Example<'_>],
    test: &[Example<'_>],
    (vocabulary_size, classes): (usize, usize),
) -> std::result::Result<[f64; 2], NetworkError> {
    let params = Network::params(arguments.network.arch.clone())
        .seed(arguments.seed)
        .device(arguments.network.device)
        .batching(Batching::ByLength)
        .epochs(1)
        .averaging(false)
        .dropout(0.0)
        .embedding_dropout(0.0)
        .clip_norm(None);
    let warm_up = &train[train.len().saturating_sub(WARM_UP_POSTS)..];
    let train = &train[..train.len().min(arguments.posts as usize)];
    let rehearses = arguments.network.rehearse;
    params.fit_with_validation(
        if rehearses { train } else { warm_up },
        &[],
        vocabulary_size,
        classes,
    )?;

    // The peer's clock covers the steps and not the making of the network.
    let (sender, reports) = mpsc::channel();
    let monitor = Monitor::new(move |_| match sender.send(Instant::now()) {
        Ok(()) => ControlFlow::Continue(()),
        Err(_) => ControlFlow::Break(()),
    });
    let network =
        params.monitor(monitor).fit_with_validation(train, &[], vocabulary_size, classes)?;
    let reports: Vec<_> = reports.try_iter().collect();
    let training = reports[reports.len() - 1] - reports[0];

    let [warm_up, test] =
        [warm_up, test].map(|posts| posts.iter().map(|post| post.input).collect::<Vec<_>>());
    network.predict(if rehearses { &test } else { &warm_up })?;
    let (prediction, classes) = timed(|| network.predict(&test));
    Ok([train.len() as f64 / training.as_secs_f64(), classes?.len() as f64 / prediction])
}

/// Each line's label and text.
fn rows(file: &str) -> impl Iterator<Item = (&str, &str)> {
    file.lines().filter_map(|line| line.split_once('\t'))
}

fn examples(posts: &[(Vec<u32>, usize)]) -> Vec<Example<'_>> {
    posts.iter().map(|(words, class)| Input { words, terms: words }.labelled(*class)).collect()
}
