//! Boukobza, Burgun, Roudier and Tsopra (2022): a CNN learns the vote of three word lists, and the
//! words that weigh most at each intensity show what people feel strongly about.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use clap::Parser;
use topicmood::metrics::Metric::{Accuracy, WeightedF1, WeightedPrecision};
use topicmood::nn_models::{Architecture, Encoder};
use topicmood::textprep::Preset;
use topicmood::{Analysis, Error, Labelled, Scorer, ScorerOptions, StartingVectors, Trial};
use topicmood_examples::{Options, Study, input};

const PAPER: &str =
    "Deep neural networks for simultaneously capturing public topics and sentiments";

#[derive(Parser)]
#[command(about = PAPER)]
struct Arguments {
    /// Files of tweets [default: the bundled sample]
    tweets: Vec<PathBuf>,
    /// Your copy of the NRC Emotion Lexicon, as the third voter [default: VADER's words]
    #[arg(long, value_name = "FILE")]
    nrc: Option<PathBuf>,
    /// Pretrained GloVe vectors, such as glove.twitter.27B.25d.txt [default: trained on the tweets]
    #[arg(long, value_name = "FILE")]
    vectors: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
}

fn main() -> ExitCode {
    let Arguments { tweets, nrc, vectors, options } = Arguments::parse();
    let start = vectors.clone().map_or(StartingVectors::Glove, StartingVectors::File);
    Study::run(["weighted-words", PAPER], &options, &tweets, nrc.iter().chain(&vectors), |study| {
        let vote = nrc.iter().fold(ScorerOptions::default(), ScorerOptions::nrc).open("vote")?;
        let voted =
            Labelled::params().label_with(vote.clone()).read(input(&tweets, "sentiment"))?;
        let posts = voted.select(Preset::WeightedWords.selection());
        study.say(&format!(
            "{} rows get no majority in the vote, or have no words. {} more are duplicates, retweets or not English.",
            voted.skipped(),
            voted.len() - posts.len()
        ))?;
        study.classes(&posts)?;
        let split = posts.split(0.2, study.seed)?;
        let cnn = networks(study, split.clone(), &vote, start)?;
        weighted_words(study, &split[1], cnn)
    })
}

/// Compares the widths, and gives the network that did best on its validation posts.
fn networks(
    study: &mut Study,
    split: [Labelled; 2],
    vote: &Arc<dyn Scorer>,
    vectors: StartingVectors,
) -> Result<Arc<dyn Scorer>, Error> {
    study.heading("Filters of one, two and three words")?;
    let [one, two, three] = [1, 2, 3].map(|width| {
        let mut architecture = Architecture::weighted_words();
        if let Encoder::Convolution { widths, .. } = &mut architecture.words.encoder {
            *widths = vec![width];
        }
        study
            .network(architecture)
            .preset(Preset::WeightedWords)
            .vectors(vectors.clone())
            .name("CNN")
    });
    let comparison = study.compare(
        vec![split],
        &[
            ("the vote itself", vote),
            ("CNN, width 1", &one),
            ("CNN, width 2", &two),
            ("CNN, width 3", &three),
        ],
        &[Accuracy, WeightedF1, WeightedPrecision],
    )?;
    let validation =
        |trial: &Trial| trial.first.scorer.accuracy().first().map_or(0.0, |score| score.value);
    let networks = &comparison.trials()[2..];
    let best = networks.iter().fold(&networks[0], |best, trial| {
        if validation(trial) > validation(best) { trial } else { best }
    });
    study.details(best);
    study.say(&format!(
        "The best on its validation posts is `{}`. The paper's is width 2, with an accuracy and F1 of 0.81 on other tweets.",
        best.name
    ))?;
    Ok(best.first.scorer.clone())
}

fn weighted_words(study: &mut Study, posts: &Labelled, cnn: Arc<dyn Scorer>) -> Result<(), Error> {
    study.heading("Words by intensity, in the test posts")?;
    let texts = Vec::from_iter(posts.iter().map(|(text, _)| text));
    let matrix = topicmood::words_by_intensity(&*cnn, &texts)?;
    for (name, sign) in [("most negative", -1), ("most positive", 1)] {
        // The ten points up to the strongest intensity that any post has.
        let end = matrix.cells().map(|cell| sign * cell.intensity).max().unwrap_or(0);
        let mut totals = BTreeMap::new();
        for cell in matrix.cells().filter(|cell| sign * cell.intensity > end - 10) {
            *totals.entry(cell.word).or_insert(0.0) +=
                f64::from(sign) * cell.mean * cell.posts as f64;
        }
        let mut words = Vec::from_iter(totals.into_iter().filter(|&(_, total)| total > 0.0));
        words.sort_by(|a, b| b.1.total_cmp(&a.1));
        words.truncate(100);
        let title = format!("The {} words that weigh most in the {name} posts", words.len());
        let list = Vec::from_iter(words.iter().map(|&(word, _)| word)).join(" ");
        study.say(&format!(
            "{title} (intensity {} to {}): {list}",
            sign * (end - 9),
            sign * end
        ))?;
        study.page.word_cloud(&title, words);
    }
    let analysis =
        Analysis::params().topics(1).sentiment(cnn).without_emotion().fit(posts.input())?;
    study.page.words_by_intensity(analysis.summary());
    Ok(())
}
