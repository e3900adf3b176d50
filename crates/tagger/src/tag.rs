use std::fmt;

/// The 17 parts of speech of Universal Dependencies.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Tag {
    /// `ADJ`, such as "empty".
    Adjective,
    /// `ADP`, such as "in".
    Adposition,
    /// `ADV`, such as "quickly".
    Adverb,
    /// `AUX`, such as "is".
    Auxiliary,
    /// `CCONJ`, such as "and".
    CoordinatingConjunction,
    /// `DET`, such as "the".
    Determiner,
    /// `INTJ`, such as "please".
    Interjection,
    /// `NOUN`, such as "fever".
    Noun,
    /// `NUM`, such as "19".
    Numeral,
    /// `PART`, such as "not".
    Particle,
    /// `PRON`, such as "they".
    Pronoun,
    /// `PROPN`, such as "Lahore".
    ProperNoun,
    /// `PUNCT`, such as "?".
    Punctuation,
    /// `SCONJ`, such as "because".
    SubordinatingConjunction,
    /// `SYM`, such as "$".
    Symbol,
    /// `VERB`, such as "buy".
    Verb,
    /// `X`: a link, a word in another script, or a fragment.
    Other,
}

impl Tag {
    /// Every tag, in order.
    pub const ALL: [Self; 17] = [
        Self::Adjective,
        Self::Adposition,
        Self::Adverb,
        Self::Auxiliary,
        Self::CoordinatingConjunction,
        Self::Determiner,
        Self::Interjection,
        Self::Noun,
        Self::Numeral,
        Self::Particle,
        Self::Pronoun,
        Self::ProperNoun,
        Self::Punctuation,
        Self::SubordinatingConjunction,
        Self::Symbol,
        Self::Verb,
        Self::Other,
    ];

    /// The name that treebanks use, such as `NOUN`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Adjective => "ADJ",
            Self::Adposition => "ADP",
            Self::Adverb => "ADV",
            Self::Auxiliary => "AUX",
            Self::CoordinatingConjunction => "CCONJ",
            Self::Determiner => "DET",
            Self::Interjection => "INTJ",
            Self::Noun => "NOUN",
            Self::Numeral => "NUM",
            Self::Particle => "PART",
            Self::Pronoun => "PRON",
            Self::ProperNoun => "PROPN",
            Self::Punctuation => "PUNCT",
            Self::SubordinatingConjunction => "SCONJ",
            Self::Symbol => "SYM",
            Self::Verb => "VERB",
            Self::Other => "X",
        }
    }

    /// The tag with this [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|tag| tag.name() == name)
    }

    /// Whether such a word can carry an opinion: adjectives and verbs, but not auxiliaries.
    pub fn is_sentiment_term(self) -> bool {
        matches!(self, Self::Adjective | Self::Verb)
    }

    /// Whether such a word can name what an opinion is about: nouns and proper nouns.
    pub fn is_aspect_term(self) -> bool {
        matches!(self, Self::Noun | Self::ProperNoun)
    }
}

impl fmt::Display for Tag {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tags_number_is_its_place_in_the_list() {
        for (place, tag) in Tag::ALL.into_iter().enumerate() {
            assert_eq!((tag as usize, Tag::from_name(tag.name())), (place, Some(tag)));
        }
    }
}
