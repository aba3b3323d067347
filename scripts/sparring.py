#!/usr/bin/env python3
"""Outside opponents for Halma and Chinese checkers, as UGI engines for `ugolki match`.

longest  always takes the longest move forward
mcts     OpenSpiel's Monte Carlo tree search, in chinese-checkers; each hop gets the whole move time

It needs the Python package `ugolki`.
"""

import argparse
import random
import re
import time
from itertools import pairwise
from typing import Any

import ugolki

TRIAL_SIMULATIONS = 5
USUAL_SECONDS = 0.1
# In the order of OpenSpiel's numbers.
HOLES = ugolki.Game("chinese-checkers").squares()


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

    def play(self, state: Any, move: ugolki.Move) -> None:
        mover = state.current_player()
        for hop in [*map(list, pairwise(move.path)), []]:
            if state.current_player() == mover:
                state.apply_action(next(a for a in state.legal_actions() if self.holes(state, a) == hop))

    def bot(self, simulations: int, seed: int) -> Any:
        rollouts = self.library.RandomRolloutEvaluator(1, seed)
        return self.library.MCTSBot(self.game, rollouts, 2**0.5, simulations, 500, True, seed, False)

    def think(self, game: ugolki.Game, limits: ugolki.Limits) -> str:
        if game.root().fen() != ugolki.Game(game.variant).fen():
            raise ValueError("OpenSpiel plays only from the starting position")
        moves = game.move_stack
        seconds = USUAL_SECONDS if limits.time is None else limits.time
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


def longest_move(game: ugolki.Game, _limits: ugolki.Limits) -> ugolki.Move:
    def progress(square: str) -> int:
        return ord(square[0]) + (0 if game.variant.startswith("chinese") else int(square[1:]))

    forward = 1 if game.turn == ugolki.WHITE else -1
    moves = list(game.legal_moves)
    random.Random(game.fen()).shuffle(moves)
    return max(moves, key=lambda move: forward * (progress(move.end) - progress(move.start)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("player", choices=["longest", "mcts"])
    if parser.parse_args().player == "mcts":
        ugolki.run_engine(Spiel().think, "OpenSpiel MCTS", variants=["chinese-checkers"])
    else:
        races = [variant for variant in ugolki.VARIANTS if ugolki.Game(variant).rules]
        ugolki.run_engine(longest_move, "Longest move", variants=races)


if __name__ == "__main__":
    main()
