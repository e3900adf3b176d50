//! Web and e-mail addresses, and the names of accounts.

use super::{Script, bytes_end};

/// How far ahead a host or a mailbox is looked for. The bound keeps `a.a.a.a…` linear.
const LOOKAHEAD: usize = 80;

/// The end of the address that starts at `at`, if one does.
pub(super) fn end(text: &str, at: usize) -> Option<usize> {
    let bytes = text.as_bytes();
    let rest = &bytes[at..];
    if rest[0] == b'/' && bytes[..at].ends_with(b"](") {
        // A Markdown link within the site.
        return Some(path_end(text, at));
    }
    if !rest[0].is_ascii_alphanumeric() {
        return None;
    }
    if let [b'h', b't', b't', b'p', b's', b':', b'/', path @ ..]
    | [b'h', b't', b't', b'p', b':', b'/', path @ ..]
    | [b'f', b't', b'p', b':', b'/', path @ ..] = rest
    {
        return Some(path_end(text, bytes.len() - path.len()));
    }
    let window = &bytes[..bytes.len().min(at + LOOKAHEAD)];
    let name_end = bytes_end(window, at, |byte| is_name(byte) | matches!(byte, b'.' | b'+' | b'-'));
    if bytes.get(name_end) == Some(&b'@') {
        let (host, host_end) = host(text, name_end + 1);
        if suffix(host).is_some_and(|suffix| suffix.len() <= 3 || is_common_suffix(suffix)) {
            return Some(host_end);
        }
    }
    let has_dot = bytes[at..name_end].contains(&b'.');
    cut_scheme_end(text, at).or_else(|| has_dot.then(|| bare_domain_end(text, at))?)
}

/// `htt…` and `https:…`: all that the shortening of a tweet left of a link.
fn cut_scheme_end(text: &str, at: usize) -> Option<usize> {
    if !text[at..].starts_with("ht") {
        return None;
    }
    let shared =
        |scheme: &str| scheme.bytes().zip(text[at..].bytes()).take_while(|(a, b)| a == b).count();
    let end = at + shared("https:").max(shared("http:"));
    ["…", "..."].iter().find(|dots| text[end..].starts_with(*dots)).map(|dots| end + dots.len())
}

/// `who.int`, `pic.twitter.com/x`. A missing space, as in `went home.so tired`, makes no link.
fn bare_domain_end(text: &str, at: usize) -> Option<usize> {
    let (host, end) = host(text, at);
    let rest = &text[end..];
    let suffix = suffix(host)?;
    let name = &host[..host.len() - suffix.len() - 1];
    let has_path = rest.starts_with('/');
    let is_link = host.starts_with("www.")
        || host.starts_with("pic.tw")
        || is_common_suffix(suffix)
        || (suffix.len() == 2
            && (has_path || name.rsplit('.').next().is_some_and(is_second_level)));
    let has_more = has_path || rest.starts_with('…') || rest.starts_with('?');
    is_link.then(|| if has_more { path_end(text, end) } else { end })
}

/// The labels from `at` that single dots or hyphens join, and their end.
fn host(text: &str, at: usize) -> (&str, usize) {
    let window = &text.as_bytes()[..text.len().min(at + LOOKAHEAD)];
    let label_end = |at| bytes_end(window, at, |byte| byte.is_ascii_alphanumeric());
    let mut end = label_end(at);
    while end > at && matches!(window.get(end), Some(b'.' | b'-')) && label_end(end + 1) > end + 1 {
        end = label_end(end + 1);
    }
    (&text[at..end], end)
}

fn suffix(host: &str) -> Option<&str> {
    let dot = host.bytes().rposition(|byte| byte == b'.')?;
    let suffix = &host[dot + 1..];
    (suffix.len() >= 2 && suffix.bytes().all(|byte| byte.is_ascii_lowercase())).then_some(suffix)
}

/// Endings of host names that seldom start a sentence.
#[rustfmt::skip]
fn is_common_suffix(suffix: &str) -> bool {
    matches!(suffix,
        "com" | "org" | "net" | "gov" | "edu" | "int" | "info" | "biz" | "io" | "co" | "ly" | "gl"
        | "pk" | "ca" | "au" | "nz" | "de" | "fr" | "br" | "cn")
}

fn is_second_level(label: &str) -> bool {
    matches!(label, "com" | "org" | "net" | "gov" | "edu" | "co" | "ac" | "nhs" | "nic")
}

/// Where an address ends: before white space, an emoji, a bracket that it did not open, or the
/// punctuation of the sentence around it. An ellipsis that cut it short is part of it.
fn path_end(text: &str, from: usize) -> usize {
    let bytes = text.as_bytes();
    let (mut at, mut end, mut depth) = (from, from, 0_usize);
    while let Some(&byte) = bytes.get(at) {
        // One test, with no branch between letters and digits, which short links mix at random.
        if byte.is_ascii_lowercase() | (b'/'..=b'9').contains(&byte) {
            at += 1;
            end = at;
            continue;
        }
        match byte {
            0..=b' ' | b'"' | b'<' | b'>' => break,
            b'(' | b'[' if bytes[at - 1] != b':' => depth += 1,
            b')' | b']' if depth > 0 => depth -= 1,
            b'(' | b'[' | b')' | b']' => break,
            b'.' | b',' | b':' | b';' | b'!' | b'?' | b'\'' | b'*' => {
                at += 1;
                continue;
            }
            0x80.. => {
                let next = text[at..].chars().next().unwrap_or(' ');
                if next == '…' {
                    return at + next.len_utf8();
                }
                // Urdu after `/` is a page's title; after a short link's last letter it is prose.
                let script = Script::of(next);
                if script.is_none()
                    || (script != Some(Script::Latin) && bytes[at - 1].is_ascii_alphanumeric())
                {
                    break;
                }
                at += next.len_utf8() - 1;
            }
            _ => {}
        }
        at += 1;
        end = at;
    }
    end
}

/// The end of `@name`.
pub(super) fn mention_end(text: &str, at: usize) -> Option<usize> {
    Some(bytes_end(text.as_bytes(), at + 1, is_name)).filter(|&end| end > at + 1)
}

/// The end of `r/name`, `u/name`, `/r/name` or `/u/name`.
pub(super) fn reddit_name_end(text: &str, at: usize) -> Option<usize> {
    let bytes = text.as_bytes();
    let name = match bytes[at..] {
        [b'/', b'r' | b'u', b'/', ..] => at + 3,
        [b'r' | b'u', b'/', ..] => at + 2,
        _ => return None,
    };
    if bytes[..at].ends_with(b"](") || !bytes.get(name).is_some_and(|&byte| is_name(byte)) {
        return None;
    }
    let is_user = bytes[name - 2] == b'u';
    let end = bytes_end(bytes, name, |byte| is_name(byte) || (is_user && byte == b'-'));
    let has_path = bytes.get(end) == Some(&b'/');
    (end > name + 1).then(|| if has_path { path_end(text, end) } else { end })
}

fn is_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}
