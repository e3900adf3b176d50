//! Topics' names and figures.

use askama::Template;
use topicmood_trends::{Mood, Summary, TopicCount, TopicSummary};

use crate::chart::Series;
use crate::figure::Figure;
use crate::format::{self, Estimate};
use crate::table::Table;

/// The smaller topics that are listed. Thousands would take the report past what can be e-mailed.
const LISTED: usize = 500;

/// What a line of the report is about: a topic, with its number, or anything else.
#[derive(Debug, Clone, PartialEq, Template)]
#[template(path = "name.html")]
pub(crate) struct Name {
    topic: Option<usize>,
    text: String,
    is_linked: bool,
}

impl askama::filters::HtmlSafe for Name {}

impl Name {
    pub(crate) fn of(topic: &TopicSummary) -> Self {
        Self { topic: Some(topic.id), text: topic.about.name.clone(), is_linked: topic.is_detailed }
    }

    pub(crate) fn unlinked(self) -> Self {
        Self { is_linked: false, ..self }
    }

    pub(crate) fn plain(text: impl Into<String>) -> Self {
        Self { topic: None, text: text.into(), is_linked: false }
    }
}

/// A topic's number and name, as plain text.
pub(crate) fn title(topic: &TopicSummary) -> String {
    format!("{}. {}", topic.id, format::isolated(&topic.about.name))
}

pub(crate) fn numbered(summary: &Summary, id: usize) -> Option<&TopicSummary> {
    summary.topics.iter().find(|topic| topic.id == id)
}

fn ranked(summary: &Summary, is_detailed: bool) -> Vec<&TopicSummary> {
    let mut topics: Vec<_> =
        summary.topics.iter().filter(|topic| topic.is_detailed == is_detailed).collect();
    topics.sort_by_key(|topic| topic.rank);
    topics
}

/// The topics of which the summary holds everything, largest first.
pub(crate) fn detailed(summary: &Summary) -> Vec<&TopicSummary> {
    ranked(summary, true)
}

/// The largest of the other topics.
pub(crate) fn smaller(summary: &Summary) -> Option<Table> {
    let topics = ranked(summary, false);
    let rows = topics.iter().take(LISTED).map(|topic| {
        let negative = topic.sentiment.negative.as_ref().map(Estimate::of);
        let (posts, share) = (format::count(topic.posts), format::percent(topic.share));
        [title(topic), gist(topic), posts, share, format::cell(negative)]
    });
    (!topics.is_empty()).then(|| Table::new(["Topic", "Words", "Posts", "Share", "Negative"], rows))
}

/// The number of topics that the report does not list.
pub(crate) fn unlisted(summary: &Summary) -> u64 {
    ranked(summary, false).len().saturating_sub(LISTED) as u64
}

/// A topic's first few words.
pub(crate) fn gist(topic: &TopicSummary) -> String {
    topic.about.words.iter().take(6).map(String::as_str).collect::<Vec<_>>().join(" · ")
}

pub(crate) fn cloud(title: &str, topic: &TopicSummary) -> Figure {
    let weights = topic.about.word_probabilities.iter().copied();
    Figure::cloud(title, topic.about.words.iter().cloned().zip(weights).collect())
}

pub(crate) fn word_bars(topic: &TopicSummary) -> Figure {
    let words = topic.about.words.iter().take(10).cloned().collect();
    let shares =
        topic.about.word_probabilities.iter().take(10).map(|share| (share * 1e4).round() / 100.0);
    let unit = "Uses in every 100 words of the topic";
    Figure::bars("Its leading words", unit, false, words, Series::coloured([(unit, shares)]))
}

pub(crate) fn labels(mood: &Mood) -> Vec<String> {
    mood.labels.iter().map(|entry| entry.label.clone()).collect()
}

pub(crate) fn titles(topics: &[&TopicSummary]) -> Vec<String> {
    topics.iter().map(|topic| title(topic)).collect()
}

/// Posts by topic and sentiment, as in figure 11 of Shahriar and Sarker (2023).
pub(crate) fn sentiment(summary: &Summary) -> Option<Figure> {
    let topics = &detailed(summary);
    if summary.sentiment.scored == 0 || topics.is_empty() {
        return None;
    }
    let series = labels(&summary.sentiment).into_iter().enumerate().map(|(index, label)| {
        let counts = topics.iter().map(move |topic| topic.sentiment.labels.get(index));
        (label, counts.map(|entry| entry.map_or(f64::NAN, |entry| entry.posts as f64)))
    });
    let series = Series::coloured(series);
    Some(Figure::bars("Posts by topic and sentiment", "Scored posts", true, titles(topics), series))
}

pub(crate) fn emotions(summary: &Summary) -> Option<Figure> {
    let topics = detailed(summary);
    let all = summary.emotion.as_ref().filter(|mood| mood.scored > 0 && topics.len() > 1)?;
    let share = |row: usize, column| Estimate::of_label(topics[row].emotion.as_ref()?, column);
    let what = "Shares of a topic's posts that got a label.";
    Some(Figure::differences(
        "Emotions by topic",
        what,
        "Topic",
        [titles(&topics), labels(all)],
        share,
    ))
}

pub(crate) fn coherence(count: &TopicCount) -> Option<Figure> {
    let language = count.language.map(|language| format!(" in {}", language.title()));
    let title = format!("How the number of topics{} was chosen", language.unwrap_or_default());
    let points = count.curve.iter().map(|point| (point.topics as f64, point.c_v));
    let series = Series::coloured([("Coherence", points)]);
    let note = format!(
        "Coherence is how often a topic's leading words occur together: higher is clearer, but small differences are noise. Chosen: {}.",
        count.chosen
    );
    let figure = Figure::lines(&title, ["Number of topics", "Coherence (c_v)"], series);
    (!count.curve.is_empty()).then(|| figure.with_note(note))
}
