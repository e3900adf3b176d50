use std::io::{Cursor, Write};

use topicmood_posts::{ErrorKind, ReadOptions};

use crate::{assert_refused, gzip, read};

type Pack = fn(&str) -> Vec<u8>;

const PACKINGS: [(&str, Pack); 3] = [("gz", |text| gzip(text)), ("bz2", bzip2), ("zst", zstd)];

fn bzip2(content: &str) -> Vec<u8> {
    let mut encoder = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    encoder.write_all(content.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

/// With the window of Pushshift's archives, declared by hand so that packing takes no memory.
fn zstd(content: &str) -> Vec<u8> {
    const WINDOW_DESCRIPTOR: usize = 5;
    let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
    encoder.include_contentsize(false).unwrap();
    encoder.write_all(content.as_bytes()).unwrap();
    let mut archive = encoder.finish().unwrap();
    archive[WINDOW_DESCRIPTOR] = (31 - 10) << 3;
    archive
}

#[test]
fn joined_archives_are_read_to_the_end_under_any_name() {
    for (_, pack) in PACKINGS {
        let outcome = read("a", [pack("one\n"), pack("\u{FEFF}بخار\n")].concat());
        assert_eq!(outcome.texts(), [Ok("one"), Ok("بخار")]);
    }
    let after_skippable_frame = [b"\x50\x2A\x4D\x18\x01\0\0\0x".to_vec(), zstd("one")].concat();
    assert_eq!(read("a", after_skippable_frame).texts(), [Ok("one")]);
}

#[test]
fn the_extension_under_that_of_the_archive_counts() {
    for (extension, pack) in PACKINGS {
        assert_eq!(
            read(&format!("a.b.CSV.{extension}"), pack("text\nfever")).texts(),
            [Ok("fever")]
        );
    }
}

#[test]
fn a_cut_archive_ends_in_an_error_after_whole_rows_only() {
    let content: String = (0..50_000).map(|n| format!("post {n} ends\n")).collect();
    for (extension, pack) in PACKINGS {
        let archive = pack(&content);
        for length in [4, 100, archive.len() - 1] {
            assert_refused(extension, &archive[..length], &ReadOptions::new(), &["cut short"]);
        }
        let cut = Cursor::new(archive[..archive.len() * 3 / 4].to_vec());
        let mut rows: Vec<_> = ReadOptions::new().read(cut, "stdin").unwrap().collect();
        let (error, next_line) = (rows.pop().unwrap().unwrap_err(), rows.len() as u64 + 1);
        assert!(matches!(error.kind(), &ErrorKind::Read { line, .. } if line == next_line));
        assert!(rows.into_iter().all(|row| row.unwrap().post.unwrap().text.ends_with("ends")));
    }
}

#[test]
fn other_formats_are_refused_by_name_whatever_the_extension() {
    let tar = [&[0; 257][..], b"ustar"].concat();
    let starts: [(&[u8], &str); 4] = [
        (b"\xD0\xCF\x11\xE0", "xls"),
        (b"\xFD7zXZ\0", "xz"),
        (&tar, "tar"),
        (b"<!DOCTYPE html>", "HTML"),
    ];
    for (start, name) in starts {
        assert_refused("a.csv", start, &ReadOptions::new(), &[name]);
        assert_refused("a.txt.gz", gzip(start), &ReadOptions::new(), &[name]);
    }
    assert_refused("a.gz", gzip(gzip("one")), &ReadOptions::new(), &["an archive in another"]);
    let mustard = format!("{}mustard", "a".repeat(256));
    assert_eq!(read("a.txt", &mustard).texts(), [Ok(mustard.as_str())]);
}
