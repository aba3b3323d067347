"""Times the npm package in Node, beside the native program.

Run `scripts/build-wasm` first.
"""

import argparse
import json
import statistics
import sys
import time
from pathlib import Path
from typing import Any

from . import options
from .process import Process, bench_positions, json_lines, started


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    options.add_engine(parser)
    options.add_rounds(parser, default=5)
    package = options.ROOT / "target/npm/package"
    add("--package", type=Path, default=package, help="its folder (default: target/npm/package)")
    add("--nodes", type=options.positive, default=400_000, help="for each position (default: %(default)s)")


def run(arguments: argparse.Namespace) -> None:
    entry = arguments.package / "index.js"
    if not entry.is_file():
        sys.exit(f"error: there is no {entry}; scripts/build-wasm makes it")
    node = ["node", str(options.ROOT / "scripts/wasm-engine.mjs"), entry.resolve().as_uri()]
    starts = [start_milliseconds(node) for _ in range(arguments.rounds)]
    print(f"ready, with a first move, in {statistics.median(starts):.0f} ms")
    compare_search(arguments.engine, node, arguments.nodes, arguments.rounds)


def start_milliseconds(node: list[str]) -> float:
    with started(node) as package:
        return float(package.read_line())


def compare_search(ugolki: str, node: list[str], nodes: int, rounds: int) -> None:
    """Both search the same nodes, in the positions of `bench`."""
    fens = bench_positions(ugolki)
    requests = [json.dumps({"action": "analyse", "fen": fen, "nodes": nodes}) for fen in fens]
    shares = []
    with started(node) as package:
        package.read_line()  # It is ready once it has told its start-up time.
        for _ in range(rounds):
            native = native_seconds(ugolki, requests)
            wasm = package_seconds(package, requests)
            print(f"native {1000 * native:.0f} ms, WebAssembly {1000 * wasm:.0f} ms")
            shares.append(native / wasm)
    print(f"the median is {statistics.median(shares):.0%} of the native speed")


def native_seconds(ugolki: str, requests: list[str]) -> float:
    began = time.perf_counter()
    for answer in json_lines([ugolki, "api", "--jobs", "1"], "\n".join(requests)):
        check(answer)
    return time.perf_counter() - began


def package_seconds(package: Process, requests: list[str]) -> float:
    began = time.perf_counter()
    for request in requests:
        package.send(request)
        check(json.loads(package.read_line()))
    return time.perf_counter() - began


def check(answer: dict[str, Any]) -> None:
    """A refusal is quick, and would pass for a fast search."""
    if "error" in answer:
        sys.exit(f"error: {answer['error']}")
