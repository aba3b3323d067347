#!/usr/bin/env python3
"""Plays Corners from its start, against a Black that varies its opening, and counts White's results.

`ugolki match` would swap the colours, which hides how well one of them holds.

  holding.py --book book.jsonl --white "movetime 100" --black "movetime 1000" --games 100
"""

import argparse
import subprocess
import sys
from collections import Counter


class Engine:
    def __init__(self, program: str, limit: str) -> None:
        self.process = subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.limit = limit

    def ask(self, commands: str, keyword: str) -> list[str]:
        assert self.process.stdin and self.process.stdout
        print(commands, file=self.process.stdin, flush=True)
        for line in self.process.stdout:
            if line.startswith("info string"):
                sys.exit(line.removeprefix("info string ").strip())
            if line.startswith(keyword):
                return line.split()[1:]
        sys.exit("error: an engine has ended")

    def new_game(self, options: dict[str, object]) -> None:
        settings = "".join(f"setoption name {name} value {value}\n" for name, value in options.items())
        self.ask(f"{settings}uginewgame\nisready", "readyok")


def play(white: Engine, black: Engine) -> tuple[str, list[str]]:
    moves: list[str] = []
    while True:
        mover, position = (white, black)[len(moves) % 2], f"position startpos moves {' '.join(moves)}"
        [result] = mover.ask(f"{position}\nquery result", "response")
        if result != "none":
            return result, moves
        moves.append(mover.ask(f"go {mover.limit}", "bestmove")[0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    add = parser.add_argument
    add("--white", default="movetime 100", metavar="LIMIT", help="as after go")
    add("--black", default="movetime 1000", metavar="LIMIT")
    add("--games", type=int, default=100)
    add("--book", default="<empty>", metavar="FILE", help="White's, from ugolki analyse")
    add("--ugolki", default="ugolki", metavar="PROGRAM")
    add("--opponent", metavar="PROGRAM", help="another version of ugolki, for Black")
    arguments = parser.parse_args()
    try:
        white = Engine(arguments.ugolki, arguments.white)
        black = Engine(arguments.opponent or arguments.ugolki, arguments.black)
    except OSError as error:
        sys.exit(f"error: {error}")
    white.new_game({"BookFile": arguments.book})
    games = list[tuple[str, str]]()
    for seed in range(1, arguments.games + 1):
        white.new_game({})
        black.new_game({"Variety": "true", "Seed": seed})
        result, moves = play(white, black)
        games.append((result, " ".join(moves)))
        print(*games[-1], file=sys.stderr)
    for name, counted in (("all games", games), ("distinct games", set(games))):
        results = Counter(result for result, _ in counted)
        print(f"White in {name}: +{results['p1win']} ={results['draw']} -{results['p2win']}")


if __name__ == "__main__":
    main()
