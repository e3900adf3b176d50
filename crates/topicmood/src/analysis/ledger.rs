//! Joins each row with its topic.

use rayon::prelude::*;
use topicmood_core::Scorer;
use topicmood_trends::{Example, Verdict};

use super::assignment::Assignment;
use super::intake::{Intake, Link, Scorers};
use super::quote;
use super::spool::Record;
use crate::{Error, TopicModel};

/// The rows that one thread takes at a time.
const CHUNK: usize = 256;

/// Every row with its results. The summary and `posts.csv` both come from here, so they agree.
pub(super) struct Ledger {
    pub(super) intake: Intake,
    pub(super) assignment: Assignment,
    pub(super) model: TopicModel,
    pub(super) scorers: Scorers,
    pub(super) distinct: bool,
    pub(super) is_masked: bool,
}

pub(super) struct Entry {
    pub(super) record: Record,
    pub(super) document: Option<usize>,
    /// The number of its topic, unless that is hidden.
    pub(super) topic: Option<usize>,
    pub(super) is_hidden: bool,
    pub(super) is_copy: bool,
}

impl Ledger {
    /// Gives the rows to `work` in chunks, in parallel, and its results to `collect` in order.
    pub(super) fn for_each_chunk<T: Send>(
        &self,
        work: impl Fn(Vec<Entry>) -> Result<T, Error> + Sync,
        mut collect: impl FnMut(T) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut links = &self.intake.links[..];
        self.intake.spool.for_each_block(|records| {
            let chunks = records.par_chunks(CHUNK).zip(links.par_chunks(CHUNK));
            links = &links[records.len()..];
            let results = chunks.map(|(records, links)| {
                let entries =
                    records.iter().zip(links).map(|(bytes, &link)| self.entry(bytes, link));
                work(entries.collect::<Result<_, _>>()?)
            });
            results.collect::<Result<Vec<T>, Error>>()?.into_iter().try_for_each(&mut collect)
        })
    }

    /// Visits the rows one by one.
    pub(super) fn for_each(&self, mut visit: impl FnMut(Entry)) -> Result<(), Error> {
        let mut links = self.intake.links.iter();
        self.intake.spool.for_each_block(|records| {
            let mut rows = records.iter().zip(&mut links);
            rows.try_for_each(|(bytes, &link)| self.entry(bytes, link).map(&mut visit))
        })
    }

    fn entry(&self, bytes: &[u8], link: Option<Link>) -> Result<Entry, Error> {
        let mut record = Record::decode(bytes)?;
        let is_copy = link.is_some_and(|link| link.is_copy);
        if is_copy && self.distinct {
            record.skipped = Some("a copy of an earlier text".to_owned());
        }
        let document = link.map(|link| link.document as usize);
        let topic = document.and_then(|document| self.topic(document));
        let is_hidden =
            topic.is_none() && document.and_then(|own| self.assignment.topic(own)).is_some();
        Ok(Entry { record, document, topic, is_hidden, is_copy })
    }

    /// The number of a document's topic, after the user's edits.
    pub(super) fn topic(&self, document: usize) -> Option<usize> {
        self.model.shown_as(self.assignment.topic(document)? + 1)
    }

    /// A document's first row.
    pub(super) fn record(&self, document: usize) -> Result<Record, Error> {
        self.intake.spool.get(self.intake.documents[document].offset)
    }

    /// A document as a quotation, with no words marked.
    pub(super) fn plain_example(&self, document: usize) -> Result<Example, Error> {
        Ok(self.quote(document, &self.record(document)?))
    }

    /// The same with its deciding words marked.
    pub(super) fn example(&self, document: usize) -> Result<Example, Error> {
        let record = self.record(document)?;
        let mut pieces = quote::pieces(
            &record.text,
            self.is_masked,
            &super::weighted_words::leanings(&*self.scorers.sentiment, &record.text),
        );
        if pieces.iter().all(|piece| piece.weight == 0.0) {
            pieces.clear();
        }
        Ok(Example { pieces, ..self.quote(document, &record) })
    }

    fn quote(&self, document: usize, record: &Record) -> Example {
        let [sentiment, emotion] = self.labels(record).map(|label| label.map(str::to_owned));
        Example {
            row: record.row,
            copies: self.intake.documents[document].copies,
            time: record.time,
            topic: self.topic(document),
            sentiment,
            intensity: record.sentiment.map(|verdict| (verdict.intensity * 1e4).round() / 1e4),
            emotion,
            text: quote::shown(&record.text, self.is_masked),
            pieces: Vec::new(),
        }
    }

    /// A row's sentiment and emotion.
    pub(super) fn labels(&self, record: &Record) -> [Option<&str>; 2] {
        fn label(scorer: Option<&dyn Scorer>, verdict: Option<Verdict>) -> Option<&str> {
            scorer?.labels().get(verdict?.label).map(String::as_str)
        }
        [
            label(Some(&*self.scorers.sentiment), record.sentiment),
            label(self.scorers.emotion.as_deref(), record.emotion),
        ]
    }
}
