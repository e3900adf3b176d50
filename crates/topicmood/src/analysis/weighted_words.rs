//! Words by intensity: a scorer's contributions, gathered by lemma.

use rayon::prelude::*;
use topicmood_core::{Scorer, TokenKind};
use topicmood_lexicon_sentiment::SummedList;
use topicmood_textprep::{Contractions, Pipeline, lexed};
use topicmood_trends::{IntensityMatrix, Word, Words};

use super::ledger::Ledger;
use super::masking::without_people;
use super::{AnalysisParams, word_quotes};
use crate::cleaner::{Cleaned, Cleaner};
use crate::{Error, scorer};

/// Explaining costs far more than scoring, so an analysis explains at most this many posts.
const SAMPLE: usize = 40_000;

/// Posts between two reports of progress.
const STEP: usize = 4096;

/// Each use of a word in a post, with its contribution.
pub(super) type Uses = Vec<(String, f64)>;

/// Each lemma's mean contribution at each intensity, as any scorer sees these posts.
///
/// Emoji and emoticons count as words. Stop words, numbers, handles and links do not. The
/// contribution of a phrase is shared equally by its words, and a post that is not scored is left out.
///
/// ```
/// let vader = topicmood::scorer("vader")?;
/// let matrix = topicmood::words_by_intensity(&*vader, &["The queues were terrible", "😷"])?;
/// let words = matrix.at(-48);
/// assert_eq!([words[0].word, words[1].word], ["terrible", "queue"]);
/// assert!(words[0].mean < 0.0 && words[1].mean == 0.0);
/// # Ok::<(), topicmood::Error>(())
/// ```
pub fn words_by_intensity(
    scorer: &dyn Scorer,
    texts: &[impl AsRef<str> + Sync],
) -> Result<IntensityMatrix, Error> {
    let (cleaner, mut matrix) = (Cleaner::new(pipeline()?, true), IntensityMatrix::default());
    for texts in texts.chunks(STEP) {
        let posts = texts.par_iter().map_init(Cleaned::default, |cleaned, text| {
            let intensity = scorer.score(text.as_ref())?.intensity;
            Some((intensity, uses(text.as_ref(), scorer, &cleaner, cleaned)))
        });
        for (intensity, uses) in posts.flatten().collect::<Vec<_>>() {
            add(&mut matrix, intensity, &uses);
        }
    }
    Ok(matrix)
}

/// What counts as a word. Unlike the topics' cleaning, it keeps `good`, `lol` and emoji.
pub(super) fn pipeline() -> Result<Pipeline, Error> {
    let builder = Pipeline::builder()
        .keep([TokenKind::Emoji, TokenKind::Emoticon])
        .contractions(Contractions::Expand);
    Ok(builder.min_length(2).english_stop_words().urdu_stop_words().covid_aliases().build()?)
}

/// The words of an analysis, with quotes of at most `quote_bytes` in all.
pub(super) fn summarise(
    ledger: &Ledger,
    params: &AnalysisParams,
    quote_bytes: impl Fn(&Words) -> usize,
) -> Result<Words, Error> {
    let (sample, scored) = ledger.intake.scored_sample(SAMPLE);
    let (cleaner, mut matrix) = (Cleaner::new(pipeline()?, true), IntensityMatrix::default());
    let mut explained = Vec::with_capacity(sample.len());
    for documents in sample.chunks(STEP) {
        params.monitor.report(
            "Weighing words",
            explained.len() as u64,
            Some(sample.len() as u64),
        )?;
        let records = documents
            .iter()
            .map(|&document| ledger.record(document))
            .collect::<Result<Vec<_>, _>>()?;
        let posts = records.par_iter().map_init(Cleaned::default, |cleaned, record| {
            uses(&record.text, &*ledger.scorers.sentiment, &cleaner, cleaned)
        });
        for ((uses, record), &document) in
            posts.collect::<Vec<_>>().into_iter().zip(&records).zip(documents)
        {
            add(&mut matrix, record.sentiment.map_or(0.0, |verdict| verdict.intensity), &uses);
            // A long post's words may lie past the end of its quotation.
            let is_short = ledger.intake.documents[document].is_short;
            explained.push((document, if is_short { uses } else { Vec::new() }));
        }
    }

    let (vader, bing) = (scorer("vader")?, SummedList::bing());
    let mut words = matrix.leading_words(|word: &mut Word| {
        let is_face = |kind| matches!(kind, TokenKind::Emoji | TokenKind::Emoticon);
        word.posts = ledger.intake.word_posts.get(&word.word);
        word.is_emoji = lexed(&word.word).iter().any(|token| is_face(token.kind));
        // In a hashtag, VADER also finds the words of `stoppanicbuying`.
        let is_listed =
            |text: &str| !vader.explain(text).is_empty() || !bing.explain(text).is_empty();
        word.is_sentiment =
            !word.is_emoji && (is_listed(&word.word) || is_listed(&format!("#{}", word.word)));
    });
    words.of = scored as u64;
    let bytes = quote_bytes(&words);
    word_quotes::choose(&mut words, &explained, bytes, ledger)?;
    Ok(words)
}

fn add(matrix: &mut IntensityMatrix, intensity: f64, uses: &Uses) {
    matrix.add(intensity, uses.iter().map(|(word, weight)| (word.as_str(), *weight)));
}

/// The words that make a post negative or positive. A scorer with no polarity has none.
pub(super) fn leanings(scorer: &dyn Scorer, text: &str) -> Vec<topicmood_core::Contribution> {
    if scorer.has_polarity() { scorer.explain(text) } else { Vec::new() }
}

fn uses(text: &str, scorer: &dyn Scorer, cleaner: &Cleaner, cleaned: &mut Cleaned) -> Uses {
    cleaner.clean(text, &without_people(&lexed(text)), cleaned);
    let terms: Vec<_> = cleaned.terms.iter().collect();
    let mut uses: Uses = terms.iter().map(|term| (term.form.to_owned(), 0.0)).collect();
    for contribution in leanings(scorer, text) {
        let first = terms.partition_point(|term| term.span.end <= contribution.span.start);
        let count = terms[first..]
            .iter()
            .take_while(|term| term.span.start < contribution.span.end)
            .count();
        for (_, weight) in &mut uses[first..first + count] {
            *weight += contribution.weight / count as f64;
        }
    }
    uses
}
