//! Sentiment from raw text.

use std::hint::black_box;

use serde_json::{Map, Value, json};
use topicmood::lexicon_sentiment::Vader;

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
