//! Cuts JSON into records, holding one at a time: the lines of JSON Lines, the items of an array,
//! indented objects, or the posts in the lists of a page.

use std::borrow::Cow;

use super::extent::{Extent, Scan};
use super::page::is_post;
use super::value::Members;
use crate::lines::Lines;
use crate::notice::Notices;
use crate::{ErrorKind, Fault, MAX_JSON_DEPTH, MAX_RECORD_BYTES};

const CUT: &str = "it ends before every bracket is closed";

/// What stands beside the posts of a page, and can look like them.
const ASIDES: [&str; 5] = ["includes", "errors", "warnings", "meta", "metadata"];

/// The text of one record, not yet parsed.
pub(super) struct Frame<'a> {
    pub(super) line: u64,
    pub(super) text: Result<Cow<'a, str>, Fault>,
}

pub(super) struct Frames {
    lines: Lines,
    layout: Layout,
    /// The brackets that have been entered.
    open: Vec<u8>,
    asked_text: Option<String>,
    /// The length of the last frame, which is still in `lines`.
    lent: usize,
    /// The line of an object too long to hold, until a post is found inside it.
    too_long: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    /// The first value will tell.
    Unknown,
    /// A record a line, so that reading can go on after a broken one.
    Lines,
    Free,
}

/// What was found of the value that comes next.
enum Measure {
    Whole(usize),
    TooLong,
    Broken(&'static str),
}

/// Where the next frame is.
enum Step {
    Held(usize),
    Faulty(u64, Fault),
    NextLine,
    End,
}

impl Frames {
    pub(super) fn new(lines: Lines, asked_text: Option<&str>) -> Self {
        let asked_text = asked_text.map(str::to_owned);
        Self { lines, layout: Layout::Unknown, open: vec![], asked_text, lent: 0, too_long: None }
    }

    /// The posts in the lists of one object, which starts on `line`.
    pub(super) fn inside(object: &str, line: u64, asked_text: Option<&str>) -> Self {
        let members = object.trim_start().strip_prefix('{').unwrap_or(object);
        let frames = Self::new(Lines::of_bytes(members.into(), line), asked_text);
        Self { layout: Layout::Free, open: vec![b'{'], ..frames }
    }

    pub(super) fn is_a_record_a_line(&self) -> bool {
        self.layout != Layout::Free
    }

    pub(super) fn next(&mut self, notices: &mut Notices) -> Result<Option<Frame<'_>>, ErrorKind> {
        notices.start_row();
        let step = if self.layout == Layout::Lines { Step::NextLine } else { self.advance()? };
        let (line, bytes) = match step {
            Step::End => return Ok(None),
            Step::Faulty(line, fault) => return Ok(Some(Frame { line, text: Err(fault) })),
            Step::Held(length) => {
                self.lent = length;
                (self.lines.number(), &self.lines.unread()[..length])
            }
            Step::NextLine => match self.lines.start_filled_record()? {
                Some(line) => (line.number, self.lines.bytes(line)),
                None => return Ok(None),
            },
        };
        let text = match bytes.len() {
            ..=MAX_RECORD_BYTES => Ok(notices.text(bytes, line)),
            _ => Err(Fault::RecordTooLong),
        };
        Ok(Some(Frame { line, text }))
    }

    fn advance(&mut self) -> Result<Step, ErrorKind> {
        self.lines.consume(std::mem::take(&mut self.lent));
        loop {
            if let Some(line) = self.too_long.take_if(|_| self.open.is_empty()) {
                return Ok(Step::Faulty(line, Fault::RecordTooLong));
            }
            match (self.open.last().copied(), self.peek()?) {
                (None, None) => return Ok(Step::End),
                (_, None) => return Err(self.broken(CUT)),
                (Some(b'['), Some(b']')) | (Some(b'{'), Some(b'}')) => {
                    self.open.pop();
                    self.lines.consume(1);
                }
                (Some(b'{'), Some(b'"')) => self.enter_member()?,
                (None | Some(b'['), Some(b'[')) if self.open.len() < MAX_JSON_DEPTH => {
                    self.layout = Layout::Free;
                    self.enter();
                }
                (None, Some(b'{')) => match self.outermost_object()? {
                    Some(step) => return Ok(step),
                    None => self.enter(),
                },
                (None, _) if self.layout == Layout::Unknown => return Ok(self.by_lines()),
                (Some(b'['), Some(first)) if first != b'}' => return self.item(first),
                _ => return Err(self.broken("a bracket or a quote is missing or out of place")),
            }
        }
    }

    /// `None` if it is too long to hold, and must be searched for posts as it goes by.
    fn outermost_object(&mut self) -> Result<Option<Step>, ErrorKind> {
        let measure = self.measure()?;
        if self.layout == Layout::Unknown && self.starts_json_lines(&measure)? {
            return Ok(Some(self.by_lines()));
        }
        self.layout = Layout::Free;
        match measure {
            Measure::Whole(length) => Ok(Some(Step::Held(length))),
            Measure::Broken(cause) => Err(self.broken(cause)),
            Measure::TooLong => {
                self.too_long = Some(self.lines.number());
                Ok(None)
            }
        }
    }

