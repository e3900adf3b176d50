//! The built-in scorers, each joined with the Urdu lists.

use std::fs::File;
use std::path::Path;
use std::sync::Arc;

use topicmood_core::{Language, Scorer};
use topicmood_lexicon_sentiment::{
    ByLanguage, Ekman, ListError, Nrc, SentiStrength, SentiStrengthTables, SummedList, Threshold,
    UrduEmotion, UrduSentiment, UserList, Vader, Vote,
};

use super::ekman::TaggingEkman;
use super::trained::Trained;
use super::urdu_emotion::UrduEmotionOrNeutral;
use super::{ScorerOptions, Setting};
use crate::Error;

impl ScorerOptions {
    /// `None` if no built-in scorer has this name.
    pub(super) fn open_built_in(
        &self,
        name: &str,
        words: &UserList,
    ) -> Result<Option<Arc<dyn Scorer>>, Error> {
        let threshold = self.threshold.filter(|_| Setting::Threshold.applies_to(name));
        let threshold = threshold.map(Threshold::new).transpose()?;
        let vader_threshold = threshold.unwrap_or(Threshold::VADER);
        let urdu = || UrduSentiment::new().with_words(words).threshold(vader_threshold);
        let needs = |setting: Setting| Error::OptionNeeded {
            model: name.to_owned(),
            option: setting.option(),
        };
        Ok(Some(match name {
            "sentiment" => {
                both(Trained::sentiment(words).map_err(Error::in_file(Path::new(name)))?, urdu())?
            }
            "emotion" => both(
                Trained::emotion(words).map_err(Error::in_file(Path::new(name)))?,
                UrduEmotionOrNeutral::new(words),
            )?,
            "vader" => both(Vader::new_with_words(words).threshold(vader_threshold), urdu())?,
            "vader-reference" => Arc::new(Vader::reference().threshold(vader_threshold)),
            "sentistrength" => both(self.sentistrength()?.with_words(words), urdu())?,
            "sentistrength-5" => {
                both(self.sentistrength()?.with_words(words).five_classes(), urdu())?
            }
            "afinn" => both(SummedList::afinn().with_words(words), urdu())?,
            "bing" => both(SummedList::bing().with_words(words), urdu())?,
            "list" if words.ratings().next().is_none() => {
                return Err(needs(Setting::Ratings));
            }
            "list" => both(SummedList::new("list", Language::English, words.ratings()), urdu())?,
            "nrc" => {
                let nrc = read(self.nrc.as_deref().ok_or_else(|| needs(Setting::Nrc))?, Nrc::read)?;
                let [english, translated] =
                    [nrc.english, nrc.urdu].map(|list| list.map(|list| list.with_words(words)));
                match (english, translated) {
                    (Some(english), Some(translated)) => both(english, translated)?,
                    (Some(english), None) => both(english, urdu())?,
                    (None, translated) => Arc::new(translated.ok_or_else(|| needs(Setting::Nrc))?),
                }
            }
            "vote" => both(Vote::new(self.third_voter()?).with_words(words), urdu())?,
            "ekman" => {
                let threshold = threshold.unwrap_or(Threshold::BILINGUAL);
                let english =
                    TaggingEkman::new(Ekman::new().with_words(words).threshold(threshold));
                both(english, UrduEmotion::new().with_words(words).threshold(threshold))?
            }
            "urdu" => Arc::new(urdu()),
            _ => return Ok(None),
        }))
    }

    /// The entries of the file, then those given in code.
    pub(super) fn user_list(&self) -> Result<UserList, Error> {
        let file = self.lexicon.as_deref().map(|path| read(path, UserList::read)).transpose()?;
        Ok(file.unwrap_or_default().followed_by(self.words.clone().unwrap_or_default()))
    }

    fn sentistrength(&self) -> Result<SentiStrength, Error> {
        let Some(folder) = &self.sentistrength_tables else { return Ok(SentiStrength::new()) };
        folder.read_dir().map_err(Error::in_file(folder))?;
        let tables = SentiStrengthTables::read(|name| File::open(folder.join(name)));
        Ok(SentiStrength::with_tables(tables.map_err(Error::in_file(folder))?))
    }

    fn third_voter(&self) -> Result<SummedList, Error> {
        let Some(path) = &self.nrc else { return Ok(SummedList::vader_words()) };
        read(path, Nrc::read)?.english.ok_or_else(|| Error::NoEnglishWords(path.clone()))
    }
}

fn both(
    english: impl Scorer + 'static,
    urdu: impl Scorer + 'static,
) -> Result<Arc<dyn Scorer>, Error> {
    Ok(Arc::new(ByLanguage::new(Arc::new(english), Language::Urdu, Arc::new(urdu))?))
}

fn read<List>(
    path: &Path,
    reader: impl FnOnce(File) -> Result<List, ListError>,
) -> Result<List, Error> {
    File::open(path).map_err(ListError::from).and_then(reader).map_err(Error::in_file(path))
}
