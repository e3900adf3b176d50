/// The words that a name never holds.
pub(crate) struct Profanity(Vec<&'static str>);

impl Profanity {
    pub(crate) fn new() -> Self {
        let lines = include_str!("../data/unfit-for-names.txt").lines();
        Self(lines.filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace).collect())
    }

    pub(crate) fn is_in(&self, text: &str) -> bool {
        let text = text.to_lowercase();
        let mut words = text.split(|letter: char| !letter.is_alphanumeric());
        words.any(|word| {
            self.0.iter().any(|entry| {
                let stem = entry.trim_matches('*');
                match (entry.starts_with('*'), entry.ends_with('*')) {
                    (true, true) => word.contains(stem),
                    (true, false) => word.ends_with(stem),
                    (false, true) => word.starts_with(stem),
                    (false, false) => word == stem,
                }
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn compounds_are_caught_and_innocent_words_are_not() {
        let profanity = Profanity::new();
        for text in
            ["Fucking idiots", "total bullshit", "half-ass plan", "clusterfuck", "حرامی لوگ"]
        {
            assert!(profanity.is_in(text), "{text}");
        }
        for text in [
            "assistance",
            "Scunthorpe hospital",
            "cocktail",
            "Pakistan",
            "Niger",
            "flame retardant",
            "بخار",
        ] {
            assert!(!profanity.is_in(text), "{text}");
        }
    }
}
