//! From inflected forms to lemmas.

use crate::Tag;
use crate::lexicon::{Entry, Lexicon, uses};

/// Endings and what replaces them, in order of preference, after WordNet's `morphy`.
type Rules = &'static [(&'static str, &'static str)];

const NOUN_RULES: Rules = &[
    ("sses", "ss"),
    ("s", ""),
    ("ies", "y"),
    ("ses", "s"),
    ("xes", "x"),
    ("zes", "z"),
    ("ches", "ch"),
    ("shes", "sh"),
    ("men", "man"),
];
const VERB_RULES: Rules =
    &[("s", ""), ("ies", "y"), ("es", ""), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")];
const DEGREE_RULES: Rules = &[("er", "e"), ("est", "e"), ("er", ""), ("est", "")];

/// Regular spelling, for words that no list holds. The first ending that fits decides.
const PLURAL_GUESSES: Rules = &[
    ("ss", "ss"),
    ("us", "us"),
    ("is", "is"),
    ("as", "as"),
    ("os", "os"),
    ("ics", "ics"),
    ("news", "news"),
    ("sses", "ss"),
    ("viruses", "virus"),
    ("xes", "x"),
    ("ches", "ch"),
    ("shes", "sh"),
    ("cies", "cy"),
    ("ities", "ity"),
    ("ries", "ry"),
    ("s", ""),
];
const VERB_GUESSES: Rules = &[
    ("izing", "ize"),
    ("ising", "ise"),
    ("ating", "ate"),
    ("ized", "ize"),
    ("ised", "ise"),
    ("ated", "ate"),
    ("fied", "fy"),
];

/// Shorter unknown words are mostly acronyms, such as "nhs".
const SHORTEST_GUESS: usize = 5;

impl Lexicon<'_> {
    /// The [`uses`] of the words of which `form` could be a regular inflection.
    pub(crate) fn inflected_uses(&self, form: &str, scratch: &mut String) -> u8 {
        let mut found = 0;
        for (rules, wanted) in
            [(NOUN_RULES, uses::NOUN), (VERB_RULES, uses::VERB), (DEGREE_RULES, uses::ADJECTIVE)]
        {
            if self.push_base(form, rules, wanted, scratch) {
                found |= wanted;
                scratch.clear();
            }
        }
        found
    }

    /// Appends the lemma of `form`. Without `may_guess`, only a listed word can be the result of
    /// removing an ending.
    pub(crate) fn push_lemma(&self, form: &str, tag: Tag, may_guess: bool, out: &mut String) {
        let listed_as = if tag == Tag::ProperNoun { Tag::Noun } else { tag };
        if let Some(lemma) = self.exception(listed_as, form) {
            // "Media" or "Mice" may be a name, but is not the plural of a rare word.
            let fits = tag == listed_as || self.entry(lemma).uses & uses::EVERYDAY_NOUN != 0;
            return out.push_str(if fits { lemma } else { form });
        }
        let is_guessable =
            || may_guess && form.len() >= SHORTEST_GUESS && self.entry(form) == Entry::default();
        let reduced = match tag {
            Tag::Noun => {
                self.push_base(form, NOUN_RULES, uses::NOUN, out)
                    || is_guessable()
                        && (self.push_base(form, NOUN_RULES, uses::VERB, out)
                            || push_guess(form, PLURAL_GUESSES, out))
            }
            Tag::ProperNoun => self.push_base(form, NOUN_RULES, uses::EVERYDAY_NOUN, out),
            Tag::Verb => {
                self.push_base(form, VERB_RULES, uses::VERB, out)
                    || is_guessable()
                        && (self.push_base(form, VERB_RULES, uses::NOUN, out)
                            || push_guess(form, VERB_GUESSES, out)
                            || push_guess(form, PLURAL_GUESSES, out))
            }
            Tag::Adjective => self.push_base(form, DEGREE_RULES, uses::ADJECTIVE, out),
            _ => false,
        };
        if !reduced {
            out.push_str(form);
        }
    }

    /// Appends the first base of `form` that is listed with a `wanted` use, if there is one.
    fn push_base(&self, form: &str, rules: Rules, wanted: u8, out: &mut String) -> bool {
        if !matches!(form.as_bytes(), [.., b'd' | b'g' | b'n' | b'r' | b's' | b't'])
            || form.ends_with("ss")
        {
            return false;
        }
        let start = out.len();
        for (ending, replacement) in rules {
            let Some(stem) = form.strip_suffix(ending) else { continue };
            out.extend([stem, replacement]);
            if stem.len() > 1 && self.entry(&out[start..]).uses & wanted != 0 {
                return true;
            }
            out.truncate(start);
        }
        false
    }
}

fn push_guess(form: &str, rules: Rules, out: &mut String) -> bool {
    let guess = rules
        .iter()
        .find_map(|&(ending, replacement)| Some([form.strip_suffix(ending)?, replacement]));
    guess.map(|parts| out.extend(parts)).is_some()
}
