"""Times random games through the Rust library's `Game`.

Cargo builds and runs the example `random_games`, which prints its moves a second.
"""

import argparse
import subprocess
from functools import partial

from . import options
from .sampling import medians

VARIANTS = ["corners", "chinese-checkers"]
EXAMPLE = ["cargo", "run", "--quiet", "--release", "-p", "ugolki-core", "--example", "random_games", "--"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_rounds(parser, default=3)


def run(arguments: argparse.Namespace) -> None:
    speeds = medians(arguments.rounds, {variant: partial(moves_per_second, variant) for variant in VARIANTS})
    for variant, speed in speeds.items():
        print(f"random games, {variant}: {speed / 1e6:.2f} million moves a second")


def moves_per_second(variant: str) -> float:
    return float(subprocess.check_output([*EXAMPLE, variant], cwd=options.ROOT, text=True))
