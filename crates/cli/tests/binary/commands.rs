//! `analyze` and `score`.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{command, fail, folder_with, read, succeed};

#[test]
fn separate_processes_write_the_same_bytes_on_1_2_and_8_threads() {
    let folder = folder_with(&[]);
    let [one, two, eight] = [1, 2, 8].map(|threads| {
        succeed(
            folder.path(),
            &format!("analyze SAMPLE --out {threads} --topics 8 --threads {threads}"),
        );
        ["posts.csv", "summary.json", "topics.tmood", "report.html"]
            .map(|name| fs::read(folder.path().join(format!("{threads}/{name}"))).unwrap())
    });
    assert!(one == two && one == eight);

    succeed(folder.path(), "analyze SAMPLE --out again --topic-model 1/topics.tmood");
    assert_eq!(read(folder.path(), "again/posts.csv"), read(folder.path(), "1/posts.csv"));
    succeed(folder.path(), "analyze SAMPLE --out seeded --topics 8 --seed 2");
    assert_ne!(fs::read(folder.path().join("seeded/topics.tmood")).unwrap(), one[2]);
}

#[test]
fn posts_stay_text_in_the_table_and_the_report() {
    let posts = "id,date,region,text\n9007199254740993,2024-04-03 3:00 PM,=A1,</script><img src=x onerror=alert(1)> ward\n2,,,=1+1 ward\n3,,,ڈینگی وارڈ میں مریض ہیں\n";
    let folder = folder_with(&[("b&.csv", posts)]);
    succeed(folder.path(), "analyze b&.csv --out out");
    let table = read(folder.path(), "out/posts.csv");
    let rows: Vec<csv::StringRecord> =
        csv::Reader::from_reader(table.as_bytes()).records().map(Result::unwrap).collect();
    assert!(table.starts_with("\u{feff}row,id,time,group,language,topic,"));
    assert_eq!(
        rows[0].iter().take(4).collect::<Vec<_>>(),
        ["1", "9007199254740993", "2024-04-03T15:00:00Z", "'=A1"]
    );
    assert_eq!((&rows[1][11], &rows[2][4]), ("'=1+1 ward", "urdu"));
    let report = read(folder.path(), "out/report.html");
    assert!(report.contains("onerror") && report.contains("ڈینگی"));
    assert!(
        !["<img src=x", "</script><img", "b&.csv"].iter().any(|markup| report.contains(markup))
    );
}

#[test]
fn a_bad_row_is_counted_with_its_line_and_the_run_goes_on() {
    let folder = folder_with(&[
        ("a.jsonl", "{\"id\":7,\"text\":\"good clinic\"}\n{broken\n"),
        ("b.txt", "awful queue\n"),
    ]);
    let output = succeed(folder.path(), "analyze a.jsonl b.txt --out out");
    assert!(String::from_utf8_lossy(&output.stderr).contains("line 2 of a.jsonl"));
    let summary: Value = serde_json::from_str(&read(folder.path(), "out/summary.json")).unwrap();
    assert_eq!((&summary["rows"]["read"], &summary["rows"]["analysed"]), (&json!(3), &json!(2)));
    assert_eq!(
        summary["rows"]["skipped"][0]["first"],
        json!([{"row": 2, "file": "a.jsonl", "line": 2}])
    );

    let output = succeed(folder.path(), "score a.jsonl b.txt --model vader-reference");
    let lines: Vec<Value> =
        output.stdout.lines().map(|line| serde_json::from_str(&line.unwrap()).unwrap()).collect();
    assert_eq!(lines[0], json!({"row": 1, "id": "7", "label": "positive", "score": 0.4404}));
    assert!(
        lines[1]["label"].is_null() && lines[1]["skipped"].as_str().unwrap().starts_with("line 2")
    );
    assert_eq!((&lines[2]["row"], &lines[2]["label"]), (&json!(3), &json!("negative")));
}

