//! The settings of an analysis, and the order of its stages.

use std::collections::BTreeSet;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::tz::Offset;
use topicmood_core::{Monitor, Scorer, Seed, Threads};
use topicmood_lda_gibbs::{LdaError, MAX_TOPICS};
use topicmood_textprep::{PipelineBuilder, Preset, Selection};
use topicmood_trends::Setting;

use super::assignment::Assignment;
use super::intake::{Intake, Scorers};
use super::ledger::Ledger;
use super::summarise::summarise;
use super::{Analysis, TopicEdits, TopicLabels, WordGroups, fitting, naming, output};
use crate::cleaner::Cleaner;
use crate::{DEFAULT_EMOTION_SCORER, DEFAULT_SCORER, Error, Input, TopicModel, scorer};

/// Settings for an [`Analysis`].
#[derive(Clone)]
#[must_use]
pub struct AnalysisParams {
    pub(super) topics: Option<usize>,
    pub(super) labels: TopicLabels,
    pub(super) vectors: Option<PathBuf>,
    pub(super) score_names: bool,
    pub(super) distinct: bool,
    pub(super) seed: u64,
    pub(super) monitor: Monitor,
    pub(super) edits: TopicEdits,
    pub(super) word_groups: WordGroups,
    pub(super) quotes: bool,
    pub(super) masking: bool,
    pub(super) settings: Vec<Setting>,
    pub(super) topic_model: Option<TopicModel>,
    cleaning: Option<PipelineBuilder>,
    pub(super) preset: Option<Preset>,
    pub(super) selection: Selection,
    pub(super) stop_words: Vec<String>,
    lemmas: bool,
    sentiment: Option<Arc<dyn Scorer>>,
    emotion: Option<Arc<dyn Scorer>>,
    scores_emotion: bool,
    protected: Vec<PathBuf>,
    threads: Threads,
}

impl Analysis {
    /// The default settings.
    pub fn params() -> AnalysisParams {
        AnalysisParams {
            topics: None,
            labels: TopicLabels::default(),
            vectors: None,
            score_names: false,
            distinct: false,
            seed: Seed::DEFAULT,
            monitor: Monitor::default(),
            edits: TopicEdits::default(),
            word_groups: WordGroups::default(),
            quotes: true,
            masking: true,
            settings: Vec::new(),
            topic_model: None,
            cleaning: None,
            preset: Some(Preset::Topics),
            selection: Selection::default(),
            stop_words: Vec::new(),
            lemmas: true,
            sentiment: None,
            emotion: None,
            scores_emotion: true,
            protected: Vec::new(),
            threads: Threads::default(),
        }
    }
}

impl AnalysisParams {
    /// The number of topics. By default it is chosen from the posts.
    pub fn topics(self, topics: usize) -> Self {
        Self { topics: Some(topics), ..self }
    }

    /// Fits no topics, but takes these, with their numbers, names and cleaning.
    pub fn topic_model(self, model: TopicModel) -> Self {
        Self { topic_model: Some(model), ..self }
    }

    /// Renames, merges and hides topics, whether fitted or [saved](Self::topic_model).
    pub fn edits(self, edits: TopicEdits) -> Self {
        Self { edits, ..self }
    }

    /// Groups of words whose posts are counted and quoted.
    pub fn word_groups(self, word_groups: WordGroups) -> Self {
        Self { word_groups, ..self }
    }

    /// Whether the summary and the report quote posts, as they do by default.
    pub fn quotes(self, quotes: bool) -> Self {
        Self { quotes, ..self }
    }

    /// Whether they mask handles, e-mail addresses, phone numbers and links, as they do by default.
    /// `posts.csv` always has the posts as they were read.
    pub fn masking(self, masking: bool) -> Self {
        Self { masking, ..self }
    }

    /// Adds a line to the report's list of settings, for a choice that was made elsewhere, such as
    /// which posts were kept.
    pub fn setting(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.settings.push(Setting { name: name.into(), value: value.into() });
        self
    }

    /// The cleaning of posts for topics. Default: [`Preset::Topics`].
    pub fn cleaning(self, cleaning: PipelineBuilder) -> Self {
        Self { cleaning: Some(cleaning), preset: None, ..self }
    }

    /// A paper's cleaning, with its choice of posts to fit on.
    pub fn preset(self, preset: Preset) -> Self {
        Self {
            preset: Some(preset),
            selection: preset.selection(),
            ..self.cleaning(preset.builder())
        }
    }

    /// More words or phrases to keep out of the topics. A word goes in all its forms.
    pub fn stop_words(mut self, words: impl IntoIterator<Item: Into<String>>) -> Self {
        self.stop_words.extend(words.into_iter().map(Into::into));
        self
    }

    /// Whether English words count as their lemmas, as they do by default.
    pub fn lemmas(self, lemmas: bool) -> Self {
        Self { lemmas, ..self }
    }

    /// How topics are named. Default: by a phrase.
    pub fn labels(self, labels: TopicLabels) -> Self {
        Self { labels, ..self }
    }

    /// A file of pretrained word vectors, by which attribute tags are chosen and any name is scored.
    pub fn vectors(self, path: impl Into<PathBuf>) -> Self {
        Self { vectors: Some(path.into()), ..self }
    }

    /// Whether every name gets its soft cosine even without a file of vectors, which means training
    /// some. Attribute tags always get it.
    pub fn score_names(self, score_names: bool) -> Self {
        Self { score_names, ..self }
    }

