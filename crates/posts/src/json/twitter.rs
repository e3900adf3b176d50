//! Twitter cuts the `text` of long tweets and of retweets, and keeps the whole of it elsewhere.

use std::ops::Range;

use foldhash::HashMap;

use super::value::{Members, Value};

/// The fields that Twitter cuts, and snscrape's names for them.
const CUT_FIELDS: [&str; 4] = ["full_text", "text", "rawContent", "content"];

/// The lists under `includes` in API v2, and the field of a tweet that each fills in.
const INCLUDED: [(&str, &str); 3] =
    [("tweets", "retweeted_status"), ("users", "author"), ("places", "geo")];

/// The tweet that this one repeats, in API v1.1, in snscrape's output or in flattened v2.
pub(super) fn retweeted<'a>(tweet: &Members<'a>) -> Option<Members<'a>> {
    let whole = |key| tweet.get(key)?.object();
    whole("retweeted_status").or_else(|| whole("retweetedTweet")).or_else(|| reference(tweet))
}

fn reference<'a>(tweet: &Members<'a>) -> Option<Members<'a>> {
    let references = tweet.get("referenced_tweets")?.members()?;
    references.iter().filter_map(|(_, reference)| reference.object()).find(|reference| {
        reference.get("type").and_then(Value::text).is_some_and(|kind| kind == "retweeted")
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
        let own = [preferred].into_iter().chain(CUT_FIELDS).map(|key| tweet.get(key));
        places.into_iter().chain(own).flatten().find(Value::is_string)
    };
    CUT_FIELDS.contains(&field).then(|| {
        retweeted
            .and_then(|original| text_of(original, "full_text"))
            .or_else(|| text_of(tweet, field))
    })?
}

/// Where in the text of an answer the object with each id is.
type Places = HashMap<String, Range<usize>>;

/// The places of each of [`INCLUDED`] in an answer of API v2, if it has any.
pub(super) struct Includes(Option<Box<[Places; INCLUDED.len()]>>);

impl Includes {
    /// `answer` is parsed from `text`.
    pub(super) fn new(text: &str, answer: &Members<'_>) -> Self {
        let place = |(_, item): (&str, Value<'_>)| {
            Some((item.object()?.get("id")?.text()?.into_owned(), item.place_in(text)))
        };
        Self(answer.get("includes").and_then(Value::object).map(|includes| {
            Box::new(INCLUDED.map(|(list, _)| {
                let items = includes.get(list).and_then(Value::members);
                items.map(|items| items.iter().filter_map(place).collect()).unwrap_or_default()
            }))
        }))
    }

    /// Gives a tweet the objects that it names by id, as flattening would.
    pub(super) fn link<'a>(&self, text: &'a str, tweet: &mut Members<'a>) {
        let Some(places) = &self.0 else { return };
        let original = reference(tweet).and_then(|reference| reference.get("id"));
        let ids = [original, tweet.get("author_id"), tweet.find("geo.place_id")];
        for (((_, field), places), id) in INCLUDED.into_iter().zip(&**places).zip(ids) {
            if let Some(place) = id.and_then(Value::text).and_then(|id| places.get(&*id)) {
                tweet.set(field, Value::at(text, place.clone()));
            }
        }
    }
}
