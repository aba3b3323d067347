#!/usr/bin/env python3
"""Times ugolki beside any other UGI engine of Corners, in one run. Run it on a quiet machine.

scripts/benchmark.py --peer ./other-engine --games 200
"""

from __future__ import annotations

import argparse
import json
import os
import shlex
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PERFT_7 = 559_321_518


class Engine:
    def __init__(self, process: subprocess.Popen[str]) -> None:
        self.process = process

    def ask(self, command: str, prefix: str) -> list[str]:
        """Sends a command, and returns the lines up to the first that starts with `prefix`."""
        assert self.process.stdin and self.process.stdout
        print(command, file=self.process.stdin, flush=True)
        lines = []
        for line in self.process.stdout:
            lines.append(line.strip())
            if line.startswith(prefix):
                return lines
        sys.exit(f"error: {self.process.args!r} ended before it said '{prefix}'")

    def timed(self, command: str, prefix: str) -> tuple[float, list[str]]:
        began = time.perf_counter()
        lines = self.ask(command, prefix)
        return time.perf_counter() - began, lines


@contextmanager
def started(command: list[str], path: str | None = None) -> Iterator[Engine]:
    environment = os.environ | ({"UGOLKI_CPU": path} if path else {})
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=environment) as process:
        try:
            yield Engine(process)
        finally:
            process.kill()


def perft_seconds(command: list[str]) -> float:
    with started(command) as engine:
        engine.ask("position startpos\nisready", "readyok")
        seconds, lines = engine.timed("go perft 7", "Nodes searched")
    if int(lines[-1].split()[-1]) != PERFT_7:
        sys.exit(f"error: {command} miscounts: {lines[-1]}")
    return seconds


def search_speed(command: list[str], fens: list[str], setup: str = "", path: str | None = None) -> float:
    """Nodes a second over the positions, by each search's last report."""
    nodes = milliseconds = 0
    with started(command, path) as engine:
        for fen in fens:
            engine.ask(f"{setup}\nuginewgame\nposition fen {fen}\nisready", "readyok")
            reports = [
                line.split() for line in engine.ask("go movetime 100", "bestmove") if " nodes " in line
            ]
            nodes += int(reports[-1][reports[-1].index("nodes") + 1])
            milliseconds += int(reports[-1][reports[-1].index("time") + 1])
    return 1000 * nodes / max(milliseconds, 1)


def seconds_until(command: list[str], text: str, prefix: str) -> float:
    began = time.perf_counter()
    with started(command) as engine:
        engine.ask(text, prefix)
        engine.process.communicate("quit\n" if prefix == "bestmove" else None)
    return time.perf_counter() - began


def stop_seconds(command: list[str]) -> float:
    with started(command) as engine:
        engine.ask("go infinite", "info depth 10")
        return engine.timed("stop", "bestmove")[0]


def peak_megabytes(command: list[str], threads: int) -> float:
    with started(command) as engine:
        engine.ask(f"setoption name Threads value {threads}\nisready", "readyok")
        engine.ask("go movetime 500", "bestmove")
        status = Path(f"/proc/{engine.process.pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) / 1024


def medians(rounds: int, measures: dict[str, Callable[[], float]]) -> dict[str, float]:
    """Takes the measures in turn, so that a busy moment falls on all of them alike."""
    samples = [{name: measure() for name, measure in measures.items()} for _ in range(rounds)]
    return {name: statistics.median(sample[name] for sample in samples) for name in measures}


def last_json_lines(command: list[str]) -> list[dict[str, object]]:
    output = subprocess.run([*command, "--json"], check=True, stdout=subprocess.PIPE, text=True).stdout
    return [json.loads(line) for line in output.splitlines()]


def compare_speed(ours: list[str], peer: list[str], rounds: int) -> None:
    perft = medians(rounds, {"ours": lambda: perft_seconds(ours), "peer": lambda: perft_seconds(peer)})
    print(f"perft 7: {perft['ours']:.3f} s, {perft['peer'] / perft['ours']:.2f} times the peer's speed")
    fens = [str(row["fen"]) for row in last_json_lines([*ours, "bench", "--depth", "1"])[:-1]]
    speeds = medians(
        rounds,
        {
            "peer": lambda: search_speed(peer, fens),
            "one thread": lambda: search_speed(ours, fens),
            "two threads": lambda: search_speed(ours, fens, "setoption name Threads value 2"),
            "race distance alone": lambda: search_speed(
                ours, fens, "setoption name Evaluation value Handmade"
            ),
            "AVX2 path": lambda: search_speed(ours, fens, path="avx2"),
            "portable path": lambda: search_speed(ours, fens, path="portable"),
        },
    )
    for name, speed in speeds.items():
        ratios = f"{speed / speeds['peer']:.2f} of the peer, {speed / speeds['one thread']:.2f} of one thread"
        print(f"search, {name}: {speed / 1e6:.2f} million nodes a second; {ratios}")


def report_costs(ours: list[str]) -> None:
    delays = medians(
        21,
        {
            "start to uciok": lambda: seconds_until(ours, "uci", "uciok"),
            "stop to bestmove": lambda: stop_seconds(ours),
            "a whole process": lambda: seconds_until(ours, "uci\nisready\ngo nodes 1000", "bestmove"),
        },
    )
    for name, seconds in delays.items():
        print(f"{name}: {1000 * seconds:.1f} ms")
    if sys.platform == "linux":
        print(f"memory: {peak_megabytes(ours, 1):.0f} MB, {peak_megabytes(ours, 2):.0f} MB with two threads")


def play(ours: list[str], peer: list[str], games: int, milliseconds: list[int]) -> None:
    match = [*ours, "match", "--rounds", str(max(games // 2, 1))]
    for name, command, limit in zip(["ours", "peer"], [ours, peer], milliseconds, strict=True):
        match += ["--engine", f"name={name}", f"cmd={command[0]}", *(f"arg={word}" for word in command[1:])]
        match += [f"st={limit / 1000}", "timemargin=1000"]
    result = last_json_lines(match)[-1]
    print("match: +{wins} ={draws} -{losses}, Elo {elo}".format_map(result))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--peer", required=True, help="the other engine's command")
    parser.add_argument("--engine", default=str(ROOT / "target/release/ugolki"), help="ugolki itself")
    parser.add_argument("--rounds", type=int, default=3, help="each speed is the median of this many")
    parser.add_argument("--games", type=int, default=0, help="also play a match of this many games")
    parser.add_argument("--ms", type=int, nargs=2, default=[10, 10], help="our time a move, and the peer's")
    arguments = parser.parse_args()
    ours, peer = [arguments.engine], shlex.split(arguments.peer)
    try:
        compare_speed(ours, peer, max(arguments.rounds, 1))
        report_costs(ours)
        if arguments.games:
            play(ours, peer, arguments.games, arguments.ms)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
