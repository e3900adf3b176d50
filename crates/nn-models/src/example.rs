use crate::NetworkError;

/// One post as word ids. It may be empty.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Input<'a> {
    /// The post's words, in order.
    pub words: &'a [u32],
    /// Its sentiment and aspect terms, from the same vocabulary. Only the hybrid reads them.
    pub terms: &'a [u32],
}

impl<'a> Input<'a> {
    /// A post without terms.
    pub fn new(words: &'a [u32]) -> Self {
        Self { words, terms: &[] }
    }

    /// The post as an example of this class.
    pub fn labelled(self, class: usize) -> Example<'a> {
        Example { input: self, class }
    }

    /// What each branch of a network reads, before any cut.
    pub(crate) fn by_branch(self) -> [&'a [u32]; 2] {
        [self.words, self.terms]
    }

    pub(crate) fn check(self, post: usize, vocabulary_size: usize) -> Result<(), NetworkError> {
        match self.words.iter().chain(self.terms).find(|&&id| id as usize >= vocabulary_size) {
            Some(&id) => Err(NetworkError::WordId { post, id, vocabulary_size }),
            None => Ok(()),
        }
    }
}

/// A post and its class.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Example<'a> {
    /// The post.
    pub input: Input<'a>,
    /// The index of its class.
    pub class: usize,
}