    /// The sentiment scorer. Default: [`DEFAULT_SCORER`].
    pub fn sentiment(self, scorer: Arc<dyn Scorer>) -> Self {
        Self { sentiment: Some(scorer), ..self }
    }

    /// The emotion scorer. Default: [`DEFAULT_EMOTION_SCORER`].
    pub fn emotion(self, scorer: Arc<dyn Scorer>) -> Self {
        Self { emotion: Some(scorer), scores_emotion: true, ..self }
    }

    /// Scores no emotions.
    pub fn without_emotion(self) -> Self {
        Self { emotion: None, scores_emotion: false, ..self }
    }

    /// More files that the results must not be written over, such as a scorer's
    /// [lists](crate::ScorerOptions::files).
    pub fn protect(mut self, files: impl IntoIterator<Item = PathBuf>) -> Self {
        self.protected.extend(files);
        self
    }

    /// Whether each text is counted once, however often it was posted. Topics are fitted on
    /// distinct texts either way.
    pub fn distinct(self, distinct: bool) -> Self {
        Self { distinct, ..self }
    }

    /// The seed of every random draw. Default 1.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The number of threads. Default: those of the caller's rayon pool.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Threads::Exactly(threads), ..self }
    }

    /// Hears of progress, and may cancel.
    pub fn monitor(self, monitor: Monitor) -> Self {
        Self { monitor, ..self }
    }

    /// Analyses the posts.
    pub fn fit(&self, input: Input) -> Result<Analysis, Error> {
        // What can fail without the posts should not make anyone wait for them.
        if let Some(topics) = self.topics.filter(|topics| !(1..=MAX_TOPICS).contains(topics)) {
            return Err(LdaError::TopicCount(topics).into());
        }
        if let Some(model) = &self.topic_model {
            self.edits.check(model.topic_count())?;
        }
        if let Some(path) = &self.vectors {
            path.metadata().map_err(Error::in_file(path))?;
        }
        self.threads.run(|| self.run(input))?
    }

    /// Analyses the posts and [writes](Analysis::write) the results. A folder that cannot take them
    /// is refused before the work starts.
    pub fn fit_and_write(&self, input: Input, folder: impl AsRef<Path>) -> Result<Analysis, Error> {
        output::check_folder(folder.as_ref(), &self.inputs(&input))?;
        let analysis = self.fit(input)?;
        self.monitor.report("Writing the report", 0, None)?;
        analysis.write(folder)?;
        Ok(analysis)
    }

    fn inputs(&self, input: &Input) -> Vec<PathBuf> {
        let read = [&self.vectors, &self.edits.path, &self.word_groups.path]
            .into_iter()
            .flatten()
            .chain(&self.protected);
        input.paths().map(Path::to_owned).chain(read.cloned()).collect()
    }

    fn run(&self, input: Input) -> Result<Analysis, Error> {
        let inputs = self.inputs(&input);
        let paths: Vec<PathBuf> = input.paths().map(Path::to_owned).collect();
        let sentiment = self.sentiment.clone().map_or_else(|| scorer(DEFAULT_SCORER), Ok)?;
        let emotion = || self.emotion.clone().map_or_else(|| scorer(DEFAULT_EMOTION_SCORER), Ok);
        let scorers =
            Scorers { sentiment, emotion: self.scores_emotion.then(emotion).transpose()? };
        let cleaner = match &self.topic_model {
            Some(model) => model.cleaner.clone(),
            None => {
                let cleaning = self.cleaning.clone().unwrap_or_else(|| Preset::Topics.builder());
                Cleaner::with_stop_words(cleaning, &self.stop_words, self.lemmas)?
            }
        };

        let intake = Intake::read(input, &cleaner, &scorers, self)?;
        let (mut model, is_new) = match &self.topic_model {
            Some(model) => (model.clone(), false),
            None => (fitting::fit(&intake, cleaner, self)?, true),
        };
        let mut assignment = Assignment::infer(&intake, &model, &self.monitor)?;
        if is_new {
            model.order = assignment.renumber_by_size(&intake, model.topic_count(), self.distinct);
        }
        let description = naming::describe(&intake, &assignment, &mut model, self)?;
        let files = distinct_names(&intake.reading.names, &paths);
        let mut ledger = Ledger {
            intake,
            assignment,
            model,
            scorers,
            distinct: self.distinct,
            is_masked: self.masking,
        };
        let summary = summarise(&ledger, description, &files, self)?;
        if is_new {
            let last = summary.timeline.as_ref().map(|timeline| timeline.last);
            ledger.model.origin.last_day = last.map(|last| Offset::UTC.to_datetime(last).date());
        }
        Ok(Analysis { summary, ledger, inputs, threads: self.threads })
    }
}

/// The sources' names, with their folders if that is all that tells `north/posts.csv` from
/// `south/posts.csv`.
fn distinct_names(names: &[String], paths: &[PathBuf]) -> Vec<String> {
    if names.len() != paths.len() || names.iter().collect::<BTreeSet<_>>().len() == names.len() {
        return names.to_vec();
    }
    let shared = paths[0]
        .ancestors()
        .skip(1)
        .find(|&folder| paths.iter().all(|path| path.starts_with(folder)));
    let own = |path: &PathBuf| {
        shared
            .and_then(|folder| path.strip_prefix(folder).ok())
            .unwrap_or(path)
            .display()
            .to_string()
    };
    paths.iter().map(own).collect()
}

impl fmt::Debug for AnalysisParams {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("AnalysisParams");
        fields
            .field("topics", &self.topics)
            .field("labels", &self.labels)
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}
