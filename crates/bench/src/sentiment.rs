//! Sentiment from raw text.

use std::hint::black_box;

use serde_json::{Map, Value, json};
use topicmood::classic_models::Svm;
use topicmood::lexicon_sentiment::Vader;
use topicmood::metrics::Confusion;
use topicmood::textprep::{Cutoffs, Input, Ngrams, Vectorizer};
use topicmood::{ClassWeights, Classifier, Threads};

use crate::data::SENTIMENTS;
use crate::{Arguments, Result, timed};

fn posts_per_s<T>(texts: &[String], score: impl Fn(&str) -> T) -> f64 {
    let (seconds, ()) = timed(|| texts.iter().for_each(|text| drop(black_box(score(text)))));
    texts.len() as f64 / seconds
}

pub(crate) fn vader(arguments: &Arguments) -> Result<Value> {
    let texts = arguments.corona_tweets()?;
    let (ours, reference) = (Vader::new(), Vader::reference());
    let peer = vader_sentimental::SentimentIntensityAnalyzer::new();
    // It builds its tables at the first call.
    black_box(peer.polarity_scores("not very good :)"));
    Ok(json!({
        "posts_per_s": posts_per_s(&texts, |text| ours.polarity(text)),
        "reference_posts_per_s": posts_per_s(&texts, |text| reference.polarity(text)),
        "vader_sentimental_posts_per_s": posts_per_s(&texts, |text| peer.polarity_scores(text)),
    }))
}

/// The scorers as the command line opens them. Only `urdu` gets Urdu posts.
pub(crate) fn lists(arguments: &Arguments) -> Result<Value> {
    let (english, urdu) =
        (arguments.corona_tweets()?, arguments.texts("urdu-emotion/train.jsonl.gz")?);
    let mut rates = Map::new();
    for name in ["sentistrength", "afinn", "bing", "vote", "ekman", "urdu"] {
        let scorer = topicmood::scorer(name)?;
        let texts = if name == "urdu" { &urdu } else { &english };
        rates.insert(name.to_owned(), posts_per_s(texts, |text| scorer.score(text)).into());
    }
    Ok(json!({ "posts_per_s": rates }))
}

/// It times the posts that `fasttext` does, and looks at none of their labels.
pub(crate) fn built_in(arguments: &Arguments) -> Result<Value> {
    let texts = arguments.texts("tweeteval-sentiment/test.jsonl.gz")?;
    let (load_seconds, scorer) = timed(|| topicmood::scorer("sentiment"));
    let scorer = scorer?;
    let posts_per_s = posts_per_s(&texts, |text| scorer.score(text));
    Ok(json!({ "load_seconds": load_seconds, "posts_per_s": posts_per_s }))
}

pub(crate) fn svm(arguments: &Arguments) -> Result<Value> {
    let (texts, classes) = arguments.sentiment_tweets("train")?;
    let (unseen, truth) = arguments.sentiment_tweets("test")?;
    let tf_idf = Vectorizer::params()
        .input(Input::RawText)
        .ngrams(Ngrams::words(1..=2))
        .cutoffs(Cutoffs { min_documents: 2, ..Cutoffs::default() })
        .sublinear(true);
    let svm = Svm::params().c(0.25).class_weights(ClassWeights::Balanced).seed(arguments.seed);
    Threads::Exactly(arguments.threads).run(|| {
        let (fit_seconds, fitted) = timed(|| -> Result<_> {
            let (vectorizer, features) = tf_idf.fit_transform(&texts)?;
            Ok((vectorizer, svm.fit(&features, &classes)?))
        });
        let (vectorizer, model) = fitted?;
        let (seconds, predicted) =
            timed(|| model.predict(&(&vectorizer.transform(&unseen)).into()));
        let answers = truth.into_iter().zip(predicted?.into_iter().map(Some));
        Ok(json!({
            "fit_seconds": fit_seconds,
            "posts_per_s": unseen.len() as f64 / seconds,
            "macro_recall": Confusion::new(SENTIMENTS.len(), answers)?.macro_average().recall,
        }))
    })?
}
