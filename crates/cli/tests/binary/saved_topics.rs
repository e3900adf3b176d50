//! `score --topic-model`.

use serde_json::{Value, json};

use crate::support::{fail, folder_with, lines, read, succeed};

const ODD_POSTS: &str = "\
    [removed]\n\
    Hospital beds and nurses. I am a bot, and this action was performed automatically.\n\
    https://example.org\n\
    مچھر مار سپرے 😷\n";

#[test]
fn score_gives_each_post_the_topic_that_analyze_gives_it() {
    let files = [("odd.txt", ODD_POSTS), ("edits.txt", "1: Renamed\nmerge 2, 3\nhide 4\n")];
    let folder = folder_with(&files);
    let folder = folder.path();
    succeed(folder, "analyze SAMPLE odd.txt --out out --topics 6 --topic-edits edits.txt");
    let scored = lines(folder, "score SAMPLE odd.txt --topic-model out/topics.tmood");
    let scored = Vec::from_iter(scored.iter().map(|row| json!([row["topic"], row["topic_name"]])));

    let table = read(folder, "out/posts.csv");
    let mut table = csv::Reader::from_reader(table.as_bytes());
    let topic = table.headers().unwrap().iter().position(|name| name == "topic").unwrap();
    let analysed = Vec::from_iter(table.records().map(Result::unwrap).map(|row| {
        row[topic].parse().map_or(json!([null, null]), |id: u64| json!([id, &row[topic + 1]]))
    }));
    assert_eq!(scored, analysed);
    assert!(scored.contains(&json!([1, "Renamed"])));
    assert_eq!(scored[620..623], vec![json!([null, null]); 3]);
}

#[test]
fn the_topic_is_null_where_there_is_none_and_absent_without_a_model() {
    let folder = folder_with(&[("new.txt", "Zyx\n")]);
    let folder = folder.path();
    succeed(folder, "analyze SAMPLE --out out --topics 2 --emotion none");
    let topic = |options| lines(folder, options)[0].get("topic").cloned();
    assert_eq!(topic("score new.txt --topic-model out/topics.tmood"), Some(Value::Null));
    assert_eq!(topic("score new.txt"), None);
    assert!(fail(folder, "score new.txt --topic-model out/posts.csv").contains("posts.csv"));
}
