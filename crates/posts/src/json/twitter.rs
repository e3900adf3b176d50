//! Twitter cuts the `text` of long tweets and of retweets, and keeps the whole of it elsewhere.

use super::value::{Members, Value};

/// The fields in which a tweet's text may have been cut.
pub(super) fn is_text_field(name: &str) -> bool {
    matches!(name, "text" | "full_text")
}

/// The tweet that this one repeats, in API v1.1 or in flattened v2.
pub(super) fn retweeted<'a>(tweet: &Members<'a>) -> Option<Members<'a>> {
    tweet.get("retweeted_status").and_then(Value::members).or_else(|| {
        let references = tweet
            .get("referenced_tweets")
            .or_else(|| tweet.get("data").and_then(Value::members)?.get("referenced_tweets"));
        let references = references?.members()?;
        references.iter().filter_map(|(_, reference)| reference.members()).find(|reference| {
            reference.get("type").and_then(Value::text).is_some_and(|kind| kind == "retweeted")
        })
    })
}

/// The uncut text, where the tweet has it apart from `text`.
pub(super) fn full_text<'a>(tweet: &Members<'a>) -> Option<Value<'a>> {
    let nested = |parent, key| tweet.get(parent)?.members()?.get(key).filter(Value::is_string);
    nested("extended_tweet", "full_text")
        .or_else(|| nested("note_tweet", "text"))
        .or_else(|| tweet.get("full_text").filter(Value::is_string))
}
