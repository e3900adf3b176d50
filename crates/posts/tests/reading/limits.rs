use std::io::{self, Cursor, Read};

use topicmood_posts::{
    Fault, Format, MAX_JSON_DEPTH, MAX_POST_BYTES, MAX_RECORD_BYTES, ReadOptions,
};

use crate::{Outcome, read};

#[test]
fn a_post_may_reach_the_limit_but_not_pass_it() {
    let (longest, too_long) = ("a".repeat(MAX_POST_BYTES), "a".repeat(MAX_POST_BYTES + 1));
    let posts = [longest.as_str(), &too_long, "next"];
    for (name, content) in [
        ("a.txt", posts.join("\n")),
        ("a.csv", format!("text\n{}", posts.join("\n"))),
        ("a.json", format!("{posts:?}")),
        ("a.jsonl", posts.map(|post| format!("{{\"text\":\"{post}\"}}\n")).concat()),
    ] {
        let is_as_expected = read(name, content).texts()
            == [Ok(longest.as_str()), Err(Fault::PostTooLong), Ok("next")];
        assert!(is_as_expected, "{name}");
    }
}

#[test]
fn a_record_over_the_limit_costs_one_row() {
    for (format, before, after) in [
        (Format::Csv, "text,other\nfirst,", "\nnext,\n"),
        (Format::Json, "[{\"text\":\"first\",\"other\":\"", "\"},{\"text\":\"next\"}]"),
        (Format::JsonLines, "{\"text\":\"first\",\"other\":\"", "\"}\n{\"text\":\"next\"}"),
    ] {
        let filler = io::repeat(b'x').take(MAX_RECORD_BYTES as u64 + (8 << 20));
        let stream = Cursor::new(before).chain(filler).chain(Cursor::new(after));
        let outcome = Outcome::of(ReadOptions::new().format(format).read(stream, "big").unwrap());
        assert_eq!(outcome.unwrap().texts(), [Err(Fault::RecordTooLong), Ok("next")]);
    }
}

#[test]
fn json_may_reach_the_depth_limit_but_not_pass_it() {
    let nested = |depth: usize| {
        let (open, close) = ("[".repeat(depth - 1), "]".repeat(depth - 1));
        format!("{{\"text\":\"\\\"{{[\",\"other\":{open}{close}}}\n")
    };
    let outcome =
        read("a.jsonl", [MAX_JSON_DEPTH, MAX_JSON_DEPTH + 1, 100_000].map(nested).concat());
    assert_eq!(outcome.texts(), [Ok("\"{["), Err(Fault::TooDeep), Err(Fault::TooDeep)]);
}

#[test]
fn a_list_under_a_key_may_be_longer_than_a_record() {
    let item = format!("{{\"text\":\"a\",\"other\":\"{}\"}},", "x".repeat(1 << 20));
    let count = MAX_RECORD_BYTES / item.len() + 2;
    let content = format!("{{\"posts\":[{}{{\"text\":\"a\"}}]}}", item.repeat(count - 1));
    let reader = ReadOptions::new().format(Format::Json).read(Cursor::new(content), "big");
    assert_eq!(Outcome::of(reader.unwrap()).unwrap().texts(), vec![Ok("a"); count]);
}

#[test]
fn lists_in_lists_are_entered_only_to_the_limit() {
    let (open, close) = ("[".repeat(100_000), "]".repeat(100_000));
    let outcome = read("a.json", format!("[{open}{close},{{\"text\":\"next\"}}]"));
    assert_eq!(outcome.texts(), [Err(Fault::TooDeep), Ok("next")]);
}
