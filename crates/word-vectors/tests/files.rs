//! Reading and writing files, as real programs write them and as they get damaged.

// Helpers outside `#[test]` functions are test code too.
#![allow(clippy::unwrap_used)]

use std::io::{self, BufReader, Read};

use proptest::num::f32::{NORMAL, SUBNORMAL, ZERO};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use topicmood_word_vectors::{Fault, Format, Place, WordVectors, WriteError};

const FORMATS: [Format; 3] = [Format::Word2vecText, Format::Word2vecBinary, Format::GloveText];

fn sample() -> WordVectors {
    let rows = [("12", [0.5, -1.5]), ("بخار", [2.25, 0.75]), ("😷", [-0.125, 8.375])];
    WordVectors::from_rows(2, rows).unwrap()
}

fn written(vectors: &WordVectors, format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    vectors.write(&mut bytes, format).unwrap();
    bytes
}

fn message(file: impl AsRef<[u8]>) -> String {
    WordVectors::read(file.as_ref()).map_or_else(|error| error.to_string(), |_| "read".into())
}

#[test]
fn harmless_differences_change_nothing() {
    for format in [Format::Word2vecText, Format::GloveText] {
        let text = String::from_utf8(written(&sample(), format)).unwrap();
        let utf16 = format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        for variant in [
            format!("\u{FEFF}{text}").into_bytes(),
            text.replace('\n', " \r\n").into(),
            text.replace('\n', "\n\n").into(),
            text.replace(' ', "\t").into(),
            text.replace(' ', "  ").into(),
            text.replace("0.5", "+5E-1").into(),
            format!("\n{}", text.trim_end()).into(),
            utf16,
        ] {
            let read = WordVectors::read(&variant[..]);
            assert_eq!(read.unwrap(), sample(), "{:?}", String::from_utf8_lossy(&variant));
        }
    }
}

#[test]
fn words_may_hold_spaces_and_the_first_of_two_wins() {
    let file =
        ". . . 1 2\nat a@b.org 3 4\n\u{A0} 5 6\nno\u{A0}1 7 8\nnan 9 9\n\u{85} 0 0\nnan 1 1\n";
    let vectors = WordVectors::read(file.as_bytes()).unwrap();
    assert_eq!(vectors.words(), [". . .", "at a@b.org", "\u{A0}", "no\u{A0}1", "nan", "\u{85}"]);
    assert_eq!(vectors.get("nan").unwrap(), [9.0, 9.0]);
}

#[test]
fn binary_entries_need_no_line_feed_and_a_cut_word_survives() {
    let cut_word = &"ب".repeat(50).into_bytes()[..99];
    // The values' bytes are a line feed and a space.
    let value = f32::from_le_bytes(*b"\n \n ").to_le_bytes();
    let file = [b"2 1\na ", &value[..], cut_word, b" ", &value].concat();
    let vectors = WordVectors::read(&file[..]).unwrap();
    assert_eq!(vectors.words(), ["a", &format!("{}\u{FFFD}", "ب".repeat(49))]);
    assert_eq!(vectors.get("a").unwrap()[0].to_le_bytes(), value);
}

#[test]
fn only_the_given_words_are_kept() {
    for format in FORMATS {
        let file = written(&sample(), format);
        let vectors = WordVectors::reader().keep(["😷", "absent", "12"]).read(&file[..]).unwrap();
        assert_eq!(vectors.words(), ["12", "😷"]);
        assert_eq!(vectors.get("😷"), sample().get("😷"));
        let none = WordVectors::reader().keep(["absent"]).read(&file[..]).unwrap();
        assert_eq!((none.len(), none.dimension()), (0, 2));
    }
}

#[test]
fn a_given_format_overrides_the_content() {
    let read = |format, file: &str| WordVectors::reader().format(format).read(file.as_bytes());
    assert_eq!(read(Format::GloveText, "1 2\n").unwrap().get("1").unwrap(), [2.0]);
    assert!(matches!(read(Format::Word2vecText, "a 2\n").unwrap_err().fault, Fault::Header(_)));
    assert_eq!(
        read(Format::Word2vecBinary, "1 1\na 1234").unwrap().get("a").unwrap(),
        [f32::from_le_bytes(*b"1234")]
    );
}

