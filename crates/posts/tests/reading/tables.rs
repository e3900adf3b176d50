use topicmood_posts::{Fault, Format, Notice, Post, ReadOptions};

use crate::{assert_refused, gzip, read, try_read};

const CLEAN: &str = "id,created_at,region,text,label\n\
    9007199254740993,2024-04-25,North,\"no beds, \"\"again\"\"\",negative\n\
    9007199254740992,2024-04-03,South,پانی صاف نہیں 😷,neutral\n";

#[test]
fn a_clean_table_gives_every_field_with_ids_digit_for_digit() {
    let outcome = read("posts.csv", CLEAN);
    let first = Post {
        text: "no beds, \"again\"".into(),
        id: Some("9007199254740993".into()),
        time: Some("2024-04-25T00:00Z".parse().unwrap()),
        group: Some("North".into()),
        label: Some("negative".into()),
        ..Post::default()
    };
    assert_eq!(outcome.posts()[0], first);
    assert_eq!(outcome.posts()[1].id.as_deref(), Some("9007199254740992"));
    let places: Vec<_> = outcome.rows.iter().map(|row| (row.number, row.line)).collect();
    assert_eq!((places, outcome.notices), (vec![(1, 2), (2, 3)], vec![]));
}

#[test]
fn a_table_as_people_save_it_gives_the_same_posts() {
    let delimited = |by: &str| CLEAN.replace(", ", "¤").replace(',', by).replace('¤', ", ");
    let variants = [
        delimited(";"),
        delimited("\t"),
        delimited("|"),
        delimited(", "),
        format!("sep=;\n{}", delimited(";")),
        format!("\u{FEFF}{CLEAN}\u{1A}"),
        format!("Tweets\n\n{CLEAN}"),
        format!("Dengue posts,,,,\nComment,exported on Monday\n,,,,\n{CLEAN}"),
        format!("about,about,place,words,words\n{CLEAN}"),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', "\r\r\n"),
        CLEAN.replace('\n', ",\n"),
        CLEAN.replace('\n', "\n\n  \n,,,,\n"),
        CLEAN.replace("id,created_at,region,text", "ID ,Created At,REGION,\"Text\u{A0}\""),
        CLEAN.replace("North", " North "),
        CLEAN.trim_end().to_owned(),
    ];
    let clean = read("posts.csv", CLEAN).posts();
    for variant in variants {
        for name in ["posts.csv", "posts.TSV", "posts.txt", "posts"] {
            assert_eq!(read(name, &variant).posts(), clean, "{name}: {variant:?}");
        }
        assert_eq!(read("posts.csv", gzip(&variant)).posts(), clean, "{variant:?}");
    }
}

#[test]
fn a_title_is_announced() {
    let outcome = read("posts.csv", format!("Report\n\n{CLEAN}"));
    assert_eq!(outcome.notices, [Notice::TitleAboveHeader(3)]);
}

#[test]
fn line_ends_inside_quotes_stay_in_one_record() {
    let outcome = read("posts.csv", "id,text\r\n1,\"no beds\r\r\ntoday\"\r\n2,\"a\n\nb\"\r\n3,c");
    assert_eq!(outcome.texts(), [Ok("no beds\r\r\ntoday"), Ok("a\n\nb"), Ok("c")]);
    assert_eq!(outcome.rows.iter().map(|row| row.line).collect::<Vec<_>>(), [2, 4, 7]);
}

#[test]
fn an_unclosed_quote_costs_only_its_own_row() {
    for (rest, texts) in [
        ("2,fine\n3,\"two\nlines\"\n", ["fine", "two\nlines"]),
        ("2,fine\n3,good\n", ["fine", "good"]),
        ("2,fine\n3,\"good, very\"\n", ["fine", "good, very"]),
        ("\"2\",\"fine\"\n\"3\",\"good\"", ["fine", "good"]),
    ] {
        let outcome = read("posts.csv", format!("id,text\n1,\"no beds\n{rest}"));
        assert_eq!(outcome.texts(), [Err(Fault::UnclosedQuote), Ok(texts[0]), Ok(texts[1])]);
    }
}

#[test]
fn quotes_that_are_part_of_a_post_are_kept() {
    let outcome = read("posts.tsv", "id\ttext\n1\t\"Stay home\" she said\n2\t\"so ill\n3\t5\" cut");
    assert_eq!(outcome.texts(), [Ok("\"Stay home\" she said"), Ok("\"so ill"), Ok("5\" cut")]);
}

