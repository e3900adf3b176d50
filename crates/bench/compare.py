#!/usr/bin/env python3
"""Runs each peer and then our twin, several times over, and prints the medians as Markdown rows.

Build the twin first: cargo build --release -p topicmood-bench --features nn
For the job gpu, use --features wgpu.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import classic_peers

HERE = Path(__file__).resolve().parent
TWIN = Path(os.environ.get("CARGO_TARGET_DIR", HERE.parent.parent / "target")) / "release/topicmood-bench"
Figures = dict[str, float]
Case = tuple[str, Callable[[int], Figures]]  # a name, and one round of it for a seed


def run(*command: object) -> dict[str, Any]:
    return dict(json.loads(subprocess.run([str(part) for part in command], check=True, stdout=subprocess.PIPE).stdout))


def peer(*arguments: object) -> dict[str, Any]:
    return run(sys.executable, HERE / "peers.py", *arguments)


def side_by_side(theirs: dict[str, Any], ours: dict[str, Any], *keys: str) -> Figures:
    """Both sides' figures, and for a time or a rate how many times faster we are."""
    figures: Figures = {}
    for key in keys:
        figures |= {f"peer {key}": theirs[key], f"our {key}": ours[key]}
        if key.endswith("seconds"):
            figures[f"{key} ratio"] = theirs[key] / ours[key]
        elif key.endswith("per_s"):
            figures[f"{key} ratio"] = ours[key] / theirs[key]
    return figures


def lda_case(corpus: str, topics: int, threads: int) -> Case:
    def one_round(seed: int) -> Figures:
        path = Path(os.environ["TOPICMOOD_DATA"]) / f"bench/{corpus}.txt.gz"
        flags = ("--corpus", path, "--topics", topics, "--threads", threads, "--seed", seed)
        runs = {name: peer(name, *flags) for name in ("tomotopy", "mallet")}
        with tempfile.NamedTemporaryFile() as state:
            ours = run(TWIN, "lda", *flags, "--state", state.name)
            runs["ours"] = ours | peer("lda-score", *flags, "--state", state.name)
        learning = run(TWIN, "lda", *flags, "--learn-priors")
        fastest = max(runs[name]["tokens_per_s"] for name in ("tomotopy", "mallet"))
        return (
            {f"{name} M tokens/s": figures["tokens_per_s"] / 1e6 for name, figures in runs.items()}
            | {"ratio": ours["tokens_per_s"] / fastest, "ratio, learning priors": learning["tokens_per_s"] / fastest}
            | {f"{name} score": figures["log_likelihood_per_token"] for name, figures in runs.items()}
        )

    return f"{corpus}, {topics} topics, {threads} threads", one_round


def lda() -> Iterator[Case]:
    for corpus, topics in (("tweets", 14), ("tweets", 100), ("newsgroups", 100)):
        yield from (lda_case(corpus, topics, threads) for threads in (1, 2))


def vader() -> Iterator[Case]:
    def one_round(_: int) -> Figures:
        python, ours = peer("vader")["posts_per_s"], run(TWIN, "vader")
        rates = {"Python": python, "crate": ours["vader_sentimental_posts_per_s"]}
        rules = {"vader": ours["posts_per_s"], "vader-reference": ours["reference_posts_per_s"]}
        return rates | rules | {f"{rule} / {other}": rules[rule] / rates[other] for rule in rules for other in rates}

    yield "posts/s", one_round


def lists() -> Iterator[Case]:
    def one_round(_: int) -> Figures:
        python, ours = peer("vader")["posts_per_s"], run(TWIN, "lists")["posts_per_s"]
        return {"Python VADER": python} | ours | {f"{name} / Python VADER": rate / python for name, rate in ours.items()}

    yield "posts/s", one_round


def timed_cases(job: str, *keys: str) -> Iterator[Case]:
    """A job on one and on two threads, where each key is a time in seconds."""

    def case(threads: int) -> Case:
        def one_round(seed: int) -> Figures:
            flags = (job, "--threads", threads, "--seed", seed)
            return side_by_side(peer(*flags), run(TWIN, *flags), *keys)

        return f"{threads} threads", one_round

    return (case(threads) for threads in (1, 2))


