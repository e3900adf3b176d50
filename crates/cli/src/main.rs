//! The topicmood command line.

fn main() {}
