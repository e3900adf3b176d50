//! JSON that is parsed only as far as it is used, so that numbers keep their digits.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::{Fault, MAX_JSON_DEPTH};

/// More members than this are checked but not kept, so that memory stays near a record's size.
const MAX_MEMBERS: usize = 16_384;

/// The members of an object, or the items of a list under their numbers from 0.
pub(super) struct Members<'a>(Vec<(Cow<'a, str>, Value<'a>)>);

/// A valid JSON value.
#[derive(Clone, Copy)]
pub(super) struct Value<'a>(&'a str);

impl<'a> Members<'a> {
    /// Parses the text of a record: an object, or a string that stands for its `text`.
    pub(super) fn of_record(text: &'a str) -> Result<Self, Fault> {
        let invalid = |error: serde_json::Error| {
            let place = error.to_string().replace(" at line 1 column ", " at byte ");
            Fault::InvalidJson(place.replace(" at line ", " at its line "))
        };
        let mut record: Self = match text.trim_ascii_start().as_bytes().first() {
            Some(b'{') if is_too_deep(text.as_bytes()) => return Err(Fault::TooDeep),
            Some(b'{') => serde_json::from_str(text).map_err(invalid)?,
            Some(b'"') => {
                let string: &RawValue = serde_json::from_str(text).map_err(invalid)?;
                Self(vec![("text".into(), Value(string.get()))])
            }
            _ => return Err(Fault::InvalidJson("the line does not start with `{`".to_owned())),
        };
        // Twitter's streams and Reddit's listings wrap each post in `data`.
        if let Some(wrapped) = record.get("data").and_then(Value::object) {
            record.0.extend(wrapped.0);
        }
        Ok(record)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds a member, which hides any other with its key.
    pub(super) fn set(&mut self, key: &'static str, value: Value<'a>) {
        self.0.insert(0, (key.into(), value));
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (&str, Value<'a>)> {
        self.0.iter().map(|(key, value)| (key.as_ref(), *value))
    }

    /// The member with this key.
    pub(super) fn get(&self, key: &str) -> Option<Value<'a>> {
        self.iter().find(|(name, _)| *name == key).map(|(_, value)| value)
    }

    /// The member with this key in any case, or else the nested one that the dots lead to.
    pub(super) fn find(&self, path: &str) -> Option<Value<'a>> {
        let member = |key: &str| {
            let alike = || self.iter().find(|(name, _)| name.eq_ignore_ascii_case(key));
            self.get(key).or_else(|| Some(alike()?.1))
        };
        member(path).or_else(|| {
            let (parent, rest) = path.split_once('.')?;
            member(parent)?.members()?.find(rest)
        })
    }
}

impl<'a> Value<'a> {
    /// The value that [`place_in`](Self::place_in) found in this text.
    pub(super) fn at(text: &'a str, place: Range<usize>) -> Self {
        Self(&text[place])
    }

    /// Where it is in the text that it was parsed from.
    pub(super) fn place_in(self, text: &str) -> Range<usize> {
        let start = self.0.as_ptr().addr() - text.as_ptr().addr();
        start..start + self.0.len()
    }

    pub(super) fn is_list(self) -> bool {
        self.0.starts_with('[')
    }

    pub(super) fn is_scalar(self) -> bool {
        !self.0.starts_with(['{', '['])
    }

    pub(super) fn object(self) -> Option<Members<'a>> {
        self.0.starts_with('{').then(|| self.members())?
    }

    pub(super) fn is_string(&self) -> bool {
        self.0.starts_with('"')
    }

    pub(super) fn members(self) -> Option<Members<'a>> {
        (!self.is_scalar()).then(|| serde_json::from_str(self.0).ok())?
    }

    /// A string's content, a number or truth value as written, or nothing for `null`. `None` for
    /// a list or an object.
    pub(super) fn text(self) -> Option<Cow<'a, str>> {
        match self.0.as_bytes().first()? {
            b'{' | b'[' => None,
            b'n' => Some(Cow::Borrowed("")),
            b'"' if self.0.contains('\\') => serde_json::from_str(self.0).ok().map(|Text(t)| t),
            b'"' => Some(Cow::Borrowed(&self.0[1..self.0.len() - 1])),
            _ => Some(Cow::Borrowed(self.0)),
        }
    }
}

