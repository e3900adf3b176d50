#!/usr/bin/env python3
"""Times one of the smaller networks in PyTorch, tuned as `peers.py hybrid` is. Prints one JSON object.

Batches hold posts of about one length and are on the device before the clock starts. The embedding's
updates are sparse on a CPU, and dense on a GPU, where that is the faster. The work is done once before
it is timed, since PyTorch plans each new shape of batch.
"""

import argparse
import json
from collections.abc import Callable

import torch
from peers import DATA, labelled_tokens, timed
from torch import Tensor, nn

SIZE, UNITS = 100, 128
Batch = tuple[Tensor, Tensor]
Post = tuple[list[int], int]


def encoder(arch: str) -> tuple[nn.Module, Callable[[Tensor], Tensor], int]:
    """The layers from word vectors to one vector for each post, a function that runs them, and its width."""
    if arch == "cnn":
        banks = nn.ModuleList(nn.Conv1d(SIZE, UNITS, width, padding=width // 2) for width in (1, 2, 3))
        return banks, lambda words: torch.cat([bank(words.mT).amax(2) for bank in banks], 1).relu(), 3 * UNITS
    if arch == "attention":
        bilstm = nn.LSTM(SIZE, UNITS, batch_first=True, bidirectional=True)
        score = nn.Sequential(nn.Linear(2 * UNITS, 64), nn.Tanh(), nn.Linear(64, 1, bias=False))

        def attend(words: Tensor) -> Tensor:
            states: Tensor = bilstm(words)[0]
            pooled: Tensor = (score(states).softmax(1) * states).sum(1)
            return pooled

        return nn.ModuleList([bilstm, score]), attend, 2 * UNITS
    layer = {"gru": nn.GRU, "lstm": nn.LSTM}[arch](SIZE, UNITS, batch_first=True)
    return layer, lambda words: layer(words)[0].mean(1), UNITS


def measure(arch: str, device: str, posts: int) -> dict[str, float]:
    splits = [labelled_tokens(DATA / f"bench/labelled-{split}.tsv.gz") for split in ("train", "test")]
    ids = {word: i + 1 for i, word in enumerate(sorted({word for doc in splits[0][0] for word in doc}))}
    classes = sorted(set(splits[0][1]))
    train_set, test_set = (
        [([ids.get(word, 0) for word in doc], classes.index(label)) for doc, label in zip(*split, strict=True)]
        for split in splits
    )
    layers, encode, width = encoder(arch)
    embed, head = nn.Embedding(len(ids) + 1, SIZE, sparse=device == "cpu"), nn.Linear(width, len(classes))
    dense = nn.ModuleList([layers, head] if embed.sparse else [layers, head, embed]).to(device)
    optimisers: list[torch.optim.Optimizer] = [
        torch.optim.RMSprop(dense.parameters(), lr=1e-3, alpha=0.9, eps=1e-7, foreach=True)
    ]
    if embed.sparse:
        optimisers.append(torch.optim.SparseAdam(embed.parameters()))

    def train(text: Tensor, label: Tensor) -> None:
        torch.autograd.backward(nn.functional.cross_entropy(head(encode(embed(text))), label))
        for optimiser in optimisers:
            optimiser.step()
            optimiser.zero_grad()

    def predict(text: Tensor, _: Tensor) -> None:
        with torch.inference_mode():
            head(encode(embed(text))).argmax(1).cpu()

    def batch(chunk: list[Post]) -> Batch:
        longest = max(len(doc) for doc, _ in chunk)
        text = torch.tensor([doc + [0] * (longest - len(doc)) for doc, _ in chunk], device=device)
        return text, torch.tensor([label for _, label in chunk], device=device)

    def seconds(step: Callable[[Tensor, Tensor], None], size: int, rows: list[Post]) -> float:
        rows = sorted(rows, key=lambda row: len(row[0]))
        batches = [batch(rows[start : start + size]) for start in range(0, len(rows), size)]

        def work() -> None:
            for text, label in batches:
                step(text, label)
            if device == "cuda":
                torch.cuda.synchronize()

        return timed(work)[0]

    figures = {}
    for name, step, size, rows in (("train", train, 32, train_set[:posts]), ("predict", predict, 256, test_set)):
        seconds(step, size, rows)
        figures[f"{name}_posts_per_s"] = len(rows) / seconds(step, size, rows)
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("arch", choices=("cnn", "gru", "lstm", "attention"))
    parser.add_argument("--device", choices=("cpu", "cuda"), default="cpu")
    parser.add_argument("--posts", type=int, default=8192, help="the first N posts are trained on")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    torch.set_num_threads(args.threads)
    torch.manual_seed(args.seed)
    print(json.dumps(measure(args.arch, args.device, args.posts)))


if __name__ == "__main__":
    main()
