//! Chooses the posts that are quoted for each topic.

use rayon::prelude::*;
use topicmood_trends::{Example, Summary, Tone};

use super::ledger::Ledger;
use crate::Error;

const TYPICAL: usize = 5;
const EXTREME: usize = 3;

/// Typical posts to have at hand, so that enough are left once the extreme ones are taken.
pub(super) const CANDIDATES: usize = TYPICAL + 2 * EXTREME;

/// Quotes posts for the detailed topics. `typical` has each topic's documents, best first.
pub(super) fn quote_topics(
    summary: &mut Summary,
    typical: &[Vec<usize>],
    ledger: &Ledger,
) -> Result<(), Error> {
    let tones: Vec<Tone> = summary.sentiment.labels.iter().map(|label| label.tone).collect();
    let extremes = extremes(ledger, &tones);
    let topics = summary.topics.par_iter_mut().zip(typical).filter(|(topic, _)| topic.is_detailed);
    topics.try_for_each(|(topic, typical)| {
        let ([negative, positive], about) = (&extremes[topic.id - 1], &mut topic.about);
        let mut lists = [
            (negative, EXTREME, &mut about.most_negative),
            (positive, EXTREME, &mut about.most_positive),
            (typical, TYPICAL, &mut about.examples),
        ];
        // Of a handful of posts, the typical ones matter most.
        if typical.len() < CANDIDATES {
            lists.rotate_right(1);
        }
        let mut quoted: Vec<String> = Vec::new();
        for (documents, count, list) in lists {
            *list = distinct_examples(documents, count, &mut quoted, ledger)?;
        }
        Ok(())
    })
}

/// Up to `count` of the documents. Two posts that differ only in what is masked are one.
pub(super) fn distinct_examples(
    documents: &[usize],
    count: usize,
    quoted: &mut Vec<String>,
    ledger: &Ledger,
) -> Result<Vec<Example>, Error> {
    let mut examples = Vec::new();
    for &document in documents {
        if examples.len() == count {
            break;
        }
        let example = ledger.example(document)?;
        if !quoted.contains(&example.text) {
            quoted.push(example.text.clone());
            examples.push(example);
        }
    }
    Ok(examples)
}

/// By topic number from 1, the most negative documents and the most positive. Those that can be
/// quoted whole come first: the strongest scores go to long rants, whose deciding words are cut off.
fn extremes(ledger: &Ledger, tones: &[Tone]) -> Vec<[Vec<usize>; 2]> {
    let documents = &ledger.intake.documents;
    let strength = |document: usize| {
        (
            documents[document].is_short,
            documents[document].sentiment.map_or(0.0, |(_, intensity)| intensity.abs()),
        )
    };
    let mut extremes = vec![[Vec::new(), Vec::new()]; ledger.model.topic_count()];
    for &document in &ledger.intake.texts {
        let Some((topic, (label, intensity))) =
            ledger.topic(document).zip(documents[document].sentiment)
        else {
            continue;
        };
        let list = match tones.get(usize::from(label)) {
            Some(Tone::Negative) if intensity <= 0.0 => &mut extremes[topic - 1][0],
            Some(Tone::Positive) if intensity >= 0.0 => &mut extremes[topic - 1][1],
            _ => continue,
        };
        keep_best(list, document, CANDIDATES, |&other| strength(other));
    }
    extremes
}

/// Adds to a list that is in falling order of `key`, and keeps it to `count`.
pub(super) fn keep_best<T, Key: PartialOrd>(
    list: &mut Vec<T>,
    item: T,
    count: usize,
    key: impl Fn(&T) -> Key,
) {
    let own = key(&item);
    list.insert(list.partition_point(|other| key(other) >= own), item);
    list.truncate(count);
}
