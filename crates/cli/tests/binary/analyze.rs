//! The options of `analyze` that shape the report.

use std::path::Path;

use serde_json::{Value, json};

use crate::support::{fail, folder_with, read, succeed};

fn summary(folder: &Path) -> Value {
    serde_json::from_str(&read(folder, "out/summary.json")).unwrap()
}

#[test]
fn edits_and_word_groups_reach_the_summary_and_the_report() {
    let files = [
        ("edits.txt", "1: Ward <b>talk\nmerge 2, 3\nhide 4\n"),
        ("words.txt", "Supplies: net, spray can lid\n"),
    ];
    let folder = folder_with(&files);
    let output = succeed(
        folder.path(),
        "analyze SAMPLE --out out --topics 5 --topic-edits edits.txt --word-groups words.txt",
    );
    let summary = summary(folder.path());
    let ids: Vec<&Value> =
        summary["topics"].as_array().unwrap().iter().map(|topic| &topic["id"]).collect();
    assert_eq!(
        (json!(ids), &summary["topics"][0]["name"]),
        (json!([1, 2, 5]), &json!("Ward <b>talk"))
    );
    assert!(summary["word_groups"][0]["share"]["posts"].as_u64() > Some(5));
    assert!(read(folder.path(), "out/report.html").contains("Supplies"));
    assert!(
        String::from_utf8(output.stderr)
            .unwrap()
            .contains("No post uses the phrase `spray can lid`")
    );
}

#[test]
fn a_bad_line_is_named_with_its_file_and_nothing_is_written() {
    let folder = folder_with(&[
        ("edits.txt", "1: Beds\nhide spam\n"),
        ("far.txt", "hide 9\n"),
        ("words.txt", "job\n"),
    ]);
    for (option, message) in [
        ("--topic-edits edits.txt", "edits.txt: line 2 (`hide spam`)"),
        ("--topic-edits far.txt", "far.txt: line 1 (`hide 9`): there is no topic 9"),
        ("--word-groups words.txt", "words.txt: line 1 (`job`)"),
    ] {
        assert!(
            fail(folder.path(), &format!("analyze SAMPLE --out out --topics 3 {option}"))
                .contains(message),
            "{option}"
        );
    }
    assert!(!folder.path().join("out").exists());
}

#[test]
fn no_quotes_leaves_posts_out_of_the_report_but_not_out_of_the_table() {
    let folder = folder_with(&[(
        "posts.txt",
        "@amna_k: the ward is where they were all along\nward oxygen\n",
    )]);
    for (option, has_post, has_handle) in
        [("--quiet", true, false), ("--no-quotes", false, false), ("--no-masking", true, true)]
    {
        succeed(folder.path(), &format!("analyze posts.txt --out out --sentiment vader {option}"));
        for text in ["out/report.html", "out/summary.json"].map(|name| read(folder.path(), name)) {
            assert_eq!(
                (text.contains("where they were all"), text.contains("amna_k")),
                (has_post, has_handle),
                "{option}"
            );
        }
        assert!(read(folder.path(), "out/posts.csv").contains("@amna_k"));
    }
}

#[test]
fn files_are_groups_unless_a_column_is_and_spellings_fold_without_a_warning() {
    let folder =
        folder_with(&[("regions.csv", "region,text\nNorth,ward\nnorth,bed\nSouth,pump\n")]);
    for (name, text) in [("north", "no beds\nno oxygen\n"), ("south", "dirty water\n")] {
        std::fs::create_dir(folder.path().join(name)).unwrap();
        std::fs::write(folder.path().join(name).join("posts.txt"), text).unwrap();
    }
    let groups = |files: &str| {
        succeed(folder.path(), &format!("analyze {files} --out out"));
        let summary = summary(folder.path());
        assert!(!summary["notes"].to_string().contains("north"));
        let groups = summary["groups"]["groups"].as_array().unwrap().iter();
        json!([
            summary["groups"]["source"],
            groups.map(|group| [&group["name"], &group["posts"]]).collect::<Vec<_>>()
        ])
    };
    assert_eq!(
        groups("north/posts.txt south/posts.txt"),
        json!(["file", [["north/posts.txt", 2], ["south/posts.txt", 1]]])
    );
    assert_eq!(
        groups("regions.csv south/posts.txt"),
        json!(["column", [["North", 2], ["South", 1]]])
    );
}
