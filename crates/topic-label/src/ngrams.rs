//! Counts the runs of words that could be names.

use hashbrown::HashMap;

use crate::WordClass;
use crate::posts::{PostList, StoredWord};

/// The most words in a name.
pub(crate) const LONGEST_NAME: usize = 4;

/// Longer runs are counted only to see that a name would break off in the middle of one.
const LONGEST: usize = LONGEST_NAME + 1;

/// The spellings of a run of words.
pub(crate) type Ngram = [Option<u32>; LONGEST];

/// How one topic's posts use a run of words.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Usage<'a> {
    /// Posts that hold it.
    pub(crate) posts: u32,
    /// Those in which it reads as a noun phrase.
    pub(crate) as_noun_phrase: u32,
    pub(crate) example: &'a [StoredWord],
    last_post: usize,
}

/// Every run in the posts that starts and ends on a word of substance.
pub(crate) fn count(list: &PostList) -> HashMap<Ngram, Usage<'_>> {
    let mut usages = HashMap::new();
    for (post, words) in list.iter() {
        for start in (0..words.len()).filter(|&start| has_substance(&words[start])) {
            let mut ngram = [None; LONGEST];
            for (last, word) in words[start..]
                .iter()
                .take(LONGEST)
                .take_while(|word| word.written.is_some())
                .enumerate()
            {
                ngram[last] = word.written;
                if !has_substance(word) {
                    continue;
                }
                let example = &words[start..=start + last];
                let usage = usages.entry(ngram).or_insert(Usage {
                    posts: 0,
                    as_noun_phrase: 0,
                    example,
                    last_post: usize::MAX,
                });
                if std::mem::replace(&mut usage.last_post, post) != post {
                    usage.posts += 1;
                    usage.as_noun_phrase += u32::from(is_noun_phrase(example));
                }
            }
        }
    }
    usages
}

/// A stop word has substance only within a name, as `new` has in `new york`.
fn has_substance(word: &StoredWord) -> bool {
    word.term.is_some() || word.class == WordClass::Name
}

fn is_noun_phrase(words: &[StoredWord]) -> bool {
    use WordClass::{Adjective, Name, Noun, Untagged, Verb};
    match words {
        // Taggers take the `buying` of `panic buying` for a verb as often as for a noun.
        [first, last] if last.class == Verb => matches!(first.class, Noun | Adjective),
        [first, .., last] => {
            first.class != WordClass::Other && matches!(last.class, Noun | Name | Untagged)
        }
        [only] => matches!(only.class, Noun | Name | Untagged),
        [] => false,
    }
}
