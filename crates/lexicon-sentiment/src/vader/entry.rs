//! What the lists say about a word, and the format of their files.

/// The mean change in rating that a booster made in the paper's experiments.
pub(super) const BOOST: f64 = 0.293;

/// What the lists say about one word or phrase.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Entry {
    pub(super) valence: Option<f64>,
    /// What it adds to the strength of the words after it.
    pub(super) boost: f64,
    pub(super) negates: bool,
    pub(super) cue: Option<Cue>,
    /// Its spelling, if it is a word of one of the reference's idioms.
    pub(super) idiom_word: Option<&'static str>,
}

/// A word, or class of words, that some rule looks for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Cue {
    No,
    Or,
    Never,
    So,
    Without,
    Doubt,
    Least,
    At,
    But,
    /// `positive` and `negative`.
    Outcome,
    /// A medical test.
    Test,
    /// What an outcome is read from, named before it: `results were negative`.
    Finding,
    /// What an outcome describes, named after it: `positive cases`.
    Subject,
    Illness,
    /// What makes the outcome after it a mood: `stay positive`.
    Mood,
    /// What makes the outcome before it an opinion: `negative impact`.
    Judged,
}

/// One thing that a line of a list says about its phrases.
#[derive(Debug, Clone, Copy)]
pub(super) enum Role {
    Valence(Option<f64>),
    Boost(f64),
    Negator,
    Cue(Cue),
}

impl Entry {
    pub(super) const PLAIN: Self =
        Self { valence: None, boost: 0.0, negates: false, cue: None, idiom_word: None };

    pub(super) fn with(self, role: Role) -> Self {
        match role {
            Role::Valence(valence) => Self { valence, ..self },
            Role::Boost(boost) => Self { boost, ..self },
            Role::Negator => Self { negates: true, ..self },
            Role::Cue(cue) => Self { cue: Some(cue), ..self },
        }
    }
}

/// The original's words and modifiers.
pub(super) fn original_roles() -> impl Iterator<Item = (&'static str, Role)> {
    let words = include_str!("../../data/vader-words.tsv").lines().filter_map(|line| {
        let (word, valence) = line.split_once('\t')?;
        Some((word, role(valence)?))
    });
    words.chain(roles(include_str!("../../data/vader-modifiers.txt")))
}

/// What our rule set adds to those, or changes in them.
pub(super) fn added_roles() -> impl Iterator<Item = (&'static str, Role)> {
    ADDED.into_iter().flat_map(roles)
}

/// The valences of the original's list.
pub(crate) fn original_ratings() -> impl Iterator<Item = (&'static str, f64)> {
    original_roles().filter_map(rating)
}

/// The valences of our rule set, where an entry's last one stands and 0 means that it has none.
pub(crate) fn ratings() -> impl Iterator<Item = (&'static str, f64)> {
    original_roles().chain(added_roles()).filter_map(rating)
}

fn rating((phrase, role): (&str, Role)) -> Option<(&str, f64)> {
    match role {
        Role::Valence(valence) => Some((phrase, valence.unwrap_or(0.0))),
        _ => None,
    }
}

/// The negators of our rule set.
pub(crate) fn negators() -> impl Iterator<Item = &'static str> {
    let roles = original_roles().chain(added_roles());
    roles
        .filter(|(_, role)| matches!(role, Role::Negator | Role::Cue(Cue::No)))
        .map(|(phrase, _)| phrase)
}

const ADDED: [&str; 3] = [
    include_str!("../../data/english.txt"),
    include_str!("../../data/health.txt"),
    include_str!("../../data/emoji.txt"),
];

fn roles(file: &str) -> impl Iterator<Item = (&str, Role)> {
    let lines = file.lines().filter_map(|line| {
        let (name, phrases) = line.split_once(": ")?;
        Some((phrases, role(name)?))
    });
    lines.flat_map(|(phrases, role)| phrases.split(", ").map(move |phrase| (phrase, role)))
}

fn role(name: &str) -> Option<Role> {
    Some(match name {
        "plain" => Role::Valence(None),
        "booster" => Role::Boost(BOOST),
        "dampener" => Role::Boost(-BOOST),
        "negator" => Role::Negator,
        "no" => Role::Cue(Cue::No),
        "or" => Role::Cue(Cue::Or),
        "never" => Role::Cue(Cue::Never),
        "so" => Role::Cue(Cue::So),
        "without" => Role::Cue(Cue::Without),
        "doubt" => Role::Cue(Cue::Doubt),
        "least" => Role::Cue(Cue::Least),
        "at" => Role::Cue(Cue::At),
        "but" => Role::Cue(Cue::But),
        "outcome" => Role::Cue(Cue::Outcome),
        "test" => Role::Cue(Cue::Test),
        "finding" => Role::Cue(Cue::Finding),
        "subject" => Role::Cue(Cue::Subject),
        "illness" => Role::Cue(Cue::Illness),
        "mood" => Role::Cue(Cue::Mood),
        "judged" => Role::Cue(Cue::Judged),
        valence => Role::Valence(Some(valence.parse().ok()?)),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_of_the_lists_is_read() {
        let lines = ADDED
            .into_iter()
            .chain([include_str!("../../data/vader-modifiers.txt")])
            .flat_map(str::lines);
        for line in lines.filter(|line| !line.is_empty() && !line.starts_with('#')) {
            assert!(roles(line).next().is_some() && !line.ends_with(','), "{line}");
        }
    }
}
