//! Any bytes as one of the user's own lists, which is then used. The first byte says which.
#![no_main]

use std::io::ErrorKind;

use topicmood::lexicon_sentiment::{Nrc, SentiStrength, SentiStrengthTables, SummedList, UserList};
use topicmood::{
    Analysis, AnalysisParams, BUILT_IN_SCORERS, LabelMerges, Language, Scorer, ScorerOptions,
    TopicEdits, TopicModel, WordGroups,
};
use topicmood_fuzz::{POSTS, check_analysis, check_scorer};

const TOPICS: &[u8] = include_bytes!("../../crates/topicmood/tests/format-1/topics-edited.tmood");

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some((&kind, file)) = bytes.split_first() {
        read_and_use(kind, file);
    }
});

/// `None` if the file is refused.
fn read_and_use(kind: u8, file: &[u8]) -> Option<()> {
    // As a post, the file holds every entry of its own list.
    let text = String::from_utf8_lossy(file);
    let check = |scorer: &dyn Scorer| {
        POSTS.into_iter().chain([&*text]).for_each(|post| _ = check_scorer(scorer, post));
    };
    match kind {
        b'E' => check_analysis(with_topics().edits(TopicEdits::read(file).ok()?)),
        b'G' => check_analysis(with_topics().word_groups(WordGroups::read(file).ok()?)),
        b'M' => {
            let merges: LabelMerges = text.parse().ok()?;
            let labels = text.split([',', '=']).filter(|label| !label.trim().is_empty());
            labels.for_each(|label| assert!(!merges.apply(label).is_empty()));
        }
        b'N' => {
            let nrc = Nrc::read(file).ok()?;
            nrc.english.iter().chain(&nrc.urdu).for_each(|list| check(list));
        }
        b'S' => {
            // Form feeds part the tables, and an empty one is missing.
            let tables = SentiStrengthTables::read(|wanted| {
                let mut tables = SentiStrengthTables::file_names().zip(file.split(|&b| b == 0x0C));
                let found = tables.find(|(name, table)| *name == wanted && !table.is_empty());
                found.map(|(_, table)| table).ok_or(ErrorKind::NotFound.into())
            });
            check(&SentiStrength::with_tables(tables.ok()?));
        }
        b'W' => {
            check(&SummedList::new("list", Language::English, UserList::read(file).ok()?.ratings()))
        }
        _ => {
            let name = BUILT_IN_SCORERS.get(usize::from(kind.checked_sub(b'a')?))?;
            let options = ScorerOptions::default().words(UserList::read(file).ok()?);
            check(options.open(name).ok()?.as_ref());
        }
    }
    Some(())
}

fn with_topics() -> AnalysisParams {
    Analysis::params().topic_model(TopicModel::load(TOPICS).expect("the file is sound"))
}