#[test]
fn each_fault_is_reported_with_its_place() {
    let nan = [b"2 1\na \0\0\0\0b ", &f32::NAN.to_le_bytes()[..]].concat();
    for (file, expected) in [
        (&b" \n"[..], "line 2: the file is empty"),
        (b"2 2\na 1\nb 1 2\n", "line 2: expected 2 values after the word, but found 1"),
        (b"a 1 2\n\nb 1 2 3\n", "line 3: expected 2 values after the word, but found 3"),
        (b"a 1 2\nb 1 NaN\n", "line 2: expected a finite number, but found \"NaN\""),
        (b"a 1 2\nb 1e39 1\n", "line 2: expected a finite number, but found \"1e39\""),
        (b"a 1 x 3\n", "line 1: expected a finite number, but found \"x\""),
        (b"a,1,2\n", "line 1: expected a word and its values"),
        (b"1 1\ncaf\xE9 1\n", "line 2: the word \"caf\u{FFFD}\" is not UTF-8"),
        (b"1 0\n", "line 1: expected the number of words and a dimension"),
        (b"1 99999999999\n", "line 1: expected the number of words and a dimension"),
        (b"99999999999 1\na 1\n", "line 3: the file ends after 1 of its 99999999999 words"),
        (b"1 1\na 1\nb 2\n", "line 3: the file goes on after the 1 words"),
        (b"a 0.25 0.75\nb 0.25", "line 2: the file ends inside a vector"),
        (b"a 0.25 0.75\nb 0.25 0.7", "line 2: the file ends in \"0.7\" with no line break"),
        (b"a 1\r2 3\r", "line 1: this is text whose lines end in CR"),
        (b"\x1F\x8B\x08", "line 1: this is a compressed file"),
        (&nan, "entry 2: expected a finite number, but found \"NaN\""),
        (&nan[..nan.len() - 1], "entry 2: the file ends inside a vector"),
    ] {
        assert!(message(file).starts_with(expected), "{}, not {expected}", message(file));
    }
}

#[test]
fn a_fault_counts_in_a_word_that_is_not_kept() {
    let error = WordVectors::reader().keep(["a"]).read(&b"a 1 2\nb 1\n"[..]).unwrap_err();
    assert_eq!(error.place, Place::Line(2));
}

#[test]
fn every_cut_of_a_file_with_a_header_is_an_error() {
    for format in [Format::Word2vecText, Format::Word2vecBinary] {
        let file = written(&sample(), format);
        // The last byte is a line feed, whose loss costs nothing.
        for end in 0..file.len() - 1 {
            assert!(WordVectors::read(&file[..end]).is_err(), "{format:?} cut at {end}");
        }
    }
}

#[test]
fn an_endless_line_is_refused() {
    let endless = BufReader::new(b"a 1\n".chain(io::repeat(b'x')));
    let error = WordVectors::read(endless).unwrap_err();
    assert!(matches!((error.place, error.fault), (Place::Line(2), Fault::TooLong)));
}

#[test]
fn a_word_with_a_space_is_refused_before_anything_is_written() {
    let vectors = WordVectors::from_rows(1, [("oil", [1.0]), ("oil prices", [2.0])]).unwrap();
    let mut bytes = Vec::new();
    let error = vectors.write(&mut bytes, Format::Word2vecText).unwrap_err();
    assert!(matches!(error, WriteError::Word(word) if word == "oil prices") && bytes.is_empty());
}

#[test]
fn a_writer_that_fills_up_is_an_error() {
    assert!(matches!(sample().write(&mut [0; 9][..], Format::GloveText), Err(WriteError::Io(_))));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_vectors_come_back_exactly(
        rows in prop::collection::btree_map(
            "[a-z0-9.بخار😷\u{A0}]{1,4}",
            prop::array::uniform8(NORMAL | SUBNORMAL | ZERO),
            1..5,
        ),
    ) {
        let vectors = WordVectors::from_rows(8, rows).unwrap();
        for format in FORMATS {
            let file = written(&vectors, format);
            let in_drips = BufReader::with_capacity(1, &file[..]);
            prop_assert_eq!(&WordVectors::read(in_drips).unwrap(), &vectors);
        }
    }

    #[test]
    fn a_damaged_file_gives_an_error_or_sound_vectors(
        format in prop::sample::select(&FORMATS[..]),
        damage in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..4),
    ) {
        let mut file = written(&sample(), format);
        for (index, byte) in damage {
            *index.get_mut(&mut file) = byte;
        }
        if let Ok(vectors) = WordVectors::read(&file[..]) {
            prop_assert!(WordVectors::from_rows(vectors.dimension(), vectors.iter()).is_ok());
        }
    }
}
