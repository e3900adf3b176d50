//! Any bytes as a file or a stream of posts. The first byte says how they come, and the second
//! which options are set.
//!
//! The reader wraps the panic hook, so a panic that it contains does not reach libFuzzer's.
#![no_main]

use std::io::{Cursor, Write};

use topicmood::posts::{DateOrder, Format, MAX_POST_BYTES, PostReader, ReadOptions, Row};
use zip::CompressionMethod;
use zip::write::{SimpleFileOptions, ZipWriter};

/// A few packed bytes can hold millions of rows.
const MOST_ROWS: usize = 5000;

/// One for each bit of the second byte.
const OPTIONS: [fn(ReadOptions) -> ReadOptions; 8] = [
    |options| options.text_column("text").id_column("1"),
    |options| options.group_column("user.location").label_column("label"),
    |options| options.date_order(DateOrder::DayFirst),
    |options| options.time_column("2").sheet("2"),
    |options| options.times(false),
    |options| options.encoding("utf-16le"),
    |options| options,
    |options| options.encoding("windows-1256"),
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let [way, bits, content @ ..] = bytes {
        let set = OPTIONS.iter().enumerate().filter(|(bit, _)| bits & (1 << bit) != 0);
        read(*way, set.fold(ReadOptions::new(), |options, (_, set)| set(options)), content);
    }
});

fn read(way: u8, options: ReadOptions, content: &[u8]) {
    let file = |suffix: &str, content: &[u8]| {
        let mut file = tempfile::NamedTempFile::with_suffix(suffix).expect("a temporary file");
        file.write_all(content).expect("room for it");
        options.open(&file).map(rows)
    };
    let stream =
        |options: ReadOptions| options.read(Cursor::new(content.to_vec()), "stream").map(rows);
    let rows = match way {
        b'c' => file(".csv", content),
        b't' => file(".tsv", content),
        b'j' => file(".json", content),
        b'p' => file(".txt", content),
        b'x' => file(".xlsx", &workbook(content)),
        b'C' => stream(options.format(Format::Csv)),
        b'J' => stream(options.format(Format::JsonLines)),
        b'P' => stream(options),
        _ => file("", content),
    };
    let posts = rows.into_iter().flatten().filter_map(|row| row.post.ok());
    check_none_is_lost(&Vec::from_iter(posts.map(|post| post.text)));
}

/// The rows come in order with no number left out, and an error is the last thing heard.
fn rows(mut reader: PostReader) -> Vec<Row> {
    let mut rows = Vec::new();
    while rows.len() < MOST_ROWS {
        let Some(Ok(row)) = reader.next() else {
            assert!(reader.next().is_none());
            break;
        };
        assert!(row.number == rows.len() as u64 + 1 && row.line > 0, "{row:?}");
        assert!(row.post.iter().all(|post| post.text.len() <= MAX_POST_BYTES));
        rows.push(row);
    }
    assert!(reader.notices().iter().all(|notice| !notice.to_string().is_empty()));
    rows
}

/// Written as a sound table, any texts come back as a post each.
fn check_none_is_lost(texts: &[String]) {
    let mut table = String::from("id,text\n");
    for (id, text) in texts.iter().enumerate() {
        table += &format!("{id},\"{}\"\n", text.replace('"', "\"\"").replace('\0', " "));
    }
    let reader = ReadOptions::new().format(Format::Csv).read(Cursor::new(table), "table");
    let rows = rows(reader.expect("the table is sound"));
    assert!(rows.len() == texts.len() && rows.iter().all(|row| row.post.is_ok()), "{rows:?}");
}

/// Zips parts with right checksums. Form feeds part them, and the first line of each is its name.
fn workbook(content: &[u8]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for part in content.split(|&byte| byte == 0x0C) {
        let mut halves = part.splitn(2, |&byte| byte == b'\n');
        let name = String::from_utf8_lossy(halves.next().unwrap_or_default());
        if archive.start_file(name, stored).is_ok() {
            archive.write_all(halves.next().unwrap_or_default()).expect("memory takes it");
        }
    }
    archive.finish().map(Cursor::into_inner).unwrap_or_default()
}
