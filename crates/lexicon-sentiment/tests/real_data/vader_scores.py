"""Prints vaderSentiment's four scores for each post of a file, a JSON string a line."""

import json
import operator
import sys
from collections.abc import Iterable
from functools import reduce
from importlib import import_module, metadata

VERSION = "3.3.2"


def plain_sum(values: Iterable[float]) -> float:
    """`sum` up to Python 3.11. Later ones round differently, and the scores must not depend on that."""
    return reduce(operator.add, values, 0.0)


def main(path: str) -> None:
    found = metadata.version("vaderSentiment")
    if found != VERSION:
        sys.exit(f"vaderSentiment is {found}, and the comparison is with {VERSION}")
    vader = import_module("vaderSentiment.vaderSentiment")
    vars(vader)["sum"] = plain_sum
    analyzer = vader.SentimentIntensityAnalyzer()
    with open(path, encoding="utf-8") as posts:
        for line in posts:
            scores = analyzer.polarity_scores(json.loads(line))
            print(json.dumps([scores[key] for key in ("neg", "neu", "pos", "compound")]))


if __name__ == "__main__":
    main(sys.argv[1])
