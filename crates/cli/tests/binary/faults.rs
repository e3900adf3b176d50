//! A run that is cut short says so, and leaves earlier results whole.
#![cfg(unix)]

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use crate::support::{command, fail, folder_with, labelled_folder, succeed};

fn contents(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    entries
        .map(|entry| (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap()))
        .collect()
}

#[cfg(target_os = "linux")]
fn signal(child: &Child, name: &str) {
    let status = Command::new("sh").args(["-c", &format!("kill -{name} {}", child.id())]).status();
    assert!(status.unwrap().success());
}

/// Runs with files limited to 8 KiB. A write beyond that fails as on a full disk if the limit's
/// signal is ignored, and otherwise kills the program on the spot.
fn with_small_files(folder: &Path, prelude: &str, arguments: &str) -> std::process::Output {
    let plain = command(folder, arguments);
    let script = format!("{prelude} ulimit -c 0; ulimit -f 16; exec \"$0\" \"$@\"");
    let mut limited = Command::new("sh");
    limited.args(["-c", &script]).arg(plain.get_program()).args(plain.get_args());
    limited.current_dir(folder).output().unwrap()
}

#[test]
fn a_write_that_fails_or_is_killed_leaves_the_earlier_files_whole() {
    for (arguments, change) in [
        ("analyze SAMPLE --out . --topics 3", "--seed 2"),
        ("train SAMPLE --label-column sentiment --arch naive-bayes --out model", "--balanced"),
    ] {
        let folder = folder_with(&[]);
        succeed(folder.path(), arguments);
        let (before, arguments) = (contents(folder.path()), format!("{arguments} {change}"));

        let failed = with_small_files(folder.path(), "trap '' XFSZ;", &arguments);
        let message = String::from_utf8(failed.stderr).unwrap();
        assert!(failed.status.code() == Some(1) && message.contains("too large"), "{message}");
        assert!(contents(folder.path()) == before, "{arguments}");

        assert_eq!(with_small_files(folder.path(), "", &arguments).status.code(), None);
        let mut after = contents(folder.path());
        after.retain(|name, _| !name.starts_with('.'));
        assert!(after == before, "{arguments}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn results_that_find_no_room_on_standard_output_are_an_error() {
    let folder = labelled_folder();
    for arguments in ["score posts.csv", "evaluate posts.csv", "compare posts.csv --arch tree"] {
        let full = fs::File::create("/dev/full").unwrap();
        let output = command(folder.path(), arguments).stdout(full).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{arguments}");
        assert!(String::from_utf8_lossy(&output.stderr).contains("No space left"));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn an_interrupted_run_says_so_and_does_not_take_its_cut_input_for_whole() {
    let folder = folder_with(&[]);
    succeed(folder.path(), "analyze SAMPLE --out . --topics 3");
    let before = contents(folder.path());
    for (name, input_ends) in [("INT", true), ("TERM", false)] {
        // Tests that run in the background inherit an ignored Ctrl-C, which the program respects.
        let mut run = Command::new("env");
        run.args([
            "--default-signal",
            env!("CARGO_BIN_EXE_topicmood"),
            "analyze",
            "-",
            "--out",
            ".",
        ]);
        run.current_dir(folder.path());
        let mut child = run.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut input = child.stdin.take();
        // More than a pipe holds, so the program is up and reading by the time this returns.
        input
            .as_mut()
            .unwrap()
            .write_all("fever clinic queue\n".repeat(20_000).as_bytes())
            .unwrap();
        signal(&child, name);
        input.take_if(|_| input_ends);
        let output = child.wait_with_output().unwrap();
        assert_eq!(
            (output.status.code(), &output.stderr[..]),
            (Some(130), &b"error: interrupted\n"[..])
        );
        assert!(contents(folder.path()) == before);
    }
}

#[test]
fn a_model_that_is_cut_damaged_newer_or_of_another_kind_is_named_with_its_fault() {
    let folder = labelled_folder();
    succeed(folder.path(), "train posts.csv --arch svm --out scorer");
    succeed(folder.path(), "analyze posts.csv --topics 2 --out out");
    let files =
        ["scorer", "out/topics.tmood"].map(|name| fs::read(folder.path().join(name)).unwrap());
    for (own, arguments) in
        ["score new.txt --model", "analyze new.txt --out new --topic-model"].iter().enumerate()
    {
        let whole = &files[own];
        let (mut flipped, mut newer) = (whole.clone(), whole.clone());
        *flipped.last_mut().unwrap() ^= 1;
        newer[whole.windows(9).position(|key| key == br#"format\":"#).unwrap() + 9] = b'7';
        for (bytes, cause) in [
            (&whole[..whole.len() / 2], "cut short"),
            (&flipped, "damaged"),
            (&newer, "upgrade topicmood"),
            (&files[1 - own], "kind"),
        ] {
            fs::write(folder.path().join("bad.tmood"), bytes).unwrap();
            let message = fail(folder.path(), &format!("{arguments} bad.tmood"));
            assert!(message.contains("bad.tmood") && message.contains(cause), "{message}");
        }
    }
}
