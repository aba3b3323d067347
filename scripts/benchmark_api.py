#!/usr/bin/env python3
"""Measures `ugolki api` on Linux: its moves a second with one job and with two, or its memory under a flood.

scripts/benchmark_api.py speed --engine target/release/ugolki
"""

import argparse
import json
import re
import statistics
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

GAMES = 200
NODES = 1000
FLOOD = 100_000


@contextmanager
def api(engine: str, jobs: int) -> Iterator[tuple[int, IO[bytes], IO[bytes]]]:
    pipe = subprocess.PIPE
    with subprocess.Popen([engine, "api", "--jobs", str(jobs)], stdin=pipe, stdout=pipe) as process:
        assert process.stdin and process.stdout
        yield process.pid, process.stdin, process.stdout


def line(**request: Any) -> bytes:
    return json.dumps(request).encode() + b"\n"


def moves_a_second(engine: str, jobs: int) -> float:
    """Each game asks for its next move as soon as it has the last, until it is over."""

    def ask(game: int) -> None:
        # Weak first moves make the games differ.
        skill = 0 if len(games[game]) < 6 else 20
        requests.write(
            line(id=game, action="move", moves=games[game], nodes=NODES, skill=skill, seed=game + 1)
        )
        requests.flush()

    games: list[list[str]] = [[] for _ in range(GAMES)]
    with api(engine, jobs) as (_, requests, answers):
        began, playing = time.perf_counter(), GAMES
        for game in range(GAMES):
            ask(game)
        while playing:
            answer = json.loads(answers.readline())
            if "move" in answer:
                games[answer["id"]].append(answer["move"])
                ask(answer["id"])
            elif answer["error"] == "the game is over":
                playing -= 1
            else:
                raise SystemExit(f"error: {answer['error']}")
        return sum(map(len, games)) / (time.perf_counter() - began)


def speed(engine: str) -> None:
    rounds = [(moves_a_second(engine, 1), moves_a_second(engine, 2)) for _ in range(2)]
    for one, two in rounds:
        print(f"{one:.0f} moves a second with one job, {two:.0f} with two")
    print(f"the mean ratio is {statistics.mean(two / one for one, two in rounds):.2f}")


def memory(engine: str) -> None:
    """Writes requests of every kind as fast as they are taken."""

    def flood() -> None:
        actions = ["move", "move", "analyse", "position", "picture"] * 10 + ["review", "unknown"]
        openings = {"corners": ["c2-d2", "f7-e7"], "russian": ["c3-d4"], "international": ["32-28"]}
        for number in range(FLOOD):
            variant, moves = list(openings.items())[number // 100 % len(openings)]
            action = actions[number % len(actions)]
            requests.write(line(id=number, action=action, variant=variant, moves=moves, nodes=NODES))
        requests.flush()

    with api(engine, 2) as (process, requests, answers):
        threading.Thread(target=flood, daemon=True).start()
        for count in range(1, FLOOD + 1):
            json.loads(answers.readline())
            if count % (FLOOD // 10) == 0:
                sizes = dict(re.findall(r"(Vm\w+):\s*(\d+)", Path(f"/proc/{process}/status").read_text()))
                now, peak = (int(sizes[name]) / 1024 for name in ("VmRSS", "VmHWM"))
                print(f"after {count} requests: {now:.1f} MB, and at most {peak:.1f} MB", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["speed", "memory"])
    parser.add_argument(
        "--engine", default="target/release/ugolki", help="the program (default: %(default)s)"
    )
    arguments = parser.parse_args()
    {"speed": speed, "memory": memory}[arguments.what](arguments.engine)


if __name__ == "__main__":
    main()
