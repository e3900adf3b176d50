//! Real files and real faults, through the binary.
#![cfg(feature = "parquet")]

use std::fs;
use std::process::{Command, Output};

use serde_json::Value;

const WORKBOOK: &[u8] = include_bytes!("../../../posts/tests/files/pandas.xlsx");
const PARQUET: &[u8] = include_bytes!("../../../posts/tests/files/pandas.parquet");

/// Runs the binary with `arguments` and these files, in a folder that is given back.
fn run(arguments: &str, files: &[(&str, &[u8])]) -> (Output, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_topicmood"));
    for (name, content) in files {
        fs::write(folder.path().join(name), content).unwrap();
    }
    command.current_dir(&folder).args(arguments.split(' ')).args(files.iter().map(|file| file.0));
    (command.output().unwrap(), folder)
}

/// The lines of a run that must succeed, and its notes.
fn scored(files: &[(&str, &[u8])]) -> (Vec<Value>, String) {
    let (output, _) = run("score --model vader --quiet", files);
    let notes = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{notes}");
    let rows = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
    (rows.collect::<Result<_, _>>().unwrap(), notes)
}

/// Checks that a run fails with one line that has `phrase`, and writes no report.
#[track_caller]
fn assert_fails(arguments: &str, file: (&str, &[u8]), phrase: &str) {
    let (output, folder) = run(arguments, &[file]);
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), message.lines().count()), (Some(1), 1), "{message}");
    assert!(message.contains(file.0) && message.contains(phrase), "{message}");
    assert!(!folder.path().join("out/report.html").exists());
}

#[test]
fn files_of_every_format_are_read_in_one_run_and_numbered_through() {
    let (rows, notes) = scored(&[
        ("a.xlsx", WORKBOOK),
        ("b.parquet", PARQUET),
        ("empty.csv", b"id,text\n"),
        ("c.json", br#"[{"id":9007199254740993,"title":"Great care","selftext":"[removed]"}]"#),
        ("d.csv", b"ID;Body\r\nlast;[deleted]\r\n"),
    ]);
    let column = |key: &'static str| rows.iter().map(move |row| row[key].clone());
    assert!(column("row").eq(1..=8));
    assert!(column("id").eq(["1", "2", "3", "1", "2", "3", "9007199254740993", "last"]));
    assert_eq!([&rows[0]["label"], &rows[6]["label"]], ["negative", "positive"]);
    assert!(rows[7]["label"].is_null());
    assert_eq!(notes, "note: empty.csv: no post could be read from it\n");
}

#[test]
fn a_doubtful_encoding_is_announced_even_when_quiet() {
    let damaged = ["ہسپتال میں جگہ نہیں ".as_bytes(), b"\xFF\n"].concat();
    let (_, notes) = scored(&[("urdu.txt", &damaged)]);
    assert!(notes.contains("urdu.txt") && notes.contains("--encoding"), "{notes}");
}

#[test]
fn long_posts_are_all_answered_in_order() {
    let posts = format!("{}\ngreat\n", "-".repeat(1 << 20)).repeat(10);
    let (rows, _) = scored(&[("long.txt", posts.as_bytes())]);
    assert!(rows.iter().map(|row| row["label"] == "positive").eq([false, true].repeat(10)));
}

#[test]
fn a_cut_file_of_any_kind_is_an_error() {
    for file in [
        ("a.gz", &b"\x1F\x8B\x08\0\0\0\0\0\0\x03\x4B\x4B"[..]),
        ("a.bz2", b"BZh91AY&SY\x01"),
        ("a.zst", b"\x28\xB5\x2F\xFD\x04\x58\x31\0\0fev"),
        ("a.json", br#"[{"text":"fever"},{"text":"cou"#),
        ("a.xlsx", &WORKBOOK[..WORKBOOK.len() / 2]),
        ("a.parquet", &PARQUET[..PARQUET.len() / 2]),
    ] {
        assert_fails("score --model vader", file, "cut short");
        assert_fails("analyze --out out", file, "cut short");
    }
}

#[test]
fn a_run_without_a_readable_row_is_an_error() {
    for arguments in ["score --model vader", "analyze --out out"] {
        assert_fails(arguments, ("a.csv", b""), "no posts");
        assert_fails(arguments, ("a.csv", b"id,text\n"), "no posts");
        assert_fails(arguments, ("a.csv", b"id,text\n1,a,b\n2,\"c\n"), "no row could be read");
    }
}

#[test]
fn an_unknown_sheet_is_refused_with_the_names_of_the_sheets() {
    assert_fails("score --model vader --sheet May", ("a.xlsx", WORKBOOK), "`Sheet1`");
}

#[test]
fn damage_that_makes_the_parquet_library_panic_is_one_line_about_the_file() {
    let mut file = PARQUET.to_vec();
    file[46..47].copy_from_slice(&[0]);
    assert_fails("score --model vader", ("a.parquet", &file), "its parts do not fit together");
}
