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
fn every_shape_of_json_gives_the_same_posts() {
    let (a, b) =
        (r#"{"id":1,"text":"a \"]} \\"}"#, r#"{"id":2,"text":"بخار 😷","x":[{"y":NaN},],}"#);
    let clean = read("a.jsonl", format!("{a}\n{b}")).posts();
    assert_eq!((clean[0].text.as_str(), clean[1].text.as_str()), ("a \"]} \\", "بخار 😷"));
    for shape in [
        "[A,B]",
        "\u{FEFF} [\r\n A,\r\n B,\r\n]\r\n",
        "[A]\n[B]",
        "[[A],[],[B]]",
        "AB",
        "A\nB,",
        "A,\nB,\n",
        r#"{"count":2,"tags":["x",{}],"harvest":[A,B],"next":null}"#,
        r#"{"message":"ok","data":[A,B]}"#,
        r#"{"response":{"train":[A],"users":[{"id":3}],"test":[B]}}"#,
        "{\"tweets\":[A]}\n{\"tweets\":[]}\n{\"tweets\":[B]}",
    ] {
        let compact = shape.replace('A', a).replace('B', b);
        for content in [compact.replace("{\"", "{\n  \""), compact] {
            assert_eq!(read("a.txt", &content).posts(), clean, "{content}");
        }
    }
}

#[test]
fn a_post_with_replies_is_one_post_and_a_list_of_strings_is_many() {
    let thread = r#"{"text":"mine","comments":[{"text":"theirs"}]}"#;
    assert_eq!(read("a.json", thread).texts(), [Ok("mine")]);
    assert_eq!(read("a.json", r#"["fever", "😷"]"#).texts(), [Ok("fever"), Ok("😷")]);
    assert_refused("a.json", r#"[["id","fever"]]"#, &ReadOptions::new(), &["not a JSON object"]);
    assert_eq!(read("a.json", "[]").rows, []);
}

#[test]
fn a_bad_item_costs_one_row_and_keeps_its_line() {
    let outcome = read("a.json", "[\n{\"text\":a},\nnull,\n{\n\"text\":\"b\"},\n{\"id\":1}]");
    let rows = outcome.rows.iter().map(|row| (row.line, row.post.is_ok()));
    assert!(rows.eq([(2, false), (3, false), (4, true), (6, false)]));
}

#[test]
fn a_broken_first_line_costs_one_row_wherever_it_breaks() {
    let record = r#"{"id":1,"text":"a"}"#;
    for length in 2..record.len() {
        let outcome = read("a.jsonl", format!("{}\n{record}\n{record}", &record[..length]));
        assert!(matches!(outcome.texts()[..], [Err(_), Ok("a"), Ok("a")]), "{length}");
    }
}

#[test]
fn a_document_that_breaks_off_is_an_error_with_its_line() {
    for rest in [
        "",
        "{\"text\":\"b",
        "{\"text\":\"b},\n{\"text\":\"c\"}]",
        "{\"text\":\"b\"\n{\"text\":\"c\"}]",
    ] {
        let content = format!("[{{\"text\":\"a\"}},\n{rest}");
        assert_refused("a.json", content, &ReadOptions::new(), &["line 2", "cut short or broken"]);
    }
}
