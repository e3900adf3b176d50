"""Prints scikit-learn's column names and rows for each case of a JSON file, a case a line."""

import json
import sys
from pathlib import Path

from sklearn.feature_extraction.text import TfidfVectorizer

job = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
for settings in job["cases"]:
    vectorizer = TfidfVectorizer(**settings | {"ngram_range": tuple(settings["ngram_range"])})
    matrices = [vectorizer.fit_transform(job["seen"]).sorted_indices(), vectorizer.transform(job["unseen"]).sorted_indices()]
    cells = [[matrix.indptr.tolist(), matrix.indices.tolist(), matrix.data.astype("float32").tolist()] for matrix in matrices]
    print(json.dumps([vectorizer.get_feature_names_out().tolist(), cells]))
