#!/usr/bin/env python3
"""Outside opponents for Halma and Chinese checkers, as UGI engines for `ugolki match`.

longest  always takes the longest move forward; it asks ugolki for the legal moves
mcts     OpenSpiel's Monte Carlo tree search, in chinese-checkers; each hop gets the whole move time
"""

from __future__ import annotations

import argparse
import random
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from typing import Any

from bot import Engine

TRIAL_SIMULATIONS = 5
STAR_ROWS = [1, 2, 3, 4, 13, 12, 11, 10, 9, 10, 11, 12, 13, 4, 3, 2, 1]
# In the order of OpenSpiel's numbers.
HOLES = [f"{chr(ord('a') + row)}{place + 1}" for row, size in enumerate(STAR_ROWS) for place in range(size)]

# The variant, the moves so far and the seconds to think.
Player = Callable[[str, list[str], float], str]


def route(move: str) -> list[str]:
    return re.split("[-:]", move)


class Spiel:
    """OpenSpiel's Chinese checkers, which plays a chain one hop at a time and may end it with a pass."""

    def __init__(self) -> None:
        import pyspiel

        self.library = pyspiel
        self.game = pyspiel.load_game("chinese_checkers", {"max_moves": 1000})

    @staticmethod
    def holes(state: Any, action: int) -> list[str]:
        """The two ends of a step or hop, and nothing for a pass."""
        return [HOLES[int(number)] for number in re.findall(r"\d+", state.action_to_string(action))]

    def play(self, state: Any, move: str) -> None:
        mover = state.current_player()
        for hop in [*map(list, pairwise(route(move))), []]:
            if state.current_player() == mover:
                state.apply_action(next(a for a in state.legal_actions() if self.holes(state, a) == hop))

    def bot(self, simulations: int, seed: int) -> Any:
        rollouts = self.library.RandomRolloutEvaluator(1, seed)
        return self.library.MCTSBot(self.game, rollouts, 2**0.5, simulations, 500, True, seed, False)

    def think(self, _variant: str, moves: list[str], seconds: float) -> str:
        state = self.game.new_initial_state()
        for move in moves:
            self.play(state, move)
        began = time.process_time()
        self.bot(TRIAL_SIMULATIONS, len(moves)).step(state)
        # The library's own time limit crashes it when the time is too short for two simulations.
        simulations = TRIAL_SIMULATIONS * max(seconds / (time.process_time() - began), 1)
        bot = self.bot(round(simulations), len(moves))
        mover, visited = state.current_player(), list[str]()
        while state.current_player() == mover:
            action = bot.step(state)
            visited += self.holes(state, action)
            state.apply_action(action)
        return f"{visited[0]}-{visited[-1]}"


def longest_move_player(rules: Engine) -> Player:
    def think(variant: str, moves: list[str], _seconds: float) -> str:
        def progress(square: str) -> int:
            return ord(square[0]) + (0 if variant.startswith("chinese") else int(square[1:]))

        rules.send(f"setoption name UCI_Variant value {variant}\nposition startpos moves {' '.join(moves)}")
        legal, forward = rules.query("moves"), -1 if len(moves) % 2 else 1
        random.Random(" ".join(moves)).shuffle(legal)
        return max(legal, key=lambda move: forward * (progress(route(move)[-1]) - progress(route(move)[0])))

    return think


def converse(name: str, player: Player, only: str | None = None) -> None:
    variant, moves = "corners", list[str]()
    for line in sys.stdin:
        match line.split():
            case ["ugi"]:
                print(
                    f"id name {name}\noption name UCI_Variant type string default corners\nugiok", flush=True
                )
            case ["isready"]:
                print("readyok", flush=True)
            case ["setoption", "name", "UCI_Variant", "value", variant]:
                if only not in (None, variant):
                    print(f"info string error: this player knows only {only}", flush=True)
            case ["position", "startpos", *words]:
                moves = words[1:]
            case ["go", *limits]:
                seconds = int(limits[1]) / 1000 if limits[:1] == ["movetime"] else 0.1
                print("bestmove", player(variant, moves, seconds), flush=True)
            case ["quit"]:
                return


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("player", choices=["longest", "mcts"])
    parser.add_argument(
        "--ugolki",
        default=shutil.which("ugolki") or str(Path(__file__).resolve().parents[1] / "target/release/ugolki"),
    )
    arguments = parser.parse_args()
    if arguments.player == "mcts":
        converse("OpenSpiel MCTS", Spiel().think, only="chinese-checkers")
    else:
        pipe = subprocess.PIPE
        with subprocess.Popen([arguments.ugolki], stdin=pipe, stdout=pipe, text=True) as process:
            converse("Longest move", longest_move_player(Engine(process)))


if __name__ == "__main__":
    main()
