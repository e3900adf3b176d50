use std::sync::Arc;

use parquet::basic::Compression;
use parquet::data_type::{ByteArray, ByteArrayType};
use parquet::file::properties::WriterProperties;
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::parser::parse_message_type;
use topicmood_posts::{Fault, MAX_POST_BYTES, MAX_RECORD_BYTES, Notice, Post, ReadOptions};

use crate::{Outcome, PANDAS_CSV, assert_refused, read, try_read};

const PANDAS: &[u8] = include_bytes!("../files/pandas.parquet");
const TYPES: &[u8] = include_bytes!("../files/types.parquet");
const SPARK: &[u8] = include_bytes!("../files/spark.parquet");

/// One column of text, in these groups of rows.
fn written(groups: &[&[&str]], codec: Compression) -> Vec<u8> {
    let schema = parse_message_type("message posts { required binary text (UTF8); }").unwrap();
    let settings = WriterProperties::builder().set_compression(codec).build();
    let mut file = SerializedFileWriter::new(vec![], Arc::new(schema), Arc::new(settings)).unwrap();
    for texts in groups {
        let mut group = file.next_row_group().unwrap();
        let mut column = group.next_column().unwrap().unwrap();
        let values: Vec<_> = texts.iter().map(|&text| ByteArray::from(text)).collect();
        column.typed::<ByteArrayType>().write_batch(&values, None, None).unwrap();
        column.close().unwrap();
        group.close().unwrap();
    }
    file.into_inner().unwrap()
}

fn typed(options: ReadOptions) -> Vec<Post> {
    try_read("a.parquet", TYPES, &options).unwrap().posts()
}

#[test]
fn a_data_frame_gives_the_posts_of_its_csv_as_a_file_or_a_stream() {
    let streamed = ReadOptions::new().read(PANDAS, "-").and_then(Outcome::of).unwrap();
    for outcome in [read("a", PANDAS), streamed] {
        assert_eq!((outcome.posts(), outcome.notices), (read("a.csv", PANDAS_CSV).posts(), vec![]));
    }
}

#[test]
fn every_usual_codec_is_read_through_all_groups_of_rows() {
    for codec in ["UNCOMPRESSED", "SNAPPY", "GZIP(6)", "BROTLI(1)", "ZSTD(1)", "LZ4", "LZ4_RAW"] {
        let file = written(&[&["fever", "بخار"], &[], &["😷"]], codec.parse().unwrap());
        assert_eq!(read("a.parquet", file).texts(), [Ok("fever"), Ok("بخار"), Ok("😷")], "{codec}");
    }
}

#[test]
fn every_type_is_spelled_without_loss_and_null_is_empty() {
    for (column, spelling) in [
        ("signed", "9007199254740993"),
        ("unsigned", "18446744073709551615"),
        ("float", "7"),
        ("decimal", "12345678901234567890"),
        ("fraction", "-1.5"),
        ("uuid", "00000000-0000-0000-0000-0000000000ff"),
        ("user.place.town", "Lahore"),
    ] {
        let posts = typed(ReadOptions::new().id_column(column));
        assert_eq!((posts[0].id.as_deref(), &posts[1]), (Some(spelling), &Post::default()));
    }
    let outcome = read("a.parquet", TYPES);
    assert_eq!(
        (outcome.texts()[0].clone(), outcome.posts()[0].is_repost),
        (Ok("ill \u{FFFD}"), true)
    );
    assert_eq!(outcome.notices, [Notice::ReplacedBytes { rows: 1, first_line: 1 }]);
    assert_refused("a.parquet", TYPES, &ReadOptions::new().text_column("tags"), &["`signed`"]);
}

#[test]
fn every_type_of_time_gives_the_same_moment() {
    let zoned = typed(ReadOptions::new().time_column("zoned"));
    for posts in [typed(ReadOptions::new()), zoned, read("a.parquet", SPARK).posts()] {
        assert_eq!(posts[0].time, "2024-04-25T15:00Z".parse().ok());
    }
}

#[test]
fn the_limits_of_a_post_and_a_record_hold_in_a_value() {
    let long = "a".repeat(MAX_RECORD_BYTES + 1);
    let file = written(&[&[&long[..=MAX_POST_BYTES], &long, "next"]], Compression::SNAPPY);
    let expected = [Err(Fault::PostTooLong), Err(Fault::RecordTooLong), Ok("next")];
    assert!(read("a.parquet", file).texts() == expected);
}

#[test]
fn a_damaged_file_is_an_error_or_keeps_its_rows() {
    let options = ReadOptions::new();
    assert_refused("a.parquet", &PANDAS[..PANDAS.len() / 2], &options, &["cut short or damaged"]);
    for at in 5..SPARK.len() {
        for byte in [0, 1, 0x7F, 0xFF] {
            let mut file = SPARK.to_vec();
            file[at] = byte;
            if let Ok(outcome) = try_read("a.parquet", file, &options) {
                assert_eq!(outcome.rows.len(), 1, "{byte} at {at}");
            }
        }
    }
}
