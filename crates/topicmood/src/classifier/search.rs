//! The choice of hyperparameters.

use std::sync::atomic::{AtomicU64, Ordering};

use serde::{Deserialize, Serialize};
use sprs::CsMat;
use topicmood_core::Classifier;
use topicmood_metrics::{Confusion, GridSearch, Split, Spread};

use super::{Hyperparameter, TextClassifierParams};
use crate::trained::Heads;
use crate::{Error, Labelled};

const FOLDS: usize = 5;

/// With fewer distinct texts, the scores are noise.
const FEWEST_TEXTS: usize = 20;

/// With this many, one fold is enough.
const MANY_TEXTS: usize = 5000;

/// One point of the grid.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Candidate {
    /// Its values.
    pub settings: Vec<(Hyperparameter, f64)>,
    /// Its score on the posts set aside, unless there was nothing to choose or too little to choose on.
    pub score: Option<Spread>,
}

impl TextClassifierParams {
    /// Every combination of the grid's values.
    pub(super) fn candidates(&self) -> Result<Vec<Candidate>, Error> {
        let known = || self.algorithm.grid().iter().map(|&(name, _)| name);
        let mut candidates = vec![Candidate::default()];
        for &(name, ref values) in self.grid.iter().filter(|(_, values)| !values.is_empty()) {
            if !known().any(|known| known == name) {
                let known = Vec::from_iter(known().map(|name| name.to_string())).join(", ");
                return Err(Error::NoSuchHyperparameter { name, algorithm: self.algorithm, known });
            }
            let is_unfit =
                |value: &&f64| name.is_whole() && (value.fract() != 0.0 || **value < 0.0);
            if let Some(&value) = values.iter().find(is_unfit) {
                return Err(Error::NotWhole { name, value });
            }
            let with = |so_far: &Candidate, value| Candidate {
                settings: [&so_far.settings[..], &[(name, value)]].concat(),
                score: None,
            };
            candidates = (candidates.iter())
                .flat_map(|so_far| values.iter().map(|&value| with(so_far, value)))
                .collect();
        }
        Ok(candidates)
    }

    /// Scores the candidates, and gives the index of the best.
    pub(super) fn search(
        &self,
        candidates: &mut [Candidate],
        posts: &Labelled,
        rows: &CsMat<f32>,
        classes: &[usize],
    ) -> Result<usize, Error> {
        let groups = posts.groups();
        if candidates.len() == 1 || groups.count() < FEWEST_TEXTS {
            return Ok(0);
        }
        let mut splits = groups.stratified_folds(FOLDS, self.seed)?;
        splits
            .retain(|split| split.train.iter().any(|&row| classes[row] != classes[split.train[0]]));
        splits.truncate(if groups.count() < MANY_TEXTS { FOLDS } else { 1 });
        if splits.is_empty() {
            return Ok(0);
        }

        let (done, total) = (AtomicU64::new(0), (candidates.len() * splits.len()) as u64);
        let report = |done| self.monitor.report("Choosing settings", done, Some(total));
        report(0)?;
        let score = |candidate: &Candidate, Split { train, test }: &Split| {
            let (training, known) =
                (part(rows, train), Vec::from_iter(train.iter().map(|&row| classes[row])));
            let fit = |classes: &[usize]| self.fit_rows(&candidate.settings, &training, classes);
            let answers =
                Heads::fit(self.is_one_vs_rest, &known, fit)?.predict(&part(rows, test))?;
            let pairs = test.iter().zip(answers).map(|(&row, answer)| (classes[row], Some(answer)));
            report(done.fetch_add(1, Ordering::Relaxed) + 1)?;
            Ok::<_, Error>(self.metric.of(&Confusion::new(posts.labels().len(), pairs)?))
        };
        let search = GridSearch::run(candidates, &splits, score)?;
        for (candidate, score) in candidates.iter_mut().zip(search.scores) {
            candidate.score = Some(score);
        }
        Ok(search.best)
    }
}

pub(super) fn part(rows: &CsMat<f32>, chosen: &[usize]) -> CsMat<f32> {
    let chosen = chosen.iter().filter_map(|&row| rows.outer_view(row));
    chosen.fold(CsMat::empty(sprs::CSR, rows.cols()), CsMat::append_outer_csvec)
}
