//! How words and sentences are capitalised.

/// The look of one word.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) enum Shape {
    #[default]
    Symbols,
    Digits,
    DigitsAndLetters,
    Lower,
    Capitalised,
    Upper,
}

impl Shape {
    pub(crate) fn of(written: &str) -> Self {
        let (mut lower, mut upper, mut digit) = (false, 0, false);
        for character in written.chars() {
            lower |= character.is_lowercase();
            upper += usize::from(character.is_uppercase());
            digit |= character.is_ascii_digit();
        }
        match (digit, lower, upper) {
            (false, false, 0) => Self::Symbols,
            (true, false, 0) => Self::Digits,
            (true, ..) => Self::DigitsAndLetters,
            (false, true, 0) => Self::Lower,
            (false, false, 2..) => Self::Upper,
            (false, ..) => Self::Capitalised,
        }
    }
}

/// The habit of a whole sentence, which decides how much a capital letter says about a word.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Casing {
    Ordinary,
    Lower,
    Headline,
    Upper,
}

impl Casing {
    /// Judges a sentence by the shape and length of each word.
    pub(crate) fn of(words: impl Iterator<Item = (Shape, usize)>) -> Self {
        let (mut lower, mut capitalised, mut upper, mut any_capital) = (0, 0, 0, false);
        for (place, (shape, length)) in words.enumerate() {
            any_capital |= matches!(shape, Shape::Capitalised | Shape::Upper);
            // Short words stay small in headlines, and any sentence may open with a capital.
            match shape {
                Shape::Upper => upper += 1,
                Shape::Lower if length > 3 => lower += 1,
                Shape::Capitalised if length > 3 && place > 0 => capitalised += 1,
                _ => {}
            }
        }
        if !any_capital {
            Self::Lower
        } else if upper > 2 * (lower + capitalised).max(1) {
            Self::Upper
        } else if capitalised >= (3 * lower).max(2) {
            Self::Headline
        } else {
            Self::Ordinary
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_four_habits_are_told_apart() {
        for (sentence, casing) in [
            ("Oil prices fall in New York today", Casing::Ordinary),
            ("oil prices fall 😷 بخار", Casing::Lower),
            ("Oil Prices Fall in the US", Casing::Headline),
            ("OIL PRICES FALL again", Casing::Upper),
        ] {
            let words = sentence.split(' ').map(|word| (Shape::of(word), word.len()));
            assert_eq!(Casing::of(words), casing, "{sentence}");
        }
    }
}
