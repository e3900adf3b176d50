//! The posts among the records: pages are opened, and what a post refers to is joined to it.

use std::collections::VecDeque;

use super::frames::{Frame, Frames};
use super::page::{Page, has_list_of_posts, is_post};
use super::twitter::Includes;
use super::value::{Members, Value, without_slips};
use crate::notice::Notices;
use crate::{ErrorKind, Fault};

pub(super) struct Posts {
    pub(super) frames: Frames,
    opener: Opener,
    /// Copies of the frames that are read during the survey, and then of those still to be replayed.
    kept: VecDeque<Frame<'static>>,
    kept_bytes: usize,
}

/// Tells pages from posts, and holds the page that is being read.
struct Opener {
    page: Option<Page>,
    asked_text: Option<String>,
    /// The field of the text, once the survey is over.
    text_name: Option<String>,
}

impl Posts {
    pub(super) fn new(frames: Frames, asked_text: Option<&str>) -> Self {
        let asked_text = asked_text.map(str::to_owned);
        let opener = Opener { page: None, asked_text, text_name: None };
        Self { frames, opener, kept: VecDeque::new(), kept_bytes: 0 }
    }

    /// How much has been kept to be read again.
    pub(super) fn kept_bytes(&self) -> usize {
        self.kept_bytes
    }

    /// Goes back to the first post, for good.
    pub(super) fn rewind(&mut self, text_name: &str) {
        self.opener.page = None;
        self.opener.text_name = Some(text_name.to_owned());
    }

    /// Gives the next post and its line to `take`.
    pub(super) fn next<T>(
        &mut self,
        notices: &mut Notices,
        mut take: impl FnMut(u64, Result<&Members<'_>, Fault>) -> T,
    ) -> Result<Option<T>, ErrorKind> {
        if let Some(page) = &mut self.opener.page {
            match page.next(&mut take)? {
                None => self.opener.page = None,
                taken => return Ok(taken),
            }
        }
        loop {
            let replayed = self.opener.text_name.as_ref().and_then(|_| self.kept.pop_front());
            let frame = if replayed.is_some() { replayed } else { self.frames.next(notices)? };
            let Some(Frame { line, text }) = frame else { return Ok(None) };
            let taken = match &text {
                Ok(text) => self.opener.first_post(line, text, &mut take)?,
                Err(fault) => Some(take(line, Err(fault.clone()))),
            };
            if taken.is_none() {
                continue;
            }
            if self.opener.text_name.is_none() {
                self.kept_bytes += text.as_ref().map_or(0, |text| text.len());
                self.kept
                    .push_back(Frame { line, text: text.map(|text| text.into_owned().into()) });
            }
            return Ok(taken);
        }
    }
}

impl Opener {
    /// Gives a record to `take`, or if it is a page, its first post. `None` for an empty page.
    fn first_post<T>(
        &mut self,
        line: u64,
        text: &str,
        take: impl FnOnce(u64, Result<&Members<'_>, Fault>) -> T,
    ) -> Result<Option<T>, ErrorKind> {
        let mended;
        let mut parsed = Members::of_record(text).map(|record| (text, record));
        if let Err(Fault::InvalidJson(_)) = parsed {
            mended = without_slips(text);
            parsed = Members::of_record(&mended).map(|record| (&*mended, record)).or(parsed);
        }
        let (text, mut record) = match parsed {
            Ok(parsed) => parsed,
            Err(fault) => return Ok(Some(take(line, Err(fault)))),
        };
        let asked_text = self.asked_text.as_deref();
        let text_field = self.text_name.as_deref().and_then(|name| record.find(name));
        let has_text = text_field.is_some_and(Value::is_scalar) || is_post(&record, asked_text);
        if has_text && !has_list_of_posts(&record, asked_text) {
            Includes::new(text, &record).link(text, &mut record);
            return Ok(Some(take(line, Ok(&record))));
        }
        self.page.insert(Page::new(text, &record, line, asked_text)).next(take)
    }
}