/// `serde_json` limits the depth only of what it builds, not of what it passes over.
fn is_too_deep(json: &[u8]) -> bool {
    if memchr::memchr2_iter(b'{', b'[', json).nth(MAX_JSON_DEPTH).is_none() {
        return false;
    }
    let mut depth = 0_usize;
    outside_strings(json).any(|at| {
        match json[at] {
            b'{' | b'[' => depth += 1,
            b'}' | b']' => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth > MAX_JSON_DEPTH
    })
}

/// The text without two slips that have one meaning: `NaN`, which Python writes for a gap, and a
/// comma before a closing bracket.
pub(super) fn without_slips(json: &str) -> String {
    let (mut mended, mut copied) = (String::new(), 0);
    for at in outside_strings(json.as_bytes()) {
        let (length, replacement) = match &json.as_bytes()[at..] {
            [b'N', b'a', b'N', ..] if at >= copied => (3, "null"),
            [b',', rest @ ..] if matches!(rest.trim_ascii_start(), [] | [b'}' | b']', ..]) => {
                (1, " ")
            }
            _ => continue,
        };
        mended.extend([&json[copied..at], replacement]);
        copied = at + length;
    }
    mended + &json[copied..]
}

/// The places of the bytes that are in no string.
fn outside_strings(json: &[u8]) -> impl Iterator<Item = usize> {
    let (mut is_in_string, mut is_escaped) = (false, false);
    (0..json.len()).filter(move |&at| {
        is_in_string ^= json[at] == b'"' && !is_escaped;
        is_escaped = is_in_string && json[at] == b'\\' && !is_escaped;
        !is_in_string
    })
}

impl<'de> Deserialize<'de> for Members<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Members(Vec::with_capacity(8)))
    }
}

impl<'de> Visitor<'de> for Members<'de> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object or a list")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((Text(key), value)) = map.next_entry::<_, &RawValue>()? {
            if self.0.len() < MAX_MEMBERS {
                self.0.push((key, Value(value.get())));
            }
        }
        Ok(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Self, A::Error> {
        while let Some(item) = list.next_element::<&RawValue>()? {
            if self.0.len() < MAX_MEMBERS {
                self.0.push((self.0.len().to_string().into(), Value(item.get())));
            }
        }
        Ok(self)
    }
}

/// A string in which half an emoji, cut off by a length limit, becomes U+FFFD.
struct Text<'a>(Cow<'a, str>);

impl<'de> Deserialize<'de> for Text<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // Asked for a string, `serde_json` refuses a lone surrogate. As bytes, it gives WTF-8.
        deserializer.deserialize_bytes(Text(Cow::Borrowed("")))
    }
}

impl<'de> Visitor<'de> for Text<'de> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a string")
    }

    fn visit_borrowed_bytes<E>(self, bytes: &'de [u8]) -> Result<Self, E> {
        Ok(Self(String::from_utf8_lossy(bytes)))
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Self, E> {
        const SURROGATE_LEAD: u8 = 0xED;
        if let Ok(text) = str::from_utf8(bytes) {
            return Ok(Self(text.to_owned().into()));
        }
        let mut text = String::with_capacity(bytes.len());
        for chunk in bytes.utf8_chunks() {
            text.push_str(chunk.valid());
            if chunk.invalid().first() == Some(&SURROGATE_LEAD) {
                text.push(char::REPLACEMENT_CHARACTER);
            }
        }
        Ok(Self(text.into()))
    }
}
