//! Reads social-media posts from files and streams, with every row accounted for.
