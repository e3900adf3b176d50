"""The scikit-learn or XGBoost twin of each classic model, and the features that both sides are timed on."""

import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from peers import DATA, labelled_posts, timed

SUBSET, DENSE_COLUMNS = 8000, 64
LINEAR, TREES = ("logistic", "svm", "knn"), ("tree", "forest", "extra-trees", "boosting")
# Naive Bayes takes no negative values, and the twins' trees take minutes on all the rows.
MODELS = {"tfidf": ("naive-bayes", *LINEAR), "tfidf-subset": TREES, "dense": (*LINEAR, *TREES)}
Split = tuple[Any, Any]  # features and classes


@cache
def splits(name: str) -> tuple[Split, Split]:
    """The training and dev splits of tweeteval-sentiment as one of the sets in MODELS."""
    import numpy as np
    from sklearn.decomposition import TruncatedSVD
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    (texts, labels), dev = (labelled_posts(DATA / f"tweeteval-sentiment/{split}.jsonl.gz") for split in ("train", "dev"))
    train = (texts, labels) if name == "tfidf" else (texts[:SUBSET], labels[:SUBSET])
    steps = [TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True, dtype=np.float32)]
    if name == "dense":
        steps += [TruncatedSVD(DENSE_COLUMNS, random_state=1), StandardScaler()]
    pipeline = make_pipeline(*steps).fit(train[0])

    def split(texts: list[str], own: list[str]) -> Split:
        features = pipeline.transform(texts)
        features = np.ascontiguousarray(features) if name == "dense" else features.sorted_indices()
        return features, np.searchsorted(sorted(set(labels)), own)

    return split(*train), split(*dev)


def write(name: str, folder: Path) -> None:
    """Writes a set's arrays for `topicmood-bench classic`, as little-endian numbers of four bytes."""
    import numpy as np

    for split, (features, classes) in zip(("train", "dev"), splits(name), strict=True):
        whole = {"classes": classes, "shape": features.shape}
        if name != "dense":
            whole |= {"starts": features.indptr, "columns": features.indices}
        for part, values in whole.items():
            np.asarray(values, "<u4").tofile(folder / f"{split}.{part}")
        (features if name == "dense" else features.data).astype("<f4").tofile(folder / f"{split}.values")


def twin(model: str, seed: int) -> Any:
    """Every one has its library's default settings, and one thread."""
    from sklearn import ensemble, linear_model, naive_bayes, neighbors, svm, tree
    from xgboost import XGBClassifier

    return {
        "naive-bayes": naive_bayes.MultinomialNB(),
        "logistic": linear_model.LogisticRegression(),
        "svm": svm.LinearSVC(random_state=seed),
        "knn": neighbors.KNeighborsClassifier(),
        "tree": tree.DecisionTreeClassifier(random_state=seed),
        "forest": ensemble.RandomForestClassifier(random_state=seed),
        "extra-trees": ensemble.ExtraTreesClassifier(random_state=seed),
        "boosting": XGBClassifier(n_jobs=1),
    }[model]


def quickest(work: Callable[[], Any]) -> tuple[float, Any]:
    """The shortest of the runs that start within a fifth of a second."""
    end = time.perf_counter() + 0.2
    seconds, result = timed(work)
    while time.perf_counter() < end:
        seconds = min(seconds, timed(work)[0])
    return seconds, result


def measure(name: str, model: str, seed: int) -> dict[str, float]:
    from threadpoolctl import threadpool_limits

    train, (features, classes) = splits(name)
    estimator = twin(model, seed)
    with threadpool_limits(1):
        fit_seconds, _ = quickest(lambda: estimator.fit(*train))
        predict_seconds, predicted = quickest(lambda: estimator.predict(features))
    return {"fit_seconds": fit_seconds, "predict_seconds": predict_seconds, "accuracy": float((predicted == classes).mean())}
