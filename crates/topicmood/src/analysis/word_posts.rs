//! How many posts use each word.

use hashbrown::HashMap;

/// Each word's posts, and the number of the last of them.
#[derive(Default)]
pub(super) struct WordPosts {
    words: HashMap<String, (u64, u64)>,
    posts: u64,
}

impl WordPosts {
    pub(super) fn add_post<'a>(&mut self, words: impl Iterator<Item = &'a str>) {
        self.posts += 1;
        for word in words {
            let (posts, last) = self.words.entry_ref(word).or_default();
            *posts += u64::from(*last != self.posts);
            *last = self.posts;
        }
    }

    pub(super) fn get(&self, word: &str) -> u64 {
        self.words.get(word).map_or(0, |&(posts, _)| posts)
    }
}
