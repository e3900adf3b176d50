//! Cuts posts the way that the treebank is cut: into sentences, with clitics as words.

/// Whether a sentence ends in the `gap` that follows the token `previous`.
pub(crate) fn ends_sentence(previous: &str, gap: &str) -> bool {
    !gap.is_empty()
        && (previous.ends_with(['.', '?', '!', '…'])
            || gap.bytes().any(|byte| matches!(byte, b'\n' | b'\r')))
}

/// Splits "don't" into "do" and "n't", and "children's" into "children" and "'s".
pub(crate) fn split_clitic(word: &str) -> Option<(&str, &str)> {
    let apostrophes = ['\'', '\u{2019}', '\u{92}'];
    let (stem, rest) = word.split_at(word.rfind(apostrophes)?);
    let ending = rest.trim_start_matches(apostrophes);
    let is = |clitic| ending.eq_ignore_ascii_case(clitic);
    let host = if is("t") {
        stem.strip_suffix(['n', 'N'])?
    } else if ["s", "m", "d", "ll", "re", "ve", ""].into_iter().any(is) {
        stem
    } else {
        return None;
    };
    host.ends_with(char::is_alphanumeric).then(|| word.split_at(host.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_clitics_are_split_off() {
        assert_eq!(split_clitic("DON’T"), Some(("DO", "N’T")));
        assert_eq!(split_clitic("nurses'"), Some(("nurses", "'")));
        for whole in ["o'clock", "n't", "'s", "''", "'", "بخار", "😷's"] {
            assert_eq!(split_clitic(whole), None, "{whole}");
        }
    }
}
