use std::io::{self, Read};
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};

use topicmood_posts::{ErrorKind, Format, Notice, PostReader, ReadOptions};

use crate::{Outcome, gzip};

/// Delivers a byte at a time, and fails the test where a pipe would block.
struct Live(Receiver<u8>);

impl Read for Live {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.0.try_recv() {
            Ok(byte) => buffer[0] = byte,
            Err(TryRecvError::Empty) => panic!("the reader waited for more than had arrived"),
            Err(TryRecvError::Disconnected) => return Ok(0),
        }
        Ok(1)
    }
}

fn send(sender: &Sender<u8>, text: &str) {
    text.bytes().for_each(|byte| sender.send(byte).unwrap());
}

fn next_text(reader: &mut PostReader) -> String {
    reader.next().unwrap().unwrap().post.unwrap().text
}

#[test]
fn each_row_is_yielded_as_soon_as_it_has_arrived() {
    let json = ["{\"text\":\"a\"}\n", "{\"text\":\"😷\"}\r\n", "{\"text\":\"\"}\n"];
    let array = ["[{\"text\":\"a\"}", ",{\"text\":\"😷\"}", ",\n{\"text\":\"\"}]"];
    for (options, parts) in [
        (ReadOptions::new(), ["a\n", "😷\r", "\n\n"]),
        (ReadOptions::new().format(Format::Csv), ["id;text\r\n1;a\r\n", "2;\"😷\"\n", "3;\n"]),
        (ReadOptions::new().format(Format::JsonLines), json),
        (ReadOptions::new().format(Format::Json), array),
    ] {
        let (sender, receiver) = channel();
        send(&sender, parts[0]);
        let mut reader = options.read(Live(receiver), "stdin").unwrap();
        assert_eq!(next_text(&mut reader), "a");
        for (part, text) in parts[1..].iter().zip(["😷", ""]) {
            send(&sender, part);
            assert_eq!(next_text(&mut reader), text);
        }
        drop(sender);
        assert!(reader.next().is_none());
    }
}

#[test]
fn a_stream_is_a_post_a_line_but_hints_at_its_format() {
    for (line, format) in [("{\"text\":\"a\"}", Format::JsonLines), ("id,text", Format::Csv)] {
        let outcome = Outcome::of(ReadOptions::new().read(line.as_bytes(), "-").unwrap()).unwrap();
        assert_eq!(outcome.texts(), [Ok(line)]);
        assert_eq!(outcome.notices, [Notice::LooksLike(format)]);
        assert_eq!(format.to_string().parse(), Ok(format));
    }
}

#[test]
fn a_stream_is_not_searched_ahead_for_the_date_order() {
    let read = |table: &'static str| {
        Outcome::of(ReadOptions::new().format(Format::Csv).read(table.as_bytes(), "-").unwrap())
    };
    let error = read("date,text\n03/04/2024,a\n25/04/2024,b\n").err().unwrap();
    assert!(matches!(error.kind(), ErrorKind::AmbiguousDates { line: 2, .. }));
    let posts = read("date,text\n25/04/2024,b\n03/04/2024,a\n").unwrap().posts();
    assert_eq!(posts[1].time, "2024-04-03T00:00Z".parse().ok());
}

#[test]
fn progress_counts_stored_bytes_on_any_thread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let archive = gzip((0..200_000).map(|n| format!("post {n}\n")).collect::<String>());
    std::fs::write(&file, &archive).unwrap();
    let mut reader = ReadOptions::new().open(&file).unwrap();
    let size = archive.len() as u64;
    assert!(reader.bytes_total() == Some(size) && reader.bytes_consumed() < size);
    let finished = std::thread::spawn(move || (reader.by_ref().count(), reader.bytes_consumed()));
    assert_eq!(finished.join().unwrap(), (200_000, size));
}
