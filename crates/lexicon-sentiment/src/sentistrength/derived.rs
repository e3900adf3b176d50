//! SentiStrength's tables, made from the lists that we may ship.

use std::collections::BTreeMap;

use super::SentiStrengthTables;
use crate::list_file::built_in;
use crate::post::{self, lexed};
use crate::{summed, vader};

/// The mean ratings from which a positive word has strength 2, 3, 4 and 5.
const POSITIVE_STEPS: [f64; 4] = [1.5, 2.6, 3.3, 4.5];
/// The same for a negative word.
const NEGATIVE_STEPS: [f64; 4] = [0.9, 2.1, 2.8, 4.0];

impl SentiStrengthTables {
    /// Tables made from the open lists, with nothing from the original's.
    ///
    /// A word's strength comes from the mean of its ratings in AFINN and in our VADER's list, or is
    /// -2 if only Bing lists it, as negative. Idioms, negators, emoticons and emoji are VADER's.
    pub fn derived() -> Self {
        let mut tables = Self { is_derived: true, ..Self::empty() };
        let mut ratings: BTreeMap<_, _> = vader::ratings().collect();
        for (entry, afinn) in summed::afinn_entries() {
            // A zero in our VADER's list says that the word is seldom meant as a feeling.
            let mean =
                |vader: &mut f64| *vader = if *vader == 0.0 { 0.0 } else { vader.midpoint(afinn) };
            ratings.entry(entry).and_modify(mean).or_insert(afinn);
        }
        for (entry, _) in summed::bing_entries().filter(|(_, value)| *value < 0.0) {
            ratings.entry(entry).or_insert(-NEGATIVE_STEPS[0]);
        }
        for (entry, rating) in ratings {
            let is_drawn = !entry.starts_with(char::is_alphanumeric);
            let is_plain = entry.bytes().all(|byte| byte.is_ascii_lowercase());
            if is_drawn || (!is_plain && lexed(entry).iter().any(|token| post::is_face(token.kind)))
            {
                tables.add_emoticon(entry, i8::from(rating > 0.0) - i8::from(rating < 0.0));
            } else {
                tables.replace(entry, strength(rating));
            }
        }
        vader::negators().for_each(|negator| tables.change(negator, |term| term.negates = true));
        for (role, entries) in built_in(include_str!("../../data/sentistrength.tsv")) {
            for entry in &entries.split(", ").flat_map(spelled_out).collect::<Vec<_>>() {
                match role.split_once(' ').map(|(role, number)| (role, number.parse().ok())) {
                    Some(("booster", boost)) => {
                        tables.change(entry, |term| (term.boost, term.strength) = (boost, 0))
                    }
                    Some((_, strength)) => tables.replace(entry, strength.unwrap_or(0)),
                    None => tables.change(entry, |term| term.asks = true),
                }
            }
        }
        tables.add_miss();
        tables
    }
}

/// `a|b c` is `a c` and `b c`.
fn spelled_out(pattern: &str) -> Vec<String> {
    let Some((first, rest)) = pattern.split_once(' ') else {
        return pattern.split('|').map(String::from).collect();
    };
    let endings = spelled_out(rest);
    let phrases =
        first.split('|').map(|word| endings.iter().map(move |end| format!("{word} {end}")));
    phrases.flatten().collect()
}

fn strength(rating: f64) -> i8 {
    let (steps, sign) = if rating > 0.0 { (POSITIVE_STEPS, 1) } else { (NEGATIVE_STEPS, -1) };
    sign * (1 + steps.iter().filter(|&&step| rating.abs() >= step).count() as i8)
}