#[test]
fn ragged_rows_are_faults_or_announced() {
    let table = "id,text,label\n1,a, b,c\n2\n3,short\nid,text,label\n4,,x\n";
    let outcome = read("posts.csv", table);
    let no_text = Err(Fault::NoText("text".into()));
    assert_eq!(
        outcome.texts(),
        [Err(Fault::TooManyFields(3)), no_text, Ok("short"), Err(Fault::RepeatedHeader), Ok("")]
    );
    assert_eq!(outcome.notices, [Notice::ShortRows { rows: 1, first_line: 4 }]);
}

#[test]
fn a_single_column_may_hold_bare_commas() {
    let outcome = read("posts.csv", "Text\nLike, comment, share\n\"beds, please\"\n\"\"\n");
    assert_eq!(outcome.texts(), [Ok("Like, comment, share"), Ok("beds, please"), Ok("")]);
}

#[test]
fn unknown_columns_are_listed_and_can_be_named() {
    let table = "Tweets\n,id,kind,words\n0,7,comment,fever\n1,8,post,cough\n";
    let options = ReadOptions::new();
    assert_refused("a.csv", table, &options, &["line 2", "`id`, `kind`, `words`", "--text-column"]);
    let options = options.text_column("WORDS");
    assert_eq!(try_read("a.csv", table, &options).unwrap().texts(), [Ok("fever"), Ok("cough")]);
    let options = options.group_column("town");
    assert_refused("a.csv", table, &options, &["--group-column", "`town`", "`kind`"]);
}

#[test]
fn a_headerless_table_never_loses_its_first_post() {
    let table = "2;fever, cough;bad\n3;better;good\n";
    assert_refused("a.csv", table, &ReadOptions::new(), &["not a header", "--text-column NUMBER"]);
    let by_position = ReadOptions::new().text_column("2").label_column("3");
    let outcome = try_read("a.csv", table, &by_position).unwrap();
    assert_eq!(outcome.texts(), [Ok("fever, cough"), Ok("better")]);
    assert_eq!(outcome.posts()[0].label.as_deref(), Some("bad"));
    assert_eq!(outcome.notices, [Notice::NoHeader]);
    let headed = try_read("a.csv", format!("n;text;x\n{table}"), &by_position).unwrap();
    assert_eq!(headed.posts(), outcome.posts());
}

#[test]
fn prose_is_not_taken_for_a_table() {
    let prose = "Like, comment, share\n\nfever, cough, chills \r\n[sic]\n";
    let lines = [Ok("Like, comment, share"), Ok("fever, cough, chills"), Ok("[sic]")];
    assert_eq!(read("posts.txt", prose).texts(), lines);
    let as_text = ReadOptions::new().format(Format::Text);
    assert_eq!(try_read("posts.csv", prose, &as_text).unwrap().texts(), lines);
    assert_refused("a.txt", prose, &as_text.id_column("id"), &["--id-column", "--format"]);
    assert_refused("a.txt", "bad\tfever\ngood\twell\n", &ReadOptions::new(), &["--format text"]);
}

#[test]
fn groups_that_look_alike_are_composed_or_announced() {
    let outcome = read("a.csv", "text,region\na,Quetta\nb,Café\nc,Cafe\u{301}\nd,quetta.\n");
    assert_eq!(outcome.posts()[1].group, outcome.posts()[2].group);
    assert_eq!(outcome.notices, [Notice::SimilarValues("Quetta".into(), "quetta.".into())]);
}

#[test]
fn labels_in_mixed_case_are_no_cause_for_a_notice() {
    let outcome = read("a.csv", "text,label\na,Bad\nb,BAD\nc,good\nd,good.\n");
    assert_eq!(outcome.notices, [Notice::SimilarValues("good".into(), "good.".into())]);
}

#[test]
fn ids_that_a_spreadsheet_rounded_are_announced() {
    let outcome = read("a.csv", "id,text\n1e50,a\n+923001234567,b\n1.21689E+18,c\n");
    assert_eq!(outcome.notices, [Notice::RoundedIds { rows: 1, first_line: 4 }]);
}

#[test]
fn a_flag_marks_a_repost() {
    let posts = read("a.csv", "tweet,retweet\na,True\nb,False\n").posts();
    assert_eq!((posts[0].is_repost, posts[1].is_repost), (true, false));
}

#[test]
fn an_empty_file_and_a_bare_header_have_no_rows() {
    for content in ["", "\u{FEFF}\n\n", "id,text\n"] {
        assert_eq!(read("a.csv", content).rows, []);
    }
}
