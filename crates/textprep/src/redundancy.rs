//! Posts that add nothing to a corpus: copies, retweets, placeholders and bots' notices.

use std::hash::Hasher;

use siphasher::sip128::{Hasher128, SipHasher13};
use topicmood_core::{TokenKind, Tokens};

/// A 128-bit hash of what a post says, the same on every machine and in every run.
///
/// Posts have the same fingerprint if they differ only in case, spacing, punctuation, links,
/// mentions or a leading `RT @name:`. So do all posts that have nothing else.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fingerprint(u128);

impl Fingerprint {
    /// The fingerprint of a lexed post.
    pub fn of(tokens: &Tokens) -> Self {
        let mut hasher = SipHasher13::new();
        for token in tokens.iter().skip(retweet_prefix_length(tokens)) {
            match token.kind {
                TokenKind::Link | TokenKind::Mention | TokenKind::Punctuation => {}
                TokenKind::Emoji | TokenKind::Emoticon => hasher.write(token.form.as_bytes()),
                // `1,000` is `1000`, but `1.5` is not `15`.
                TokenKind::Number => {
                    token.form.split(',').for_each(|piece| hasher.write(piece.as_bytes()))
                }
                // `don't` is `dont`.
                _ => {
                    let pieces = token.form.as_bytes().split(u8::is_ascii_punctuation);
                    pieces.for_each(|piece| hasher.write(piece));
                }
            }
        }
        let hash = hasher.finish128();
        Self(u128::from(hash.h1) << 64 | u128::from(hash.h2))
    }

    /// The hash as a number.
    pub fn value(self) -> u128 {
        self.0
    }
}

/// Whether a post starts with `RT @name`.
pub fn is_retweet(tokens: &Tokens) -> bool {
    retweet_prefix_length(tokens) > 0
}

/// The number of tokens up to the last name of `RT @a: RT @b:`.
fn retweet_prefix_length(tokens: &Tokens) -> usize {
    let mut marks =
        tokens.iter().enumerate().filter(|(_, token)| token.kind != TokenKind::Punctuation);
    let mut length = 0;
    while marks.next().is_some_and(|(_, token)| token.form == "rt")
        && let Some((index, name)) = marks.next()
        && name.kind == TokenKind::Mention
    {
        length = index + 1;
    }
    length
}

/// Whether the text is only what Reddit leaves in place of a post that is gone.
pub fn is_placeholder(text: &str) -> bool {
    const NOTES: [&str; 5] =
        ["deleted", "removed", "deleted by user", "removed by reddit", "removed by moderator"];
    let note = text.trim().strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    note.is_some_and(|note| NOTES.iter().any(|known| note.trim().eq_ignore_ascii_case(known)))
}

/// Whether a post is signed by a bot, as Reddit's moderation and summary bots sign theirs. The
/// signature must be a clause of its own: a person who is taken for a bot has written none.
pub fn is_bot_notice(tokens: &Tokens) -> bool {
    const SIGNATURES: [&[&str]; 5] = [
        &["", "i", "am", "a", "bot"],
        &["", "i'm", "a", "bot"],
        &["boop", "i", "am", "a", "bot"],
        &["boop", "i'm", "a", "bot"],
        &["this", "action", "was", "performed", "automatically"],
    ];
    // A break is an empty word. Bots set their signature in small print, with a `^` before each word.
    let mut recent = [""; 5];
    tokens.iter().filter(|token| !token.form.starts_with('^')).any(|token| {
        let word = if token.kind == TokenKind::Word { token.form } else { "" };
        recent = [recent[1], recent[2], recent[3], recent[4], word];
        matches!(word, "bot" | "automatically")
            && SIGNATURES.iter().any(|signature| recent.ends_with(signature))
    })
}
