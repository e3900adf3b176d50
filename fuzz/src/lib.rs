//! What the fuzz targets assert of scores, spans and topics.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use topicmood::lexicon_sentiment::SummedList;
use topicmood::{Analysis, AnalysisParams, Input, Scorer, TopicModel};

/// Model-written posts, on which whatever was read is then used.
pub const POSTS: [&str; 4] = [
    "No hospital beds and the nurses aren't very exhausted :( #blood_donor",
    "Thank you to every KIND blood donor!! 😊 Is the water off at nine?",
    "گلی میں کھڑا پانی اور مچھر نہیں ہیں، شکریہ",
    "",
];

/// A span lies within its text, on character boundaries.
pub fn check_span(text: &str, span: Range<usize>) {
    assert!(text.get(span.clone()).is_some(), "{span:?} of {text:?}");
}

/// There is a probability for each class, and they sum to 1.
pub fn check_probabilities(shares: &[f64], classes: usize) {
    assert_eq!(shares.len(), classes);
    assert!(shares.iter().all(|share| (0.0..=1.0 + 1e-6).contains(share)), "{shares:?}");
    assert!((shares.iter().sum::<f64>() - 1.0).abs() < 1e-3, "{shares:?}");
}

/// A score and its explanation keep the promises of [`Scorer`]. Gives the value of each label.
pub fn check_scorer(scorer: &dyn Scorer, text: &str) -> Option<Vec<f64>> {
    let (name, words) = (scorer.name(), scorer.explain(text));
    for word in &words {
        check_span(text, word.span.clone());
        assert!(word.weight.is_finite(), "{name}: {word:?}");
    }
    assert!(words.is_sorted_by_key(|word| word.span.start), "{name}: {words:?}");
    let Some(score) = scorer.score(text) else {
        assert!(words.is_empty(), "{name} explains a post that it does not score");
        return None;
    };
    let labels = scorer.labels().len();
    assert!(score.label < labels && score.by_label.len() == labels, "{name}: {score:?}");
    assert!((-1.0..=1.0).contains(&score.intensity), "{name}: {score:?}");
    assert!(score.by_label.iter().all(|share| (0.0..=1.001).contains(share)), "{name}: {score:?}");
    Some(score.by_label)
}

/// If an analysis of [`POSTS`] succeeds, it accounts for every row and its topics load again.
pub fn check_analysis(params: AnalysisParams) {
    static SCORER: LazyLock<Arc<dyn Scorer>> = LazyLock::new(|| Arc::new(SummedList::afinn()));
    let params = params.sentiment(SCORER.clone()).without_emotion();
    let Ok(analysis) = params.fit(Input::texts(POSTS)) else { return };
    check_rows(&analysis);
    let mut file = Vec::new();
    analysis.model().save(&mut file).expect("topics can be saved");
    TopicModel::load(&file[..]).expect("saved topics load");
}

fn check_rows(analysis: &Analysis) {
    let rows = &analysis.summary().rows;
    assert_eq!(rows.read, POSTS.len() as u64);
    assert_eq!(rows.with_topic + rows.in_hidden_topics + rows.without_topic, rows.analysed);
}
