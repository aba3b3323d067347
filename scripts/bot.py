#!/usr/bin/env python3
"""A bot's main loop: many games at once through one engine process, with no rules of its own.

Its opponents move at random. To serve a site, replace `opponents_move` with what the site sends.
"""

import argparse
import json
import random
import subprocess
from collections import deque
from dataclasses import dataclass, field


class EngineError(Exception):
    """The engine has ended, or has refused a command."""


class Engine:
    def __init__(self, process: "subprocess.Popen[str]") -> None:
        assert process.stdin and process.stdout
        self.input, self.output = process.stdin, process.stdout
        self.ask("ugi", "ugiok")

    def send(self, line: str) -> None:
        print(line, file=self.input, flush=True)

    def ask(self, line: str, answer: str) -> list[str]:
        """Sends a line, and returns the words that follow `answer` in the reply."""
        self.send(line)
        for reply in self.output:
            if reply.startswith("info string error: "):
                raise EngineError(reply.removeprefix("info string error: ").strip())
            words = reply.split()
            if words[:1] == [answer]:
                return words[1:]
        raise EngineError(f"the engine ended without answering '{line}'")

    def query(self, question: str) -> list[str]:
        return self.ask(f"query {question}", "response")


@dataclass
class Table:
    """All that a bot must keep of a game."""

    number: int
    bot_is_first: bool
    moves: list[str] = field(default_factory=list)


def opponents_move(legal_moves: list[str], rng: random.Random) -> str:
    return rng.choice(legal_moves)


def take_turn(engine: Engine, table: Table, limit: str, rng: random.Random) -> bool:
    """Adds one move to a game, or returns False if it is over."""
    engine.send(" ".join(["position startpos moves", *table.moves]))
    if engine.query("gameover") == ["true"]:
        return False
    if (engine.query("p1turn") == ["true"]) == table.bot_is_first:
        table.moves.append(engine.ask(f"go {limit}", "bestmove")[0])
    else:
        table.moves.append(opponents_move(engine.query("moves"), rng))
    return True


def serve(engine: Engine, games: int, limit: str, rng: random.Random) -> None:
    """Goes round the tables, a move at a time, and prints each game as it ends."""
    tables = deque(Table(number, bot_is_first=number % 2 == 1) for number in range(1, games + 1))
    while tables:
        table = tables.popleft()
        if take_turn(engine, table, limit, rng):
            tables.append(table)
        else:
            ending = {question: " ".join(engine.query(question)) for question in ("result", "reason", "fen")}
            bot = "p1" if table.bot_is_first else "p2"
            print(json.dumps({"game": table.number, "bot": bot, **ending, "moves": table.moves}), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", nargs="?", default="ugolki", help="the program (default: ugolki)")
    parser.add_argument("--games", type=int, default=10, help="how many to play at once (default: 10)")
    parser.add_argument("--variant", default="corners", help="the game to play (default: corners)")
    parser.add_argument("--limit", default="movetime 10", help="the words after go (default: movetime 10)")
    parser.add_argument("--seed", type=int, help="fixes the opponents' moves")
    arguments = parser.parse_args()
    pipe = subprocess.PIPE
    try:
        with subprocess.Popen([arguments.engine], stdin=pipe, stdout=pipe, encoding="utf-8") as process:
            engine = Engine(process)
            engine.send(f"setoption name UCI_Variant value {arguments.variant}")
            engine.ask("isready", "readyok")
            serve(engine, arguments.games, arguments.limit, random.Random(arguments.seed))
    except (OSError, EngineError) as error:
        parser.exit(1, f"error: {error}\n")


if __name__ == "__main__":
    main()
