"""Many analyses at once, and a function as an engine."""

import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence, Sized
from contextlib import redirect_stdout
from typing import SupportsIndex, overload

from ._native import VARIANTS, Analyses, Game, Limits, Line, Move, speak_ugi


@overload
def analyse_many(
    games: Collection[Game],
    *,
    time: float | None = None,
    depth: int | None = None,
    nodes: int | None = None,
    lines: int = 1,
    jobs: int | None = None,
    hash: int = 16,
) -> list[list[Line]]: ...


@overload
def analyse_many(
    games: Iterator[Game],
    *,
    time: float | None = None,
    depth: int | None = None,
    nodes: int | None = None,
    lines: int = 1,
    jobs: int | None = None,
    hash: int = 16,
) -> Iterator[list[Line]]: ...


def analyse_many(
    games: Iterable[Game],
    *,
    time: float | None = None,
    depth: int | None = None,
    nodes: int | None = None,
    lines: int = 1,
    jobs: int | None = None,
    hash: int = 16,
) -> Iterable[list[Line]]:
    """The best `lines` of each game, as `Engine.analyse` gives them, in the order of the games.

    A list of games gets a list. A generator gets an iterator, which reads only a little ahead, so any number
    of games fit in the same memory. It uses all cores, or `jobs` of them, each with a table of `hash` MB.
    Every search starts with an empty table.
    """
    analyses = Analyses(games, Limits(time=time, depth=depth, nodes=nodes), lines, jobs, hash)
    return list(analyses) if isinstance(games, Sized) else analyses


def run_engine(
    choose: Callable[[Game, Limits], Move | str | SupportsIndex],
    name: str = "Python engine",
    author: str = "unknown",
    variants: Sequence[str] = VARIANTS,
) -> None:
    """Speaks UGI and UCI on standard input and output, until `quit` or the end of the input.

    `choose(game, limits)` gives each move, as a `Move`, as text or as an action. It gets a game of its own,
    which has a legal move. If it thinks for long, it should return once `limits.stopped` is true. What it
    prints goes to standard error. A client is refused any variant but `variants`.
    """
    if not callable(choose):
        raise TypeError(f"choose is a function of a game and its limits, not {type(choose).__name__}")
    if isinstance(variants, str):
        raise TypeError("variants is a list of names, not str")
    sys.stdout.flush()
    with redirect_stdout(sys.stderr):
        speak_ugi(choose, name, author, variants)
