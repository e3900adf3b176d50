#!/usr/bin/env python3
"""Trains gensim's skip-gram with our default settings, as the baseline for downstream.py."""
import argparse

from gensim.models import Word2Vec


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", help="a document a line, with spaces between words")
    parser.add_argument("seed", type=int)
    parser.add_argument("output", help="the word2vec text file to write")
    args = parser.parse_args()
    model = Word2Vec(corpus_file=args.corpus, sg=1, vector_size=100, window=5, negative=5, min_count=5,
                     sample=1e-3, epochs=5, workers=1, seed=args.seed)
    model.wv.save_word2vec_format(args.output)


if __name__ == "__main__":
    main()
