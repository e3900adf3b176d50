//! The settings of each model. `docs/sentiment.md` says how they were chosen.

use topicmood_builtin_models::{EMOTION_LABELS, SENTIMENT_LABELS};

/// Where posts come from.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Origin {
    /// A folder of the data, and the column that holds the label.
    Set(&'static str, &'static str),
    /// Our model-written posts.
    Written,
    /// Each of those joined to a neutral one, which shows that plain words do not cancel a feeling.
    Joined,
    /// Sentences made from word lists.
    MadeUpSentiment,
    MadeUpEmotion,
}

pub(crate) struct Source {
    pub(crate) origin: Origin,
    /// The mean weight of its posts.
    pub(crate) weight: f32,
    /// A post weighs its class's size to the power of minus this: 1 makes all classes equal.
    pub(crate) balance: f32,
    /// For a source with intercepts of its own, their share in the finished model's. They absorb its
    /// labellers' habits, which words would otherwise have to.
    pub(crate) intercept_share: Option<f32>,
    /// Whether its posts count as being about health, whatever their words.
    pub(crate) is_about_health: bool,
}

/// The value of each kind of feature. A larger one is penalised less.
pub(crate) struct Scales {
    pub(crate) stem: f32,
    pub(crate) gram: f32,
    pub(crate) pair: f32,
    pub(crate) list: f32,
    pub(crate) total: f32,
    /// What the twins for posts about health are further multiplied by.
    pub(crate) health: f32,
    /// The power of the naive Bayes log-ratio that scales words, stems, n-grams and pairs (Wang and
    /// Manning 2012), which are also scaled by their rarity.
    pub(crate) bayes: f32,
}

pub(crate) struct Recipe<const LABELS: usize> {
    pub(crate) name: &'static str,
    pub(crate) labels: [&'static str; LABELS],
    pub(crate) sources: &'static [Source],
    pub(crate) scales: Scales,
    pub(crate) c: f64,
    /// Added to the labels' log-odds in every post.
    pub(crate) prior: [f32; LABELS],
    /// Added as well in posts about health.
    pub(crate) health_prior: [f32; LABELS],
    /// Added in full to an endless post, and not at all to a short one. Averaging leaves a long post
    /// with the slight lean of common words, which is to the negative and to anger.
    pub(crate) long_prior: [f32; LABELS],
    /// Gives back what the labels' strongest words add on average, and fades with them in a long
    /// post. It keeps the labels' shares of held-out posts as they would be without those words.
    pub(crate) peak_offset: [f32; LABELS],
    /// The share of it that applies in posts about health.
    pub(crate) peak_offset_in_health: f32,
    /// A stem, n-gram or pair whose weights span less than this is left out of the file.
    pub(crate) smallest: f32,
}

const fn source(origin: Origin, weight: f32, balance: f32) -> Source {
    Source { origin, weight, balance, intercept_share: None, is_about_health: false }
}

pub(crate) const SENTIMENT: Recipe<3> = Recipe {
    name: "sentiment",
    labels: SENTIMENT_LABELS,
    sources: &[
        Source {
            intercept_share: Some(0.6),
            ..source(Origin::Set("tweeteval-sentiment", "label"), 1.0, 1.0)
        },
        Source {
            intercept_share: Some(0.4),
            ..source(Origin::Set("goemotions-ekman", "sentiment"), 0.6, 1.0)
        },
        source(Origin::Written, 4.0, 0.5),
        source(Origin::Joined, 1.0, 0.5),
        source(Origin::MadeUpSentiment, 1.5, 0.0),
    ],
    scales: Scales {
        stem: 0.7,
        gram: 0.8,
        pair: 1.1,
        list: 1.0,
        total: 0.25,
        health: 0.5,
        bayes: 0.3,
    },
    c: 0.4,
    // On a topic that training never saw, the model leans to neutral.
    prior: [0.2, -0.3, 0.0],
    health_prior: [0.0; 3],
    long_prior: [-0.4, 0.3, 0.35],
    peak_offset: [-0.03, 0.09, -0.06],
    peak_offset_in_health: 1.0,
    smallest: 0.04,
};

pub(crate) const EMOTION: Recipe<7> = Recipe {
    name: "emotion",
    labels: EMOTION_LABELS,
    sources: &[
        source(Origin::Set("goemotions-ekman", "label"), 1.0, 0.65),
        Source { is_about_health: true, ..source(Origin::Written, 5.0, 0.3) },
        Source { is_about_health: true, ..source(Origin::Joined, 4.0, 0.3) },
        source(Origin::MadeUpEmotion, 3.0, 0.0),
    ],
    scales: Scales {
        stem: 0.7,
        gram: 0.6,
        pair: 1.0,
        list: 1.0,
        total: 0.5,
        health: 1.0,
        bayes: 0.7,
    },
    c: 0.22,
    prior: [0.25, -0.45, 0.1, 0.05, -0.4, 0.15, 0.0],
    health_prior: [-0.1, 0.4, 0.15, 0.0, 0.6, -0.3, -0.7],
    long_prior: [-0.8, 0.0, 0.0, 0.0, 0.0, 0.0, 0.3],
    peak_offset: [0.35, -0.55, -0.49, 0.18, -0.12, 0.1, 0.53],
    peak_offset_in_health: 0.0,
    smallest: 0.04,
};
