"""Measures the speed of `ugolki api`, or its memory.

`speed` plays many games at once, with one job and with two.
`memory` floods two jobs with requests of every kind. It needs Linux.
"""

import argparse
import json
import statistics
import sys
import threading
import time

from . import options
from .process import Process, started

NODES = 1000
# One thread writes and reads, so many more games at once could fill both pipes.
MOST_GAMES = 200
# The first plies are played weakly, so that the games differ.
WEAK_PLIES = 6
FLOOD_ACTIONS = ["move", "move", "analyse", "position", "picture"] * 10 + ["review", "unknown"]
FLOOD_OPENINGS = [("corners", ["c2-d2", "f7-e7"]), ("russian", ["c3-d4"]), ("international", ["32-28"])]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("measure", choices=["speed", "memory"])
    options.add_engine(parser)
    options.add_rounds(parser, default=2)
    add("--games", type=options.positive, default=MOST_GAMES, help="for speed (at most %(default)s)")
    add("--requests", type=options.positive, default=100_000, help="for memory (default: %(default)s)")


def run(arguments: argparse.Namespace) -> None:
    if arguments.measure == "speed":
        report_speed(arguments.engine, arguments.games, arguments.rounds)
    else:
        report_memory(arguments.engine, arguments.requests)


def report_speed(ugolki: str, games: int, rounds: int) -> None:
    if games > MOST_GAMES:
        sys.exit(f"error: --games is at most {MOST_GAMES}")
    ratios = []
    for _ in range(rounds):
        one = moves_per_second(ugolki, games, jobs=1)
        two = moves_per_second(ugolki, games, jobs=2)
        print(f"{one:.0f} moves a second with one job, {two:.0f} with two")
        ratios.append(two / one)
    print(f"the mean ratio is {statistics.mean(ratios):.2f}")


def moves_per_second(ugolki: str, count: int, jobs: int) -> float:
    """Each game asks for its next move as soon as it has the last, until it is over."""
    games: list[list[str]] = [[] for _ in range(count)]
    with started([ugolki, "api", "--jobs", str(jobs)]) as api:
        began = time.perf_counter()
        for game in range(count):
            ask_for_move(api, game, games[game])
        playing = count
        while playing:
            answer = json.loads(api.read_line())
            if "move" in answer:
                game = answer["id"]
                games[game].append(answer["move"])
                ask_for_move(api, game, games[game])
            elif answer["error"] == "the game is over":
                playing -= 1
            else:
                sys.exit(f"error: {answer['error']}")
        seconds = time.perf_counter() - began
    return sum(map(len, games)) / seconds


def ask_for_move(api: Process, game: int, moves: list[str]) -> None:
    skill = 0 if len(moves) < WEAK_PLIES else 20
    request = {"id": game, "action": "move", "moves": moves, "nodes": NODES, "skill": skill, "seed": game + 1}
    api.send(json.dumps(request))


def report_memory(ugolki: str, requests: int) -> None:
    interval = max(requests // 10, 1)
    with started([ugolki, "api", "--jobs", "2"]) as api:
        threading.Thread(target=flood, args=(api, requests), daemon=True).start()
        for count in range(1, requests + 1):
            json.loads(api.read_line())
            if count % interval == 0:
                now, peak = api.megabytes()
                print(f"after {count} requests: {now:.1f} MB, and at most {peak:.1f} MB", flush=True)


def flood(api: Process, requests: int) -> None:
    """Writes requests of every kind as fast as they are taken."""
    for number in range(requests):
        variant, moves = FLOOD_OPENINGS[number // 100 % len(FLOOD_OPENINGS)]
        action = FLOOD_ACTIONS[number % len(FLOOD_ACTIONS)]
        request = {"id": number, "action": action, "variant": variant, "moves": moves, "nodes": NODES}
        api.send(json.dumps(request))
