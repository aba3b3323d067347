"""What the tests of the package share."""

import json
import random
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import ugolki

ROOT = Path(__file__).parents[2]
# Only a hang takes this long, however busy the machine is.
PATIENCE = 120
# One of each geometry.
FAMILIES = [
    "corners",
    "corners-diagonal",
    "halma",
    "chinese-checkers",
    "english",
    "international",
    "canadian",
]


def run(*command: str, stdin: str = "") -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, input=stdin, capture_output=True, text=True, timeout=PATIENCE)


def output_of(*command: str, stdin: str = "") -> str:
    finished = run(*command, stdin=stdin)
    assert finished.returncode == 0, finished.stdout + finished.stderr
    return finished.stdout


def json_lines(*command: str, stdin: str = "") -> list[dict[str, Any]]:
    return [json.loads(line) for line in output_of(*command, stdin=stdin).splitlines()]


def script(name: str) -> list[str]:
    return [sys.executable, str(ROOT / "scripts" / name)]


def random_game(variant: str, seed: int = 1, **rules: Any) -> Iterator[ugolki.Game]:
    """Every position of one game, to its end."""
    rng = random.Random(seed)
    game = ugolki.Game(variant, **rules)
    yield game.copy()
    while not game.is_game_over():
        game.push(rng.choice(game.legal_moves))
        yield game.copy()


def data_rows(name: str) -> list[list[str]]:
    lines = (ROOT / "tests/data" / name).read_text().splitlines()
    return [line.split(" ; ") for line in lines if line and not line.startswith("#")]
