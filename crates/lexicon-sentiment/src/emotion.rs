//! Ekman's six emotions, and the count that picks one for a post.

use std::ops::Range;

use topicmood_core::{Contribution, Score};

use crate::list_file::built_in;

/// One of Ekman's basic emotions.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Emotion {
    Anger,
    Disgust,
    Fear,
    Joy,
    Sadness,
    Surprise,
}

impl Emotion {
    /// All six, in the order of a scorer's labels.
    pub const ALL: [Self; 6] =
        [Self::Anger, Self::Disgust, Self::Fear, Self::Joy, Self::Sadness, Self::Surprise];

    /// Its label.
    pub fn name(self) -> &'static str {
        ["anger", "disgust", "fear", "joy", "sadness", "surprise"][self as usize]
    }

    /// The emotion with this label, in any case. `happiness` is joy.
    pub fn from_name(name: &str) -> Option<Self> {
        let name = if name.eq_ignore_ascii_case("happiness") { "joy" } else { name };
        Self::ALL.into_iter().find(|emotion| emotion.name().eq_ignore_ascii_case(name))
    }

    pub(crate) fn labels() -> [String; 6] {
        Self::ALL.map(|emotion| emotion.name().to_owned())
    }

    /// The entries of one of our own files.
    pub(crate) fn listed_in(file: &str) -> impl Iterator<Item = (&str, Self)> {
        built_in(file).filter_map(|(entry, name)| Some((entry, Self::from_name(name)?)))
    }

    /// 1 for a pleasant emotion and -1 for an unpleasant one. Surprise can be either.
    fn sign(self) -> Option<f64> {
        match self {
            Self::Joy => Some(1.0),
            Self::Surprise => None,
            _ => Some(-1.0),
        }
    }
}

/// The emotion words of a post that is not neutral.
#[derive(Debug, Clone, PartialEq)]
pub struct EmotionWords {
    pub(crate) words: Vec<(Range<usize>, Emotion)>,
    /// The post's sentiment.
    pub(crate) intensity: f64,
}

impl EmotionWords {
    fn counts(&self) -> [usize; 6] {
        let mut counts = [0; 6];
        self.words.iter().for_each(|&(_, emotion)| counts[emotion as usize] += 1);
        counts
    }

    /// The emotion with more words than any other, if there is one.
    pub fn dominant(&self) -> Option<Emotion> {
        let counts = self.counts();
        let most = counts.into_iter().max()?;
        let mut leaders =
            Emotion::ALL.into_iter().filter(|&emotion| counts[emotion as usize] == most);
        leaders.next().filter(|_| leaders.next().is_none())
    }

    /// The dominant emotion, each emotion's share of the words, and the post's sentiment as intensity.
    pub fn score(&self) -> Option<Score> {
        let label = self.dominant()? as usize;
        let by_label = self.counts().map(|count| count as f64 / self.words.len() as f64).to_vec();
        Some(Score { label, intensity: self.intensity, by_label, is_cut: false })
    }

    /// The words of the dominant emotion. Each weighs 1 for joy and -1 for the unpleasant emotions;
    /// surprise takes the sign of the post.
    pub fn contributions(&self) -> Vec<Contribution> {
        let dominant = self.dominant();
        (self.words.iter().filter(|(_, emotion)| Some(*emotion) == dominant))
            .map(|(span, emotion)| Contribution {
                span: span.clone(),
                weight: emotion.sign().unwrap_or(self.intensity.signum()),
            })
            .collect()
    }
}
