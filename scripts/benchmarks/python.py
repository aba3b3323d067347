"""Times the Python package on one core, beside OpenSpiel and beside `ugolki analyse`.

It needs the packages `ugolki` and `open_spiel`, and Linux. A move is a whole turn, and times are those of the
processor.
"""

import argparse
import os
import random
import subprocess
import time
from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import options
from .sampling import medians

# The other subjects work without these packages.
if TYPE_CHECKING or find_spec("ugolki") and find_spec("pyspiel"):
    import pyspiel
    import ugolki

SPIEL_NAMES = {"chinese-checkers": "chinese_checkers", "english": "checkers"}
BATCH = 1024
NODES = 1000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    options.add_engine(parser)
    options.add_rounds(parser, default=5)
    add("--moves", type=options.positive, default=300_000, help="of each random run (default: %(default)s)")
    add("--positions", type=options.positive, default=10_000, help="to analyse (default: %(default)s)")


def run(arguments: argparse.Namespace) -> None:
    if not find_spec("ugolki") or not find_spec("pyspiel"):
        raise SystemExit("error: this subject needs the Python packages ugolki and open_spiel")
    os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])
    report_analysis(arguments.engine, arguments.positions, arguments.rounds)
    for variant in SPIEL_NAMES:
        report_play(variant, arguments.moves, arguments.rounds)


def report_play(variant: str, moves: int, rounds: int) -> None:
    spiel = pyspiel.load_game(SPIEL_NAMES[variant])
    measures: dict[str, Callable[[], float]] = {
        "legal_actions": partial(speed_of_games, play_by_actions, variant, moves),
        "legal_moves": partial(speed_of_games, play_by_moves, variant, moves),
        "spiel": partial(speed_of_spiel, play_spiel, spiel, moves),
        "batch": partial(speed_of_batch, variant, moves),
        "spiel with arrays": partial(speed_of_spiel, play_spiel_with_arrays, spiel, moves // 10),
    }
    speeds = medians(rounds, measures)
    for title, ours, theirs in [
        ("random play by legal_actions()", "legal_actions", "spiel"),
        ("random play by legal_moves", "legal_moves", "spiel"),
        ("with observations and masks", "batch", "spiel with arrays"),
    ]:
        figures = f"{speeds[ours]:,.0f} moves a second, OpenSpiel {speeds[theirs]:,.0f}"
        print(f"{variant}, {title}: {figures}; {speeds[ours] / speeds[theirs]:.1f} times", flush=True)


def play_by_actions(game: "ugolki.Game", rng: random.Random) -> None:
    while not game.is_game_over():
        game.push(rng.choice(game.legal_actions()))


def play_by_moves(game: "ugolki.Game", rng: random.Random) -> None:
    while not game.is_game_over():
        game.push(rng.choice(game.legal_moves))


def play_spiel(state: Any, rng: random.Random) -> None:
    while not state.is_terminal():
        state.apply_action(rng.choice(state.legal_actions()))


def play_spiel_with_arrays(state: Any, rng: random.Random) -> None:
    """Each hop of a move is a decision of its own there, and so needs its own arrays."""
    while not state.is_terminal():
        state.observation_tensor()
        state.legal_actions_mask()
        state.apply_action(rng.choice(state.legal_actions()))


def speed_of_games(play: Callable[["ugolki.Game", random.Random], None], variant: str, moves: int) -> float:
    rng = random.Random(1)
    played = 0
    began = time.process_time()
    while played < moves:
        game = ugolki.Game(variant)
        play(game, rng)
        played += game.ply()
    return played / (time.process_time() - began)


def speed_of_spiel(play: Callable[[Any, random.Random], None], spiel: Any, moves: int) -> float:
    """Its turns are counted afterwards, off the clock."""
    rng = random.Random(1)
    played = 0
    seconds = 0.0
    while played <= moves:
        began = time.process_time()
        state = spiel.new_initial_state()
        play(state, rng)
        seconds += time.process_time() - began
        players = [step.player for step in state.full_history()]
        played += sum(player != last for player, last in zip(players, [None, *players], strict=False))
    return played / seconds


def speed_of_batch(variant: str, moves: int) -> float:
    steps = moves // BATCH + 1
    began = time.process_time()
    batch = ugolki.Batch(variant, BATCH, seed=1)
    for _ in range(steps):
        _arrays = (batch.observations, batch.masks)
        batch.step(batch.random_actions())
    return steps * BATCH / (time.process_time() - began)


def report_analysis(program: str, count: int, rounds: int) -> None:
    fens = list(islice(different_positions(), count))
    resident: list[float] = []
    seconds = medians(
        rounds,
        {"package": partial(time_package, fens, resident), "program": partial(time_program, program, fens)},
    )
    figures = f"{seconds['package']:.2f} s, ugolki analyse {seconds['program']:.2f} s"
    ratio = seconds["package"] / seconds["program"]
    print(f"analyse_many, {count} positions at {NODES} nodes: {figures}; {ratio:.2f} of its time")
    print(
        f"its memory: {resident[0]:.1f} MB half way through, and {resident[-1]:.1f} MB at the end", flush=True
    )


def different_positions() -> Iterator[str]:
    """Those of random games of Corners."""
    rng = random.Random(1)
    seen = set()
    while True:
        game = ugolki.Game()
        while not game.is_game_over():
            if game.fen() not in seen:
                seen.add(game.fen())
                yield game.fen()
            game.push(rng.choice(game.legal_actions()))


def time_package(fens: list[str], resident: list[float]) -> float:
    began = time.process_time()
    games = (ugolki.Game(fen=fen) for fen in fens)
    for place, _lines in enumerate(ugolki.analyse_many(games, nodes=NODES)):
        if place in (len(fens) // 2, len(fens) - 1):
            resident.append(resident_megabytes())
    return time.process_time() - began


def time_program(program: str, fens: list[str]) -> float:
    def childrens_seconds() -> float:
        times = os.times()
        return times.children_user + times.children_system

    began = childrens_seconds()
    command = [program, "analyse", "-", "--nodes", str(NODES)]
    subprocess.run(command, input="\n".join(fens), text=True, check=True, stdout=subprocess.DEVNULL)
    return childrens_seconds() - began


def resident_megabytes() -> float:
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 2**20
