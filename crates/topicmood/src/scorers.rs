//! Scorers by name.

mod accuracy;
mod built_in;
mod ekman;
pub(crate) mod model_file;
mod setting;
mod trained;
mod urdu_emotion;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use topicmood_core::Scorer;
use topicmood_lexicon_sentiment::{SentiStrengthTables, UserList};

use crate::Error;
use accuracy::Measured;
use setting::Setting;

/// The names that [`scorer`] knows. All but `vader-reference` also score Urdu posts.
pub const BUILT_IN_SCORERS: &[&str] = &[
    "sentiment",
    "emotion",
    "vader",
    "vader-reference",
    "sentistrength",
    "sentistrength-5",
    "afinn",
    "bing",
    "nrc",
    "list",
    "vote",
    "ekman",
    "urdu",
];

/// The sentiment scorer that is used when none is named.
pub const DEFAULT_SCORER: &str = "sentiment";

/// The emotion scorer that is used when none is named.
pub const DEFAULT_EMOTION_SCORER: &str = "emotion";

/// How a scorer is opened.
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct ScorerOptions {
    lexicon: Option<PathBuf>,
    words: Option<UserList>,
    nrc: Option<PathBuf>,
    sentistrength_tables: Option<PathBuf>,
    threshold: Option<f64>,
    #[cfg(feature = "nn")]
    pub(crate) device: topicmood_nn_models::Device,
}

impl ScorerOptions {
    /// Where a network runs. Default: the CPU.
    #[cfg(feature = "nn")]
    pub fn device(mut self, device: topicmood_nn_models::Device) -> Self {
        self.device = device;
        self
    }

    /// A [file of words and phrases](UserList) that join the scorer's English and Urdu lists, in
    /// place of any value that they have there.
    pub fn lexicon(self, path: impl Into<PathBuf>) -> Self {
        Self { lexicon: Some(path.into()), ..self }
    }

    /// The same from code. These entries win over the file's.
    pub fn words(self, words: UserList) -> Self {
        Self { words: Some(words), ..self }
    }

    /// The user's copy of the NRC Emotion Lexicon, for `nrc` and `vote`.
    pub fn nrc(self, path: impl Into<PathBuf>) -> Self {
        Self { nrc: Some(path.into()), ..self }
    }

    /// A folder of SentiStrength's own tables, in place of ours.
    pub fn sentistrength_tables(self, folder: impl Into<PathBuf>) -> Self {
        Self { sentistrength_tables: Some(folder.into()), ..self }
    }

    /// The compound score below which a word list finds a post neutral, from 0 to 1. Default: 0.05,
    /// and 0.3 for `ekman`, which gives neutral posts no emotion.
    pub fn threshold(self, threshold: f64) -> Self {
        Self { threshold: Some(threshold), ..self }
    }

    /// The files that these options name, which no result may be written over.
    pub fn files(&self) -> Vec<PathBuf> {
        let tables = (self.sentistrength_tables.iter())
            .flat_map(|folder| SentiStrengthTables::file_names().map(|name| folder.join(name)));
        self.lexicon.iter().chain(&self.nrc).cloned().chain(tables).collect()
    }

    /// The built-in scorer with this name, or else the model in the file of this name. An option
    /// that does not apply to it is an error.
    pub fn open(&self, model: impl AsRef<Path>) -> Result<Arc<dyn Scorer>, Error> {
        let (model, words) = (model.as_ref(), self.user_list()?);
        self.ensure_all_apply(&[model], &[model], &words)?;
        self.open_with(model, &words)
    }

    /// Several scorers, each with the options that apply to it. One that applies to none is an error.
    pub fn open_each(&self, models: &[impl AsRef<Path>]) -> Result<Vec<Arc<dyn Scorer>>, Error> {
        let (models, words) = (Vec::from_iter(models.iter().map(AsRef::as_ref)), self.user_list()?);
        self.ensure_all_apply(&models, &models, &words)?;
        models.iter().map(|model| self.open_with(model, &words)).collect()
    }

    /// A sentiment scorer and an emotion scorer. The options are the first one's, but for the
    /// emotion words of a user's list. `emotion` and `ekman` also take its numbers, which help to
    /// tell which posts are neutral.
    pub fn open_pair(
        &self,
        sentiment: impl AsRef<Path>,
        emotion: impl AsRef<Path>,
    ) -> Result<[Arc<dyn Scorer>; 2], Error> {
        let (sentiment, emotion, words) = (sentiment.as_ref(), emotion.as_ref(), self.user_list()?);
        self.ensure_all_apply(&[sentiment], &[emotion], &words)?;
        let for_emotion =
            Self { nrc: None, sentistrength_tables: None, threshold: None, ..self.clone() };
        Ok([self.open_with(sentiment, &words)?, for_emotion.open_with(emotion, &words)?])
    }

    /// A list's emotion words must apply to one of `for_emotions`, and all else to one of `models`.
    fn ensure_all_apply(
        &self,
        models: &[&Path],
        for_emotions: &[&Path],
        words: &UserList,
    ) -> Result<(), Error> {
        let is_known = |model: &Path| {
            BUILT_IN_SCORERS.iter().any(|name| model.as_os_str() == *name) || model.exists()
        };
        if let Some(unknown) = models.iter().chain(for_emotions).find(|model| !is_known(model)) {
            return Err(Error::UnknownScorer(unknown.display().to_string()));
        }
        let check = |&setting: &Setting| {
            setting.ensure_applies(if setting == Setting::Emotions { for_emotions } else { models })
        };
        let (lines, others): (Vec<_>, Vec<_>) = (self.settings(words))
            .partition(|setting| matches!(setting, Setting::Ratings | Setting::Emotions));
        // One list may serve several models, so it is enough that some of its lines apply.
        if !lines.iter().any(|setting| check(setting).is_ok()) {
            lines.iter().try_for_each(check)?;
        }
        others.iter().try_for_each(check)
    }

    /// Those that are set.
    fn settings(&self, words: &UserList) -> impl Iterator<Item = Setting> {
        let settings = [
            (Setting::Ratings, words.ratings().next().is_some()),
            (Setting::Emotions, words.emotions().next().is_some()),
            (Setting::Stems, words.has_stems()),
            (Setting::Nrc, self.nrc.is_some()),
            (Setting::SentiStrengthTables, self.sentistrength_tables.is_some()),
            (Setting::Threshold, self.threshold.is_some()),
        ];
        settings.into_iter().filter_map(|(setting, is_set)| is_set.then_some(setting))
    }

    fn open_with(&self, model: &Path, words: &UserList) -> Result<Arc<dyn Scorer>, Error> {
        let name = model.to_string_lossy();
        let Some(scorer) = self.open_built_in(&name, words)? else { return self.open_file(model) };
        let is_changed = self.settings(words).any(|setting| setting.applies_to(&name));
        Ok(Arc::new(Measured::new(scorer, &name, is_changed)))
    }
}

/// [`ScorerOptions::open`] with the default options.
///
/// ```
/// let model = topicmood::scorer("sentiment")?;
/// let score = model.score("The clinic isn’t safe").ok_or("not scored")?;
/// assert_eq!(model.labels()[score.label], "negative");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn scorer(model: impl AsRef<Path>) -> Result<Arc<dyn Scorer>, Error> {
    ScorerOptions::default().open(model)
}
