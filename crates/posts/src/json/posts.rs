//! The posts among the records: pages are opened, and what a post refers to is joined to it.

use std::borrow::Cow;
use std::collections::VecDeque;

use super::frames::{Frame, Frames};
use super::page::{Page, has_list_of_posts, is_post};
use super::twitter::Includes;
use super::value::{Members, without_nan};
use crate::notice::Notices;
use crate::{ErrorKind, Fault};

pub(super) struct Posts {
    pub(super) frames: Frames,
    asked_text: Option<String>,
    page: Option<Page>,
    /// Copies of the frames that are read during the survey, and then of those still to be replayed.
    kept: VecDeque<Frame<'static>>,
    kept_bytes: usize,
    /// The field of the text, once the survey is over.
    text_name: Option<String>,
}

impl Posts {
    pub(super) fn new(frames: Frames, asked_text: Option<&str>) -> Self {
        let asked_text = asked_text.map(str::to_owned);
        let kept = VecDeque::new();
        Self { frames, asked_text, page: None, kept, kept_bytes: 0, text_name: None }
    }

    /// How much has been kept to be read again.
    pub(super) fn kept_bytes(&self) -> usize {
        self.kept_bytes
    }

    /// Goes back to the first post, for good.
    pub(super) fn rewind(&mut self, text_name: &str) {
        self.page = None;
        self.text_name = Some(text_name.to_owned());
    }

    /// Gives the next post and its line to `take`.
    pub(super) fn next<T>(
        &mut self,
        notices: &mut Notices,
        mut take: impl FnMut(u64, Result<&Members<'_>, Fault>) -> T,
    ) -> Result<Option<T>, ErrorKind> {
        let asked_text = self.asked_text.as_deref();
        loop {
            if let Some(page) = &mut self.page {
                match page.next(&mut take)? {
                    None => self.page = None,
                    taken => return Ok(taken),
                }
            }
            let replayed = self.text_name.as_ref().and_then(|_| self.kept.pop_front());
            let frame = if replayed.is_some() { replayed } else { self.frames.next(notices)? };
            let Some(Frame { line, text }) = frame else { return Ok(None) };
            let copy = self.text_name.is_none().then(|| text.clone().map(Cow::into_owned));
            let mended;
            let mut record = match &text {
                Ok(text) => Members::of_record(text).map(|record| (&**text, record)),
                Err(fault) => Err(fault.clone()),
            };
            if let (Ok(text), Err(Fault::InvalidJson(_))) = (&text, &record) {
                mended = without_nan(text);
                record = Members::of_record(&mended).map(|record| (&*mended, record)).or(record);
            }
            if let Some(copy) = copy {
                self.kept_bytes += size_of::<Frame<'_>>() + copy.as_ref().map_or(0, String::len);
                self.kept.push_back(Frame { line, text: copy.map(Cow::Owned) });
            }
            let (text, mut record) = match record {
                Ok(parsed) => parsed,
                Err(fault) => return Ok(Some(take(line, Err(fault)))),
            };
            let text_field = self.text_name.as_deref().and_then(|name| record.find(name));
            let has_text =
                text_field.is_some_and(|text| text.is_scalar()) || is_post(&record, asked_text);
            if has_text && !has_list_of_posts(&record, asked_text) {
                Includes::new(text, &record).link(text, &mut record);
                return Ok(Some(take(line, Ok(&record))));
            }
            self.page = Some(Page::new(text, &record, line, asked_text));
        }
    }
}
