#!/usr/bin/env python3
"""What a record of self-play says about the game, and the constants of the win, draw and loss chances.

The record is one that `ugolki match --out` wrote, with the same engine on both sides.
"""

from __future__ import annotations

import argparse
import itertools
import math
import re
import statistics
from collections import Counter
from pathlib import Path
from typing import NamedTuple

WHITES_POINTS = {"1-0": 1.0, "1/2-1/2": 0.5, "0-1": 0.0}
SETTLED_MOVE = 36  # as in src/engine/chances.rs
TAG = re.compile(r'^\[(\w+) "(.*)"\]$', re.MULTILINE)
MOVE = re.compile(r"[a-q]\d+(?:[-:][a-q]\d+)+\s*(?:\{([^}]*)\})?")
SCORE = re.compile(r"([+-]?\d+\.\d\d)/")


class Game(NamedTuple):
    points: float
    by_home_rule: bool
    scores: list[int | None]  # for the mover, ply by ply


def read_games(path: Path) -> list[Game]:
    games = []
    for text in re.split(r"\n\s*\n(?=\[)", path.read_text()):
        result = dict(TAG.findall(text)).get("Result")
        if result in WHITES_POINTS:
            found = [SCORE.search(comment) for comment in MOVE.findall(TAG.sub("", text))]
            scores = [round(100 * float(score[1])) if score else None for score in found]
            games.append(Game(WHITES_POINTS[result], "home-rule" in text, scores))
    return games


def share(values: list[float]) -> str:
    margin = 1.96 * statistics.pstdev(values) / math.sqrt(len(values))
    return f"{statistics.fmean(values):.1%} ± {margin:.1%}"


def fit_chances(games: list[Game]) -> tuple[int, int, int]:
    """The likeliest threshold, first spread and last spread."""
    seen = Counter(
        (min(ply // 8 * 4 + 2, SETTLED_MOVE), round(score, -1), 1 - game.points if ply % 2 else game.points)
        for game in games
        for ply, score in enumerate(game.scores)
        if score is not None and abs(score) < 400
    )

    def likelihood(constants: tuple[int, int, int]) -> float:
        threshold, first, last = constants
        total = 0.0
        for (move, score, points), count in seen.items():
            spread = first + (last - first) * move / SETTLED_MOVE
            win, loss = (1 / (1 + math.exp((threshold - lead) / spread)) for lead in (score, -score))
            total += count * math.log(max({1.0: win, 0.0: loss}.get(points, 1 - win - loss), 1e-9))
        return total

    return max(itertools.product(range(30, 100, 5), range(30, 150, 10), range(10, 60, 4)), key=likelihood)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("record", type=Path)
    try:
        games = read_games(parser.parse_args().record)
    except (OSError, UnicodeError) as error:
        parser.exit(1, f"error: {error}\n")
    if len(games) < 2:
        parser.exit(1, "error: the record needs at least two finished games\n")
    low, median, high = statistics.quantiles([math.ceil(len(game.scores) / 2) for game in games])
    print(f"{len(games)} games")
    print(f"White's points: {share([game.points for game in games])}")
    print(f"draws: {share([game.points == 0.5 for game in games])}")
    print(f"ended by the home rule: {share([game.by_home_rule for game in games])}")
    print(f"moves: median {median:.0f}, and the middle half from {low:.0f} to {high:.0f}")
    print("chances: threshold {}, first spread {}, last spread {}".format(*fit_chances(games)))


if __name__ == "__main__":
    main()
