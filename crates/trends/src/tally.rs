//! Counts posts as they stream by.

use std::collections::BTreeMap;

use jiff::Timestamp;
use topicmood_core::Language;

use crate::alerts::DailyCounts;
use crate::{LabelCount, LanguageCount, Mood, Place, Rows, Skipped, Summary, Topic, TopicSummary};

/// Places kept for each reason to skip a row.
const PLACES: usize = 10;

/// A scorer's name and labels.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Scale {
    /// Its name.
    pub model: String,
    /// Its labels.
    pub labels: Vec<String>,
}

/// What a scorer made of one post.
#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Verdict {
    /// An index into the [`Scale`]'s labels.
    pub label: usize,
    /// From -1 to 1.
    pub intensity: f64,
}

/// What is known of one post. An index that is out of range counts as `None`.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct ScoredPost {
    /// Its main topic, as an index into the tally's topics.
    pub topic: Option<usize>,
    /// When it was posted.
    pub time: Option<Timestamp>,
    /// Its language.
    pub language: Option<Language>,
    /// Its sentiment.
    pub sentiment: Option<Verdict>,
    /// Its emotion.
    pub emotion: Option<Verdict>,
    /// Whether an earlier post has the same text.
    pub is_copy: bool,
    /// Whether it is marked as a repost.
    pub is_repost: bool,
}

/// Running counts, whose size grows only with the topics and the days.
#[derive(Debug, Clone)]
pub struct Tally {
    sentiment: Scale,
    emotion: Option<Scale>,
    rows: Rows,
    languages: BTreeMap<Language, u64>,
    days: DailyCounts,
    all: Counts,
    topics: Vec<(Topic, Counts)>,
}

#[derive(Debug, Clone)]
struct Counts {
    posts: u64,
    sentiment: Votes,
    emotion: Votes,
}

#[derive(Debug, Clone)]
struct Votes {
    by_label: Vec<u64>,
    intensity: f64,
}

impl Tally {
    /// Nothing counted yet. The topics will be numbered from 1 in this order.
    pub fn new(topics: Vec<Topic>, sentiment: Scale, emotion: Option<Scale>) -> Self {
        let votes = |scale: Option<&Scale>| Votes {
            by_label: vec![0; scale.map_or(0, |scale| scale.labels.len())],
            intensity: 0.0,
        };
        let all = Counts {
            posts: 0,
            sentiment: votes(Some(&sentiment)),
            emotion: votes(emotion.as_ref()),
        };
        let topics = topics.into_iter().map(|topic| (topic, all.clone())).collect();
        Self {
            sentiment,
            emotion,
            rows: Rows::default(),
            languages: BTreeMap::new(),
            days: DailyCounts::default(),
            all,
            topics,
        }
    }

    /// Counts a post.
    pub fn add(&mut self, post: &ScoredPost) {
        self.rows.read += 1;
        self.rows.analysed += 1;
        self.rows.copies += u64::from(post.is_copy);
        self.rows.reposts += u64::from(post.is_repost);
        if let Some(language) = post.language {
            *self.languages.entry(language).or_default() += 1;
        }
        self.all.add(post);
        let Some(topic) = post.topic.filter(|&topic| topic < self.topics.len()) else {
            self.rows.without_topic += 1;
            return;
        };
        self.topics[topic].1.add(post);
        if let Some(time) = post.time.filter(|_| !post.is_copy) {
            self.days.add(time, topic);
        }
    }

    /// Counts a row that is left out of the results.
    pub fn skip(&mut self, reason: &str, place: Place) {
        self.rows.read += 1;
        match self.rows.skipped.iter_mut().find(|skipped| skipped.reason == reason) {
            Some(skipped) => {
                skipped.rows += 1;
                skipped.first.extend((skipped.first.len() < PLACES).then_some(place));
            }
            None => self.rows.skipped.push(Skipped {
                reason: reason.to_owned(),
                rows: 1,
                first: vec![place],
            }),
        }
    }

