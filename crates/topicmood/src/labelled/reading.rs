//! Reading labelled posts, or labelling them with a scorer.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use topicmood_core::{Monitor, Scorer, Threads, TokenKind};
use topicmood_textprep::{Fingerprint, is_placeholder};

use super::{Labelled, LabelledPost, Origin};
use crate::input::{InputRow, Scored};
use crate::labels::{Classes, tidy};
use crate::{Error, Input, LabelMerges};

/// Settings for reading [`Labelled`] posts.
#[derive(Clone, Default)]
#[must_use]
pub struct LabelledParams {
    merges: LabelMerges,
    labeller: Option<Arc<dyn Scorer>>,
    threads: Threads,
    monitor: Monitor,
}

impl Labelled {
    /// The default settings for reading.
    pub fn params() -> LabelledParams {
        LabelledParams::default()
    }
}

impl LabelledParams {
    /// Which labels count as one class.
    pub fn merges(self, merges: LabelMerges) -> Self {
        Self { merges, ..self }
    }

    /// Takes this scorer's labels in place of the posts' own, as the papers do with their word
    /// lists. Posts that it does not score are left out.
    pub fn label_with(self, scorer: Arc<dyn Scorer>) -> Self {
        Self { labeller: Some(scorer), ..self }
    }

    /// The number of threads. Default: those of the caller's rayon pool.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Threads::Exactly(threads), ..self }
    }

    /// Hears of progress, and may cancel.
    pub fn monitor(self, monitor: Monitor) -> Self {
        Self { monitor, ..self }
    }

    /// Reads the posts that have a label, and something besides links and mentions.
    pub fn read(&self, input: Input) -> Result<Labelled, Error> {
        let files = input.paths().map(Path::to_owned).collect();
        let (mut classes, mut posts) = (Classes::default(), Vec::new());
        let work = |row: InputRow, scored: Option<Scored<'_>>, (): &mut ()| self.post(row, scored?);
        let collect = |batch: Vec<Option<(String, Option<LabelledPost>)>>| {
            for (label, post) in batch.into_iter().flatten() {
                let class = classes.index(&label)?;
                posts.extend(post.map(|post| LabelledPost { class, ..post }));
            }
            Ok(())
        };
        let scorers = Vec::from_iter(self.labeller.as_deref());
        let reading = self
            .threads
            .run(|| input.without_times().process(&scorers, &self.monitor, work, collect))??;
        reading.ensure_some()?;
        let labeller = self.labeller.as_ref().map(|scorer| scorer.name().to_owned());
        if classes.names().is_empty() {
            return Err(labeller.map_or(Error::NoLabels, Error::NothingScored));
        }
        let (skipped, mut notes) = (reading.rows - posts.len() as u64, reading.notices);
        let unused = self.merges.unused(classes.names());
        notes.extend(
            unused.map(|label| format!("`{label}` is to be merged, but no post has that label.")),
        );
        let merged = Vec::from_iter(classes.names().iter().map(|label| self.merges.apply(label)));
        let origin = Origin { files, labeller, merges: self.merges.clone(), skipped, notes };
        Ok(Labelled::new(posts, &merged, Arc::new(origin)))
    }

    /// A row's label, and its post if that says anything.
    fn post(&self, row: InputRow, scored: Scored<'_>) -> Option<(String, Option<LabelledPost>)> {
        let (post, tokens) = (row.post.ok()?, scored.tokens);
        let label = match &self.labeller {
            Some(scorer) => scorer.labels().get(scored.scores[0].as_ref()?.label)?,
            None => post.label.as_ref()?,
        };
        let says_something = !is_placeholder(&post.text)
            && tokens
                .iter()
                .any(|token| !matches!(token.kind, TokenKind::Link | TokenKind::Mention));
        let kept = says_something.then(|| LabelledPost {
            text: post.text.as_str().into(),
            class: 0,
            language: tokens.language(),
            fingerprint: Fingerprint::of(tokens),
        });
        Some((tidy(label), kept))
    }
}

impl fmt::Debug for LabelledParams {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("LabelledParams")
            .field("merges", &self.merges)
            .finish_non_exhaustive()
    }
}
