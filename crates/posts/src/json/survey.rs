//! JSON has no header, so the names of its fields are gathered from the first records.

use super::value::{Members, Value};
use super::within_limit;
use crate::columns::{Role, Selection, position};
use crate::lines::{Line, Lines};
use crate::{ErrorKind, Fault, ReadOptions};

const SEARCHED_RECORDS_OF_FILE: usize = 200;
const SEARCHED_RECORDS_OF_STREAM: usize = 20;

/// How many names are kept in all, and of one nested object, which may be a large map.
const MAX_NAMES: usize = 1024;
const MAX_NESTED_NAMES: usize = 64;

#[derive(Default)]
pub(super) struct Survey {
    /// The fields of the top two levels, and the deeper ones that were asked for.
    pub(super) names: Vec<String>,
    /// Whether a record holds a list of posts.
    pub(super) has_page: bool,
    pub(super) first_fault: Option<Fault>,
}

impl Survey {
    /// On a stream it stops at the first record that has a text.
    pub(super) fn new(
        lines: &mut Lines,
        first: Line,
        reads_ahead: bool,
        options: &ReadOptions,
    ) -> Result<Self, ErrorKind> {
        let mut survey = Self::default();
        let mut line = first;
        for _ in 0..if reads_ahead { SEARCHED_RECORDS_OF_FILE } else { SEARCHED_RECORDS_OF_STREAM }
        {
            let added = within_limit(lines.bytes(line))
                .and_then(|bytes| survey.add(&String::from_utf8_lossy(bytes), options));
            survey.first_fault = survey.first_fault.or(added.err());
            if !reads_ahead && survey.has_text(options) {
                break;
            }
            let Some(next) = lines.look_past(line)? else { break };
            line = next;
        }
        Ok(survey)
    }

    fn has_text(&self, options: &ReadOptions) -> bool {
        match options.asked(Role::Text) {
            Some(name) => position(&self.names, name).is_some(),
            None => Selection::usual(&self.names).get(Role::Text).is_some(),
        }
    }

    fn add(&mut self, line: &str, options: &ReadOptions) -> Result<(), Fault> {
        let record = Members::of_record(line)?;
        for (key, value) in record.iter() {
            match value.members() {
                Some(nested) if value.is_object() => {
                    for (child, _) in nested.iter().take(MAX_NESTED_NAMES) {
                        self.add_name(format!("{key}.{child}"));
                    }
                }
                list => {
                    self.add_name(key.to_owned());
                    self.has_page |= list.and_then(|list| list.get("0")).is_some_and(is_post);
                }
            }
        }
        for role in Role::ALL {
            let Some(path) = options.asked(role) else { continue };
            // A parent such as `place` is null in most records, so for all but the text it will do.
            let parent = path.split_once('.').filter(|_| role != Role::Text).map(|parts| parts.0);
            let is_present = record.find(parent.unwrap_or(path)).is_some();
            if is_present && position(&self.names, path).is_none() {
                self.names.push(path.to_owned());
            }
        }
        Ok(())
    }

    fn add_name(&mut self, name: String) {
        if self.names.len() < MAX_NAMES && !self.names.contains(&name) {
            self.names.push(name);
        }
    }
}

fn is_post(item: Value<'_>) -> bool {
    item.members().is_some_and(|members| {
        let keys: Vec<_> = members.iter().map(|(key, _)| key.to_owned()).collect();
        Selection::usual(&keys).get(Role::Text).is_some()
    })
}
