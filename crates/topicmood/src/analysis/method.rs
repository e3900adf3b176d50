//! Says how a summary was made, and what to beware of.

use std::path::Path;

use topicmood_core::Language;
use topicmood_trends::{Setting, Summary};

use super::fitting::FEW_TEXTS;
use super::ledger::Ledger;
use super::{AnalysisParams, quote};

/// The end of a reader's notice of two spellings, which is not so here: groups are folded.
const SPELLINGS_NOTICE: &str = "count as different values";

pub(super) fn describe(
    summary: &mut Summary,
    ledger: &Ledger,
    files: &[String],
    params: &AnalysisParams,
) {
    let (method, Ledger { model, scorers, .. }) = (&mut summary.method, ledger);
    method.files = files.to_vec();
    method.sentiment_accuracy = scorers.sentiment.accuracy();
    method.emotion_accuracy = scorers.emotion.iter().flat_map(|scorer| scorer.accuracy()).collect();
    method.version = env!("CARGO_PKG_VERSION").to_owned();
    method.settings = settings(params);
    method.has_quotes = params.quotes;
    method.is_masked = params.masking;
    method.hidden_topics =
        (1..=model.topic_count()).filter(|&id| model.shown_as(id).is_none()).collect();
    method.labels = model.origin.labels.name().to_owned();
    method.seed = model.origin.seed;
    method.fitted_texts = model.origin.fitted_texts();
    method.vocabulary = model.vocabulary.len();
    method.topic_counts.clone_from(&model.origin.topic_counts);

    let notices =
        ledger.intake.reading.notices.iter().filter(|notice| !notice.ends_with(SPELLINGS_NOTICE));
    let notices =
        notices.map(|notice| if params.masking { masked_values(notice) } else { notice.clone() });
    let notices = notices.map(|notice| if params.quotes { notice } else { without_posts(&notice) });
    let urdu_caveat = scorers.sentiment.caveat(Language::Urdu);
    let notes: Vec<String> = cautions(summary, urdu_caveat).chain(notices).collect();
    summary.notes.splice(0..0, notes);
}

/// A notice quotes a cell between backticks, and a cell may hold anything.
fn masked_values(notice: &str) -> String {
    let parts = notice.split('`').enumerate();
    let parts = parts.map(|(index, part)| {
        quote::masked(part).filter(|_| index > 0).unwrap_or_else(|| part.to_owned())
    });
    parts.collect::<Vec<_>>().join("`")
}

/// In a row whose cells have shifted, that cell is a post. A column's name or a date is shorter.
fn without_posts(notice: &str) -> String {
    let parts = notice.split('`').enumerate().map(|(index, part)| {
        if index % 2 == 1 && part.split_whitespace().count() > 3 { "…" } else { part }
    });
    parts.collect::<Vec<_>>().join("`")
}

fn settings(params: &AnalysisParams) -> Vec<Setting> {
    let file = |path: Option<&Path>| Some(path?.file_name()?.to_string_lossy().into_owned());
    let copies = if params.distinct {
        "each text is counted once"
    } else {
        "every copy of a text is counted"
    };
    let preset = params.preset.and_then(|preset| serde_json::to_value(preset).ok());
    let cleaning = match params.topic_model {
        Some(_) => "that of the saved topics",
        None => preset.as_ref().and_then(|name| name.as_str()).unwrap_or("custom"),
    };
    let settings = [
        ("Cleaning for topics", Some(cleaning.to_owned())),
        ("Copies", Some(copies.to_owned())),
        (
            "Kept out of the topics",
            Some(params.stop_words.join(", ")).filter(|words| !words.is_empty()),
        ),
        ("Word vectors", file(params.vectors.as_deref())),
        ("Topic edits", file(params.edits.path.as_deref())),
        ("Word groups", file(params.word_groups.path.as_deref())),
    ];
    let own = settings
        .into_iter()
        .filter_map(|(name, value)| Some(Setting { name: name.to_owned(), value: value? }));
    params.settings.iter().cloned().chain(own).collect()
}

fn cautions(summary: &Summary, urdu_caveat: Option<&str>) -> impl Iterator<Item = String> {
    let (texts, posts) = (summary.method.fitted_texts, summary.rows.analysed);
    let [urdu, other] = [Language::Urdu, Language::Other].map(|language| {
        summary
            .languages
            .iter()
            .find(|entry| entry.language == language)
            .map_or(0, |entry| entry.posts)
    });
    let without_topic = summary.rows.without_topic;
    let empty = summary.topics.iter().filter(|topic| topic.posts == 0).count();
    let timeline = summary.timeline.as_ref();
    let (stray, undated) = timeline.map_or((0, 0), |timeline| (timeline.stray, timeline.undated));
    let unscored = summary.sentiment.unscored;
    let cautions = [
        (without_topic * 4 > posts).then(|| format!("{without_topic} of the {posts} posts have too few known words for a topic. The topics' shares are of the others.")),
        (empty > 0 && !summary.method.saved_topics).then(|| format!("{empty} of the topics took no post: ask for fewer.")),
        (texts < FEW_TEXTS).then(|| format!("There are too few distinct posts ({texts}) for topics to mean much. A few hundred are needed.")),
        (other * 5 > posts).then(|| format!("{other} of the {posts} posts are in neither English nor Urdu, the two languages that are covered.")),
        urdu_caveat.filter(|_| urdu * 10 > posts).map(|caveat| format!("{urdu} of the {posts} posts are in Urdu. {caveat}")),
        (unscored * 4 > posts).then(|| format!("{unscored} of the {posts} posts got no sentiment. Its shares are of the others.")),
        (undated * 20 > posts).then(|| format!("{undated} of the {posts} posts have no date, and are in no period and no alert.")),
        (stray > 0).then(|| format!("{stray} of the {posts} posts are dated far from the rest, and are in no period and no alert.")),
    ];
    let small_languages = summary
        .method
        .topic_counts
        .iter()
        .filter(move |count| count.texts < FEW_TEXTS && texts >= FEW_TEXTS);
    let small_languages = small_languages.filter_map(|count| {
        Some(format!(
            "The {} topics rest on only {} distinct posts, and are rough.",
            count.language?.title(),
            count.texts
        ))
    });
    cautions.into_iter().flatten().chain(small_languages)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_notice_can_lose_the_post_that_it_quotes() {
        assert_eq!(
            without_posts("`created at` is unreadable (`My neighbour Amna has dengue`)"),
            "`created at` is unreadable (`…`)"
        );
    }
}
