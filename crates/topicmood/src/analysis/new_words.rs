//! The rising words that saved topics do not know.

use std::cmp::Reverse;

use hashbrown::HashMap;
use jiff::Timestamp;
use topicmood_core::Language;
use topicmood_trends::{NewWord, Share};

use super::examples::distinct_examples;
use super::fitting::{MAX_SHARE, least_texts};
use super::intake::Intake;
use super::ledger::{Entry, Ledger};
use crate::{Error, TopicModel};

const LISTED: usize = 30;
const EXAMPLES: usize = 2;

/// The terms of these posts that the model lacks though they are common, commonest first, each
/// with its distinct texts among all.
///
/// The model has no counts for such a word, only the cut-off that it fell under. So the word has
/// risen if it is now twice as common as that, and four standard errors above it.
pub(super) fn common_unknown_terms(intake: &Intake, model: &TopicModel) -> Vec<(u32, Share)> {
    let (mut counts, mut texts) = (vec![(0_u64, usize::MAX); intake.terms.len()], 0);
    for &text in intake
        .texts
        .iter()
        .filter(|&&text| intake.documents[text].language != Some(Language::Other))
    {
        texts += 1;
        for &term in intake.corpus.document(text) {
            let (count, last) = &mut counts[term as usize];
            (*count, *last) = (*count + u64::from(*last != text), text);
        }
    }
    let fitted = model.origin.fitted_texts().max(1);
    let expected = texts as f64 * (least_texts(fitted) - 1).max(1) as f64 / fitted as f64;
    // The earlier count was a sample too: among thousands of words, many fell under by chance.
    let error = (expected * (1.0 + texts as f64 / fitted as f64)).sqrt();
    let least = (2.0 * expected).max(expected + 4.0 * error).max(3.0);
    let terms = (0..).zip(intake.terms.words()).zip(counts);
    let unknown = terms.filter(|&((_, word), (count, _))| {
        count as f64 >= least && model.vocabulary.id(word).is_none()
    });
    let mut unknown: Vec<_> = unknown
        .filter_map(|((term, _), (count, _))| Some((term, Share::new(count, texts)?)))
        .collect();
    unknown.sort_by_key(|&(_, share)| Reverse(share.posts));
    unknown
}

/// Follows the new words through the rows.
#[derive(Default)]
pub(super) struct NewWords {
    places: HashMap<u32, usize>,
    words: Vec<(u32, Share, Option<Timestamp>)>,
}

impl NewWords {
    pub(super) fn find(Ledger { intake, model, .. }: &Ledger) -> Self {
        // A word may also be unknown for having been too common. An older file does not say which.
        let is_new = |&(term, share): &(u32, Share)| match &model.origin.left_out {
            Some(words) => !words.iter().any(|word| Some(word.as_str()) == intake.terms.word(term)),
            None => share.share <= MAX_SHARE / 2.0,
        };
        let terms = common_unknown_terms(intake, model).into_iter().filter(is_new).take(LISTED);
        let words: Vec<_> = terms.map(|(term, share)| (term, share, None)).collect();
        Self { places: words.iter().map(|&(term, ..)| term).zip(0..).collect(), words }
    }

    pub(super) fn see(&mut self, entry: &Entry, intake: &Intake) {
        if let Some((document, time)) =
            entry.document.zip(entry.record.time).filter(|_| !self.words.is_empty())
        {
            for &place in
                intake.corpus.document(document).iter().filter_map(|term| self.places.get(term))
            {
                let first = self.words[place].2.get_or_insert(time);
                *first = time.min(*first);
            }
        }
    }

    pub(super) fn finish(self, ledger: &Ledger, has_quotes: bool) -> Result<Vec<NewWord>, Error> {
        let intake = &ledger.intake;
        let count = if has_quotes { EXAMPLES } else { 0 };
        let words = self.words.into_iter().map(|(term, share, first_seen)| {
            let uses = |&text: &usize| {
                intake.documents[text].is_short && intake.corpus.document(text).contains(&term)
            };
            let documents: Vec<usize> =
                intake.texts.iter().copied().filter(uses).take(count).collect();
            Ok(NewWord {
                word: intake.terms.word(term).unwrap_or_default().to_owned(),
                share,
                first_seen,
                examples: distinct_examples(&documents, count, &mut Vec::new(), ledger)?,
            })
        });
        words.collect()
    }
}
