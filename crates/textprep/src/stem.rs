//! Stems of English and Urdu words.

use std::borrow::Cow;

use rust_stemmers::{Algorithm, Stemmer};

/// The stem of a token's form: by Snowball for English, and by [`stem_urdu`] for Urdu.
///
/// ```
/// use topicmood_textprep::stem;
///
/// assert_eq!([stem("vaccines"), stem("مریضوں")], ["vaccin", "مریض"]);
/// ```
pub fn stem(form: &str) -> Cow<'_, str> {
    match form.chars().next_back() {
        Some('\u{600}'..='\u{6FF}') => stem_urdu(form).into(),
        _ if is_its_own_stem(form) => form.into(),
        _ => Stemmer::create(Algorithm::English).stem(form),
    }
}

/// Whether a form ends as no suffix of Snowball's does, and lacks the `'` and `Y` that it rewrites
/// anywhere. Snowball is slow to find that out, and it is so of most names and tags.
fn is_its_own_stem(form: &str) -> bool {
    let may_have_suffix = matches!(
        form.as_bytes(),
        [.., b's' | b'y' | b'e' | b'i']
            | [.., b'e', b'd' | b'r']
            | [.., b'n', b'g' | b't']
            | [.., b'o', b'n' | b'r']
            | [.., b'a' | b'u' | b'l', b'l']
            | [.., b's', b'm']
            | [.., b'i', b'c']
    );
    !may_have_suffix && !form.bytes().any(|byte| byte == b'\'' || byte == b'Y')
}

/// An Urdu form without its ending of number and case. The stemmer is light: it leaves prefixes,
/// derivations, the feminine `ی` and Arabic broken plurals alone, and at least two letters.
///
/// ```
/// use topicmood_textprep::stem_urdu;
///
/// assert_eq!(["بچہ", "بچے", "بچوں"].map(stem_urdu), ["بچ"; 3]);
/// assert_eq!(["دوا", "دوائیں", "دواؤں"].map(stem_urdu), ["دوا"; 3]);
/// ```
pub fn stem_urdu(form: &str) -> &str {
    let without = |word, endings: &[&str], shortest: usize| {
        let stem = endings.iter().find_map(|ending| str::strip_suffix(word, ending));
        stem.filter(|stem| stem.chars().nth(shortest - 1).is_some())
    };
    let stem = match form.ends_with("یاں") {
        true => without(form, &["اں"], 3),
        // A noun in `ا` keeps it in the plural, and a short one needs it: `دوا` is not `دو`.
        false => (without(form, &["ؤں", "ئوں", "ئیں"], 2)
            .map(|noun| without(noun, &["ا"], 3).unwrap_or(noun)))
        .or_else(|| without(form, &["وں", "یں", "ے", "ہ"], 2))
        .or_else(|| without(form, &["ا"], 3)),
    };
    stem.filter(|_| !is_uninflected(form)).unwrap_or(form)
}

/// Words that only look inflected. Model-written.
#[rustfmt::skip]
fn is_uninflected(form: &str) -> bool {
    matches!(
        form,
        "نہیں" | "کہیں" | "یہیں" | "وہیں" | "ہمیں" | "انہیں" | "انھیں" | "تمہیں" | "تمھیں" | "جنہیں"
        | "کیوں" | "گاؤں" | "پاؤں" | "چھاؤں" | "میاں" | "زمیں" | "یقیں" | "جنوں" | "سکوں" | "بارے"
        | "لیے" | "لئے" | "اللہ" | "کرونا" | "کورونا"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_form_is_spared_snowball_only_if_that_would_leave_it_alone() {
        let (snowball, marks) =
            (Stemmer::create(Algorithm::English), "abcdefghijklmnopqrstuvwxyz'Y9é");
        let longer = |ends: Vec<String>| {
            Vec::from_iter(
                ends.iter().flat_map(|end| marks.chars().map(move |mark| format!("{end}{mark}"))),
            )
        };
        for end in longer(longer(longer(vec![String::new()]))) {
            for start in ["", "y", "hospit", "organiz", "vaccinat", "treatm", "hope"] {
                let form = format!("{start}{end}");
                assert_eq!(stem(&form), snowball.stem(&form));
            }
        }
    }
}
