//! Joins each row with its topic, and counts.

use topicmood_core::{Language, Scorer};
use topicmood_trends::{Place, Scale, ScoredPost, Summary, Tally};

use super::assignment::Assignment;
use super::fitting::FEW_TEXTS;
use super::intake::{Intake, Link, Scorers};
use super::naming::Description;
use super::spool::{Record, Spool};
use crate::input::Reading;
use crate::{Error, TopicModel};

/// Every row with its results. The summary and `posts.csv` both come from here, so they agree.
pub(super) struct Ledger {
    pub(super) scorers: Scorers,
    reading: Reading,
    spool: Spool,
    links: Vec<Option<Link>>,
    assignment: Assignment,
    distinct: bool,
}

pub(super) struct Entry {
    pub(super) record: Record,
    /// An index into the numbered topics.
    pub(super) topic: Option<usize>,
    pub(super) is_copy: bool,
}

impl Ledger {
    pub(super) fn new(
        intake: Intake,
        assignment: Assignment,
        scorers: Scorers,
        distinct: bool,
    ) -> Self {
        Self {
            scorers,
            reading: intake.reading,
            spool: intake.spool,
            links: intake.links,
            assignment,
            distinct,
        }
    }

    pub(super) fn for_each(
        &self,
        mut visit: impl FnMut(Entry) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut links = self.links.iter();
        self.spool.for_each(|mut record| {
            let link = links.next().copied().flatten();
            let is_copy = link.is_some_and(|link| link.is_copy);
            if is_copy && self.distinct {
                record.skipped = Some("a copy of an earlier text".to_owned());
            }
            visit(Entry {
                record,
                topic: link.and_then(|link| self.assignment.topic(link.document as usize)),
                is_copy,
            })
        })
    }
}

pub(super) fn summarise(
    ledger: &Ledger,
    description: Description,
    model: &TopicModel,
    is_new: bool,
) -> Result<Summary, Error> {
    let scale = |scorer: &dyn Scorer| Scale {
        model: scorer.name().to_owned(),
        labels: scorer.labels().to_vec(),
    };
    let mut tally = Tally::new(
        description.topics,
        scale(&*ledger.scorers.sentiment),
        ledger.scorers.emotion.as_deref().map(scale),
    );
    ledger.for_each(|Entry { record, topic, is_copy }| {
        let Record { language, sentiment, emotion, is_repost, time, row, line, .. } = record;
        match &record.skipped {
            Some(reason) => tally.skip(
                reason,
                Place { row, file: ledger.reading.names[record.source].clone(), line },
            ),
            None => tally.add(&ScoredPost {
                topic,
                time,
                language,
                sentiment,
                emotion,
                is_copy,
                is_repost,
            }),
        }
        Ok(())
    })?;

    let mut summary = tally.finish();
    summary.dendrogram = description.dendrogram;
    let (method, origin) = (&mut summary.method, &model.origin);
    method.files.clone_from(&ledger.reading.names);
    method.labels = origin.labels.name().to_owned();
    method.seed = origin.seed;
    method.fitted_texts =
        origin.topic_counts.iter().map(|count| count.texts).fold(0, usize::saturating_add);
    method.vocabulary = model.vocabulary.len();
    method.saved_topics = !is_new;
    method.topic_counts.clone_from(&origin.topic_counts);
    summary.notes = cautions(&summary).chain(ledger.reading.notices.iter().cloned()).collect();
    Ok(summary)
}

fn cautions(summary: &Summary) -> impl Iterator<Item = String> {
    let (texts, posts) = (summary.method.fitted_texts, summary.rows.analysed);
    let other = summary
        .languages
        .iter()
        .find(|entry| entry.language == Language::Other)
        .map_or(0, |entry| entry.posts);
    let without_topic = summary.rows.without_topic;
    let empty = summary.topics.iter().filter(|topic| topic.posts == 0).count();
    let cautions = [
        (without_topic * 4 > posts).then(|| format!("{without_topic} of the {posts} posts have too few known words for a topic. The topics' shares are of the others.")),
        (empty > 0 && !summary.method.saved_topics).then(|| format!("{empty} of the topics took no post: ask for fewer.")),
        (texts < FEW_TEXTS).then(|| format!("There are too few distinct posts ({texts}) for topics to mean much. A few hundred are needed.")),
        (other * 5 > posts).then(|| format!("{other} of the {posts} posts are in neither English nor Urdu, the two languages that are covered.")),
    ];
    let small_languages = summary
        .method
        .topic_counts
        .iter()
        .filter(move |count| count.texts < FEW_TEXTS && texts >= FEW_TEXTS);
    let small_languages = small_languages.filter_map(|count| {
        Some(format!(
            "The {} topics rest on only {} distinct posts, and are rough.",
            count.language?.title(),
            count.texts
        ))
    });
    cautions.into_iter().flatten().chain(small_languages)
}
