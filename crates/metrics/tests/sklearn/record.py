"""Prints what scikit-learn gives for some random answers: python record.py > expected.json"""

import json
from typing import Any

import numpy as np
from sklearn import metrics
from sklearn.model_selection import StratifiedKFold, train_test_split


def case(seed: int, size: int, true_classes: list[int], answered_classes: list[int]) -> dict[str, Any]:
    random = np.random.default_rng(seed)
    weights = np.arange(1, len(true_classes) + 1)
    truth = random.choice(true_classes, size, p=weights / weights.sum())
    answers = np.where((random.random(size) < 0.6) & np.isin(truth, answered_classes), truth, random.choice(answered_classes, size))

    def rates(**options: Any) -> list[Any]:
        return np.array(metrics.precision_recall_fscore_support(truth, answers, zero_division=0, **options)[:3]).T.tolist()

    return {
        "truth": truth.tolist(),
        "answers": answers.tolist(),
        "accuracy": metrics.accuracy_score(truth, answers),
        "kappa": metrics.cohen_kappa_score(truth, answers),
        "matrix": metrics.confusion_matrix(truth, answers, labels=range(4)).tolist(),
        "classes": rates(labels=range(4)),
        "macro": rates(average="macro"),
        "weighted": rates(average="weighted"),
        "folds": [test.tolist() for _, test in StratifiedKFold(3).split(truth, truth)],
        "aside": np.bincount(train_test_split(truth, test_size=0.3, stratify=truth, random_state=0)[1], minlength=4).tolist(),
    }


if __name__ == "__main__":
    print(json.dumps([case(1, 61, [0, 1, 2, 3], [0, 1, 2, 3]), case(2, 40, [2, 0], [0, 2]), case(3, 53, [3, 0, 1], [1, 2, 3])]))
