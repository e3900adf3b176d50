//! The posts that a network learns from.

use std::collections::BTreeMap;

use hashbrown::{HashMap, HashSet};
use topicmood_core::{Language, Monitor};
use topicmood_metrics::Split;
use topicmood_textprep::{Fingerprint, Pipeline, Selection, Terms, is_placeholder};

use super::encoder::marked_terms;
use super::polarity;
use crate::input::{InputRow, Scored};
use crate::labels::Classes;
use crate::{Error, Input, LabelMerges};

/// A language counts as learned if it has one post in this many.
const LANGUAGE_SHARE: usize = 20;

pub(super) struct LabelledPost {
    pub(super) text: String,
    /// Its terms, with spaces between them.
    pub(super) terms: String,
    pub(super) class: usize,
    language: Option<Language>,
    fingerprint: Fingerprint,
}

pub(super) struct Labelled {
    pub(super) posts: Vec<LabelledPost>,
    pub(super) labels: Vec<String>,
    pub(super) skipped: u64,
    pub(super) notices: Vec<String>,
}

impl Labelled {
    pub(super) fn read(
        input: Input,
        pipeline: &Pipeline,
        selection: Selection,
        merges: &LabelMerges,
        monitor: &Monitor,
    ) -> Result<Self, Error> {
        let work = |row: InputRow, scored: Option<Scored<'_>>, terms: &mut Terms| {
            let (tokens, post) = (scored?.tokens, row.post.ok()?);
            let label = merges.apply(&post.label?);
            selection.admits(&post.text, tokens).then_some(())?;
            pipeline.terms(tokens, terms);
            let terms = marked_terms(tokens, terms)
                .iter()
                .map(|term| term.form)
                .collect::<Vec<_>>()
                .join(" ");
            Some((
                label,
                LabelledPost {
                    text: post.text,
                    terms,
                    class: 0,
                    language: tokens.language(),
                    fingerprint: Fingerprint::of(tokens),
                },
            ))
        };
        let (mut classes, mut posts) = (Classes::default(), Vec::new());
        let collect = |batch: Vec<Option<(String, LabelledPost)>>| {
            for (label, post) in batch.into_iter().flatten() {
                let class = classes.index(&label)?;
                posts.extend(
                    (!post.terms.is_empty() && !is_placeholder(&post.text))
                        .then_some(LabelledPost { class, ..post }),
                );
            }
            Ok(())
        };
        let reading = input.without_times().process(&[], monitor, work, collect)?;
        reading.ensure_some()?;
        if selection.drop_duplicates {
            let mut seen = HashSet::new();
            posts.retain(|post| seen.insert(post.fingerprint));
        }
        let labels = polarity::sorted(classes.names());
        if labels.is_empty() {
            return Err(Error::NoLabels);
        }
        for post in &mut posts {
            post.class =
                labels.iter().take_while(|&label| *label != classes.names()[post.class]).count();
        }
        Ok(Self {
            skipped: reading.rows - posts.len() as u64,
            posts,
            labels,
            notices: reading.notices,
        })
    }

    /// Sets a share of each class aside. Copies of a text stay on one side, or validation would
    /// reward learning by heart.
    pub(super) fn split(&self, share: f64, seed: u64) -> Result<[Vec<&LabelledPost>; 2], Error> {
        let (mut texts, mut classes) = (HashMap::new(), Vec::new());
        for post in &self.posts {
            texts.entry(post.fingerprint).or_insert_with(|| {
                classes.push(post.class);
                classes.len() - 1
            });
        }
        let aside = Split::stratified(&classes, share, seed)?.test;
        let (validation, training) = self
            .posts
            .iter()
            .partition(|post| aside.binary_search(&texts[&post.fingerprint]).is_ok());
        Ok([training, validation])
    }

    pub(super) fn languages(&self) -> Vec<Language> {
        let mut counts = BTreeMap::new();
        for language in self.posts.iter().filter_map(|post| post.language) {
            *counts.entry(language).or_insert(0) += 1;
        }
        counts
            .into_iter()
            .filter(|&(_, count)| count * LANGUAGE_SHARE >= self.posts.len())
            .map(|(language, _)| language)
            .collect()
    }
}
