//! The sentiment and emotion weights that topicmood ships, with their credits.
