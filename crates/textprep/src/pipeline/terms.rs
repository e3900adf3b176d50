//! A pipeline's output.

use std::ops::Range;

/// One term of a post.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Term<'a> {
    /// Its cleaned form.
    pub form: &'a str,
    /// Its bytes in the original text.
    pub span: Range<usize>,
    /// The index of its token; of the first, if an alias replaced several.
    pub token: usize,
}

/// The terms of one post, in a buffer that is refilled from post to post.
#[derive(Debug, Clone, Default)]
pub struct Terms {
    entries: Vec<Entry>,
    forms: String,
}

#[derive(Debug, Clone)]
struct Entry {
    form: Range<usize>,
    span: Range<usize>,
    token: usize,
}

impl Terms {
    /// Every term, in text order.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Term<'_>> + Clone {
        self.entries.iter().map(|entry| Term {
            form: &self.forms[entry.form.clone()],
            span: entry.span.clone(),
            token: entry.token,
        })
    }

    /// The form of every term, in text order.
    #[inline]
    pub fn forms(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.iter().map(|term| term.form)
    }

    /// The number of terms.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there are no terms.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub(super) fn clear(&mut self) {
        self.entries.clear();
        self.forms.clear();
    }

    #[inline]
    pub(super) fn push(&mut self, form: &str, span: Range<usize>, token: usize) {
        let start = self.forms.len();
        self.forms.push_str(form);
        self.entries.push(Entry { form: start..self.forms.len(), span, token });
    }
}
