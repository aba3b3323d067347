"""Sums up a record of self-play: the results, and the length of the games.

The record is one that `ugolki match --out` wrote, with the same engine on both sides.
"""

import argparse
import math
import re
import statistics
import sys
from pathlib import Path
from typing import NamedTuple

# Draughts on the larger boards gives two points for a win.
FIRST_PLAYERS_POINTS = {"1-0": 1.0, "2-0": 1.0, "1/2-1/2": 0.5, "1-1": 0.5, "0-1": 0.0, "0-2": 0.0}
TAG = re.compile(r'^\[(\w+) "(.*)"\]$', re.MULTILINE)
COMMENT = re.compile(r"\{([^}]*)\}")  # each move has one


class Game(NamedTuple):
    points: float
    by_home_rule: bool
    plies: int


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("record", type=Path)


def run(arguments: argparse.Namespace) -> None:
    games = read_games(arguments.record)
    if len(games) < 2:
        sys.exit("error: the record needs at least two finished games")
    low, median, high = statistics.quantiles([math.ceil(game.plies / 2) for game in games])
    print(f"{len(games)} games")
    print(f"the first player's points: {share([game.points for game in games])}")
    print(f"draws: {share([game.points == 0.5 for game in games])}")
    print(f"ended by the home rule: {share([game.by_home_rule for game in games])}")
    print(f"moves: median {median:.0f}, and the middle half from {low:.0f} to {high:.0f}")


def read_games(path: Path) -> list[Game]:
    games = []
    for text in re.split(r"\n\s*\n(?=\[)", path.read_text(encoding="utf-8")):
        result = dict(TAG.findall(text)).get("Result")
        if result in FIRST_PLAYERS_POINTS:
            plies = len(COMMENT.findall(TAG.sub("", text)))
            games.append(Game(FIRST_PLAYERS_POINTS[result], "home-rule" in text, plies))
    return games


def share(values: list[float]) -> str:
    """The mean, with its margin of 95%."""
    margin = 1.96 * statistics.pstdev(values) / math.sqrt(len(values))
    return f"{statistics.fmean(values):.1%} ± {margin:.1%}"
