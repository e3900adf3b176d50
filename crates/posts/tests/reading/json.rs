use topicmood_posts::{Fault, Notice, ReadOptions};

use crate::{assert_refused, read, try_read};

#[test]
fn a_retweet_has_the_full_text_and_is_marked() {
    let records = r#"{"text":"RT @a: jab was not…","retweeted_status":{"full_text":"jab was not painful"}}
        {"text":"RT…","retweeted_status":{"text":"cut…","extended_tweet":{"full_text":"whole"}}}
        {"text":"RT…","referenced_tweets":[{"type":"quoted"},{"type":"retweeted","text":"v2"}]}
        {"text":"RT @a: only an id","referenced_tweets":[{"type":"retweeted","id":"1"}]}
        {"text":"long…","extended_tweet":{"full_text":"long post"},"retweeted_status":null}
        {"text":"my reply","referenced_tweets":[{"type":"replied_to","text":"theirs"}]}"#;
    let posts = read("a.jsonl", records).posts();
    let found: Vec<_> = posts.iter().map(|post| (post.text.as_str(), post.is_repost)).collect();
    let reposts = ["jab was not painful", "whole", "v2", "RT @a: only an id"];
    assert_eq!(found[..4], reposts.map(|text| (text, true)));
    assert_eq!(found[4..], [("long post", false), ("my reply", false)]);
}

#[test]
fn a_lone_surrogate_becomes_one_replacement_character() {
    let records = r#"{"text":"ill \ud83d"}
        {"text":"\ude37 \ud83d\n\ud83d\ude37 \u0628خار","\ud83d":"\ud83d"}"#;
    let texts = [Ok("ill \u{FFFD}"), Ok("\u{FFFD} \u{FFFD}\n😷 بخار")];
    assert_eq!(read("a.jsonl", records).texts(), texts);
}

#[test]
fn numbers_as_ids_keep_every_digit() {
    let ids = ["9007199254740993", "9007199254740992", "123456789012345678901234567890"];
    let records = ids.map(|id| format!("{{\"id\": {id}, \"body\": \"a\"}}\n")).concat();
    let found: Vec<_> = read("a", records).posts().into_iter().filter_map(|post| post.id).collect();
    assert_eq!(found, ids);
}

#[test]
fn bad_records_are_faults_and_reading_goes_on() {
    let records = "{\"delete\":1}\n{\"text\":\"cut\n\n7\n{\"text\":[1]}\n{\"text\":null}\n\
        {\"Text\":\"last\",\"id\":4}";
    let outcome = read("a.jsonl", records);
    let texts = outcome.texts();
    assert_eq!(texts[0], Err(Fault::NoText("text".into())));
    assert!(matches!(texts[1..3], [Err(Fault::InvalidJson(_)), Err(Fault::InvalidJson(_))]));
    assert_eq!(texts[3..], [Err(Fault::NotText("text".into())), Ok(""), Ok("last")]);
    let last = &outcome.rows[5];
    assert_eq!((last.number, last.line), (6, 7));
    assert_eq!(last.post.as_ref().unwrap().id.as_deref(), Some("4"));
}

#[test]
fn dots_lead_to_nested_fields() {
    let records = r#"{"a":{"b":{"words":"one"}},"place":null,"x.y":"flat"}
        {"a":{"b":{"words":"two"}},"place":{"names":["Lahore"]}}"#;
    assert_refused("a.jsonl", records, &ReadOptions::new(), &["`a.b`, `place`", "--text-column"]);
    let options = ReadOptions::new().text_column("a.b.words").id_column("x.y");
    let outcome = try_read("a.jsonl", records, &options.clone().group_column("place.names.0"));
    let posts = outcome.unwrap().posts();
    assert_eq!((posts[0].text.as_str(), posts[0].id.as_deref()), ("one", Some("flat")));
    assert_eq!((&posts[0].group, posts[1].group.as_deref()), (&None, Some("Lahore")));
    let mistyped = try_read("a.jsonl", records, &options.group_column("place.nmae")).unwrap();
    assert_eq!(mistyped.notices, [Notice::EmptyColumn("--group-column")]);
}

#[test]
fn json_in_other_shapes_is_refused_by_name() {
    for (content, phrase) in [
        ("[{\"text\":\"a\"},{\"text\":\"b\"}]", "JSON array"),
        ("[\n  {\"text\":\"a\"},\n  {\"text\":\"b\"}\n]", "JSON array"),
        ("{\n  \"text\": \"a\"\n}", "several lines"),
        ("{\"data\":[{\"id\":\"1\",\"text\":\"a\"}],\"meta\":{}}", "page of posts"),
        ("{\"text\": \"a\",\n \"id\": 1}", "line 1: not a JSON object"),
    ] {
        for name in ["a.json", "a.txt"] {
            assert_refused(name, content, &ReadOptions::new(), &[phrase]);
        }
    }
}