def hybrid() -> Iterator[Case]:
    def one_round(seed: int) -> Figures:
        flags = ("hybrid", "--threads", 2, "--seed", seed)
        runs = {"tuned": peer(*flags), "padded": peer(*flags, "--padded"), "ours": run(TWIN, *flags)}
        figures: Figures = {}
        for work in ("train", "predict"):
            rates = {name: one[f"{work}_posts_per_s"] for name, one in runs.items()}
            figures |= {f"{name} {work}": rate for name, rate in rates.items()}
            figures |= {f"{work} / {name}": rates["ours"] / rates[name] for name in ("tuned", "padded")}
        return figures

    yield "posts/s, 2 threads", one_round


def network_cases(architectures: tuple[str, ...], theirs: str, ours: str) -> Iterator[Case]:
    """Each architecture against tuned PyTorch, on these devices."""

    def case(arch: str) -> Case:
        def one_round(seed: int) -> Figures:
            flags = ("--threads", 2, "--seed", seed, "--device")
            is_papers = arch == "hybrid"
            torch = run(sys.executable, HERE / ("peers.py" if is_papers else "network_peers.py"), arch, *flags, theirs)
            twin = run(TWIN, "hybrid", "--arch", arch, *flags, ours, *([] if is_papers else ["--rehearse"]))
            return side_by_side(torch, twin, "train_posts_per_s", "predict_posts_per_s")

        return arch, one_round

    return (case(arch) for arch in architectures)


def svm() -> Iterator[Case]:
    def one_round(seed: int) -> Figures:
        theirs, ours = peer("svm"), run(TWIN, "svm", "--seed", seed)
        return side_by_side(theirs, ours, "fit_seconds", "posts_per_s", "macro_recall")

    yield "1 thread", one_round


def sentiment() -> Iterator[Case]:
    yield "1 thread", lambda _: side_by_side(peer("fasttext"), run(TWIN, "sentiment"), "posts_per_s")


def classic() -> Iterator[Case]:
    def case(name: str, model: str) -> Case:
        def one_round(seed: int) -> Figures:
            theirs = classic_peers.measure(name, model, seed)
            with tempfile.TemporaryDirectory() as folder:
                classic_peers.write(name, Path(folder))
                ours = run(TWIN, "classic", "--features", folder, "--model", model, "--seed", seed)
            return side_by_side(theirs, ours, "fit_seconds", "predict_seconds", "accuracy")

        return f"{name}, {model}", one_round

    return (case(name, model) for name, models in classic_peers.MODELS.items() for model in models)


JOBS: dict[str, Callable[[], Iterator[Case]]] = {
    "lda": lda,
    "vader": vader,
    "lists": lists,
    "hybrid": hybrid,
    "networks": lambda: network_cases(("cnn", "gru", "lstm", "attention"), "cpu", "cpu"),
    "gpu": lambda: network_cases(("hybrid", "cnn", "lstm", "attention"), "cuda", "gpu"),
    "svm": svm,
    "sentiment": sentiment,
    "classic": classic,
    "coherence": lambda: timed_cases("coherence", "c_v_seconds", "c_npmi_seconds"),
    "word2vec": lambda: timed_cases("word2vec", "seconds"),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=JOBS)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", default="", help="run only the cases whose name holds this")
    args = parser.parse_args()
    cases = [case for case in JOBS[args.job]() if args.only in case[0]]
    for index, (name, one_round) in enumerate(cases):
        rounds = [one_round(seed) for seed in range(1, args.rounds + 1)]
        if index == 0:
            print(f"| {args.job} | {' | '.join(rounds[0])} |")
        medians = (f"{statistics.median(figures[key] for figures in rounds):.5g}" for key in rounds[0])
        print(f"| {name} | {' | '.join(medians)} |", flush=True)


if __name__ == "__main__":
    main()
