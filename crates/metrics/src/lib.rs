//! Topic coherence and diversity.
