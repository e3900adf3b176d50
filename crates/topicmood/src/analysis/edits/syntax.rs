//! One line of a file of edits, as people type it.

use topicmood_lda_gibbs::MAX_TOPICS;

use crate::analysis::user_file::{Line, SEPARATORS, UserFileError, unquote};

const EXPECTED: &str = "expected `3: New name`, `merge 2, 5 as New name`, `hide 7, 9` or `restore 7`, with the topics' numbers from the report";

const HIDE: &[&str] = &["hide", "hidden", "drop", "remove", "delete", "ignore"];
const RESTORE: &[&str] = &["restore", "show", "unhide", "unmerge"];
const MERGE: &[&str] = &["merge", "combine", "join"];

/// What may lead to a name.
const ARROWS: &[&str] = &["->", "=>", "→", ":", "=", "–", "—", "- "];

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Edit {
    Rename([usize; 1], String),
    /// The first takes in the others.
    Merge(Vec<usize>, Option<String>),
    Hide(Vec<usize>),
    Restore(Vec<usize>),
}

impl Edit {
    pub(super) fn topics(&self) -> &[usize] {
        match self {
            Self::Rename(ids, _) => ids,
            Self::Merge(ids, _) | Self::Hide(ids) | Self::Restore(ids) => ids,
        }
    }
}

pub(super) fn parse(line: &Line) -> Result<Edit, UserFileError> {
    let mut rest = Rest(&line.text);
    // A spreadsheet quotes a cell that has a comma.
    if line.text.matches('"').count() == 2 {
        rest.0 = unquote(rest.0);
    }
    let edit = if rest.verb(MERGE) {
        merge(rest.numbers(), rest)
    } else if rest.verb(HIDE) {
        rest.only_numbers().map(Draft::Hide)
    } else if rest.verb(RESTORE) {
        rest.only_numbers().map(Draft::Restore)
    } else if rest.verb(&["rename", "name", "call"]) {
        rest.number().map(|id| {
            _ = rest.take(&["to", "as"]) || rest.before_name();
            Draft::Rename(id, rest.0)
        })
    } else {
        without_verb(rest)
    };
    Ok(match edit.ok_or_else(|| line.error(EXPECTED))? {
        Draft::Rename(id, name) => Edit::Rename([id], line.name(name)?),
        Draft::Merge(ids, name) => Edit::Merge(ids, name.map(|name| line.name(name)).transpose()?),
        Draft::Hide(ids) => Edit::Hide(ids),
        Draft::Restore(ids) => Edit::Restore(ids),
    })
}

