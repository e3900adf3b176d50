//! Folds the values of a group column into the largest few and "other".

use std::cmp::Reverse;

use hashbrown::HashMap;

use crate::counts::{Counts, Mark};
use crate::frame::{Frame, Role};
use crate::{Group, Groups, SMALL_CELL, Share, Slice};

/// Up to this many values are all listed, however small.
const FEW: usize = 12;

/// Otherwise the largest are, if they are not small: at most this many, or all of a closed list
/// such as a country's provinces.
const LARGEST: usize = 15;
const CLOSED_LIST: usize = 30;

/// Bounds on memory, for a column of free text or ids. Later spellings count as "other".
const MOST_SPELLINGS: usize = 500_000;
const LONGEST_NAME: usize = 80;

const OTHER: &str = "other";

#[derive(Debug, Clone, Default)]
pub(crate) struct Grouped {
    spellings: HashMap<String, u32>,
    posts: Vec<(u32, Mark)>,
}

/// The spellings that are the same value.
#[derive(Default)]
struct Value<'a> {
    posts: u64,
    spellings: Vec<(Reverse<u64>, &'a str, u32)>,
}

impl Grouped {
    pub(crate) fn add(&mut self, value: &str, mark: Mark) {
        let value = value.trim();
        let value =
            &value[..value.char_indices().nth(LONGEST_NAME).map_or(value.len(), |(at, _)| at)];
        if !value.is_empty() {
            let next = self.spellings.len();
            let is_room = next < MOST_SPELLINGS || self.spellings.contains_key(value);
            let spelling = self.spellings.entry_ref(if is_room { value } else { OTHER });
            self.posts.push((*spelling.or_insert(next as u32), mark));
        }
    }

    pub(crate) fn finish(&self, frame: &Frame<'_>) -> Option<Groups> {
        let values = self.values();
        let listed = match values.len() {
            ..2 => return None,
            2..=FEW => values.iter().collect(),
            count => {
                let is_listed = |(rank, (key, value)): &(usize, &(String, Value<'_>))| {
                    let leads = *rank < 5 && value.posts * 50 >= self.posts.len() as u64;
                    key != OTHER && (value.posts >= SMALL_CELL || leads)
                };
                let listed = values.iter().enumerate().filter(is_listed).map(|(_, value)| value);
                listed.take(if count <= CLOSED_LIST { count } else { LARGEST }).collect::<Vec<_>>()
            }
        };
        let mut places = vec![listed.len(); self.spellings.len()];
        for (place, (_, value)) in listed.iter().enumerate() {
            value.spellings.iter().for_each(|&(_, _, spelling)| places[spelling as usize] = place);
        }
        let mut counts = vec![Counts::default(); listed.len() + 1];
        self.posts.iter().for_each(|&(spelling, mark)| counts[places[spelling as usize]].add(mark));

        let grouped = self.posts.len() as u64;
        let groups = counts.iter().enumerate().filter(|(_, counts)| counts.posts > 0);
        let groups = groups.map(|(place, counts)| {
            let name = listed.get(place).and_then(|(_, value)| value.spellings.iter().min());
            let slice = frame.slice(counts, Role::Part);
            Group {
                name: name
                    .map_or(OTHER, |&(_, name, _)| name)
                    .split_whitespace()
                    .collect::<Vec<_>>()
                    .join(" "),
                is_other: name.is_none(),
                share: Share::new(counts.posts, grouped).unwrap_or_default(),
                stands_out: stands_out(&slice),
                slice,
            }
        });
        Some(Groups {
            values: values.len() as u64,
            ungrouped: frame.whole.posts - grouped,
            groups: groups.collect(),
            ..Groups::default()
        })
    }

    /// Each value with its key, largest first.
    fn values(&self) -> Vec<(String, Value<'_>)> {
        let mut posts = vec![0; self.spellings.len()];
        self.posts.iter().for_each(|&(spelling, _)| posts[spelling as usize] += 1);
        let mut values: HashMap<String, Value<'_>> = HashMap::new();
        for (name, &spelling) in &self.spellings {
            let (value, posts) = (values.entry(key(name)).or_default(), posts[spelling as usize]);
            value.posts += posts;
            value.spellings.push((Reverse(posts), name, spelling));
        }
        let mut values: Vec<_> = values.into_iter().collect();
        values.sort_unstable_by(|(a, first), (b, second)| (second.posts, a).cmp(&(first.posts, b)));
        values
    }
}

fn stands_out(slice: &Slice) -> Option<usize> {
    let differences =
        slice.topics.iter().filter_map(|own| Some((own.topic, own.share.difference?)));
    let above = differences.filter(|(_, difference)| difference.is_well_above_zero());
    above.max_by(|(_, a), (_, b)| a.value.total_cmp(&b.value)).map(|(topic, _)| topic)
}

/// A value without its case, spacing, and the punctuation that means nothing. That in `18-24`,
/// `1.5` and `A-` does.
fn key(value: &str) -> String {
    let letters: Vec<char> = value.to_lowercase().chars().collect();
    let is_kept = |at: usize| {
        let are_both = |test: fn(char) -> bool| {
            let is_shown = |letter: &&char| !letter.is_whitespace();
            let (before, after) =
                (letters[..at].iter().rfind(is_shown), letters[at + 1..].iter().find(is_shown));
            before.zip(after).is_some_and(|(&before, &after)| test(before) && test(after))
        };
        match letters[at] {
            '-' => !are_both(char::is_alphabetic),
            '.' | ',' | '_' | '،' | '۔' => are_both(char::is_numeric),
            '\u{200b}'..='\u{200f}' => false,
            letter => !letter.is_whitespace(),
        }
    };
    // Arabic keyboards give other code points for the same Urdu letters.
    let urdu = |at: usize| match letters[at] {
        'ي' => 'ی',
        'ك' => 'ک',
        letter => letter,
    };
    (0..letters.len()).filter(|&at| is_kept(at)).map(urdu).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_means_nothing_is_folded() {
        for (a, b) in [
            ("New York, NY", "new  york ny."),
            ("Khyber-Pakhtunkhwa", "KHYBER PAKHTUNKHWA"),
            ("18-24", "18 - 24"),
            ("كراچي", "کراچی"),
        ] {
            assert_eq!(key(a), key(b));
        }
        for (a, b) in [("A-", "A"), ("A+", "A-"), ("1.5", "15"), ("<18", ">18"), ("🇵🇰", "🇮🇳")]
        {
            assert_ne!(key(a), key(b));
        }
    }
}
