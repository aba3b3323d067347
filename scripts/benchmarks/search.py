"""Times perft, the search and start-up, beside any other UGI engine of Corners."""

import argparse
import shlex
import sys
import time

from . import options
from .process import bench_positions, json_lines, started
from .sampling import medians

PERFT_7 = 559_321_518
LATENCY_ROUNDS = 21


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--peer", required=True, help="the other engine's command")
    options.add_engine(parser)
    options.add_rounds(parser, default=3)
    parser.add_argument("--games", type=int, default=0, help="also play a match of this many games")
    parser.add_argument("--ms", type=int, nargs=2, default=[10, 10], help="our time a move, and the peer's")


def run(arguments: argparse.Namespace) -> None:
    ours = [arguments.engine]
    peer = shlex.split(arguments.peer)
    compare_perft(ours, peer, arguments.rounds)
    compare_search(ours, peer, arguments.rounds)
    report_latencies(ours)
    if sys.platform == "linux":
        print(f"memory: {peak_megabytes(ours, 1):.0f} MB, {peak_megabytes(ours, 2):.0f} MB with two threads")
    if arguments.games:
        play_match(ours, peer, arguments.games, arguments.ms)


def compare_perft(ours: list[str], peer: list[str], rounds: int) -> None:
    seconds = medians(rounds, {"ours": lambda: perft_seconds(ours), "peer": lambda: perft_seconds(peer)})
    print(f"perft 7: {seconds['ours']:.3f} s, {seconds['peer'] / seconds['ours']:.2f} times the peer's speed")


def perft_seconds(command: list[str]) -> float:
    with started(command) as engine:
        engine.ask("position startpos\nisready", "readyok")
        began = time.perf_counter()
        total = engine.ask("go perft 7", "Nodes searched")[-1]
        seconds = time.perf_counter() - began
    if int(total.split()[-1]) != PERFT_7:
        sys.exit(f"error: {command} miscounts: {total}")
    return seconds


def compare_search(ours: list[str], peer: list[str], rounds: int) -> None:
    fens = bench_positions(ours[0])
    two_threads = "setoption name Threads value 2"
    no_net = "setoption name Evaluation value Handmade"
    speeds = medians(
        rounds,
        {
            "peer": lambda: nodes_per_second(peer, fens),
            "one thread": lambda: nodes_per_second(ours, fens),
            "two threads": lambda: nodes_per_second(ours, fens, two_threads),
            "race distance alone": lambda: nodes_per_second(ours, fens, no_net),
            "AVX2 path": lambda: nodes_per_second(ours, fens, cpu="avx2"),
            "portable path": lambda: nodes_per_second(ours, fens, cpu="portable"),
        },
    )
    for name, speed in speeds.items():
        ratios = f"{speed / speeds['peer']:.2f} of the peer, {speed / speeds['one thread']:.2f} of one thread"
        print(f"search, {name}: {speed / 1e6:.2f} million nodes a second; {ratios}")


def nodes_per_second(command: list[str], fens: list[str], setup: str = "", cpu: str | None = None) -> float:
    """The speed over all the positions, by each search's last report."""
    nodes = 0
    milliseconds = 0
    with started(command, cpu) as engine:
        for fen in fens:
            engine.ask(f"{setup}\nuginewgame\nposition fen {fen}\nisready", "readyok")
            reports = [line for line in engine.ask("go movetime 100", "bestmove") if " nodes " in line]
            if not reports:
                sys.exit(f"error: {command} does not report its nodes")
            words = reports[-1].split()
            nodes += int(words[words.index("nodes") + 1])
            milliseconds += int(words[words.index("time") + 1])
    return 1000 * nodes / max(milliseconds, 1)


def report_latencies(ours: list[str]) -> None:
    latencies = medians(
        LATENCY_ROUNDS,
        {
            "start to uciok": lambda: process_seconds(ours, "uci", "uciok"),
            "stop to bestmove": lambda: stop_seconds(ours),
            "a whole process": lambda: process_seconds(ours, "uci\nisready\ngo nodes 1000", "bestmove"),
        },
    )
    for name, seconds in latencies.items():
        print(f"{name}: {1000 * seconds:.1f} ms")


def process_seconds(command: list[str], text: str, prefix: str) -> float:
    """The life of a process that is sent `text`, answers with `prefix`, and quits."""
    began = time.perf_counter()
    with started(command) as engine:
        engine.ask(text, prefix)
        engine.child.communicate("quit\n")
    return time.perf_counter() - began


def stop_seconds(command: list[str]) -> float:
    with started(command) as engine:
        engine.ask("go infinite", "info depth 10")
        began = time.perf_counter()
        engine.ask("stop", "bestmove")
        return time.perf_counter() - began


def peak_megabytes(command: list[str], threads: int) -> float:
    with started(command) as engine:
        engine.ask(f"setoption name Threads value {threads}\nisready", "readyok")
        engine.ask("go movetime 500", "bestmove")
        _now, peak = engine.megabytes()
    return peak


def play_match(ours: list[str], peer: list[str], games: int, milliseconds: list[int]) -> None:
    match = [*ours, "match", "--json", "--rounds", str(max(games // 2, 1))]
    match += engine_flags("ours", ours, milliseconds[0])
    match += engine_flags("peer", peer, milliseconds[1])
    result = json_lines(match)[-1]
    print("match: +{wins} ={draws} -{losses}, Elo {elo}".format_map(result))


def engine_flags(name: str, command: list[str], milliseconds: int) -> list[str]:
    program, *arguments = command
    flags = ["--engine", f"name={name}", f"cmd={program}", f"st={milliseconds / 1000}", "timemargin=1000"]
    return flags + [f"arg={argument}" for argument in arguments]
