//! Jelodar, Wang, Orji and Huang (2020): 100 topics of Reddit comments, and an LSTM that learns
//! SentiStrength's five classes.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use topicmood::metrics::Metric::{Accuracy, MacroF1};
use topicmood::nn_models::Architecture;
use topicmood::textprep::Preset;
use topicmood::{
    Algorithm, Analysis, Error, Labelled, StartingVectors, TextClassifier, TextFeatures,
};
use topicmood_examples::{Options, Study, input};

const PAPER: &str =
    "Deep sentiment classification and topic discovery on COVID-19 online discussions";

#[derive(Parser)]
#[command(about = PAPER)]
struct Arguments {
    /// Files of comments [default: the bundled sample]
    comments: Vec<PathBuf>,
    /// Pretrained GloVe vectors, such as glove.6B.50d.txt [default: trained on the comments]
    #[arg(long, value_name = "FILE")]
    vectors: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
}

fn main() -> ExitCode {
    let Arguments { comments, vectors, options } = Arguments::parse();
    let start = vectors.clone().map_or(StartingVectors::Glove, StartingVectors::File);
    Study::run(["reddit-lstm", PAPER], &options, &comments, &vectors, |study| {
        topics(study, &comments)?;
        sentiment(study, &comments, start)
    })
}

fn topics(study: &mut Study, comments: &[PathBuf]) -> Result<(), Error> {
    study.heading("The largest of 100 topics")?;
    let params = Analysis::params().preset(Preset::RedditLstm).topics(100).seed(study.seed);
    let params = params.sentiment(topicmood::scorer("sentistrength-5")?).without_emotion();
    let analysis = params.fit(input(comments, "sentiment"))?;
    let summary = analysis.summary();
    let rows = summary.topics.iter().take(10).map(|topic| {
        let words = Vec::from_iter(topic.about.words.iter().take(8).map(String::as_str)).join(" ");
        [
            topic.id.to_string(),
            format!("{:.1}%", 100.0 * topic.share),
            topic.about.name.clone(),
            words,
        ]
    });
    study.table(["rank", "share", "name", "words"], rows)?;
    study.page.dendrogram(summary).topic_clouds(summary).sentiment_by_topic(summary);
    Ok(())
}

fn sentiment(
    study: &mut Study,
    comments: &[PathBuf],
    vectors: StartingVectors,
) -> Result<(), Error> {
    study.heading("Five classes of sentiment")?;
    let word_list = topicmood::scorer("sentistrength-5")?;
    let posts =
        Labelled::params().label_with(word_list.clone()).read(input(comments, "sentiment"))?;
    let posts = posts.select(Preset::RedditLstm.selection());
    study.classes(&posts)?;

    // A fifth is for the test, and a quarter of the rest for validation: the paper's 60, 20 and 20.
    let split = posts.split(0.2, study.seed)?;
    let lstm = study.network(Architecture::reddit_lstm()).vectors(vectors).validation_share(0.25);
    let classic = |algorithm| {
        let params = TextClassifier::params(algorithm).features(TextFeatures::words(1));
        params.preset(Preset::RedditLstm).metric(Accuracy).seed(study.seed)
    };
    let [svm, bayes, logistic, knn] =
        [Algorithm::Svm, Algorithm::NaiveBayes, Algorithm::Logistic, Algorithm::Knn].map(classic);
    let comparison = study.compare(
        vec![split],
        &[
            ("the word list itself", &word_list),
            ("SVM", &svm),
            ("naive Bayes", &bayes),
            ("logistic regression", &logistic),
            ("kNN", &knn),
            ("LSTM", &lstm.clone().preset(Preset::RedditLstm)),
            ("LSTM, stop words kept", &lstm),
        ],
        &[Accuracy, MacroF1],
    )?;
    comparison.trials().iter().skip(6).for_each(|trial| study.details(trial));
    study.say("The paper's LSTM has an accuracy of 0.8115, on other comments.")
}
