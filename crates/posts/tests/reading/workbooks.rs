use std::io::{Cursor, Write};

use topicmood_posts::{Fault, MAX_POST_BYTES, MAX_RECORD_BYTES, Notice, ReadOptions};
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::{Outcome, PANDAS_CSV, assert_refused, gzip, read, try_read};

const PANDAS: &[u8] = include_bytes!("../files/pandas.xlsx");

fn zip(parts: Vec<(String, String)>) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        archive.start_file(name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        archive.write_all(content.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// A workbook of sheets given by their attributes and their rows. Style 1 is a date.
fn workbook(sheets: &[(&str, String)]) -> Vec<u8> {
    let link = |id: usize, kind: &str, target: &str| {
        let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
        format!(r#"<Relationship Id="r{id}" Type="{kinds}/{kind}" Target="{target}"/>"#)
    };
    let (mut parts, mut links, mut list) = (Vec::new(), String::new(), String::new());
    for (id, (attributes, rows)) in sheets.iter().enumerate() {
        let path = format!("worksheets/{id}.xml");
        links += &link(id, "worksheet", &path);
        list += &format!(r#"<sheet {attributes} r:id="r{id}"/>"#);
        let sheet = format!("<worksheet><sheetData>{rows}</sheetData></worksheet>");
        parts.push((format!("xl/{path}"), sheet));
    }
    let root = link(0, "officeDocument", "xl/workbook.xml");
    let styles = r#"<cellXfs><xf numFmtId="0"/><xf numFmtId="22"/></cellXfs>"#;
    let fixed = [
        ("[Content_Types].xml", "<Types/>".to_owned()),
        ("_rels/.rels", format!("<Relationships>{root}</Relationships>")),
        ("xl/_rels/workbook.xml.rels", format!("<Relationships>{links}</Relationships>")),
        ("xl/workbook.xml", format!("<workbook><sheets>{list}</sheets></workbook>")),
        ("xl/styles.xml", format!("<styleSheet>{styles}</styleSheet>")),
    ];
    parts.extend(fixed.map(|(name, content)| (name.to_owned(), content)));
    zip(parts)
}

/// Rows from lines with bars between their cells. A number after `@` is shown as a date.
fn rows(table: &str) -> String {
    let cell = |value: &str| match value.strip_prefix('@') {
        Some(days) => format!(r#"<c s="1"><v>{days}</v></c>"#),
        None if value.parse::<f64>().is_ok() => format!("<c><v>{value}</v></c>"),
        None => format!(r#"<c t="inlineStr"><is><t>{value}</t></is></c>"#),
    };
    let row = |line: &str| format!("<row>{}</row>", line.split('|').map(cell).collect::<String>());
    table.lines().map(row).collect()
}

fn one_sheet(rows: String) -> Vec<u8> {
    workbook(&[(r#"name="Posts""#, rows)])
}

#[test]
fn a_workbook_gives_the_posts_of_its_csv_under_any_name_packed_or_streamed() {
    let clean = read("a.csv", PANDAS_CSV).posts();
    let streamed = ReadOptions::new().read(PANDAS, "-").and_then(Outcome::of).unwrap();
    for outcome in
        [read("a.xlsx", PANDAS), read("a.csv", PANDAS), read("a.gz", gzip(PANDAS)), streamed]
    {
        assert_eq!((outcome.posts(), outcome.notices), (clean.clone(), vec![]));
    }
    assert_eq!(read("a.xlsx", PANDAS_CSV).posts(), clean);
}

#[test]
fn a_title_blank_rows_and_a_margin_are_passed_over() {
    let table = "Dengue posts\n\n| ID |TEXT\n|1|fever\n| |\n| ID |TEXT\n|2|بخار";
    let outcome = read("a.xlsx", one_sheet(rows(table)));
    assert_eq!(outcome.texts(), [Ok("fever"), Err(Fault::RepeatedHeader), Ok("بخار")]);
    assert_eq!(outcome.rows.iter().map(|row| row.line).collect::<Vec<_>>(), [4, 6, 7]);
    assert_eq!(outcome.notices, [Notice::TitleAboveHeader(3)]);
}

#[test]
fn date_cells_join_clock_cells_and_typed_dates_find_their_order() {
    let table = "date|time|text\n@45385|@0.625|a\n@45385.5||b\n03/04/2024||c\n25/04/2024||d";
    let posts = read("a.xlsx", one_sheet(rows(table))).posts();
    let times = posts.iter().map(|post| post.time.unwrap().strftime("%m-%d %R").to_string());
    assert!(times.eq(["04-03 15:00", "04-03 12:00", "04-03 00:00", "04-25 00:00"]));
}

#[test]
fn numeric_ids_are_whole_and_those_too_long_for_a_cell_are_announced() {
    let table = "id|text\n123456789012345|a\n1.2168899149079306E+18|b";
    let outcome = read("a.xlsx", one_sheet(rows(table)));
    let ids = outcome.posts().into_iter().filter_map(|post| post.id);
    assert!(ids.eq(["123456789012345", "1216889914907930624"]));
    assert_eq!(outcome.notices, [Notice::RoundedIds { rows: 1, first_line: 3 }]);
}

#[test]
fn every_sheet_of_posts_is_read_and_the_others_are_named() {
    let book = workbook(&[
        (r#"name="Notes""#, rows("Author|Comment\nme|draft")),
        (r#"name="March""#, rows("id|text\n1|fever")),
        (r#"name="Empty""#, String::new()),
        (r#"name="Old" state="hidden""#, rows("id|text\n0|stale")),
        (r#"name="April""#, rows("Text|ID\ncough|2")),
    ]);
    let outcome = read("a.xlsx", &book);
    assert_eq!(outcome.texts(), [Ok("fever"), Ok("cough")]);
    let notice = outcome.notices[0].to_string();
    assert!(notice.contains("`March`, `April` and passed over `Old`, `Notes`"), "{notice}");
    for name in ["old", "4"] {
        let outcome = try_read("a.xlsx", &book, &ReadOptions::new().sheet(name)).unwrap();
        assert_eq!(outcome.texts(), [Ok("stale")]);
    }
    assert_refused("a.xlsx", &book, &ReadOptions::new().sheet("May"), &["--sheet", "`April`"]);
}

#[test]
fn a_headerless_sheet_never_loses_its_first_post() {
    let book = one_sheet(rows("1|fever\n2|cough"));
    assert_refused("a.xlsx", &book, &ReadOptions::new(), &["--text-column NUMBER"]);
    let outcome = try_read("a.xlsx", &book, &ReadOptions::new().text_column("2")).unwrap();
    assert_eq!(outcome.texts(), [Ok("fever"), Ok("cough")]);
}

#[test]
fn the_furthest_cell_costs_one_row() {
    let far = r#"<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>"#;
    let outcome = read("a.xlsx", one_sheet(rows("id|text\n1|fever") + far));
    assert_eq!((outcome.texts(), outcome.rows[1].line), (vec![Ok("fever"), Ok("")], 1_048_576));
}

#[test]
fn the_limits_of_a_post_and_a_record_hold_in_a_cell() {
    let with_cell = |length| one_sheet(rows(&format!("id|text\n1|{}\n2|next", "a".repeat(length))));
    let outcome = read("a.xlsx", with_cell(MAX_POST_BYTES + 1));
    assert!(outcome.texts() == [Err(Fault::PostTooLong), Ok("next")]);
    let book = with_cell(MAX_RECORD_BYTES + (1 << 20));
    assert_refused("a.xlsx", book, &ReadOptions::new(), &["64 MiB"]);
}

#[test]
fn a_workbook_is_refused_by_its_declared_size_and_held_to_it() {
    let declaring = |size: u32| {
        let mut book = one_sheet(rows("text\nfever"));
        let entry = book.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
        for at in [22, entry + 24] {
            book[at..at + 4].copy_from_slice(&size.to_le_bytes());
        }
        book
    };
    assert_refused("a.xlsx", declaring(2 << 30), &ReadOptions::new(), &["limit of 2 GiB"]);
    assert_refused("a.xlsx", declaring(10), &ReadOptions::new(), &["larger than its declared"]);
}

#[test]
fn a_damaged_workbook_is_an_error_or_gives_the_same_posts() {
    let clean = read("a.xlsx", PANDAS).posts();
    for at in (4..PANDAS.len()).step_by(23) {
        assert_refused("a.xlsx", &PANDAS[..at], &ReadOptions::new(), &["cut short or damaged"]);
        let mut book = PANDAS.to_vec();
        book[at] ^= 0x10;
        if let Ok(outcome) = try_read("a.xlsx", book, &ReadOptions::new()) {
            assert_eq!(outcome.posts(), clean, "byte {at}");
        }
    }
}

#[test]
fn other_zip_archives_are_refused_by_name() {
    for (part, phrase) in [("posts.csv", "unpack it"), ("mimetype", "ods")] {
        let archive = zip(vec![(part.to_owned(), PANDAS_CSV.to_owned())]);
        assert_refused("a.zip", archive, &ReadOptions::new(), &[phrase]);
    }
}
