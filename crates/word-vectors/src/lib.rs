//! Trains, reads and writes skip-gram and GloVe word vectors.
