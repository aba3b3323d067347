#!/usr/bin/env python3
"""Analyses the start of Corners and plays one game, through python-chess's engine module."""

import argparse
import re

import chess
import chess.engine

START = "5ppp/5ppp/5ppp/8/8/PPP5/PPP5/PPP5 w - - 0 1"

# python-chess ends a line of play at the first word that is not a chess move.
chess.engine.UCI_REGEX = re.compile(r"[a-h][1-8]([-:][a-h][1-8])+\Z")


class CornersBoard(chess.Board):
    """Carries the men as pawns, and leaves the rules to the engine."""

    uci_variant = "corners"

    def parse_uci(self, uci: str) -> chess.Move:
        """A move is its two ends. `0000`, the answer in a finished game, is the null move."""
        return chess.Move.from_uci(uci[:2] + uci[-2:])


class QueryResult(chess.engine.BaseCommand[str]):
    """Asks who has won in the position that was sent last."""

    def __init__(self, engine: chess.engine.Protocol) -> None:
        super().__init__(engine)
        self.engine = engine

    def start(self) -> None:
        self.engine.send_line("query result")

    def line_received(self, line: str) -> None:
        if line.startswith("response "):
            self.result.set_result(line.removeprefix("response "))
            self.set_finished()


def analyse(engine: chess.engine.SimpleEngine, limit: chess.engine.Limit) -> None:
    for line in engine.analyse(CornersBoard(START), limit, multipv=3):
        print(f"line {line['multipv']}: {line['score'].white()}", *line["pv"])


def play(engine: chess.engine.SimpleEngine, limit: chess.engine.Limit) -> None:
    board = CornersBoard(START)
    while move := engine.play(board, limit).move:
        board.push(move)
    print("moves:", *board.move_stack)
    print("result:", engine.communicate(QueryResult))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", nargs="?", default="ugolki", help="the program (default: ugolki)")
    parser.add_argument("--nodes", type=int, default=20_000, help="a search's size (default: 20000)")
    arguments = parser.parse_args()
    limit = chess.engine.Limit(nodes=arguments.nodes)
    try:
        with chess.engine.SimpleEngine.popen_uci(arguments.engine) as engine:
            engine.configure({"Hash": 32})
            analyse(engine, limit)
            play(engine, limit)
    except (OSError, chess.engine.EngineError) as error:
        parser.exit(1, f"error: {error}\n")


if __name__ == "__main__":
    main()
