//! Twitter cuts the `text` of long tweets and of retweets, and keeps the whole of it elsewhere.

use super::value::{Members, Value};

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

/// The whole text of a tweet, or of the one that it repeats, if `field` is one that Twitter cuts.
pub(super) fn whole_text<'a>(
    field: &str,
    tweet: &Members<'a>,
    retweeted: Option<&Members<'a>>,
) -> Option<Value<'a>> {
    let text_of = |tweet: &Members<'a>, preferred: &str| {
        let nested = |parent, key| tweet.get(parent)?.members()?.get(key);
        let places = [nested("extended_tweet", "full_text"), nested("note_tweet", "text")];
        let own = [preferred, "full_text", "text"].into_iter().map(|key| tweet.get(key));
        places.into_iter().chain(own).flatten().find(Value::is_string)
    };
    matches!(field, "text" | "full_text").then(|| {
        retweeted
            .and_then(|original| text_of(original, "full_text"))
            .or_else(|| text_of(tweet, field))
    })?
}