/// An edit whose name is not yet checked.
enum Draft<'a> {
    Rename(usize, &'a str),
    Merge(Vec<usize>, Option<&'a str>),
    Hide(Vec<usize>),
    Restore(Vec<usize>),
}

/// `7, 9: hide`, `5: merge into 2`, `2 + 5 = Prices` or `3 Beds`.
fn without_verb(mut rest: Rest<'_>) -> Option<Draft<'_>> {
    let mut list = rest;
    let ids = list.numbers();
    let is_sum = rest.0[..rest.0.len() - list.0.len()].contains('+');
    let mut after = list;
    let has_arrow = { list }.take(ARROWS);
    after.before_name();
    let is_only = |verbs| {
        let mut after = Rest(unquote(after.0));
        after.take(verbs) && after.0.is_empty()
    };
    let mut merging = after;
    if ids.is_empty() {
        None
    } else if is_only(HIDE) {
        Some(Draft::Hide(ids))
    } else if is_only(RESTORE) {
        Some(Draft::Restore(ids))
    } else if merging.verb(MERGE)
        && let Some(edit) = merge(ids.clone(), merging)
    {
        Some(edit)
    } else if ids.len() > 1 && (is_sum || has_arrow) {
        merge(ids, list)
    } else {
        let id = rest.number()?;
        _ = rest.take(&[".", ")"]) || rest.before_name();
        rest.verb(&["rename"]);
        // `5 = 2` may be meant as a merge.
        rest.only_numbers().is_none().then_some(Draft::Rename(id, rest.0))
    }
}

fn merge(mut ids: Vec<usize>, mut rest: Rest<'_>) -> Option<Draft<'_>> {
    ids.sort_unstable();
    let mut target = rest;
    let is_into = target.take(&["into", "to", "->", "=>", "→"]);
    if (is_into || target.take(&["with"]))
        && let more @ [_, ..] = &target.numbers()[..]
        && (target.0.is_empty() || { target }.name_follows())
    {
        ids.splice(0..0, more.iter().copied());
        ids[usize::from(is_into)..].sort_unstable();
        rest = target;
    }
    let name = if rest.0.is_empty() { None } else { Some(rest.name_follows().then_some(rest.0)?) };
    ids.iter().any(|&id| id != ids[0]).then_some(Draft::Merge(ids, name))
}

/// What is left of a line.
#[derive(Clone, Copy)]
struct Rest<'a>(&'a str);

impl Rest<'_> {
    /// Moves past one of these marks or whole words, in any case.
    fn take(&mut self, options: &[&str]) -> bool {
        let text = self.0.trim_start_matches(' ');
        let rest = options.iter().find_map(|option| {
            let (start, rest) = text.split_at_checked(option.len())?;
            let is_cut =
                option.ends_with(char::is_alphabetic) && rest.starts_with(char::is_alphabetic);
            (start.eq_ignore_ascii_case(option) && !is_cut).then_some(rest)
        });
        self.0 = rest.unwrap_or(self.0);
        rest.is_some()
    }

    fn verb(&mut self, verbs: &[&str]) -> bool {
        let mut rest = *self;
        rest.take(&["\""]);
        let is_there = rest.take(verbs);
        if is_there {
            rest.take(&["\""]);
            rest.before_name();
            *self = rest;
        }
        is_there
    }

    /// Moves past an arrow, or the end of a cell.
    fn before_name(&mut self) -> bool {
        self.separator() | self.take(ARROWS)
    }

    fn name_follows(&mut self) -> bool {
        self.before_name()
            || self.take(&["as", "into", "to"])
            || self.0.trim_start().starts_with(['"', '“'])
    }

    fn separator(&mut self) -> bool {
        let rest =
            self.0.trim_start_matches(|letter| letter == ' ' || SEPARATORS.contains(&letter));
        let is_there = self.0[..self.0.len() - rest.len()].contains(SEPARATORS);
        self.0 = if is_there { rest } else { self.0 };
        is_there
    }

    /// `3`, `#3`, `topic 3`, `"3"` or `۳`.
    fn number(&mut self) -> Option<usize> {
        let mut rest = *self;
        rest.take(&["\""]);
        rest.take(&["topics", "topic"]);
        rest.take(&["#"]);
        let digit = |letter: char| {
            ['0', '۰', '٠'].iter().find_map(|&zero| {
                (letter as usize).checked_sub(zero as usize).filter(|&digit| digit < 10)
            })
        };
        let text = rest.0.trim_start_matches(' ');
        let (digits, after) =
            text.split_at(text.find(|letter| digit(letter).is_none()).unwrap_or(text.len()));
        if digits.is_empty() || after.starts_with(char::is_alphabetic) {
            return None;
        }
        // A data frame writes 3 as 3.0.
        let after =
            after.strip_prefix(".0").filter(|rest| rest.starts_with(SEPARATORS)).unwrap_or(after);
        self.0 = after.strip_prefix('"').unwrap_or(after);
        Some(
            digits
                .chars()
                .filter_map(digit)
                .fold(0, |sum: usize, digit| sum.saturating_mul(10).saturating_add(digit)),
        )
    }

    /// `2, 5 and 7-9`.
    fn numbers(&mut self) -> Vec<usize> {
        let (mut ids, mut rest) = (Vec::new(), *self);
        while let Some(id) = rest.number().filter(|_| ids.len() <= MAX_TOPICS) {
            ids.push(id);
            let mut range = rest;
            if range.0.starts_with(['-', '–'])
                && range.take(&["-", "–"])
                && let Some(last) = range.number().filter(|&last| last > id && last <= MAX_TOPICS)
            {
                ids.extend(id + 1..=last);
                rest = range;
            }
            *self = rest;
            rest.separator();
            rest.take(&["and", "&", "+", "اور"]);
        }
        ids
    }

    fn only_numbers(mut self) -> Option<Vec<usize>> {
        Some(self.numbers())
            .filter(|ids| !ids.is_empty() && self.0.trim_matches([' ', '.']).is_empty())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::user_file::lines;

    fn edit(text: &str) -> Option<Edit> {
        parse(&lines(text.as_bytes()).unwrap()[0]).ok()
    }

    #[test]
    fn a_new_name_is_read_as_people_type_it() {
        for text in [
            "3: Beds, ICU",
            "3 = Beds, ICU",
            "3.0,Beds, ICU",
            "3 Beds, ICU",
            "3. Beds, ICU",
            "3 - Beds, ICU",
            "3\tBeds, ICU\t",
            "3,\"Beds, ICU\"",
            "\"3\";\"Beds, ICU\"",
            "Topic 3 -> Beds, ICU",
            "#3: Beds, ICU # was: ward",
            "Rename topic 3 to “Beds, ICU”",
            "rename,3,\"Beds, ICU\"",
            "- ۳: Beds, ICU",
            "3,rename,\"Beds, ICU\"",
        ] {
            assert_eq!(edit(text), Some(Edit::Rename([3], "Beds, ICU".into())), "{text}");
        }
        for name in [
            "24 hour clinics",
            "5G rumours",
            "hidden costs",
            "join the drive",
            "ڈینگی وارڈ 12 (ICU) 😷",
        ] {
            assert_eq!(edit(&format!("3 {name}")), Some(Edit::Rename([3], name.into())));
        }
    }

    #[test]
    fn merges_and_hidden_topics_are_too() {
        for text in [
            "merge 5, 2",
            "Merge topics 2 and 5",
            "2+5",
            "merge 5 into 2",
            "5: merge with 2",
            "merge,2,5",
        ] {
            assert_eq!(edit(text), Some(Edit::Merge(vec![2, 5], None)), "{text}");
        }
        for text in [
            "merge 2 5 as 24 hours",
            "2, 5: 24 hours",
            "2 + 5 = 24 hours",
            "merge 2 & 5 into 24 hours",
        ] {
            assert_eq!(
                edit(text),
                Some(Edit::Merge(vec![2, 5], Some("24 hours".into()))),
                "{text}"
            );
        }
        assert_eq!(edit("merge 2, 3 into 5"), Some(Edit::Merge(vec![5, 2, 3], None)));
        for text in
            ["hide 7, 8, 9", "HIDE: 7-9", "7 8 9 hide", "7، 8، 9: hide", "\"hide 7, 8 and 9\""]
        {
            assert_eq!(edit(text), Some(Edit::Hide(vec![7, 8, 9])), "{text}");
        }
    }

    #[test]
    fn what_could_mean_two_things_or_nothing_is_refused() {
        for text in [
            "5 = 2",
            "3,12",
            "3",
            "3:",
            "merge 2",
            "merge 2 5 24 hour clinics",
            "hide spam",
            "hide 7 spam",
            "beds: 3",
        ] {
            assert_eq!(edit(text), None, "{text}");
        }
    }
}