#[test]
fn score_answers_each_line_before_the_next_and_a_closed_pipe_is_quiet() {
    let folder = folder_with(&[]);
    let mut child = command(folder.path(), "score -")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut input, mut lines) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (text, label) in [
        ("what a wonderful nurse", json!("positive")),
        ("", json!(null)),
        ("this is terrible", json!("negative")),
    ] {
        writeln!(input, "{text}").unwrap();
        assert_eq!(
            serde_json::from_str::<Value>(&lines.next().unwrap().unwrap()).unwrap()["label"],
            label
        );
    }
    drop(lines);
    writeln!(input, "nobody is listening").unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn score_answers_each_record_of_any_format_before_the_next() {
    let folder = folder_with(&[]);
    for (format, records) in [
        ("csv", ["id,text\n1,a lovely nurse\n", "2,\"ہسپتال\nاچھا نہیں\"\n"]),
        ("tsv", ["id\ttext\n1\ta lovely nurse\n", "2\tہسپتال اچھا نہیں\n"]),
        ("jsonl", ["{\"text\":\"a lovely nurse\"}\n", "{\"text\":\"😡\"}\n"]),
        ("json", ["[{\"text\":\"a lovely nurse\"}", ",{\"text\":\"😡\"}]"]),
    ] {
        let mut command = command(folder.path(), &format!("score - --format {format}"));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        for (record, label) in records.into_iter().zip(["positive", "negative"]) {
            input.write_all(record.as_bytes()).unwrap();
            assert!(lines.next().unwrap().unwrap().contains(label), "{format}");
        }
        drop(input);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn errors_name_their_cause_and_leave_earlier_results_whole() {
    let folder = folder_with(&[
        ("posts.csv", "text\nfever clinic\n"),
        ("odd.csv", "alpha,beta\n1,2\n"),
        ("stop.txt", "the and of\n"),
        ("bad.vec", "1 2\nfever 0.5\n"),
    ]);
    succeed(folder.path(), "analyze posts.csv --out out");
    let before = read(folder.path(), "out/summary.json");
    for (arguments, cause) in [
        ("posts.csv --out .", "would be written over"),
        ("out/posts.csv --out ./out/../out", "would be written over"),
        ("posts.csv --out posts.csv", "it is a file"),
        ("missing.csv --out out", "missing.csv"),
        ("odd.csv --out out", "--text-column"),
        ("stop.txt --out out", "no words"),
        ("posts.csv --out out --topics 10001", "from 1 to 10000"),
        ("posts.csv --out out --threads 0", "thread count"),
        ("posts.csv --out out --sentiment nope", "vader-reference"),
        ("posts.csv --out out --topic-model posts.csv", "not a topicmood model"),
        ("posts.csv --out out --vectors bad.vec", "line 2"),
    ] {
        let message = fail(folder.path(), &format!("analyze {arguments}"));
        assert!(message.contains(cause), "{arguments}: {message}");
    }
    assert_eq!(
        (read(folder.path(), "out/summary.json"), read(folder.path(), "posts.csv")),
        (before, "text\nfever clinic\n".to_owned())
    );
    assert_eq!(fs::read_dir(folder.path().join("out")).unwrap().count(), 4);
}

#[test]
fn pretrained_vectors_and_stop_words_reach_the_names() {
    let posts = "We hoard food\nThey hoard the rice, sadly\nYou hoard bread\nI bought food\n";
    let folder = folder_with(&[
        ("posts.txt", posts),
        ("words.vec", "3 2\nrice 1 0.1\nbread 1 0.5\nloaf 0 1\n"),
    ]);
    let name = |options: &str| {
        succeed(
            folder.path(),
            &format!(
                "analyze posts.txt --out out --topics 1 --labels attribute-tag --vectors words.vec {options}"
            ),
        );
        serde_json::from_str::<Value>(&read(folder.path(), "out/summary.json")).unwrap()["topics"]
            [0]["name"]
            .clone()
    };
    assert_eq!(
        (name("--quiet"), name("--stop-words Food,bread")),
        (json!("hoard food"), json!("hoard rice"))
    );
}

#[test]
fn evaluate_counts_unscored_posts_as_misses_and_reads_five_steps_as_three() {
    let posts = "text,label\nA wonderful nurse, Extremely Positive\nAn awful queue,NEGATIVE\nA lovely day,negative\nhttps://example.org,positive\nNo label here,\n";
    let folder = folder_with(&[
        ("posts.csv", posts),
        ("coded.csv", "text,label\nAn awful queue,0\n"),
        ("bare.txt", "An awful queue\n"),
    ]);
    let evaluate = |arguments: &str| {
        serde_json::from_slice::<Value>(
            &succeed(folder.path(), &format!("evaluate --json --model vader {arguments}")).stdout,
        )
        .unwrap()
    };
    let scores = evaluate("posts.csv");
    for (key, value) in [
        ("accuracy", 0.5),
        ("macro_recall", 0.5),
        ("macro_f1", 7.0 / 12.0),
        ("weighted_f1", 7.0 / 12.0),
        ("unscored", 1.0),
        ("skipped", 1.0),
    ] {
        assert!((scores[key].as_f64().unwrap() - value).abs() < 1e-12, "{key}");
    }
    assert_eq!(
        (&scores["classes"][1]["label"], &scores["classes"][0]["scored_as"]),
        (&json!("neutral"), &json!([1, 0, 1]))
    );

    assert!(fail(folder.path(), "evaluate coded.csv").contains("--merge-labels"));
    assert_eq!(evaluate("coded.csv --merge-labels -1=neutral,0=negative")["accuracy"], 1.0);
    assert!(fail(folder.path(), "evaluate bare.txt").contains("--label-column"));
}

#[test]
#[cfg(not(feature = "nn"))]
fn asking_for_a_network_gives_the_command_that_enables_it() {
    assert!(
        fail(folder_with(&[]).path(), "train SAMPLE --arch hybrid --out model")
            .contains("--features nn")
    );
}

#[test]
fn an_input_that_comes_through_standard_input_is_not_written_over() {
    let folder = folder_with(&[("posts.csv", "text\nfever clinic\n")]);
    let input = fs::File::open(folder.path().join("posts.csv")).unwrap();
    let output =
        command(folder.path(), "analyze - --format csv --out .").stdin(input).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("written over"));
    assert_eq!(read(folder.path(), "posts.csv"), "text\nfever clinic\n");
}

#[test]
#[cfg(unix)]
fn a_link_in_the_place_of_a_result_stays_a_link() {
    let folder = folder_with(&[("in.txt", "fever clinic\n"), ("published.html", "old")]);
    std::os::unix::fs::symlink("published.html", folder.path().join("report.html")).unwrap();
    succeed(folder.path(), "analyze in.txt --out .");
    assert!(read(folder.path(), "published.html").contains("fever clinic"));
}

#[test]
fn lines_that_break_at_different_bytes_are_one_kind_of_fault() {
    let lines: String =
        (1..30).map(|length| format!("{{\"text\":\"{}\n", "x".repeat(length))).collect();
    let folder = folder_with(&[("in.jsonl", &format!("{{\"text\":\"fever\"}}\n{lines}"))]);
    succeed(folder.path(), "analyze in.jsonl --out out");
    let summary: Value = serde_json::from_str(&read(folder.path(), "out/summary.json")).unwrap();
    assert_eq!(summary["rows"]["skipped"][0]["rows"], 29);
}
