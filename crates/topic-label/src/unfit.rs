//! What cannot be a name.

/// A word with more digits may be somebody's number.
const MOST_DIGITS: usize = 6;

pub(crate) struct Unfit {
    profanity: Vec<&'static str>,
    vague: Vec<&'static str>,
}

impl Unfit {
    pub(crate) fn new() -> Self {
        let entries = |file: &'static str| {
            file.lines()
                .filter(|line| !line.starts_with('#'))
                .flat_map(str::split_whitespace)
                .collect()
        };
        Self {
            profanity: entries(include_str!("../data/profanity.txt")),
            vague: entries(include_str!("../data/vague.txt")),
        }
    }

    pub(crate) fn rules_out(&self, name: &str) -> bool {
        let name = name.to_lowercase();
        self.vague.contains(&name.as_str())
            || name.split(|letter: char| !letter.is_alphanumeric()).any(|word| {
                self.is_profane(word) || word.matches(char::is_numeric).count() > MOST_DIGITS
            })
    }

    fn is_profane(&self, word: &str) -> bool {
        self.profanity.iter().any(|entry| {
            let stem = entry.trim_matches('*');
            match (entry.starts_with('*'), entry.ends_with('*')) {
                (true, true) => word.contains(stem),
                (true, false) => word.ends_with(stem),
                (false, true) => word.starts_with(stem),
                (false, false) => word == stem,
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn compounds_are_caught_and_innocent_words_are_not() {
        let unfit = Unfit::new();
        for name in [
            "Fucking idiots",
            "total bullshit",
            "half-ass plan",
            "clusterfuck",
            "حرامی لوگ",
            "post",
        ] {
            assert!(unfit.rules_out(name), "{name}");
        }
        for name in [
            "assistance",
            "Scunthorpe hospital",
            "cocktail",
            "Pakistan",
            "Niger",
            "flame retardant",
            "post office",
            "بخار",
        ] {
            assert!(!unfit.rules_out(name), "{name}");
        }
    }
}
