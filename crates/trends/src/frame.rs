//! Turns counts into shares, against the whole that they are part of.

use std::cmp::Reverse;

use crate::counts::{Bins, Counts, Votes};
use crate::proportion::rounded;
use crate::{LabelCount, Mood, SMALL_CELL, Scale, Slice, Tone, TopicShare};

/// The topics that are followed through time and groups.
pub(crate) const DETAILED_TOPICS: usize = 50;

/// Of a scorer with more labels than this, a part of the posts lists only the commonest.
const LISTED_LABELS: usize = 12;

/// A label whose name says nothing has a tone if its posts' mean intensity is this far from 0.
const LEANING: f64 = 0.25;

/// What is settled once all posts are counted.
pub(crate) struct Frame<'a> {
    pub(crate) whole: &'a Counts,
    /// Each topic's number.
    pub(crate) ids: &'a [usize],
    /// The topics, largest first.
    pub(crate) by_size: Vec<usize>,
    detailed: Vec<usize>,
    sentiment: Labels<'a>,
    emotion: Option<Labels<'a>>,
    pub(crate) negative: Vec<usize>,
    positive: Vec<usize>,
    pub(crate) fear: Vec<usize>,
}

/// What the shares of some posts are read against.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Whole,
    /// Against the whole.
    Part,
    /// Against other periods.
    Period,
}

struct Labels<'a> {
    names: &'a [String],
    tones: Vec<Tone>,
    listed: Vec<usize>,
}

impl<'a> Frame<'a> {
    pub(crate) fn new(
        whole: &'a Counts,
        ids: &'a [usize],
        sentiment: &'a Scale,
        emotion: Option<&'a Scale>,
    ) -> Self {
        let by_size = by_size(&whole.topics, ids.len());
        let sentiment = Labels::new(sentiment, &whole.sentiment);
        let emotion = emotion.map(|scale| Labels::new(scale, &whole.emotion));
        let toned =
            |tone| (0..sentiment.tones.len()).filter(|&at| sentiment.tones[at] == tone).collect();
        let emotions = emotion.iter().flat_map(|labels| labels.names).enumerate();
        let fear = emotions.filter(|(_, name)| has_word(name, FEAR)).map(|(at, _)| at).collect();
        Self {
            whole,
            ids,
            detailed: head_in_order(&by_size, DETAILED_TOPICS),
            by_size,
            negative: toned(Tone::Negative),
            positive: toned(Tone::Positive),
            fear,
            sentiment,
            emotion,
        }
    }

    pub(crate) fn sentiment(&self, counts: &Counts, role: Role) -> Mood {
        let (votes, whole) = (&counts.sentiment, &self.whole.sentiment);
        let share = |labels: &[usize]| {
            let whole = (role != Role::Whole).then(|| whole.labels.count(labels));
            votes.labels.count(labels).within(whole).filter(|_| !labels.is_empty())
        };
        Mood {
            negative: share(&self.negative),
            positive: share(&self.positive),
            ..self.sentiment.mood(counts.posts, votes, whole, role)
        }
    }

    pub(crate) fn emotion(&self, counts: &Counts, role: Role) -> Option<Mood> {
        Some(self.emotion.as_ref()?.mood(counts.posts, &counts.emotion, &self.whole.emotion, role))
    }

    pub(crate) fn slice(&self, counts: &Counts, role: Role) -> Slice {
        let topics = self.detailed.iter().filter_map(|&topic| {
            let whole = (role == Role::Part).then(|| self.whole.topics.count(&[topic]));
            let share = counts.topics.count(&[topic]).within(whole)?;
            Some(TopicShare { topic: self.ids[topic], share })
        });
        Slice {
            posts: counts.posts,
            distinct: counts.distinct,
            with_topic: counts.topics.total,
            is_small: counts.topics.total < SMALL_CELL,
            topics: topics.collect(),
            sentiment: self.sentiment(counts, role),
            emotion: self.emotion(counts, role),
        }
    }
}

impl<'a> Labels<'a> {
    fn new(scale: &'a Scale, whole: &Votes) -> Self {
        let names = scale.labels.iter().enumerate();
        Self {
            names: &scale.labels,
            tones: names.map(|(label, name)| tone(name, whole.intensity_of(label))).collect(),
            listed: head_in_order(&by_size(&whole.labels, scale.labels.len()), LISTED_LABELS),
        }
    }

    fn mood(&self, posts: u64, votes: &Votes, whole: &Votes, role: Role) -> Mood {
        let count = |label: usize| {
            let whole = (role == Role::Part).then(|| whole.labels.count(&[label]));
            let share = votes.labels.count(&[label]).within(whole).unwrap_or_default();
            LabelCount {
                label: self.names[label].clone(),
                tone: self.tones[label],
                posts: share.posts,
                share: share.share,
                low: share.low,
                high: share.high,
                difference: share.difference,
            }
        };
        let scored = votes.labels.total;
        Mood {
            scored,
            unscored: posts - scored,
            is_small: scored < SMALL_CELL,
            intensity: votes.intensity().map(rounded),
            labels: match role {
                Role::Whole => (0..self.names.len()).map(count).collect(),
                _ => self.listed.iter().copied().map(count).collect(),
            },
            ..Mood::default()
        }
    }
}

fn by_size(bins: &Bins, count: usize) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    order.sort_by_key(|&bin| Reverse(bins.count(&[bin]).own));
    order
}

fn head_in_order(ranked: &[usize], count: usize) -> Vec<usize> {
    let mut head = ranked[..ranked.len().min(count)].to_vec();
    head.sort_unstable();
    head
}

const FEAR: &str = "fear fearful afraid scared anxiety anxious worry خوف ڈر";

fn tone(label: &str, mean_intensity: Option<f64>) -> Tone {
    let named = [
        ("neutral mixed surprise none other", Tone::Neutral),
        ("negative neg منفی anger disgust sadness", Tone::Negative),
        (FEAR, Tone::Negative),
        ("positive pos مثبت joy", Tone::Positive),
    ];
    match (named.iter().find(|(words, _)| has_word(label, words)), mean_intensity) {
        (Some(&(_, tone)), _) => tone,
        (None, Some(..=NEGATIVE_LEANING)) => Tone::Negative,
        (None, Some(LEANING..)) => Tone::Positive,
        (None, _) => Tone::Neutral,
    }
}

const NEGATIVE_LEANING: f64 = -LEANING;

/// Whether a label is one of the words, perhaps with a degree before it. `not fear` is none.
fn has_word(label: &str, words: &str) -> bool {
    let label = label.to_lowercase();
    let mut parts = label.rsplit([' ', '_', '-']);
    parts.next().is_some_and(|last| words.split(' ').any(|word| word == last))
        && !parts.any(|part| matches!(part, "no" | "not" | "non"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_labels_name_decides_its_tone_and_failing_that_its_posts_do() {
        for (label, intensity, expected) in [
            ("Extremely Negative", None, Tone::Negative),
            ("very_positive", Some(0.1), Tone::Positive),
            ("neutral", Some(-0.4), Tone::Neutral),
            ("non-negative", Some(0.0), Tone::Neutral),
            ("برا", Some(-0.6), Tone::Negative),
            ("spam", Some(0.0), Tone::Neutral),
        ] {
            assert_eq!(tone(label, intensity), expected, "{label}");
        }
    }
}
