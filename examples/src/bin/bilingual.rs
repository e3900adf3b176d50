//! "Sentiment and Emotion Classification of Epidemic Related Bilingual data from Social Media": six
//! models, on sentiment and on emotion, in English and in Urdu.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use topicmood::metrics::Metric::{Accuracy, MacroF1, WeightedPrecision};
use topicmood::nn_models::Architecture;
use topicmood::textprep::Preset;
use topicmood::{
    Algorithm, Error, Labelled, Language, Learner, ScorerOptions, TextClassifier, TextFeatures,
};
use topicmood_examples::{Options, Study, input};

const PAPER: &str = "Sentiment and emotion classification of epidemic-related bilingual data";

#[derive(Parser)]
#[command(about = PAPER)]
struct Arguments {
    /// English posts, which need no labels [default: the bundled sample]
    #[arg(long, value_name = "FILE", num_args = 1.., requires_all = ["urdu_sentiment", "urdu_emotion"])]
    english: Vec<PathBuf>,
    /// Urdu posts that are labelled with their sentiment
    #[arg(long, value_name = "FILE", num_args = 1.., requires = "english")]
    urdu_sentiment: Vec<PathBuf>,
    /// Urdu posts that are labelled with one emotion each
    #[arg(long, value_name = "FILE", num_args = 1.., requires = "english")]
    urdu_emotion: Vec<PathBuf>,
    #[command(flatten)]
    options: Options,
}

fn main() -> ExitCode {
    let Arguments { english, urdu_sentiment, urdu_emotion, options } = Arguments::parse();
    let files = [&english[..], &urdu_sentiment, &urdu_emotion].concat();
    Study::run(["bilingual", PAPER], &options, &files, [], |study| {
        // The last figure is the best accuracy of the paper's table 13.
        task(study, "sentiment", Language::English, &english, 0.844)?;
        task(study, "emotion", Language::English, &english, 0.776)?;
        task(study, "sentiment", Language::Urdu, &urdu_sentiment, 0.784)?;
        task(study, "emotion", Language::Urdu, &urdu_emotion, 0.764)
    })
}

fn task(
    study: &mut Study,
    task: &str,
    language: Language,
    files: &[PathBuf],
    published: f64,
) -> Result<(), Error> {
    study.heading(&format!("{language:?} {task}"))?;
    let name = if task == "sentiment" { "vader" } else { "ekman" };
    let word_list = ScorerOptions::default().threshold(0.3).open(name)?;
    let reading = match language {
        Language::English => Labelled::params().label_with(word_list.clone()),
        _ => Labelled::params(),
    };
    let mut posts = reading.read(input(files, task))?.in_language(language);
    if task == "emotion" {
        posts = posts.without_label("neutral");
    }
    study.classes(&posts)?;

    let mut models: Vec<(String, Box<dyn Learner>)> =
        vec![("the word list".into(), Box::new(word_list))];
    for (suffix, is_one_vs_rest) in [("", false), (", one-vs-rest", true)] {
        for (name, algorithm) in [("naive Bayes", Algorithm::NaiveBayes), ("SVM", Algorithm::Svm)] {
            // The paper removes stop words for these two alone.
            let cleaning = Preset::Bilingual.builder().english_stop_words().urdu_stop_words();
            let params = TextClassifier::params(algorithm).metric(Accuracy).seed(study.seed);
            let params = params.features(TextFeatures::words(1).pipeline(cleaning.build()?));
            models.push((format!("{name}{suffix}"), Box::new(params.one_vs_rest(is_one_vs_rest))));
        }
        for (name, architecture) in [
            ("CNN", Architecture::cnn()),
            ("LSTM", Architecture::lstm()),
            ("BiLSTM", Architecture::bilstm()),
            ("BiLSTM with attention", Architecture::attention()),
        ] {
            let params = study.network(architecture).preset(Preset::Bilingual);
            models.push((format!("{name}{suffix}"), Box::new(params.one_vs_rest(is_one_vs_rest))));
        }
    }
    let ours = TextClassifier::params(Algorithm::Svm).metric(Accuracy).seed(study.seed);
    models.push(("SVM, our features".into(), Box::new(ours)));

    let models = Vec::from_iter(models.iter().map(|(name, model)| (name.as_str(), &**model)));
    // Weighted recall, which the paper also compares, is the accuracy.
    let metrics = [Accuracy, WeightedPrecision, MacroF1];
    let comparison = study.compare(posts.splits(0.3, 5, study.seed)?, &models, &metrics)?;
    study.details(&comparison.trials()[7]);
    study.say(&format!("The paper's best accuracy here is {published}, on other posts."))
}