    /// The summary. Its notes, dendrogram and the rest of its method are the caller's to fill in.
    pub fn finish(self) -> Summary {
        let moods = |counts: &Counts| {
            let emotion =
                self.emotion.as_ref().map(|scale| counts.emotion.mood(scale, counts.posts));
            (counts.sentiment.mood(&self.sentiment, counts.posts), emotion)
        };
        let alerts = self.days.alerts(self.topics.len());
        let with_topic = self.rows.analysed - self.rows.without_topic;
        let topics = (1..).zip(self.topics).map(|(id, (about, counts))| {
            let (sentiment, emotion) = moods(&counts);
            TopicSummary {
                id,
                about,
                posts: counts.posts,
                share: share(counts.posts, with_topic),
                sentiment,
                emotion,
                ..TopicSummary::default()
            }
        });
        let (sentiment, emotion) = moods(&self.all);
        let languages = self
            .languages
            .into_iter()
            .map(|(language, posts)| LanguageCount {
                language,
                posts,
                with_topic: 0,
                with_sentiment: 0,
                with_emotion: 0,
            })
            .collect();
        let mut summary = Summary {
            topics: topics.collect(),
            rows: self.rows,
            languages,
            sentiment,
            emotion,
            ..Summary::default()
        };
        summary.method.alerts_checked = alerts.is_some();
        summary.alerts = alerts.unwrap_or_default();
        summary.method.sentiment_model = self.sentiment.model;
        summary.method.emotion_model = self.emotion.map(|scale| scale.model);
        summary
    }
}

impl Counts {
    fn add(&mut self, post: &ScoredPost) {
        self.posts += 1;
        self.sentiment.add(post.sentiment);
        self.emotion.add(post.emotion);
    }
}

impl Votes {
    fn add(&mut self, verdict: Option<Verdict>) {
        if let Some(verdict) = verdict
            && let Some(count) = self.by_label.get_mut(verdict.label)
        {
            *count += 1;
            self.intensity += verdict.intensity;
        }
    }

    fn mood(&self, scale: &Scale, posts: u64) -> Mood {
        let scored = self.by_label.iter().sum();
        let labels = scale.labels.iter().zip(&self.by_label);
        Mood {
            scored,
            unscored: posts - scored,
            intensity: (scored > 0).then(|| self.intensity / scored as f64),
            labels: labels
                .map(|(label, &posts)| LabelCount {
                    label: label.clone(),
                    posts,
                    share: share(posts, scored),
                    ..LabelCount::default()
                })
                .collect(),
            ..Mood::default()
        }
    }
}

fn share(part: u64, whole: u64) -> f64 {
    part as f64 / whole.max(1) as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_is_counted_once_and_unscored_is_not_neutral() {
        let labels = ["negative", "neutral", "positive"].map(String::from).to_vec();
        let mut tally = Tally::new(
            vec![Topic::named("a"), Topic::named("b")],
            Scale { model: "m".into(), labels },
            None,
        );
        let sentiment = Some(Verdict { label: 0, intensity: -0.5 });
        tally.add(&ScoredPost { topic: Some(0), sentiment, ..ScoredPost::default() });
        tally.add(&ScoredPost {
            topic: Some(0),
            language: Some(Language::Urdu),
            ..ScoredPost::default()
        });
        tally.add(&ScoredPost {
            topic: Some(7),
            sentiment,
            is_copy: true,
            ..ScoredPost::default()
        });
        (4..=15)
            .for_each(|row| tally.skip("broken", Place { row, file: "f".into(), line: row + 1 }));

        let Summary { rows, topics, sentiment, .. } = tally.finish();
        assert_eq!((rows.read, rows.analysed, rows.copies, rows.without_topic), (15, 3, 1, 1));
        assert_eq!(
            (rows.skipped[0].rows, rows.skipped[0].first.len(), rows.skipped[0].first[0].line),
            (12, 10, 5)
        );
        assert_eq!((sentiment.scored, sentiment.unscored, sentiment.labels[1].posts), (2, 1, 0));
        assert_eq!(
            (topics[0].id, topics[0].share, topics[0].sentiment.intensity),
            (1, 1.0, Some(-0.5))
        );
        assert_eq!(
            (topics[1].posts, topics[1].sentiment.labels[0].share, topics[1].sentiment.intensity),
            (0, 0.0, None)
        );
    }
}
