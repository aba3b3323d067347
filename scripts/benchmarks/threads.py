"""Measures how much sooner several threads reach a depth than one, in sharp openings of Corners.

All positions get the same depth. A depth that is picked for each would favour the search that picked it.
"""

import argparse
import statistics
import subprocess
import time
from typing import NamedTuple

from . import options
from .process import Process, started


class Search(NamedTuple):
    seconds: float
    nodes: int


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    options.add_engine(parser)
    add("--threads", type=options.positive, default=2, help="(default: %(default)s)")
    add("--depth", type=options.positive, default=33, help="(default: %(default)s)")
    add("--positions", type=options.positive, default=100, help="(default: %(default)s)")


def run(arguments: argparse.Namespace) -> None:
    book = [arguments.engine, "book", "--count", str(arguments.positions), "--seed", "1"]
    openings = subprocess.run(book, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout.splitlines()
    with started([arguments.engine]) as one, started([arguments.engine]) as several:
        several.send(f"setoption name Threads value {arguments.threads}")
        pairs = [
            (search(one, opening, arguments.depth), search(several, opening, arguments.depth))
            for opening in openings
        ]
    usual = statistics.geometric_mean(alone.seconds for alone, _ in pairs)
    speed_up = statistics.geometric_mean(alone.seconds / together.seconds for alone, together in pairs)
    work = statistics.geometric_mean(together.nodes / alone.nodes for alone, together in pairs)
    print(f"1 thread reaches depth {arguments.depth} in {1000 * usual:.0f} ms")
    print(f"{arguments.threads} threads reach it {speed_up:.2f} times as soon, in {work:.2f} times the nodes")


def search(engine: Process, opening: str, depth: int) -> Search:
    engine.ask(f"ucinewgame\nposition startpos moves {opening}\nisready", "readyok")
    start = time.perf_counter()
    lines = engine.ask(f"go depth {depth}", "bestmove")
    seconds = time.perf_counter() - start
    words = next(line for line in reversed(lines) if line.startswith("info depth")).split()
    return Search(seconds, int(words[words.index("nodes") + 1]))
