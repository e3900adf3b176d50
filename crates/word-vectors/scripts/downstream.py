#!/usr/bin/env python3
"""Compares files of word vectors on two tasks, and prints the mean and deviation over the files.

A text is the mean of its words' vectors.

- accuracy: logistic regression on bench/labelled-train, scored on bench/labelled-test (3 classes).
- matching, with --held-out: each document is cut in two, and its first half must find its second
  among all second halves, by cosine. The score is the mean reciprocal rank. It needs no labels.

Give one file for each seed, from the same corpus: seeds alone move accuracy by half a point.
Needs gensim and scikit-learn, and the data folder in TOPICMOOD_DATA. From the crate's folder:

    zcat "$TOPICMOOD_DATA/bench/tweets.txt.gz" | awk 'NR % 10' > corpus.txt
    zcat "$TOPICMOOD_DATA/bench/tweets.txt.gz" | awk 'NR % 10 == 0' > held-out.txt
    for seed in $(seq 10); do
        cargo run --release --example train_vectors -- skip-gram $seed < corpus.txt > ours-$seed.vec
        scripts/gensim_vectors.py corpus.txt $seed gensim-$seed.vec
    done
    scripts/downstream.py --held-out held-out.txt ours-*.vec
    scripts/downstream.py --held-out held-out.txt gensim-*.vec
"""
import argparse
import gzip
import json
import os
from pathlib import Path

import numpy as np
from gensim.models import KeyedVectors
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, normalize

Documents = list[list[str]]
Labelled = tuple[Documents, list[str]]
SHORTEST_DOCUMENT = 8


def read_labelled(split: str) -> Labelled:
    path = Path(os.environ["TOPICMOOD_DATA"]) / f"bench/labelled-{split}.tsv.gz"
    with gzip.open(path, "rt", encoding="utf-8") as file:
        rows = [line.split("\t") for line in file]
    return [text.split() for _, text in rows], [label for label, _ in rows]


def embed(vectors: KeyedVectors, documents: Documents) -> NDArray[np.float64]:
    means = np.zeros((len(documents), vectors.vector_size))
    for mean, words in zip(means, documents):
        if known := [word for word in words if word in vectors]:
            mean[:] = vectors[known].mean(axis=0)
    return means


def accuracy(vectors: KeyedVectors, train: Labelled, test: Labelled) -> float:
    model = make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000))
    model.fit(embed(vectors, train[0]), train[1])
    return float(model.score(embed(vectors, test[0]), test[1]))


def matching(vectors: KeyedVectors, documents: Documents) -> float:
    documents = [words for words in documents if len(words) >= SHORTEST_DOCUMENT]
    first = normalize(embed(vectors, [words[: len(words) // 2] for words in documents]))
    second = normalize(embed(vectors, [words[len(words) // 2 :] for words in documents]))
    cosines = first @ second.T
    ranks = (cosines >= cosines.diagonal()[:, None]).sum(axis=1)
    return float((1 / ranks).mean())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+", help="word2vec text files")
    parser.add_argument("--held-out", type=Path, help="documents not trained on, one a line")
    args = parser.parse_args()
    train, test = read_labelled("train"), read_labelled("test")
    runs = [KeyedVectors.load_word2vec_format(file) for file in args.files]
    scores = {"accuracy": [accuracy(vectors, train, test) for vectors in runs]}
    if args.held_out:
        documents = [line.split() for line in args.held_out.read_text(encoding="utf-8").splitlines()]
        scores["matching"] = [matching(vectors, documents) for vectors in runs]
    for task, values in scores.items():
        mean, deviation = (round(float(figure), 4) for figure in (np.mean(values), np.std(values)))
        print(json.dumps({"task": task, "files": len(values), "mean": mean, "deviation": deviation}))


if __name__ == "__main__":
    main()
