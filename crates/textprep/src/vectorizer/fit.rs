//! Choosing the columns and their weights.

use std::cmp::Reverse;

use rayon::prelude::*;
use sprs::CsMat;
use topicmood_core::Corpus;

use super::cutter::Cutter;
use super::trie::Trie;
use super::weights::{Frequency, Weights};
use super::{Norm, Vectorizer, VectorizerError, VectorizerParams, Weighting, rows};

/// How a node's n-gram is used. A node that only leads to longer n-grams has no uses.
#[derive(Debug, Clone, Copy, Default)]
struct Usage {
    uses: u64,
    documents: u32,
    /// Counted from 1.
    last_document: u32,
}

impl VectorizerParams {
    /// Learns the columns and their weights.
    pub fn fit(&self, documents: &[impl AsRef<str> + Sync]) -> Result<Vectorizer, VectorizerError> {
        self.threads.run(|| Ok(self.learn(documents, |_| {})?.0))?
    }

    /// The same, with the documents' rows. It reads each document once.
    pub fn fit_transform(
        &self,
        documents: &[impl AsRef<str> + Sync],
    ) -> Result<(Vectorizer, CsMat<f32>), VectorizerError> {
        self.threads.run(|| {
            let mut corpus = Corpus::default();
            let (vectorizer, columns) =
                self.learn(documents, |nodes| corpus.push(nodes.iter().copied()))?;
            let matrix = rows::matrix(documents.len(), &vectorizer.weights, || {
                |row, found: &mut Vec<u32>| {
                    let nodes = corpus.document(row).iter();
                    found.extend(nodes.filter_map(|&node| columns[node as usize]));
                }
            });
            Ok((vectorizer, matrix))
        })?
    }

    /// Shows each document to `keep` as provisional nodes, and gives the column of each of those.
    fn learn(
        &self,
        documents: &[impl AsRef<str>],
        mut keep: impl FnMut(&[u32]),
    ) -> Result<(Vectorizer, Vec<Option<u32>>), VectorizerError> {
        let Self { input, ngrams, .. } = *self;
        ngrams.check()?;
        let (mut trie, mut cutter) = (Trie::default(), Cutter::new(input, ngrams));
        let (mut usage, mut nodes) = (Vec::new(), Vec::new());
        for (number, document) in (1..=u32::MAX).zip(documents) {
            nodes.clear();
            cutter.cut(document.as_ref(), &mut trie, |node| nodes.push(node));
            usage.resize(trie.edges().len(), Usage::default());
            for &node in &nodes {
                let usage = &mut usage[node as usize];
                usage.uses += 1;
                usage.documents += u32::from(usage.last_document != number);
                usage.last_document = number;
            }
            keep(&nodes);
        }
        let chosen = self.choose(&trie, &usage, documents.len())?;
        let frequencies = chosen.iter().map(|&node| usage[node as usize].documents);
        let weights = self.weights(frequencies, documents.len());
        let (trie, mut columns) = trie.pruned(chosen, ngrams.unit);
        for column in &mut columns {
            column.take_if(|column| *column as usize >= weights.columns());
        }
        Ok((Vectorizer { input, ngrams, trie, weights }, columns))
    }

    /// The nodes that pass the cut-offs, in the order of their names.
    fn choose(
        &self,
        trie: &Trie,
        usage: &[Usage],
        documents: usize,
    ) -> Result<Vec<u32>, VectorizerError> {
        // A product, as in scikit-learn: a quotient can round the other way.
        let most = self.cutoffs.max_document_share * documents as f64;
        let used = || (0..).zip(usage).filter(|(_, usage)| usage.uses > 0);
        let passing = used().filter(|(_, usage)| {
            let is_too_common = f64::from(usage.documents) > most;
            usage.documents as usize >= self.cutoffs.min_documents && !is_too_common
        });
        let mut chosen = self.by_name(trie, passing.map(|(node, _)| node));
        if chosen.len() > self.cutoffs.max_size {
            let mut places: Vec<usize> = (0..chosen.len()).collect();
            places.select_nth_unstable_by_key(self.cutoffs.max_size, |&place| {
                let Usage { uses, documents, .. } = usage[chosen[place] as usize];
                let is_binary = self.weighting == Weighting::Binary;
                (Reverse(if is_binary { u64::from(documents) } else { uses }), place)
            });
            places.truncate(self.cutoffs.max_size);
            places.sort_unstable();
            chosen = places.into_iter().map(|place| chosen[place]).collect();
        }
        if !chosen.is_empty() {
            return Ok(chosen);
        }
        Err(match used().count() {
            0 => VectorizerError::NoNgrams { documents },
            ngrams => VectorizerError::AllCutOff { ngrams, documents },
        })
    }

    fn by_name(&self, trie: &Trie, nodes: impl Iterator<Item = u32>) -> Vec<u32> {
        let mut names = String::new();
        let named = nodes.map(|node| {
            let start = names.len();
            trie.spell(node, self.ngrams.unit, &mut names);
            // The first bytes, as a number, settle most comparisons without a visit to the names.
            let mut head = [0; 8];
            head.iter_mut().zip(&names.as_bytes()[start..]).for_each(|(to, from)| *to = *from);
            (u64::from_be_bytes(head), start..names.len(), node)
        });
        let mut named: Vec<_> = named.collect();
        let names = names.as_bytes();
        named.par_sort_unstable_by(|a, b| {
            a.0.cmp(&b.0).then_with(|| names[a.1.clone()].cmp(&names[b.1.clone()]))
        });
        named.into_iter().map(|(_, _, node)| node).collect()
    }

    fn weights(&self, frequencies: impl Iterator<Item = u32>, documents: usize) -> Weights {
        let has_idf = self.weighting == Weighting::TfIdf;
        let extra = f64::from(self.smooth_idf);
        let idf = frequencies.map(|frequency| match has_idf {
            true => {
                (1.0 + ((documents as f64 + extra) / (f64::from(frequency) + extra)).ln()) as f32
            }
            false => 1.0,
        });
        let frequency = match (self.weighting, self.sublinear) {
            (Weighting::Binary, _) => Frequency::Presence,
            (_, true) => Frequency::Logarithm,
            (_, false) => Frequency::Count,
        };
        let norm = self.norm.unwrap_or(if has_idf { Norm::L2 } else { Norm::None });
        Weights { frequency, idf: idf.collect(), norm }
    }
}
