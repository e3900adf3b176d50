//! Where a JSON value ends, by its brackets and quotes alone. `serde_json` checks the rest later,
//! so that a slip inside one item of a list costs only that item.

/// What the bytes so far have shown.
pub(super) enum Scan {
    /// The value ends after this many of the last bytes.
    Ends(usize),
    Continues,
    /// The value cannot be valid, and its end cannot be told.
    Breaks(&'static str),
}

/// A scan of one value, which may arrive in pieces.
#[derive(Default)]
pub(super) struct Extent {
    depth: usize,
    is_in_string: bool,
    is_escaped: bool,
    /// The last byte outside a string that was not white space.
    previous: Option<u8>,
}

impl Extent {
    pub(super) fn feed(&mut self, bytes: &[u8]) -> Scan {
        let mut at = 0;
        while let Some(&byte) = bytes.get(at) {
            if self.is_escaped {
                self.is_escaped = false;
            } else if self.is_in_string {
                let Some(skipped) = memchr::memchr3(b'"', b'\\', b'\n', &bytes[at..]) else {
                    break;
                };
                at += skipped;
                match bytes[at] {
                    b'\n' => return Scan::Breaks("a string is not closed on its line"),
                    b'\\' => self.is_escaped = true,
                    _ if self.depth == 0 => return Scan::Ends(at + 1),
                    _ => self.is_in_string = false,
                }
            } else if self.depth == 0 && self.previous.is_some() {
                // A number or a word, which ends where anything else starts.
                if byte.is_ascii_whitespace() || b",:\"[]{}".contains(&byte) {
                    return Scan::Ends(at);
                }
            } else if !byte.is_ascii_whitespace() {
                match byte {
                    b'"' => self.is_in_string = true,
                    b'{' if !matches!(self.previous, None | Some(b'[' | b',' | b':')) => {
                        return Scan::Breaks("an object starts inside one that is not closed");
                    }
                    b'{' | b'[' => self.depth += 1,
                    b'}' | b']' if self.depth <= 1 => return Scan::Ends(at + 1),
                    b'}' | b']' => self.depth -= 1,
                    _ => {}
                }
                self.previous = Some(byte);
            }
            at += 1;
        }
        Scan::Continues
    }
}
