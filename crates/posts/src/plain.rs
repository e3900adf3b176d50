//! Plain text: a post a line.

use crate::lines::Lines;
use crate::notice::Notices;
use crate::record::{Fields, Record, Records};
use crate::{Columns, ErrorKind, Fault, MAX_POST_BYTES};

pub(crate) struct Plain {
    lines: Lines,
    keeps_blank_lines: bool,
}

impl Plain {
    pub(crate) fn new(mut lines: Lines, keeps_blank_lines: bool) -> Self {
        lines.set_limit(MAX_POST_BYTES);
        Self { lines, keeps_blank_lines }
    }
}

impl Records for Plain {
    fn columns(&self) -> Columns {
        Columns::default()
    }

    fn next_record(&mut self, notices: &mut Notices) -> Result<Option<Record>, ErrorKind> {
        let line = match self.keeps_blank_lines {
            true => self.lines.start_record()?,
            false => self.lines.start_filled_record()?,
        };
        Ok(line.map(|line| {
            let fields = if line.len() > MAX_POST_BYTES {
                Err(Fault::PostTooLong)
            } else {
                let text = notices.text(self.lines.bytes(line).trim_ascii(), line.number);
                Fields::new(text, |_| None)
            };
            Record { line: line.number, fields }
        }))
    }
}
