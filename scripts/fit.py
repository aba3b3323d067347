#!/usr/bin/env python3
"""Fits a net in PyTorch, on a GPU where there is one. On a CPU, `ugolki fit` does the same more quickly.

It takes the samples that `ugolki samples` wrote. docs/training.md gives both formats.
"""

from __future__ import annotations

import argparse
import math
import struct
import sys
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

MAGIC, VERSIONS = b"UGOLKINN", (1, 2)
HEADER = struct.Struct("<32s4I")
POINTS = 100.0  # of score, for 1.0 of output
BATCH = 1024
# Samples are read in runs of a few games, and so many runs are shuffled together.
RUN, RUNS_IN_MEMORY = 512, 1024
HELD_OUT_EVERY, MOST_HELD_OUT = 32, 400
# Chances alone would say nothing about how large a decided lead is.
MARGIN_WEIGHT = 0.002
DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")

Run = tuple[Path, int]


class Batch(NamedTuple):
    perspectives: Tensor
    hints: Tensor
    base: Tensor
    target: Tensor


class Samples:
    def __init__(self, paths: list[Path]) -> None:
        shapes = {tuple(map(int, np.fromfile(path, "<u4", 2))) for path in paths}
        if len(shapes) > 1:
            raise ValueError("the files are for different boards")
        self.features, self.hints = shapes.pop()
        self.feature_bytes = math.ceil(self.features / 8)
        self.size = 2 * self.feature_bytes + math.ceil(self.hints / 8) + 4
        lengths = {path: path.stat().st_size - 8 for path in paths}
        if any(length % self.size for length in lengths.values()):
            raise ValueError("a file is cut short, or does not hold samples")
        self.total = sum(lengths.values()) // self.size
        runs = [(path, start) for path in paths for start in range(0, lengths[path], RUN * self.size)][::-1]
        self.held_out = runs[1::HELD_OUT_EVERY][:MOST_HELD_OUT]
        self.training = sorted(set(runs) - set(self.held_out))
        if not self.held_out:
            raise ValueError(f"a fit needs more than {RUN} samples")

    def read(self, runs: list[Run]) -> Tensor:
        parts = [np.fromfile(path, np.uint8, RUN * self.size, offset=8 + start) for path, start in runs]
        return torch.from_numpy(np.concatenate(parts).reshape(-1, self.size)).to(DEVICE)

    def batch(self, rows: Tensor) -> Batch:
        split = 2 * self.feature_bytes
        perspectives = bits(rows[:, :split].reshape(-1, self.feature_bytes), self.features)
        scores = rows[:, -4:].contiguous().view(torch.int16) / POINTS
        return Batch(perspectives, bits(rows[:, split:-4], self.hints), *scores.unbind(1))

    def shuffled(self) -> Iterator[Batch]:
        while True:
            order = torch.randperm(len(self.training))
            for part in order.chunk(math.ceil(len(order) / RUNS_IN_MEMORY)):
                rows = self.read([self.training[index] for index in part.tolist()])
                batches = torch.randperm(len(rows), device=DEVICE).split(BATCH)
                yield from (self.batch(rows[chosen]) for chosen in batches[: max(len(rows) // BATCH, 1)])


def bits(packed: Tensor, count: int) -> Tensor:
    places = torch.arange(8, dtype=torch.uint8, device=packed.device)
    return (packed.unsqueeze(2) >> places & 1).flatten(1)[:, :count].float()


class Net(nn.Module):
    """The engine's net in floating point; src/eval/net/mod.rs describes it."""

    def __init__(self, features: int, hints: int, width: int, dense: int) -> None:
        super().__init__()
        self.sizes = (features, hints, width, dense)
        self.features = nn.Parameter(0.01 + 0.04 * torch.randn(features, 2, width // 2))
        self.dense = nn.Parameter(0.1 * torch.randn(2, width // 2, dense))
        self.dense_bias = nn.Parameter(torch.full((dense,), 0.5))
        self.hints = nn.Parameter(torch.zeros(hints, dense))
        self.output = nn.Parameter(torch.tensor([0.4, -0.4] * (dense // 2)))

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """The scores, and the products."""
        left, right = nn.functional.hardtanh(batch.perspectives @ self.features.flatten(1), 0, 1).chunk(2, 1)
        products = (left * right).view(len(batch.base), -1)
        sums = products @ self.dense.flatten(0, 1) + batch.hints @ self.hints + self.dense_bias
        return batch.base + nn.functional.hardtanh(sums, 0, 8) @ self.output, products

    def layers(self, features: int, hints: int, width: int, dense: int) -> list[tuple[Tensor, float]]:
        """The part of each layer that a file of these sizes holds, in its order and layout, with the
        integer that stands for 1.0."""
        paired = self.dense[:, : width // 2, :dense].unflatten(1, (-1, 2)).transpose(2, 3)
        return [
            (self.features[:features, :, : width // 2], 1024),
            (paired, 2048),
            (self.dense_bias[:dense], 1024),
            (self.hints[:hints, :dense], 1024),
            (self.output[:dense], 8 * POINTS),
        ]

    @torch.no_grad()
    def clip(self) -> None:
        """Keeps the engine's 16-bit sums from overflowing."""
        for layer, limit in zip(self.parameters(), (1.5, 8, 8, 2, 16), strict=True):
            layer.clamp_(-limit, limit)

    @torch.no_grad()
    def to_bytes(self, variant: str) -> bytes:
        body = HEADER.pack(variant.encode(), *self.sizes)
        for layer, one in self.layers(*self.sizes):
            body += (layer * one).round().cpu().numpy().astype("<i2").tobytes()
        return MAGIC + struct.pack("<2I", VERSIONS[-1], zlib.crc32(body)) + body

    @torch.no_grad()
    def load(self, body: bytes) -> None:
        """Whatever the starting net lacks begins with no effect on the output."""
        features, hints, width, dense = sizes = HEADER.unpack_from(body)[1:]
        if hints != len(self.hints) or any(old > new for old, new in zip(sizes, self.sizes, strict=True)):
            sys.exit("error: the starting net is for another kind of board, or is wider than the new one")
        for unused in (self.features[features:], self.dense[:, width // 2 :, :dense], self.output[dense:]):
            unused.zero_()
        weights = torch.from_numpy(np.frombuffer(body, "<i2", offset=HEADER.size).astype(np.float32))
        parts = torch.split(weights, [layer.numel() for layer, _ in self.layers(*sizes)])
        for (layer, one), part in zip(self.layers(*sizes), parts, strict=True):
            layer.copy_(part.view(layer.shape) / one)


def read_start(path: Path) -> bytes:
    data = path.read_bytes()
    heads = [MAGIC + struct.pack("<2I", version, zlib.crc32(data[16:])) for version in VERSIONS]
    if data[:16] not in heads:
        raise ValueError(f"{path} is damaged, or not a net of a known version")
    return data[16:]


def loss(net: Net, batch: Batch, sparsity: float) -> Tensor:
    score, products = net(batch)
    chances = nn.functional.mse_loss(score.sigmoid(), batch.target.sigmoid())
    margin = MARGIN_WEIGHT * nn.functional.huber_loss(score, batch.target)
    return chances + margin + sparsity * products.sum(1).mean()


def fit(net: Net, samples: Samples, epochs: float, rate: float, sparsity: float) -> float:
    """Returns the loss on the samples that were held out."""
    steps = math.ceil(epochs * len(samples.training) * RUN / BATCH)
    optimizer = torch.optim.AdamW(net.parameters(), rate, betas=(0.9, 0.99), weight_decay=0.02, fused=True)
    for step, batch in zip(range(steps), samples.shuffled(), strict=False):
        optimizer.param_groups[0]["lr"] = rate * min((step + 1) / 100, 1 - step / steps)
        optimizer.zero_grad()
        torch.autograd.backward(loss(net, batch, sparsity))
        optimizer.step()
        net.clip()
    with torch.no_grad():
        losses = [loss(net, samples.batch(samples.read([run])), 0).item() for run in samples.held_out]
    return float(np.mean(losses))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("samples", type=Path, nargs="+")
    add("out", type=Path, help="the net to write")
    add("--variant", default="corners")
    add("--start", type=Path, help="a net to go on from")
    add("--width", type=int, choices=(128, 256, 384, 512), help="default: as --start, or 256")
    add("--dense", type=int, choices=(16, 32), help="default: as --start, or 16")
    add("--epochs", type=float, default=2)
    add("--rate", type=float, default=0.002, help="the peak learning rate")
    add("--sparsity", type=float, default=1e-5, help="the cost of each product in the net")
    add("--threads", type=int, default=1)
    add("--seed", type=int, default=1)
    arguments = parser.parse_args()

    torch.manual_seed(arguments.seed)
    torch.set_num_threads(arguments.threads)
    torch.set_flush_denormal(True)
    try:
        # A forgotten last word would else turn the last file of samples into the net.
        if arguments.out.exists() and arguments.out.stat().st_size:
            read_start(arguments.out)
        samples = Samples(arguments.samples)
        start = read_start(arguments.start) if arguments.start else None
    except (OSError, ValueError) as error:
        sys.exit(f"error: cannot use the files: {error}")
    width, dense = HEADER.unpack_from(start)[3:] if start else (256, 16)
    net = Net(samples.features, samples.hints, arguments.width or width, arguments.dense or dense)
    if start:
        net.load(start)
    held_out_loss = fit(net.to(DEVICE), samples, arguments.epochs, arguments.rate, arguments.sparsity)
    unfinished = arguments.out.with_suffix(".part")
    unfinished.write_bytes(net.to_bytes(arguments.variant))
    unfinished.replace(arguments.out)
    print(f"{samples.total} samples, held-out loss {held_out_loss:.6f}, on the {DEVICE.type}")


if __name__ == "__main__":
    main()
