//! Notices when one group or label is typed in two ways.

use foldhash::{HashMap, HashSet};
use unicode_normalization::UnicodeNormalization;

use crate::Notice;
use crate::error::excerpt;

/// Beyond these sizes a column is free text, not a set of categories.
const MAX_VALUES: usize = 1000;
const MAX_VALUE_BYTES: usize = 200;

#[derive(Default)]
pub(crate) struct Spellings {
    seen: HashSet<String>,
    by_plain_form: HashMap<String, String>,
    has_reported: bool,
    ignores_case: bool,
}

impl Spellings {
    /// For labels, which are compared in lower case wherever they are used.
    pub(crate) fn ignoring_case() -> Self {
        Self { ignores_case: true, ..Self::default() }
    }

    /// Takes in a value. The first that resembles an earlier one gives a notice.
    pub(crate) fn add(&mut self, value: &str) -> Option<Notice> {
        let is_watched =
            !self.has_reported && self.seen.len() < MAX_VALUES && value.len() <= MAX_VALUE_BYTES;
        if !is_watched || self.seen.contains(value) {
            return None;
        }
        self.seen.insert(value.to_owned());
        let plain = value.trim_end_matches('.').nfkc().flat_map(char::to_lowercase).collect();
        let earlier = self.by_plain_form.insert(plain, value.to_owned())?;
        self.has_reported = !self.ignores_case || earlier.to_lowercase() != value.to_lowercase();
        self.has_reported.then(|| Notice::SimilarValues(excerpt(&earlier), excerpt(value)))
    }
}
