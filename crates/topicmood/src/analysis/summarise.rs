//! Counts the rows, and adds what needs their texts.

use hashbrown::HashMap;
use topicmood_core::Scorer;
use topicmood_trends::{GroupSource, Groups, Place, Scale, ScoredPost, Summary, Tally, Words};

use super::examples::{distinct_examples, keep_best, quote_topics};
use super::ledger::{Entry, Ledger};
use super::naming::Description;
use super::new_words::NewWords;
use super::{AnalysisParams, json, method, quote, weighted_words};
use crate::Error;

/// The report shows most of the summary, beside its charting script. The words' quotes get what the
/// rest leaves of the first figure, up to the second.
const SUMMARY_BYTES: usize = 3_300_000;
const WORD_QUOTE_BYTES: usize = 900_000;

const GROUP_EXAMPLES: usize = 3;

/// `files` has a name for each source, by which posts are grouped if none has a group of its own.
pub(super) fn summarise(
    ledger: &Ledger,
    description: Description,
    files: &[String],
    params: &AnalysisParams,
) -> Result<Summary, Error> {
    let (intake, is_saved) = (&ledger.intake, params.topic_model.is_some());
    let scale = |scorer: &dyn Scorer| Scale {
        model: scorer.name().to_owned(),
        labels: scorer.labels().to_vec(),
    };
    let places: HashMap<usize, usize> =
        description.topics.iter().map(|(id, _)| *id).zip(0..).collect();
    let tally = Tally::numbered(
        description.topics,
        scale(&*ledger.scorers.sentiment),
        ledger.scorers.emotion.as_deref().map(scale),
    );
    let word_groups = &params.word_groups.groups;
    let tally = if is_saved { tally.saved_topics(ledger.model.origin.last_day) } else { tally };
    let mut tally =
        word_groups.iter().fold(tally, |tally, (name, words)| tally.word_group(name, words));
    let mut new_words = if is_saved { NewWords::find(ledger) } else { NewWords::default() };
    let mut candidates = vec![Vec::new(); word_groups.len()];
    let is_by_file = !intake.has_groups && files.len() > 1;

    ledger.for_each(|entry| {
        let Entry { record, topic, is_hidden, is_copy, .. } = &entry;
        let file = &files[record.source];
        if let Some(reason) = &record.skipped {
            tally.skip(reason, Place { row: record.row, file: file.clone(), line: record.line });
            return;
        }
        tally.add(&ScoredPost {
            topic: topic.and_then(|id| places.get(&id).copied()),
            is_hidden: *is_hidden,
            time: record.time,
            group: if is_by_file { Some(file) } else { record.group.as_deref() },
            language: record.language,
            sentiment: record.sentiment,
            emotion: record.emotion,
            uses: &record.uses,
            is_copy: *is_copy,
            is_repost: record.is_repost,
        });
        new_words.see(&entry, intake);
        // A post that uses two of a group's words is surely about it. More may be a list of tags.
        if let Some(index) = entry.document.filter(|_| !is_copy) {
            let document = &intake.documents[index];
            for uses in record.uses.chunk_by(|a, b| a.0 == b.0) {
                let merit = (document.is_short, uses.len().min(2), document.rank);
                keep_best(&mut candidates[uses[0].0], (merit, index), 2 * GROUP_EXAMPLES, |own| {
                    own.0
                });
            }
        }
    })?;

    let mut summary = tally.finish();
    summary.dendrogram = description.dendrogram;
    summary.new_words = new_words.finish(ledger, params.quotes)?;
    match &mut summary.groups {
        Some(groups) if is_by_file => groups.source = GroupSource::File,
        Some(groups) => mask_names(groups, params),
        None => {}
    }
    if params.quotes {
        quote_topics(&mut summary, &description.typical, ledger)?;
        for (group, candidates) in summary.word_groups.iter_mut().zip(candidates) {
            let documents: Vec<usize> =
                candidates.into_iter().map(|(_, document)| document).collect();
            group.examples =
                distinct_examples(&documents, GROUP_EXAMPLES, &mut Vec::new(), ledger)?;
        }
    }
    method::describe(&mut summary, ledger, files, params);
    let room = SUMMARY_BYTES.saturating_sub(json::size(&summary));
    let quote_bytes = |words: &Words| {
        if params.quotes { room.saturating_sub(json::size(words)).min(WORD_QUOTE_BYTES) } else { 0 }
    };
    summary.words = weighted_words::summarise(ledger, params, quote_bytes)?;
    Ok(summary)
}

/// A masked name gets its place in the list, so that two accounts stay two groups.
fn mask_names(groups: &mut Groups, params: &AnalysisParams) {
    for (place, group) in (1..).zip(&mut groups.groups) {
        // In a row whose cells have shifted, this one is a piece of the post, which others lack.
        let may_be_post = group.slice.distinct < 3 && group.name.split(' ').count() > 2;
        if may_be_post && !params.quotes {
            group.name = format!("… ({place})");
        } else if let Some(masked) = quote::masked(&group.name).filter(|_| params.masking) {
            group.name = format!("{masked} ({place})");
        }
    }
}
