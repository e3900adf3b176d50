"""Prints the soft cosines that `soft_cosine_equals_gensims` in labels.rs expects."""

import numpy as np
from gensim.similarities import SparseTermSimilarityMatrix
from scipy.sparse import csc_matrix

TERMS = ["jab", "vaccine", "dose", "queue", "line", "fever"]
PAIRS = [("jab", "vaccine", 0.8), ("vaccine", "dose", 0.5), ("jab", "dose", 0.3), ("queue", "line", 0.65)]
BAGS = [{"jab": 1, "queue": 1}, {"vaccine": 5, "dose": 2, "line": 3, "fever": 1}, {"jab": 2, "vaccine": 1}, {"fever": 4}]


def main() -> None:
    matrix = np.eye(len(TERMS))
    for first, second, value in PAIRS:
        matrix[TERMS.index(first), TERMS.index(second)] = matrix[TERMS.index(second), TERMS.index(first)] = value
    similarity = SparseTermSimilarityMatrix(csc_matrix(matrix))
    bags = [[(TERMS.index(term), weight) for term, weight in bag.items()] for bag in BAGS]
    for index, bag in enumerate(bags):
        for other in bags[index + 1 :]:
            print(similarity.inner_product(bag, other, normalized=(True, True)))


if __name__ == "__main__":
    main()
