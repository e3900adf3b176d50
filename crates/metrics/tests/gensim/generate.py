"""Writes reference.json: an invented corpus, some topics, and gensim's coherence for them.

Run `python generate.py` with gensim installed.
"""

import json
import random
from pathlib import Path

import gensim
from gensim.corpora import Dictionary
from gensim.models import CoherenceModel

VOCABULARY = 160
THEMES = 8
TOPICS = [
    [0, 8, 16, 24, 32, 40],  # one theme
    [41, 33, 25, 17, 9, 1],  # one theme, ids falling
    [2, 10, 18, 3, 11, 19],  # two themes
    [0, 1, 2, 3, 4, 5, 6, 7, 150, 159],  # every theme, sharing words with the others
    [5, 13],
]
# gensim's name for the measure, and the window (None for its default).
CASES = [("c_v", None), ("c_v", 4), ("c_npmi", None), ("c_npmi", 2), ("c_npmi", 70), ("u_mass", None)]


def document(rng: random.Random, length: int) -> list[int]:
    """Mostly words of one theme. No word repeats, since gensim miscounts a repeat inside a window."""
    theme = rng.randrange(THEMES)
    weights = [30.0 if word % THEMES == theme else 1.0 for word in range(VOCABULARY)]
    return sorted(range(VOCABULARY), key=lambda word: rng.expovariate(weights[word]))[:length]


def scores(documents: list[list[int]], measure: str, window: int | None) -> list[float]:
    texts = [[str(word) for word in words] for words in documents]
    model = CoherenceModel(
        topics=[[str(word) for word in topic] for topic in TOPICS],
        texts=texts,
        dictionary=Dictionary(texts),
        coherence=measure,
        window_size=window,
        processes=1,
    )
    return [float(score) for score in model.get_coherence_per_topic()]


def main() -> None:
    rng = random.Random(1)
    lengths = [rng.randrange(2, 20) for _ in range(60)] + [0, 1, 10, 11, 110, 111, VOCABULARY]
    documents = [document(rng, length) for length in lengths]
    cases = [
        {"measure": measure, "window": window, "per_topic": scores(documents, measure, window)}
        for measure, window in CASES
    ]
    reference = {"gensim": gensim.__version__, "documents": documents, "topics": TOPICS, "cases": cases}
    Path(__file__).with_name("reference.json").write_text(json.dumps(reference) + "\n")


if __name__ == "__main__":
    main()
