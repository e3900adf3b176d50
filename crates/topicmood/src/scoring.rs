//! Scores a stream of posts.

use std::fmt;
use std::io::{self, Write};
use std::sync::Arc;

use serde::Serialize;
use topicmood_core::{Contribution, Monitor, Scorer, Threads, Tokens};
use topicmood_posts::Post;
use topicmood_textprep::{is_bot_notice, is_placeholder};

use crate::input::{InputRow, Scored};
use crate::matcher::NOT_MATCHED;
use crate::{Error, Input, TopicModel};

/// Scores posts as they arrive, in constant memory and on all threads.
///
/// ```
/// use topicmood::{Input, Scoring};
///
/// let mut lines = Vec::new();
/// Scoring::new(topicmood::scorer("vader")?).write_json_lines(Input::texts([""]), &mut lines)?;
/// assert_eq!(lines, b"{\"row\":1,\"id\":null,\"label\":null,\"score\":null}\n");
/// # Ok::<(), topicmood::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Scoring {
    pub(crate) scorer: Arc<dyn Scorer>,
    pub(crate) threads: Threads,
    pub(crate) monitor: Monitor,
    explains: bool,
    topic_model: Option<Arc<TopicModel>>,
}

/// The result for one input row.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ScoredRow<'a> {
    /// Its number, from 1.
    pub row: u64,
    /// The post's id.
    pub id: Option<String>,
    /// Its label, or `None` if it was not scored.
    pub label: Option<&'a str>,
    /// Its intensity, from -1 to 1.
    pub score: Option<f64>,
    /// Its topic, if there is a [topic model](Scoring::topic_model).
    #[serde(flatten)]
    pub topic: Option<PostTopic<'a>>,
    /// Why the scorer never saw it: it is unreadable, or does not match.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub skipped: Option<String>,
    /// The words that decided its label, in text order, if they were [asked for](Scoring::explain).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub words: Option<Vec<DecidingWord>>,
}

/// What a topic model made of a post.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PostTopic<'a> {
    /// The number of its main topic, or `None` where an [`Analysis`](crate::Analysis) gives it none.
    #[serde(rename = "topic")]
    pub id: Option<usize>,
    /// That topic's name.
    #[serde(rename = "topic_name")]
    pub name: Option<&'a str>,
}

/// A word or phrase that moved a post's score.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct DecidingWord {
    /// It, as it was written.
    pub text: String,
    /// Its first byte in the post's text, as UTF-8.
    pub start: usize,
    /// The byte after its last.
    pub end: usize,
    /// The [weight](Contribution::weight) of its contribution.
    pub weight: f64,
}

/// How a run went.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScoringOutcome {
    /// All rows.
    pub rows: u64,
    /// The rows that hold no readable post.
    pub unreadable: u64,
    /// What the readers have to say about the inputs.
    pub notices: Vec<String>,
}

impl Scoring {
    /// Scoring with this scorer.
    pub fn new(scorer: Arc<dyn Scorer>) -> Self {
        let (threads, monitor) = Default::default();
        Self { scorer, threads, monitor, explains: false, topic_model: None }
    }

    /// The number of threads. Default: those of the caller's rayon pool.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Threads::Exactly(threads), ..self }
    }

    /// Hears of progress, and may cancel.
    pub fn monitor(self, monitor: Monitor) -> Self {
        Self { monitor, ..self }
    }

    /// Whether each row lists the [words](ScoredRow::words) that decided it. Default: no.
    pub fn explain(self, explains: bool) -> Self {
        Self { explains, ..self }
    }

    /// Also gives each row its [topic](ScoredRow::topic), which depends on no other row.
    pub fn topic_model(self, model: impl Into<Arc<TopicModel>>) -> Self {
        Self { topic_model: Some(model.into()), ..self }
    }

    /// Gives every row to `receive`, in order, in batches of those that were ready together.
    pub fn for_each(
        &self,
        input: Input,
        mut receive: impl FnMut(Vec<ScoredRow<'_>>) -> io::Result<()> + Send,
    ) -> Result<ScoringOutcome, Error> {
        let collect = |rows| receive(rows).map_err(Error::Output);
        let work = |row, scored: Option<Scored<'_>>, (): &mut ()| self.result(row, scored);
        let scorers = [&*self.scorer];
        let reading = self
            .threads
            .run(|| input.without_times().process(&scorers, &self.monitor, work, collect))??;
        Ok(ScoringOutcome {
            rows: reading.rows,
            unreadable: reading.unreadable,
            notices: reading.notices,
        })
    }

    /// Writes a line of JSON for every row, and flushes whenever it has caught up with the input.
    pub fn write_json_lines(
        &self,
        input: Input,
        mut writer: impl Write + Send,
    ) -> Result<ScoringOutcome, Error> {
        let mut lines = Vec::new();
        self.for_each(input, |rows| {
            lines.clear();
            for row in rows {
                serde_json::to_writer(&mut lines, &row)?;
                lines.push(b'\n');
            }
            writer.write_all(&lines)?;
            writer.flush()
        })
    }

    fn result(&self, row: InputRow, scored: Option<Scored<'_>>) -> ScoredRow<'_> {
        let words = self.explains.then(|| {
            let post = row.post.as_ref().ok().filter(|_| scored.is_some());
            post.map(|post| self.deciding_words(&post.text)).unwrap_or_default()
        });
        let topic = self.topic_model.as_deref().map(|model| {
            let post = row.post.as_ref().ok().zip(scored.as_ref());
            let id = post.and_then(|(post, scored)| topic_of(post, scored.tokens, model));
            PostTopic { id, name: id.and_then(|id| model.name(id)) }
        });
        let (id, score, skipped) = match (row.post, scored) {
            (Ok(post), Some(scored)) => (post.id, scored.scores[0].as_ref(), None),
            (Ok(post), None) => (post.id, None, Some(NOT_MATCHED.to_owned())),
            (Err(fault), _) => (None, None, Some(format!("line {}: {fault}", row.line))),
        };
        let label =
            score.and_then(|score| self.scorer.labels().get(score.label)).map(String::as_str);
        ScoredRow {
            row: row.number,
            id,
            label,
            score: score.map(|score| score.intensity),
            topic,
            skipped,
            words,
        }
    }

    fn deciding_words(&self, text: &str) -> Vec<DecidingWord> {
        let word = |Contribution { span, weight }| DecidingWord {
            text: text.get(span.clone()).unwrap_or_default().to_owned(),
            start: span.start,
            end: span.end,
            weight: (weight * 1e4_f64).round() / 1e4,
        };
        self.scorer.explain(text).into_iter().map(word).collect()
    }
}

fn topic_of(post: &Post, tokens: &Tokens, model: &TopicModel) -> Option<usize> {
    let is_left_out = post.is_deleted || is_placeholder(&post.text) || is_bot_notice(tokens);
    if is_left_out { None } else { model.predict(&post.text) }
}

impl fmt::Debug for Scoring {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Scoring")
            .field("scorer", &self.scorer.name())
            .finish_non_exhaustive()
    }
}
