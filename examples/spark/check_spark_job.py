"""Checks on Spark in local mode that spark_job.py gives what a single run of topicmood gives."""

import argparse
import csv
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import spark_job
from pyspark.sql import DataFrame, SparkSession

SAMPLE = Path(__file__).resolve().parents[1] / "data" / "sample.csv"

TOO_LONG = "fever " * 200_000
AWKWARD_TEXTS = [
    TOO_LONG,
    "No beds\nin the ward\r\nand the nurses\u2028are exhausted\u0085again",
    'She said "the spray is useless", \\n and left\t\'angry\'',
    "ہسپتال میں بستر نہیں، بہت برا حال ہے 😷",
    "😷😭",
    "",
    " \n ",
    None,
    "[removed]",
    '{"text": "wonderful"}',
    "Thank you, blood donors",
    "Thank you, blood donors",
]

Results = list[tuple[Any, ...]]


def single_run(binary: Path, posts: Path, topics: Path, model: str) -> Results:
    output = subprocess.check_output([binary, "score", posts, "--topic-model", topics, "--model", model, "--quiet"])
    return [spark_job.result_of(json.loads(line)) for line in output.splitlines()]


def compare(case: str, scored: DataFrame, texts: list[str | None], expected: Results) -> None:
    found = sorted(scored.select("id", "text", *(field.name for field in spark_job.RESULTS)).collect(), key=lambda row: row.id)
    for number, (row, text, result) in enumerate(zip(found, texts, expected, strict=True)):
        if tuple(row) != (number, text, *result):
            sys.exit(f"{case}: post {number} has {row[2:]} on Spark, and {result} in a single run")
    print(f"{case}: {len(found)} posts equal, {sum(row.topic is not None for row in found)} of them with a topic")


def check(spark: SparkSession, binary: Path, texts: list[str | None], folder: Path) -> None:
    posts, topics, own_model = folder / "posts.jsonl", folder / "topics.tmood", folder / "own.tmood"
    posts.write_text("".join(json.dumps({"id": number, "text": text}) + "\n" for number, text in enumerate(texts)))
    subprocess.check_output([binary, "analyze", posts, "--out", folder, "--quiet"])
    subprocess.check_output([binary, "train", SAMPLE, "--arch", "naive-bayes", "--out", own_model, "--quiet"])
    expected = single_run(binary, posts, topics, "sentiment")

    out = str(folder / "out")
    spark_job.main([str(posts), "--format", "json", "--out", out, "--binary", str(binary), "--topic-model", str(topics)])
    compare("From files to files", spark.read.parquet(out), texts, expected)

    table = spark.read.json(str(posts))
    shuffled = spark_job.with_results(table.repartition(5), "text", binary, topics, str(own_model), batch_size=len(texts) // 12)
    compare("Shuffled, in small batches, with a trained model", shuffled, texts, single_run(binary, posts, topics, str(own_model)))

    parts = [table.where(condition) for condition in ("id = 0", "id < 0", "id between 1 and 11", "id > 11")]
    uneven = parts[0].union(parts[1]).union(parts[2]).union(parts[3])
    sizes = uneven.rdd.glom().map(len).collect()
    if not {0, 1} <= set(sizes):
        sys.exit(f"no partition is empty, or none holds only the post that is too long: {sizes}")
    compare("With empty partitions", spark_job.with_results(uneven, "text", binary, topics), texts, expected)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("posts", type=Path, nargs="?", default=SAMPLE, help="a CSV file with a column called text")
    options = parser.parse_args()
    with options.posts.open(encoding="utf-8", newline="") as file:
        texts = [*AWKWARD_TEXTS, *(row["text"] for row in csv.DictReader(file))]

    os.environ.update(SPARK_LOCAL_IP="127.0.0.1", PYSPARK_PYTHON=sys.executable)
    builder = SparkSession.builder.master("local[2]").config(map={"spark.ui.enabled": False, "spark.ui.showConsoleProgress": False})
    with builder.getOrCreate() as spark, tempfile.TemporaryDirectory() as folder:
        spark.sparkContext.setLogLevel("ERROR")
        spark.sparkContext.addPyFile(spark_job.__file__)
        check(spark, options.binary.resolve(), texts, Path(folder))


if __name__ == "__main__":
    main()
