"""Scores posts and finds their topics on Spark, through the topicmood binary. See docs/scale.md."""

import argparse
import json
import subprocess
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from pyspark import SparkFiles
from pyspark.sql import DataFrame, Row, SparkSession
from pyspark.sql.types import DoubleType, IntegerType, StringType, StructField, StructType

RESULTS = [
    StructField("sentiment", StringType()),
    StructField("score", DoubleType()),
    StructField("topic", IntegerType()),
    StructField("topic_name", StringType()),
    StructField("skipped", StringType()),
]


def with_results(
    posts: DataFrame, text_column: str, binary: Path, topic_model: Path, model: str = "sentiment", batch_size: int = 50_000
) -> DataFrame:
    """The posts with the columns of RESULTS added. `model` is a built-in name or a file.

    A batch of rows is held in a worker's memory, and goes through one run of the binary.
    """
    if dict(posts.dtypes).get(text_column) != "string":
        raise ValueError(f"there is no column of strings called {text_column}, among {posts.dtypes}")
    if taken := {field.name for field in RESULTS} & {name.lower() for name in posts.columns}:
        raise ValueError(f"the results need the names of these columns, so rename them: {sorted(taken)}")
    files = [binary, topic_model]
    if Path(model).is_file():
        files.append(Path(model))
    for file in files:
        posts.sparkSession.sparkContext.addFile(str(file.resolve()))

    def score_partition(rows: Iterable[Row]) -> Iterator[tuple[Any, ...]]:
        program, topics, *own_model = (SparkFiles.get(file.name) for file in files)
        command = [program, "score", "-", "--format", "jsonl", "--topic-model", topics]
        # Spark runs a task on each core.
        command += ["--model", own_model[0] if own_model else model, "--threads", "1", "--quiet"]
        rows = iter(rows)
        for batch in iter(lambda: list(islice(rows, batch_size)), []):
            results = score(command, [row[text_column] for row in batch])
            yield from ((*row, *result) for row, result in zip(batch, results, strict=True))

    return posts.sparkSession.createDataFrame(posts.rdd.mapPartitions(score_partition), StructType([*posts.schema, *RESULTS]))


def score(command: Sequence[str], texts: Sequence[str | None]) -> list[tuple[Any, ...]]:
    """The values of RESULTS for each text, from one run of the binary."""
    # A run in which no row can be read is an error, so an empty post goes first.
    lines = "".join(json.dumps({"text": text}) + "\n" for text in ["", *texts])
    run = subprocess.run(command, input=lines.encode(), capture_output=True, check=False)
    if run.returncode != 0:
        raise RuntimeError(f"topicmood ended with code {run.returncode}: {run.stderr.decode(errors='replace')}")
    return [result_of(json.loads(line)) for line in run.stdout.splitlines()[1:]]


def result_of(line: dict[str, Any]) -> tuple[Any, ...]:
    # A reason starts with the post's line in its batch, which means nothing outside it.
    reason = line["skipped"].partition(": ")[2] if "skipped" in line else None
    return line["label"], line["score"], line["topic"], line["topic_name"], reason


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("posts", help="a file or folder that Spark can read")
    parser.add_argument("--out", required=True, help="a new folder, for the results as Parquet")
    parser.add_argument("--binary", type=Path, required=True, help="topicmood, built for the workers' system")
    parser.add_argument("--topic-model", type=Path, required=True, help="the topics.tmood of an earlier run")
    parser.add_argument("--model", default="sentiment", help="a built-in scorer or a model file (default: %(default)s)")
    parser.add_argument("--format", default="parquet", choices=["parquet", "json"], help="json has a post a line (default: %(default)s)")
    parser.add_argument("--text-column", default="text", help="(default: %(default)s)")
    options = parser.parse_args(arguments)

    spark = SparkSession.builder.appName("topicmood").getOrCreate()
    posts = spark.read.format(options.format).load(options.posts)
    with_results(posts, options.text_column, options.binary, options.topic_model, options.model).write.parquet(options.out)


if __name__ == "__main__":
    main()
