//! The shapes that collectors write, with model-written posts.

use topicmood_posts::{Fault, ReadOptions};

use crate::{read, try_read};

const RETWEET: &str = r#"{"id":"1","text":"RT @a: jab was not…","author_id":"7","geo":{"place_id":"p"},"referenced_tweets":[{"type":"retweeted","id":"9"}]}"#;
const INCLUDES: &str = r#""includes":{"tweets":[{"id":"8","text":"quoted"},{"id":"9","text":"jab was…","note_tweet":{"text":"jab was not painful"}}],"users":[{"id":"7","location":"Lahore"}],"places":[{"id":"p","country":"Pakistan"}]}"#;

#[test]
fn twitter_v2_answers_are_joined_with_their_includes_in_every_shape() {
    let page = format!(r#"{{"data":[{RETWEET}],{INCLUDES},"errors":[{{"message":"gone"}}]}}"#);
    for content in [
        format!("{page}\n{{\"meta\":{{\"result_count\":0}}}}\n"),
        format!("[{page}]"),
        page.replace(",\"", ",\n  \""),
        format!(r#"{{"data":{RETWEET},{INCLUDES}}}"#),
    ] {
        let options =
            ReadOptions::new().group_column("author.location").label_column("geo.country");
        let [post] = &try_read("a.json", &content, &options).unwrap().posts()[..] else {
            panic!("not one post: {content}")
        };
        assert_eq!((post.text.as_str(), post.is_repost), ("jab was not painful", true));
        let fields = [&post.id, &post.group, &post.label].map(Option::as_deref);
        assert_eq!(fields, [Some("1"), Some("Lahore"), Some("Pakistan")]);
    }
}

#[test]
fn a_twitter_v1_search_page_has_whole_texts_string_ids_and_times() {
    let page = r#"{"statuses":[{"created_at":"Wed Apr 03 15:00:00 +0000 2024","id":1.2e18,
        "id_str":"1216889914907930625","text":"cut…","extended_tweet":{"full_text":"whole"}},
        {"full_text":"بخار 😷"}],"search_metadata":{"count":2}}"#;
    let outcome = read("a.json", page);
    assert_eq!(outcome.texts(), [Ok("whole"), Ok("بخار 😷")]);
    assert_eq!(outcome.posts()[0].id.as_deref(), Some("1216889914907930625"));
    assert_eq!(outcome.posts()[0].time, "2024-04-03T15:00Z".parse().ok());
    assert_eq!(outcome.rows[1].line, 3);
}

#[test]
fn snscrape_retweets_have_the_original_text_under_both_its_names() {
    for key in ["content", "rawContent"] {
        let records = r#"{"KEY":"RT @a: no…","renderedContent":"x","retweetedTweet":{"KEY":"no beds"}}
            {"KEY":"mine","retweetedTweet":null,"quotedTweet":{"KEY":"theirs"}}"#;
        let posts = read("a.jsonl", records.replace("KEY", key)).posts();
        let found = posts.iter().map(|post| (post.text.as_str(), post.is_repost));
        assert!(found.eq([("no beds", true), ("mine", false)]));
    }
}

#[test]
fn twint_times_are_right_whatever_the_zone_is_called() {
    for (created_at, zone) in [
        ("1712156400000", "NZDT"),
        ("2024-04-03 20:30:00 IST", "+0530"),
        ("2024-04-03 23:00:00 CST", "+0800"),
        ("2024-04-03 20:00:00 Pakistan Standard Time", "+0500"),
        ("2024-04-03 11:00:00 EDT", "-0500"),
    ] {
        let table = format!("created_at,date,time,timezone,tweet\n{created_at},,,{zone},a");
        assert_eq!(
            read("a.csv", table).posts()[0].time,
            "2024-04-03T15:00Z".parse().ok(),
            "{zone}"
        );
    }
}

#[test]
fn reddit_titles_join_their_bodies_and_deleted_posts_are_empty() {
    let records = r#"{"title":"No beds","selftext":"بخار 😷"}
        {"title":"Link","selftext":""}
        {"title":"Kept","selftext":"[removed]"}
        {"body":"a comment"}
        {"body":"[deleted]"}"#;
    let table =
        "title,selftext,body\nNo beds,بخار 😷,\nLink,,\nKept,[removed],\n,,a comment\n,,[deleted]";
    let praw = "title,body\nNo beds,بخار 😷\nLink,\nKept,[removed]\n,a comment\n,[deleted]";
    let children = records.lines().map(|post| format!(r#"{{"kind":"t3","data":{post}}}"#));
    let listing = format!(r#"{{"data":{{"children":[{}]}}}}"#, Vec::from_iter(children).join(","));
    for (name, content) in [("a", records), ("a.csv", table), ("a.csv", praw), ("a", &listing)] {
        let outcome = read(name, content);
        assert_eq!(
            outcome.texts(),
            ["No beds\n\nبخار 😷", "Link", "Kept", "a comment", ""].map(Ok)
        );
        assert!(outcome.posts().iter().all(|post| post.is_deleted == post.text.is_empty()));
    }
}

#[test]
fn submissions_are_read_after_any_number_of_comments() {
    let dump = "{\"body\":\"a\"}\n".repeat(300)
        + "{\"title\":\"b\",\"selftext\":\"c\"}\n{\"message\":\"429\"}";
    assert_eq!(read("a", dump).texts()[300..], [Ok("b\n\nc"), Err(Fault::NoText("body".into()))]);
}

#[test]
fn a_title_is_left_out_beside_a_comment_or_a_named_text_column() {
    for table in ["title,text\nVideo,a", "title,body,parent_id\nThread,a,1"] {
        assert_eq!(read("a.csv", table).texts(), [Ok("a")]);
    }
    let named = try_read("a.csv", "title,body\nb,a", &ReadOptions::new().text_column("body"));
    assert_eq!(named.unwrap().texts(), [Ok("a")]);
}
