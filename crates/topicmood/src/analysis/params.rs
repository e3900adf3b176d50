//! The settings of an analysis, and the order of its stages.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use topicmood_core::{Monitor, Scorer, Seed, Threads};
use topicmood_lda_gibbs::{LdaError, MAX_TOPICS};
use topicmood_textprep::{PipelineBuilder, Preset, Selection};

use super::assignment::Assignment;
use super::intake::{Intake, Scorers};
use super::summarise::{Ledger, summarise};
use super::{Analysis, Labels, fitting, naming, output};
use crate::cleaner::Cleaner;
use crate::{DEFAULT_EMOTION_SCORER, DEFAULT_SCORER, Error, Input, TopicModel, scorer};

/// Settings for an [`Analysis`].
#[derive(Clone)]
#[must_use]
pub struct AnalysisParams {
    pub(super) topics: Option<usize>,
    pub(super) labels: Labels,
    pub(super) vectors: Option<PathBuf>,
    pub(super) score_names: bool,
    pub(super) distinct: bool,
    pub(super) seed: u64,
    pub(super) monitor: Monitor,
    topic_model: Option<TopicModel>,
    cleaning: Option<PipelineBuilder>,
    selection: Selection,
    stop_words: Vec<String>,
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
            labels: Labels::default(),
            vectors: None,
            score_names: false,
            distinct: false,
            seed: Seed::DEFAULT,
            monitor: Monitor::default(),
            topic_model: None,
            cleaning: None,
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

    /// The cleaning of posts for topics. Default: [`Preset::Topics`].
    pub fn cleaning(self, cleaning: PipelineBuilder) -> Self {
        Self { cleaning: Some(cleaning), ..self }
    }

    /// A paper's cleaning, with its choice of posts to fit on.
    pub fn preset(self, preset: Preset) -> Self {
        Self { selection: preset.selection(), ..self.cleaning(preset.builder()) }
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
    pub fn labels(self, labels: Labels) -> Self {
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
        let read = input.paths().chain(self.vectors.as_deref()).map(Path::to_owned);
        read.chain(self.protected.iter().cloned()).collect()
    }

    fn run(&self, input: Input) -> Result<Analysis, Error> {
        let inputs = self.inputs(&input);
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

        let intake = Intake::read(input, &cleaner, self.selection, &scorers, &self.monitor)?;
        let (mut model, is_new) = match &self.topic_model {
            Some(model) => (model.clone(), false),
            None => (fitting::fit(&intake, cleaner, self)?, true),
        };
        let mut assignment = Assignment::infer(&intake, &model, &self.monitor)?;
        if is_new {
            model.order = assignment.renumber_by_size(&intake, model.topic_count(), self.distinct);
        }
        let description = naming::describe(&intake, &assignment, &mut model, &scorers, self)?;
        let ledger = Ledger::new(intake, assignment, scorers, self.distinct);
        let summary = summarise(&ledger, description, &model, is_new)?;
        Ok(Analysis { summary, model, ledger, inputs })
    }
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
