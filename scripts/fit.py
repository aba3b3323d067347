#!/usr/bin/env python3
"""Fits a net to the samples that `ugolki samples` wrote. docs/training.md gives both formats."""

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
from numpy.typing import NDArray
from torch import Tensor, nn

MAGIC, VERSION = b"UGOLKINN", 1
HEADER = struct.Struct("<32s4I")
WIDTH, DENSE = 256, 16
POINTS = 100.0  # of score, for 1.0 of output
BATCH = 1024
# Chances alone would say nothing about how large a decided lead is.
MARGIN_WEIGHT = 0.002


class Batch(NamedTuple):
    views: Tensor
    hints: Tensor
    base: Tensor
    target: Tensor


class Samples:
    def __init__(self, path: Path) -> None:
        features, hints = np.fromfile(path, "<u4", 2)
        self.features, self.hints = int(features), int(hints)
        self.view_bytes = math.ceil(self.features / 8)
        size = 2 * self.view_bytes + math.ceil(self.hints / 8) + 4
        self.records: NDArray[np.uint8] = np.asarray(np.memmap(path, np.uint8, "r", 8)).reshape(-1, size)

    def batch(self, indices: NDArray[np.int64]) -> Batch:
        rows, split = self.records.take(indices, axis=0), 2 * self.view_bytes
        views = rows[:, :split].reshape(-1, self.view_bytes)
        scores = torch.from_numpy(rows[:, -4:].copy().view("<i2")) / POINTS
        return Batch(bits(views, self.features), bits(rows[:, split:-4], self.hints), *scores.unbind(1))

    def batches(self, first: int, end: int, count: int, seed: int) -> Iterator[Batch]:
        rng = np.random.default_rng(seed)
        while count > 0:
            order = first + rng.permutation(end - first)
            steps = min(count, max(len(order) // BATCH, 1))
            yield from (self.batch(order[step * BATCH :][:BATCH]) for step in range(steps))
            count -= steps


def bits(packed: NDArray[np.uint8], count: int) -> Tensor:
    return torch.from_numpy(np.unpackbits(packed, axis=1, count=count, bitorder="little")).float()


class Net(nn.Module):
    """The engine's net in floating point; src/eval/net/mod.rs describes it."""

    def __init__(self, features: int, hints: int) -> None:
        super().__init__()
        self.features = nn.Parameter(0.01 + 0.04 * torch.randn(features, WIDTH))
        self.dense = nn.Parameter(0.1 * torch.randn(WIDTH, DENSE))
        self.dense_bias = nn.Parameter(torch.full((DENSE,), 0.5))
        self.hints = nn.Parameter(torch.zeros(hints, DENSE))
        self.output = nn.Parameter(torch.tensor([0.4, -0.4] * (DENSE // 2)))

    def forward(self, batch: Batch) -> Tensor:
        left, right = nn.functional.hardtanh(batch.views @ self.features, 0, 1).chunk(2, dim=1)
        sums = (left * right).view(-1, WIDTH) @ self.dense + batch.hints @ self.hints + self.dense_bias
        return batch.base + nn.functional.hardtanh(sums, 0, 8) @ self.output

    def layers(self) -> list[tuple[Tensor, float]]:
        """Each layer in the file's order and layout, with the integer that stands for 1.0."""
        paired = self.dense.view(WIDTH // 2, 2, DENSE).transpose(1, 2)
        return [
            (self.features, 1024),
            (paired, 2048),
            (self.dense_bias, 1024),
            (self.hints, 1024),
            (self.output, 8 * POINTS),
        ]

    @torch.no_grad()
    def clip(self) -> None:
        """Keeps the engine's 16-bit sums from overflowing."""
        self.features.clamp_(-1.5, 1.5)
        self.dense.clamp_(-8, 8)
        self.hints.clamp_(-2, 2)
        self.output.clamp_(-16, 16)

    @torch.no_grad()
    def to_bytes(self, variant: str) -> bytes:
        body = HEADER.pack(variant.encode(), len(self.features), len(self.hints), WIDTH, DENSE)
        for layer, one in self.layers():
            body += (layer * one).round().numpy().astype("<i2").tobytes()
        return MAGIC + struct.pack("<2I", VERSION, zlib.crc32(body)) + body

    @torch.no_grad()
    def load(self, data: bytes) -> None:
        head, body = data[:16], data[16:]
        if head != MAGIC + struct.pack("<2I", VERSION, zlib.crc32(body)):
            sys.exit("error: the starting net is damaged, or not a net of this version")
        if HEADER.unpack_from(body)[1:] != (len(self.features), len(self.hints), WIDTH, DENSE):
            sys.exit("error: the starting net is for another kind of board")
        weights = torch.from_numpy(np.frombuffer(body, "<i2", offset=HEADER.size).astype(np.float32))
        parts = torch.split(weights, [layer.numel() for layer, _ in self.layers()])
        for (layer, one), part in zip(self.layers(), parts, strict=True):
            layer.copy_(part.view(layer.shape) / one)


def loss(net: Net, batch: Batch) -> Tensor:
    score = net(batch)
    chances = nn.functional.mse_loss(score.sigmoid(), batch.target.sigmoid())
    return chances + MARGIN_WEIGHT * nn.functional.huber_loss(score, batch.target)


def fit(net: Net, samples: Samples, epochs: float, rate: float, seed: int) -> float:
    """Trains on all but the last games, and returns the loss on those."""
    total = len(samples.records)
    end = total - min(total // 50 + 1, 100 * BATCH)
    steps = max(round(epochs * end / BATCH), 1)
    optimizer = torch.optim.AdamW(net.parameters(), rate, betas=(0.9, 0.99), weight_decay=0.02, fused=True)
    for step, batch in enumerate(samples.batches(0, end, steps, seed)):
        optimizer.param_groups[0]["lr"] = rate * min((step + 1) / 100, 1 - step / steps)
        optimizer.zero_grad()
        torch.autograd.backward(loss(net, batch))
        optimizer.step()
        net.clip()
    with torch.no_grad():
        held_out = samples.batches(end, total, max((total - end) // BATCH, 1), seed)
        return float(np.mean([loss(net, batch).item() for batch in held_out]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("samples", type=Path)
    parser.add_argument("out", type=Path, help="the net to write")
    parser.add_argument("--variant", default="corners")
    parser.add_argument("--start", type=Path, help="a net to go on from")
    parser.add_argument("--epochs", type=float, default=2)
    parser.add_argument("--rate", type=float, default=0.003, help="the peak learning rate")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()

    torch.manual_seed(arguments.seed)
    torch.set_num_threads(arguments.threads)
    torch.set_flush_denormal(True)
    try:
        samples = Samples(arguments.samples)
        start = arguments.start.read_bytes() if arguments.start else None
    except (OSError, ValueError) as error:
        sys.exit(f"error: cannot read the samples or the starting net: {error}")
    net = Net(samples.features, samples.hints)
    if start is not None:
        net.load(start)
    held_out_loss = fit(net, samples, arguments.epochs, arguments.rate, arguments.seed)
    unfinished = arguments.out.with_suffix(".part")
    unfinished.write_bytes(net.to_bytes(arguments.variant))
    unfinished.replace(arguments.out)
    print(f"{len(samples.records)} samples, held-out loss {held_out_loss:.6f}")


if __name__ == "__main__":
    main()
