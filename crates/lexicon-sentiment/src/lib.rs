//! Sentiment of social-media posts from word lists and rules.
