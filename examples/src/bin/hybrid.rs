//! Shahriar and Sarker (2023): topics that name themselves, and a GRU beside a BiLSTM for sentiment.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use clap::Parser;
use topicmood::metrics::Metric::{Accuracy, WeightedF1, WeightedPrecision};
use topicmood::nn_models::Architecture;
use topicmood::textprep::Preset;
use topicmood::{Analysis, Error, LabelMerges, Labelled, Scorer, TopicLabels};
use topicmood_examples::{Options, Study, input};

const PAPER: &str =
    "A hybrid deep learning framework to discover topic and sentiment in COVID-19 tweets";

#[derive(Parser)]
#[command(about = PAPER)]
struct Arguments {
    /// The labelled tweets to train on, and those to test on [default: the bundled sample]
    #[arg(num_args = 2, value_names = ["TRAIN", "TEST"], action = clap::ArgAction::Set)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    options: Options,
}

fn main() -> ExitCode {
    let Arguments { files, options } = Arguments::parse();
    Study::run(["hybrid", PAPER], &options, &files, [], |study| {
        let merges: LabelMerges =
            "extremely negative=negative,extremely positive=positive".parse()?;
        let read =
            |files| Labelled::params().merges(merges.clone()).read(input(files, "sentiment"));
        let [training, test] = match files.split_at_checked(1) {
            Some((training, test)) => [read(training)?, read(test)?],
            None => read(&[])?.split(0.2, study.seed)?,
        };
        let hybrid = sentiment(study, [training.clone(), test])?;
        topics(study, &training, hybrid)
    })
}

fn sentiment(study: &mut Study, split: [Labelled; 2]) -> Result<Arc<dyn Scorer>, Error> {
    study.heading("Sentiment")?;
    study.classes(&split[0])?;
    let [rnn, cnn, gru, lstm, bilstm, hybrid] = [
        Architecture::rnn(),
        Architecture::cnn(),
        Architecture::gru(),
        Architecture::lstm(),
        Architecture::bilstm(),
        Architecture::hybrid(),
    ]
    .map(|architecture| study.network(architecture));
    let comparison = study.compare(
        vec![split],
        &[
            ("VADER, untrained", &topicmood::scorer("vader-reference")?),
            ("simple RNN", &rnn),
            ("CNN", &cnn),
            ("GRU", &gru),
            ("LSTM", &lstm),
            ("BiLSTM", &bilstm),
            ("hybrid, the paper's cleaning", &hybrid.clone().preset(Preset::Hybrid)),
            ("hybrid", &hybrid.name("hybrid")),
        ],
        &[WeightedF1, WeightedPrecision, Accuracy],
    )?;
    let hybrid = &comparison.trials()[8];
    study.details(hybrid);
    study.say(
        "The paper's weighted F1: RNN 0.82, CNN 0.81, GRU, LSTM and BiLSTM 0.85, hybrid 0.86.",
    )?;
    Ok(hybrid.first.scorer.clone())
}

fn topics(study: &mut Study, posts: &Labelled, hybrid: Arc<dyn Scorer>) -> Result<(), Error> {
    study.heading("Topics, their labels and their sentiment")?;
    let params = Analysis::params().preset(Preset::Hybrid).seed(study.seed);
    let params = params.score_names(true).without_emotion();
    let tagged =
        params.clone().labels(TopicLabels::AttributeTag).sentiment(hybrid).fit(posts.input())?;
    // The same seed gives the same topics, under other names.
    let baseline = params.labels(TopicLabels::Keywords).fit(posts.input())?;
    let summary = tagged.summary();
    let pairs = || summary.topics.iter().zip(&baseline.summary().topics);

    let cosine =
        |cosine: Option<f64>| cosine.map(|value| format!("{value:.3}")).unwrap_or_default();
    let rows = pairs().map(|(topic, plain)| {
        let names = [&topic.about, &plain.about]
            .map(|about| [about.name.clone(), cosine(about.soft_cosine)]);
        let counts = topic.sentiment.labels.iter().map(|label| label.posts.to_string());
        Vec::from_iter([topic.id.to_string()].into_iter().chain(names.concat()).chain(counts))
    });
    let labels = summary.sentiment.labels.iter().map(|label| label.label.as_str());
    study.table(
        ["topic", "label", "soft cosine", "keywords", "soft cosine"].into_iter().chain(labels),
        rows,
    )?;

    let wins = pairs().filter(|(topic, plain)| topic.about.soft_cosine >= plain.about.soft_cosine);
    study.say(&format!(
        "The label beats or ties the keywords on {} of {} topics. In the paper it does on 11 of 14.",
        wins.count(),
        summary.topics.len()
    ))?;
    study.page.coherence_curve(summary).sentiment_by_topic(summary).topic_clouds(summary);
    Ok(())
}