    fn starts_json_lines(&mut self, first: &Measure) -> Result<bool, ErrorKind> {
        let unread = self.lines.unread();
        let line_end = memchr::memchr2(b'\n', b'\r', unread).unwrap_or(unread.len());
        Ok(match *first {
            Measure::Whole(length) if length <= line_end => {
                let is_more = |byte: u8| !matches!(byte, b' ' | b'\t');
                matches!(self.lines.find_unread(length, is_more)?, None | Some(b'\n' | b'\r'))
            }
            Measure::Broken(_) => !matches!(unread[..line_end].trim_ascii(), [.., b'{' | b'[']),
            _ => false,
        })
    }

    fn by_lines(&mut self) -> Step {
        self.layout = Layout::Lines;
        Step::NextLine
    }

    fn item(&mut self, first: u8) -> Result<Step, ErrorKind> {
        let line = self.lines.number();
        self.too_long = None;
        let fault = match self.measure()? {
            // Only in a flat list is a string a post: in a list of lists it may be any cell.
            Measure::Whole(length) if first == b'{' || (first == b'"' && self.open.len() == 1) => {
                return Ok(Step::Held(length));
            }
            Measure::Whole(_) if first == b'[' => Fault::TooDeep,
            Measure::Whole(_) => Fault::InvalidJson("the item does not start with `{`".to_owned()),
            Measure::TooLong => Fault::RecordTooLong,
            Measure::Broken(cause) => return Err(self.broken(cause)),
        };
        self.skip_value()?;
        Ok(Step::Faulty(line, fault))
    }

    /// Enters the next member of an object if it is a list of posts or may hold one.
    fn enter_member(&mut self) -> Result<(), ErrorKind> {
        let Measure::Whole(length) = self.measure()? else { return self.skip_value() };
        let key = &self.lines.unread()[1..length - 1];
        let may_enter =
            self.open.len() < MAX_JSON_DEPTH && !ASIDES.iter().any(|aside| aside.as_bytes() == key);
        self.lines.consume(length);
        match self.peek()? {
            Some(b'{') if may_enter => self.enter(),
            Some(b'[') if may_enter => {
                self.enter();
                if !self.is_at_post()? {
                    while self.peek()?.is_some_and(|byte| byte != b']') {
                        self.skip_value()?;
                    }
                }
            }
            _ => self.skip_value()?,
        }
        Ok(())
    }

    fn is_at_post(&mut self) -> Result<bool, ErrorKind> {
        if self.peek()? != Some(b'{') {
            return Ok(false);
        }
        let Measure::Whole(length) = self.measure()? else { return Ok(false) };
        let text = String::from_utf8_lossy(&self.lines.unread()[..length]);
        Ok(Members::of_record(&text).is_ok_and(|item| is_post(&item, self.asked_text.as_deref())))
    }

    fn enter(&mut self) {
        self.open.extend(self.lines.unread().first());
        self.lines.consume(1);
    }

    /// Passes over what lies between values, and gives the first byte of the next.
    fn peek(&mut self) -> Result<Option<u8>, ErrorKind> {
        // With the mark of a joined file, RFC 7464's separator, and the Ctrl-Z of old programs.
        const BETWEEN: &[u8] = b" \n\r\t,:\xEF\xBB\xBF\x1E\x1A";
        loop {
            let unread = self.lines.unread();
            let gap = unread.iter().take_while(|byte| BETWEEN.contains(byte)).count();
            let next = unread.get(gap).copied();
            self.lines.consume(gap);
            if next.is_some() || !self.lines.read_more()? {
                return Ok(next);
            }
        }
    }

    /// Reads in the next value, as far as the limit, and leaves it unread.
    fn measure(&mut self) -> Result<Measure, ErrorKind> {
        let (mut extent, mut scanned) = (Extent::default(), 0);
        while scanned <= MAX_RECORD_BYTES {
            match extent.feed(&self.lines.unread()[scanned..]) {
                Scan::Ends(more) if scanned + more > MAX_RECORD_BYTES => break,
                Scan::Ends(more) => return Ok(Measure::Whole(scanned + more)),
                Scan::Breaks(cause) => return Ok(Measure::Broken(cause)),
                Scan::Continues => scanned = self.lines.unread().len(),
            }
            if !self.lines.read_more()? {
                return Ok(Measure::Broken(CUT));
            }
        }
        Ok(Measure::TooLong)
    }

    /// Drops the next value as it arrives.
    fn skip_value(&mut self) -> Result<(), ErrorKind> {
        let mut extent = Extent::default();
        loop {
            match extent.feed(self.lines.unread()) {
                Scan::Ends(length) => {
                    self.lines.consume(length);
                    return Ok(());
                }
                Scan::Breaks(cause) => return Err(self.broken(cause)),
                Scan::Continues => self.lines.consume(self.lines.unread().len()),
            }
            if !self.lines.read_more()? {
                return Err(self.broken(CUT));
            }
        }
    }

    fn broken(&self, cause: &'static str) -> ErrorKind {
        ErrorKind::BrokenJson { line: self.lines.number(), cause }
    }
}
