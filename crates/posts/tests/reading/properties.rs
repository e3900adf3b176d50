use std::io::Cursor;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use topicmood_posts::{DateOrder, Format, ReadOptions};

use crate::{Outcome, read, try_read};

/// Strings made of the pieces that mean something to a parser.
fn awkward(pieces: &'static str, most: usize) -> impl Strategy<Value = String> {
    vec(select(pieces.split('¦').collect::<Vec<_>>()), 0..most).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn what_the_csv_crate_writes_comes_back_unchanged(
        texts in vec(awkward("a¦ ¦\"¦,¦;¦\t¦\n¦\r¦\r\n¦بخار¦😷¦\u{FEFF}¦\\", 8), 0..12),
        delimiter in select(&b",;\t|"[..]),
        text_is_last: bool,
    ) {
        let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
        for text in std::iter::once("text").chain(texts.iter().map(String::as_str)) {
            let row = if text_is_last { ["id", "x", text] } else { ["id", text, "x"] };
            writer.write_record(row).unwrap();
        }
        let outcome = read("a.csv", writer.into_inner().unwrap());
        let expected: Vec<_> = texts.iter().map(|text| Ok(text.as_str())).collect();
        prop_assert_eq!(outcome.texts(), expected);
    }

    #[test]
    fn what_serde_json_writes_comes_back_unchanged(
        texts in vec(awkward("a¦ ¦\"¦,¦:¦{¦}¦[¦]¦\n¦NaN¦بخار¦😷¦\\", 8), 1..12),
        is_indented: bool,
        is_under_a_key: bool,
    ) {
        let list: Value = texts.iter().map(|text| json!({ "text": text, "tags": [text] })).collect();
        let document = if is_under_a_key { json!({ "found": list }) } else { list };
        let content = if is_indented { format!("{document:#}") } else { document.to_string() };
        let expected: Vec<_> = texts.iter().map(|text| Ok(text.as_str())).collect();
        let outcome = read("a", content);
        prop_assert_eq!(outcome.texts(), expected);
    }

    #[test]
    fn any_input_gives_an_error_or_rows_in_order(
        start in select(&["", "text,date\n", "id\ttext\n", "{\"text\":\"a\",\"date\":\"", "[{\"text\":\"a\"},", "{\"data\":["][..]),
        rest in awkward(
            "text¦date¦\"¦\"¦,¦\t¦\n¦\n¦\r¦ ¦{¦}¦[¦]¦NaN¦:¦\\¦\\ud83d¦\u{FEFF}¦😷¦۳¦3¦2024¦/¦-¦+¦.¦pm¦\0",
            40,
        ),
        format in select(&[Format::Csv, Format::Tsv, Format::JsonLines, Format::Text][..]),
    ) {
        let content = format!("{start}{rest}");
        let options = ReadOptions::new().format(format).date_order(DateOrder::DayFirst);
        let outcomes = [
            try_read("a", &content, &ReadOptions::new()),
            try_read("a", &content, &options.clone().text_column("1")),
            options.read(Cursor::new(content), "-").and_then(Outcome::of),
        ];
        for Outcome { rows, .. } in outcomes.into_iter().flatten() {
            prop_assert!(rows.iter().zip(1..).all(|(row, number)| row.number == number));
            prop_assert!(rows.is_sorted_by(|a, b| a.line <= b.line));
        }
    }
}
