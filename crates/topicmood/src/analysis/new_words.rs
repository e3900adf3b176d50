//! The rising words that saved topics do not know, or hardly.

use std::cmp::Reverse;

use hashbrown::HashMap;
use jiff::Timestamp;
use rayon::prelude::*;
use topicmood_core::Language;
use topicmood_trends::{NewWord, Share};

use super::examples::distinct_examples;
use super::fitting::{MAX_SHARE, least_texts};
use super::intake::Intake;
use super::ledger::{Entry, Ledger};
use crate::{Error, TopicModel};

const LISTED: usize = 30;
const EXAMPLES: usize = 2;

/// A known word is one that the topics hardly know if it had fewer uses than this, or fewer than one
/// in so many texts. It has risen if it is now so many times as common.
const FEW_USES: f64 = 30.0;
const TEXTS_A_USE: f64 = 1000.0;
const RISE: f64 = 5.0;

/// The standard errors by which a word must have risen: among thousands, many do by chance.
const ERRORS: f64 = 4.0;

/// The terms that are common in these texts though the model lacks them or hardly knows them,
/// commonest first, each with its texts among all.
pub(super) fn risen_terms(
    intake: &Intake,
    texts: &[usize],
    model: &TopicModel,
) -> Vec<(u32, Share)> {
    let is_covered = |&text: &usize| intake.documents[text].language != Some(Language::Other);
    let mut texts: Vec<usize> = texts.par_iter().copied().filter(is_covered).collect();
    // In the order of memory.
    texts.par_sort_unstable();
    let mut counts = vec![(0_u64, usize::MAX); intake.terms.len()];
    for &text in &texts {
        for &term in intake.corpus.document(text) {
            let (count, last) = &mut counts[term as usize];
            (*count, *last) = (*count + u64::from(*last != text), text);
        }
    }
    let (fitted, earlier) = (model.origin.fitted_texts().max(1), model.lda.word_counts());
    let growth = texts.len() as f64 / fitted as f64;
    // For an unknown word there is only the cut-off that it fell under, which it must now double.
    let expected = growth * (least_texts(fitted) - 1).max(1) as f64;
    let least =
        (2.0 * expected).max(expected + ERRORS * (expected * (1.0 + growth)).sqrt()).max(3.0);
    let rare = FEW_USES.max(fitted as f64 / TEXTS_A_USE);
    let terms = (0..).zip(intake.terms.words()).zip(counts);
    let risen = terms.filter(|&((_, word), (count, _))| {
        let before = || model.vocabulary.id(word).map(|id| earlier[id as usize]);
        count as f64 >= least
            && before()
                .is_none_or(|before| before < rare && has_risen(before, count as f64, growth))
    });
    let mut risen: Vec<_> = risen
        .filter_map(|((term, _), (count, _))| Some((term, Share::new(count, texts.len() as u64)?)))
        .collect();
    risen.sort_by_key(|&(_, share)| Reverse(share.posts));
    risen
}

/// By Dunning's (1993) likelihood ratio, which holds for small counts. There are `growth` times as
/// many texts now as before.
fn has_risen(before: f64, now: f64, growth: f64) -> bool {
    let even = (before + now) / (1.0 + growth);
    let part = |count: f64, even: f64| count * (count / even).max(f64::MIN_POSITIVE).ln();
    let ratio = 2.0 * (part(before, even) + part(now, even * growth));
    now >= RISE * growth * before && ratio >= ERRORS * ERRORS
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
        let terms =
            risen_terms(intake, &intake.texts, model).into_iter().filter(is_new).take(LISTED);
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
