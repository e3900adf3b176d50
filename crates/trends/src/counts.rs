//! The counts behind one topic, period or group.

use std::num::NonZeroU16;

use crate::proportion::Count;
use crate::{Scale, ScoredPost, Verdict};

/// Intensities are kept as whole numbers of this many parts, so that their sums are exact.
const PARTS: f64 = 10_000.0;

/// An index or none, in two bytes: there is a [`Mark`] for each of millions of posts.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Index(Option<NonZeroU16>);

impl Index {
    fn below(index: Option<usize>, limit: usize) -> Self {
        let index = index.filter(|&index| index < limit);
        Self(index.and_then(|index| NonZeroU16::new(u16::try_from(index + 1).ok()?)))
    }

    pub(crate) fn get(self) -> Option<usize> {
        self.0.map(|number| usize::from(number.get()) - 1)
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Vote {
    pub(crate) label: Index,
    intensity: i16,
}

impl Vote {
    fn of(verdict: Option<Verdict>, scale: Option<&Scale>) -> Self {
        let labels = scale.map_or(0, |scale| scale.labels.len());
        let intensity = verdict.map_or(0.0, |verdict| verdict.intensity.clamp(-1.0, 1.0));
        Self {
            label: Index::below(verdict.map(|verdict| verdict.label), labels),
            intensity: (intensity * PARTS).round() as i16,
        }
    }
}

/// What counts of a post, with every index in range.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Mark {
    pub(crate) topic: Index,
    pub(crate) sentiment: Vote,
    pub(crate) emotion: Vote,
    pub(crate) is_copy: bool,
}

impl Mark {
    pub(crate) fn of(
        post: &ScoredPost<'_>,
        topics: usize,
        sentiment: &Scale,
        emotion: Option<&Scale>,
    ) -> Self {
        Self {
            topic: Index::below(post.topic, topics),
            sentiment: Vote::of(post.sentiment, Some(sentiment)),
            emotion: Vote::of(post.emotion, emotion),
            is_copy: post.is_copy,
        }
    }
}

/// Posts by topic or by label.
#[derive(Debug, Clone, Default)]
pub(crate) struct Bins {
    posts: Vec<u64>,
    pub(crate) total: u64,
}

impl Bins {
    fn add(&mut self, bin: usize) {
        self.posts.resize(self.posts.len().max(bin + 1), 0);
        self.posts[bin] += 1;
        self.total += 1;
    }

    /// The posts in any of some bins, among those in all.
    pub(crate) fn count(&self, bins: &[usize]) -> Count {
        Count { own: bins.iter().filter_map(|&bin| self.posts.get(bin)).sum(), all: self.total }
    }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Votes {
    pub(crate) labels: Bins,
    intensities: Vec<i64>,
}

impl Votes {
    fn add(&mut self, vote: Vote) {
        if let Some(label) = vote.label.get() {
            self.labels.add(label);
            self.intensities.resize(self.labels.posts.len(), 0);
            self.intensities[label] += i64::from(vote.intensity);
        }
    }

    pub(crate) fn intensity(&self) -> Option<f64> {
        mean(self.intensities.iter().sum(), self.labels.total)
    }

    pub(crate) fn intensity_of(&self, label: usize) -> Option<f64> {
        mean(*self.intensities.get(label)?, self.labels.posts[label])
    }
}

fn mean(sum: i64, posts: u64) -> Option<f64> {
    (posts > 0).then(|| sum as f64 / PARTS / posts as f64)
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Counts {
    pub(crate) posts: u64,
    pub(crate) distinct: u64,
    pub(crate) topics: Bins,
    pub(crate) sentiment: Votes,
    pub(crate) emotion: Votes,
}

impl Counts {
    pub(crate) fn add(&mut self, mark: Mark) {
        if let Some(topic) = mark.topic.get() {
            self.topics.add(topic);
        }
        self.add_moods(mark);
    }

    /// For posts whose topics nobody will ask about.
    pub(crate) fn add_moods(&mut self, mark: Mark) {
        self.posts += 1;
        self.distinct += u64::from(!mark.is_copy);
        self.sentiment.add(mark.sentiment);
        self.emotion.add(mark.emotion);
    }
}

impl FromIterator<Mark> for Counts {
    fn from_iter<Marks: IntoIterator<Item = Mark>>(marks: Marks) -> Self {
        let mut counts = Self::default();
        marks.into_iter().for_each(|mark| counts.add(mark));
        counts
    }
}
