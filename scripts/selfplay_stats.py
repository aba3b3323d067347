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

# Draughts on the larger boards gives two points for a win.
FIRST_PLAYERS_POINTS = {"1-0": 1.0, "2-0": 1.0, "1/2-1/2": 0.5, "1-1": 0.5, "0-1": 0.0, "0-2": 0.0}
LEAST_SPREAD = 15  # or the last moves, in which the search sees the end, would make every score a certainty
TAG = re.compile(r'^\[(\w+) "(.*)"\]$', re.MULTILINE)
COMMENT = re.compile(r"\{([^}]*)\}")  # each move has one
SCORE = re.compile(r"([+-]?\d+\.\d\d)/")


class Game(NamedTuple):
    points: float
    by_home_rule: bool
    scores: list[int | None]  # for the mover, ply by ply


def read_games(path: Path) -> list[Game]:
    games = []
    for text in re.split(r"\n\s*\n(?=\[)", path.read_text()):
        result = dict(TAG.findall(text)).get("Result")
        if result in FIRST_PLAYERS_POINTS:
            found = [SCORE.search(comment) for comment in COMMENT.findall(TAG.sub("", text))]
            scores = [round(100 * float(score[1])) if score else None for score in found]
            games.append(Game(FIRST_PLAYERS_POINTS[result], "home-rule" in text, scores))
    return games


def share(values: list[float]) -> str:
    margin = 1.96 * statistics.pstdev(values) / math.sqrt(len(values))
    return f"{statistics.fmean(values):.1%} ± {margin:.1%}"


def fit_chances(games: list[Game], settled_move: int) -> tuple[int, ...]:
    """The likeliest threshold, first spread and last spread."""
    seen = Counter(
        (min(ply // 8 * 4 + 2, settled_move), round(score, -1), 1 - game.points if ply % 2 else game.points)
        for game in games
        for ply, score in enumerate(game.scores)
        if score is not None and abs(score) < 1000
    )

    def likelihood(constants: tuple[int, ...]) -> float:
        threshold, first, last = constants
        if threshold < 0 or min(first, last) < LEAST_SPREAD:
            return -math.inf
        total = 0.0
        for (move, score, points), count in seen.items():
            spread = first + (last - first) * move / settled_move
            win, loss = ((1 + math.tanh((lead - threshold) / spread / 2)) / 2 for lead in (score, -score))
            total += count * math.log(max({1.0: win, 0.0: loss}.get(points, 1 - win - loss), 1e-4))
        return total

    best: tuple[int, ...] = (64, 64, 64)
    for step in (16, 4, 1):
        previous = None
        while best != previous:
            nearby = itertools.product(*((value, value - step, value + step) for value in best))
            previous, best = best, max(nearby, key=likelihood)
    return best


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
    print(f"the first player's points: {share([game.points for game in games])}")
    print(f"draws: {share([game.points == 0.5 for game in games])}")
    print(f"ended by the home rule: {share([game.by_home_rule for game in games])}")
    print(f"moves: median {median:.0f}, and the middle half from {low:.0f} to {high:.0f}")
    fitted = (*fit_chances(games, round(median)), round(median))
    print("chances: threshold {}, first spread {}, last spread {}, settled move {}".format(*fitted))


if __name__ == "__main__":
    main()
