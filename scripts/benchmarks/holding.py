"""Counts how often White holds the draw in Corners.

Every game begins at the starting position, against a Black that varies its opening.
`ugolki match` would swap the colours, which hides how well one of them holds.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from . import options
from .process import Process, started

REFUSAL = "info string"


class Game(NamedTuple):
    result: str
    moves: str


class Player:
    def __init__(self, engine: Process, limit: str) -> None:
        self.engine = engine
        self.limit = limit

    def ask(self, commands: str, keyword: str) -> str:
        """The word that follows `keyword` in the answer, if any."""
        answer = self.engine.ask(commands, (keyword, REFUSAL))[-1]
        if answer.startswith(REFUSAL):
            sys.exit(answer.removeprefix(REFUSAL).strip())
        words = answer.split()
        return words[1] if len(words) > 1 else ""

    def set_option(self, name: str, value: object) -> None:
        self.ask(f"setoption name {name} value {value}\nisready", "readyok")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    options.add_engine(parser)
    add("--opponent", metavar="PROGRAM", help="another version of ugolki, for Black")
    add("--white", default="movetime 100", metavar="LIMIT", help="as after go (default: %(default)s)")
    add("--black", default="movetime 1000", metavar="LIMIT", help="as after go (default: %(default)s)")
    add("--games", type=options.positive, default=100, help="(default: %(default)s)")
    add("--book", default="<empty>", metavar="FILE", help="White's book, from ugolki analyse")


def run(arguments: argparse.Namespace) -> None:
    opponent = arguments.opponent or arguments.engine
    games = []
    with started([arguments.engine]) as white_engine, started([opponent]) as black_engine:
        white = Player(white_engine, arguments.white)
        black = Player(black_engine, arguments.black)
        white.set_option("BookFile", arguments.book)
        black.set_option("Variety", "true")
        for seed in range(1, arguments.games + 1):
            black.set_option("Seed", seed)
            game = play(white, black)
            print(game.result, game.moves, file=sys.stderr)
            games.append(game)
    report("all games", games)
    report("distinct games", set(games))


def play(white: Player, black: Player) -> Game:
    for player in (white, black):
        player.ask("uginewgame\nisready", "readyok")
    moves: list[str] = []
    while True:
        mover = white if len(moves) % 2 == 0 else black
        history = " ".join(moves)
        result = mover.ask(f"position startpos moves {history}\nquery result", "response")
        if result != "none":
            return Game(result, history)
        moves.append(mover.ask(f"go {mover.limit}", "bestmove"))


def report(name: str, games: Collection[Game]) -> None:
    results = Counter(game.result for game in games)
    print(f"White in {name}: +{results['p1win']} ={results['draw']} -{results['p2win']}")
