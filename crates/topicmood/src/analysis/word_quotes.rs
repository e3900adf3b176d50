//! A small pool of posts from which every word of the clouds can be shown in use.

use hashbrown::HashMap;
use topicmood_trends::Words;

use super::json;
use super::ledger::Ledger;
use super::weighted_words::Uses;
use crate::Error;

const QUOTES_PER_WORD: usize = 3;

/// Fills in the quotes of `words` from the explained documents, until they take `bytes`.
///
/// The rarest words choose first, since their posts serve the common words too.
pub(super) fn choose(
    words: &mut Words,
    explained: &[(usize, Uses)],
    mut bytes: usize,
    ledger: &Ledger,
) -> Result<(), Error> {
    let ids: HashMap<&str, usize> =
        words.words.iter().map(|word| word.word.as_str()).zip(0..).collect();
    let mut posts_of = vec![Vec::new(); ids.len()];
    let mut words_of = Vec::new();
    for (post, (_, uses)) in explained.iter().enumerate() {
        let mut own: Vec<usize> =
            uses.iter().filter_map(|(word, _)| ids.get(word.as_str()).copied()).collect();
        own.sort_unstable();
        own.dedup();
        own.iter().for_each(|&word| posts_of[word].push(post));
        words_of.push(own);
    }
    drop(ids);
    let mut by_rarity: Vec<usize> = (0..posts_of.len()).collect();
    by_rarity.sort_by_key(|&word| posts_of[word].len());

    let mut is_quoted = vec![false; explained.len()];
    let turns =
        (1..=QUOTES_PER_WORD).flat_map(|wanted| by_rarity.iter().map(move |&word| (wanted, word)));
    for (wanted, word) in turns {
        let is_lacking = |&&word: &&usize| words.words[word].quotes.len() < wanted;
        if !is_lacking(&&word) {
            continue;
        }
        // Serving most would favour lists of hashtags, so a few are as good as many.
        let unquoted = posts_of[word].iter().filter(|&&post| !is_quoted[post]).take(20);
        let Some(&post) =
            unquoted.max_by_key(|&&post| words_of[post].iter().filter(is_lacking).count().min(3))
        else {
            continue;
        };
        let quote = ledger.plain_example(explained[post].0)?;
        let Some(left) = bytes.checked_sub(json::size(&quote)) else { break };
        (bytes, is_quoted[post]) = (left, true);
        words_of[post].iter().for_each(|&word| words.words[word].quotes.push(words.quotes.len()));
        words.quotes.push(quote);
    }

    // The most negative, the middle one and the most positive.
    let intensity = |quote: &usize| words.quotes[*quote].intensity.unwrap_or(0.0);
    for quotes in words.words.iter_mut().map(|word| &mut word.quotes) {
        quotes.sort_by(|a, b| intensity(a).total_cmp(&intensity(b)));
        if let [first, _, _, .., last] = quotes[..] {
            *quotes = vec![first, quotes[quotes.len() / 2], last];
        }
    }
    Ok(())
}
