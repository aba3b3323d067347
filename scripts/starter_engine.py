#!/usr/bin/env python3
"""A small engine for classic Corners that speaks UGI and UCI. Copy it, and make `evaluate` better.

ugolki check --engine cmd=scripts/starter_engine.py
"""

import os
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from typing import NamedTuple

Square = tuple[int, int]  # The file and the rank, from 0.
Move = tuple[Square, ...]  # The start, then every landing.

START = "5ppp/5ppp/5ppp/8/8/PPP5/PPP5/PPP5 w 1"
BOARD = {(file, rank) for file in range(8) for rank in range(8)}
HOMES = ({square for square in BOARD if max(square) < 3}, {square for square in BOARD if min(square) > 4})
DIRECTIONS = ((1, 0), (0, 1), (-1, 0), (0, -1))
HOME_DEADLINE = 40
MOVE_LIMIT = 100
WIN = 30_000


class Position(NamedTuple):
    men: tuple[frozenset[Square], ...]  # White's, then Black's.
    ply: int

    def moves(self) -> Iterator[Move]:
        occupied = self.men[0] | self.men[1]
        for start in sorted(self.men[self.ply % 2]):
            reached = {start}
            routes: list[Move] = [(start,)]
            for route in routes:
                for right, up in DIRECTIONS:
                    near = (route[-1][0] + right, route[-1][1] + up)
                    far = (near[0] + right, near[1] + up)
                    if near in occupied and far in BOARD and far not in occupied and far not in reached:
                        reached.add(far)
                        routes.append((*route, far))
                    elif len(route) == 1 and near in BOARD and near not in occupied:
                        yield (start, near)
            yield from routes[1:]

    def after(self, move: Move) -> "Position":
        men = list(self.men)
        men[self.ply % 2] = men[self.ply % 2] - {move[0]} | {move[-1]}
        return Position(tuple(men), self.ply + 1)

    def result(self) -> int | None:
        """1 if White has won, -1 if Black has, 0 for a draw, and None while the game goes on."""
        white, black = self.men
        # Only after Black's move have both sides moved equally often.
        if self.ply % 2 == 0:
            finished = (white <= HOMES[1], black <= HOMES[0])
            late = (bool(white & HOMES[0]), bool(black & HOMES[1]))
            lead = len(white & HOMES[1]) - len(black & HOMES[0])
            if any(finished):
                return finished[0] - finished[1]
            if self.ply >= 2 * HOME_DEADLINE and any(late):
                return late[1] - late[0]
            if self.ply >= 2 * MOVE_LIMIT:
                return (lead > 0) - (lead < 0)
        return None if any(self.moves()) else 2 * (self.ply % 2) - 1

    def legal_moves(self) -> list[Move]:
        return list(self.moves()) if self.result() is None else []


def evaluate(position: Position) -> int:
    """White's lead. Squaring the distances makes the stragglers hurry."""
    white, black = position.men
    return sum(x * x + y * y for x, y in black) - sum((7 - x) ** 2 + (7 - y) ** 2 for x, y in white)


def negamax(position: Position, depth: int, alpha: int, beta: int, is_late: Callable[[], bool]) -> int:
    sign, result = 1 - 2 * (position.ply % 2), position.result()
    if result is not None:
        return sign * result * (WIN - position.ply)
    if depth == 0 or is_late():
        return sign * evaluate(position)
    for move in position.moves():
        alpha = max(alpha, -negamax(position.after(move), depth - 1, -beta, -alpha, is_late))
        if alpha >= beta:
            break
    return alpha


