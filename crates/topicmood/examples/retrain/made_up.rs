//! Short posts made from lists. The labelled sets hold few emoji, idioms or plain denials.

use std::fs::read_to_string;
use std::path::Path;

use topicmood::textprep::{TokenKind, lexed};
use topicmood_builtin_models::EMOTION_LABELS;

use crate::Outcome;
use crate::posts::Row;

/// A weaker face or phrase may leave a post neutral.
const WEAKEST: f32 = 1.2;
/// The longest neutral post that carries a face or phrase, in bytes.
const LONGEST_CARRIER: usize = 45;
const USES_OF_EACH: usize = 3;

/// The lines `role: entry, entry` of a file.
fn roles(file: &str) -> impl Iterator<Item = (&str, &str)> {
    let lines = file.lines().filter(|line| !line.starts_with('#'));
    (lines.filter_map(|line| line.split_once(": ")))
        .flat_map(|(role, entries)| entries.split(", ").map(move |entry| (role, entry)))
}

/// Each entry after a few short neutral posts, which take its label.
fn carried(entries: Vec<(&str, &str)>, written: &[Row]) -> Vec<Row> {
    let carriers = written.iter().filter(|row| row.is_plain && row.text.len() <= LONGEST_CARRIER);
    let uses = entries.into_iter().flat_map(|entry| [entry; USES_OF_EACH]);
    let carry = |((label, entry), carrier): (_, &Row)| {
        Row::new(format!("{}, {entry}", carrier.text), label)
    };
    uses.zip(carriers.cycle()).map(carry).collect()
}

fn is_face(entry: &str) -> bool {
    let is_face = |kind| matches!(kind, TokenKind::Emoji | TokenKind::Emoticon);
    lexed(entry).iter().all(|token| is_face(token.kind))
}

/// VADER's faces and phrases, and opinions that are affirmed or denied.
pub(crate) fn with_sentiment(crates: &Path, written: &[Row]) -> Outcome<Vec<Row>> {
    let file = |name| read_to_string(crates.join("lexicon-sentiment/data").join(name));
    let added = [file("emoji.txt")?, file("english.txt")?, file("health.txt")?].concat();
    let original = file("vader-words.tsv")?;
    let original = original.lines().filter_map(|line| line.split_once('\t'));
    let entries = (roles(&added).chain(original.map(|(entry, valence)| (valence, entry))))
        .filter(|(_, entry)| entry.contains(' ') || is_face(entry))
        .filter_map(|(valence, entry)| {
            let valence = valence.parse::<f32>().ok().filter(|valence| valence.abs() >= WEAKEST)?;
            Some((if valence < 0.0 { "negative" } else { "positive" }, entry))
        });
    let mut rows = carried(entries.collect(), written);

    let parts = read_to_string(crates.join("builtin-models/training/opinions.txt"))?;
    let of = |role| Vec::from_iter(roles(&parts).filter(|line| line.0 == role).map(|line| line.1));
    let subjects = of("subject");
    for (verbs, opinions, label, uses) in [
        ("affirming", "good", "positive", USES_OF_EACH),
        ("affirming", "bad", "negative", USES_OF_EACH),
        ("denying", "good", "negative", USES_OF_EACH),
        // `not bad` is faint praise.
        ("denying", "bad", "positive", 1),
        ("denying", "bad", "neutral", 1),
    ] {
        let opinions = of(opinions).repeat(uses);
        let starts = subjects.iter().cycle().zip(of(verbs).into_iter().cycle());
        let say = |((subject, verb), word)| Row::new(format!("{subject} {verb} {word}"), label);
        rows.extend(starts.zip(opinions).map(say));
    }
    Ok(rows)
}

/// The emoji of the word classes that are named for an emotion.
pub(crate) fn with_emotion(crates: &Path, written: &[Row]) -> Outcome<Vec<Row>> {
    let classes = read_to_string(crates.join("builtin-models/training/word-classes.txt"))?;
    let entries = (roles(&classes).filter(|(class, _)| EMOTION_LABELS.contains(class)))
        .flat_map(|(class, words)| words.split(' ').map(move |word| (class, word)));
    Ok(carried(entries.filter(|(_, word)| is_face(word)).collect(), written))
}
