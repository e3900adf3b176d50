#!/usr/bin/env python3
"""Prints what PyTorch computes for the tests' inputs: python reference.py > reference.json"""
import json
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_sequence, unpack_sequence

POSTS = [[2, 0], [1, 3, 1, 4], [4]]
WORDS, INPUTS, UNITS = 5, 2, 3


def flat(tensor: Tensor) -> list[float]:
    return [round(value, 7) for value in tensor.flatten().tolist()]


def recurrent(kind: type[nn.RNNBase]) -> dict[str, Any]:
    """A bidirectional layer's weights, forward direction first, and its states post by post."""
    torch.manual_seed(1)
    layer, vectors = kind(INPUTS, UNITS, bidirectional=True), torch.randn(WORDS, INPUTS)
    states, _ = layer(pack_sequence([vectors[post] for post in POSTS], enforce_sorted=False))
    weights = {name: [flat(getattr(layer, f"{name}_l0{suffix}")) for suffix in ("", "_reverse")]
               for name in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")}
    return weights | {"vectors": flat(vectors), "states": [flat(post) for post in unpack_sequence(states)]}


def stepped(kind: type[torch.optim.Optimizer], **settings: float) -> float:
    """A weight of 1 after three gradients."""
    weight = torch.ones(1, requires_grad=True)
    optimiser = kind([weight], lr=0.1, eps=1e-7, **settings)
    for gradient in (0.5, -2.0, 0.25):
        weight.grad = torch.tensor([gradient])
        optimiser.step()
    return flat(weight)[0]


def main() -> None:
    entries = {"pytorch": torch.__version__, "posts": POSTS,
               "simple": recurrent(nn.RNN), "gru": recurrent(nn.GRU), "lstm": recurrent(nn.LSTM),
               "rmsprop": stepped(torch.optim.RMSprop, alpha=0.9), "adam": stepped(torch.optim.Adam)}
    print("{\n" + ",\n".join(f"{json.dumps(key)}: {json.dumps(value)}" for key, value in entries.items()) + "\n}")


if __name__ == "__main__":
    main()
