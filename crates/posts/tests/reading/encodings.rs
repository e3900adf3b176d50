use topicmood_posts::{Notice, ReadOptions};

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
        let asked = try_read("a.txt", &bytes, &ReadOptions::new().encoding(name)).unwrap();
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
