use topicmood_posts::{ErrorKind, Notice, ReadOptions};

use crate::{assert_refused, gzip, read, try_read};

const URDU: &str = "ہسپتال میں جگہ نہیں 😷";

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn utf16_is_read_by_its_mark_and_announced() {
    let table = format!("\u{FEFF}id\ttext\r\n1\t{URDU}\r\n");
    let little = utf16(&table, u16::to_le_bytes);
    let big = utf16(&table, u16::to_be_bytes);
    for (bytes, name) in [(gzip(&little), "UTF-16LE"), (little, "UTF-16LE"), (big, "UTF-16BE")] {
        let outcome = read("a.txt", &bytes);
        assert_eq!(outcome.texts(), [Ok(URDU)]);
        assert_eq!(outcome.notices, [Notice::Encoding(name)]);
        let asked = try_read("a.txt", &bytes, &ReadOptions::new().encoding("utf-16")).unwrap();
        assert_eq!(asked.texts(), [Ok(URDU)]);
    }
}

#[test]
fn utf16_without_a_mark_needs_the_option() {
    let bytes = utf16(URDU, u16::to_le_bytes);
    assert_refused("a.txt", &bytes, &ReadOptions::new(), &["--encoding utf-16le"]);
    let outcome = try_read("a.txt", &bytes, &ReadOptions::new().encoding("UTF-16LE")).unwrap();
    assert_eq!(outcome.texts(), [Ok(URDU)]);
    assert_refused("a.txt", &bytes, &ReadOptions::new().encoding("urdu"), &["--encoding `urdu`"]);
}

#[test]
fn windows_1252_is_detected_and_announced() {
    let outcome = read("a.csv", b"id,text\n1,The caf\xE9 isn\x92t safe\n");
    assert_eq!(outcome.texts(), [Ok("The café isn’t safe")]);
    assert_eq!(outcome.notices, [Notice::Encoding("windows-1252")]);
}

#[test]
fn urdu_with_one_bad_byte_is_never_silent_mojibake() {
    let line = format!("{URDU}\n");
    let early = [line.as_bytes(), b"bad \xFF\n", line.as_bytes()].concat();
    assert!(read("a.txt", &early).notices[0].to_string().contains("--encoding utf-8"));
    let mended = try_read("a.txt", &early, &ReadOptions::new().encoding("utf-8")).unwrap();
    assert_eq!(mended.texts(), [Ok(URDU), Ok("bad \u{FFFD}"), Ok(URDU)]);
    assert_eq!(mended.notices, [Notice::ReplacedBytes { rows: 1, first_line: 2 }]);

    let late = read("a.txt", [line.repeat(5000).as_bytes(), &early].concat());
    assert_eq!(late.texts()[5002], Ok(URDU));
    assert_eq!(late.notices, [Notice::ReplacedBytes { rows: 1, first_line: 5002 }]);
}

#[test]
fn only_a_replacement_that_we_made_is_announced() {
    assert_eq!(read("a.txt", "already \u{FFFD}").notices, []);
    let broken = [utf16("\u{FEFF}a", u16::to_le_bytes), vec![0x3D, 0xD8, b'b', 0]].concat();
    assert_eq!(read("a.txt", broken).notices[1], Notice::ReplacedBytes { rows: 1, first_line: 1 });
}

#[test]
fn other_formats_are_refused_by_name_whatever_the_extension() {
    let starts: [(&[u8], &str); 5] = [
        (b"PK\x03\x04\x14", "xlsx"),
        (b"PAR1\x15\x04", "Parquet"),
        (b"BZh91AY&SY", "bzip2"),
        (b"\x28\xB5\x2F\xFD\x04", "zstd"),
        (b"<!DOCTYPE html>", "HTML"),
    ];
    for (start, name) in starts {
        assert_refused("a.csv", start, &ReadOptions::new(), &[name]);
        assert_refused("a.txt.gz", gzip(start), &ReadOptions::new(), &[name]);
    }
}

#[test]
fn joined_archives_are_read_to_the_end() {
    let outcome = read("a.gz", [gzip("one\n"), gzip("\u{FEFF}two\n")].concat());
    assert_eq!(outcome.texts(), [Ok("one"), Ok("two")]);
}

#[test]
fn a_cut_archive_ends_in_an_error_after_whole_rows_only() {
    let archive = gzip((0..50_000).map(|n| format!("post {n} ends\n")).collect::<String>());
    assert_refused("a.gz", &archive[..100], &ReadOptions::new(), &["cut short"]);
    let cut = std::io::Cursor::new(archive[..archive.len() / 2].to_vec());
    let mut rows: Vec<_> = ReadOptions::new().read(cut, "stdin").unwrap().collect();
    let error = rows.pop().unwrap().unwrap_err();
    assert!(matches!(error.kind(), &ErrorKind::Read { line, .. } if line == rows.len() as u64 + 1));
    assert!(rows.into_iter().all(|row| row.unwrap().post.unwrap().text.ends_with("ends")));
}
