//! What an analysis gives the report: quotes, words, groups, edits, and next week's posts.
#![cfg(test)]

use std::collections::HashSet;

use topicmood::posts::{Post, Timestamp};
use topicmood::trends::{Example, Summary};
use topicmood::{Analysis, AnalysisParams, Input, TopicEdits, TopicModel, WordGroups, scorer};

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/data/sample.csv");

fn params() -> AnalysisParams {
    Analysis::params().sentiment(scorer("vader").unwrap()).emotion(scorer("ekman").unwrap())
}

/// So many posts on water, wards, schools and buses. Every one says `dengue`.
fn themes(counts: [usize; 4]) -> Vec<String> {
    let words = [
        ["water", "pipe", "tanker"],
        ["ward", "nurse", "oxygen"],
        ["school", "exam", "pupil"],
        ["bus", "fare", "driver"],
    ];
    let theme = |([a, b, c], count): ([&'static str; 3], usize)| {
        (0..count).map(move |n| format!("dengue: the {a} and the {b} of a {c} {n}"))
    };
    words.into_iter().zip(counts).flat_map(theme).collect()
}

fn edited(params: AnalysisParams, edits: &str) -> Result<Analysis, topicmood::Error> {
    params
        .edits(TopicEdits::read(edits.as_bytes()).unwrap())
        .fit(Input::texts(themes([40, 30, 20, 10])))
}

fn saved(analysis: &Analysis) -> AnalysisParams {
    let mut bytes = Vec::new();
    analysis.model().save(&mut bytes).unwrap();
    params().topic_model(TopicModel::load(&bytes[..]).unwrap())
}

fn sizes(summary: &Summary) -> Vec<(usize, u64)> {
    summary.topics.iter().map(|topic| (topic.id, topic.posts)).collect()
}

#[test]
fn a_topics_quotes_are_distinct_in_order_and_marked() {
    let analysis = params().topics(6).fit(Input::files([SAMPLE])).unwrap();
    for topic in analysis.summary().topics.iter().take(4) {
        let (about, intensity) = (&topic.about, |example: &Example| example.intensity.unwrap());
        let all: Vec<&Example> =
            about.examples.iter().chain(&about.most_negative).chain(&about.most_positive).collect();
        assert_eq!(all.iter().map(|example| &example.text).collect::<HashSet<_>>().len(), 11);
        assert!(all.iter().all(|example| example.topic == Some(topic.id)));
        assert!(about.most_negative.iter().map(intensity).is_sorted());
        assert!(all.iter().all(|example| {
            example.intensity.is_none_or(|own| own >= intensity(&about.most_negative[0]))
        }));
        for (example, sign) in [(&about.most_negative[0], -1.0), (&about.most_positive[0], 1.0)] {
            assert_eq!(
                example.pieces.iter().map(|piece| piece.text.as_str()).collect::<String>(),
                example.text
            );
            assert!(example.pieces.iter().any(|piece| piece.weight * sign > 0.0));
        }
    }
}

#[test]
fn a_word_has_its_flags_its_exact_posts_and_quotes_that_use_it() {
    let texts = [
        "The queues were terrible 😡",
        "The queues were terrible 😡",
        "A queue, a queue!",
        "قطار بہت خراب ہے",
    ];
    for (distinct, queues) in [(false, 3), (true, 2)] {
        let analysis = params().distinct(distinct).fit(Input::texts(texts)).unwrap();
        let words = &analysis.summary().words;
        let word = |spelling: &str| words.words.iter().find(|word| word.word == spelling).unwrap();
        let flags = ["queue", "terrible", "😡", "خراب"]
            .map(|own| (word(own).is_sentiment, word(own).is_emoji));
        assert_eq!(flags, [(false, false), (true, false), (false, true), (true, false)]);
        assert_eq!((word("queue").posts, words.explained, words.of), (queues, 3, 3));
        let quotes = word("queue")
            .quotes
            .iter()
            .map(|&quote| (words.quotes[quote].row, words.quotes[quote].copies));
        assert_eq!(quotes.collect::<Vec<_>>(), [(1, 2), (3, 1)]);
    }
}

#[test]
fn a_group_of_words_counts_each_post_once_in_any_form() {
    let groups =
        WordGroups::read("Work: job, travel, travel ban\nپانی: پانی، 😷".as_bytes()).unwrap();
    let texts =
        ["Jobs, jobs and #travel", "The TRAVEL BANS", "A jobless man", "پانی نہیں ہے", "Clinic😷"];
    let analysis = params().word_groups(groups).fit(Input::texts(texts)).unwrap();
    let found = analysis.summary().word_groups.iter().map(|group| {
        (
            group.share.posts,
            group.examples.len(),
            group.words.iter().map(|word| word.posts).collect::<Vec<_>>(),
        )
    });
    assert_eq!(found.collect::<Vec<_>>(), [(2, 2, vec![1, 2, 1]), (2, 2, vec![1, 1])]);
}

#[test]
fn a_file_of_word_groups_is_read_as_people_type_it() {
    let read = |text: &str| WordGroups::read(text.as_bytes()).map_err(|error| error.to_string());
    let expected = read("Economy: job, cost of living\nپانی: نل").unwrap();
    for text in [
        "\u{feff}# Mine\r\n\r\nEconomy = job; “cost of living”,\r\nپانی : نل\r\n",
        "Group,Words\nEconomy,\"job, cost of living\"\nپانی,نل",
        "\"Economy\";\"job\";\"cost of living\"\n\"پانی\";\"نل\";\"\"",
        "Economy\tjob\nپانی\tنل\neconomy\tcost of living",
        "Category,Search term\nEconomy,job\nپانی,نل\nＥconomy.,cost of living",
        "group,words\nEconomy,job,cost of living\nپانی,نل",
        "group,words\nEconomy,\"job; cost of living\"\nپانی,نل",
        "group,words\nEconomy,\"job\tcost of living\"\nپانی,نل",
        "Economy:\n- job\n- cost of living\n\nپانی:\n  نل",
    ] {
        assert_eq!(read(text).as_ref(), Ok(&expected), "{text}");
    }
    for (text, message) in [
        ("a: b\njob", "line 2 (`job`): expected a name"),
        ("a: vaccin*", "is a stem"),
        ("a: !!", "cannot be matched"),
        ("a:\nb: c", "line 1 (`a:`): the group has no words"),
        ("group,words\nBeds,\"\"\nc,d", "the group has no words"),
        ("# nothing", "no group"),
        ("Economy,Health\njob,fever\nmarket,cough", "line 1 (`Economy,Health`): this may be a row"),
        ("economy\thealth\njob\tfever", "a row of names"),
        ("معیشت،صحت\nنوکری،بخار", "a row of names"),
        ("words,group\njob,Economy", "the names first"),
        ("group,words,notes\nEconomy,job,mine", "the names first"),
    ] {
        assert!(read(text).unwrap_err().contains(message), "{text}");
    }
    assert!(WordGroups::read(&b"caf\xe9: tea"[..]).unwrap_err().to_string().contains("UTF-8"));
}

#[test]
fn nothing_that_points_to_a_person_reaches_the_summary_unless_asked() {
    let posts = || {
        Input::posts((0..40).map(|n| Post {
            text: format!(
                "@amna_k @زینب_بی {n} bad ward call03005550100, amna@example.org +92 300 5550100"
            ),
            group: Some(["@amna_k", "amna@example.org", "North"][n % 3].into()),
            ..Post::default()
        }))
    };
    let json = |params: AnalysisParams| {
        serde_json::to_string(params.topics(1).fit(posts()).unwrap().summary()).unwrap()
    };
    let (masked, plain, unquoted) =
        (json(params()), json(params().masking(false)), json(params().quotes(false)));
    for personal in ["amna", "زینب", "5550100"] {
        assert!(!masked.contains(personal) && plain.contains(personal), "{personal}");
    }
    assert!(["North", "@user (1)", "bad ward [phone]"].iter().all(|shown| masked.contains(shown)));
    assert!(!unquoted.contains("\"text\"") && unquoted.contains("\"ward\""));
}

#[test]
fn edits_keep_one_numbering_in_every_output_and_in_next_weeks() {
    let analysis = edited(params().topics(4), "merge 4, 2 as Services\nhide 1\n3: اسکول").unwrap();
    let summary = analysis.summary();
    assert_eq!(sizes(summary), [(2, 40), (3, 20)]);
    let about = &summary.topics[0].about;
    assert_eq!((about.name.as_str(), &about.merged[..]), ("Services", &[4][..]));
    assert!(["ward", "bus"].iter().all(|word| about.words.iter().any(|own| own == word)));
    assert_eq!(
        (
            summary.rows.in_hidden_topics,
            &summary.method.hidden_topics[..],
            summary.dendrogram.len()
        ),
        (40, &[1][..], 1)
    );
    assert_eq!(
        ["pipe", "nurse", "exam", "fare"].map(|text| analysis.model().predict(text)),
        [None, Some(2), Some(3), Some(2)]
    );
    let mut table = Vec::new();
    analysis.write_posts(&mut table).unwrap();
    assert_eq!(String::from_utf8(table).unwrap().matches(",2,Services,").count(), 40);

    assert_eq!(edited(saved(&analysis), "").unwrap().summary().topics, summary.topics);
    let restored = edited(saved(&analysis), "restore 1, 2").unwrap();
    assert_eq!(sizes(restored.summary()), [(1, 40), (2, 30), (3, 20), (4, 10)]);
    assert_eq!(restored.model().name(3), Some("اسکول"));
    let chained = edited(saved(&analysis), "merge 4 into 3").unwrap();
    assert_eq!(sizes(chained.summary()), [(3, 60)]);
}

#[test]
fn a_number_sign_before_a_number_is_part_of_a_name() {
    let analysis = edited(params().topics(4), "# 1 edit\n1: Ward # 5 beds # the largest").unwrap();
    assert_eq!(analysis.model().name(1), Some("Ward # 5 beds"));
}

#[test]
fn edits_that_cannot_be_made_name_their_line() {
    let message = |edits| edited(params().topics(4), edits).unwrap_err().to_string();
    assert!(message("1: Water\n\nhide 5").contains("line 3 (`hide 5`): there is no topic 5"));
    assert!(message("hide 1-4").contains("leaves no topic"));
}

#[test]
fn saved_topics_list_new_words_but_not_those_that_they_left_out() {
    let first = params().topics(4).fit(Input::texts(themes([30; 4]))).unwrap();
    assert_eq!(first.model().predict("dengue"), None);
    let texts = themes([30; 4])
        .into_iter()
        .chain((0..12).map(|n| format!("cholera in the water {n}")))
        .chain((0..6).map(|n| format!("a zebra {n}")));
    let later = saved(&first).fit(Input::texts(texts)).unwrap();
    let new = &later.summary().new_words;
    assert_eq!(
        new.iter().map(|new| (new.word.as_str(), new.share.posts)).collect::<Vec<_>>(),
        [("cholera", 12)]
    );
    assert!(new[0].examples[0].text.starts_with("cholera") && first.summary().new_words.is_empty());
}

#[test]
fn a_word_that_a_few_earlier_posts_used_is_listed_when_it_rises_beyond_chance() {
    let texts = |cholera: usize, typhoid: usize| {
        let uses = |word, count| (0..count).map(move |n| format!("{word} in the tanker {n}"));
        let rare = uses("cholera", cholera).chain(uses("typhoid", typhoid));
        Input::texts(themes([100; 4]).into_iter().chain(rare))
    };
    let first = params().topics(4).fit(texts(3, 3)).unwrap();
    assert!(first.model().predict("cholera").is_some());
    let later = saved(&first).fit(texts(40, 12)).unwrap();
    let new = later.summary().new_words.iter().map(|new| (new.word.as_str(), new.share.posts));
    assert_eq!(new.collect::<Vec<_>>(), [("cholera", 40)]);
}

#[test]
fn with_saved_topics_only_an_alert_on_a_day_that_they_were_fitted_on_is_retrospective() {
    // Water rises on day 30, and wards on day 60.
    let posts = |days: i64| {
        Input::posts((0..days).flat_map(|day| {
            let count = |start| if (start..start + 6).contains(&day) { 60 } else { 10 };
            themes([count(30), count(60), 20, 20]).into_iter().map(move |text| Post {
                text: format!("{text} on day {day}"),
                time: Timestamp::from_second((20_000 + day) * 86_400).ok(),
                ..Post::default()
            })
        }))
    };
    let first = params().topics(4).fit(posts(45)).unwrap();
    let later = saved(&first).fit(posts(70)).unwrap();
    let alerts = later.summary().alerts.iter();
    let alerts = alerts.map(|alert| (Some(alert.topic), alert.is_retrospective));
    let [water, ward] = ["pipe", "nurse"].map(|word| first.model().predict(word));
    assert_eq!(alerts.collect::<Vec<_>>(), [(water, true), (ward, false)]);
}

#[test]
fn without_quotes_a_post_that_slipped_into_the_group_column_is_not_shown() {
    let groups = ["Azad Jammu and Kashmir"; 3].into_iter().chain(["Sindh", "Amna has dengue"]);
    let posts = themes([5, 0, 0, 0]).into_iter().zip(groups).map(|(text, group)| Post {
        text,
        group: Some(group.into()),
        ..Post::default()
    });
    let analysis = params().topics(1).quotes(false).fit(Input::posts(posts)).unwrap();
    let groups = &analysis.summary().groups.as_ref().unwrap().groups;
    let names: Vec<&str> = groups.iter().map(|group| group.name.as_str()).collect();
    assert_eq!(names, ["Azad Jammu and Kashmir", "… (2)", "Sindh"]);
}
