//! Counts posts as they stream by.

use std::collections::BTreeMap;

use jiff::Timestamp;
use jiff::civil::Date;
use topicmood_core::Language;

use crate::counts::{Counts, Mark};
use crate::frame::{DETAILED_TOPICS, Frame, Role};
use crate::groups::Grouped;
use crate::timeline::{self, Dated};
use crate::{
    LanguageCount, Place, Rows, Share, Skipped, Summary, Timeline, Topic, TopicSummary, WordCount,
    WordGroup, alerts, headline,
};

/// Places kept for each reason to skip a row.
const PLACES: usize = 10;

/// The topics whose moods list their labels, and the words that a topic keeps if it is not
/// detailed. Both keep a summary of thousands of topics small.
const LABELLED_TOPICS: usize = 200;
const FEW_WORDS: usize = 10;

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
pub struct ScoredPost<'a> {
    /// Its main topic, as an index into the tally's topics.
    pub topic: Option<usize>,
    /// Whether it has no `topic` because its own is hidden.
    pub is_hidden: bool,
    /// When it was posted.
    pub time: Option<Timestamp>,
    /// Its region or other group, in any spelling.
    pub group: Option<&'a str>,
    /// Its language.
    pub language: Option<Language>,
    /// Its sentiment.
    pub sentiment: Option<Verdict>,
    /// Its emotion.
    pub emotion: Option<Verdict>,
    /// The words of the [word groups](Tally::word_group) that it uses, in order and each once: the
    /// index of the group, and that of the word in it.
    pub uses: &'a [(usize, usize)],
    /// Whether an earlier post has the same text.
    pub is_copy: bool,
    /// Whether it is marked as a repost.
    pub is_repost: bool,
}

/// Running counts. Periods and groups can be settled only at the end, so it also keeps 24 bytes
/// for each post that has a date, and 16 for each that has a group.
#[derive(Debug, Clone)]
pub struct Tally {
    sentiment: Scale,
    emotion: Option<Scale>,
    saved_topics: bool,
    /// The last day whose posts the topics may have been fitted on.
    hindsight: Option<Date>,
    rows: Rows,
    languages: BTreeMap<Language, Counts>,
    all: Counts,
    ids: Vec<usize>,
    topics: Vec<(Topic, Counts)>,
    word_groups: Vec<(WordGroup, Counts)>,
    dated: Vec<Dated>,
    grouped: Grouped,
}

impl Tally {
    /// Nothing counted yet. The topics will be numbered from 1 in this order.
    pub fn new(topics: Vec<Topic>, sentiment: Scale, emotion: Option<Scale>) -> Self {
        Self::numbered((1..).zip(topics), sentiment, emotion)
    }

    /// The same for topics that have their numbers already.
    pub fn numbered(
        topics: impl IntoIterator<Item = (usize, Topic)>,
        sentiment: Scale,
        emotion: Option<Scale>,
    ) -> Self {
        let (ids, topics) =
            topics.into_iter().map(|(id, topic)| (id, (topic, Counts::default()))).unzip();
        Self {
            sentiment,
            emotion,
            saved_topics: false,
            hindsight: Some(Date::MAX),
            rows: Rows::default(),
            languages: BTreeMap::new(),
            all: Counts::default(),
            ids,
            topics,
            word_groups: Vec::new(),
            dated: Vec::new(),
            grouped: Grouped::default(),
        }
    }

    /// Says that the topics come from an earlier run, whose posts ended on `last_day` if that is
    /// known. Only alerts up to that day are then marked as retrospective, and by default all are.
    #[must_use]
    pub fn saved_topics(self, last_day: Option<Date>) -> Self {
        Self { saved_topics: true, hindsight: last_day, ..self }
    }

    /// Adds a named group of words, whose [uses](ScoredPost::uses) the caller finds.
    #[must_use]
    pub fn word_group(mut self, name: &str, words: &[String]) -> Self {
        let words = words.iter().map(|word| WordCount { word: word.clone(), posts: 0 }).collect();
        let group = WordGroup { name: name.to_owned(), words, ..WordGroup::default() };
        self.word_groups.push((group, Counts::default()));
        self
    }