def think(position: Position, words: list[str], stop: threading.Event) -> None:
    """Deepens until a limit is reached. Of the limits, it does not know `nodes`."""
    pairs = zip(words, words[1:], strict=False)
    limits = {name: int(value) for name, value in pairs if value.lstrip("-").isdecimal()}
    clock_names = (("wtime", "p1time"), ("btime", "p2time"))[position.ply % 2]
    budgets = [limits[name] / 30 for name in clock_names if name in limits]
    budgets += [limits["movetime"]] if "movetime" in limits else []
    deadline = time.monotonic() + min(budgets, default=float("inf")) / 1000
    last_depth = limits.get("depth", 2 if "nodes" in limits else 99)

    def is_late() -> bool:
        return stop.is_set() or time.monotonic() > deadline

    moves = position.legal_moves()
    for depth in range(1, last_depth + 1 if moves else 0):
        best, alpha = moves[0], -WIN
        for move in moves:
            score = -negamax(position.after(move), depth - 1, -WIN, -alpha, is_late)
            if score > alpha:
                best, alpha = move, score
        if depth > 1 and is_late():
            break
        moves.insert(0, moves.pop(moves.index(best)))
        say(f"info depth {depth} score cp {alpha} pv {write_move(best)}")
    if "infinite" in words:
        stop.wait()
    say(f"bestmove {write_move(moves[0]) if moves else '0000'}")


def perft(position: Position, depth: int) -> int:
    return sum(perft(position.after(move), depth - 1) for move in position.legal_moves()) if depth > 0 else 1


def write_move(move: Move) -> str:
    is_step = len(move) == 2 and abs(sum(move[0]) - sum(move[1])) == 1
    return ("-" if is_step else ":").join(f"{'abcdefgh'[file]}{rank + 1}" for file, rank in move)


def read_position(words: list[str]) -> Position:
    """`startpos` or `fen BOARD SIDE NUMBER`, and perhaps `moves`. It trusts them to be legal."""
    split = words.index("moves") if "moves" in words else len(words)
    board, side, *_, number = START.split() if "startpos" in words else words[1:split]
    rows = ["".join("." * int(c) if c.isdigit() else c for c in row) for row in board.split("/")]
    men = (frozenset((file, rank) for file, rank in BOARD if rows[7 - rank][file] == man) for man in "Pp")
    position = Position(tuple(men), 2 * (int(number) - 1) + (side == "b"))
    for text in (word for word in words[split:] if word != "moves"):
        ends = tuple(("abcdefgh".index(name[0]), int(name[1]) - 1) for name in (text[:2], text[-2:]))
        position = position.after(ends)
    return position


def answer(position: Position, query: str) -> str | None:
    return {
        "p1turn": str(position.ply % 2 == 0).lower(),
        "gameover": str(position.result() is not None).lower(),
        "result": {1: "p1win", -1: "p2win", 0: "draw", None: "none"}[position.result()],
        "moves": " ".join(map(write_move, position.legal_moves())),
    }.get(query)


def say(line: str) -> None:
    """One write keeps the threads' lines apart, and without the flush the line would never arrive."""
    sys.stdout.write(line + "\n")
    sys.stdout.flush()


def crash(failure: threading.ExceptHookArgs) -> None:
    """An exception in the search would end only its thread, and the engine would seem to hang."""
    traceback.print_exception(failure.exc_value)
    os._exit(1)


def main() -> None:
    """This thread only reads, so `isready` and `stop` are heard during a search."""
    threading.excepthook = crash
    position, stop = read_position(["startpos"]), threading.Event()
    for line in sys.stdin:
        match line.split():
            case ["ugi" | "uci" as protocol]:
                say(f"id name Starter\nid author you\n{protocol}ok")
            case ["isready"]:
                say("readyok")
            case ["setoption", *_]:
                say("info string error: it has no options, and plays only classic Corners")
            case ["position", *words]:
                position = read_position(words)
            case ["query", query] if (response := answer(position, query)) is not None:
                say(f"response {response}")
            case ["go", "perft", depth]:
                say(f"Nodes searched: {perft(position, int(depth))}")
            case ["go", *words]:
                stop = threading.Event()
                threading.Thread(target=think, args=(position, words, stop), daemon=True).start()
            case ["stop"]:
                stop.set()
            case ["quit"]:
                break


if __name__ == "__main__":
    main()
