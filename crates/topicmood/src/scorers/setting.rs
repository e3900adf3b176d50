//! Which scorers each option applies to.

use std::path::Path;

use crate::Error;

/// Something that a user can set on a built-in scorer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Setting {
    Ratings,
    Emotions,
    Stems,
    Nrc,
    SentiStrengthTables,
    Threshold,
}

impl Setting {
    pub(super) fn option(self) -> &'static str {
        match self {
            Self::Ratings => "--lexicon with numbers",
            Self::Emotions => "--lexicon with emotions",
            Self::Stems => "--lexicon with an entry that ends in `*`",
            Self::Nrc => "--nrc",
            Self::SentiStrengthTables => "--sentistrength-tables",
            Self::Threshold => "--threshold",
        }
    }

    fn models(self) -> Vec<&'static str> {
        match self {
            Self::Ratings => super::BUILT_IN_SCORERS
                .iter()
                .copied()
                .filter(|&name| name != "vader-reference")
                .collect(),
            Self::Emotions => vec!["emotion", "ekman"],
            Self::Nrc => vec!["nrc", "vote"],
            Self::Stems | Self::SentiStrengthTables => vec!["sentistrength", "sentistrength-5"],
            Self::Threshold => vec!["vader", "vader-reference", "urdu", "ekman"],
        }
    }

    pub(super) fn applies_to(self, model: &str) -> bool {
        self.models().contains(&model)
    }

    /// Fails unless it applies to one of these.
    pub(super) fn ensure_applies(self, chosen: &[&Path]) -> Result<(), Error> {
        let names = Vec::from_iter(chosen.iter().map(|model| model.to_string_lossy()));
        if names.iter().any(|name| self.applies_to(name)) {
            return Ok(());
        }
        let (model, models) = (names.join(", "), self.models().join(", "));
        Err(Error::OptionDoesNotApply { option: self.option(), model, models })
    }
}