    /// Counts a post.
    pub fn add(&mut self, post: &ScoredPost<'_>) {
        let mark = Mark::of(post, self.topics.len(), &self.sentiment, self.emotion.as_ref());
        self.rows.read += 1;
        self.rows.analysed += 1;
        self.rows.copies += u64::from(post.is_copy);
        self.rows.reposts += u64::from(post.is_repost);
        match mark.topic.get() {
            Some(topic) => self.topics[topic].1.add_moods(mark),
            None if post.is_hidden => self.rows.in_hidden_topics += 1,
            None => self.rows.without_topic += 1,
        }
        self.all.add(mark);
        if let Some(language) = post.language {
            self.languages.entry(language).or_default().add(mark);
        }
        self.dated.extend(post.time.map(|time| (time.as_second(), mark)));
        self.grouped.add(post.group.unwrap_or_default(), mark);
        let mut last = None;
        for &(index, word) in post.uses {
            if let Some((group, counts)) = self.word_groups.get_mut(index)
                && let Some(word) = group.words.get_mut(word)
            {
                word.posts += 1;
                if last < Some(index) {
                    counts.add_moods(mark);
                    last = Some(index);
                }
            }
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

    /// The summary. What needs the posts' texts or the models is the caller's to fill in: quotes,
    /// words, the dendrogram, and the rest of the method.
    pub fn finish(mut self) -> Summary {
        let frame = Frame::new(&self.all, &self.ids, &self.sentiment, self.emotion.as_ref());
        let topics = topics(self.topics, &frame);
        let with_date = self.dated.len() as u64;
        let dated = timeline::without_strays(&mut self.dated);
        let languages = self.languages.iter().map(|(&language, counts)| LanguageCount {
            language,
            posts: counts.posts,
            with_topic: counts.topics.total,
            with_sentiment: counts.sentiment.labels.total,
            with_emotion: counts.emotion.labels.total,
        });
        let word_groups = self.word_groups.into_iter().map(|(group, counts)| WordGroup {
            share: Share::new(counts.posts, self.all.posts).unwrap_or_default(),
            sentiment: frame.sentiment(&counts, Role::Part),
            emotion: frame.emotion(&counts, Role::Part),
            ..group
        });
        let groups = self.grouped.finish(&frame);
        let mut summary = Summary {
            rows: Rows { with_topic: self.all.topics.total, ..self.rows },
            headline: headline::headline(&topics, groups.as_ref(), dated, &frame),
            languages: languages.collect(),
            sentiment: frame.sentiment(&self.all, Role::Whole),
            emotion: frame.emotion(&self.all, Role::Whole),
            topics,
            timeline: timeline::timeline(dated, &frame).map(|timeline| Timeline {
                undated: self.all.posts - with_date,
                stray: with_date - timeline.dated,
                ..timeline
            }),
            groups,
            word_groups: word_groups.collect(),
            ..Summary::default()
        };
        summary.method.saved_topics = self.saved_topics;
        alerts::raise(&mut summary, dated, &frame, self.hindsight);
        summary.method.sentiment_model = self.sentiment.model;
        summary.method.emotion_model = self.emotion.map(|scale| scale.model);
        summary
    }
}

fn topics(topics: Vec<(Topic, Counts)>, frame: &Frame<'_>) -> Vec<TopicSummary> {
    let summaries = topics.into_iter().zip(frame.ids).map(|((about, counts), &id)| {
        let Share { share, low, high, .. } =
            Share::new(counts.posts, frame.whole.topics.total).unwrap_or_default();
        TopicSummary {
            id,
            about,
            posts: counts.posts,
            distinct: counts.distinct,
            share,
            low,
            high,
            sentiment: frame.sentiment(&counts, Role::Part),
            emotion: frame.emotion(&counts, Role::Part),
            ..TopicSummary::default()
        }
    });
    let mut summaries: Vec<TopicSummary> = summaries.collect();
    for (rank, &index) in (1..).zip(&frame.by_size) {
        let topic = &mut summaries[index];
        (topic.rank, topic.is_detailed) = (rank, rank <= DETAILED_TOPICS);
        if !topic.is_detailed {
            topic.about.words.truncate(FEW_WORDS);
            topic.about.word_probabilities.truncate(FEW_WORDS);
        }
        if rank > LABELLED_TOPICS {
            topic.about.word_probabilities.clear();
            topic.about.other_names.clear();
            topic.sentiment.labels.clear();
            (topic.sentiment.negative, topic.sentiment.positive, topic.emotion) =
                (None, None, None);
        }
    }
    summaries
}
