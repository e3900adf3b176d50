//! Sentiment from raw text.

use std::hint::black_box;

use serde_json::{Value, json};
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
