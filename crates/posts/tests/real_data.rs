//! Real files, read with no options.

#![cfg(test)]

use std::path::PathBuf;

use topicmood_posts::{Notice, Post, PostReader, PostsError, ReadOptions};

fn open(name: &str) -> Result<PostReader, PostsError> {
    let folder = std::env::var_os("TOPICMOOD_DATA").expect("TOPICMOOD_DATA is set");
    ReadOptions::new().open(PathBuf::from(folder).join(name))
}

fn posts(reader: &mut PostReader) -> Vec<Post> {
    reader.map(|row| row.unwrap().post.unwrap()).collect()
}

fn first_and_last_day(posts: &[Post]) -> [String; 2] {
    let times = || posts.iter().map(|post| post.time.unwrap());
    [times().min(), times().max()].map(|time| time.unwrap().strftime("%F").to_string())
}

#[test]
#[ignore = "needs TOPICMOOD_DATA"]
fn corona_is_utf8_with_day_first_dates_and_no_id() {
    let mut train = open("corona/train.csv.gz").unwrap();
    let columns = train.columns();
    assert_eq!((columns.text.as_deref(), columns.id.as_deref()), (Some("OriginalTweet"), None));
    let train_posts = posts(&mut train);
    assert_eq!(train_posts.len(), 41_157);
    assert_eq!(first_and_last_day(&train_posts), ["2020-03-16", "2020-04-14"]);
    assert!(matches!(train.notices()[..], [Notice::ReplacedBytes { rows: 4, .. }]));
    let test_posts = posts(&mut open("corona/test.csv.gz").unwrap());
    assert_eq!(first_and_last_day(&test_posts), ["2020-03-02", "2020-03-16"]);
}

#[test]
#[ignore = "needs TOPICMOOD_DATA"]
fn every_row_of_the_corpora_is_a_post_with_its_fields() {
    // Each file's rows, and whether they have an id and a time, and a label.
    for (name, rows, is_stamped, is_labelled) in [
        ("reddit-states/comments.jsonl.gz", 237_085, true, false),
        ("dengue/tweets.jsonl.gz", 4951, true, false),
        ("exports/twint.csv.gz", 949, true, false),
        ("exports/twitter-v2-flat.jsonl.gz", 100, true, false),
        ("covid-tweets/unlabelled.jsonl.gz", 90_000, false, false),
        ("tweeteval-sentiment/train.jsonl.gz", 47_445, false, true),
        ("goemotions-ekman/dev.jsonl.gz", 4946, false, true),
        ("india-emotion/all.jsonl.gz", 3090, false, true),
        ("urdu-emotion/train.jsonl.gz", 2474, false, true),
        ("urdu-sentiment/half.jsonl.gz", 490, false, true),
    ] {
        let mut reader = open(name).unwrap();
        let posts = posts(&mut reader);
        assert_eq!((posts.len(), reader.notices()), (rows, vec![]), "{name}");
        for post in posts {
            let fields = [post.id.is_some(), post.time.is_some(), post.label.is_some()];
            assert_eq!(fields, [is_stamped, is_stamped, is_labelled], "{name}");
        }
    }
}

#[test]
#[ignore = "needs TOPICMOOD_DATA"]
fn flattened_retweets_have_the_original_text() {
    let mut reposts = posts(&mut open("exports/twitter-v2-flat.jsonl.gz").unwrap());
    reposts.retain(|post| post.is_repost);
    assert_eq!(reposts.len(), 47);
    assert!(reposts.iter().all(|post| !post.text.starts_with("RT @")));
}

#[test]
#[ignore = "needs TOPICMOOD_DATA"]
fn a_broken_line_of_a_stream_dump_costs_one_row() {
    let reader = open("exports/twitter-v2-stream-one-bad-line.jsonl.gz").unwrap();
    let are_posts: Vec<_> = reader.map(|row| row.unwrap().post.is_ok()).collect();
    assert_eq!(are_posts, [true, true, true, true, true, true, true, false]);
}

#[test]
#[ignore = "needs TOPICMOOD_DATA"]
fn retweets_in_a_page_get_their_text_from_its_includes() {
    let posts = posts(&mut open("exports/twitter-v2-pages.jsonl.gz").unwrap());
    assert_eq!(posts.len(), 100);
    assert!(posts.iter().any(|post| post.is_repost));
    assert!(posts.iter().all(|post| post.time.is_some() && !post.text.starts_with("RT @")));
}

#[test]
#[ignore = "needs TOPICMOOD_DATA"]
fn pushshift_comments_are_dated_and_the_deleted_ones_are_empty() {
    let posts = posts(&mut open("exports/pushshift-RC_2006-01.bz2").unwrap());
    assert_eq!(first_and_last_day(&posts), ["2006-01-01", "2006-01-31"]);
    let deleted = posts.iter().filter(|post| post.is_deleted && post.text.is_empty());
    assert_eq!((posts.len(), deleted.count()), (3666, 528));
}

#[test]
#[ignore = "needs TOPICMOOD_DATA"]
fn the_urdu_workbook_has_its_texts_and_labels() {
    let posts = posts(&mut open("exports/urdu-tweets.xlsx").unwrap());
    let labelled = posts.iter().filter(|post| post.label.is_some());
    assert_eq!((posts.len(), labelled.count()), (1540, 680));
}
